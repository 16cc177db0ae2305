"""Headers of two rows, where an arm's name spans the columns of its figures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.tables.layout import DITTO, Cells, is_value
from explorer.tables.reading import Sheet, Table

_FIGURE = re.compile(r"\W*\d(?:[\d\W]|to)*+(?<!%)")


def with_headers_joined(sheets: Sequence[Sheet], tables: Sequence[Table]) -> list[Table]:
    """Those of the `tables` that have such a header, with both rows in each heading."""
    by_line = {sheet.name: dict(sheet.rows) for sheet in sheets}
    joined = []
    for table in tables:
        rows = by_line[table.sheet]
        # The lower row may have been taken as data, or have an empty row under it.
        starts = (table.lines[0] - back for back in (1, 2, 3))
        top = next((n for n in starts if all(_names(rows.get(n + i, ())) for i in (0, 1))), None)
        # A trial's row may be mostly words, but a row of names has no bare figure.
        if top is None or any(map(_FIGURE.fullmatch, rows[top + 1])):
            continue
        if not (lines := [line for line in table.lines if line > top + 1]):
            continue
        columns: dict[str, Sequence[str]] = {}
        for place, name in enumerate(_headings(rows[top], rows[top + 1])):
            name = name or f"Column {place + 1}"
            cells = ["".join(rows[line][place : place + 1]) for line in lines]
            columns[f"{name} (column {place + 1})" if name in columns else name] = cells
        notes = [note for note in table.notes if not note.startswith(f"Line {top + 1} ")]
        remarks = {n: words for n, words in table.remarks.items() if n not in (top, top + 1)}
        joined.append(replace(table, columns=columns, lines=lines, notes=notes, remarks=remarks))
    return joined


def _names(cells: Cells) -> bool:
    words = [cell for cell in cells if cell and not is_value(cell)]
    return len(words) >= 2 and 2 * len(words) > len(list(filter(None, cells)))


def _headings(upper: Cells, lower: Cells) -> list[str]:
    headings, spanning = [], ""
    for place in range(max(len(upper), len(lower))):
        above, below = ("".join(row[place : place + 1]).strip(DITTO) for row in (upper, lower))
        # A name with nothing under it is a column's own, and spans no others.
        spanning = (above or spanning) if below else ""
        headings.append(" ".join(dict.fromkeys(f"{above or spanning} {below}".split())))
    return headings
