"""One arm's events and size, however they are printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.paper.files.abstracts.numbers import COUNT, WHOLE, agrees_with_percentage, count_of
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import PEOPLE

_SHARE = r"\d{1,3}(?:\.\d{1,3})?"
_START = r"(?<![\w./:-])(?=[\dzotfsen])(?<!\d,)"
_WORDS = r"(?: (?!of\b|and\b|vs\b|versus\b|out\b)[a-z][\w-]{0,24})"
FLAGS = re.IGNORECASE | re.ASCII
_FRACTION = re.compile(
    rf"{_START}(?P<events>{COUNT})(?:(?P<slash> ?/ ?)|"
    rf"(?P<noun>{_WORDS}{{0,3}})(?: ?\((?:(?P<share>{_SHARE})|<1)%(?:[;,][^()]{{1,40}}|"
    rf" ?\([^()]{{1,40}}\))?\))?"
    rf"{_WORDS}{{0,2}}? (?P<link>of|out of|among|in) (?:the |a total of |all )?)"
    rf"(?P<people>{COUNT})(?![\w/%]|\.\d|-[a-z])",
    FLAGS,
)
_SHARE_AFTER = re.compile(rf"(?:{_WORDS}{{0,9}} ?\(|\)? ?\(|[,;:=] ?| )({_SHARE})%(?! ?C)", FLAGS)
_SHARE_BEFORE = re.compile(rf"(?<![\d.])({_SHARE})%{_WORDS}{{0,8}} ?[(,;] ?(?:n ?= ?)?$", FLAGS)
_IN_ARM = re.compile(r"(?: [a-z]+)? in the [\w -]{1,30} (?:group|arm)")
WITH_SHARE = re.compile(
    rf"{_START}(?P<events>{COUNT})(?:{_WORDS}{{0,3}}|{_IN_ARM.pattern}) ?"
    rf"\((?P<share>{_SHARE}|<1)%[);,]|(?<![\d.])(?P<share_first>{_SHARE})% "
    rf"(?:of (?:the )?{PEOPLE} )?\((?:n ?= ?)?(?P<events_last>{WHOLE})(?: {PEOPLE})?\)",
    FLAGS,
)
_GROUP_SIZE = re.compile(
    rf"\b(?:(?:n ?= ?|(?:of|among) (?:the )?)({WHOLE})(?![%/]|\.\d)|"
    rf"{_START}({WHOLE})(?= (?:[a-z]+ ){{0,2}}(?:to|in|were|received|assigned|allocated)\b))",
    FLAGS,
)
_NOT_PEOPLE = re.compile(
    r" ?(?:mm|mg|[mµμ]?[gl]\b|mcg|IU|kg|points?|(?:person|patient|child|woman)-|years|months|weeks|"
    r"days|hours|min|studies|trials|RCTs|reviews|items|domains|cent(?:re|er)s|sites|hospitals|"
    r"countries|sessions|sets|cycles|courses|doses|criteria)",
    FLAGS,
)
_NOT_A_COUNT = re.compile(
    r"(?:grades?(?: \d (?:or|to|and))?|phases?|stages?|types?|days?|weeks?|months?|cycles?|"
    r"acuity(?: of)?|"
    r"scores?(?: of)?|Snellen|VA(?: of| was)?|week of|[a-z]/(?:f|m|(?:fe)?males?|(?:wo)?men)[:,]?|"
    r"pressures?(?: of)?|[<>≤≥]|and/or) ?$",
    FLAGS,
)
_SIZE_FIRST = re.compile(
    rf"\b(?:of|among) (?:the )?(?P<people>{WHOLE}){_WORDS}{{1,8}}, (?P<events>{COUNT})"
    r" [a-z][a-z -]{1,60},? (?:as )?(?:compared (?:with|to)|versus|vs\.?) $",
    FLAGS,
)
_EVENTS = re.compile(
    r" (?:events?|deaths?|cases?|recurrences?|relapses?) (?:occurred )?(?:in|among) "
)
_ITSELF_A_COUNT = re.compile(r"(?: \([\d.]{1,6}%\))? of \d")


@dataclass(frozen=True)
class PrintedFraction:
    """`checked` where a printed percentage agrees, and `misprinted` where one does not."""

    events: int
    people: int
    start: int
    end: int
    checked: bool
    misprinted: bool = False
    size_is_printed: bool = True


def group_sizes(text: str) -> list[int]:
    return [count_of(size[1] or size[2]) for size in _GROUP_SIZE.finditer(text)]


def printed_fractions(text: str) -> Iterator[PrintedFraction]:
    place = 0
    while match := _FRACTION.search(text, place):
        # A refused match may hide a good one, as in "no rash in 75 (54%) of 140".
        place = match.end("events")
        events, people = count_of(match["events"]), count_of(match["people"])
        if events > people or people < 2 or _NOT_PEOPLE.match(text, match.end()):
            continue
        after = None if match["share"] else _SHARE_AFTER.match(text, match.end())
        before = None if match["share"] else ending(_SHARE_BEFORE, text, match.start(), 90)
        shares = [
            each for each in (match["share"], after and after[1], before and before[1]) if each
        ]
        checked = any(agrees_with_percentage(events, people, share) for share in shares)
        # In "12 events in 250 (46%)", the percentage shows that the second is itself a count.
        if not checked and (_is_something_else(text, match) or (after and match["link"] == "in")):
            continue
        place = match.end()
        if after and agrees_with_percentage(events, people, after[1]):
            place = after.end() + text.startswith(")", after.end())
        yield PrintedFraction(
            events, people, match.start(), place, checked, bool(shares) and not checked
        )


def _is_something_else(text: str, match: re.Match[str]) -> bool:
    """Such as a season, a grade or a length of time."""
    first, second, noun = count_of(match["events"]), count_of(match["people"]), match["noun"] or ""
    return bool(
        (match["slash"] and 1900 < first < second < min(first + 6, 2100))
        or (match["link"] == "in" and not _is_of_people(text, match))
        or (match["link"] == "among" and not _EVENTS.search(text, 0, match.end()))
        or _ITSELF_A_COUNT.match(text, match.end())
        or ending(_NOT_A_COUNT, text, match.start(), 16)
        or _NOT_PEOPLE.match(noun)
    )


def _is_of_people(text: str, match: re.Match[str]) -> bool:
    """As in "41 deaths in 1200", and after it "62 in 1190 in the control group"."""
    carried_on = _IN_ARM.match(text, match.end()) and _EVENTS.search(text, 0, match.start())
    return bool(_EVENTS.search(match[0]) or carried_on)


def arm_with_size_first(text: str, other: PrintedFraction) -> PrintedFraction | None:
    """As in "of 412 given the drug, 37 died, compared with 58 of 409"."""
    match = ending(_SIZE_FIRST, text, other.start, 200)
    if match is None or not other.size_is_printed:
        return None
    events, people = count_of(match["events"]), count_of(match["people"])
    is_arm = events <= people and people != other.people and other.people != events
    return (
        PrintedFraction(events, people, match.start(), match.end("events"), False)
        if is_arm
        else None
    )


def sized_arms(
    text: str, known: list[PrintedFraction], sizes: list[int]
) -> Iterator[PrintedFraction]:
    """Counts printed with a percentage, matched to the group size that gives that percentage."""
    seen, possible = 0, list(dict.fromkeys(sizes))[:40]
    for turn, match in enumerate(WITH_SHARE.finditer(text) if sizes else ()):
        if any(
            arm.start < match.end() + 6 * (match[0][-1] != ")") and match.start() < arm.end
            for arm in known
        ):
            continue
        events = count_of(match["events"] or match["events_last"])
        share = match["share"] or match["share_first"]
        fitting = {size for size in possible if gives_share(events, size, share)}
        # Later outcomes follow the order of the arms that were printed in full.
        due = known[seen % 2].people if len(known) == 2 and known[1].end < match.start() else 0
        seen += bool(due)
        if due and (gives_share(events, due, share, slack=1) or share == "0"):
            fitting = {due}
        elif len(fitting) > 1:
            fitting -= {arm.people for arm in known}
        if len(fitting) > 1 and len(sizes) == 2 and not known and str(sizes[0]) in text:
            # Two sizes and two counts in one sentence come in the same order.
            fitting = {sizes[turn % 2]}
        if len(fitting) == 1 and events <= min(fitting) and (events or due):
            yield PrintedFraction(
                events, fitting.pop(), match.start(), match.end(), True, size_is_printed=False
            )


def gives_share(events: int, size: int, share: str, slack: float = 0.501) -> bool:
    """`slack` is in the percentage's last place: 1 allows for its being cut short."""
    if share == "<1":
        return 100 * events < size
    return agrees_with_percentage(events, size, share, slack)
