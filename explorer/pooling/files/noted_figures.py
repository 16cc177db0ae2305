"""A row's figures as its notes say to read them. What cannot be followed is refused."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.pooling.files.doubts import Doubt
from explorer.pooling.files.measures import measure_named
from explorer.pooling.files.table_notes import Note


@dataclass(kw_only=True)
class NotedRow:
    """`level` and `measure` are the headings', which a note on the row itself overrules."""

    figures: dict[str, float]
    words: dict[str, str]
    level: float | None
    measure: str | None
    is_log: bool = False
    # A note that leaves it open whether the spreads are SDs or standard errors.
    spread_doubt: str = ""
    followed: list[Note] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def excluding(notes: Sequence[Note], claim: str) -> Note | None:
    """One that says of its own rows that they are "excluded", or leaves that "unclear".

    Cells are not among them: `exclusions.marks_in` weighs those against each other.
    """
    own = (note for note in notes if note.tied not in ("", "loose") and not note.column)
    return next((note for note in own if claim in note.claims), None)


def note_about(notes: Sequence[Note], about: str) -> Note | None:
    return _saying(notes, about)[1]


def _saying(notes: Sequence[Note], about: str) -> tuple[set[str], Note | None]:
    """What the notes nearest to the row say of this, and one of them."""
    for ties in (("mark", "cell", "name"), ("section",), ("loose",), ("",)):
        if saying := [note for note in notes if note.tied in ties and about in note.claims]:
            return set().union(*(note.claims[about] for note in saying)), saying[-1]
    return set(), None


def _refusal(note: Note, why: str) -> InputError:
    return InputError(
        f"the note “{note.text:.100}” {why}",
        hint="correct the figures, leave the row out, or delete the note if it is not about them",
    )


def _the_one(notes: Sequence[Note], about: str) -> tuple[str, Note] | None:
    said, note = _saying(notes, about)
    if note and (len(said) > 1 or note.tied == "loose"):
        raise InputError(
            f"the note “{note.text:.100}” leaves this row’s {about} open",
            hint=f"give each row’s in a column headed {about.capitalize()}",
        )
    return (said.pop(), note) if note else None


def follow_notes(row: NotedRow, notes: Sequence[Note], with_errors: str) -> None:
    """`with_errors` has the arms, t and c, whose headings call their spreads standard errors."""
    figures = row.figures
    has_arms = bool(figures.keys() & {"mean_t", "events_t"})
    own = [note for note in notes if note.tied]
    for about, applies, among in [
        ("not means", "mean_t" in figures, notes),
        ("not counts", "events_t" in figures, notes),
        ("not limits", not has_arms, own),
        ("turned", not has_arms, notes),
        ("swapped", True, own),
        ("opposite", "events_t" in figures, own),
    ]:
        said, note = _saying(among, about)
        if note and applies:
            raise _refusal(note, f"says that its figures may be {' or '.join(sorted(said))}")
    if figures.keys() >= {"sd_t", "n_t", "sd_c", "n_c"}:
        _follow_spread(row, notes, with_errors)
    elif not has_arms:
        _follow_estimate(row, notes)
    is_risk = (row.words.get("measure") or row.measure) in ("RD", None) and not has_arms
    for about, among in [("unit", own), ("per", notes if is_risk else [])]:
        if "unit" not in row.words and (found := _the_one(among, about)):
            row.words["unit"] = found[0]
            row.followed.append(found[1])
    if "better" not in row.words:
        _follow_direction(row, own)


def _follow_direction(row: NotedRow, notes: Sequence[Note]) -> None:
    said, note = _saying(notes, "better")
    if note and (len(said) > 1 or note.tied == "loose"):
        why = f"a note that {' or '.join(sorted(said))} is better, perhaps of something else"
        row.doubts.append(Doubt("scale", why))
    elif note:
        row.words["better"] = said.pop()
        row.followed.append(note)


def _follow_spread(row: NotedRow, notes: Sequence[Note], arms: str) -> None:
    figures, (said, note) = row.figures, _saying(notes, "spread")
    if note and said != {"SE" if arms else "SD"}:
        if len(said) > 1 or note.tied in ("", "loose"):
            row.spread_doubt = note.text
            return
        row.followed.append(note)
        arms = "tc" * (said == {"SE"})
        # A mark on one cell may be meant for both arms. An SD is √n times its standard error.
        small, large = sorted("tc", key=lambda arm: figures[f"sd_{arm}"])
        reach = figures[f"sd_{small}"] * abs(figures[f"n_{small}"]) ** 0.25
        if note.tied == "cell" and figures[f"sd_{large}"] > reach:
            arms = small
    for arm in arms:
        figures[f"sd_{arm}"] *= math.sqrt(abs(figures[f"n_{arm}"]))


def _follow_estimate(row: NotedRow, notes: Sequence[Note]) -> None:
    figures, own = row.figures, [note for note in notes if note.tied not in ("", "loose")]
    if "low" in figures and (found := _the_one(own if "level" in figures else notes, "level")):
        level, note = float(found[0]), found[1]
        if not note.tied and row.level not in (None, level):
            raise _refusal(note, f"and the headings, with {row.level:g}%, give different levels")
        row.followed += [note] * (level != (row.level or 95))
        figures["level"] = level
    is_stated = row.measure or "measure" in row.words
    if found := _the_one(own if is_stated else notes, "measure"):
        row.followed += [found[1]] * (
            found[0] != (measure_named(row.words.get("measure", "")) or row.measure)
        )
        row.words["measure"] = found[0]
    said, spread = _saying(own, "spread")
    if spread and said == {"SD"} and "standard_error" in figures:
        raise _refusal(spread, "says that its standard error may be an SD")
    logs = note_about(own, "log scale") or note_about(notes, "log")
    if "estimate" in figures and (logs or row.is_log):
        row.followed += filter(None, [logs])
        if "low" not in figures:
            figures["log_estimate"] = figures.pop("estimate")
        for name in figures.keys() & {"estimate", "low", "high"}:
            figures[name] = math.exp(min(figures[name], 100))
