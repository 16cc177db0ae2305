"""The days with a treatment, in a diary that says only when it was started and stopped."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.source import ConditionRows
from explorer.diary.files.switches import (
    changes_nothing,
    is_day_off,
    is_one_miss,
    may_be_stop,
    switch_in,
)
from explorer.diary.files.tags import denies, is_plainly_with, masked, names, tags_of
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.record import Series
from explorer.errors import InputError

READ_AS_SWITCHES = "Each start or stop was taken to hold from its own day until the next."
_GIVE_DATES = "give the dates that you took it"


def switched_days(source: ConditionRows, cells: Sequence[str], thing: str) -> Series | None:
    """None if the notes mark each day with it instead."""
    rows = [tags_of(cell) * bool(used) for cell, used in zip(cells, source.rows, strict=True)]
    said = Counter(words for row in rows for words in row)
    sides = _sides_in(said, thing)
    if not sides:
        return None
    marks = [next((sides[each] for each in row[::-1] if each in sides), None) for row in rows]
    treated = between_switches(source, marks, "tag")
    missed = {each for each in said if is_one_miss(masked(each, thing))}
    days = source.timeline.days[[not missed.isdisjoint(row) for row in rows]]
    return replace(treated, values=np.where(np.isin(treated.days, days), 0.0, treated.values))


def _sides_in(said: Counter[str], thing: str) -> dict[str, float]:
    switches = {words: found for words in said if (found := switch_in(words))}
    sides = {words: each.side for words, each in switches.items() if each.is_of(thing)}
    if all(is_day_off(words) for words in sides if names(words, thing)):
        return {}
    others = [each for each in said if each not in sides and names(each, thing)]
    daily = sum(said[each] for each in others if is_plainly_with(each, thing))
    remarks = sum(said[each] for each in others if not denies(each, thing))
    count = sum(said[each] for each in sides)
    if daily >= count or remarks > 2 * count + 1:
        return {}
    started = [each for each in switches.values() if each.side and not each.is_of(thing)]
    of_others = {w for w, each in switches.items() if any(s.is_of(each.thing) for s in started)}
    remarked = {each: masked(each, thing) for each in others}
    unclear = [
        w for w, each in remarked.items() if not (is_one_miss(each) or changes_nothing(each))
    ]
    unclear += sorted(filter(may_be_stop, said.keys() - sides.keys() - of_others - set(others)))
    if unclear:
        raise InputError(
            f"the notes say when you started or stopped “{thing}”, but “{unclear[0]}” leaves the "
            f"days unclear; {_GIVE_DATES}",
            field="tag",
        )
    return sides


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
                f"it was both started and stopped on {when}; {_GIVE_DATES}", field=field
            )
        if side == was:
            done, lacking = ("started", "stop") if side else ("stopped", "start")
            raise InputError(
                f"it was {done} again on {when} with no {lacking} before that; {_GIVE_DATES}",
                field=field,
            )
