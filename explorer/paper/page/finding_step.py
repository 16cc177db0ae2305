"""The first step: paste or open a source, and tick its results."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from explorer.errors import InputError
from explorer.evidence.study import Study, study_from_toml
from explorer.paper.files.candidates import Candidate, Found
from explorer.paper.files.read_paper import PaperWithTables
from explorer.paper.lookup.query import query_in
from explorer.paper.page.listing import Listing
from explorer.paper.page.looking_up import LookUp
from explorer.paper.page.picking import Picking
from explorer.paper.page.results import key_of, usual_ticks
from explorer.paper.sources import results_in_file, results_in_text
from explorer.resources import asset
from explorer.ui.answers import digest
from explorer.ui.controls import button, control, error_line, file_button
from explorer.ui.html import joined, row, tag
from explorer.ui.turn import Turn

FILES = (
    "Files: a paper as PDF or XML, a table, RIS or NBIB references, a ClinicalTrials.gov record, a "
    "RevMan review, or a study file saved here. Nothing is stored on the server."
)


@dataclass(frozen=True, kw_only=True)
class ReadSource:
    """What the text or the file holds, or why it was refused."""

    name: str = ""
    found: Found = field(default_factory=Found)
    study: Study | None = None
    error: InputError | None = None
    by_key: dict[str, Candidate] = field(default_factory=dict)
    usual: tuple[str, ...] = ()
    picking: Picking | None = None

    def results(self, keys: Iterable[str]) -> dict[str, Candidate]:
        return {key: self.by_key[key] for key in keys}


def read_source(turn: Turn) -> ReadSource:
    """The text or the file, whichever was touched last."""
    tab = turn.answers
    text = tab.get("text", "")
    if tab.get("text read", digest("")) != digest(text):
        tab["text read"] = digest(text)
        if "file" in tab:
            tab["last file"] = tab.pop("file")
    if (upload := turn.upload(tab.get("file"))) is None:
        return _with_picked(turn, turn.workspace.remember("source", text, lambda: _read("", text)))
    source = turn.workspace.remember("source", upload, lambda: _read(upload.name, upload.content))
    if tab.get("file read") != upload.id:
        tab.update({"file read": upload.id, "step": "answer" if source.study else "find"})
        tab.pop("typed paper", None)
    return _with_picked(turn, source)


def _with_picked(turn: Turn, source: ReadSource) -> ReadSource:
    if not isinstance(source.found, PaperWithTables):
        return source
    picking = Picking(turn, source.found)
    return replace(source, picking=picking, by_key=source.by_key | picking.results)


def _read(name: str, content: str | bytes) -> ReadSource:
    try:
        if isinstance(content, str):
            found = results_in_text(content) if content.strip() else Found()
        elif name.lower().endswith(".toml"):
            return ReadSource(name=name, study=study_from_toml(content))
        else:
            found = results_in_file(content)
    except InputError as error:
        return ReadSource(name=name, error=error)
    by_key = {key_of(each): each for each in found.listed}
    return ReadSource(
        name=name, found=found, by_key=by_key, usual=tuple(map(key_of, usual_ticks(found)))
    )


def ticked_keys(turn: Turn, source: ReadSource) -> list[str]:
    """In the order in which they are listed: the main ones first."""
    ticks = dict.fromkeys(source.usual, True) | dict(turn.answers.about("ticks"))
    return [key for key in dict.fromkeys([*source.usual, *source.by_key]) if ticks.get(key)]


def finding_markup(turn: Turn, source: ReadSource, refusal: InputError | None) -> Markup:
    tab = turn.answers
    typing = {"aria_label": "Abstract", "rows": 14, "data_live": True, "data_tables": True}
    looking = ", or look it up by its name, DOI, PMID or NCT number" * (not turn.context.is_offline)
    papers = tab.get("typed papers", {})
    fresh = str(len(papers) + 1)
    earlier = [
        button(tab, name, {"typed paper": number, "step": "confirm"}, class_="link")
        for number, name in papers.items()
    ]
    last = None if "file" in tab else tab.get("last file")
    left = [
        tag("h2", "What does your paper mean for you?"),
        tag("p", f"Paste its abstract, a table or one sentence{looking}.", class_="quiet"),
        control("textarea", tab, "text", "\n" + tab.get("text", ""), **typing),
        error_line(source.error),
        row(
            file_button(tab, "file", "Open a file"),
            button(tab, "Type the figures", {"typed paper": fresh, "step": "confirm"}),
            button(tab, "Try an example", {"text": asset("paper/example.txt"), "file": None}),
        ),
        tag("small", FILES),
        row(button(tab, f"Back to {last['name']}", {"file": last}, class_="link"))
        if last
        else None,
        row(tag("span", "Typed earlier:", class_="quiet"), earlier) if earlier else None,
    ]
    columns = (
        tag("div", left, class_="stack"),
        tag("div", _results(turn, source, refusal), class_="stack"),
    )
    return tag("div", columns, class_="find")


def _results(turn: Turn, source: ReadSource, refusal: InputError | None) -> Markup:
    tab, ticked, found = turn.answers, ticked_keys(turn, source), source.found
    text = tab.get("text", "").strip()
    query = query_in(text)
    back = f"Back to the {'search' if query else 'pasted text'}"
    origin = row(tag("b", f"From {source.name}"), button(tab, back, {"file": None}) * bool(text))
    onward = {"typed paper": None, "step": "confirm"}
    if source.study:
        return origin + row(button(tab, "Check its results", onward, class_="primary"))
    if found == Found():
        return Markup()
    searching = tab.about("search", source.name, [key_of(each) for each in found.listed[:1]])
    listing = Listing(found, source.results(source.usual), tab.about("ticks"))
    listed = listing.markup(searching, source.results(ticked), source.picking)
    if query and not source.name and not found.listed:
        # Words with figures among them may be a result that lacks something.
        is_a_result = query.kind == "words" and re.search(r"\d[.,·]\d|\d ?%|\d/\d", text)
        return joined(listed if is_a_result else None, LookUp(turn, query).markup())
    label = f"Check these {len(ticked)} results" if len(ticked) > 1 else "Check this result"
    go = row(
        button(tab, label, onward, class_="primary"),
        error_line(refusal),
        class_="onward",
        data_key="go",
    )
    pooling = tag("p", "Has it a row for each trial? ", tag("a", "Pool them", href="pool"), ".")
    is_a_table = re.search(r"(?i)\.(?:[ct]sv|xls[xm]?|ods)$", source.name) or "\t" in text
    ending = go if source.by_key else pooling * bool(is_a_table)
    return joined(origin * bool(source.name), listed, ending)
