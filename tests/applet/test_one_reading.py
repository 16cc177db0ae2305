"""The screen, its panels, the printed pages, the CSV and `--json` give the same figures."""

import csv
import html
import json
import random
import re
import shlex

import numpy as np
import pytest
from scipy import stats

import explorer
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import families_for
from explorer.applet.view.command import command_line
from explorer.applet.view.screen import screen_of
from explorer.applet.view.session import Session
from explorer.applet.view.spreadsheet import numbers_csv
from explorer.applet.view.stored import Options
from explorer.applet.words.effects import change_range_text
from explorer.applet.words.fact_box import fact_box_refusal
from explorer.applet.words.numbers import percent, percent_finely
from explorer.applet.words.sides import verdict_name
from explorer.cli import main
from explorer.evidence.finding import finding_from
from explorer.library.catalogue import Library
from tests.support.cases import ADD_A_HARM, counts, random_study, random_trial


def text_of(markup):
    markup = re.sub(r"<style.*?</style>", "", markup, flags=re.S)
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup)).split())


def edited(finding, edits):
    session = Session(finding, None, Options())
    for field, text in edits:
        session.edit(field, text, False)
        session.note_prior()
    return session


def panel_text(session, panel, slot):
    session.panel = panel
    return text_of(screen_of(session).slots.get(slot, ""))


def every_kind_of_edit(rng, finding):
    edits = [("prior.family", rng.choice(families_for(finding)))]
    edits += rng.choice(
        [
            [],
            [("prior.preset", rng.choice(["sceptic", "enthusiast", "pessimist"]))],
            [("prior.place", f"{rng.random():.3f} {rng.uniform(0, 0.7):.3f}")],
        ]
    )
    optional = [
        [("prior.control_rate", "40"), ("prior.control_worth", "100")],
        [("mcid.slider", str(rng.randint(3, 90)))],
        [("patient.risk", rng.choice(["4", "20", "55"]))],
        [("doubts.blinding", "no"), ("doubts.fit", "unsure")],
        [("doubts.weight", "70")],
        [("doubts.shift_slider", str(rng.randint(1, 40)))],
        ADD_A_HARM if finding.measure != "proportion" else [],
    ]
    return edits + [edit for group in optional if rng.random() < 0.6 for edit in group]


@pytest.mark.parametrize("seed", range(70))
@pytest.mark.slow
def test_every_output_gives_the_same_figures(seed, tmp_path, capsys):
    finding = finding_from(random_study(seed) if seed < 42 else random_trial(seed))
    edits = every_kind_of_edit(random.Random(seed), finding)
    session = edited(finding, edits + [("outcome", "o1")] * (seed > 55))
    reading, slots, finding = session.reading, screen_of(session).slots, session.finding
    result = explorer.Result(reading)
    (tmp_path / "reading.json").write_text(result.saved())
    words = shlex.split(command_line(reading), comments=True)[1:]
    words = [str(tmp_path / word) if word == "reading.json" else word for word in words]
    assert main([*words, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)

    # The command's options are rounded to seven figures.
    assert printed["p_benefit"] == pytest.approx(reading.answer.benefit, abs=1e-4)
    assert printed["verdict"] == reading.answer.verdict
    assert printed["headline"] == text_of(slots["headline"])
    assert " ".join(printed["plain"]) == text_of(slots["plain"])
    sheet = list(csv.reader(numbers_csv(reading).splitlines()))
    table = {row[0]: row[3] for row in sheet[: sheet.index([])]}
    is_of_a_cause = finding.causal and finding.measure != "proportion"
    better = "any benefit" if is_of_a_cause else "a better result"
    assert float(table[f"Chance of {better}"]) == pytest.approx(printed["p_benefit"], abs=1e-4)
    assert float(table["Best estimate (median)"]) == pytest.approx(
        printed["posterior"]["median"], rel=1e-3, abs=1e-6
    )
    assert (table["Doubts"] != "") == (reading.settings.doubts is not None)

    chance, verdict = (
        percent(reading.answer.benefit),
        verdict_name(reading.finding, printed["verdict"]),
    )
    handout = text_of(result.handout())
    assert printed["headline"] in handout and f"{better.capitalize()} {chance}" in handout
    assert percent_finely(reading.answer.benefit) in panel_text(session, "numbers", "panel")
    session.panel = "others"
    cells = screen_of(session).slots["others.0"].partition("Yours, as now set")[2].split("\t")
    assert cells[2] == verdict
    chance = percent(1 - reading.answer.benefit) if reading.finding.role == "harm" else chance
    assert cells[3] == chance.replace("over ", ">").replace("under ", "<")
    if finding.measure == "proportion":
        return
    interval = change_range_text(reading.family.scale, reading.posterior)
    doubts = panel_text(session, "doubts", "doubts.words")
    assert f"“{verdict}”" in doubts and interval in doubts and interval in handout

    refusal, panel = fact_box_refusal(reading), panel_text(session, "patient", "patient.words")
    assert ("cannot hold at" in panel) <= (refusal != "")
    page = "" if refusal else text_of(result.patient_page())
    crowd = re.search(r"Of ([\d,]+) people", slots["outcomes"])
    lines = sheet[sheet.index([]) + 2 :]
    for row, outcome, line in zip(rows_of(reading), printed["outcomes"], lines, strict=True):
        assert float(line[8]) == pytest.approx(outcome["p_benefit"], abs=1e-4)
        without, treated, difference = (
            text_of(slots[f"row.{row.finding.position}.{name}"])
            for name in ("without", "treated", "difference")
        )
        assert f"{without} {treated}" in handout
        if outcome["treated_risk"] is None or treated == "–":
            continue
        exact, size = outcome["treated_risk"]["median"], float(crowd[1].replace(",", ""))
        assert float(line[13]) == pytest.approx(exact, abs=1e-4)
        assert float(treated.replace(",", "")) == pytest.approx(size * exact, abs=1.01)
        if row is reading:
            assert re.search(rf": {without} (in|per) {crowd[1]} with .* and {treated} with", panel)
        if page:
            assert re.search(rf": {without} (in|per) {crowd[1]}\. [^.]*: {treated}\.", page)
            assert ("roughly" in difference) <= ("as rough" in page)
    if printed["p_net_benefit"] is not None:
        said = f"({percent(printed['p_net_benefit'])}) that the good outweighs"
        assert said in panel_text(session, "weigh", "weigh.words")
        assert said in page or refusal


def test_doubts_reach_the_patients_panel_and_page_alike():
    edits = [("prior.low", "0.762"), ("prior.high", "1.85"), ("patient.risk", "55")]
    edits += [("doubts.blinding", "no"), ("doubts.fit", "unsure"), ("doubts.weight", "70")]
    session = edited(Library().finding("eolia"), edits)
    assert ": 2 more (" in panel_text(session, "patient", "patient.words")
    assert "46 in 100" not in (page := explorer.Result(session.reading).patient_page())
    assert "Standard ventilation: 55 in 100. Early ECMO: 57." in page


def test_a_result_that_cannot_hold_in_full_says_so_on_the_patients_page():
    assert "cannot hold in full" in explorer.read("65-trial", baseline_risk=0.04).patient_page()


CONTROL_ALONE = {"prior_beta": (1, 1), "control_prior_beta": (55, 45)}


def test_a_prior_on_the_control_arm_alone_counts_everywhere():
    result = explorer.read("eolia", **CONTROL_ALONE)
    assert "believed beforehand" in result.patient_page()
    barely = explorer.read("eolia", study_weight=0.999, **CONTROL_ALONE)
    assert barely.p_benefit == pytest.approx(result.p_benefit, abs=1e-4)
    tipping = result.as_dict()["tipping_bias"]
    short, past = (explorer.read("eolia", bias=k * tipping, **CONTROL_ALONE) for k in (0.98, 1.02))
    assert tipping > 0 and short.verdict == result.verdict != past.verdict


def test_the_bayes_factor_of_two_beta_priors_matches_the_closed_form():
    first, shared = stats.betabinom(20, 2, 3), stats.beta(2 + 30, 3 + 20)
    rates = shared.ppf((np.arange(20_000) + 0.5) / 20_000)
    none = np.mean(stats.binom.pmf(4, 20, rates) * stats.binom.pmf(11, 25, rates))
    expected = first.pmf(4) * stats.betabinom(25, 30, 20).pmf(11) / none
    study = counts("RR", 4, 20, 11, 25)
    result = explorer.read(study, prior_beta=(2, 3), control_prior_beta=(30, 20))
    assert result.as_dict()["bayes_factor"] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("measure", ["OR", "RR", "RD"])
def test_doubts_about_two_beta_priors_match_a_simulated_bias(measure):
    rng, draws = np.random.default_rng(3), 400_000
    treated, control = rng.beta(8, 12, draws), rng.beta(55, 45, draws)
    size = 3 if measure == "RD" else np.log(1.1)
    bias = rng.normal(-size, size, draws)
    odds = treated / (1 - treated) * np.exp(bias)
    seen = {"RD": treated + bias / 100, "RR": treated * np.exp(bias), "OR": odds / (1 + odds)}
    weights = stats.binom.pmf(44, 124, seen[measure].clip(0, 1)) * stats.binom.pmf(57, 125, control)
    amount = 3 if measure == "RD" else 10
    result = explorer.read(
        counts(measure, 44, 124, 57, 125),
        prior_beta=(8, 12),
        control_prior_beta=(55, 45),
        bias=amount,
        bias_sd=amount,
        study_weight=0.7,
    )
    # Effective counts match the bias's mean and variance, not its whole shape.
    expected = np.average(treated < control, weights=weights**0.7)
    assert result.p_benefit == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("table", [(44, 124, 57, 125), (0, 50, 3, 34), (900, 9000, 1100, 9000)])
@pytest.mark.parametrize("bias_sd", [1, 15, 200])
def test_a_blurred_likelihood_matches_direct_integration(table, bias_sd):
    study, ends = counts("RR", *table), (0.5, 1.5)
    result = explorer.read(study, prior_interval=ends, bias=5, bias_sd=bias_sd)
    # The study informs effect + bias, whose prior is normal; the effect follows by regression.
    mean, sd, blur = np.mean(np.log(ends)), np.log(3) / 3.919928, np.log1p(bias_sd / 100)
    both = np.hypot(sd, blur)
    wide = np.exp(mean - np.log(1.05) + np.array([-1.959964, 1.959964]) * both)
    biased = explorer.read(study, prior_interval=tuple(wide)).reading.beliefs.after
    cuts = np.linspace(biased.quantile(1e-9), biased.quantile(1 - 1e-9), 4001)
    shares, slope = np.diff([biased.cdf(cut) for cut in cuts]), (sd / both) ** 2
    centres = mean + slope * ((cuts[1:] + cuts[:-1]) / 2 - mean + np.log(1.05))
    expected = shares @ stats.norm.cdf(0, centres, np.sqrt(slope) * blur)
    assert result.p_benefit == pytest.approx(expected, abs=1e-4)
