"""The ways in which smaller journals report a trial. Every text here is invented."""

import numpy as np
import pytest
from scipy import stats

from explorer import InputError, parse
from explorer.paper.api import confirm
from explorer.paper.files import doubts
from explorer.paper.page.results import from_candidate, usual_ticks
from explorer.ui.answers import Answers
from tests.support.typed_tables import typed_paper

TWO = "We randomly assigned 80 patients to velmastat (n = 40) or placebo (n = 40). "


def names(text):
    return [each.outcome for each in parse(text).listed]


def ticked(text):
    return [each.outcome for each in usual_ticks(parse(text))]


@pytest.mark.parametrize("kind", ["sd", "se"])
def test_an_undefined_spread_is_the_one_that_gives_the_papers_own_p_value(kind):
    rng, settled = np.random.default_rng(7), 0
    for _ in range(25):
        arms = [rng.normal(centre, 9, 40) for centre in (26, 30)]
        spread = stats.tstd if kind == "sd" else stats.sem
        one, other = (f"{each.mean():.1f} ± {spread(each):.2f}" for each in arms)
        p = stats.ttest_ind(*arms).pvalue
        (found,) = parse(
            f"{TWO}Pain was {one} with velmastat and {other} with placebo (P = {p:.3f})."
        ).listed
        if not found.needs:
            settled += 1
            assert found.sd_a == pytest.approx(stats.tstd(arms[0]), rel=0.01)
    assert settled >= 20


@pytest.mark.parametrize(
    "end", ["(P < 0.001)", "(P = 0.0004)", "and sleep was better (P = 0.05)", "(P = 0.6)"]
)
def test_a_p_value_that_settles_nothing_leaves_the_question(end):
    said = f"{TWO}Pain was 26.0 ± 9.0 with velmastat and 30.0 ± 9.0 with placebo {end}."
    assert [each.needs for each in parse(said).listed] == [doubts.SD_OR_SE]


@pytest.mark.parametrize(
    ("text", "caution"),
    [
        (
            "We randomised 60 children to velmastat or placebo. Healing was seen in 36/55 ears "
            "with velmastat versus 25/57 with placebo.",
            doubts.NOT_OF_PEOPLE,
        ),
        (
            "In a cluster-randomised trial, we assigned clinics to velmastat or placebo. Healing "
            "was seen in 360/550 with velmastat versus 250/570 with placebo.",
            doubts.IN_CLUSTERS,
        ),
    ],
)
def test_counts_that_look_too_certain_are_not_ticked(text, caution):
    assert caution in parse(text).candidates[0].cautions
    assert ticked(text) == []


def test_counts_of_the_people_themselves_are():
    text = f"{TWO}Healing was seen in 30/40 with velmastat versus 20/40 with placebo."
    assert ticked(text) == ["healing"]


def test_figures_that_run_against_their_words_go_to_no_arm():
    said = "Mean (SD) pain was lower with placebo than with velmastat ({} vs. {})."
    (odd,) = parse(TWO + said.format("6.1 ± 2.0", "4.2 ± 1.9")).listed
    assert (odd.needs, odd.arms) == (doubts.WORDS_OR_ORDER, ("", ""))
    assert parse(TWO + said.format("4.2 ± 1.9", "6.1 ± 2.0")).candidates[0].control == "placebo"


def test_three_figures_are_not_two_arms():
    assert not parse(f"{TWO}Mean (SD) pain was 6.1 ± 2.0 vs. 4.2 ± 1.9 vs. 4.4 ± 1.7.").listed


@pytest.mark.parametrize(
    ("methods", "arms"),
    [
        (
            "Patients were randomised into two groups, the experimental and control group. Those "
            "in the control group had usual care, and those in the experimental group had yoga. "
            "Ages were alike in the yoga group and the TAU group.",
            ("yoga", "TAU"),
        ),
        (
            "Patients were randomly divided into two groups. We used the yoga group (group Y) "
            "and the TAU group (group T). Ages in group Y and group T were alike.",
            ("yoga", "TAU"),
        ),
    ],
)
def test_a_group_with_two_names_is_one_arm(methods, arms):
    (found,) = parse(
        f"{methods} In all, 80 patients took part. Mean (SD) pain was 4.2 (1.9) in the yoga group "
        "and 6.1 (2.0) in the TAU group."
    ).listed
    assert (found.arms, found.n_a, found.n_b) == (arms, 40, 40)


@pytest.mark.parametrize(
    ("given", "arms"),
    [
        ("either oral or intravenous zinc prior to surgery", ("oral zinc", "intravenous zinc")),
        ("removal at 6 hours vs 12 hours", ("removal at 6 hours", "removal at 12 hours")),
        ("early or delayed cord clamping", ("early cord clamping", "delayed cord clamping")),
        ("velmab for 6 weeks or 12 weeks of rest", ("velmab", "rest")),
        ("gentle, guided, indoor walking (n = 60), or rest (n = 58)", ("indoor walking", "rest")),
        ("velmab monotherapy or velmab plus rest", ("velmab plus rest", "velmab monotherapy")),
        ("velmab (group A) or physician's choice of toremab or lunamab plus steroid (group B)",
         ("velmab", "toremab/lunamab plus steroid")),
    ],
)  # fmt: skip
def test_the_arms_that_people_were_given(given, arms):
    text = f"Patients were randomly assigned to {given}. Pain was alike (RR 1.00, 95% CI 0.8-1.25)."
    assert parse(text).candidates[0].arms == arms


@pytest.mark.parametrize(
    "text",
    [
        # To have it is not to die of it.
        "The primary outcome was death due to bowel cancer. In all, 30 of 40 given velmastat and "
        "20 of 40 given placebo were diagnosed with bowel cancer. Bowel cancer deaths were alike "
        "(P = 0.6).",
        "The primary end point was response. Secondary end points included overall survival (OS). "
        "Median OS was longer with velmastat (HR 0.76, 95% CI 0.61-0.94).",
        "The primary outcome was cure. Velmastat gave 0.60 lower odds of a positive culture (95% "
        "CI 0.10-3.50; P = 0.65), and a 0.41-mm larger scar (95% CI -0.48 to 1.30; P = 0.38).",
    ],
)
def test_another_outcome_does_not_pass_as_the_primary(text):
    found = parse(TWO + text)
    assert found.listed
    assert usual_ticks(found) == []
    assert found.missing_primary


def test_a_risk_factor_does_not_take_the_primary_outcomes_name():
    text = (
        "In this cohort study the primary outcome was stroke. On multivariable analysis, a history "
        "of gout (OR 1.28, 95% CI 1.05-1.57) and age (OR 1.10, 95% CI 1.02-1.19) predicted falls."
    )
    assert "stroke" not in names(text)
    assert ticked(text) == []


def test_each_item_of_a_list_has_its_own_time():
    found = parse(
        f"{TWO}Velmastat lowered pain at 6 h (MD -1.3, 95% CI -2.3 to -0.3), 12 h (MD -1.1, 95% CI "
        "-1.9 to -0.3) and 24 h (MD -0.9, 95% CI -1.7 to -0.1)."
    ).candidates
    assert [(each.outcome, each.time_span) for each in found] == [
        (f"pain at {hours} h", f"at {hours} h") for hours in (6, 12, 24)
    ]


def test_a_later_clause_lends_neither_its_time_nor_its_harm_nor_its_analysis():
    first, *_ = parse(
        f"{TWO}Sleep was better with velmastat (RR 1.20, 95% CI 1.05-1.37), but adverse events at "
        "2 weeks were commoner (RR 1.50, 95% CI 1.10-2.05; per-protocol 1.60, 1.15-2.23)."
    ).candidates
    assert (first.outcome, first.time_span, first.role) == ("sleep", "", "primary")


def test_a_subgroup_that_opens_a_sentence_holds_for_all_of_it():
    found = parse(
        f"{TWO}In the diabetes subgroup, relapse was rarer with velmastat (HR 0.66, 95% CI "
        "0.41-1.05), and death was alike (HR 0.90, 95% CI 0.59-1.38)."
    ).candidates
    assert [each.is_partial for each in found] == [True, True]


def test_a_bare_effect_size_may_have_lost_its_sign():
    (found,) = parse(f"{TWO}The groups were alike in sleep (effect size = 0.49, P = 0.22).").listed
    assert doubts.WORDS_OR_SIGN in found.cautions


def test_two_fractions_with_no_groups_to_go_by_are_asked_about():
    (found,) = parse(
        "In this case series, local control was seen in 14 of 23 patients (61%) and regional "
        "control in 22 of 23 patients (96%)."
    ).listed
    assert found.needs == doubts.NOT_TWO_GROUPS


@pytest.mark.parametrize(
    "said",
    [
        "Mean (SD) grip increased in the velmastat group (10.2 ± 3.3 vs. 13.8 ± 5.0 kg).",
        "Cholesterol fell (mean difference -16, 95% CI -24 to -8) as compared to baseline. A "
        "rise in iron was also seen with velmastat (mean difference 2.8, 95% CI 0.6 to 5.0).",
    ],
)
def test_one_groups_own_change_is_not_the_effect(said):
    found = parse(TWO + said)
    assert {each.needs for each in found.listed} == {doubts.NOT_THE_ARMS}


def test_one_sex_is_a_subgroup_unless_it_is_the_whole_trial():
    said = "Weight fell more with velmastat among female adults (MD -2.0, 95% CI -3.5 to -0.5)."
    assert parse(TWO + said).candidates[0].is_partial
    assert not parse(TWO.replace("patients", "women") + said).candidates[0].is_partial


def test_a_list_of_main_outcomes_is_not_one_outcome():
    text = (
        f"{TWO}Main outcomes were response, relapse, overall survival and toxicity. Overall "
        "survival was longer with velmastat (HR 0.69, 95% CI 0.48-0.99)."
    )
    assert names(text) == ["overall survival"]


def test_a_denied_rise_does_not_order_the_arms():
    said = "There was no evidence that velmastat increased nausea (4/40 vs 6/40)."
    (found,) = parse(TWO + said).candidates
    assert (found.events_a, found.b_is_treated) == (4, False)


def test_each_dose_has_one_name_throughout():
    found = parse(
        "We randomly assigned adults to velmab 15 mg, velmab 30 mg, or placebo. They were assigned "
        "to velmab 15 mg plus cream (n=300), velmab 30 mg plus cream (n=297), or placebo plus "
        "cream (n=304). Acne occurred in 30 (10%) of 300 in the velmab 15 mg plus cream group, 41 "
        "(14%) of 297 in the velmab 30 mg plus cream group, and 6 (2%) of 304 in the placebo group."
    ).candidates
    assert [each.treatment for each in found] == [f"velmab {n} mg plus cream" for n in (15, 30)]


@pytest.mark.parametrize(
    ("groups", "arms"),
    [
        (
            "Group I (oral iron, n=60) or Group II (intravenous iron, n=60)",
            ("group I (oral iron)", "group II (intravenous iron)"),
        ),
        (
            "two groups of 60: Group I (n = 60; saline) and Group II (velmastat)",
            ("group II (velmastat)", "group I (saline)"),
        ),
    ],
)
def test_lettered_groups_are_named_by_their_brackets(groups, arms):
    (found,) = parse(
        f"120 women were randomized to {groups}. Nausea occurred in 18 of 60 women in Group I "
        "and 6 of 60 in Group II."
    ).listed
    assert found.arms == arms


@pytest.mark.parametrize(
    "margin",
    [
        "The primary outcome was cure at day 28, with a non-inferiority margin of 10%.",
        "The primary outcome was cure at day 28. The non-inferiority margin was 10%.",
        "The primary outcome was cure at day 28, tested for non-inferiority (10% margin).",
    ],
)
@pytest.mark.parametrize(
    "result",
    [
        "Cure was achieved in 33/40 with velmastat and 36/40 with placebo (difference -7.5%, 95% "
        "CI -22.5 to 7.5). Rash occurred in 4/40 with velmastat and 8/40 with placebo.",
        "\n\nOutcome\tVelmastat (n=40)\tPlacebo (n=40)\nCure at day 28\t33 (82.5)\t36 (90.0)\n"
        "Rash\t4 (10.0)\t8 (20.0)",
    ],
)
def test_the_margin_in_the_methods_goes_to_the_primary_outcome_alone(margin, result):
    found = parse(f"{TWO}{margin} {result}").listed
    margins = {(each.outcome[:4], each.margin or each.margin_for_counts) for each in found}
    assert margins - {("cure", 10)} == {("cure", ("RD", 10)), ("rash", None)}


def test_in_a_table_of_two_active_arms_the_treatment_is_the_estimates():
    found = parse(
        "Smokers were randomly allocated to patches (n=450) or velmastat (n=450). The primary "
        "outcome was abstinence at 6 months.\n\n"
        "Outcome\tPatches (n=450)\tVelmastat (n=450)\tOdds ratio (95% CI)\n"
        "Abstinence at 1 month\t140 (31.1)\t180 (40.0)\t1.48 (1.12 to 1.94)\n"
        "Abstinence at 6 months\t63 (14.0)\t95 (21.1)\t1.64 (1.16 to 2.33)"
    ).listed
    assert {(each.arms, each.order) for each in found} == {(("velmastat", "patches"), None)}
    assert not any(doubts.TURNED in each.cautions for each in found)
    assert all(each.outcome.endswith(each.time_span) for each in found)


EARLY, THEN = (
    "(mean difference -2.4, 95% CI -3.4 to -1.4)",
    "(mean difference -0.5, 95% CI -1.6 to 0.6)",
)


@pytest.mark.parametrize(
    "results",
    [
        f"Pain was lower with velmastat at 3 months {EARLY}, but not at 12 months {THEN}.",
        f"Pain at 3 months was lower with velmastat {EARLY}. At 1 year, pain was similar {THEN}.",
        f"Pain was lower with velmastat at the end of treatment {EARLY} but not at 1 year {THEN}.",
        f"Velmastat reduced pain at three months {EARLY} but not at twelve months {THEN}.",
        f"The primary outcome favoured velmastat at 3 months {EARLY}, not at 12 months {THEN}.",
        f"Velmastat lowered pain at week 4 {EARLY}, week 52 {THEN} and week 99 {EARLY}.",
        "\n\nOutcome\tVelmastat\tPlacebo\tMean difference (95% CI)\n"
        "Pain week 52\t4.5 (2.5)\t5.0 (2.5)\t-0.5 (-1.6 to 0.6)\n"
        "Pain week 104\t2.6 (2.3)\t5.0 (2.3)\t-2.4 (-3.4 to -1.4)",
    ],
)
def test_the_main_result_is_that_of_the_primary_outcomes_own_time(results):
    found = parse(f"{TWO}The primary outcome was pain at 12 months. {results}")
    assert [each.estimate for each in usual_ticks(found)] == [-0.5]
    assert not any("12 months" in each.outcome for each in found.listed if each.estimate == -2.4)


def test_another_time_does_not_stand_in_for_the_primary_outcomes():
    found = parse(
        f"{TWO}The primary outcome was pain at 12 months. Pain was lower with velmastat at 3 "
        f"months {EARLY}. Sleep was similar {THEN}."
    )
    assert found.missing_primary
    assert not usual_ticks(found)


@pytest.mark.parametrize("whole", ["In the whole trial population", "Overall"])
def test_a_subgroup_that_comes_first_is_not_the_main_result(whole):
    found = parse(
        f"{TWO}The primary outcome was live birth. Among women with obesity, live birth was more "
        f"common with velmastat than with placebo (RR 1.30, 95% CI 1.01-1.67). {whole}, the live "
        "birth rate was similar with velmastat and placebo (RR 1.04, 95% CI 0.90-1.20)."
    )
    assert [each.estimate for each in usual_ticks(found)] == [1.04]
    assert found.listed[0].subgroup == "with obesity"


def test_people_who_were_spared_are_not_counted_as_cases():
    assert names(
        f"{TWO}The primary outcome was eczema. In all, 30 of 40 infants in the velmastat group and "
        "20 of 40 controls remained free of eczema (relative risk 0.50, 95% CI 0.27-0.93)."
    )[0] in ("freedom from eczema", "free of eczema")


def test_each_dose_has_its_own_risks_and_people():
    found = parse(
        "Adults were randomly assigned to velmastat 30 mg, velmastat 60 mg, or placebo. Relief was "
        "achieved by 36 of 300 (12.0%) in the placebo group, 57 of 298 (19.1%) in the 30-mg group "
        "(odds ratio 1.73, 95% CI 1.10-2.73), and 66 of 302 (21.9%) in the 60-mg group (odds ratio "
        "2.05, 95% CI 1.32-3.19)."
    ).listed
    own = [(each.control_risk, each.participants) for each in found if each.measure == "OR"]
    assert own == [(0.12, 598), (0.12, 602)]


@pytest.mark.parametrize(
    ("primary", "variant"),
    [
        ("90-day mortality", "28-day mortality"),
        ("mortality at 90 days", "In-hospital mortality"),
        ("stroke", "Fatal stroke"),
        ("stroke", "Among adherent participants, stroke"),
    ],
)
def test_a_variant_that_comes_first_does_not_take_the_primary_outcomes_name(primary, variant):
    found = parse(
        f"{TWO}The primary outcome was {primary}. {variant} was lower with velmastat than with "
        f"placebo (RR 0.60, 95% CI 0.40 to 0.90). Overall, {primary} did not differ (RR 0.95, 95% "
        "CI 0.75 to 1.20)."
    )
    assert [(each.outcome, each.estimate) for each in usual_ticks(found)] == [(primary, 0.95)]


def test_more_deaths_cannot_be_the_better_result():
    (found,) = parse(
        f"{TWO}Overall survival was longer with velmastat (HR 0.68, 95% CI 0.50 to 0.92)."
    ).listed
    with pytest.raises(InputError, match="Higher cannot be better for “death”"):
        confirm(found, better="higher")


@pytest.mark.parametrize(
    ("ratio", "is_said"),
    [("2.06, 95% CI 1.56 to 2.70", True), ("1.70, 95% CI 1.30 to 2.22", False)],
)
def test_a_ratio_that_does_not_give_the_papers_own_risk_says_so(ratio, is_said):
    text = (
        "Relapse occurred in 135 of 240 (56%) with velmastat and 92 of 238 (39%) with placebo "
        f"(HR {ratio})."
    )
    study = confirm(parse(text).listed[-1], better="lower")
    said = [each for each in study.cautions if each.startswith("The paper gives 56 in 100")]
    # 1 - (1 - 92 / 238) ** 2.06 is 0.635, and with 1.70 it is 0.564.
    assert bool(said) == is_said


def test_a_name_is_not_cut_at_its_own_than():
    assert ticked(
        f"{TWO}The primary outcome was serum urate less than 360 μmol/L. More patients receiving "
        "velmastat had serum urate less than 360 μmol/L than those receiving placebo (risk ratio "
        "2.00, 95% CI 1.20 to 3.33)."
    ) == ["serum urate less than 360 μmol/L"]


@pytest.mark.parametrize(("ratio", "measure"), [("1.50", "RR"), ("1.79", "IRR")])
def test_a_rate_ratio_that_is_the_ratio_of_two_shares_is_a_risk_ratio(ratio, measure):
    # 0.6 / 0.4 is 1.50, and log(0.4) / log(0.6) is 1.79.
    found = parse(
        "Success occurred in 120 of 200 (60%) with velmastat and 80 of 200 (40%) with placebo "
        f"(rate ratio, {ratio}; 95% CI, 1.22 to 2.10)."
    )
    assert found.listed[-1].measure == measure


def test_a_name_leaves_out_what_the_treatment_did_to_it():
    assert names(
        "Probiotics probably reduce the incidence of diarrhoea compared with placebo (RR "
        "0.45, 95% CI 0.36 to 0.56)."
    ) == ["diarrhoea"]


def counted(text):
    return [(e.events_a, e.n_a, e.events_b, e.n_b) for e in parse(text).candidates if e.is_by_arm]


def test_percentages_that_are_whole_people_to_a_tenth_are_counts():
    arms = "We randomly assigned women to velmastat (n = 51) or placebo (n = 56). "
    said = "Uptake was {}% with velmastat vs {}% with placebo (P = 0.17)."
    assert counted(arms + said.format(47.1, 33.9)) == [(24, 51, 19, 56)]
    assert counted(arms + said.format(47.6, 33.1)) == []


def test_counts_whose_percentages_allow_one_size_each_have_that_size():
    arms = "Patients were randomly assigned to velmastat or placebo. "
    said = "{} in the velmastat group and {} in the placebo group had a relapse."
    assert counted(arms + said.format("12 patients (31.6%)", "8 (21.1%)")) == [(12, 38, 8, 38)]
    assert counted(arms + said.format("12 patients (60.0%)", "8 (40.0%)")) == []


def test_deaths_are_not_named_as_the_time_free_of_disease():
    said = "The primary endpoint was disease-free survival. Melanoma killed 4 patients (P = 0.2). "
    said += "Deaths were more common with velmastat than placebo (HR 1.24, 95% CI 1.01 to 1.53)."
    assert names(TWO + said) == ["deaths"]


def test_a_harm_that_nobody_had_is_not_ticked():
    said = "The primary outcome, relapse, occurred in 5 of 40 with velmastat and 12 of 40 with "
    rows = ["Table: Adverse events", "|Velmastat (n=40)|Placebo (n=40)", "Fits|0|0", "Rash|3|1"]
    paper = typed_paper([f"Text: {TWO}{said}placebo.", *rows])
    assert (names(paper), ticked(paper)) == (["relapse", "fits", "rash"], ["relapse", "rash"])


def test_a_later_difference_in_something_else_is_not_the_primary_outcomes():
    said = (
        "The primary outcome was to compare pain. Pain was 3.97 (SD 2.16) with velmastat and 2.77 "
        "(SD 1.43) with placebo. The difference of the mean leg alignment between the groups was "
        "not significant (-0.43 (95% CI -1.50 to 0.64); p = 0.43)."
    )
    assert [each.mean_a for each in usual_ticks(parse(TWO + said))] == [3.97]


def test_an_increase_in_per_cent_with_nothing_to_show_its_scale_is_asked_about():
    said = "There was no difference between groups in drinking (5.6% increase with velmastat "
    (found,) = parse(f"{TWO}{said}(95% CI -4.7% to 16.9%; p = .30)).").listed
    assert "if it is relative" in found.needs


@pytest.mark.parametrize(
    "said", ["Uptake was higher amongst vaccinees", "Sending test kits increased uptake"]
)
def test_another_comparison_is_not_credited_to_the_arms(said):
    (found,) = parse(f"{TWO}{said} (OR 2.07, 95% CI 1.69 to 2.53).").listed
    assert found.needs == doubts.NOT_THE_ARMS


@pytest.mark.parametrize(
    ("said", "is_asked"),
    [
        ("The between-group difference in frailty was 14.7% (95% CI 2.4% to 27.0%).", True),
        ("The between-group difference in frailty was -14.7% (95% CI -27.0% to -2.4%).", False),
        ("Frailty was higher (between-group difference 14.7%; 95% CI 2.4 to 27.0).", False),
    ],
)
def test_a_difference_that_may_be_only_a_size_is_asked_about(said, is_asked):
    (found,) = parse(TWO + said).listed
    assert (doubts.WHOSE_ESTIMATE in found.cautions) == is_asked


def test_a_row_is_checked_beside_its_tables_caption():
    rows = [
        "Table: Rashes in completers",
        "|Velmastat (n=40)|Placebo (n=40)",
        "Rash, n (%)|4 (10)|2 (5)",
    ]
    (found,) = parse(typed_paper(rows)).listed
    assert from_candidate(found, Answers({})).printed.excerpt[2].endswith("“Rashes in completers”")


def test_a_total_before_each_arms_count_is_neither_arms():
    said = "Four patients—one in the velmastat group and three in the placebo group—died by day 9."
    (found,) = parse(TWO + said).listed
    assert (found.events_a, found.events_b) == (1, 3)


def test_unnamed_figures_give_way_to_a_sentence_more_like_the_primary_outcome():
    said = (
        "The primary outcome was clinical performance on real ward rounds. During clinical work, "
        "the velmastat and placebo groups completed an average ± SD of 58 ± 41 and 63 ± 47, "
        "respectively (P = 0.67). Clinical performance was better with velmastat (P < 0.001)."
    )
    assert [each.role for each in parse(TWO + said).listed] == ["other"]


COUNTED = (
    "We randomly assigned 2400 adults to velmastat or placebo. The primary outcome was death. "
    "Death occurred in 252 of 1200 (21.0%) in the placebo group and 192 of 1200 (16.0%) in the "
    "velmastat group. "
)


@pytest.mark.parametrize("figures", ["60 (5.0%) and 96 (8.0%), respectively", "60 vs 96 patients"])
def test_a_harm_with_no_arms_named_keeps_the_order_of_the_sentence_before(figures):
    _, harm = usual_ticks(parse(f"{COUNTED}Hypotension occurred in {figures}. It was safe."))
    assert (harm.treatment, harm.outcome) == ("velmastat", "hypotension")
    assert (harm.events_a, harm.events_b, harm.b_is_treated) == (60, 96, True)


def test_two_outcomes_are_not_taken_for_two_arms():
    said = "Rash and fever occurred in 60 (5.0%) and 96 (8.0%), respectively."
    assert len(parse(COUNTED + said).listed) == 1


def test_what_was_adjusted_for_is_not_the_outcome():
    said = (
        "In a cohort study, fracture was commoner in users (crude HR 1.72, 95% CI 1.50-1.98). "
        "After adjustment for age, sex and steroid use, the association was attenuated "
        "(HR 1.12, 95% CI 0.96-1.31)."
    )
    assert names(said) == ["fracture (unadjusted)", "fracture"]


def test_unnamed_harms_follow_the_allocation_where_the_control_is_second():
    said = "Kidney stones occurred in 8 and 3 participants and rash in 12 and 4 participants."
    assert [(each.outcome, each.events_a) for each in parse(TWO + said).listed] == [
        ("kidney stones", 8),
        ("rash", 12),
    ]
    reversed_ = "We randomly assigned 80 patients to placebo (n = 40) or velmastat (n = 40). "
    assert not parse(reversed_ + said).candidates


def test_bare_counts_in_equal_arms_show_whose_a_ratio_is():
    said = (
        "Failure occurred in 18 patients assigned to placebo and 9 assigned to velmastat "
        "(RR 2.00, 95% CI 1.02-3.91)."
    )
    assert [each.order for each in parse(TWO + said).listed if each.measure == "RR"] == ["reversed"]


def test_sizes_of_improvements_are_not_named_as_the_score():
    said = "Pain improved by 7.9 (SD 4.5) with velmastat and by 3.6 (SD 4.2) with placebo."
    assert names(TWO + said) == ["improvement in pain"]


def test_the_order_last_given_outlasts_a_sentence_about_something_else():
    said = "Follow-up was 2 years. Hypotension occurred in 60 (5.0%) and 96 (8.0%), respectively."
    _, harm = usual_ticks(parse(COUNTED + said))
    assert (harm.treatment, harm.treated_first().events_a) == ("velmastat", 96)
