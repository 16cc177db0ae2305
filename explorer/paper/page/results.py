"""The results that a reader has in hand: those ticked in a source, and those typed."""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from explorer.evidence.study import Study
from explorer.paper.files.candidates import SERIOUS_HARM, Candidate, Found
from explorer.paper.files.doubts import NOT_THE_ARMS
from explorer.paper.files.read_paper import PaperWithTables
from explorer.paper.forms.candidate_words import excerpt_of
from explorer.paper.forms.draft import Draft
from explorer.paper.forms.prefill import draft_from, draft_of
from explorer.paper.forms.trials import Arms, arms_relation
from explorer.paper.review_results import REVIEW_TOTAL
from explorer.paper.whole_trial import (
    MOST_HARMS,
    first_choice,
    is_too_certain,
    known_direction,
    named_with_subgroup,
)
from explorer.ui.answers import Answers, digest

# How many of a review's totals are ticked when it is opened.
MOST_TOTALS = 7


@dataclass(frozen=True, kw_only=True)
class Printed:
    """A result as its source gives it. `excerpt` has the words before, at and after the figures."""

    draft: Draft = field(default_factory=Draft)
    excerpt: tuple[str, str, str] | None = None
    notices: tuple[str, ...] = ()
    # Empty where only the reader can say.
    role: str = ""
    overlaps: tuple[str, ...] | None = None
    candidate: Candidate | None = None

    @property
    def arms(self) -> Arms:
        return self.draft.text("treatment"), self.draft.text("control")


@dataclass(frozen=True)
class InHand:
    """`key` names it on the page, and `answers` are about it."""

    key: str
    printed: Printed
    answers: Answers
    is_typed: bool = False


def key_of(candidate: Candidate) -> str:
    figures = candidate.measure, candidate.estimate, candidate.events_a, candidate.mean_a
    words = (
        candidate.title,
        candidate.outcome,
        candidate.time_span,
        candidate.treatment,
        candidate.control,
        candidate.sentence,
    )
    return digest(figures, words, candidate.span)


def notices_of(candidate: Candidate) -> tuple[str, ...]:
    return tuple(each for each in (candidate.needs, *candidate.cautions) if each)


def usual_ticks(found: Found) -> list[Candidate]:
    """The main results, a review's totals for one comparison, or else the only result."""
    totals = [each for each in found.candidates if each.section == REVIEW_TOTAL]
    alike = [each for each in totals if arms_relation(totals[0].arms, each.arms)]
    ticked = [found.listed[place] for place in first_choice(found)]
    harms = [each for each in found.candidates if each.section == SERIOUS_HARM]
    if len(ticked) == 1 and len({each.arms for each in harms}) == 1:
        # A record may name its two groups afresh for harms. The reader is asked which is which.
        ticked += harms[:MOST_HARMS]
    by_outcome = {each.outcome: each for each in reversed(alike)}
    ticked += [each for each in alike if by_outcome[each.outcome] is each][:MOST_TOTALS]
    is_alone = len(found.listed) == 1 and not (found.missing_primary or _is_whole_paper(found))
    return ticked or [each for each in found.listed[:1] if is_alone and _may_be_meant(each)]


def _is_whole_paper(found: Found) -> bool:
    return isinstance(found, PaperWithTables) and len(found.tables) > 1


def _may_be_meant(only: Candidate) -> bool:
    """A paper's one readable result may be a baseline figure, or a risk factor's."""
    is_stray = only.needs == NOT_THE_ARMS or (only.needs and only.source.title and not only.control)
    return not (is_stray or is_too_certain(only) or (only.is_partial and only.source.title))


def from_candidate(candidate: Candidate, tab: Answers) -> InHand:
    draft = draft_from(candidate)
    outcome = named_with_subgroup(draft.text("outcome"), candidate)
    is_known = candidate.role == "primary" or known_direction(candidate)
    before, figures, after = excerpt_of(candidate)
    # Only its caption may show that a row is of the start, of a change or of some patients.
    after += f". Its table is headed “{candidate.caption}”" * bool(candidate.caption)
    printed = Printed(
        draft=replace(draft, typed={**draft.typed, "outcome": outcome}),
        excerpt=(before, figures, after),
        notices=notices_of(candidate),
        role=candidate.role if is_known else "",
        candidate=candidate,
    )
    key = key_of(candidate)
    return InHand(key, printed, tab.about("result", key))


def from_study(study: Study, source: Answers) -> list[InHand]:
    return [
        InHand(
            each.id,
            Printed(draft=draft_of(study.alone(each)), role=each.role, overlaps=each.overlaps),
            source.about(each.id),
        )
        for each in study.outcomes
    ]


def typed_results(source: Answers) -> list[InHand]:
    """The answer "typed" has what each starts from, which is usually nothing."""
    starts: list[dict[str, Any]] = source.get("typed", [])
    results = [
        InHand(f"typed{number}", _printed(start), source.about("typed", number), is_typed=True)
        for number, start in enumerate(starts)
    ]
    return [each for each in results if not each.answers.get("removed")]


def _printed(start: dict[str, Any]) -> Printed:
    if not start:
        return Printed()
    excerpt, notices = start["excerpt"] and tuple(start["excerpt"]), tuple(start["notices"])
    printed = Printed(excerpt=excerpt, notices=notices, role=start.get("role", ""))
    return replace(printed, draft=TypeAdapter(Draft).validate_python(start["draft"]))
