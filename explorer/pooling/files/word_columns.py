"""Columns of units, instruments and outcomes, which are known by their cells too."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from explorer.pooling.combining import UNITS
from explorer.tables.reading import Table, folded

OF_SCALES = re.compile(
    r"(?i)\b(?:scales?|instruments?|questionnaires?|tools?|measure[ds]?|measurement|assessment)\b"
)
NOT_OF_SCALES = re.compile(
    r"(?i)bias|\brob|quality(?! of life)|jadad|pedro|grade|\bage|time|follow|effect|inclu|note|"
    r"baseline|diagnos|secondary|other"
)
_DOSE = re.compile(r"(?i)\b(?:dos(?:e|age)|strength)\b")
_TIME = re.compile(
    r"(?i)\b(?:follow.?up|fu|time ?point|timing|age)\b|"
    r"^(?:(?:treatment|study|trial|intervention) )?(?:duration|length)(?: of (?:treat|interv).*)?$"
)
_WHEN = r"(?: (?:at|to|by|within|after) .*)?"
GOOD_EVENT = re.compile(
    rf"(?!no)(\w+ )?(surviv\w+|alive|cure[ds]?|respon\w+|remissions?|success(?:es)?){_WHEN}|"
    r"\w+-free.*"
)
BAD_EVENT = re.compile(
    rf"(?!no )(\S+ )?(deaths?|dead|died|mortality|relapses?|failures?|non-?respon\w+){_WHEN}"
)
SCALE_RANGE = re.compile(r"\b[01] ?(?:[-–]|to) ?(\d+)")


def units_of_outcome(table: Table, spare: Mapping[str, str]) -> list[str]:
    found = []
    for before, heading in pairwise(["", *table.columns]):
        name, cells = folded(heading).replace("_", " "), table.columns[heading][:100]
        if spare.get(heading) in ("unit", "units"):
            found += [heading] * (not _are_units_of(before, table.columns.get(before, ()), cells))
        elif heading in spare and re.search(r"\bunits?\b", name):
            has_units = any(folded(cell).replace(" ", "") in UNITS for cell in cells)
            is_of_other = _DOSE.search(name) or _TIME.search(name)
            found += [heading] * bool(
                (has_units or re.search("outcome|measure", name)) and not is_of_other
            )
    return found


def _are_units_of(heading: str, figures: Sequence[str], units: Sequence[str]) -> bool:
    """A bare "Unit" belongs to the column before it, if that is a dose or a length of time."""
    are_bare = all(not re.search("[a-z]", cell) for cell in figures[:100])
    are_times = all(re.match(r"(?i)h|d(?:ays?)?$|w|mo|y|$", cell) for cell in units)
    return are_bare and bool(_DOSE.search(heading) or (_TIME.search(heading) and are_times))


def has_both_fates(cells: Sequence[str]) -> bool:
    words = {folded(cell[:60]) for cell in cells}
    return any(map(GOOD_EVENT.fullmatch, words)) and any(map(BAD_EVENT.fullmatch, words))


def holds_scales(heading: str, cells: Sequence[str]) -> bool:
    words = [cell[:100] for cell in cells[:100] if cell[:1].isalpha()]
    is_headed = OF_SCALES.search(heading[:100]) and any(re.search("[A-Z]{2}|\\d", w) for w in words)
    has_ranges = sum(bool(SCALE_RANGE.search(word)) for word in words) > len(cells[:100]) / 2
    return bool(is_headed or has_ranges) and not NOT_OF_SCALES.search(heading[:100])
