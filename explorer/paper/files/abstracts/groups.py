"""The groups that a text names. One may go by a letter, by its role and by its treatment."""

import re
from collections import Counter
from dataclasses import replace

from explorer.paper.files.abstracts.arms import groups_in
from explorer.paper.files.abstracts.trial_arms import (
    Arms,
    TrialArm,
    is_common,
    mentions_in,
    telling_words,
)
from explorer.paper.files.abstracts.words import GROUP, PEOPLE

_ROLE = re.compile(r"(?i)intervention|treatment|experimental|study|test|control")
_LETTER = re.compile(r"group (?:[A-Z]{1,3}|\d)")
_TWO_GROUPS = re.compile(rf"(?i)\b(?:two|2)[- ](?:\w+ )?{GROUP}|(?<![\d:])1 ?: ?1(?! ?:)")
_MORE_GROUPS = re.compile(rf"(?i)\b(?:three|four|five|[3-5])[- ](?:\w+ )?{GROUP}|\d ?: ?\d ?: ?\d")
_LACKS = re.compile(r"(?i)\b(?:no|non|not|without|sham|instead|dummy|match\w+)\b")
# What a group had, as far as the next group or clause.
_HAD = r"((?:(?!,? (?:and|while|whereas|or) |[;.] |\b[Gg]roup\b)[^;]){2,90})"


def groups_of(sentences: list[str]) -> Arms:
    """The commonest first, each with its other names."""
    counted = Counter(name for each in sentences for name in groups_in(each))
    groups = list(distinct([TrialArm(name) for name, _ in counted.most_common(20)]))
    if len(groups) < 3:
        return tuple(groups)
    text = " ".join(each for each in sentences[:80] if "roup" in each)
    for vague in [each.name for each in groups if _is_vague(each.name)]:
        own = next(each for each in groups if vague in each.names)
        others = tuple(each for each in groups if each is not own)
        said = [
            {each.arm for each in mentions_in(f"{words} group", others)}
            for words in _descriptions(vague, text)
        ]
        same = set[TrialArm]().union(*(each for each in said if len(each) == 1))
        if len(same) == 1 and not _are_of_a_kind(own, other := same.pop()):
            groups = _joined(groups, other, own)
    whole = " ".join(sentences[:80])
    is_of_two = _TWO_GROUPS.search(whole) and not _MORE_GROUPS.search(whole)
    return tuple(_as_two(groups) if is_of_two else groups)


def distinct(arms: list[TrialArm]) -> Arms:
    kept: dict[frozenset[str], TrialArm] = {}
    for arm in arms:
        kept.setdefault(telling_words(arm.name), arm)
    # "The standard group" may be short for "the standard-oxygen group".
    return tuple(
        arm
        for words, arm in kept.items()
        if not (words and is_common(arm.name) and sum(words < other for other in kept) == 1)
    )


def _is_vague(name: str) -> bool:
    return bool(_ROLE.fullmatch(name) or _LETTER.fullmatch(name))


def _are_of_a_kind(one: TrialArm, other: TrialArm) -> bool:
    """Two letters, or two roles, are never one group."""
    return any(
        all(any(map(kind.fullmatch, each.names)) for each in (one, other))
        for kind in (_ROLE, _LETTER)
    )


def _descriptions(name: str, text: str) -> list[str]:
    """As in "group P (parecoxib)", "the parecoxib group (group P)" and "group P received…"."""
    called = f"[Gg]{name[1:]}" if _LETTER.fullmatch(name) else f"(?i:{name}) group"
    patterns = (
        rf"\b{called} \((?![nN] ?=)([^();,]{{2,60}})",
        rf"([\w-]+) group \((?:the )?{called}[);,]",
        rf"\b{called}(?: \([^()]{{1,30}}\))?(?:,? (?:the )?{PEOPLE})?,? (?:receiv(?:ed|ing)|"
        rf"underwent|(?:was|were) (?:given|treated with)) {_HAD}",
        rf"\b(?:using|received|with) ([\w -]{{2,50}}?) in the {called}",
    )
    found = (words for pattern in patterns for words in re.findall(pattern, text)[:2])
    return [words for words in found if not _LACKS.search(words)]


def _joined(groups: list[TrialArm], one: TrialArm, other: TrialArm) -> list[TrialArm]:
    """Under the name that says most."""
    names = sorted([*one.names, *other.names], key=lambda n: (_is_vague(n), n.startswith("group")))
    both = replace(one, name=names[0], other_names=tuple(names[1:]))
    return [both if each is one else each for each in groups if each is not other]


def _as_two(groups: list[TrialArm]) -> list[TrialArm]:
    """Of two groups, all that are called a control are one, and "the intervention" is the other."""
    controls = [each for each in groups if each.rank_as_control]
    if len(controls) == 2:
        groups = _joined(groups, *controls)
    treated = [each for each in groups if not each.rank_as_control]
    if len(groups) == 3 and len(treated) == 2 and any(_ROLE.fullmatch(e.name) for e in treated):
        is_lettered = any(_LETTER.fullmatch(name) for each in treated for name in each.names)
        return groups if is_lettered else _joined(groups, *treated)
    return groups
