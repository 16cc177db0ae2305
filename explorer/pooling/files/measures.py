"""The measure of an estimate, as a heading, a cell or a note names it."""

import re
from collections.abc import Sequence

from explorer.applet.reader.scales import MEASURE_NAMES
from explorer.tables.numbers import is_missing
from explorer.tables.reading import folded

IN_WORDS = {
    "SMD": r"(?:standardi[sz]ed|std\.?) ?mean ?difference|hedges\W{0,2}s? ?g|cohen\W?s? ?d",
    "MD": r"(?:weighted ?|ls ?)?mean ?diff(?:erence)?|difference ?(?:in|of) ?means|wmd",
    "OR": r"(?:peto ?)?odds ?ratio|peto ?or",
    "RR": r"risk ?ratio|relative ?risk(?! reduction)",
    "HR": r"hazard ?ratio",
    "IRR": r"(?:incidence ?)?rate ?ratio",
    "ROM": r"ratio ?of ?means",
    "RD": r"(?:absolute ?)?risk ?difference",
}
_NAMED = {
    name: re.compile(rf"(?:{words}|a?{name.lower()})s?") for name, words in IN_WORDS.items()
} | {"proportion": re.compile("proportion")}
# As in "Overall survival HR".
MEASURE_LAST = re.compile(r"(?i) ([HOR]R|S?MD)$")
_LOG = re.compile(r"(?:log|ln) ?")
_QUALIFIER = re.compile(r"\b(?:(?:un)?adj(?:usted)?|crude)\b|(?<=.)(?<!log)(?<!ln)\(.*")


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _QUALIFIER.sub("", folded(text[:200]))))


def measure_named(text: str) -> str | None:
    """With or without such words as "adjusted" and "log"."""
    bare = _LOG.sub("", _bare(text), count=1)
    return next((name for name in MEASURE_NAMES if _NAMED[name].fullmatch(bare)), None)


def names_a_log(text: str) -> bool:
    return bool(_LOG.match(_bare(text)))


def are_measures(cells: Sequence[str]) -> bool:
    """Whether a column gives each row's measure, whatever its heading."""
    filled = [cell for cell in cells[:100] if not is_missing(cell)]
    return 2 * sum(bool(cell[0].isalpha() and measure_named(cell)) for cell in filled) >= max(
        len(filled), 1
    )
