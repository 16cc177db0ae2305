"""The primary outcome is that of one time. Its results at other times are not the main one."""

import math
import re
from dataclasses import replace

from explorer.paper.files.abstracts.numbers import COUNT, count_of
from explorer.paper.files.abstracts.primary import MENTIONED, PrimaryOutcome, telling_stems
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import GROUP, PERIOD, without_brackets
from explorer.paper.files.candidates import PRIMARY, Candidate

_DAYS = {"h": 1 / 24, "d": 1, "w": 7, "m": 30.4, "y": 365}
_POINT = (
    rf"(?<![\w.-])(\d+\.\d+|{COUNT})[ -]?({PERIOD}s?|h|hrs?|wks?|mo)\b"
    rf"(?![ -](?:\w+ )?(?:{GROUP}|regimen))|\b({PERIOD}) (\d+)\b"
)
_TIME = re.compile(rf"(?i){_POINT}")
_WITH_ITS_WORD = re.compile(
    rf"(?i)(?:\b(?:at|by|after|within|(?:from baseline )?to) )?(?:{_POINT})"
)
_UNMEASURED = re.compile(
    r"(?i)\b(?:at (?:the )?(?:end of \w+|discharge|post-?\w+)|immediately(?: after \w+)?|"
    r"in the (?:short|long)(?:er)?[- ]term)"
)
# A stretch of time, or one that is not when the outcome was measured.
_NO_POINT = re.compile(
    r"(?i)median|mean follow|\bover\b|\bduring\b|gestation|\bages?\b|\bbefore\b|\bcourse\b|, or |"
    r"\d(?:,| and| to| ?-) ?\d|(?:and|(?<!baseline )to|through) (?:day|week|month)"
)
# As 90 days is to 3 months, and 24 weeks to 6.
_SAME_TIME = 0.12


def with_primary_at_its_time(
    found: list[Candidate], primary: tuple[PrimaryOutcome, ...]
) -> list[Candidate]:
    main = [each for each in found if each.section == PRIMARY]
    if not main or len(primary) != 1 or not _wanted(outcome := primary[0]):
        return found
    times = times_of(found)
    names, sentences = {telling_stems(e.outcome) for e in main}, {e.sentence for e in main}

    def is_alike(each: Candidate) -> bool:
        if not (own := telling_stems(each.outcome)):
            return each.sentence in sentences
        return own in names or outcome.likeness(each.outcome) > 0.9

    timely = {
        place
        for place, each in enumerate(found)
        if each.section in ("", PRIMARY) and is_its_time(times[place], outcome) and is_alike(each)
    }
    strays = {
        place
        for place, each in enumerate(found)
        if each.section == PRIMARY and times[place] and not is_its_time(times[place], outcome)
        if timely or _is_surely_when(each, times[place])
    }
    marked = list(found)
    for place in strays:
        name = _at_time(found[place].outcome, times[place])
        marked[place] = replace(found[place], section="", outcome=name, time_span=times[place])
    for place in (each for each in timely if strays and not found[each].section):
        name = found[place].outcome if found[place].table else outcome.name
        marked[place] = replace(found[place], section=PRIMARY, outcome=name)
    return marked


def is_its_time(time: str, outcome: PrimaryOutcome) -> bool:
    days = _days(time)
    return bool(days) and math.isclose(days, _wanted(outcome), rel_tol=_SAME_TIME)


def times_of(found: list[Candidate]) -> list[str]:
    """As "at week 8", from each one's row or else from the words since the result before it."""
    times: list[str] = []
    for before, each in zip([None, *found], found, strict=False):
        since = 0 if each.table else each.words_start(before)
        words = each.outcome if each.table else plain(each.sentence[since : each.span[0]])
        time = each.time_span * bool(_days(each.time_span)) or _time_in(without_brackets(words))
        is_its_estimate = before and since and before.is_by_arm and not each.is_by_arm
        times.append(time or (times[-1] if is_its_estimate else ""))
    return times


def _time_in(words: str) -> str:
    if _days(words) and (time := _TIME.search(words)):
        return "at " + re.sub(rf"-({PERIOD})$", r" \1s", time[0]).replace("1 years", "1 year")
    return "".join(_UNMEASURED.findall(words)[:1]).lower()


def _is_surely_when(found: Candidate, time: str) -> bool:
    """Unlike "after 5 days", which may be the length of the treatment."""
    is_called = MENTIONED.search(plain(found.sentence[: found.span[1]]))
    return bool(_days(time)) and time.startswith("at ") and not is_called


def _at_time(name: str, time: str) -> str:
    if _days(name) in (0, _days(time) or None):
        return name
    return " ".join([*_WITH_ITS_WORD.sub("", name).split(), time])


def _wanted(outcome: PrimaryOutcome) -> float:
    return _days(outcome.time_span or outcome.name)


def _days(words: str) -> float:
    """Zero unless the words name one point in time."""
    times = _TIME.findall(words)
    if len(times) != 1 or _NO_POINT.search(words):
        return 0
    number, unit, unit_first, number_after = times[0]
    size = float(number) if "." in number else count_of(number or number_after)
    return size * _DAYS[(unit or unit_first)[0].lower()]
