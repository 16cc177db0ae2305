"""The probabilities that a reader asks for, and the verdict that they support."""

from dataclasses import dataclass, field, replace

from explorer.applet.reader.arms import FURTHEST_EFFECT, KnownBaseline, arms_for
from explorer.applet.reader.distributions import Distribution
from explorer.applet.reader.masks import WORTH_A_WORD, AtWorst
from explorer.applet.reader.records import Settings
from explorer.applet.reader.scales import Scale
from explorer.applet.reader.solving import clamp

# In order of precedence: the first that holds is the verdict.
VERDICTS = [
    "important_benefit",
    "important_harm",
    "equivalent",
    "some_harm",
    "no_important_benefit",
    "some_benefit",
    "unsettled",
]


@dataclass(frozen=True, kw_only=True)
class Split:
    """The three outcomes that a threshold defines. They sum to one."""

    benefit: float
    trivial: float
    harm: float


@dataclass(frozen=True, kw_only=True)
class Answer:
    benefit: float
    important: Split | None
    verdict: str
    # Why masks leave it unsettled, if they do, and whether its direction holds even so.
    masked_by: list[str] = field(default_factory=list)
    direction_holds: bool = False


def harm_size(settings: Settings) -> float | None:
    """The harm side mirrors the benefit side unless it is set apart."""
    if settings.mcid is None or settings.harm_mcid is None:
        return settings.mcid
    return settings.harm_mcid


def chance_of_gain(belief: Distribution, scale: Scale, gain: float) -> float:
    """The chance that the effect is better than no effect by more than `gain`."""
    below = belief.cdf(scale.at_gain(gain))
    return 1 - below if scale.sign > 0 else below


def estimated_arms(scale: Scale, settings: Settings) -> KnownBaseline | None:
    arms = None if scale.finding is None else arms_for(scale.finding, settings.baseline_risk)
    return arms if arms is not None and arms.is_estimated else None


def gain_under(belief: Distribution, scale: Scale, settings: Settings, gain: float) -> float:
    """A threshold as it applies to one belief. A negative `gain` is the threshold for harm.

    One that was given in people, at the trial's own risk, is passed or not by the ratio and that
    risk together. The effect that is as likely to be passed stands in for it.
    """
    return gain_in_people(belief, scale, settings, gain, settings.absolute_mcid)


def gain_in_people(
    belief: Distribution, scale: Scale, settings: Settings, gain: float, size: float | None
) -> float:
    arms = None if size is None or gain == 0 else estimated_arms(scale, settings)
    if arms is None or size is None:
        return gain
    change = scale.sign * (size if gain > 0 else -size)
    if not arms.allows(change):
        # This side only mirrors the other.
        return gain
    effect = arms.effect_for_change(change, belief.interval())
    return scale.gain_at(clamp(effect, -FURTHEST_EFFECT, FURTHEST_EFFECT))


def chance_within_own_margin(belief: Distribution, scale: Scale, settings: Settings) -> float:
    loss = gain_in_people(
        belief, scale, settings, -(settings.margin or 0), settings.absolute_margin
    )
    return chance_of_gain(belief, scale, loss)


def answer_from(belief: Distribution, scale: Scale, settings: Settings) -> Answer:
    answer = answer_as_seen(belief, scale, settings)
    if belief.at_worst is None:
        return answer
    return answer_at_worst(answer, belief.at_worst, scale, settings)


def answer_at_worst(answer: Answer, beliefs: AtWorst, scale: Scale, settings: Settings) -> Answer:
    """A verdict is given only if all that it claims holds in the worst cases too."""
    claims, lost = claims_of(answer, settings.certainty), []
    blamed: list[str] = []
    for which in range(len(beliefs.masking.acting)):
        worst = beliefs.masking.worst_case(which, settings.mcid)
        gone = claims + ["better", "worse"]
        if worst.left > 0:
            other = answer_as_seen(beliefs.belief(which, worst), scale, settings)
            chances = chances_of_claims(other)
            gone = [name for name in claims if chances[name] < settings.certainty]
            if len(claims) == 0 and max([mask.days for mask in worst.masks]) >= WORTH_A_WORD:
                # Chances that settle nothing still mislead, if the other reading would settle it.
                gone = claims_of(other, settings.certainty)
        lost.extend(gone)
        if len(gone) > 0 and (len(worst.masks) == 1 or len(blamed) == 0):
            blamed.extend([mask.why for mask in worst.masks])
    if len(blamed) == 0:
        return answer
    standing = [name for name in claims if name in ["better", "worse"] and name not in lost]
    return replace(answer, verdict="unsettled", masked_by=blamed, direction_holds=len(standing) > 0)


def chances_of_claims(answer: Answer) -> dict[str, float]:
    chances, split = {"better": answer.benefit, "worse": 1 - answer.benefit}, answer.important
    if split is not None:
        chances["much better"], chances["not much better"] = split.benefit, 1 - split.benefit
        chances["much worse"], chances["not much worse"] = split.harm, 1 - split.harm
        chances["about the same"] = split.trivial
    return chances


def claims_of(answer: Answer, certainty: float) -> list[str]:
    """What the answer's words assert. They size a harm only where there is one."""
    chances = chances_of_claims(answer)
    claims = [name for name in chances.keys() if chances[name] >= certainty]
    return [name for name in claims if name != "not much worse" or "worse" in claims]


def answer_as_seen(belief: Distribution, scale: Scale, settings: Settings) -> Answer:
    benefit = chance_of_gain(belief, scale, 0)
    chances = {"some_benefit": benefit, "some_harm": 1 - benefit, "unsettled": 1.0}
    split, harm_mcid = None, harm_size(settings)
    if settings.mcid is not None and harm_mcid is not None:
        ends = [gain_under(belief, scale, settings, each) for each in [settings.mcid, -harm_mcid]]
        gain = min(chance_of_gain(belief, scale, ends[0]), benefit)
        loss = 1 - max(chance_of_gain(belief, scale, ends[1]), benefit)
        split = Split(benefit=gain, trivial=max(0, 1 - gain - loss), harm=loss)
        chances["important_benefit"] = gain
        chances["important_harm"] = loss
        chances["equivalent"] = split.trivial
        chances["no_important_benefit"] = 1 - gain
    holding = [name for name in VERDICTS if chances.get(name, 0) >= settings.certainty]
    verdict = holding[0] if scale.bears_verdict else "unsettled"
    return Answer(benefit=benefit, important=split, verdict=verdict)
