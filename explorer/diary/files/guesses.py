"""First guesses about a table's columns, for a person to confirm."""

import re
from collections.abc import Container
from dataclasses import dataclass

from explorer.diary.files.choices import BLANK
from explorer.diary.files.date_columns import date_columns, glance, span_columns
from explorer.diary.files.event_logs import COUNT
from explorer.diary.files.exports import app_of, column_like, words_of
from explorer.diary.files.labels import OFF_LABELS, ON_LABELS, guess_sides, mark_of
from explorer.diary.files.measures import measure_of
from explorer.diary.files.outcome import SPAN
from explorer.diary.files.rows import label_of
from explorer.diary.files.side_by_side import likely_pair
from explorer.diary.files.tags import tags_of
from explorer.diary.files.values import read_values
from explorer.diary.files.word_scores import Unscored
from explorer.errors import InputError
from explorer.tables.reading import Table

_OUTCOME = re.compile(
    r"pain|ache|mood|symptom|outcome|sleep|slept|score|rating|quality|response|severity|energy|weight"
)
NOT_OUTCOME = re.compile(r"\b(id|rownames|version|code|weekday|timezone|source|device|type)\b")
_CONDITION = re.compile(r"condition|treat|intervention|phase|group|\barm\b|dose|substance")
_TRIED = re.compile(
    r"\b(took|taken?|used|wore|pills?|tablets?|capsules?|meds?|medic\w+|drugs?|supplements?|mg|"
    r"painkillers?|creams?|ointment|spray|inhaler|drops|patch|brace|splint|mask|earplugs|diet|"
    r"therapy|physio|yoga|meditat\w+|stretch\w*|vitamins?|magnesium|melatonin|zinc|iron|turmeric|"
    r"probiotics?|antihistamines?|ibuprofen|paracetamol|aspirin|caffeine|coffee|alcohol)\b"
)
_FOR_RELIEF = re.compile(
    r"painkiller|pain relief|rescue|reliever|\bprn\b|paracetamol|acetaminophen|tylenol|ibuprofen|"
    r"advil|nurofen|naproxen|codeine|codamol|triptan"
)
TAGS = re.compile(r"\b(tags?|notes?|activities|detail|factors)\b")


@dataclass(frozen=True, kw_only=True)
class Guesses:
    """Column names, the likeliest first."""

    dates: list[str]
    outcomes: list[str]
    # The first of those, unless it may as well be the treatment.
    outcome: str
    conditions: list[str]
    tags: list[str]
    # Whether the days seem to be marked by a tag, and not by a column of their own.
    by_tag: bool
    # Outcomes with and without, where each seems to have a column of its own.
    side_by_side: tuple[str, str] | None


def guess_columns(table: Table) -> Guesses:
    dates = date_columns(table)
    outcomes: dict[str, tuple[bool, ...]] = {}
    conditions: dict[str, tuple[bool, ...]] = {}
    tags, app = [], app_of(table)
    # Columns that are not named as a treatment, and those of them that may be one all the same.
    untried, unclear = [], []
    own_tags = column_like(table, app.tags)
    for name in table.columns:
        cells, words = glance(table, name), words_of(name)
        labels = list({label_of(cell) for cell in cells})
        is_a_mark = len(labels) == 1 and not re.fullmatch(r"(?!1$)\d[^a-z]*", labels[0])
        if is_a_mark and _often_blank(table, name):
            labels.append(BLANK)
        if name in dates or (len(labels) < 2 and name != own_tags):
            continue
        named = bool(_CONDITION.search(words)) or words == app.condition
        tried = named or (len(labels) <= 6 and bool(_TRIED.search(words)))
        is_symptom = measure_of(name).is_symptom and not tried
        likely = is_symptom or bool(_OUTCOME.search(words))
        is_yes_or_no = len(labels) == 2 or set(map(mark_of, labels)) <= ON_LABELS | OFF_LABELS
        has_reference = "reference" in guess_sides(labels).values()
        is_an_outcome = is_symptom or (likely and not tried and not has_reference)
        if (is_yes_or_no and not is_an_outcome) or (named and len(labels) <= 6):
            conditions[name] = (
                named,
                not NOT_OUTCOME.search(words),
                tried or not likely,
                has_reference,
                tried,
            )
        if name == own_tags or (TAGS.search(words) and any(len(tags_of(c)) > 1 for c in cells)):
            tags.append(name)
        elif not (NOT_OUTCOME.search(words) or words in ("time", "time of day")):
            untried += [name] * (not tried and not TAGS.search(words))
            unclear += [name] * (is_yes_or_no and (tried or not likely))
            if _has_values(cells[::5] if len(cells) > 100 else cells, name) or (
                likely and len(labels) < len(cells)
            ):
                varies, is_after = not is_yes_or_no, "before" not in words
                outcomes[name] = (
                    not tried,
                    varies and likely,
                    is_symptom,
                    varies,
                    likely,
                    is_after,
                )
    ranked = sorted(outcomes, key=outcomes.__getitem__, reverse=True)
    ranked += [SPAN] * (bool(span_columns(table)) and not table.find(SPAN))
    if dates and not table.find(COUNT) and _lists_events(table, dates[0], ranked, conditions):
        ranked = [COUNT, *ranked]
    first = next(iter(ranked), "")
    return Guesses(
        dates=dates,
        outcomes=ranked,
        outcome="" if first in unclear and untried != [first] else first,
        conditions=sorted(conditions, key=conditions.__getitem__, reverse=True),
        tags=tags,
        by_tag=bool(tags) and (own_tags in tags or not any(map(_is_plain, conditions.items()))),
        side_by_side=likely_pair(table, list(outcomes)),
    )


def _lists_events(table: Table, date: str, outcomes: list[str], conditions: Container[str]) -> bool:
    """Nothing is measured, or a day has many rows with only what was tried."""
    days = table.columns[date][:1000] if date in table.columns else ()
    are_many = len(set(days)) < len(days) / 1.5 and len(outcomes) == 1
    return not outcomes or (are_many and outcomes[0] in conditions)


def is_for_relief(column: str) -> bool:
    """Such a medicine is as often taken because of a bad day as it is what was tried."""
    return bool(_FOR_RELIEF.search(words_of(column)))


def _is_plain(condition: tuple[str, tuple[bool, ...]]) -> bool:
    """Named as the condition, or a yes and a no that are neither an outcome nor notes."""
    name, (named, *others, _) = condition
    return named or (all(others) and not TAGS.search(words_of(name)))


def _often_blank(table: Table, name: str) -> bool:
    """As a column is that has a mark on the days with it, and nothing on the rest."""
    blanks = sum(table.columns[name].count(each) for each in ("", "none", "None", "-"))
    return 0.15 < blanks / len(table.lines) < 0.85


def _has_values(cells: list[str], name: str) -> bool:
    try:
        read_values(cells, range(len(cells)), name, mark=".", scores={})
    except Unscored:
        return False
    except InputError:
        # A slip or two should not hide a column of numbers.
        return 2 * sum(cell[0].isdigit() for cell in cells) > len(cells)
    return True
