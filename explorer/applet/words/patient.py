"""One outcome for one patient: people in a crowd, and the number needed to treat."""

from explorer.applet.reader.arms import risk_measure
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Finding
from explorer.applet.reader.risks import Absolute, absolute_of, own_span
from explorer.applet.reader.scales import MEASURE_NAMES
from explorer.applet.words.effects import capitalised
from explorer.applet.words.people import (
    among,
    arms_in_people,
    change_of,
    change_range,
    more_or_fewer,
    needed,
    span_text,
)

ROUGH = "At this risk the result cannot hold in full, so treat these figures as rough."
RE_ESTIMATED = "This effect differs from the one seen, so both arms' risks are estimated anew."


def crowd_sentence(reading: Reading, absolute: Absolute, crowd: int) -> str:
    finding, arms = reading.finding, arms_in_people(absolute, crowd)
    return (
        f"{capitalised(finding.outcome)} {span_text(reading)}: "
        f"{arms[0]} {among(finding, crowd)} with {finding.control} and "
        f"{arms[1]} with {finding.treatment}: "
        f"{more_or_fewer(change_of(absolute), crowd)} "
        f"(95% credible interval: {change_range(absolute, crowd)})."
    )


def nnt_sentence(sign: int, absolute: Absolute) -> str:
    median, ends = sign * change_of(absolute), [sign * end for end in absolute.changes]
    best, worst = max(ends), min(ends)
    lead = f"Number needed to treat: {needed(median)} for one more to benefit"
    if median < 0:
        lead = f"Number needed to harm: one more is harmed for every {needed(median)} treated"
    if worst < 0 and best > 0:
        return (
            f"{lead}. The 95% interval runs from one helped in {needed(best)}, through no effect, "
            f"to one harmed in {needed(worst)}."
        )
    ends = [best, worst] if median >= 0 else [worst, best]
    return f"{lead} (95% interval: {needed(ends[0])} to {needed(ends[1])})."


def printed_risks(finding: Finding) -> str:
    """The source's own words, where they may hold the control arm's risk."""
    return finding.details if "%" in finding.details.replace("95%", "") else ""


def cannot_hold(finding: Finding) -> str:
    return (
        f"That {MEASURE_NAMES[finding.measure]} cannot hold at this baseline risk: it would take "
        "the chance outside 0% to 100%. The result says little about such a patient."
    )


def assumed_sentence(reading: Reading, absolute: Absolute) -> str:
    settings, name = reading.settings, MEASURE_NAMES[reading.finding.measure]
    if settings.time_span != "" and own_span(reading.finding, settings) == "":
        if risk_measure(reading.finding) == "rate":
            return "A rate is always for one year, so the time span that you gave is not used."
        return "These are the study's figures. For another time span, give your patient's risk too."
    if absolute.is_moved:
        return f"{RE_ESTIMATED} Your patient's risk may differ."
    if settings.baseline_risk is None:
        whose = "the middle trial's control arm" if reading.finding.pooled else "the control arm"
        return f"This uses {whose}'s risk. Your patient's may differ."
    text = f"This assumes that the same {name} holds at your patient's risk"
    text += "." if settings.time_span == "" else " and time span."
    if settings.baseline_follows:
        text += " That risk is scaled from the one you gave for the main outcome."
    return f"{text} {ROUGH}" if absolute.is_rough else text


def risk_sentences(reading: Reading, crowd: int) -> list[str]:
    absolute = absolute_of(reading)
    if absolute is None:
        return []
    if not absolute.holds:
        return [cannot_hold(reading.finding)]
    nnt = nnt_sentence(reading.family.scale.sign, absolute)
    if risk_measure(reading.finding) == "rate":
        nnt = "These are events, not people: one person can have several."
    elif not reading.finding.causal:
        nnt = "A link gives no number needed to treat."
    return [crowd_sentence(reading, absolute, crowd), nnt, assumed_sentence(reading, absolute)]
