"""A table as its entries: each cell of figures, with every heading that it stands under."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from explorer.paper.files.abstracts.numbers import count_of
from explorer.paper.files.documents import PrintedCell, PrintedTable
from explorer.paper.files.result_tables.cells import CellFigures, figures_in
from explorer.paper.files.result_tables.head import Line, column_headings, depth_of_head
from explorer.paper.files.result_tables.headings import (
    GIVES_SIZES,
    Heading,
    as_arm,
    heading_of,
    names_effect,
)
from explorer.paper.files.result_tables.tidying import (
    filled_rows,
    is_figure,
    label_columns,
    with_asides_joined,
)

_NUMBERED_BY = re.compile(r"(?i)(week|day|month|year|hour|visit)s?\b|time.*\((\w+)\)")
_ARMS = re.compile(r"(?i)(?:(?:study|treatment) )?(?:group|arm|condition|treatment|intervention)s?")
_IS_ONLY_TEST = re.compile(r"(?i)\W*(?:[\w-]+ ){0,3}(?:p(?:[- ]?values?)?|test)\b\W*(?:\(.*\))?\W*")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_ENDS_IN_N = re.compile(r"(.+?)(?:, ?[nN]| \([nN]\))")
_AGAIN = "column 9"
_WORDS = re.compile(r"(?i)^(?!n/?[ase]\b|nr\b|ref|not )(?=.*[a-z%])")
_ASPECT = re.compile(
    r"(?i)chang|diff|Δ|∆|delta|gain|improve|reduc|post|end|follow|^pre-?\w+ti(?:on|ve)$|^\d+$|"
    r"^(?:before|after|during|at) "
)


@dataclass(frozen=True, kw_only=True)
class TableEntry:
    """`headings` are by place: "section", "label 0", "label 1"... and "column 0", "column 1"...

    `size` is from a row of sizes above it.
    """

    row: int
    column: int
    cell: PrintedCell
    figures: CellFigures
    headings: dict[str, Heading]
    size: int | None = None
    follows_in_section: bool = False

    @property
    def is_test(self) -> bool:
        return self.figures.shape in ("number", "bound") and any(h.is_test for h in self.above())

    def size_under(self, place: str) -> int | None:
        """In its column's headings from this one down. One higher up is of several arms."""
        own = (h for at, h in self.headings.items() if at.startswith("column") and at >= place)
        return next((each.size for each in reversed(list(own)) if each.size), None)

    def above(self) -> list[Heading]:
        return [each for place, each in self.headings.items() if place.startswith("column")]

    def beside(self) -> list[Heading]:
        return [each for place, each in self.headings.items() if not place.startswith("column")]


@dataclass
class _Section:
    """A title or a row's label, how far it is indented, and the first row under it."""

    title: Heading
    indent: tuple[int, int]
    first: "_Section | None" = None


@dataclass(frozen=True)
class Grid:
    """A table's cells with each figure whole. The first `stubs` columns hold the rows' labels."""

    head: list[list[PrintedCell]]
    body: list[list[PrintedCell]]
    stubs: int

    @property
    def corner(self) -> str:
        """The words that say what the rows are."""
        return " ".join(dict.fromkeys(c.text for row in self.head for c in row[: self.stubs]))


def grid_of(table: PrintedTable) -> Grid:
    rows = filled_rows(table)
    if _lacks_labels(rows):
        return Grid([], rows, 0)
    depth = depth_of_head(
        rows, sum(any(cell.text for cell in row) for row in table.rows[: table.head])
    )
    rows[depth:] = with_asides_joined(rows[depth:])
    labels = label_columns(rows[depth:])
    order = labels + [at for at in range(len(rows[0]) if rows else 0) if at not in labels]
    rows = [[row[at] for at in order] for row in rows]
    return Grid(rows[:depth], rows[depth:], len(labels))


def entries_in(grid: Grid) -> list[TableEntry]:
    head, rows, stubs = grid.head, grid.head + grid.body, grid.stubs
    if not head or stubs == len(head[0]):
        return []
    walk = _Body(column_headings(head, stubs), stubs, grid.corner)
    walk.of_arms = {at for at in range(stubs) if _lists_arms([row[at] for row in rows], head)}
    body = _with_sizes_joined(grid.body) if stubs == 1 else grid.body
    return [entry for place, row in enumerate(body) for entry in walk.entries(place, row)]


def _with_sizes_joined(body: list[list[PrintedCell]]) -> list[list[PrintedCell]]:
    """Over a row that says only "mean", "pain, n" gives that row its name and its sizes."""
    rows = list(body)
    for place, ((label, *sizes), (below, *figures)) in enumerate(pairwise(body)):
        if not (titled := _ENDS_IN_N.fullmatch(label.text)):
            continue
        under = heading_of(below.text)
        if not under.name and under.kinds & {"mean", "median"}:
            rows[place] = [replace(cell, text="") for cell in body[place]]
            rows[place + 1] = [replace(label, text=f"{titled[1]}, {below.text}")] + [
                replace(cell, text=f"{cell.text} (n = {n.text})") if n.text.isdigit() else cell
                for cell, n in zip(figures, sizes, strict=True)
            ]
    return rows


def _lacks_labels(rows: list[list[PrintedCell]]) -> bool:
    first = (figures_in(row[0].text) for row in rows)
    return 2 * sum(each.is_compound for each in first if each) >= len(rows) > 0


def _lists_arms(column: list[PrintedCell], head: list[list[PrintedCell]]) -> bool:
    """ "Group" in the corner may speak of the columns, so the rows must recur or have sizes."""
    labels = Counter(cell.text for cell in column[len(head) :] if cell.text)
    has_sizes = any(GIVES_SIZES.fullmatch(cell.text) for cell in head[0])
    if sum(bool(heading_of(cell.text).size) for row in head for cell in dict.fromkeys(row)) > 1:
        return False
    recur = sum(count > 1 for count in labels.values()) > 1
    return any(_ARMS.fullmatch(cell.text) for cell in column[: len(head)]) and (has_sizes or recur)


class _Body:
    """Walks down the rows, keeping the titles, labels and sizes that are in force."""

    def __init__(self, columns: list[dict[str, Heading]], stubs: int, corner: str) -> None:
        self.columns, self.stubs, self.unit = columns, stubs, _NUMBERED_BY.match(corner)
        self.sections: list[_Section] = []
        self.labels: dict[str, Heading] = {}
        self.sizes: dict[int, int] = {}
        self.table_sizes: dict[int, int] = {}
        self.last: _Section | None = None
        self.follows = False
        self.of_arms: set[int] = set()

    def entries(self, place: int, row: Line) -> Iterator[TableEntry]:
        cells = {at: row[at] for at in range(self.stubs, len(row)) if row[at] is not row[at - 1]}
        figures = {at: found for at, cell in cells.items() if (found := figures_in(cell.text))}
        if any("n/%" in cell.text.lower() for cell in row[: self.stubs]):
            bracketed = {at: re.sub(r"/ ?([\d.]+)%?", r" (\1%)", c.text) for at, c in cells.items()}
            figures = {at: found for at, text in bracketed.items() if (found := figures_in(text))}
        own = [cell for cell in dict.fromkeys(row[: self.stubs]) if cell.text]
        words = {
            at: cell for at, cell in cells.items() if at not in figures and _WORDS.search(cell.text)
        }
        tested = {at for at in figures if any(each.is_test for each in self.columns[at].values())}
        is_unread = (
            sum(at not in figures and is_figure(each.text) for at, each in cells.items()) > 1
        )
        if own and heading_of(own[-1].text).is_test and _IS_ONLY_TEST.fullmatch(own[-1].text):
            return
        if not is_unread and all(at in tested or f.shape == "size" for at, f in figures.items()):
            titles = own or (list(words.values()) if len(words) == 1 else [])
            if titles:
                self._open(_section(row, titles))
            if (
                titles
                and not own
                and len({each.get("column 0") for each in self.columns[self.stubs :]}) == 1
            ):
                # It takes the place of the title over all the columns.
                self.columns = [
                    {p: h for p, h in each.items() if p != "column 0" or not h.name}
                    for each in self.columns
                ]
            self.sizes |= {at: each.size for at, each in figures.items() if each.size}
            if len(words) > 1:
                self._head_again(row)
        elif own and GIVES_SIZES.fullmatch(heading_of(own[-1].text).text):
            sizes = {
                at: each for at, each in figures.items() if _is_size(each) and at not in tested
            }
            self.sizes |= {at: count_of(each.first or each.low) for at, each in sizes.items()}
            self.last = self.last or (
                _section(row, own) if len(sizes) < len(figures) - len(tested) else None
            )
            self.table_sizes = self.table_sizes if self.sections else dict(self.sizes)
            yield from self._placed(
                place, row, {at: each for at, each in figures.items() if each.shape == "interval"}
            )
        elif own and heading_of(own[-1].text).part != "no":
            self._follow(_section(row, own))
            self._label(row[: self.stubs])
            yield from self._placed(place, row, figures)
        elif not own and self.sections and self.sections[-1].first is None:
            # The figures stand a row below their label.
            yield from self._placed(place, row, figures)
            self.sections.pop()

    def _placed(
        self, place: int, row: Line, figures: dict[int, CellFigures]
    ) -> Iterator[TableEntry]:
        titles = {f"section {level}": each.title for level, each in enumerate(self.sections)}
        # A column may name each row's measure.
        texts = (cell.text for at, cell in enumerate(row) if at >= self.stubs and at not in figures)
        measure = next((each for each in texts if names_effect(heading_of(each))), "")
        for at, each in figures.items():
            is_after = measure and any(cell.text == measure for cell in row[:at])
            headings = titles | self.labels | self.columns[at]
            yield TableEntry(
                row=place,
                column=at,
                cell=row[at],
                figures=replace(each, label=each.label or measure) if is_after else each,
                headings=headings,
                size=self.sizes.get(at),
                follows_in_section=self.follows,
            )

    def _open(self, new: _Section) -> None:
        """Without indents, an outer title is kept only over parts that are times, or sized."""
        outer = [each for each in self.sections if each.indent < new.indent]
        if self.sections and self.sections[-1].first is None:
            # Sizes straight under a title hold for all of its parts.
            outer, self.table_sizes = self.sections, dict(self.sizes)
        elif self.sections and not outer and _is_stage(new.title, self.sections[0]):
            outer = self.sections[:1]
        elif len(self.sections) == 2 and not outer:
            was = self.sections[1].title
            outer = (
                self.sections[:1]
                if (was.time and new.title.time) or (was.size and new.title.size)
                else []
            )
        self.sections = [*outer[-1:], new]
        self.labels, self.sizes, self.last = {}, dict(self.table_sizes), None
        self.follows = False

    def _follow(self, row: _Section) -> None:
        """A row leaves a section if it is less indented than the first, or names an outcome."""
        while self.sections and (first := self.sections[-1].first):
            is_other = _is_aspect(first.title) and not _is_aspect(row.title) and self.stubs == 1
            # A title that names its own figures is a label that ran over.
            is_other = is_other or bool(
                row.title.kinds and row.title.kinds == self.sections[-1].title.kinds
            )
            if not (
                row.indent < first.indent or (is_other and row.indent == self.sections[-1].indent)
            ):
                break
            self.sections.pop()
            self.sizes = dict(self.table_sizes)
        self.follows = bool(self.last) and not _is_aspect(row.title)
        if self.last and self.last.indent < row.indent and self.stubs == 1 and self.last.title.name:
            self.sections = [*self.sections[-1:], self.last]
        for section in self.sections:
            section.first = section.first or (
                row if section is self.sections[-1] else self.sections[-1]
            )
        self.last = row

    def _head_again(self, row: Line) -> None:
        """Headings in mid-table may give new sizes, new kinds of figure, or other arms."""
        for at in range(self.stubs, len(row)):
            new = heading_of(row[at].text, row[at].marks)
            above = {place: each for place, each in self.columns[at].items() if place != _AGAIN}
            is_known = any(each.name == new.name for each in above.values())
            self.columns[at] = above | {_AGAIN: replace(new, name="") if is_known else new}
            self.sizes |= {at: new.size} if new.size else {}

    def _label(self, stubs: Line) -> None:
        """A blank before a label repeats the label above it."""
        before, self.labels, is_new = self.labels, {}, False
        for at, cell in enumerate(stubs):
            place, text = f"label {at}", cell.text
            # The kind of figure may be printed under a label, beside its next row.
            is_kind = at < len(stubs) - 1 and heading_of(text).kinds and not heading_of(text).name
            if not text or (is_kind and place in before and before[place].name and at == 0):
                self.labels |= {place: before[place]} if place in before and not is_new else {}
            elif at == 0 or cell is not stubs[at - 1]:
                if self.unit and text.lower() in _ORDINALS:
                    text = str(_ORDINALS.index(text.lower()) + 1)
                if self.unit and text.isdigit():
                    text = f"{text} {self.unit[2]}" if self.unit[2] else f"{self.unit[1]} {text}"
                self.labels[place] = _after(before.get(place), heading_of(text, cell.marks))
                if at in self.of_arms:
                    self.labels[place] = as_arm(self.labels[place])
                is_new = is_new or self.labels[place] != before.get(place)


def _section(row: Line, cells: list[PrintedCell]) -> _Section:
    title = heading_of(" ".join(cell.text for cell in cells), cells[-1].marks)
    blanks = row.index(cells[0]) if len(cells) == 1 and row.index(cells[0]) < 3 else 0
    return _Section(title, (blanks, cells[0].indent))


def _after(above: Heading | None, label: Heading) -> Heading:
    """A bare time goes on from a row such as "pain, baseline"."""
    if not (
        above and above.name and above.time and (above.is_baseline or above.text == above.time)
    ):
        return label
    # As M6 is after M0.
    is_coded = re.fullmatch(r"([A-Z])\d+ \1\d+", f"{above.time} {label.text}")
    time = label.text if is_coded else "" if label.name else label.time
    name, kinds = above.name.replace(above.time, time), label.kinds or above.kinds
    return replace(label, name=name, time=time, kinds=kinds) if time else label


def _is_aspect(label: Heading) -> bool:
    """Whether it says when or how its section's outcome is given, and names none of its own."""
    return not label.name or bool(label.time or _ASPECT.search(label.name)) or names_effect(label)


def _is_stage(title: Heading, outer: _Section) -> bool:
    """Whether a title goes on from the times that are listed under an outcome."""
    is_timed = outer.first and outer.first.title.time and not _is_aspect(outer.title)
    return bool(
        is_timed and re.match(r"(?i)(?:post|after|during)\S*(?: \w+)?(?: \(\w+\))?$", title.text)
    )


def _is_size(figures: CellFigures) -> bool:
    """Of a range, such as 35-36, the fewest."""
    is_plain = figures.shape in ("number", "bracket", "limits")
    return is_plain and bool(re.fullmatch(r"[1-9][\d,]*", figures.first or figures.low))
