"""Tables that name each row's two arms, which need not come in the same order in every row."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence

from explorer.pooling.files.arm_headings import is_a_control
from explorer.pooling.files.trial_columns import bare
from explorer.tables.reading import Table, folded

_PAIRS = [
    *((f"{word}1", f"{word}2") for word in ("treat", "treatment", "arm", "group", "intervention")),
    *(
        (first, second)
        for first in ("treatment", "intervention", "experimental")
        for second in ("control", "comparator", "comparison")
    ),
]
_TURNED = (
    "compares “{:.60}” with “{:.60}”, which seems the other way round; put the treatment and its "
    "figures first in every row"
)
_AGAINST = re.compile(r" (?:vs?\.?|versus|minus|against|(?:compared|relative) (?:with|to)) ")
_BREAK = re.compile(r"[()\[\]:;,]")


def rows_turned_round(
    table: Table, columns: Mapping[str, str], excluded: Container[int]
) -> dict[int, str]:
    """By place, those that start with a control or that run against the rest, and what to say."""
    named = {bare(heading): cells for heading, cells in table.columns.items()}
    pair = next((each for each in _PAIRS if named.keys() >= set(each)), None)
    if pair is None:
        return {}
    # The reader may have said that the first arm's columns are the control's.
    if bare(columns.get("n_c", "")).endswith("1"):
        pair = pair[1], pair[0]
    rows = list(zip(named[pair[0]], named[pair[1]], strict=True))
    arms = {i: (folded(a), folded(b)) for i, (a, b) in enumerate(rows) if i not in excluded}
    # A column headed "Treatment" may well hold "No antibiotic".
    turned = _turned(arms, controls_come_second=pair[0][-1].isdigit())
    return {place: _TURNED.format(*rows[place]) for place in turned}


def comparisons_turned_round(cells: Sequence[str]) -> list[int]:
    """The same for cells in lower case such as "medical vs surgery"."""
    arms = {
        place: (_BREAK.split(sides[0])[-1].strip(), _BREAK.split(sides[1])[0].strip())
        for place, cell in enumerate(cells)
        if len(sides := _AGAINST.split(cell)) == 2
    }
    return _turned(arms, controls_come_second=True)


def _turned(arms: Mapping[int, tuple[str, str]], *, controls_come_second: bool) -> list[int]:
    named = {
        place: (first, second)
        for place, (first, second) in arms.items()
        if first != second and all(re.search(r"[^\W\d_]", arm) for arm in (first, second))
    }
    # How much more often each arm comes first than second. The earlier row settles a tie.
    leads: Counter[str] = Counter()
    for first, second in named.values():
        leads.update({first: 2 + (first not in leads), second: -2 - (second not in leads)})
    return [
        place
        for place, (first, second) in named.items()
        if (
            is_a_control(first)
            if controls_come_second and is_a_control(first) != is_a_control(second)
            else leads[first] < 0 or leads[second] > 0
        )
    ]
