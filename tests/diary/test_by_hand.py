"""The short cuts of a sheet that is kept by hand give what the full sheet gives. All invented."""

import datetime as dt
import io

import numpy as np
import openpyxl
import pytest

import explorer
from explorer.diary.files.guesses import guess_columns
from explorer.diary.files.opening import diary_tables
from explorer.errors import InputError

DAYS = [(dt.date(2026, 10, 5) + dt.timedelta(n)).isoformat() for n in range(28)]
WITH = ["yes" if n // 7 % 2 else "no" for n in range(28)]
PAIN = np.random.default_rng(3).integers(1, 10, 28).tolist()
HEAD, ROWS = ["Date", "Pain", "Brace"], list(map(list, zip(DAYS, PAIN, WITH, strict=True)))


def text(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def columns(source):
    return {name: list(cells) for name, cells in diary_tables(source)[0].columns.items()}


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"])
def test_a_date_written_once_a_day_is_that_of_all_its_rows(spelling):
    full = [
        [dt.date.fromisoformat(day).strftime(spelling), pain + more, mark]
        for day, pain, mark in ROWS
        for more in range(3)
    ]
    short = [row if n % 3 == 0 else ["", row[1], ""] for n, row in enumerate(full)]
    assert columns(text([HEAD, *short])) == columns(text([HEAD, *full]))


def test_a_date_written_once_a_week_is_not_that_of_the_other_days():
    short = [[day * (n % 7 == 0), pain, mark] for n, (day, pain, mark) in enumerate(ROWS)]
    assert columns(text([HEAD, *short]))["Date"].count("") == 24


def test_blocks_side_by_side_are_one_diary_unless_they_share_days():
    beside = [[*one, "", *other] for one, other in zip(ROWS[:14], ROWS[14:], strict=True)]
    assert columns(text([[*HEAD, "", *HEAD], *beside])) == columns(text([HEAD, *ROWS]))
    assert len(columns(text([HEAD * 2, *(row * 2 for row in ROWS)]))) == 6
    with pytest.raises(InputError, match="put its days in one block"):
        columns(text([[*HEAD, "Pain", *HEAD], *([*row[:3], 1, *row[4:]] for row in beside)]))


def test_dittos_and_weekly_averages():
    short = [[day, pain, mark if n % 7 == 0 else "″"] for n, (day, pain, mark) in enumerate(ROWS)]
    short.insert(7, ["Week 1 average", 4.4, ""])
    assert columns(text([HEAD, *short])) == columns(text([HEAD, *ROWS]))


def test_a_merged_mark_is_of_all_its_days_and_a_merged_score_of_one():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [HEAD, *ROWS]:
        book.active.append(row)
    for cells in ("C2:C8", "C9:C15", "B2:B3"):
        book.active.merge_cells(cells)
    book.save(saved)
    read = columns(saved.getvalue())
    assert (read["Brace"], read["Pain"][:2]) == (WITH, [str(PAIN[0]), ""])


@pytest.mark.parametrize(
    ("name", "cells", "pounds"),
    [
        ("Weight", ["13st 3lb", "13 st", "12st 11"], [185, 182, 179]),
        ("Weight (st.lb)", ["13.2", "13.1", "12.12", "12.1", "12.9"], [184, 183, 180, 178, 177]),
        ("Weight (st/lb)", ["13,2", "12,12", "12,1"], [184, 180, 178]),
        ("Weight (stone)", ["12.13", "13.0", "12.11"], [181, 182, 179]),
        ("Weight (stone)", ["12.5", "12.75", "12.11"], []),
    ],
)
def test_stones_and_pounds(name, cells, pounds):
    read = columns(text([["Date", name], *zip(DAYS, cells, strict=False)]))[name]
    assert read == ([f"{each} lb" for each in pounds] or cells)


def test_yes_and_no_in_several_spellings_and_a_forms_questions():
    spelt = {"yes": ["Yes", "y", "yes (late)"], "no": ["No", "n", "no - ran out"]}
    rows = [[day, pain, spelt[mark][n % 3]] for n, (day, pain, mark) in enumerate(ROWS)]
    head = ["Date", "How bad was your pain today?", "Did you stretch?"]
    choices = {"better": "lower", "reference": "no", "assignment": "planned"}
    loose = explorer.diary(text([head, *rows]), outcome=head[1], condition=head[2], **choices)
    clean = explorer.diary(text([HEAD, *ROWS]), outcome="Pain", condition="Brace", **choices)
    assert loose.posterior == clean.posterior
    assert "the treatment" in loose.headline and "did you" not in str(loose).lower()
    assert guess_columns(diary_tables(text([head, *rows]))[0]).conditions == [head[2]]


def test_the_score_after_is_guessed_before_the_one_before():
    rows = [["Date", "Pain before", "Pain after"], *zip(DAYS, PAIN, PAIN[::-1], strict=True)]
    assert guess_columns(diary_tables(text(rows))[0]).outcome == "Pain after"
