"""Cells that differ only in their arm belong together, wherever the arms' names stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import value_of
from explorer.paper.files.abstracts.sizes import with_stated_sizes
from explorer.paper.files.abstracts.trial_arms import TrialArm
from explorer.paper.files.result_tables.cells import CellFigures
from explorer.paper.files.result_tables.headings import (
    GIVES_SIZES,
    Heading,
    is_about_people,
    is_after_treatment,
    is_usually_at_start,
    names_effect,
)
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.survey import LaidOutTable, implied_sizes
from explorer.paper.files.result_tables.table_arms import HeadedArms, arm_of, arms_in, name_of
from explorer.paper.files.result_tables.tallies import with_tallies
from explorer.paper.files.result_tables.values import ArmCell, joined

# A column with fewer of an arm's people than this is of a subgroup.
_WHOLE_ARM = 0.65
_P = re.compile(r"(?i)\bp\b|p-?val|\bsig")
_WITH_ERROR = (["bracket", "limits"], ["plus_minus", "limits"])
_NO_DATA = re.compile(
    r"(?i)missing(?: data| values?)?|unknown|not (?:known|reported|available)|completed(?: items)?"
)
_AFTER_SPREAD = re.compile(r"(?:±[^(\[]+|\) ?)[(\[]([0-9]{1,6})[)\]]")


class GatheredTable:
    """A table's entries, sorted into the arms' own figures, estimates, P values and sizes."""

    def __init__(
        self, table: LaidOutTable, facts: TrialFacts, headed: HeadedArms | None = None
    ) -> None:
        self.table, self.notes = table, table.notes
        self.place, self.arms = headed or _arms_of(table, facts)
        self.in_columns = self.place.startswith("column")
        are_across = any(is_about_people(each.above()) for each in table.entries[:40])
        are_down = table.of_subgroups and not are_across
        self.rows_are_subgroups = are_down and (self.in_columns or not self.arms)
        self.p_values: dict[int, list[TableEntry]] = defaultdict(list)
        self._row_sizes: dict[int, int] = {}
        self._outcomes: dict[object, dict[TrialArm, list[TableEntry]]] = defaultdict(dict)
        self._others: dict[object, list[TableEntry]] = defaultdict(list)
        self._starts: dict[object, list[TableEntry]] = defaultdict(list)
        self._estimated: dict[int, set[TrialArm]] = defaultdict(set)
        listed = tuple(dict.fromkeys(self.arms.values()))
        said = [table.notes.caption, table.notes.text]
        stated = with_stated_sizes(tuple(replace(arm, size=None) for arm in listed), said)
        self._stated = {arm: each.size for arm, each in zip(listed, stated, strict=True)}
        self._share = facts.size_if_equal(len(listed))
        self.is_timed = any(
            h.time and not h.is_baseline for each in table.entries for h in each.headings.values()
        )
        self.short_forms = facts.short_forms
        # Where some of the headings are the baseline, the other times there are later.
        self._at_baseline: dict[str, set[str]] = defaultdict(set)
        for place, heading in {pair for each in table.entries for pair in each.headings.items()}:
            if heading.is_baseline:
                self._at_baseline[place] |= {"", name_of(heading)}
        words = " ".join({h.text for each in table.entries for h in each.headings.values()})
        self.has_baseline = bool(self._at_baseline)
        # Only the caption says so. With a baseline, they are the values that changed.
        self.are_changes = self.notes.is_of_changes and not (
            self.has_baseline or self.is_timed or re.search(r"(?i)chang|[Δ∆]|diff", words)
        )
        ways = {(self.arm_of(e), e.headings.get(self.place)) for e in table.entries}
        self._has_times = sum(arm is not None for arm, _ in ways) > len(listed)
        self._rows_of_arms: set[int] = set()
        self._seen: Counter[object] = Counter()
        self._counted = {
            (entry.row, self.arm_of(entry))
            for entry in table.entries
            if entry.figures.is_compound and any(h.part == "count" for h in entry.above()[-1:])
        }
        # A cell that stands beside several arms is a contrast between them.
        placed = Counter(cell for cell, arm in {(e.cell, self.arm_of(e)) for e in table.entries})
        shared = {e.cell: e for e in reversed(table.entries) if placed[e.cell] > 1}
        for entry in table.entries:
            if shared.get(entry.cell, entry) is entry or entry.is_test:
                self._sort(entry, is_shared=entry.cell in shared)
        self._beside = self._take_sizes_beside() if self.in_columns else {}

    def _take_sizes_beside(self) -> dict[tuple[int, TrialArm], int]:
        """By row and arm. A lone column of numbers headed "N" sizes the arm's other columns."""
        groups = Counter(
            (e[0].row, arm) for own in self._outcomes.values() for arm, e in own.items()
        )
        sizes = {}
        for own in self._outcomes.values():
            for arm, (entry, *others) in list(own.items()):
                is_size = GIVES_SIZES.fullmatch(entry.above()[-1].text) and not others
                if is_size and entry.figures.is_whole_number and groups[entry.row, arm] > 1:
                    sizes[entry.row, arm] = int(own.pop(arm)[0].figures.first)
        return sizes

    def arm_of(self, entry: TableEntry) -> TrialArm | None:
        return arm_of(entry, self.place, self.arms)

    def without_arm(self, entry: TableEntry, headings: list[Heading]) -> list[Heading]:
        own = entry.headings.get(self.place) if self.arm_of(entry) else None
        return [each for each in headings if each is not own]

    def is_over_all(self, heading: Heading) -> bool:
        """Whether every arm's figures stand under it, as under "test diet"."""
        return heading in self._over_all

    @cached_property
    def _over_all(self) -> set[Heading]:
        above = [
            {each.above()[0]} for each in self.table.entries if self.arm_of(each) and each.above()
        ]
        return set.intersection(*above) if above and self.in_columns else set()

    @cached_property
    def _implied(self) -> dict[TrialArm, int]:
        """Fewer may have been analysed than were randomised."""
        return implied_sizes(self.table, self.place, self.arms)

    def is_of_part(self, entry: TableEntry) -> bool:
        """Whether its column is of too few people to be the whole arm."""
        arm = self.arm_of(entry)
        size = entry.headings[self.place].size if arm and self.in_columns else None
        return bool(size and arm and arm.size and size < _WHOLE_ARM * arm.size)

    def is_effect(self, entry: TableEntry) -> bool:
        """An estimate that stands in an arm's own row or column."""
        headings = entry.beside()[-1:] if self.in_columns else entry.above()
        return entry.figures.shape in ("interval", "limits") and any(map(names_effect, headings))

    def row_above(self, entry: TableEntry) -> int:
        """The nearest that holds the arms' own figures."""
        return max((row for row in self._rows_of_arms if row <= entry.row), default=0)

    def outcomes(self) -> list[dict[TrialArm, ArmCell]]:
        return with_tallies(
            [
                {arm: self._sized(cell, arm) for arm, own in each.items() if (cell := joined(own))}
                for each in self._outcomes.values()
            ]
        )

    def cell_at(self, entry: TableEntry) -> ArmCell:
        """With the cells that complete it, such as an SD in the next column."""
        by_arm = (own for each in self._outcomes.values() for own in each.values())
        groups = [*by_arm, *self._starts.values(), *self._others.values()]
        cell = joined(next((each for each in groups if entry in each), []))
        if cell is None or (entry.figures.is_compound and cell.entry is not entry):
            cell = ArmCell(entry=entry, figures=entry.figures, text=entry.cell.text)
        arm = self.arm_of(entry)
        return self._sized(cell, arm) if arm else cell

    def mean_at_start(self, cell: ArmCell) -> float | None:
        """Of the same outcome in the same arm, printed in the same way."""
        start = joined(self._starts.get(self._at_any_time(cell.entry), []))
        is_alike = start and start.figures.shape == cell.figures.shape
        return value_of(start.figures.first) if start and is_alike else None

    def _at_any_time(self, entry: TableEntry) -> object:
        rest = self.without_arm(entry, list(entry.headings.values()))
        names = (each.name.replace(each.time, "").strip(" ,:") for each in rest)
        own = entry.headings.get(self.place)
        is_change = own and own.name != name_of(own) and not own.time
        return self.arm_of(entry), is_change, tuple(filter(None, names))

    def estimates(self) -> Iterator[ArmCell]:
        """An estimate and its interval may have a column each."""
        for entries in self._others.values():
            if [each.figures.shape for each in entries] in _WITH_ERROR:
                # The interval says more than a standard error beside the estimate.
                bare = CellFigures(shape="number", first=entries[0].figures.first)
                entries = [replace(entries[0], figures=bare), entries[1]]
            are_parts = len(entries) in (2, 3) and not entries[0].figures.is_compound
            for parts in [entries] if are_parts else [[each] for each in entries]:
                cell = joined(parts)
                if (
                    cell
                    and cell.figures.shape == "interval"
                    and not self._is_own_change(cell.entry)
                ):
                    yield cell

    def _is_own_change(self, entry: TableEntry) -> bool:
        """A difference that every arm has, the control too, is not one between them."""
        line = entry.row if self.in_columns else entry.column
        return bool(self.arm_of(entry)) and self._estimated[line] == set(self.arms.values())

    def _sort(self, entry: TableEntry, *, is_shared: bool) -> None:
        arm, rest = self.arm_of(entry), self.without_arm(entry, list(entry.headings.values()))
        names = tuple(_spelling(each) for each in rest if each.name or each.time)
        if entry.is_test:
            self.p_values[entry.row] += [entry] * any(_P.search(h.text) for h in entry.above())
        elif not self.in_columns and _is_size_of_row(entry):
            self._row_sizes[entry.row] = int(entry.figures.first)
        elif self._is_at_start(entry):
            self._starts[self._at_any_time(entry)].append(entry)
        elif any(_NO_DATA.fullmatch(h.name) for h in entry.headings.values()):
            return
        elif arm is None or is_shared or self.is_effect(entry):
            self._others[entry.row, arm, names].append(entry)
            if arm and entry.figures.shape in ("interval", "limits"):
                self._estimated[entry.row if self.in_columns else entry.column].add(arm)
        else:
            self._rows_of_arms.add(entry.row)
            self._outcomes[self._key(entry, arm, names)].setdefault(arm, []).append(entry)

    def _is_at_start(self, entry: TableEntry) -> bool:
        headings = entry.headings.values()
        if any(each.is_baseline for each in headings):
            return True
        rest = [each for each in self.without_arm(entry, list(headings)) if each.name or each.time]
        if self.table.opens_with_people and rest and is_usually_at_start(rest):
            return True
        is_later = any(
            each.time and (place.startswith("column") or name_of(each) in self._at_baseline[place])
            for place, each in entry.headings.items()
            if place in self._at_baseline
        )
        return self.table.is_baseline and not (is_later or any(map(is_after_treatment, headings)))

    def _key(self, entry: TableEntry, arm: TrialArm, names: object) -> object:
        own = entry.headings[self.place]
        if self.in_columns:
            # With one time each, as in "surgery at day 1", the time is part of the arm's name.
            is_named = own.name == name_of(own) or not self._has_times
            return entry.row, names, own.time * self._has_times, is_named
        # Down the rows, the same headings may come round again for another outcome.
        self._seen[arm, names, entry.column] += 1
        return self._seen[arm, names, entry.column], names

    def _sized(self, cell: ArmCell, arm: TrialArm) -> ArmCell:
        """From the nearest place that gives the arm's size."""
        entry, heading = cell.entry, cell.entry.headings[self.place]
        own = cell.figures.size or cell.size or self.notes.size_at(entry.cell.marks)
        own = own or self._beside.get((entry.row, arm))
        said = " ".join([self.notes.text, *(each.text for each in entry.headings.values())])
        if (last := _AFTER_SPREAD.search(cell.text)) and re.search(r"[(\[]n[)\]]", said):
            own = int(last[1])
        if heading.sizes:
            # Those at each time, or those with the event and in all.
            return replace(cell, size=own)
        for sizes in (each.sizes for each in entry.headings.values() if each.sizes):
            in_order = dict(zip(self._stated, sizes, strict=False))
            return replace(
                cell, size=own or (in_order[arm] if len(sizes) == len(self._stated) else None)
            )
        # A size that both arms' cells stand under is that of some people, shared between them.
        shared = entry.beside() if self.in_columns else list(entry.headings.values())
        is_part = any(each.size for each in self.without_arm(entry, shared))
        if (entry.row, arm) in self._counted and cell.kinds & {"mean", "sd", "se"}:
            # A mean beside a count may be of only the people counted.
            return replace(cell, size=own)
        if not self.in_columns:
            own = own or self._row_sizes.get(entry.row) or heading.size
        elif entry.size or self.is_of_part(entry) or not (is_part or self.rows_are_subgroups):
            own = own or entry.size or entry.size_under(self.place)
        if own or is_part or self.rows_are_subgroups:
            return replace(cell, size=own)
        noted = self._stated[arm] or self.notes.size_of_each
        if noted and (all(self._stated.values()) or noted <= (arm.size or noted)):
            return replace(cell, size=noted)
        caution = doubts.SIZES_ELSEWHERE if arm.size else doubts.EQUAL_ARMS
        size = arm.size or self._share
        if size and 0.7 * size <= self._implied.get(arm, 0) < size:
            size, caution = self._implied[arm], doubts.DEDUCED
        return replace(cell, size=size, size_caution=caution)


def _arms_of(table: LaidOutTable, facts: TrialFacts) -> HeadedArms:
    place, arms = arms_in(table.entries, facts, is_baseline=False)
    are_known = any(arm in facts.arms or arm.rank_as_control for arm in arms.values())
    return place, {} if table.notes.is_other_analysis and not are_known else arms


def _spelling(heading: Heading) -> str:
    """So that "12 wk" under one arm is "12wk" under the other."""
    return re.sub(r"(?<!\d)[.-]|s\b|[ ,]", "", f"{heading.name}|{heading.time}".casefold())


def _is_size_of_row(entry: TableEntry) -> bool:
    is_whole, above = entry.figures.is_whole_number, entry.above()
    return is_whole and bool(above) and all(GIVES_SIZES.fullmatch(each.text) for each in above)
