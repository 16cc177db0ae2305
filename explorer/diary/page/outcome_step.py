"""Step 2: what was measured, and when."""

from collections.abc import Sequence

from explorer.diary.files.cells import MINUTES
from explorer.diary.files.choices import ROW_ORDER
from explorer.diary.files.event_logs import COUNT
from explorer.diary.files.outcome import SPAN, Entries, read_entries
from explorer.diary.files.questions import (
    ABOUT_READING,
    BETTER,
    HIDDEN,
    MEDICINE,
    Asks,
    date_for,
    score_for,
)
from explorer.diary.files.rows import Stacked, pick_table, table_names
from explorer.diary.files.word_scores import Unscored, in_order
from explorer.diary.page.answers import Given, choices_from
from explorer.diary.page.asking import ask, draw, recall
from explorer.diary.page.filters import ask_about_stack, ask_filters, filters_on
from explorer.diary.page.form import TrialForm, Unanswered
from explorer.errors import InputError
from explorer.tables.reading import Table
from explorer.ui.controls import same_labels
from explorer.ui.html import tag

GUESS = {"": "Work it out"}
STEP = "2"
KINDS = {
    "measurement": "A measurement",
    "rating": "A rating",
    "count": "A count",
    "binary": "Yes or no",
}


def ask_for_table(form: TrialForm, tables: Sequence[Table]) -> Table:
    form.add(tag("h2", "What did you measure?"))
    if len(tables) == 1:
        return tables[0]
    names, outcome = table_names(tables), form.answers.get("outcome", "")
    having = [each for each in tables if outcome and each.find(outcome)]
    likeliest = pick_table(having or tables, "", "")
    guess = next(name for name, each in zip(names, tables, strict=True) if each is likeliest)
    return tables[names.index(form.select("table", "Which table?", same_labels(names), guess))]


def ask_for_outcome(form: TrialForm, table: Table, export: str) -> Entries | None:
    """`export` names the very file, where a newer one would be the same diary."""
    guesses, columns = form.guesses("diary", table), same_labels(table.columns)
    spans = {SPAN: "The time from start to end"} if SPAN in guesses.outcomes else {}
    count = {} if table.find(COUNT) else {COUNT: "The number of rows each day"}
    pair = guesses.side_by_side
    guess = pair[0] if pair else guesses.outcome
    label = "What you measured" + ", on days with it" * bool(pair)
    outcome = form.select("outcome", label, spans | columns | count, guess)
    form.answers.settle("outcome", form.values.get("table"), outcome, filters_on(form, table))
    form.answers.settle("export", export)
    if not outcome:
        raise Unanswered("choose the column that you hoped would change", field="outcome")
    with form.more(unless=bool(pair or form.answers.get("outcome_without"))):
        form.select(
            "outcome_without",
            "What you measured, on days without it",
            {"": "In the same column"} | columns,
            pair[1] if pair and outcome == pair[0] else "",
        )
    dates = columns | {ROW_ORDER: "None: one row a day, in order"}
    form.select("date", "The date", dates, next(iter(guesses.dates), ROW_ORDER))
    ask_filters(form, table, "filter")
    _ask_the_rest(
        form, table, [name for name in guesses.outcomes if name not in (outcome, SPAN, *count)]
    )
    recall(form, STEP)
    typed = {k: v for k, v in form.answers.items() if k.startswith(("score:", "date_of:"))}
    guessed: dict[str, float | None] = {}
    entries = asks = None
    try:
        choices = choices_from(form.values | typed | {"unit": form.answers.get("unit", "")})
        entries = form.remember("entries", (table, choices), lambda: read_entries(table, choices))
        guessed = entries.scores
    except Stacked as stacked:
        ask_about_stack(form, table, stacked)
    except Asks as error:
        asks, guessed = error, error.guesses if isinstance(error, Unscored) else {}
    except InputError as error:
        form.fail(error)
    _show_scores(form, guessed, typed)
    if asks and asks.questions[0].choice != "unit":
        ask(form, asks, STEP)
    recorded = entries.unit if entries else ""
    # The file's own unit stays the file's, so that a newer export may have another.
    form.text("unit", "Its unit, such as hours or kg (optional)", example=recorded)
    if asks and asks.questions[0].choice == "unit":
        ask(form, asks, STEP)
    if recorded in MINUTES:
        usual = "minutes" if recorded == "seconds" else recorded
        form.select("show_in", "Give the answer in", same_labels(MINUTES), usual)
    form.radio(BETTER.choice, BETTER.text, BETTER.answers)
    if entries:
        sums = [form.values.get(name) == "sum" for name in ("combine", "columns")]
        scale = [form.values.get(name) or "" for name in ("unit", "show_in", "kind", "log_scale")]
        form.answers.settle("scale", scale, sums, filters_on(form, table, people=True))
    return entries


def _show_scores(form: TrialForm, guessed: dict[str, float | None], typed: Given) -> None:
    words = [name.removeprefix("score:") for name in typed if name.startswith("score:")]
    for word in in_order([*words, *guessed]):
        score = guessed.get(word)
        if f"score:{word}" not in form.values:
            draw(form, score_for(word), guess="" if score is None else f"{score:g}")
    for name in typed.keys() - form.values.keys():
        draw(form, date_for(name.removeprefix("date_of:")))


def _ask_the_rest(form: TrialForm, table: Table, others: list[str]) -> None:
    with form.more():
        form.several("averaged", "Average it with, or add it to", same_labels(others))
        for question in ABOUT_READING:
            is_rare = question is MEDICINE or (question is HIDDEN and not table.hidden)
            if not is_rare or question.choice in form.answers:
                form.select(question.choice, question.text, GUESS | question.answers)
        form.select("kind", "What kind of value it is", GUESS | KINDS)
        form.tick("log_scale", "Use a log scale, so the effect is a percentage")
        form.text("year", "The last date’s year, if dates have none")
        hours = {
            str(hour): f"{hour % 24}:00{' the day before' * (hour < 0)}" for hour in range(-12, 13)
        }
        form.select("day_starts", "A day starts at", GUESS | hours)
