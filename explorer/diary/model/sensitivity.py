"""The same diary under other reasonable assumptions."""

import contextlib
from dataclasses import dataclass, field, replace

from explorer.applet.reader.answer import Answer, answer_from
from explorer.applet.reader.debiasing import debiased
from explorer.applet.reader.distributions import Distribution
from explorer.applet.reader.family import NormalFamily
from explorer.applet.reader.records import Finding, Likelihood, Settings
from explorer.applet.reader.scales import scale_of
from explorer.applet.words.sides import verdict_name
from explorer.diary.model.effect import Fit, fit_diary
from explorer.diary.model.noise import NoisePrior
from explorer.diary.model.record import Diary
from explorer.errors import InputError

LITTLE_CARRIED = NoisePrior(correlation=(0.0, 0.3), wander=(-2.0, 1.0))
MUCH_CARRIED = NoisePrior(correlation=(1.1, 0.5), wander=(0.0, 1.0))
# Blocks shorter than this leave no days once carry-over is allowed for.
LONG_BLOCK = 4


@dataclass(frozen=True, kw_only=True, eq=False)
class Check:
    assumption: str
    posterior: Distribution
    answer: Answer


@dataclass(frozen=True, kw_only=True, eq=False)
class Refit:
    # Completes "The verdict would be … if".
    assumption: str
    likelihood: Likelihood
    # The latest posterior, with what it came from. A change of threshold leaves it standing.
    _last: list[tuple[object, Distribution]] = field(default_factory=list)

    def check(self, finding: Finding, settings: Settings) -> Check:
        """Read in the finding's place, with the reader's own prior, threshold and certainty."""
        # Beta priors need plain counts, which a refit does not assume.
        prior = settings.prior
        prior = prior if prior.family == "normal" else NormalFamily(finding).open_minded
        inputs = prior, settings.doubts, finding.better
        posterior = next((kept for given, kept in self._last if given == inputs), None)
        if posterior is None:
            other = replace(finding, likelihood=self.likelihood, tally=None, masks=[])
            other = debiased(other, settings.doubts) if settings.doubts else other
            posterior = NormalFamily(other).after(prior)
            self._last[:] = [(inputs, posterior)]
        answer = answer_from(posterior, scale_of(finding), settings)
        return Check(assumption=self.assumption, posterior=posterior, answer=answer)


def refits(diary: Diary, fit: Fit) -> list[Refit]:
    model, period = fit.model, diary.period
    priors = {
        f"each {period} had little to do with the last": LITTLE_CARRIED,
        "good and bad spells lasted long": MUCH_CARRIED,
    }
    fits = {
        assumption: replace(fit, regression=fit.regression.reweighted(model.noise, prior))
        for assumption, prior in priors.items()
    }
    steady = replace(model, trend=False, noise=replace(model.noise, wander=None))
    others = {
        "your baseline never drifted": steady,
        f"the effect showed a {period} later": replace(model, lag=model.lag + 1),
    }
    if model.lag > 0:
        others[f"the effect showed a {period} sooner"] = replace(model, lag=model.lag - 1)
    if not model.carry_over and len(fit.used.days) >= LONG_BLOCK * (fit.used.switches + 1):
        others[f"it took two {period}s to set in and wear off"] = replace(model, carry_over=2)
    for assumption, other in others.items():
        # A shift can leave too few days; the other checks still stand.
        with contextlib.suppress(InputError):
            fits[assumption] = fit_diary(diary, other)
    return [
        Refit(assumption=name, likelihood=replace(each, counts=None).likelihood)
        for name, each in fits.items()
    ]


def dependence(finding: Finding, verdict: str, checked: list[Check]) -> str:
    """Which assumptions the verdict rests on; "" if none."""
    changes: dict[str, list[str]] = {}
    for check in checked:
        if check.answer.verdict != verdict:
            changes.setdefault(check.answer.verdict, []).append(f"if {check.assumption}")
    if not changes:
        return ""
    others = "; ".join(
        f"“{verdict_name(finding, to)}” {' or '.join(ifs)}" for to, ifs in changes.items()
    )
    return f"The verdict depends on what is assumed. It would be {others}."


def holds_up(finding: Finding, verdict: str, checked: list[Check]) -> str:
    if finding.withheld:
        return "No assumption about noise, drift or timing would settle it."
    return dependence(finding, verdict, checked) or (
        f"The verdict is the same under all {len(checked)} other assumptions about noise, drift "
        "and timing that were tried."
    )
