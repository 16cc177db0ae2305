from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from benchmarks.diary_calibration import run
from benchmarks.diary_records import Scenario, invent
from explorer.applet.reader.likelihood import update
from explorer.applet.reader.reading import Reader
from explorer.applet.reader.records import Finding, Likelihood
from explorer.diary.model.effect import Model, NoAnswer, fit_diary
from explorer.diary.model.finding import BEFORE_AND_AFTER, Labels, finding_of
from explorer.diary.model.grammar import does
from explorer.diary.model.published import published_prior, published_sentences
from explorer.diary.model.record import Diary, Series
from explorer.diary.model.sensitivity import holds_up, refits
from explorer.errors import InputError

LABELS = Labels(better="higher", unit="minutes", assignment="planned")


def invented(effect=0.8, seed=0, **scenario):
    scenario = {"days": 56, "schedule": "weekly", "correlation": 0.5} | scenario
    return invent(Scenario(**scenario), effect, np.random.default_rng(seed))[0]


def with_outcome(diary, values):
    return replace(diary, outcome=replace(diary.outcome, values=np.asarray(values, dtype=float)))


def typed(outcome, treated):
    return Diary(
        outcome=Series.of(dict(enumerate(outcome))), treated=Series.of(dict(enumerate(treated)))
    )


def answer(diary, **model):
    return fit_diary(diary, Model(**model)).effect


def test_units_change_no_probability_and_swapping_conditions_flips_the_sign():
    diary = invented(missing=0.2)
    plain = answer(diary)
    rescaled = answer(with_outcome(diary, 60 * diary.outcome.values + 1e6))
    swapped = answer(
        replace(diary, treated=replace(diary.treated, values=1 - diary.treated.values))
    )
    assert rescaled.cdf(30) == pytest.approx(plain.cdf(0.5), abs=1e-6)
    assert swapped.cdf(-0.5) == pytest.approx(1 - plain.cdf(0.5), abs=1e-6)


@pytest.mark.parametrize("days", [12, 90, 3650])
def test_the_tabulated_curve_is_the_mixture(days):
    fit = fit_diary(invented(days=days, schedule="random", drift="walk"), Model())
    belief = update(fit.likelihood, 0, 1e4)
    for share in (0.01, 0.3, 0.975):
        assert belief.cdf(fit.effect.quantile(share)) == pytest.approx(share, abs=1e-4)


def test_a_long_record_recovers_its_noise():
    noise = fit_diary(invented(days=3650, correlation=0.6, drift="walk"), Model()).regression
    assert noise.mean(noise.correlation) == pytest.approx(0.6, abs=0.05)
    assert noise.mean(noise.wander) == pytest.approx(np.sqrt(30 / 60), rel=0.3)


def test_drifting_before_and_after_records_are_covered_where_the_t_test_fails():
    scenario = Scenario(days=60, schedule="before/after", correlation=0.5, drift="line")
    points, _ = run(scenario, 0, 200, seed=1)
    ours, welch, _ = ((points[..., 0] < 0) & (points[..., 4] > 0)).mean(axis=0)
    assert ours > 0.9 > 0.5 > welch


def test_independent_days_cost_little_width():
    points, _ = run(Scenario(days=28, schedule="random"), 0, 100, seed=1)
    ours, welch, _ = (points[..., 4] - points[..., 0]).mean(axis=0)
    assert 1 < ours / welch < 1.2


def test_a_lag_pairs_by_the_calendar_across_gaps():
    diary = invented(0, schedule="random", missing=0.2)
    yesterday = np.nan_to_num(diary.treated.on(diary.outcome.days - 1))
    diary = with_outcome(diary, diary.outcome.values + 5 * yesterday)
    assert answer(diary, lag=1).quantile(0.5) == pytest.approx(5, abs=0.6)


def test_allowing_for_carry_over_recovers_the_full_effect():
    diary = invented(0, days=168, correlation=0)
    built_up = np.convolve(diary.treated.values, np.ones(3) / 3)[:168]
    diary = with_outcome(diary, diary.outcome.values + 6 * built_up)
    assert answer(diary).quantile(0.975) < 5
    assert answer(diary, carry_over=2).quantile(0.5) == pytest.approx(6, abs=0.4)


def test_a_covariate_takes_back_what_it_explains():
    diary = invented(0, days=120, schedule="random")
    drank = 1.0 * (np.random.default_rng(1).random(120) < 0.2 + 0.6 * diary.treated.values)
    diary = with_outcome(diary, diary.outcome.values + 3 * drank)
    allowed = replace(diary, covariates={"wine": Series(days=diary.outcome.days, values=drank)})
    assert answer(diary).quantile(0.025) > 0.5
    assert 0.025 < answer(allowed).cdf(0) < 0.975


def test_flares_count_towards_the_mean_day():
    treated = np.arange(112) // 7 % 2
    flares = 65 * (np.arange(112) % 8 == 1) * (1 - treated)
    diary = typed(np.random.default_rng(0).normal(15, 4, 112) + flares, treated)
    assert answer(diary).quantile(0.5) == pytest.approx(diary.paired().plain_difference, abs=1)


def test_a_rare_noisy_condition_is_about_as_unsure_as_welch_says():
    random = np.random.default_rng(2)
    treated = np.arange(100) % 10 == 5
    outcome = random.normal(size=100) * np.where(treated, 3, 1)
    welch = stats.ttest_ind(outcome[treated], outcome[~treated], equal_var=False)
    effect, interval = answer(typed(outcome, treated)), welch.confidence_interval()
    assert effect.quantile(0.975) - effect.quantile(0.025) > 0.8 * (interval.high - interval.low)


def test_plain_counts_are_used_only_for_independent_randomised_days():
    def counts(randomised=True, **scenario):
        diary = invented(kind="binary", days=200, **scenario)
        return fit_diary(diary, Model(kind="binary", randomised=randomised)).counts

    assert counts(schedule="random", correlation=0).n_t == 100
    assert counts(schedule="random", correlation=0, randomised=False) is None
    assert counts(schedule="random", correlation=0.9) is None
    assert counts(schedule="weekly", correlation=0) is None


def test_a_perfect_split_of_good_and_bad_days_is_not_certain_of_its_size():
    days = [0, 1, 1, 0, 1, 0, 0, 1, 0, 1]
    interval = update(
        fit_diary(typed(days, days), Model(kind="binary")).likelihood, 0, 1e3
    ).interval()
    assert 0 < interval.low < 70 < interval.high <= 100


@pytest.mark.parametrize(
    ("outcome", "treated", "message"),
    [
        (range(20), [1] * 20, "nothing to compare"),
        (range(6), [0, 1] * 3, "Too few recorded days: 3 with"),
        (range(20), [1, 1] + [0] * 18, "2 with the treatment"),
        ([0] * 20, [0, 1] * 10, "is 0 on all 20"),
        (range(20), [], "No day has both"),
    ],
)
def test_a_diary_that_cannot_answer_says_why(outcome, treated, message):
    with pytest.raises(NoAnswer, match=message):
        answer(typed(outcome, treated))


def test_a_covariate_that_copies_the_treatment_is_named():
    diary = invented()
    with pytest.raises(NoAnswer, match="almost exactly with “travel”"):
        answer(replace(diary, covariates={"travel": diary.treated}))


def test_a_verdict_that_rests_on_no_drift_is_said_to():
    diary = invented(0, seed=1, days=60, schedule="before/after", correlation=0, drift="line")
    fit = fit_diary(diary, Model())
    reader = Reader(finding := finding_of(diary, fit, LABELS))
    reading = reader.read(reader.default_settings())
    checked = [each.check(finding, reading.settings) for each in refits(diary, fit)]
    said = holds_up(finding, reading.answer.verdict, checked)
    assert reading.answer.verdict == "unsettled"
    assert "“better result” if your baseline never drifted" in said
    assert BEFORE_AND_AFTER in finding.cautions


def test_a_published_study_is_converted_widened_and_weighed():
    def finding(centre, spread, unit):
        likelihood = Likelihood(kind="normal", centre=centre, spread=spread)
        return Finding(likelihood=likelihood, measure="MD", better="higher", unit=unit)

    study, mine = finding(0.25, 0.05, "hours"), finding(0, 5, "minutes")
    published = published_prior(study, mine, between_people=4)
    reader = Reader(mine)
    reading = reader.read(replace(reader.default_settings(), prior=published.prior))
    # The prior is N(15, 3² + 4²), as precise as the diary.
    assert reading.posterior.median == pytest.approx(7.5)
    assert (
        "50% of the answer comes from the published" in published_sentences(published, reading)[1]
    )
    with pytest.raises(InputError, match="same scale"):
        published_prior(finding(1, 1, "kg"), mine)


@pytest.mark.parametrize(
    ("name", "verb"),
    [("cold showers", "do"), ("the new glasses", "do"), ("taking walks", "does"), ("tea", "does")],
)
def test_the_question_agrees_with_the_treatments_name(name, verb):
    assert does(name) == verb
