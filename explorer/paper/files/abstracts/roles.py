"""A sentence's results with their arms named, and each estimate credited to the right one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.arms import BASELINE_FIRST, arms_in
from explorer.paper.files.abstracts.comparisons import (
    OTHER_FACTOR,
    Compared,
    compared_in,
    gap_of,
    in_printed_order,
)
from explorer.paper.files.abstracts.controls import CONTROL
from explorer.paper.files.abstracts.crediting import Clause, risks_in, signs_in
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.from_arms import sized
from explorer.paper.files.abstracts.other_contrasts import is_against_baseline, of_something_else
from explorer.paper.files.abstracts.owners import FigurePair
from explorer.paper.files.abstracts.signs import leaning, sign_is_in_doubt
from explorer.paper.files.abstracts.text import Placed, ending
from explorer.paper.files.abstracts.trial_arms import (
    TrialArm,
    arm_named,
    control_among,
    mentions_in,
)
from explorer.paper.files.abstracts.words import ARM_WORD, SETS_AGAINST
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.credit import credited, effect_of, is_close, is_of_first

_ANOTHER_OUTCOME = re.compile(r"\)[,;]? (?:and|but|or|whereas)\b|\); (?![^;]{0,30}$)")
_NAMES_CONTRAST = re.compile(r"(?i)diff|effect|\b(?:a?[MR]D|ETD)\b|placebo-|absolute")
_FIGURE_BEFORE = re.compile(r"\d%? ?(?:to|-|,) ?-?[\d.]+%?\) (?:in|for|with|among) (?:the )?$")
_IN_ARM = re.compile(r"\)? (?:in|for|with|among) ")
_GROUPS_OWN = re.compile(r" group (?:of )?-?\d[\d.]*%? \(")
_FIGURE_AFTER = re.compile(rf"[,:] -?\d[\d.]* ?[\w/%]*[;,] 95|{_GROUPS_OWN.pattern}")
_SPEAKS_OF_ARMS = re.compile(rf"\b(?:{ARM_WORD}|vs|versus)\b")
_HAS_OWN = re.compile(r"\d%|\d[./]\d|\bnone\b")
_ONLY_A_TEST = re.compile(r"\)?(?:[;,] [Pp] ?[=<] ?[\d.]+)?[;,] (?:\w+ )?")
_ONLY_A_BRACKET = re.compile(r"(?: group| arm)?\.? ?\(")
_NEW_SUBJECT = re.compile(r", and the [^,;]{3,60} (?:was|were) ")


@dataclass
class Habits:
    """Of two arms that have been compared: the one that the estimates were of, and their sizes."""

    leading: dict[frozenset[TrialArm], TrialArm] = field(default_factory=dict)
    sizes: dict[tuple[int | None, int | None], Compared] = field(default_factory=dict)
    last: Compared | None = None
    # Those of the sentence before.
    figures: list[FigurePair] = field(default_factory=list)
    # The last whose sentence named the arms, or carried their order on.
    ordered: FigurePair | None = None
    # Whether the last results compared something other than the arms.
    were_of_others: bool = False


def with_arms(
    text: str, results: list[Placed], figures: list[FigurePair], facts: TrialFacts, habits: Habits
) -> Iterator[Placed]:
    arms = facts.arms
    clauses = {clause.span: clause for clause in _clauses(text, results)}
    label = next((clause.label for clause in clauses.values()), "")
    if _are_within_arms(text, results, arms):
        results = [each for each in results if not each[2].is_by_arm]
    pairs = compared_in(text, results, figures or habits.figures, arms, label) if results else ()
    if arms:
        others = of_something_else(text, results, arms)
    else:
        others = [facts.is_trial and is_against_baseline(text)] * len(results)
    if habits.were_of_others and " also " in text and not re.search(SETS_AGAINST, text):
        others = [True] * len(results)
    habits.were_of_others = all(others)
    of_counts = {c.counts[:2]: _by_own_words(c, arms) for c in clauses.values() if c.counts}
    for (start, end, candidate), pair, is_other in zip(results, pairs, others, strict=True):
        if is_other:
            if candidate.measure != "counts" or candidate.events_a is not None:
                yield start, end, replace(candidate, needs=doubts.NOT_THE_ARMS)
            continue
        if not candidate.is_by_arm:
            if _is_one_arms_own(clauses[start, end], arms):
                continue
            pair = _as_last_printed(text, pair, habits) or _by_own_words(clauses[start, end], arms)
            candidate, pair = _credited(clauses[start, end], pair, habits.leading)
        elif pair := _as_before(text, candidate, pair, habits) or of_counts.get((start, end)):
            candidate, pair = _in_order(candidate, pair)
            if pair and pair.control_first is not None and candidate.n_a != candidate.n_b:
                habits.sizes[candidate.n_a, candidate.n_b] = replace(pair, is_certain=True)
        if candidate.is_by_arm:
            candidate = sized(candidate, _arms_as_printed(candidate, pair), facts)
        is_share = candidate.measure == "counts" and candidate.events_a is None
        if is_share and (not pair or pair.control_first is None):
            continue
        if pair and candidate.is_by_arm and _runs_against_words(text, start, candidate, pair):
            candidate, pair = replace(candidate, needs=doubts.WORDS_OR_ORDER), None
        elif arms and _may_be_no_contrast(text, candidate, pair):
            candidate, pair = replace(candidate, needs=candidate.needs or doubts.NOT_THE_ARMS), None
        yield start, end, pair.naming(candidate) if pair else candidate


def _runs_against_words(text: str, start: int, found: Candidate, pair: Compared) -> bool:
    """As in "lower with A than with B (9 vs. 5)"."""
    named = mentions_in(text[:start], (pair.treatment, pair.control))
    is_next = len(named) == 2 and _ONLY_A_BRACKET.fullmatch(text, named[1].end, start)
    if not is_next or named[0].arm == named[1].arm or re.search(r"\d[.%]", text[:start]):
        return False
    first_is_a = (named[0].arm == pair.treatment) != found.b_is_treated
    lean = leaning(text[:start], "", is_event_free=False)
    is_baseline = ending(BASELINE_FIRST, text, named[0].start)
    return not is_baseline and lean * gap_of(found) * (1 if first_is_a else -1) < 0


def _as_last_printed(text: str, pair: Compared | None, habits: Habits) -> Compared | None:
    """Where a text says only "respectively", the arms keep the order that it last gave them."""
    if pair and pair.control_first is not None:
        habits.last = pair
    elif pair and re.search(r"\brespective(?:ly| groups)", text):
        return habits.last if habits.last and habits.last.arms == pair.arms else pair
    return pair


def _by_own_words(clause: Clause, arms: tuple[TrialArm, ...]) -> Compared | None:
    """The two arms that its own clause names, if their figures or its words bear it out."""
    names = arms_in(clause.lead_in) or ()
    known = [arm_named(name, arms) for name in names]
    two = [arm or TrialArm(name) for arm, name in zip(known, names, strict=True)]
    if len(set(two)) != 2 or OTHER_FACTOR.search(clause.text):
        return None
    pair, effect = in_printed_order(two[0], two[1], arms), effect_of(clause.estimate)
    gap = signs_in(clause, pair).gap or 0
    if clause.figures:
        return pair if gap and is_close(abs(gap), abs(effect)) else None
    return pair if any(known) and gap * effect > 0 else None


def _as_before(
    text: str, found: Candidate, pair: Compared | None, habits: Habits
) -> Compared | None:
    """Figures that no name stands beside are known by their sizes, or by being set in contrast."""
    if pair and pair.control_first is not None:
        return pair
    return habits.sizes.get((found.n_a, found.n_b)) or (
        pair if _SPEAKS_OF_ARMS.search(text) else None
    )


def _may_be_no_contrast(text: str, found: Candidate, pair: Compared | None) -> bool:
    if found.is_by_arm:
        return pair is None and (found.mean_a is not None or not _SPEAKS_OF_ARMS.search(text))
    return pair is None and bool(OTHER_FACTOR.search(text))


def _are_within_arms(text: str, results: list[Placed], arms: tuple[TrialArm, ...]) -> bool:
    """As in "with A (5/50 at home and 6/52 away) and B (9/50 at home and 8/51 away)"."""
    start, end, _ = next((each for each in results if each[2].is_by_arm), (0, 0, None))
    named = mentions_in(text, arms) if end and not re.search(SETS_AGAINST, text[start:end]) else []
    if not named or any(start < each.start < end for each in named):
        return False
    other = next((each for each in named if each.arm != named[0].arm), None)
    is_apart = other and other.start > end and _HAS_OWN.search(text, named[0].end, other.start)
    return bool(is_apart or _NEW_SUBJECT.search(text, start, end))


def _clauses(text: str, results: list[Placed]) -> Iterator[Clause]:
    since, counts = 0, None
    last: Clause | None = None
    for placed in results:
        start, end, candidate = placed
        if not candidate.is_by_arm:
            own = None if _ANOTHER_OUTCOME.search(text, max(since - 1, 0), start) else counts
            if last and last.estimate.measure != candidate.measure and not own:
                # A difference and a ratio in one bracket are of the same counts.
                own = last.counts if _ONLY_A_TEST.fullmatch(text, since, start) else None
            last = Clause(text=text, since=since, span=(start, end), estimate=candidate, counts=own)
            yield last
        if not candidate.is_by_arm or (candidate.events_a is not None and candidate.n_a):
            since, counts = end, placed if candidate.measure == "counts" else None


def _is_one_arms_own(clause: Clause, arms: tuple[TrialArm, ...]) -> bool:
    """A control has no effect: if it has such a figure beside its name, these are not contrasts."""
    text, (start, end) = clause.text, clause.span
    is_groups = _GROUPS_OWN.search(text, max(start - 12, 0), end)
    if clause.estimate.measure not in ("MD", "RD") or (
        _NAMES_CONTRAST.search(clause.label) and not is_groups
    ):
        return False
    controls = [each.span() for each in CONTROL.finditer(text)]
    controls += [(m.start, m.end) for m in mentions_in(text, arms) if m.arm == control_among(arms)]
    return bool(
        any(ending(_FIGURE_BEFORE, text, a) or _FIGURE_AFTER.match(text, b) for a, b in controls)
        and (is_groups or _IN_ARM.match(text, end) or _FIGURE_AFTER.match(text, max(start - 2, 0)))
    )


def _credited(
    clause: Clause, pair: Compared | None, habits: dict[frozenset[TrialArm], TrialArm]
) -> tuple[Candidate, Compared | None]:
    """Between two active arms, the treatment is the one that the first estimate is of.

    Later estimates are taken to run the same way round, unless their own figures say otherwise.
    """
    estimate, is_led = clause.estimate, False
    if pair and not pair.has_control:
        is_led = pair.arms in habits
        leads = is_of_first(estimate, signs_in(clause, pair))
        if not is_led and leads is not None and not estimate.warn:
            habits[pair.arms] = pair.treatment if leads else pair.control
        if habits.get(pair.arms) == pair.control:
            pair = pair.turned()
    signs = signs_in(clause, pair)
    is_turned = pair is not None and habits.get(pair.arms) == pair.control
    signs = replace(signs, is_presumed=(signs.is_presumed and not is_turned) or is_led)
    is_treatments = is_of_first(estimate, signs)
    if is_turned and is_treatments and signs.stated_first is None:
        # Only the arms' own figures, in a known order, can show that the text has changed sides.
        lean = (signs.gap or 0) * effect_of(estimate) * signs.is_firm
        is_treatments = lean > 0 if lean else None
    if pair and is_treatments is False:
        habits.setdefault(pair.arms, pair.control)
    is_reproduced = signs.is_firm and is_close(abs(signs.gap or 0), abs(effect_of(estimate)))
    if is_treatments is not None and not is_reproduced:
        place = (clause.text, clause.since, clause.span)
        if sign_is_in_doubt(estimate, *place, control_first=bool(pair and pair.control_first)):
            return replace(estimate, cautions=(*estimate.cautions, doubts.WORDS_OR_SIGN)), pair
    if is_treatments is not None and (risks := risks_in(clause, pair)):
        estimate = replace(estimate, treated_risk=risks[0], control_risk=risks[1])
    return credited(estimate, is_treatments, signs), pair


def _arms_as_printed(candidate: Candidate, pair: Compared | None) -> list[TrialArm]:
    """In the order of the figures, if the sentence says whose each is."""
    if pair is None or pair.control_first is None:
        return []
    return [pair.treatment, pair.control][:: -1 if candidate.b_is_treated else 1]


def _in_order(candidate: Candidate, pair: Compared) -> tuple[Candidate, Compared | None]:
    """Names must not be put with each other's figures."""
    if pair.is_certain or not (pair.control.rank_as_control or candidate.b_is_treated):
        if pair.control_first is None:
            return candidate, pair if pair.has_control else None
        return replace(candidate, b_is_treated=pair.control_first), pair
    fits = pair.control_first in (None, candidate.b_is_treated)
    return candidate, pair if fits else None
