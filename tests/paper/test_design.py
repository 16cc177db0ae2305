"""Whether a paper's groups were randomised. Every text here is invented."""

import json
import re

import pytest

import explorer
from explorer.applet.view.command import command_line
from explorer.applet.view.screen import screen_of
from explorer.applet.view.session import Session
from explorer.applet.view.stored import Options
from explorer.applet.words.plain import plain_answer
from explorer.cli import main
from explorer.errors import InputError
from explorer.paper.files import doubts
from explorer.paper.forms.prefill import draft_of
from explorer.paper.forms.studies import study_from

RESULT = " Dementia was rarer with velmastat (hazard ratio 0.62; 95% CI 0.50 to 0.77)."
CLOSE = " Falls were as common. So were fractures. Nobody was lost. Costs were alike. Few stopped."


def the_result(methods, after=""):
    (found,) = explorer.parse(methods + RESULT + after).candidates
    return found


@pytest.mark.parametrize(
    "methods",
    [
        "In this retrospective cohort study we followed 8,200 adults with gout.",
        "We did a nested case–control study.",
        "We matched users to others by propensity score.",
        "This was a non-randomised trial in 200 adults.",
        "Methods: A randomized sample of 900 adults was studied.",
        "Adults were randomly divided into two groups by odd and even hospital numbers.",
        "Methods: We followed those who declined randomisation in a trial.",
        "We used data from the ASH randomised trial of aspirin, in which drug use was recorded.",
        "We compared 140 adults with the placebo group of an earlier trial.",
        "We used Mendelian randomization.",
        "We linked the national registry to pharmacy records.",
        "Methods: We studied 900 adults who were seen at one hospital.",
        "Methods: We studied 900 randomly selected adults.",
        "Methods: Adults were randomly divided into training and validation sets.",
        "Randomised trials have been small. We studied a cohort of 900 adults.",
        "We emulated a target trial, because randomised evidence is lacking.",
        "In a secondary analysis of a randomised trial, we sought the association between "
        "velmastat use and dementia.",
        "We did a meta-analysis of 9 cohort studies.",
        "Our systematic review took in randomised trials and observational studies.",
    ],
)
def test_groups_that_chance_did_not_pick_give_only_a_link(methods):
    found = the_result(methods)
    assert doubts.NOT_SHOWN_RANDOMISED in found.cautions
    assert not explorer.confirm(found, better="lower").randomised


@pytest.mark.parametrize(
    "methods",
    [
        "",
        "We randomly assigned 900 adults to velmastat or usual care.",
        "Cohort studies suggest a benefit. We did a double-blind trial.",
        "Methods: In this registry-based randomised trial, 900 consecutive adults took part.",
        "Adults from a prospective cohort were randomised to velmastat or usual care.",
        "Methods: This was a placebo-controlled trial. It was retrospectively registered.",
        "Methods: Randomly selected villages were randomly allocated to velmastat or nothing.",
        "In a post hoc analysis of a trial, adults had been randomised to velmastat or usual care.",
        "Design: Randomised controlled trial nested within a prospective cohort study.",
        "Methods: Adults were allocated by minimisation to velmastat or usual care.",
        "Our systematic review found 12 RCTs. We had planned to include non-randomised studies.",
        "The trial's model allowed for risk factors.",
        "We did a meta-analysis of 9 randomised trials.",
    ],
)
def test_a_trial_is_still_read_as_one(methods):
    assert explorer.confirm(the_result(methods), better="lower").randomised


def test_a_call_for_a_trial_does_not_make_one():
    found = the_result("Methods: We studied 900 adults.", f"{CLOSE} We urge a randomised trial.")
    assert doubts.NOT_SHOWN_RANDOMISED in found.cautions


def test_the_plain_answer_claims_no_cause():
    found = the_result("We did a cohort study.")
    study = explorer.confirm(found, better="lower", treatment="velmastat")
    assert plain_answer(explorer.read(study).reading)[:2] == [
        "The chance of dementia is almost certainly lower with velmastat.",
        "This can show a link, but not what causes it.",
    ]


@pytest.mark.parametrize("figures", ["0.7 0.6 0.82", "1.4 1.2 1.63", "0.9 0.6 1.35"])
def test_a_typed_link_has_no_benefit_or_harm_in_its_verdict_or_plots(figures, capsys):
    estimate, *interval = figures.split()
    typed = ["--measure", "HR", "--better", "lower", "--estimate", estimate, "--interval"]
    typed += [*interval, "--mcid", "0.9", "--not-randomised"]
    main(["read", *typed, "--json"])
    printed = json.loads(capsys.readouterr().out)
    said = " ".join([printed["headline"], *printed["plain"], *printed["explanation"]])
    assert "not what causes it" in said and not re.search("benefit|harm", said)

    given = dict(zip(("estimate", "low", "high"), figures.split(), strict=True))
    study = explorer.from_form("interval", measure="HR", better="lower", randomised="no", **given)
    session = Session(explorer.read(study).reading.finding, None, Options())
    session.edit("mcid.size", "0.9", False)
    shown = re.sub("<[^>]*>", " ", " ".join(screen_of(session).slots.values()))
    assert "meaningfully better" in shown
    assert not re.findall("(?i)(?:important|some|any|of) (?:benefit|harm)", shown)
    assert "--not-randomised" in command_line(session.reading)


def test_a_patients_page_promises_nothing_from_a_link(tmp_path):
    pages = {}
    for randomised in ("yes", "no"):
        study = explorer.confirm(the_result(""), better="lower", randomised=randomised)
        explorer.save_study(study, path := tmp_path / "study.toml")
        page = tmp_path / "page.html"
        main(["read", str(path), "--baseline-risk", "0.2", "--patient-page", str(page)])
        pages[randomised] = page.read_text("utf-8")
    for causal in ("people treated, one fewer", "What is the effect of"):
        assert causal in pages["yes"]
        assert causal not in pages["no"]
    assert "Is there a link between" in pages["no"]


def test_the_reader_has_the_last_word():
    found = the_result("We did a cohort study.")
    trial = explorer.confirm(found, better="lower", randomised="yes")
    assert (trial.randomised, trial.cautions) == (True, ())
    figures = {"measure": "HR", "estimate": 0.62, "low": 0.5, "high": 0.77}
    typed = explorer.from_form("interval", better="lower", randomised="no", **figures)
    assert not typed.randomised
    assert not study_from(draft_of(typed)).randomised
    with pytest.raises(InputError, match="randomised=no"):
        explorer.confirm(found, better="lower", randomised="perhaps")


@pytest.mark.parametrize(
    "said",
    [
        "Old age (OR 1.10, 95% CI 1.02-1.19) and gout (OR 1.28, 95% CI 1.05-1.57) were "
        "independently associated with a higher risk of falls.",
        "The risk factors for falls were old age (OR 1.10, 95% CI 1.02-1.19) and gout (OR 1.28, "
        "95% CI 1.05-1.57).",
    ],
)
def test_a_risk_factor_is_not_the_outcome(said):
    found = explorer.parse(f"We did a cohort study. {said}").candidates
    assert [each.outcome for each in found] == ["falls", "falls"]
    assert found[1].treatment == "gout"


def test_an_exposure_that_opens_the_sentence_is_not_the_outcome():
    said = "Use of velmastat was significantly associated with reduced falls (OR 0.71; 0.55-0.92)."
    assert explorer.parse(f"We did a cohort study. {said}").candidates[0].outcome == "falls"


@pytest.mark.parametrize("opening", ["This was a post hoc analysis of a trial. ", ""])
def test_users_and_non_users_are_not_a_trials_arms(opening):
    found = explorer.parse(
        f"{opening}Patients were randomised to velmastat or placebo. The primary outcome was "
        "stroke. Stroke occurred in 300 of 3000 antacid users and 450 of 6000 non-users (adjusted "
        "HR 1.30, 95% CI 1.12 to 1.51)."
    )
    assert {each.arms for each in found.listed} == {("", "")}
    for each in found.listed:
        assert not explorer.confirm(each, better="lower").randomised


@pytest.mark.parametrize(
    "results",
    [
        "Velmastat use was associated with hip fracture (crude HR 1.62, 95% CI 1.48 to 1.77), but "
        "not after adjustment (adjusted HR 1.08, 95% CI 0.97 to 1.20).",
        "The crude hazard ratio for hip fracture was 1.62 (95% CI 1.48 to 1.77). After adjustment "
        "for frailty, the association was attenuated (hazard ratio 1.08, 95% CI 0.97 to 1.20).",
    ],
)
def test_a_cohorts_crude_estimate_gives_way_to_the_adjusted(results):
    found = explorer.parse(f"In this cohort study, the primary outcome was hip fracture. {results}")
    assert [(each.outcome, each.role == "primary") for each in found.listed] == [
        ("hip fracture (unadjusted)", False),
        ("hip fracture", True),
    ]
