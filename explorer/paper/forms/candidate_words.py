"""A candidate in a few words, for a list to choose from."""

import re

from explorer.applet.words.effects import capitalised, with_unit
from explorer.applet.words.numbers import fixed, grouped, significant
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.doubts import scale_is_unclear
from explorer.paper.forms.catalogue import MEASURE_LABELS

_REACH = 260


def arms_of(found: Candidate) -> str:
    names = [found.treatment, found.control]
    return " against ".join(filter(None, reversed(names) if found.order else names))


def heading_of(found: Candidate) -> str:
    return capitalised(": ".join(filter(None, [found.outcome, arms_of(found)])))


def excerpt_of(found: Candidate) -> tuple[str, str, str]:
    """The source's words before, at and after the figures, cut short where they run on."""
    before = re.sub(r"\s+", " ", found.sentence[: found.span[0]]).lstrip()
    after = re.sub(r"\s+", " ", found.sentence[found.span[1] :]).rstrip()
    if len(before) > _REACH:
        before = "…" + before[-_REACH:].partition(" ")[2]
    if len(after) > _REACH:
        after = after[:_REACH].rpartition(" ")[0] + "…"
    return before, re.sub(r"\s+", " ", found.text), after


def figures_of(found: Candidate) -> str:
    if found.measure == "counts":
        counts = (found.events_a, found.n_a), (found.events_b, found.n_b)
        arms = [f"{events:,} of {size:,}" if size else f"{events:,}" for events, size in counts]
    elif found.mean_a is not None:
        arms = [f"mean {_shown(found.mean_a)}", f"mean {_shown(found.mean_b)}"]
    else:
        return _estimate(found)
    return capitalised(" against ".join(reversed(arms) if found.b_is_treated else arms))


def as_printed(number: float, decimals: int = 0) -> str:
    """With the trailing zeros that show its precision, and no digit lost."""
    shortest = significant(number, 10) if number else "0"
    return shortest if len(shortest.partition(".")[2]) >= decimals else fixed(number, decimals)


def _shown(number: float | None, decimals: int = 0) -> str:
    return grouped(as_printed(number or 0, decimals))


def _estimate(found: Candidate) -> str:
    name = MEASURE_LABELS.get(found.measure, "Ratio").split(" (")[0]
    name = "Difference in medians" if found.of_medians else name
    is_in_points = found.measure == "RD" and not scale_is_unclear(found)
    unit = found.unit[:60] or "percentage points" * is_in_points
    size = "" if found.estimate is None else with_unit(_shown(found.estimate, found.decimals), unit)
    details = [_precision(found), f"from {found.derived}" if found.derived else ""]
    brackets = f"({'; '.join(filter(None, details))})" if any(details) else ""
    return " ".join(filter(None, [name, size, "lower" if found.direction else "", brackets]))


def _precision(found: Candidate) -> str:
    level = f"{found.level:g}%" if found.level else "assumed 95%"
    limits = [_shown(each, found.decimals) for each in (found.low, found.high) if each is not None]
    if len(limits) == 2:
        return f"{level} {'credible ' * bool(found.interval)}interval {limits[0]} to {limits[1]}"
    if limits:
        side = "upper" if found.low is None else "lower"
        return f"{'one-sided ' * bool(found.sides)}{level} {side} limit {limits[0]}"
    if found.se is not None:
        return f"standard error {_shown(found.se)}"
    if found.p is not None:
        return f"P = {found.p:g}"
    return "" if found.p_below is None else f"P < {found.p_below:g}"
