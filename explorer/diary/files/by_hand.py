"""The short cuts that people take in a sheet of their own, written out in full."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from explorer.diary.files.date_columns import date_columns, share_a_day
from explorer.diary.files.dates import NO_DAY, read_moments
from explorer.errors import InputError
from explorer.tables.layout import DITTO
from explorer.tables.reading import Table

_DITTOS = {DITTO, '"', "“", "”", "″", "''", "ditto", "Ditto"}
_REPEATED = re.compile(r" \(column \d+\)$")
_SUMMARY = re.compile(r"(?i)\b(?:average|avg|mean|total)s?\b")
# With more values than this, a column of numbers is of scores, not of doses.
_FEW = 3
MOST_TYPED_ROWS = 20_000


def written_out(table: Table) -> Table:
    if len(table.lines) > MOST_TYPED_ROWS:
        return table
    table = replace(table, columns={n: _without_dittos(c) for n, c in table.columns.items()})
    if not (dates := date_columns(table)):
        return table
    date = _REPEATED.sub("", dates[0])
    if date not in table.columns:
        return table
    return _with_each_row_dated(_without_summaries(_in_one_block(table, date), date), date)


def _without_dittos(cells: Sequence[str]) -> Sequence[str]:
    """A score that is merged over several rows was still given only once."""
    if _DITTOS.isdisjoint(cells):
        return cells
    own = set(cells) - _DITTOS - {""}
    if len(own) > _FEW and all(re.fullmatch(r"-?[\d.,]{1,6}", each) for each in own):
        cells = ["" if cell == DITTO else cell for cell in cells]
    full: list[str] = []
    for cell in cells:
        full.append("".join(full[-1:]) if cell in _DITTOS else cell)
    return full


def _in_one_block(table: Table, date: str) -> Table:
    """Blocks of the same columns may stand side by side, each for other days."""
    alike: dict[str, list[Sequence[str]]] = {}
    for name, cells in table.columns.items():
        alike.setdefault(_REPEATED.sub("", name), []).append(cells)
    days = alike[date]
    if len(days) < 2 or share_a_day(days):
        return table
    if any(len(each) not in (1, len(days)) for each in alike.values()):
        raise InputError(f"the sheet has {len(days)} columns of {date}; put its days in one block")
    blank = [[""] * len(table.lines)] * len(days)
    columns: dict[str, Sequence[str]] = {
        name: [*chain(*[*each, *blank][: len(days)])] for name, each in alike.items()
    }
    note = f"{len(days)} blocks that stand side by side were read as one diary."
    whole = replace(table, lines=[*table.lines] * len(days), notes=[*table.notes, note])
    return _of_rows(
        replace(whole, columns=columns), list(map(any, zip(*columns.values(), strict=True)))
    )


def _without_summaries(table: Table, date: str) -> Table:
    """Such as "Week 1 average", in the place of a date."""
    kept = [not _SUMMARY.search(cell) for cell in table.columns[date]]
    if all(kept) or not any(kept):
        return table
    note = f"Rows of averages or totals ({kept.count(False):,}) were not taken as days."
    return replace(_of_rows(table, kept), notes=[*table.notes, note])


def _of_rows(table: Table, kept: Sequence[bool]) -> Table:
    return replace(
        table,
        columns={name: list(compress(cells, kept)) for name, cells in table.columns.items()},
        lines=list(compress(table.lines, kept)),
    )


def _with_each_row_dated(table: Table, date: str) -> Table:
    """The date, and a mark for the day, are often written only on the first of its rows."""
    cells = table.columns[date]
    firsts = [row for row, cell in enumerate(cells) if cell]
    if not 2 < len(firsts) < 0.75 * len(cells) or not _are_days_in_turn(cells, firsts, date):
        return table
    starts = np.maximum.accumulate([row * bool(cell) for row, cell in enumerate(cells)])
    columns = dict(table.columns)
    for name, own in table.columns.items():
        is_daily = not any(cell and not day for cell, day in zip(own, cells, strict=True))
        if is_daily and (name == date or len(set(own) - {""}) <= _FEW):
            columns[name] = [own[start] for start in starts]
    note = "Rows with no date were taken to be of the day above them."
    return replace(table, columns=columns, notes=[*table.notes, note])


def _are_days_in_turn(cells: Sequence[str], firsts: list[int], date: str) -> bool:
    """Unlike a date on the first of each week's rows, which are of different days."""
    for order in ("day-first", "month-first"):
        with suppress(InputError):
            days = read_moments([cells[row] for row in firsts], date, order=order).days
            known = days[days != NO_DAY]
            if len(known) > 2 and np.median(abs(np.diff(known))) < np.mean(np.diff(firsts)) - 0.25:
                return True
    return False
