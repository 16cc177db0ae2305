"""Puts a table's grid in the one form that the layout reads: labels first, each figure whole."""

import re
from collections import Counter
from dataclasses import replace

from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.documents import PrintedCell, PrintedTable
from explorer.paper.files.result_tables.cells import figures_in
from explorer.paper.files.result_tables.headings import heading_of

Rows = list[list[PrintedCell]]
_CODED = re.compile(
    r"(?P<name>[\w-]+) group \((?P<code>[A-Z])(?:\)|[;,] [nN] ?= ?(?P<size>\d+))|"
    r"\b(?P<first>[A-Z])(?:[:,]| ?=) ?(?P<after>[\w-]+) group\b"
)
_FIRST_TIME = re.compile(
    r"\b([TtV]\d)(?:[,:] | ?= ?| \()(?i:baseline|before|pre-?(?:test|treat|inter))"
)
_NO_FIGURE = re.compile(r"(?i)[—–-]+|[.·…]+|n/?a|ref(?:erence)?\.?")
_ASIDE = re.compile(r"[(\[±][^=]*\d[^=]*")


def filled_rows(table: PrintedTable) -> Rows:
    """All of one width, with codes such as "I" and "C" spelled out as the caption explains them."""
    words, names = plain(f"{table.caption[:1000]} {table.notes[:5000]}"), {}
    for each in _CODED.finditer(words):
        size = f" (n = {each['size']})" if each["size"] else ""
        names[each["code"] or each["first"]] = f"{each['name'] or each['after']} group{size}"
    cells = dict.fromkeys(cell for row in table.rows for cell in row)
    spelled = {
        c: replace(c, text=names[c.text]) for c in cells if c.text in names and len(names) > 1
    }
    first = _FIRST_TIME.findall(words)
    spelled |= {c: replace(c, text="baseline") for c in cells if c.text in first}
    # Labels that differ only in a raised figure, as "VAS⁵" and "VAS³⁰" do, keep it.
    raised = [cell for cell in cells if "".join(cell.marks).isdigit() and cell.text[:1].isalpha()]
    ways = Counter(text for text, _ in {(cell.text, cell.marks) for cell in raised})
    spelled |= {c: PrintedCell(f"{c.text} {c.marks[0]}") for c in raised if ways[c.text] > 1}
    width = max(map(len, table.rows), default=0)
    return [
        _with_signs_joined([spelled.get(cell, cell) for cell in row])
        + [PrintedCell() for _ in range(width - len(row))]
        for row in table.rows
        if any(cell.text for cell in row)
    ]


def _with_signs_joined(row: list[PrintedCell]) -> list[PrintedCell]:
    for at in range(2, len(row) - 1):
        if row[at].text == "±":
            whole = row[at - 1].followed_by(row[at]).followed_by(row[at + 1])
            row[at - 1 : at + 2] = whole, PrintedCell(), PrintedCell()
    return row


def with_asides_joined(body: Rows) -> Rows:
    """Some tables print each SD, or each interval, on a row of its own."""
    joined: Rows = []
    for row in body:
        own = [cell for cell in row if cell.text and not (joined and cell in joined[-1])]
        if joined and own and _is_spread_of(own[0], joined[-1]):
            row = [replace(c, text=f"({c.text.strip('()± ')})") if c in own else c for c in row]
        elif not (
            joined and own and row[0] not in own and all(_ASIDE.fullmatch(c.text) for c in own)
        ):
            joined.append(row)
            continue
        joined[-1] = [
            a.followed_by(b) if a is not b else a for a, b in zip(joined[-1], row, strict=True)
        ]
    return joined


def _is_spread_of(label: PrintedCell, above: list[PrintedCell]) -> bool:
    if label.text[0].isdigit() or heading_of(label.text).part not in ("sd", "se", "share"):
        return False
    wanted = "n" if heading_of(label.text).part == "share" else "mean"
    headings = [heading_of(cell.text) for cell in above[:3]]
    return any(each.part == wanted or each.kinds == {wanted} for each in headings)


def label_columns(body: Rows) -> list[int]:
    """They end at the first that is mostly figures, unless that has sizes and times follow."""
    labels = [0]
    for column in range(1, len(body[0]) if body else 0):
        cells = [r[column].text for r in body if r[column].text and r[column] is not r[column - 1]]
        cells = [each for each in cells if not _NO_FIGURE.fullmatch(each)] or cells
        if 2 * sum(map(is_figure, cells)) <= len(cells) or (column == 1 and _has_bands(body)):
            if column - labels[-1] > 1 and not any(heading_of(each).time for each in cells):
                break
            labels.append(column)
        elif column - labels[-1] > 1 or not all(map(str.isdigit, cells)):
            break
    return labels


def _has_bands(body: Rows) -> bool:
    """Whether each label has several rows, which the next column calls "<5", "5-10" and so on."""
    shapes = {figures.shape for row in body if (figures := figures_in(row[1].text))}
    labels = {row[0].text for row in body} - {""}
    return shapes in ({"limits"}, {"limits", "bound"}) and 2 * len(labels) <= len(body)


def is_figure(text: str) -> bool:
    """Or figures in a shape that is not read."""
    if figures := figures_in(text):
        return figures.shape != "size"
    return bool(re.fullmatch(r"[-−–]?\d[^A-Za-z]{5,}|\d+ ?[A-Za-z]+[,;/] ?\d+ ?[A-Za-z]+", text))
