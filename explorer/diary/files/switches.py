"""A diary that says only when the treatment was started and stopped."""

import re
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.source import ConditionRows
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.record import Series
from explorer.errors import InputError

READ_AS_SWITCHES = "Each start or stop was taken to hold from its own day until the next."
_VERB = (
    r"(?:(?P<start>(?:re-?)?start(?:ed|ing)?|began|resumed|back on)|"
    r"stop(?:ped|ping)?|quit|came off|^off(?= \w))"
)
_SWITCH = re.compile(rf"(?i)(?<!not )(?<!n't )\b{_VERB}\b")
# Not "headache started after coffee", nor "stopped for coffee".
_OF_SOMETHING_ELSE = re.compile(
    rf"(?i)\b{_VERB} (?:after|before|during|because|for|at|by|off|when|the day|my day)\b.*@"
)


def switches_among(said: Iterable[str]) -> dict[str, float]:
    """1 for each start and 0 for each stop, if all are of one thing and there is nothing else."""
    found = {words: _SWITCH.search(words) for words in said}
    switches = {words: float(bool(each["start"])) for words, each in found.items() if each}
    things = [set(re.findall(r"\w{3,}", _SWITCH.sub("", each).lower())) for each in switches]
    named = [each - {"the", "taking", "using", "again", "today"} for each in things]
    is_one_thing = not any(named) or set.intersection(*filter(None, named))
    are_days_off = all(each.lower().startswith("off ") for each in switches)
    return switches if is_one_thing and len(switches) == len(found) and not are_days_off else {}


def is_switch_of(words: str, thing: str) -> bool:
    """Both are folded."""
    rest = words.replace(thing, "@")
    return bool(_SWITCH.search(rest)) and not _OF_SOMETHING_ELSE.search(rest)


def switched(tag: str) -> str:
    """The "gel" of "started gel". "Off work" is a kind of day."""
    return _SWITCH.sub("", tag).strip() if switches_among([tag]) else tag


def between_switches(source: ConditionRows, sides: Iterable[float | None], field: str) -> Series:
    """`sides` has each row's start or stop. Before the first, it was the other way."""
    days, known = source.timeline.days, source.rows & (source.timeline.days != NO_DAY)
    rows = zip(days.tolist(), known.tolist(), sides, strict=True)
    marks = sorted({(day, side) for day, is_known, side in rows if is_known and side is not None})
    if len(marks) < len(set(days[known].tolist())):
        _require_turns(marks, source, field)
    every = np.arange(days[known].min(), min(days[known].max(), marks[0][0] + MOST_DAYS) + 1)
    states = np.array([1 - marks[0][1], *(side for _, side in marks)])
    latest = np.searchsorted([day for day, _ in marks], every, side="right")
    return Series(days=every, values=states[latest])


def _require_turns(marks: list[tuple[int, float]], source: ConditionRows, field: str) -> None:
    if not marks:
        raise InputError("no start or stop has a date", field=field)
    for (before, was), (day, side) in pairwise(marks):
        if day == before:
            raise InputError(
                f"it was both started and stopped on {source.timeline.day_name(day)}; give the "
                "dates that you took it",
                field=field,
            )
        if side == was:
            done, lacking = ("started", "stop") if side else ("stopped", "start")
            raise InputError(
                f"it was {done} again on {source.timeline.day_name(day)} with no {lacking} before "
                "that; give the dates that you took it",
                field=field,
            )
