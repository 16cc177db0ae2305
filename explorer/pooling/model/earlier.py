"""Earlier trials as a prior: their prediction for a new setting, without the trial being read."""

import math
from dataclasses import dataclass, replace

from explorer.applet.reader.answer import Answer, answer_from
from explorer.applet.reader.choices import require, with_prior
from explorer.applet.reader.distributions import Numeric
from explorer.applet.reader.family import sd_of
from explorer.applet.reader.likelihood import log_curve_of
from explorer.applet.reader.reading import Reader
from explorer.applet.reader.records import Finding, Prior, Settings
from explorer.applet.words.numbers import percent, percent_exactly
from explorer.applet.words.sides import side_text, verdict_name
from explorer.errors import InputError
from explorer.evidence.collection import Collection, Trial
from explorer.evidence.study import Study
from explorer.pooling.model import words
from explorer.pooling.model.disagreement import contradiction
from explorer.pooling.model.pool import Pool, PoolChoices
from explorer.pooling.model.synthesis import by_itself

# Gaps between two probabilities.
NOTICEABLE = 0.015
CLOSE_ENOUGH = 0.01
# Multiples of the prediction's 95% width, the nearest first.
WIDTHS = [1.1**power for power in sorted(range(-20, 11), key=abs)]


@dataclass(frozen=True, kw_only=True)
class Borrowing:
    """A prior that the applet can take, and the answer under the prediction's exact shape."""

    settings: Settings
    exact: Answer
    sentences: list[str]
    # What was assumed.
    method: list[str]


class EarlierTrials:
    """`own` holds the ids of the collection's rows that are, or share patients with, `study`."""

    def __init__(
        self,
        study: Study,
        collection: Collection,
        own: set[str],
        choices: PoolChoices,
        *,
        later_too: bool = False,
    ) -> None:
        self.itself = [trial for trial in collection.trials if trial.id in own]
        others = [trial for trial in collection.trials if trial.id not in own]
        # The collection's dates are used where it has them, so that like is compared with like.
        self.year = min((t.year for t in self.itself if t.year), default=study.year)
        dated = self.year is not None and any(trial.year for trial in others)
        self.in_order = dated and not later_too
        kept = [trial for trial in others if not self.in_order or self._is_earlier(trial)]
        self.not_earlier = len(others) - len(kept)
        if not kept:
            why = f"from before {self.year}" if others else "besides this one"
            raise InputError(f"“{collection.title}” has no trial {why}")
        require(
            (study.better, study.unit) == (collection.better, collection.unit),
            f"“{collection.title}” differs from this study in its unit or its good direction",
        )
        fields = dict(collection) | {"measure": study.measure, "example_mcid": None, "trials": kept}
        dropped = {trial.id for trial in collection.trials} - {trial.id for trial in kept}
        weights = {key: value for key, value in choices.weights.items() if key not in dropped}
        choices = replace(choices, target="new_setting", weights=weights)
        self.pool = Pool(Collection.checked(fields), choices)
        require(
            self.pool.synthesis.peaked,
            "the earlier trials have too few events to limit the effect on both sides",
        )
        clash = contradiction(self.pool)
        self._cautions = [words.CONFLICT] * bool(clash) + words.cautions(self.pool, clash)

    @property
    def nbytes(self) -> int:
        return self.pool.nbytes

    def _is_earlier(self, trial: Trial) -> bool:
        return trial.year is not None and self.year is not None and trial.year < self.year

    def as_prior(self, reader: Reader, settings: Settings, weight: float) -> Borrowing:
        """The prediction with its variance ÷ `weight`, times the open-minded prior.

        The applet takes normal priors, and a prediction has a sharper peak and longer tails. Its
        stand-in has the same median, and the same 95% width unless another width comes clearly
        closer to the posterior that the prediction itself gives.
        """
        require(0 <= weight <= 1, "the earlier trials' weight must be from 0% (0) to 100% (1)")
        family, curve = reader.family("normal"), self.pool.likelihood
        exact = self._exact(reader, weight)
        marks = {chance: exact.quantile(chance) for chance in (0.025, 0.2, 0.5, 0.8, 0.975)}
        tried = []
        for width in WIDTHS:
            borrowed = weight / (width * curve.spread) ** 2
            total = family.open_minded.information + borrowed
            prior = Prior(
                family="normal", centre=curve.centre * borrowed / total, information=total
            )
            after = family.after(prior)
            tried.append((max(abs(after.cdf(at) - p) for p, at in marks.items()), width, prior))
            if tried[-1][0] < CLOSE_ENOUGH:
                break
        least = min(gap for gap, _, _ in tried)
        width, prior = next((w, p) for gap, w, p in tried if gap <= least + CLOSE_ENOUGH / 5)
        changed = with_prior(reader, settings, prior)
        changed = replace(changed, preset="" if weight else "open-minded")
        true = answer_from(exact, reader.scale, changed)
        shown = answer_from(family.after(prior), reader.scale, changed)
        return Borrowing(
            settings=changed,
            exact=true,
            sentences=[
                *self._sentences(weight),
                *_shape_sentences(width),
                *_gap_sentences(reader.finding, shown, true, changed),
            ],
            method=[words.tau_prior_sentence(self.pool)],
        )

    def _exact(self, reader: Reader, weight: float) -> Numeric:
        """The posterior under the prediction itself, stretched as its normal stand-in is."""
        own, curve = reader.finding.likelihood, self.pool.likelihood
        wide, squeeze = sd_of(reader.family("normal").open_minded), math.sqrt(weight)
        own_at, pooled_at = log_curve_of(own), log_curve_of(curve)

        def log_density(effect: float) -> float:
            predicted = pooled_at(curve.centre + squeeze * (effect - curve.centre))
            return own_at(effect) + predicted - (effect / wide) ** 2 / 2

        low, high = (own.edges[0], own.edges[-1]) if own.bounded else (-8 * wide, 8 * wide)
        knots = [own.centre + own.spread * step for step in (-9, -3, 0, 3, 9)] + own.edges
        if weight:
            knots += [curve.centre + (edge - curve.centre) / squeeze for edge in curve.edges]
        return Numeric(log_density, [low, high, *{knot for knot in knots if low < knot < high}])

    def _sentences(self, weight: float) -> list[str]:
        pool = self.pool
        names = words.names_text([trial.name for trial in pool.used], 4)
        which = f"before {self.year}" if self.in_order else "of any date"
        text = (
            f"The prediction for a new setting, from {words.trials_text(len(pool.used))} {which} "
            f"({names}): {words.effect_text(pool.scale, by_itself(pool.likelihood))}. "
        )
        text += {0.0: "You ignore it.", 1.0: "You give it its full weight."}.get(
            weight,
            f"You give it {percent_exactly(weight)} of its weight, a discount of "
            f"{percent_exactly(1 - weight)}.",
        )
        left_out = [f"{trial.name} (the same patients)" for trial in self.itself]
        if self.not_earlier:
            left_out.append(f"{words.trials_text(self.not_earlier)} not known to be earlier")
        return [
            text,
            *([f"Not in the prior: {words.names_text(left_out)}."] if left_out else []),
            *self._cautions,
        ]


def _shape_sentences(width: float) -> list[str]:
    text = (
        "The prediction has a sharper peak and longer tails than a bell curve. Your prior is "
        f"a {'narrower' if width < 1 else 'wider'} bell curve, chosen to give nearly the "
        "same answer for this study."
    )
    return [text] * (width != 1)


def _gap_sentences(finding: Finding, shown: Answer, exact: Answer, settings: Settings) -> list[str]:
    pairs = {side_text(finding, False): (shown.benefit, exact.benefit)}
    if shown.important and exact.important:
        pairs[side_text(finding, False, "important")] = (
            shown.important.benefit,
            exact.important.benefit,
        )
        pairs[side_text(finding, True, "important")] = (shown.important.harm, exact.important.harm)
    name, (ours, true) = max(pairs.items(), key=lambda item: abs(item[1][0] - item[1][1]))
    if abs(ours - true) <= NOTICEABLE and shown.verdict == exact.verdict:
        return []
    verdict = f", and the verdict “{verdict_name(finding, exact.verdict)}”"
    return [
        f"The applet's prior is an approximation. Worked out exactly, the chance of {name} is "
        f"{percent(true, settings.certainty)} (here {percent(ours, settings.certainty)})"
        f"{verdict * (shown.verdict != exact.verdict)}."
    ]
