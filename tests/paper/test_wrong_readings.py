"""Wordings that could give a wrong figure, arm or name. All trials are invented."""

# Each sentence reads best on one line.
# ruff: noqa: E501

import pytest

from explorer.paper.api import main_results, parse
from explorer.paper.files import doubts
from explorer.paper.files.abstracts.arm_lists import worded_list
from explorer.paper.files.abstracts.trial_arms import TrialArm
from tests.support.typed_tables import paper_with

TWO = "We randomly assigned 200 adults: 120 to zorvatide and 80 to placebo. "
RELAPSE = "The primary outcome was relapse. "
RATIO = "(hazard ratio, 0.60; 95% CI, 0.40 to 0.90)."


def main(text):
    return main_results(parse(text))[0]


def counts(text):
    found = [each.treated_first() for each in parse(text).candidates if each.measure == "counts"]
    return [(each.events_a, each.n_a, each.events_b, each.n_b) for each in found]


def test_medians_do_not_turn_a_small_hazard_ratio_round():
    found = main(
        TWO
        + "Median survival was 7.1 months with zorvatide and 8.4 months with placebo (HR 0.82, 95% CI 0.61-1.10)."
    )

    assert found.order is None
    assert doubts.WHOSE_ESTIMATE in found.cautions


def test_a_text_that_leads_with_the_control_goes_on_doing_so():
    found = parse(
        "Adults were randomly assigned to lumarin alone or lumarin plus zorvatide. "
        "Rash occurred in 10% with lumarin alone and 20% with lumarin plus zorvatide (risk ratio, 0.50; 95% CI, 0.33 to 0.76). "
        "Nausea occurred in 12% and 20%, respectively (risk ratio, 0.60; 95% CI, 0.40 to 0.90)."
    ).candidates

    assert [(each.control, each.order) for each in found] == [("lumarin alone", "reversed")] * 2
    assert found[1].control_risk == 0.12


def test_two_measures_in_one_bracket_share_its_counts():
    found = parse(
        TWO
        + "Relapse occurred in 24 of 120 with zorvatide and 32 of 80 with placebo (difference, -20 percentage points; 95% CI, -33 to -7; risk ratio, 0.50; 95% CI, 0.32 to 0.78)."
    ).candidates

    assert [each.control_risk for each in found[1:]] == [0.4, 0.4]


@pytest.mark.parametrize(
    "sentence",
    [
        "Pain scores changed more with zorvatide than with placebo (a mean (SD) decrease of 3.1 ± 2.0 vs. 1.2 ± 2.1).",
        "The treatment effect differed across age bands (odds ratio, 1.50; 95% CI, 1.10 to 2.05).",
        "The cumulative incidence of relapse was 41.2% (SE 4.1) with zorvatide and 55.0% (5.2) with placebo.",
        "The most common adverse event was rash with zorvatide (in 12 [10%] patients) and cough with placebo (in 16 [20%]).",
    ],
)
def test_figures_that_are_not_what_they_seem_are_no_complete_result(sentence):
    assert parse(TWO + sentence).candidates == ()


def test_a_count_is_not_given_a_size_that_its_percentage_rules_out():
    rash = "Rash occurred in 12 (10%) with zorvatide and 20 ({}%) with placebo."

    assert counts(TWO + rash.format(25)) == [(12, 120, 20, 80)]
    assert counts(TWO + rash.format(26)) == []


def test_sizes_may_stand_bare_before_the_arms():
    assert counts(
        "Adults were randomly assigned to zorvatide or placebo. All were included in the analysis (120 zorvatide, 80 placebo). "
        "Rash occurred in 12 (10%) with zorvatide and 20 (25%) with placebo."
    ) == [(12, 120, 20, 80)]


def test_each_dose_has_the_p_value_beside_it():
    found = parse(
        "Adults were randomly assigned to zorvatide 5 mg, zorvatide 10 mg, or placebo. "
        + RELAPSE
        + "Relapse occurred in fewer patients with 10 mg than with placebo (10 mg vs. placebo, 20% vs. 40%, P = 0.004; 5 mg vs. placebo, 30% vs. 40%, P = 0.2)."
    ).candidates

    assert [(each.treatment, each.estimate, each.p) for each in found] == [
        ("zorvatide 10 mg", -20, 0.004),
        ("zorvatide 5 mg", -10, 0.2),
    ]


@pytest.mark.parametrize(
    ("allocation", "arms"),
    [
        ("We used a computer to assign adults to receive zorvatide or placebo.", ("zorvatide", "placebo")),
        ("Adults were randomly assigned to receive zorvatide with water or milk or to receive usual care.", ("zorvatide", "usual care")),
        ("Adults were randomly assigned to zorvatide (n=60) or lumarin or teldane (n=58).", ("zorvatide", "lumarin/teldane")),
        ("Adults were randomly assigned to zorvatide or placebo 21 to 28 days apart.", ("zorvatide", "placebo")),
        ("Adults were randomly assigned to zorvatide or placebo for a year or until relapse or toxic effects occurred.", ("zorvatide", "placebo")),
        ("Adults were randomly assigned to receive zorvatide and oral placebo or lumarin and intravenous placebo.", ("zorvatide", "lumarin")),
        ("We randomly assigned adults to stop zorvatide (short therapy) or to continue it for a year (standard therapy).", ("stop zorvatide", "standard therapy")),
        ("Adults were randomly assigned to usual ACT or guided ACT.", ("guided ACT", "usual ACT")),
    ],
)  # fmt: skip
def test_lists_of_arms(allocation, arms):
    assert main(f"{allocation} {RELAPSE}Relapse was rarer {RATIO}").arms == arms


def test_a_short_form_does_not_hide_the_control():
    assert TrialArm("usual care (UC)").is_control_of(TrialArm("usual care plus coaching"))


def test_three_doses_with_no_control_keep_their_own_figures():
    found = parse(
        "Adults were randomly assigned to receive zorvatide at a dose of 1 mg (1-mg group), at a dose of 2 mg (2-mg group), or at a dose of 4 mg (4-mg group). "
        "Relapse occurred in 30 of 60 in the 1-mg group, 20 of 61 in the 2-mg group, and 10 of 62 in the 4-mg group."
    ).candidates

    assert [(each.treatment[-4:], each.events_a) for each in found] == [("1 mg", 30), ("2 mg", 20)]


def test_each_comparison_of_a_factorial_trial_has_its_own_arms():
    found = parse(
        "We randomly assigned adults to zorvatide or lumarin and to walking or cycling. "
        "Relapse occurred in 20% in the zorvatide group and 30% in the lumarin group (difference, -10 percentage points; 95% CI, -18 to -2) "
        "and in 28% in the walking group and 22% in the cycling group (difference, 6 percentage points; 95% CI, -2 to 14). "
        "Pain did not differ between the exercise groups (mean difference, 0.4; 95% CI, -0.2 to 1.0)."
    ).candidates

    assert [each.arms for each in found] == [
        ("zorvatide", "lumarin"),
        ("walking", "cycling"),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("definition", "name"),
    [
        ("The primary outcomes were the Sit Up and Reach test and pain.", "Sit Up and Reach test"),
        ("The primary outcomes were 1,length of stay and 2, pain.", "length of stay"),
        ("The primary end points were safety and efficacy against relapse.", "relapse"),
        ("The primary outcome was the percentage of patients developing relapse.", "relapse"),
        ("The primary efficacy outcome was relapse, and the primary safety outcome was rash.", "relapse"),
        ("The primary end point was changed during the trial to relapse.", "relapse"),
        ("The original primary outcome, any symptom, was changed to relapse.", "relapse"),
    ],
)  # fmt: skip
def test_the_primary_outcomes_name(definition, name):
    assert main(f"{TWO}{definition} The primary outcome favoured zorvatide {RATIO}").outcome == name


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("In all, 60 of 120 patients with zorvatide and 20 of 80 with placebo responded.", "response"),
        ("A reduction in weight of at least 5% occurred in 60 of 120 with zorvatide and 20 of 80 with placebo.", "reduction in weight of at least 5%"),
        (f"Median time to relapse was not reached with zorvatide and 8 months with placebo {RATIO}", "time to relapse"),
        ("Vaccine efficacy was 70% (95% CI, 55 to 80) against severe influenza.", "severe influenza"),
        ("Vaccine efficacy in preventing severe influenza was 70% (95% CI, 55 to 80).", "severe influenza"),
        ("For the other end point of rash, cough, or fever, the hazard ratio was 0.80 (95% CI, 0.70 to 0.91).", "rash, cough, or fever"),
        (f"Four months was better with zorvatide {RATIO}", ""),
    ],
)  # fmt: skip
def test_a_sentences_own_name(sentence, name):
    assert parse(TWO + sentence).candidates[0].outcome == name


def test_a_response_does_not_stand_in_for_survival_without_an_interval():
    found = parse(
        TWO + "The primary end point was progression-free survival (PFS). "
        "In all, 60 patients (50%) with zorvatide and 20 (25%) with placebo responded (p = 0.001). "
        "Median PFS was 9.1 and 8.7 months (p = 0.6)."
    )

    assert [(each.outcome, each.role) for each in found.candidates] == [("response", "other")]


def test_a_shared_word_goes_to_the_first_of_two_primary_outcomes():
    found = main(
        f"{TWO}The two primary outcomes were all bruising and late bruising. Bruising was rarer with zorvatide {RATIO}"
    )

    assert found.outcome == "all bruising"


def test_a_marker_positive_population_is_a_subgroup():
    found = parse(
        f"{TWO}{RELAPSE}Relapse was rarer with zorvatide {RATIO} In the QX7-positive population, relapse was rarer still (hazard ratio, 0.45; 95% CI, 0.25 to 0.81)."
    ).candidates

    assert [each.subgroup for each in found] == ["", "QX7-positive"]


@pytest.mark.parametrize(
    "sentence",
    [
        "The percentage of time spent awake was lower with zorvatide (difference, -2.0 percentage points; 95% CI, -3.0 to -1.0).",
        "The difference from placebo in the mean ratio of waist to hip was -0.04 (95% CI, -0.07 to -0.01).",
    ],
)
def test_an_amount_is_neither_a_risk_nor_a_ratio(sentence):
    assert [each.measure for each in parse(TWO + sentence).candidates] == ["MD"]


def test_doses_that_are_pooled_go_by_the_drugs_name():
    found = main(
        "Adults were randomly assigned to zorvatide 5 mg, zorvatide 10 mg, or lumarin. "
        + RELAPSE
        + "In all, 20 of 100 patients who received zorvatide and 20 of 50 who received lumarin had a relapse (risk difference, -20 percentage points; 95% CI, -36 to -4)."
    )

    assert found.arms == ("zorvatide", "lumarin")


def test_each_arms_own_rate_does_not_become_a_ratio_after_one():
    found = parse(
        "Incidence was alike at the end (4.5 [95% CI 3.8-5.4] for gel vs 4.3 [3.6-5.2] for "
        "placebo, hazard ratio 1.05 [0.82-1.34]), and at a year (4.7 [3.8-5.8] for gel, and 3.9 "
        "[3.1-5.0] for placebo)."
    )
    assert [each.estimate for each in found.listed if each.measure == "HR"] == [1.05]


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("daily or weekly zorvatide for 12 weeks", ["daily zorvatide", "weekly zorvatide"]),
        ("oral or vaginal zorvatide", ["oral zorvatide", "vaginal zorvatide"]),
        ("zorvatide once daily or twice daily", ["zorvatide once daily", "zorvatide twice daily"]),
        (
            "oral zorvatide daily or intravenous zorvatide daily",
            ["oral zorvatide", "intravenous zorvatide"],
        ),
    ],
)
def test_arms_that_differ_only_in_how_it_is_given_keep_that_in_their_names(given, names):
    assert [
        each.name for each in worded_list(f"Adults were randomly assigned to {given}.")
    ] == names


def test_a_figure_straight_after_one_arms_name_is_not_anothers():
    found = parse(
        "We randomly assigned adults to zorvatide (n = 90), lumarin (n = 90) or placebo (n = 90). "
        "Both raised mean ± SD flow compared with placebo (men: zorvatide 110 ± 20 mL, lumarin 80 ± 20 mL; women: zorvatide 150 ± 30 mL, lumarin 110 ± 30 mL)."
    )
    assert not [each for each in found.listed if "placebo" in each.arms]


def test_a_row_of_sizes_that_names_the_outcome_sizes_the_means_below_it():
    lines = [
        "|Zorvatide (n = 60)|Placebo (n = 60)",
        "Grip, n|51|48",
        "Mean ± SD|31.5 ± 4.1|28.2 ± 4.4",
    ]
    (found,) = parse(paper_with([each.split("|") for each in lines], "Outcomes")).listed
    assert (found.outcome, found.mean_a, found.n_a, found.n_b) == ("grip", 31.5, 51, 48)


@pytest.mark.parametrize("said", ["is the focus of this paper", "was normally distributed"])
def test_a_remark_on_the_primary_outcome_is_not_its_name(said):
    found = parse(f"{TWO}The primary outcome {said}. Rash occurred in 12 of 120 and 4 of 80.")
    assert not any("primary outcome “" in each for each in found.missing)


DURATIONS = (
    "We randomly assigned 824 children to receive 5 days or 10 days of zorvatide. The primary outcome was relapse by day 28. "
    "Relapse occurred in 51 of 410 children (12.4%) in the 5-day group and in 49 of 414 (11.8%) in the 10-day group (difference, 0.6 percentage points; 95% CI, -3.9 to 5.1). "
)


def test_the_length_of_an_arms_course_is_not_the_time_of_its_result():
    assert (main(DURATIONS).measure, main(DURATIONS).time_span) == ("RD", "by day 28")


def test_courses_whose_lengths_are_in_words_are_named_by_them():
    found = main(
        "Objective To see whether three days of antibiotics is non-inferior to seven days. Design Randomised trial. "
        + RELAPSE
        + "Relapse occurred in 47 of 312 (15.1%) in the three day group and 36 of 308 (11.7%) in the seven day group."
    )
    assert found.arms == ("three day", "seven day")


def test_a_common_side_effect_in_percentages_needs_no_word_for_harm():
    rash = main_results(parse(DURATIONS + "Rash occurred in 6% and 11%, respectively."))[1]
    assert (rash.outcome, rash.role, rash.estimate) == ("rash", "harm", -5)


def test_three_arms_keep_their_order_and_their_counts_in_later_sentences():
    ratio, harm = main_results(
        parse(
            "Adults were randomly assigned to zorvatide (n=200), lumarin (n=200) or placebo (n=200). "
            + RELAPSE
            + "Relapse occurred in 20 (10%) with zorvatide, 30 (15%) with lumarin and 40 (20%) with placebo. "
            "Compared with placebo, relapse was less common with zorvatide (RR 0.50, 95% CI 0.30 to 0.82). "
            "Nausea occurred in 12%, 19% and 4%, respectively."
        )
    )
    assert (ratio.estimate, ratio.control_risk) == (0.5, 0.2)
    assert (harm.treatment, harm.events_a, harm.events_b) == ("zorvatide", 24, 8)


def test_a_harm_is_not_named_for_how_few_there_were():
    found = parse(
        TWO + "Adverse events were few; the most common were nausea (9/120 [8%] vs 4/80 [5%])."
    )
    assert [each.outcome for each in found.listed] == ["nausea"]


@pytest.mark.parametrize(
    ("said", "rate"),
    [
        (
            "The annualized rate of relapse was 0.84 (95% CI, 0.72 to 0.98) with zorvatide and 1.12 (95% CI, 0.97 to 1.29) with placebo",
            1.12,
        ),
        (
            "The rate of relapse was 11.2 per 100 patient-years with placebo and 8.4 per 100 patient-years with zorvatide",
            0.112,
        ),
        ("The rate of relapse was 0.84 a month with zorvatide and 1.12 with placebo", None),
        ("The annual rate of relapse was 0.44 with zorvatide and 1.12 with placebo", None),
    ],
)
def test_a_rate_ratio_keeps_the_controls_yearly_rate(said, rate):
    found = main(f"{TWO}{RELAPSE}{said} (rate ratio, 0.75; 95% CI, 0.62 to 0.91).")
    assert (found.estimate, found.control_rate) == (0.75, rate)
