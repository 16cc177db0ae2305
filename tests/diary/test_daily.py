"""The rules of a trial that is kept on a phone."""

import datetime as dt
import random
from dataclasses import replace
from itertools import product

import icalendar
import pytest

from explorer.diary.daily.calendar import calendar_of
from explorer.diary.daily.changes import begun, merged_trial, trial_key, with_typed
from explorer.diary.daily.course import is_over, missed_days, note_on
from explorer.diary.daily.dates import date_of, day_of, spoken_date, today_of
from explorer.diary.daily.parts import Visit
from explorer.diary.daily.records import Scoring
from explorer.diary.daily.screens import trial_markup
from explorer.diary.daily.typed import read_typed
from tests.support.trials import FIRST, clock_on, lived, new_trial, tap

LINK = "https://example.org/bayes/trial"


def screen(trial, day, hour=20, **more):
    return trial_markup(Visit(trials=[trial], clock=clock_on(day, hour), **more))


def test_dates_are_those_of_the_standard_library():
    for day in range(dt.date(1950, 1, 1).toordinal(), dt.date(2110, 1, 1).toordinal(), 3):
        date = dt.date.fromordinal(day)
        assert (date_of(day), day_of(str(date))) == (str(date), day)
        assert spoken_date(day) == f"{date:%A} {date.day} {date:%b}"


def test_a_score_after_midnight_is_on_time_and_one_the_next_day_is_late():
    assert [today_of(clock_on(5, hour)) - FIRST for hour in (0, 3, 4, 23)] == [4, 4, 5, 5]
    assert "Day 5 of 42" in screen(new_trial(), 5, hour=1)
    trial = tap(tap(new_trial(), 0, "score", 3), 1, "score", 4, on=3)
    assert [note_on(trial, FIRST + day).late for day in (0, 1)] == [False, True]
    assert not note_on(tap(trial, 0, "score", 3, on=9), FIRST).late
    assert note_on(tap(trial, 0, "score", 5, on=9), FIRST).late
    assert missed_days(trial, FIRST + 4) == [FIRST + 2, FIRST + 3]


def test_a_morning_score_asks_about_the_day_before_and_needs_one_more_day():
    trial = new_trial("sleep", mcid=60)
    assert "no score to give yet" in screen(trial, 0)
    assert f'data-act="used" data-date="{date_of(FIRST)}"' in screen(trial, 1)
    full = lived(trial, 42, level=400, sd=60)
    assert not is_over(full, FIRST + 42) and "Day 43 of 43" in screen(full, 42)
    assert is_over(tap(full, 42, "score", 400), FIRST + 42)


def test_the_answer_is_offered_only_at_the_end_and_early_looks_are_counted():
    trial = lived(new_trial(), 41)
    assert "See my answer" not in screen(trial, 41)
    assert "See my answer" in screen(tap(trial, 41, "score", 2), 41)
    assert [tap(trial, day, "answer").looks for day in (30, 42)] == [1, 0]


def test_stopping_keeps_every_day_and_can_be_undone():
    trial = lived(new_trial(), 10)
    stopped = tap(trial, 8, "stop")
    assert stopped.stopped == date_of(FIRST + 9) and "You stopped" in screen(stopped, 9)
    assert "Day 12 of 42" in screen(tap(stopped, 11, "resume"), 11)


def test_two_copies_merge_the_same_way_round_and_lose_nothing():
    rng, empty = random.Random(0), new_trial()
    for _ in range(50):
        copies, latest = [empty, empty], {}
        for turn in range(30):
            which, day, score = rng.randrange(2), rng.randrange(12), rng.randrange(11)
            copies[which] = tap(copies[which], day, "score", score, on=12 + turn)
            latest[date_of(FIRST + day)] = str(score)
        merged = merged_trial(*copies)
        assert merged == merged_trial(*copies[::-1]) == merged_trial(merged, empty)
        assert {date: note.score for date, note in merged.days.items()} == latest


def test_a_trial_starts_by_the_phones_own_date():
    started = [begun(new_trial(), clock_on(10, hour), 1) for hour in (1, 9)]
    assert [day_of(each.start) - FIRST for each in started] == [10, 11]
    assert trial_key(started[0]) != trial_key(started[1])


@pytest.mark.parametrize("hour", [0, 1, 3, 4, 23])
def test_start_today_never_starts_on_the_date_before(hour):
    trial = begun(new_trial(), clock_on(10, hour), 0)
    assert trial.start == clock_on(10, hour).date
    assert ("You start today, when you get up" in screen(trial, 10, hour)) == (hour < 4)
    assert "Day 1 of" in screen(trial, 10, 9) and not missed_days(trial, FIRST + 10)


def counting(usual=(4000, 6500)):
    scoring = Scoring(kind="number", question="How many?", usual=usual and list(usual))
    return replace(new_trial(unit="steps"), scoring=scoring)


TRIALS = {
    "sleep": lambda: new_trial("sleep", mcid=60),
    "pressure": lambda: new_trial("blood-pressure"),
    "steps": counting,
    "grams": lambda: counting((3, 6)),
    "anything": lambda: counting(None),
}


@pytest.mark.parametrize(
    ("name", "texts", "meant"),
    [
        ("sleep", "7.5|7,5|7:30|7h 30min|7½|7 hours 30|7 30|450|730|450 min", "450"),
        ("sleep", "420|7|7.00|700", "420"),
        ("sleep", "530", ["530", "330"]),
        ("sleep", "7.30", ["438", "450"]),
        ("sleep", "23", ["1380"]),
        ("sleep", "0", ["0"]),
        ("sleep", "7:75|-1|lots|7:1:1|6-7|75|9999|1.2.3", []),
        ("sleep", "6 or 7|6 to 7|half 6|7 or 8 hours|under 6", []),
        ("sleep", "6 and a half|6 and a half hours|6 hours and 30 mins", "390"),
        ("pressure", " 128/82|128|128 over 82|82/128", "128"),
        ("pressure", "12|1280|high|1e999|13.8|142/88, 136/84", []),
        ("steps", "4,765|4.765|4 765|4765|4,765.0", "4765"),
        ("steps", "7,900", "7900"),
        ("steps", "4.8", ["4.8"]),
        ("steps", "47650", ["47650"]),
        ("grams", "4,765|4.765", "4.765"),
        ("anything", "4,765", ["4765", "4.765"]),
        ("anything", "4.765", "4.765"),
    ],
)
def test_a_score_typed_key_by_key_is_kept_whole_or_not_at_all(name, texts, meant):
    """A list is what is offered in place of saving."""
    empty, date = TRIALS[name](), date_of(FIRST + 1)
    for text, first in product(texts.split("|"), [empty, tap(empty, 1, "score", 240)]):
        trial, before = first, note_on(first, FIRST + 1)
        for keys in range(len(text) + 1):
            trial = with_typed(trial, date, text[:keys], before, clock_on(2))
        note, shown = trial.days[date], screen(trial, 1, typed=text)
        if isinstance(meant, str):
            assert (note.score, note.late) == (meant, True) and "not saved" not in shown, text
        else:
            assert (note.score, note.late) == (before.score, False) and "not saved" in shown, text
            assert read_typed(trial, date, text).offers == meant


def test_ones_own_days_count_as_usual_but_one_odd_day_does_not():
    steps, sleep, date = tap(counting(), 9, "score", 0), TRIALS["sleep"](), date_of(FIRST)
    for day in range(1, 5):
        steps, sleep = tap(steps, day, "score", 15_000), tap(sleep, day, "score", 240)
    assert read_typed(steps, date, "16,000").score == "16000"
    assert read_typed(steps, date, "4.8").offers == ["4.8"]
    assert read_typed(sleep, date, "420").offers == ["420", "260"]


def test_the_days_page_names_another_trial_until_that_is_over():
    first, second = new_trial(weeks=2), new_trial(treatment="tea")
    for day, is_named in [(3, True), (20, False)]:
        shown = trial_markup(Visit(trials=[second, first], clock=clock_on(day)))
        assert ("Go to: The heat pad and your pain" in shown) == is_named
        assert ("the heat pad. It has no score yet." in shown) == is_named


def test_a_day_without_a_prescribed_medicine_points_to_the_doctor():
    trial = replace(new_trial(), prescribed=True)
    for day, letter in enumerate(trial.schedule[:6]):
        assert ("your doctor agreed" in screen(trial, day)) == (letter == "0")
        assert "Do not stop or change a medicine" in screen(trial, day)


@pytest.mark.parametrize("typical", ["pain", "sleep"])
def test_an_independent_parser_finds_each_days_side_alarms_and_link(typical):
    name = "é🍵" * 25 + ", hot; x\\y"
    trial = new_trial(typical, treatment=name)
    text = calendar_of(trial, LINK, clock_on(0))
    assert max(len(line.encode()) for line in text.split("\r\n")) <= 75
    events = icalendar.Calendar.from_ical(text).walk("VEVENT")
    assert len({each["UID"] for each in events}) == 42 + trial.terms.lag
    for day, event in enumerate(events):
        assert not event.errors
        assert event.start == dt.date.fromordinal(FIRST + day)
        assert event["DTSTAMP"].dt == dt.datetime(2025, 3, 3, 20, tzinfo=dt.UTC)
        assert event["URL"] == LINK and LINK in event["DESCRIPTION"]
        hours = [alarm["TRIGGER"].dt.seconds / 3600 for alarm in event.walk("VALARM")]
        assert hours == ([8, 20] if day < 42 else [8])
        if day < 42:
            side = "With" if trial.schedule[day] == "1" else "Without"
            assert str(event["SUMMARY"]).startswith(f"{side} {name}")
