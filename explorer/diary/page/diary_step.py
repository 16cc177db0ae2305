"""Step 1: where the days come from."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from explorer.applet.reader.scales import scale_of
from explorer.applet.words.numbers import plain_number
from explorer.diary.answers.settling import units_of
from explorer.diary.daily.changes import trial_key
from explorer.diary.files.cells import MINUTES
from explorer.diary.files.choices import REST_OFF_TO, DiaryChoices, last_day_said
from explorer.diary.files.event_logs import COUNT
from explorer.diary.files.examples import EXAMPLES, example_text
from explorer.diary.files.outcome import SPAN
from explorer.diary.files.protocol import planned_choices, protocol_in, tracked_in
from explorer.diary.page.answers import answers_from, settings_answers
from explorer.diary.page.form import TrialForm
from explorer.diary.page.preview import early_preview
from explorer.diary.page.topics import TAB
from explorer.errors import in_field
from explorer.publish import tokens
from explorer.tables.reading import LARGEST_FILE, Table
from explorer.ui.answers import digest
from explorer.ui.html import joined, notice, tag
from explorer.ui.turn import Upload

SOURCES = {"file": "A file", "paste": "Pasted cells or notes"}
# Set once a diary has been taken to its answer, so that a newer export goes straight there.
ANSWERED = "answered"
SLOW_FILE = 1_500_000
# A diary is known again by runs of this many rows, from among those at its two ends.
RUN, END_ROWS, SHARED_RUNS = 5, 120, 0.2


def examples_markup(form: TrialForm) -> Markup:
    buttons = [
        form.button(each.title, {"example": name, "step": 4}) for name, each in EXAMPLES.items()
    ]
    return joined(tag("h3", "Or see an invented example"), tag("div", buttons, class_="examples"))


def _ask_for_diary(form: TrialForm) -> None:
    purpose = (
        "If you have recorded days with and without something, this tells you whether it helps "
        "enough to matter."
    )
    form.add(tag("h2", "Read my diary or tracker"), tag("p", purpose, class_="quiet"))
    source = form.radio("source", "Where are your days?", SOURCES, "file")
    in_hand = form.answers.get("diary")
    if source == "file":
        hint = "A trial’s backup, a spreadsheet or an app’s export (CSV, xlsx, xls or ods), "
        hint += f"up to {LARGEST_FILE // 10**6} MB."
        hint += f" Now using {in_hand['name']}." if in_hand else ""
        form.file("diary", "Choose a diary file", hint, primary=not in_hand)
    else:
        pasting = {"data_paste": form.answers.key("diary"), "data_name": "pasted cells"}
        form.add(
            tag("label", "Paste the cells, with their column names", for_="pasted"),
            tag("textarea", id="pasted", rows=8, wrap="off"),
            tag("div", tag("button", "Use these cells", type="button", **pasting)),
            name="diary",
        )
    with form.more():
        hint = "A file from Save in an earlier answer. It reads a newer export the same way."
        form.file("choices", "Open a saved reading", hint)


def open_diary(form: TrialForm) -> list[Table] | None:
    """A file that has just arrived moves the visitor on, as far as there are answers for it."""
    answers, file_id = form.answers, form.answers.get("diary", {}).get("file")
    tables: list[Table] | None = None
    if "tracked" in answers:
        tables = form.tables("diary", answers["tracked"])
        _take_up(form, tables, is_new=False)
        return tables
    if is_new := file_id != answers.get("opened"):
        answers["step"] = answers.get("step") or 1
    if is_new or answers.get("step") == 1:
        answers.pop("example", None)
    answers["opened"] = file_id
    if (example := answers.get("example")) in EXAMPLES:
        return _open_example(form, example)
    _ask_for_diary(form)
    if saved := form.upload("choices"):
        del answers["choices"]
        answers["saved"] = _saved_answers(saved)
    if upload := form.upload("diary"):
        if is_new and len(upload.content) > SLOW_FILE:
            form.turn.progress(early_preview(upload.content))
        with in_field("diary"):
            tables = form.tables("diary", upload.content)
        _take_up(form, tables, is_new=is_new)
    if "saved" in answers:
        form.add(notice("Your saved choices are ready. Add the diary."))
    return tables


def _open_example(form: TrialForm, name: str) -> list[Table]:
    form.answers.settle("diary", "example", name)
    if ANSWERED not in form.answers:
        example = EXAMPLES[name]
        chosen = answers_from(DiaryChoices.checked(example.choices))
        form.answers.update(chosen | {"mcid": f"{example.mcid:g}", ANSWERED: True})
    return form.tables("diary", example_text(name))


def _take_up(form: TrialForm, tables: Sequence[Table], *, is_new: bool) -> None:
    """A newer export is the same diary. One that only has the same headings is not."""
    answers, tab, protocol = form.answers, form.answers.topics[TAB], protocol_in(tables)
    if trial := tracked_in(tables[0]):
        same = tab.about(trial_key(trial) if protocol else trial.id)
    else:
        same = tab.about_version("diary", _runs(tables), SHARED_RUNS)
    outcome = answers.get("saved", {}).get("outcome")
    fits = outcome and (outcome in (SPAN, COUNT) or any(table.find(outcome) for table in tables))
    saved = answers.pop("saved", None) if fits or is_new else None
    if fits:
        # Nothing said before may mix with what was saved.
        same["starts"] = same.get("starts", 0) + 1
    answers.settle("diary", same.scope, same.get("starts"), protocol and protocol.seed)
    if saved and fits:
        answers.update(saved | {ANSWERED: True})
    if trial and "tracked" in answers:
        # Each day that is added may change how the plan reads it.
        is_new, answers["days_read"] = answers.get("days_read") != digest(trial), digest(trial)
    if protocol and is_new:
        planned = answers_from(DiaryChoices.checked(planned_choices(protocol, tables)))
        fixed = {"mcid": plain_number(protocol.mcid, 9), "certainty": protocol.certainty}
        answers.update(
            planned | ({} if trial and ANSWERED in answers else fixed) | {ANSWERED: True}
        )
    if is_new or fits:
        answers["step"] = 4 if ANSWERED in answers else 2


def _runs(tables: Sequence[Table]) -> list[str]:
    table = max(tables, key=lambda each: len(each.lines))
    count, columns = len(table.lines), list(table.columns.values())[:30]
    places = sorted({*range(min(END_ROWS, count)), *range(max(count - END_ROWS, 0), count)})
    rows = ["\t".join(cells[place][:60] for cells in columns) for place in places]
    return ["\n".join(rows[start : start + RUN]) for start in range(max(len(rows) - RUN, 0) + 1)]


def _saved_answers(saved: Upload) -> dict[str, Any]:
    with in_field("choices"):
        stored, saved_with = tokens.open_saved(saved.content)
        choices = DiaryChoices.from_saved(saved_with)
    settings = settings_answers(stored.settings, scale_of(stored.finding))
    # Left to itself, the page would show seconds as minutes.
    settings |= {"show_in": stored.finding.unit} if stored.finding.unit in MINUTES else {}
    if choices.rest_off:
        settings[REST_OFF_TO] = last_day_said(saved_with)
    return answers_from(choices) | settings | {"units": units_of(stored.finding)}
