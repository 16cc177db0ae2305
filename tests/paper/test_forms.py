import csv
import math
from dataclasses import replace
from pathlib import Path

import pytest
from scipy import stats

import explorer
from explorer.errors import InputError
from explorer.evidence.finding import likelihood_of
from explorer.evidence.study import read_study_file
from explorer.evidence.study_writing import as_toml
from explorer.paper.api import confirm, parse
from explorer.paper.files import doubts
from explorer.paper.files.candidates import Candidate
from explorer.paper.forms.catalogue import FORMS
from explorer.paper.forms.draft import Draft, FieldError
from explorer.paper.forms.figures import ASSUMED_ESTIMATE, ASSUMED_LEVEL
from explorer.paper.forms.prefill import draft_from, draft_of
from explorer.paper.forms.studies import read_back, study_from
from explorer.paper.forms.swapping import with_figures_turned
from explorer.resources import STUDIES

CORPUS = Path(__file__).parents[3] / "shared/data/studies/corpus_sample.csv"
FILLED = {
    "interval": "measure=HR estimate=0·74 low=0,61 high=0.90 level=95%",
    "standard_error": "measure=MD estimate=−4.1 standard_error=1.5 unit=points",
    "p_value": "measure=OR estimate=0.7 p_value=.021",
    "one_sided": "measure=RD estimate=0.6 limit=2.7 level=95",
    "counts": "measure=RR events_t=0 n_t=10,482 events_c=4 n_c=10455",
    "means": "measure=MD mean_t=3.1 spread_t=1.8 n_t=60 mean_c=4 spread_c=2 n_c=58 spread_kind=sd",
    "cases": "measure=IRR events_t=8 time_t=2214 events_c=162 time_c=2222",
    "efficacy": "measure=RR efficacy=72 low=55 high=82.6 level=95",
    "ordinal": "measure=OR levels=0,1,2 counts_t=12;30;1,008 counts_c=20;41;990",
    "proportion": "measure=proportion events=14 n=70 reference_rate=10",
}


def filled(form, **changes):
    typed = dict(each.split("=") for each in FILLED[form].split())
    return study_from(Draft(form=form, typed=typed | {"better": "lower"} | changes))


def pasted(text, **changes):
    found = parse(text)
    draft = draft_from((found.candidates + found.leads)[0])
    typed = {**draft.typed, "better": "lower", **changes}
    return study_from(Draft(form=draft.form, typed=typed, cautions=draft.cautions))


def saved_and_read(study, folder):
    path = folder / "study.toml"
    path.write_text(as_toml(study), encoding="utf-8")
    return read_study_file(path)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_saves_as_a_study_file_that_reads_back_whole(form, tmp_path):
    study = filled(form, title='A "quoted"\\ title\n[result]', treatment="β-blocker", citation="x")

    assert saved_and_read(study, tmp_path) == study


def test_every_library_study_survives_saving(tmp_path):
    for path in STUDIES.glob("*.toml"):
        study = read_study_file(path)
        assert saved_and_read(study, tmp_path) == study


@pytest.mark.parametrize("level", [80, 90, 96.7, 99])
def test_the_printed_level_sets_the_standard_error(level):
    error = likelihood_of(filled("interval", level=str(level))).spread

    low, high = stats.norm.interval(level / 100, scale=error)
    assert high - low == pytest.approx(math.log(0.90 / 0.61))


def test_a_one_sided_limit_has_all_its_tail_on_one_side():
    error = filled("one_sided").result.standard_error

    assert stats.norm.cdf(2.7, 0.6, error) == pytest.approx(0.95, abs=1e-6)


def test_an_exact_p_value_is_recovered_from_the_likelihood():
    likelihood = likelihood_of(filled("p_value"))

    assert 2 * stats.norm.cdf(likelihood.centre / likelihood.spread) == pytest.approx(0.021)


def test_standard_errors_of_arms_give_the_same_answer_as_their_deviations():
    errors = {"spread_t": str(1.8 / 60**0.5), "spread_c": str(2 / 58**0.5), "spread_kind": "se"}
    expected = likelihood_of(filled("means")).spread

    assert likelihood_of(filled("means", **errors)).spread == pytest.approx(expected, rel=1e-5)
    without_sizes = filled("means", **errors, n_t="", n_c="")
    assert likelihood_of(without_sizes).spread == pytest.approx(expected, rel=1e-5)


def test_efficacy_becomes_a_ratio_with_its_limits_exchanged():
    result = filled("efficacy").result

    assert (result.estimate, result.low, result.high) == (0.28, 0.174, 0.45)


def test_reversing_the_comparison_mirrors_the_likelihood():
    forward, back = (
        likelihood_of(filled("interval", order=each)) for each in ("forward", "reversed")
    )

    assert (back.centre, back.spread) == pytest.approx((-forward.centre, forward.spread), rel=1e-4)


def test_what_is_assumed_is_said():
    assert filled("interval").cautions == ()
    assert filled("interval", level="").cautions == (ASSUMED_LEVEL,)
    assert filled("interval", estimate="").cautions == (ASSUMED_ESTIMATE,)
    coarse = filled("interval", estimate="1.0", low="1.0", high="1.1")
    assert coarse.cautions == (doubts.DOUBTS["rounding"],)


@pytest.mark.parametrize(
    ("form", "name", "typed", "message"),
    [
        ("interval", "estimate", "1.2", "outside its interval"),
        ("interval", "high", "0.5", "above the lower limit"),
        ("interval", "low", "-0.6", "above zero"),
        ("interval", "level", "0.95", "between 50 and 99.99"),
        ("interval", "low", "abc", "must be a number"),
        ("interval", "better", "", "which direction"),
        ("p_value", "p_value", "<0.001", "cannot be a bound"),
        ("counts", "events_c", "20000", "cannot exceed"),
        ("counts", "events_c", "4.5", "whole number"),
        ("means", "spread_kind", "", "needs an answer"),
        ("efficacy", "high", "100", "give the events"),
        ("proportion", "reference_rate", "0", "between 0 and 100"),
    ],
)
def test_a_bad_field_is_named(form, name, typed, message):
    with pytest.raises(FieldError, match=message) as refusal:
        filled(form, **{name: typed})

    assert refusal.value.field == name


def test_a_fall_printed_as_positive_becomes_negative():
    result = pasted(
        "Pressure was 3.3 mm Hg (95% CI 1.1 to 5.5) lower with salt than without."
    ).result

    assert (result.estimate, result.low, result.high) == (-3.3, -5.5, -1.1)


def test_a_control_printed_first_goes_in_the_control_fields():
    study = pasted("Rash occurred in 9/50 in the placebo group and 3/52 in the cream group.")

    assert (study.treatment, study.result.events_t, study.result.n_c) == ("cream", 3, 50)


def test_a_risk_difference_with_no_unit_waits_to_be_told_its_scale():
    text = "RD -0.04, 95% CI -0.07 to -0.01"
    with pytest.raises(FieldError, match="The difference’s unit"):
        pasted(text)

    assert pasted(text, per="1").result.estimate == -4


def test_trailing_zeros_survive_so_that_fine_figures_are_not_called_coarse():
    assert pasted("HR 0.70, 95% CI 0.60-0.80").cautions == ()
    assert pasted("HR 0.7, 95% CI 0.6-0.8").cautions == (doubts.DOUBTS["rounding"],)


@pytest.mark.parametrize("form", ["interval", "counts", "means", "cases", "one_sided"])
def test_swapping_the_arms_mirrors_the_result_and_favours_the_same_arm(form):
    draft = draft_of(filled(form, treatment="A1", control="B1"))
    other_way = replace(draft, typed={**draft.typed, "treatment": "B1", "control": "A1"})
    study, swapped = study_from(draft), study_from(with_figures_turned(other_way))

    assert likelihood_of(swapped).centre == pytest.approx(-likelihood_of(study).centre, rel=1e-3)
    assert read_back(swapped)[-3:] == read_back(study)[-3:]
    assert read_back(study_from(with_figures_turned(draft)))[-3:] != read_back(study)[-3:]


def test_every_library_study_comes_through_the_form_unchanged():
    for path in STUDIES.glob("*.toml"):
        study = read_study_file(path)
        assert study_from(draft_of(study)) == study


def test_an_early_stop_and_the_events_behind_an_estimate_reach_the_study():
    text = "The trial was stopped for benefit. 10/50 vs 20/50 died (RR 0.50, 95% CI 0.26-0.96)."
    study = confirm(parse(text).candidates[1], better="lower")

    assert (study.stopped_early, study.events, study.participants) == (True, 30, 100)


def test_one_end_of_a_two_sided_interval_leaves_half_the_tail():
    two_sided = pasted("It held (risk difference, 1.0%; upper limit of the 95% CI, 2.96).")
    one_sided = pasted(
        "It held (risk difference, 1.0%; upper limit of the one-sided 95% CI, 2.645)."
    )

    errors = [each.result.standard_error for each in (two_sided, one_sided)]
    assert errors == pytest.approx([1, 1], abs=1e-3)


def test_the_good_direction_is_never_filled_in():
    (found,) = parse("Death was rarer (HR 0.7, 95% CI 0.6-0.82).").candidates

    assert "better" not in draft_from(found).typed


def test_a_hazard_ratio_for_survival_is_read_back_as_the_hazard_of_death():
    study = pasted("Overall survival was longer with X1 than with Y1 (HR 0.70, 95% CI 0.60-0.82).")

    assert read_back(study) == (
        "As entered, the hazard of death was 30% lower with X1 than with Y1. "
        "Lower is better, so the result leans towards X1."
    )


def test_the_read_back_follows_the_good_direction():
    labels = {"treatment": "the drug", "control": "placebo"}

    assert read_back(filled("counts", **labels)).endswith("towards the drug.")
    assert read_back(filled("counts", **labels, better="higher")).endswith("towards placebo.")


@pytest.mark.skipif(not CORPUS.exists(), reason="the shared folder is not beside the checkout")
def test_real_results_survive_being_written_out_pasted_and_confirmed():
    with CORPUS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        if row["outcome_type"] == "binary":
            names = ("events_t", "n_t", "events_c", "n_c")
            text = (
                "It occurred in {events_t} of {n_t} on the drug vs {events_c} of {n_c} on placebo."
            )
        else:
            names = ("mean_t", "sd_t", "n_t", "mean_c", "sd_c", "n_c")
            text = "It was {mean_t} (SD {sd_t}; n = {n_t}) vs {mean_c} (SD {sd_c}; n = {n_c})."
        result = pasted(text.format(**row)).result
        assert [getattr(result, name) for name in names] == [float(row[name]) for name in names]


def test_a_scale_that_starts_at_zero_keeps_its_numbers():
    arms = {"counts_t": "20 40 60 30", "counts_c": "10 20 40 80"}
    study = explorer.from_form("ordinal", better="lower", levels="0 1 2 3", **arms)
    worst = explorer.read(study, cut="3").reading.others[0].finding
    assert (worst.tally.events_t, worst.tally.events_c) == (30, 80)
    with pytest.raises(InputError, match="4 names or numbers"):
        explorer.from_form("ordinal", better="lower", **arms)


@pytest.mark.parametrize(
    ("outcome", "event"),
    [
        ("progression free survival", "progression or death"),
        ("invasive disease–free survival", "recurrence or death"),
        ("graft survival", "graft failure"),
        ("breast cancer-specific survival", "death from breast cancer"),
        ("overall survival (OS) in people with high PD-L1", "death in people with high PD-L1"),
        ("median OS", "death"),
    ],
)
def test_a_hazard_ratio_for_any_survival_names_its_own_event(outcome, event):
    found = Candidate(measure="HR", estimate=0.7, low=0.6, high=0.82, outcome=outcome)
    assert explorer.confirm(found, better="lower").outcome == event


@pytest.mark.parametrize(("per", "points"), [("10,000 women", -0.042), ("100 000", -0.0042)])
def test_a_risk_difference_among_very_many_people(per, points):
    study = pasted(f"Deaths were rarer (risk difference, -4.2 per {per}; 95% CI, -7.0 to -1.4).")
    assert study.result.estimate == pytest.approx(points)


def test_a_count_grouped_with_points_is_thousands():
    figures = {"events_t": "1.000", "n_t": "12.000", "events_c": "1 200", "n_c": "12,000"}
    counts = explorer.from_form("counts", better="lower", **figures).result
    assert (counts.events_t, counts.n_t) == (1000, 12000)


@pytest.mark.parametrize(
    ("form", "fields", "advice"),
    [
        ("interval", {"measure": "RR", "estimate": "75%", "low": "62%", "high": "90%"}, "0.75"),
        ("interval", {"measure": "RD", "low": "1%", "high": "4%", "per": 1000}, "points"),
        ("p_value", {"measure": "HR", "estimate": 0.8, "p_value": "0.5%"}, "fraction"),
        ("counts", {"events_t": 12, "n_t": "30%", "events_c": 9, "n_c": 300}, "people"),
    ],
)
def test_a_per_cent_sign_is_not_dropped_where_it_changes_the_meaning(form, fields, advice):
    with pytest.raises(FieldError, match=f"cannot be a percentage.*{advice}"):
        explorer.from_form(form, better="lower", **fields)
