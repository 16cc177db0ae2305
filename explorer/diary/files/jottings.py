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
        r"day \d{1,3}",
    )
]
_UNIT = r"(?:h(?:ou)?rs?|h|min(?:ute)?s?|m|kg|lbs?|st|mg)(?![a-z])"
_NUMBER = r"\d+(?:[.,:/-]\d+)?½?"
_VALUE = re.compile(
    r"(?i)(?:\b(?P<name>[a-z]{2,30})(?: (?:was|is|of|for|about|a|around|maybe|level|"
    r"score))*[ :=]+)?"
    rf"(?P<value>(?(name)-?)(?<![\w.]){_NUMBER}(?: out of \d+| ?{_UNIT}(?: ?\d\d? ?{_UNIT}|"
    r" ?\d\d\b(?![./]))?)?"
    r"(?![\w/])|(?<=[a-z:] )(?:yes|no)(?=\W*$))"
)
_CLOCK = re.compile(r"(?i)(?:\bat )?\b\d\d?(?:[:.]\d\d)? ?[ap]m\b")
_DASH = re.compile(r"(?i)(?<=[a-z])(?: ?[-–—] |[-–—])(?=\d|(?:yes|no) ?(?:$|[,;\n]))")
_CLAUSE = re.compile(r"[;\n\t|]|(?<!\d),|,(?!\d)|\.(?!\d)| [-–—] ")
# As in "am 6 pm 4", where neither is a time.
_AM_AS_NAME = re.compile(r"(?i)(?<!\d)(?<!\d )\bam\W+\d")
# Any other word after a figure, as in "5 yoga" or "2 coffees", is a note.
_EVENTS = "hot flush|hot flash|night sweat|headache|migraine|seizure|attack|episode|cramp|cigarette"
_NAME_AFTER = re.compile(
    rf"(?i) (?:of )?(pain|sleep|mood|energy|anxiety|steps|(?:{_EVENTS})(?:e?s)?)\b(?!\W{{0,3}}\d)"
)
# A day's only words may be its score.
_WELL = re.compile(r"(?i)(?:^|, )((?:all )?(?:clear|fine|good|ok|none|nothing)|good day)(?=,|$)")
_TAKEN = ("took", "had", "drank", "ate", "used", "take", "taken")
_OF_THINGS = re.compile(r"(?i)\d [a-z]{3}")
_NAMED_FIGURE = re.compile(rf"(?i)(?<![a-z])(?!{'|'.join(_TAKEN)})[a-z]+[ :=]+\d")
_MARKS = str.maketrans(
    dict.fromkeys("✅✔✓", " yes,") | dict.fromkeys("❌✗✘", " no,") | {"\ufe0f": ""}
)
_ANOTHER_THING = re.compile(r"(?i)killers?|relief|pills?|tablets?|meds|gel|cream|clinic|mask")
_NUMBERS = "zero one two three four five six seven eight nine ten"
_IN_FIGURES = {word: str(n) for n, word in enumerate(_NUMBERS.split())} | {
    "once": "1",
    "twice": "2",
}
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
    if len(names) > 100:
        return None
    for row in rows:
        # "No pain" is that day's score.
        row |= {name: "none" for name in names if _is_denied(name, row)}
        row |= {name: said for name in names if (said := _in_words(name, row))}
        if len(names) == len(row) == 1 and (well := _WELL.search(row[NOTES])):
            row[next(iter(names))] = well[1]
    if 2 * sum(len(row) > 1 for row in rows) < len(rows):
        return None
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
    said = said if _AM_AS_NAME.search(said) else _CLOCK.sub("", said)
    said = _DASH.sub(" ", said).translate(_MARKS).replace("  ", " ")
    cells: dict[str, str] = {}
    rest, has_score = [], bool(_NAMED_FIGURE.search(said))
    for clause in _CLAUSE.split(said):
        since = 0
        for found in _VALUE.finditer(clause):
            if (named := _named(found, has_score=has_score)) is None or found.start() < since:
                continue
            name, start, end = named
            if name in cells or name in ("Date", NOTES):
                raise InputError(
                    f"line {line} has two figures that look alike; put a word of its own before "
                    "each, as in “knee 5, back 3”"
                )
            cells[name] = found["value"]
            # Other days may have only the bare word.
            rest += [clause[since:start], name.lower() * (found["value"].lower() == "yes")]
            since = end
        rest.append(clause[since:])
    return cells | {NOTES: ", ".join(filter(None, (_trimmed(each) for each in rest)))}


def _trimmed(words: str) -> str:
    words = words.strip(" :-–—")
    return words if words.count("(") == words.count(")") > 0 else words.strip(" :-–—()")


def _named(found: re.Match[str], *, has_score: bool) -> tuple[str, int, int] | None:
    """With the place of its words. None for an amount, as in "2 coffees", which is a note."""
    before, after = (found["name"] or "").lower(), _NAME_AFTER.match(found.string, found.end())
    if after and not before:
        # "1 cramp" belongs with "3 cramps".
        plural = after[1] + ("es" if after[1].endswith("h") else "s")
        name = plural if re.fullmatch(f"(?i){_EVENTS}", after[1]) else after[1]
        return _spelt(name), found.start(), after.end()
    if before in _TAKEN or (has_score and _OF_THINGS.match(found.string, found.start())):
        return None
    is_pressure = re.fullmatch(r"[89]\d/[4-7]\d|[12]\d\d/1?\d\d", found["value"])
    return _spelt(before or ("blood pressure" if is_pressure else UNNAMED)), *found.span()


def _spelt(name: str) -> str:
    return "Sleep" if name.lower() == "slept" else name.capitalize()


def _in_words(name: str, row: dict[str, str]) -> str:
    """The day's score in "woke twice" or "pain was bad". To drop those days would tilt the rest."""
    pattern = rf"(?i)(?:^|, ){'(?:slept|sleep)' if name == 'Sleep' else name}(?: was| is)? ([^,]+)"
    said = re.search(pattern, row[NOTES]) if name not in row else None
    if not said or _ANOTHER_THING.match(said[1]):
        return ""
    word = said[1].lower().removeprefix("up ").removesuffix(" times")
    return _IN_FIGURES.get(word, said[1])


def _is_denied(name: str, row: dict[str, str]) -> bool:
    """Unlike "no pain killers"."""
    any_number = re.sub("e?s$", "", name) + "(?:e?s)?"
    denial = rf"(?i)\bno (?:\w+ )?{any_number}(?=$|[,!]| (?:today|at all|all day)\b)|{name}.free"
    return name not in row and bool(re.search(denial, row[NOTES]))
