"""Tables with a row for each arm, laid out again with a row for each comparison."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import InputError
from explorer.pooling.files.arm_headings import is_a_control
from explorer.pooling.files.exclusions import NO, YES
from explorer.pooling.files.row_times import TIME_HEADING
from explorer.pooling.files.trial_columns import COLUMNS, bare
from explorer.tables.layout import DITTO, is_value
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded, listed

# Heads what is left of the column of arms.
TREATED_ARM = "Name of the arm"
ARM_HEADING = re.compile(
    r"(?:study|trial|treatment)?(?:arm|group)(?:name|label|type)?"
    r"|treatment|treat|trt|intervention|condition|allocation|drug|regimen"
)
_SIZE = re.compile(
    r"(?i)\b(?:(?<!y/)n|ni|total|patients|participants|(?:sample)?size|randomi[sz]ed|analy[sz]ed)\b"
)
_FIGURE = re.compile(rf"{_SIZE.pattern}|\b(?:(?:non)?events?|mean|sd|sem?)\b")
_OF_A_RESULT = re.compile(rf"{TIME_HEADING.pattern}|subgroup")


def _layout(table: Table) -> tuple[Table, str, list[list[int]]] | None:
    """With each row's arm; the heading of the arms' names; and the places of each result's rows."""
    named = {bare(heading): heading for heading in reversed(table.columns)}
    name = next((named[each] for each in COLUMNS["name"] if each in named), None)
    sizes = [heading for heading in table.columns if _SIZE.search(heading.replace("_", " "))]
    # A column of the controls' sizes shows that each row has both arms.
    if name is None or not (sizes or "nonevents" in named) or any(map(_names_an_arm, sizes)):
        return None
    keys = [named[each] for each in (*COLUMNS["year"], *COLUMNS["outcome"]) if each in named]
    keys += [heading for heading in table.columns if _OF_A_RESULT.fullmatch(folded(heading))]
    arms = [heading for heading in table.columns if ARM_HEADING.fullmatch(bare(heading))]
    for arm in sorted(arms, key=lambda each: not any(map(is_a_control, table.columns[each]))):
        filled = _with_arms_carried_down(table, name, arm)
        groups = _grouped(filled, name, arm, keys)
        if 2 * sum(len(group) > 1 for group in groups) >= max(len(groups), 1):
            return filled, arm, groups
    return None


def _with_arms_carried_down(table: Table, name: str, arm: str) -> Table:
    """An arm may be named once, on the first of its rows in a trial."""
    arms, trial = list(table.columns[arm]), ""
    for place, own in enumerate(table.columns[name]):
        is_blank = place and not arms[place] and own in ("", trial)
        if is_blank and any(is_value(cells[place]) for cells in table.columns.values()):
            arms[place] = arms[place - 1]
        trial = own or trial
    return replace(table, columns=table.columns | {arm: arms})


def _names_an_arm(heading: str) -> bool:
    return bare(heading) in COLUMNS["n_c"] or bool(re.search("(?i)placebo|control", heading))


def _grouped(table: Table, name: str, arm: str, keys: Sequence[str]) -> list[list[int]]:
    """What is written once, on a trial's first row, stands for its other arms too."""
    groups: dict[tuple[object, ...], list[int]] = {}
    above, remarks = dict.fromkeys([name, *keys], ""), sorted(table.remarks)
    for place, line in enumerate(table.lines):
        if not table.columns[arm][place] or line in table.remarks:
            continue
        own = {key: folded(table.columns[key][place]) for key in above}
        is_new = own[name] not in ("", above[name])
        above = {key: cell or above[key] * (not is_new) for key, cell in own.items()}
        groups.setdefault((bisect(remarks, line), *above.values()), []).append(place)
    return list(groups.values())


def with_arms_side_by_side(table: Table) -> Table | None:
    """Further treated arms have dittos for the control, which makes them doses of one trial."""
    if not (layout := _layout(table)):
        return None
    table, arm, groups = layout
    doses = next((cells for each, cells in table.columns.items() if "dos" in bare(each)), None)
    arms, usual = table.columns[arm], Counter(map(_first_word, table.columns[arm]))
    controls = [_control(table, arms, group, usual, doses or arms) for group in groups]
    pairs = [
        (place, control)
        for group, control in zip(groups, controls, strict=True)
        for place in group
        if place != control
    ]
    others = {place for place, _ in pairs if is_a_control(arms[place])}
    pairs = [pair for pair in pairs if pair[0] not in others]
    pairs += [(i, i) for i in set(range(len(arms))).difference(*groups)]
    first = {control: group[0] for group, control in zip(groups, controls, strict=True)}
    pairs.sort(key=lambda pair: (first.get(pair[1], pair[1]), pair[0]))
    is_dose = [i > 0 and pairs[i - 1][1] == control for i, (_, control) in enumerate(pairs)]
    columns: dict[str, Sequence[str]] = {}
    for heading, cells in table.columns.items():
        if heading == arm:
            columns[TREATED_ARM] = [cells[place] for place, _ in pairs]
        elif _is_per_arm(heading, cells, groups):
            columns[f"Treatment {heading}"] = [cells[place] for place, _ in pairs]
            columns[f"Control {heading}"] = [
                DITTO if dose else cells[control] * (place != control)
                for (place, control), dose in zip(pairs, is_dose, strict=True)
            ]
        else:
            columns[heading] = [
                _of_both(cells[place], cells[control]) or cells[first.get(control, control)]
                for place, control in pairs
            ]
    lines = [table.lines[place] for place, _ in pairs]
    # What is said of a control's row is said of its comparisons.
    moved = {table.lines[control]: table.lines[place] for place, control in reversed(pairs)}
    names = listed(list(dict.fromkeys(arms[place] for place in controls)), 5)
    notes = [f"Read with a row for each arm, and {names} as the control."]
    if left_out := list(dict.fromkeys(arms[place] for place in sorted(others))):
        notes.append(f"Left out as a second control: {listed(left_out, 5)}.")
    return replace(
        table,
        columns=columns,
        lines=lines,
        hidden={moved.get(line, line): how for line, how in table.hidden.items()},
        comments=[(moved.get(line, line), text) for line, text in table.comments],
        notes=(*table.notes, *notes),
    )


def _first_word(arm: str) -> str:
    """So that "Sham" is "Sham acupuncture"."""
    return folded(arm).partition(" ")[0]


def _control(
    table: Table, arms: Sequence[str], group: list[int], usual: Counter[str], doses: Sequence[str]
) -> int:
    """Of two, the one that more of the other trials have."""
    controls = {
        place: usual[_first_word(arms[place])] for place in group if is_a_control(arms[place])
    }
    commonest = [place for place, count in controls.items() if count == max(controls.values())]
    names = [arms[place] for place in group]
    are_distinct = len({(folded(arms[place]), doses[place]) for place in group}) == len(group)
    if len(group) > len(controls) and len(commonest) == 1 and are_distinct:
        return commonest[0]
    raise InputError(
        f"the table has a row for each arm, and the trial at line {table.lines[group[0]]} has "
        f"{listed(names, 5)}",
        hint="give each trial one control arm, named such as Control or Placebo, and one row for "
        "each other arm",
    )


def _is_per_arm(heading: str, cells: Sequence[str], groups: Sequence[Sequence[int]]) -> bool:
    if bare(heading) in COLUMNS["name"] + COLUMNS["year"] or not any(map(is_value, cells)):
        return False
    filled = ({cells[place] for place in group if cells[place]} for group in groups)
    return bool(_FIGURE.search(heading.replace("_", " "))) or any(
        len(each) > 1 and all(map(is_value, each)) for each in filled
    )


def _of_both(treated: str, control: str) -> str:
    # One dose of a trial may be marked out while its control stays in.
    if NO.fullmatch(folded(treated)) and YES.fullmatch(folded(control)):
        return treated
    cells = [treated] if folded(treated) == folded(control) else [treated, control]
    return "; ".join(cell for cell in cells if not is_missing(cell))
