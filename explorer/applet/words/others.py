"""Other readers' verdicts, credibility limits, the P value and Bayes factors."""

import math

from explorer.applet.reader.answer import VERDICTS
from explorer.applet.reader.frame import has_no_view
from explorer.applet.reader.other_priors import (
    Opinion,
    as_printed,
    credibility_limit,
    directional_factor,
    has_classical_summary,
    own_log_factor,
    p_value_of,
)
from explorer.applet.reader.presets import DETECTABLE, hoped_for_effect
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Interval
from explorer.applet.reader.viewpoints import steady_viewpoints
from explorer.applet.words.effects import change_range_text, change_text, gain_text
from explorer.applet.words.numbers import about, significant
from explorer.applet.words.sides import verdict_name

HOW_THEY_DIFFER = (
    "The P value says how unusual the result would be if there were no effect. A Bayes factor "
    "compares how well two claims predicted it, so it depends on the prior: a wide one favours "
    "“exactly none”."
)
EMPIRICAL_PRIORS = {
    "Cochrane effects": "“Cochrane effects” is the spread of effects in Cochrane reviews (Bartoš "
    "et al. 2021, 2023).",
    "Cochrane trials": "“Cochrane trials” is the spread of effects relative to their trial's "
    "precision (van Zwet, Schwab and Senn 2021), so it is not a belief held before the study.",
}


def hoped_for_phrase(reading: Reading) -> str:
    finding, scale = reading.finding, reading.family.scale
    hoped_for = hoped_for_effect(finding, reading.family)
    size = gain_text(scale, hoped_for, 3)
    if finding.planned_effect is not None:
        return f"the effect that {finding.evidence_name} was planned for ({size})"
    is_detectable = hoped_for == DETECTABLE * finding.likelihood.spread
    kind = f"the effect that {finding.evidence_name} was large enough to detect"
    return f"{kind if is_detectable else 'a large benefit'} ({size}), as no planned effect is given"


def family_sentences(reading: Reading) -> list[str]:
    """What the table's standard and empirical priors are."""
    roughly = "about " if reading.family.scale.is_rate else ""
    neutral = "The neutral ones are centred on no effect"
    if reading.family.scale.is_ratio:
        neutral += "; the moderate puts 95% within a factor of 2, and the strong within 1.5"
    else:
        neutral += f"; the moderate leaves {roughly}5% beyond that effect"
    standard = (
        f"The optimistic priors are centred on {hoped_for_phrase(reading)}. The weak, moderate and "
        f"strong leave {roughly}30%, 15% and 5% on the other side of no effect, and the "
        f"pessimistic priors mirror them. {neutral}."
    )
    names = [each.name for each in steady_viewpoints(reading)]
    return [standard] + [EMPIRICAL_PRIORS[name] for name in names if name in EMPIRICAL_PRIORS]


def opinions_sentence(reading: Reading, opinions: list[Opinion]) -> str:
    parts = []
    for verdict in VERDICTS:
        holders = [each.name for each in opinions if each.answer.verdict == verdict]
        if len(holders) > 0:
            parts.append(f"“{verdict_name(reading.finding, verdict)}” ({', '.join(holders)})")
    return f"Other priors give {'; '.join(parts)}."


def odds_text(log_factor: float, more: str, less: str) -> str:
    if abs(log_factor) < 0.05:
        return "even"
    size = "over 10,000" if abs(log_factor) > math.log(10000) else about(math.exp(abs(log_factor)))
    return f"{size} to 1 for {more if log_factor > 0 else less}"


def factors_sentence(reading: Reading) -> str:
    text = "Bayes factors under your prior: "
    if has_classical_summary(reading):
        p_value = p_value_of(reading)
        sign = "≈" if reading.finding.likelihood.kind == "curve" else "="
        text = (
            "P < 0.0001. " if p_value < 1e-4 else f"P {sign} {significant(p_value, 2)}. "
        ) + text
    point = odds_text(
        own_log_factor(reading), "some effect over exactly none", "exactly no effect over some"
    )
    if has_no_view(reading.family, reading.settings.prior):
        point += " (so wide a prior leans this towards none)"
    factor = directional_factor(reading)
    if factor is None:
        return f"{text}{point}."
    return (
        f"{text}{point}; {odds_text(math.log(factor), 'benefit over harm', 'harm over benefit')}."
    )


def study_limit(reading: Reading) -> float | None:
    if not has_classical_summary(reading):
        return None
    study = as_printed(reading).interval()
    return credibility_limit(study.low, study.high)


def limit_sentence(reading: Reading) -> str:
    limit, scale = study_limit(reading), reading.family.scale
    if limit is None:
        return ""
    if p_value_of(reading) < 0.05:
        ends = change_range_text(scale, Interval(median=0, low=-limit, high=limit))
        return (
            "Scepticism limit: to remain unconvinced, a sceptic's 95% range around no effect must "
            f"be narrower than {ends}."
        )
    if abs(limit) < 1e-3 * reading.finding.likelihood.spread:
        return "Advocacy limit: the result is so near no effect that it supports no advocate."
    return (
        "Advocacy limit: an advocate whose 95% range starts at no effect is convinced by this "
        f"result if that range ends short of {change_text(scale, limit, abs(limit))}."
    )
