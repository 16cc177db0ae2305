"""What one arm's cells hold: people with an event, or a mean with its spread."""

import math
import re
from dataclasses import dataclass, replace

from explorer.paper.files.abstracts.numbers import (
    WHOLE,
    agrees_with_percentage,
    count_of,
    people_giving,
    value_of,
)
from explorer.paper.files.result_tables.cells import CellFigures
from explorer.paper.files.result_tables.layout import TableEntry

# The smallest share of an arm that a percentage is taken to be of, where some data are missing.
_FEWEST = 0.7
# From this size a paper may have used the normal curve for an arm's interval, which gives the
# larger error, by 2% at most (Cochrane Handbook, 6.5.2.2).
_LARGE = 60
_COUNTED = {"n", "no", "events"}


@dataclass(frozen=True, kw_only=True)
class ArmCell:
    """An arm's figures for one outcome, joined if the table gives each a column of its own."""

    entry: TableEntry
    figures: CellFigures
    text: str
    # What the headings of joined columns call the figures.
    kinds: frozenset[str] = frozenset()
    size: int | None = None
    # The caution for a size that the table does not give.
    size_caution: str = ""


@dataclass(frozen=True)
class ArmCount:
    """`how` is "printed", "deduced" from the percentage, or "misprinted" if that disagrees."""

    events: int
    people: int
    how: str = "printed"


def joined(entries: list[TableEntry]) -> ArmCell | None:
    """None if two cells claim the same place, so that the layout is not understood."""
    parts: dict[str, TableEntry] = {}
    for entry in entries:
        headings = [each for each in entry.beside() if not each.name] + entry.above()
        part = next((each.part for each in reversed(headings) if each.part), "")
        shape = entry.figures.shape
        if part == "no" and entry.figures.is_compound:
            continue
        if part == "n" and "n" in parts and shape == "number":
            # Under "N" and "n", the smaller is of those with the event.
            both = sorted([parts["n"], entry], key=lambda each: value_of(each.figures.first))
            parts["events"], parts["n"] = both
            continue
        if part == "no" and "events" not in parts:
            part = "n"
        elif entry.figures.is_compound:
            part = "whole" if shape != "interval" or "whole" not in parts else "limits"
        elif shape == "limits":
            part = "limits"
        elif not part and "" in parts:
            part = "share" if entry.figures.first_share else "aside" if shape == "aside" else ""
        if parts.setdefault(part, entry) is not entry:
            return None
    first = {part: entry.figures.first for part, entry in parts.items()}
    text = " ".join(entry.cell.text for entry in entries)
    # A program that saves a table may give every number a decimal point.
    first |= {part: re.sub(r"\.0+$", "", first[part]) for part in first.keys() & _COUNTED}
    counted = {part: count_of(each) for part, each in first.items() if re.fullmatch(WHOLE, each)}
    size = counted.get("n")
    if "no" in counted:
        size = counted["no"] + counted["events"] if "events" in counted else None
    if whole := parts.get("whole"):
        return ArmCell(entry=whole, figures=whole.figures, text=whole.cell.text, size=size)
    centre = next((part for part in ("mean", "", "events", "count", "n") if part in parts), None)
    if centre is None:
        only = parts.get("share")
        return (
            None
            if only is None
            else ArmCell(entry=only, figures=replace(only.figures, first_share="%"), text=text)
        )
    figures, kinds = parts[centre].figures, frozenset[str]()
    second = next((part for part in ("sd", "se", "share", "aside") if part in parts), None)
    if second:
        is_share = second == "share" or (parts[second].figures.first_share and centre != "mean")
        figures = CellFigures(
            shape="bracket",
            first=first[centre],
            second=first[second],
            second_share="%" * bool(is_share),
        )
        kinds = frozenset([second]) & {"sd", "se"}
    elif limits := parts.get("limits") or ("low" in parts and parts.get("high")):
        low, high = limits.figures.low or first["low"], limits.figures.high or first["high"]
        figures = replace(figures, shape="interval", low=low, high=high)
        kinds = frozenset().union(*(each.kinds for each in limits.above()))
    elif centre in ("events", "count"):
        kinds = frozenset(["count"])
        if size and first[centre].isdigit():
            figures = replace(figures, shape="fraction", first=first[centre], second=str(size))
    if centre == "mean":
        kinds |= {"mean"}
    return ArmCell(
        entry=parts[centre],
        figures=figures,
        text=text,
        kinds=kinds,
        size=None if centre == "n" else size,
    )


def count_in(cell: ArmCell, *, is_said: bool) -> ArmCount | None:
    """A count that its percentage bears out or, if the table `is_said` to hold counts, any."""
    figures, size = cell.figures, cell.size
    if figures.shape in ("fraction", "share_first"):
        return _fraction(figures, size, is_said=is_said)
    if figures.shape == "number" and re.fullmatch(r"\d+", figures.first):
        is_count = figures.first == "0" or (is_said and not figures.first_share)
        return (
            ArmCount(int(figures.first), size)
            if size and is_count and int(figures.first) <= size
            else None
        )
    if (
        figures.shape != "bracket"
        or figures.named
        or (figures.first_share and figures.second_share)
    ):
        return None
    ways = [(figures.first, figures.second)] * (not figures.first_share)
    ways += [(figures.second, figures.first)] * (not figures.second_share)
    ways = [(count, share) for count, share in ways if re.fullmatch(r"\d+(?:,\d{3})*", count)]
    for place, (count, share) in enumerate(ways):
        is_likely = place == 0 or (is_said and count != "0")
        if size and is_likely and _agrees(count_of(count), size, share):
            return ArmCount(count_of(count), size)
    if not ways or not (is_said or figures.first_share or figures.second_share):
        return None
    return _with_other_size(count_of(ways[0][0]), ways[0][1], size)


def _agrees(events: int, people: int, share: str) -> bool:
    if share.startswith("<"):
        return 100 * events < value_of(share) * people
    return events <= people and agrees_with_percentage(events, people, share)


def _fraction(figures: CellFigures, size: int | None, *, is_said: bool) -> ArmCount | None:
    """Unlike "14/8", for men and women."""
    events, people = count_of(figures.first), count_of(figures.second)
    if events > people or people < 2:
        return None
    if figures.share:
        return ArmCount(
            events, people, "printed" if _agrees(events, people, figures.share) else "misprinted"
        )
    is_arm = (
        _FEWEST * size <= people <= size and (events + people != size or not events)
        if size
        else is_said or people > 10
    )
    return ArmCount(events, people) if is_arm else None


def _with_other_size(events: int, share: str, size: int | None) -> ArmCount | None:
    """The number of people that gives the percentage. Several may, if the arm's size is near."""
    if share.startswith("<") or not events or not 0 < value_of(share) <= 100:
        return None
    near = round(100 * events / value_of(share))
    fitting = people_giving(events, share)
    fitting = [n for n in fitting if size is None or _FEWEST * size <= n <= size]
    if len(fitting) == 1 or (fitting and size and "." in share):
        return ArmCount(events, min(fitting, key=lambda n: abs(n - near)), "deduced")
    is_near = size and events <= size and _FEWEST * size <= near <= size / _FEWEST
    return ArmCount(events, size, "misprinted") if size and is_near else None


def spread_of(cell: ArmCell, level: float) -> float | None:
    """As printed or, from an interval at this `level`, the standard error."""
    figures = cell.figures
    if figures.shape != "interval":
        return None if figures.second.startswith("<") else value_of(figures.second)
    from scipy.special import stdtrit

    low, mean, high = map(value_of, (figures.low, figures.first, figures.high))
    rounding = 10 ** -len(figures.low.partition(".")[2])
    if not low < mean < high or abs(low + high - 2 * mean) > 0.1 * (high - low) + 2 * rounding:
        return None
    freedom = cell.size - 1 if cell.size and 1 < cell.size < _LARGE else math.inf
    return float(f"{(high - low) / 2 / stdtrit(freedom, (1 + level / 100) / 2):.5g}")
