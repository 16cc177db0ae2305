"""Arms that were apart before the treatment. The trials are invented."""

import numpy as np

import explorer
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.result_tables.unequal_start import ADJUSTED, allowing_for_start
from tests.support.typed_tables import paper_with


def test_its_interval_holds_the_truth_where_that_of_the_means_often_does_not():
    rng, size, covered = np.random.default_rng(0), 20, []
    for _ in range(12_000):
        lasting, effect = rng.uniform(0.2, 0.95), rng.choice([0, 0.6])
        before = rng.normal(size=(2, size))
        after = lasting * before + np.sqrt(1 - lasting**2) * rng.normal(size=(2, size))
        after[0] += effect
        (a, b), (sd_a, sd_b) = after.mean(axis=1), after.std(axis=1, ddof=1)
        means = Candidate(measure="MD", estimate=a - b, sd_a=sd_a, sd_b=sd_b, n_a=size, n_b=size)
        first = allowing_for_start(means, tuple(before.mean(axis=1)))[0]
        if first.derived == ADJUSTED:
            error = np.hypot(sd_a, sd_b) / np.sqrt(size)
            ways = (first.estimate, first.se), (a - b, error)
            covered.append([abs(estimate - effect) < 1.96 * se for estimate, se in ways])
    allowed_for, ignored = np.mean(covered, axis=0)
    assert len(covered) > 300
    assert allowed_for > 0.95 > 0.8 > ignored


def main_result(*rows):
    table = [["Pain, mean ± SD", "Zorvatide (n=16)", "Placebo (n=15)"], *rows]
    text = "We randomised 31 adults to zorvatide or placebo. "
    text += "The primary outcome was pain at 9 months."
    return explorer.main_results(explorer.parse(paper_with(table, "Pain", text=text)))[0]


def test_it_is_the_main_result_in_place_of_the_last_means():
    start, apart = ["Baseline", "3.8 ± 0.7", "4.7 ± 1.3"], ["3.4 ± 0.6", "4.3 ± 1.2"]
    main = main_result(start, ["3 months", "3.0 ± 0.6", "4.4 ± 1.2"], ["9 months", *apart])
    assert (main.time_span, main.estimate, main.derived) == ("at 9 months", -0.45, ADJUSTED)
    main = main_result(start, ["3 months", *apart], ["9 months", "1.0 ± 0.6", "4.4 ± 1.2"])
    assert (main.time_span, main.mean_a) == ("at 9 months", 1.0)
