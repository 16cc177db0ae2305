"""A trial's further arm may be another treatment altogether, and not a dose of the first."""

import re
from collections import Counter
from collections.abc import Mapping

from explorer.pooling.files.arm_rows import ARM_HEADING, TREATED_ARM
from explorer.pooling.files.doubts import Doubt
from explorer.pooling.files.trial_columns import bare
from explorer.tables.reading import Table, folded

_NAMING = re.compile(
    r"\b(?!(?:low|high|medium|middle|standard|double|dose|daily|weekly|once|twice|every|week|day|"
    r"arm|group|mcg|[bqt]id|per|and|the|for)(?:e?[rs])?\b)[a-z]{3,}"
)


def other_treatments(table: Table, trials: Mapping[int, object]) -> dict[int, Doubt]:
    """By place, arms that share no word with one beside them, nor with any other trial's."""
    headings = (each for each in table.columns if ARM_HEADING.fullmatch(bare(each)))
    if not (heading := TREATED_ARM if TREATED_ARM in table.columns else next(headings, "")):
        return {}
    arms = table.columns[heading]
    named: dict[object, dict[int, set[str]]] = {}
    for place, trial in trials.items():
        if words := set(_NAMING.findall(folded(arms[place][:200]))):
            named.setdefault(trial, {})[place] = words
    in_trials = Counter(word for own in named.values() for word in set().union(*own.values()))
    return {
        place: Doubt("include", f"the arm “{arms[place]:.60}”, which no other trial has")
        for own in named.values()
        for place, words in own.items()
        if all(in_trials[word] == 1 for word in words) and any(map(words.isdisjoint, own.values()))
    }
