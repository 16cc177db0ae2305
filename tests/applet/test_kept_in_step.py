"""Thresholds, doubts, spans and commands keep their meaning as others move. Trials are invented."""

import csv
import math
import re
import shlex

import pytest

import explorer
from explorer.applet.reader.outcomes import resumed
from explorer.applet.view.command import command_line
from explorer.applet.view.screen import screen_of
from explorer.applet.view.session import Session
from explorer.applet.view.spreadsheet import numbers_csv
from explorer.applet.view.stored import Options
from explorer.applet.words.patient import risk_sentences
from explorer.applet.words.subgroups import subgroup_sentences
from explorer.errors import InputError
from explorer.evidence.finding import finding_from
from explorer.evidence.study import Study
from tests.support.cases import ADD_A_HARM, counts


def printed(middle, low, high):
    return {"kind": "estimate", "estimate": middle, "low": low, "high": high}


def outcome(name, **changes):
    usual = {"measure": "HR", "better": "lower", "time_span": "over 3 years", "control_risk": 0.05}
    return usual | {"name": name, "result": printed(0.7, 0.6, 0.82)} | changes


def trial(*outcomes, command=(), **fields):
    return finding_from(Study.checked({"outcomes": list(outcomes), **fields}), command)


def edited(finding, *edits):
    session = Session(finding, None, Options())
    for field, text in edits:
        session.edit(field, text, False)
    return session


def hazard_size(before, after):
    return -math.log(math.log1p(-after) / math.log1p(-before))


COMPOSITE = trial(
    outcome("any event", control_risk=0.2, overlaps=["stroke"]), outcome("stroke", control_risk=0.1)
)
RASH = {"measure": "RR", "result": printed(2, 1.5, 2.7)}
HIGH_AND_LOW = "high 400/1000 500/1000\nlow 680/10000 850/10000"


@pytest.mark.parametrize(("per_100", "size"), [("2", 0.02), ("10", None)])
def test_back_at_the_trials_risk_a_threshold_follows_or_goes(per_100, size):
    edits = [("patient.risk", "40"), ("patient.per_100", per_100), ("people", "trial")]
    settings = edited(trial(outcome("stroke")), *edits).reading.settings
    assert settings.baseline_risk is None
    assert settings.absolute_mcid == size
    afresh = edited(trial(outcome("stroke")), ("patient.per_100", "2")).reading.settings
    assert settings.mcid == (size and afresh.mcid)


def test_a_parts_threshold_in_time_follows_the_main_outcomes_risk():
    threshold = [("outcome", "stroke"), ("time.matters", "10 days"), ("outcome", "any-event")]
    risk = [("patient.risk", "60")]
    one, other = (edited(COMPOSITE, *each) for each in (threshold + risk, risk + threshold))
    sizes = [each.reading.others[0].settings.mcid for each in (one, other)]
    assert sizes[0] == pytest.approx(sizes[1])


def test_a_risk_that_a_parts_threshold_cannot_follow_names_the_part():
    edits = [("outcome", "stroke"), ("patient.per_100", "3"), ("outcome", "any-event")]
    session = edited(COMPOSITE, *edits, ("patient.risk", "4"))
    assert "“stroke”" in session.errors["patient"][1]


def test_a_corrected_trial_keeps_the_meaning_of_earlier_work():
    edits = [("patient.per_100", "2"), ("doubts.blinding", "no"), ("required.level", "90")]
    earlier = edited(trial(outcome("stroke")), *edits).whole()
    corrected = trial(outcome("stroke", control_risk=0.5), outcome("bleeding", role="harm"))
    settings = resumed(corrected, earlier).settings
    assert (
        settings.mcid
        == edited(corrected, edits[0]).reading.settings.mcid
        < earlier.settings.mcid / 5
    )
    (harm,) = settings.other_outcomes
    assert (harm.certainty, harm.doubts.spread, harm.doubts.shift) == (0.9, 0.1, 0)


def test_doubts_reach_a_side_effect_whenever_it_is_added():
    finding, doubt = trial(outcome("stroke")), ("doubts.blinding", "no")
    first, last = edited(finding, doubt, *ADD_A_HARM), edited(finding, *ADD_A_HARM, doubt)
    assert first.reading.others[0].settings.doubts is not None
    assert first.reading.settings == last.reading.settings


def test_the_main_outcomes_span_does_not_label_an_outcome_that_has_none():
    finding = trial(outcome("stroke"), outcome("rash", role="harm", time_span="", **RASH))
    table = screen_of(edited(finding, *ADD_A_HARM)).slots["outcomes"]
    assert table.count("<small>over the study's follow-up") == 2


def test_a_patients_span_does_not_label_an_outcome_that_has_none():
    finding = trial(outcome("stroke"), outcome("rash", role="harm", time_span="", **RASH))
    slots = screen_of(edited(finding, ("patient.risk", "30"), ("patient.span", "10 years"))).slots
    assert "Rash</button> <small>over the study's follow-up" in slots["outcomes"]
    assert "(50 more in 1,000 over the study's follow-up)" in slots["plain"]


def test_a_threshold_in_time_is_not_worked_out_from_a_risk_over_another_span():
    with pytest.raises(InputError, match="time gained needs"):
        explorer.read(
            trial(outcome("stroke")), mcid="10 days", baseline_risk=0.3, patient_span="a lifetime"
        )


def test_a_threshold_in_time_outlasts_a_hidden_result():
    finding = trial(outcome("stroke"))
    settings = edited(finding, ("time.matters", "5 days")).reading.settings
    session = Session(finding, settings, Options(hide_result=True))
    session.edit("prior.preset", "sceptic", False)
    session.edit("reveal", "", False)
    assert session.reading.settings.time_mcid == pytest.approx(5 / 30.4375)


def test_a_subgroup_is_judged_in_people_at_its_own_risk():
    study = counts("RR", 1080, 11000, 1350, 11000)
    result = explorer.read(study, subgroups=HIGH_AND_LOW, in_subgroup="high", mcid_per_100=5)
    said = subgroup_sentences(result.reading)[0]
    assert "10 fewer in 100 people. That is almost certainly enough to matter" in said
    high, low = result.as_dict()["subgroups"]["groups"]
    assert (high["verdict"], low["verdict"]) == ("important_benefit", "equivalent")


def test_a_subgroup_that_its_own_figures_settle_is_not_put_down_to_the_prior():
    rows = "a 0.6 (0.52 to 0.7)\nb 1.67 (1.43 to 1.92)"
    finding = trial(outcome("stroke", result=printed(1, 0.9, 1.11)))
    said = subgroup_sentences(explorer.read(finding, subgroups=rows, prior="sceptic").reading)[0]
    assert "almost certainly lower" in said and "believed before" not in said


def test_the_number_needed_to_treat_has_the_interval_of_the_change():
    wide = outcome("stroke", measure="RD", control_risk=0.02, result=printed(-1.5, -4, 1))
    crowd, nnt, _ = risk_sentences(edited(trial(wide)).reading, 1000)
    assert "40 fewer to 10 more" in crowd
    assert int(re.search(r"one helped in (\d+)", nnt)[1]) == pytest.approx(1000 / 40, abs=1)


def test_the_spreadsheet_gives_no_risk_that_the_screen_says_cannot_hold():
    reading = edited(trial(outcome("rash", **RASH)), ("patient.risk", "80")).reading
    assert list(csv.reader(numbers_csv(reading).splitlines()))[-1][-6:] == ["0.8", *[""] * 5]


def test_a_measured_main_outcome_can_be_left_out_of_the_weighing():
    pain = outcome("pain", measure="MD", control_risk=None, result=printed(-2, -3, -1))
    finding = trial(pain, outcome("stroke"), outcome("rash", role="harm", **RASH))
    session = edited(finding, ("panel", "weigh"), ("weigh.1", "100"), ("weigh.2", "10"))
    slots = screen_of(session).slots
    assert "give it 0" in slots["weigh.words"] and 'data-field="weigh.0"' in slots["weigh.lines"]
    session.edit("weigh.0", "0", False)
    assert "the good outweighs the harm" in screen_of(session).slots["weigh.words"]


@pytest.mark.parametrize(
    ("own", "fields"),
    [
        ({"control_risk": 0.05}, {}),
        ({"control_median": 12}, {}),
        ({"time_span": "over 3 years"}, {}),
        ({}, {"stopped_early": True}),
    ],
)
def test_a_command_is_spelt_out_only_if_its_options_hold_the_evidence(own, fields):
    bare = outcome("stroke", control_risk=None, time_span="")
    assert "--estimate" in command_line(edited(trial(bare)).reading)
    assert "reading.json" in command_line(edited(trial(bare | own, **fields)).reading)


def test_the_command_keeps_a_cut_when_another_outcome_is_in_hand():
    levels = {"kind": "ordinal", "counts_t": [30, 30, 20, 20], "counts_c": [20, 25, 30, 25]}
    scale = outcome("disability", measure="OR", control_risk=None, result=levels)
    finding = trial(scale, outcome("bleeding", role="harm"), command=["read", "x"])
    session = edited(finding, ("cut", "1"), ("outcome", "bleeding"))
    assert "--cut=level 2" in shlex.split(command_line(session.reading))


@pytest.mark.parametrize("words", ["The trials disagree", "Side effects are not covered here"])
def test_what_the_plain_answer_says_is_not_repeated_below_it(words):
    is_pool = "trials" in words
    result = explorer.pool("magnesium-mi") if is_pool else explorer.read(trial(outcome("stroke")))
    slots = screen_of(edited(result.reading.finding)).slots
    screen = " ".join(text for name, text in slots.items() if name != "echo")
    for shown in (screen, str(result), result.handout()):
        assert shown.count(words) == 1
    assert result.headline.startswith(words) == is_pool


def test_the_handout_gives_a_side_effects_threshold_as_the_screen_does():
    finding = trial(outcome("stroke"), outcome("rash", role="harm", **RASH))
    result = explorer.read(finding, pick="rash", mcid=1.5)
    assert "<dt>MCID</dt><dd>50% higher risk</dd>" in result.handout()


def test_the_command_carries_the_cut_of_each_ordered_scale():
    levels = {"kind": "ordinal", "counts_t": [30, 30, 20, 20], "counts_c": [20, 25, 30, 25]}
    scales = [outcome(name, measure="OR", control_risk=None, result=levels) for name in "ab"]
    finding = trial(*scales, command=["read", "x"])
    session = edited(finding, ("cut", "1"), ("outcome", "b"), ("cut", "3"))
    assert "--cut=a=level 2; b=level 4" in shlex.split(command_line(session.reading))
    assert explorer.read(finding, pick="b", cut="a=level 2; b=level 4").reading.finding == (
        session.finding
    )
    alone = explorer.read(finding, pick="b", cut="4").reading
    assert [row.finding.cut for row in alone.others if row.finding.outcome_id == "b-cut"] == [3]


def test_a_patients_risks_come_back_after_a_look_at_those_studied():
    edits = [("patient.risk", "60"), ("patient.span", "10 years"), ("patient.per_100", "30")]
    edits += [("margin.size", "5 points")]
    mine = edited(COMPOSITE, *edits).reading.settings
    away = [*edits, ("people", "trial"), ("people", "trial")]
    assert edited(COMPOSITE, *away).reading.settings.mcid is None
    assert edited(COMPOSITE, *away, ("people", "patient")).reading.settings == mine


def test_what_was_set_while_those_studied_were_shown_stays():
    edits = [("patient.risk", "60"), ("patient.per_100", "30"), ("people", "trial")]
    edits += [("mcid.size", "0.9"), ("prior.preset", "sceptic"), ("outcome", "stroke")]
    main = edited(COMPOSITE, *edits, ("people", "patient")).reading.others[0].settings
    assert (main.baseline_risk, main.preset) == (0.6, "sceptic")
    assert main.mcid == pytest.approx(-math.log(0.9))


@pytest.mark.parametrize(
    "span", ["10 years", "ten yrs", "10-year", "10y", "in the next 120 months"]
)
def test_a_patients_time_span_is_the_length_of_their_course(span):
    result = explorer.read(trial(outcome("stroke")), baseline_risk=0.2, patient_span=span)
    # The area under exp(−rate × t) over the trial's 36 months.
    rates = [-math.log(0.8) / 120 * ratio for ratio in (1, result.posterior.median)]
    without, treated = ((1 - math.exp(-36 * rate)) / rate for rate in rates)
    gained = result.as_dict()["time_gained"]
    assert (gained["median"], gained["horizon"]) == pytest.approx((treated - without, 36))


@pytest.mark.parametrize("span", ["a lifetime", "5 to 10 years", "5-10 years", "10", "1,000 days"])
def test_a_time_span_of_unclear_length_gives_no_time_gained(span):
    result = explorer.read(trial(outcome("stroke")), baseline_risk=0.2, patient_span=span)
    assert result.as_dict()["time_gained"] is None


def test_one_length_in_other_words_is_the_same_period():
    finding = trial(outcome("stroke"), outcome("rash", role="harm", **RASH))
    choices = {"baseline_risk": 0.2, "importance": {"rash": 10}}
    same, other = (
        explorer.read(finding, patient_span=span, **choices).as_dict()["p_net_benefit"]
        for span in ("36 months", "10 years")
    )
    assert same > 0.9 and other is None


def test_a_proportions_threshold_is_a_fraction_in_the_csv_as_its_figures_are():
    result = explorer.read("inception-ecpr-arm", mcid=0.05)
    cells = {row[0]: row[3] for row in csv.reader(numbers_csv(result.reading).splitlines()) if row}
    assert cells["Threshold (MCID)"] == cells["Threshold for harm"] == "0.05"
