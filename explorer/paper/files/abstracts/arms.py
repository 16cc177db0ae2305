"""The arms as one sentence names them. A blank is better than a guess."""

import re
from functools import lru_cache

from explorer.paper.files.abstracts.controls import names_control, rank_as_control
from explorer.paper.files.abstracts.text import ending

Names = tuple[str, str]

_STOP = (
    r"(?!(?:and|or|vs?|versus|than|compared|with|without|in|at|the|had|was|were|for|by|of|as|to|"
    r"an?|on|groups?|arms?|but|after|over|during|from|respectively|showed|died|both|each|either|"
    r"between|two|all|this|that|those|these|(?:an)?other|same|whole|entire|final|respective|who|when|patients|"
    r"participants|reported|provided|experienced|lost|gained|spent|developed|achieved|did|is|"
    r"are|met|withdrew|needed|required)\b)"
)
_WORD = rf"{_STOP}[A-Za-z][\w-]{{0,30}}(?:/[A-Za-z]{{2,20}}\b)?"
_DOSE = r"\d[\d.]{0,5}[ -]?(?:mg|[µμ]g|g|IU)(?:/kg)?\b"
_NAME = rf"(?:{_DOSE}|\d+-[a-zµμ][\w-]+|{_WORD})(?: (?:\+ )?(?:{_DOSE}|{_WORD})){{0,4}}"
_BEFORE_GROUP = (
    r"(?:\b(?:[Tt]he|in|vs\.?|versus|than) |\(|(?:^|: )(?=[A-Z]{2})|"
    r"(?:(?<=\) )|(?<=group ))(?:and|or) (?:an? )?)(?:respective |intention-to-treat )?"
)
_GROUP = re.compile(
    rf"{_BEFORE_GROUP}({_NAME})[ -](?:group|arm|condition)\b(?! \d| diff)|"
    r"\b([Gg]roup (?:[A-Z]|[1-6](?![.,/]\d|%| of | patients| h\b)))\b(?!-)"
)
_MAY_NAME = re.compile("roup|arm|condition")
_GROUPS = re.compile(rf"\b(?:in|between|for) the ({_NAME}) (?:and|vs\.?|versus) ({_NAME}) groups")
# A bare "with" names an arm only after a figure or a comparison, unlike "patients with gout".
_GIVEN = re.compile(
    r"(?:\b(?=[grato])(?:given|receiv(?:ed|ing)|treated with|offered|"
    r"(?:assigned|allocated|randomi[sz]ed) to(?: receive)?|"
    r"(?:(?<=those )|(?<=ents )|(?<=ren )|(?<=men ))(?:assigned|allocated))|"
    r"(?:[\d%)]|\b(?=[a-z]+ [wo])(?:months|weeks|days|years|than|"
    r"[a-z]{3,7}er|more|less|common|frequent|likely|often|similar|"
    r"reduced|increased|improved|seen|observed)) (?:with|on))"
    rf" (?!no\b|average|day|week|[a-z]*variate)((?:the )?{_NAME})"
)
_CONTRAST = re.compile(
    rf"(?:\b(?:for|with|of|in) |\()(?:the )?({_NAME})(?: group)? (?:vs?\.?|versus|minus|"
    rf"(?:as )?compared (?:with|to)|relative to) (?:with |in )?(?:the )?({_NAME})"
)
_ANY_GROUP = re.compile(
    rf"(?<![\w/.-]){_STOP}(?!treatment|study|trial)([\w/.-]+)[ -](?:group|arm)\b"
)
_THAN = re.compile(r"\b(?:than|versus|vs|compared)\b|\d.{0,80} and .{0,20}\d")
BASELINE_FIRST = re.compile(
    r"(?i)\b(?:compar\w+ (?:with|to)|relative to|^versus) (?:[\w-]+ ){0,4}$"
)
_BARE = ("intervention", "control", "treatment")
_VAGUE = ("study", "experimental", "test", "trial", "research", "active")
_ADJECTIVE = re.compile(
    r"standard|conventional|usual|early|late|delayed|intensive|combined|\d+-(?:day|week|month)"
)


def contrast_in(label: str) -> Names | None:
    """As in "hazard ratio for A vs. B"."""
    named = _CONTRAST.search(label)
    return (named[1], named[2]) if named else None


def arms_in(text: str) -> Names | None:
    """The two arms, in the order in which they are printed."""
    names = _two_named(text)
    return None if names and _has_third_arm(text, names) else names


def arms_by_contrast(before: str, label: str) -> Names | None:
    """The two that an estimate's label compares, in the order printed `before` it."""
    names = contrast_in(label) or ("", "")
    places = {name: before.casefold().find(name.casefold()) for name in names}
    # What opens the sentence is its outcome, as in "Death was rarer (HR for death vs. warfarin".
    if len(places) < 2 or min(places.values()) <= 0:
        return None
    return names if places[names[0]] < places[names[1]] else (names[1], names[0])


def _has_third_arm(text: str, names: Names) -> bool:
    """Two doses are each set against the third arm, and not against each other."""
    groups = {name.casefold() for name in _ANY_GROUP.findall(text)}
    known = " ".join(names).casefold()
    has_other_group = any(group not in known.replace("-", " ") + known for group in groups)
    return has_other_group or (names_control(text) and not any(map(rank_as_control, names)))


def _two_named(text: str) -> Names | None:
    listed = _GROUPS.search(text) if "groups" in text else None
    for pattern in (_GROUP, _GIVEN) if _MAY_NAME.search(text) else (_GIVEN,):
        places = _mentions(pattern, text)
        if listed and not places:
            return listed[1], listed[2]
        if len(places) > 2:
            return None
        if len(places) == 2 and (pattern is _GROUP or _THAN.search(text)):
            first, second = places
            if not ending(BASELINE_FIRST, text, places[first]):
                return first, second
            # After "compared with A, B had", the figures may come in either order.
            return (second, first) if rank_as_control(first) > rank_as_control(second) else None
    return None


@lru_cache(maxsize=32)
def groups_in(text: str) -> tuple[str, ...]:
    return tuple(_mentions(_GROUP, text)) if _MAY_NAME.search(text) else ()


def given_in(text: str) -> list[str]:
    return list(_mentions(_GIVEN, text))


def as_noun(name: str) -> str:
    """So that it can stand in a sentence, as "the control" can and "control" cannot."""
    name = "intervention" if name.lower() in _VAGUE else name
    if name.lower() in _BARE:
        return f"the {name.lower()}"
    return f"{name} treatment" if _ADJECTIVE.fullmatch(name) else name


def _mentions(pattern: re.Pattern[str], text: str) -> dict[str, int]:
    places: dict[str, int] = {}
    for match in pattern.finditer(text):
        group = match.lastindex or 0
        places.setdefault(match[group].replace("Group", "group"), match.start(group))
    return places
