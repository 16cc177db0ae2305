"""Workbooks of several sheets, and figures that must be worked out. All invented."""

import io

import openpyxl
import pytest

import explorer
from explorer.errors import InputError
from explorer.pooling.files.arm_headings import guess_columns
from explorer.pooling.files.trial_columns import UnknownColumns
from explorer.pooling.opening import read_analyses
from explorer.pooling.page.route import FORMS
from tests.support.visitor import Visitor

DEATHS = [["Adler", 12, 110, 21, 108], ["Baptiste", 30, 245, 44, 250], ["Chen", 8, 62, 13, 60]]
BLEEDS = [["Adler", 26, 110, 12, 108], ["Baptiste", 49, 245, 30, 250], ["Chen", 18, 62, 8, 60]]
PLAIN = ["Study", "Treatment events", "Treatment total", "Control events", "Control total"]
NAMED = [each.replace("Treatment", "Zorban").replace("Control", "Velmarin") for each in PLAIN]
TWO_ROWS = [["Study", "Zorban", None, "Placebo", None], [None, *["Events", "Total"] * 2]]


def workbook(head):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    about = [["Study", "Country"], ["Adler", "UK"], ["Chen", "China"]]
    for title, rows in {"Death": head + DEATHS, "Bleed": [PLAIN, *BLEEDS], "About": about}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_a_sheet_whose_columns_are_not_known_is_offered(tmp_path):
    (path := tmp_path / "mine.xlsx").write_bytes(workbook([NAMED]))

    def pooled(**choices):
        return explorer.pool(explorer.TrialSet(path, better="lower", **choices))

    with pytest.raises(InputError, match=r"2  Death \(columns to be named\)\n  1  Bleed \(3\)"):
        pooled()
    with pytest.raises(InputError, match="events_t=Zorban events"):
        pooled(analysis="2")
    columns = dict(zip(("events_t", "n_t", "events_c", "n_c"), NAMED[1:], strict=True))
    assert pooled(analysis="2", columns=columns).posterior.median < 1
    assert pooled(analysis="1").posterior.median > 1


def test_the_page_starts_with_the_first_sheet_and_asks_for_its_columns():
    visitor = Visitor(FORMS["pool"])
    visitor.change({"/file": visitor.file(workbook([NAMED]), "mine.xlsx")})
    visitor.show()
    visitor.press("These are right")
    visitor.set("Which is better", "lower")
    assert visitor.reading.posterior.median < 1
    visitor.set("Analysis", "1")
    assert "Not read: “About”" in visitor.text


def test_each_sheet_may_have_its_own_kind_of_header():
    assert [len(each.trials) for each in read_analyses(workbook(TWO_ROWS))] == [3, 3]


def guessed(text):
    with pytest.raises(UnknownColumns) as caught:
        read_analyses(text.encode())
    return guess_columns(caught.value.headings)


def first_result(text):
    return read_analyses(text.encode(), guessed(text))[0].trials[0].results[0]


def test_percentages_with_sizes_are_counts():
    text = "Study,Drug n,Drug %,Control n,Control %\nAdler,110,10.9,108,19.4\nChen,62,12.9,60,21.7"
    assert (first_result(text).events_t, first_result(text).events_c) == (12, 21)
    with pytest.raises(InputError, match="seems to hold percentages"):
        first_result(text.replace("10.9", "0.109").replace("12.9", "0.129"))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("{0} mean change,{0} 95% CI", "-3,-3.98 to -2.02"),
        ("{0} mean change (95% CI)", "-3 (-3.98 to -2.02)"),
    ],
)
def test_each_arms_interval_gives_its_sd(heading, cells):
    head = ",".join(f"{arm} n,{heading.format(arm)}" for arm in ("Int", "Ctrl"))
    result = first_result(f"Study,{head}\nAdler,100,{cells},64,{cells}")
    assert (result.mean_t, result.sd_t, result.sd_c) == pytest.approx((-3, 5, 4), abs=1e-3)


def test_an_adjusted_estimate_is_the_guess():
    text = "Study,Crude HR (95% CI),Adjusted HR (95% CI)\nAdler,0.6 (0.4-0.9),0.8 (0.5-1.3)"
    assert (first_result(text).estimate, first_result(text).high) == (0.8, 1.3)


def test_cures_among_failures_are_another_outcome():
    rows = [[*PLAIN, "Events are"], [*DEATHS[0], "failures"], [*DEATHS[1], "cures"]]
    (analysis,) = read_analyses("\n".join(",".join(map(str, row)) for row in rows).encode())
    assert list(analysis.outcomes) == ["failures", "cures"]


def test_an_arm_that_is_named_once_stands_for_its_rows_below():
    rows = [
        "Adler,Exercise,Baseline,40,6.4,1.4",
        ",,12 weeks,40,4.1,1.8",
        ",Control,Baseline,41,6.5,1.5",
        ",,12 weeks,41,5.3,1.9",
    ]
    text = "\n".join(["Study,Group,Timepoint,n,Mean,SD", *rows])
    ((trial,),) = (each.trials for each in read_analyses(text.encode()))
    (result,) = trial.results
    assert (result.mean_t, result.n_t, result.mean_c, result.n_c) == (4.1, 40, 5.3, 41)


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def test_a_column_for_each_trial_gives_what_a_row_for_each_does():
    upright, turned = [PLAIN, *DEATHS], zip(PLAIN, *DEATHS, strict=True)
    assert read_analyses(as_csv(turned))[0].trials == read_analyses(as_csv(upright))[0].trials


@pytest.mark.parametrize("cell", ["4.6 (3-6)", "4.6 (median)"])
def test_a_trial_with_medians_is_left_out_and_named(cell):
    head = ["Study", "Treatment n", "Treatment mean (SD)", "Control n", "Control mean (SD)"]
    rows = [[name, 40, "4.1 (1.8)", 41, "5.3 (1.9)"] for name in ("Adler", "Baptiste")]
    (analysis,) = read_analyses(as_csv([head, *rows, ["Dunne", 80, cell, 78, cell]]))
    assert len(analysis.trials) == 2
    assert "medians" in analysis.notes[0] and "Dunne" in analysis.notes[0]


def test_a_count_of_those_without_the_event_is_refused():
    rows = [
        [*PLAIN, "Comments"],
        [*DEATHS[0], ""],
        [*DEATHS[1], "Reports number WITHOUT infection"],
    ]
    with pytest.raises(InputError, match="opposite outcome"):
        read_analyses(as_csv(rows))
