"""The plain answer and the fact box: short, free of jargon, and never against the numbers."""

import html
import random
import re

import pytest

import explorer
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.risks import absolute_of
from explorer.applet.view.session import Session
from explorer.applet.view.stored import Options
from explorer.applet.words.fact_box import fact_box_refusal, outcome_facts
from explorer.applet.words.people import crowd_of, name_of
from explorer.applet.words.plain import plain_answer
from explorer.evidence.finding import finding_from
from explorer.library.catalogue import Library
from tests.support.cases import estimate, random_edits, random_study, random_trial

JARGON = r"\b((?i:hazard|odds|prior|credible|posterior|MCID|nan|inf)|None(?! [a-z]))\b|[{}]"
LEAST = {
    "almost certainly": 0.99,
    "very likely": 0.895,
    "probably": 0.5,
    "possibly": 0.5,
    "may": 0.9,
}


def read_carelessly(finding, seed):
    session, rng = Session(finding, None, Options()), random.Random(seed)
    edits = [*random_edits(seed), ("doubts.grade", rng.choice(["", "", "moderate", "low"]))]
    for field, text in edits if seed else []:
        session.edit(field, text, False)
    return session.reading


def assert_fits_the_numbers(reading):
    sentences, lead, crowd = plain_answer(reading), rows_of(reading)[0], crowd_of(reading)
    said = " ".join(sentences)
    assert 2 <= len(sentences) <= 3, said
    assert all(3 <= len(each.split()) <= 20 and each.endswith(".") for each in sentences), said
    assert not re.search(JARGON, said), said

    benefit, sign = lead.answer.benefit, lead.family.scale.sign
    ways = "(lower|raise|improve|worsen|be lower|be higher|be better|be worse)"
    if claim := re.search(rf"({'|'.join(LEAST)}) {ways}\b", sentences[0]):
        up = {"raise": 1, "be higher": 1, "lower": -1, "be lower": -1}.get(claim[2])
        is_good = up * sign > 0 if up else claim[2] in ("improve", "be better")
        chance = benefit if is_good else 1 - benefit
        assert chance >= LEAST[claim[1]], said
        assert (claim[1] == "may") == (chance < lead.settings.certainty), said
    if size := re.search(r"(?::|That is) about ([\d.,]+) (more|fewer) (?:in|per) ([\d,]+)", said):
        count, absolute = float(size[1].replace(",", "")), absolute_of(lead)
        change = crowd * (absolute.treated.median - absolute.baseline)
        assert size[3] == f"{crowd:,}"
        assert count * (1 if size[2] == "more" else -1) == pytest.approx(change, abs=0.51), said
    if "enough to matter to you." in said:
        assert lead.answer.verdict.startswith("important") and not lead.settings.mcid_is_example
    if "Any benefit of" in said:
        assert lead.answer.verdict == "no_important_benefit"
    elif "too small to matter" in said:
        split = lead.answer.important
        assert (
            split.benefit if benefit > 0.5 else split.harm
        ) <= 1 - lead.settings.certainty + 1e-9

    for row in rows_of(reading)[1:]:
        if row.answer.benefit < 0.001:
            assert name_of(row.finding) in sentences[-1] or "problem" in sentences[-1], said
    if re.search("clearly more common|not covered", said):
        assert all(
            row.answer.benefit > 0.1 for row in rows_of(reading)[1:] if row.finding.role == "harm"
        )


def assert_the_fact_box_fits(reading):
    if fact_box_refusal(reading):
        return
    for row in rows_of(reading):
        facts, absolute = " ".join(outcome_facts(row, crowd_of(reading))), absolute_of(row)
        chance = max(row.answer.benefit, 1 - row.answer.benefit)
        assert ("clear" in facts) == (chance < row.settings.certainty), facts
        if nnt := re.search(r"For every (\d+) people treated, one (more|fewer)", facts):
            change = absolute.treated.median - absolute.baseline
            assert int(nnt[1]) == pytest.approx(1 / abs(change), abs=1)
            assert (nnt[2] == "more") == (change > 0)
    page = re.sub(
        r"<(style|svg|footer|title).*?</\1>",
        "",
        explorer.Result(reading).patient_page(),
        flags=re.S,
    )
    words = html.unescape(re.sub("<.*?>", " ", page))
    for row in rows_of(reading):
        for own in (*row.finding.cautions, row.finding.population.rstrip(".")):
            words = words.replace(own, "")
    assert not re.search(JARGON, words), words


@pytest.mark.parametrize("seed", range(1, 120))
@pytest.mark.slow
def test_invented_trials(seed):
    study = random_trial(seed, 1 + seed % 6) if seed % 3 else random_study(seed)
    reading = read_carelessly(finding_from(study), seed)
    assert_fits_the_numbers(reading)
    assert_the_fact_box_fits(reading)


@pytest.mark.parametrize("study_id", Library().paths)
@pytest.mark.slow
def test_the_library(study_id):
    for seed in (0, len(study_id)):
        reading = read_carelessly(Library().finding(study_id), seed)
        assert_fits_the_numbers(reading)
        assert_the_fact_box_fits(reading)


def test_long_names_give_way_and_braces_stay_text():
    long = "a very long name " * 8
    assert_fits_the_numbers(
        explorer.read(estimate("HR", 0.7, 0.6, 0.8, treatment=long, outcome=long)).reading
    )
    braces = explorer.read(estimate("MD", -2, -3, -1, treatment="{O}", outcome="{x}"))
    assert braces.plain[0].startswith(
        "{O} would almost certainly be better than the control for {x}"
    )


def test_an_answer_that_rests_on_the_prior_says_so():
    result = explorer.read("eolia", prior_interval=(0.5, 0.9))
    assert result.plain[1].startswith("That rests on what you believed before")


def plain(study_id):
    return " ".join(explorer.read(study_id).plain)


@pytest.mark.parametrize("study_id", Library().paths)
@pytest.mark.slow
def test_a_library_answer_names_its_comparison_and_its_outcome(study_id):
    result = explorer.read(study_id)
    finding, first = result.reading.finding, result.plain[0]
    assert name_of(finding) in first
    if not re.match("no |.*placebo", finding.control) and finding.measure != "proportion":
        assert finding.control in first or "the alternative" in first


def test_a_range_that_reaches_no_effect_is_given_in_place_of_a_best_guess():
    # AFFIRM's deaths: P = 0.08, which passes a one-sided 95%.
    assert re.search("would probably raise .* from 2 fewer to 58 more", plain("affirm"))
    assert "may raise the chance of death" in plain("wake-up")


def test_a_null_trial_does_not_lean():
    assert plain("statinwise").startswith("It is not clear")


def test_each_arms_drawbacks_are_named():
    assert "cut the risk of brain bleeds, but raise that of gut bleeds" in plain("rocket-af")


def test_no_events_in_the_control_arm_do_not_rule_out_a_benefit():
    assert re.search(r"from \d+ fewer to \d+ more", plain("iud-emergency-2021"))


def test_a_risk_difference_needs_no_risk_to_be_given_a_size():
    study = explorer.from_form("interval", measure="RD", better="lower", low=-5.3, high=-1.1)
    assert "3.2 percentage points lower" in " ".join(plain_answer(explorer.read(study).reading))


@pytest.mark.parametrize("mcid", [None, 0.95, 0.8])
def test_a_patients_own_time_span_stays_with_its_figure(mcid):
    result = explorer.read("ascend-aspirin", baseline_risk=0.3, patient_span="10 years", mcid=mcid)
    benefit = " ".join(plain_answer(result.reading)[:-1])
    assert ("fewer" in benefit) == ("over 10 years" in benefit)
