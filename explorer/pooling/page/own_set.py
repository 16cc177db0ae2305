"""A reader's own set: bringing it, and saying what it does not say for itself."""

import base64
from collections.abc import Sequence

from markupsafe import Markup

from explorer.applet.reader.scales import MEASURE_NAMES
from explorer.applet.words.effects import capitalised
from explorer.errors import InputError
from explorer.evidence.collection import Collection
from explorer.evidence.options import LABELS
from explorer.pooling.combining import combine
from explorer.pooling.files.analysis import NO_OUTCOME, WHICH_OUTCOME, Analysis, NotSaid, Unanswered
from explorer.pooling.files.repeats import ANSWERS
from explorer.pooling.files.trial_columns import UnknownColumns
from explorer.pooling.model.words import names_text, trials_text
from explorer.pooling.opening import read_analyses
from explorer.pooling.page.bringing import ask_for_columns, bringing_markup, picked_ids
from explorer.pooling.page.trials_view import follow_direction
from explorer.resources import asset
from explorer.ui.answers import digest
from explorer.ui.controls import button
from explorer.ui.earlier import take_earlier
from explorer.ui.form import Form
from explorer.ui.html import joined, row, tag
from explorer.ui.turn import Turn

MEASURES = {
    name: capitalised("mean difference" if name == "MD" else words)
    for name, words in MEASURE_NAMES.items()
    if name != "proportion"
}
DIRECTIONS = {"lower": "Lower, as with deaths", "higher": "Higher, as with cures"}
EXAMPLE_ANSWERS = {"better": "lower", "treatment": "an invented drug", "outcome": "relapse"}
MOST_COMPARED = 200


class OwnSet:
    """The table or the picked studies, whichever was touched last.

    `collection` is None until they can be read. `answers` are about these trials.
    """

    def __init__(self, turn: Turn) -> None:
        self._turn, tab = turn, turn.answers
        self.collection: Collection | None = None
        self.picked: list[str] = []
        self._form: Form | None = None
        self._columns = Markup()
        self._table_error: InputError | None = None
        self._earlier = _take_earlier_set(turn)
        if handed := tab.pop("to pick", None):
            tab.about("picked").clear()
            tab.about("picked").update(dict.fromkeys(handed, True))
            tab["source"] = "picked"
        upload = turn.upload(tab.get("file"))
        if upload and upload.id != tab.get("file read"):
            tab.update({"file read": upload.id, "source": "file", "unfolded": False})
        if tab.get("source") == "picked":
            self._pick()
        elif tab.get("source") == "file" and upload:
            self._read(upload.content, upload.name)
        elif tab.get("source") == "pasted" and tab.get("pasted", "").strip():
            self._read(tab["pasted"].encode(errors="replace"), "the pasted cells")

    def _about(self, kind: str, parts: list[str], *subject: object) -> Form:
        self.answers = self._turn.answers.about(*subject).about_version(kind, parts[:MOST_COMPARED])
        self.answers.update(self._earlier.get("answers", {}))
        self._form = Form(self.answers)
        return self._form

    def _pick(self) -> None:
        self.picked, library = picked_ids(self._turn.answers), self._turn.context.library
        if not self.picked:
            return
        form = self._about("picked", self.picked)
        studies = {each: library.study(each) for each in self.picked}
        failure = None
        try:
            self.collection = combine(studies, measure=self.answers.get("measure") or None)
        except InputError as error:
            failure = error
        with form.row():
            form.select(
                "measure", "Measure", MEASURES, self.collection.measure if self.collection else ""
            )
        if failure:
            form.fail(failure)

    def _analyses(self, content: bytes) -> Sequence[Analysis]:
        remember = self._turn.workspace.remember
        analyses, headings = remember("analyses", content, lambda: _by_its_headings(content))
        return analyses or self._by_columns(content, headings)

    def _by_columns(self, content: bytes, headings: Sequence[str]) -> Sequence[Analysis]:
        answers = self._turn.answers.about("headings", headings)
        answers.update(self._earlier.get("columns", {}))
        self._columns, columns = ask_for_columns(answers, headings)
        if columns is None:
            return ()
        remember = self._turn.workspace.remember
        return remember("by columns", (content, columns), lambda: read_analyses(content, columns))

    def _chosen(self, content: bytes, analyses: Sequence[Analysis], form: Form) -> Analysis | None:
        """None until its columns are named."""
        analysis = analyses[0]
        if len(analyses) > 1:
            listed = {each.id: f"{each.id} {each.listed_as}" for each in analyses}
            guess = self._earlier.get("answers", {}).get("analysis", analysis.id)
            chosen = form.answers["analysis"] = form.select("analysis", "Analysis", listed, guess)
            analysis = next(each for each in analyses if each.id == chosen)
        if analysis.unknown is None:
            return analysis
        headings = analysis.unknown.headings
        alike = [each for each in analyses if each.unknown and each.unknown.headings == headings]
        named = self._by_columns(content, headings)
        return named[alike.index(analysis)] if len(named) == len(alike) else None

    def _read(self, content: bytes, origin: str) -> None:
        try:
            if not (analyses := self._analyses(content)):
                return
            titles = [each.name for each in analyses]
            choosing = self._form = Form(self._turn.answers.about("analyses", titles))
            analysis = self._chosen(content, analyses, choosing)
        except InputError as error:
            self._table_error = error
            return
        if analysis is None:
            self._columns, self._form = choosing.markup() + self._columns, None
            return
        subject = analysis.name if len(analyses) > 1 else ""
        if len(analysis.outcomes) > 1:
            if not (wanted := _ask_which_outcome(choosing, analysis)):
                return
            analysis, subject = analysis.of_outcomes(wanted), f"{subject} {wanted}"
        figures = [each.results[0].model_dump_json() for each in analysis.trials[:MOST_COMPARED]]
        # Another outcome of a review may have another direction, other units and other trials.
        form = self._about("table", figures, subject)
        if content == asset("pooling/example.csv").encode():
            self.answers.update(EXAMPLE_ANSWERS | dict(self.answers))
        names = names_text([each.name[:60] for each in analysis.trials] or ["none"], 4)
        found = f"{trials_text(len(analysis.trials))} in {origin}: {names}."
        form.add(choosing.markup())
        form.add(tag("p", " ".join([found, *analysis.read_back])))
        # A corrected table may raise other questions, which the earlier answers were not about.
        given = {
            each.key: form.radio(f"{each.key}:{digest(each.text)}", each.text, each.answers)
            for each in analysis.questions()
        }
        try:
            analysis = analysis.settled(given)
        except Unanswered:
            return
        self._ask_about(form, analysis)

    def _ask_about(self, form: Form, analysis: Analysis) -> None:
        answers = self.answers
        measure, better, repeats = (
            answers.get(name) or None for name in ("measure", "better", "repeats")
        )
        shown = measure or analysis.likely_measure
        # A unit belongs to differences in it alone.
        names = [name for name in LABELS if name != "unit" or shown == "MD"]
        labels = {name: answers.get(name, "").strip() for name in names}
        odd = analysis.odd_rows(shown, labels.get("unit", "")) if shown else None
        # A corrected table may have other odd rows, which the earlier answer was not about.
        about_odd = (
            f"rows_in:{digest([analysis.trials[i].name for i in odd.places])}" if odd else ""
        )
        rows_in, failure = answers.get(about_odd), None
        try:
            self.collection = self._turn.workspace.remember(
                "collection",
                (analysis, measure, better, repeats, rows_in, labels),
                lambda: analysis.collection(measure, better, repeats, rows_in, **labels),
            )
        except InputError as error:
            failure = error
        stated = self.collection.better if self.collection else analysis.better
        if self.collection:
            # Rows that state their own direction are restated to suit the set's.
            is_mirrored = all(each.better for each in analysis.trials)
            follow_direction(answers, self.collection, is_mirrored=is_mirrored)
        with form.row():
            form.select(
                "measure",
                "Measure",
                MEASURES,
                self.collection.measure if self.collection else shown or "",
            )
            form.select("better", "Which is better?", DIRECTIONS, stated or "")
            if repeats or (isinstance(failure, NotSaid) and failure.field == "repeats"):
                form.select("repeats", "Rows that repeat", ANSWERS)
            for name in names:
                form.text(
                    name, capitalised(name), guess=getattr(analysis, name), example="optional"
                )
        if odd:
            form.radio(about_odd, odd.question, odd.answers)
        if isinstance(failure, NotSaid):
            if failure.field != "rows_in":
                form.add(tag("p", failure.question, class_="notice", role="status"))
        elif failure:
            form.fail(failure)

    def fail(self, error: InputError) -> None:
        assert self._form
        self._form.fail(error)

    def markup(self) -> Markup:
        tab, form = self._turn.answers, self._form
        is_read = form is not None and bool(form.values.get("better") or self.collection)
        is_folded = is_read and not self.picked and not tab.get("unfolded")
        unfold = button(tab, "Change the trials", {"unfolded": True}, class_="link") * is_folded
        bringing = (
            bringing_markup(self._turn, self._table_error, is_first=form is None),
            self._columns,
        )
        questions = (
            None
            if form is None
            else tag("div", form.markup(), class_="questions stack", data_key="questions")
        )
        return joined(
            row(tag("h2", "Pool your own trials"), unfold),
            None if is_folded else bringing,
            questions,
        )


def _ask_which_outcome(form: Form, analysis: Analysis) -> list[str]:
    outcomes = {digest(outcome): outcome for outcome in analysis.outcomes}
    options = {
        digest(outcome): f"{capitalised(outcome or NO_OUTCOME):.100}: {names_text(names, 3)}"
        for outcome, names in analysis.outcomes.items()
    }
    name = f"outcomes:{digest(analysis.id, sorted(outcomes))}"
    ticked = form.several(name, WHICH_OUTCOME, options)
    if len(ticked) < len(options):
        form.add(row(form.button("They all measure the same thing", {name: list(options)})))
    return [outcome for key, outcome in outcomes.items() if key in ticked]


def _by_its_headings(content: bytes) -> tuple[list[Analysis], list[str]]:
    """Its analyses, or else the headings to ask about."""
    try:
        return read_analyses(content), []
    except UnknownColumns as unknown:
        return [], list(unknown.headings)


def _take_earlier_set(turn: Turn) -> dict[str, dict[str, str]]:
    """Release 0.2.0's set. Gives the answers about its columns and about its trials."""
    if (kept := take_earlier(turn, "own trials")) is None:
        return {}
    tab = turn.answers
    tab.about("picked").update(dict.fromkeys(kept["picked"], True))
    tab["source"] = "picked" if kept["picked"] else "file" if kept["file_name"] else "pasted"
    if tab["source"] == "pasted":
        tab["pasted"] = base64.urlsafe_b64decode(kept["content"]).decode(errors="replace")
    columns = {f"column:{name}": heading for name, heading in kept["columns"].items()}
    columns |= {"form": kept["form"], "confirmed": not kept["columns_guessed"]}
    return {"columns": columns, "answers": kept["answers"] | {"prior_for": kept["prior_for"]}}
