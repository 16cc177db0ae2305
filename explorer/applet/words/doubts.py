"""The answer under the reader's doubts, and how much bias would overturn it."""

from explorer.applet.reader.answer import Answer, answer_from
from explorer.applet.reader.distributions import Distribution
from explorer.applet.reader.doubts import at_face_value, bias_number, grade_of, tipping_bias
from explorer.applet.reader.presets import preset_prior
from explorer.applet.reader.reading import EVEN_SPLIT, Reading
from explorer.applet.reader.records import Settings
from explorer.applet.reader.scales import Scale
from explorer.applet.words.effects import change_range_text, gain_text
from explorer.applet.words.headline import chance_text, effect_phrase
from explorer.applet.words.numbers import about, grouped, percent_exactly
from explorer.applet.words.sides import side_text, verdict_name


def bias_text(scale: Scale, size: float) -> str:
    if scale.is_ratio:
        return f"{about(bias_number(scale, abs(size)))}%"
    return gain_text(scale, size, 2)


def verdict_summary(reading: Reading, answer: Answer) -> str:
    is_harm, split = answer.benefit < 0.5, answer.important
    side, big = [side_text(reading.finding, is_harm, each) for each in ["", "important"]]
    chances = f"chance of {side} {chance_text(reading, max(answer.benefit, 1 - answer.benefit))}"
    if split is not None:
        important = split.harm if is_harm else split.benefit
        chances += f", of {big} {chance_text(reading, important)}"
    return f"“{verdict_name(reading.finding, answer.verdict)}” ({chances})"


def belief_summary(reading: Reading, belief: Distribution) -> str:
    scale, interval = reading.family.scale, belief.interval()
    verdict = verdict_summary(reading, answer_from(belief, scale, reading.settings))
    estimate = f"{effect_phrase(reading, interval)} ({change_range_text(scale, interval)})"
    return f"{verdict}, best estimate {estimate}"


def face_value_sentence(reading: Reading) -> str:
    if reading.settings.doubts is None:
        return ""
    summary = belief_summary(reading, at_face_value(reading))
    return f"This answer allows for your doubts. Without them, the verdict is {summary}."


def assumptions_sentence(reading: Reading) -> str:
    doubts, scale, parts = reading.settings.doubts, reading.family.scale, []
    if doubts is None:
        return ""
    if doubts.shift != 0:
        verb = "flatters" if doubts.shift > 0 else "counts against"
        parts.append(
            f"a bias that {verb} {reading.finding.treatment} by {bias_text(scale, doubts.shift)}"
        )
    if doubts.spread > 0:
        parts.append(f"an extra uncertainty (SD) of {bias_text(scale, doubts.spread)}")
    if doubts.weight < 1:
        parts.append(
            f"{reading.finding.evidence_name} at {percent_exactly(doubts.weight)} of its weight"
        )
    return f"Your assumptions: {'; '.join(parts) or 'no bias'}."


def tipping_sentence(reading: Reading) -> str:
    tipping = tipping_bias(reading)
    if tipping is None:
        return "No plausible bias would change the verdict."
    size = bias_text(reading.family.scale, tipping.shift)
    lead = "A bias" if reading.settings.doubts is None else "Your doubts aside, a bias"
    return (
        f"{lead} of {size} {'in favour of' if tipping.shift > 0 else 'against'} "
        f"{reading.finding.treatment} would by itself change the verdict to "
        f"“{verdict_name(reading.finding, tipping.verdict)}”."
    )


def early_stop_notice(reading: Reading) -> str:
    finding = reading.finding
    if not finding.stopped_early or reading.family.scale.is_rate:
        return ""
    family = reading.family
    sceptic = family.after(preset_prior("sceptic", finding, family, reading.settings.prior))
    verdict = verdict_summary(reading, answer_from(sceptic, family.scale, reading.settings))
    # It was the main outcome's events that were being counted.
    is_counted = finding.events is not None and finding.position == 0
    when = ", after " + grouped(f"{finding.events}") + " events" if is_counted else ""
    caution = f"The trial was stopped early{when}, so it may overstate the effect."
    return f"{caution} A sceptic says {verdict}."


def eventless_arm_notice(reading: Reading) -> str:
    tally = reading.finding.tally
    if tally is None or reading.settings.prior.family != "arms":
        return ""
    smaller = min(tally.size_t, tally.size_c)
    events = tally.events_t if tally.size_t == smaller else tally.events_c
    if events not in [0, smaller] or max(tally.size_t, tally.size_c) < EVEN_SPLIT * smaller:
        return ""
    return (
        "Everyone in the smaller arm had the same outcome, so a prior on each arm leans one way "
        "only because the arms' sizes differ. One prior on the effect does not."
    )


def grade_text(settings: Settings) -> str:
    grade = grade_of(settings)
    if settings.grade != "":
        return f"Certainty of the evidence: {grade}, in your judgement"
    if grade == "":
        return "Certainty of the evidence: not judged"
    most = "" if grade == "very low" else "at most "
    return f"Certainty of the evidence: {most}{grade}, by your doubts"


def grade_sentence(settings: Settings) -> str:
    return "" if grade_of(settings) == "" else grade_text(settings) + "."
