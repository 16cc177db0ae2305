"""Harms that an abstract gives only as percentages. The trials are invented."""

import math

import numpy as np
import pytest

import explorer
from explorer.paper.files import doubts

OPENING = (
    "We randomly assigned 600 patients{ratio} to receive zorvatide or placebo. The primary "
    "outcome was stroke. Stroke was rarer with zorvatide than with placebo (hazard ratio, 0.70; "
    "95% CI, 0.55 to 0.89). "
)
SERIOUS = (
    "Serious adverse events occurred in {} of the patients in the zorvatide group and in {} of "
    "those in the placebo group."
)


def harms(sentence, ratio="", opening=OPENING):
    return explorer.main_results(explorer.parse(opening.format(ratio=ratio) + sentence))[1:]


@pytest.mark.parametrize(("ratio", "sizes"), [("", (300, 300)), (" in a 2:1 ratio", (400, 200))])
def test_the_number_randomised_gives_their_precision(ratio, sizes):
    (harm,) = harms(SERIOUS.format("30.1%", "12.2%"), ratio)
    error = math.sqrt(30.1 * 69.9 / sizes[0] + 12.2 * 87.8 / sizes[1])
    assert (harm.estimate, harm.se) == pytest.approx((17.9, error), rel=1e-3)
    assert (harm.treated_risk, harm.control_risk) == (0.301, 0.122)
    assert {doubts.SIZES_BY_RATIO, doubts.EQUAL_ARMS} & set(harm.cautions)


def test_the_control_may_be_printed_first():
    (harm,) = harms(
        "Adverse events occurred in 12.2% of the placebo group and 30.1% of the zorvatide group.",
        " in a 2:1 ratio",
    )
    assert (harm.treated_risk, harm.se) == pytest.approx((0.301, 3.258), abs=1e-3)


def test_a_rare_harms_interval_holds_the_truth():
    rng, covered = np.random.default_rng(0), []
    for treated, control in zip(
        rng.binomial(400, 0.01, 60), rng.binomial(200, 0.003, 60), strict=True
    ):
        (harm,) = harms(
            SERIOUS.format(f"{treated / 4:.1f}%", f"{control / 2:.1f}%"), " in a 2:1 ratio"
        )
        covered.append(abs(harm.estimate - 0.7) < 1.96 * harm.se)
    assert np.mean(covered) >= 0.95


@pytest.mark.parametrize("design", ["In two identical trials, we", "In a cluster trial, we"])
def test_sizes_are_not_judged_where_the_total_may_mislead(design):
    opening = OPENING.replace("We", design)
    assert not harms(SERIOUS.format("30.1%", "12.2%"), " in a 2:1 ratio", opening)


def test_each_harm_in_a_list_keeps_its_grade():
    listed = harms(
        "The most common grade 3 or 4 adverse events were neutropenia (66.4% with zorvatide vs. "
        "1.4% with placebo) and leukopenia (24.8% vs. 0%)."
    )
    assert [each.outcome for each in listed] == [
        "grade 3 or 4 neutropenia",
        "grade 3 or 4 leukopenia",
    ]
