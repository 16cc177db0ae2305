"""The ways in which a pasted result could silently mislead. All figures are invented."""

import pytest

from explorer.errors import InputError
from explorer.paper.api import parse
from explorer.paper.files import doubts
from explorer.paper.files.reading import LONGEST_TEXT

ABSTRACT = """METHODS: We randomly assigned 1276 adults: 640 to velmaxaban and 636 to placebo. The
primary outcome was stroke or death. The noninferiority margin was 1.25.
RESULTS: In the subgroup with diabetes, the hazard ratio was 0·61 (95% CI 0·40–0·93). By day 90, a
primary outcome event had occurred in 147 of 636 patients (23.1%) in the placebo group and 112 of
640 (17.5%) in the velmaxaban group (hazard ratio, 0.74; 95% CI, 0.58 to 0.94). Bleeding occurred
in 32 patients (5.0%) in the velmaxaban group and 19 (3.0%) in the placebo group."""


def only(text):
    found = parse(text)
    (result,) = found.candidates + found.leads
    return result


def test_every_result_is_listed_in_order_with_its_own_words():
    found = parse(ABSTRACT).candidates

    assert [each.text for each in found] == [
        "hazard ratio was 0·61 (95% CI 0·40–0·93)",
        "147 of 636 patients (23.1%) in the placebo group and 112 of\n640 (17.5%)",
        "hazard ratio, 0.74; 95% CI, 0.58 to 0.94",
        "32 patients (5.0%) in the velmaxaban group and 19 (3.0%)",
    ]
    assert [each.section for each in found] == [
        "Subgroup",
        "Primary outcome",
        "Primary outcome",
        "Harm",
    ]


def test_arms_outcome_time_and_margin_are_offered_for_confirmation():
    _, counts, ratio, _ = parse(ABSTRACT).candidates

    assert (ratio.treatment, ratio.control) == ("velmaxaban", "placebo")
    assert (ratio.outcome, ratio.time_span, ratio.margin) == ("stroke or death", "by day 90", 1.25)
    assert counts.b_is_treated


def test_counts_beside_an_estimate_point_to_the_estimate():
    assert doubts.PREFER_ESTIMATE in parse(ABSTRACT).candidates[1].cautions


def test_an_estimate_that_neither_arms_counts_give_is_flagged():
    text = "Cure was seen in 10/50 in the old group and 20/50 in the new group (RR {})."

    assert doubts.AGAINST_ARMS in parse(text.format("5.0, 2.6-9.6")).candidates[1].cautions
    assert parse(text.format("0.5, 0.26-0.96")).candidates[1].cautions == ()


def test_only_the_figures_called_lower_are_falls():
    text = (
        "There were 13.4 (95% CI, 9.1-17.7) fewer minutes and 0.49 (0.17-0.81) additional visits."
    )

    assert [each.direction for each in parse(text).candidates] == ["reduction", None]


def test_sizes_that_are_not_known_to_be_the_arms_make_only_a_lead():
    text = "Of 640 on wards and of 636 at home, all replied. Falls hit 131 (20.5%) vs 100 (15.7%)."
    (lead,) = parse(text).leads

    assert (lead.events_a, lead.n_a, lead.events_b, lead.n_b) == (131, 640, 100, 636)


@pytest.mark.parametrize("design", ["cluster-randomised trial", "randomised crossover trial"])
def test_raw_counts_from_clusters_or_pairs_are_flagged(design):
    result = only(f"This was a {design}. Falls occurred in 10/50 with mats vs 20/52 without.")

    assert {doubts.IN_CLUSTERS, doubts.PAIRED} & set(result.cautions)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("RR 1.12, 95% CI 1.25 to 1.90", "estimate outside interval"),
        ("MD -0.51, 95% CI -0.61 to 0.41", "estimate off centre"),
        ("MD 4.1, 95% CI -6.0 to -2.2", "estimate outside interval"),
        ("OR 1.0, 95% CI 1.0 to 1.1", "rounding"),
        ("HR 0.99, P = 0.93", "rounding"),
        ("OR 0.06, 95% CI 0.00 to 0.54", "ratio not above zero"),
        ("RD -0.04, 95% CI -0.07 to -0.01", "scale not stated"),
        ("HR 0.70, P<0.001", "P bound only"),
        ("10 of 50 (30%) vs 20 of 50 (40%)", "percentage does not match count"),
    ],
)
def test_doubtful_figures_are_named(text, warning):
    result = only(text)

    assert result.warn == warning
    assert result.cautions


def test_a_lost_minus_is_not_repaired():
    assert only("MD 4.1, 95% CI -6.0 to -2.2").estimate == 4.1


@pytest.mark.parametrize("test", ["for noninferiority", "for interaction", "one-sided"])
def test_a_p_value_against_anything_but_no_effect_is_not_used(test):
    result = only(f"It held (hazard ratio, 1.04; P=0.002 {test}).")

    assert result.p is None
    assert result.needs


def test_an_undefined_plus_or_minus_asks_which_it_is():
    result = only("Surgery took 84 ± 19 min with the robot and 71 ± 16 min without it.")

    assert (result.spread_a, result.sd_a, result.se_a) == (19, None, None)
    assert "standard deviation or a standard error" in result.needs


def test_a_credible_interval_says_that_a_prior_is_in_it():
    assert doubts.CREDIBLE in only("OR 1.36 (95% CrI 1.03-1.80)").cautions


def test_a_ratio_of_means_is_never_a_risk_ratio():
    assert only("The geometric mean ratio was 1.08 (90% CI 0.96–1.21).").measure == "ROM"


def test_an_early_stop_is_carried_to_every_result():
    result = only("The trial was stopped early for benefit. It helped (HR 0.52, 99% CI 0.33-0.82).")

    assert doubts.STOPPED_EARLY in result.cautions


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Itching improved more with the cream (P = 0.03).", "P value alone"),
        ("Vomiting occurred in 12% versus 21%.", "numbers behind them"),
        ("Stay was 6 days (IQR 4-9).", "interquartile"),
        ("Response was 54% (95% CI 45-63).", "do not seem to compare two arms"),
        ("", "No complete result"),
    ],
)
def test_text_with_no_result_says_what_is_missing(text, advice):
    assert advice in " ".join(parse(text).missing)


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most 200,000 characters"):
        parse("a" * (LONGEST_TEXT + 1))


def test_better_and_worse_keep_their_signs_apart_and_need_the_reader():
    text = "Pain was 0.6 points better (95% CI 0.1 worse to 1.3 better) than with exercise."
    (lead,) = parse(text).leads

    assert (lead.estimate, lead.low, lead.high) == (0.6, -0.1, 1.3)
