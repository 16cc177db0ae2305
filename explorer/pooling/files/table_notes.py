"""Which of the notes around a table of trials are about which rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from explorer.errors import InputError
from explorer.pooling.files.claims import WHICH_END, Claims, claims_in
from explorer.pooling.files.trial_cells import NOT_REPORTED
from explorer.pooling.files.trial_columns import REPEATED, year_in
from explorer.pooling.files.word_columns import NOT_OF_SCALES, OF_SCALES, holds_scales
from explorer.tables.footnotes import MARK, split_marks
from explorer.tables.layout import is_value
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded

LONGEST_NOTES = 30_000
_PLAIN_MARK = r"[(\[]?([a-h]|\d\d?)[)\].:]? (?!%)"
_NEXT_NOTE = re.compile(rf"(?<=[\s;,.])(?=(?:{MARK.pattern}) ?[\w(])|(?<=[;.] )(?={_PLAIN_MARK})")
_CLAUSE_END = re.compile(r";|\n|(?<!\bal)(?<!\bvs)(?<!\.\w)\. |(?= except\b| apart from\b)")
_LEAD = re.compile(r"(?i)^(?:(?:foot)?notes?|n\.?b\.?|legend|key)\b[:.,]*\s*")
_HOLDS_NOTES = re.compile(
    r"(?i).*(?:note|comment|remark|spread|dispersion|variability|reported as|sd ?(?:or|/) ?se).*|"
    r"column \d+|(?:\w+ )?(?:type|statistic|format|direction|comparison|contrast|interval|design)|"
    r"(?:\w+ of )?(?:randomi[sz]ation|allocation)(?: unit| level)?"
)
# A heading that is a note on the rows that say yes.
_ASKS = re.compile(r"(?i)\b(?:sem?|medians?|cluster(?:ed)?)\b")
_DESIGN = re.compile(r"(?i)(?:study |trial )?design|study type|type of study")
_OF_A_TRIAL = re.compile(
    r"(?i)rct|random|parallel|cross-? ?over|cluster|factorial|wedge|blind|placebo|open|phase|"
    r"pragmatic|superior|inferior|equivalence|pilot|\barms?\b|^(?:r|[sd]b\w*|pg|co|x|trial|\W*)$|"
    r"^r\b"
)
# Scales of quality that are only for studies with no randomisation.
_RATES_OBSERVATIONS = re.compile(r"(?i:newcastle|robins)|\bNOS\b")
_PLACES = re.compile(r"(?i)countr|state|site|location|region")
_HISTORY = re.compile(r"(?i:convert|calculat|deriv|original|paper|article|publi)|\bSE [A-Z][a-z]")
_OF_OTHER_FIGURES = re.compile(r"(?i)secondary|other outcomes?|baseline (?:table|char|data)")
_FILLER = re.compile(
    r"(?i)\b(?:a|and|are|as|here|i[ns]|its|nb|note|on|outcome|result|scale|score[ds]?|so|the|this|"
    r"trial|study|use[ds])\b"
)
_ABOUT_ALL = re.compile(r"(?i)\b(?:all|throughout)\b|(?:values|data) are")


@dataclass(frozen=True, kw_only=True)
class Note:
    """One clause. It is `tied` to its rows by a "mark", "cell", "name" or "section", or is "loose"
    if it may not be about them. Otherwise it is about the whole table."""

    text: str
    claims: Claims
    tied: str = ""
    # The heading of the column that it stands in, if any.
    column: str = ""


def without_marks(table: Table) -> tuple[Table, dict[int, dict[str, str]]]:
    """Also the marks by line, each with what ties it. Those of the headings count as line 0."""
    marks: dict[int, dict[str, str]] = {}
    columns: dict[str, Sequence[str]] = {}
    for heading, cells in table.columns.items():
        name, on_heading = split_marks(heading)
        marks.setdefault(0, {}).update(dict.fromkeys(on_heading, ""))
        columns[name if name and name not in columns else heading] = kept = list(cells)
        for place, (line, cell) in enumerate(zip(table.lines, cells, strict=True)):
            text, found = split_marks(cell)
            if found and not (MARK.match(cell) and " " in text and not is_value(text[:1])):
                kept[place], own = text, marks.setdefault(line, {})
                own |= {m: "cell" if is_value(text) and m not in own else "mark" for m in found}
    return replace(table, columns=columns), marks


def without_notes(table: Table) -> Table:
    """Without the lines of words among its rows, but for those that may be a trial's name."""
    is_numbered = next(iter(table.columns.values()))[0].isdecimal()
    words = (table.remarks.get(line, "") for line in table.lines)
    kept = [i for i, each in enumerate(words) if not _is_note(each, is_numbered=is_numbered)]
    return replace(
        table,
        lines=[table.lines[i] for i in kept],
        columns={name: [cells[i] for i in kept] for name, cells in table.columns.items()},
    )


def is_footnote(words: str) -> bool:
    return bool(MARK.match(words) or _LEAD.match(words))


def _is_note(words: str, *, is_numbered: bool) -> bool:
    if is_footnote(words):
        return True
    if not words or year_in(words) or re.search(rf"(?i) (?:{NOT_REPORTED})$", words):
        return False
    is_sentence = len(re.findall(r"\b[a-z]", words)) > 3
    return bool(
        is_sentence or claims_in(words) or (re.match(_PLAIN_MARK, words) and not is_numbered)
    )


def notes_by_row(
    table: Table, names: Sequence[str], marks: Mapping[int, Mapping[str, str]], rows: Sequence[int]
) -> dict[int, list[Note]]:
    """By line, for the lines in `rows`, which have figures. `names` are all the table's rows'."""
    if sum(map(len, table.remarks.values())) > LONGEST_NOTES:
        raise InputError(f"the table has over {LONGEST_NOTES:,} characters of notes; delete some")
    notes: dict[int, list[Note]] = {line: [] for line in rows}
    named = {line: name for line, name in zip(table.lines, names, strict=True) if line in notes}
    firsts = {n: word[0] for n in named if (word := re.match(r"[^\W\d]\w\w[\w-]*", named[n]))}

    def add(lines: Sequence[int], text: str, tied: str, column: str = "") -> None:
        for clause in filter(None, map(str.strip, _CLAUSE_END.split(text[:2000]))):
            is_settled = tied in ("mark", "cell") or re.search(r"(?i)\ball\b", clause)
            about, rest = ([], clause) if is_settled else _named_in(clause, named, firsts)
            # A line that opens with another trial's name is that trial's own.
            if (claims := claims_in(rest)) and (about or tied or not _is_citation(clause)):
                note = Note(
                    text=clause, claims=claims, tied="name" if about else tied, column=column
                )
                # "SE in the paper" does not say whether the reviewer has converted it.
                told = _as_history(note) if _HISTORY.search(text[:2000]) else [note]
                told = _as_aside(note) if _OF_OTHER_FIGURES.search(clause) else told
                if "better" in claims and note.tied and _names_a_thing(rest if about else text):
                    told = [each for own in told for each in _left_open(own, "better")]
                for line in about or lines:
                    notes[line] += told

    add(rows, f"{table.sheet}; {table.above}", "")
    sections = [n for n in sorted(table.remarks) if rows and table.lines[0] - 2 < n < rows[-1]]
    is_sectioned = any(n > rows[0] and not MARK.match(table.remarks[n]) for n in sections)
    for number, words in table.remarks.items():
        for mark, text in _footnotes(_LEAD.sub("", words)):
            carriers = [line for line in rows if mark in marks.get(line, {})]
            for tied in ("mark", "cell"):
                add([line for line in carriers if marks[line][mark] == tied], text, tied)
            if carriers:
                continue
            if mark and mark not in marks[0]:
                is_elsewhere = any(mark in marks.get(n, {}) for n in table.lines if n != number)
                add([] if is_elsewhere else rows, text, "" if _ABOUT_ALL.search(text) else "loose")
            elif is_sectioned and number in sections:
                end = next((n for n in sections if n > number), rows[-1] + 1)
                add([line for line in rows if number < line < end], text, "section")
            else:
                add(rows, text, "")
    for line, text in table.comments:
        if line in notes or table.lines[0] - 3 < line < table.lines[0]:
            add([line] if line in notes else rows, text.split(":\n")[-1], "mark" * (line in notes))
    scales = {heading for heading, cells in table.columns.items() if holds_scales(heading, cells)}
    for heading, cells in table.columns.items():
        if cells == names:
            continue
        texts = _notes_under(REPEATED.sub("", heading)[:200], cells)
        for place, text, tied in () if texts else _directions_under(heading, cells, scales):
            if table.lines[place] in notes:
                add([table.lines[place]], text, tied, heading)
        for line, text in zip(table.lines, texts, strict=False):
            if heading.startswith("Column ") and _ABOUT_ALL.search(text):
                add(rows, text, "", heading)
            elif line in notes:
                add([line], text, "mark", heading)
    for line, name in named.items():
        for text in re.findall(r"[(\[]([^()\[\]]+)[)\]]", name[:200]):
            # SE may be Sweden.
            add([line], text, "loose" if text == "SE" else "mark")
    return notes


def _as_history(note: Note) -> list[Note]:
    """What a reviewer could have converted is left open, and the rest stands."""
    usual = [{"spread": {"SD"}}, {"level": {"95"}}]
    return [each for each in _left_open(note, "spread", "level") if each.claims not in usual]


def _as_aside(note: Note) -> list[Note]:
    """What is said of a secondary outcome, or of the baseline, may not hold for the figures."""
    return _left_open(note, "spread", "level", "better", "unit")


def _names_a_thing(text: str) -> bool:
    """Besides which end is better. That thing may be another outcome than the figures'."""
    return bool(re.search(r"[^\W\d]{2}", _FILLER.sub("", WHICH_END.sub("", text[:2000]))))


def _left_open(note: Note, *unsure: str) -> list[Note]:
    """A note for each of its claims."""
    return [
        replace(note, claims={about: said}, tied="loose" if about in unsure else note.tied)
        for about, said in note.claims.items()
    ]


def _notes_under(heading: str, cells: Sequence[str]) -> Sequence[str]:
    """What a column says of each row's figures, if that is its use."""
    filled = {cell.lower() for cell in cells if not is_missing(cell)}
    if filled <= {"yes", "y", "no", "n"} and _ASKS.search(heading):
        return [heading.rstrip("?") * cell.lower().startswith("y") for cell in cells]
    if filled <= {"yes", "y", "no", "n"} and re.fullmatch(r"(?i)(?:randomi[sz]ed|rct)\??", heading):
        return ["not randomised" * cell.lower().startswith("n") for cell in cells]
    if _DESIGN.fullmatch(heading):
        # Such studies go by too many names to list, and trials by few.
        return [cell + "; not randomised" * _is_other_design(cell) for cell in cells]
    if _RATES_OBSERVATIONS.search(heading):
        return ["observational" * (not is_missing(cell)) for cell in cells]
    some = [cell for cell in cells[:20] if cell.lower() in filled]
    said = [claims_in(cell) if len(cell) < 30 and cell[0].isalpha() else {} for cell in some]
    # Directions alone may be another scale's, so `_directions_under` weighs those.
    are_claims = all(said) and any(each.keys() - {"better"} for each in said)
    is_for_notes = _HOLDS_NOTES.fullmatch(heading) or (are_claims and not _PLACES.search(heading))
    return cells if is_for_notes else []


def _directions_under(
    heading: str, cells: Sequence[str], scales: set[str]
) -> Iterator[tuple[int, str, str]]:
    """Those beside a scale's name: the place, the words, and how surely they are the row's."""
    if NOT_OF_SCALES.search(heading[:100]):
        return
    ends = {cell: WHICH_END.findall(cell[:300]) for cell in set(cells) if len(cell) > 6}
    are_scales = scales == {heading} or (not scales and OF_SCALES.search(heading[:100]))
    for place, cell in enumerate(cells):
        if ends.get(cell):
            is_own = are_scales and not _OF_OTHER_FIGURES.search(cell[:300])
            yield place, ", ".join(ends[cell]), "mark" if is_own else "loose"


def _is_other_design(cell: str) -> bool:
    return not (is_missing(cell) or _OF_A_TRIAL.search(folded(cell)))


def _footnotes(words: str) -> Iterator[tuple[str, str]]:
    """Each note in a line, with its mark if it has one."""
    cuts = [0, *(found.start() for found in _NEXT_NOTE.finditer(words)), len(words)]
    for start, end in pairwise(cuts):
        text = words[start:end]
        if found := MARK.match(text):
            yield split_marks(found[0])[1][0], text[found.end() :].lstrip(" =:,")
        elif found := re.match(_PLAIN_MARK, text):
            yield found[1], text[found.end() :]
        else:
            yield "", text


def _is_citation(clause: str) -> bool:
    return bool(re.match(r"[A-Z][\w-]+(?: et al\.?)?,? \(?(?:19|20)\d\d\b", clause))


def _named_in(
    clause: str, names: Mapping[int, str], firsts: Mapping[int, str]
) -> tuple[list[int], str]:
    """The lines of the trials that a clause names by their first words, and its other words."""
    words = set(re.findall(r"[\w-]+", clause))
    about = [line for line, first in firsts.items() if first in words]
    # One author may have several trials, and "Study 1" and "Study 2" share their first word.
    exact = [n for n in about if set(re.findall(r"\d\w*", names[n])) <= words]
    is_own = len(about) < max(len(names), 2)
    about = exact or about * is_own
    for first in {firsts[line] for line in about}:
        clause = re.sub(rf"\b{re.escape(first)}\b(?: et al\.?)?(?: \(?\d{{4}}\w?\)?)?", "", clause)
    return about, clause.strip()
