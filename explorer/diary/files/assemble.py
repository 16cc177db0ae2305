"""Tables and choices, put together as a diary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.diary.files.choices import DiaryChoices
from explorer.diary.files.condition import Condition, before_dose, condition_column, from_source
from explorer.diary.files.covariates import read_covariate
from explorer.diary.files.dates import Moments, read_moments
from explorer.diary.files.event_logs import across_good_days
from explorer.diary.files.hidden import hidden_doubts
from explorer.diary.files.nights import WHICH_NIGHT, from_elsewhere, period_of
from explorer.diary.files.outcome import Entries, by_day, kind_for, read_entries, shown_in
from explorer.diary.files.questions import BETTER, NIGHT, Asks, Doubt, Question
from explorer.diary.files.rows import Ledger, matching, pick_table
from explorer.diary.files.side_by_side import MARKED, in_one_column, names_for
from explorer.diary.files.source import (
    ConditionRows,
    day_numbering,
    middle_day,
    own_source,
    source_for,
)
from explorer.diary.files.stretches import names_weekdays, stretches_in
from explorer.diary.files.timeline import Timeline, read_timeline
from explorer.diary.files.typed_dates import from_dates, named_days
from explorer.diary.model.effect import Model
from explorer.diary.model.finding import Labels
from explorer.diary.model.record import Diary, Series
from explorer.errors import InputError
from explorer.tables.reading import Table

WHICH_YEAR = "The file’s dates have no year, so their days of the week are not known."


@dataclass(frozen=True, kw_only=True, eq=False)
class Imported:
    diary: Diary
    model: Model
    labels: Labels
    entries: Entries
    schedule: Table | None
    # The rows and the column that say which days were which, unless dates were typed.
    marking: ConditionRows | None
    condition_column: str
    ledger: Ledger
    # How the file was read, in sentences.
    notes: list[str]
    doubts: list[Doubt]
    # The answer to `MEDICINE`, if one was given.
    medicine: str


def outcome_table(tables: Sequence[Table], choices: DiaryChoices) -> Table:
    table = pick_table(tables, choices.table, next(iter(choices.outcome), ""))
    return in_one_column(table, choices)


def schedule_table(
    tables: Sequence[Table], schedule: Sequence[Table] | None, choices: DiaryChoices
) -> Table | None:
    """The schedule's own file, or another table of the diary's file that has the condition."""
    if schedule:
        return pick_table(schedule, "", choices.condition)
    if choices.condition and not outcome_table(tables, choices).find(choices.condition):
        other = pick_table(tables, "", choices.condition)
        return other if other.find(choices.condition) else None
    return None


def in_its_year(entries: Entries, schedule: Table | None, choices: DiaryChoices) -> Entries:
    """Dates with no year take theirs from the schedule or the typed dates."""
    if not entries.timeline.dated or entries.timeline.has_year or choices.year:
        return entries
    theirs: Moments | Timeline
    if choices.on_dates or schedule is None:
        typed = named_days(stretches_in(choices.on_dates, "dates with"))
        # Only the year is wanted here, so either order of day and month will do.
        theirs = read_moments(typed, "dates with", order=choices.date_order or "day-first")
    else:
        rows = matching(schedule, choices.where)
        theirs = read_timeline(schedule, choices.schedule_date, rows, choices)
    if not theirs.has_year:
        return entries
    return shown_in(read_entries(entries.table, choices, middle_day(theirs)), choices.show_in)


def _entries_of(tables: Sequence[Table], choices: DiaryChoices) -> Entries:
    return shown_in(read_entries(outcome_table(tables, choices), choices), choices.show_in)


def import_diary(
    tables: Sequence[Table], choices: DiaryChoices, schedule: Sequence[Table] | None = None
) -> Imported:
    other = schedule_table(tables, schedule, choices)
    return assemble(in_its_year(_entries_of(tables, choices), other, choices), other, choices)


def assemble(entries: Entries, schedule: Table | None, choices: DiaryChoices) -> Imported:
    table = entries.table
    for field, name in [("where", name) for name in choices.where] + [("person", choices.person)]:
        if name and not (schedule and schedule.find(name)):
            table.named(name, field)
    if choices.outcome_without:
        names = {key: getattr(choices, key) or name for key, name in names_for(choices).items()}
        choices, schedule = choices.model_copy(update=MARKED | names), None
    if choices.better is None:
        raise Asks("say whether a higher or a lower outcome is better", BETTER, field="better")
    sources = [own_source(entries, choices)] if choices.covariates else []
    source, column = None, ""
    if choices.on_dates:
        condition = from_dates(entries, choices)
    else:
        sources.append(source := source_for(entries, schedule, choices))
        column = condition_column(source, choices, is_schedule=schedule is not None)
        if schedule is None and column in entries.columns:
            raise InputError("this column is what you measured; choose another", field="condition")
        condition = from_source(source, column, choices)
        if schedule is None and entries.no_row_is_zero:
            condition = replace(condition, treated=across_good_days(condition.treated))
    _require_no_guess_at_the_days(entries, choices)
    ledger = entries.ledger.copy()
    notes = [*entries.notes, *condition.notes]
    if (numbering := day_numbering(entries, choices)) and np.ptp(numbering[2] - numbering[1]):
        notes.append(
            f"The dates in {entries.timeline.column} and the numbers in {numbering[0]} fall out of "
            "step. Days follow the dates; choose the other column if it is the right one."
        )
    if schedule is not None and choices.lag == 0:
        notes += _order_in_the_day(entries, condition, ledger, choices)
    outcome, combining = by_day(entries, ledger, choices)
    unknown = np.isnan(condition.treated.on(entries.timeline.days - choices.lag))
    ledger.drop(unknown, "on days whose condition is unknown")
    kind = kind_for(entries, outcome, choices)
    covariates = [read_covariate(each, sources, entries, choices) for each in choices.covariates]
    hidden = hidden_doubts(schedule, source.rows, choices) if schedule and source else []
    diary = replace(
        _unmarked(entries, outcome),
        treated=condition.treated,
        covariates={name: days for each in covariates for name, days in each.series.items()},
    )
    if choices.weekday and diary.period == "week":
        raise InputError("a record of weeks has no days of the week", field="weekday")
    # Whoever gives a reason for choosing the days chose them.
    assignment = "chosen" if choices.chosen_because else choices.assignment
    return Imported(
        diary=diary,
        model=Model(
            kind=kind,
            log_scale=choices.log_scale,
            lag=choices.lag,
            carry_over=choices.carry_over,
            weekday=choices.weekday or choices.chosen_because == "week",
            randomised=assignment == "random",
        ),
        labels=Labels(
            better=choices.better,
            outcome=choices.outcome_name or entries.name,
            treatment=choices.treatment_name or condition.treatment,
            control=choices.control_name or condition.control,
            unit=_difference_unit(entries.unit, kind),
            assignment=assignment,
            reason=choices.chosen_because,
        ),
        entries=entries,
        schedule=schedule,
        marking=source,
        condition_column=column,
        medicine=choices.medicine,
        ledger=ledger,
        notes=[
            *notes,
            *combining,
            *(note for each in covariates for note in each.notes),
            *(doubt.note for doubt in hidden),
        ],
        doubts=[
            *open_doubts(entries, choices.better),
            *hidden,
            *condition.doubts,
            *(doubt for each in covariates for doubt in each.doubts),
            *_about_the_night(entries, schedule, choices),
        ],
    )


def open_doubts(entries: Entries, better: str) -> list[Doubt]:
    return [each for each in entries.doubts if not (each.good_days and better == "lower")]


def _about_the_night(
    entries: Entries, schedule: Table | None, choices: DiaryChoices
) -> list[Doubt]:
    is_open = "lag" not in choices.model_fields_set and from_elsewhere(schedule, entries.table)
    if not is_open or period_of(entries) != "night":
        return []
    return [Doubt(evidence=WHICH_NIGHT, question=NIGHT, taken="0", done="")]


def _require_no_guess_at_the_days(entries: Entries, choices: DiaryChoices) -> None:
    """A wrong guess at either would pair every dose with another day's outcome."""
    if choices.on_dates and period_of(entries) == "night" and "lag" not in choices.model_fields_set:
        raise Asks(
            f"{WHICH_NIGHT} Give 1 for that, or 0 if your dates are the file’s", NIGHT, field="lag"
        )
    if entries.timeline.year_guessed and names_weekdays(choices.on_dates, choices.off_dates):
        raise Asks(
            f"{WHICH_YEAR} The last date’s year decides which day each date was.",
            Question(choice="year", text="In which year is the last date?", typed="YEAR"),
            field="year",
        )


def _difference_unit(unit: str, kind: str) -> str:
    if unit == "%":
        return "percentage points"
    return unit or ("points" if kind == "rating" else "")


def _order_in_the_day(
    entries: Entries, condition: Condition, ledger: Ledger, choices: DiaryChoices
) -> list[str]:
    early = before_dose(entries, condition) & ledger.kept
    if choices.after_dose:
        ledger.drop(early, "from before that day’s dose")
    elif early.any():
        return [
            f"Rows timed before that day’s entry in the schedule ({int(early.sum()):,}) were kept. "
            "If the entry is when you took it, keep only rows after the dose, or use a lag."
        ]
    return []


def days_of(entries: Entries, choices: DiaryChoices) -> tuple[Diary, list[str]]:
    """The outcome with no conditions, and the account of its rows."""
    ledger = entries.ledger.copy()
    outcome, notes = by_day(entries, ledger, choices)
    return _unmarked(entries, outcome), [ledger.sentence(), *entries.notes, *notes]


def _unmarked(entries: Entries, outcome: Series) -> Diary:
    return Diary(
        outcome=outcome,
        treated=Series.of({}),
        dated=entries.timeline.dated,
        year_guessed=entries.timeline.year_guessed,
        period=period_of(entries),
    )


def outcome_alone(
    tables: Sequence[Table], choices: DiaryChoices
) -> tuple[Diary, Entries, list[str]]:
    entries = _entries_of(tables, choices)
    diary, account = days_of(entries, choices)
    return diary, entries, account
