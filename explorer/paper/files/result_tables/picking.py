"""The result in the cells that a reader picks: one for each arm, or one with their comparison."""

import re
from dataclasses import replace

from explorer.errors import InputError
from explorer.paper.files import doubts
from explorer.paper.files.abstracts.comparisons import Compared, in_printed_order
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import WHOLE, count_of, last_place, value_of
from explorer.paper.files.by_arm import NEEDS_SIZES
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.result_tables import naming
from explorer.paper.files.result_tables.contrasts import NO_SPREAD, Both, from_cells
from explorer.paper.files.result_tables.gathering import GatheredTable
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.row_results import row_result, with_spreads
from explorer.paper.files.result_tables.survey import LaidOutTable
from explorer.paper.files.result_tables.table_arms import arms_called, name_of
from explorer.paper.files.result_tables.values import count_in, spread_of

COUNTS, SHARES, MEANS = "counts", "shares", "means"
AT_THE_START = "This table seems to describe the people at the start, not what became of them."
_FRACTIONS = ("fraction", "share_first")
_MEDIANS = (
    "these are medians, which do not show how certain a difference is; look for the paper's own "
    "estimate, with its interval"
)


class UnclearFigures(Exception):
    """The table does not say whether they are `COUNTS`, `SHARES` or `MEANS`."""


def can_be_picked(entry: TableEntry) -> bool:
    """Unlike a p-value, a size, or limits with no figure of their own."""
    return not entry.is_test and entry.figures.shape not in ("limits", "bound", "size")


def refuse_baseline(picked: list[TableEntry]) -> None:
    if any(heading.is_baseline for each in picked for heading in each.headings.values()):
        raise InputError("that is from before the treatment; pick each group's later figure")


def result_between(
    table: LaidOutTable, facts: TrialFacts, treated: TableEntry, control: TableEntry, kind: str = ""
) -> Candidate:
    gathered = _gathered_for(table, facts, treated, control)
    both = gathered.cell_at(treated), gathered.cell_at(control)
    found = _AS_TOLD[kind](both) if kind else from_cells(both, gathered.notes)
    if found and found.of_medians:
        raise InputError(_MEDIANS)
    if found is None or found.needs == NO_SPREAD:
        if len({each.figures.shape for each in both if each.figures.first != "0"}) > 1:
            raise InputError("these two are printed as different kinds of figure; type them")
        raise UnclearFigures
    first, second = (gathered.arms[name_of(e.headings[gathered.place])] for e in (treated, control))
    row = row_result(gathered, both, Compared(first, second), found)
    has_estimate = any(each.entry.row == treated.row for each in gathered.estimates())
    (row,) = with_spreads([row], gathered, facts.spread)
    found = row.offered(facts, has_estimate=has_estimate and gathered.in_columns)[0]
    return replace(found, cautions=(AT_THE_START,) * table.is_baseline + found.cautions)


def _gathered_for(table: LaidOutTable, facts: TrialFacts, *picked: TableEntry) -> GatheredTable:
    """Where the table's arms were not made out, they are the headings that tell the two apart."""
    one, other = picked
    if one.row != other.row and one.column != other.column:
        raise InputError("pick two figures in one row, or in one column")
    gathered = GatheredTable(table, facts)
    arms = set(map(gathered.arm_of, picked))
    if len(arms) == 1 and None not in arms:
        raise InputError("both figures are of one group; pick the treatment's, then the control's")
    if None in arms:
        shared = (place for place in one.headings if place in other.headings)
        names = {place: [name_of(each.headings[place]) for each in picked] for place in shared}
        place = next((at for at, (a, b) in names.items() if a and b and a != b), None)
        if place is None:
            raise InputError("the headings do not show these to be two groups; type the figures")
        gathered = GatheredTable(table, facts, (place, arms_called(names[place], facts)))
    if _what_of(gathered, one, other) != _what_of(gathered, other, one):
        raise InputError("these figures are of different outcomes, times or people")
    return gathered


def _what_of(gathered: GatheredTable, entry: TableEntry, other: TableEntry) -> set[str]:
    """Across a row, an arm may have more levels of headings than the `other` has."""
    shared = [each for place, each in entry.headings.items() if place in other.headings]
    own = gathered.without_arm(entry, entry.beside() + shared)
    said = [each.name for each in own] + [each.time for each in entry.headings.values()]
    return {re.sub(r"s\b|\W", "", each.casefold()) for each in said} - {""}


def _as_counts(both: Both) -> Candidate:
    """A percentage may show that a count is of other people than the whole arm."""
    arms: list[tuple[int, int | None]] = []
    for cell in both:
        count = count_in(cell, is_said=True) or count_in(replace(cell, size=None), is_said=True)
        if count and count.how != "misprinted":
            arms.append((count.events, count.people))
        elif (
            cell.size
            and cell.figures.shape == "number"
            and value_of(cell.figures.first) > cell.size
        ):
            raise InputError(f"“{cell.text}” is more than the {cell.size:,} people in its group")
        elif re.fullmatch(WHOLE, cell.figures.first) and not cell.figures.first_share:
            arms.append((count_of(cell.figures.first), None))
        else:
            raise InputError(f"“{cell.text}” is not a whole number of people")
    (events_a, n_a), (events_b, n_b) = arms
    is_deduced = any(
        people not in (None, cell.size) and cell.figures.shape == "bracket"
        for cell, (_, people) in zip(both, arms, strict=True)
    )
    return Candidate(
        measure="counts",
        events_a=events_a,
        n_a=n_a,
        events_b=events_b,
        n_b=n_b,
        needs=NEEDS_SIZES * (not n_a or not n_b),
        cautions=(doubts.DEDUCED,) * is_deduced,
    )


def _as_shares(both: Both) -> Candidate:
    if any(each.figures.second_share or each.figures.shape in _FRACTIONS for each in both):
        return _as_counts(both)
    (first, n_a), (second, n_b) = ((value_of(each.figures.first), each.size) for each in both)
    if not (0 <= first <= 100 and 0 <= second <= 100):
        raise InputError("a percentage of people is from 0 to 100")
    if not (n_a and n_b):
        raise InputError("the table does not say how many people these are of; type the figures")
    return Candidate(
        measure="counts",
        events_a=round(first * n_a / 100),
        n_a=n_a,
        events_b=round(second * n_b / 100),
        n_b=n_b,
        derived=doubts.PERCENTAGES,
        cautions=(doubts.FROM_PERCENTAGES,),
    )


def _as_means(both: Both) -> Candidate:
    """What follows each mean may be an SD, an SE or a range, so the form asks."""
    if any(each.figures.shape in _FRACTIONS for each in both):
        raise InputError("a fraction is not a mean")
    first, second = (
        spread_of(cell, 95) if cell.figures.shape in ("plus_minus", "bracket") else None
        for cell in both
    )
    return Candidate(
        measure="MD",
        mean_a=value_of(both[0].figures.first),
        mean_b=value_of(both[1].figures.first),
        spread_a=first,
        spread_b=second,
        n_a=both[0].size,
        n_b=both[1].size,
    )


_AS_TOLD = {COUNTS: _as_counts, SHARES: _as_shares, MEANS: _as_means}


def may_be_estimate(table: LaidOutTable, facts: TrialFacts, entry: TableEntry) -> bool:
    return GatheredTable(table, facts).cell_at(entry).figures.shape == "interval"


def estimate_at(
    table: LaidOutTable, facts: TrialFacts, entry: TableEntry, measure: str
) -> Candidate:
    """Which arm it is of is always asked."""
    gathered = GatheredTable(table, facts)
    cell = gathered.cell_at(entry)
    printed = cell.figures.first, cell.figures.low, cell.figures.high
    estimate, low, high = map(value_of, printed)
    found = Candidate(
        measure=measure,
        estimate=estimate,
        low=low,
        high=high,
        level=float(cell.figures.level or 0) or gathered.notes.level_for(cell.entry),
        unit="percentage points" * (measure == "RD" and "%" in cell.text),
        cautions=(doubts.WHOSE_ESTIMATE,),
    )
    found = doubts.with_doubts(found, min(map(last_place, printed)))
    times = [replace(each, name="") for each in cell.entry.above()]
    found = naming.labelled(found, gathered, cell.entry, times, cell.text)
    arms = tuple(dict.fromkeys(gathered.arms.values())) or facts.arms
    return in_printed_order(arms[0], arms[1], arms).naming(found) if len(arms) == 2 else found
