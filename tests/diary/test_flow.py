"""The guided flow's logic, without a browser."""

import html
import io
import json
import re

import openpyxl
import pytest

from explorer.diary.answers.diaries import diary
from explorer.diary.answers.plans import plan, request_from
from explorer.diary.files.examples import EXAMPLES
from explorer.diary.page.flow import Flow
from explorer.diary.page.further.people import OWN_COLUMNS
from explorer.diary.page.preview import early_preview
from explorer.diary.page.route import trial_screen
from explorer.diary.page.topics import TrialAnswers
from explorer.ui.answers import Answers
from tests.support.data import data_file
from tests.support.visitor import Visitor

TEA = "date,drink,pain\n" + "".join(
    f"2025-01-{day:02},{'Tea' if day % 4 < 2 else 'No tea'},{day * 7 % 5}\n" for day in range(1, 21)
)
FINISH = {"better": "lower", "assignment": "planned", "step": 4}


class Visit(Visitor):
    """Answers are given by their plain names, for whatever subjects they turn out to have."""

    def answer(self, answers):
        TrialAnswers(Answers(self.kept)).update(answers)
        self.screen = self.show(lambda turn: trial_screen(self.run(turn)))
        return self.flow

    def run(self, turn):
        self.flow = Flow(turn).run()
        return self.flow

    def upload(self, content, slot="diary"):
        return self.answer({slot: self.file(content)})


@pytest.fixture
def visit():
    return Visit()


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_page_and_the_api_agree_on_each_example(visit, name):
    assert visit.answer({"example": name, "step": 4}).result.as_dict() == diary(name).as_dict()


def test_guesses_need_only_the_direction_and_the_design(visit):
    assert visit.upload(TEA).step == 2
    assert "higher or lower" in visit.answer({"step": 4}).form.error
    assert "what the answer can claim" in visit.answer({"better": "lower", "step": 4}).form.error
    assert "Does tea make a difference to your pain?" in str(visit.answer(FINISH).result)


def test_a_newer_export_reruns_at_once_unless_it_has_a_new_label(visit):
    visit.upload(TEA)
    visit.answer(FINISH)
    assert visit.upload(TEA + "2025-01-21,tea,3\n").result.rows["used"] == 21
    stopped = visit.upload(TEA + "2025-01-21,decaf,3\n")
    assert (stopped.step, stopped.result) == (3, None)
    assert "say whether these days" in stopped.form.error.lower()
    assert visit.upload("day,steps\n1,5000\n2,7000\n").step == 2


def test_a_reading_saved_by_the_api_reruns_on_the_page(visit):
    options = {"outcome": "pain", "condition": "drink", "reference": "no tea", "better": "lower"}
    earlier = diary(TEA, **options, lag=1, mcid=0.5, prior_interval=(-2, 1))
    visit.upload(earlier.saved(), "choices")
    assert visit.upload(TEA).result.as_dict() == earlier.as_dict()


def test_looking_at_an_example_loses_nothing(visit):
    visit.upload(TEA)
    mine = visit.answer(FINISH | {"lag": "1"}).result
    visit.answer({"step": 1})
    visit.answer({"example": "magnesium", "step": 4})
    visit.answer({"step": 1})
    assert visit.answer({"step": 4}).result.as_dict() == mine.as_dict()


def test_a_large_files_opening_is_previewed_from_whole_lines():
    assert "2025-01-02" in early_preview(TEA[:70].encode())
    assert "Reading your file" in early_preview(b"PK\x03\x04part of a workbook\n")


@pytest.mark.parametrize(
    ("answers", "step", "message"),
    [
        ({"mcid": "lots"}, 3, "must be a number"),
        ({"mcid": "-1"}, 3, "above zero"),
        ({"year": "soon"}, 2, "Year must be a valid integer"),
        ({"log_scale": True}, 3, "above zero"),
        ({"marked": "dates", "on_dates": "whenever", "rest_off": True}, 3, "write it as"),
        ({"outcome": "drink"}, 2, "give each a score"),
    ],
)
def test_a_bad_answer_is_shown_at_its_step(visit, answers, step, message):
    visit.upload(TEA)
    flow = visit.answer(FINISH | answers)
    assert flow.step == step
    assert message in flow.form.error
    before_it = flow.form.markup().partition('role="alert"')[0]
    assert "<details" not in before_it or "<details open" in before_it


@pytest.mark.parametrize(
    ("name", "schedule", "answers", "used"),
    [
        ("melatonin_mood_3x_daily.csv", None, {}, 195),
        ("melatonin_mood_3x_daily.csv", "melatonin_schedule.json", {}, 195),
        ("studyu_warm_milk.csv", None, {"side:cold milk": "reference"}, 24),
        ("studyu_tea_series.csv", None, {"where:participant_id": "0889*"}, 27),
        ("acne_five_raters.csv", None, {"where:Id": "4"}, 54),
        ("daily_self_ratings.csv", "pomodoro_schedule.csv", {}, 51),
        ("meditation_ratings.csv", "blinded_capsules_log.csv", {"where:experiment": "A"}, 51),
        (
            "whoop_physiological_cycles.csv",
            "whoop_journal_entries.csv",
            {"where:Question text": "Have any caffeine?"},
            18,
        ),
        (
            "daylio_export.csv",
            None,
            {"score:anxious": "2", "score:content": "4", "tag": "walk"},
            35,
        ),
        ("sleep_cycle_sleepdata.csv", None, {"tag": "Ate late"}, 26),
        *[
            (
                name,
                None,
                {"marked": "dates", "on_dates": "2024-12-20 to 2024-12-23", "rest_off": True}
                | {"lag": "0"}
                | more,
                used,
            )
            for name, more, used in [
                ("oura_trends.csv", {}, 25),
                ("garmin_sleep_4_weeks.csv", {}, 26),
                ("fitbit_export.csv", {"table": "Sleep"}, 10),
                ("apple_health_sleep_analysis.csv", {}, 24),
            ]
        ],
    ],
)
def test_real_files_reach_an_answer_on_the_guesses(visit, name, schedule, answers, used):
    visit.upload(data_file(name).read_bytes())
    if schedule:
        visit.answer({"marked": "column", "in_schedule": True})
        visit.upload(data_file(schedule).read_bytes(), "schedule")
    flow = visit.answer(answers | FINISH)
    assert flow.form.error == ""
    assert flow.result.rows["used"] == used, flow.values


def test_a_long_format_log_with_too_few_days_gets_an_explanation(visit):
    rows = [
        f"2025-01-0{day},{category},{value},{detail}"
        for day in range(1, 7)
        for category, value, detail in [
            ("Sleep", f"7:0{day}", ""),
            ("Factors", "", "Walk | Work" if day % 2 else "Work"),
            ("Mood", day, ""),
        ]
    ]
    asked = visit.upload("\n".join(["date,category,rating,detail", *rows]))
    assert "several kinds of row" in asked.form.error
    flow = visit.answer({"where:category": "Sleep", "tag": "Walk"} | FINISH)
    assert (flow.step, flow.result) == (4, None)
    assert "3 with the treatment and 3 without" in flow.plain


def test_a_question_not_yet_answered_is_no_error_until_the_visitor_goes_on(visit):
    visit.upload("date,pain\n" + "".join(f"2025-01-{day:02},{day % 5}\n" for day in range(1, 21)))
    arrived = visit.answer({"better": "lower", "step": 3})
    assert (arrived.step, arrived.form.error) == (3, "")
    assert "Type the dates" in visit.answer({"step": 4}).form.error


def test_typed_dates_are_not_paired_with_nights_until_the_visitor_says_how(visit):
    nights = [f"2025-01-{day:02} 23:00,2025-01-{day + 1:02} 07:{day:02}" for day in range(1, 21)]
    visit.upload("\n".join(["start,end", *nights]))
    typed = {"on_dates": "5-8 Jan, 13-16 Jan", "rest_off": True, "treatment_name": "tea"}
    assert "which night goes with each date" in visit.answer(FINISH | typed).form.error
    account = visit.answer(FINISH | {"lag": "1"}).result.account
    assert (
        "5 Jan 2025, with tea, is paired with the night that ended on the morning of 6"
        in account[2]
    )


def test_nor_is_a_schedule_from_another_file(visit):
    nights = [f"2025-01-{day:02} 23:00,2025-01-{day + 1:02} 07:{day:02}" for day in range(1, 21)]
    visit.upload("\n".join(["start,end", *nights]))
    visit.answer({"marked": "column", "in_schedule": True})
    visit.upload(TEA, "schedule")
    assert "which night goes with each date" in visit.answer(FINISH).form.error
    assert visit.answer(FINISH | {"lag": "1"}).result


def test_a_column_for_each_condition_is_guessed_and_saved(visit):
    rows = [f"{day},{',' * (day % 2)}{day * 7 % 5}{',' * (1 - day % 2)}" for day in range(1, 21)]
    text = "\n".join(["Day,Without tea,With tea", *rows])
    visit.upload(text)
    result = visit.answer(FINISH).result
    assert result.reading.finding.reported == "10 days with tea and 10 for comparison."
    later = Visit()
    later.upload(result.saved(), "choices")
    assert later.upload(text).result.as_dict() == result.as_dict()


def test_a_plan_that_follows_the_week_is_not_worded_as_cause(visit):
    visit.upload(TEA)
    flow = visit.answer(FINISH | {"marked": "dates", "on_dates": "weekends", "rest_off": True})
    assert not flow.result.reading.finding.causal
    assert "one part of the week" in flow.result.headline


def test_a_column_of_marks_and_blanks_is_guessed(visit):
    visit.upload(TEA.replace("No tea", "").replace("Tea", "x").replace("drink", "tea"))
    assert visit.answer(FINISH).result.reading.finding.reported.startswith(
        "10 days with tea and 10"
    )


def test_several_people_with_a_column_for_each_condition(visit):
    visit.upload("Patient,Old,New\n" + "".join(f"{n},{n % 4},{n % 4 + n % 3}\n" for n in range(9)))
    chosen = {"condition": OWN_COLUMNS, "outcome": "New", "reference": "Old", "better": "higher"}
    flow = visit.answer({"further": "people"} | {f"people:{k}": v for k, v in chosen.items()})
    assert flow.reading.posterior.median == pytest.approx(1, abs=0.01)


def test_a_trial_of_an_idea_keeps_the_diarys_outcome_noise_and_threshold(visit):
    rows = [
        f"2025-01-{i:02},{['no', 'yes'][i % 2]},{400 + i * 37 % 41},{i * 5 % 7}"
        for i in range(1, 29)
    ]
    visit.upload("\n".join(["date,tea,Sleep (min),Walks", *rows]))
    request = request_from(visit.answer(FINISH | {"mcid": "20"}).result)
    own = {name: request[name] for name in ("noise", "correlation", "wander")}
    markup = visit.answer({"further": "search"}).form.markup()
    idea = json.loads(html.unescape(re.search(r'data-set="([^"]*)">Plan a trial of', markup)[1]))
    visit.change(idea)
    answers = {"plan:own:prescribed": "no", "plan:own:speed": "0", "plan:own:size": "20", "page": 4}
    visit.answer(answers)
    expected = plan(better="lower", unit="minutes", mcid=20, weeks=4, **own)
    assert expected.promise()[0] in visit.screen
    assert "with walks" in visit.screen and "as they did in your diary" in visit.screen


@pytest.mark.parametrize(("typed", "asks"), [("1-4, 9-12 Jan", True), ("from 9 Jan", False)])
def test_a_newer_exports_days_are_not_taken_to_be_without_it_unasked(visit, typed, asks):
    visit.upload(TEA)
    assert visit.answer(FINISH | {"marked": "dates", "on_dates": typed, "rest_off": True}).result
    flow = visit.upload(TEA + "2025-01-21,Tea,3\n2025-01-22,Tea,1\n")
    assert (flow.result is None, "22 Jan 2025" in flow.form.markup()) == (asks, asks)
    assert visit.answer({"rest_off": True, "step": 4}).result.rows["used"] == 22


def test_nor_are_they_when_the_choices_come_from_a_saved_reading(visit):
    visit.upload(TEA)
    typed = {"marked": "dates", "on_dates": "1-4, 9-12 Jan", "rest_off": True}
    saved = visit.answer(FINISH | typed).result.saved()
    for more in ("", "2025-01-21,Tea,3\n"):
        later = type(visit)()
        later.upload(saved, "choices")
        flow = later.upload(TEA + more)
        assert (flow.result is None, "now runs to" in flow.form.markup()) == (bool(more),) * 2


def days_of(heading, cells, month=1):
    rows = (f"2025-{month:02},{cells(day)}".replace(",", f"-{day:02},", 1) for day in range(1, 29))
    return f"Date,{heading}\n" + "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    ("heading", "with_it", "without", "named"),
    [
        ("Missed tablet?", "no", "yes", "The tablet"),
        ("Forgot to take my tablet", "", "x", "The tablet"),
        ("Magnesium?", "yes", "no", "Magnesium"),
    ],
)
def test_a_yes_under_missed_is_a_day_without(visit, heading, with_it, without, named):
    visit.upload(
        days_of(
            f"Pain,{heading}",
            lambda day: f"{2 + day % 3},{with_it}" if day % 4 < 2 else f"{6 + day % 3},{without}",
        )
    )
    assert f"{named} almost certainly helped" in str(visit.answer(FINISH).result)


def test_a_painkiller_is_not_taken_for_what_was_tried(visit):
    marks = ["yes", "no"]
    visit.upload(
        days_of(
            "Pain,Paracetamol,Heat pad",
            lambda day: f"{day % 7},{marks[day % 7 < 4]},{marks[day % 4 < 2]}",
        )
    )
    assert "Choose the column that marks the days" in visit.answer(FINISH).form.error


@pytest.mark.parametrize(("second_month", "days"), [(2, 56), (1, 28)])
def test_a_sheet_for_each_month_is_one_diary(visit, second_month, days):
    book = openpyxl.Workbook()
    for sheet, month in [(book.active, 1), (book.create_sheet(), second_month)]:
        text = days_of(
            "Itch,Cream", lambda day: f"{day % 7},{'yes' if day % 4 < 2 else 'no'}", month
        )
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(saved := io.BytesIO())
    visit.upload(saved.getvalue())
    assert f"{days} read, {days} used" in " ".join(visit.answer(FINISH).result.account)


def test_a_tag_among_other_words_is_asked_about(visit):
    worn, left = (
        ["brace", "brace to work", "knee brace"],
        ["no brace", "too hot for brace", "brace off"],
    )

    def cells(day):
        pain, notes = (2, worn) if day % 4 < 2 else (6, left)
        return f"{pain + day % 3},{notes[day % 3]}"

    visit.upload(days_of("Pain,Notes", cells))
    visit.answer({"marked": "tag", "condition": "Notes"})
    visit.answer({"tag": "brace"})
    visit.answer(FINISH)
    assert "and not just “brace”" in visit.text
    result = visit.answer({"tag_in_words": "yes", "step": 4}).result
    assert "14 with brace and 14 for comparison" in " ".join(result.account)


def test_a_column_of_starts_and_stops_gives_the_days_between(visit):
    said = {8: "Started tablets", 20: "Stopped tablets"}
    visit.upload(days_of("Pain,Medication", lambda day: f"{day % 7},{said.get(day, '')}"))
    flow = visit.answer({"marked": "column", "condition": "Medication"} | FINISH)
    assert flow.result.analysis.imported.diary.treated.values.sum() == 20 - 8
