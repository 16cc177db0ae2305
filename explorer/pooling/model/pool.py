"""A collection, pooled under a reader's choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from explorer.applet.reader.choices import require
from explorer.applet.reader.family import open_minded_sd, sd_of
from explorer.applet.reader.records import Finding, Likelihood, Prior
from explorer.applet.reader.scales import Scale
from explorer.errors import InputError
from explorer.evidence.collection import Collection, Trial
from explorer.evidence.likelihoods.curves import Floats
from explorer.evidence.results import RATIOS
from explorer.pooling.model.heterogeneity import TauPrior
from explorer.pooling.model.posterior import Posterior, Target
from explorer.pooling.model.surface import Surface
from explorer.pooling.model.synthesis import Synthesis
from explorer.pooling.model.tau_choices import chosen_prior
from explorer.pooling.model.trials import Trials

TARGETS = ("average", "new_setting")
LEAST_WEIGHT = 0.01


@dataclass(frozen=True, kw_only=True)
class PoolChoices:
    """`weights` run from 0 (left out) to 1, by trial id; a trial that is not named has 1."""

    heterogeneity: str = "half-normal"
    tau_scale: float | None = None
    target: Target = "average"
    weights: Mapping[str, float] = field(default_factory=dict)


class Pool:
    """`like` is a pool of the same collection, whose tables are used again."""

    def __init__(
        self, collection: Collection, choices: PoolChoices, like: "Pool | None" = None
    ) -> None:
        require(choices.target in TARGETS, "target must be average or new_setting")
        self.collection, self.choices = collection, choices
        self.scale = Scale(collection.measure, collection.better, collection.unit, 0)
        results = [trial.result for trial in collection.trials]
        self.trials: Trials = like.trials if like else Trials(results, collection.measure)
        _refuse_false_precision(collection, self.trials)
        self.tau_prior: TauPrior = chosen_prior(
            choices.heterogeneity, choices.tau_scale, results, self.trials
        )
        self.weights = _weights(collection, choices.weights)
        reusable = like is not None and like.surface.suits(self.tau_prior.scale)
        self.surface: Surface = (
            like.surface if like and reusable else Surface(self.trials, self.tau_prior.scale)
        )
        self.synthesis = Synthesis(self.surface, self.weights, self.tau_prior)
        require(
            self.synthesis.informative,
            "these trials say nothing about a ratio, because everyone in each had the same "
            "outcome; pool them as a risk difference",
        )

    @property
    def nbytes(self) -> int:
        return self.surface.tables.nbytes

    def changed(self, choices: PoolChoices) -> "Pool":
        return Pool(self.collection, choices, like=self)

    def weighted(self, weights: Floats) -> Synthesis:
        return Synthesis(self.surface, weights, self.tau_prior)

    @cached_property
    def used(self) -> list[Trial]:
        return [self.collection.trials[i] for i in np.flatnonzero(self.weights)]

    @property
    def target(self) -> Target:
        """Under a common effect, a new setting has the average effect."""
        return "average" if self.synthesis.is_common else self.choices.target

    @property
    def likelihood(self) -> Likelihood:
        return self.synthesis.average if self.target == "average" else self.synthesis.new_setting

    @cached_property
    def bare(self) -> Finding:
        """With no more than its sums and the names of its verdicts need."""
        return Finding(
            likelihood=self.likelihood,
            measure=self.scale.measure,
            better=self.collection.better,
            causal=all(trial.randomised for trial in self.used),
        )

    def posterior(self, prior: Prior | None = None, of: Synthesis | None = None) -> Posterior:
        """Under `prior`, or an open-minded one; `of` is another weighting of these trials."""
        if prior is None and of is None:
            return self.open_minded
        synthesis = of or self.synthesis
        if prior is not None:
            return Posterior(synthesis, self.target, prior.centre, sd_of(prior))
        curve = synthesis.average if self.target == "average" else synthesis.new_setting
        bare = Finding(likelihood=curve, measure=self.scale.measure, better=self.collection.better)
        return Posterior(synthesis, self.target, 0, open_minded_sd(bare, self.scale))

    @cached_property
    def open_minded(self) -> Posterior:
        return self.posterior(of=self.synthesis)


def _refuse_false_precision(collection: Collection, trials: Trials) -> None:
    """Beyond this the integrals lose their digits. No real set of trials comes near it."""
    sharpest = int(trials.spreads.argmin())
    largest = max(np.abs(trials.centres).max(), trials.spreads.max(), trials.measure in RATIOS)
    require(
        bool(trials.spreads[sharpest] > 1e-8 * largest),
        f"{collection.trials[sharpest].name} is too precise beside the other figures to be "
        "pooled; check its figures and their units",
    )


def _weights(collection: Collection, named: Mapping[str, float]) -> Floats:
    ids = [trial.id for trial in collection.trials]
    for unknown in sorted(named.keys() - ids):
        raise InputError(f"there is no trial “{unknown:.60}”; the ids begin {', '.join(ids[:5])}")
    for trial_id, weight in named.items():
        require(
            weight == 0 or LEAST_WEIGHT <= weight <= 1,
            f"the weight of {trial_id} must be 0, or from 1% (0.01) to 100% (1)",
        )
    weights = np.array([named.get(trial_id, 1.0) for trial_id in ids], dtype=float)
    require(bool(weights.any()), "every trial is left out; keep at least one")
    return weights
