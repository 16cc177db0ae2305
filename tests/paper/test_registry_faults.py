"""Records and reviews whose figures could be misread. All are invented."""

import io
import itertools
import json
import zipfile
from pathlib import Path

import pytest

import explorer
from explorer.cli import main
from explorer.evidence.finding import likelihood_of
from explorer.paper.files.doubts import NOT_RANDOMISED
from explorer.paper.forms.prefill import draft_from
from explorer.paper.sources import results_in_file
from explorer.pooling.files.revman import read_review

FAULTS = Path(__file__).parents[1] / "data/faults"


def listed(name):
    return explorer.parse(FAULTS / name).listed


def record(name="registry-active-comparator.json"):
    """With its first outcome, for editing."""
    whole = json.loads((FAULTS / name).read_text("utf-8"))
    return whole, whole["resultsSection"]["outcomeMeasuresModule"]["outcomeMeasures"][0]


def first_in(whole):
    return explorer.parse(json.dumps(whole)).listed[0]


@pytest.mark.parametrize("control", ["Usual care", "Oldaban"])
def test_the_arms_medians_settle_it_whatever_the_order_and_types_of_the_groups(control):
    types = itertools.permutations(["ACTIVE_COMPARATOR", "EXPERIMENTAL", "OTHER"], 2)
    for kinds, step, is_inverse in itertools.product(types, (1, -1), (False, True)):
        whole, outcome = record()
        arms = whole["protocolSection"]["armsInterventionsModule"]["armGroups"]
        arms[0]["type"], arms[1]["type"] = kinds
        arms[1]["label"] = outcome["groups"][1]["title"] = control
        [analysis] = outcome["analyses"]
        analysis["groupIds"], outcome["groups"] = (
            analysis["groupIds"][::step],
            outcome["groups"][::step],
        )
        if is_inverse:
            analysis |= {"paramValue": "1.54", "ciLowerLimit": "1.18", "ciUpperLimit": "2.00"}
        study = explorer.confirm(first_in(whole), better="lower")
        ratio = study.result.estimate ** (1 if study.treatment == "drug" else -1)
        assert ratio == pytest.approx(0.65, abs=0.001)
        assert study.treatment == "drug" or control == "Oldaban"


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("", ("drug", "")),
        ("Drug vs. Oldaban", ("drug", "forward")),
        ("Oldaban - Drug", ("oldaban", "forward")),
    ],
)
def test_with_no_figures_and_no_control_the_words_settle_it_or_the_reader_is_asked(
    comment, expected
):
    whole, outcome = record()
    outcome["groups"][1]["title"], outcome["classes"] = "Oldaban", []
    outcome["analyses"][0]["estimateComment"] = comment
    typed = draft_from(first_in(whole)).typed
    assert (typed["treatment"], typed["order"]) == expected


def test_an_observational_record_is_not_taken_as_randomised():
    assert NOT_RANDOMISED in listed("registry-observational.json")[0].cautions


def test_a_ratio_in_per_cent_is_known_by_its_name_or_by_the_arms():
    found = listed("registry-ratio-in-percent.json")
    figures = [(each.estimate, each.low, each.high, each.level) for each in found]
    assert figures == [(0.95, 0.88, 1.0256, 90), (1.04, 0.96, 1.1267, 90)]


def test_a_ratio_that_may_be_in_per_cent_is_asked_about():
    whole, outcome = record("registry-ratio-in-percent.json")
    outcome["classes"] = []
    with pytest.raises(explorer.InputError, match="ratio_in=100"):
        explorer.confirm(first_in(whole), better="lower")
    assert explorer.confirm(first_in(whole), better="lower", ratio_in=100).result.estimate == 0.95


def test_each_parameter_is_read_on_its_own_scale():
    studies = [
        explorer.confirm(each, better="lower") for each in listed("registry-parameters.json")
    ]
    assert [(s.outcome, s.measure, s.result.estimate, s.unit) for s in studies] == [
        ("number of responders", "RD", 15, ""),
        ("median time to recovery", "MD", -2, "days"),
        ("cure", "RD", 2, ""),
        ("response", "RD", 15, ""),
        ("pain", "MD", -1, "points"),
        ("ulcer size", "MD", -20, "%"),
        ("percent change in LDL", "MD", -38, "percentage points"),
        ("survival at one year", "RD", 10, ""),
    ]
    assert likelihood_of(studies[2]).spread == pytest.approx(4.08, abs=0.005)
    assert studies[4].result.level == 0.95


@pytest.mark.parametrize(("high", "expected"), [("10.0", (10, 95, None)), ("100", (None, 97.5, 1))])
def test_pasted_one_sided_limits_are_read_as_a_records_are(high, expected):
    text = f"Cure was similar (risk difference, 2.0%; one-sided 97.5% CI, -6.0 to {high})."
    [found] = explorer.parse(text).candidates
    assert (found.high, found.level, found.sides) == expected


def test_a_primary_outcome_is_shown_however_long_the_list(tmp_path, capsys):
    whole, outcome = record("registry-parameters.json")
    module = whole["resultsSection"]["outcomeMeasuresModule"]
    derived = module["outcomeMeasures"][4]
    empty = {"type": "PRIMARY", "title": "Vigour"}
    module["outcomeMeasures"] = [*[outcome | {"type": "SECONDARY"}] * 60, derived, empty]
    (tmp_path / "r.json").write_text(json.dumps(whole))
    main(["parse", str(tmp_path / "r.json")])
    reason, first, *_ = capsys.readouterr().out.split("\n\n")
    assert reason == "The primary outcome “Vigour” gives no result: no figures are posted."
    assert first.startswith("61. Difference in means −38")


@pytest.mark.parametrize(
    ("measure", "swapped", "expected"),
    [
        # Katz's interval for 30/300 against 60/300.
        ("Risk Ratio", "1.125,1.051042,1.204162", (0.5, 0.333, 0.752)),
        ("Odds Ratio", "2.25,1.4,3.6", (0.444, 0.278, 0.714)),
        ("Risk Difference", "0.1,0.04,0.16", (-10, -16, -4)),
    ],
)
def test_a_total_of_non_events_is_restated_for_the_outcome_named(measure, swapped, expected):
    text = (FAULTS / "revman-swapped-events.csv").read_text("utf-8")
    text = text.replace("Risk Ratio", measure).replace("1.125,1.051042,1.204162", swapped)
    [found] = results_in_file(text.encode()).candidates
    assert results_in_file(text.replace("non-event", "non event").encode()).candidates == (found,)
    assert found.outcome == "death"
    assert (found.estimate, found.low, found.high) == pytest.approx(expected, rel=0.01)


def test_revman_5_shows_its_level_by_its_z():
    text = (
        "Comparison Number,Outcome Number,Subgroup Number,Name,Data Type,Effect Measure,"
        "Effect Estimate,SE,CI Start,CI End,Z\n1,1,0,Pain,IV,MD,-2,,-4.576,0.576,2\n"
        "1,1,0,Ash,,,-2,1,-4.576,0.576,\n"
    )
    [pain] = read_review(text.encode())
    assert (pain.pooled.level, pain.trials[0].results[0].standard_error) == (0.99, 1)


def test_a_package_lists_its_trials_and_asks_which_ratio_they_are():
    alpha = listed("revman-package.zip")[0]
    with pytest.raises(explorer.InputError, match="measure=HR"):
        explorer.confirm(alpha, better="lower")
    assert explorer.confirm(alpha, better="lower", measure="HR").result.standard_error == 0.15


def test_a_package_that_unpacks_too_far_is_refused_unread():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("data-rows.csv", bytes(26_000_000))
    with pytest.raises(explorer.InputError, match="25 MB"):
        results_in_file(content.getvalue())


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_record_saved_by_windows_reads_the_same(encoding):
    text = (FAULTS / "registry-observational.json").read_text("utf-8").replace("Statin", "Müsli")
    assert results_in_file(text.encode(encoding)) == results_in_file(text.encode())


@pytest.mark.parametrize(
    ("name", "measure"),
    [
        ("Mean difference in duration", "MD"),
        ("LS mean difference in concentration", "MD"),
        ("Mean difference in the ratio", "MD"),
        ("Difference in hazard rates", "MD"),
        ("Standardized risk difference", "RD"),
        ("Ratio of geometric means", "ROM"),
        ("Treatment difference (geometric mean ratio)", "ROM"),
        ("Treatment difference: hazard ratio", "HR"),
    ],
)
def test_a_posted_difference_is_not_taken_for_a_ratio(name, measure):
    whole, outcome = record()
    outcome["analyses"][0]["paramType"] = name
    assert first_in(whole).measure == measure


def with_harms(*titles):
    whole, _ = record()
    groups = [
        {"id": f"E{i}", "title": title, "seriousNumAffected": 5 + i, "seriousNumAtRisk": 100}
        for i, title in enumerate(titles)
    ]
    whole["resultsSection"]["adverseEventsModule"] = {"eventGroups": groups}
    harms = explorer.parse(json.dumps(whole)).listed[1:]
    return [(each.treatment, each.control) for each in harms]


def test_groups_of_different_periods_are_not_compared():
    assert with_harms("Drug (open-label extension)", "Drug", "Placebo") == [("drug", "placebo")]
    assert with_harms("Drug", "Placebo", "OLE: drug", "OLE: placebo to drug") == [
        ("drug", "placebo")
    ]
    assert with_harms("Part 1: placebo", "Part 1: drug", "Part 2: drug", "Part 2: placebo") == [
        ("part 1: drug", "part 1: placebo"),
        ("part 2: drug", "part 2: placebo"),
    ]
    assert with_harms("Part A: low", "Part B: high", "Placebo") == [
        ("part A: low", "placebo"),
        ("part B: high", "placebo"),
    ]


def test_a_later_row_shows_that_proportions_are_in_per_cent():
    whole, outcome = record()
    outcome |= {"title": "Rash", "paramType": "NUMBER", "analyses": []}
    outcome["unitOfMeasure"] = "proportion of participants"
    outcome["classes"] = [
        {
            "categories": [
                {
                    "measurements": [
                        {"groupId": "OG000", "value": one},
                        {"groupId": "OG001", "value": other},
                    ]
                }
            ]
        }
        for one, other in [("0.500", "1.000"), ("12.5", "20.0")]
    ]
    assert (first_in(whole).events_a, first_in(whole).events_b) == (1, 2)


@pytest.mark.parametrize(
    ("title", "kind", "unit", "values", "risks"),
    [
        ("Stroke", "COUNT_OF_PARTICIPANTS", "Participants", ("40", "60"), (0.2, 0.3)),
        ("Overall Survival", "NUMBER", "percentage of participants", ("80", "70"), (0.2, 0.3)),
        ("Overall Survival", "COUNT_OF_PARTICIPANTS", "Participants", ("40", "60"), (None, None)),
        ("Strokes", "NUMBER", "Events", ("40", "60"), (None, None)),
    ],
)
def test_a_posted_ratio_keeps_the_arms_risks(title, kind, unit, values, risks):
    whole, outcome = record()
    outcome |= {"title": title, "paramType": kind, "unitOfMeasure": unit}
    for each, value in zip(
        outcome["classes"][0]["categories"][0]["measurements"], values, strict=True
    ):
        each["value"] = value
    study = explorer.confirm(first_in(whole), better="lower")
    assert (study.treated_risk, study.control_risk) == pytest.approx(risks)


@pytest.mark.parametrize(
    ("posted", "measure"), [(("1.44", "0.95", "2.18"), "ROM"), (("6.2", "1.1", "11.3"), "MD")]
)
def test_a_ratio_of_geometric_means_posted_as_a_difference_is_known_by_the_arms(posted, measure):
    whole, outcome = record()
    outcome |= {"title": "Titre", "paramType": "GEOMETRIC_MEAN", "unitOfMeasure": "units"}
    names = ("paramValue", "ciLowerLimit", "ciUpperLimit")
    outcome["analyses"][0] |= dict(zip(names, posted, strict=True))
    outcome["analyses"][0]["paramType"] = "Mean Difference (Final Values)"
    assert first_in(whole).measure == measure


@pytest.mark.parametrize("field", ["groupDescription", "estimateComment", "pValueComment"])
def test_a_one_sided_p_value_gives_no_precision_wherever_that_is_said(field):
    whole, outcome = record()
    outcome["analyses"][0] |= {"ciLowerLimit": "", "ciUpperLimit": "", "pValue": "0.03"}
    assert first_in(whole).p == 0.03
    outcome["analyses"][0][field] = "A one-sided test"
    assert not explorer.parse(json.dumps(whole)).listed


def test_a_record_with_too_many_results_keeps_the_first_and_says_so(monkeypatch):
    text = (FAULTS.parent / "invented_registry_record.json").read_text("utf-8")
    whole = explorer.parse(text)
    monkeypatch.setattr("explorer.paper.files.registry.reader.MOST_LISTED", 1)
    cut = explorer.parse(text)
    first_harm = next(each for each in whole.listed if each.role == "harm")
    assert list(cut.listed) == [whole.listed[0], first_harm]
    assert cut.missing[-2:] == (
        "The outcomes are read only as far as their first 1 results.",
        "Only the 1 results of the commonest harms are listed.",
    )
