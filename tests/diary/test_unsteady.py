"""An effect that adds up is not called too small to matter. All records are simulated."""

import datetime as dt

import numpy as np
import pytest

import explorer
from explorer.diary.model.building import BUILDS_UP, build_up
from explorer.diary.model.effect import Model, fit_diary
from explorer.diary.model.record import Diary, Series


def record(length, block, seed, each_day=0.0, at_once=0.0):
    days = np.arange(length)
    treated = days // block % 2 * 1.0
    noise = np.random.default_rng(seed).normal(0, 0.2, length)
    values = 90 + each_day * np.cumsum(treated) + at_once * treated + noise
    return Diary(
        outcome=Series(days=days, values=values), treated=Series(days=days, values=treated)
    )


def found_in(diary, name):
    return build_up(diary, fit_diary(diary, Model()), name)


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
    assert f"kg in {block} days" in result.reading.finding.withheld
    assert result.posterior.median == pytest.approx(-0.1 * block, rel=0.2)
    assert "turns that around" not in result.averages
    assert BUILDS_UP in result.reading.finding.withheld


@pytest.mark.parametrize(("name", "most"), [("pain", 1), ("weight", 6)])
def test_no_effect_is_seldom_taken_for_one_that_builds_up(name, most):
    assert sum(bool(found_in(record(84, 14, seed), name)) for seed in range(40)) <= most


def test_an_effect_that_comes_at_once_keeps_its_verdict():
    assert not any(found_in(record(84, 14, seed, at_once=-1), "weight") for seed in range(20))
