"""A table's outcome, as one value a day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from explorer.diary.files.cells import MINUTES
from explorer.diary.files.choices import DiaryChoices
from explorer.diary.files.clocks import REGIONS, minutes_gained
from explorer.diary.files.combining import (
    COMBINED,
    keep_one_device,
    merge_overlaps,
    one_a_day,
    usual_combining,
)
from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.event_logs import COUNT, counted_things, with_count
from explorer.diary.files.exports import app_of, column_like, words_of
from explorer.diary.files.hidden import hidden_doubts, left_out
from explorer.diary.files.labels import is_a_question, plain_name
from explorer.diary.files.measures import Measure, measure_of
from explorer.diary.files.outcome_columns import in_its_unit, outcome_values
from explorer.diary.files.possible import Screening, shown_days
from explorer.diary.files.questions import CLOCKS, Asks, Doubt, Question, only_of
from explorer.diary.files.rows import (
    Ledger,
    distinct,
    matching,
    require_unstacked,
    says_the_measure,
)
from explorer.diary.files.side_by_side import SIDE, in_one_column, names_for, require_one_a_day
from explorer.diary.files.timeline import Timeline, read_timeline, require_days
from explorer.diary.files.two_units import Column, second_unit
from explorer.diary.files.values import Values
from explorer.diary.files.word_scores import NONE
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.grammar import counted
from explorer.diary.model.record import Flags, Series
from explorer.diary.model.scale import Kind, kind_of
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.tables.calendar_names import weekdays_of
from explorer.tables.days_across import FEWEST_DAYS
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded

# The outcome that is each row's time from start to end.
SPAN = "duration"


@dataclass(frozen=True, kw_only=True, eq=False)
class Entries:
    """The outcome of each row of a table, before rows are combined into days."""

    table: Table
    columns: list[str]
    # What sentences call the outcome.
    name: str
    measure: Measure
    timeline: Timeline
    # What the rows were filtered to, such as "Sleep" in a log of many things.
    filters: list[str]
    # The rows that pass the filters, with or without an outcome.
    selected: Flags
    numbers: Floats
    ledger: Ledger
    unit: str
    scores: dict[str, float | None]
    combine: str
    no_row_is_zero: bool
    notes: list[str]
    # Those of the notes that say which values were left out or doubted.
    judgements: list[str]
    doubts: list[Doubt]

    @property
    def last_day(self) -> int:
        return int(self.timeline.days.max())


def read_entries(table: Table, choices: DiaryChoices, near: int | None = None) -> Entries:
    if not choices.outcome:
        raise InputError("choose the column that holds what you measured", field="outcome")
    table = in_one_column(table, choices)
    if is_count := [folded(name) for name in choices.outcome] == [COUNT] and not table.find(COUNT):
        table = with_count(table)
        counting = {"combine": "sum", "no_row_is_zero": choices.no_row_is_zero is not False}
        choices = choices.model_copy(update=counting)
    is_span = [folded(name) for name in choices.outcome] == [SPAN] and not table.find(SPAN)
    columns = [] if is_span else [table.named(name, "outcome") for name in choices.outcome]
    selected = matching(table, choices.where)
    require_one_a_day(table, selected)
    timeline = read_timeline(table, choices.date, selected, choices, near)
    _require_no_grid_of_weeks(table, columns, timeline)
    lengths = (timeline.ends - timeline.starts) / 60
    if is_span and np.isnan(lengths).all():
        table.named(SPAN, "outcome")
    filled = lengths > 0 if is_span else filled_rows(table, columns)
    ledger = Ledger(len(selected))
    ledger.drop(~selected, "left out by the filter")
    # Only now, so that in a diary with no dates each row keeps its day.
    ledger.drop(left_out(table, choices), "hidden or struck out")
    selected = ledger.kept
    require_days(table, timeline, selected & filled)
    ledger.drop(timeline.days == NO_DAY, "with no date")
    app, name = app_of(table), columns[0] if columns else SPAN
    device = column_like(table, app.device)
    used = [*columns, timeline.column, table.find(choices.condition) or "", SIDE]
    require_unstacked(table, ledger.kept & filled, timeline.days, used, choices)
    kinds = _kinds_of_row(table, app.measure, ledger.kept & filled)
    about = [value for column, value in choices.where.items() if says_the_measure(column)]
    measure = measure_of(name, [*about, *kinds], app, choices.unit)
    if is_span:
        values = _spans(np.where(filled, lengths, np.nan), timeline, choices)
    else:
        values = outcome_values(table, columns, ledger.kept, choices, measure)
    numbers, unit = in_its_unit(values, choices.unit)
    ledger.drop(np.isnan(numbers), "with no outcome")
    if not ledger.kept.any():
        raise InputError(f"{choices.outcome[0]} has no value on any dated row", field="outcome")
    column = Column(name=name, measure=measure, unit=unit, numbers=numbers, lines=table.lines)
    converted: list[str] = []
    if (
        values.has_bare_numbers
        and choices.two_units != "no"
        and (second := second_unit(column, timeline.days, ledger.kept))
    ):
        second.require(choices.two_units)
        numbers, unit, converted = second.numbers, second.unit, [second.note]
    screening = Screening(
        name=name,
        measure=measure,
        numbers=numbers,
        days=timeline.days,
        day_name=timeline.day_name,
        ledger=ledger,
        choices=choices,
        notes=converted,
        doubts=[*values.doubts, *hidden_doubts(table, ledger.kept, choices)],
    )
    screening.nothings(values.nones)
    is_length = not values.is_clock and (unit in MINUTES or measure.is_duration)
    screening.impossible(unit, within_a_day=is_length and timeline.period != "week")
    combine = choices.combine or "sum" * is_span
    if not combine:
        combine, doubt = usual_combining(
            name, measure, timeline, numbers, ledger, is_length=is_length
        )
        screening.doubts += filter(None, [doubt])
    if device and measure.adds_up and combine == "sum":
        keep_one_device(table.columns[device], timeline.days, numbers, ledger)
    else:
        merge_overlaps(timeline, numbers, ledger, is_span=is_span)
    if choices.no_row_is_zero is None and timeline.period != "week":
        screening.days_with_no_row(list(table.columns))
    screening.wild(one_a_day(timeline, numbers, ledger.copy(), combine))
    called = [counted_things(table)] if is_count else kinds
    return Entries(
        table=table,
        columns=columns,
        name=called[0] if called else _outcome_name(columns, choices, values),
        measure=measure,
        timeline=timeline,
        filters=list(choices.where.values()),
        selected=selected,
        numbers=numbers,
        ledger=ledger,
        unit=unit,
        scores=values.scores,
        combine=combine,
        no_row_is_zero=bool(choices.no_row_is_zero),
        notes=[*table.notes, *timeline.notes, *values.notes, *screening.judgements],
        judgements=screening.judgements,
        doubts=screening.doubts,
    )


def _require_no_grid_of_weeks(table: Table, columns: list[str], timeline: Timeline) -> None:
    days = np.unique(timeline.days[timeline.days != NO_DAY])
    # Rows that follow each other day by day are not weeks, whatever the columns are called.
    is_daily = timeline.period != "week" and timeline.column in table.columns
    if len(table.columns) < FEWEST_DAYS or (is_daily and timeline.dated and 1 in np.diff(days)):
        return
    if not all(name.rstrip(".").isalpha() for name in columns):
        return
    named = dict(zip(table.columns, weekdays_of(table.columns), strict=True))
    if len(set(named.values()) - {None}) >= FEWEST_DAYS and any(
        named[c] is not None for c in columns
    ):
        raise InputError(
            "the columns are days of the week, so one of them is only part of the diary. "
            "Give each day a row of its own, or put dates across the top",
            field="outcome",
        )


def _kinds_of_row(table: Table, pattern: str, rows: Flags) -> list[str]:
    """What an app says that these rows measure, as in HKQuantityTypeIdentifierStepCount."""
    if not (column := column_like(table, pattern)):
        return []
    kinds = set(compress(table.columns[column], rows.tolist()))
    names = {words_of(kind.rpartition("Identifier")[2])[:80] for kind in kinds}
    return list(filter(None, names)) if len(names) == 1 else []


def _spans(minutes: Floats, timeline: Timeline, choices: DiaryChoices) -> Values:
    """Times with no zone hide the hour that is lost or gained when the clocks change."""
    values = Values(numbers=minutes, unit="minutes", is_clock=False, scores={}, notes=[])
    if timeline.zoned or choices.clocks == "unchanged" or timeline.year_guessed:
        return values
    gains = {
        region: gained
        for region in ([choices.clocks] if choices.clocks else REGIONS)
        if (gained := minutes_gained(timeline.starts, timeline.ends, region)).any()
    }
    if not gains:
        return values
    crossing = np.any(list(gains.values()), axis=0)
    days = shown_days(np.unique(timeline.days[crossing]), timeline.day_name)
    if choices.clocks:
        note = f"The change of the clocks was allowed for on {days}."
        return replace(values, numbers=minutes + gains[choices.clocks], notes=[note])
    doubt = Doubt(
        evidence=f"Clocks changed in some countries during the record of {days}.",
        question=only_of(CLOCKS, "unchanged", *gains),
        taken="unchanged",
        done="The times were taken as written.",
    )
    return replace(values, doubts=[doubt])


def _outcome_name(columns: list[str], choices: DiaryChoices, values: Values) -> str:
    if choices.outcome_without:
        return names_for(choices)["outcome_name"]
    if not columns:
        return "time recorded"
    if len(columns) == 1:
        return "score" if is_a_question(columns[0]) else plain_name(columns[0])
    return "total" if values.is_sum else "average score"


def shown_in(entries: Entries, unit: str) -> Entries:
    """With lengths of time converted to `unit`, if one is given."""
    if unit in ("", entries.unit):
        return entries
    if entries.unit not in MINUTES:
        raise Asks(
            "say whether the values are seconds, minutes or hours",
            Question(choice="unit", text="What are they in?", answers={u: u for u in MINUTES}),
            field="unit",
        )
    factor = MINUTES[entries.unit] / MINUTES[unit]
    return replace(entries, numbers=entries.numbers * factor, unit=unit)


def filled_rows(table: Table, columns: Sequence[str]) -> Flags:
    filled = np.zeros(len(table.lines), dtype=bool)
    for name in columns:
        cells, places = distinct(table.columns[name])
        filled |= ~np.array([is_missing(c) and c.lower() != NONE for c in cells])[places]
    return filled


def by_day(entries: Entries, ledger: Ledger, choices: DiaryChoices) -> tuple[Series, list[str]]:
    """Several rows on one day are one observation, never several."""
    timeline, notes = entries.timeline, []
    if crowded := int((np.unique(timeline.days[ledger.kept], return_counts=True)[1] > 1).sum()):
        how = COMBINED[entries.combine]
        notes.append(f"On {counted(crowded, 'day')}, several rows were {how}.")
    series = one_a_day(timeline, entries.numbers, ledger, entries.combine)
    if len(series.days) > 1 and (gaps := np.diff(series.days)).max() > 300:
        notes.append(f"The record has a gap of {gaps.max():,} days; check for a mistyped date.")
    if entries.no_row_is_zero and len(series.days):
        if np.ptp(series.days) > MOST_DAYS:
            raise InputError(f"the record spans more than {MOST_DAYS:,} days", field="date")
        every = np.arange(series.days[0], series.days[-1] + 1)
        listed = np.isin(every, timeline.days) & ~np.isin(every, series.days)
        series = Series(days=every[~listed], values=np.nan_to_num(series.on(every[~listed])))
        notes.append("Days with no row, between the first and the last, count as 0.")
    return series, notes


def kind_for(entries: Entries, series: Series, choices: DiaryChoices) -> Kind:
    if choices.kind or not len(series.days):
        return choices.kind or "measurement"
    if kind_of(series.values) == "binary":
        # Pain that never passed 1 out of 10 is still in points, and so is its threshold.
        if entries.measure.scale and entries.measure.scale[1] > 1:
            return "rating"
        return "measurement" if entries.unit in MINUTES else "binary"
    if entries.unit and entries.unit != "points":
        return "measurement"
    if entries.columns == [COUNT] and entries.no_row_is_zero:
        return "count"
    kind = kind_of(entries.numbers[entries.ledger.kept])
    counts = re.search(r"\b(count|number|times|episodes|attacks)\b", words_of(choices.outcome[0]))
    return "count" if counts and kind == "rating" else "measurement" if kind == "binary" else kind
