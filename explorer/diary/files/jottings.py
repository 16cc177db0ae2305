"""A diary jotted in a notes app, as in "Mon 5 Oct - pain 5/10, used gel", put in columns."""

import re

from explorer.errors import InputError
from explorer.tables.reading import Table

_WEEKDAY = r"\W{0,3}(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\W{1,2})?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b\.?"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:,? 20\d\d)?"
# A diary keeps to one, so that a score of 5/10 on a line of its own is not taken for a date.
_DATES = [
    re.compile(rf"(?i){_WEEKDAY}({form})(?![\w/])")
    for form in (
        rf"{_DAY} {_MONTH}{_YEAR}",
        rf"{_MONTH} {_DAY}{_YEAR}",
        r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}",
        r"\d\d?/\d\d?",
    )
]
_UNIT = r"(?:h(?:ou)?rs?|h|min(?:ute)?s?|m|kg|lbs?|st|mg)(?![a-z])"
_NUMBER = r"\d+(?:[.,:/-]\d+)?½?"
_VALUE = re.compile(
    r"(?i)(?:\b(?P<name>[a-z]{2,30})(?: (?:was|is|of|for|about|around|maybe|level|score))*[ :=]+)?"
    rf"(?P<value>(?(name)-?)(?<![\w.]){_NUMBER}(?: out of \d+| ?{_UNIT}(?: ?\d\d? ?{_UNIT}|"
    r" ?\d\d\b(?![./]))?)?"
    r"(?![\w/])|(?<=[a-z:] )(?:yes|no)(?=\W*$))"
)
_CLOCK = re.compile(r"(?i)(?:\bat )?\b\d\d?(?:[:.]\d\d)? ?[ap]m\b")
_DASH = re.compile(r"(?i)(?<=[a-z])(?: ?[-–—] |[-–—])(?=\d)")
_CLAUSE = re.compile(r"[;\n\t|]|(?<!\d),|,(?!\d)|\.(?!\d)| [-–—] ")
_FEWEST_DAYS = 5
LONGEST_JOTTINGS = 200_000
NOTES, UNNAMED = "Notes", "Score"


def jotted_table(text: str) -> Table | None:
    """Each figure goes under the word before it, and all other words under "Notes"."""
    lines = text.splitlines()
    date = next((form for line in lines for form in _DATES if form.match(line)), None)
    days: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(lines if date else (), start=1):
        if date and (found := date.match(line)):
            days.append((number, found[1], [line[found.end() :]]))
        elif days:
            days[-1][2].append(line)
    if len(days) < _FEWEST_DAYS:
        return None
    rows = [_cells("\n".join(said), number) for number, _, said in days]
    names = dict.fromkeys(name for row in rows for name in row if name != NOTES)
    if len(names) > 100 or 2 * sum(len(row) > 1 for row in rows) < len(rows):
        return None
    for row in rows:
        # "No pain" is that day's score.
        row |= {name: "none" for name in names if _is_denied(name, row)}
    columns = {name: [row.get(name, "") for row in rows] for name in [*names, NOTES]}
    for name in names:
        if not any(cell[:1].isdigit() for cell in columns[name]):
            # Before every figure, a dash is no minus sign.
            columns[name] = [cell.lstrip("-") for cell in columns[name]]
    return Table(
        title="",
        columns={"Date": [day for _, day, _ in days]}
        | {n: c for n, c in columns.items() if any(c)},
        lines=[number for number, _, _ in days],
        decimal="",
        notes=["The diary was read as notes: each figure went under the word before it."],
    )


def _cells(said: str, line: int) -> dict[str, str]:
    cells: dict[str, str] = {}
    rest = []
    for clause in _CLAUSE.split(_DASH.sub(" ", _CLOCK.sub("", said))):
        for found in _VALUE.finditer(clause):
            is_pressure = re.fullmatch(r"[89]\d/[4-7]\d|[12]\d\d/1?\d\d", found["value"])
            name = (found["name"] or ("blood pressure" if is_pressure else UNNAMED)).capitalize()
            if name in cells or name in ("Date", NOTES):
                raise InputError(
                    f"line {line} has two figures that look alike; put a word of its own before "
                    "each, as in “knee 5, back 3”"
                )
            cells[name] = found["value"]
        rest += [words.strip(" :-–—()") for words in _VALUE.sub("\0", clause).split("\0")]
    return cells | {NOTES: ", ".join(filter(None, rest))}


def _is_denied(name: str, row: dict[str, str]) -> bool:
    return name not in row and bool(
        re.search(rf"(?i)\bno (?:\w+ )?{name}\b|{name}.free", row[NOTES])
    )
