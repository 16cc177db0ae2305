"""Diaries as people keep them by hand: changing units, ticks, words and rough figures."""

import numpy as np
import pytest

import explorer
from explorer.diary.files.guesses import guess_columns
from explorer.diary.files.labels import guess_sides
from explorer.diary.files.values import read_values
from explorer.errors import InputError
from explorer.tables.reading import read_tables
from tests.diary.test_flow import FINISH, Visit
from tests.diary.test_possible_values import DAYS, MARKED, NOISE, RATING, WITH, read, table

LATER, MINGLED = np.arange(48) >= 30, np.arange(48) % 5 == 4
HOURS = 6.3 + WITH + NOISE / 3
KILOS = 80 - WITH + NOISE / 3
ATTACKS = np.where(WITH, np.arange(48) % 8 == 3, np.arange(48) % 8 != 0)


def sheet(**columns):
    rows = zip(DAYS, *columns.values(), strict=True)
    return "\n".join([",".join(["Date", *columns]), *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("name", "right", "other", "rows", "unit"),
    [
        ("Sleep", HOURS, HOURS * 60, LATER, "hours"),
        ("Sleep", HOURS, HOURS * 60, MINGLED, "hours"),
        ("Sleep", HOURS, HOURS * 60, np.arange(48) >= 45, "hours"),
        ("Sleep", HOURS * 60, HOURS, LATER, "minutes"),
        ("Sleep (hours)", HOURS, HOURS * 60, ~LATER, "hours"),
        ("y", HOURS, HOURS * 60, LATER, ""),
        ("Weight", KILOS, KILOS * 2.20462, MINGLED, "kg"),
        ("Weight (lb)", KILOS * 2.20462, KILOS, ~LATER, "lb"),
        ("Weight", KILOS, KILOS * 1000, LATER, "kg"),
        ("Steps", HOURS.round(1) * 1000, HOURS.round(1), ~LATER, ""),
        ("Pain", RATING, RATING * 10, LATER, ""),
        ("Pain (0-10)", RATING, RATING * 10, ~LATER, ""),
        ("Efficiency", KILOS, KILOS / 100, LATER, ""),
        ("Temperature", 37 + NOISE / 5, 98.6 + NOISE * 0.36, LATER, "°C"),
        ("Glucose", HOURS, HOURS * 18.016, LATER, "mmol/L"),
    ],
)
def test_a_change_of_unit_is_asked_about_and_converted(name, right, other, rows, unit):
    written = np.where(rows, other, right)
    with pytest.raises(InputError, match=rf"lines {rows.argmax() + 2}, .*another unit"):
        read(name, written)
    entries = read(name, written, two_units="yes").analysis.imported.entries
    # The table has four figures.
    assert (entries.numbers, entries.unit) == (pytest.approx(right, rel=1e-3), unit)
    kept = read(name, written, two_units="no", wild="real").analysis.imported.entries
    assert kept.numbers == pytest.approx(written, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Headache (min)", ATTACKS * (180 + 30 * NOISE)),
        ("Pain", np.where(MINGLED, 40 + 5 * NOISE, RATING)),
        ("Pain", np.where(LATER, 1, 9 + (NOISE > 0))),
        ("Pain", np.where(LATER, 3, 6.6) + NOISE / 2),
        ("Spots", 90 * 0.92 ** np.arange(48)),
        ("y", np.exp(3 + 1.5 * NOISE)),
    ],
)
def test_attacks_flares_and_recoveries_are_not_units(name, values):
    assert read(name, values, wild="real").rows["used"] == 48


def test_lengths_that_spell_out_their_units_are_not_asked_about():
    cells = {day: f"{3 + day % 2} {'min' if WITH[day] else 'h'}" for day in range(48)}
    assert read("Headache", NOISE, cells).verdict == "some_benefit"


@pytest.mark.parametrize(
    ("names", "outcome"),
    [
        (("Magnesium", "Migraine"), "Migraine"),
        (("Feverfew", "Nausea"), "Nausea"),
        (("Migraine pill", "Off work"), "Off work"),
        (("Feverfew", "Off work"), ""),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_of_two_columns_of_yes_and_no_only_a_name_picks_the_outcome(names, outcome, order):
    cells = np.where(WITH, np.where(MINGLED, "y", "yes"), "no"), np.where(ATTACKS, "yes", "no")
    visit = Visit()
    flow = visit.upload(sheet(**dict(list(zip(names, cells, strict=True))[::order])))
    assert (flow.form.values["outcome"], flow.form.error) == (outcome, "")
    if not outcome:
        assert "hoped would change" in visit.answer({"step": 4}).form.error
        visit.answer({"outcome": names[1], "step": 2})
    result = visit.answer(FINISH).result
    assert (result.choices.condition, result.verdict) == (names[0], "some_benefit")


@pytest.mark.parametrize(
    ("name", "mark"), [("Migraine", "yes"), ("Nausea", "x"), ("Off work", "1"), ("y", "✓")]
)
def test_a_column_of_ticks_asks_what_an_empty_cell_means(name, mark):
    text = sheet(pill=np.where(WITH, "yes", "no"), **{name: np.where(ATTACKS, mark, "")})
    options = MARKED | {"outcome": name, "better": "lower"}
    with pytest.raises(InputError, match="What does an empty cell mean"):
        explorer.diary(text, **options)
    right = explorer.diary(text, scores={"(blank)": 0}, **options)
    assert right.analysis.fit.used.outcome.tolist() == ATTACKS.tolist()
    visit = Visit()
    visit.upload(text)
    assert "What does an empty cell mean" in visit.answer(FINISH).form.markup()
    result = visit.answer({"score:(blank)": "0"}).result
    assert result.as_dict()["posterior"] == right.as_dict()["posterior"]


GRADES = ["none", "mild", "moderate", "bad", "very bad"]
ITCH = table(
    "Itch", NOISE, {day: GRADES[int(RATING[day]) // 2] for day in range(48)} | {0: "very bad"}
)


def test_scores_out_of_order_are_queried_unless_wholly_reversed():
    options = MARKED | {"outcome": "Itch", "better": "lower"}
    assert explorer.diary(ITCH, **options).verdict == "some_benefit"
    with pytest.raises(InputError, match=r"out of order: .*moderate = 22, bad = 3"):
        explorer.diary(ITCH, scores={"mild": 11, "moderate": 22}, **options)
    turned = {"scores": {word: 5 - at for at, word in enumerate(GRADES)}, "better": "higher"}
    assert explorer.diary(ITCH, **options | turned).verdict == "some_benefit"
    assert explorer.diary(ITCH, scores={"very bad": 3}, **options).verdict == "some_benefit"


def test_the_page_queries_the_order_and_its_answer_shows_the_scores():
    visit = Visit()
    asked = [name for name in visit.upload(ITCH).form.values if name.startswith("score:")]
    assert asked == [f"score:{word}" for word in GRADES[1:]]
    flow = visit.answer(FINISH | {"score:mild": "11"})
    assert (flow.step, "out of order" in flow.form.error) == (2, True)
    flow = visit.answer({"score:mild": "1", "step": 4})
    assert "mild = 1, moderate = 2, bad = 3, very bad = 4" in flow.plain


@pytest.mark.parametrize(
    ("name", "cells", "numbers", "unit"),
    [
        ("Pain", ["7 ish", "4/10", "5", "6ish", "3 out of 10"], [7, 4, 5, 6, 3], ""),
        ("Pain", ["about 4", "~5", "6?", "2 or so", "7-ish"], [4, 5, 6, 2, 7], ""),
        ("y", ["7.7 hrs", "6.7", "6h 42m", "6:13", "410"], [462, 402, 402, 373, 410], "minutes"),
        ("Slept", ["6:30", "7", "7.5", "8 ish"], [6.5, 7, 7.5, 8], "hours"),
        ("Slept", ["7½", "6h15", "6 ½ hrs", "5h 45", "7¼"], [450, 375, 390, 345, 435], "minutes"),
        ("Slept", ["7 and a half", "6 hours and a half", "5 1/2"], [7.5, 6.5, 5.5], "hours"),
        ("Pain", ["6-7", "3 or 4", "2 to 4", "5–6/10", "½"], [6.5, 3.5, 3, 5.5, 0.5], ""),
        ("Duration (mm:ss)", ["25:30", "26", "24:15"], [25.5, 26, 24.25], "minutes"),
    ],
)
def test_figures_as_people_write_them(name, cells, numbers, unit):
    values = read_values(cells, range(len(cells)), name, mark=".", scores={})
    assert (values.numbers.tolist(), values.unit) == (pytest.approx(numbers), unit)


@pytest.mark.parametrize("cells", [["6:13", "7.30", "6.45"], ["6:13", "7", "8", "75"]])
def test_a_bare_length_that_its_size_does_not_settle_is_asked_about(cells):
    with pytest.raises(InputError, match="give it a score"):
        read_values(cells, range(len(cells)), "Slept", mark=".", scores={})


@pytest.mark.parametrize("score", [7.5, 450])
def test_a_night_is_scored_in_hours_or_minutes(score):
    cells = ["6h15", "7 hrs", "11-6.30"]
    values = read_values(cells, range(3), "Slept", mark=".", scores={"11-6.30": score})
    assert values.numbers.tolist() == [375, 420, 450]


def test_a_cross_beside_ticks_is_a_no():
    assert guess_sides(["✓", "x"]) == {"✓": "treated", "x": "reference"}
    assert read_values(["✓", "x"], range(2), "Dry", mark=".", scores={}).numbers.tolist() == [1, 0]


def test_a_column_of_one_dose_and_none_is_suggested_as_the_treatment():
    text = sheet(Slept=HOURS.round(1), Melatonin=np.where(WITH, "2mg", "none"))
    guessed = guess_columns(read_tables(text)[0])
    assert (guessed.outcome, guessed.conditions) == ("Slept", ["Melatonin"])


def test_values_on_either_side_of_zero_are_in_one_unit():
    values = np.where(np.arange(48) % 12 == 0, 0.03, 1.8 + NOISE / 9)
    with pytest.raises(InputError, match="another unit"):
        read("y", values)
    assert read("y", values, {5: "-0.4"}, wild="real").rows["used"] == 48


def test_going_without_a_food_is_the_treatment_beside_normal_days():
    assert guess_sides(["normal", "no dairy"]) == {"normal": "reference", "no dairy": "treated"}
