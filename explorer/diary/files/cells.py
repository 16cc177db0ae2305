"""One cell as a number and its form or unit, and the unit that a column's name gives."""

import re

import numpy as np

from explorer.diary.files.dates import split_time, time_of_day
from explorer.diary.files.exports import words_of
from explorer.diary.files.questions import DECIMAL, Asks
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.tables.numbers import parse_number
from explorer.tables.reading import folded

# Among numbers, these can only be 0. "None" is also what programs write for a gap.
ZERO_WORDS = {"zero", "nil", "nothing", "keine", "aucun", "aucune", "nada", "ninguno", "geen"}
MINUTES = {"hours": 60, "minutes": 1, "seconds": 1 / 60}
_TIME_UNITS = {
    "hours": "h|hr|hrs|hour|hours|std",
    "minutes": "m|min|mins|minute|minutes",
    "seconds": "s|sec|secs|second|seconds",
}
_AMOUNT = r"(\d{1,9}(?:[.,]\d+)?)"
_DURATION = re.compile(
    rf"(?:pt)?(?:{_AMOUNT} ?(?:{_TIME_UNITS['hours']}),? ?(?:and )?)?"
    rf"(?:{_AMOUNT} ?(?:{_TIME_UNITS['minutes']}|$) ?)?"
    rf"(?:{_AMOUNT} ?(?:{_TIME_UNITS['seconds']}))?"
)
_WITH_UNIT = re.compile(
    r"([-+−]?[\d.,' ]*\d) ?(/ ?\d+|[%€$£¥°]|°?[^\W\d][^\W\d]{0,9}(?:[ /][^\W\d]{1,5})?)"
)
# A rough figure is still the figure.
_ROUGHLY = re.compile(
    r"^(?:about|around|approx\.?|approximately|roughly|maybe|ca\.?|[~≈]) ?(?=\d)|"
    r"(?<=.)(?:[ -]?ish| or so| approx\.?| ?\?)$"
)
_HALF = re.compile(r"(?<=\d)(?: 1/2| (?:and|&) a half)|(?<=\d)( ?[a-z]+) and a half$")
_BETWEEN = re.compile(r"(\d{1,4}) ?(?:[-–]|to|or) ?(\d{1,4})(?![\d.,:-])")
_PRICE = re.compile(r"([-−]?)([€$£¥]) ?(.+)")
# In capitals, MS is an illness.
_MILLISECONDS = re.compile(r"(?<![A-Za-z])ms\b|[a-z]Ms$|(?i:msec|milli(s|seconds?)?\b)")
_IN_METRES = re.compile("distance|height|altitude|elevation|climb")
_LENGTH_OF_SLEEP = re.compile("sleep|bed|duration")
_COLONS = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")
_STOPWATCH = re.compile(r"(\d{1,3}):([0-5]\d[.,]\d{1,3})")
# Forms that are not units.
PLAIN, WORD, DURATION, COLONS, CLOCK = "", "<word>", "<duration>", "<colons>", "<clock>"
# Two numbers, as in 120/80.
PRESSURE = "/<pressure>"


def time_unit(text: str) -> str:
    return next((unit for unit, names in _TIME_UNITS.items() if re.fullmatch(names, text)), "")


def _number(cell: str, mark: str, where: str) -> float | None:
    try:
        return parse_number(cell, mark, where)
    except InputError as error:
        why = f"{error.message}; say whether decimals follow a point or a comma"
        raise Asks(why, DECIMAL, field="decimal mark") from None


def _as_one_figure(text: str) -> str:
    """As "6-7" is 6.5. A wider gap, or a fall such as "11-7", may be from one hour to another."""
    ends = _BETWEEN.match(text)
    if ends and 0 < int(ends[2]) - int(ends[1]) <= max(2, int(ends[2]) / 3):
        return f"{(int(ends[1]) + int(ends[2])) / 2:g}{text[ends.end() :]}"
    return _HALF.sub(r".5\1", _ROUGHLY.sub("", text).replace(" out of ", "/"))


def read_cell(cell: str, mark: str, where: str) -> tuple[str, float]:
    """The cell's form or unit, and its number."""
    if len(cell) > 60:
        return WORD, np.nan
    number = _number(cell, mark, where)
    if number is not None:
        return PLAIN, number
    if (text := folded(cell)) in ZERO_WORDS:
        return PLAIN, 0
    if re.search(r"\d", text) and (exact := _as_one_figure(text)) != text:
        return read_cell(exact, mark, where)
    if price := _PRICE.fullmatch(text):
        text = f"{price[1]}{price[3]} {price[2]}"
    if match := _COLONS.fullmatch(text):
        seconds = float((match[3] or "0").replace(",", "."))
        return COLONS, 60 * int(match[1]) + int(match[2]) + seconds / 60
    if match := _STOPWATCH.fullmatch(text):
        return DURATION, int(match[1]) + float(match[2].replace(",", ".")) / 60
    if (clock := time_of_day(split_time(cell)[1] or text)) and not text.isdigit():
        return CLOCK, clock[0] / 60
    if (match := _WITH_UNIT.fullmatch(text)) and (
        number := _number(match[1], mark, where)
    ) is not None:
        if match[2] in ("k", "°"):
            return PLAIN, number * (1000 if match[2] == "k" else 1)
        if match[2].startswith("/") and number > int(match[2][1:]) > 10:
            return PRESSURE, number
        return time_unit(match[2]) or match[2].replace("/ ", "/"), number
    if (match := _DURATION.fullmatch(text)) and any(match.groups()):
        amounts = [float(part.replace(",", ".")) for part in match.groups("0")]
        return DURATION, float(np.dot(amounts, list(MINUTES.values())))
    return WORD, np.nan


def unit_from_name(name: str, values: Floats) -> str:
    """As in "Weight (kg)" or "minutes_asleep". A night's length shows its unit by its size."""
    words = words_of(name)
    if _MILLISECONDS.search(name):
        return "ms"
    if bracketed := re.search(r"[(\[]([^\d)\]]{1,12})[)\]]$", name):
        is_time = not _IN_METRES.search(words)
        return time_unit(folded(bracketed[1]) * is_time) or bracketed[1]
    for word in words.split():
        if (len(word) > 2 or word == "h") and time_unit(word) and " per " not in words:
            return time_unit(word)
    if "%" in words:
        return "%"
    if _LENGTH_OF_SLEEP.search(words) and "score" not in words and values.any():
        usual = np.median(values[values != 0])
        return "ms" if usual > 200_000 else "seconds" if usual > 2000 else ""
    return ""
