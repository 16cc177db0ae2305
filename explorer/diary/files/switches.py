"""A diary that says only when the treatment was started and stopped."""

import re
from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.source import ConditionRows
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.record import Series
from explorer.errors import InputError

READ_AS_SWITCHES = "Each start or stop was taken to hold from its own day until the next."
GIVE_DATES = "give the dates that you took it"
_VERB = (
    r"(?:(?P<start>(?:re-?)?start(?:ed|ing)?|began|resumed|back on)|"
    r"stop(?:ped|ping)?|quit|gave up|(?:came|went|^)[ ]?off(?= \w))"
)
_TODAY = r"(?:again|today|tonight|now|this \w+)"
_VERB_FIRST = re.compile(
    rf"(?i)(?:(?:I|I've|have|also|just|finally|went|so|and) )*{_VERB}\b ?(?P<thing>.*)"
)
_VERB_LAST = re.compile(rf"(?i)(?P<thing>[\w -]{{1,30}}?) {_VERB}(?: {_TODAY})?\W*")
_BEFORE_THING = re.compile(
    r"(?i)^(?:(?:taking|using|on|the|my|an?|\d[\d.]* ?[a-z]{1,3}(?: of)?) )*"
)
_AFTER_THING = re.compile(
    rf"(?i)(?:^| )(?:{_TODAY}|\d[\d.]* ?(?:m?c?g|iu|ml|units|x)|at|for|as|and|because|after|"
    r"before|due|daily|[-(])(?!\w).*|\W+$"
)
_ANY_THING = {"it", "them", "tablets", "pills", "meds", "medicine", "medication", "treatment"}
# These leave the day in doubt, or what it was of.
_NOT_SIMPLY = re.compile(
    rf"(?i)\b(?:tomorrow|yesterday|next|last|ago|\w+days?(?<!today)|not|\w+n't)\b|"
    rf"\b{_VERB} (?:after|before|during|for|at|by|off|when|the day|my day)\b"
)
_HINTS = re.compile(rf"(?i)\b(?:{_VERB}|r[au]n out|finished|last (?:dose|\w+ (?:tablet|pill)))\b")
_ONLY_MEANT = re.compile(
    r"(?i)\b(?:will|thinking|may|might|should|going to|plan\w*|want\w*|not|\w+n't)\b"
)


class Switch(NamedTuple):
    """`side` is 1 for a start and 0 for a stop. `thing` is as written, and may be empty."""

    side: float
    thing: str

    def is_of(self, thing: str) -> bool:
        """As "stopped the diet" and "came off it" are of a low-carb diet."""
        own, other = (set(re.findall(r"\w+", t.lower())) - _ANY_THING for t in (self.thing, thing))
        return own <= other or other <= own


def switch_in(words: str) -> Switch | None:
    found = _VERB_FIRST.fullmatch(words) or _VERB_LAST.fullmatch(words)
    if not found or _NOT_SIMPLY.search(words) or _ONLY_MEANT.search(words):
        return None
    thing = _AFTER_THING.sub("", _BEFORE_THING.sub("", found["thing"] + " ").strip())
    return Switch(float(bool(found["start"])), thing)


def hints_at_switch(words: str) -> bool:
    """As "GP told me to stop" does, and "thinking of stopping" does not."""
    return bool(_HINTS.search(words)) and not _ONLY_MEANT.search(words)


def opens_with_stop(words: str) -> bool:
    found = _VERB_FIRST.fullmatch(words)
    return bool(found and not found["start"] and not is_day_off(words))


def is_day_off(words: str) -> bool:
    """Without a "back on", "off work" is a kind of day."""
    return words.lower().startswith("off ")


def switches_among(said: Iterable[str]) -> dict[str, float]:
    """Each one's side, if all are of one thing and there is nothing else."""
    found = {words: switch_in(words) for words in said}
    switches = {words: each for words, each in found.items() if each}
    if len(switches) < len(found) or all(map(is_day_off, switches)):
        return {}
    is_one_thing = all(a.is_of(b.thing) for a, b in combinations(set(switches.values()), 2))
    return {words: each.side for words, each in switches.items() if is_one_thing}


def between_switches(source: ConditionRows, sides: Iterable[float | None], field: str) -> Series:
    """`sides` has each row's start or stop. Before the first, it was the other way."""
    days, known = source.timeline.days, source.rows & (source.timeline.days != NO_DAY)
    rows = zip(days.tolist(), known.tolist(), sides, strict=True)
    marks = sorted({(day, side) for day, is_known, side in rows if is_known and side is not None})
    if not marks:
        raise InputError("no start or stop has a date", field=field)
    if len(marks) < len(set(days[known].tolist())):
        _require_turns(marks, source, field)
    every = np.arange(days[known].min(), min(days[known].max(), marks[0][0] + MOST_DAYS) + 1)
    states = np.array([1 - marks[0][1], *(side for _, side in marks)])
    latest = np.searchsorted([day for day, _ in marks], every, side="right")
    return Series(days=every, values=states[latest])


def _require_turns(marks: list[tuple[int, float]], source: ConditionRows, field: str) -> None:
    for (before, was), (day, side) in pairwise(marks):
        when = source.timeline.day_name(day)
        if day == before:
            raise InputError(
                f"it was both started and stopped on {when}; {GIVE_DATES}", field=field
            )
        if side == was:
            done, lacking = ("started", "stop") if side else ("stopped", "start")
            raise InputError(
                f"it was {done} again on {when} with no {lacking} before that; {GIVE_DATES}",
                field=field,
            )
