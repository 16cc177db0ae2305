"""What a whole document says about each of its results."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.allocation import arms_of_trial
from explorer.paper.files.abstracts.design import Design, design_of
from explorer.paper.files.abstracts.fractions import group_sizes
from explorer.paper.files.abstracts.margins import NON_INFERIORITY, Margin, margin_in
from explorer.paper.files.abstracts.numbers import COUNT, WHOLE, count_of
from explorer.paper.files.abstracts.primary import (
    PrimaryOutcome,
    outcomes_by_title,
    primary_outcomes,
    secondary_outcomes,
)
from explorer.paper.files.abstracts.trial_arms import TrialArm, mentions_in
from explorer.paper.files.abstracts.words import ASSIGNED, PEOPLE, PERIOD, short_forms_in, spread_in
from explorer.paper.files.stopping import early_stop_in

_UNEQUAL = re.compile(r"\b[1-4] ?: ?[2-4]\b|\b[2-4] ?: ?1\b|cluster|factorial")
_TOTAL = re.compile(
    rf"(?<![\w.=/-])(?<!= )(?!no )({COUNT}) (?!{PERIOD}|group|arm|of|to|and)(?:[a-z-]+,? ){{0,4}}?"
    rf"(?:{PEOPLE}\b|[a-z]+s (?:were|completed|performed)\b)"
)
_PEOPLE = re.compile(rf"(?<![\w.=/-])({COUNT}) (?!{PERIOD})(?:[a-z-]+,? ){{0,4}}?{PEOPLE}\b")
_TAKING_PART = re.compile(r"randomi[sz]ed|randomly|enrolled|recruited|included|a total of")
_SO_MANY = rf"(?<![\w.=/-])({WHOLE}) (?!{PERIOD})(?:[a-z-]+,? ){{0,4}}?{PEOPLE}\b"
_DESCRIBED = (
    r"(?: (?:with|for whom) (?:(?!screen|assess|eligib|[,.] )[^;]){1,90}?)?(?: \([^()]*\))?"
)
_RANDOMISED = re.compile(
    rf"{_SO_MANY}{_DESCRIBED} (?:who )?(?:were|underwent) (?:enrolled and )?random|"
    rf"(?:assigned|allocated|randomi[sz]ed)(?:,? \(?in a [\d:]+ ratio[,)]?)? "
    rf"(?:a total of )?{_SO_MANY}"
)
_ENROLLED = re.compile(rf"(?:enrolled|involving) {_SO_MANY}|{_SO_MANY} were enrolled")
_SEVERAL = re.compile(r"factorial|\b(?:two|both|replicate) (?:[\w,-]+ ){0,7}(?:trials|studies)")
_RATIO = re.compile(r"(?<![\d:])[1-4](?: ?: ?[1-4])+(?![\d:])")
_TESTED = re.compile(r"\bCI\b|confidence interval|\b[Pp] ?[=<]")
_OF_ARMS = re.compile(
    rf"(?i)placebo|intervention|usual care|{ASSIGNED}|\barms?\b|(?:control|treatment|both|"
    r"two) groups?"
)
_FOLLOW_UP = re.compile(
    r"(?i)\b(?:(?P<kind>median|mean) (?:\(\w+\) )?(?:duration of )?follow-up(?: \w+)?(?: of| was)|"
    r"(?:followed(?: up)? for|during|over) an? (?P<or_kind>median|mean)(?: of)?) "
    rf"(?P<time>\d[\d.]{{0,5}} {PERIOD}s)"
)
_MEAN_WITH = re.compile(
    r"(?i)\b(?:means?|averages?)(?: values?| scores?)?(?:[ ,(]{1,2}(?:and|with|plus)|"
    r"\W)[^.\d]{0,45}|\b[xχ]\W{0,3}± ?s\w*"
)


@dataclass(frozen=True, kw_only=True)
class TrialFacts:
    """`spread` is "sd" or "se" if the methods say that means are printed with only that one."""

    arms: tuple[TrialArm, ...]
    primary: tuple[PrimaryOutcome, ...]
    secondary: frozenset[frozenset[str]]
    # The outcomes that the text may call only "safety" or "secondary", by those words.
    by_title: dict[str, str]
    follow_up: str
    margin: Margin | None
    # Every number that could be the size of a group.
    sizes: list[int]
    spread: str
    short_forms: dict[str, str]
    design: Design
    # Whether it may have arms, randomised or not.
    is_trial: bool
    of_vaccine: bool
    cautions: tuple[str, ...]
    # The title and the abstract, in lower case.
    summary: str

    @cached_property
    def equal_size(self) -> int | None:
        """Of each arm, where the text gives only the people in all."""
        is_unsized = self.arms and not any(arm.size for arm in self.arms)
        return self.size_if_equal(len(self.arms)) if is_unsized else None

    @cached_property
    def people(self) -> int:
        """The most that the abstract tells of taking part, or 0."""
        sentences = self.summary[:6000].split(". ")
        said = (_PEOPLE.findall(each) for each in sentences if _TAKING_PART.search(each))
        # A sentence may give each arm's people, and not their sum.
        totals = [sum(map(count_of, each)) for each in said]
        return max(*totals, sum(arm.size or 0 for arm in self.arms)) if any(totals) else 0

    def size_by_ratio(self, arm: TrialArm) -> int | None:
        """Its share of those randomised. An arm that need not have the larger has the smaller."""
        summary, design = self.summary[:6000], self.design
        totals = _RANDOMISED.findall(summary) or _ENROLLED.findall(summary)
        ratios = {ratio.replace(" ", "") for ratio in _RATIO.findall(summary)}
        is_plain = design.is_randomised and not (
            design.cautions_for_arms or _SEVERAL.search(summary)
        )
        if not (totals and is_plain and arm in self.arms and len(ratios) < 2):
            return None
        parts = [int(each) for each in ratios.pop().split(":")] if ratios else [1] * len(self.arms)
        is_larger = len(parts) == 2 and any(each.is_control_of(arm) for each in self.arms)
        people = max(count_of("".join(each)) for each in totals)
        size = people * (max(parts) if is_larger else min(parts)) // sum(parts)
        return size if len(parts) >= len(self.arms) and size > 9 else None

    def size_if_equal(self, arms: int) -> int | None:
        """Each arm's share of the people, or all of them in a crossover trial."""
        totals = {count_of(each) for each in _TOTAL.findall(self.summary[:6000])}
        is_plain = self.is_trial and arms >= max(len(self.arms), 2) and len(totals) == 1
        # Two arms may each go by two names, such as "the control group" and "the TAU group".
        is_doubled = sum(bool(arm.rank_as_control) for arm in self.arms) > 1 or (
            arms > 2 and "two groups" in self.summary and "three" not in self.summary
        )
        if not is_plain or is_doubled or _UNEQUAL.search(self.summary):
            return None
        people = totals.pop()
        if self.design.is_crossover:
            return people
        numbers = {
            int(each) for each in re.findall(r"(?<![\d.])\d+(?![\d%]|\.\d)", self.summary[:6000])
        }
        if any(people / 3 < each < people / 2 and people - each in numbers for each in numbers):
            # The arms' own sizes seem to be there, though they were not understood.
            return None
        is_shared = self.design.allots and not people % arms and people >= 3 * arms
        return people // arms if is_shared else None


def _leaves_arms_out(sentences: list[str], arms: tuple[TrialArm, ...]) -> bool:
    """Whether there are tests, and none is said to be of the arms."""
    tested = [each for each in sentences if _TESTED.search(each)]
    return bool(tested) and not any(_OF_ARMS.search(e) or mentions_in(e, arms) for e in tested)


def facts_in(title: str, abstract: list[str], body: list[str]) -> TrialFacts:
    """From plain sentences. The design is the abstract's, since a body may speak of others."""
    sentences = abstract + body
    text, summary = " ".join(sentences), " ".join([title, *(abstract or body)]).lower()
    design = design_of(title, abstract or body, body if abstract else [])
    is_review = design.is_review
    is_trial = bool(re.search(r"random|placebo|\btrial\b", f"{title} {text}".lower()))
    short_forms = short_forms_in(text)
    follow_up = _FOLLOW_UP.search(" ".join(each for each in sentences if "previous" not in each))
    arms = arms_of_trial(title, abstract or body) if (is_trial or body) and not is_review else ()
    arms = arms or (arms_of_trial(title, body) if abstract and body and not is_review else ())
    if design.is_reanalysis and not is_review and _leaves_arms_out(abstract or body, arms):
        design, arms = replace(design, is_randomised=False), ()
    return TrialFacts(
        arms=arms,
        primary=primary_outcomes(abstract, short_forms) or primary_outcomes(body, short_forms),
        secondary=secondary_outcomes(abstract or body),
        by_title=outcomes_by_title(abstract or body),
        follow_up=(
            f"over a {follow_up['kind'] or follow_up['or_kind']} of {follow_up['time']}".lower()
            if follow_up
            else ""
        ),
        margin=margin_in(text) if NON_INFERIORITY.search(text) else None,
        sizes=group_sizes(" ".join(abstract))[:40],
        spread=spread_in(" ".join(_MEAN_WITH.findall(text))),
        short_forms=short_forms,
        summary=summary,
        is_trial=is_trial and not is_review,
        of_vaccine=bool(re.search(r"vaccin|immuni[sz]ation", summary)),
        design=design,
        cautions=(doubts.NOT_SHOWN_RANDOMISED,) * (not design.is_randomised)
        + (() if is_review else early_stop_in(abstract or body)),
    )
