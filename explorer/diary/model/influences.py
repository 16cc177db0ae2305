"""A search of other streams for what goes with the outcome, and its test on days held back.

The search sees only the earlier days. It scores each stream at each lag under the outcome's own
noise, then shrinks all the scores together: most streams have no tie at all, and the share that
do is estimated from the search itself.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from explorer.applet.words.numbers import significant
from explorer.diary.model.effect import NoAnswer, independent, share_explained
from explorer.diary.model.mixture import StudentMixture
from explorer.diary.model.noise import NoisePrior, at_known_noise, regress
from explorer.diary.model.record import Days, Diary, Flags, Series
from explorer.diary.model.scale import fences, resolution
from explorer.evidence.likelihoods.curves import Floats

FEWEST_SEARCHED = 20
FEWEST_TESTED = 14
# Days on which a stream must differ from its commonest value.
FEWEST_UNUSUAL = 3
TESTED = 3
# The chance that any of the tested candidates passes by luck. It is set well under 5% because,
# with 200 drifting streams, simulated records passed up to twice as often as this says.
FALSE_ALARM = 0.01
# Days left out between the two parts, so that one spell does not span both.
BUFFER = 3
# The prior SD of a real tie, in SDs of the outcome's noise for one SD of the stream.
REAL_TIE = 0.4
WEEKDAYS_FROM = 35


@dataclass(frozen=True, kw_only=True, eq=False)
class Influence:
    """Sizes are changes in the outcome for a `step` of the stream: its SD, or no to yes."""

    name: str
    lag: int
    days: int
    step: float
    is_yes_or_no: bool
    estimate: float
    standard_error: float
    # The SD of the stream, in steps.
    spread: float
    shrunken: float = 0
    chance_real: float = 0
    # On the days held back, where it was tested there.
    test: StudentMixture | None = None
    tested_days: int = 0
    confirmed: bool = False

    @property
    def key(self) -> str:
        return f"{self.lag} {self.name}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Search:
    # Each stream at its best lag, the strongest first.
    candidates: list[Influence]
    comparisons: int
    searched: Days
    held_back: Days
    too_sparse: list[str]
    # The one-sided chance that a tested candidate had to reach.
    required: float


def search(
    diary: Diary,
    streams: Mapping[str, Series],
    *,
    lags: Sequence[int],
    treatment_lag: int = 0,
    until: int | None = None,
    tested_before: Collection[str] = (),
) -> Search:
    """`tested_before` has the `key` of each candidate already tried on the held-back days."""
    days, outcome = diary.outcome.days, diary.outcome.values
    # Each day of lag costs a day, which in a short record would leave that lag unsearched.
    early = np.arange(len(days)) < max(FEWEST_SEARCHED + max(lags), 2 * len(days) // 3)
    early = early if until is None else days <= until
    if early.sum() < FEWEST_SEARCHED or not resolution(outcome[early]):
        raise NoAnswer(
            f"A search needs at least {FEWEST_SEARCHED} {diary.period}s on which the outcome "
            f"varies, and {FEWEST_TESTED + BUFFER} later ones to test what it finds."
        )
    late = days > days[early][-1] + max(BUFFER, *lags)
    known = _known_columns(diary, early, treatment_lag)
    noise = regress(days[early], outcome[early], known, prior=NoisePrior())
    correlation, wander = noise.mean(noise.correlation), noise.typical_wander
    scored = []
    for name, stream in streams.items():
        stream = replace(stream, values=_tamed(stream.values))
        for lag in lags:
            values = stream.on(days[early] - lag)
            rows = ~np.isnan(values)
            if not _usable(values[rows], known[rows], FEWEST_SEARCHED):
                continue
            data = np.column_stack([known[rows], values[rows], outcome[early][rows]])
            products = at_known_noise(days[early][rows], data, correlation, wander, noise.usual_gap)
            scored.append(_scored(name, lag, values[rows], products))
    best: dict[str, Influence] = {}
    for each in _shrunk(scored, math.sqrt(noise.mean(noise.variance))):
        best.setdefault(each.name, each)
    ranked = list(best.values())
    required = 1 - FALSE_ALARM / max(
        TESTED, len({*tested_before, *(each.key for each in ranked[:TESTED])})
    )
    ranked[:TESTED] = [
        _tested(each, diary, outcome, streams[each.name], late, treatment_lag, required)
        for each in ranked[:TESTED]
    ]
    return Search(
        candidates=ranked,
        comparisons=len(scored),
        searched=days[early],
        held_back=days[late],
        too_sparse=[name for name in streams if name not in best],
        required=required,
    )


def _tamed(values: Floats) -> Floats:
    """A stream's far values are pulled in, so that one day cannot make a tie."""
    return values.clip(*fences(values)) if len(values) else values


def _known_columns(diary: Diary, rows: Flags, lag: int) -> Floats:
    """What a stream must not get the credit for: drift, the treatment and the day of the week."""
    days = diary.outcome.days[rows]
    treated = diary.treated.on(days - lag)
    columns = [(days - days[0]) / np.ptp(days), 1.0 * (treated == 1), 1.0 * np.isnan(treated)]
    if diary.period != "week":
        weekdays = [1.0 * (days % 7 == day) for day in range(1, 7)]
        weekend = [1.0 * np.isin(days % 7, (0, 6))] * diary.dated
        columns += weekdays if len(days) >= WEEKDAYS_FROM or diary.year_guessed else weekend
    named = {str(number): column for number, column in enumerate(columns)}
    return np.column_stack(list(independent(named).values()))


def _usable(values: Floats, known: Floats, fewest: int) -> bool:
    if len(values) < max(fewest, known.shape[1] + 8):
        return False
    unusual = len(values) - np.unique(values, return_counts=True)[1].max()
    return bool(unusual >= FEWEST_UNUSUAL) and share_explained(values, list(known.T)) < 0.99


def _scored(name: str, lag: int, values: Floats, products: Floats) -> Influence:
    """`products` are those of the known columns, then the stream, then the outcome."""
    known = products[:-2, :-2]
    left = products[-2:, -2:] - products[-2:, :-2] @ np.linalg.lstsq(known, products[:-2, -2:])[0]
    slope = left[0, 1] / left[0, 0]
    squares = max(left[1, 1] - slope * left[0, 1], 1e-9 * products[-1, -1], 1e-300)
    yes_or_no = bool(np.isin(values, (0, 1)).all())
    step = 1.0 if yes_or_no else float(significant(values.std(), 2))
    return Influence(
        name=name,
        lag=lag,
        days=len(values),
        step=step,
        is_yes_or_no=yes_or_no,
        estimate=float(slope * step),
        standard_error=step * math.sqrt(squares / (len(values) - len(products) - 2) / left[0, 0]),
        spread=float(values.std() / step),
    )


def _shrunk(scored: list[Influence], noise_sd: float) -> list[Influence]:
    """Spike and slab, with a log-uniform prior on the share of real ties."""
    if not scored:
        return []
    estimates = np.array([each.estimate for each in scored])
    errors = np.array([each.standard_error for each in scored])
    slabs = REAL_TIE * noise_sd / np.array([each.spread for each in scored])
    kept = slabs**2 / (slabs**2 + errors**2)
    log_factors = (
        kept * (estimates / errors) ** 2 + np.log(errors**2 / (slabs**2 + errors**2))
    ) / 2
    shares = np.geomspace(0.1 / len(scored), 0.5, 20)[:, None]
    real = np.log(shares) + log_factors
    either = np.logaddexp(real, np.log1p(-shares))
    chances = softmax(either.sum(axis=1)) @ np.exp(real - either)
    shrunk = [
        replace(each, shrunken=float(chance * share * each.estimate), chance_real=float(chance))
        for each, chance, share in zip(scored, chances, kept, strict=True)
    ]
    return sorted(shrunk, key=lambda each: -abs(each.shrunken * each.spread))


def _tested(
    candidate: Influence,
    diary: Diary,
    outcome: Floats,
    stream: Series,
    late: Flags,
    treatment_lag: int,
    required: float,
) -> Influence:
    days = diary.outcome.days
    values = replace(stream, values=_tamed(stream.values)).on(days - candidate.lag)
    rows = late & ~np.isnan(values)
    if rows.sum() < FEWEST_TESTED or not resolution(outcome[rows]):
        return candidate
    known = _known_columns(diary, rows, treatment_lag)
    if not _usable(values[rows], known, FEWEST_TESTED):
        return candidate
    test = regress(
        days[rows],
        outcome[rows],
        np.column_stack([values[rows] / candidate.step, known]),
        prior=NoisePrior(),
        step=resolution(outcome[rows]),
    ).coefficient(0)
    same_way = test.cdf(0) if candidate.estimate < 0 else 1 - test.cdf(0)
    return replace(
        candidate, test=test, tested_days=int(rows.sum()), confirmed=same_way >= required
    )
