"""An effect that builds up or fades is not taken for a steady one. All records are simulated."""

import datetime as dt

import numpy as np
import pytest
from scipy.signal import lfilter

import explorer
from explorer.diary.model.effect import Model, fit_diary
from explorer.diary.model.record import Diary, Series
from explorer.diary.model.unsteady import NOT_STEADY, unsteady_effect


def record(length, block, seed, each_day=0.0, at_once=0.0):
    days = np.arange(length)
    treated = days // block % 2 * 1.0
    noise = np.random.default_rng(seed).normal(0, 0.2, length)
    values = 90 + each_day * np.cumsum(treated) + at_once * treated + noise
    return Diary(
        outcome=Series(days=days, values=values), treated=Series(days=days, values=treated)
    )


def found_in(diary, name):
    return unsteady_effect(diary, fit_diary(diary, Model()), name, "")


@pytest.mark.parametrize(("length", "block"), [(84, 14), (42, 21)])
def test_a_steady_loss_is_described_and_gets_no_verdict(length, block):
    diary, first = record(length, block, 1, each_day=-0.1), dt.date(2026, 10, 5)
    rows = [
        f"{first + dt.timedelta(day)},{kilos:.1f},{'yes' if diet else 'no'}"
        for day, (kilos, diet) in enumerate(
            zip(diary.outcome.values, diary.treated.values, strict=True)
        )
    ]
    result = explorer.diary(
        "\n".join(["Date,Weight (kg),Diet", *rows]).encode(),
        outcome="Weight (kg)",
        condition="Diet",
        reference="no",
        better="lower",
        assignment="planned",
        mcid=1,
    )
    assert result.verdict == "unsettled"
    assert f"in {block} days it goes about" in result.reading.finding.withheld
    assert result.posterior.median == pytest.approx(-0.1 * block, rel=0.2)
    assert "turns that around" not in result.averages
    assert NOT_STEADY in result.reading.finding.withheld


@pytest.mark.parametrize(("name", "most"), [("pain", 1), ("weight", 6)])
def test_no_effect_is_seldom_taken_for_one_that_builds_up(name, most):
    assert sum(bool(found_in(record(84, 14, seed), name)) for seed in range(40)) <= most


def test_an_effect_that_comes_at_once_keeps_its_verdict():
    assert not any(found_in(record(84, 14, seed, at_once=-1), "weight") for seed in range(20))


def pain(treated, relief, seed):
    days = np.arange(len(treated))
    scores = (7 - relief + np.random.default_rng(seed).normal(0, 0.7, len(days))).round()
    return Diary(
        outcome=Series(days=days, values=scores), treated=Series(days=days, values=treated)
    )


def test_a_slow_drug_in_alternate_fortnights_is_not_taken_for_a_cycle():
    treated = np.arange(112) // 14 % 2 * 1.0
    relief = 4 * lfilter([0, 0.09], [1, -0.91], treated)
    assert all("bit by bit" in found_in(pain(treated, relief, n), "pain").words for n in range(5))


@pytest.mark.parametrize("treated", [np.arange(84) // 7 % 2 * 1.0, (np.arange(84) >= 21) * 1.0])
def test_an_effect_that_has_faded_is_read_at_the_end(treated):
    first = treated.argmax()
    found = found_in(pain(treated, 4 * treated * (83 - np.arange(84)) / (83 - first), 2), "pain")
    assert "seems to fade" in found.words
    assert found.effect.quantile(0.005) < 0 < found.effect.quantile(0.995)
