"""Good days and bad days count. Only the impossible is dropped, and only what matters is asked."""

import datetime as dt

import numpy as np
import pytest

import explorer
from explorer.diary.files.choices import DiaryChoices
from explorer.errors import InputError
from tests.support.data import data_file

DAYS = [dt.date(2025, 3, 1) + dt.timedelta(day) for day in range(48)]
WITH = np.arange(48) // 3 % 2 == 1
NOISE = np.random.default_rng(0).normal(size=48)
MARKED = {"condition": "pill", "reference": "no", "assignment": "planned"}


def table(name, values, odd=None):
    cells = [f"{value:.4g}" for value in values]
    for day, cell in (odd or {}).items():
        cells[day] = cell
    rows = [f"{d},{['no', 'yes'][int(w)]},{c}" for d, w, c in zip(DAYS, WITH, cells, strict=True)]
    return "\n".join([f"date,pill,{name}", *rows])


def read(name, values, odd=None, better="lower", **options):
    return explorer.diary(
        table(name, values, odd), outcome=name, better=better, **MARKED, **options
    )


RATING = (5 - 2 * WITH + NOISE).round().clip(1, 9)
SOME_WITH = (3, 4, 9, 10, 15, 21, 22, 28)


@pytest.mark.parametrize(
    ("name", "values", "cell"),
    [
        ("Headache (min)", 180 + 10 * NOISE, "0"),
        ("Headache (min)", 180 + 10 * NOISE, "None"),
        ("Pain (1-10)", RATING, "0"),
        ("Pain", RATING, "none"),
        ("score", 180 + 30 * NOISE, "0"),
        ("score", RATING, "none"),
        ("Weight change (kg)", 1 + NOISE, "0"),
        ("Weight lifted", 50 + 12 * NOISE, "0"),
        ("Impulse buys", 20 + 5 * NOISE, "0"),
        ("Temperature", (4 + 2 * NOISE).round(), "0"),
    ],
)
def test_a_good_day_counts_with_no_question(name, values, cell):
    used = read(name, values, dict.fromkeys(SOME_WITH, cell), mcid=1).analysis.fit.used
    assert used.outcome[list(SOME_WITH)].tolist() == [0] * 8


@pytest.mark.parametrize(
    ("name", "values", "odd"),
    [
        ("Migraine", 5 + NOISE, {0: "20", 1: "22"}),
        ("y", 15 + NOISE, {day: str(90 + day) for day in (0, 1, 6, 7, 12, 13, 19)}),
        ("Migraine (hours)", 9 + 2 * NOISE, {0: "36"}),
        ("Net calories", 300 + 100 * NOISE, {0: "-50"}),
        ("y", np.zeros(48), {0: "180", 7: "200"}),
        ("y", RATING.clip(1, 2), {0: "10"}),
    ],
)
def test_a_bad_day_counts_with_no_question(name, values, odd):
    result = read(name, values, odd, mcid=0.5)
    assert (result.rows["used"], result.analysis.imported.doubts) == (48, [])


@pytest.mark.parametrize(
    ("name", "values", "cell"),
    [
        ("Resting heart rate", 55 + 2 * NOISE, "0"),
        ("HRV (ms)", 50 + 12 * NOISE, "0"),
        ("Weight (kg)", 80 + NOISE, "-1"),
        ("Weight (kg)", 80 + NOISE, "none"),
        ("Pain (0-10)", RATING, "77"),
        ("Mood out of 5", RATING.clip(1, 5), "-1"),
        ("meaning", 0.5 + NOISE / 10, "34"),
        ("Sleep (hours)", 7 + NOISE / 2, "75"),
        ("Steps", 8000 + 900 * NOISE.round(), "-1"),
    ],
)
def test_what_the_outcome_cannot_take_is_dropped(name, values, cell):
    assert read(name, values, {3: cell, 10: cell}).rows["used"] == 46


def test_a_dropped_value_is_named_and_can_be_kept():
    assert "77 (4 Mar 2025)" in " ".join(read("Pain (0-10)", RATING, {3: "77"}).account)
    assert read("Pain (0-10)", RATING, {3: "77"}, wild="real").rows["used"] == 48
    assert read("Pain (0-10)", RATING, {3: "77"}, wild="real").rows["used"] == 48


@pytest.mark.parametrize(
    ("values", "odd", "choice", "answer"),
    [
        (420 + 30 * WITH + 20 * NOISE, dict.fromkeys((3, 4, 9), "0"), "zeros", "missing"),
        (7 + WITH + NOISE / 2, {0: "75", 7: "68"}, "wild", "missing"),
        (RATING[::-1], dict.fromkeys((0, 1, 2, 6, 7), "99"), "wild", "missing"),
        (5 + WITH + NOISE.round(), dict.fromkeys(SOME_WITH, "-1"), "wild", "missing"),
        (5 + WITH + NOISE.round(), dict.fromkeys(SOME_WITH, "none"), "scores", {"none": None}),
    ],
)
def test_what_is_unknown_and_matters_is_asked_with_its_days(values, odd, choice, answer):
    with pytest.raises(InputError, match=f"{DAYS[min(odd)].day} Mar 2025") as caught:
        read("y", values, odd, better="higher")
    assert [question.choice for question in caught.value.questions] == [choice]
    result = read("y", values, odd, better="higher", **{choice: answer})
    assert (result.rows["used"], result.verdict) == (48 - len(odd), "some_benefit")


@pytest.mark.parametrize(("cell", "word"), [("", "(blank)"), ("-", "-")])
def test_good_days_with_nothing_written_are_asked_about(cell, word):
    free = dict.fromkeys(np.delete(np.flatnonzero(WITH), [5, 11, 17, 23]).tolist(), cell)
    with pytest.raises(InputError, match="4 Mar 2025") as caught:
        read("Headache (min)", 180 + 30 * NOISE, free)
    assert caught.value.questions[0].about == word
    assert (
        read("Headache (min)", 180 + 30 * NOISE, free, scores={word: 0}).verdict == "some_benefit"
    )


def test_what_is_unknown_and_does_not_matter_is_kept_and_mentioned():
    result = read("y", 400 + 200 * WITH + 10 * NOISE, {0: "0"}, better="higher")
    assert (result.rows["used"], result.verdict) == (48, "some_benefit")
    assert "1 Mar 2025. That was taken as a real zero." in " ".join(result.account)


def test_zeros_that_stop_a_log_scale_are_asked_about():
    with pytest.raises(InputError, match="What does a 0 mean"):
        read("y", 400 + 20 * NOISE, {0: "0"}, better="higher", log_scale=True)


def test_that_values_were_slips_is_not_saved_for_the_next_export():
    result = read("y", 7 + WITH + NOISE / 2, {0: "75"}, better="higher", wild="missing")
    assert "wild" not in result.choices.saved()["choices"]


def test_a_series_of_tests_and_several_people_ask_too():
    text = table("y", 50 + np.arange(48) / 8 + NOISE, {1: "500"})
    with pytest.raises(InputError, match=r"^wild: .*500 \(2 Mar 2025\)"):
        explorer.monitor(text, reading={"outcome": "y"}, mcid=1, better="higher")
    rows = [
        f"{who},{line}"
        for who, odd in [("Ann", {}), ("Bo", dict.fromkeys(SOME_WITH, "0")), ("Cy", {})]
        for line in table("y", 400 + 30 * WITH + 9 * NOISE, odd).splitlines()[1:]
    ]
    options = MARKED | {"outcome": "y", "person": "who", "better": "higher"}
    with pytest.raises(InputError, match=r"^zeros: Bo: .*4 Mar 2025"):
        explorer.people("\n".join(["who,date,pill,y", *rows]), **options)


def test_a_real_diarys_34_on_a_scale_of_0_to_1():
    path = data_file("daily_self_ratings.csv")
    series = explorer.monitor(path, reading={"outcome": "meaning"}, mcid=0.1, better="higher")
    assert "cannot be so: 34 (" in str(series)


def test_far_values_that_release_0_2_0_was_told_to_keep_are_kept():
    assert DiaryChoices.from_saved({"diary": 1, "choices": {"keep_wild": True}}).wild == "real"
