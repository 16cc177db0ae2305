"""Cells with several figures, as papers print them: 12/100 (12%), 5.1 (2.0), 0.8 (0.6 to 1.1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.applet.reader.numerics import normal_quantile
from explorer.pooling.files.arm_headings import is_a_control
from explorer.pooling.files.measures import measure_named
from explorer.pooling.files.trial_columns import COLUMNS, LEVEL, REPEATED, bare
from explorer.tables.footnotes import normalised
from explorer.tables.numbers import is_missing, plain_figures
from explorer.tables.reading import Table, folded

# A column's parts by their headings, and by place what is wrong with any of its cells.
Split = tuple[dict[str, Sequence[str]], dict[int, str]]
NOT_REPORTED = (
    r"n\.?[rade]\.?|n/[ar]|not (?:reported|stated|given|available|estimable|mature)|unknown"
)
UNREPORTED = re.compile(rf"(?i){NOT_REPORTED}")
_NUMBER = rf"(?:[-+]?\d{{0,15}}[.,]?\d{{1,15}}(?:e-?\d\d?)?|{NOT_REPORTED})"
_COUNT = rf"(?:\d[\d,.' ]{{0,15}}?|{NOT_REPORTED})"
_SHARE = r" ?[(\[] ?<? ?\d{1,3}(?:[.,·]\d{1,3})? ?%? ?[)\]]"
# In "-0.9 -0.1", the second dash may be a sign or not.
_LIMITS = (
    rf"(?!-[\d.,]*\d -\d)({_NUMBER})(?: to |; ?|, |(?<=\.\d\d),|(?<=\.\d),| ?[-~] ?)({_NUMBER})"
)
WITH_SHARE = re.compile(rf"(?i)({_COUNT}){_SHARE}")
_FRACTION = re.compile(rf"(?i)({_COUNT})(?:{_SHARE})? ?(?:/|of) ?({_COUNT})(?:{_SHARE})?")
_WITH_SPREAD = re.compile(rf"(?i)({_NUMBER}) ?\(? ?(?:±|\+/?-|(?<=\()(?:SD )?) ?({_NUMBER})\)?")
_WITH_INTERVAL = re.compile(
    rf"(?i)(?:([a-z]{{2,4}})[ :=]+)?({_NUMBER}) ?[(\[] ?(?:[\d.]+% CI[:,]? )?{_LIMITS} ?[)\]]"
)
_MEASURE_FIRST = re.compile(r"a?(?:[HOR]R|IRR|S?MD)[ :=]+[-−]?[\d.,]+ ?[(\[]")
_INTERVAL = re.compile(rf"(?i)[(\[]?{_LIMITS}[)\]]?")

_INTERVAL_HEADING = re.compile(
    rf"(?i)(.*?)[ ,(\[]*(?:{LEVEL.pattern} ?)?(?:\bci|(?<=%)ci|confidence interval)\b[)\]]?"
)
_FRACTION_HEADING = re.compile(r"(?i)[ ,(]*\b(?:n|events|no\.?) ?/ ?(?:n|total)\b\)?|[ ,]*\(%\)")
_OF_THE_REST = re.compile(
    r"(?i)/ ?(?:no\b(?!\.| (?:of|at|rand|anal))|non|not\b|alive|surviv|without)"
)
_SHARE_HEADING = re.compile(r"(?i)[ ,]*(?:\b(?:n|events|no\.?),? ?)*\((?:n, )?%\)")
_MEAN_HEADING = re.compile(r"(?i)[ ,(]*\bmean ?[(±+/\[-]* ?(sd|sem?)\b[)\]]*")
_AGAINST = r" ?(?:/|\bvs?\b\.?) ?"
_BOTH_ARMS = re.compile(rf"(?:\(|, )([^\W\d]+){_AGAINST}([^\W\d]+)\)?$")

_EXAMPLES = {
    _WITH_INTERVAL: "0.8 (0.6 to 1.1)",
    _INTERVAL: "0.6 to 1.1",
    _WITH_SPREAD: "5.1 (2.0)",
    WITH_SHARE: "12 (8%)",
    _FRACTION: "12/150",
}


@dataclass(frozen=True)
class Source:
    """The reader's own heading for a column, and by place what is wrong with any of its cells."""

    heading: str
    faults: dict[int, str]


def with_cells_split(table: Table, spread: str) -> tuple[Table, dict[str, Source]]:
    """With a column for each figure. `spread` is "sd" or "se" if a note says so of the brackets."""
    columns: dict[str, Sequence[str]] = {}
    sources = {}
    of_arms = _errors_of_arms(table)
    for place, (heading, both) in enumerate(table.columns.items(), start=1):
        for own, cells in (_by_arm(heading[:200], both) or {heading: both}).items():
            name = normalised(REPEATED.sub("", own)[:200])
            parts, faults = of_arms.get(own) or _split(name, cells, spread)
            for name, part in (parts or {own: cells}).items():
                name = f"{name} (column {place})" if name in columns else name
                columns[name], sources[name] = part, Source(heading, faults)
    return replace(table, columns=columns), sources


def _errors_of_arms(table: Table) -> dict[str, Split]:
    """For two columns with each arm's own interval for its mean: its standard error instead."""
    found = {}
    for heading, cells in table.columns.items():
        named = _INTERVAL_HEADING.fullmatch(heading[:200])
        arm = re.sub(r"(?i)\bmean\b.*", "", named[1]).strip() if named else ""
        if not (named and arm):
            continue
        means = [each for each in table.columns if re.match(rf"(?i){re.escape(arm)}\W+mean", each)]
        if len(means) != 1 or re.search(r"(?i)diff", means[0]):
            continue
        parts, faults = _parts(_WITH_INTERVAL if heading in means else _INTERVAL, cells)
        if parts:
            reach = -2 * normal_quantile((1 - float(named[2] or 95) / 100) / 2)
            limits = zip(parts[-2], parts[-1], strict=True)
            errors = {f"{arm} SE": [_width(low, high, reach) for low, high in limits]}
            found[heading] = ({named[1]: parts[1]} if heading in means else {}) | errors, faults
    return found if len(found) == 2 else {}


def _width(low: str, high: str, per: float) -> str:
    if not all(re.fullmatch(r"[-+]?\d*[.,]?\d+", each) for each in (low, high)):
        return low
    width = float(high.replace(",", ".")) - float(low.replace(",", "."))
    return f"{width / per:.6f}"


def _by_arm(heading: str, cells: Sequence[str]) -> dict[str, Sequence[str]]:
    """As 20/30 under "Events (I/C)", which is no fraction."""
    named = _BOTH_ARMS.search(heading)
    if not named or is_a_control(named[1]) == is_a_control(named[2]):
        return {}
    pairs = [re.split(_AGAINST, cell[:100]) for cell in cells]
    if not any(len(pair) == 2 and pair[0][-1:] in "0123456789)" for pair in pairs):
        return {}
    figure = heading.replace(named[0], "").strip()
    arms = [
        arm if len(arm) > 2 else "Control" if is_a_control(arm) else "Treatment"
        for arm in named.groups()
    ]
    return {
        f"{arm} {figure}": [
            pair[side] if len(pair) == 2 else cell for pair, cell in zip(pairs, cells, strict=True)
        ]
        for side, arm in enumerate(arms)
    }


def _split(heading: str, cells: Sequence[str], spread: str) -> Split:
    if bare(heading) in COLUMNS["name"] + COLUMNS["year"]:
        return {}, {}
    named = _INTERVAL_HEADING.fullmatch(heading)
    if named or any(_MEASURE_FIRST.match(cell) for cell in cells[:3]):
        estimate = folded(named[1]) if named else ""
        # "OR/HR" leaves the measure to each row.
        is_either = all(map(measure_named, re.split("/|,| or ", estimate))) and not measure_named(
            estimate
        )
        names = ["measure", "estimate" if is_either or not estimate else estimate, "low", "high"]
        parts, faults = _parts(_WITH_INTERVAL, cells)
        if not parts:
            names, (parts, faults) = names[2:], _parts(_INTERVAL, cells)
        columns = dict(zip(names, parts, strict=False))
        if parts:
            columns["level"] = ["".join(LEVEL.findall(cell[:100])[:1]) for cell in cells]
        return {name: part for name, part in columns.items() if any(part)}, faults
    said = found[1] if (found := _MEAN_HEADING.search(heading)) else ""
    for words, pattern, figures, is_said in [
        (_MEAN_HEADING, _WITH_SPREAD, ("mean", said.lower()), said),
        (_SHARE_HEADING, WITH_SHARE, ("events",), _SHARE_HEADING.search(heading)),
        # A fraction needs no heading to say what it is.
        (_FRACTION_HEADING, _FRACTION, ("events", "total"), True),
        (_MEAN_HEADING, _WITH_SPREAD, ("mean", spread), spread),
        # Only the reader can say that such a column holds SDs.
        (_MEAN_HEADING, _WITH_SPREAD, ("mean", "after ±"), any("±" in c for c in cells[:3])),
    ]:
        is_plain = bool(said) or (pattern is _FRACTION and "n/N" in heading)
        parts, faults = _parts(pattern, cells, is_sure=is_plain) if is_said else ([], {})
        if parts and pattern is _FRACTION and _OF_THE_REST.search(heading):
            faults = dict.fromkeys(range(len(cells)), "give events out of all the arm’s people")
        if parts:
            arm = words.sub("", heading).strip()
            names = [f"{arm} {name}".strip() for name in figures]
            return dict(zip(names, parts, strict=True)), faults
    return {}, {}


def _parts(
    pattern: re.Pattern[str], cells: Sequence[str], *, is_sure: bool = False
) -> tuple[list[Sequence[str]], dict[int, str]]:
    """Nothing, unless the heading is sure or half of the figures fit. The rest are its faults."""
    rows: list[Sequence[str]] = []
    faults, fitting = {}, 0
    for place, cell in enumerate(cells):
        text = re.sub(r"(^|[(\[,;] ?|to )- ", r"\1-", plain_figures(cell[:100]))
        if found := pattern.fullmatch(text):
            rows.append(found.groups(""))
            fitting += any(map(str.isdigit, text))
        elif cell == "0" and pattern is WITH_SHARE:
            rows.append([cell])
        else:
            is_gap = is_missing(cell) or UNREPORTED.fullmatch(cell)
            rows.append([cell if is_gap else ""] * pattern.groups)
            if not is_gap:
                faults[place] = f"“{cell:.60}” is not like {_EXAMPLES[pattern]}"
    is_usual = fitting >= max(1, sum(any(map(str.isdigit, cells[i][:100])) for i in faults))
    return (list(zip(*rows, strict=True)), faults) if is_usual or (is_sure and faults) else ([], {})
