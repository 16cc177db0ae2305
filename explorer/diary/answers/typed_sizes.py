"""An amount of one's own measurement as it was typed, such as "2%" or "1 hour", and read back."""

import re
from dataclasses import dataclass

from explorer.applet.reader.scales import Scale
from explorer.applet.words.amounts import in_units, is_per_cent, size_on_scale, typed_amount
from explorer.applet.words.effects import with_unit
from explorer.applet.words.numbers import grouped, significant
from explorer.errors import InputError, in_field

FIGURES = 4


@dataclass(frozen=True, kw_only=True)
class Level:
    """What a percentage is a percentage of, and its name mid-sentence."""

    size: float
    name: str


def size_of(name: str, given: float | str, scale: Scale, level: Level | None) -> tuple[float, str]:
    """The amount in natural units, and a sentence that reads it back unless it was a bare number.

    `name` is the field of any refusal, and follows "The" in the sentence.
    """
    if not isinstance(given, str):
        return given, ""
    with in_field(name):
        return _size_typed(name, given, scale, level)


def within_reach(given: str, largest: float, unit: str) -> str:
    """For a record whose figures go up to `largest`, a bare threshold past that is a slip."""
    if largest <= 10:
        given = re.sub(r" ?(?:/|out of) ?10$", "", given.strip())
    with in_field("threshold"):
        amount = typed_amount("this", given, unit)
        if amount.form == "bare" and amount.number > max(largest, 10):
            raise InputError(
                f"this is more than any figure in your record; add what it is in, such as "
                f"“{given}%” or “{given} {unit or 'points'}”"
            )
    return given


def _size_typed(name: str, given: str, scale: Scale, level: Level | None) -> tuple[float, str]:
    amount, unit = typed_amount("this", given, scale.unit), scale.unit
    if scale.is_ratio:
        size = size_on_scale("this", scale, amount, scale.sign)
        read = f"a ratio of {significant(size, FIGURES)}"
    else:
        size = in_units("this", amount, unit, level.size if level else None)
        read = _shown(size, "percentage points" if unit == "%" else unit)
        if level and (
            amount.form == "relative" or (amount.form == "percent" and not is_per_cent(unit))
        ):
            read += (
                f": {significant(amount.number, 4)}% of {level.name}, {_shown(level.size, unit)}"
            )
    if amount.form == "bare":
        return size, ""
    # The size that is used is the one that is shown.
    return float(f"{size:.{FIGURES}g}"), f"The {name}, “{given.strip()}”, was read as {read}."


def _shown(number: float, unit: str) -> str:
    return with_unit(grouped(significant(number, FIGURES)), unit)


def unit_hint(measure: str, unit: str, periods: str = "days") -> str:
    """To follow the label of a field in which an amount is typed."""
    unit = {"RD": f"{periods} in 100", "ROM": "such as 10%"}.get(measure, unit)
    return f" ({unit})" * bool(unit)
