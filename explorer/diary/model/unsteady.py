"""An effect that adds up for as long as the treatment lasts, as a diet's does on weight.

The main model has one difference between the conditions, and takes such an effect for drift.
"""

import math
import re
from dataclasses import dataclass

import numpy as np

from explorer.applet.words.numbers import significant
from explorer.diary.model.effect import Fit, design_of
from explorer.diary.model.grammar import counted
from explorer.diary.model.mixture import StudentMixture
from explorer.diary.model.noise import at_known_noise, regress
from explorer.diary.model.record import Diary
from explorer.diary.model.scale import resolution
from explorer.evidence.likelihoods.curves import Floats

BUILDS_UP = "A change that keeps growing gets no verdict here."
# The chance of one direction from which a build-up counts.
SHOWN, SHOWN_IN_BODY_SIZE = 0.995, 0.95
# In standard errors, under the main model's noise. Below it, the full fit is spared.
WORTH_A_FIT = 1.2
SHORTEST_MEAN_RUN = 4
# These keep what they gain or lose, so a build-up is likelier than a cycle in step with it.
_BODY_SIZE = re.compile(r"(?i)\b(?:weight|waist|bmi|fat|mass)\b")


@dataclass(frozen=True, kw_only=True, eq=False)
class BuildUp:
    """`effect` is what a `run` of the treatment adds, in the units of `Fit.effect`."""

    effect: StudentMixture
    run: int

    def text(self, period: str, outcome: str, treatment: str, unit: str, is_log: bool) -> str:
        size = self.effect.quantile(0.5)
        size, unit = (100 * math.expm1(size), "%") if is_log else (size, f" {unit}".rstrip())
        return (
            f"With {treatment}, your {outcome} seems to go {'up' if size > 0 else 'down'} bit by "
            f"bit: by about {significant(abs(size), 2)}{unit} in {counted(self.run, period)}, "
            f"compared with going without. {BUILDS_UP}"
        )


def build_up(diary: Diary, fit: Fit, outcome: str) -> BuildUp | None:
    """Only one that is clear, and that far outweighs the main model's difference."""
    used, model, known = fit.used, fit.model, diary.treated
    run = round((int(np.ptp(used.days)) + 1) / (used.switches + 1))
    if run < SHORTEST_MEAN_RUN or model.kind == "binary":
        return None
    so_far = np.cumsum(known.values * np.diff(known.days, prepend=known.days[0] - 1))
    runs = np.interp(used.days - model.lag, known.days, so_far) / run
    design = design_of(diary, used, model).led_by(
        {"at once": used.treated.astype(float), "runs": runs}
    )
    columns = design.matrix
    if "runs" not in design.columns or len(columns) < columns.shape[1] + 8:
        return None
    if _rough_score(fit, columns) < WORTH_A_FIT:
        return None
    if _BODY_SIZE.search(outcome):
        needed, step = SHOWN_IN_BODY_SIZE, resolution(fit.outcome)
        whole = regress(
            used.days,
            fit.outcome,
            columns,
            prior=model.noise,
            precisions=design.precisions,
            step=step,
        )
    else:
        needed, whole = SHOWN, design.regress(diary, used, fit.outcome, model)
    effect = whole.coefficient(1)
    is_larger = abs(effect.quantile(0.5)) > 2 * abs(fit.effect.quantile(0.5))
    if not (is_larger and max(effect.cdf(0), 1 - effect.cdf(0)) > needed):
        return None
    return BuildUp(effect=fit.widened(effect), run=run)


def _rough_score(fit: Fit, columns: Floats) -> float:
    """Of the second column, in standard errors."""
    noise = fit.regression
    wander = math.exp(noise.mean(np.log(noise.wander)))
    data = np.column_stack([columns, fit.outcome])
    products = at_known_noise(
        fit.used.days, data, noise.mean(noise.correlation), wander, noise.usual_gap
    )
    inverse = np.linalg.pinv(products[:-1, :-1])
    slope = inverse[1] @ products[:-1, -1]
    return float(abs(slope) / math.sqrt(inverse[1, 1] * noise.mean(noise.variance)))
