"""Small invented files, each with one of the traps that real diaries hold."""

import datetime as dt
import random
import subprocess
import sys

import pytest
from babel.dates import format_date

from explorer.diary.files.analysis import analyse
from explorer.diary.files.assemble import import_diary
from explorer.diary.files.choices import DiaryChoices
from explorer.diary.files.labels import names_of
from explorer.errors import InputError
from explorer.tables.reading import read_tables

START = dt.date(2024, 12, 27)
DATES = [START + dt.timedelta(day) for day in range(12)]
PAIN = [3.5, 1.0, 2.5, 4.0, 1.5, 3.0, 2.0, 4.5, 1.0, 3.5, 2.5, 5.0]
LANGUAGES = "de fr es it nl pt pl cs sv fi tr ru uk el hu ca"
TEA = [1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]


def imported(text, schedule=None, **choices):
    usual = {"outcome": ["y"], "condition": "tea", "reference": ["0"], "better": "lower"}
    chosen = DiaryChoices.checked(usual | choices)
    return import_diary(read_tables(text), chosen, schedule and read_tables(schedule))


def sheet(dates=DATES, tea=TEA, y=PAIN):
    return "date\ttea\ty\n" + "".join(
        f"{a}\t{b}\t{c}\n" for a, b, c in zip(dates, tea, y, strict=False)
    )


def by_date(series):
    days = (f"{dt.date.fromordinal(day):%m-%d}" for day in series.days)
    return dict(zip(days, series.values.tolist(), strict=True))


@pytest.mark.parametrize(
    "spelling",
    [
        "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%Y%m%d", "%dth %b %Y", "%B %d, %Y",
        "%a, %d %b %y", "%d-%b-%y", "%a %m/%d/%Y 9:05 PM", "%m%d-%Y-123018", "%y-%m-%d",
        "%Y-%m-%dT08:10:28.924Z", "%Y-%m-%d 07:22:42 +0800", "%b %d", "%d.%m.",
        "%Y-%m-%d (%a)", "%Y-%m-%d %A 08:15", "%d/%m/%Y 11:33 p. m.", "%A the %dth of %B, %Y",
        "%Y年%m月%d日(月)", "%d/%m/%Y at 9 pm",
    ],
)  # fmt: skip
def test_dates_read_the_same_however_spelt(spelling):
    diary = imported(sheet([f"{date:{spelling}}" for date in DATES]), year=2025).diary
    assert diary.outcome.days.tolist() == [date.toordinal() for date in DATES]


@pytest.mark.parametrize("language", LANGUAGES.split())
@pytest.mark.parametrize("form", ["medium", "long", "full", "EEEE dd/MM/y", "EEE d MMM y"])
def test_dates_read_the_same_in_any_language(language, form):
    read = imported(sheet([format_date(date, form, language) for date in DATES]))
    assert read.diary.outcome.days.tolist() == [date.toordinal() for date in DATES]


def test_a_usual_diary_loads_no_language():
    rows = [
        f"{date:%d %b},{i % 2},{i % 5},{i} cups,walked {i} km,fine" for i, date in enumerate(DATES)
    ]
    text = "\n".join(["date,tea,y,drank,notes,mood", *rows])
    code = (
        f"import sys, explorer; explorer.diary({text!r}, outcome='y', condition='tea', reference=0,"
        "better='lower'); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_spreadsheet_serials_day_numbers_and_row_order():
    assert imported(sheet(range(45653, 45665))).diary.outcome.days[0] == START.toordinal()
    weeks = imported(sheet([1, 2, 5]).replace("date", "Week")).diary
    assert (weeks.outcome.days.tolist(), weeks.period) == ([1, 2, 5], "week")
    assert "consecutive days" in imported("tea,y\n0,3\n1,4\n").notes[0]


def test_the_fullest_column_of_dates_is_the_guess_wherever_it_stands():
    rows = [f"{i % 2},{i},{date if i % 3 else ''},{date}" for i, date in enumerate(DATES)]
    assert imported("\n".join(["tea,y,alarm,woke", *rows])).entries.timeline.column == "woke"
    rows = [f"{i % 2},{i},{date:%b %d}" for i, date in enumerate(DATES)]
    assert imported("\n".join(["tea,y,4 Weeks", *rows])).diary.dated


def test_day_and_month_are_asked_for_only_when_both_orders_are_plausible():
    run = imported(sheet([f"{day:02}/03/2024" for day in range(1, 13)]))
    assert list(by_date(run.diary.outcome))[-1] == "03-12"
    unclear = sheet(["01/02/2024", "03/04/2024", "05/06/2024"])
    with pytest.raises(InputError, match=r"date order: “01/02/2024” in date could be"):
        imported(unclear)
    assert next(iter(by_date(imported(unclear, date_order="month-first").diary.outcome))) == "01-02"


def test_a_date_that_cannot_be_read_stops_with_its_line():
    with pytest.raises(InputError, match="“2024-13-45” on line 3"):
        imported(sheet([DATES[0], "2024-13-45", *DATES[2:]]))


def test_order_locale_unit_and_label_spelling_change_no_probability():
    plain = analyse(imported(sheet())).fit.effect
    header, *rows = (
        sheet(
            [f"{date:%b %d}" for date in DATES],
            [["Nein", "Ja ", "NEIN ", "ja."][t + 2 * (i % 2)] for i, t in enumerate(TEA)],
            [f"{pain * 2.5}".replace(".", ",") for pain in PAIN],
        )
        .replace("\t", ";")
        .splitlines()
    )
    random.Random(0).shuffle(rows)
    other = analyse(imported("\n".join([header, *rows]), reference=["nein"])).fit.effect
    swapped = analyse(imported(sheet(), reference=["1.0"])).fit.effect
    assert other.cdf(5) == pytest.approx(plain.cdf(2), abs=1e-7)
    assert swapped.cdf(-2) == pytest.approx(1 - plain.cdf(2), abs=1e-7)


def test_an_unrecognised_label_stops_the_analysis_until_it_is_placed():
    text = sheet(tea=[*TEA[:-1], "half"])
    with pytest.raises(InputError, match=r"“0” \(6\), “1” \(5\), “half” \(1\). Say whether “half”"):
        imported(text)
    assert imported(text, ignore=["half"]).ledger.dropped == {
        "on days whose condition is unknown": 1
    }
    assert imported(text, treated=["1", "half"]).diary.treated.values.sum() == 6


def test_none_and_blank_are_conditions_only_when_named():
    assert len(imported(sheet(tea=["0", "1", "None", ""])).diary.treated.days) == 2
    assert len(imported(sheet(tea=["tea", "None", ""]), reference=["none"]).diary.treated.days) == 2
    assert imported(sheet(tea=["x", "", ""]), reference=[""]).diary.treated.values.tolist() == [
        1,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["7h 23min", "45 min", "8h", "--"], [443, 45, 480], "minutes"),
        (["8:32", "7:05:30", "N/A"], [512, 425.5], "minutes"),
        (["7.5 h", "8 hours"], [7.5, 8], "hours"),
        (["79%", "80,5 %", "None"], [79, 80.5], "%"),
        (["10,994", "1,234.5"], [10994, 1234.5], ""),
        (["11:50 PM", "12:10 AM"], [1430, 1450], "minutes"),
        (["23:50", "00:10"], [1430, 1450], "minutes"),
        (["Rad", "meh", "awful"], [5, 3, 1], ""),
        (["none", "Mild", "severe"], [0, 1, 3], ""),
        (["TRUE", "false"], [1, 0], ""),
        (["7/10", "3/10"], [7, 3], ""),
        (["120/80", "135/90"], [120, 135], ""),
        (["1.2k", "900"], [1200, 900], ""),
        (["PT7H30M", "6 hrs and 5 mins"], [450, 365], "minutes"),
        (["7h", "7.5"], [7, 7.5], "hours"),
        (["6,1 €", "12 €", "€3,50"], [6.1, 12, 3.5], "€"),
        (
            ["11:33 p. m.", "12:10\u202fa.\u00a0m.", "11 pm", "10.30pm"],
            [1413, 1450, 1380, 1350],
            "minutes",
        ),
        (["59:00", "01:00:00", "58:30", "1:01:30"], [59, 60, 58.5, 61.5], "minutes"),
        (["59:00", "1h 2min", "1:23.4"], [59, 62, 1.39], "minutes"),
        (["11:30 PM", "12:15", "1:10 AM"], [1410, 1455, 1510], "minutes"),
        (["23:40", "11:30", "00:15"], [1420, 1410, 1455], "minutes"),
        (["3", "nil", "Zero"], [3, 0, 0], ""),
        ([30, 0, 90, 0, 15, 45, 20], [30, 0, 90, 0, 15, 45, 20], ""),
    ],
)
def test_values(cells, numbers, unit):
    read = imported(sheet(y=cells))
    assert (read.diary.outcome.values.round(9).tolist(), read.entries.unit) == (numbers, unit)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["3", "over 4"], "“over 4” on line 3 of y is not a number"),
        (["200mg", "2g"], "mixes values"),
        (["7.5", "7:30"], "mixes values"),
        (["7h", "450"], "mixes values"),
        (["7", "170000000045000302025"], "is not a number"),
        (["rad", "anxious"], "give each a score, including “anxious”"),
        (["10,994", "9,250"], "could mean 10.994 or 10994"),
        (["--", "--"], "has no value"),
    ],
)
def test_doubtful_values_stop_with_the_cause(cells, message):
    with pytest.raises(InputError, match=message):
        imported(sheet(y=cells))


def test_a_stated_unit_converts_lengths_that_spell_out_their_own():
    assert imported(sheet(y=["7:30"]), unit="hours").diary.outcome.values.tolist() == [7.5]
    run = imported(sheet(y=["23:30", "1:02:00"]), colons="m:ss")
    assert run.diary.outcome.values.tolist() == [23.5, 62]


@pytest.mark.parametrize(
    ("name", "unit"),
    [("MS fatigue", ""), ("hrv_ms", "ms"), ("Reaction (ms)", "ms"), ("Distance (m)", "m")],
)
def test_the_unit_that_a_name_gives(name, unit):
    assert imported(sheet().replace("\ty", f"\t{name}"), outcome=name).entries.unit == unit


def test_seconds_are_recognised_and_converted():
    text = sheet(y=[27000, 25200]).replace("\ty", "\tSleep Duration")
    read = imported(text, outcome=["sleep duration"], show_in="hours")
    assert read.diary.outcome.values.tolist() == pytest.approx([7.5, 7])
    assert (read.labels.unit, read.diary.period) == ("hours", "night")


def test_rows_of_one_day_are_one_observation_and_late_entries_close_the_day_before():
    times = ["2024-03-01 12:00", "2024-03-01 20:00", "2024-03-02 00:20", "2024-03-02 21:00"]
    read = imported(sheet(times, [1, 1, 1, 0], [1, 2, 6, 9]))
    assert by_date(read.diary.outcome) == {"03-01": 3, "03-02": 9}


NIGHTS = """start,end,asleep (min),score
2024-03-01 23:00,2024-03-02 03:00,200,60
2024-03-02 03:30,2024-03-02 07:00,190,70
2024-03-03 00:30,2024-03-03 07:30,400,80
2024-03-03 01:00,2024-03-03 08:00,390,85
2024-03-03 22:00,2024-03-03 22:12,5,10
2024-03-03 23:00,2024-03-04 06:00,410,90
"""


@pytest.mark.parametrize(
    ("outcome", "values"),
    [("duration", [450, 450, 432]), ("asleep (min)", [390, 400, 415]), ("score", [60, 80, 90])],
)
@pytest.mark.parametrize("date", ["", "end"])
def test_nights_are_dated_by_waking_and_overlaps_count_once(outcome, values, date):
    read = imported(
        NIGHTS, outcome=[outcome], date=date, on_dates="2024-03-02", rest_off=True, lag=0
    )
    assert by_date(read.diary.outcome) == dict(
        zip(["03-02", "03-03", "03-04"], values, strict=True)
    )


def test_evening_workouts_are_not_nights():
    rows = [f"2024-03-0{day} 19:30,2024-03-0{day} 20:30,{day - 1},5" for day in (1, 2)]
    text = "\n".join(["start,end,tea,y", *rows])
    assert list(by_date(imported(text).diary.outcome)) == ["03-01", "03-02"]


@pytest.mark.parametrize("column", ["participant_id", "category", "twin"])
def test_stacked_rows_are_never_pooled_silently(column):
    rows = [f"{date},{who},{i % 2},{i}" for i, date in enumerate(DATES) for who in ("Ann", "Bo")]
    text = "\n".join([f"date,{column},tea,y", *rows])
    with pytest.raises(InputError, match=f"{column} shows several .*“Ann”, “Bo”"):
        imported(text)
    chosen = imported(text, where={column.upper(): "ann"})
    assert (
        chosen.ledger.sentence()
        == "Rows: 24 read, 12 used, 12 dropped (12 left out by the filter)."
    )
    assert imported(text, together=[column]).ledger.kept.all()


def test_a_tag_is_looked_for_in_rows_of_every_measure():
    text = """date,category,y,detail
2024-03-01,Sleep,7,
2024-03-01,Meds,200,Magnesium | Zinc
2024-03-02,Sleep,6,
2024-03-02,Meds,5,Zinc
2024-03-04,Sleep,8,"""
    read = imported(text, where={"category": "Sleep"}, condition="detail", tag="magnesium")
    assert by_date(read.diary.treated) == {"03-01": 1, "03-02": 0, "03-04": 0}
    assert read.diary.outcome.values.tolist() == [7, 6, 8]


def test_days_that_a_schedule_skips_or_contradicts_are_unknown():
    schedule = "day,pill\n2024-12-27,1\n2024-12-29,0\n2024-12-30,1\n2024-12-30,0\n"
    read = imported(sheet(), schedule, condition="pill")
    assert by_date(read.diary.treated) == {"12-27": 1, "12-29": 0}
    assert read.ledger.kept.sum() == 2


def test_a_schedule_of_periods():
    schedule = "from,to,pill\n2024-12-27,2024-12-29,1\n2025-01-01,2025-01-02,0\n"
    treated = imported(sheet(), schedule, condition="pill").diary.treated
    assert by_date(treated) == {"12-27": 1, "12-28": 1, "12-29": 1, "01-01": 0, "01-02": 0}


def test_a_numbered_schedule_follows_the_diarys_own_numbers_or_asks():
    schedule = '{"1": 0, "2": 1, "3": 0, "4": 1}'
    text = "date,study_day,y\n2024-03-01,1,5\n2024-03-02,2,5\n2024-03-03,2,5\n2024-03-05,4,5"
    read = imported(text, schedule)
    assert by_date(read.diary.treated) == {
        "03-01": 0,
        "03-02": 1,
        "03-03": 1,
        "03-04": 0,
        "03-05": 1,
    }
    assert any("out of step" in note for note in read.notes)
    with pytest.raises(InputError, match="give the date of day 1"):
        imported(sheet(), schedule)
    assert by_date(imported(sheet(), schedule, day_one="2024-12-30").diary.treated)["12-31"] == 1


def test_only_the_first_row_after_the_dose_across_time_zones():
    times = [f"2024-03-01T{hour}:00:00Z" for hour in ("06", "09", "15")]
    schedule = "when,pill\n2024-03-01T10:00:00+02:00,1\n"
    read = imported(sheet(times, y=[1, 2, 3]), schedule, after_dose=True, combine="first")
    assert read.diary.outcome.values.tolist() == [2]


def test_typed_dates_give_a_yearless_export_its_year():
    text = sheet([f"{date:%b %d}" for date in DATES])
    read = imported(
        text, on_dates="Dec 28, 2019 to Dec 29, 2019", off_dates="2020-01-02..2020-01-03"
    )
    assert read.diary.paired().outcome.tolist() == [*PAIN[1:3], *PAIN[6:8]]
    with pytest.raises(InputError, match="dates without: give these too"):
        imported(text, on_dates="Dec 28")


def test_the_account_counts_gaps_and_shows_the_lag_with_dates():
    text = sheet(y=[*PAIN[:4], "", *PAIN[5:]])
    account = analyse(imported(text, lag=1)).account()
    assert account[0].startswith("Rows: 12 read, 10 used, 2 dropped")
    assert account[1] == "Days: 4 with tea (1 more had no outcome) and 6 for comparison."
    assert "27 Dec 2024, with tea, is paired with the record for 28 Dec 2024" in account[2]


def test_covariates_may_be_numbers_labels_or_tags():
    text = "date,tea,y,wine,place,notes\n2024-03-01,1,3,2,home,ill; tired\n2024-03-02,0,4,,away,"
    chosen = [{"column": "wine"}, {"column": "place"}, {"column": "notes", "tag": "ill"}]
    found = imported(text, covariates=chosen).diary.covariates
    assert {name: series.values.tolist() for name, series in found.items()} == {
        "wine": [2], "place: away": [0, 1], "place: home": [1, 0], "ill": [1, 0],
    }  # fmt: skip


@pytest.mark.parametrize(
    "typed",
    [
        "28-30 Dec, 2-4 Jan",
        "Dec 28-30, Jan 2-4",
        "28th to 30th December and 2 Jan-4 Jan",
        "Dec 28–30, 2024; Jan 2–4, 2025",
        "28/12/2024-30/12/2024, 02/01/2025-04/01/2025",
    ],
)
def test_ranges_are_read_as_people_type_them_and_read_back(typed):
    read = imported(sheet(), on_dates=typed, rest_off=True)
    assert read.diary.paired().treated.tolist() == [0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0]
    assert any(
        "“28 Dec 2024 to 30 Dec 2024”, “2 Jan 2025" in each for each in analyse(read).account()
    )


def test_a_range_in_the_wrong_year_is_refused():
    with pytest.raises(InputError, match="no days in “2 Jan 2024 to 4 Jan 2024”; check the year"):
        imported(sheet(), on_dates="2024-12-28, 2024-01-02 to 2024-01-04", rest_off=True)


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("from 3 Jan", "000000011111"),
        ("since 3rd January 2025", "000000011111"),
        ("3 Jan onwards", "000000011111"),
        ("3 Jan to now", "000000011111"),
        ("after 3 Jan", "000000001111"),
        ("until 29 Dec", "111000000000"),
        ("before 29 Dec", "110000000000"),
        ("between 1 and 3 Jan", "000001110000"),
        ("From 30 Dec through 1 Jan", "000111000000"),
        ("1-2, 4, 6-7 Jan", "000001101011"),
        ("Jan 1, 3 & 5", "000001010100"),
        ("2/1-4/1", "000000111000"),
        ("1/2-1/4", "000000111000"),
        # 27 December 2024 was a Friday.
        ("weekends", "011000001100"),
        ("Mondays and Thursdays", "000100100010"),
        ("every Friday from 1 Jan", "000000010000"),
        ("Mon, Wed, Fri", "100101010010"),
        ("Tues and Thurs from 1 Jan", "000000100001"),
        ("Fri-Mon", "111100011110"),
        ("Mon, 30 Dec", "000100000000"),
        ("every other day from 28 Dec to 3 Jan", "010101010000"),
        ("every other week from 23 Dec", "111000000011"),
        ("28th to 30th of December", "011100000000"),
        ("from the 28th of December to the 2nd of January", "011111100000"),
        ("all of January", "000001111111"),
        ("December 2024", "111110000000"),
        ("the whole of Dec, 3 Jan", "111110010000"),
        ("until the end of December", "111110000000"),
        ("from January", "000001111111"),
        ("weekends in January", "000000001100"),
        ("Mon, Wed, Fri in December", "100100000000"),
        ("27-31 Dec except 29 Dec", "110110000000"),
        ("27-31 Dec (except the 29th and 30th); 2 Jan", "110010100000"),
        ("all of January except weekends", "000001110011"),
        ("every day except Sundays", "110111111011"),
        ("weekdays but not 1 Jan; 4 Jan", "100110111011"),
        ("3 days from 30 Dec", "000111000000"),
        ("28 Dec for a week", "011111110000"),
        ("the 28th of Dec to the 30th, not 29 Dec", "010100000000"),
        ("2-3 Jän", "000000110000"),
        ("28.-30. Dez", "011100000000"),
        ("28-30 de diciembre, 2 de enero de 2025", "011100100000"),
        ("28 grudnia to 1 stycznia", "011111000000"),
    ],
)
def test_a_schedule_in_someones_head(typed, days):
    treated = imported(sheet(), on_dates=typed, rest_off=True).diary.paired().treated
    assert "".join(str(int(each)) for each in treated) == days


@pytest.mark.parametrize(
    "typed",
    [
        "not 3 Jan",
        "week of 30 Dec",
        "Mon, Wed, 1 Jan",
        "1 Jan 3 Jan",
        "3 Jan?",
        "every other day",
        "except 3 Jan",
        "after January",
        "most of January",
        "1-3 Jan for 5 days",
        "3 marathon",
    ],
)
def test_a_phrase_is_never_taken_for_the_date_within_it(typed):
    with pytest.raises(InputError, match=r"^dates with: (cannot read|say when)"):
        imported(sheet(), on_dates=typed, rest_off=True)


def across(days, start=0, stop=12, label="Date"):
    rows = [[label, *days[start:stop]], ["tea", *TEA[start:stop]], ["y", *PAIN[start:stop]]]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        across(DATES),
        across([f"{date:%a %d %b}" for date in DATES], label=""),
        across([f"Day {day}" for day in range(1, 13)], label="What"),
        across([format_date(date, "d MMM y", "de").replace(".", "") for date in DATES]),
        across([format_date(date, "EEE d MMM", "es") for date in DATES]),
        across([f"{date} ({date:%a})" for date in DATES]),
        "\t".join(["", *(format_date(date, "EEE", "de") for date in DATES)]) + "\n" + across(DATES),
        across(range(1, 13), label=""),
        "My diary\n\n" + across(DATES).replace("\ntea", "\nNotes\ntea"),
        "\t".join(["", *(f"{date:%a}" for date in DATES)]) + "\n" + across(DATES),
        across(DATES, 0, 6) + "\n" + across(DATES, 6, 12),
        across(DATES, 0, 10) + "\n" + across(DATES, 10, 12),
        across(DATES).replace("\ntea", "\tAverage\ntea").rstrip() + "\t2.8",
    ],
)
def test_days_across_the_top(text):
    read = imported(text)
    paired = read.diary.paired()
    assert (paired.outcome.tolist(), paired.treated.tolist()) == (PAIN, TEA)
    assert paired.days[-1] - paired.days[0] == 11
    assert "across the top" in read.notes[0]


def test_days_across_the_top_that_cannot_be_placed_are_refused():
    with pytest.raises(InputError, match="same days head more than one block"):
        imported(2 * across(range(1, 13), label="Day"))
    with pytest.raises(InputError, match="the columns are days of the week"):
        imported("Week,Mon,Tue,Wed,Thu,Fri,tea\n1,3,4,2,5,1,0\n2,1,1,2,3,1,1", outcome="Mon")


def test_a_column_for_each_condition_reads_as_one_column_and_its_marks():
    header = "date,Pain with tea,Pain without tea\n"
    rows = [
        f"{date},{pain if tea else ''},{'' if tea else pain}\n"
        for date, tea, pain in zip(DATES, TEA, PAIN, strict=True)
    ]
    columns = {"outcome": "pain with tea", "outcome_without": "pain without tea", "condition": ""}
    read = imported(header + "".join(rows), **columns)
    paired, labels = read.diary.paired(), read.labels
    assert (paired.outcome.tolist(), paired.treated.tolist()) == (PAIN, TEA)
    assert (labels.outcome, labels.treatment, labels.control) == ("pain", "tea", "going without")
    with pytest.raises(InputError, match="line 2 has a value in both columns"):
        imported(header + "2025-01-01,1,2\n2025-01-02,3,4\n", **columns)


@pytest.mark.parametrize(
    ("column", "name"),
    [
        ("Took turmeric", "turmeric"),
        ("Did I wear my brace today?", "brace"),
        ("Magnesium taken (y/n)", "magnesium"),
        ("Took it", "the treatment"),
        ("Takeaway", "takeaway"),
    ],
)
def test_a_column_of_yes_and_no_is_named_for_what_was_taken(column, name):
    assert names_of(column, [["yes"], ["no"]]) == (name, "going without")
