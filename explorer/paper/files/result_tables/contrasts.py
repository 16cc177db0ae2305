"""Two arms' cells as one result: people with an event, or means."""

import math
import re
from dataclasses import replace
from typing import Literal

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.numbers import count_of, last_place, value_of
from explorer.paper.files.abstracts.words import HARMS, PEOPLE
from explorer.paper.files.by_arm import from_percentages, spread_shown_by
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.result_tables.headings import kinds_in
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.notes import TableNotes
from explorer.paper.files.result_tables.values import ArmCell, count_in, spread_of

Both = tuple[ArmCell, ArmCell]
Kinds = frozenset[str]
_AVERAGES = frozenset(["mean", "median", "sd", "se"])
NO_SPREAD = "The averages have no spread that can be used."
# In standard errors.
_FAR = 6
_OF_ONE = ("number", "bracket", "interval")
_OF_PEOPLE = re.compile(
    rf"(?i)\brates?\b|incidence|mortality|death|admi[ts]|proportion|prevalence|{PEOPLE}"
)
_NOT_OF_PEOPLE = re.compile(
    r"(?i)\b(?:number|no\.?|total) of (?:\w+ ){0,2}(?:events|episodes|AEs|visits|doses|days)|"
    r"kaplan|survival|estimate|cumulative|per (?:\d|year|person|patient)|(?<!adverse )\bevents$|"
    r"^total (?:\w+ )?(?:events|\w*AEs)|\bepisodes of|^days\b|(?:person|patient)-|"
    r"/ ?(?:100|y(?:ea)?r)|sensitivity$|specificity|predictive value|[a-z]-years"
)
# Unlike the signs in "2% gel" and "95% CI".
_IN_PER_CENT = re.compile(r"(?<!\d)(?<!\d )%")
_OVER_TIME = re.compile(r"(?i)kaplan|\bK-?M\b|cumulative (?:incidence|event|risk)")
_AMOUNT = re.compile(r"(?i)\((?!n ?=)|, [a-z]|score|dose|time|duration|number of|scale|index")
_IN_UNITS = re.compile(
    r"(?i)(?:, | \()(?:days|hours|h|min(?:utes)?|weeks|months|years|points|"
    r"[km]?g|[cm]m|ml|mm ?Hg)\)?$"
)
_EVENT = re.compile(
    r"(?i)\b(?:nausea|vomiting|hypotension|bradycardia|pruritus|shivering|headache|dizziness|"
    r"deaths?|died|infection|recurrence|relapse|complications?)\b"
)
_OF_MEANS = re.compile(r"(?i)chang|score|Δ|∆")
_SIZE_OF_EFFECT = re.compile(r"(?i:effect size|cohen|hedges)|\b(?:[dg]|ES) \(")
# One person may have several.
_RECURRING = re.compile(r"(?i)admissions|hospitali[sz]ations|visits|exacerbations|attacks|\bfalls")
_YES_AND_NO = re.compile(r"(?i)\b(?:yes ?/ ?no|y ?/ ?n)\b")
# As in "left/right", whose figures are two counts.
_TWO_WAYS = re.compile(r"(?i)(?<!\bn)(?<!\bno\.)(?<=[a-z]) ?[/:] ?(?!total)[a-z]")


def from_cells(cells: Both, notes: TableNotes) -> Candidate | None:
    """Means come with `spread_a` and `spread_b`, and with their kind in `derived` if it is said."""
    near, shapes = _kinds_near(cells[0], notes), {cell.figures.shape for cell in cells}
    if near and (other := _kinds_near(cells[1], notes)) and not near & other:
        return None
    words = " ".join(each.text for each in cells[0].entry.headings.values())
    if shapes == {"interval"} and (counts := _from_shares_with_limits(cells, words, notes)):
        return counts
    # A heading that says "mean" may stand over rows of counts too.
    are_counts = any(map(_has_share, cells)) or all(map(_is_borne_out, cells))
    # Small whole means often agree with their SDs as a count does with its percentage.
    are_small = all(
        each.figures.shape == "bracket" and len(each.figures.first) < 2 for each in cells
    )
    said = near or (notes.kinds if are_small and not notes.is_of_harms else near)
    has_unit = any(_IN_UNITS.search(each.name) for each in cells[0].entry.beside()[-1:])
    said = Kinds(["mean"]) if has_unit and not near else said
    if "plus_minus" not in shapes and (are_counts or "count" in said or not said & _AVERAGES):
        is_said = _says_counts(near, notes, shapes, words) and not _NOT_OF_PEOPLE.search(words)
        is_guessed = cells[0].size_caution == doubts.EQUAL_ARMS and not any(
            map(_is_borne_out, cells)
        )
        sure = (replace(cells[0], size=None), replace(cells[1], size=None)) if is_guessed else cells
        found = _counts(sure, words, is_said=are_counts or is_said)
        if (
            found
            and doubts.DEDUCED in found.cautions
            and _OVER_TIME.search(notes.text + notes.caption)
        ):
            # Such percentages are estimates, and say nothing of the number of people.
            first, second = (cell.size for cell in cells)
            return replace(found, n_a=first, n_b=second, cautions=()) if first and second else None
        if found or are_counts or "count" in near:
            return found
    means = _means(cells, near, notes) if len(shapes) == 1 else None
    return means or _bare_averages(cells, near if near - {"mean"} else near | notes.kinds, words)


def _kinds_near(cell: ArmCell, notes: TableNotes) -> Kinds:
    """What the nearest words say: the cell's own, its row's, its column's, its section's."""
    beside, footnote = cell.entry.beside(), notes.said_at(cell.entry.cell.marks)
    said = [kinds_in(cell.figures.named), kinds_in(footnote), cell.kinds]
    for heading in [*beside[-1:], *reversed(cell.entry.above()), *reversed(beside[:-1])]:
        said += [heading.kinds, kinds_in(notes.said_at(heading.marks))]
    found = Kinds()
    for kinds in said:
        found |= kinds if cell.figures.shape == "interval" else kinds - {"ci"}
        if found - {"mean"}:
            break
    return found


def _has_share(cell: ArmCell) -> bool:
    return bool(cell.figures.second_share and not cell.figures.first_share)


def _is_borne_out(cell: ArmCell) -> bool:
    """A percentage that agrees to a decimal is no SD."""
    is_fine = cell.figures.shape == "bracket" and "." in cell.figures.second
    return is_fine and cell.figures.first != "0" and bool(count_in(cell, is_said=False))


def _says_counts(near: Kinds, notes: TableNotes, shapes: set[str], words: str) -> bool:
    if near:
        return "count" in near
    # Among means with their spread, a whole number with no unit is one of the counts.
    is_left_over = "count" in notes.kinds and not _AMOUNT.search(words)
    is_event = _EVENT.search(words) and not _AMOUNT.search(words) and "%" not in notes.caption
    if (notes.is_of_harms or is_left_over or is_event) and shapes == {"number"}:
        return True
    return ("count" in notes.kinds or notes.is_of_harms) and not notes.kinds & _AVERAGES


def _counts(cells: Both, words: str, *, is_said: bool) -> Candidate | None:
    first, second = (cell.figures for cell in cells)
    if first.shape == second.shape == "number":
        if (first.first_share and second.first_share) or (
            _IN_PER_CENT.search(words) and not is_said
        ):
            # Few tenths of a per cent are a whole number of people in a small arm.
            has_tenths = re.search(r"\.0?[1-9]", f"{first.first} {second.first}")
            is_telling = has_tenths and all((each.size or 999) < 150 for each in cells)
            are_people = is_telling or _OF_PEOPLE.search(words) or HARMS.search(words)
            return _from_shares(*cells) if are_people and not _NOT_OF_PEOPLE.search(words) else None
        if not is_said or (_RECURRING.search(words) and not re.search(f"(?i){PEOPLE}", words)):
            return None
    if first.shape == second.shape == "fraction" and _YES_AND_NO.search(words):
        cells = _out_of_both(cells[0]), _out_of_both(cells[1])
    elif first.shape == "fraction" and not first.share and _TWO_WAYS.search(words):
        return None
    a, b = (count_in(cell, is_said=is_said) for cell in cells)
    if a is None or b is None:
        return None
    if (a.events, b.events) == (a.people, b.people) and re.search(r"(?i)\btotal\b", words):
        return None
    found = Candidate(
        measure="counts", events_a=a.events, n_a=a.people, events_b=b.events, n_b=b.people
    )
    if "misprinted" in (a.how, b.how):
        return replace(found, warn="percentage does not match count", needs=doubts.MISCOUNTED)
    if "deduced" in (a.how, b.how):
        return replace(found, cautions=(doubts.DEDUCED,))
    return _noting_sizes(found, cells[0]) if first.shape == "number" else found


def _noting_sizes(found: Candidate, cell: ArmCell) -> Candidate:
    is_noted = bool(cell.size and cell.size_caution)
    return replace(found, cautions=found.cautions + (cell.size_caution,) * is_noted)


def _out_of_both(cell: ArmCell) -> ArmCell:
    people = count_of(cell.figures.first) + count_of(cell.figures.second)
    return replace(cell, figures=replace(cell.figures, second=str(people), share=""), size=people)


def _from_shares(first: ArmCell, second: ArmCell) -> Candidate | None:
    printed = first.figures.first, second.figures.first
    if not (first.size and second.size) or "-" in "".join(printed):
        return None
    shares = Candidate(
        measure="counts",
        percent_a=value_of(printed[0]),
        percent_b=value_of(printed[1]),
        n_a=first.size,
        n_b=second.size,
        decimals=max(len(each.partition(".")[2]) for each in printed),
    )
    found = from_percentages(shares)
    return None if found.events_a is None else found


def _from_shares_with_limits(cells: Both, words: str, notes: TableNotes) -> Candidate | None:
    """Only a percentage of the whole arm has an interval of just this width."""
    is_share = _IN_PER_CENT.search(words) or cells[0].figures.first_share
    if not is_share or _NOT_OF_PEOPLE.search(words) or _OVER_TIME.search(notes.text):
        return None
    for cell in cells:
        share, low, high = map(value_of, (cell.figures.first, cell.figures.low, cell.figures.high))
        if not (cell.size and 0 <= low <= share <= high <= 100):
            return None
        # Agresti and Coull's.
        near = (share * cell.size + 200) / (cell.size + 4)
        if not 0.7 < (high - low) / (3.92 * math.sqrt(near * (100 - near) / (cell.size + 4))) < 1.2:
            return None
    return None if _OF_MEANS.search(words) or "mean" in kinds_in(words) else _from_shares(*cells)


def _means(cells: Both, near: Kinds, notes: TableNotes) -> Candidate | None:
    first, second = cells
    kinds = near if near - {"mean"} else near | notes.kinds
    if not _are_means(cells, near, kinds, notes):
        return None
    level = notes.level_for(first.entry) or 95
    spreads = spread_of(first, level), spread_of(second, level)
    if not all(spreads):
        return None
    has_limits, said = first.figures.shape == "interval", kinds & {"sd", "se"}
    found = Candidate(
        measure="MD",
        mean_a=value_of(first.figures.first),
        mean_b=value_of(second.figures.first),
        spread_a=spreads[0],
        spread_b=spreads[1],
        n_a=first.size,
        n_b=second.size,
        derived="se" if has_limits else min(said) if len(said) == 1 else "",
        cautions=(doubts.FROM_INTERVALS,) * has_limits,
    )
    return _noting_sizes(found, first)


def _bare_averages(cells: Both, kinds: Kinds, words: str) -> Candidate | None:
    """They are no result, but show what the row's difference is of, and which way round."""
    is_share = "%" in words or any(cell.figures.first_share for cell in cells)
    is_fall = any(cell.figures.first.startswith("-") for cell in cells)
    is_said = kinds & {"mean", "median"} or _OF_MEANS.search(words) or is_fall
    if is_share or not is_said or not all(cell.figures.shape in _OF_ONE for cell in cells):
        return None
    first, second = (value_of(cell.figures.first) for cell in cells)
    of_medians: Literal[True] | None = True if "median" in kinds else None
    return Candidate(
        measure="MD", mean_a=first, mean_b=second, of_medians=of_medians, needs=NO_SPREAD
    )


def _are_means(cells: Both, near: Kinds, kinds: Kinds, notes: TableNotes) -> bool:
    """`kinds` are those that may hold for these cells, and `near` those that surely do."""
    figures = cells[0].figures
    is_total = any(
        re.search(r"(?i)\b(?:n|no\.|total) \(mean", h.text) for h in cells[0].entry.beside()
    )
    if is_total or ("median" in near and "mean" not in near):
        return False
    if figures.shape == "interval":
        above = " ".join(each.text for each in cells[0].entry.above())
        words = " ".join(each.text for each in cells[0].entry.headings.values())
        is_mean = "mean" in kinds | notes.kinds or (
            _OF_MEANS.search(words) and not _OF_PEOPLE.search(words)
        )
        is_other = "median" in kinds or figures.first_share or _SIZE_OF_EFFECT.search(above)
        return "ci" in kinds | kinds_in(above) and bool(is_mean) and not is_other
    if figures.shape != "bracket":
        return figures.shape == "plus_minus"
    if not near & _AVERAGES and notes.brackets_may_hold_medians:
        return False
    if figures.first_share and figures.second.isdigit() and not kinds & _AVERAGES:
        return False
    are_whole = all("." not in cell.figures.first for cell in cells)
    # Where a table has several kinds, "12 (5)" could be a count or a median.
    could_be_counts = "count" in kinds and all(map(_is_near_its_share, cells))
    # In a row by itself, "SD" is stable disease.
    if are_whole and near == {"sd"} and not any(each.name for each in cells[0].entry.beside()[-1:]):
        return "mean" in notes.kinds and not all(map(_is_near_its_share, cells))
    if are_whole and not near and ("median" in kinds or could_be_counts):
        return False
    are_too_many = all(cell.size and value_of(cell.figures.first) > 2 * cell.size for cell in cells)
    is_amount = not are_whole or (are_too_many and not notes.is_of_harms)
    return bool(kinds & {"mean", "sd", "se"}) or (is_amount and not kinds)


def _is_near_its_share(cell: ArmCell) -> bool:
    share = value_of(cell.figures.second)
    own = 100 * value_of(cell.figures.first) / cell.size if cell.size else share
    return abs(own - share) < 0.3 * share + 1


def spread_by_test(means: Candidate, test: TableEntry) -> str:
    printed, is_bound = test.figures.first, test.cell.text.lstrip("*Pp ")[:1] in "<>≤≥"
    if is_bound or not printed:
        return ""
    return spread_shown_by(means, value_of(printed), last_place(printed))


def is_belied_by(means: Candidate, tests: list[TableEntry]) -> bool:
    """Whether their spreads, as SDs, put the arms far apart where no test of the row does."""
    if not (tests and means.n_a and means.n_b and means.spread_a and means.spread_b):
        return False
    error = math.sqrt(means.spread_a**2 / means.n_a + means.spread_b**2 / means.n_b)
    is_far = abs((means.mean_a or 0) - (means.mean_b or 0)) > _FAR * error
    return is_far and all(0.05 < value_of(each.figures.first) <= 1 for each in tests)
