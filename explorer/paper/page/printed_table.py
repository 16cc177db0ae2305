"""A paper's table as it is printed, with a button for each figure that can be picked."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from markupsafe import Markup

from explorer.paper.files.documents import PrintedCell
from explorer.paper.files.result_tables.picking import can_be_picked
from explorer.paper.files.result_tables.survey import LaidOutTable
from explorer.ui.answers import Answers
from explorer.ui.controls import button
from explorer.ui.html import Content, tag


def printed_table(table: LaidOutTable, answers: Answers, pressed: list[list[int]]) -> Markup:
    """A button sets the answer "tapped" to its row and column."""
    grid = table.grid
    figures = {(each.row, each.column) for each in table.entries if can_be_picked(each)}

    def drawn(row: int, column: int, cell: PrintedCell, span: int, *, is_new: bool) -> Markup:
        # One that spans several rows is shown in the first.
        words = _words(cell) if is_new else None
        if (row, column) in figures:
            state = str([row, column] in pressed).lower()
            words = button(answers, _words(cell), {"tapped": [row, column]}, aria_pressed=state)
        elif span > 1:
            words = tag("span", words, class_="over")
        is_heading = is_new and cell.text and (row < 0 or column < grid.stubs)
        indent = "indented" if cell.indent else None
        return tag("th" if is_heading else "td", words, colspan=span > 1 and span, class_=indent)

    depth, lines = len(grid.head), pairwise([[], *grid.head, *grid.body])
    rows = [
        tag("tr", [drawn(row, *own, is_new=own[1] not in above) for own in _spans(line)])
        for row, (above, line) in enumerate(lines, start=-depth)
    ]
    whole = tag("table", tag("thead", rows[:depth]), tag("tbody", rows[depth:]))
    return tag("div", whole, class_="table printed", data_key=answers.scope)


def _spans(line: Sequence[PrintedCell]) -> Iterator[tuple[int, PrintedCell, int]]:
    """Each cell, with its first column and how many it spans."""
    for cell, same in groupby(enumerate(line), key=lambda each: each[1]):
        columns = [column for column, _ in same]
        yield columns[0], cell, len(columns)


def _words(cell: PrintedCell) -> Content:
    raised = ",".join(each for each in cell.marks if each.isalnum() or each not in cell.text)
    return cell.text, raised and tag("sup", raised)
