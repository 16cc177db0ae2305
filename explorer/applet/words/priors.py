"""A prior read back in words, and the nearest one that would disagree."""

from explorer.applet.reader.frame import is_vague
from explorer.applet.reader.nearest import Dissent
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Prior
from explorer.applet.words.effects import change_range_text, change_text, quantity_of
from explorer.applet.words.numbers import about, significant
from explorer.applet.words.sides import verdict_name


def counted_text(worth: float, noun: str) -> str:
    one = noun[:-1] if noun.endswith("s") else noun.replace("people", "person")
    if worth < 0.95:
        return f"less than one {one}"
    return f"about one {one}" if worth < 1.5 else f"about {about(round(worth + 1e-6))} {noun}"


def worth_text(reading: Reading, information: float) -> str:
    family, name = reading.family, reading.finding.evidence_name
    if family.worth_of_information is not None:
        return counted_text(information * family.worth_of_information, family.worth_noun)
    relative = information / family.yardstick
    if relative < 0.01:
        return f"under 1% of {name}"
    if relative < 1.05:
        return f"about {about(100 * relative)}% of {name}"
    return f"about {about(relative)} times {name}"


def belief_text(reading: Reading, prior: Prior) -> str:
    """As in "best guess 7 mm Hg higher, 95% sure of 11 mm Hg lower to 25 mm Hg higher"."""
    axis = reading.family.axis
    interval = reading.family.belief(prior).interval()
    guess = change_text(axis, prior.centre, interval.high - interval.low)
    guess = "no difference" if guess == "the same" else f"{quantity_of(axis)} {guess}".strip()
    if prior.family == "arms":
        guess += f" with {reading.finding.treatment}"
    worth = worth_text(reading, prior.information)
    return f"best guess {guess} (95% range: {change_range_text(axis, interval)}), worth {worth}"


def prior_in_words(reading: Reading) -> str:
    prior = reading.settings.prior
    if is_vague(reading.family, prior):
        text = f"no firm view, worth {worth_text(reading, prior.information)}."
    else:
        text = f"{belief_text(reading, prior)}."
    if prior.family == "arms":
        rate = significant(100 * prior.control_centre, 3)
        worth = worth_text(reading, prior.control_information)
        text += f" With {reading.finding.control}: {rate}%, worth {worth}."
    return text


def prior_sentence(reading: Reading) -> str:
    return f"Before: {prior_in_words(reading)}"


def dissent_sentence(reading: Reading, dissent: Dissent | None) -> str:
    if dissent is None:
        return "No prior on the map of priors would change this verdict."
    verdict = verdict_name(reading.finding, dissent.verdict)
    belief = belief_text(reading, dissent.prior)
    return f"The nearest prior that changes the verdict, to “{verdict}”: {belief}."
