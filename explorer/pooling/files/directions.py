"""Columns that say which way each row's scale runs, or which arm its comparison starts from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.pooling.files.arm_headings import is_a_control, is_a_treatment
from explorer.pooling.files.claims import BAD, DOWN, GOOD, UP, claims_in
from explorer.pooling.files.doubts import Doubt, marked
from explorer.pooling.files.exclusions import NO, YES
from explorer.pooling.files.row_arms import comparisons_turned_round
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded

OTHER_WAY = {"higher": "lower", "lower": "higher"}
_WAYS = {
    "higher": re.compile(rf"(?:{UP}|positive|pos|\+(?:ve)?|\+?1)(?: scores?| values?)?"),
    "lower": re.compile(rf"(?:{DOWN}|negative|neg|[-−–](?:ve|1)?)(?: scores?| values?)?"),
}
_DIRECTION = re.compile(r"\b(?:direction\w*|dir|polarity|orientation|sign|valence)\b")
_REVERSE = re.compile(r"\b(?:revers(?:ed?|al)|inver(?:t|ted|se)|flip(?:ped)?|multipl(?:y|ier))\b")
_OF_A_SCORE = re.compile(rf"(?:{UP}|{DOWN}) (?:scores?|values?)(?: \w+)?\W*")
_REFERENCE = re.compile(
    r"(?:ref(?:erence|erent)?\.?|baseline|denominator) (?:group|arm|category|treatment|level)\W*"
    r"|referent|(?:compared|relative) (?:with|to)|(?P<unsure>ref(?:erence)?\.?)"
)


_COMPARATOR = re.compile(r"comparator|comparison|control(?: (?:arm|group|type))?")


@dataclass(frozen=True)
class Directions:
    """By place. `headings` are of the columns that were read for them."""

    better: dict[int, str] = field(default_factory=dict)
    doubts: dict[int, list[Doubt]] = field(default_factory=dict)
    headings: set[str] = field(default_factory=set)


def directions_in(table: Table) -> Directions:
    found, vague = Directions(), {}
    for heading, cells in table.columns.items():
        name = folded(heading[:100]).replace("_", " ")
        words = [folded(cell[:100]).replace("\ufe0f", "") for cell in cells]
        doubts: dict[int, Doubt] = {}
        if reference := _REFERENCE.fullmatch(name):
            if reference["unsure"] and not any(map(is_a_control, words)):
                continue
            doubts = {i: marked("arms", cells[i], heading) for i in _odd_references(words)}
        elif _COMPARATOR.fullmatch(name) and (active := _active_among_placebos(words)):
            doubts = {i: marked("include", cells[i], heading) for i in active}
        elif turned := comparisons_turned_round(words):
            doubts = {i: marked("arms", cells[i], heading) for i in turned}
        elif not _is_about_scales(name, words):
            continue
        elif _REVERSE.search(name):
            # The reviewer may or may not have done it already.
            usual = "1" if {"-1", "−1"} & set(words) else ""
            doubts = {
                i: marked("scale", cells[i], heading)
                for i, word in enumerate(words)
                if not (is_missing(word) or NO.match(word) or word == usual)
            }
        elif stated := _stated(name, words):
            for place, better in stated.items():
                if found.better.setdefault(place, better) != better:
                    doubts[place] = marked("scale", cells[place], heading)
        else:
            # "Direction" alone may be the way that the result went.
            alike: dict[str, Doubt] = {}
            for i, word in enumerate(words):
                vague[i] = alike.setdefault(_way(word) or word, marked("scale", cells[i], heading))
        found.headings.add(heading)
        for place, doubt in doubts.items():
            found.doubts.setdefault(place, []).append(doubt)
    for place in vague.keys() - found.better.keys():
        if not found.better or not vague[place].why.startswith("a blank"):
            found.doubts.setdefault(place, []).insert(0, vague[place])
    return found


def _way(cell: str) -> str:
    return next((way for way, pattern in _WAYS.items() if pattern.fullmatch(cell)), "")


def _sense(text: str) -> str:
    """Whether it speaks of the good end or the bad one."""
    senses = [
        n for n, words in [("good", GOOD), ("bad", BAD)] if re.search(rf"\b(?:{words})", text)
    ]
    return senses[0] if len(senses) == 1 else ""


def _is_about_scales(heading: str, cells: Sequence[str]) -> bool:
    filled = {cell for cell in cells if not is_missing(cell)}
    # Counts of those who improved, a result's "favours drug", and "placebo vs drug" are not.
    if not filled or any(
        (re.match(r"-?[\d.]", cell) and cell not in ("0", "1", "-1"))
        or re.search(r"\bfavou?rs?\b|\bvs\b|\bversus\b|\bminus\b", cell)
        for cell in filled
    ):
        return False
    if _DIRECTION.search(heading) or _REVERSE.search(heading) or _OF_A_SCORE.fullmatch(heading):
        return True
    if "better" in claims_in(heading):
        return True
    # "Risk of harm" is high or low too.
    is_headed = re.search(r"\b(?:better|worse|best|good|benefi|improve|desir|favou?rable)", heading)
    return bool(is_headed) and not filled <= {"0", "1"} and all(map(_way, filled))


def _stated(heading: str, cells: Sequence[str]) -> dict[int, str]:
    """Which end is better in each row. Nothing, unless every mark in the column is plain."""
    claimed = claims_in(heading).get("better", set())
    end = "higher" if re.match(UP, heading) else "lower" if re.match(DOWN, heading) else ""
    has_noes = any(map(NO.match, cells))
    stated = {}
    for place, cell in enumerate(cells):
        if len(own := claims_in(cell).get("better", set())) == 1:
            stated[place] = own.pop()
        elif len(claimed) == 1 and (YES.match(cell) or NO.match(cell)):
            # Blanks beside yeses alone may be noes.
            if not has_noes and not all(cells):
                return {}
            stated[place] = min(claimed) if YES.match(cell) else OTHER_WAY[min(claimed)]
        elif end and not claimed and _sense(cell):
            stated[place] = end if _sense(cell) == "good" else OTHER_WAY[end]
        elif _way(cell) and _sense(heading) and not claimed:
            # A dash is a minus only beside a plus.
            if not is_missing(cell) or "+" in cells:
                stated[place] = _way(cell) if _sense(heading) == "good" else OTHER_WAY[_way(cell)]
        elif not is_missing(cell):
            return {}
    return stated


def _odd_references(cells: Sequence[str]) -> list[int]:
    """Placebo and usual care are both controls. Where none is plainly one, any may be the drug."""
    named = Counter(cell for cell in cells if not is_missing(cell))
    odd = {cell for cell in named if not is_a_control(cell)}
    if len(named) == 1:
        odd = set(filter(is_a_treatment, odd))
    return [place for place, cell in enumerate(cells) if cell in odd]


def _active_among_placebos(cells: Sequence[str]) -> list[int]:
    """A drug against a placebo and against another drug are two questions."""
    named = {place: cell for place, cell in enumerate(cells) if not is_missing(cell)}
    if 2 * sum(cell.startswith("placebo") for cell in named.values()) < len(named):
        return []
    return [place for place, cell in named.items() if not (is_a_control(cell) or " vs" in cell)]
