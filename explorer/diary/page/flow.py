"""From a visitor's files and answers to what the page shows.

Every step is worked through each time, up to the one that the visitor is on. A step that cannot
be passed is shown in its place.
"""

from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from markupsafe import Markup

from explorer.applet.reader.masks import before_masking
from explorer.applet.reader.reading import Reader, Reading
from explorer.diary.answers.diaries import (
    DiaryResult,
    as_invented,
    examine,
    published_for,
    starting_settings,
    threshold_of,
)
from explorer.diary.answers.settling import Examined, OtherScale, require_same_scale, units_of
from explorer.diary.files.analysis import DiaryAnalysis, day_sentences
from explorer.diary.files.assemble import Imported, assemble, days_of, in_its_year
from explorer.diary.files.outcome import Entries, kind_for, shown_in
from explorer.diary.files.questions import Asks
from explorer.diary.files.rows import Stacked
from explorer.diary.files.switched_days import DatesWanted
from explorer.diary.files.word_scores import scores_sentence
from explorer.diary.model.effect import NoAnswer
from explorer.diary.model.record import Diary
from explorer.diary.model.scale import Kind
from explorer.diary.page.answer_step import (
    matching_studies,
    reader_settings,
    show_answer,
)
from explorer.diary.page.answers import (
    LABELS_PLACED,
    MOVED,
    Given,
    choices_from,
    take_moves,
    with_plain_threshold,
)
from explorer.diary.page.asking import ask, recall
from explorer.diary.page.condition_step import ask_for_condition, offer_dates
from explorer.diary.page.design_step import ask_about_design, ask_for_threshold, require_design
from explorer.diary.page.diary_step import ANSWERED, examples_markup, open_diary
from explorer.diary.page.earlier import take_earlier_work
from explorer.diary.page.filters import ask_about_stack
from explorer.diary.page.form import TrialForm, Unanswered
from explorer.diary.page.further.desk import Desk, SoFar
from explorer.diary.page.keeping import set_backup_aside
from explorer.diary.page.outcome_step import ask_for_outcome, ask_for_table
from explorer.diary.page.plain_screen import no_answer_markup, plain_answer_markup
from explorer.diary.page.preview import days_preview, file_preview
from explorer.diary.page.tools import TOOLS
from explorer.diary.page.topics import TAB, TrialAnswers
from explorer.diary.page.ways_in import follow_the_address
from explorer.errors import InputError
from explorer.tables.reading import Table
from explorer.ui.html import tag
from explorer.ui.readings import KeptReading
from explorer.ui.turn import Turn

MOST_DAYS_COMPARED = 200
# What step 3 hands on: an analysis, or why there is none.
Fitted = Examined[DiaryAnalysis] | NoAnswer | Asks


class Flow:
    """After `run`: the form, what stands beside it, and what to read."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.library = turn, turn.context.library
        self._start()

    def _start(self) -> None:
        self.answers = TrialAnswers(self.turn.answers)
        self.step = 1
        self.form = TrialForm(self.answers, self.turn)
        self.values: Given = {}
        self.side = self._as_written = self.plain = self.applet = self.moves = Markup()
        # The open tool, and the label that the applet is folded under, if any.
        self.tool = self.folded = self._read_back = ""
        self.result: DiaryResult | None = None
        self.reading: Reading | None = None
        self.so_far = SoFar()
        self._imported: Imported | None = None
        self._days: Callable[[], Markup] | None = None
        self._kind: Kind = "measurement"

    def run(self) -> "Flow":
        take_earlier_work(self.answers)
        set_backup_aside(self.turn, self.answers)
        follow_the_address(self.answers)
        try:
            self._work_through()
        except OtherScale as other:
            return self._afresh(other)
        except Asks as asks:
            ask(self.form, asks, str(self.step))
        except InputError as error:
            if self._going_on or not isinstance(error, Unanswered):
                self.form.fail(error)
        # Step 0 has the ways in.
        self.answers["step"] = self.step = self.step if self.answers.get("step") else 0
        self.reading = self.result.reading if self.result else None
        if self.answers.get("further") in TOOLS:
            return self._use_tool(self.answers["further"])
        self.side = self._days() if self._days else self.side
        self._open_applet("")
        return self

    def _afresh(self, other: OtherScale) -> "Flow":
        """Starts again with no threshold or prior, and stops where the threshold is asked for."""
        self.answers.discard("scale", "question")
        self.answers.update(step=3, further="")
        self._start()
        self.run().form.wait(other.why, ["mcid"])
        return self

    def _open_applet(self, followed: str | None) -> None:
        """`followed` is the prefix of the answers that follow it, if any do."""
        if (reading := self.reading) is None:
            return
        if followed is None:
            # The reader's changes stand until the tool's do.
            own = self.answers.topics[TAB].about(self.tool, reading.finding, reading.settings)
            own.setdefault("settings", asdict(reading.settings))
            self.applet = KeptReading(reading.finding, own).markup(self.turn)
            return
        saved = self.result.saved_with() if self.result and not followed else None
        kept = KeptReading(before_masking(reading.finding), self.answers, name=followed + MOVED)
        self.applet = kept.markup(self.turn, reading.settings, saved)

    @property
    def _going_on(self) -> bool:
        return bool(self.answers.get("step", 1) > self.step)

    @property
    def _export(self) -> str:
        is_a_file = "tracked" not in self.answers and not self.answers.get("example")
        if not is_a_file or (upload := self.form.upload("diary")) is None:
            return ""
        return self.form.remember("export", upload.id, lambda: upload.fingerprint)

    def _use_tool(self, name: str) -> "Flow":
        unreadable = self.so_far.tables is None and "diary" in self.answers and self.form.error
        self.tool, self.form = name, TrialForm(self.answers, self.turn)
        diary = replace(self.so_far, result=self.result)
        desk = Desk(form=self.form, prefix=f"{name}:", diary=diary)
        try:
            TOOLS[name](desk)
        except Asks as asks:
            ask(self.form, asks, name, desk.prefix)
        except InputError as error:
            desk.fail(error)
        self.form, self.moves = desk.form, desk.moves
        if unreadable and name == "people":
            self.form.fail(InputError(unreadable), "diary")
        self.side, self.reading, self.folded = desk.side, desk.reading, desk.folded
        self._open_applet(desk.followed)
        return self

    def _work_through(self) -> None:
        self.side = examples_markup(self.form)
        tables = self.so_far.tables = open_diary(self.form)
        if tables is None:
            raise Unanswered("choose a file or paste some cells first", field="diary")
        if not self._advance():
            return
        entries = self._outcome_step(tables)
        if entries is None or not self._advance():
            return
        fitted = self._condition_step(tables, entries)
        if fitted is not None and self._imported and self._advance():
            self._answer_step(fitted, self._imported)

    def _advance(self) -> bool:
        if self.form.error or not self._going_on:
            return False
        self.values |= self.form.values
        # Guesses that were passed over are now the visitor's own, so a newer export reads alike.
        # The lag stays a guess, to be asked about if the outcome or the schedule leaves it open.
        passed = self.form.values.items()
        self.answers.update({name: value for name, value in passed if value and name != "lag"})
        self.step += 1
        self.form = TrialForm(self.answers, self.turn)
        return True

    def _outcome_step(self, tables: list[Table]) -> Entries | None:
        table = ask_for_table(self.form, tables)
        self.side = self._as_written = file_preview(table)
        entries = ask_for_outcome(self.form, table, self._export)
        if entries is None:
            return None
        choices = choices_from(self.form.values)
        read, remember = entries, self.form.remember
        entries = remember(
            "shown", (read, choices.show_in), lambda: shown_in(read, choices.show_in)
        )
        # The direction changes nothing that is read, and a long export takes a while.
        inputs = (entries, choices.model_copy(update={"better": None}))
        diary, account = remember("days", inputs, lambda: days_of(entries, choices))
        self.so_far.entries, self.so_far.outcome_choices = entries, choices
        self._kind = kind_for(entries, diary.outcome, choices)
        self._preview(entries, diary, 0, account)
        if not choices.better:
            raise Unanswered("say whether higher or lower is better", field="better")
        return entries

    def _preview(self, entries: Entries, diary: Diary, lag: int, account: list[str]) -> None:
        # Each step replaces the last one's, so only that which is left is drawn.
        self._days = partial(days_preview, entries, diary, lag, account, self._as_written)

    def _condition_step(self, tables: list[Table], entries: Entries) -> Fitted | None:
        form, schedule, failure = self.form, None, None
        try:
            schedule = ask_for_condition(form, entries, tables)
        except InputError as error:
            failure = error
        ask_about_design(form, entries, self.form.guesses("diary", entries.table), schedule)
        ask_for_threshold(form, entries, self._kind, log_scale=self.values["log_scale"])
        recall(form, "3")
        if failure:
            raise failure
        # The days are previewed while the lag is still to be chosen.
        choices = choices_from(self.values | form.values | {"lag": form.values["lag"] or "0"})
        try:
            imported = self.form.remember(
                "imported",
                (entries.table, schedule, choices),
                lambda: assemble(in_its_year(entries, schedule, choices), schedule, choices),
            )
        except Stacked as stacked:
            ask_about_stack(form, schedule or entries.table, stacked)
            return None
        except DatesWanted as wanted:
            offer_dates(form, wanted)
            return None
        self._imported = imported
        account = [imported.ledger.sentence(), *day_sentences(imported), *imported.notes]
        self._preview(imported.entries, imported.diary, choices.lag, account)
        if not self._going_on:
            return None
        require_design(form)
        try:
            examined = self.form.remember(
                "analysis", imported, lambda: examine(imported, tables, choices)
            )
        except (NoAnswer, Asks) as reason:
            return reason
        finding, marked = examined.own.plain_finding, imported.diary.treated
        # Other days with it mean another treatment, whatever it is called.
        days = [str(day) for day in marked.days[marked.values == 1][:MOST_DAYS_COMPARED]]
        treatment = self.answers.topics["condition"].about_version("days with it", days).scope
        self.answers.settle("treatment", treatment)
        self.answers.settle("question", treatment, choices.better)
        take_moves(self.answers, finding.measure)
        if self.answers.get("mcid") or self.answers.get("own_prior"):
            require_same_scale(self.answers.get("units"), finding)
        plain, self._read_back = with_plain_threshold(
            self.answers, partial(threshold_of, examined.own)
        )
        self.answers.update(plain)
        form.values["mcid"] = self.answers.get("mcid", "")
        reader_settings(Reader(finding), self.answers)
        self.answers["units"] = units_of(finding)
        return examined

    def _verdict(self, analysis: DiaryAnalysis) -> str:
        """Under the settings that the answer would have."""
        reader, published = Reader(analysis.plain_finding), None
        plain, _ = with_plain_threshold(self.answers, partial(threshold_of, analysis))
        answers = ChainMap(plain, self.answers)
        with suppress(InputError):
            named = {name: answers.get(name, "") for name in ("published", "people_differ")}
            published = published_for(choices_from(named), reader.finding, self.library)
        settings = starting_settings(reader, reader_settings(reader, answers), published)
        return reader.read(settings).answer.verdict

    def _answer_step(self, fitted: Fitted, imported: Imported) -> None:
        self.answers.update({LABELS_PLACED: "treated" in self.values.values(), ANSWERED: True})
        if isinstance(fitted, NoAnswer):
            self.plain = no_answer_markup(self.form, imported, str(fitted))
            recall(self.form, "4")
            return
        try:
            if isinstance(fitted, Asks):
                raise fitted
            analysis = fitted.settled(self._verdict)
        except Asks:
            self.form.add(tag("h2", "One question first"))
            raise
        recall(self.form, "4")
        finding = analysis.finding
        finding = as_invented(finding) if self.answers.get("example") else finding
        scale = (finding.measure, finding.unit, finding.better)
        studies = self.form.remember(
            "studies", scale, lambda: matching_studies(finding, self.library)
        )
        self.result = show_answer(
            self.form,
            self.values,
            analysis,
            Reader(finding),
            studies,
        )
        self.result.account += filter(None, [self._read_back])
        read_back = f"{scores_sentence(imported.entries.scores)} {self._read_back}".strip()
        self.plain = plain_answer_markup(self.form, self.result, read_back)
        self._preview(imported.entries, imported.diary, imported.model.lag, self.result.account)
