"""A column that says which arm each result favours, and so which end of the outcome is better."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from explorer.evidence.results import RATIOS, Cases, Counts, Means
from explorer.pooling.files.analysis import TrialRow
from explorer.pooling.files.arm_headings import is_a_control
from explorer.pooling.files.doubts import Doubt
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded

_FAVOURS = re.compile(r"\b(?:in )?favou?r(?:s|ed|ing| of)?\b(?: the)?")
_NEITHER = re.compile(r"neither|no(?:ne| diff\w*| effect)?$|n\.?s\b|not |unclear|both|same|equal")


def favoured_in(table: Table) -> tuple[str, dict[int, bool]]:
    """The column's heading, and by place whether it is the treatment that is favoured."""
    for heading, cells in table.columns.items():
        is_headed = _FAVOURS.search(folded(heading[:100]))
        if not (is_headed or any(_FAVOURS.match(folded(cell[:30])) for cell in cells[:20])):
            continue
        words = [folded(cell[:100]) for cell in cells]
        arms = {
            place: _FAVOURS.sub("", word).strip()
            for place, word in enumerate(words)
            if (is_headed or _FAVOURS.match(word))
            and not (is_missing(word) or _NEITHER.match(word))
        }
        # Of two active arms, or of yeses and noes, nothing shows which is the treatment.
        sides = {arm: _is_treatment(arm, table) for arm in set(arms.values())}
        if known := {at: side for at, arm in arms.items() if (side := sides[arm]) is not None}:
            return heading, known
    return "", {}


def _is_treatment(arm: str, table: Table) -> bool | None:
    if is_a_control(arm):
        return False
    if re.fullmatch(r"intervention|treatment|treated|experimental|active|drug", arm):
        return True
    headings = [folded(heading) for heading in table.columns]
    is_headed = len(arm) > 2 and sum(each.startswith(f"{arm} ") for each in headings) > 1
    has_control = any(is_a_control(each.rpartition(" ")[0]) for each in headings)
    return True if is_headed and has_control else None


def with_favours_followed(rows: Sequence[TrialRow]) -> list[TrialRow]:
    """Rows that imply the other direction from most are asked about."""
    implied: dict[str, dict[int, str]] = {}
    settled = {r.outcome for r in rows if r.better or any(d.kind != "include" for d in r.doubts)}
    for place, row in enumerate(rows):
        is_open = row.favours_treatment is not None and row.outcome not in settled
        if is_open and (lean := _lean(row)):
            end = "higher" if (lean > 0) == row.favours_treatment else "lower"
            implied.setdefault(row.outcome, {})[place] = end
    followed = list(rows)
    for ends in implied.values():
        [(usual, count)] = Counter(ends.values()).most_common(1)
        for place, end in ends.items():
            arm = "the treatment" if rows[place].favours_treatment else "the control"
            doubt = Doubt("arms", f"figures that lean against {arm}, which it is said to favour")
            followed[place] = replace(
                rows[place],
                better=usual if 2 * count > len(ends) else None,
                doubts=rows[place].doubts + (doubt,) * (end != usual),
            )
    return followed


def _lean(row: TrialRow) -> float:
    """Above zero if the treated arm's is the higher. Zero for an estimate of no known measure."""
    result = row.results[0]
    if isinstance(result, Means):
        return result.mean_t - result.mean_c
    if isinstance(result, Counts):
        return result.events_t * result.n_c - result.events_c * result.n_t
    if isinstance(result, Cases):
        return result.events_t * result.time_c - result.events_c * result.time_t
    estimate = getattr(result, "estimate", 0)
    if row.as_modelled or row.measure:
        return estimate - (row.measure in RATIOS and not row.as_modelled)
    return 0
