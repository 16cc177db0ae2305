"""Each row of a table of trials as its words and figures, or with what keeps it from being read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.pooling.files.directions import Directions
from explorer.pooling.files.doubts import Doubt
from explorer.pooling.files.exclusions import Marks
from explorer.pooling.files.row_arms import rows_turned_round
from explorer.pooling.files.shared_cells import is_another_dose
from explorer.pooling.files.trial_cells import UNREPORTED, WITH_SHARE, Source
from explorer.pooling.files.trial_columns import forms_in, year_in
from explorer.tables.numbers import decimal_mark, is_missing, parse_number
from explorer.tables.reading import Table

WORDS = ("name", "year", "measure", "better", "unit", "outcome", "scale")
SET_ASIDE = (
    " is {} in the workbook, so it may not be meant to count; restore every row that is, and "
    "delete the others or mark them “no” in a column headed Include"
)
_COUNTS = ("events", "n_", "rest_")
_IN_PER_CENT = re.compile(r"(?i)(?!.*\b(?:n|no)\b\W*%).*(?:%|per ?cent)")
_PER_CENT_FIRST = re.compile(r"(?i)% ?[(\[,] ?(?:n|no)\b")
_BARE_SHARE = re.compile(r"\d{1,3}(?:[.,]\d+)? ?%?")
_TENTHS = re.compile(r"[1-9]\d?[.,]0?[1-9]")
_SHARE_THEN_COUNT = re.compile(r"\d\d?[.,]\d\d? ?%? ?\(\d{1,9}\)")


@dataclass(frozen=True, kw_only=True)
class Line:
    number: int
    name: str
    words: dict[str, str]
    figures: dict[str, float]
    has_unreported: bool
    is_excluded: bool
    # Its control arm is that of the line above.
    is_a_dose: bool
    # A cell that cannot be read.
    fault: str
    # Why it cannot be pooled as it stands, to follow its name.
    doubt: str
    # What its reader can settle.
    to_ask: tuple[Doubt, ...]

    @property
    def year(self) -> int | None:
        return year_of(self.name, self.words)


def year_of(name: str, words: Mapping[str, str]) -> int | None:
    return year_in(words.get("year", "")) or year_in(name)


def figures_read(columns: Mapping[str, str]) -> set[str]:
    wanted = {field for _, needed in forms_in(columns) for field in needed}
    return wanted | {"level"} if "low" in wanted else wanted


def lines_of(
    table: Table,
    columns: Mapping[str, str],
    sources: Mapping[str, Source],
    dittos: set[tuple[int, str]],
    standing: Marks,
    directions: Directions,
) -> Iterator[Line]:
    """`sources` is by field. `dittos` are the cells that were filled from above."""
    wanted = figures_read(columns)
    cells = {field: table.columns[heading] for field, heading in columns.items()}
    marks = {key: decimal_mark(cells[key]) or table.decimal for key in columns if key in wanted}
    shares = shares_among(table, columns)
    for field in marks:
        if field.startswith(_COUNTS) and field not in shares:
            _require_counts(
                columns[field], any(WITH_SHARE.fullmatch(c[:100]) for c in cells[field])
            )
    excluded = standing.excluded
    doubts = {i: f" {why}" for i, why in rows_turned_round(table, columns, excluded).items()}
    controls, above = [field for field in marks if field.endswith("_c")], None
    for i, number in enumerate(table.lines):
        words = {k: cells[k][i] for k in WORDS if k in cells and not is_missing(cells[k][i])}
        words |= {"better": directions.better[i]} if i in directions.better else {}
        name, figures, fault = " ".join(words.get("name", "").split()), {}, ""
        for field, mark in marks.items():
            where = f"under “{sources[field].heading:.60}”"
            try:
                if i in sources[field].faults:
                    raise InputError(f"{where}, {sources[field].faults[i]}")
                kind, cell = ("share" if field in shares else field), cells[field][i]
                if (figure := _figure(kind, cell, mark, where)) is not None:
                    figures[field] = figure
            except InputError as error:
                fault = fault or str(error)
        for field in shares & figures.keys():
            figures[field] = round(figures[field] * figures.get(f"n_{field[-1]}", 0) / 100)
        is_a_dose = bool(controls) and all((i, sources[k].heading) in dittos for k in controls)
        is_blank = not any(cells[field][i] for field in controls)
        if above and is_blank and is_another_dose(name, figures, above.name):
            figures |= {key: above.figures[key] for key in controls if key in above.figures}
            name, words, is_a_dose = name or above.name, above.words | words, True
        yield (
            above := Line(
                number=number,
                name=name,
                words=words,
                figures=figures,
                has_unreported=any(UNREPORTED.fullmatch(cells[key][i]) for key in marks),
                is_excluded=i in excluded,
                is_a_dose=is_a_dose,
                fault=fault,
                doubt=SET_ASIDE.format(table.hidden[number])
                if number in table.hidden
                else doubts.get(i, ""),
                to_ask=(*filter(None, [standing.unclear.get(i)]), *directions.doubts.get(i, ())),
            )
        )


def shares_among(table: Table, columns: Mapping[str, str]) -> set[str]:
    """Both arms' events, if they are plainly percentages: neither whole numbers nor fractions."""
    fields = {"events_t", "events_c"}
    if not columns.keys() >= fields | {"n_t", "n_c"}:
        return set()
    for heading in (columns[field] for field in fields):
        cells = [each for each in table.columns[heading] if each[:1].isdigit()]
        has_signs = all(each.endswith("%") for each in cells)
        is_headed = _IN_PER_CENT.match(heading[:200]) and any(map(_TENTHS.fullmatch, cells))
        if not (cells and all(map(_BARE_SHARE.fullmatch, cells)) and (has_signs or is_headed)):
            return set()
    return fields


def _require_counts(heading: str, has_shares: bool) -> None:
    if _PER_CENT_FIRST.search(heading) or (_IN_PER_CENT.match(heading[:200]) and not has_shares):
        raise InputError(
            f"“{heading:.60}” seems to hold percentages; give numbers of people, under a heading "
            "without %"
        )


def _figure(field: str, cell: str, mark: str, where: str) -> float | None:
    if is_missing(cell) or UNREPORTED.fullmatch(cell):
        return None
    if not field.startswith(_COUNTS):
        number = parse_number(
            cell.rstrip("% ") if field in ("level", "share") else cell, mark, where
        )
        if number is None:
            raise InputError(f"{where}, “{cell:.60}” is not a number")
        return number
    if _SHARE_THEN_COUNT.fullmatch(cell):
        raise InputError(f"{where}, “{cell}” seems to give its percentage before its count")
    cell = found[1] if (found := WITH_SHARE.fullmatch(cell[:100])) else cell
    # A count is whole, which settles most cells such as 1,234 whatever the decimal mark.
    readings = {parse_number(cell, each, where) for each in ".,"}
    whole = [each for each in readings if each is not None and each.is_integer()]
    if not whole:
        raise InputError(f"{where}, “{cell:.60}” is not a whole number")
    return whole[0] if len(whole) == 1 else parse_number(cell, mark, where)
