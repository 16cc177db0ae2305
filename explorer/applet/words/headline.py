"""The answer in a sentence, and the estimate behind it."""

from explorer.applet.reader.answer import Answer, harm_size
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Interval
from explorer.applet.words.effects import (
    capitalised,
    change_range_text,
    change_text,
    duration_text,
    gain_text,
    per_hundred,
    quantity_of,
)
from explorer.applet.words.numbers import likelihood_word, percent, percent_exactly
from explorer.applet.words.people import name_of
from explorer.applet.words.sides import side_text


def chance_text(reading: Reading, chance: float) -> str:
    return percent(chance, reading.settings.certainty)


def how_likely(reading: Reading, chance: float) -> str:
    return f"{likelihood_word(chance)} ({chance_text(reading, chance)})"


def threshold_size_text(reading: Reading, for_harm: bool) -> str:
    """As the reader gave it: in the study's units, in people or in time."""
    settings, scale = reading.settings, reading.family.scale
    gain = -(harm_size(settings) or 0) if for_harm else settings.mcid or 0
    if settings.time_mcid is not None and not (for_harm and settings.harm_mcid is None):
        return f"{duration_text(settings.time_mcid, 3)} {'lost' if for_harm else 'gained'}"
    if settings.absolute_mcid is None or (for_harm and settings.harm_mcid is None):
        return gain_text(scale, gain, 6)
    return per_hundred(settings.absolute_mcid * scale.sign * (-1 if for_harm else 1))


def thresholds_in_words(reading: Reading) -> str:
    """A side effect's is the rise that would matter."""
    is_harm = reading.finding.role == "harm"
    text = threshold_size_text(reading, is_harm)
    if is_harm or reading.settings.harm_mcid is None:
        return text
    return f"{text}; for harm, {threshold_size_text(reading, True)}"


def threshold_text(reading: Reading, for_harm: bool) -> str:
    settings = reading.settings
    own = not settings.mcid_is_example or (for_harm and settings.harm_mcid is not None)
    return (
        f"{'your' if own else 'the example'} threshold of {threshold_size_text(reading, for_harm)}"
    )


def claim(reading: Reading, harm: bool, important: bool) -> str:
    """As in "compared with saline, an important benefit from adenosine"."""
    finding = reading.finding
    if reading.family.scale.is_rate:
        # One group shows a rate, not what caused it.
        degree = "meaningfully " if important else ""
        reference = percent_exactly(finding.reference_rate)
        return f"a rate {degree}{'worse' if harm else 'better'} than the {reference} reference"
    lead = f"for {name_of(finding)}, " if reading.is_among_others else ""
    lead += f"{'for you, ' if finding.personal else ''}compared with {finding.control}"
    if not finding.causal:
        degree = "a meaningfully" if important else "a"
        return f"{lead}, {degree} {'worse' if harm else 'better'} result with {finding.treatment}"
    if harm:
        kind = "important harm" if important else "harm"
    else:
        kind = "an important benefit" if important else "a benefit"
    return f"{lead}, {kind} from {finding.treatment}"


def headline(reading: Reading) -> str:
    if reading.finding.withheld != "":
        return f"Not settled. {reading.finding.withheld}"
    return f"{reading.finding.preface} {verdict_sentence(reading)}".strip()


def verdict_sentence(reading: Reading) -> str:
    answer, split = reading.answer, reading.answer.important
    harm = answer.benefit < 0.5
    if answer.verdict == "unsettled":
        return unsettled_headline(reading, answer)
    direction = how_likely(reading, 1 - answer.benefit if harm else answer.benefit)
    lead = f"{capitalised(claim(reading, harm, False))} is {direction}"
    if split is None:
        return lead + "."
    if answer.verdict == "equivalent":
        return equivalent_headline(reading, split.trivial) + direction_reminder(reading, False)
    if answer.verdict == "no_important_benefit":
        lead = capitalised(claim(reading, False, True))
        judged = f"judged by {threshold_text(reading, False)}"
        text = f"{lead} is {how_likely(reading, split.benefit)}, {judged}."
        return text + direction_reminder(reading, True) + harm_reminder(reading, split.harm)
    beyond, threshold = split.harm if harm else split.benefit, threshold_text(reading, harm)
    if answer.verdict.startswith("important"):
        lead = capitalised(claim(reading, harm, True))
        return f"{lead} is {how_likely(reading, beyond)}, judged by {threshold}."
    if beyond <= 1 - reading.settings.certainty:
        return f"{lead}, but it is {how_likely(reading, beyond)} to reach {threshold}."
    chance = chance_text(reading, beyond)
    return f"{lead}, but whether it reaches {threshold} is not settled ({chance} that it does)."


def direction_reminder(reading: Reading, any_likely_harm: bool) -> str:
    """Too small to matter must not be read as no effect, nor no important benefit as no harm."""
    benefit, certainty = reading.answer.benefit, reading.settings.certainty
    if benefit >= certainty:
        kind = capitalised(side_text(reading.finding, False, "some"))
        return f" {kind} is still {how_likely(reading, benefit)}."
    if 1 - benefit >= (0.665 if any_likely_harm else certainty):
        kind = capitalised(side_text(reading.finding, True, "some"))
        return f" {kind} is {how_likely(reading, 1 - benefit)}."
    return ""


def harm_reminder(reading: Reading, important_harm: float) -> str:
    if important_harm <= 1 - reading.settings.certainty:
        return ""
    kind = capitalised(side_text(reading.finding, True, "important"))
    return f" {kind} is not ruled out ({chance_text(reading, important_harm)})."


def equivalent_headline(reading: Reading, chance: float) -> str:
    finding = reading.finding
    between = f"between {finding.treatment} and {finding.control}"
    if reading.family.scale.is_rate:
        between = f"from the {percent_exactly(finding.reference_rate)} reference"
    if reading.is_among_others:
        between = f"in {name_of(finding)} {between}"
    text = f"Any difference {between} is {how_likely(reading, chance)} to be too small to matter"
    text += f", judged by {threshold_text(reading, False)}"
    if reading.settings.harm_mcid is not None:
        text += f" for benefit and {threshold_text(reading, True)} for harm"
    return text + "."


def unsettled_headline(reading: Reading, answer: Answer) -> str:
    harm = answer.benefit < 0.335
    if reading.finding.personal and abs(answer.benefit - 0.5) < 0.395:
        # A weak lean in one's own diary would be read as a finding.
        better = chance_text(reading, answer.benefit)
        return (
            f"Not settled: {reading.finding.evidence_name} cannot tell yet whether you do better "
            f"or worse with {reading.finding.treatment} ({better} that it is better)."
        )
    direction = how_likely(reading, 1 - answer.benefit if harm else answer.benefit)
    required = percent_exactly(reading.settings.certainty)
    text = f"Not settled: {claim(reading, harm, False)} is {direction}"
    text += f", short of the {required} you require."
    if answer.important is not None:
        beyond = chance_text(reading, answer.important.harm if harm else answer.important.benefit)
        text += f" The chance of reaching {threshold_text(reading, harm)} is {beyond}."
    return text


def effect_phrase(reading: Reading, interval: Interval) -> str:
    scale = reading.family.scale
    change = change_text(scale, interval.median, interval.high - interval.low)
    return f"{quantity_of(scale)} {change}".strip()


def estimate_sentence(reading: Reading) -> str:
    finding, scale, posterior = reading.finding, reading.family.scale, reading.posterior
    outcome = f"{name_of(finding)} {'' if finding.yearly else finding.time_span}".strip()
    spread = f"95% credible interval: {change_range_text(scale, posterior)}"
    effect = f"{effect_phrase(reading, posterior)} with {finding.treatment}"
    if finding.withheld != "":
        return f"The difference in {outcome}, whatever its cause: {effect} ({spread})."
    return f"Best estimate for {outcome}: {effect} ({spread})."
