"""My paper's steps, without a browser."""

from pathlib import Path

import pytest

import explorer
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.records import Prior
from explorer.evidence.study import read_study_file, study_from_toml
from explorer.paper.files.candidates import Candidate, Found
from explorer.paper.page import finding_step
from explorer.paper.page.route import paper
from explorer.resources import STUDIES
from tests.support.visitor import Visitor

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def visitor():
    return Visitor(paper)


def say_lower_is_better(visitor):
    for place in range(len(visitor.controls("Lower is better"))):
        visitor.set("Lower is better", place=place)


def type_in(visitor, figures, **labels):
    visitor.set("Measure", "HR")
    for label, text in (
        dict(zip(("Estimate", "Lower limit", "Upper limit"), figures.split(), strict=True)) | labels
    ).items():
        visitor.set(label, text)
    visitor.set("Lower is better")
    visitor.press("See what it means")


def example_with_its_harm(visitor):
    visitor.press("Try an example")
    visitor.set("48 of", True)
    visitor.press("Check these 2")
    visitor.set("Lower is better")
    visitor.set("Its role", "harm", place=1)
    visitor.press("See what it means")


def test_a_second_typed_paper_takes_nothing_from_the_first_which_can_be_found_again(visitor):
    visitor.press("Type the figures")
    type_in(visitor, "0.7 0.6 0.82", **{"Study's name": "FIRST", "Stopped early": "yes"})
    visitor.move(mcid=0.2)
    visitor.press("Pick other results")
    visitor.press("Type the figures")
    type_in(visitor, "0.7 0.6 0.82")
    second = visitor.reading
    assert (second.finding.title, second.finding.stopped_early, second.settings.mcid) == (
        "Your study",
        False,
        None,
    )

    visitor.press("Pick other results")
    visitor.press("FIRST")
    visitor.press("See what it means")
    assert visitor.reading.settings.mcid == 0.2


@pytest.mark.parametrize(("figures", "mcid"), [("0.71 0.6 0.82", 0.2), ("1.4 1.1 1.8", None)])
def test_a_correction_keeps_the_reading_and_other_figures_do_not(visitor, figures, mcid):
    visitor.press("Type the figures")
    type_in(visitor, "0.7 0.6 0.82")
    visitor.move(mcid=0.2)
    visitor.press("← Edit")
    type_in(visitor, figures, Outcome="death")
    assert visitor.reading.settings.mcid == mcid


def test_each_result_keeps_its_settings_whatever_is_ticked_with_it(visitor):
    example_with_its_harm(visitor)
    visitor.move(mcid=0.2)
    for ticked, mcid in [(False, None), (True, 0.2)]:
        visitor.press("Pick other results")
        visitor.set("Hazard ratio", ticked)
        visitor.press("Check th")
        say_lower_is_better(visitor)
        visitor.press("See what it means")
        assert visitor.reading.settings.mcid == mcid


def test_swapping_the_arms_mirrors_every_result_and_puts_the_settings_aside(visitor):
    example_with_its_harm(visitor)
    visitor.move(mcid=0.2)
    before = [row.finding.likelihood.centre for row in rows_of(visitor.reading)]
    for sign, treatment, mcid in [(-1, "placebo", None), (1, "velmaxaban", 0.2)]:
        visitor.press("← Edit")
        visitor.press("Swap the arms")
        visitor.press("See what it means")
        rows = rows_of(visitor.reading)
        assert [sign * row.finding.likelihood.centre for row in rows] == pytest.approx(
            before, rel=1e-3
        )
        assert (rows[0].finding.treatment, rows[0].settings.mcid) == (treatment, mcid)


def test_a_result_typed_after_a_swap_is_read_as_typed(visitor):
    example_with_its_harm(visitor)
    visitor.press("← Edit")
    visitor.press("Swap the arms")
    visitor.press("Type another result")
    for label, text in {
        "Outcome": "rash",
        "Its role": "harm",
        "Measure": "RR",
        "Estimate": "2",
        "Lower limit": "1",
        "Upper limit": "4",
    }.items():
        visitor.set(label, text, place=-1)
    visitor.press("See what it means")
    assert study_from_toml(visitor.press("Save as").encode()).outcomes[-1].result.estimate == 2


def test_a_role_and_arms_with_other_names_are_asked_about(visitor, monkeypatch):
    counts = {"measure": "counts", "events_b": 10, "n_a": 200, "n_b": 200, "control": "placebo"}
    found = Found.among(
        [
            Candidate(events_a=20, treatment="tolumab", outcome="stroke", **counts),
            Candidate(events_a=30, treatment="group B", outcome="rash", **counts),
        ]
    )
    monkeypatch.setattr(finding_step, "results_in_text", lambda text: found)
    visitor.set("Abstract", "Invented.")
    visitor.press("Check this")
    assert "Tick at least one" in visitor.text
    for figures in ("20 of", "30 of"):
        visitor.set(figures, True)
    visitor.press("Check these 2")
    say_lower_is_better(visitor)
    visitor.press("See what it means")
    assert "go back and untick it" in visitor.text
    visitor.set("“group B” is placebo")
    visitor.press("See what it means")
    assert "Say whether this is hoped for, or a harm" in visitor.text
    visitor.set("Its role", "harm", place=1)
    visitor.press("See what it means")
    rash = study_from_toml(visitor.press("Save as").encode()).outcomes[1].result
    assert (rash.events_t, rash.events_c) == (10, 30)


def test_an_estimate_brings_its_control_risk_whichever_way_round(visitor):
    example_with_its_harm(visitor)
    assert visitor.reading.finding.control_risk == pytest.approx(238 / 2104, abs=0.001)
    for label in ("← Edit", "Swap the arms", "See what it means"):
        visitor.press(label)
    assert visitor.reading.finding.control_risk == pytest.approx(179 / 2106, abs=0.001)


def test_a_registry_record_arrives_as_a_whole_trial(visitor):
    visitor.set("Open a file", visitor.file((DATA / "invented_registry_record.json").read_bytes()))
    visitor.press("Check these")
    say_lower_is_better(visitor)
    visitor.press("See what it means")
    roles = [row.finding.role for row in rows_of(visitor.reading)]
    assert roles[0] == "primary" and "harm" in roles


@pytest.mark.parametrize("path", sorted(STUDIES.glob("*.toml"))[::9], ids=lambda path: path.stem)
def test_a_study_file_opens_whole_and_saves_the_same(visitor, path):
    visitor.set("Open a file", visitor.file(path.read_bytes(), path.name))
    saved, study = study_from_toml(visitor.press("Save as").encode()), read_study_file(path)
    assert {each.id: each.model_dump() for each in saved.outcomes} == {
        each.id: each.model_dump() for each in study.outcomes
    }
    assert (saved.source, saved.cautions, saved.details) == (
        study.source,
        study.cautions,
        study.details,
    )


def test_priors_that_a_room_published_come_with_the_reading():
    visitor = Visitor(
        paper, published=lambda finding: [Prior(family="normal", centre=0, information=9)]
    )
    example_with_its_harm(visitor)
    assert [priors[0]["information"] for priors in visitor.opening["published"].values()] == [9, 9]


def test_a_small_risk_difference_is_not_assumed_to_be_in_points(visitor):
    visitor.press("Type the figures")
    type_in(visitor, "-0.04 -0.07 -0.01", Measure="RD")
    assert "The difference’s unit needs an answer" in visitor.text
    visitor.set("The difference’s unit", "1")
    visitor.press("See what it means")
    assert visitor.reading.finding.likelihood.centre == pytest.approx(-4)


def test_a_typed_hazard_ratio_for_survival_is_one_of_deaths(visitor):
    visitor.press("Type the figures")
    type_in(visitor, "0.72 0.58 0.9", Outcome="overall survival", **{"Time span": "5 years"})
    finding = visitor.reading.finding
    assert (finding.outcome, finding.time_span) == ("death", "over 5 years")
    visitor.change({"/step": "confirm"})
    visitor.show()
    visitor.set("Higher is better")
    assert "counts deaths, so lower is better" in visitor.text


def test_turning_an_estimate_round_lapses_when_its_sign_is_retyped(visitor):
    def retype(*figures):
        for label, text in zip(("Estimate", "Lower limit", "Upper limit"), figures, strict=True):
            visitor.set(label, text)

    visitor.press("Type the figures")
    visitor.set("Measure", "RD")
    retype("3.2%", "1.1%", "5.3%")
    visitor.set("Lower is better")
    visitor.press("No, it was the other way")
    assert "3.2 percentage points lower" in visitor.text
    retype("3.3%", "1.1%", "5.5%")
    assert "3.3 percentage points lower" in visitor.text
    retype("-3.2%", "-5.3%", "-1.1%")
    assert "3.2 percentage points lower" in visitor.text
    visitor.press("No, it was the other way")
    assert "3.2 percentage points higher" in visitor.text


def test_events_may_be_typed_as_percentages():
    figures = {"events_t": "82%", "n_t": 240, "events_c": "4.2 %", "n_c": 1500}
    result = explorer.from_form("counts", better="lower", **figures).result
    assert (result.events_t, result.events_c) == (197, 63)
