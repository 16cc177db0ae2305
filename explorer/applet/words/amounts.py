"""Amounts as people type them, with or without a unit. Every typed size is read here."""

from dataclasses import dataclass

from explorer.applet.reader.choices import require
from explorer.applet.reader.lengths_of_time import UNITS_OF_TIME
from explorer.applet.reader.scales import Scale
from explorer.applet.words.numbers import typed_number
from explorer.errors import InputError

PER_CENT = ["%", "percent", "pct"]
POINTS = ["point", "pt", "pp", "percentagepoint", "%point", "percentpoint", "%absolute"]
TIMES = ["x", "×", "time", "fold", "-fold", "timesashigh"]
UPWARDS = ["higher", "more", "increase", "rise"]
DOWNWARDS = ["lower", "less", "fewer", "reduction", "decrease", "fall"]
OUT_OF = ["inevery", "in", "outofevery", "outof", "per", "/"]
# In these, a point or a comma can only part the thousands.
ROUND_CROWDS = ["100", "1000", "10000", "100000"]
NEEDED_TO_TREAT = ["nnt", "nnh", "number needed to treat", "number needed to harm"]
# By kind, each spelling of a unit and its size.
CONVERSIONS: list[list[tuple[list[str], float]]] = [
    UNITS_OF_TIME,
    [(["g", "gram"], 1), (["kg", "kilo", "kilogram"], 1000), (["lb", "pound"], 453.59237)],
    [(["mm"], 1), (["cm"], 10), (["m", "metre", "meter"], 1000), (["km"], 1000000)],
]
# A bare ratio from here up is more likely a percentage without its sign.
DOUBTFUL_RATIO = 5


@dataclass(frozen=True, kw_only=True)
class Amount:
    """`form` is one of:

    bare: no unit was typed. units: in the outcome's own unit, after any conversion.
    percent: a % sign alone, which may be relative or absolute. relative: per cent of a level.
    points: percentage points, or people per hundred. times: a ratio.
    `direction` is +1 or −1 where a word such as "lower" gave one.
    """

    number: float
    form: str
    direction: int = 0
    # Whether points were typed as so many in a crowd. No score can be: "2/10" is not 20 points.
    in_people: bool = False


def unit_key(unit: str) -> str:
    key = unit.lower().replace(" ", "").replace(".", "")
    return key[:-1] if len(key) > 2 and key.endswith("s") else key


def is_per_cent(unit: str) -> bool:
    return "%" in unit or "percent" in unit_key(unit)


def conversion_between(typed: str, wanted: str) -> float | None:
    if typed == wanted:
        return 1
    for kind in CONVERSIONS:
        sizes = [[each[1] for each in kind if key in each[0]] for key in [typed, wanted]]
        if len(sizes[0]) > 0 and len(sizes[1]) > 0:
            return sizes[0][0] / sizes[1][0]
    return None


def number_length(text: str) -> int:
    end = len(text) - len(text.lstrip("+-−–").lstrip("0123456789.,"))
    has_exponent = end > 0 and text[end : end + 1] == "e" and number_length(text[end + 1 :]) > 0
    return end + 1 + number_length(text[end + 1 :]) if has_exponent else end


def crowd_in(unit: str) -> float | None:
    """The 20 of "1 in 20", from the words after the number, run together."""
    for lead in OUT_OF:
        size = unit[len(lead) :].rstrip(".")
        if unit.startswith(lead) and size != "" and size.lstrip("0123456789.,") == "":
            digits = size.replace(",", "").replace(".", "")
            return typed_number("the crowd", digits if digits in ROUND_CROWDS else size)
    return None


def nnt_as_people(name: str, typed: str) -> str:
    """An “NNT 20” is “1 in 20”. Any other text stays as it is."""
    text = typed.lower().strip()
    for word in NEEDED_TO_TREAT:
        if word in text:
            size = (
                text.replace(word, "").replace("of", "").replace("=", "").replace(":", "").strip()
            )
            require(typed_number(name, size) > 1, "number needed to treat must be above 1")
            return f"1 in {size}"
    return typed


def typed_amount(name: str, typed: str, unit: str) -> Amount:
    """`unit` is the outcome's own. Any other that cannot be converted to it is refused."""
    text = typed.lower().replace("·", ".").strip().lstrip("±").strip()
    require(len(text) <= 80, f"{name} must be a number")
    text = "1" + text[3:] if text.startswith("one ") else text
    end = number_length(text)
    number = typed_number(name, text[:end])
    words, direction = [], 0
    for word in text[end:].split(" "):
        if word in UPWARDS or word in DOWNWARDS:
            direction = 1 if word in UPWARDS else -1
        elif word not in ["", "people", "patients"]:
            words.append(word)
    key = unit_key("".join(words))
    if key == "":
        return Amount(number=number, form="bare", direction=direction)
    if key in PER_CENT or key == "%relative":
        is_relative = key == "%relative" or (direction != 0 and not is_per_cent(unit))
        form = "relative" if is_relative else "percent"
        return Amount(number=number, form=form, direction=direction)
    factor = conversion_between(key, unit_key(unit))
    if factor is not None:
        return Amount(number=number * factor, form="units", direction=direction)
    if key in TIMES:
        return Amount(number=number, form="times")
    if key in POINTS:
        return Amount(number=number, form="points", direction=direction)
    crowd = crowd_in("".join(words))
    if crowd is not None:
        require(crowd >= 1, f"{name} must be out of at least one person")
        per_hundred = 100 * number / crowd
        return Amount(
            number=per_hundred, form="points", direction=direction, in_people=crowd != 100
        )
    wanted = "as a plain number" if unit == "" else f"in {unit}"
    raise InputError(f"{name} cannot be read in “{' '.join(words)}”; give it {wanted}")


def in_units(name: str, amount: Amount, unit: str, level: float | None) -> float:
    """An amount of a measurement. A percentage is of `level`, unless the unit is itself per cent.

    Without a `level`, a percentage is refused.
    """
    form, own = amount.form, unit or "the units of the outcome"
    if form in ["bare", "units"] or (form == "percent" and is_per_cent(unit)):
        return amount.number
    if form == "points":
        is_score = unit == "" or "point" in unit or "score" in unit or unit[:1] in "0123456789"
        require(is_per_cent(unit) or not amount.in_people, f"{name} is in {own}, not people")
        require(is_per_cent(unit) or is_score, f"{name} is in {own}, not points")
        return amount.number
    require(form != "times", f"{name} is in {own}, not a ratio")
    if level is None:
        raise InputError(f"{name} is in {own}, not per cent")
    return abs(level) * amount.number / 100


def size_on_scale(name: str, scale: Scale, amount: Amount, sign: int) -> float:
    """A threshold or margin in natural units. `sign` is the way that a percentage moves a ratio.

    Points on a ratio's scale need a baseline risk, so a caller that has one converts them first.
    """
    number, form = amount.number, amount.form
    if not scale.is_ratio:
        return scale.from_shown(in_units(name, amount, scale.unit, None))
    kind = "people" if amount.in_people else "points"
    require(form != "points", f"{name} cannot be in {kind} here; give a ratio or a percentage")
    if form in ["percent", "relative"]:
        way = amount.direction or sign
        require(way > 0 or abs(number) < 100, f"{name} must be under 100% lower")
        return 1 + way * abs(number) / 100
    is_plain = form == "times" or (number < DOUBTFUL_RATIO and amount.direction == 0)
    require(is_plain, f"{name} is a ratio: type the % sign for a percentage, or x for “times”")
    return number


def margin_amount(name: str, typed: str, scale: Scale, has_counts: bool) -> Amount:
    """Trials that count people print margins in points, with a % sign. Others' are relative."""
    amount = typed_amount(name, nnt_as_people(name, typed), scale.unit)
    if amount.form != "percent" or scale.measure not in ["RR", "OR"]:
        return amount
    size = typed.strip()[: number_length(typed.strip())]
    require(has_counts, f"{name} could mean “{size} points” or “{size}% relative”; type one")
    return Amount(number=amount.number, form="points")
