"""A diary's file as tables: a backup, a plan sheet, an app's export or any other."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from explorer.diary.files.backup import tracked_table, trial_in
from explorer.diary.files.by_hand import written_out
from explorer.diary.files.date_columns import date_columns, share_a_day
from explorer.diary.files.exports import in_plain_values
from explorer.diary.files.jottings import LONGEST_JOTTINGS, jotted_table
from explorer.diary.files.protocol import AS_DONE, marked_rows, protocol_in, sheet_days
from explorer.diary.files.rows import table_names
from explorer.diary.files.stones import in_pounds
from explorer.diary.model.grammar import counted
from explorer.tables.decoding import text_of
from explorer.tables.reading import Sheet, Table, listed, read_sheets, tables_in
from explorer.tables.workbook_cells import as_typed

# A larger workbook is an export, and is not searched for merged cells.
LARGEST_BY_HAND = 500_000
_FIGURE = re.compile(r"-?\d\S*(?: \S+)?")
WORDS = {1.0: "yes", 0.0: "no"}


def diary_tables(source: bytes | str) -> list[Table]:
    if trial := trial_in(source):
        return [_as_planned(tracked_table(trial))]
    tables = [_as_planned(in_pounds(written_out(in_plain_values(each)))) for each in _read(source)]
    return tables + _continued(tables)


def _read(source: bytes | str) -> list[Table]:
    sheets = read_sheets(source, in_full=len(source) < LARGEST_BY_HAND)
    if len(source) < LONGEST_JOTTINGS and sheets and not sheets[0].name and _is_loose(sheets[0]):
        text = as_typed(source if isinstance(source, str) else text_of(source))
        if table := jotted_table(text):
            return [table]
    return tables_in(sheets)


def _is_loose(sheet: Sheet) -> bool:
    """A table has a row of names, or figures in cells of their own."""
    rows = [cells for _, cells in sheet.rows[:60] if any(cells)]
    in_cells = sum(any(map(_FIGURE.fullmatch, cells[1:])) for cells in rows)
    head = takewhile(lambda cells: not re.search(r"\d", cells[0]), rows)
    return not any(len(cells) > 1 for cells in head) and 2 * in_cells < len(rows)


def _continued(tables: list[Table]) -> list[Table]:
    """Tables with the same headings and no day in common, such as a sheet a month, as one more."""
    longest = max(tables, key=lambda table: len(table.lines))
    parts = [table for table in tables if table.columns.keys() == longest.columns.keys()]
    if len(parts) < 2 or any(part.hidden for part in parts) or not (dates := date_columns(longest)):
        return []
    if share_a_day([part.columns[dates[0]] for part in parts]):
        return []
    joined = replace(
        longest,
        title="All together",
        columns={
            name: [c for part in parts for c in part.columns[name]] for name in longest.columns
        },
        lines=[line for part in parts for line in part.lines],
        notes=[f"{listed(table_names(parts), 6)} were read as one diary.", *longest.notes],
    )
    return [joined]


def _as_planned(table: Table) -> Table:
    """Days that left the plan still count on the side that chance gave them.

    People skip or add a treatment because of how they feel, so moving those days across would
    pass their feelings off as its effect.
    """
    if (protocol := protocol_in([table])) is None:
        return table
    marked, name = marked_rows(protocol, table), table.find(protocol.columns[1])
    if not name:
        return table
    days = sheet_days(table)
    planned = protocol.series.on(days)
    rows = zip(planned.tolist(), marked.tolist(), table.columns[name], strict=True)
    # A day outside the plan has no side.
    cells = [cell if np.isnan(done) else WORDS.get(side, "") for side, done, cell in rows]
    # Row by row, because several people may share the plan and so its dates.
    if not (changed := len(set(days[~np.isnan(marked) & (marked != planned)].tolist()))):
        return replace(table, columns=table.columns | {name: cells})
    note = (
        f"On {counted(changed, 'day')} the plan was not followed. Days count as they were planned, "
        "which keeps the comparison fair but may make an effect look smaller."
    )
    columns = table.columns | {name: cells, AS_DONE: table.columns[name]}
    return replace(table, columns=columns, notes=[*table.notes, note])
