"""Whose each of a sentence's figures is, and which of them are set against each other.

A figure is the arm's that is named just after it, or since the figure before. The others go with
the arms that are left, in the order named, or follow the order of the last outcome's figures.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from explorer.paper.files.abstracts.arms import BASELINE_FIRST
from explorer.paper.files.abstracts.own_figures import OwnFigure
from explorer.paper.files.abstracts.signs import leaning_alone
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.trial_arms import (
    Mention,
    TrialArm,
    control_among,
    mentions_in,
)
from explorer.paper.files.abstracts.words import (
    ASSIGNED,
    GROUP,
    PEOPLE,
    SETS_AGAINST,
    VERSUS,
    without_brackets,
)

Owners = list[TrialArm]

_VERSUS = re.compile(SETS_AGAINST)
_JOINS = re.compile(rf"{SETS_AGAINST}|\b(?:and|or|but|whereas|while)\b|[;,]")
_LEADS_TO_NAME = re.compile(
    rf"\)?(?:,|(?: (?!was |were )[^\s(),;]+){{0,9}}?)(?: (?P<link>in|with|for|among|on|to|of|after|"
    rf"receiv\w+|given|{ASSIGNED}|taking|underwent|undergoing|using)(?: (?:the|an?|{GROUP}|"
    rf"both))*(?: [\w-]+)?)? "
)
_IN_A_LIST = re.compile(rf"(?:[ /-][\w/]+){{0,2}}?(?:,|,? and|,? {VERSUS}) (?:in |with )?(?:the )?")
_BARE_JOINT = re.compile(
    rf"\)?(?: of (?:the )?{PEOPLE}| [^\s,;]{{1,12}})?\)?(?:, respectively)?"
    rf"(?:,|,? and|,? {VERSUS}) (?:in |by )?\(?"
)
_ANOTHER_SUBJECT = re.compile(
    r"(?:\band|;|\bbut) (?!in |that |it |those |\d)(?:[\w-]+ ){1,8}(?:was|were|occurred)\b|"
    r"\b(?:of (?:whom|these|which)|including|none|zero|(?<!\.)0(?![.\d]))\b"
)
# What stands between "and" and a bracket is another outcome, unless it is an arm.
_NEXT_ITEM = re.compile(r"(?:\band|,) ([a-z][^,;()]*) \($")
_IN_GROUP = re.compile(r"(?: \w+)? in (?:the )?(?!control|interv|treat|exper|study)[\w-]+ group\b")
_TWO_OUTCOMES = re.compile(r"\w and [^,;()]* were $")
# What is left of "A vs. B, " without its names.
_HEADS = re.compile(r"(?: \w+)? (?:vs?\.?|versus) [,:] ")
_MORE_OFTEN = re.compile(
    r"(?<!not )(?<!no )\b(?:more|less) (?:common|frequent|often)(?:ly)? "
    r"(?:with|in|among|after) (?:the )?$"
)
_OCCURRED = re.compile(
    r"(?:\w+: )?(?:(?! and | or (?!worse|higher))[^,;()%]){3,70} (?:occurred|developed|(?:was|"
    r"were) (?:reported|seen|observed)) (?:in|by) "
)
_ENDS_THERE = re.compile(
    rf"\)?(?: (?:of )?{PEOPLE})?(?:,? respectively)?(?: \([^()]*\))?(?:[. ]*$|;|"
    r",? and [a-z -]+ (?:in|by) \d)"
)
_LONGEST_GAP = 170


@dataclass(frozen=True)
class FigurePair:
    """In the order printed. `owners` is empty if only the wording can show whose each is."""

    first: OwnFigure
    second: OwnFigure
    owners: tuple[TrialArm, ...] = ()
    control: TrialArm | None = None
    # The arms in the order that the sentence names them, if it names two.
    named: tuple[TrialArm, ...] = ()


def name_after(text: str, end: int, named: Mention) -> bool:
    """Whether the figure that ends here is said to be this arm's, as in "5% of those given A"."""
    gap = without_brackets(text[end : named.start])
    leads = _LEADS_TO_NAME.fullmatch(re.sub(" who (?:were|was)", "", gap))
    return bool(
        leads and (leads["link"] or gap in (" ", ") ")) and not _JOINS.search(gap.lstrip("),"))
    )


def pairs_in(
    text: str, figures: list[OwnFigure], arms: tuple[TrialArm, ...], carried: Owners
) -> list[FigurePair]:
    """One outcome's run of figures at a time. A name serves only the run that it stands in."""
    mentions = mentions_in(text, arms) if len(figures) > 1 else []
    named = tuple(dict.fromkeys(each.arm for each in mentions))
    named = named[:: -1 if mentions and ending(BASELINE_FIRST, text, mentions[0].start) else 1]
    if ranked := _by_which_had_more(text, figures, mentions, arms):
        return list(_against_control(text, figures, ranked, arms))
    found: list[FigurePair] = []
    place, since, before, is_astray = 0, 0, carried, False
    while place < len(figures) - 1:
        later = [each for each in mentions if each.start >= since]
        run, owners = _next_run(text, figures[place:], later, before, len(arms))
        if is_astray and (not owners or _is_listed(text, figures[place - 1 : place + 1])):
            run, owners = [], []
        if control_among(arms) and any(_is_of_others(text, each, mentions) for each in run):
            owners = []
        elif owners:
            found += _against_control(text, run, owners, arms)
        elif run and (len(arms) <= 2 or (len(named) == 2 and _VERSUS.search(_gap(text, *run)))):
            found.append(FigurePair(run[0], run[1], named=named * (len(named) == 2)))
        place, before = place + max(len(run), 1), owners or before
        last = figures[place - 1]
        # After a figure that is nobody's, those close behind it may be out of step.
        gap = text[last.end : figures[place].start] if figures[place:] else ""
        is_alike = bool(gap) and figures[place].kind == last.kind
        is_astray = is_alike and not run and (len(gap) < 16 or " than " in gap)
        own = next((each for each in mentions if each.start >= last.start), None)
        if own and name_after(text, last.end, own):
            since = own.end
        elif run or is_alike:
            since = last.end
    return found


def order_carried(
    text: str, figures: list[OwnFigure], arms: tuple[TrialArm, ...], before: FigurePair | None
) -> Owners:
    """For "Rash occurred in 8% and 5%": the order last given, or else the allocation's."""
    if len(figures) == len(arms) > 2:
        return list(arms) * _follows_allocation(text, figures, arms, before)
    if len(figures) < 2 or len(figures) % 2 or len(arms) != 2:
        return []
    first, second = figures[:2]
    is_plain = (
        first.kind == second.kind
        and _OCCURRED.fullmatch(text, 0, first.start)
        and _BARE_JOINT.fullmatch(_gap(text, first, second))
        and _ENDS_THERE.match(text, second.end)
    )
    if not is_plain or mentions_in(text, arms):
        return []
    if before:
        return list(before.owners)
    return list(arms) * (control_among(arms) == arms[1])


def _follows_allocation(
    text: str, figures: list[OwnFigure], arms: tuple[TrialArm, ...], before: FigurePair | None
) -> bool:
    """As in "Rash occurred in 8%, 9% and 5%, respectively", after results in that order."""
    last = before.owners if before else ()
    return bool(
        last
        and last == (arms[-2], arms[-1])
        and "respectively" in text
        and _OCCURRED.fullmatch(text, 0, figures[0].start)
        and all(_is_listed(text, list(two)) for two in pairwise(figures))
        and not mentions_in(text, arms)
    )


def _by_which_had_more(
    text: str, figures: list[OwnFigure], mentions: list[Mention], arms: tuple[TrialArm, ...]
) -> Owners:
    """As in "more common with A (21% vs 9%)", which leaves the other of two arms unnamed."""
    if (len(figures), len(mentions), len(arms)) != (2, 1, 2):
        return []
    (first, second), (named,) = figures, mentions
    said = ending(_MORE_OFTEN, text, named.start)
    is_next = re.fullmatch(rf"(?: {GROUP})? \(", text[named.end : first.start])
    are_shares = all(each.kind != "mean" and each.printed for each in figures)
    is_pair = first.kind == second.kind and _VERSUS.search(_gap(text, first, second))
    if not (said and is_next and are_shares and is_pair):
        return []
    lean = leaning_alone(text[: first.start], named.start, named.end) * (first.value - second.value)
    both = sorted(arms, key=lambda arm: arm != named.arm)
    return both[:: 1 if lean > 0 else -1] if lean else []


def _is_of_others(text: str, figure: OwnFigure, mentions: list[Mention]) -> bool:
    """As in "5% in the diabetic group"."""
    group = _IN_GROUP.match(text, figure.end)
    return group is not None and not any(
        figure.start < each.start < group.end() for each in mentions
    )


def _gap(text: str, first: OwnFigure, second: OwnFigure) -> str:
    return without_brackets(text[first.end : second.start])


def _are_joined(text: str, first: OwnFigure, second: OwnFigure, mentions: list[Mention]) -> bool:
    """Whether the two may be of one outcome."""
    gap = _gap(text, first, second)
    item = ending(_NEXT_ITEM, text, second.start, second.start - first.end)
    if item and not any(item.start() < each.start < second.start for each in mentions):
        return False
    is_alike = first.kind == second.kind and (
        first.unit == second.unit or not (first.unit and second.unit)
    )
    return bool(
        is_alike
        and _JOINS.search(gap)
        and len(gap) < _LONGEST_GAP
        and not _ANOTHER_SUBJECT.search(gap)
    )


def _is_listed(text: str, figures: list[OwnFigure]) -> bool:
    return len(figures) == 2 and bool(re.fullmatch(",|,? and", _gap(text, *figures)[:-1]))


def _next_run(
    text: str, figures: list[OwnFigure], mentions: list[Mention], before: Owners, most: int
) -> tuple[list[OwnFigure], Owners]:
    """The longest that has a different arm for each figure or, failing that, a plain pair."""
    alike = figures[:1]
    for one, other in pairwise(figures[: max(most, 2) + 1]):
        if not _are_joined(text, one, other, mentions):
            break
        alike.append(other)
    if most < 3 and alike[2:] and _are_three_arms(text, alike, is_last=not figures[3:]):
        return [], []
    if ending(_TWO_OUTCOMES, text, figures[0].start, 90):
        before = []
    for size in range(min(len(alike), most), 1, -1):
        limit = figures[size].start if figures[size:] else len(text)
        own = [each for each in mentions if each.start < limit]
        goes_on = _is_listed(text, alike[size - 1 : size + 1]) and not before
        if not goes_on and (owners := _owners(text, alike[:size], own, before, most)):
            return alike[:size], owners
    gap = _gap(text, *alike[:2]) if alike[1:] else ""
    goes_on = bool(alike[2:] and _BARE_JOINT.fullmatch(_gap(text, *alike[1:3])))
    is_pair = _BARE_JOINT.fullmatch(gap) and "and" in gap and not goes_on
    is_pair = is_pair or (_VERSUS.search(gap) and not _is_listed(text, alike[1:3])) or " vs" in gap
    is_pair = is_pair or (alike[0].kind == "mean" and re.search(r"\band\b", gap) and not goes_on)
    return alike[:2] if is_pair else [], []


def _are_three_arms(text: str, run: list[OwnFigure], *, is_last: bool) -> bool:
    """As in "5 vs. 6 vs. 9", and "5 with A and 6 with B, compared with 9"."""
    first, second = (_gap(text, *two) for two in pairwise(run))
    return (" vs" in first and " vs" in second) or bool(is_last and _VERSUS.search(second))


def _owners(
    text: str, run: list[OwnFigure], mentions: list[Mention], before: Owners, most: int
) -> Owners:
    """One for each figure, or none."""
    after = [each for each in mentions if each.start >= run[-1].end]
    listed = _listed_after(text, run[-1].end, after)
    named = _named(text, run, mentions[: len(mentions) - len(after)] if listed else mentions)
    left = [figure for figure, arm in zip(run, named, strict=True) if not arm]
    if not all(_BARE_JOINT.fullmatch(_gap(text, *pair)) for pair in pairwise(left)):
        return []
    ahead = [m for m in mentions if left and m.start < left[0].start and m.arm not in named]
    spare = listed or _in_order_named(ahead)
    if len(left) == len(ahead[-2:]) == 2 and _HEADS.fullmatch(
        text[ahead[-2].end : ahead[-1].start] + text[ahead[-1].end : left[0].start]
    ):
        spare = [each.arm for each in ahead[-2:]]
    elif len(left) == 1 and len(spare) > 1 and not listed and left[0].start - ahead[-1].end < 10:
        spare = spare[-1:]
    elif (
        len(left) > 1
        and ahead
        and not listed
        and (most == 2 or ending(BASELINE_FIRST, text, ahead[0].start))
    ):
        # The wording, and not the order of the names, may say which comes first.
        return []
    elif not spare and len(before) == len(run):
        spare = [arm for arm, own in zip(before, named, strict=True) if own != arm]
    if len(spare) != len(left):
        return []
    if len(left) == 1 and any(m.end + 1 == left[0].start and m.arm != spare[0] for m in mentions):
        return []
    rest = iter(spare)
    owners = [arm or next(rest) for arm in named]
    return owners if len(set(owners)) == len(run) else []


def _in_order_named(mentions: Sequence[Mention]) -> Owners:
    """Where an arm is named twice, the later place counts."""
    return list(dict.fromkeys(each.arm for each in reversed(mentions)))[::-1]


def _listed_after(text: str, end: int, mentions: list[Mention]) -> Owners:
    """As in "5% and 9% in the A and B groups, respectively"."""
    listed = mentions[:1] if mentions and name_after(text, end, mentions[0]) else []
    for one, other in pairwise(mentions if listed else ()):
        if not _IN_A_LIST.fullmatch(text, one.end, other.start):
            break
        listed.append(other)
    is_figures = listed and re.match(
        rf"(?: {GROUP})?(?:[,:]| was|,? \()? ?-?\d", text[listed[-1].end :]
    )
    return [each.arm for each in listed] if listed[1:] and not is_figures else []


def _named(text: str, run: list[OwnFigure], mentions: list[Mention]) -> list[TrialArm | None]:
    named: list[TrialArm | None] = []
    ahead: set[TrialArm] = set()
    for figure, limit in zip(run, [*(each.start for each in run[1:]), len(text)], strict=True):
        own = [each for each in mentions if figure.start <= each.start < limit]
        is_after = own and (own[0].start < figure.end or name_after(text, figure.end, own[0]))
        named.append(
            ahead.pop() if len(ahead) == 1 and not is_after else own[0].arm if is_after else None
        )
        ahead = {each.arm for each in own} - {named[-1]}
    return named


def _against_control(
    text: str, run: list[OwnFigure], owners: Owners, arms: tuple[TrialArm, ...]
) -> Iterator[FigurePair]:
    """Two doses are not set against each other unless the sentence does so."""
    control = control_among(tuple(owners))
    are_set = [bool(_VERSUS.search(_gap(text, *pair))) for pair in pairwise(run)]
    if control is None and len(arms) > 2:
        if any(are_set):
            control = owners[0] if are_set[0] and not are_set[-1] else owners[-1]
        elif len(run) < len(arms):
            return
    place = owners.index(control) if control else len(run) - 1
    for other in range(len(run)):
        if other != place:
            first, second = sorted([place, other])
            yield FigurePair(run[first], run[second], (owners[first], owners[second]), control)
