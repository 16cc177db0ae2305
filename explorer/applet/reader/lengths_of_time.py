"""Units of time, and the length of a time span that is given in words."""

from explorer.applet.reader.numerics import to_number

SECONDS_A_MONTH = 2629800
# Each unit's spellings, and its size in seconds.
UNITS_OF_TIME: list[tuple[list[str], float]] = [
    (["s", "sec", "second"], 1),
    (["min", "minute"], 60),
    (["h", "hr", "hour"], 3600),
    (["d", "day"], 86400),
    (["wk", "week"], 604800),
    (["mo", "month"], SECONDS_A_MONTH),
    (["y", "yr", "year"], 31557600),
]
AROUND_A_LENGTH = [
    "over",
    "within",
    "after",
    "at",
    "by",
    "in",
    "for",
    "the",
    "first",
    "next",
    "about",
    "risk",
]
SPELT_NUMBERS = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def months_in(span: str) -> float | None:
    """None unless the words are nothing but a length, as in "over 3½ years" or "10-year"."""
    plain = span.lower().replace("½", ".5").replace("-", " ").rstrip(".")
    words = [word for word in plain.split(" ") if word != "" and word not in AROUND_A_LENGTH]
    if len(words) == 1:
        unit = words[0].lstrip("0123456789.,")
        words = [words[0][: len(words[0]) - len(unit)], unit]
    if len(words) != 2:
        return None
    count = to_number(words[0].replace(",", ".") if len(words[0]) < 5 else words[0])
    if words[0] in SPELT_NUMBERS:
        count = max(SPELT_NUMBERS.index(words[0]), 1)
    sizes = [each[1] for each in UNITS_OF_TIME if words[1].rstrip("s") in each[0]]
    is_length = len(sizes) > 0 and count > 0 and count < 10000
    return count * (sizes[0] / SECONDS_A_MONTH) if is_length else None


def as_a_span(typed: str) -> str:
    """So that "5 years" can end a sentence."""
    is_bare = (typed != "" and typed[:1] in "0123456789") or typed.split(" ")[0] in SPELT_NUMBERS
    return f"over {typed}" if is_bare else typed
