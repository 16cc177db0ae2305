"""The rest of step 3: how the days were chosen, when an effect would show, and what matters."""

import datetime as dt

from markupsafe import Markup

from explorer.diary.answers.diaries import DiaryResult
from explorer.diary.files.assemble import WHICH_YEAR
from explorer.diary.files.choices import Covariate
from explorer.diary.files.guesses import Guesses
from explorer.diary.files.nights import WHICH_NIGHT, from_elsewhere, period_of
from explorer.diary.files.outcome import Entries
from explorer.diary.files.side_by_side import SIDE
from explorer.diary.files.stretches import names_weekdays
from explorer.diary.files.tags import tags_in
from explorer.diary.files.weekdays import YEARS_BACK
from explorer.diary.model.assignment import HOW, WHY
from explorer.diary.model.grammar import counted
from explorer.diary.model.scale import Kind
from explorer.diary.page.answers import covariate_key
from explorer.diary.page.form import TrialForm, Unanswered
from explorer.tables.reading import Table
from explorer.ui.controls import same_labels
from explorer.ui.html import tag

ASSIGNMENTS = HOW.answers | {"unknown": "I am not sure"}
LAGS = {"0": "In the same day’s record", "1": "In the next day’s (as after an evening dose)"}
WEARING_OFF = "How long does it take to set in or wear off?"
CARRY_OVER = {"0": "No time"} | {str(n): f"About {counted(n, 'day')}" for n in range(1, 15)}


def ask_about_design(
    form: TrialForm, entries: Entries, guesses: Guesses, schedule: Table | None
) -> None:
    noted = form.answers.get("noted", "") * (form.values.get("marked") == "dates")
    form.text("treatment_name", "What did you try? (optional)", guess=noted, example="magnesium")
    _ask_for_year(form, entries)
    if form.radio(HOW.choice, HOW.text, ASSIGNMENTS) == "chosen":
        form.radio(WHY.choice, WHY.text, WHY.answers)
    lags = LAGS | {str(days): f"{days} days later" for days in range(2, 31)}
    lags["-1"] = "In the day before’s record"
    # A schedule's dates are of the dose, but a night may be dated by the morning after it.
    is_apart = form.values.get("marked") == "dates" or from_elsewhere(schedule, entries.table)
    unclear = period_of(entries) == "night" and is_apart
    guess = "" if unclear else "0"
    form.select("lag", "When would an effect show?", lags, guess, hint=WHICH_NIGHT * unclear)
    decided_it = form.values.get(WHY.choice) == "circumstances"
    with form.more(unless=decided_it):
        label = "Other things that could explain it, such as alcohol or illness"
        label = "If your diary records what decided it, tick that" if decided_it else label
        form.several("covariates", label, _covariates(form, entries, guesses, schedule))
    with form.more():
        form.tick("weekday", "Some days of the week are known to differ")
        hint = "Days just after a switch then count for less."
        form.select("carry_over", WEARING_OFF, CARRY_OVER, "0", hint=hint)
        form.text("control_name", "What to call the comparison")
        form.text("outcome_name", "What to call the outcome")


def _ask_for_year(form: TrialForm, entries: Entries) -> None:
    """The same answer as under step 2's More choices, asked here once it decides the days."""
    timeline, given = entries.timeline, str(form.answers.get("year", "")).strip()
    typed = [form.values.get(name, "") for name in ("on_dates", "off_dates")]
    is_open = timeline.year_guessed or (given and timeline.dated and not timeline.has_year)
    if is_open and names_weekdays(*typed):
        last, now = dt.date.fromordinal(int(timeline.days.max())), dt.date.today().year
        years = [*(str(now - back) for back in range(YEARS_BACK)), *filter(None, [given])]
        label = f"In which year is the last date, {last.day} {last:%b}?"
        form.select("year", label, same_labels(years), hint=WHICH_YEAR)


def query_markup(form: TrialForm, result: DiaryResult) -> Markup:
    """The question on which a verdict waits, to be answered without going back."""
    if (query := result.analysis.query) is None:
        return Markup()
    answers = [form.button(words, {query.choice: key}) for key, words in query.answers.items()]
    return tag(
        "fieldset",
        tag("legend", query.text),
        tag("div", answers, class_="choices"),
        data_key="query",
    )


def require_design(form: TrialForm) -> None:
    if not form.values["assignment"]:
        raise Unanswered("choose one; it decides what the answer can claim", field="assignment")
    if not form.values["lag"]:
        raise Unanswered("choose one; it decides which night goes with each date", field="lag")


def _covariates(
    form: TrialForm, entries: Entries, guesses: Guesses, schedule: Table | None
) -> dict[str, str]:
    used = {*entries.columns, entries.timeline.column, SIDE}
    marking = Covariate(column=form.values.get("condition", ""), tag=form.values.get("tag", ""))
    offered = [
        Covariate(column=name)
        for table in (entries.table, schedule)
        for name in (table.columns if table else ())
        if name not in used
        and name not in guesses.tags
        and name not in guesses.dates
        and len(name) <= 300
    ] + [
        Covariate(column=name, tag=word)
        for name in guesses.tags
        for word in tags_in(entries.table.columns[name])[:30]
        if len(word) <= 90
    ]
    return {covariate_key(each): each.tag or each.column for each in offered if each != marking}


def ask_for_threshold(form: TrialForm, entries: Entries, kind: Kind, *, log_scale: bool) -> None:
    unit = entries.unit
    if log_scale:
        unit = "as a ratio, such as 1.1"
    elif unit == "%" or kind == "binary":
        unit = "percentage points"
    form.text(
        "mcid",
        f"The smallest change that would matter to you{f' ({unit})' * bool(unit)}",
        hint="Optional. It lets the answer say whether the effect is worth having.",
    )
