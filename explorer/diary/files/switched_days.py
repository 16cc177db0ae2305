"""The days with a treatment, in a diary that says only when it was started and stopped."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.questions import Asks, Question
from explorer.diary.files.source import ConditionRows
from explorer.diary.files.switches import is_day_off, switch_in
from explorer.diary.files.tags import names, plain_marks, tag_counts, tags_of
from explorer.diary.files.timeline import Timeline
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.record import Series

READ_AS_SWITCHES = "Each start or stop was taken to hold from its own day until the next."
# With this many plain marks to each start or stop, the marks are the record.
_DAILY_MARKS = 6


class DatesWanted(Asks):
    """`dates` are those that the notes suggest, if they suggest any."""

    def __init__(self, why: str, dates: str = "") -> None:
        offered = {dates: dates} if dates else {}
        asked = Question(choice="on_dates", text="Dates with it", answers=offered, typed="DATES")
        super().__init__(why, asked, field="dates with")
        self.dates = dates


def switched_days(source: ConditionRows, cells: Sequence[str], thing: str) -> Series | None:
    """None if the notes mark each day with it instead."""
    used = [cell * is_used for cell, is_used in zip(cells, source.rows.tolist(), strict=True)]
    said = tag_counts(used)
    if not (sides := _sides_in(said, thing)):
        return None
    daily, switches = plain_marks(said, thing), sum(said[words] for words in sides)
    if daily >= _DAILY_MARKS * switches:
        return None
    marks = [next((sides[each] for each in tags_of(c)[::-1] if each in sides), None) for c in used]
    treated = between_switches(source, marks)
    if daily >= treated.values.sum() - switches > 0:
        # Each day between them is marked too.
        return None
    if said.keys() == sides.keys():
        return treated
    # A stop has too many wordings to list, so any other note may be one.
    dates = _in_words(treated, source.timeline)
    raise DatesWanted(
        f"your notes suggest these days with {thing}: {dates}; check for a start, a stop or a "
        "break that was missed",
        dates,
    )


def _sides_in(said: Counter[str], thing: str) -> dict[str, float]:
    switches = {words: found for words in said if (found := switch_in(words))}
    sides = {words: each.side for words, each in switches.items() if each.is_of(thing)}
    return {} if all(is_day_off(words) for words in sides if names(words, thing)) else sides


def _in_words(treated: Series, timeline: Timeline) -> str:
    """As they would be typed."""
    name = timeline.day_name if timeline.dated else str
    edges = np.flatnonzero(np.diff([0, *treated.values, 0])).reshape(-1, 2)
    return ", ".join(
        f"from {name(treated.days[first])}"
        if end == len(treated.days)
        else f"{name(treated.days[first])} to {name(treated.days[end - 1])}"
        for first, end in edges
    )


def between_switches(source: ConditionRows, sides: Iterable[float | None]) -> Series:
    """`sides` has each row's start or stop. Before the first, it was the other way."""
    days, known = source.timeline.days, source.rows & (source.timeline.days != NO_DAY)
    rows = zip(days.tolist(), known.tolist(), sides, strict=True)
    marks = sorted({(day, side) for day, is_known, side in rows if is_known and side is not None})
    if not marks:
        raise DatesWanted("no start or stop has a date; give the dates")
    if len(marks) < len(set(days[known].tolist())):
        _require_turns(marks, source.timeline)
    every = np.arange(days[known].min(), min(days[known].max(), marks[0][0] + MOST_DAYS) + 1)
    states = np.array([1 - marks[0][1], *(side for _, side in marks)])
    latest = np.searchsorted([day for day, _ in marks], every, side="right")
    return Series(days=every, values=states[latest])


def _require_turns(marks: list[tuple[int, float]], timeline: Timeline) -> None:
    for (before, was), (day, side) in pairwise(marks):
        when = timeline.day_name(day)
        if day == before:
            raise DatesWanted(f"it was both started and stopped on {when}; give the dates")
        if side == was:
            done, lacking = ("started", "stop") if side else ("stopped", "start")
            raise DatesWanted(
                f"it was {done} again on {when}, and no {lacking} was found before that; give the "
                "dates"
            )
