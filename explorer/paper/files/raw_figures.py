"""Each arm's own figures in prose, held against their P value and the number of people."""

import re
from dataclasses import replace

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import last_place
from explorer.paper.files.abstracts.precision import P_VALUE, from_p_value
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import PEOPLE
from explorer.paper.files.by_arm import as_means, spread_shown_by
from explorer.paper.files.candidates import Candidate

# A unit and the second arm's name may come first, but no other figure.
_BEFORE_ITS_TEST = re.compile(r"(?:(?! and | but | while | whereas )[^\d;]){0,70}(?:; )?")


def with_raw_figures_checked(found: Candidate, facts: TrialFacts) -> Candidate:
    test = _own_test(found) if found.needs == doubts.SD_OR_SE else None
    if test and (kind := spread_shown_by(found, *test)):
        found = as_means(replace(found, needs=""), kind)
    if found.is_by_arm and not (found.needs or found.control or facts.design.is_randomised):
        # With no arms to go by, two figures side by side may be of two outcomes, or two times.
        return replace(found, needs=doubts.NOT_TWO_GROUPS)
    if found.measure == "counts" and _outnumber_the_people(found, facts):
        return replace(found, cautions=(*found.cautions, doubts.NOT_OF_PEOPLE))
    return found


def _own_test(found: Candidate) -> tuple[float, float] | None:
    """The exact P value that follows the figures, and the worth of its last digit."""
    after = plain(found.sentence[found.span[1] :])
    test = P_VALUE.search(after)
    if test is None or not _BEFORE_ITS_TEST.fullmatch(after, 0, test.start()):
        return None
    precision = from_p_value(test)
    return (precision.p, last_place(test["p"])) if precision and precision.p else None


def _outnumber_the_people(found: Candidate, facts: TrialFacts) -> bool:
    """As when each has two eyes, or many visits. In a crossover trial, all are in both arms."""
    people = facts.people * (2 if facts.design.is_crossover else 1)
    are_people = re.search(PEOPLE, found.sentence[found.span[0] : found.span[1] + 25])
    return not are_people and 0 < 1.2 * people < found.in_both_arms
