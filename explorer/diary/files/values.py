"""A column of outcomes as numbers: units, durations, times of day and words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.diary.files.cells import (
    CLOCK,
    COLONS,
    DURATION,
    MINUTES,
    PLAIN,
    PRESSURE,
    WORD,
    read_cell,
)
from explorer.diary.files.choices import BLANK
from explorer.diary.files.colons import read_colons
from explorer.diary.files.measures import Measure, measure_of
from explorer.diary.files.questions import Asks, Doubt, score_for
from explorer.diary.files.rows import distinct
from explorer.diary.files.word_scores import NONE, require_order, scores_sentence, word_scores
from explorer.diary.model.record import Flags
from explorer.diary.model.scale import fences, kind_of
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.tables.numbers import decimal_mark, is_missing, plain_numbers
from explorer.tables.reading import folded

DASHES = ("-", "--", "–", "—")
MOST_WORDS = 25
_FIGURES = re.compile(r"\d(?:[\d.,']*\d)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# Bare numbers share their neighbours' unit unless they are this many times larger or smaller.
UNLIKE = 5
# Beside lengths of time, they are hours or minutes if that brings them within this many times.
ALIKE = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Values:
    """A number for each cell, NaN where it is missing."""

    numbers: Floats
    unit: str
    is_clock: bool
    scores: dict[str, float | None]
    notes: list[str]
    doubts: list[Doubt] = field(default_factory=list)
    # Whether the unit came from the name, and not from the cells.
    is_named: bool = False
    # Whether any number was written with no unit.
    has_bare_numbers: bool = False
    # Whether several columns were added up.
    is_sum: bool = False
    # The rows of each word, such as "none", that may mean either 0 or a gap.
    nones: dict[str, Flags] = field(default_factory=dict)


def zeros_stand_apart(others: Floats) -> bool:
    """As 0 does from heart rates of 50 to 60."""
    return bool(
        len(np.unique(others)) >= 5 and fences(others)[0] > 0 and kind_of(others) == "measurement"
    ) or (len(others) >= 2 and is_tight(others) and others.min() > 10)


def is_tight(values: Floats) -> bool:
    """As a body's measurements are, and a symptom's lengths and ratings are not."""
    return bool(len(values) and values.std() < values.mean() / 10)


def read_values(
    cells: Sequence[str],
    lines: Sequence[int],
    name: str,
    *,
    mark: str,
    scores: Mapping[str, float | None],
    colons: str = "",
    decimal: str = "",
    measure: Measure | None = None,
) -> Values:
    """`decimal` is the person's own decimal mark, and `mark` the one that the file suggests."""
    given, measure = {folded(w): score for w, score in scores.items()}, measure or measure_of(name)
    different, places = distinct(cells)
    mark = decimal or ("" if _may_be_thousands(different, measure) else mark)
    # A column with one mark, such as "yes", has nothing else for the days without.
    is_ticked = len({folded(cell) for cell in different[:MOST_WORDS]} - {"", *DASHES}) == 1
    is_simple = (
        mark == "." and not given and not ((measure.is_attack or is_ticked) and "" in different)
    )
    if is_simple and (plain := plain_numbers(different)):
        return Values(
            numbers=np.array(plain)[places],
            unit="",
            is_clock=False,
            scores={},
            notes=[],
            has_bare_numbers=True,
        )
    first_rows = np.flatnonzero(np.diff(np.maximum.accumulate(places), prepend=-1)).tolist()
    first_line = {cell: lines[row] for cell, row in zip(different, first_rows, strict=True)}
    mark = decimal_mark(n for cell in first_line for n in _FIGURES.findall(cell[:60])[:1]) or mark
    parsed = {
        cell: read_cell(cell, mark, f"line {line} of {name}")
        for cell, line in first_line.items()
        if not is_missing(cell) and not (given and folded(cell) in given)
    }
    odd = [cell for cell, (form, _) in parsed.items() if form == WORD]
    measured = {cell: each for cell, each in parsed.items() if each[0] != WORD}
    if odd and (measured or len(set(map(folded, odd))) > MOST_WORDS):
        why = f"“{odd[0]:.60}” on line {first_line[odd[0]]} of {name} is not a number"
        raise _to_score(why, odd, "choose another column")
    nones = [cell for cell in first_line if cell.lower() == NONE and NONE not in given]
    notes, doubts = list[str](), list[Doubt]()
    if not measured and (words := set(map(folded, first_line)) & {*map(folded, odd), *given}):
        blank = {BLANK: given[BLANK]} if BLANK in given else {}
        given = word_scores(words | set(map(folded, nones)), name, given, measure) | blank
        notes += filter(None, [scores_sentence(given)])
    if given:
        written = set(map(folded, first_line))
        require_order({word: score for word, score in given.items() if word in written}, name)
    bare = _bare_lengths(measured, measure)
    form, numbers = _in_one_form(
        {c: each for c, each in measured.items() if c not in bare}, first_line, name
    )
    if {COLONS, CLOCK} & {each for each, _ in measured.values()}:
        # The cells' own forms say more than the name does.
        kind = replace(measure, is_duration=form == DURATION, is_time_of_day=form == CLOCK)
        timed = read_colons(numbers, name, measure if form == COLONS else kind, colons)
        numbers, form = timed.minutes, CLOCK if timed.is_clock else COLONS
        notes += filter(None, [timed.note])
        doubts += filter(None, [timed.doubt])
    elif form == PRESSURE:
        notes.append(f"Of values such as “{next(iter(numbers))}”, only the first number was read.")
    if bare:
        lengths = None if form == CLOCK else _with_bare_lengths(numbers, bare, name)
        if lengths is None:
            raise _mixed(measured, first_line, name)
        form, numbers = lengths
        notes.append("Numbers with no unit were read as hours or minutes, to match the rest.")
    unclear: dict[str, list[str]] = {}
    if nones and numbers and not (form == CLOCK or measure.never_zero or measure.none_is_gap):
        unclear[NONE] = nones
        if not _none_is_a_gap(nones, np.array([*numbers.values()]), measure):
            numbers |= dict.fromkeys(nones, 0)
    if given:
        scored = {c: s for c in first_line if (s := given.get(folded(c) or BLANK)) is not None}
        numbers |= _as_minutes(scored, numbers) if form in (DURATION, COLONS) else scored
    is_ticked = set(numbers.values()) == {1} or (is_ticked and bool(numbers))
    if (measure.is_symptom or is_ticked) and 0 not in numbers.values():
        # Someone who never writes 0 has marked their good days in some other way.
        marks = [*DASHES, *[""] * (measure.is_attack or is_ticked)]
        unclear |= {m or BLANK: [m] for m in marks if m in first_line and (m or BLANK) not in given}
    unit = "minutes" if form in (DURATION, COLONS, CLOCK) else "" if form.startswith("/") else form
    return Values(
        numbers=np.array([numbers.get(cell, np.nan) for cell in different], dtype=float)[places],
        unit=unit,
        is_clock=form == CLOCK,
        scores=given,
        notes=notes,
        has_bare_numbers=not bare and any(each == PLAIN for each, _ in measured.values()),
        doubts=doubts,
        nones={
            word: np.isin(places, list(map(different.index, spellings)))
            for word, spellings in unclear.items()
        },
    )


def _as_minutes(scores: dict[str, float], minutes: dict[str, float]) -> dict[str, float]:
    """Beside lengths of several hours, people score a cell in hours."""
    are_long = bool(minutes) and np.median([*minutes.values()]) >= 120
    return {cell: each * (60 if are_long and each <= 24 else 1) for cell, each in scores.items()}


def _may_be_thousands(cells: Sequence[str], measure: Measure) -> bool:
    """As 8.591 may in a count of steps, or beside 950."""
    dotted = [cell for cell in cells if "." in cell]
    if not dotted or not all(map(_THOUSANDS.fullmatch, dotted)):
        return False
    whole = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 4]
    return measure.is_counted or max(whole, default=0) > UNLIKE * max(map(float, dotted))


def _to_score(why: str, cells: list[str], otherwise: str) -> InputError:
    words = list(dict.fromkeys(map(folded, cells)))
    if len(words) > MOST_WORDS or max(map(len, words)) > 300:
        return InputError(why, field="outcome", hint=f"correct the file, or {otherwise}")
    return Asks(f"{why}; give it a score, or leave it out", *map(score_for, words), field="outcome")


def _none_is_a_gap(spellings: list[str], others: Floats, measure: Measure) -> bool:
    """A person's "none" is 0. A program's "None" is a gap, and may stand beside real zeros."""
    apart = not measure.is_symptom and zeros_stand_apart(others[others != 0])
    is_a_programs = spellings == ["None"] and (apart or (others == 0).any())
    return bool(is_a_programs or (apart and is_tight(others)))


def _in_one_form(
    parsed: dict[str, tuple[str, float]], first_line: dict[str, int], name: str
) -> tuple[str, dict[str, float]]:
    forms = {form for form, number in parsed.values() if (form, number) != (PLAIN, 0)}
    if len(forms) > 1 and forms <= {DURATION, COLONS, *MINUTES}:
        return DURATION, {cell: n * MINUTES.get(form, 1) for cell, (form, n) in parsed.items()}
    if not forms & {DURATION, COLONS, CLOCK} and not _bare_numbers_differ(parsed):
        forms -= {PLAIN}
    if forms == {COLONS, CLOCK}:
        forms = {CLOCK}
    if len(forms) > 1:
        raise _mixed({c: each for c, each in parsed.items() if each[0] in forms}, first_line, name)
    return next(iter(forms), PLAIN), {cell: number for cell, (_, number) in parsed.items()}


def _mixed(
    parsed: dict[str, tuple[str, float]], first_line: dict[str, int], name: str
) -> InputError:
    forms = sorted({form for form, _ in parsed.values()})
    cells = [[cell for cell in parsed if parsed[cell][0] == form] for form in forms]
    usual, *others = sorted(cells, key=len, reverse=True)
    form, odd = parsed[usual[0]][0], [cell for each in others for cell in each]
    unit = "minutes" if form in (DURATION, COLONS, CLOCK) else form
    why = (
        f"{name} mixes values such as “{usual[0]}” (line {first_line[usual[0]]})"
        f"{f', read in {unit},' * bool(unit)} and “{odd[0]}” (line {first_line[odd[0]]})"
    )
    return _to_score(why, odd, "keep one kind of row")


def _bare_lengths(parsed: dict[str, tuple[str, float]], measure: Measure) -> dict[str, float]:
    """Numbers with no unit, such as 6.7, beside lengths of time such as 6:13 and 6h 42m."""
    forms = {form for form, _ in parsed.values()} - {PLAIN}
    if not forms <= {DURATION, COLONS, *MINUTES} or (len(forms) < 2 and forms <= MINUTES.keys()):
        return {}
    if forms == {COLONS} and not (measure.is_duration or measure.is_of_sleep):
        return {}
    return {cell: number for cell, (form, number) in parsed.items() if form == PLAIN and number}


def _with_bare_lengths(
    minutes: dict[str, float], bare: dict[str, float], name: str
) -> tuple[str, dict[str, float]] | None:
    """All in minutes, or in hours if most were written so. None if sizes do not settle it."""
    usual = np.median([each for each in minutes.values() if each] or [0])
    # 7.30 may be half past, unless another such as 7.8 shows that they are decimals.
    parts = [round(number % 1, 6) for number in bare.values()]
    are_decimals = max(parts) >= 0.6 or set(parts) <= {0, 0.25, 0.5}
    sizes = {
        cell: size
        for cell, number in bare.items()
        for size in (1, 60)
        if usual / ALIKE < number * size < usual * ALIKE and (are_decimals or number % 1 == 0)
    }
    if 2 * len(sizes) <= len(bare):
        return None
    unit = "hours" if 2 * list(sizes.values()).count(60) > len(sizes) + len(minutes) else "minutes"
    if odd := [cell for cell in bare if cell not in sizes]:
        why = f"{name} is read in {unit}, and “{odd[0]}” does not say what it is in"
        raise _to_score(why, odd, "write its unit")
    minutes = minutes | {cell: bare[cell] * size for cell, size in sizes.items()}
    return unit, {cell: each / MINUTES[unit] for cell, each in minutes.items()}


def _bare_numbers_differ(parsed: dict[str, tuple[str, float]]) -> bool:
    """As 450 does beside "7h". A slip in one cell is left to be asked about as a wild value."""
    bare = [abs(number) for form, number in parsed.values() if form == PLAIN and number]
    marked = [abs(number) for form, number in parsed.values() if form != PLAIN and number]
    if not bare or not marked or 5 * len(bare) < len(marked):
        return False
    return min(bare) > UNLIKE * max(marked) or UNLIKE * max(bare) < min(marked)
