"""Every question can be answered where it is asked, and everywhere gives the same answer."""

import html
import json
import shlex

import pytest

import explorer
from explorer.cli import main
from explorer.diary.files.choices import DiaryChoices
from explorer.diary.page.answers import answers_from
from explorer.diary.page.asking import name_of
from explorer.errors import InputError
from tests.diary.test_exports import FAULTS, fault
from tests.diary.test_flow import FINISH, Visit
from tests.diary.test_possible_values import NOISE, RATING, SOME_WITH, WITH, table

OPTIONS = {"outcome": "y", "condition": "pill", "reference": "no", "better": "higher"}
OPTIONS |= {"assignment": "planned"}
RISING = 7 + WITH + NOISE / 2
PLAIN = table("y", RISING)
# A diary, and the answer to the one question that it raises.
ASKING = {
    "a range": (table("y", RATING, {5: "4-8"}), "6.5"),
    "a range left out": (table("y", RATING, {5: "4-8"}), "skip"),
    "another form": (table("y", RISING, {5: "7:30"}), "7.5"),
    "a bad date": (PLAIN.replace("2025-03-09", "2025-13-45"), "2025-03-09"),
    "a third label": (PLAIN.replace("03-09,no", "03-09,half"), "ignore"),
    "thousands": (fault("german-thousands").replace("score", "y"), ","),
    "swapped": (fault("half-swapped-dates").replace("score", "y"), "yes"),
    "a clock": (fault("bedtimes-12-hour").replace("bedtime,coffee", "y,pill"), "clock"),
    "zeros": (table("y", 60 * RISING, dict.fromkeys(SOME_WITH, "0")), "missing"),
    "none": (table("y", RISING.round(), dict.fromkeys(SOME_WITH, "none")), "skip"),
    "two units": (table("y", RISING * ([1] * 30 + [60] * 18)), "yes"),
    "a slip": (table("y", RISING, {0: "75", 7: "68"}), "missing"),
}


def question_of(read):
    with pytest.raises(InputError) as caught:
        read()
    (question,) = caught.value.questions
    return question


@pytest.mark.parametrize("name", ASKING)
def test_the_api_the_command_and_the_page_ask_and_answer_alike(name, tmp_path, capsys):
    text, answer = ASKING[name]
    question = question_of(lambda: explorer.diary(text, **OPTIONS))
    right = explorer.diary(text, **OPTIONS | question.choices(answer)).as_dict()["posterior"]

    (path := tmp_path / "diary.csv").write_text(text, encoding="utf-8")
    words = ["diary", str(path), "--json", *(f"--{key}={value}" for key, value in OPTIONS.items())]
    assert main(words) == 2
    offered = capsys.readouterr().err.partition("(answer with ")[2].rstrip(")\n").split(" or ")
    listed = [*filter(None, [question.typed]), *question.answers]
    option = offered[listed.index(answer) if answer in listed else 0]
    assert main([*words, *shlex.split(option.replace(question.typed or "\0", answer))]) == 0
    assert json.loads(capsys.readouterr().out)["posterior"] == right

    visit = Visit()
    visit.upload(text)
    flow = visit.answer(
        answers_from(DiaryChoices.checked(OPTIONS | {"treated": "yes"})) | {"step": 4}
    )
    control = f'name="{html.escape(name_of(question))}"'
    assert flow.result is None
    assert control in flow.form.markup().partition("More choices")[0]
    step = flow.step
    assert (
        visit.answer({name_of(question): answer, "step": 4}).result.as_dict()["posterior"] == right
    )
    assert control in visit.answer({"step": step}).form.markup().partition("More choices")[0]


@pytest.mark.parametrize("name", ASKING)
def test_several_people_can_answer_each_too(name):
    text, answer = ASKING[name]
    header, *rows = text.splitlines()
    text = "\n".join([f"{header},person", *(f"{row},{who}" for who in "ABC" for row in rows)])
    question = question_of(lambda: explorer.people(text, person="person", **OPTIONS))
    right = explorer.people(text, person="person", **OPTIONS | question.choices(answer))
    visit = Visit()
    visit.upload(text)
    flow = visit.answer({"further": "people"} | {f"people:{k}": v for k, v in OPTIONS.items()})
    assert f'name="people:{name_of(question)}"' in flow.form.markup().partition("More choices")[0]
    flow = visit.answer({f"people:{name_of(question)}": answer})
    assert flow.reading.posterior.median == pytest.approx(right.posterior.median)


def test_a_washout_under_several_people():
    visit = Visit()
    visit.upload((FAULTS / "people-washout.csv").read_bytes())
    flow = visit.answer(
        {"further": "people", "people:reference": "placebo", "people:better": "lower"}
    )
    assert "“washout” (24 rows) is" in flow.form.markup()
    assert "168 read, 144 used" in visit.answer({"people:side:washout": "ignore"}).side


def test_a_comma_in_the_notes_does_not_hide_a_column_of_yes_and_no():
    visit = Visit()
    visit.upload(
        PLAIN.replace(",y\n", ",y,Notes\n")
        .replace("\n2025-03-05", ',"ill, tired"\n2025-03-05')
        .replace("\n2025-03-09", ",fine\n2025-03-09")
    )
    assert visit.answer(FINISH).result.choices.condition == "pill"


@pytest.mark.parametrize("unit", ["0-10", "0 to 10", "out of 10", "/10", "1–5 scale"])
def test_a_scale_given_as_the_unit_is_in_points(unit):
    result = explorer.diary(table("y", RATING.clip(1, 5)), unit=unit, **OPTIONS)
    assert "points lower" in str(result)
    assert (
        explorer.change(
            5, 2, typical_error=1, mcid=1, better="lower", unit=unit
        ).reading.finding.unit
        == "points"
    )


def weights(unit, size):
    return table(
        "y",
        NOISE,
        {day: f"{size * (80 - WITH[day] * 0.7 + NOISE[day] / 9):.1f} {unit}" for day in range(48)},
    )


def test_a_threshold_never_passes_to_a_diary_on_another_scale(tmp_path):
    options = OPTIONS | {"better": "lower"}
    earlier = explorer.diary(weights("kg", 1), mcid=1, **options)
    (saved := tmp_path / "saved.json").write_text(earlier.saved(), encoding="utf-8")
    pounds = weights("lb", 2.2)
    assert question_of(lambda: explorer.diary(pounds, choices=saved)).choice == "mcid"
    assert (
        explorer.diary(pounds, choices=saved, mcid="1 kg").verdict
        == earlier.verdict
        == "equivalent"
    )

    from_file, from_before = Visit(), Visit()
    from_file.upload(earlier.saved(), "choices")
    from_before.upload(weights("kg", 1))
    assert from_before.answer(FINISH | {"mcid": "1"}).result.verdict == "equivalent"
    flow = from_file.upload(pounds)
    assert (flow.step, flow.result, flow.form.values["mcid"]) == (3, None, "")
    assert "another scale (lb)" in flow.form.error
    assert from_file.answer({"mcid": "2.2", "step": 4}).result.verdict == "equivalent"
    assert from_before.upload(pounds).step == 2
    assert from_before.answer(FINISH).result.reading.settings.mcid is None
    assert question_of(lambda: explorer.diary(pounds, unit="kg", **options)).choice == "unit"


@pytest.mark.parametrize(
    ("typed", "size", "words"),
    [
        ("30 min", 0.5, "0.5 hours"),
        ("10%", RISING[~WITH].mean() / 10, "10% of the average without"),
    ],
)
def test_a_threshold_with_a_unit_is_read_back(typed, size, words):
    text = table("Sleep (h)", RISING)
    result = explorer.diary(text, mcid=typed, **OPTIONS | {"outcome": "Sleep (h)"})
    visit = Visit()
    visit.upload(text)
    flow = visit.answer(FINISH | {"better": "higher", "mcid": typed})
    for each in (result, flow.result):
        assert each.reading.settings.mcid == pytest.approx(size, rel=1e-3)
        assert words in each.account[-1]
    assert words in visit.answer({}).plain


def test_a_reading_saved_in_seconds_stays_in_seconds_on_the_page():
    text = table("Sleep (s)", 3600 * RISING)
    earlier = explorer.diary(text, mcid=600, **OPTIONS | {"outcome": "Sleep (s)"})
    visit = Visit()
    visit.upload(earlier.saved(), "choices")
    assert visit.upload(text).result.as_dict() == earlier.as_dict()


def test_a_threshold_in_per_cent_follows_the_days_that_count():
    text, visit = ASKING["a slip"][0], Visit()
    visit.upload(text)
    assert visit.answer(FINISH | {"better": "higher", "mcid": "5%"}).result is None
    right = explorer.diary(text, mcid="5%", wild="missing", **OPTIONS).reading.settings.mcid
    assert visit.answer({"wild": "missing"}).reading.settings.mcid == right < 0.4


def test_an_error_in_per_cent_is_a_share_of_the_earlier_result(capsys):
    # Φ((6 − 3) / (6√2)), by hand.
    right = pytest.approx(0.638, abs=0.001)
    result = explorer.change(300, 306, typical_error="2%", mcid="1%", better="higher")
    assert result.chances[2] == right
    assert "was read as 6: 2% of the earlier result, 300." in str(result)
    options = "--before 300 --after 306 --typical-error 2% --mcid 1% --better higher --json"
    main(["change", *options.split()])
    assert json.loads(capsys.readouterr().out)["p_increase"] == right
    typed = {
        "before": "300",
        "after": "306",
        "typical_error": "2%",
        "mcid": "1%",
        "better": "higher",
    }
    visit = Visit()
    flow = visit.answer({"further": "change"} | {f"change:{k}": v for k, v in typed.items()})
    assert flow.reading.answer.important.benefit == right
    assert "2% of the earlier result" in flow.side
    flow = visit.answer({"change:before": "24%", "change:after": "21%"})
    assert "read as 2 percentage points" in flow.side
    flow = visit.answer({"change:mcid": "2 furlongs"})
    assert flow.form.markup().index("cannot be read") < flow.form.markup().index("change:better")


def test_a_series_takes_percentages_of_its_average():
    values = [290, 305, 295, 310]
    typed = explorer.monitor(values, mcid="1%", typical_error="2%", target="5%", better="higher")
    plain = explorer.monitor(values, mcid=3, typical_error=6, target=15, better="higher")
    assert typed.as_dict()["comparisons"] == plain.as_dict()["comparisons"]
    assert "2% of the tests’ average, 300" in str(typed)
