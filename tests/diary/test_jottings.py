"""A diary jotted in a notes app gives what the same diary in columns gives. All invented."""

import datetime as dt

import numpy as np
import pytest

import explorer
from explorer.diary.files.opening import diary_tables
from explorer.diary.files.switched_days import DatesWanted
from explorer.diary.files.tags import longer_tags
from explorer.errors import InputError

DAYS = [dt.date(2026, 10, 13) + dt.timedelta(n) for n in range(28)]
WITH = np.arange(28) // 4 % 2 == 1
PAIN = np.random.default_rng(5).integers(3, 8, 28) - 2 * WITH
CHOICES = {"outcome": "Pain", "better": "lower", "assignment": "planned"}


def jotted(form, marks=("", "gel")):
    rows = zip(DAYS, PAIN, WITH, strict=True)
    return "\n".join(form.format(day, pain, marks[int(mark)]) for day, pain, mark in rows)


@pytest.mark.parametrize(
    ("form", "marks"),
    [
        ("{0:%a %d %b %Y} - pain {1}/10, {2}", ("no gel", "used gel")),
        ("{0:%d/%m/%Y} pain {1} slept 7h 20 {2}", ("", "gel")),
        ("* {0:%B %d, %Y} at 8am: pain was about {1} out of 10. {2}.", ("Nothing", "Put gel on")),
        ("{0:%Y-%m-%d}\nPain - {1}\n{2}\n", ("forgot gel", "gel")),
        ("{0:%d %b %Y} {2} pain -{1}", ("no gel", "gel")),
        ("{0:%d %b %Y} - {2}, pain about a {1}", ("0 gels", "2 gels")),
        ("{0:%d %b %Y} pain {1}, {2}", ("gel - no", "gel - yes")),
        ("{0:%d %b %Y} pain {1}, {2}", ("left gel at home", "gel before bed")),
        ("{0:%d %b %Y} pain {1}. {2}", ("Left the gel at home", "Used 2 gel")),
    ],
)
def test_jottings_give_the_answer_of_the_table(form, marks):
    table = "Date,Pain,Gel\n" + jotted("{0},{1},{2}", ("no", "yes"))
    clean = explorer.diary(table.encode(), condition="Gel", reference="no", **CHOICES)
    notes = f"Knee diary\n{jotted(form, marks)}".encode()
    read = explorer.diary(notes, condition="Notes", tag="gel", tag_in_words="yes", **CHOICES)
    assert read.posterior.median == pytest.approx(clean.posterior.median)


def cells(*said):
    (table,) = diary_tables("\n".join(f"{n + 1} Oct {said[n % len(said)]}" for n in range(6)))
    return {name: list(own[: len(said)]) for name, own in table.columns.items() if name != "Date"}


def test_each_figure_goes_under_its_word():
    assert cells("138/88 walked") == {"Blood pressure": ["138/88"], "Notes": ["walked"]}
    assert cells("slept 7h 2 coffees") == {"Sleep": ["7h"], "Notes": ["2 coffees"]}
    assert cells("6/10 pain, 7 hrs sleep") == {"Pain": ["6/10"], "Sleep": ["7 hrs"]}
    assert cells("am 6 pm 4") == {"Am": ["6"], "Pm": ["4"]}
    assert cells("5 yoga") == {"Score": ["5"], "Notes": ["yoga"]}
    assert cells("mood 5 walk ❌ read") == {"Mood": ["5"], "Walk": ["no"], "Notes": ["read"]}
    assert cells("mood -2", "mood 1") == {"Mood": ["-2", "1"]}
    assert cells("\nPain: 4\nGel: no") == {"Pain": ["4"], "Gel": ["no"]}
    assert cells("pain 4", "no pain")["Pain"] == ["4", "none"]


def test_two_figures_under_one_word_are_refused():
    with pytest.raises(InputError, match="line 1 has two figures"):
        cells("knee pain 4, back pain 6")


def test_a_list_of_dates_stays_a_table():
    (table,) = diary_tables("Taken\n" + jotted("{0}"))
    assert "Date" not in table.columns


def test_the_treatment_is_named_without_its_verb():
    notes = jotted("{0} pain {1}, {2}", ("no gel", "used gel")).encode()
    result = explorer.diary(notes, condition="Notes", reference="no gel", **CHOICES)
    assert result.reading.finding.treatment == "gel"


def test_a_misspelt_tag_is_asked_about_with_its_other_forms():
    assert longer_tags(["ibuprofin", "no ibuprofin", "walk"], "ibuprofen") == ["ibuprofin"]


def with_marks(marks, **choices):
    notes = "\n".join(f"{day} pain {PAIN[n]}, {marks.get(n, '')}" for n, day in enumerate(DAYS))
    return explorer.diary(notes.encode(), condition="Notes", **CHOICES | choices)


@pytest.mark.parametrize("choices", [{"tag": "gel"}, {"tag": "started gel"}, {}])
def test_a_start_holds_until_the_stop(choices):
    marks = {n: "started gel" if WITH[n] else "stopped the gel" for n in range(4, 28, 4)}
    daily = with_marks({n: "gel" for n in range(28) if WITH[n]}, tag="gel")
    assert with_marks(marks, **choices).posterior.median == pytest.approx(daily.posterior.median)


def test_two_starts_with_no_stop_are_refused():
    with pytest.raises(InputError, match="started again on 2 Nov 2026, and no stop"):
        with_marks({4: "started gel", 20: "started gel"}, tag="gel")


def days_with(marks, tag):
    diary = with_marks(marks, tag=tag).analysis.imported.diary
    return np.flatnonzero(diary.treated.values).tolist()


@pytest.mark.parametrize(
    "marks",
    [
        {4: "Started iron 20mg", 8: "iron up to 40mg", 16: "Stopped iron"},
        {1: "will start iron next week", 4: "started iron today", 16: "stopped iron"},
        {4: "started iron", 9: "thinking of stopping iron", 16: "came off it again"},
        {4: "I started taking the iron tablets", 16: "iron stopped"},
        {4: "started iron", 6: "started yoga", 12: "stopped yoga", 16: "stopped because of wind"},
        {4: "started iron", 6: "iron tastes foul", 7: "rain stopped", 16: "paused iron"},
        {4: "started iron", 7: "headache started", 16: "stopped the tablets"},
    ],
)
def test_starts_and_stops_among_other_remarks_suggest_dates(marks):
    for tag in (marks[4], "iron"):
        with pytest.raises(DatesWanted) as wanted:
            with_marks(marks | {2: "tired"}, tag=tag)
        read = with_marks(marks, tag=tag, on_dates=wanted.value.dates, rest_off=True)
        treated = read.analysis.imported.diary
        assert np.flatnonzero(treated.treated.on(treated.outcome.days)).tolist() == [*range(4, 16)]
        assert read.reading.finding.treatment.startswith("iron")


@pytest.mark.parametrize(
    "marks",
    [
        {4: "started iron", 16: "GP swapped me to Feraz"},
        {4: "started iron", 16: "stoped iron"},
        {4: "started iron", 16: "stopped iron for 2 weeks"},
        {4: "started iron", 6: "iron", 9: "iron", 16: "stopped iron"},
        {4: "GP put me on iron", 9: "iron is working"},
    ],
)
def test_a_start_or_stop_in_other_words_gives_no_answer_until_the_dates_are_given(marks):
    with pytest.raises(DatesWanted):
        with_marks(marks, tag="iron")


@pytest.mark.parametrize(
    ("note", "tag"),
    [("headache started after tea", "tea"), ("stopped for tea", "tea"), ("started steak", "tea")],
)
def test_a_start_or_stop_of_something_else_does_not_last(note, tag):
    marks = {n: tag for n in range(28) if WITH[n]}
    assert set(days_with(marks | {0: note}, tag)) - {0} == set(marks)


@pytest.mark.parametrize("tag", ["off work", "took gel"])
def test_a_tag_on_each_of_its_days_means_those_days(tag):
    own, plain = (
        with_marks({n: each for n in range(28) if WITH[n]}, tag=each) for each in (tag, "gel")
    )
    assert own.posterior.median == pytest.approx(plain.posterior.median)


def test_a_start_of_one_thing_and_a_stop_of_another_are_no_schedule():
    with pytest.raises(InputError, match="which label"):
        with_marks({4: "started gel", 20: "stopped coffee"})


def test_a_score_in_words_keeps_its_day():
    said = cells("woke 3 times", "woke once, earplugs", "woke up twice", "woke a lot")
    assert said["Woke"] == ["3", "1", "2", "a lot"]


def test_a_bracket_keeps_its_end():
    assert cells("pain 4, dairy (cheese)")["Notes"] == ["dairy (cheese)"]


def test_another_thing_with_a_like_name_is_no_slip():
    assert longer_tags(["vitamin c", "took vitamin d"], "vitamin d") == ["took vitamin d"]
    assert longer_tags(["waking early"], "walking") == []


def test_no_pain_killers_is_no_score():
    assert cells("pain 4", "pain 5", "no pain killers")["Pain"] == ["4", "5", ""]


def test_good_days_in_words_are_not_lost():
    assert cells("4 hot flushes", "1 hot flush", "no hot flushes")["Hot flushes"] == [
        "4",
        "1",
        "none",
    ]
    assert cells("migraine 6/10", "migraine 4/10", "clear, tea")["Migraine"][2] == "clear"


def test_a_tag_is_the_thing_whatever_verb_it_was_chosen_with():
    marks = {n: ["used gel", "gel", "gel on"][n % 3] for n in range(28) if WITH[n]}
    assert with_marks(marks, tag="used gel").analysis.imported.diary.treated.values.sum() == len(
        marks
    )


def test_a_column_of_starts_and_stops_is_named_for_what_was_started():
    marks = {n: "Started gel" if WITH[n] else "Stopped it" for n in range(4, 28, 4)}
    assert with_marks(marks).reading.finding.treatment == "gel"
