"""A first look at a paper's tables, for what they say of the whole trial."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from explorer.errors import InputError
from explorer.paper.files import doubts
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import value_of
from explorer.paper.files.abstracts.trial_arms import TrialArm
from explorer.paper.files.abstracts.words import SE
from explorer.paper.files.documents import PrintedTable
from explorer.paper.files.result_tables.headings import is_about_people
from explorer.paper.files.result_tables.layout import Grid, TableEntry, entries_in, grid_of
from explorer.paper.files.result_tables.notes import TableNotes
from explorer.paper.files.result_tables.table_arms import arm_of, arms_in, with_table_arms
from explorer.paper.files.result_tables.values import ArmCell, count_in

MOST_CELLS = 20_000
MOST_COLUMNS = 60
TOO_MANY_CELLS = (
    f"a paper's tables can have at most {MOST_CELLS:,} cells, in {MOST_COLUMNS} columns"
)
# As a share of the mean, the largest SD that is seen in a trial's arm.
_WIDEST = {
    r"age\b": 0.5,
    r"(?:body )?weight\b(?! [a-z])": 0.6,
    r"BMI\b|body mass index": 0.4,
    "height": 0.2,
}
_SELF_CHOSEN = re.compile(r"(?i)users?\b|exposed|smokers|drinkers|carriers|\bcases\b|cohort")
_TIMES = re.compile(r"(?i)time|week|month|baseline")


@dataclass(frozen=True, kw_only=True)
class LaidOutTable:
    printed: PrintedTable
    grid: Grid
    entries: list[TableEntry]
    notes: TableNotes
    is_baseline: bool
    of_subgroups: bool
    opens_with_people: bool

    @property
    def name(self) -> str:
        return self.printed.label or "The table"


def laid_out(tables: tuple[PrintedTable, ...]) -> list[LaidOutTable]:
    rows = [row for table in tables for row in table.rows]
    if sum(map(len, rows)) > MOST_CELLS or any(len(row) > MOST_COLUMNS for row in rows):
        raise InputError(TOO_MANY_CELLS)
    return [_laid_out(table) for table in tables]


def _laid_out(table: PrintedTable) -> LaidOutTable:
    grid = grid_of(table)
    entries, corner = entries_in(grid), grid.corner
    notes = TableNotes.of(table, corner)
    above = " ".join(each.text for entry in entries[:40] for each in entry.above())
    tests_parts = re.search(r"(?i)interaction", above) and not _TIMES.search(above)
    of_subgroups = bool(notes.is_of_subgroups or tests_parts or re.search("(?i)sub-?group", corner))
    of_subgroups = of_subgroups or (notes.has_outcomes and any(map(_is_of_stratum, entries[:12])))
    opens_with_people = any(is_about_people(entry.beside()) for entry in entries[:12])
    return LaidOutTable(
        printed=table,
        grid=grid,
        entries=entries,
        notes=notes,
        is_baseline=notes.is_baseline
        or (opens_with_people and not of_subgroups and not notes.has_outcomes),
        of_subgroups=of_subgroups,
        opens_with_people=opens_with_people,
    )


def _is_of_stratum(entry: TableEntry) -> bool:
    """A mean in a row such as "women", under a title such as "sex"."""
    own = entry.beside()
    is_mean = entry.figures.shape in ("plus_minus", "interval")
    return bool(is_mean and is_about_people(own[:-1]) and own[-1].name and not own[-1].kinds)


def with_facts_of_tables(facts: TrialFacts, tables: list[LaidOutTable], prose: str) -> TrialFacts:
    """The first table that sizes the arms, usually that of the baseline, also names them."""
    glossary = {k: v for table in tables[:20] for k, v in table.notes.short_forms.items()}
    facts, surveys = replace(facts, short_forms=glossary | facts.short_forms), []
    for table in tables[:20]:
        place, arms = arms_in(table.entries, facts, is_baseline=table.is_baseline)
        if arms and not table.notes.is_other_analysis and not table.of_subgroups:
            # Harms are counted among those who were treated, who may be fewer.
            is_fewer = table.notes.is_of_harms and all(arm.size for arm in arms.values())
            surveys.append((table, arms, {} if is_fewer else _sizes(table, place, arms)))
    if surveys:
        table, arms, sizes = max(surveys, key=lambda each: len(each[2]) > 1)
        facts = with_table_arms(facts, arms, sizes, f"{table.notes.text}. {prose}")
    if not facts.is_trial and any(_SELF_CHOSEN.search(arm.name) for arm in facts.arms):
        cautions = dict.fromkeys([doubts.NOT_SHOWN_RANDOMISED, *facts.cautions])
        facts = replace(facts, cautions=tuple(cautions))
    return replace(facts, spread=_usual_spread(facts, tables, prose))


def implied_sizes(
    table: LaidOutTable, place: str, arms: dict[str, TrialArm]
) -> dict[TrialArm, int]:
    """As most of the counts and their percentages give them."""
    implied = defaultdict[TrialArm, Counter[int]](Counter)
    for entry in table.entries:
        arm, figures = arm_of(entry, place, arms), entry.figures
        if arm and (
            count := count_in(ArmCell(entry=entry, figures=figures, text=""), is_said=True)
        ):
            implied[arm][count.people] += bool(figures.shape == "bracket" or figures.share)
    usual = {arm: each.most_common(1)[0] for arm, each in implied.items()}
    return {arm: n for arm, (n, votes) in usual.items() if votes > max(1, implied[arm].total() / 2)}


def _sizes(table: LaidOutTable, place: str, arms: dict[str, TrialArm]) -> dict[TrialArm, int]:
    """As printed or, at the baseline, as implied."""
    printed = defaultdict(set)
    for entry in table.entries:
        if (arm := arm_of(entry, place, arms)) is None:
            continue
        if size := entry.headings[place].size or (
            place.startswith("column") and (entry.size or entry.size_under(place))
        ):
            printed[arm].add(size)
    sizes = implied_sizes(table, place, arms) if table.is_baseline else {}
    # Where an arm has several columns, it may be in several parts.
    return sizes | {
        arm: max(each)
        for arm, each in printed.items()
        if min(each) > 0.8 * max(each) and len(each) < 3
    }


def _usual_spread(facts: TrialFacts, tables: list[LaidOutTable], prose: str) -> str:
    """What ± stands for where a table does not say: only if the paper knows no other meaning."""
    entries = [entry for table in tables for entry in table.entries]
    kinds = [table.notes.kinds for table in tables] + [
        h.kinds for e in entries for h in e.headings.values()
    ]
    said = frozenset[str]().union(*kinds) & {"sd", "se"} | {facts.spread} - {""}
    if len(said) == 1 and (facts.spread or not re.search(SE, prose) or "se" in said):
        return min(said)
    fewest = min((arm.size or 1 for arm in facts.arms), default=1)
    return (
        "sd"
        if not said
        and not re.search(SE, prose)
        and any(
            _is_too_wide_for_an_error(each, fewest)
            for table in tables
            if table.is_baseline
            for each in table.entries
        )
        else ""
    )


def _is_too_wide_for_an_error(entry: TableEntry, size: int) -> bool:
    """With this standard error, people would differ more than any do."""
    figures, names = entry.figures, [each.name for each in entry.beside()[-1:]]
    widest = next((most for own, most in _WIDEST.items() if re.match(own, "".join(names), re.I)), 0)
    if not widest or figures.shape != "plus_minus":
        return False
    return value_of(figures.second) * math.sqrt(size) > widest * value_of(figures.first)
