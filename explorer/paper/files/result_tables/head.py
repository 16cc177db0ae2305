"""A table's rows of headings, and what they say over each column."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise

from explorer.paper.files.abstracts.controls import rank_as_control
from explorer.paper.files.documents import PrintedCell
from explorer.paper.files.result_tables.cells import figures_in
from explorer.paper.files.result_tables.headings import GIVES_SIZES, Heading, as_arm, heading_of

Line = Sequence[PrintedCell]
_MOST_ROWS = 14
_UNITS = r"\b((?:min(?:ute)?|h|hour|day|week|month|year)s?)\b"
_UNIT_OF_TIME = re.compile(f"(?i)(?<!/)(?<!per ){_UNITS}")
# In the corner, beside a row of bare numbers.
_TIME_IN = re.compile(rf"(?i)(?:time\W+)?{_UNITS}\W*")
_DOSE = re.compile(r"\d[\d./,]*(?: \d{3})?(?: ?(?:[mµμ]c?g|g|IU|U|m[lL])\b.{0,12})?")
_OVER_ALL = re.compile(r"(?i)(?:(?:treatment|study) )?(?:groups?|arms?)|")


def depth_of_head(rows: list[list[PrintedCell]], marked: int) -> int:
    """A row of bare numbers is a heading, as of weeks, if the file marks it or it has no label."""
    depth = min(len(rows), _MOST_ROWS)
    for place, row in enumerate(rows[:depth]):
        found = (figures_in(cell.text) for cell in row if cell is not row[0])
        figures = [each for each in found if each and each.shape != "size"]
        may_be_heading = place <= 3 and (
            place < max(marked, 1) or not row[0].text or row[0] is rows[place - 1][0]
        )
        may_be_heading &= not any(GIVES_SIZES.fullmatch(cell.text) for cell in row[:2])
        if figures and (any(each.is_compound for each in figures) or not may_be_heading):
            depth = place
            break
    while depth > 1 and _opens_section(rows[depth - 1], rows[depth - 2]):
        depth -= 1
    return depth


def _opens_section(row: Line, above: Line) -> bool:
    """The first section's name, or its row of sizes, stands between headings and figures."""
    others = [cell for cell in row if cell is not row[0] and cell.text]
    if not row[0].text or row[0] is above[0] or (others and not above[0].text):
        return False
    return all(figures_in(cell.text) for cell in others)


def column_headings(head: list[list[PrintedCell]], stubs: int) -> list[dict[str, Heading]]:
    """For each column, by place. The first `stubs` columns hold the rows' labels."""
    for at in reversed(range(len(head))):
        _spread(head[at], head[at + 1 :], stubs)
    reach: dict[PrintedCell, set[int]] = {cell: set() for row in head for cell in row}
    for row in head:
        for column in range(stubs, len(row)):
            reach[row[column]].add(column)
    columns, unit = [], _TIME_IN.fullmatch(head[-1][0].text)
    for cells in zip(*head, strict=True):
        # Lines over the same columns are one heading, as are "Placebo" and "(n = 50)".
        filled = dict.fromkeys(cell for cell in cells if cell.text)
        levels = [reduce(PrintedCell.followed_by, same) for _, same in groupby(filled, reach.get)]
        # Copies, since one word may be the arm at one level and something else at the next.
        own = _with_numbers_explained([replace(heading_of(c.text, c.marks)) for c in levels])
        if unit and own and re.fullmatch(r"[\d.]+", own[-1].text):
            own[-1] = heading_of(f"{own[-1].text} {unit[1].lower()}")
        columns.append({f"column {at}": each for at, each in enumerate(own)})
    columns = _with_sizes_joined(_with_doses_named(columns), stubs)
    for before, headings in pairwise(columns):
        headings |= _as_part_of(before, headings)
    return columns


def _with_sizes_joined(columns: list[dict[str, Heading]], stubs: int) -> list[dict[str, Heading]]:
    """Under one row of headings, each arm may have a column of sizes after it, or each before."""
    places = [
        at
        for at, each in enumerate(columns)
        if [(h.part, h.name) for h in each.values()] == [("n", "")]
    ]
    if len(places) < 2 or any(later - at != 2 for at, later in pairwise(places)):
        return columns
    step = {stubs: 1, stubs + 1: -1}.get(places[0], 0)
    arms = {at: columns[at + step] for at in places if step and at + step < len(columns)}
    sized = {
        at: arm | {"column 1": columns[at]["column 0"]}
        for at, arm in arms.items()
        if len(arm) == 1 and arm["column 0"].name
    }
    return [sized.get(at, each) for at, each in enumerate(columns)]


def _with_doses_named(columns: list[dict[str, Heading]]) -> list[dict[str, Heading]]:
    """Beside a control with one heading, each dose under a drug's name is an arm."""
    if not any(len(each) == 1 and rank_as_control(each["column 0"].name) for each in columns):
        return columns
    doses: dict[str, list[int]] = {}
    for at, headings in enumerate(columns):
        if (drug := headings.get("column 0")) and drug.name and not drug.time:
            doses.setdefault(drug.name, []).append(at)
    columns = list(columns)
    for places in doses.values():
        lower = [list(columns[at].values())[1:] for at in places]
        if all(each and _DOSE.fullmatch(each[0].name) for each in lower):
            for at, (dose, *rest) in zip(places, lower, strict=True):
                own = [_as_dose_of(columns[at]["column 0"], dose), *rest]
                columns[at] = {f"column {level}": each for level, each in enumerate(own)}
    return columns


def _as_dose_of(drug: Heading, dose: Heading) -> Heading:
    name, _, unit = re.sub(r" groups?$", "", drug.name).partition(", ")
    return replace(dose, name=f"{name} {dose.name} {unit}".strip(), text=f"{drug.text} {dose.text}")


def _with_numbers_explained(headings: list[Heading]) -> list[Heading]:
    """As "6" is by "Hours after surgery" over it, and "A" by "Group"."""
    for at, (upper, lower) in enumerate(pairwise(headings)):
        if (unit := _UNIT_OF_TIME.search(upper.text)) and re.fullmatch(r"[\d.]+", lower.text):
            headings[at : at + 2] = (
                replace(upper, name="", time="", is_baseline=False),
                heading_of(f"{lower.text} {unit[0].lower()}"),
            )
        elif upper.name and _OVER_ALL.fullmatch(upper.name):
            headings[at + 1] = as_arm(lower)
    return headings


def _spread(row: list[PrintedCell], lower: list[list[PrintedCell]], stubs: int) -> None:
    """Copies and PDF files lose which columns a heading spans. Those below repeat, and show it."""
    below = {
        column: re.sub(r"(?<==) ?\d+", "", words)
        for column in range(stubs, len(row))
        if (words := " ".join(each[column].text for each in lower).strip())
    }
    names = list(below.values())
    first = next((each for each in names if names.count(each) > 1), None)
    starts = [column for column, words in below.items() if words == first]
    ends = [*starts[1:], 2 * starts[-1] - starts[-2]] if starts else []
    blocks = [[at for at in below if a <= at < b] for a, b in zip(starts, ends, strict=True)]
    for block in [list(below)] if _is_over_all(row, list(below)) else blocks:
        # A heading that reaches down to the figures is its own column's.
        named = {row[at] for at in block if row[at].text and row[at] is not lower[-1][at]}
        for column in block if len(named) == 1 else ():
            row[column] = row[column] if row[column].text else next(iter(named))


def _is_over_all(row: Line, columns: list[int]) -> bool:
    """A row's only heading is, if it stands in the middle of many or names nothing."""
    covered = [place for place, column in enumerate(columns) if row[column].text]
    if len({row[columns[place]] for place in covered}) != 1:
        return False
    is_centred = len(columns) > 3 and abs(covered[0] + covered[-1] - len(columns) + 1) <= 1
    own = heading_of(row[columns[covered[0]]].text)
    return is_centred or bool(_OVER_ALL.fullmatch(own.name) and not own.size and not own.time)


def _as_part_of(before: dict[str, Heading], headings: dict[str, Heading]) -> dict[str, Heading]:
    """As in "Odds ratio | 95% CI": a column of spreads belongs with the one before it."""
    if not before or not headings:
        return {}
    own, last = headings[max(headings)], before[max(before)]
    differing = [place for place in headings if headings[place] != before.get(place)]
    is_limit = own.part in ("low", "high") and not any(headings[at].name for at in differing)
    is_spread = own.part in ("sd", "se", "ci", "share") and len(differing) == 1
    if own.name or last.is_test or not (is_limit or is_spread):
        return {}
    text = " ".join([last.text, *(headings[place].text for place in differing)])
    kinds = last.kinds.union(*(headings[place].kinds for place in differing))
    return headings | before | {max(before): replace(last, text=text, kinds=kinds, part=own.part)}
