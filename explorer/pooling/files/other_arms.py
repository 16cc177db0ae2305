"""A trial's further arm may be another treatment altogether, and not a dose of the first."""

import re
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
    """By place, the arms to ask about."""
    headings = (each for each in table.columns if ARM_HEADING.fullmatch(bare(each)))
    if not (heading := TREATED_ARM if TREATED_ARM in table.columns else next(headings, "")):
        return {}
    arms = table.columns[heading]
    named: dict[object, dict[int, frozenset[str]]] = {}
    for place, trial in trials.items():
        if words := frozenset(_NAMING.findall(folded(arms[place][:200]))):
            named.setdefault(trial, {})[place] = words
    in_each = [set[str]().union(*own.values()) for own in named.values()]
    tested = set.intersection(*in_each) if len(in_each) > 1 else set()
    return {
        place: Doubt("include", f"the arm “{arms[place]:.60}”, beside another treatment")
        for own, kinds in ((each, set(each.values())) for each in named.values())
        for place, words in own.items()
        if any(_is_other(words, beside, tested) for beside in kinds)
    }


def _is_other(words: frozenset[str], beside: frozenset[str], tested: set[str]) -> bool:
    """`tested` are the words that every trial has. An arm may lack them, or add to them."""
    return bool(beside & tested and words > beside) if words & tested else words != beside
