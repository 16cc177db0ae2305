"""A study as the applet sees it: a likelihood and its labels."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.applet.reader.choices import threshold_size
from explorer.applet.reader.lengths_of_time import as_a_span, months_in
from explorer.applet.reader.levels import EXACT_BINOMIAL, cut_finding
from explorer.applet.reader.records import MOST_OUTCOMES, Finding, Likelihood, Tally
from explorer.applet.reader.scales import Scale
from explorer.applet.reader.subgroups import require_subgroups
from explorer.applet.words.effects import capitalised
from explorer.applet.words.numbers import grouped, percent_exactly, significant
from explorer.errors import InputError
from explorer.evidence.agreement import disagreement, fraction_for_points
from explorer.evidence.event_names import against_direction, event_of
from explorer.evidence.likelihoods import summaries
from explorer.evidence.options import can_spell, evidence_options
from explorer.evidence.outcome import Outcome
from explorer.evidence.results import RATIOS, Cases, Counts, Estimate, Means, Ordinal, Proportion
from explorer.evidence.splits import cuts_caution, levels_of, opening_cut, subgroup_from
from explorer.evidence.study import Study

LOPSIDED = (
    "The estimate is far from the middle of its interval, so a bell curve fits it poorly. Check "
    "the figures for a lost minus sign or a slip, or give the counts."
)
WIDEST_LOG_RATIO_ERROR = 15
UNCONFIRMED = "Some figures come from a secondary source and were not confirmed in the paper."
_A_SCALE = re.compile(
    r"\b((functional|clinical|neurologic(al)?|performance) (status|outcomes?)|scales?|scores?|"
    r"rankin|mrs|gos-?e?|ordinal|shift|distribution|(level|degree) of \w+)\b"
)
# These make an event of it.
_A_CUT = re.compile(
    r"[\d<>≤≥]|\b(good|poor|bad|excellent|(un)?favou?rable|(ab)?normal|high(er)?|low(er)?|better|"
    r"wors\w+|improv\w+|deteriorat\w+|declin\w+|(in|de)creas\w+|reduc\w+|respon\w+|remission|"
    r"recover\w+|(in)?dependen\w+|death|dead|surviv\w+|severe|positive|negative|above|below|"
    r"least|or|no|zero|achiev\w+|success\w*)\b"
)
_WHEN = re.compile(
    r"\b((day|week|month|year)s? \d+|\d+[ -]?(hour|day|week|month|year)s?|covid-19)\b"
)


def finding_from(study: Study, command: Sequence[str] = ()) -> Finding:
    """`command` names this evidence on the command line; by default, its options if it can."""
    outcomes = study.outcomes
    findings: list[Finding] = []
    words = list(command) or (["read", *evidence_options(study)] if can_spell(study) else [])
    for position, outcome in enumerate(sorted(outcomes, key=lambda each: each.role == "harm")):
        try:
            finding = _one_finding(study.alone(outcome))
        except InputError as error:
            raise InputError(f"{outcome.name}: {error}" if position else str(error)) from None
        overlaps = _overlaps(outcome, outcomes)
        finding = replace(finding, position=len(findings), overlaps=overlaps, command=words)
        # Choosing another outcome leaves the heading, like the plain answer, on the main one.
        finding = replace(finding, question=(findings or [finding])[0].question)
        findings.append(finding)
        if finding.levels and isinstance(outcome.result, Ordinal):
            cut = opening_cut(finding.levels, outcome.result)
            findings.append(cut_finding(finding, finding.levels, cut))
    ids = {each.outcome_id for each in findings}
    if not len(ids) == len(findings) <= MOST_OUTCOMES:
        raise InputError(
            f"with each scale's cut, outcomes need different ids and number {MOST_OUTCOMES} at most"
        )
    return replace(findings[0], other_outcomes=findings[1:])


def _overlaps(outcome: Outcome, outcomes: list[Outcome]) -> list[str] | None:
    """A file need name each pair only once. If it names none at all, they are not known."""
    if all(each.overlaps is None for each in outcomes):
        return None
    return [
        each.id
        for each in outcomes
        if each.id in (outcome.overlaps or ()) or outcome.id in (each.overlaps or ())
    ]


def _control_figures(study: Study) -> dict[str, Any]:
    result, rate = study.result, study.control_rate
    if rate is not None and study.measure == "HR":
        # A hazard is of a first event, so it gives the share of people who have one in any time.
        months = months_in(study.time_span)
        return {"control_risk": -math.expm1(-rate * (months or 12) / 12), "yearly": not months}
    if rate is not None:
        return {"control_rate": rate, "yearly": True}
    mean = study.control_mean
    if isinstance(result, Means) and study.measure != "SMD":
        mean = result.mean_c
    return {"control_risk": study.control_risk, "control_mean": mean}


def _is_about_a_whole_scale(study: Study) -> bool:
    """Nobody has a chance of "functional status", so its odds ratio can only be of a shift."""
    has_risks = study.control_risk is not None or study.treated_risk is not None
    if study.measure != "OR" or not isinstance(study.result, Estimate) or has_risks:
        return False
    name = _WHEN.sub("", study.outcome.lower())
    return bool(_A_SCALE.search(name) and not _A_CUT.search(name))


def _one_finding(study: Study) -> Finding:
    result = study.result
    reference_rate = result.reference_rate if isinstance(result, Proportion) else 0
    scale = Scale(study.measure, study.better, study.unit, reference_rate)
    lopsided = isinstance(result, Estimate) and summaries.is_lopsided(result, study.measure)
    unconfirmed = study.source.checked_against == "secondary"
    # A stored file must open, though the forms and the command line refuse this.
    against = against_direction(study.outcome, study.measure, study.better)
    outcome = study.outcome if against else event_of(study.outcome, study.measure)
    cautions = [
        against and f"{against}.",
        LOPSIDED * lopsided,
        fraction_for_points(study, study.participants) or disagreement(study),
        cuts_caution(result) if isinstance(result, Ordinal) else "",
        study.caution,
        *study.cautions,
        UNCONFIRMED * unconfirmed,
    ]

    def size(name: str, number: float | None) -> float | None:
        return None if number is None else threshold_size(name, scale, number)

    likelihood = likelihood_of(study)
    if scale.is_ratio and likelihood.spread > WIDEST_LOG_RATIO_ERROR:
        raise InputError("the result is too imprecise to be a ratio; check the figures")
    months = months_in(study.time_span) if study.measure == "HR" else None
    finding = Finding(
        likelihood=likelihood,
        measure=study.measure,
        better=study.better,
        tally=_tally(study),
        reference_rate=reference_rate,
        unit=study.unit,
        outcome_id=study.id,
        role=study.role,
        short_name=study.short_name,
        explained=study.explained,
        **_control_figures(study),
        risk_months=months,
        control_median=study.control_median,
        follow_up=study.follow_up or months,
        is_ordered=study.is_ordered or _is_about_a_whole_scale(study),
        levels=levels_of(study, result) if isinstance(result, Ordinal) else None,
        subgroups=[subgroup_from(each, study.measure) for each in study.subgroups],
        subgroups_examined=study.subgroups_examined,
        harms_without_figures=list(study.harms_without_figures),
        mcid_reason=study.mcid_reason,
        example_mcid=size("example_mcid", study.example_mcid),
        planned_effect=size("planned_effect", study.planned_effect),
        margin=size("margin", study.margin),
        causal=study.randomised,
        stopped_early=study.stopped_early,
        events=_events(study),
        participants=_participants(study),
        title=study.title,
        question=study.question
        or usual_question(study.treatment, outcome, causal=study.randomised),
        year=study.year,
        population=study.population,
        treatment=study.treatment,
        control=study.control,
        outcome=outcome,
        time_span=as_a_span(study.time_span),
        reported=_reported(study, scale),
        assumptions=_assumptions(study),
        details=study.details,
        notes=study.notes,
        cautions=list(filter(None, cautions)),
        citation=study.source.citation,
        doi=study.source.doi,
        how_checked=study.source.how_checked,
        unconfirmed=unconfirmed,
    )
    require_subgroups(finding, finding.subgroups)
    return finding


def usual_question(treatment: str, outcome: str, *, causal: bool) -> str:
    if causal:
        return f"What is the effect of {treatment} on {outcome}?"
    return f"Is there a link between {treatment} and {outcome}?"


def likelihood_of(study: Study) -> Likelihood:
    result = study.result
    if isinstance(result, Estimate):
        return summaries.from_estimate(result, study.measure)
    if isinstance(result, Means):
        return summaries.from_means(result, study.measure)
    if isinstance(result, Proportion):
        # A proportion is always read through its counts; this only sizes the presets.
        spread = math.sqrt(result.reference_rate * (1 - result.reference_rate) / result.n)
        return Likelihood(kind="normal", centre=result.events / result.n, spread=spread)
    # Imported here so that reading an estimate does not wait for NumPy.
    from explorer.evidence.likelihoods import binomial, ordinal

    if isinstance(result, Ordinal):
        return ordinal.from_ordinal(result)
    if isinstance(result, Counts):
        return binomial.from_counts(result, study.measure)
    return binomial.from_cases(result)


def _tally(study: Study) -> Tally | None:
    match study.result:
        case (
            Counts(events_t=events_t, n_t=size_t, events_c=events_c, n_c=size_c)
            | Cases(events_t=events_t, time_t=size_t, events_c=events_c, time_c=size_c)
        ):
            return Tally(events_t=events_t, size_t=size_t, events_c=events_c, size_c=size_c)
        case Proportion(events=events, n=size):
            return Tally(events_t=events, size_t=size)
    return None


def _participants(study: Study) -> int | None:
    if isinstance(study.result, Counts | Means):
        return study.result.n_t + study.result.n_c
    if isinstance(study.result, Ordinal):
        return sum(study.result.counts_t + study.result.counts_c)
    return study.result.n if isinstance(study.result, Proportion) else study.participants


def _events(study: Study) -> int | None:
    if isinstance(study.result, Counts | Cases):
        return study.result.events_t + study.result.events_c
    return study.events


def _printed(number: float) -> str:
    return grouped(significant(number, 9))


def _reported(study: Study, scale: Scale) -> str:
    result, treatment, control = study.result, study.treatment, study.control
    if isinstance(result, Proportion):
        reference = percent_exactly(result.reference_rate)
        return f"{result.events:,} of {result.n:,} with {treatment}; reference rate {reference}."
    if isinstance(result, Estimate):
        estimate = f"{capitalised(scale.name)} {_printed(result.estimate)} {scale.unit}".strip()
        return f"{estimate} ({_precision(result, study.measure)})."
    if isinstance(result, Counts) and result.percent_t is not None and result.percent_c is not None:
        arms = [
            f"{result.percent_t:g}% of {result.n_t:,}",
            f"{result.percent_c:g}% of {result.n_c:,}",
        ]
    elif isinstance(result, Counts):
        arms = [f"{result.events_t:,} of {result.n_t:,}", f"{result.events_c:,} of {result.n_c:,}"]
    elif isinstance(result, Ordinal):
        arms = [", ".join(map(str, arm)) for arm in (result.counts_t, result.counts_c)]
        arms[0] = f"people at each level, lowest first: {arms[0]}"
    elif isinstance(result, Cases):
        arms = [
            f"{events:,} cases in {_printed(time)} units of person-time"
            for events, time in [(result.events_t, result.time_t), (result.events_c, result.time_c)]
        ]
    else:
        arms = [
            f"mean {_printed(result.mean_t)} (SD {_printed(result.sd_t)}, n = {result.n_t:,})",
            f"mean {_printed(result.mean_c)} (SD {_printed(result.sd_c)}, n = {result.n_c:,})",
        ]
    return f"{capitalised(arms[0])} with {treatment}; {arms[1]} with {control}."


def _precision(result: Estimate, measure: str) -> str:
    if result.low is not None and result.high is not None:
        level = percent_exactly(result.level)
        return f"{level} interval {_printed(result.low)} to {_printed(result.high)}"
    if result.p_value is not None:
        return f"P = {result.p_value:g}"
    of_what = " of its log" if measure in RATIOS else ""
    return f"standard error{of_what} {result.standard_error:g}"


def _assumptions(study: Study) -> str:
    result = study.result
    if isinstance(result, Estimate) or study.measure == "SMD":
        logs = " on the log scale" if study.measure in RATIOS else ""
        return f"The estimate's error follows a normal curve{logs}."
    if isinstance(result, Means):
        return "The arms' means differ by a Student t error, with Welch's degrees of freedom."
    if isinstance(result, Ordinal):
        return "One odds ratio holds at every cut of the scale (proportional odds)."
    if isinstance(result, Cases):
        return "Cases arise independently, at a steady ratio of rates (exact binomial likelihood)."
    return EXACT_BINOMIAL
