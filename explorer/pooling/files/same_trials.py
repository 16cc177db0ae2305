"""Rows that the table itself shows to be one trial: two reports of it, or two extractions."""

import re
from collections.abc import Iterator, Mapping

from explorer.pooling.files.doubts import Doubt
from explorer.pooling.files.repeats import author_of
from explorer.pooling.files.trial_lines import Line
from explorer.tables.reading import Table, folded

_REGISTERED = re.compile(
    r"(?i)\b(?:NCT ?\d{8}|ISRCTN ?\d{8}|ACTRN ?\d{14}|(?:ChiCTR|UMIN|DRKS|NTR)[A-Z -]{0,8}\d{4,})"
)
_SAME_PEOPLE = re.compile(
    r"(?i)(?:follow[- ]?up|extension|(?:re-?|sub-?)?(?:analysis|study)|subgroup|subset|report|"
    r"results|update|data|publication|paper) (?:\w+ )?(?:of|from|to)\b|\bsame (?:patients|people|"
    r"participants|trial|rct|study|cohort|sample|population)|overlap|duplicate|companion"
)
_DENIED = re.compile(r"(?i)\b(?:not?|different|independent|separate)\b")
_CITED = re.compile(r"\b([A-Z][\w-]+)(?: et al\.?)?,?(?: \(?((?:19|20)\d\d))?")
_BY_WHOM = re.compile(
    r"(?i)^(?:data )?(?:reviewer|extract(?:or|ion)|coder|rater|initials|entry|\w+ed by)$"
)


def reports_of_one_trial(
    table: Table, trials: Mapping[int, tuple[str, int | None]]
) -> tuple[dict[int, Doubt], set[str]]:
    """`trials` has each pooled row's name and year, by place. Also gives the headings that tell."""
    authors = {place: author_of(*trial) for place, trial in trials.items()}
    doubts, headings = {}, set()
    for heading, places, shown_by in _ties(table, authors):
        if len({authors[place] for place in places}) > 1:
            headings.add(heading)
            for place in places:
                other = next(trials[i][0] for i in places if authors[i] != authors[place])
                why = f"patients who may also be in “{other:.60}”, by “{shown_by:.100}”"
                doubts[place] = Doubt("include", why)
    return doubts, headings


def _ties(table: Table, authors: Mapping[int, str]) -> Iterator[tuple[str, list[int], str]]:
    known: dict[str, list[int]] = {}
    for place, author in authors.items():
        for key in {author, author.partition(" ")[0]}:
            known.setdefault(key, []).append(place)
    for heading, cells in table.columns.items():
        numbered: dict[str, list[int]] = {}
        for place in (each for each in authors if len(cells[each]) > 6):
            cell = cells[place][:300]
            if number := _REGISTERED.search(cell):
                numbered.setdefault(number[0].upper().replace(" ", ""), []).append(place)
            if (said := _SAME_PEOPLE.search(cell)) and not _DENIED.search(cell):
                for word, year in _CITED.findall(cell, said.start()):
                    cited = known.get(folded(f"{word} {year}"), [])
                    yield heading, [place, *cited], cell
        yield from ((heading, places, number) for number, places in numbered.items())


def entered_twice(
    table: Table, lines: Mapping[int, Line], outcomes: Mapping[int, str]
) -> dict[int, Doubt]:
    """One trial's rows from different reviewers. Exact copies need no question."""
    heading = next(filter(_BY_WHOM.search, table.columns), "")
    alike: dict[object, list[int]] = {}
    for place, line in lines.items() if heading else ():
        trial = folded(line.name), line.words.get("year"), outcomes.get(line.number)
        alike.setdefault(trial, []).append(place)
    doubts = {}
    for places in alike.values():
        names = {place: table.columns[heading][place] for place in places}
        differ = any(lines[place].figures != lines[places[0]].figures for place in places)
        if differ and len(set(names.values())) > 1:
            for place, name in names.items():
                why = f"extractions that differ, of which one is marked “{name:.60}”"
                doubts[place] = Doubt("include", why)
    return doubts
