"""Risks as people in one crowd."""

import math

from explorer.applet.reader.arms import baseline_for, risk_measure, treated_risk
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Finding
from explorer.applet.reader.risks import Absolute, span_of
from explorer.applet.words.numbers import about, fixed, grouped, significant


def crowd_of(reading: Reading, may_grow: bool = True) -> int:
    """One for every outcome, so that they can be compared. A prior does not change it.

    Nor does a patient's risk, which is typed as people in it, until that is under one of them.
    """
    crowd = 0
    for row in rows_of(reading):
        usual, own = baseline_for(row.finding, None), row.settings.baseline_risk
        if usual is None and own is None:
            continue
        size = 1000 if usual is None else crowd_at(row, usual, crowd == 0)
        if may_grow and own is not None and own * size < 0.999:
            size = max(size, crowd_at(row, own, crowd == 0))
        crowd = max(crowd, size)
    return crowd or 1000


def crowd_at(row: Reading, baseline: float, is_first: bool) -> int:
    effects, measure = row.evidence.face_value.study().interval(), risk_measure(row.finding)
    treated = treated_risk(measure, baseline, effects.median)
    reach = treated_risk(measure, baseline, effects.high) - treated
    # Only the first may enlarge it further: one rare side effect would blur the rest.
    if is_first and max(baseline, treated) < 0.002:
        return 10000 if max(baseline, treated) >= 0.0005 else 100000
    return 100 if min(baseline, treated, abs(treated - baseline), 2 * reach) >= 0.05 else 1000


def people(risk: float, crowd: int) -> str:
    count = risk * crowd
    if count < 0.005:
        return "0"
    return grouped(fixed(count, 0)) if count >= 0.95 else significant(count, 1)


def more_or_fewer(change: float, crowd: int) -> str:
    if abs(change) * crowd < 0.005:
        return "no change"
    return f"{people(abs(change), crowd)} {'more' if change > 0 else 'fewer'}"


def change_of(absolute: Absolute) -> float:
    return absolute.treated.median - absolute.baseline


def whole_people(absolute: Absolute, crowd: int) -> list[int]:
    """Without and with treatment, rounded so that they differ by the rounded change."""
    before, change = round(absolute.baseline * crowd + 1e-9), change_of(absolute)
    step = round(abs(change) * crowd + 1e-9)
    most = crowd if absolute.treated.median <= 1 and before <= crowd else before + step
    return [before, min(before + step, most) if change > 0 else max(before - step, 0)]


def arms_in_people(absolute: Absolute, crowd: int) -> list[str]:
    """Without and with treatment. A difference of under one person shows in their tenths."""
    before, change = absolute.baseline * crowd, change_of(absolute) * crowd
    if min(abs(change), before, before + change) >= 0.095 and abs(change) < 0.95 and before < 10:
        start, step = round(10 * before + 1e-9), round(10 * abs(change) + 1e-9)
        return [fixed(start / 10, 1), fixed((start + step if change > 0 else start - step) / 10, 1)]
    counts = whole_people(absolute, crowd)
    is_few = counts[1] == 0 or before < 0.95
    treated = absolute.treated.median if is_few else counts[1] / crowd
    return [people(absolute.baseline, crowd), people(treated, crowd)]


def change_ends(absolute: Absolute, crowd: int) -> list[str]:
    """The smaller change first or, across no change, the fall first."""
    low, high = absolute.changes[0], absolute.changes[1]
    ends = [more_or_fewer(end, crowd) for end in ([high, low] if high < 0 else [low, high])]
    if low * high > 0 and "no change" not in ends:
        ends[0] = ends[0].split(" ")[0]
    return ends


def change_range(absolute: Absolute, crowd: int) -> str:
    return " to ".join(change_ends(absolute, crowd))


def among(finding: Finding, crowd: int) -> str:
    """Events that recur are not a share of the people."""
    return f"{'per' if risk_measure(finding) == 'rate' else 'in'} {people(1, crowd)}"


def span_text(reading: Reading) -> str:
    return span_of(reading) or "over the study's follow-up"


def needed(change: float) -> str:
    """Rounded up, as is usual for a number needed to treat."""
    if abs(change) < 1e-6:
        return "over a million"
    count = math.ceil(1 / abs(change) - 1e-9)
    return f"{count}" if count < 1000 else about(count)


def name_of(finding: Finding) -> str:
    return finding.short_name or finding.outcome


def listed(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
