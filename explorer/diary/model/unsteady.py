"""An effect that builds up while the treatment lasts, or that fades as the weeks go by.

The main model has one difference between the conditions. It takes a build-up for drift or for a
cycle, and an effect that has faded for one that lasts.
"""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from explorer.applet.words.numbers import significant
from explorer.diary.model.effect import Fit, Model, design_of
from explorer.diary.model.grammar import counted
from explorer.diary.model.mixture import StudentMixture
from explorer.diary.model.noise import Regression, at_known_noise, regress
from explorer.diary.model.record import Diary
from explorer.diary.model.rhythms import in_step_with_a_cycle
from explorer.diary.model.scale import resolution
from explorer.evidence.likelihoods.curves import Floats

NOT_STEADY = "An effect that is not steady gets no verdict here."
_GROWING = "Each day with it adds the same change. The figures are the gap between the two trends."
_FADING = "The effect changes steadily with time. The figures are of the last days with it."
_OR_A_CYCLE = " A monthly cycle could look the same."
# The chance of one direction from which a change in the effect counts.
SHOWN, LIKELY = 0.995, 0.95
# A run's build-up counts from this many times the main model's difference.
OUTWEIGHS = 4
IN_BODY_SIZE = LIKELY, 2
# In standard errors, under the main model's noise. Below it, the full fit is spared.
WORTH_A_FIT = 1.2
SHORTEST_MEAN_RUN = 4
# These keep what they gain or lose, so a build-up is to be expected.
_BODY_SIZE = re.compile(r"(?i)\b(?:weight|waist|bmi|fat|mass)\b")


@dataclass(frozen=True, kw_only=True, eq=False)
class Unsteady:
    """`effect` is in the units of `Fit.effect`, and `assumptions` say what it is of."""

    effect: StudentMixture
    words: str
    assumptions: str


def unsteady_effect(diary: Diary, fit: Fit, outcome: str, unit: str) -> Unsteady | None:
    if fit.model.kind == "binary":
        return None
    return _fading(diary, fit, outcome, unit) or _building(diary, fit, outcome, unit)


def _building(diary: Diary, fit: Fit, outcome: str, unit: str) -> Unsteady | None:
    """Only one that far outweighs the main model's difference."""
    used, known, span = fit.used, diary.treated, int(np.ptp(fit.used.days))
    if (run := round((span + 1) / (used.switches + 1))) < SHORTEST_MEAN_RUN:
        return None
    so_far = np.cumsum(known.values * np.diff(known.days, prepend=known.days[0] - 1))
    runs = np.interp(used.days - fit.model.lag, known.days, so_far) / run
    needed, times = IN_BODY_SIZE if _BODY_SIZE.search(outcome) else (SHOWN, OUTWEIGHS)
    if (whole := _if_shown(diary, fit, fit.model, runs, needed)) is None:
        return None
    gap = whole.mean(whole.coefficients[:, 1])
    if abs(gap) < times * abs(fit.effect.quantile(0.5)):
        return None
    without = whole.mean(whole.coefficients[:, 2]) * run / span if fit.model.trend else 0
    trends = [_amount(fit, each, unit, ("down", "up")) for each in (without + gap, without)]
    words = (
        f"Your {outcome} changes bit by bit: in {counted(run, diary.period)} it goes {trends[0]} "
        f"with it, and {trends[1]} without.{_OR_A_CYCLE * in_step_with_a_cycle(diary)} {NOT_STEADY}"
    )
    return Unsteady(effect=fit.widened(whole.coefficient(1)), words=words, assumptions=_GROWING)


def _fading(diary: Diary, fit: Fit, outcome: str, unit: str) -> Unsteady | None:
    """Only one that loses most of the main model's difference."""
    days, main = fit.used.days, fit.effect
    if abs(main.cdf(0) - 0.5) < 0.4:
        return None
    own = days[fit.used.treated]
    earliness = fit.used.treated * (own[-1] - days) / np.ptp(own)
    # After one switch, a trend would take the place of the fading, and drift hides it.
    is_once = fit.used.switches == 1
    model = replace(fit.model, trend=False) if is_once else fit.model
    if (whole := _if_shown(diary, fit, model, earliness, LIKELY if is_once else SHOWN)) is None:
        return None
    last, lost = (whole.mean(whole.coefficients[:, at]) for at in (0, 1))
    if lost / main.quantile(0.5) < 0.75 or last / (last + lost) > 0.4:
        return None
    first, end = (_amount(fit, each, unit, ("lower", "higher")) for each in (last + lost, last))
    words = (
        f"The difference seems to fade: with it, your {outcome} was {first} at first, and {end} by "
        f"the end. {NOT_STEADY}"
    )
    return Unsteady(effect=fit.widened(whole.coefficient(0)), words=words, assumptions=_FADING)


def _amount(fit: Fit, size: float, unit: str, ways: tuple[str, str]) -> str:
    is_log = fit.model.log_scale
    size, unit = (100 * math.expm1(size), "%") if is_log else (size, f" {unit}".rstrip())
    shown = significant(abs(size), 2 if abs(size) >= 1 else 1)
    return f"about {shown}{unit} {ways[size > 0]}"


def _if_shown(
    diary: Diary, fit: Fit, model: Model, column: Floats, needed: float
) -> Regression | None:
    """With `column` after the treatment's, and no rhythms, which could hide it."""
    design = design_of(diary, fit.used, model).led_by(
        {"treatment": fit.used.treated.astype(float), "change": column}
    )
    columns = design.matrix
    if "change" not in design.columns or len(columns) < columns.shape[1] + 8:
        return None
    if ("trend" in design.columns) != model.trend or _rough_score(fit, columns) < WORTH_A_FIT:
        return None
    whole = regress(
        fit.used.days,
        fit.outcome,
        columns,
        prior=fit.model.noise,
        precisions=design.precisions,
        step=resolution(fit.outcome),
    )
    return whole if abs(whole.coefficient(1).cdf(0) - 0.5) > needed - 0.5 else None


def _rough_score(fit: Fit, columns: Floats) -> float:
    """Of the second column, in standard errors."""
    noise = fit.regression
    data = np.column_stack([columns, fit.outcome])
    products = at_known_noise(
        fit.used.days, data, noise.mean(noise.correlation), noise.typical_wander, noise.usual_gap
    )
    inverse = np.linalg.pinv(products[:-1, :-1])
    slope = inverse[1] @ products[:-1, -1]
    return float(abs(slope) / math.sqrt(inverse[1, 1] * noise.mean(noise.variance)))
