"""Bare whole numbers that share an arm out between them, and so are counts of its people."""

import re
from dataclasses import replace

from explorer.paper.files.abstracts.trial_arms import TrialArm
from explorer.paper.files.result_tables.values import ArmCell

Outcome = dict[TrialArm, ArmCell]
_MOST_PARTS = 12
_FEWEST = 0.6


def with_tallies(outcomes: list[Outcome]) -> list[Outcome]:
    """The parts add up to each arm's size, or to a total that follows them."""
    outcomes = list(outcomes)
    lines: dict[object, list[int]] = {}
    for at, cells in enumerate(outcomes):
        if len(cells) > 1 and all(map(_is_whole, cells.values())):
            places = [(cell.entry.row, cell.entry.column) for cell in cells.values()]
            rows, columns = zip(*places, strict=True)
            lines.setdefault((*cells, columns if len(set(rows)) == 1 else rows), []).append(at)
    for line in lines.values():
        start = 0
        while start < len(line):
            own = line[start : start + _MOST_PARTS]
            length, sizes = _tally([outcomes[at] for at in own])
            for at in own[:length]:
                outcomes[at] = {
                    arm: replace(cell, size=sizes[arm], kinds=frozenset(["count"]), size_caution="")
                    for arm, cell in outcomes[at].items()
                }
            start += length or 1
    return outcomes


def _is_whole(cell: ArmCell) -> bool:
    figures = cell.figures
    return figures.is_whole_number and not figures.first_share


def _tally(following: list[Outcome]) -> tuple[int, dict[TrialArm, int]]:
    """How many of them, from the first, make up the whole; and each arm's whole."""
    sums = dict.fromkeys(following[0], 0)
    for length, cells in enumerate(following):
        own = {arm: int(cell.figures.first) for arm, cell in cells.items()}
        if length > 1 and own == sums and _is_total(next(iter(cells.values()))):
            # A total far below an arm's size is of the people who had any of these.
            sizes = {arm: cell.size or own[arm] for arm, cell in cells.items()}
            is_all = all(own[arm] > _FEWEST * sizes[arm] for arm in own)
            return (length, sums) if is_all else (length + 1, sizes)
        sums = {arm: sums[arm] + own[arm] for arm in sums}
        if length and all(sums[arm] == cell.size for arm, cell in cells.items()):
            return length + 1, sums
    return 0, {}


def _is_total(cell: ArmCell) -> bool:
    headings = cell.entry.headings.values()
    is_score = any(re.search("(?i)score|events|episodes|%", each.text) for each in headings)
    return not is_score and any(re.fullmatch("(?i)total|all", each.text) for each in headings)
