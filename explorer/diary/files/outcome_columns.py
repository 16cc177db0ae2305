"""The outcome's column, or its several columns, as one number a row in a known unit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.applet.words.amounts import conversion_between, unit_key
from explorer.diary.files.cells import MINUTES, time_unit, unit_from_name
from explorer.diary.files.choices import DiaryChoices
from explorer.diary.files.exports import app_of
from explorer.diary.files.measures import Measure, measure_of, plain_unit
from explorer.diary.files.questions import SEVERAL_COLUMNS, Asks, Doubt, Question
from explorer.diary.files.rows import only
from explorer.diary.files.values import Values, read_values
from explorer.diary.model.record import Flags
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.tables.reading import Table, folded

MILLISECONDS = ("ms", "milliseconds")
A_MINUTE = 60_000


def column_values(
    table: Table, name: str, rows: Flags, choices: DiaryChoices, measure: Measure | None = None
) -> Values:
    return read_values(
        only(table.columns[name], rows),
        table.lines,
        name,
        mark=table.decimal,
        scores=choices.scores,
        colons=choices.colons,
        decimal=choices.decimal,
        measure=measure or measure_of(name, app=app_of(table)),
    )


def with_named_unit(values: Values, name: str, measure: Measure, stated: str = "") -> Values:
    """Where the cells spell out no unit, with the one that the name or the app gives."""
    known = values.numbers[~np.isnan(values.numbers)]
    if values.unit or not len(known):
        return values
    unit = "seconds" if measure.in_seconds else unit_from_name(name, known)
    if unit == "ms" and stated not in MILLISECONDS and np.median(known) > A_MINUTE:
        note = f"“{name}” is in milliseconds, which were turned into minutes."
        minutes = values.numbers / A_MINUTE
        return replace(values, numbers=minutes, unit="minutes", notes=[*values.notes, note])
    return replace(values, unit=unit, is_named=True)


def _with_minutes_after_the_point(values: Values) -> Values:
    """Hours such as 7.15, 6.45 and 7.30, of which many have a fraction and none reaches .60."""
    if values.unit != "hours" or not values.has_bare_numbers:
        return values
    parts = np.round(values.numbers % 1 * 100, 6)
    known = parts[parts > 0]
    if (~np.isin(known, (25, 50))).sum() < max(10, len(known) / 2) or known.max() >= 60:
        return values
    note = "Hours such as 7.30 were read as hours and minutes, since none ends in .60 or more."
    hours = np.floor(values.numbers) + parts / 60
    return replace(values, numbers=hours, notes=[*values.notes, note])


def outcome_values(
    table: Table, columns: Sequence[str], rows: Flags, choices: DiaryChoices, measure: Measure
) -> Values:
    measures = [measure, *(measure_of(name, app=app_of(table)) for name in columns[1:])]
    each = [
        with_named_unit(column_values(table, name, rows, choices, its), name, its, choices.unit)
        for name, its in zip(columns, measures, strict=True)
    ]
    each = each if choices.decimal else list(map(_with_minutes_after_the_point, each))
    if len(each) == 1:
        return each[0]
    # A name's brackets may hold a rater, not a unit.
    units = [one.unit for one in each if not one.is_named or one.unit in MINUTES]
    is_length = len(units) == len(each) and set(units) <= MINUTES.keys() and not each[0].is_clock
    if len(set(units)) > 1 and not is_length:
        raise InputError("columns in different units cannot be averaged", field="outcome")
    sizes = [MINUTES[one.unit] / MINUTES[units[0]] if is_length else 1 for one in each]
    # Two devices' figures for deep sleep are not two stages.
    stages = {its.sleep_stage for its in measures}
    are_stages = len(stages - {""}) == len(each) and (is_length or measure.is_duration)
    how = choices.columns or ("sum" if are_stages else "mean")
    doubts = [doubt for one in each for doubt in one.doubts][:1]
    if not choices.columns and not are_stages and (is_length or measure.may_add_up):
        evidence = "These columns may be repeats of one measure, or parts of a total."
        doubts.append(Doubt(evidence=evidence, question=SEVERAL_COLUMNS, taken=how, done=""))
    # A mean of whichever columns were filled would move with who happened to rate.
    total = np.sum([size * one.numbers for size, one in zip(sizes, each, strict=True)], axis=0)
    nones: dict[str, Flags] = {}
    for word, its_rows in (pair for one in each for pair in one.nones.items()):
        nones[word] = nones.get(word, its_rows) | its_rows
    note = f"The outcome is the {how} of {len(each)} columns, where all are filled."
    return replace(
        each[0],
        numbers=total if how == "sum" else total / len(each),
        scores={word: score for one in each for word, score in one.scores.items()},
        notes=[*each[0].notes, note],
        doubts=doubts,
        is_sum=how == "sum",
        nones=nones,
    )


def in_its_unit(values: Values, stated: str) -> tuple[Floats, str]:
    """Cells that spell out their own unit are converted to a stated one, never relabelled."""
    stated = (len(stated) > 1 and time_unit(folded(stated))) or stated
    numbers, own = values.numbers.copy(), "" if values.is_named else values.unit
    if own in MINUTES and stated in MINUTES:
        numbers *= MINUTES[own] / MINUTES[stated]
    elif own and stated and conversion_between(unit_key(own), unit_key(stated)) not in (None, 1):
        raise Asks(
            f"the values are written in {own}, but their unit is given as {stated}",
            Question(choice="unit", text="What is it measured in?", answers={own: own}),
            field="unit",
        )
    return numbers, plain_unit(stated or values.unit)
