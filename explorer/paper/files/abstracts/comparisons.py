"""Which two arms each result in a sentence compares, and which of them is printed first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from explorer.paper.files.abstracts import arms as wording
from explorer.paper.files.abstracts.allocation import MOST_ARMS
from explorer.paper.files.abstracts.controls import names_control, rank_as_control
from explorer.paper.files.abstracts.groups import distinct
from explorer.paper.files.abstracts.owners import FigurePair, name_after
from explorer.paper.files.abstracts.signs import did_better, leaning_alone
from explorer.paper.files.abstracts.text import Placed, ending, open_bracket
from explorer.paper.files.abstracts.trial_arms import (
    Mention,
    TrialArm,
    arm_named,
    control_among,
    is_common,
    mentions_in,
    telling_words,
)
from explorer.paper.files.abstracts.words import SETS_AGAINST, VERSUS
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.credit import gap_between, is_within

OTHER_FACTOR = re.compile(
    r"(?i)predict|risk factor|prognos|independently|multivari|correlat|\bper (?:\d+-)?(?:unit|SD|"
    r"percentage)"
)
_AS_BASELINE = re.compile(rf"(?i)\b(?:than|{VERSUS}|comparisons? with|over|to) (?:[\w-]+ ){{0,4}}$")
_OPENS_WITH_BASELINE = re.compile(r"(?i)\b(?:compared (?:with|to)|relative to) [^,()]{1,60}, ")
_AGAINST_NEXT = re.compile(r"\)? (?:vs\.?|versus) ([a-z][\w -]{2,40})(?=[,.;]|$)")
# A factorial trial's second comparison may go by what its arms have in common.
_OTHER_GROUPS = re.compile(
    r"between the (?!two|both|treat|study|trial|random|interv|experim|alloc|assign)[a-z]+ groups"
)
_CARRIES_ON = re.compile(r"[^()]*\),? (?:and|or) (?![^()]*\b(?:was|were|had)\b)")
_SET_SIDE_BY_SIDE = re.compile(
    rf"(?: group)? (?:{VERSUS}|was (?:superior|non-?inferior) to) (?:the )?"
)


@dataclass(frozen=True)
class Compared:
    """`control_first` is None if the sentence does not name both arms.

    It `is_certain` where the arms' sizes or a name beside each figure show the order.
    """

    treatment: TrialArm
    control: TrialArm
    control_first: bool | None = None
    is_certain: bool = False
    # The treatment against the control by their own figures, among those of several arms.
    gap: float | None = None

    @property
    def arms(self) -> frozenset[TrialArm]:
        return frozenset([self.treatment, self.control])

    @property
    def has_control(self) -> bool:
        return self.control.is_control_of(self.treatment)

    def naming(self, found: Candidate) -> Candidate:
        names = wording.as_noun(self.treatment.name), wording.as_noun(self.control.name)
        return replace(found, treatment=names[0], control=names[1])

    def winner_in(self, words: str) -> int:
        """1 if the words say that the treatment did better, -1 if the control did, or else 0."""
        winners = {
            each.arm
            for each in mentions_in(words, (self.treatment, self.control))
            if did_better(words, each.start, each.end)
        }
        return (self.treatment in winners) - (self.control in winners)

    def leaning_in(self, words: str) -> int:
        """1 if words that name only one arm put the treatment's figure the higher, -1 if lower."""
        named = mentions_in(words, (self.treatment, self.control))
        if len(named) != 1:
            return 0
        lean = leaning_alone(words, named[0].start, named[0].end)
        return lean if named[0].arm == self.treatment else -lean

    def ordered_by(self, words: str, gap: float, *, of_people: bool) -> Self:
        """As in "lower with A (3 vs 11)". `gap` is the first figure less the second.

        After "compared with B, A lowered", shares of people may come in either order.
        """
        own = _OPENS_WITH_BASELINE.sub("", words) if of_people else words
        is_open = self.control_first is None or (own != words and not self.is_certain)
        lean = gap * self.leaning_in(own) if is_open else 0
        return replace(self, control_first=lean < 0, is_certain=True) if lean else self

    def turned(self) -> Self:
        first = None if self.control_first is None else not self.control_first
        gap = self.gap and -self.gap
        return replace(
            self, treatment=self.control, control=self.treatment, control_first=first, gap=gap
        )


def compared_in(
    text: str,
    results: list[Placed],
    figures: list[FigurePair],
    arms: tuple[TrialArm, ...],
    label: str,
) -> Iterator[Compared | None]:
    """`label` names the sentence's first estimate, as in "hazard ratio for A vs. B"."""
    arms = with_its_own(text, arms)
    mentions = mentions_in(text, arms)
    shared = _of_sentence(text, results, arms, mentions, label)
    estimates = [each for each in results if not each[2].is_by_arm]
    is_stated = all(arm.name for arm in arms) and re.search(SETS_AGAINST, text)
    if shared and len(arms) > 2 and not (shared.has_control or is_stated):
        # Each of the two may be set against a third.
        shared = None
    owned = {(each.first.start, each.second.end): each for each in figures if each.owners}
    in_turn = _in_turn(estimates, list(owned.values())) if len(arms) > 2 else {}
    # Several arms' figures, each against the same control's.
    spans = [(start, end) for start, end, each in results if each.is_by_arm]
    are_many = any(later[0] < earlier[1] for earlier, later in pairwise(spans))
    since, last_end, before = 0, 0, None
    for placed in results:
        start, end, candidate = placed
        pair = _by_sizes(candidate, arms)
        if candidate.is_by_arm and (start, end) in owned and (shared or len(arms) > 2):
            pair = pair or _by_owners(owned[start, end], arms)
        if len(arms) > 2 and not candidate.is_by_arm:
            pair = (
                _in_label(text, (since, start, end), mentions)
                if len(estimates) > 1 or not shared
                else None
            )
            if not (pair or shared):
                pair = _among_many(text, (since, estimates[0]), placed, mentions, arms)
                turn = in_turn.get(start)
                pair = turn if turn and (not pair or pair.arms == turn.arms) else pair
        # An estimate is of the same arms as the counts just before it.
        follows = before and not candidate.is_by_arm and start - last_end < 70
        if not (candidate.is_by_arm and are_many):
            pair = pair or (before if follows and len(arms) <= 2 else shared)
        if pair and (baseline := _AGAINST_NEXT.match(text, end)) and not candidate.is_by_arm:
            pair = pair if arm_named(baseline[1], arms) == pair.control else None
        if pair and candidate.is_by_arm and len(arms) == 2:
            of_people = candidate.measure == "counts"
            pair = pair.ordered_by(text[last_end:start], gap_of(candidate), of_people=of_people)
        yield pair
        before = pair if candidate.is_by_arm and pair and pair.is_certain else None
        since, last_end = since if candidate.is_by_arm else end, end


def _by_owners(figures: FigurePair, arms: tuple[TrialArm, ...]) -> Compared:
    first, second = figures.owners
    pair = replace(in_printed_order(first, second, arms), is_certain=True)
    return pair.turned() if figures.control == pair.treatment else pair


def _in_turn(estimates: list[Placed], figures: list[FigurePair]) -> dict[int, Compared]:
    """Each dose's estimate, in the order of the doses' own figures, if those bear it out."""
    if len(estimates) != len(figures) or not all(each.control for each in figures):
        return {}
    found = {}
    for (start, _, estimate), own in zip(estimates, figures, strict=True):
        pair, are_risks = _by_owners(own, ()), own.first.kind in ("count", "share")
        values = [each.value / (100 if are_risks else 1) for each in (own.first, own.second)]
        gap = gap_between(
            estimate.measure, *values[:: -1 if pair.control_first else 1], are_risks=are_risks
        )
        if gap is None or not is_within(estimate, gap):
            return {}
        found[start] = replace(pair, control_first=None, is_certain=False, gap=gap)
    return found


def gap_of(figures: Candidate) -> float:
    if figures.measure != "counts":
        return (figures.mean_a or 0) - (figures.mean_b or 0)
    if not figures.n_a:
        return (figures.percent_a or 0) - (figures.percent_b or 0)
    first, second = figures.risks
    return (first - second) or (figures.percent_a or 0) - (figures.percent_b or 0)


def with_its_own(text: str, arms: tuple[TrialArm, ...]) -> tuple[TrialArm, ...]:
    """A sentence that names three groups knows better than a list that cannot tell them apart."""
    if len(arms) == 2 and all(arm.size for arm in arms):
        return arms
    names = list(wording.groups_in(text))
    names += ["placebo"] * ("placebo" in text and "placebo" not in " ".join(names))
    own = distinct([TrialArm(name) for name in names[:MOST_ARMS]])
    known = {arm_named(arm.name, arms) for arm in own} - {None}
    return own if len(own) > max(2, len(known)) and len(known) < max(len(arms), 3) else arms


def in_printed_order(first: TrialArm, second: TrialArm, arms: tuple[TrialArm, ...]) -> Compared:
    """With no plain control, the treatment is the arm that the trial lists first."""
    pair = Compared(first, second, control_first=False)
    if first.is_control_of(second) or pair.has_control:
        return pair if pair.has_control else pair.turned()
    is_later = first in arms and second in arms and arms.index(first) > arms.index(second)
    return pair.turned() if is_later else pair


def _of_sentence(
    text: str,
    results: list[Placed],
    arms: tuple[TrialArm, ...],
    mentions: list[Mention],
    label: str,
) -> Compared | None:
    """The one comparison that all of a sentence's results share, if there is one."""
    starts = [start for start, _, each in results if not each.is_by_arm]
    are_aside = [open_bracket(text, each.start) >= 0 for each in mentions] == [True, True]
    if are_aside and len(arms) == 2 and "respective" in text and wording.contrast_in(label):
        # Names in an estimate's label, as in "(ratio for B vs. A", do not order the figures.
        return replace(in_printed_order(arms[0], arms[1], arms), control_first=None)
    own = wording.arms_in(text) or wording.arms_by_contrast(text[: min(starts, default=0)], label)
    named = list(dict.fromkeys(each.arm for each in mentions))
    with_own = {each.arm for each in mentions for start in starts if 0 < start - each.end < 4}
    if len(with_own) == len(named) == 2 and not re.search(SETS_AGAINST, text[: starts[0]]):
        # As in "both A (RR 0.3) and B (RR 0.6)", which are set against a third.
        return None
    if own and len(named) <= 2:
        first, second = (arm_named(name, arms) for name in own)
        if len(named) < 2:
            if not (first and second and first != second):
                first, second = map(TrialArm, own)
            return in_printed_order(first, second, arms)
        if {first, second} == set(named):
            return _by_mentions(text, mentions, arms)
    if _has_other_arm(text, tuple(named) if len(arms) > 2 else arms):
        return None
    if len(named) == 2 and (len(arms) == 2 or not _has_other_dose(text)):
        return _by_mentions(text, mentions, arms)
    is_other = not named and (_names_an_arm(label) or _OTHER_GROUPS.search(text))
    if len(arms) != 2 or OTHER_FACTOR.search(text) or is_other:
        return None
    return replace(in_printed_order(arms[0], arms[1], arms), control_first=None)


def _names_an_arm(label: str) -> bool:
    return bool(wording.contrast_in(label) or re.search(r"ratio with [A-Za-z]", label))


def _has_other_arm(text: str, arms: tuple[TrialArm, ...]) -> bool:
    if (names_control(text) or "with no treatment" in text) and not any(
        arm.rank_as_control for arm in arms
    ):
        return control_among(arms) is None
    others = [name for name in wording.groups_in(text) if not arm_named(name, arms)]
    return (
        any(not rank_as_control(name) and not is_common(name) for name in others)
        and control_among(arms) is None
    )


def _has_other_dose(text: str) -> bool:
    return len(set(re.findall(r"([\d.]+)[ -]?[mµμ]g\b(?!/d)", text))) > 1


def _by_mentions(text: str, mentions: list[Mention], arms: tuple[TrialArm, ...]) -> Compared:
    """Where the arms are named twice, the names nearer to the figures give their order."""
    runs = [b for a, b in zip([None, *mentions], mentions, strict=False) if not a or a.arm != b.arm]
    beside = [each for each in runs if re.search(r"\d", text[max(each.start - 40, 0) : each.start])]
    has_own_figure = re.match(r"(?: group)? \(\d", text[runs[0].end :])
    are_beside = len({each.arm for each in beside[:2]}) == 2 and not has_own_figure
    first, second = (beside if are_beside else runs)[:2]
    pair = in_printed_order(first.arm, second.arm, arms)
    if not ending(wording.BASELINE_FIRST, text, first.start):
        # As in "5% with A (B, 9%)".
        is_aside = text[first.end : second.end + 2] == f" ({text[second.start : second.end]}, "
        return replace(pair, is_certain=is_aside)
    if has_own_figure and first == runs[0]:
        pair = pair if pair.has_control or pair.control == first.arm else pair.turned()
        return replace(pair, is_certain=True)
    # After "compared with A, B had", the figures may come in either order.
    pair = pair if pair.has_control or pair.control == first.arm else pair.turned()
    return replace(pair, control_first=pair.control == second.arm if pair.has_control else None)


def _by_sizes(counts: Candidate, arms: tuple[TrialArm, ...]) -> Compared | None:
    sized = [
        [arm for arm in arms if size and arm.size == size] for size in (counts.n_a, counts.n_b)
    ]
    if any(len(each) != 1 for each in sized) or sized[0] == sized[1]:
        return None
    return replace(in_printed_order(sized[0][0], sized[1][0], arms), is_certain=True)


def _in_label(text: str, place: tuple[int, int, int], mentions: list[Mention]) -> Compared | None:
    """As in "odds ratio for A vs. B", "A was superior to B (rate ratio" and "1.2 for A vs. B"."""
    since, start, end = place
    inside = [each for each in mentions if start <= each.start < end]
    last = [each for each in mentions if since <= each.start < start][-2:]
    after = [each for each in mentions if each.start >= end][:2]
    is_before = (
        last and start - last[-1].end < 3 and not text.endswith(("and ", "or "), 0, last[0].start)
    )
    for two in (
        last if is_before else [],
        after if after and name_after(text, end, after[0]) else [],
    ):
        if not inside and two[1:] and _SET_SIDE_BY_SIDE.fullmatch(text, two[0].end, two[1].start):
            inside = two
    if len(inside) != 2 or inside[0].arm == inside[1].arm:
        return None
    return replace(in_printed_order(inside[0].arm, inside[1].arm, ()), control_first=None)


def _among_many(
    text: str,
    before: tuple[int, Placed],
    placed: Placed,
    mentions: list[Mention],
    arms: tuple[TrialArm, ...],
) -> Compared | None:
    """`before` holds the end of the last estimate, and the sentence's first estimate."""
    (since, (opening, first_end, _)), (start, end, _) = before, placed
    inside = [each for each in mentions if start <= each.start < end]
    if pair := _one_against_each(text, since, end, mentions, arms):
        return pair
    baselines = {each.arm for each in mentions if ending(_AS_BASELINE, text, each.start)}
    control = baselines.pop() if len(baselines) == 1 else control_among(arms)
    if control != control_among(arms) and not all(arm.name for arm in arms):
        return None
    treated = [each for each in mentions if each.arm != control]

    def named_after(place: int) -> list[Mention]:
        return [each for each in treated if each.start >= place and name_after(text, place, each)][
            :1
        ]

    own = [each for each in inside if each.arm != control]
    if not own and any(each.start < opening for each in treated) and not named_after(first_end):
        own = [each for each in treated if since <= each.start < start]
        own = [] if re.search(r"\), respectively", text[end - 1 :]) else own
        # In "higher with A than with placebo (...) and B (...)", B is a second comparator.
        is_after_than = re.search(rf"\b(?:than|{VERSUS}) ", text[treated[0].end : since])
        if is_after_than and not any(since <= m.start < end for m in mentions if m.arm == control):
            return None
    own = own or named_after(end)
    if control is None or len({each.arm for each in own}) != 1:
        return None
    return Compared(own[0].arm, control)


def _one_against_each(
    text: str, since: int, end: int, mentions: list[Mention], arms: tuple[TrialArm, ...]
) -> Compared | None:
    """As in "lower with A than with B (...) or C (...)", where A is in every comparison."""
    versus = re.search(SETS_AGAINST, text[:end])
    ahead = {each.arm for each in mentions if versus and each.start < versus.start()}
    others = {each.arm for each in mentions if since <= each.start < end} - ahead
    if len(ahead) != 1 or len(others) != 1:
        return None
    one, other = ahead.pop(), others.pop()
    is_whole = telling_words(text[mentions[0].start : mentions[0].end]) in one.spellings
    if not (is_whole or all(arm.name for arm in arms)):
        return None
    if since and (
        any(each.arm.rank_as_control and each.arm != one for each in mentions)
        or not _CARRIES_ON.match(text, since)
    ):
        # A later arm may be set against the control instead, or against nothing yet named.
        return None
    pair = in_printed_order(one, other, ())
    return replace(pair, control_first=None) if since else pair
