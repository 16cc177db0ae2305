"""A non-inferiority margin, given only to results on its own scale."""

import re
from dataclasses import dataclass, replace

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.numbers import NUMBER, figure_at
from explorer.paper.files.abstracts.setting import PERCENTAGES
from explorer.paper.files.candidates import Candidate

NON_INFERIORITY = re.compile(r"(?i)non-?inferior")
_MARGIN = re.compile(
    r"(?i)\bmargin(?: (?:for|of) non-?inferiority)?"
    r"(?: for the [^.;()]{1,120}?(?=(?: was|,) -?\d))?"
    r"(?: of| was| was set (?:at|to)| set at| was (?:pre-?)?(?:specified|defined) as|,|:| =)? \(?"
    rf"(?:an? (?:\w+ ){{1,3}}of )?(?P<after>{NUMBER})|"
    rf"(?<![\w.])(?P<before>{NUMBER})(?:%|[- ]percentage[- ]points?)? "
    r"(?:non-?inferiority margin|(?<=[%st] )margin)"
)


@dataclass(frozen=True)
class Margin:
    size: float
    unit: str

    @property
    def could_be_ratio(self) -> bool:
        return not self.unit and 0.5 <= self.size < 3 and self.size != 1


def margin_in(text: str) -> Margin | None:
    match = _MARGIN.search(text)
    if match is None or "relative" in text[max(0, match.start() - 30) : match.end() + 12].replace(
        "relative risk", ""
    ):
        return None
    figure = figure_at(text, *match.span("after" if match["after"] else "before"))
    return Margin(figure.value, figure.unit)


def with_margin(candidate: Candidate, margin: Margin | None, measures: set[str]) -> Candidate:
    """`measures` are those of the estimates in the same sentence."""
    if margin is None:
        return candidate
    is_ratio = margin.could_be_ratio and bool(measures.intersection(RATIOS))
    in_points = margin.unit in PERCENTAGES or (
        not margin.unit and "RD" in measures and abs(margin.size) >= 1 and not is_ratio
    )
    if candidate.measure == "counts":
        measure = "RD" if in_points else "OR" if "OR" in measures else "RR"
        fits = in_points or is_ratio
        return replace(candidate, margin_for_counts=(measure, margin.size) if fits else None)
    if candidate.measure in RATIOS:
        fits = is_ratio
    elif candidate.measure == "RD":
        fits = in_points or not (margin.unit or candidate.unit or is_ratio)
    else:
        fits = not is_ratio and (not margin.unit or candidate.measure == "MD")
    return replace(candidate, margin=margin.size) if fits else candidate
