"""Results that a reader picks from a table, and rows that start ticked. The trials are invented."""

import json
import random

import pytest

import explorer
from explorer.paper.files import doubts
from explorer.paper.page.route import paper
from tests.support.typed_tables import UNNAMED_ARMS, paper_with
from tests.support.visitor import Elements, Visitor

ARMS = "|Zorvatide (n = 40)|Placebo (n = 50)"


def as_paper(lines, caption="Outcomes", text=""):
    return paper_with([each.split("|") for each in lines], caption, text=text)


def after_taps(lines, *taps, **about):
    visitor = Visitor(paper)
    visitor.set("Abstract", as_paper(lines, **about))
    for label in taps:
        visitor.press(label)
    return visitor


def filled_in(visitor, *labels):
    return [visitor.controls(label)[0].get("value", "") for label in labels]


def test_two_taps_give_a_result_where_the_arms_were_not_made_out():
    assert not explorer.parse(as_paper(UNNAMED_ARMS)).listed
    visitor = after_taps(UNNAMED_ARMS, "12.4", "9.2", "Check this")
    names = filled_in(visitor, "Outcome", "Time span", "Compared with", "Treatment: people")
    assert names == ["grip strength", "at week 10", "Uni-Zor", ""]
    for label in ("Treatment: people", "Control: people"):
        visitor.set(label, "40")
    visitor.set("Higher is better")
    visitor.press("See what it means")
    assert visitor.reading.posterior.median == pytest.approx(12.4 - 9.2, abs=0.02)


def test_the_first_tap_is_the_treatment_wherever_it_stands():
    visitor = after_taps([ARMS, "Zorb|4|15"], "15", "4", "Numbers")
    assert "Placebo against zorvatide: 15 of 50 against 4 of 40" in visitor.text


@pytest.mark.parametrize(
    ("row", "kind", "said"),
    [
        ("Zorb|12|30", "Numbers of people", "12 of 40 against 30 of 50"),
        ("Zorb|12|30", "Percentages of people", "5 of 40 against 15 of 50"),
        ("Zorb|12 (3)|30 (4)", "Means", "whether ± is a standard deviation"),
        ("Zorb|1200 (60%)|3000 (75%)", "Numbers of people", "Add the number of people"),
        ("Zorb|12.5|30.5", "Numbers of people", "“12.5” is not a whole number of people"),
        ("Zorb|12/40|30/9", "Means", "fraction is not a mean"),
        ("Zorb|120|300", "Percentages of people", "is from 0 to 100"),
    ],
)
def test_figures_that_could_be_several_things_are_asked_about(row, kind, said):
    visitor = after_taps([ARMS, row], "12", "30")
    assert "What are these two figures?" in visitor.text
    assert not visitor.controls("Zorb")
    visitor.press(kind)
    assert said in visitor.text


@pytest.mark.parametrize(
    ("lines", "taps", "why"),
    [
        ([ARMS, "Zorb|12 ± 3|30"], ["12", "30"], "different kinds of figure"),
        (UNNAMED_ARMS, ["7.9"], "from before the treatment"),
        (UNNAMED_ARMS, ["12.4", "8.0"], "in one row, or in one column"),
        (UNNAMED_ARMS, ["12.4", "10.6"], "do not show these to be two groups"),
        ([ARMS, "Pain|3 ± 1|4 ± 1", "Mood|5 ± 1|6 ± 1"], ["3", "5"], "of one group"),
        ([ARMS, "Stay, median (IQR)|3 (2-5)|4 (3-7)"], ["3", "4"], "These are medians"),
        (
            [
                "|Zorvatide|<|Placebo|<",
                "|Day 1|Day 7|Day 1|Day 7",
                "Pain|3 ± 1|4 ± 1|5 ± 1|6 ± 1",
            ],
            ["4", "5"],
            "different outcomes, times",
        ),
        (
            [
                "|Zorvatide|<|Placebo|<",
                "|Ward|ICU|Ward|ICU",
                "Pain|3 ± 1|4 ± 1|5 ± 1|6 ± 1",
            ],
            ["4", "5"],
            "times or people",
        ),
        ([ARMS, "Visits|38|70"], ["38", "70", "Numbers"], "more than the 50 people"),
    ],
)
def test_taps_that_make_no_comparison_are_refused(lines, taps, why):
    visitor = after_taps(lines, *taps)
    assert why in visitor.text
    assert "Tap the treatment group’s figure" in visitor.text


def test_an_estimate_is_asked_for_its_measure_and_its_way_round():
    lines = [f"{ARMS}|Model 2", "Falls|x|y|0.45 (0.25 to 0.81)"]
    visitor = after_taps(lines, "0.45", "Hazard ratio", "Check this")
    assert filled_in(visitor, "Estimate", "Lower limit", "Upper limit") == ["0.45", "0.25", "0.81"]
    assert "Which way round was it?" in visitor.text


def test_a_tap_is_taken_back_and_picks_stay_with_their_paper():
    visitor = after_taps(UNNAMED_ARMS, "10.6", "10.6", "12.4", "9.2")
    assert len(visitor.controls("Mean 12.4 against mean 9.2")) == 1
    visitor.set("Abstract", as_paper(UNNAMED_ARMS).replace("12.4", "13.4"))
    assert not visitor.controls("Mean")
    visitor.set("Abstract", as_paper(UNNAMED_ARMS))
    assert "checked" in visitor.controls("Mean 12.4")[0]


def test_a_pick_can_be_undone():
    visitor = after_taps(UNNAMED_ARMS, "12.4", "9.2", "Undo")
    assert not visitor.controls("Mean")


def test_a_stray_letter_leaves_a_way_back_to_the_file():
    visitor = Visitor(paper)
    visitor.change({"/file": visitor.file(as_paper(UNNAMED_ARMS), "grip.xml")})
    visitor.show()
    for label in ("12.4", "9.2"):
        visitor.press(label)
    visitor.set("Abstract", "x")
    visitor.press("Back to grip.xml")
    assert "checked" in visitor.controls("Mean 12.4")[0]


def test_a_table_of_users_is_not_taken_for_a_trial():
    table = (
        "Outcome\tStatin users (n=1200)\tNon-users (n=3400)\nDementia, n (%)\t60 (5.0)\t272 (8.0)"
    )
    (found,) = explorer.parse(table).candidates
    assert not explorer.confirm(found, better="lower").randomised


def test_a_picked_result_keeps_the_cautions_of_its_paper():
    text = "In this cluster-randomised trial, 12 villages were assigned to zorvatide or placebo."
    visitor = after_taps([ARMS, "Zorb|12|30"], "12", "30", "Numbers", text=text)
    assert "randomised in clusters" in visitor.text


def test_a_cell_stays_text():
    visitor = after_taps([ARMS, "<b>Zorb</b>|12|30"])
    assert "<b>Zorb" not in visitor.markup and "<b>Zorb" in visitor.text


def test_careless_taps_never_fail():
    rng = random.Random(0)
    lines = [f"{ARMS}|Effect", "Pain|<|<|<", "Day 1|3 ± 1|4|1 (0 to 2)", "Cure|0|9 (18%)|2 (-1, 3)"]
    visitor = after_taps(lines)
    for _ in range(150):
        buttons = [
            each["data-set"]
            for each in Elements(visitor.markup).all
            if any(name in each.get("data-set", "") for name in ("tapped", "kind"))
        ]
        visitor.change(json.loads(rng.choice(buttons)))
        visitor.show()
    assert len(visitor.controls(" against ")) > 4


@pytest.mark.parametrize(
    ("said", "ticked"), [("", []), ("Pain was lower (3.1 vs 4.4).", ["at 3 months"])]
)
def test_of_a_primary_outcome_at_several_times_only_a_quoted_one_is_ticked(said, ticked):
    text = f"Adults were randomised. The primary outcome was pain. Results: {said}"
    lines = [ARMS, "3 months|3.1 ± 1.6|4.4 ± 1.2", "9 months|3.9 ± 1.6|4.0 ± 1.2"]
    found = explorer.parse(as_paper(lines, "Pain, mean ± SD", text))
    assert [each.time_span for each in explorer.main_results(found)] == ticked


def test_raw_figures_after_an_unread_comparison_are_not_the_first_result():
    text = (
        "We randomised 90 adults to zorvatide (n = 40) or placebo (n = 50). {}"
        "Insertion time was shorter with zorvatide than with placebo (18 ± 8 vs 75 ± 9; mean ± SD)."
    )
    assert explorer.main_results(explorer.parse(text.format("")))
    assert not explorer.main_results(explorer.parse(text.format("Success rose (P = 0.01). ")))


def test_limits_with_no_figure_of_their_own_cannot_be_tapped():
    visitor = after_taps([ARMS, "Zorb|12|30", "Range|71-99|72-98"], "12")
    assert "71-99" in visitor.text
    with pytest.raises(IndexError):
        visitor.press("71-99")


def test_picked_means_point_to_the_estimate_in_their_row():
    row = "Weight, mean (SD)|90.5 (16)|92.4 (15)|-2.8 (-3.9 to -1.7)"
    lines = [ARMS + "|Adjusted difference (95% CI)", row]
    assert doubts.PREFER_ESTIMATE in after_taps(lines, "90.5", "92.4", "Check").text
