"""A schedule that was only in someone's head, placed on the diary's days and read back."""

import datetime as dt
from calendar import monthrange
from dataclasses import replace

import numpy as np

from explorer.diary.files.choices import DiaryChoices
from explorer.diary.files.condition import Condition
from explorer.diary.files.dates import NO_DAY, Moments, UnclearOrder, read_moments
from explorer.diary.files.labels import plain_name
from explorer.diary.files.outcome import Entries
from explorer.diary.files.questions import Asks, Question
from explorer.diary.files.source import middle_day
from explorer.diary.files.stretches import (
    ALTERNATING,
    WEEKLY,
    Stretch,
    runs_on,
    stretches_in,
    unreadable,
)
from explorer.diary.files.tags import thing_in
from explorer.diary.files.timeline import Timeline
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.record import Series, date_name
from explorer.errors import InputError
from explorer.tables.reading import listed

# A schedule may run a little past an export. Any further is more likely a slip in the year.
FURTHEST_OUTSIDE = 180


def named_days(stretches: list[Stretch]) -> list[str]:
    return [end for each in stretches for end in (each.first, each.last)]


REST_OFF = Question(choice="rest_off", text="Were all other days without?", answers={"true": "Yes"})


def from_dates(entries: Entries, choices: DiaryChoices) -> Condition:
    timeline = entries.timeline
    recorded = timeline.days[timeline.days != NO_DAY]
    if not len(recorded) or np.ptp(recorded) > 5 * MOST_DAYS:
        raise InputError(
            "the days span centuries or none can be read; check for a slip", field="date"
        )
    whole = range(recorded.min(), recorded.max() + 1)
    # A lag or carry-over looks at days just outside the diary.
    reach = abs(choices.lag) + choices.carry_over + 1
    around = range(whole[0] - reach, whole[-1] + reach)
    (on, on_notes), (off, off_notes) = (
        _typed_days(text, side, timeline, choices.date_order, whole, around)
        for side, text in [("with", choices.on_dates), ("without", choices.off_dates)]
    )
    if on & off:
        raise InputError(
            "some of these are also among the dates with the treatment", field="dates without"
        )
    if not off and not choices.rest_off:
        raise Asks(
            "give these too, or say that all other days were without",
            Question(choice="off_dates", text="Dates without it", typed="DATES"),
            REST_OFF,
            field="dates without",
        )
    notes = on_notes + off_notes
    if choices.rest_off:
        off |= set(around) - on
        notes.append("All other days count as without it.")
    treated = Series.of(dict.fromkeys(off, 0.0) | dict.fromkeys(on, 1.0))
    named = Condition(treated=treated, notes=notes)
    return replace(named, treatment=plain_name(thing_in(choices.tag))) if choices.tag else named


def has_newer_days(entries: Entries, on_dates: str, said_to: int) -> bool:
    """“All other days” was said of an earlier export, and the treatment may have gone on since."""
    return said_to < entries.last_day and not runs_on(on_dates)


def require_no_newer_days(entries: Entries, choices: DiaryChoices, said_to: int) -> None:
    if choices.on_dates and choices.rest_off and has_newer_days(entries, choices.on_dates, said_to):
        end = entries.timeline.day_name(entries.last_day)
        raise Asks(
            f"your diary now runs to {end}, beyond the saved choices; give all the dates with it, "
            "or say that the newer days were without",
            Question(choice="on_dates", text="Dates with it", typed="DATES"),
            REST_OFF,
            field="dates with",
        )


def _typed_days(
    text: str, side: str, timeline: Timeline, order: str, whole: range, around: range
) -> tuple[set[int], list[str]]:
    field = f"dates {side}"
    if not (stretches := stretches_in(text, field)):
        return set(), []
    moments = _moments(named_days(stretches), field, timeline, order, whole)
    name = date_name if timeline.dated else str
    clauses: dict[int, set[int]] = {each.clause: set() for each in stretches}
    spans: dict[int, list[int]] = {each.clause: [] for each in stretches}
    read, gaps, count = [], [], 0
    for each, (first, last) in zip(stretches, moments.days.reshape(-1, 2).tolist(), strict=True):
        named = [day for day, typed in [(first, each.first), (last, each.last)] if typed]
        if NO_DAY in named or (named and moments.dated != timeline.dated):
            raise unreadable(each.typed, field, timeline.dated)
        last = _months_end(last) if each.to_months_end else last
        first = first + each.exclusive if each.first else min([around[0], *named])
        last = last - each.exclusive if each.last else max(around[-1], first)
        last = first + each.length - 1 if each.length else last
        if not 0 <= last - first < 6 * MOST_DAYS or (each.repeat in WEEKLY and not timeline.dated):
            raise unreadable(each.typed, field, timeline.dated)
        cycle, counting = (WEEKLY | ALTERNATING).get(each.repeat, (1, [0]))
        span = np.arange(first, last + 1)
        # Day 1 of the calendar was a Monday.
        places = (span - (1 if each.repeat in WEEKLY else first)) % cycle
        days = set(span[np.isin(places, counting)].tolist())
        if (count := count + len(days)) > 6 * MOST_DAYS:
            raise InputError(f"these span more than {MOST_DAYS:,} days", field=field)
        read.append(_in_words(each, name(first), name(last)))
        gaps.append(-1 if each.excepted else max(whole[0] - last, first - whole[-1]))
        if not each.excepted:
            clauses[each.clause] |= days
            spans[each.clause] += [first, last]
        elif last < min(spans[each.clause]) or first > max(spans[each.clause]):
            raise InputError(
                f"“{each.typed:.60}” is outside the days that it would be an exception "
                "to; if it is another stretch, put a semicolon before it",
                field=field,
            )
        else:
            clauses[each.clause] -= days
    nearest = min(gap for each, gap in zip(stretches, gaps, strict=True) if not each.excepted)
    outside = [words for words, gap in zip(read, gaps, strict=True) if gap > 0]
    complaint = (
        f"the diary runs from {name(whole[0])} to {name(whole[-1])}, so it has no days in "
        f"{listed(outside)}"
    )
    if max(gaps) > FURTHEST_OUTSIDE or nearest > 0:
        raise InputError(f"{complaint}; check the year, or leave them out", field=field)
    notes = [f"The dates {side} it were read as {listed(read)}."]
    return set().union(*clauses.values()), notes + [f"Note that {complaint}."] * bool(outside)


def _months_end(day: int) -> int:
    date = dt.date.fromordinal(day)
    return day - date.day + monthrange(date.year, date.month)[1]


def _moments(ends: list[str], field: str, timeline: Timeline, order: str, whole: range) -> Moments:
    """Where 5/1 could be either day, it is the one in the diary."""
    near = middle_day(timeline)
    if order:
        return read_moments(ends, field, order=order, near=near)
    tries = [
        read_moments(ends, field, order=each, near=near) for each in ("day-first", "month-first")
    ]
    inside = [
        each
        for each in tries
        if all(day in whole for day, end in zip(each.days.tolist(), ends, strict=True) if end)
    ]
    if len(inside) == 1:
        return inside[0]
    try:
        return read_moments(ends, field, near=near)
    except UnclearOrder as unclear:
        doubt = f"“{unclear.example}” could be {unclear.orders}"
        raise InputError(doubt, field=field, hint="write the month as a word") from None
    except InputError as error:
        raise InputError(error.beside_field, field=field) from None


def _in_words(stretch: Stretch, first: str, last: str) -> str:
    if stretch.first and (stretch.last or stretch.length):
        span = first if first == last else f"{first} to {last}"
    else:
        span = f"from {first} onwards" if stretch.first else f"up to {last}" * bool(stretch.last)
    is_name = stretch.repeat in WEEKLY and not stretch.repeat.startswith("week")
    words = f"{stretch.repeat.capitalize() if is_name else stretch.repeat} {span}".strip()
    return f"except {words}" if stretch.excepted else words or "every day"
