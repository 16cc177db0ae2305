"""Regression whose errors carry over from day to day, around a wandering baseline.

    y(t) = Σ βⱼ xⱼ(t) + rhythms(t) + b(t) + e(t)

e is AR(1) with SD σ and correlation ρ at the record's usual gap, and ρ to the power of the gap
across longer ones. b is a random walk from an unknown level, whose SD over 30 usual gaps is w·σ.
Given ρ, w and each rhythm's form, the coefficients and σ integrate out in closed form, leaving a
Student t for each coefficient. ρ and w are integrated by the midpoint rule, and the forms summed.
Both precision matrices are tridiagonal (Rue and Held, Gaussian Markov Random Fields, 2005), so time
is linear in the days.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.lapack import dpttrf, dtbtrs
from scipy.special import softmax

from explorer.diary.model.mixture import StudentMixture
from explorer.diary.model.record import Days, Flags
from explorer.diary.model.rhythms import Rhythm
from explorer.evidence.likelihoods.curves import Floats

WANDER_SPAN = 30
# The priors are cut off at these values of atanh ρ and of log w.
CORRELATION_LIMITS = (-1.0, 2.4)
WANDER_LIMITS = (-4.0, 3.0)
GRID = (14, 8)
# The grid closes in if one of its rows or columns holds this much of the weight. A long record's
# weight may be split between two, and still be far narrower than either.
TOO_COARSE, TOO_COARSE_IF_LONG, LONG_RECORD = 0.85, 0.45, 120
NO_WANDER = -7.0
NEGLIGIBLE = 1e-7
# So many days are worked on together, which keeps them in the processor's cache.
DAYS_AT_ONCE = 48


@dataclass(frozen=True, kw_only=True)
class NoisePrior:
    """Normal priors, as (mean, SD), for atanh ρ and log w. With no `wander`, b is constant."""

    correlation: tuple[float, float] = (0.55, 0.7)
    wander: tuple[float, float] | None = (-1.0, 1.3)

    def log_density(self, correlation: Floats, wander: Floats) -> Floats:
        pairs = [(np.arctanh(correlation), self.correlation), (np.log(wander), self.wander)]
        squares = [((values - normal[0]) / normal[1]) ** 2 for values, normal in pairs if normal]
        return np.asarray(-np.sum(squares, axis=0) / 2)


@dataclass(frozen=True, kw_only=True, eq=False)
class Regression:
    """The posterior at each point of the grid, along the first axis of every array.

    At a point, σ² is `variance`·`freedom`/χ², and the coefficients are multivariate t with
    centre `coefficients` and scale matrix `variance`·`unscaled`.
    """

    weights: Floats
    correlation: Floats
    wander: Floats
    # For each rhythm, whether it is there.
    rhythms: list[Flags]
    variance: Floats
    coefficients: Floats
    unscaled: Floats
    freedom: float
    # The gap in days to which `correlation` refers.
    usual_gap: float

    def coefficient(self, index: int) -> StudentMixture:
        return StudentMixture(
            weights=self.weights,
            centres=self.coefficients[:, index],
            scales=np.sqrt(self.variance * self.unscaled[:, index, index]),
            freedom=self.freedom,
        )

    def mean(self, at_each_point: Floats | Flags) -> float:
        return float(self.weights @ at_each_point)

    @property
    def typical_wander(self) -> float:
        """Averaged in logs, the scale of its prior."""
        return math.exp(self.mean(np.log(self.wander)))

    def reweighted(self, old: NoisePrior, new: NoisePrior) -> "Regression":
        """Under another prior, which must also have a wander if the old one has."""
        points = self.correlation, self.wander
        logs = np.log(self.weights) + new.log_density(*points) - old.log_density(*points)
        return replace(self, weights=softmax(logs))


def regress(
    days: Days,
    outcome: Floats,
    columns: Floats,
    *,
    prior: NoisePrior,
    precisions: Floats | None = None,
    step: float = 0,
    rhythms: Sequence[Rhythm] = (),
) -> Regression:
    """`columns` has a row a day and no constant, which the baseline supplies.

    Coefficient j has the prior N(0, σ²/`precisions`[j]), flat where that is 0. The prior for σ
    is exp(−`step`²/2σ²(1 − ρ²)): flat, but a scale with coarse steps cannot fit perfectly.
    """
    precisions = np.zeros(columns.shape[1]) if precisions is None else precisions
    freedom = len(days) - 2 - int(np.count_nonzero(precisions == 0))
    usual_gap = float(np.median(np.diff(days)))
    data = np.column_stack([*(each.columns for each in rhythms), columns, outcome])
    data = data - data.mean(axis=0)
    limits = [CORRELATION_LIMITS, WANDER_LIMITS if prior.wander else (NO_WANDER, NO_WANDER)]
    counts = GRID if prior.wander else (GRID[0], 1)
    too_coarse = TOO_COARSE_IF_LONG if len(days) > LONG_RECORD else TOO_COARSE
    # A long record pins the noise down, so the grid closes in on where the weight lies.
    for _ in range(3):
        edges = [np.linspace(*ends, count + 1) for ends, count in zip(limits, counts, strict=True)]
        middles = [(each[1:] + each[:-1]) / 2 for each in edges]
        axes = np.tanh(middles[0]), np.exp(middles[1])
        products, log_weights = _cross_products(np.diff(days) / usual_gap, data, *axes)
        correlation, wander = (each.ravel() for each in np.meshgrid(*axes, indexing="ij"))
        log_weights += prior.log_density(correlation, wander)
        # From here the points lie along the last axis, and each rhythm multiplies them.
        products = np.ascontiguousarray(products.transpose(1, 2, 0))
        for rhythm in rhythms:
            products, log_weights = _without_rhythm(products, log_weights, rhythm)
        left, log_determinants = _eliminated(
            products, np.arange(len(precisions)), len(precisions), precisions
        )
        cell = np.arange(len(log_weights)) % len(correlation)
        squares = np.maximum(left[0, 0], 1e-12 * products[-1, -1])
        squares += step**2 / (1 - correlation[cell] ** 2)
        weights = softmax(log_weights - (log_determinants + freedom * np.log(squares)) / 2)
        by_cell = np.bincount(cell, weights).reshape(counts)
        margins = [by_cell.sum(axis=1), by_cell.sum(axis=0)]
        if all(len(margin) == 1 or margin.max() < too_coarse for margin in margins):
            break
        limits = [_holding(each, margin) for each, margin in zip(edges, margins, strict=True)]
    kept = np.flatnonzero(weights > NEGLIGIBLE)
    unscaled, coefficients = _solved(products.take(kept, axis=2), precisions)
    return Regression(
        weights=weights[kept] / weights[kept].sum(),
        correlation=correlation[cell[kept]],
        wander=wander[cell[kept]],
        rhythms=_present(rhythms, kept // len(correlation)),
        variance=squares[kept] / freedom,
        coefficients=coefficients,
        unscaled=unscaled,
        freedom=freedom,
        usual_gap=usual_gap,
    )


def _without_rhythm(products: Floats, log_weights: Floats, rhythm: Rhythm) -> tuple[Floats, Floats]:
    """The leading columns are the rhythm's. They integrate out once for each form."""
    each_form, logs = [], []
    for chance, every_sd in zip(rhythm.chances, rhythm.sds, strict=True):
        used = np.flatnonzero(every_sd)
        sds = every_sd[used]
        left, log_determinants = _eliminated(products, used, len(every_sd), sds**-2)
        each_form.append(left)
        logs.append(log_weights + np.log(chance) - np.log(sds).sum() - log_determinants / 2)
    return np.concatenate(each_form, axis=2), np.concatenate(logs)


def _present(rhythms: Sequence[Rhythm], combinations: Days) -> list[Flags]:
    """The first rhythm's form changes fastest along the combinations."""
    present = []
    for rhythm in rhythms:
        combinations, form = np.divmod(combinations, len(rhythm.chances))
        present.append(rhythm.sds.sum(axis=1)[form] > 0)
    return present


def _eliminated(
    products: Floats, columns: Days, first_kept: int, precisions: Floats
) -> tuple[Floats, Floats]:
    """Cholesky elimination of `columns`: what is left of those kept, and the log determinant."""
    kept, count = products[first_kept:, first_kept:], len(columns)
    if not count:
        return kept, np.zeros(products.shape[2])
    rows = products[columns[:, None], np.append(columns, range(first_kept, len(products)))]
    pivots = np.empty((count, products.shape[2]))
    for j, precision in enumerate(precisions):
        row = rows[j, j:]
        if j:
            row -= np.einsum("kg,kjg->jg", rows[:j, j], rows[:j, j:])
        pivots[j] = row[0] + precision
        row *= 1 / np.sqrt(pivots[j])
    explained = np.einsum("kig,kjg->ijg", rows[:, count:], rows[:, count:])
    return kept - explained, np.log(pivots).sum(axis=0)


def _solved(products: Floats, precisions: Floats) -> tuple[Floats, Floats]:
    """The inverse and the coefficients, by sweeping in place. They have the points first.

    LAPACK would take the many small matrices one by one.
    """
    for j, precision in enumerate(precisions):
        pivots, row = products[j, j] + precision, products[j].copy()
        shares = row / pivots
        products -= row[:, None] * shares
        products[j] = products[:, j] = shares
        products[j, j] = -1 / pivots
    return -products[:-1, :-1].transpose(2, 0, 1), products[:-1, -1].T


def at_known_noise(
    days: Days, data: Floats, correlation: float, wander: float, usual_gap: float = 1
) -> Floats:
    """The cross-products of generalised least squares, in units of σ², for one ρ and w."""
    noise = np.array([correlation]), np.array([wander])
    products, _ = _cross_products(np.diff(days) / usual_gap, data - data.mean(axis=0), *noise)
    return np.asarray(products[0])


def _holding(edges: Floats, margin: Floats) -> tuple[float, float]:
    heavy = np.flatnonzero(margin > 1e-3)
    half = (edges[1] - edges[0]) / 2
    return max(edges[0], edges[heavy[0]] - half), min(edges[-1], edges[heavy[-1] + 1] + half)


def _cross_products(
    gaps: Floats, data: Floats, correlations: Floats, wanders: Floats
) -> tuple[Floats, Floats]:
    """dataᵀ·P·data and ½·log det P for each ρ and w, where P is the precision of b + e.

    With Q the precision of e and R that of b, P = Q − Q·(Q + R)⁻¹·Q.
    """
    count, width = data.shape
    steps = WANDER_SPAN / (wanders[:, None] ** 2 * gaps)
    walk_diagonal = np.zeros((len(wanders), count))
    walk_diagonal[:, 1:] += steps
    walk_diagonal[:, :-1] += steps
    # The cosine gives a negative ρ its sign: −1 across odd gaps and +1 across even ones.
    signs = np.cos(np.pi * gaps)
    correlations = correlations[:, None]
    kept = np.abs(correlations) ** gaps * np.where(correlations < 0, signs, 1)
    fresh = 1 / (1 - kept * kept)
    diagonals, links = np.ones((len(correlations), count)), -kept * fresh
    diagonals[:, 1:] = fresh
    diagonals[:, :-1] += fresh - 1
    # One system holds every ρ and w, with zeros between the blocks.
    grid = len(correlations), len(wanders)
    beside = np.zeros((*grid, count))
    beside[:, :, :-1] = links[:, None] - steps
    pivots, below, _ = dpttrf((diagonals[:, None] + walk_diagonal).ravel(), beside.ravel()[:-1])
    # Q + R = C·Cᵀ. From here the days lie along the first axis.
    scales = 1 / np.sqrt(pivots)
    carried = np.append(0, below * scales[1:] / scales[:-1]).reshape(-1, count).T[:, :, None]
    scales = scales.reshape(*grid, count).transpose(2, 0, 1)[..., None]
    around = np.zeros((count, 3, width))
    around[1:, 0], around[:, 1], around[:-1, 2] = data[:-1], data, data[1:]
    bands = np.zeros((count, grid[0], 3))
    bands[1:, :, 0], bands[:, :, 1], bands[:-1, :, 2] = links.T, diagonals.T, links.T
    weighted = bands @ around
    products = np.repeat(weighted.transpose(1, 2, 0) @ data, grid[1], axis=0)
    for solved in _substituted(weighted, scales, carried):
        products -= solved.transpose(1, 2, 0) @ solved.transpose(1, 0, 2)
    log_pivots = np.log(pivots).reshape(*grid, count).sum(axis=2)
    log_scales = (np.log(fresh).sum(axis=1, keepdims=True) - log_pivots) / 2
    return products, (log_scales - (count - 1) * np.log(wanders)).ravel()


def _substituted(weighted: Floats, scales: Floats, carried: Floats) -> Iterator[Floats]:
    """C⁻¹·Q·data by day, point and column, a stretch of days at a time.

    LAPACK takes one column after another. With many points, a day at a time is quicker.
    """
    last = np.zeros((carried.shape[1], weighted.shape[2]))
    if len(last) == 1:
        band = np.array([np.ones(len(carried)), np.roll(carried.ravel(), -1)])
        yield dtbtrs(band, weighted[:, 0] * scales[:, 0, 0], uplo="L", diag="U")[0][:, None]
        return
    for start in range(0, len(weighted), DAYS_AT_ONCE):
        days = slice(start, start + DAYS_AT_ONCE)
        solved = (weighted[days, :, None] * scales[days]).reshape(-1, *last.shape)
        for today, share in zip(solved, carried[days], strict=True):
            today -= share * last
            last = today
        yield solved
