"""Step 3: which days were which, and how that was decided."""

from collections.abc import Sequence

from explorer.diary.files.choices import BLANK, REST_OFF_TO, DiaryChoices
from explorer.diary.files.guesses import Guesses, is_for_relief
from explorer.diary.files.labels import MOST_LABELS, guess_sides, side_for
from explorer.diary.files.outcome import Entries
from explorer.diary.files.protocol import protocol_in, schedule_choices
from explorer.diary.files.questions import TAG_IN_WORDS
from explorer.diary.files.rows import labels_in, matching, pick_table, table_names
from explorer.diary.files.side_by_side import SIDE
from explorer.diary.files.switched_days import DatesWanted
from explorer.diary.files.switches import switches_among
from explorer.diary.files.tags import tags_in, thing_in
from explorer.diary.files.typed_dates import has_newer_days
from explorer.diary.page.answers import LABELS_PLACED, Given, answers_from, choices_from
from explorer.diary.page.asking import draw
from explorer.diary.page.filters import ask_filters, filters_on
from explorer.diary.page.form import TrialForm, Unanswered
from explorer.errors import InputError, in_field
from explorer.tables.reading import Table
from explorer.ui.controls import same_labels
from explorer.ui.html import notice, row, tag

MOST_TAGS = 100
MARKED = {
    "column": "A column says which",
    "tag": "A tag or note marks them",
    "dates": "I will type the dates",
}


def ask_for_condition(form: TrialForm, entries: Entries, tables: Sequence[Table]) -> Table | None:
    """Gives the table that holds the schedule, if that is not the diary's own."""
    form.add(tag("h2", "What did you try, and when?"))
    if SIDE in entries.table.columns:
        form.answers.settle("marking", SIDE)
        form.answers.settle("condition")
        return None
    own = form.guesses("diary", entries.table)
    # Saved choices name the column, but not the file that it was in.
    if (column := form.answers.get("condition")) and not entries.table.find(column):
        form.answers.setdefault("in_schedule", True)
    usual = "column" if _conditions(own, entries) else "dates"
    usual = "tag" if own.by_tag else usual
    if form.answers.get("has_trial") and "tracked" not in form.answers:
        mine = {"data_schedule": form.answers.key("schedule"), "data_name": "the days of my trial"}
        apart = {"marked": "column", "in_schedule": True}
        form.add(row(form.button("Use the days of my trial on this device", apart, **mine)))
    marked = form.radio(
        "marked",
        "Which days were with it?",
        MARKED,
        usual,
    )
    schedule = None
    is_apart = marked != "dates" and form.tick("in_schedule", "It is in another file or table")
    form.answers.settle("marking", marked, is_apart)
    if marked == "dates":
        form.answers.settle("condition")
        _ask_for_dates(form, entries)
    elif is_apart:
        schedule = _ask_for_schedule(form, entries, tables)
        _ask_for_column(form, schedule, form.guesses("schedule", schedule), entries)
    else:
        _ask_for_column(form, entries.table, own, entries)
    return schedule


def offer_dates(form: TrialForm, wanted: DatesWanted) -> None:
    at, noted = "tag" if "tag" in form.values else "condition", form.values.get("tag", "")
    changes = {"marked": "dates", "on_dates": wanted.dates, "rest_off": bool(wanted.dates)}
    label = "Check these dates" if wanted.dates else "Type the dates"
    named = {"noted": thing_in(noted)} if wanted.dates or len(noted.split()) < 3 else {}
    form.add_after(at, row(form.button(label, changes | named, class_="primary")))
    form.wait(wanted.why, [at])


def _conditions(guesses: Guesses, entries: Entries) -> list[str]:
    return [name for name in guesses.conditions if name not in entries.columns]


def _ask_for_dates(form: TrialForm, entries: Entries) -> None:
    hint = "Such as “1 to 7, 15” or “from 15”."
    if entries.timeline.dated:
        hint = (
            "Such as “1-7 Mar, 15 Mar”, “from 1 Mar”, “Mon, Wed, Fri”, “weekends” or "
            "“every other week from 3 Mar”."
        )
    on = form.text("on_dates", "Dates with it", hint=hint)
    _untick_for_newer_days(form, entries, on)
    rest = form.tick("rest_off", "All other days were without it")
    hint = "Days in neither list are left out."
    off = rest or form.text("off_dates", "Or type the dates without it", hint=hint)
    if not on:
        raise Unanswered("type the dates, separated by commas", field="dates with")
    if not off:
        raise Unanswered("type these too, or tick the box above", field="dates without")


def _untick_for_newer_days(form: TrialForm, entries: Entries, on_dates: str) -> None:
    answers, last = form.answers, entries.last_day
    known = answers.get(REST_OFF_TO, last)
    answers[REST_OFF_TO] = max(known, last)
    if answers.get("rest_off") and has_newer_days(entries, on_dates, known):
        answers["rest_off"], end = False, entries.timeline.day_name(last)
        form.add(notice(f"Your diary now runs to {end}. Add any newer dates with it."))


def _ask_for_schedule(form: TrialForm, entries: Entries, tables: Sequence[Table]) -> Table:
    upload = form.upload("schedule")
    hint = "CSV, a workbook or JSON, with a date or day number."
    form.file("schedule", "Choose a schedule file", f"Now using {upload.name}." if upload else hint)
    with in_field("schedule"):
        offered = form.tables("schedule", upload.content) if upload else tables
    if upload and form.answers.get("schedule_read") != upload.id:
        form.answers["schedule_read"] = upload.id
        form.answers.update(_planned_days(offered))
    named = {
        n: t for n, t in zip(table_names(offered), offered, strict=True) if t is not entries.table
    }
    if not named:
        raise Unanswered("choose the file that says which days were which", field="schedule")
    schedule = pick_table(list(named.values()), "", "")
    if len(named) > 1:
        condition = form.answers.get("condition", "")
        guess = next(
            (n for n, t in named.items() if condition and t.find(condition)), next(iter(named))
        )
        schedule = named[form.select("schedule_table", "Which table?", same_labels(named), guess)]
    ask_filters(form, schedule, "schedule_filter")
    with form.more():
        columns = {"": "Work it out"} | same_labels(schedule.columns)
        form.select("schedule_date", "The schedule’s date", columns)
        form.text("day_one", "The date of day 1", kind="date")
        form.tick("after_dose", "Keep only rows timed after that day’s entry")
    return schedule


def _planned_days(tables: Sequence[Table]) -> Given:
    """The answers that a plan sheet or a trial's backup gives as a schedule."""
    if (protocol := protocol_in(tables)) is None:
        return {}
    choices = schedule_choices(protocol)
    given = {"carry_over": "0"} | answers_from(DiaryChoices.checked(choices))
    return {name: given[name] for name in given if name in choices or name.startswith("side:")}


def _ask_for_column(form: TrialForm, table: Table, guesses: Guesses, entries: Entries) -> None:
    by_tag = form.values["marked"] == "tag"
    guess = next(iter(guesses.tags if by_tag else _conditions(guesses, entries)), "")
    others = {*guesses.conditions, *guesses.outcomes} - {guess, *entries.columns}
    guess = "" if others and is_for_relief(guess) else guess
    column = form.select("condition", "The column", same_labels(table.columns), guess)
    if not column:
        raise Unanswered("choose the column that marks the days", field="condition")
    cells = table.columns[column]
    if by_tag:
        earlier = form.answers.get("tag", "").casefold()
        given = [form.answers["tag"]] if earlier and earlier in "\n".join(cells).casefold() else []
        tags = same_labels([*map(thing_in, tags_in(cells)[:MOST_TAGS]), *given])
        if not form.select("tag", "The tag", tags):
            raise Unanswered("choose the tag that marks the days with it", field="tag")
    form.answers.settle("condition", column, form.values.get("tag"), filters_on(form, table))
    if by_tag and TAG_IN_WORDS.choice in form.answers:
        with form.more():
            draw(form, TAG_IN_WORDS)
    if by_tag:
        return
    labels = labels_in(cells, matching(table, choices_from(form.values).where))
    if len(labels) > MOST_LABELS:
        raise InputError(
            f"{column} has {len(labels):,} different labels",
            field="condition",
            hint="choose another column, or pick out a tag",
        )
    if switches_among(labels.keys() - {BLANK}):
        return
    for label, guess in guess_sides(list(labels), column).items():
        question = side_for(label, *labels[label])
        guess = "" if form.answers.get(LABELS_PLACED) and guess != "ignore" else guess
        form.select(
            f"side:{label}",
            question.text,
            question.answers,
            guess,
        )
    sides = {label: form.values[f"side:{label}"] for label in labels}
    for name, side in form.answers.items():
        # Early in a trial one side has no days yet. The answer says so better than a question.
        if name.startswith("side:") and side == "reference" and side not in sides.values():
            form.values.setdefault(name, side)
    unplaced = [label for label, side in sides.items() if not side]
    if unplaced and (
        len(unplaced) > 1 or "treated" in sides.values() or "reference" not in sides.values()
    ):
        raise Unanswered(
            "say whether these days were with it or without", field=f"side:{unplaced[0]}"
        )
