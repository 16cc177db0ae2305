"""Which of a table's columns could date its rows, and which pair up as starts and ends."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from explorer.diary.files.date_parts import DAY_NAME, WEEK_NAME, whole_dates
from explorer.diary.files.dates import HOUR, NO_DAY, needs_a_language, read_moments
from explorer.diary.files.exports import app_of, words_of
from explorer.errors import InputError
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table

_STARTS_AND_ENDS = [("start", "end"), ("start", "stop"), ("begin", "end"), ("from", "to")]
_DATE_NAME = re.compile(r"\b(date|datum|fecha|timestamp|datetime)\b")
_BARE_NUMBER = re.compile(r"-?\d+([.,]\d*)?")
_NUMBERING_NAME = re.compile(rf"\b({DAY_NAME}|{WEEK_NAME}|key)\b")
_STAMP = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[T ]\d\d?:\d\d")


def span_columns(table: Table) -> dict[str, str]:
    """Each column of starts, with its column of ends."""
    names = {words_of(name): name for name in table.columns}
    named = {
        name: names[other]
        for words, name in names.items()
        for start, end in _STARTS_AND_ENDS
        if start in words
        and (other := re.sub(rf"\b{start}\b", end, words)) != words
        and other in names
    }
    if (span := app_of(table).span) and names.keys() >= set(span):
        named[names[span[0]]] = names[span[1]]
    return named or next(({a: b} for a, b in pairwise(table.columns) if _span(table, a, b)), {})


def _span(table: Table, first: str, second: str) -> bool:
    """In any language, neighbouring times that are always some hours apart are a start and end."""
    cells = [_spread(table.columns[name])[:20] for name in (first, second)]
    if not all(any(map(_STAMP.match, each[:3])) for each in cells):
        return False
    for order in ("day-first", "month-first"):
        starts, ends = (read_moments(each, "", order=order).instants for each in cells)
        if ((ends - starts > HOUR) & (ends - starts < 16 * HOUR)).mean() >= 0.8:
            return True
    return False


def _spread(cells: Sequence[str]) -> Sequence[str]:
    return cells[:: len(cells) // 200 + 1]


def glance(table: Table, name: str) -> list[str]:
    """A few of a column's filled cells, from all along it."""
    return [cell for cell in _spread(table.columns[name]) if not is_missing(cell)]


def date_columns(table: Table) -> list[str]:
    """The columns that could date the rows, the likeliest first."""
    ranks: dict[str, tuple[float, float, bool, bool, int]] = {}
    starts, unlikely = span_columns(table), []
    for position, name in enumerate(table.columns):
        words, cells = words_of(name), glance(table, name)
        is_named = _DATE_NAME.search(words) or _NUMBERING_NAME.search(words) or not position
        if not is_named and (
            all(map(_BARE_NUMBER.fullmatch, cells)) or not re.search(r"\d", "".join(cells))
        ):
            continue
        if not is_named and any(map(needs_a_language, cells[:20])):
            unlikely.append(name)
        elif rank := _rank(table, name, position, name in starts):
            ranks[name] = rank
    # "3 cups" is looked up among the world's months only if nothing else dates the rows.
    for name in unlikely if all(rank[0] < 2 for rank in ranks.values()) else ():
        if rank := _rank(table, name, 1, name in starts):
            ranks[name] = rank
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def _rank(
    table: Table, name: str, position: int, is_start: bool
) -> tuple[float, float, bool, bool, int] | None:
    words, spread = words_of(name), _spread(whole_dates(table, name))
    if not (cells := [cell for cell in spread if not is_missing(cell)]):
        return None
    filled, called_date = round(len(cells) / len(spread), 1), bool(_DATE_NAME.search(words))
    may_number = called_date or _NUMBERING_NAME.search(words)
    try:
        seen = read_moments(cells, name, order="day-first")
        if (seen.days == NO_DAY).any():
            other = read_moments(cells, name, order="month-first")
            seen = max(seen, other, key=lambda each: int((each.days != NO_DAY).sum()))
    except InputError:
        return (2, filled, False, False, -position)
    rank: float
    if (seen.days != NO_DAY).mean() < 0.8 or len(set(cells)) == 1 < len(cells):
        rank = 0 if called_date and len(set(cells)) > 1 else -1
    elif not seen.dated:
        # Days are finer than the weeks beside them.
        rank = (0.5 if re.search(rf"\b({WEEK_NAME})\b", words) else 1) if may_number else -1
        rank = 1 if rank > 0 and re.search(rf"\b({DAY_NAME})\b", words) else rank
    elif all(map(_BARE_NUMBER.fullmatch, cells)) or not seen.has_year:
        # 7/10 may be a rating, but Jul 10 is a date.
        rank = 2 if may_number or position == 0 or any(map(str.isalpha, cells[0])) else -1
    else:
        rank = 3
    untimed = bool(np.isnan(seen.seconds).all())
    return (rank, filled, untimed, is_start, -position) if rank >= 0 else None


def share_a_day(columns: Sequence[Sequence[str]]) -> bool:
    days = [set(cells) - {""} for cells in columns]
    return len(set().union(*days)) < sum(map(len, days))
