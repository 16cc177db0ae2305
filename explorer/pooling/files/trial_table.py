"""A table with a row for each trial, as counts, arm means or estimates."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from explorer.applet.reader.scales import MEASURE_NAMES
from explorer.errors import InputError
from explorer.evidence.collection import MOST_TRIALS, require_poolable_number
from explorer.evidence.results import RATIOS, Estimate, ReportedResult
from explorer.pooling.files.analysis import Analysis, TrialRow, left_out_note, usual_measure
from explorer.pooling.files.arm_headings import (
    SIZES_DIFFER,
    has_several_sizes,
    labels_from,
    plain_columns,
)
from explorer.pooling.files.arm_rows import TREATED_ARM, with_arms_side_by_side
from explorer.pooling.files.change_signs import with_signs_questioned
from explorer.pooling.files.claims import claims_in
from explorer.pooling.files.complements import with_complements_questioned
from explorer.pooling.files.directions import directions_in
from explorer.pooling.files.doubts import Doubt
from explorer.pooling.files.exclusions import marks_in
from explorer.pooling.files.favours import favoured_in, with_favours_followed
from explorer.pooling.files.instruments import with_instruments_questioned
from explorer.pooling.files.levels import stated_level
from explorer.pooling.files.measures import MEASURE_LAST, measure_named, names_a_log
from explorer.pooling.files.noted_figures import NotedRow, excluding, follow_notes, note_about
from explorer.pooling.files.odd_rows import PER_PEOPLE
from explorer.pooling.files.other_arms import other_treatments
from explorer.pooling.files.repeats import with_arms_joined
from explorer.pooling.files.row_outcomes import outcomes_by_line, sections_of
from explorer.pooling.files.row_times import times_in
from explorer.pooling.files.same_trials import trials_given_twice
from explorer.pooling.files.shared_cells import with_dittos_filled
from explorer.pooling.files.table_notes import Note, notes_by_row, without_marks, without_notes
from explorer.pooling.files.trial_cells import Source, with_cells_split
from explorer.pooling.files.trial_columns import (
    NEEDED,
    Needs,
    UnknownColumns,
    columns_of,
    figure_named,
    forms_in,
)
from explorer.pooling.files.trial_lines import (
    WORDS,
    Line,
    figures_read,
    lines_of,
    shares_among,
    year_of,
)
from explorer.pooling.files.trial_totals import totals_among
from explorer.tables.reading import Table, folded, listed

# Totals and rows with no figures are not trials.
MOST_LINES = 2 * MOST_TRIALS
LOG_OR_NOT = (
    "for a ratio, estimate and se could be logs or not; give low and high, or log_estimate and se"
)
FROM_PERCENTAGES = "The events were worked out from percentages, to the nearest person."
# R's meta heads an arm's SD "Se", with no other word.
_ERRORS = re.compile(r"(?i)(?=.*\w\W+\w).*(?:\bsem?\b|standard error)")
_OF_MEDIANS = re.compile(
    r"(?i)“[^”]*\d[^”]*\b(?:median|IQR)\b[^”]*” is not|\d[-–][\d.]+[)\]]” is not like 5"
)
_FROM_LOGS: Needs = (Estimate, ("log_estimate", "standard_error"))


@dataclass(frozen=True, kw_only=True)
class _Tidied:
    """A table with one figure in a cell, and what was set aside to make it so."""

    table: Table
    sources: Mapping[str, Source]
    marks: Mapping[int, Mapping[str, str]]
    dittos: set[tuple[int, str]]


def read_trial_table(table: Table, chosen: Mapping[str, str]) -> Analysis:
    """`chosen` gives fields their headings."""
    tidied, given = _tidied(table, chosen), dict(chosen)
    headings = list(tidied.table.columns)
    if "estimate" in given and given["estimate"] not in headings:
        # By the reader's own heading, of a column that holds the interval too.
        parts = (name for name, own in tidied.sources.items() if own.heading == chosen["estimate"])
        parts = (name for name in parts if not name.startswith("measure"))
        given["estimate"] = next(parts, chosen["estimate"])
    if not chosen.keys() - {"name", "year"}:
        if has_several_sizes(headings):
            raise UnknownColumns(SIZES_DIFFER.rstrip("."), headings)
        given |= {} if _is_known(tidied.table, chosen) else plain_columns(headings)
    if not forms_in(columns := columns_of(tidied.table, given)):
        raise UnknownColumns(f"{NEEDED}; this one has {listed(headings)}", headings)
    labels: dict[str, Any] = labels_from(given)
    return replace(_analysis(tidied, columns), **labels)


def _is_known(table: Table, chosen: Mapping[str, str]) -> bool:
    try:
        return bool(forms_in(columns_of(table, chosen)))
    except UnknownColumns:
        return False


def _tidied(table: Table, chosen: Mapping[str, str]) -> _Tidied:
    if len(table.lines) > MOST_LINES:
        return _Tidied(table=table, sources={}, marks={}, dittos=set())
    table, dittos = with_dittos_filled(without_notes(table))
    if not _is_known(table, {}) and (paired := with_arms_side_by_side(table)):
        table, dittos = with_dittos_filled(paired)
    plain, marks = without_marks(table)
    renamed = dict(zip(table.columns, plain.columns, strict=True))
    sources: dict[str, Source] = {}
    if not _is_known(plain, chosen):
        said = claims_in("; ".join(table.remarks.values())[:2000]).get("spread", set())
        plain, sources = with_cells_split(plain, min(said, default="").lower())
    dittos = {(place, renamed[heading]) for place, heading in dittos}
    return _Tidied(table=plain, sources=sources, marks=marks, dittos=dittos)


def _why_left_out(line: Line, forms: list[Needs], *, is_total: bool) -> str:
    if is_total:
        return "as totals"
    if line.is_excluded:
        return "as the table marks them so"
    if line.fault:
        return "with medians, which cannot be pooled" * bool(_OF_MEDIANS.search(line.fault))
    if not line.figures.keys() - {"level"}:
        return "with no figures"
    is_whole = any(line.figures.keys() >= set(needed) for _, needed in forms)
    return "with figures not reported" if line.has_unreported and not is_whole else ""


def _totals(lines: Sequence[Line]) -> set[int]:
    """A reviewer's total may or may not take in the rows that they excluded."""
    rows = [(line.name, line.year, line.figures) for line in lines]
    kept = [place for place, line in enumerate(lines) if not line.is_excluded]
    of_all = totals_among(rows) if len(kept) < len(rows) else set()
    return of_all | {kept[i] for i in totals_among([rows[place] for place in kept])}


def _analysis(tidied: _Tidied, columns: dict[str, str]) -> Analysis:
    table, forms = tidied.table, forms_in(columns)
    if len(table.lines) > MOST_LINES:
        require_poolable_number(len(table.lines))
    sources = {key: tidied.sources.get(name, Source(name, {})) for key, name in columns.items()}
    headings = {key: source.heading for key, source in sources.items()}
    standing, directions = marks_in(table), directions_in(table)
    lines = list(lines_of(table, columns, sources, tidied.dittos, standing, directions))
    with_figures = [line.number for line in lines if line.figures or line.fault]
    unread = {
        name: cells for name, cells in table.columns.items() if name not in directions.headings
    }
    names = [line.name for line in lines]
    notes = notes_by_row(replace(table, columns=unread), names, tidied.marks, with_figures)
    lines = [_as_noted(line, notes.get(line.number, [])) for line in lines]
    stated = {line.number: line.words.get("outcome", "") for line in lines if line.number in notes}
    outcomes = outcomes_by_line(stated, sections := sections_of(table, with_figures))
    used = {columns[key] for key in columns.keys() & {*WORDS, *figures_read(columns)}}
    results = _results_of(lines, outcomes)
    times, other_arms = times_in(table, results, used), other_treatments(table, results)
    used |= standing.headings | directions.headings | times.headings | {TREATED_ARM}
    totals = _totals(lines)
    unpooled = [_why_left_out(line, forms, is_total=i in totals) for i, line in enumerate(lines)]
    pooled = {place: line for place, line in enumerate(lines) if line.name and not unpooled[place]}
    twice, telling = trials_given_twice(table, pooled, outcomes)
    favours, favoured = favoured_in(table)
    used |= telling | {favours}
    rows: list[TrialRow] = []
    left_out: dict[str, list[str]] = {}
    cautions: dict[str, list[str]] = {}
    at_baseline: list[str] = []
    falls: dict[int, str] = {}
    trial, last_trial, last_name = -1, -1, ""
    for place, line in enumerate(lines):
        name, where = line.name, f"line {line.number}"
        trial = trial if line.is_a_dose else place
        if place in times.before:
            last_name = name or last_name
            at_baseline.append(last_name or where)
            continue
        if why := unpooled[place]:
            if not (name and why == "with no figures" and _heads_a_block(name, sections)):
                left_out.setdefault(why, []).append(name or where)
            continue
        # A name is often written once, on the first of a trial's rows.
        name = last_name = name or last_name
        where += f" ({name:.60})" * bool(name)
        if line.doubt or line.fault:
            raise InputError(where + (line.doubt or f": {line.fault}"))
        try:
            noted = _noted(line, notes[line.number], columns, headings)
            row = _row(name or f"Trial {len(rows) + 1}", noted, _results(noted.figures, forms))
            doubts = [*filter(None, [times.doubts.get(place) or twice.get(place)]), *line.to_ask]
            doubts += [*noted.doubts, *filter(None, [other_arms.get(place)])]
            has_arms = not isinstance(row.results[0], Estimate)
            if has_arms and (in_clusters := note_about(notes[line.number], "clusters")):
                doubts.append(Doubt("clusters", f"the note “{in_clusters.text:.100}”"))
                used.add(in_clusters.column)
            if observed := note_about(notes[line.number], "observed"):
                used.add(observed.column)
            row = replace(
                row,
                outcome=outcomes[line.number],
                doubts=tuple(doubts),
                favours_treatment=favoured.get(place),
                randomised=not observed,
            )
            if rows and trial == last_trial and not other_arms.keys() & {place - 1, place}:
                row = _with_dose(rows.pop(), row)
                cautions.setdefault(
                    "Joined to the row above, whose control arm it shares", []
                ).append(name)
        except InputError as error:
            raise InputError(f"{where}: {_in_their_words(str(error), headings)}") from None
        if fall := note_about(notes[line.number], "fall"):
            falls[len(rows)] = fall.text
            used.add(fall.column)
        rows.append(row)
        last_trial = trial
        used |= {note.column for note in noted.followed}
        used |= {note.column for note in notes[line.number] if note.text == noted.spread_doubt}
        for text in dict.fromkeys(note.text for note in noted.followed):
            cautions.setdefault(f"Read by the note “{text:.100}”", []).append(row.name)
    said = [note for why, names in left_out.items() for note in left_out_note(why, names)]
    if at_baseline:
        said.append(f"Rows from before treatment were not used: {listed(at_baseline, 5)}.")
    said += [f"{lead}: {listed(names, 5)}." for lead, names in list(cautions.items())[:5]]
    said += [FROM_PERCENTAGES] * bool(shares_among(table, columns))
    rows = with_instruments_questioned(with_signs_questioned(rows, falls))
    rows = with_complements_questioned(rows)
    return Analysis(
        id="1",
        name="" if re.fullmatch(r"Sheet ?1?", table.title) else table.title,
        trials=tuple(with_favours_followed(rows)),
        usual_measure=usual_measure(rows),
        notes=(*table.notes, *said),
        unused=_unused(tidied, used),
    )


def _results_of(lines: Sequence[Line], outcomes: Mapping[int, str]) -> dict[int, object]:
    """By place, the trial and outcome of each row that has figures and is not marked out."""
    results: dict[int, object] = {}
    trial: object = None
    for place, line in enumerate(lines):
        trial = (folded(line.name), line.words.get("year")) if line.name else trial
        if line.number in outcomes and not line.is_excluded:
            results[place] = (trial or place, outcomes[line.number])
    return results


def _heads_a_block(name: str, sections: Mapping[int, str]) -> bool:
    return any(each and each in name for each in set(sections.values()))


def _unused(tidied: _Tidied, used: set[str]) -> tuple[str, ...]:
    """By the reader's own headings, of which one may have been split into several columns."""
    own = {
        name: tidied.sources.get(name, Source(name, {})).heading for name in tidied.table.columns
    }
    read = {own[name] for name in used & own.keys()}
    filled = (own[name] for name, cells in tidied.table.columns.items() if any(cells))
    return tuple(heading for heading in dict.fromkeys(filled) if heading not in read)


def _as_noted(line: Line, notes: Sequence[Note]) -> Line:
    if any(doubt.kind == "include" for doubt in line.to_ask):
        return line
    if note := excluding(notes, "unclear"):
        return replace(
            line, to_ask=(*line.to_ask, Doubt("include", f"the note “{note.text:.100}”"))
        )
    return replace(line, is_excluded=True) if excluding(notes, "excluded") else line


def _noted(
    line: Line, notes: list[Note], columns: Mapping[str, str], headings: Mapping[str, str]
) -> NotedRow:
    headed = (figure_named(columns.get(field, "")) for field in ("estimate", "log_estimate"))
    named = [*headed, *MEASURE_LAST.findall(columns.get("estimate", ""))]
    per = PER_PEOPLE.search(folded(columns.get("estimate", ""))[:200])
    row = NotedRow(
        figures=dict(line.figures),
        words=dict(line.words),
        level=stated_level(headings) if "low" in columns else None,
        measure=next(filter(None, map(measure_named, named)), None),
        is_log=names_a_log(line.words.get("measure", ""))
        or names_a_log(columns.get("estimate", "")),
    )
    spreads = {arm: columns.get(f"sd_{arm}", "").replace("_", " ")[:200] for arm in "tc"}
    follow_notes(row, notes, "".join(arm for arm in spreads if _ERRORS.match(spreads[arm])))
    row.figures = ({"level": row.level} if row.level else {}) | row.figures
    row.words = ({"unit": per[0]} if per else {}) | row.words
    return row


def _with_dose(first: TrialRow, dose: TrialRow) -> TrialRow:
    arms = [first.results[0], dose.results[0]]
    if type(arms[0]) is not type(arms[1]) or first.spread_doubt or first.outcome != dose.outcome:
        raise InputError("it shares the control arm of the row above; join the two, or keep one")
    if first.doubts != dose.doubts:
        raise InputError("it shares the control arm of the row above, but is marked differently")
    name = " + ".join(dict.fromkeys([*first.name.split(" + "), dose.name]))
    return replace(first, name=name, results=(with_arms_joined(arms, "t"),))


def _in_their_words(message: str, headings: Mapping[str, str]) -> str:
    """With the reader's own headings in place of the names of fields."""
    message = re.sub(
        r"\b(?:[a-z]+_[a-z]+|(?:estimate|low|high)(?= and | is missing| are missing))\b",
        lambda name: (
            f"“{headings[name[0]]:.60}”" if headings.get(name[0], name[0]) != name[0] else name[0]
        ),
        message,
    )
    # One column may hold several fields.
    return re.sub(r"^(“[^”]*”)(?: and \1)+ are", r"\1 is", message)


def _results(figures: dict[str, float], forms: list[Needs]) -> dict[str, ReportedResult]:
    """Each complete form in the row, keyed by the column that sets it apart."""
    results: dict[str, Any] = {}
    for kind, needed in [*forms, _FROM_LOGS]:
        if not figures.keys() >= set(needed) or any(type(r) is kind for r in results.values()):
            continue
        fields = {field: figures[field] for field in needed}
        if "rest_t" in fields:
            fields |= {
                f"n_{arm}": fields[f"events_{arm}"] + fields.pop(f"rest_{arm}") for arm in "tc"
            }
        if "modelled" in fields:
            variance = max(fields.get("modelled_variance", 0), 0)
            fields = {
                "estimate": fields["modelled"],
                "standard_error": fields.get("modelled_error", math.sqrt(variance)),
            }
        if "log_estimate" in fields:
            fields["estimate"] = fields.pop("log_estimate")
        if "low" in fields and "level" in figures:
            fields["level"] = figures["level"] / (100 if figures["level"] > 1 else 1)
        results["+".join(needed[:2])] = kind.checked(fields)
    if not results:
        nearest = max((needed for _, needed in forms), key=lambda each: len(figures.keys() & each))
        missing = [field for field in nearest if field not in figures]
        raise InputError(f"{' and '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return results


def _row(name: str, noted: NotedRow, results: dict[str, ReportedResult]) -> TrialRow:
    words, measure = noted.words, noted.measure
    if "measure" in words and not (measure := measure_named(words["measure"])):
        raise InputError(
            f"measure “{words['measure']:.60}” is not one of {', '.join(MEASURE_NAMES)}"
        )
    # Counts give no hazard ratio, whatever their paper reported.
    if not any(measure in result.measures for result in results.values()):
        measure = None
    better = folded(words.get("better", "")).removesuffix(" is better") or None
    if better not in (None, "higher", "lower"):
        raise InputError(f"better must be higher or lower, got “{better:.60}”")
    year = year_of(name, words)
    not_as = {}
    if "estimate+standard_error" in results:
        not_as = dict.fromkeys(RATIOS, LOG_OR_NOT)
    elif "log_estimate+standard_error" in results:
        not_as = dict.fromkeys(("MD", "SMD", "RD"), "a log estimate needs a ratio as its measure")
    return TrialRow(
        name=name if year is None or str(year) in name else f"{name} {year}",
        results=tuple(results.values()),
        year=year,
        measure=measure,
        not_as=not_as,
        as_modelled=any(key.startswith(("modelled", "log_")) for key in results),
        better=better,
        unit=words.get("unit", ""),
        scale=words.get("scale", ""),
        spread_doubt=noted.spread_doubt,
    )
