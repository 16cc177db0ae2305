"""Each table's results: its arms' figures set side by side, and its own estimates."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from explorer.paper.files.abstracts.comparisons import Compared, in_printed_order
from explorer.paper.files.abstracts.controls import rank_as_control
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.trial_arms import TrialArm, control_among, mentions_in
from explorer.paper.files.abstracts.words import SETS_AGAINST, WORD
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.result_tables import naming
from explorer.paper.files.result_tables.contrasts import (
    NO_SPREAD,
    from_cells,
)
from explorer.paper.files.result_tables.effects import credited_to, estimate_in, fits, has_size_of
from explorer.paper.files.result_tables.gathering import GatheredTable
from explorer.paper.files.result_tables.headings import is_about_people, names_effect
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.row_results import RowResult, row_result, with_spreads
from explorer.paper.files.result_tables.survey import LaidOutTable
from explorer.paper.files.result_tables.values import ArmCell

# With more arms than this, each is set only against the control.
_ALL_PAIRS = 4
_OVER_TIME = re.compile(r"(?i)chang|baseline|before|\bpre\b|in the [\w -]+ (?:group|arm)\b")
_BETWEEN_ARMS = re.compile(rf"(?i){SETS_AGAINST}|between|(?:treatment|intervention) effect|ratio")


def results_in_tables(
    tables: list[LaidOutTable], facts: TrialFacts
) -> tuple[list[Candidate], list[str]]:
    """With the reason why each other table gives nothing."""
    found, missing = [], []
    for table in tables:
        gathered = GatheredTable(table, facts)
        results = _results(gathered, facts)
        found += results
        if not results:
            missing.append(f"{table.name} {_why_not(gathered)}.")
    return found, missing


def _why_not(gathered: GatheredTable) -> str:
    if not gathered.table.printed.rows:
        return "is a picture in this file, so its figures cannot be read"
    if gathered.table.is_baseline:
        return "describes the people at the start, so it is passed over"
    if not gathered.arms:
        return "has no headings that name two arms, such as “Drug (n = 50)” and “Placebo (n = 48)”"
    return "has no counts out of each arm's size, no means with their spread and no estimates"


def _results(gathered: GatheredTable, facts: TrialFacts) -> list[Candidate]:
    """Comparison by comparison, and row by row with each estimate before its arms' figures."""
    order = tuple(dict.fromkeys([*facts.arms, *gathered.arms.values()]))
    read = list(_by_arm(gathered, order))
    bare = [each for each in read if each.found.needs == NO_SPREAD]
    whole = [each for each in read if each.found.needs != NO_SPREAD]
    by_arm = with_spreads(whole, gathered, facts.spread)
    estimates = list(_estimates(gathered, by_arm + bare, facts, order))
    estimated = {(each.row, each.pair.arms) for each in estimates}
    listed: dict[frozenset[TrialArm], list[Candidate]] = defaultdict(list)
    for each in sorted(estimates + by_arm, key=lambda each: each.row):
        has_estimate = (each.row, each.pair.arms) in estimated
        listed[each.pair.arms] += each.offered(facts, has_estimate=has_estimate)
    return [each for results in listed.values() for each in naming.with_levels(results)]


def _pairs(arms: list[TrialArm], order: tuple[TrialArm, ...]) -> list[Compared]:
    pairs = [in_printed_order(a, b, order) for a, b in combinations(arms, 2)]
    control = control_among(tuple(arms))
    against = [each for each in pairs if each.control == (control or arms[-1])]
    return against + [each for each in pairs if each not in against and len(arms) <= _ALL_PAIRS]


def _by_arm(gathered: GatheredTable, order: tuple[TrialArm, ...]) -> Iterator[RowResult]:
    for cells in gathered.outcomes():
        for pair in _pairs(list(cells), order):
            both = cells[pair.treatment], cells[pair.control]
            entry = both[0].entry
            is_outcome = gathered.table.of_subgroups or not is_about_people(entry.beside())
            # As in "% change vs. placebo", whose figures are contrasts already.
            against = [w for h in entry.beside()[-1:] for w in re.split(r"\bvs\b", h.text)[1:]]
            is_outcome &= not any(mentions_in(w, order) or rank_as_control(w) for w in against)
            if is_outcome and (found := from_cells(both, gathered.notes)):
                yield row_result(gathered, both, pair, found)


def _estimates(
    gathered: GatheredTable,
    by_arm: list[RowResult],
    facts: TrialFacts,
    order: tuple[TrialArm, ...],
) -> Iterator[RowResult]:
    rows: dict[int, list[RowResult]] = defaultdict(list)
    for each in by_arm:
        rows[each.row].append(each)
    for cell in gathered.estimates():
        entry = cell.entry
        # An estimate in a row of its own is of the figures above it.
        has_row = gathered.in_columns and gathered.is_effect(entry)
        row = gathered.row_above(entry) if has_row else entry.row
        labels = entry.beside()[-1:] if has_row or not gathered.arms else []
        words = " ".join(each.text for each in entry.above() + labels)
        if pair := _compared(gathered, entry, words, facts, order):
            own = [each.found for each in rows.get(row, []) if each.pair.arms == pair.arms]
            is_label_spent = has_row or any(mentions_in(each.text, order) for each in labels)
            if found := _estimate(
                gathered, cell, pair, _most_alike(own, words), words, is_label_spent
            ):
                yield RowResult(entry.row, pair, found)


def _most_alike(by_arm: list[Candidate], words: str) -> list[Candidate]:
    """Of a row's results, those whose headings share most words with the estimate's."""
    own = set(WORD.findall(words.lower()))
    shared = [len(own & set(WORD.findall(c.sentence[: c.span[0]].lower()))) for c in by_arm]
    return [each for each, count in zip(by_arm, shared, strict=True) if count == max(shared)]


def _estimate(
    gathered: GatheredTable,
    cell: ArmCell,
    pair: Compared,
    by_arm: list[Candidate],
    words: str,
    is_label_spent: bool,
) -> Candidate | None:
    """A row's label `is_label_spent` if it names the measure or the arms, and no outcome."""
    entry, read = cell.entry, estimate_in(cell, by_arm, gathered.notes)
    if read is None:
        return None
    estimate, figures = read
    footnotes = " ".join(gathered.notes.said_at(each.marks) for each in entry.above())
    estimate = credited_to(estimate, figures, pair, f"{words} {footnotes}")
    above = gathered.without_arm(entry, entry.above())
    above = [replace(h, name="") if h is above[-1] or names_effect(h) else h for h in above]
    if is_label_spent:
        last = entry.beside()[-1]
        headings = {at: replace(h, name="") if h is last else h for at, h in entry.headings.items()}
        entry = replace(entry, headings=headings)
    found = naming.labelled(estimate, gathered, entry, above, cell.text)
    is_one_of_many = len({(each.outcome, each.time_span) for each in by_arm}) > 1
    if figures is None or (is_label_spent and not fits(estimate, figures)):
        return found
    if is_one_of_many and not is_label_spent and not has_size_of(estimate, figures):
        return replace(found, control_risk=None, treated_risk=None, control_mean=None)
    return replace(
        found,
        outcome=figures.outcome,
        section=figures.section,
        time_span=found.time_span or figures.time_span,
        unit=found.unit or figures.unit * (found.measure == "MD"),
    )


def _compared(
    gathered: GatheredTable,
    entry: TableEntry,
    words: str,
    facts: TrialFacts,
    order: tuple[TrialArm, ...],
) -> Compared | None:
    """The arms that an estimate's headings name; or its own and the control; or the only two."""
    arms = tuple(dict.fromkeys(gathered.arms.values())) or facts.arms
    named = list(dict.fromkeys(each.arm for each in mentions_in(words, arms)))
    own, control = gathered.arm_of(entry), control_among(arms)
    if len(named) != 2:
        if len(arms) == 2 and (gathered.in_columns or _is_of_the_trial(gathered, entry)):
            named = list(arms)
        elif own and control and own != control:
            named = [own, control]
        else:
            return None
    return in_printed_order(named[0], named[1], order)


def _is_of_the_trial(gathered: GatheredTable, entry: TableEntry) -> bool:
    """In a table that names no arms, estimates may be of risk factors."""
    notes, of_subgroups = gathered.notes, gathered.table.of_subgroups
    if gathered.arms or notes.is_other_analysis or not (of_subgroups or notes.has_outcomes):
        return False
    words = " ".join([notes.caption, *(each.text for each in entry.above())])
    if _OVER_TIME.search(words) and not _BETWEEN_ARMS.search(words) and not of_subgroups:
        return False
    is_contrast = any(re.search(SETS_AGAINST, each.text) for each in entry.beside())
    return not is_contrast and (of_subgroups or not is_about_people(entry.beside()))
