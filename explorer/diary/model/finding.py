"""A diary as the applet sees it. No day's date or value goes in, because findings are shared."""

from dataclasses import dataclass
from typing import Literal

from explorer.applet.reader.records import Finding, Tally
from explorer.applet.words.numbers import fixed
from explorer.diary.model.assignment import Assignment, Reason, withheld
from explorer.diary.model.effect import Fit
from explorer.diary.model.grammar import counted, does
from explorer.diary.model.record import Diary
from explorer.diary.model.rhythms import cycle_length, follows_the_week, in_step_with_a_cycle
from explorer.diary.model.unsteady import unsteady_effect

BEFORE_AND_AFTER = (
    "This is a before-and-after record. We allowed for slow changes, but one switch cannot tell "
    "the treatment from anything else that changed at about the same time, or from a bad spell "
    "ending by itself. Switching back and forth would."
)
NOT_BY_CHANCE = {
    "chosen": (
        "You chose which {period}s were which, so whatever led you to choose may be what made the "
        "difference. This shows what goes together, not what causes what."
    ),
    "unknown": (
        "Unless the {period}s were picked by chance or planned ahead, this shows what goes "
        "together, not what causes what."
    ),
}
FOLLOWS_THE_WEEK = (
    "The treatment mostly fell on particular days of the week, which may differ anyway. That makes "
    "the answer less sure. Swapping some of them around would help."
)
NAME_IT = (
    "If your diary records what decided it, name that as something to allow for (a covariate)."
)
IN_STEP = (
    "Your values seem to rise and fall about every {length} days, in step with your schedule. "
    "That makes the answer less sure. Shorter stretches, picked by chance, would help."
)
LOPSIDED_GAPS = (
    "More {period}s went unrecorded {side} the treatment. They may have been the worst ones, or "
    "the best, which makes the answer less sure."
)
# A cycle is mentioned from this chance up.
CLEAR = 0.95
NOTES = (
    "If you knew which {period}s were which, what you expected is part of the result. Two "
    "conditions were compared, so this says nothing of how the effect changes with the amount: "
    "for that, record three or more amounts, each on several {period}s."
)


@dataclass(frozen=True, kw_only=True)
class Labels:
    """Names as they would stand mid-sentence."""

    better: Literal["higher", "lower"]
    outcome: str = "the outcome"
    treatment: str = "the treatment"
    control: str = "going without"
    unit: str = ""
    assignment: Assignment = "unknown"
    reason: Reason = ""


def finding_of(diary: Diary, fit: Fit, labels: Labels) -> Finding:
    model, counts, period = fit.model, fit.counts, diary.period
    on, used = int(fit.used.treated.sum()), len(fit.used.days)
    why_not = withheld(diary, fit.used, labels.assignment, labels.reason)
    why_not = why_not.format(period=period, treatment=labels.treatment)
    unsteady = None if why_not else unsteady_effect(diary, fit, labels.outcome, labels.unit)
    why_not = unsteady.words if unsteady else why_not
    return Finding(
        likelihood=unsteady.effect.likelihood() if unsteady else fit.likelihood,
        measure=model.measure,
        better=labels.better,
        tally=None
        if counts is None
        else Tally(
            events_t=counts.events_t, size_t=counts.n_t, events_c=counts.events_c, size_c=counts.n_c
        ),
        unit=labels.unit if model.measure == "MD" else "",
        participants=used,
        title="My own trial",
        question=f"{does(labels.treatment).capitalize()} {labels.treatment} make a difference to "
        f"your {labels.outcome}?",
        treatment=labels.treatment,
        control=labels.control,
        outcome=f"your {labels.outcome}",
        evidence_name="your diary",
        counted=f"{period}s",
        causal=labels.assignment in ("random", "planned")
        and fit.used.switches > 1
        and not (labels.assignment == "planned" and follows_the_week(diary, fit.used)),
        personal=True,
        reported=f"{on:,} {period}s with {labels.treatment} and {used - on:,} for comparison.",
        assumptions=unsteady.assumptions if unsteady else _assumptions(diary, fit),
        notes=NOTES.format(period=period),
        withheld=why_not,
        cautions=_cautions(diary, fit, labels, bool(why_not)),
    )


def _cautions(diary: Diary, fit: Fit, labels: Labels, is_withheld: bool) -> list[str]:
    used, period, assignment = fit.used, diary.period, labels.assignment
    cautions = [BEFORE_AND_AFTER] * (used.switches == 1)
    if is_withheld:
        return cautions + [NAME_IT] * (labels.reason == "circumstances" and not diary.covariates)
    if assignment in NOT_BY_CHANCE and not cautions:
        cautions.append(NOT_BY_CHANCE[assignment].format(period=period))
    if assignment != "random" and follows_the_week(diary, used):
        cautions.append(FOLLOWS_THE_WEEK)
    if in_step_with_a_cycle(diary) and fit.regression.mean(fit.regression.rhythms[0]) > CLEAR:
        cautions.append(IN_STEP.format(length=cycle_length(diary)))
    if not fit.gaps.are_slight:
        side = "with" if fit.gaps.excess > 0 else "without"
        cautions.append(LOPSIDED_GAPS.format(period=period, side=side))
    for end, name in [(used.outcome.min(), "lowest"), (used.outcome.max(), "highest")]:
        if fit.model.kind == "rating" and (used.outcome == end).mean() > 0.5:
            cautions.append(
                f"Most {period}s sit at your {name} rating, so the scale may hide a change."
            )
    return cautions


def _assumptions(diary: Diary, fit: Fit) -> str:
    model, period = fit.model, diary.period
    if fit.counts is not None:
        return (
            f"Each {period} was assigned by chance and shows no tie to the last, so {period}s are "
            "counted as independent (exact binomial likelihood)."
        )
    correlation = fixed(fit.regression.mean(fit.regression.correlation), 2)
    sentences = [
        f"The effect is the same throughout. One {period} may resemble the last (correlation "
        f"about {correlation}), and your baseline may drift, wander and follow "
        f"{'the week or ' * (period != 'week')}a monthly cycle."
    ]
    if model.lag:
        side = "later" if model.lag > 0 else "earlier"
        sentences.append(f"The effect shows {counted(abs(model.lag), period)} {side}.")
    if model.carry_over:
        sentences.append(
            f"Values count for less for {counted(model.carry_over, period)} after a switch."
        )
    others = [f"“{name}”" for name in diary.covariates]
    if others:
        sentences.append(f"Allows for {', '.join(others)}.")
    if model.log_scale:
        sentences.append("Averages are geometric means.")
    return " ".join(sentences)
