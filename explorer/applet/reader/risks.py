"""From a relative effect to one patient's absolute risk."""

import math
from dataclasses import dataclass, replace

from explorer.applet.reader.arms import arms_for, baseline_for, is_possible, risk_measure
from explorer.applet.reader.choices import require, require_number
from explorer.applet.reader.lengths_of_time import as_a_span, months_in
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Finding, Interval, Settings
from explorer.applet.reader.scales import scale_of
from explorer.applet.reader.solving import clamp
from explorer.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Absolute:
    """The risk, or yearly rate, without and with the treatment."""

    baseline: float
    treated: Interval
    # The ends of the change. A trial's own range may pass its control arm's risk.
    changes: list[float]
    # At the reader's own baseline, the best estimate or one end may be no risk at all.
    holds: bool
    is_rough: bool
    # Whether the reader's beliefs have moved the baseline from the control arm's own figure.
    is_moved: bool


def own_span(finding: Finding, settings: Settings) -> str:
    """The reader's time span is that of their own risk. It never relabels the trial's figures."""
    if settings.baseline_risk is None or risk_measure(finding) == "rate":
        return ""
    return as_a_span(settings.time_span)


def trial_span(finding: Finding) -> str:
    return "in a year" if finding.yearly else finding.time_span


def span_of(reading: Reading) -> str:
    """The time that an outcome's risks cover, or nothing where that is not known."""
    return own_span(reading.finding, reading.settings) or trial_span(reading.finding)


def spans_clash(one: Reading, other: Reading) -> bool:
    """A trial may itself count a harm over a shorter time, such as the month after surgery."""
    if own_span(one.finding, one.settings) + own_span(other.finding, other.settings) == "":
        return one.finding.yearly != other.finding.yearly
    spans = [months_in(span_of(each)) or span_of(each).lower() for each in [one, other]]
    return spans[0] != spans[1]


def absolute_of(reading: Reading) -> Absolute | None:
    own, measure = reading.settings.baseline_risk, risk_measure(reading.finding)
    arms, effects = arms_for(reading.finding, own), reading.posterior
    if arms is None:
        return None
    baseline, most = arms.control_at(effects.median), math.inf if measure == "rate" else 1
    changes = [arms.change_at(effects.low, effects), arms.change_at(effects.high, effects)]
    median = clamp(baseline + arms.change_at(effects.median, effects), 0, most)
    treated = Interval(
        median=median,
        low=min(arms.treated_at(effects.low, effects), median),
        high=max(arms.treated_at(effects.high, effects), median),
    )
    is_free = own is None or measure == "rate"
    if own is None and measure == "RD":
        changes = [clamp(end / 100, -1, 1) for end in [effects.low, effects.high]]
    return Absolute(
        changes=changes,
        baseline=baseline,
        treated=treated,
        holds=is_free or is_possible(treated.median),
        is_rough=not is_free and not (is_possible(treated.low) and is_possible(treated.high)),
        is_moved=baseline != arms.baseline,
    )


def require_risk(name: str, finding: Finding, risk: float) -> None:
    require_number(name, risk)
    if risk_measure(finding) == "rate":
        require(risk >= 1e-6 and risk <= 1000, f"{name} must be a yearly rate above zero")
    else:
        require(risk >= 1e-6 and risk <= 0.9999, f"{name} must be between 0% and 100% (0 and 1)")


def require_risks_follow(finding: Finding) -> None:
    require(
        not finding.is_ordered, "a shift along an ordered scale has no baseline risk; pick its cut"
    )
    reason = "a rate ratio gives no risk" if finding.measure == "IRR" else "this is not one"
    message = f"baseline risk needs a risk, odds or hazard ratio or a risk difference; {reason}"
    require(risk_measure(finding) != "", message)


def with_baseline_risk(finding: Finding, settings: Settings, risk: float | None) -> Settings:
    """A threshold or margin that was given in people follows it, or goes where none is left."""
    if risk is not None:
        require_risks_follow(finding)
        require_risk("baseline risk", finding, risk)
    settings = replace(settings, baseline_risk=risk, baseline_follows=False)
    if baseline_for(finding, risk) is None:
        return replace(settings, absolute_mcid=None, absolute_margin=None)
    if settings.absolute_mcid is not None:
        settings = with_absolute_mcid(finding, settings, settings.absolute_mcid)
    if settings.absolute_margin is not None:
        settings = with_absolute_margin(finding, settings, settings.absolute_margin)
    return settings


def effect_of_gain(name: str, finding: Finding, settings: Settings, gain: float) -> float:
    """The size of the effect that betters the risk by `gain`; infinite where none can."""
    require_risks_follow(finding)
    arms, change = arms_for(finding, settings.baseline_risk), scale_of(finding).sign * gain
    if arms is None:
        raise InputError(
            f"{name} in people or points needs a baseline risk first: your patient's own"
        )
    return abs(arms.effect_for_change(change)) if arms.allows(change) else math.inf


def with_absolute_margin(finding: Finding, settings: Settings, change: float) -> Settings:
    require(math.isfinite(change) and change >= 1e-9, "margin must be a size above zero")
    margin = effect_of_gain("a margin", finding, settings, -change)
    require(math.isfinite(margin), "the margin in people is more than this baseline risk allows")
    return replace(settings, margin=margin, absolute_margin=change)


def with_absolute_mcid(finding: Finding, settings: Settings, change: float) -> Settings:
    """The harm side mirrors it in people, which on a ratio's scale is a different size."""
    require(math.isfinite(change) and change >= 1e-9, "MCID must be a size above zero")
    benefit = effect_of_gain("an MCID", finding, settings, change)
    harm = effect_of_gain("an MCID", finding, settings, -change)
    if finding.role == "harm" and not math.isfinite(benefit):
        # A rare side effect can rise by more than it can fall.
        benefit = harm
    require(math.isfinite(benefit), "the MCID in people is more than this baseline risk allows")
    return replace(
        settings,
        mcid=benefit,
        harm_mcid=harm if math.isfinite(harm) and finding.measure != "RD" else None,
        mcid_is_example=False,
        absolute_mcid=change,
        time_mcid=None,
    )


def with_harm_threshold(finding: Finding, settings: Settings, change: float) -> Settings:
    """A rise in people. Without a baseline it waits for one, as does one that no risk can make."""
    require_risk("the harm's threshold", finding, change)
    baseline = baseline_for(finding, settings.baseline_risk)
    if baseline is None or baseline + change >= 1:
        return replace(settings, absolute_mcid=change)
    return with_absolute_mcid(finding, settings, change)


def with_nnt_mcid(finding: Finding, settings: Settings, nnt: float) -> Settings:
    require(nnt > 1, "number needed to treat must be above 1")
    return with_absolute_mcid(finding, settings, 1 / nnt)


def with_time_span(settings: Settings, span: str) -> Settings:
    require(len(span) <= 60, "time span can be at most 60 letters")
    return replace(settings, time_span=span.strip())
