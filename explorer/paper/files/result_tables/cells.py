"""The figures in one cell, by their shape. What they mean depends on the headings around them."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from explorer.paper.files.abstracts.numbers import UNSIGNED, WHOLE, count_of
from explorer.paper.files.abstracts.text import plain

_NUMBER = rf"[-+]?{UNSIGNED}"
_LIMITS = (
    r"(?:(?P<level>\d\d(?:\.\d)?)% ?C[Il][ ,:=]{0,2}|C[Il][ ,:=]{0,2})?"
    rf"(?P<low>{_NUMBER})%? ?(?:to|[-,;~/:]) ?(?P<high>{_NUMBER})%?"
)
# As in "3.1 (1.2) (n = 40)", "3.1 (1.2, n = 40)", "3.1 (1.2); 40" and "40; 3.1 (1.2)".
_SIZE = re.compile(
    rf"\([nN] ?= ?({WHOLE})\)|[ ,;]*\b[nN] ?= ?({WHOLE})|(?<=\.\d\)|\d\d\))[;,] ({WHOLE})$|"
    rf"^({WHOLE})(?:; (?=.*\()|, (?=.*±))"
)
_SIGNS = re.compile(
    r"[*∗†‡§¶#‖|^$]+|(?<=[\d)%]) ?[α-κφψω¥£€@&]+$|"
    r"(?<=[\d)%]) ?(?:[a-f]{2,3}|[a-z](?:, ?[a-z]){0,3}|[A-Z]|\+{1,3}|NS|ns)$"
)
_AFTER_FIGURES = re.compile(
    r"(?<=\))[ ,;a-z]{0,3}\(?(?:[Pp] ?[=<>]|[<>]?) ?0?\.\d+\)?$|[;,] [Pp] ?[=<] ?0?\.\d+(?=\)?$)|"
    r"(?<=\))[;,] [dg] ?= ?-?\d?\.\d+$|(?<=\d\)) \(-?[\d.]+%?\)$|(?<=\d\))/[\d.]+$|"
    r" ?\(\d+ missing[a-z ]*\)$"
)
# As a spreadsheet may save a number.
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?[eE][-+]0[0-9]")
_UNIT = r"(?: ?(?:%|[a-zµμ]{1,6}(?:/[a-zA-Z]{1,3})?(?= ?[(±]|$)))?"
_SHAPES = {
    name: re.compile(pattern, re.ASCII)
    for name, pattern in {
        "plus_minus": rf"\(?(?P<first>{_NUMBER}){_UNIT}(?: ?\(?± ?|"
        rf" \+ )(?P<second>{UNSIGNED}){_UNIT}\)?(?: ?\([^()]*\)(?: [\d.]+ \([^()]*\))?)?",
        "fraction": rf"(?P<first>{WHOLE}) ?(?:/|(?:out )?of) ?(?P<second>{WHOLE})"
        rf"(?:,? ?\(?(?P<share><?{UNSIGNED})%?\)?)?",
        "share_first": rf"(?P<share>{UNSIGNED})%? ?"
        rf"\((?P<first>{WHOLE}) ?(?:/|of) ?(?P<second>{WHOLE})\)",
        "bracket": rf"(?P<first>{_NUMBER})(?P<first_share>%)? ?\((?P<named>SD|SEM?)?[ ,=:]{{0,2}}"
        rf"(?P<second><?{UNSIGNED})(?P<second_share>%)?(?:[;,] (?:range )?[\d.]+(?:-|"
        r" to )[\d.]+)?\)(?: ?\([^()]*\)|,? \d+)?",
        "interval": rf"(?:(?P<label>[A-Za-z][A-Za-z -]{{0,30}}?)[ =:,]{{1,3}})?(?P<first>{_NUMBER})"
        rf"(?P<first_share>%)?(?: ?\(|[,;] | (?=-?\d*\.\d+ to )){_LIMITS}\)?",
        "number": rf"(?P<first>{_NUMBER})(?P<first_share>%)?",
        "aside": rf"(?:\(|± ?)(?P<first>{UNSIGNED})(?P<first_share>%)?\)?",
        "limits": rf"\(?{_LIMITS}\)?",
        "bound": rf"(?:[Pp] ?)?[<>≤≥=] ?(?P<first>{UNSIGNED})",
    }.items()
}


@dataclass(frozen=True, kw_only=True)
class CellFigures:
    """Each figure is as printed, and empty if the `shape` has none. `size` is the cell's own n."""

    shape: str
    first: str = ""
    second: str = ""
    share: str = ""
    first_share: str = ""
    second_share: str = ""
    named: str = ""
    label: str = ""
    level: str = ""
    low: str = ""
    high: str = ""
    size: int | None = None

    @property
    def is_whole_number(self) -> bool:
        return self.shape == "number" and self.first.isdigit()

    @property
    def is_compound(self) -> bool:
        """Whether it is too full a figure to be a heading, as "12" or "0-2" can be."""
        return self.shape in ("plus_minus", "fraction", "share_first", "bracket", "interval")


@lru_cache(maxsize=8192)
def figures_in(text: str) -> CellFigures | None:
    # The letter in "6 h" is no footnote's.
    if (
        len(text) > 90
        or not re.search(r"\d", text)
        or re.fullmatch(r"[\d.–-]+ ?[hwy]|\d+ [dm]", text)
    ):
        return None
    if _EXPONENT.fullmatch(text):
        text = f"{Decimal(text):f}"
    # A comma before two digits is read as a decimal one, but not between two limits.
    words = plain(re.sub(r"(?<=[(\[])( ?[-−–]?\d+),(?=\d+ ?[)\]])(?<!\(0,)", _apart(text), text))
    words = re.sub(r"^\+ (?=\d)", "+", words)
    words = re.sub(r"\(% ?([\d.]+)\)", r"(\1%)", words)
    size = _SIZE.search(words)
    words = _SIZE.sub("", words).replace("(n)", "").strip(",;: ")
    words = _SIGNS.sub("", _AFTER_FIGURES.sub("", _SIGNS.sub("", words))).strip()
    people = count_of(size[size.lastindex or 0]) if size else None
    for shape, pattern in _SHAPES.items():
        if match := pattern.fullmatch(words):
            parts = {name: value or "" for name, value in match.groupdict().items()}
            return CellFigures(shape=shape, size=people, **parts)
    return CellFigures(shape="size", size=people) if people and not words else None


def _apart(text: str) -> str:
    """Between whole numbers, "5 (3,14)" has limits; "12 (7,5)" has a percentage."""
    whole = re.match(r"\s*(\d+) ?[(\[] ?(\d+),(\d+)", text)
    are_limits = whole and int(whole[2]) <= int(whole[1]) <= int(whole[3]) and len(whole[3]) < 3
    return r"\1, " if are_limits else r"\1,"
