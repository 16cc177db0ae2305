"""What a table's result is of: its outcome, time, role and source row."""

import re
from dataclasses import replace
from itertools import takewhile

from explorer.paper.files.abstracts.words import (
    GROUP,
    HARMS,
    PEOPLE,
    PERIOD,
    mid_sentence,
    stems,
    time_spans_in,
)
from explorer.paper.files.candidates import HARM, LEVEL, PRIMARY, SUBGROUP, Candidate
from explorer.paper.files.result_tables.gathering import GatheredTable
from explorer.paper.files.result_tables.headings import Heading, heading_of
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.notes import TableNotes, with_meaning

# Headings that name no outcome.
_TITLE = re.compile(
    r"(?i)(?:(?:co-?)?primary|secondary|other|main|key|safety|efficacy|clinical|exploratory|and|"
    r"prespecified|additional|tertiary| )*(?:outcome|end ?point|variable|measure|parameter|result)"
    r"s?(?: measures?)?|primary|secondary|values?|time|data|items?|characteristics?|(?:treatment |"
    r"study )?groups?|patients|participants|subjects|(?:un)?adjusted|crude|"
    r"sub-?groups?(?: analys[ie]s)?|primary (?:efficacy )?analysis"
)
_TITLE_FIRST = re.compile(
    r"(?i)^(?:key )?(?:primary|secondary) (?:\w+ )?(?:outcome|end ?point) ?[:-] |^of (?=[a-z])"
)
_CALLED_PRIMARY = re.compile(r"(?i)\b(?:co)?primary (?:\w+ )?(?:outcome|end ?point)(?!.*secondary)")
_ONE_SECONDARY = re.compile(r"(?i)secondary (?:outcome|end ?point)$")
ANALYSIS_SET = re.compile(
    r"\b(?i:(?P<lesser>PP|per[- ]protocol|completers|BOCF)|m?ITT|FAS|intent\w*[- ]to[- ]treat|"
    r"full analysis|LOCF|last observation carried forward|multiple imputation)"
    r"(?: (?:set|population|analysis))?\b"
)
_NEEDS_OUTCOME = re.compile(
    r"(?i)(?:(?:change|Δ|delta|difference)s?(?: from baseline)?|[^a-z]+|yes|no(?:ne)?|mild|"
    r"moderate|severe|excellent|good|fair|poor|positive|negative|present|absent|left|right|total|"
    rf"overall|{ANALYSIS_SET.pattern}|grade \w+|\([^()]*\))(?: \(.*\))?$"
)
_OF_ROWS = re.compile(
    rf"(?i)\b(?:time|{GROUP}|{PERIOD}s?|visits?|period|variables?|parameters?|sub-?groups?)\b"
)
_UNIT = re.compile(
    r"(?:, | ?\(| - )((?:[mµμnpkd]?(?:g|mol|[Ll]|m|IU|U|Eq|s)|cm2?|mm ?Hg|kcal|min(?:ute)?s?|"
    r"h(?:ours?|rs?)?|days?|weeks?|months?|years?|points|beats|bpm|%|°C?)(?:/[\w.]{1,8}){0,2})\)?$"
)
_BEFORE_OUTCOME = re.compile(
    r"(?i)^(?:the )?(?:(?:comparisons?|summary|results?|analysis|effects?) of (?!treatment$)"
    rf"(?:[\w -]{{1,40}} on )?)?(?:the |(?:and )?of (?:{PEOPLE} (?:with |who had )?)?)?"
)
_AFTER_OUTCOME = re.compile(
    r"\. |\.$|,? (?:by|between|among|according|pre-|before and|"
    r"at (?:baseline|different|each|various)|(?:in|of|for) (?:the )?(?:two|three|both|each)|"
    r"(?<!hanges )(?<!hange )in the) "
)
_OF_ARMS = re.compile(
    rf"(?i)\b(?:{GROUP}|treatments?|conditions?|diets?|regimens?|interventions?)$"
)
# Reasons for leaving a trial that are no harm.
_LEAVING = re.compile(r"(?i)lost to|protocol (?:viol|devi)|administrative|consent|moved|attended")
_FACTOR = re.compile(r"(?i)\b(?:by|according to) ([\w -]{3,40})")
_OVERALL = re.compile(rf"(?i)(?:overall|total|all)(?: {PEOPLE}| population)?$")
_GRADE = re.compile(r"(?i)(.*?)[ :=]*\b(\d|I{1,3}|IV|V)\b(?:[ :=(,-].*)?")
_MOST_LEVELS = 12


def labelled(
    found: Candidate, gathered: GatheredTable, entry: TableEntry, above: list[Heading], figures: str
) -> Candidate:
    """`above` are those of its column's headings that may name its outcome or its time."""
    table, caption = gathered.table, gathered.notes.caption
    beside = gathered.without_arm(entry, entry.beside())
    words = [each.text for each in beside + gathered.without_arm(entry, entry.above())]
    lead = f"{table.printed.label}. " * bool(table.printed.label)
    lead += f"{'; '.join(words) or caption[:200]}: "
    found = replace(
        found,
        section=_section(gathered, entry, beside, above),
        table=table.name,
        caption=caption[:300],
        sentence=lead + figures,
        span=(len(lead), len(lead + figures)),
    )
    if beside and _TITLE.fullmatch(beside[-1].name) and _CALLED_PRIMARY.search(beside[-1].name):
        # Such a row is not one of those under the title before it.
        beside = beside[-1:]
    part = next((each for each in above if each.name and not each.time), None)
    if part and gathered.is_of_part(entry):
        found = replace(found, section=SUBGROUP, subgroup=part.name)
        above = [each for each in above if each is not part]
    elif gathered.rows_are_subgroups and beside:
        *titles, label = beside
        beside = titles[:-1]
        if not _OVERALL.match(label.name):
            factor = titles[-1].name if titles else "".join(_FACTOR.findall(caption)[:1]).strip()
            subgroup = label.name or label.text
            found = replace(found, section=SUBGROUP, subgroup=subgroup, factor=factor)
    if any(each.name and not _NEEDS_OUTCOME.match(each.name) for each in beside):
        above = [
            each
            for each in above
            if not (gathered.is_over_all(each) and _OF_ARMS.search(each.name))
        ]
    return _with_outcome(found, beside + above, gathered)


def _section(
    gathered: GatheredTable, entry: TableEntry, beside: list[Heading], above: list[Heading]
) -> str:
    """Under the title "Primary outcome", the rows after the first are its parts."""
    is_first = not entry.follows_in_section
    called = (beside if is_first else beside[-1:]) + above
    said = [each.text for each in called] + [gathered.notes.said_at(h.marks) for h in beside[-1:]]
    if any(map(_CALLED_PRIMARY.match, said[len(called) :])) or (
        any(map(_CALLED_PRIMARY.search, said[: len(called)]))
        and not any(each.text.lower().startswith("secondary") for each in beside[:-1])
    ):
        return PRIMARY
    names = (each.text for each in beside + above if not each.text.startswith("Censored"))
    is_harm = gathered.notes.is_of_harms or any(map(HARMS.search, names))
    return HARM if is_harm and not any(_LEAVING.search(h.name) for h in beside[-1:]) else ""


def _with_outcome(found: Candidate, headings: list[Heading], gathered: GatheredTable) -> Candidate:
    named = [
        each
        for each in headings
        if each.name and not _TITLE.fullmatch(each.name.replace(each.time, "").strip(" ,:()"))
    ]
    # In a row's label, "events" and "total" are part of the name.
    whole = (
        each.text if re.search("(?i)(?:events|total)$", each.text) else each.name for each in named
    )
    names = list(dict.fromkeys(_TITLE_FIRST.sub("", name) for name in whole))
    units = [unit[1] for name in names if (unit := _UNIT.search(name))]
    names = [_UNIT.sub("", name) or name for name in names]
    if all(map(_NEEDS_OUTCOME.match, names)) or names[0].isdigit():
        of_table = _outcome_of_table(headings, gathered.notes)
        if gathered.has_baseline:
            # Its "changes in pain" are the pain at each time.
            of_table = re.sub(r"(?i)^changes? in (?:the )?", "", of_table)
        names[:0] = [of_table] * (not names or not _NEEDS_OUTCOME.match(of_table))
    names = [with_meaning(name, gathered.short_forms) for name in names]
    if gathered.are_changes and found.mean_a is not None and "hange" not in "".join(names):
        names.append("change")
    # A name such as "death by day 7" has its own time.
    times = [each.time for each in headings if each.time and each not in named][-1:]
    if not (gathered.is_timed or times):
        corner = heading_of(gathered.notes.corner).time
        times = time_spans_in(gathered.notes.caption) or re.findall(r".*\d.*", corner)
    return replace(
        found,
        outcome=": ".join(map(mid_sentence, filter(None, names))).replace(": (", " (")[:200],
        unit=found.unit or (units[-1] if units and found.measure == "MD" else ""),
        time_span=_as_time_span(times[0]) if len(times) == 1 else "",
    )


def _outcome_of_table(headings: list[Heading], notes: TableNotes) -> str:
    if called := next((each.name for each in headings if _ONE_SECONDARY.search(each.name)), ""):
        return called
    if any(_CALLED_PRIMARY.search(each.name) for each in headings):
        return ""
    corner = heading_of(notes.corner).name
    is_outcome = stems(corner) & stems(notes.caption) or (corner and not notes.caption)
    if is_outcome and not (_TITLE.fullmatch(corner) or _OF_ROWS.search(corner)):
        return corner
    name = _BEFORE_OUTCOME.sub("", heading_of(_AFTER_OUTCOME.split(notes.caption)[0]).name)
    return "" if _TITLE.fullmatch(name) else name


def _as_time_span(time: str) -> str:
    time = mid_sentence(time)
    return time if re.match(r"at |after|by |within|over|during|on |post", time) else f"at {time}"


def with_levels(found: list[Candidate]) -> list[Candidate]:
    """Three or more rows that share out each arm between them are the levels of one scale."""
    counts = [at for at, each in enumerate(found) if each.measure == "counts" and not each.subgroup]
    scales = {at: _scale_of(found[at].outcome) for at in counts}
    found = list(found)
    for start, first in enumerate(counts):
        scale, following = scales[first], counts[start : start + _MOST_LEVELS]
        run = list(takewhile(lambda at: scales[at] == scale, following))  # noqa: B023
        if scale and not found[first].scale and _are_levels([found[at] for at in run]):
            for at in run:
                found[at] = replace(found[at], section=LEVEL, scale=scale)
        elif scale and len(run) == 2 and _shares_of([found[at] for at in run]) == (1, 1):
            # The commoner of two such rows may be those who were spared.
            most = max(run, key=lambda at: sum(found[at].risks))
            if found[most].section == HARM:
                found[most] = replace(found[most], section="")
    return found


def _are_levels(rows: list[Candidate]) -> bool:
    """Numbered rows may leave out some people, such as those with no score."""
    least = 0.75 if all(_GRADE.fullmatch(each.outcome) for each in rows) else 1
    return len(rows) > 2 and all(least <= share <= 1 for share in _shares_of(rows))


def _shares_of(rows: list[Candidate]) -> tuple[float, float]:
    return (
        sum(each.events_a or 0 for each in rows) / (rows[0].n_a or 1),
        sum(each.events_b or 0 for each in rows) / (rows[0].n_b or 1),
    )


def _scale_of(outcome: str) -> str:
    graded = _GRADE.fullmatch(outcome)
    is_numbered = graded and graded[1] and not graded[1].endswith(tuple("<>≤≥"))
    return graded[1] if graded and is_numbered else outcome.rpartition(": ")[0]
