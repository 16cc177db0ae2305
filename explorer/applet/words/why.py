"""Why the answer is what it is. Each cause is named only after testing it."""

from dataclasses import replace

from explorer.applet.reader.answer import answer_from, harm_size
from explorer.applet.reader.reading import DOUBT, Reading
from explorer.applet.words.effects import capitalised, change_range_text, least_change_text
from explorer.applet.words.headline import chance_text, effect_phrase, threshold_text
from explorer.applet.words.numbers import percent, percent_exactly
from explorer.applet.words.sides import is_causal, side_text, verdict_name

CLEAR_VERDICTS = ["important_benefit", "important_harm", "equivalent"]
USUAL_CERTAINTY = 0.95
NOT_AT_WORST = "Taken at its worst, what else happened in the trial would change the answer."
NO_PRIOR_HELPS = "The figures could look like this whether or not the treatment does anything."


def why(reading: Reading) -> list[str]:
    if len(reading.finding.masked_by) > 0:
        return [NOT_AT_WORST]
    if reading.finding.withheld != "":
        return [NO_PRIOR_HELPS]
    sentences = [weight_sentence(reading)]
    for cause in [prior_cause, evidence_cause, certainty_cause, interval_note]:
        sentence = cause(reading)
        if sentence != "":
            sentences.append(sentence)
    return sentences


def weight_sentence(reading: Reading) -> str:
    name, prior = reading.finding.evidence_name, reading.settings.prior
    if not reading.finding.likelihood.peaked and not reading.family.scale.is_rate:
        return (
            f"With the same outcome for everyone in an arm, {name} cannot limit the effect on both "
            "sides, so even an open-minded prior shapes the estimate."
        )
    weight = reading.family.prior_weight(prior)
    if weight < 0.01:
        return f"Your prior carries under 1% of the weight, so this is what {name} says by itself."
    theirs, yours = percent(1 - weight), percent(weight)
    return f"{capitalised(name)} carries {theirs} of the weight, your prior {yours}."


def prior_cause(reading: Reading) -> str:
    verdict, alone = reading.answer.verdict, reading.open_answer
    if alone.verdict == verdict:
        if reading.settings.preset == "open-minded":
            return ""
        return "An open-minded reader reaches the same verdict."
    cause = "Your prior decides the verdict"
    if verdict != "unsettled" and reading.prior_answer.verdict == verdict:
        cause += ", which you held before the result"
    name = verdict_name(reading.finding, alone.verdict)
    return (
        f"{cause}: an open-minded reader would say “{name}” "
        f"(chance of {side_text(reading.finding, False)} {chance_text(reading, alone.benefit)})."
    )


def evidence_cause(reading: Reading) -> str:
    """Whether imprecision or the threshold keeps the verdict from being clear."""
    answer, settings, scale = reading.answer, reading.settings, reading.family.scale
    harm = answer.benefit < 0.5
    size = harm_size(settings) if harm else settings.mcid
    if answer.verdict == "unsettled":
        return imprecision(reading) if reading.open_answer.verdict == "unsettled" else ""
    if size is None:
        return "Set a threshold to see whether an effect of this size would matter to you."
    if answer.verdict == "equivalent":
        return "The estimate is precise enough to rule out an important difference either way."
    if answer.verdict == "no_important_benefit" and answer.benefit < settings.certainty:
        return (
            f"You can be {percent_exactly(settings.certainty)} sure that the effect is short of "
            f"{threshold_text(reading, False)}, but not whether it is a little better, or worse."
        )
    towards = -1 if harm else 1
    tail = 1 - settings.certainty if towards * scale.sign > 0 else settings.certainty
    assured = least_change_text(scale, reading.beliefs.after.quantile(tail))
    surety = f"you can be {percent_exactly(settings.certainty)} sure that {assured}"
    if answer.verdict in CLEAR_VERDICTS:
        return f"Even a cautious estimate passes the threshold: {surety}."
    if towards * scale.gain_at(reading.posterior.median) < size:
        return f"The best estimate is short of the threshold; {surety}."
    return f"The best estimate passes the threshold but is too imprecise to be sure; {surety}."


def imprecision(reading: Reading) -> str:
    name, split = capitalised(reading.finding.evidence_name), reading.answer.important
    doubt = 1 - reading.settings.certainty
    if not is_causal(reading.finding):
        left = "both a better result and a worse one"
    elif split is not None and min(split.benefit, split.harm) > doubt:
        left = "both an important benefit and important harm"
    elif split is not None and split.benefit > doubt:
        left = "both an important benefit and none at all"
    else:
        left = "both benefit and harm"
    return f"{name} is too imprecise to settle this: it leaves room for {left}."


def certainty_cause(reading: Reading) -> str:
    usual = replace(reading.settings, certainty=USUAL_CERTAINTY)
    verdict = answer_from(reading.beliefs.after, reading.family.scale, usual).verdict
    if verdict == reading.answer.verdict:
        return ""
    return (
        f"The certainty that you require matters: at the usual {percent_exactly(USUAL_CERTAINTY)} "
        f"the verdict would be “{verdict_name(reading.finding, verdict)}”."
    )


def interval_note(reading: Reading) -> str:
    """A verdict of benefit or harm can stand beside an interval that includes no effect."""
    posterior, none = reading.posterior, reading.family.scale.no_effect
    is_claimed = reading.answer.verdict in ["some_benefit", "some_harm"]
    if not is_claimed or posterior.low > none or posterior.high < none:
        return ""
    return (
        "The 95% interval still includes no effect: to exclude that, you would have to be 97.5% "
        "sure of the direction."
    )


def surprise_notice(reading: Reading) -> str:
    doubting, scale = reading.beliefs.doubting, reading.family.scale
    if doubting is None:
        return ""
    answer, interval = answer_from(doubting, scale, reading.settings), doubting.interval()
    return (
        f"Surprise: your prior and {reading.finding.evidence_name} contradict each other, so the "
        f"answer above may be a compromise that neither supports. Allowing a "
        f"{percent_exactly(DOUBT)} chance that your prior is quite wrong, the verdict is "
        f"“{verdict_name(reading.finding, answer.verdict)}”: "
        f"chance of {side_text(reading.finding, False)} "
        f"{chance_text(reading, answer.benefit)}, best estimate {effect_phrase(reading, interval)} "
        f"({change_range_text(scale, interval)})."
    )
