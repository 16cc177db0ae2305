"""A pooled result in plain words."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.applet.reader.answer import answer_from, chance_of_gain
from explorer.applet.reader.distributions import Distribution
from explorer.applet.reader.records import Interval, Settings
from explorer.applet.reader.scales import Scale
from explorer.applet.words.effects import interval_text, with_unit
from explorer.applet.words.numbers import (
    about,
    decimals_for,
    fixed,
    grouped,
    percent,
    percent_exactly,
    significant,
)
from explorer.applet.words.sides import side_text, verdict_name
from explorer.pooling.model.disagreement import (
    FEWEST_FOR_FUNNEL,
    UNLIKELY,
    Asymmetry,
    Contradiction,
    asymmetry,
    chance_of_scatter,
)
from explorer.pooling.model.history import BeliefSoFar
from explorer.pooling.model.pool import Pool
from explorer.pooling.model.posterior import Posterior

FEW_TRIALS = 5
CONFLICT = "The trials disagree, so no pooled figure is safe."
WHICH_TO_USE = (
    "The average says whether the treatment works overall. A clinician usually wants the new "
    "setting, because the effect in your patients may differ as much as it did between trials."
)


def trials_text(count: int) -> str:
    return "1 trial" if count == 1 else f"{count:,} trials"


def names_text(names: Sequence[str], most: int = 5) -> str:
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} and {shown[-1]}"


def effect_text(scale: Scale, interval: Interval) -> str:
    # A standardised difference has its unit in its name, and a rate in its figures.
    unit = "" if scale.measure == "SMD" or scale.is_rate else scale.unit
    return f"{scale.name} {interval_text(scale, interval)} {unit}".strip()


def _spread_text(scale: Scale, tau: float) -> str:
    if not scale.is_ratio:
        return with_unit(about(tau), scale.unit)
    factor = math.exp(min(tau, 20))
    return f"a factor of {significant(factor, 3) if factor < 1.15 else about(factor)}"


def tau_prior_sentence(pool: Pool) -> str:
    prior = pool.tau_prior
    if pool.synthesis.is_common:
        return "Assumed: one common effect, exactly the same in every setting."
    shape = prior.shape
    form = f"{shape}, scale {significant(prior.scale, 3)}" if "half" in shape else shape
    typical, most = (_spread_text(pool.scale, prior.quantile(each)) for each in (0.5, 0.95))
    return (
        f"Assumed before the trials: a setting's true effect typically strays from the average by "
        f"{typical}, and very likely (95%) by less than {most} (prior on τ: {form}; "
        f"{prior.origin})."
    )


def tau_sentence(pool: Pool, posterior: Posterior) -> str:
    tau = posterior.tau
    decimals = max(decimals_for(tau.high / 2, 2), decimals_for(tau.median, 1), 0)
    median, low, high = (grouped(fixed(each, decimals)) for each in (tau.median, tau.low, tau.high))
    text = (
        f"After the trials: it typically strays by {_spread_text(pool.scale, tau.median)} "
        f"(τ {median}, 95% interval {low} to {high})."
    )
    if len(pool.used) < FEW_TRIALS:
        text += f" With only {trials_text(len(pool.used))}, that rests largely on the assumption."
    return text


def belief_sentence(pool: Pool, lead: str, belief: Distribution, settings: Settings) -> str:
    answer = answer_from(belief, pool.scale, settings)
    text = f"{lead}: {effect_text(pool.scale, belief.interval())}; chance of "
    text += f"{side_text(pool.bare, False)} {percent(answer.benefit, settings.certainty)}"
    if answer.important is not None:
        text += f", of an important one {percent(answer.important.benefit, settings.certainty)}"
    return text + "."


def answers(pool: Pool, posterior: Posterior, settings: Settings) -> list[str]:
    """The average and a new setting, under the reader's prior."""
    trials = trials_text(len(pool.used))
    if pool.synthesis.is_common:
        return [belief_sentence(pool, f"Common to the {trials}", posterior.average, settings)]
    return [
        belief_sentence(pool, f"On average over the {trials}", posterior.average, settings),
        belief_sentence(pool, "In a new setting", posterior.new_setting, settings),
        WHICH_TO_USE,
    ]


def heterogeneity(pool: Pool, posterior: Posterior) -> list[str]:
    after = [] if pool.synthesis.is_common else [tau_sentence(pool, posterior)]
    return [tau_prior_sentence(pool), *after]


def _furthest(pool: Pool) -> str:
    """The trial that is most standard errors from the middle one."""
    centres, spreads = pool.trials.centres, pool.trials.spreads
    gaps = abs(centres - np.median(centres[pool.weights > 0])) / spreads * (pool.weights > 0)
    return pool.collection.trials[int(gaps.argmax())].name


def cautions(pool: Pool, clash: Contradiction | None) -> list[str]:
    """What a reader must know before trusting the pooled answer, whatever their prior."""
    tilt = asymmetry(pool)
    found = [_contradiction_text(pool, clash) if clash else _scatter_text(pool)]
    if tilt is not None and tilt.p_value < UNLIKELY:
        found.append(_tilt_text(pool, tilt))
    if pool.open_minded.tau.median > pool.tau_prior.quantile(0.975):
        found.append(
            "The trials differ more than was assumed, so the intervals may be too narrow. Check "
            f"the figures and their units, those of {_furthest(pool)} first, and allow larger "
            "differences between settings."
        )
    if observed := [trial.name for trial in pool.used if not trial.randomised]:
        found.append(
            f"Not randomised: {names_text(observed)}. A difference need not be the treatment's "
            "doing, and pooling does not remove a bias that studies share."
        )
    return [text for text in [*found, weights_text(pool)] if text]


def _contradiction_text(pool: Pool, clash: Contradiction) -> str:
    scale, name = pool.scale, clash.trial.name
    text = (
        f"{name} holds {percent(clash.information)} of the information and contradicts the rest: "
        f"{effect_text(scale, clash.own)}, against {interval_text(scale, clash.others)} on "
        f"average for the other {len(pool.used) - 1:,}. "
    )
    if pool.synthesis.is_common:
        return f"{text}A common effect follows {name} and hides the conflict."
    return (
        f"{text}Allowing for differences between trials leaves it {percent(clash.weight)} of the "
        f"weight; one effect common to all would be {interval_text(scale, clash.common)}."
    )


def _scatter_text(pool: Pool) -> str:
    if chance_of_scatter(pool) > UNLIKELY:
        return ""
    text = "The trials differ by more than chance explains"
    if pool.synthesis.is_common:
        return f"{text}, so a common effect does not fit them and its interval is too narrow."
    if pool.target == "new_setting":
        return ""
    belief = pool.open_minded.new_setting
    return (
        f"{text}, and this is their average. In a new setting they suggest a wider range: "
        f"{effect_text(pool.scale, belief.interval())}; chance of "
        f"{side_text(pool.bare, False)} {percent(chance_of_gain(belief, pool.scale, 0))}."
    )


def weights_text(pool: Pool) -> str:
    pairs = list(zip(pool.collection.trials, pool.weights.tolist(), strict=True))
    groups = {
        "Left out": [trial.name for trial, weight in pairs if weight == 0],
        "Given less weight": [
            f"{trial.name} ({percent_exactly(weight)})" for trial, weight in pairs if 0 < weight < 1
        ],
    }
    return " ".join(f"{lead}: {names_text(names)}." for lead, names in groups.items() if names)


def years_sentence(pool: Pool, steps: Sequence[BeliefSoFar]) -> str:
    if not steps:
        return "These trials have no years, so they cannot be put in order."
    verdict = steps[-1].answer.verdict
    changes = [i for i, step in enumerate(steps) if step.answer.verdict != verdict]
    since = steps[changes[-1] + 1 if changes else 0]
    when = "the undated trials were added" if since.label == "undated" else since.label
    text = f"Your verdict has been “{verdict_name(pool.bare, verdict)}” since {when}"
    text += ", after the first trial." if since.trials == 1 else f", after {since.trials:,} trials."
    if changes:
        before = steps[changes[-1]]
        text += f" In {before.label} it was “{verdict_name(pool.bare, before.answer.verdict)}”."
    return text


def influence_sentence(
    pool: Pool, steps: Sequence[BeliefSoFar], whole: Distribution, settings: Settings
) -> str:
    if not steps:
        return "There is only one trial, so none can be left out."
    centre, verdict = whole.interval().median, answer_from(whole, pool.scale, settings).verdict
    most = max(steps, key=lambda step: abs(step.effect.median - centre))
    text = (
        f"The trial that moves the estimate most is {most.label}: "
        f"{effect_text(pool.scale, most.effect)} without it, and "
        f"{interval_text(pool.scale, whole.interval())} with it. "
    )
    deciding = [step.label for step in steps if step.answer.verdict != verdict]
    if not deciding:
        return f"{text}No one trial decides the verdict, “{verdict_name(pool.bare, verdict)}”."
    which = deciding[0] if len(deciding) == 1 else f"any one of {names_text(deciding)}"
    return f"{text}The verdict, “{verdict_name(pool.bare, verdict)}”, changes without {which}."


def funnel_sentence(pool: Pool) -> str:
    tilt = asymmetry(pool)
    if tilt is None:
        return (
            f"A lopsided funnel can be told from chance only with {FEWEST_FOR_FUNNEL} or more "
            "trials of differing size."
        )
    p_value = "P < 0.001" if tilt.p_value < 0.001 else f"P = {significant(tilt.p_value, 2)}"
    if tilt.p_value >= UNLIKELY:
        return (
            f"There is no clear sign that smaller trials differ from larger ones ({p_value}), "
            "though this test often misses it."
        )
    return f"{_tilt_text(pool, tilt)} The funnel is lopsided ({p_value})."


def _tilt_text(pool: Pool, tilt: Asymmetry) -> str:
    than = f"for {pool.collection.treatment} than larger ones"
    if not tilt.smaller_look_better:
        return f"Smaller trials look worse {than}, perhaps through their methods or patients."
    return (
        f"Smaller trials look better {than}. Unpublished trials, weaker methods or different "
        "patients can cause that, so pooling may overstate any benefit."
    )
