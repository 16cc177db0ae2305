"""Weights in stones and pounds, as pounds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.tables.numbers import plain_figures
from explorer.tables.reading import Table

_SPELT = re.compile(r"(?i)(\d\d?) ?st(?:ones?)?(?: ?(\d\d?(?:\.\d+)?) ?(?:lbs?|pounds?)?)?")
_DOTTED = re.compile(r"(\d\d?)(?:[.,:/ ](1[0-3]|0?\d))?")
_IN_BOTH = re.compile(r"(?i)\bst(?:ones?)?\W{1,3}(?:and )?(?:lbs?|pounds?)\b")
_IN_STONES = re.compile(r"(?i)\bst(?:ones?)?\b")
POUNDS = 14


def in_pounds(table: Table) -> Table:
    changed = {name: new for name, own in table.columns.items() if (new := _pounds(name, own))}
    notes = [f"{name} was read as stones and pounds, and is given in pounds." for name in changed]
    return replace(table, columns=table.columns | changed, notes=[*table.notes, *notes])


def _pounds(name: str, cells: Sequence[str]) -> list[str]:
    if any(found[2] for found in map(_SPELT.fullmatch, cells[:60]) if found):
        return _converted(cells, [_SPELT.fullmatch(cell) for cell in cells])
    if not _IN_STONES.search(name):
        return []
    parts = [_DOTTED.fullmatch(plain_figures(cell)) for cell in cells]
    # Under "stones" alone, 12.5 may be a decimal. Beside 12.11 and no 12.25, it is not.
    has_teens = any(each and each[2] in ("11", "12", "13") for each in parts)
    is_all = all(part or not cell[:1].isdigit() for part, cell in zip(parts, cells, strict=True))
    return _converted(cells, parts) if (is_all and has_teens) or _IN_BOTH.search(name) else []


def _converted(cells: Sequence[str], parts: list[re.Match[str] | None]) -> list[str]:
    """A spreadsheet saves 12.10 as 12.1, so that is whichever is nearer to the weight before."""
    weights = {
        row: POUNDS * int(each[1]) + float(each[2] or 0) for row, each in enumerate(parts) if each
    }
    unsure = {row for row in weights if re.fullmatch(r"\d+[.,]1", cells[row])}
    before = next((weights[row] for row in weights if row not in unsure), 0)
    for row, weight in weights.items():
        before = weights[row] = weight + 9 * (row in unsure and before > weight + 4.5)
    return [f"{weights[row]:g} lb" if row in weights else cell for row, cell in enumerate(cells)]
