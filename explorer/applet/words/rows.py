"""One outcome as a line of the table: without, with, the difference, and whether it matters."""

from dataclasses import dataclass

from explorer.applet.reader.arms import risk_measure
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Finding, compares_groups
from explorer.applet.reader.risks import absolute_of
from explorer.applet.reader.scales import Scale
from explorer.applet.words.effects import change_range_text, change_text, value_text, with_unit
from explorer.applet.words.numbers import fixed, grouped
from explorer.applet.words.people import (
    arms_in_people,
    change_of,
    change_range,
    listed,
    more_or_fewer,
)

NOT_COVERED = "Side effects are not covered here."
PLAIN_NUMBERS = Scale("MD", "higher", "", 0)
MATTERS = {
    "important_benefit": "Yes, better",
    "important_harm": "Yes, worse",
    "equivalent": "No, too small",
}


@dataclass(frozen=True, kw_only=True)
class Cells:
    """`without` and `treated` are empty where the source gives no figure for the control arm."""

    without: str
    treated: str
    difference: str
    span: str


def is_event(finding: Finding) -> bool:
    return finding.measure not in ["MD", "SMD", "ROM"] and not finding.is_ordered


def has_table(finding: Finding) -> bool:
    return compares_groups(finding) and finding.preface == "" and finding.withheld == ""


def side_shown(row: Reading) -> int:
    """+1 for better and −1 for worse, where that is as sure as the reader requires."""
    benefit, certainty = row.answer.benefit, row.settings.certainty
    return 1 if benefit >= certainty else -1 if 1 - benefit >= certainty else 0


def is_firm(row: Reading) -> bool:
    """Whether the whole 95% range, which is what is shown, lies on one side of no effect."""
    return max(row.answer.benefit, 1 - row.answer.benefit) >= 0.975


def cells_of(row: Reading, crowd: int) -> Cells:
    absolute, scale, posterior = absolute_of(row), row.family.scale, row.posterior
    if absolute is not None:
        counts = arms_in_people(absolute, crowd)
        if not absolute.holds:
            return Cells(
                without=counts[0], treated="", difference="", span="cannot hold at this risk"
            )
        return Cells(
            without=counts[0],
            treated=counts[1],
            difference=more_or_fewer(change_of(absolute), crowd),
            span=change_range(absolute, crowd) + (", roughly" if absolute.is_rough else ""),
        )
    width, mean, arms = posterior.high - posterior.low, row.finding.control_mean, ["", ""]
    if mean is not None:
        effect = scale.natural(posterior.median)
        means = [mean, mean * effect if scale.is_ratio else mean + effect]
        step = abs(mean) * width if scale.is_ratio else width
        arms = [value_text(PLAIN_NUMBERS, each, step) for each in means]
    span = change_range_text(scale, posterior)
    return Cells(
        without=arms[0],
        treated=arms[1],
        difference=("odds " if row.finding.is_ordered or row.finding.measure == "OR" else "")
        + change_text(scale, posterior.median, width),
        span=span.replace(with_unit("", scale.unit), "%" if scale.unit.startswith("%") else ""),
    )


def kind_note(row: Reading) -> str:
    """What a row's figures are, where they are not people in the crowd."""
    finding, absolute = row.finding, absolute_of(row)
    if absolute is not None:
        if row.settings.baseline_follows:
            return "scaled from the main risk"
        notes = ["cases, not people"] if risk_measure(finding) == "rate" else []
        return "; ".join(notes + (["both arms re-estimated"] if absolute.is_moved else []))
    if finding.is_ordered:
        return "a shift along the whole scale"
    if is_event(finding):
        return counts_text(finding) or "how common is not given"
    return "average"


def counts_text(finding: Finding) -> str:
    """For a control arm in which none or all had it, whose risk no ratio can move."""
    tally = finding.tally
    if tally is None or finding.measure == "IRR" or finding.pooled:
        return ""
    figures = [tally.events_t, tally.size_t, tally.events_c, tally.size_c]
    texts = [grouped(fixed(each, 0)) for each in figures]
    return f"{texts[0]} of {texts[1]} against {texts[2]} of {texts[3]}"


def counts_sentence(finding: Finding) -> str:
    return "" if counts_text(finding) == "" else f"In the study it was {counts_text(finding)}."


def matters_text(row: Reading) -> str:
    if row.settings.mcid is None:
        return ""
    verdict = row.answer.verdict
    if verdict == "no_important_benefit" and row.finding.role != "harm":
        return "No big benefit"
    return MATTERS.get(verdict, "Not settled")


def harms_note(rows: list[Reading]) -> str:
    unmeasured = rows[0].finding.harms_without_figures
    if len(unmeasured) > 0:
        return f"Also more common, though the source gives no figures: {listed(unmeasured)}."
    return "" if "harm" in [row.finding.role for row in rows] else NOT_COVERED
