"""Takes a result from a paper's table: a tap on the treatment's figure, then on the control's."""

from collections.abc import Mapping
from typing import TypedDict

from markupsafe import Markup

from explorer.errors import InputError
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.read_paper import PaperWithTables
from explorer.paper.files.result_tables import picking
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.forms.candidate_words import heading_of
from explorer.paper.forms.catalogue import FORMS, MEASURE_LABELS
from explorer.paper.page.printed_table import printed_table
from explorer.paper.page.results import key_of
from explorer.ui.answers import digest
from explorer.ui.controls import button, error_line, press
from explorer.ui.form import LONGEST_OPTION, Form
from explorer.ui.html import Content, folded, paragraphs, row, tag
from explorer.ui.turn import Turn

_FIRST_TAP = "Tap the treatment group’s figure."
_KINDS = {
    picking.COUNTS: "Numbers of people who had it",
    picking.SHARES: "Percentages of people",
    picking.MEANS: "Means",
}
_MEASURES = {each: MEASURE_LABELS[each].split(" (")[0] for each in FORMS["interval"].measures}


class Pick(TypedDict):
    """Each cell is a row and a column. `kind` is what the reader says that its figures are."""

    table: str
    cells: list[list[int]]
    kind: str


class Picking:
    """`results` are those picked so far, by their keys."""

    def __init__(self, turn: Turn, paper: PaperWithTables) -> None:
        self._paper, self._ticks = paper, turn.answers.about("ticks")
        self._tables = {str(place): each for place, each in enumerate(paper.tables)}
        self._answers = turn.answers.about(turn.workspace.remember("tables", paper, self._id))
        self._names = {
            place: ". ".join(filter(None, [each.printed.label, each.notes.caption])) or each.name
            for place, each in self._tables.items()
        }
        self._form, only = Form(self._answers), "0" * (len(self._tables) == 1)
        self._shown = self._form.select("table", "Which table has it?", self._names, only)
        self._in_table = self._answers.about(self._shown)
        self._added: Candidate | None = None
        self._error: InputError | None = None
        self._take_tap()
        picks: list[Pick] = self._answers.get("picks", [])
        self.results = turn.workspace.remember(
            "picked",
            (paper, picks),
            lambda: {key_of(found): found for found in map(self._result, picks)},
        )

    def _id(self) -> str:
        """A place in one table means nothing in another."""
        entries = (each.entries for each in self._paper.tables)
        return digest([[(e.row, e.column, e.cell.text) for e in own] for own in entries])

    def _take_tap(self) -> None:
        """A second tap on a cell takes it back."""
        cells, tapped = self._in_table.get("begun", []), self._in_table.pop("tapped", None)
        kind = self._in_table.pop("kind", "")
        if not (tapped or kind):
            return
        if tapped:
            cells = cells[: cells.index(tapped)] if tapped in cells else [*cells[:1], tapped]
        pick = Pick(table=self._shown, cells=cells, kind=kind)
        try:
            picking.refuse_baseline(self._entries(self._shown, cells))
            if len(cells) == (1 if kind in _MEASURES else 2):
                self._added = self._result(pick)
                self._ticks[key_of(self._added)] = True
                self._answers["picks"], cells = [*self._answers.get("picks", []), pick], []
        except picking.UnclearFigures:
            pass
        except InputError as error:
            self._error, cells = error, []
        self._in_table["begun"] = cells

    def _entries(self, table: str, cells: list[list[int]]) -> list[TableEntry]:
        placed = {(each.row, each.column): each for each in self._tables[table].entries}
        return [placed[row, column] for row, column in cells]

    def _result(self, pick: Pick) -> Candidate:
        table, facts = self._tables[pick["table"]], self._paper.facts
        first, *others = self._entries(pick["table"], pick["cells"])
        return self._paper.own(
            picking.result_between(table, facts, first, others[0], pick["kind"])
            if others
            else picking.estimate_at(table, facts, first, pick["kind"])
        )

    def markup(self, cards: Markup, passed_over: Content) -> Markup:
        has_choice = len(self._tables) > 1
        inside = [self._form.markup() * has_choice, self._table() if self._shown else None, cards]
        is_open = bool(self.results or not self._paper.listed)
        summary = f"Pick a result from the table{'s' * has_choice}"
        return folded(summary, inside, passed_over, is_open=is_open, key="picking")

    def _table(self) -> Content:
        table, name = self._tables[self._shown], self._names[self._shown]
        begun = self._in_table.get("begun", [])
        picked = [
            cell
            for pick in self._answers.get("picks", [])
            for cell in pick["cells"]
            if pick["table"] == self._shown and not begun
        ]
        return (
            paragraphs([name] * (len(name) > LONGEST_OPTION)),
            tag("div", error_line(self._error), self._prompt(begun), class_="stack"),
            printed_table(table, self._in_table, begun + picked),
            tag("small", table.printed.notes[:5000].replace("^", "")),
        )

    def _prompt(self, begun: list[list[int]]) -> Content:
        if len(begun) == 2:
            return self._asking("What are these two figures?", _KINDS)
        if not begun:
            return self._after_adding() if self._added else self._asking(_FIRST_TAP, {})
        asked, (entry,) = "Now tap the control group’s figure.", self._entries(self._shown, begun)
        if picking.may_be_estimate(self._tables[self._shown], self._paper.facts, entry):
            return self._asking(f"{asked} Or, if this compares the two, say what it is:", _MEASURES)
        return self._asking(asked, {})

    def _after_adding(self) -> Content:
        assert self._added
        earlier = {self._answers.key("picks"): self._answers["picks"][:-1]}
        undo = press("Undo", earlier | {self._ticks.key(key_of(self._added)): None}, class_="link")
        added = tag("p", f"Added: {heading_of(self._added)}. ", undo, role="status")
        return added, self._asking(f"For another: {_FIRST_TAP.lower()}", {})

    def _asking(self, question: str, kinds: Mapping[str, str]) -> Content:
        answers = [button(self._in_table, label, {"kind": kind}) for kind, label in kinds.items()]
        return tag("p", tag("b", question), role="status"), row(answers) if answers else None
