"""What is said of one patient: their group, their own risks, and rare harms."""

import numpy as np
import pytest
from scipy.stats import norm

import explorer
from explorer.applet.reader.reading import Reader
from explorer.applet.view.answer_card import answer_slots
from explorer.applet.view.screen import patient_page_obstacle, screen_of
from explorer.applet.view.spreadsheet import numbers_csv
from explorer.applet.words.doubts import early_stop_notice
from explorer.applet.words.people import crowd_of
from explorer.applet.words.rows import cells_of, kind_note
from explorer.applet.words.subgroups import group_notice
from tests.applet.test_kept_in_step import outcome, printed, trial
from tests.applet.test_whole_trial import after, by_id
from tests.support.cases import counts, estimate

AGES = "Under 75: 120/2000 280/2000\nOver 75: 180/1000 120/1000"
TRIAL = counts("RR", 300, 3000, 400, 3000)


def test_the_patients_page_is_for_their_group_and_the_screen_says_so():
    result = explorer.read(TRIAL, subgroups=AGES, in_subgroup="Over 75")
    page = result.patient_page()
    assert "raise the chance" in page and "lower the chance" not in page
    assert "for your group, “Over 75”" in page
    assert "lower the chance" in result.plain[0]
    assert "In the group “Over 75”" in answer_slots(result.reading)["cautions"]


def test_with_no_group_named_a_real_difference_is_still_told():
    page = explorer.read(TRIAL, subgroups=AGES).patient_page()
    assert "probably differs between “Under 75” and “Over 75”" in page
    assert "probably differs" not in explorer.read("isis-2-aspirin").patient_page()


def test_a_risk_that_nobody_gave_is_marked_as_scaled():
    result = explorer.read("sprint", baseline_risk=0.2)
    assert kind_note(result.reading.others[0]) == "scaled from the main risk"
    assert "For death, it is only a rough guess" in result.patient_page()


def test_a_harm_that_no_control_had_is_given_by_its_counts():
    result = explorer.read(counts("RR", 12, 200, 0, 200))
    assert kind_note(result.reading) == "12 of 200 against 0 of 200"
    assert "In the study it was 12 of 200 against 0 of 200." in result.plain


def test_a_trial_did_not_stop_after_a_side_effects_events():
    kidney = explorer.read("sprint", pick="kidney-injury").reading
    assert early_stop_notice(kidney).startswith("The trial was stopped early, so")


def test_the_crowd_stays_while_risks_are_typed_as_people_in_it():
    finding = explorer.read(counts("RR", 20, 100, 40, 100)).reading.finding
    assert crowd_of(after(finding=finding).reading) == 100
    session = after(("rows.0", "3"), finding=finding)
    (row,) = by_id(session).values()
    assert (crowd_of(row), row.settings.baseline_risk) == (100, 0.03)
    assert crowd_of(after(("rows.0", "0.4"), finding=finding).reading) == 1000


def test_a_risk_is_asked_about_once_a_slip_has_changed_the_crowd():
    finding = explorer.read(counts("RR", 80, 1000, 100, 1000)).reading.finding
    session = after(("rows.0", "0.2"), finding=finding)
    session.edit("rows.0", "200", False)
    assert "“200 in 1,000” or “200 in 100,000”" in screen_of(session).slots["rows.error.0"]
    session.edit("rows.0", "200 in 1,000", False)
    assert (crowd_of(session.reading), session.reading.settings.baseline_risk) == (1000, 0.2)


@pytest.mark.parametrize(("better", "is_asked"), [("lower", True), ("higher", False)])
def test_a_threshold_of_two_is_a_ratio_only_where_a_rise_is_hoped_for(better, is_asked):
    session = after(
        finding=explorer.read(counts("RR", 8, 99, 9, 99, better=better)).reading.finding
    )
    session.edit("mcid.size", "2", False)
    assert ("“2 in 100”, “2%” or “2x”" in screen_of(session).slots["mcid.error"]) == is_asked
    assert (session.reading.settings.mcid is None) == is_asked


def test_a_groups_page_leaves_out_the_whole_trials_cut_of_a_scale():
    arms = {"counts_t": "100 200 400 300", "counts_c": "200 300 300 200"}
    study = explorer.from_form("ordinal", better="higher", levels="0 1 2 3", **arms)
    groups = "Young: 5.5 (4.4 to 6.9)\nOld: 0.80 (0.64 to 1.00)"
    assert "people treated" in explorer.read(study).patient_page()
    page = explorer.read(study, subgroups=groups, in_subgroup="Old").patient_page()
    assert "No clear difference" in page and "people treated" not in page


def test_the_page_is_offered_or_refused_for_the_patients_own_group():
    finding = explorer.read(TRIAL).reading.finding
    edits = [("subgroups.rows", AGES), ("patient.risk", "90")]
    assert patient_page_obstacle(after(*edits, finding=finding)) == ""
    # Their risk ratio is about 1.3, which 90% cannot bear.
    old = after(*edits, ("subgroups.picked", "Over 75"), finding=finding)
    assert "at which this result can hold" in patient_page_obstacle(old)

    without_risk = explorer.read(estimate("RR", 0.75, 0.65, 0.865)).reading.finding
    edits = [("subgroups.rows", AGES), ("subgroups.picked", "Over 75")]
    assert patient_page_obstacle(after(*edits, finding=without_risk)) == ""


@pytest.mark.parametrize(
    ("group", "notice"),
    [("", "probably differs between"), ("Over 75", "The figures here are the whole trial")],
)
def test_every_output_warns_that_the_groups_differ(group, notice, tmp_path):
    result = explorer.read(TRIAL, subgroups=AGES, in_subgroup=group)
    result.write_up(tmp_path / "a.html")
    written = (tmp_path / "a.html").read_text("utf-8")
    for output in (result.handout(), numbers_csv(result.reading), written, str(result)):
        assert output.count(notice) == 1


def test_the_groups_notice_follows_every_change():
    edits = [("subgroups.rows", AGES), ("subgroups.picked", "Over 75"), ("patient.risk", "30")]
    edits += [("prior.preset", "enthusiast"), ("subgroups.differ", "0"), ("doubts.weight", "5")]
    session, notices = after(finding=explorer.read(TRIAL).reading.finding), set()
    for edit in edits:
        session.edit(*edit, False)
        fresh = Reader(session.finding).read(session.reading.settings)
        assert group_notice(session.reading) == group_notice(fresh)
        notices.add(group_notice(fresh))
    assert len(notices) > 4


def test_no_treated_risk_is_given_where_the_words_say_that_it_cannot_hold():
    harm = estimate("RR", 2, 1.5, 2.7)
    result = explorer.read(harm, baseline_risk=0.7, harm=harm, harm_risk=0.6)
    figures = result.as_dict()
    assert "cannot hold at this baseline risk" in " ".join(result.explanation)
    assert result.treated_risk is figures["treated_risk"] is figures["harm_risk"] is None
    assert [each["treated_risk"] for each in figures["outcomes"]] == [None, None]


def test_a_percentage_of_something_is_said_as_that():
    study = estimate("MD", -12.4, -13.4, -11.5, outcome="weight", unit="% of body weight")
    result = explorer.read(study, mcid="5%")
    assert "about 12% of body weight lower" in " ".join(result.plain)
    assert "threshold of 5% of body weight" in result.headline
    assert cells_of(result.reading, 100).span == "11.45% to 13.35% lower"


def test_a_scale_and_its_cut_are_one_problem():
    arms = {"kind": "ordinal", "counts_t": [10, 20, 30, 40], "counts_c": [25, 25, 25, 25]}
    scale = outcome("pain", measure="OR", role="harm", control_risk=None, result=arms)
    plain = explorer.read(trial(outcome("stroke"), scale)).plain
    assert plain[-1].endswith("be worse for pain.")


@pytest.mark.parametrize(("better", "sign"), [("lower", -1), ("higher", 1)])
def test_a_page_under_every_kind_of_setting_matches_a_simulation(better, sign):
    def sided(*ratios):
        middle, *ends = (ratio**-sign for ratio in ratios)
        return middle, *sorted(ends)

    groups = {"Young": sided(0.5, 0.4, 0.625), "Old": sided(0.98, 0.784, 1.225)}
    result = explorer.read(
        trial(outcome("stroke", better=better, result=printed(*sided(0.7, 0.6, 0.82)))),
        subgroups=["{}: {:.4f} ({:.4f} to {:.4f})".format(name, *groups[name]) for name in groups],
        in_subgroup="Young",
        baseline_risk=0.2,
        patient_span="ten years",
        bias=5,
        study_weight=0.8,
    )
    rng, draws = np.random.default_rng(0), 400_000
    whole = rng.normal(-np.log(0.7 * 1.05), np.log(0.82 / 0.6) / 3.92 / 0.8**0.5, draws)
    gap, noise, real = np.log(0.98 / 0.5), 2 * (np.log(1.25) / 1.96) ** 2 / 0.8, 0.25**2
    odds = (0.75**-0.1 - 1) * norm.pdf(gap, 0, (noise + real) ** 0.5) / norm.pdf(gap, 0, noise**0.5)
    kept = real / (real + noise)
    apart = rng.normal(kept * gap, (kept * noise) ** 0.5, draws)
    gains = whole + (rng.random(draws) < odds / (1 + odds)) * apart / 2
    treated = round(1000 * (1 - 0.8 ** np.exp(sign * np.median(gains))))

    assert f"200 in 1,000. The treatment: {treated}." in result.patient_page()
    way = "more" if sign > 0 else "fewer"
    notice = f"about {abs(treated - 200)} {way} in 1,000 people over ten years"
    assert notice in numbers_csv(result.reading) and notice in str(result)


def test_a_groups_answer_is_printed_once_and_its_risks_are_in_the_figures():
    result = explorer.read(TRIAL, subgroups=AGES, in_subgroup="Over 75")
    assert str(result).count("In the group “Over 75”") == 1
    assert "The figures here are the whole trial's." in result.explanation
    groups = result.as_dict()["subgroups"]["groups"]
    # The older group saw 12%. Drawing its ratio towards the whole trial's moves both its arms.
    assert [each["baseline_risk"] for each in groups] == pytest.approx([0.14, 0.136], abs=0.005)
    for each in groups:
        treated = each["treated_risk"]["median"]
        assert treated / each["baseline_risk"] == pytest.approx(
            each["posterior"]["median"], rel=0.05
        )
        assert each["nnt"] == pytest.approx(1 / (each["baseline_risk"] - treated))
