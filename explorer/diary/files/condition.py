"""Which days were with the treatment. A day is on, off or unknown."""

import re
from dataclasses import dataclass, field

import numpy as np

from explorer.diary.files.choices import BLANK, DiaryChoices
from explorer.diary.files.combining import daily_means
from explorer.diary.files.dates import DAY, NO_DAY
from explorer.diary.files.labels import names_of, plain_name, sides_of
from explorer.diary.files.outcome import Entries
from explorer.diary.files.questions import TAG_IN_WORDS, Asks, Doubt, Question
from explorer.diary.files.rows import label_of, labels_in, require_unstacked
from explorer.diary.files.source import ConditionRows
from explorer.diary.files.switched_days import (
    READ_AS_SWITCHES,
    DatesWanted,
    between_switches,
    switched_days,
)
from explorer.diary.files.switches import switches_among, thing_among
from explorer.diary.files.tags import (
    is_plainly_with,
    longer_tags,
    plain_marks,
    tag_counts,
    tagged_days,
    thing_in,
)
from explorer.diary.files.timeline import Timeline, require_days
from explorer.diary.model.effect import MOST_DAYS
from explorer.diary.model.grammar import counted
from explorer.diary.model.record import Days, Flags, Series
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.tables.reading import folded, listed

# Fewer notes that only mention a treatment are remarks on it, and not a record of each day.
_FEW_REMARKS = 8


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition:
    treated: Series
    treatment: str = "the treatment"
    control: str = "going without"
    # The instant of each day's first entry, where the schedule has times.
    doses: Series | None = None
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def condition_column(source: ConditionRows, choices: DiaryChoices, *, is_schedule: bool) -> str:
    others = [name for name in source.table.columns if name != source.timeline.column]
    if is_schedule and len(others) == 1:
        return others[0]
    if choices.tag and not choices.condition:
        return _column_with_tag(source, others, choices.tag)
    if not choices.condition:
        raise Asks(
            "nothing says which days were with the treatment; choose a column or a tag, "
            "add a schedule file, type the dates, or name a column of outcomes without it",
            Question(choice="condition", text="The column", typed="COL"),
            Question(choice="tag", text="The tag", typed="TAG"),
            Question(choice="on_dates", text="Dates with it", typed="DATES"),
            Question(choice="outcome_without", text="The outcome without it", typed="COL"),
            field="condition",
        )
    return source.table.named(choices.condition, "condition")


def _column_with_tag(source: ConditionRows, columns: list[str], tag: str) -> str:
    wanted = folded(thing_in(tag))
    having = [each for each in columns if wanted in folded("\n".join(source.table.columns[each]))]
    if len(having) != 1:
        raise Asks(
            f"“{tag}” is in {listed(having) if having else 'no column'}; say which has the tags",
            Question(choice="condition", text="The column", typed="COL"),
            field="condition",
        )
    return having[0]


def from_source(source: ConditionRows, column: str, choices: DiaryChoices) -> Condition:
    table, timeline = source.table, source.timeline
    if choices.tag:
        return _from_tag(source, column, choices)
    cells = table.columns[column]
    labels = labels_in(cells, source.rows & (timeline.days != NO_DAY))
    if switches := switches_among(labels.keys() - {BLANK}):
        treated = between_switches(source, [switches.get(label_of(c)) for c in cells])
        name = plain_name(thing_among(cells)) or names_of(column, [["yes"], ["no"]])[0]
        return Condition(treated=treated, treatment=name, notes=[*source.notes, READ_AS_SWITCHES])
    on, off = sides_of(labels, column, choices)
    side = {
        cell: 1.0 if (label := label_of(cell)) in on else 0.0 if label in off else np.nan
        for cell in set(cells)
    }
    sides = np.array([side[cell] for cell in cells])
    rows = source.rows & ~np.isnan(sides)
    require_days(table, timeline, rows)
    rows &= timeline.days != NO_DAY
    shares = daily_means(*_each_day(timeline, rows, sides))
    clear = np.isin(shares.values, (0, 1))
    notes = list(source.notes)
    if not clear.all():
        require_unstacked(
            table, rows, timeline.days, [column, timeline.column, *choices.outcome], choices
        )
        # A mark on one of a day's rows need not be written again on the others.
        written = rows & np.array([label_of(cell) != BLANK for cell in cells])
        rows &= written | ~np.isin(timeline.days, timeline.days[written])
        shares = daily_means(*_each_day(timeline, rows, sides))
        clear = np.isin(shares.values, (0, 1))
    if not clear.all():
        notes.append(f"Days marked both ways ({int((~clear).sum()):,}) count as unknown.")
    timed = rows & ~np.isnan(timeline.starts)
    firsts = sorted(
        zip(timeline.days[timed].tolist(), timeline.starts[timed].tolist(), strict=True),
        reverse=True,
    )
    treatment, control = names_of(
        column, [[labels[k][0] for k in labels if k in s] for s in (on, off)]
    )
    return Condition(
        treated=Series(days=shares.days[clear], values=shares.values[clear]),
        treatment=treatment,
        control=control,
        doses=Series.of(dict(firsts)) if firsts else None,
        notes=notes,
    )


def _from_tag(source: ConditionRows, column: str, choices: DiaryChoices) -> Condition:
    tag, cells = thing_in(choices.tag), source.table.columns[column]
    name = f"“{name}”" if " " in (name := plain_name(tag)) else name
    if (treated := switched_days(source, cells, tag)) is not None:
        return Condition(treated=treated, treatment=name, notes=[*source.notes, READ_AS_SWITCHES])
    longer = longer_tags(cells, tag)
    plain = [each for each in longer if is_plainly_with(each, tag) or each == choices.tag]
    longer = [each for each in longer if each not in plain]
    # In a list of tags, "green tea" is another tag than "tea". In notes it is a way of saying it.
    taken = choices.tag_in_words or ("yes" if re.search("(?i)note|comment", column) else "no")
    said = f"Some days have {listed(longer)}, and not just “{tag}”."
    done = f"They count as {'with' if taken == 'yes' else 'without'} it."
    doubt = Doubt(evidence=said, question=TAG_IN_WORDS, taken=taken, done=done)
    notes = [f"Days with a row but no “{tag}” count as without it.", *[doubt.note] * bool(longer)]
    treated = tagged_days(source, column, tag, "tag", plain + longer * (taken == "yes"))
    marks = plain_marks(tag_counts(cells), tag)
    is_remark = not marks or (marks == 1 and len(tag.split()) > 2)
    if is_remark and (count := int(treated.values.sum())) < _FEW_REMARKS:
        raise DatesWanted(
            f"“{tag}” is mentioned on only {counted(count, 'day')}, and the notes do not say "
            "which others were with it; give the dates"
        )
    return Condition(
        treated=treated,
        treatment=name,
        notes=[*source.notes, *notes],
        doubts=[doubt] * bool(longer and not choices.tag_in_words),
    )


def _each_day(timeline: Timeline, rows: Flags, sides: Floats) -> tuple[Days, Floats]:
    """A row with a first and a last day stands for every day between."""
    days, last = timeline.days[rows], timeline.last_days[rows]
    lengths = np.where(last >= days, last - days + 1, 1)
    if lengths.sum() - len(lengths) > 10 * MOST_DAYS:
        raise InputError(f"its periods span more than {MOST_DAYS:,} days", field="schedule")
    into = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.repeat(days, lengths) + into, np.repeat(sides[rows], lengths)


def before_dose(entries: Entries, condition: Condition) -> Flags:
    """Rows timed earlier than their day's entry in the schedule."""
    if condition.doses is None:
        return np.zeros(len(entries.numbers), dtype=bool)
    early = condition.doses.on(entries.timeline.days) - entries.timeline.starts
    return np.asarray((early > 0) & (early < DAY))
