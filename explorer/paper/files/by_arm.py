"""Results made from each arm's own figures, whether prose or a table printed them."""

import math
from dataclasses import replace

from explorer.applet.reader.numerics import normal_quantile
from explorer.paper.files import doubts
from explorer.paper.files.candidates import Candidate

NEEDS_SIZES = "Add the number of people in each arm."


def as_means(figures: Candidate, kind: str) -> Candidate:
    """`figures` holds two means with their spreads, whose `kind` is "sd", "se" or unknown."""
    gap = round((figures.mean_a or 0) - (figures.mean_b or 0), 10)
    found = replace(figures, estimate=gap, derived="arm summaries")
    if not kind:
        return replace(found, needs=doubts.SD_OR_SE)
    spreads = figures.spread_a, figures.spread_b
    found = replace(found, spread_a=None, spread_b=None)
    if kind == "se":
        return _with_deviations(replace(found, se_a=spreads[0], se_b=spreads[1]))
    needs = found.needs or NEEDS_SIZES * (not found.n_a or not found.n_b)
    return replace(found, sd_a=spreads[0], sd_b=spreads[1], needs=needs)


def spread_shown_by(means: Candidate, p: float, last_place: float) -> str:
    """Whether their P value is that of "sd" or of "se". Empty unless it clearly is one's."""
    if not (means.n_a and means.n_b and 0.001 <= p <= 0.9 and last_place < 0.1):
        return ""
    a, b = means.spread_a or 0, means.spread_b or 0
    errors = {"sd": math.sqrt(a**2 / means.n_a + b**2 / means.n_b), "se": math.hypot(a, b)}
    implied = abs((means.mean_a or 0) - (means.mean_b or 0)) / -normal_quantile(p / 2)
    close = [kind for kind, error in errors.items() if 0.7 * error < implied < 1.5 * error]
    return close[0] if len(close) == 1 else ""


def with_sizes(found: Candidate, first: int, second: int) -> Candidate:
    """With the sizes that the paper gives for the whole arms."""
    sized = replace(found, n_a=first, n_b=second)
    if found.measure == "counts":
        return from_percentages(sized)
    needs = "" if found.needs == NEEDS_SIZES else found.needs
    cautions = (*found.cautions, doubts.SIZES_ELSEWHERE)
    return _with_deviations(replace(sized, needs=needs, cautions=cautions))


def from_percentages(found: Candidate) -> Candidate:
    """With no events if no whole numbers of people give these percentages."""
    arms = [(found.percent_a or 0, found.n_a or 1), (found.percent_b or 0, found.n_b or 1)]
    events = [round(share * size / 100) for share, size in arms]
    for count, (share, size) in zip(events, arms, strict=True):
        if share > 100 or abs(100 * count / size - share) > 0.51 * 10**-found.decimals:
            return found
    return replace(
        found,
        events_a=events[0],
        events_b=events[1],
        derived="percentages",
        cautions=(*found.cautions, doubts.FROM_PERCENTAGES),
    )


def _with_deviations(found: Candidate) -> Candidate:
    if not (found.se_a and found.se_b and found.n_a and found.n_b):
        return found
    return replace(
        found,
        sd_a=float(f"{found.se_a * math.sqrt(found.n_a):.6g}"),
        sd_b=float(f"{found.se_b * math.sqrt(found.n_b):.6g}"),
    )
