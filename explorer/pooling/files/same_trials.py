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
_MOST_REPORTS = 20
_BY_WHOM = re.compile(
    r"(?i)^(?:data )?(?:reviewer|extract(?:or|ion)|coder|rater|initials|entry|\w+ed by)$"
)


def trials_given_twice(
    table: Table, lines: Mapping[int, Line], outcomes: Mapping[int, str]
) -> tuple[dict[int, Doubt], set[str]]:
    """By place among `lines`, with the headings of the columns that show it."""
    doubts, headings = {}, set()
    for heading, place, why in [*_extractions(table, lines, outcomes), *_reports(table, lines)]:
        doubts[place] = Doubt("include", why)
        headings.add(heading)
    return doubts, headings


def _reports(table: Table, lines: Mapping[int, Line]) -> Iterator[tuple[str, int, str]]:
    authors = {place: author_of(line.name, line.year) for place, line in lines.items()}
    for heading, places, shown_by in _ties(table, authors):
        by_author = {authors[place]: lines[place].name for place in places}
        for place in places if len(by_author) > 1 else ():
            other = next(name for author, name in by_author.items() if author != authors[place])
            yield heading, place, f"patients who may also be in “{other:.60}”, by “{shown_by:.100}”"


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
                    cited = known.get(folded(f"{word} {year}"), [])[:_MOST_REPORTS]
                    yield heading, [place, *cited], cell
        yield from ((heading, places, number) for number, places in numbered.items())


def _extractions(
    table: Table, lines: Mapping[int, Line], outcomes: Mapping[int, str]
) -> Iterator[tuple[str, int, str]]:
    """One trial's rows from different reviewers. Exact copies need no question."""
    heading = next(filter(_BY_WHOM.search, table.columns), "")
    alike: dict[object, list[int]] = {}
    for place, line in lines.items() if heading else ():
        trial = folded(line.name), line.year, outcomes.get(line.number)
        alike.setdefault(trial, []).append(place)
    for places in alike.values():
        names = {place: table.columns[heading][place] for place in places}
        differ = any(lines[place].figures != lines[places[0]].figures for place in places)
        if differ and len(set(names.values())) > 1:
            for place, name in names.items():
                yield heading, place, f"extractions that differ, of which one is by “{name:.60}”"
