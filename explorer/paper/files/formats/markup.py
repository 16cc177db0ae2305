"""XML from outside, and the text and tables in it. Web pages' tables have the same tags."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from explorer.errors import InputError
from explorer.paper.files.documents import PrintedCell
from explorer.paper.files.result_tables.cells import figures_in
from explorer.paper.files.result_tables.survey import MOST_CELLS, MOST_COLUMNS, TOO_MANY_CELLS
from explorer.tables.footnotes import with_carets

MOST_TAGS = 500_000
_DEEPEST = 100
_NEW_LINE = "\u2028"
_APART = (
    "table-wrap",
    "fig",
    "disp-formula",
    "supplementary-material",
    "tex-math",
    "ref-list",
    "style",
    "script",
)
_BLOCKS = ("p", "title", "break", "br", "label", "sec", "list-item", "fn", "div", "def", "term")
_MARK = re.compile(
    r"(?:[a-zA-Z]|[ivx]{1,4}|[*∗†‡§¶#‖+¤$&]{1,4}|\d{1,2})(?:, ?(?:[a-z\d]|[*∗†‡§¶#]{1,3}))*,?"
)
_POWER = re.compile(r"(?:(?:\b[ck]?m|mm|[χXRIr]|kg|min|[a-z]-)\^[23]|(?<![\d./])10\^\d+)$")
_SIGNS = re.compile(r"[*∗†‡§¶#]{1,4}")


def xml_root(text: str) -> Element:
    if text.count("<") > 2 * MOST_TAGS:
        raise InputError(f"an XML file can have at most {MOST_TAGS:,} elements")
    try:
        root: Element = fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError("the file defines XML entities, which are not read for safety") from None
    except (ParseError, ValueError) as error:
        raise InputError(f"the file is not complete, valid XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def words_in(element: Element | None, *, marks: bool = False) -> str:
    """With `marks`, each footnote's sign follows a caret. Without, it is left out."""
    if element is None:
        return ""
    pieces: list[str] = []
    _add_words(element, pieces, marks, 0)
    return " ".join("".join(pieces).split())


def _add_words(element: Element, pieces: list[str], marks: bool, depth: int) -> None:
    if depth > _DEEPEST:
        raise InputError(f"the file's elements are nested over {_DEEPEST} deep")
    pieces.append(element.text or "")
    for child in element:
        if child.tag in ("sup", "xref", "label") and _is_mark(child, pieces):
            signs = re.split(", ?", "".join(child.itertext()).strip())
            pieces += [f" ^{sign} " for sign in signs if sign and marks]
        elif child.tag not in _APART:
            gap = _NEW_LINE * (child.tag in _BLOCKS)
            pieces.append(gap)
            _add_words(child, pieces, marks, depth + 1)
            pieces.append(
                ": "
                if child.tag == "title" and not pieces[-1].rstrip().endswith((":", "."))
                else gap
            )
        pieces.append(child.tail or "")


def _is_mark(element: Element, before: list[str]) -> bool:
    words = "".join(element.itertext()).strip()
    if element.get("ref-type") in ("bibr", "table-fn", "fn"):
        return True
    return (
        bool(_MARK.fullmatch(words))
        and not _POWER.search(f"{''.join(before[-3:])[-8:]}^{words}")
        and (element.tag != "xref" or element.find("sup") is not None)
    )


def cell_from(words: str, indent: int = 0) -> PrintedCell:
    """From words in which a caret comes before each raised sign."""
    words = with_carets(words)
    marks = [*re.findall(r"\^(\S{1,4})", words), *_SIGNS.findall(re.sub(r"\^\S+", "", words))]
    text = " ".join(re.sub(r" ?\^\S{1,4}", "", words).split())
    return PrintedCell(
        text,
        tuple(dict.fromkeys(mark.replace("∗", "*") for mark in marks)),
        indent + text.startswith(("•", "- ", "– ")),
    )


def rows_in(table: Element) -> Iterator[tuple[PrintedCell, ...]]:
    """With each cell in every place that it spans."""
    hanging: dict[int, tuple[PrintedCell, int]] = {}
    cells = 0
    for row in (each for each in table.iter() if each.tag in ("tr", "row")):
        placed = {column: cell for column, (cell, _) in hanging.items()}
        hanging = {at: (cell, left - 1) for at, (cell, left) in hanging.items() if left > 1}
        column = 0
        for element in row:
            cell, (across, down) = (
                cell_from(words_in(element, marks=True), _indent(element)),
                _spans(element),
            )
            while column in placed:
                column += 1
            if column >= MOST_COLUMNS:
                raise InputError(TOO_MANY_CELLS)
            for at in range(column, min(column + across, MOST_COLUMNS)):
                placed[at] = cell
                hanging |= {at: (cell, down - 1)} if down > 1 else {}
        cells += len(placed) + 1
        if cells > MOST_CELLS:
            raise InputError(TOO_MANY_CELLS)
        whole = tuple(placed.get(at) or PrintedCell() for at in range(max(placed, default=-1) + 1))
        yield from (len(row) == len(whole) and stacked(list(map(_lines, row)))) or [whole]


def stacked(row: list[list[str]]) -> list[tuple[PrintedCell, ...]]:
    """Several rows may be typed as the lines of one, with or without a title over them."""
    label, *others = row or [[]]
    depths = {len(lines) for lines in others if len(lines) > 1}
    are_figures = all(
        figures_in(cell_from(each).text) for lines in others if lines[1:] for each in lines
    )
    if len(depths) != 1 or not are_figures or len(label) - (depth := min(depths)) not in (0, 1):
        return []
    title = [(cell_from(label[0]),)] * (len(label) > depth)
    columns = [lines if len(lines) == depth else [""] * depth for lines in others]
    return title + [
        (cell_from(name, len(title)), *map(cell_from, figures))
        for name, *figures in zip(label[-depth:], *columns, strict=True)
    ]


def _lines(cell: Element) -> list[str]:
    pieces: list[str] = []
    _add_words(cell, pieces, True, 0)
    return [line.strip() for line in "".join(pieces).split(_NEW_LINE) if line.strip()]


def _indent(cell: Element) -> int:
    spaces = re.match("[\u00a0\u2002-\u200a]*", "".join(cell.itertext()).lstrip(" \t\r\n"))
    return len(spaces[0] if spaces else "") + bool(
        re.search("indent|padding-left", cell.get("style", ""))
    )


def _spans(cell: Element) -> tuple[int, int]:
    """Some publishers use the OASIS tags, which name a span's first and last columns."""

    def number(name: str) -> int:
        digits = re.search("[0-9]{1,4}", cell.get(name, ""))
        return int(digits[0]) if digits else 0

    across = number("colspan") or number("nameend") - number("namest") + 1
    return max(across, 1), number("rowspan") or number("morerows") + 1
