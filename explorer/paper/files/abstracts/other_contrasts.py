"""Whether a result compares something other than the trial's arms.

A trial also reports risk factors, kinds of patient and each arm's own change, in the same forms as
its effects. A sentence that names no arm is taken to be of the arms only if it sets nothing else
in their place.
"""

import re

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.text import Placed, ending
from explorer.paper.files.abstracts.trial_arms import Mention, TrialArm, mentions_in
from explorer.paper.files.abstracts.words import (
    ARM_WORD,
    GROUP,
    MORE_OR_LESS,
    PEOPLE,
    SETS_AGAINST,
    VERSUS,
    without_brackets,
)

_ARM_WORDS = re.compile(
    rf"(?i)\b(?:{ARM_WORD}|sham|interventions?|vaccin(?!ees)\w+|regimens?|"
    r"(?:usual|standard) (?:care|therapy)|(?<!-)treatments?(?! fail)|therap(?:y|ies)|"
    r"program(?:me)?s?|supplement\w*|conditions?)\b"
)
# Each says that something or someone makes the difference.
_HAS_BEARER = re.compile(
    rf"^(?:\w+: )?(?i:{PEOPLE}) (?:with|in the (?:high|low)est) [^,;]* had |"
    r"\b(?:associated with|each additional|(?:linked|related) to (?!the )|"
    rf"{MORE_OR_LESS} (?:likely|often|(?:\w+ )?(?:in|among|amongst|for) (?!the )[a-z])|"
    rf"had (?:an? )?(?:\w+ly )?{MORE_OR_LESS}|(?<!was )(?<!were )(?:reduced|increased|lowered|"
    rf"raised) the\b|^[A-Z]\w+ing [\w -]{{3,40}} (?:reduced|increased) (?!by |from |in )|"
    rf"{MORE_OR_LESS} (?:\w+ ){{0,3}}than (?!\d|one|two|half|expected|the|that))"
)
_OTHER_BASELINE = re.compile(
    rf"(?i)\b(?:than|{VERSUS}) (?:(?:in|among|for) (?!the )|at (?:week|day|month)|before|"
    rf"(?:at |the )?baseline|pre-?\w|(?:those|{PEOPLE}) (?:without|with no)|(?:wo)?men\b|"
    r"(?:fe)?males?\b|[<>≤≥] ?\d)[^,;()]*"
)
_KINDS_OF_PEOPLE = re.compile(
    r"\bnon-?(?:user|smoker|responder|carrier|drinker|adherent|diabetic|complier)s\b|"
    r"\bthose who (?:did|were) not\b(?! (?:\w+ )?(?:receive|assigned|given|offered|randomi))"
)
_CHANGED = re.compile(r"\b(?:rose|fell|(?:in|de)creased|improved|declined|lost|gained)\b")
_OVER_TIME = re.compile(
    rf"{_CHANGED.pattern}(?: (?:\w+ly )?(?:in|within) |"
    rf"[^,;]*\b(?:over time|in (?:both|each|all) (?:\w+ )?{GROUP}))"
)
_CONTRASTS = re.compile(
    rf"{SETS_AGAINST}|(?i:differ|between|relative|effect|\bmore\b|greater)|"
    r"\d%? (?:\S+ ){0,9}and (?:in |by )?\d"
)
_IN_ONE_ARM = re.compile(
    rf"In the [\w -]{{1,40}} (?:group|arm), (?!.*(?:{SETS_AGAINST}|{GROUP}|placebo|control)).*"
)
_FROM_THE_START = re.compile(r"^(?:\w+: )?Compared (?:with|to) (?:baseline|run-in),")
_UNDERWENT = re.compile(r"(?<!who )\b(?:underwent|had|needed|required) (?:an? )?$")
_BETWEEN = re.compile(rf"{SETS_AGAINST}|\bbetween\b|\b{MORE_OR_LESS}\b")


def of_something_else(text: str, results: list[Placed], arms: tuple[TrialArm, ...]) -> list[bool]:
    """One for each of a sentence's results."""
    mentions = mentions_in(text, arms)
    named, words = {each.arm for each in mentions}, without_brackets(text)
    is_bare = not named and not _ARM_WORDS.search(text)
    has_changed = is_bare and _CHANGED.search(words) and not _CONTRASTS.search(words)
    # One arm may be the other's outcome, as surgery is in a trial of doing without it.
    are_events = all(ending(_UNDERWENT, text, each.start) for each in mentions[1:])
    is_other = bool(_IN_ONE_ARM.fullmatch(text) and (len(named) < 2 or are_events)) or (
        len(named) < 2
        and bool((is_bare and _HAS_BEARER.search(words)) or _has_other_baseline(words, arms))
    )
    is_other = is_other or bool(not named and _KINDS_OF_PEOPLE.search(words))
    is_other = is_other or _is_groups_own_change(text, results, mentions)
    are_own = _are_each_arms_own(text, results, mentions if len(arms) == 2 else [])
    return [
        is_other
        or is_own
        or bool(has_changed and each.measure in ("MD", "SMD"))
        or (not each.is_by_arm and _is_over_time(text, end))
        for (_, end, each), is_own in zip(results, are_own, strict=True)
    ]


def is_against_baseline(text: str) -> bool:
    """For a trial whose arms are not known."""
    words = without_brackets(text)
    return bool(re.search(rf"{VERSUS} (?:the )?baseline", words)) and _has_other_baseline(words, ())


def _is_groups_own_change(text: str, results: list[Placed], mentions: list[Mention]) -> bool:
    """As in "strength increased in the exercise group (10 ± 3 vs. 14 ± 5)"."""
    if not results or results[0][2].mean_a is None:
        return False
    start, end, _ = results[0]
    named = {each.arm for each in mentions if each.start < end + 25}
    is_alone = len(named) < 2 and len(re.findall(r"\bgroup\b", text[:start])) == 1
    is_compared = _BETWEEN.search(_FROM_THE_START.sub("", without_brackets(text)))
    return is_alone and bool(_CHANGED.search(text, 0, start)) and not is_compared


def _has_other_baseline(words: str, arms: tuple[TrialArm, ...]) -> bool:
    """As in "than among those without it", where nothing else is compared."""
    others = [
        each
        for each in _OTHER_BASELINE.findall(words)
        if not (_ARM_WORDS.search(each) or mentions_in(each, arms))
    ]
    return 0 < len(others) >= len(re.findall(rf"(?i)\b(?:than|{VERSUS}) [a-z]|between", words))


def _is_over_time(text: str, end: int) -> bool:
    change = _OVER_TIME.search(text, 0, end)
    if change is None:
        return False
    if re.search(r"time$|both|each|all", change[0]):
        return not _CONTRASTS.search(without_brackets(text[:end].rpartition("(")[0]))
    return not _CONTRASTS.search(text)


def _are_each_arms_own(text: str, results: list[Placed], mentions: list[Mention]) -> list[bool]:
    """As in "fell in the one group (-6, -9 to -3) but not in the other (-1, -4 to 2)"."""
    owners: list[TrialArm | None] = []
    since = 0
    for start, end, each in results:
        own = {named.arm for named in mentions if since <= named.start < end}
        is_amount = each.measure not in (*RATIOS, "counts", "RD")
        is_alone = len(own) == 1 and not _BETWEEN.search(without_brackets(text[since:start]))
        is_alone = is_alone and not any(start < named.start < end for named in mentions)
        owners.append(own.pop() if is_amount and is_alone else None)
        since = end
    return [bool(owner) and len(set(owners) - {None}) > 1 for owner in owners]
