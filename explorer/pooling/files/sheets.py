"""Which of a file's tables hold trials. One that may do so is never passed over in silence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from explorer.evidence.collection import require_poolable_number
from explorer.pooling.files.analysis import Analysis
from explorer.pooling.files.arm_headings import guess_columns
from explorer.pooling.files.trial_columns import UnknownColumns, forms_in
from explorer.pooling.files.trial_table import MOST_LINES, read_trial_table
from explorer.tables.header_rows import with_headers_joined
from explorer.tables.reading import Sheet, Table

_MOST_FIELDS = 200


def analyses_in(
    sheets: Sequence[Sheet], tables: Sequence[Table], chosen: Mapping[str, str]
) -> list[Analysis]:
    """In the file's order. Those whose columns have yet to be named are numbered last."""
    read = [(table, _read(table, sheets, chosen)) for table in tables]
    known = [at for at, (_, each) in enumerate(read) if isinstance(each, Analysis)]
    unknown = {
        at: each
        for at, (_, each) in enumerate(read)
        if isinstance(each, UnknownColumns) and not chosen.keys() - {"name", "year"}
        if forms_in(guess_columns(each.headings))
    }
    if not known and len({tuple(each.headings) for each in unknown.values()}) < 2:
        table, error = max(read, key=lambda each: len(each[0].lines) * len(each[0].columns))
        if len(table.lines) > MOST_LINES:
            require_poolable_number(len(table.lines))
        assert isinstance(error, UnknownColumns)
        raise next(iter(unknown.values()), error)
    numbers = {at: str(number) for number, at in enumerate([*known, *unknown], start=1)}
    unread = tuple(table.title for at, (table, _) in enumerate(read) if at not in numbers)
    return [
        replace(each, id=numbers[at], other_tables=tuple(filter(None, unread)))
        if isinstance(each, Analysis)
        else Analysis(id=numbers[at], name=table.title, trials=(), unknown=each)
        for at, (table, each) in enumerate(read)
        if at in numbers
    ]


def _read(
    table: Table, sheets: Sequence[Sheet], chosen: Mapping[str, str]
) -> Analysis | UnknownColumns:
    """As it stands, or else with a header of two rows, or on its side."""
    try:
        return read_trial_table(table, chosen)
    except UnknownColumns as unknown:
        others = (_turned(table) or with_headers_joined(sheets, [table])) if sheets else []
        return _read(others[0], [], chosen) if others else unknown


def _turned(table: Table) -> list[Table]:
    """For a column for each trial, and a row for each figure."""
    (_, fields), *trials = table.columns.items()
    is_small = len(fields) <= _MOST_FIELDS and len(set(fields)) == len(fields)
    if not (is_small and trials and forms_in(guess_columns(fields))) or table.hidden:
        return []
    columns: dict[str, Sequence[str]] = {"Study": [name for name, _ in trials]}
    columns |= {field: [cells[at] for _, cells in trials] for at, field in enumerate(fields)}
    notes = [*table.notes, "Read with a column for each trial, which counts as its line."]
    lines = range(2, len(trials) + 2)
    return [replace(table, columns=columns, lines=lines, notes=notes, remarks={}, comments=())]
