"""Diaries that do not say everything on every row. All invented."""

import datetime as dt
import json
from functools import partial

import numpy as np
import pytest

import explorer
from explorer.cli import main
from explorer.diary.files.tags import tags_of
from explorer.diary.page.route import trial_screen
from explorer.errors import InputError
from tests.diary.test_flow import FINISH, Visit
from tests.support.visitor import Elements

DAYS = [dt.date(2026, 3, 1) + dt.timedelta(n) for n in range(120)]
WITH = np.arange(120) // 15 % 2 == 1
RNG = np.random.default_rng(3)
LOWER = {"better": "lower", "assignment": "random"}


def csv(heading, rows):
    return "\n".join([heading, *(",".join(map(str, row)) for row in rows)])


def test_a_note_on_one_of_a_days_rows_marks_the_day():
    readings = (140 - 8 * WITH[:, None] + RNG.normal(0, 4, (120, 2))).round()

    def effect(evening):
        rows = [
            (day, reading, note * int(is_with))
            for day, is_with, both in zip(DAYS, WITH, readings, strict=True)
            for reading, note in zip(both, ("juice", evening), strict=True)
        ]
        choices = {"outcome": "Systolic", "condition": "Notes", "reference": "(blank)"}
        return explorer.diary(csv("Date,Systolic,Notes", rows), **choices, **LOWER).posterior.median

    assert effect("") == effect("juice") == pytest.approx(-8, abs=1.5)


def test_a_log_of_attacks_is_asked_what_a_day_with_no_row_means(tmp_path, capsys):
    attacks = np.flatnonzero(np.random.default_rng(1).random(120) < np.where(WITH, 0.1, 0.6))
    log = csv("Date,Migraine pain", [(DAYS[n], 6 + n % 3) for n in attacks])
    dates = ", ".join(f"{DAYS[n]} to {DAYS[n + 14]}" for n in range(15, 120, 30))
    choices = {"outcome": "Migraine pain", "on_dates": dates, "rest_off": True, **LOWER}
    with pytest.raises(InputError, match="What does a day with no row mean"):
        explorer.diary(log, **choices)
    assert explorer.diary(log, **choices, no_row_is_zero=True).posterior.median < -2.5

    (path := tmp_path / "log.csv").write_text(log, encoding="utf-8")
    words = ["diary", str(path), "--outcome=Migraine pain", "--on-dates", dates, "--rest-off"]
    words += ["--better=lower", "--assignment=random"]
    assert main(words) == 2
    assert "--no-row-is-zero or --no-row-is-gap" in capsys.readouterr().err
    assert main([*words, "--no-row-is-gap"]) == 0

    visit = Visit()
    visit.upload(log)
    flow = visit.answer({"marked": "dates", "on_dates": dates, "rest_off": True} | FINISH | LOWER)
    assert flow.result is None
    visit.page = lambda turn: trial_screen(visit.run(turn))
    visit.set("There was none that day")
    assert visit.answer({"step": 4}).result.posterior.median < -2.5


def test_the_question_about_a_tag_among_other_words_can_be_answered_on_the_page():
    notes = [("gel" if n % 15 == 0 else "gel on knee") * int(WITH[n]) for n in range(120)]
    pain = (6 - 2 * WITH + RNG.normal(0, 1.5, 120)).round(1)
    visit = Visit()
    visit.upload(csv("Date,Pain,Notes", zip(DAYS, pain, notes, strict=True)))
    marked = {"marked": "tag", "condition": "Notes", "tag": "gel", "mcid": "1"}
    assert visit.answer(marked | FINISH | LOWER).result is None
    visit.page = lambda turn: trial_screen(visit.run(turn))
    visit.set("Yes: with it")
    assert visit.flow.result.posterior.median == pytest.approx(-2, abs=0.6)


def test_an_answer_stays_with_its_tag():
    assert tags_of("gel: no, walk, nap") == ["gel: no", "walk", "nap"]


@pytest.mark.parametrize(
    ("fractions", "decimal", "hours"),
    [("15 30 45", "", 0.5), ("15 30 45", ".", 0.3), ("25 50 75", "", 0.5), ("10 40 70", "", 0.4)],
)
def test_hours_that_never_pass_point_59_have_minutes_after_the_point(fractions, decimal, hours):
    rows = [
        (day, f"{7 + WITH[n]}.{fractions.split()[n % 3]}", "yes" if WITH[n] else "no")
        for n, day in enumerate(DAYS)
    ]
    choices = {"outcome": "Hours slept", "condition": "Mask", "reference": "no", "lag": 0}
    result = explorer.diary(csv("Date,Hours slept,Mask", rows), **choices, **LOWER, decimal=decimal)
    assert result.analysis.imported.diary.outcome.values.mean() == pytest.approx(7.5 + hours)


def cramps(mark):
    counts = np.random.default_rng(2).poisson(np.where(WITH, 1, 3.5))
    rows = [
        (DAYS[n], f"{8 + k}:15", "cramp", mark(n)) for n in range(120) for k in range(counts[n])
    ]
    return counts, csv("Date,Time,What,Dairy free", rows)


def test_a_row_for_each_event_gives_each_days_count():
    counts, log = cramps(lambda n: "yes" if WITH[n] else "no")
    visit = Visit()
    visit.upload(log)
    result = visit.answer(FINISH | LOWER).result
    assert result.reading.finding.outcome == "your number of cramps"
    diary = result.analysis.imported.diary
    assert diary.outcome.values.tolist() == np.trim_zeros(counts).tolist()
    assert (diary.treated.values == WITH[diary.treated.days - diary.outcome.days[0]]).all()


def test_marks_that_change_too_often_do_not_stand_for_the_good_days():
    _, log = cramps(lambda n: "yes" if n % 3 else "no")
    with pytest.raises(InputError, match="type the dates"):
        explorer.diary(log, outcome="count", condition="Dairy free", reference="no", **LOWER)


def test_a_tag_needs_no_column_named_where_only_one_has_it():
    rows = [(day, 5 - 2 * WITH[n] + n % 3, "gel" * int(WITH[n])) for n, day in enumerate(DAYS)]
    notes, choices = csv("Date,Pain,Notes", rows), LOWER | {"outcome": "Pain"}
    assert explorer.diary(notes, tag="gel", **choices).posterior.median == pytest.approx(
        -2, abs=0.1
    )
    with pytest.raises(InputError, match="“tea” is in no column"):
        explorer.diary(notes, tag="tea", **choices)


def test_a_row_that_only_notes_a_start_is_no_event():
    _, log = cramps(lambda _: "")
    choices = LOWER | {
        "outcome": "count",
        "on_dates": f"{DAYS[60]} to {DAYS[-1]}",
        "rest_off": True,
    }
    plain, noted = (
        explorer.diary(log + more, **choices).analysis.imported.diary.outcome.values.sum()
        for more in ("", f"\n{DAYS[60]},,,started gel")
    )
    assert noted == plain


def test_a_bare_threshold_past_every_score_is_asked_about():
    rows = [(day, 5 - 2 * WITH[n] + n % 3, "gel" * int(WITH[n])) for n, day in enumerate(DAYS)]
    read = partial(explorer.diary, csv("Date,Pain,Notes", rows), tag="gel", outcome="Pain", **LOWER)
    with pytest.raises(InputError, match="such as “20%” or “20 points”"):
        read(mcid="20")
    assert read(mcid="20%").reading.settings.mcid == pytest.approx(1.2)
    assert read(mcid="2 out of 10").reading.settings.mcid == 2


def test_dates_that_notes_suggest_are_checked_before_any_answer():
    notes = {30: "started gel", 45: "long walk", 90: "stopped gel"}
    rows = [(day, 5 - 2 * (30 <= n < 90) + n % 3, notes.get(n, "")) for n, day in enumerate(DAYS)]
    visit = Visit()
    visit.upload(csv("Date,Pain,Notes", rows))
    chosen = FINISH | LOWER | {"marked": "tag", "condition": "Notes", "tag": "gel"}
    assert visit.answer(chosen).result is None
    assert "31 Mar 2026 to 29 May 2026" in visit.flow.form.error
    (button,) = (
        e
        for e in Elements(visit.markup).all
        if e["text"] == "Check these dates" and e["tag"] == "button"
    )
    visit.change(json.loads(button["data-set"]))
    assert visit.answer({}).step == 3
    result = visit.answer(FINISH | LOWER).result
    assert result.reading.finding.reported == "60 days with gel and 60 for comparison."
