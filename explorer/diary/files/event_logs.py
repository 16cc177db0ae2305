"""A log with a row for each event, such as a seizure, and none for a good day."""

import re
from dataclasses import replace

import numpy as np

from explorer.diary.files.exports import words_of
from explorer.diary.files.switches import switch_in
from explorer.diary.model.record import Series
from explorer.errors import InputError
from explorer.tables.reading import Table, folded

# The outcome that is each day's number of rows.
COUNT = "count"
_SHORTEST_MEAN_RUN = 4


def with_count(table: Table) -> Table:
    """A row with only a date and "started gel" is no event, where others say more."""
    rows = [list(filter(None, row)) for row in zip(*table.columns.values(), strict=True)]
    are_fuller = 2 * sum(len(row) > 2 for row in rows) > len(rows)
    counts = ["0" if are_fuller and len(row) == 2 and _is_remark(row) else "1" for row in rows]
    return replace(table, columns=table.columns | {COUNT: counts})


def _is_remark(cells: list[str]) -> bool:
    return any(map(switch_in, cells))


def counted_things(table: Table) -> str:
    """By a word that every row has, or by a heading such as "Date of seizure"."""
    same = (folded(cells[0]) for cells in table.columns.values() if len(set(cells)) == 1)
    headings = map(words_of, [table.title, *table.columns])
    dated = (found[1] for each in headings if (found := re.match(r"dates? of (.+)", each)))
    thing = next((each for each in [*dated, *same] if re.fullmatch(r"[a-z ]{4,30}", each)), "")
    return f"number of {thing.removesuffix('s') + 's' if thing else 'entries'}"


def across_good_days(treated: Series) -> Series:
    """A day with no row has the side of the rows around it, where those agree."""
    days, sides = treated.days, treated.values
    if len(days) < 2 or np.diff(days).max() == 1:
        return treated
    if len(days) < _SHORTEST_MEAN_RUN * (1 + np.count_nonzero(np.diff(sides))):
        raise InputError(
            "the rows do not show whether the days with no row were with it; type the dates",
            field="condition",
        )
    every = np.arange(days[0], days[-1] + 1)
    between = np.interp(every, days, sides)
    is_clear = np.isin(between, (0, 1))
    return Series(days=every[is_clear], values=between[is_clear])
