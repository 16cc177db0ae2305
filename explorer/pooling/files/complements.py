"""One paper counts those who had an infection, and another those who were free of it."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.evidence.results import Counts
from explorer.pooling.files.analysis import TrialRow
from explorer.pooling.files.doubts import Doubt

# Nearly everyone has the event in a row that counts the wrong people, and few do in the rest.
_FAR = 0.4
_FEWEST_PEOPLE = 30


def with_complements_questioned(rows: Sequence[TrialRow]) -> list[TrialRow]:
    risks: dict[str, dict[int, float]] = {}
    for place, row in enumerate(rows):
        arms = row.results[0]
        is_open = not (row.better or row.doubts)
        if isinstance(arms, Counts) and is_open and arms.n_t + arms.n_c >= _FEWEST_PEOPLE:
            risk = (arms.events_t + arms.events_c) / (arms.n_t + arms.n_c)
            risks.setdefault(row.outcome, {})[place] = risk
    whys = {place: why for own in risks.values() for place, why in _apart(own).items()}
    return [
        replace(row, doubts=(Doubt("include", whys[place]),)) if place in whys else row
        for place, row in enumerate(rows)
    ]


def _apart(risks: dict[int, float]) -> dict[int, str]:
    sides = ({at: r for at, r in risks.items() if (r > 0.5) == side} for side in (True, False))
    few, rest = sorted(sides, key=len)
    if not few or len(rest) < 3 * len(few):
        return {}
    low, high = min(rest.values()), max(rest.values())
    return {
        place: f"events in {risk:.0%} of its people, where the other trials have {low:.0%} to "
        f"{high:.0%}, so it may count those who did not have the event"
        for place, risk in few.items()
        if min(abs(risk - low), abs(risk - high)) > _FAR
    }
