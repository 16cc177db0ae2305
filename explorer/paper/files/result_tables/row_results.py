"""Two arms' figures in a table as one result, with its name and the kind of its spreads."""

from collections import Counter
from dataclasses import dataclass, replace

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.comparisons import Compared
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.by_arm import as_means
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.result_tables import naming
from explorer.paper.files.result_tables.contrasts import (
    Both,
    is_belied_by,
    spread_by_test,
)
from explorer.paper.files.result_tables.gathering import GatheredTable
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.table_arms import name_of
from explorer.paper.files.result_tables.unequal_start import allowing_for_start


@dataclass(frozen=True)
class RowResult:
    row: int
    pair: Compared
    found: Candidate
    # Each arm's mean at the start, if the table has both.
    start: tuple[float, float] | None = None

    def offered(self, facts: TrialFacts, *, has_estimate: bool) -> list[Candidate]:
        """With its arms' names and cautions, after any estimate that allows for the start."""
        found = self.found
        if found.is_by_arm:
            cautions = facts.design.cautions_for_arms + (doubts.PREFER_ESTIMATE,) * has_estimate
            found = replace(found, cautions=found.cautions + cautions)
        own = allowing_for_start(found, self.start) if self.start and not has_estimate else [found]
        return list(map(self.pair.naming, own))


def row_result(gathered: GatheredTable, both: Both, pair: Compared, found: Candidate) -> RowResult:
    entry = both[0].entry
    arms = [cell.entry.headings[gathered.place] for cell in both]
    figures = [f"{cell.text} ({arm.text})" for cell, arm in zip(both, arms, strict=True)]
    # An arm's own heading may add a time, or the word "change".
    is_change = arms[0].name != name_of(arms[0]) and not arms[0].time
    above = gathered.without_arm(entry, entry.above())
    time = arms[0].time * bool(arms[1].time == arms[0].time or not gathered.in_columns)
    above.append(replace(arms[0], name="change" * is_change, time=time))
    found = naming.labelled(found, gathered, entry, above, " against ".join(figures))
    first, second = map(gathered.mean_at_start, both)
    start = None if first is None or second is None else (first, second)
    return RowResult(entry.row, pair, found, start)


def with_spreads(by_arm: list[RowResult], gathered: GatheredTable, usual: str) -> list[RowResult]:
    """What the table calls its spreads stands, unless its P values say otherwise."""
    shown = _spread_by_tests(by_arm, gathered)

    def settled(found: Candidate, tests: list[TableEntry]) -> Candidate:
        said = found.derived
        is_disputed = (
            said and shown not in ("", said) and doubts.FROM_INTERVALS not in found.cautions
        )
        kind = "" if is_disputed else said or shown or usual
        return as_means(found, "" if kind == "sd" and is_belied_by(found, tests) else kind)

    return [
        each
        if each.found.mean_a is None
        else replace(each, found=settled(each.found, gathered.p_values[each.row]))
        for each in by_arm
    ]


def _spread_by_tests(by_arm: list[RowResult], gathered: GatheredTable) -> str:
    """From the rows that have one pair of means and one P value, if they agree."""
    in_row = Counter(each.row for each in by_arm)
    votes = Counter(
        spread_by_test(each.found, gathered.p_values[each.row][0])
        for each in by_arm
        if each.found.mean_a is not None
        and in_row[each.row] == len(gathered.p_values[each.row]) == 1
    )
    kind, other = ("sd", "se") if votes["sd"] >= votes["se"] else ("se", "sd")
    return kind if votes[kind] >= 2 + 3 * votes[other] and 2 * votes[kind] >= votes[""] else ""
