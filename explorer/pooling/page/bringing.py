"""The ways to bring a set of trials: a table and its columns, or studies from the library."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from explorer.errors import InputError
from explorer.evidence.shipped_sets import collection_ids
from explorer.pooling.files.arm_headings import SIZES_DIFFER, guess_columns, has_several_sizes
from explorer.pooling.files.trial_columns import limits_beside
from explorer.resources import asset
from explorer.ui.answers import Answers
from explorer.ui.controls import (
    CHOOSE,
    button,
    control,
    error_line,
    file_button,
    press,
    same_labels,
)
from explorer.ui.form import Form
from explorer.ui.html import row, tag
from explorer.ui.turn import Turn

MOST_MATCHES = 6
A_TABLE = (
    "A row for each trial or arm, with its events and patients, its means, or its estimate and "
    "interval. CSV, xlsx and RevMan files open too. The server keeps nothing."
)
GUESSED = "Guessed from the headings. Check them, above all which arm is the control."
ARMS = {"t": "Treated", "c": "Control"}


def _for_each_arm(**figures: str) -> dict[str, str]:
    return {f"{key}_{arm}": f"{ARMS[arm]}: {figures[key]}" for arm in ARMS for key in figures}


FORMS = {
    "Events and patients": _for_each_arm(events="events", n="patients"),
    "People with and without the event": _for_each_arm(events="events", rest="without the event"),
    "Means": _for_each_arm(mean="mean", sd="SD", n="patients"),
    "An estimate and its interval": {
        "estimate": "Estimate",
        "low": "Low end of its 95% interval",
        "high": "High end of its 95% interval",
    },
}


def picked_ids(tab: Answers) -> list[str]:
    return list(tab.about("picked"))


def bringing_markup(turn: Turn, error: InputError | None, *, is_first: bool) -> Markup:
    tab, pasting = turn.answers, {"source": "pasted", "unfolded": False}
    named = {
        "aria_label": "Pasted cells",
        "placeholder": "Paste the cells here, with their headings",
    }
    table = [
        tag("h3", "Bring a table"),
        tag("p", A_TABLE, class_="quiet"),
        control(
            "textarea", tab, "pasted", "\n" + tab.get("pasted", ""), rows=6, wrap="off", **named
        ),
        row(
            button(tab, "Read the pasted cells", pasting, class_="primary" if is_first else None),
            file_button(tab, "file", "Open a file"),
            button(tab, "Try an example", pasting | {"pasted": asset("pooling/example.csv")}),
        ),
        error_line(error),
    ]
    halves = tag("div", table, class_="stack"), tag("div", _picker(turn), class_="stack")
    return tag("div", halves, class_="halves", data_key="bringing")


def _picker(turn: Turn) -> list[Markup]:
    tab, library = turn.answers, turn.context.library
    search, picked = tab.get("search", ""), picked_ids(tab)

    def picking(label: str, study_id: str, is_picked: bool | None) -> Markup:
        changes = {tab.about("picked").key(study_id): is_picked, tab.key("source"): "picked"}
        return press(label, changes, data_key=study_id)

    taken = {*picked, *collection_ids()}
    matches = (
        [each for each in library.search(search) if each.id not in taken] if search.strip() else []
    )
    items = [
        tag("li", picking(f"Add {each.title}", each.id, True), " ", tag("small", each.question))
        for each in matches[:MOST_MATCHES]
    ]
    if len(matches) > MOST_MATCHES:
        items.append(tag("li", f"{len(matches) - MOST_MATCHES} more; add a word.", class_="quiet"))
    elif search.strip() and not matches:
        items.append(tag("li", "No other study matches.", class_="quiet"))
    named = dict.fromkeys(("aria_label", "placeholder"), "Find a study")
    return [
        tag("h3", "Or pick studies from the library"),
        control("input", tab, "search", type="search", value=search, data_live=True, **named),
        tag("ul", items, class_="picks stack"),
        row(picking(f"Remove {library.study(each).title}", each, None) for each in picked),
    ]


def ask_for_columns(
    answers: Answers, headings: Sequence[str]
) -> tuple[Markup, dict[str, str] | None]:
    """The heading of each field. Nothing is pooled on guesses until the reader has seen them."""
    form, guessed = Form(answers), guess_columns(headings)
    form.add(tag("h3", "Which column is which?"))
    has_sds = sum(bool(re.search(r"(?i)\bsd\b", each)) for each in headings) > 1
    likeliest = max(
        FORMS, key=lambda each: (len(guessed.keys() & FORMS[each]), has_sds and each == "Means")
    )
    options = {"": CHOOSE} | {each: each[:60] for each in headings}
    with form.row():
        wanted = FORMS[form.select("form", "Each row gives", same_labels(FORMS), likeliest)]
        columns: dict[str, str] = {}
        for name, label in ({"name": "Trial’s name (optional)"} | wanted).items():
            own = limits_beside(columns.get("estimate", ""), headings).get(name)
            guess = guessed.get(name, "")
            columns[name] = own or form.select(f"column:{name}", label, options, guess)
    if has_several_sizes(headings):
        form.add(tag("p", SIZES_DIFFER))
    is_complete = all(columns[name] for name in wanted)
    is_guessed = bool(guessed.keys() & wanted) and not answers.get("confirmed")
    if is_guessed:
        form.add(
            row(
                tag("span", GUESSED),
                form.button("These are right", {"confirmed": True}) * is_complete,
            )
        )
    markup = tag("div", form.markup(), class_="stack", data_key="columns")
    return markup, {
        k: v for k, v in columns.items() if v
    } if is_complete and not is_guessed else None
