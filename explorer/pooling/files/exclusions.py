"""The rows that a reviewer's own table marks as not to be pooled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.pooling.files.doubts import Doubt, marked
from explorer.tables.numbers import is_missing
from explorer.tables.reading import Table, folded

_POOL = (
    r"(?:(?:the|this|our|main|primary|final|quantitative|pooled|systematic) )*"
    r"(?:meta[- ]?analys[ie]s|analys[ie]s|review|pool(?:ing)?|n?ma|meta|synthesis|forest plot)"
)
_PURPOSE = rf"(?: (?:(?:in|into|from|for) )?{_POOL})?"
_CHOICES = r"\W*(?:y(?:es)?\W*no?\W*|1\W*0\W*|1\W*yes\W*(?:0\W*no\W*)?)?"
_LEAD = r"(?:(?:to|be|final|study|trial|data) )*"
_INCLUDE = re.compile(
    rf"{_LEAD}(?:(?:incl(?:uded?)?|eligible|used?|usable|keep|selected|entered){_PURPOSE}"
    rf"|(?:in |for )?{_POOL}(?: inclu\w+| eligible)?|pooled|meta[- ]?analy[sz]ed?){_CHOICES}"
)
_EXCLUDE = re.compile(
    rf"{_LEAD}(?:excl(?:uded?|usion)?|retracted|omit(?:ted)?|drop|remove|ineligible|leave out)"
    rf"{_PURPOSE}{_CHOICES}"
)
_REASON = re.compile(rf"(?:reasons? (?:for )?|why )exclu\w+{_PURPOSE}\W*|exclusion reasons?")
_DECISION = re.compile(
    r"(?:[\w-]+ ){0,2}(?:status|decision|inclusion|eligibility|screening|verdict)\W*"
    r"|in(?:clude)? ?(?:/|or) ?(?:out|exclude)\W*"
)
# These tell whom a trial excluded.
_OF_PEOPLE = re.compile(
    r"criteri|population|participants|patients|exclusions|attrition|missing|drop.?out|withdraw"
)
YES = re.compile(r"(?:y(?:es)?|1|true|ja|oui|s[ií])\b(?!\W+no?$)|[✓✔☑✅]")
NO = re.compile(r"(?:no?|0|false|nein|non)\b(?!/a|\W+y(?:es)?$)|[✗✘✕×☐❌]")
_INCLUDED = re.compile(r"(?:included?\b|in$)(?!\?)")
_UNDECIDED = re.compile(r"\?+|maybe|unsure|unclear|undecided|pending|query|tb[cd]|awaiting.*")

_PEOPLE = (
    r"(?:patients?|participants?|pts|people|subjects?|wom[ae]n|m[ae]n|child(?:ren)?|infants?"
    r"|adults?|cases|those|drop-?outs?|withdrawals?|outliers?|lost to follow|n ?= ?\d+)"
)
_ORDER = r"exclude|omit|drop|remove|leave out|(?:do not|don.?t) (?:use|include|pool)"
_DONE = (
    r"excl(?:uded)?|retracted|ineligible|left out|not (?:to be )?(?:included|pooled|eligible)"
    rf"|(?:omitted|dropped|removed|not used|not)(?= (?:from|in|for) {_POOL})"
    r"|awaiting (?:classification|assessment)"
)
_SAYS_OUT = re.compile(
    r"(?:(?:this|study|studies|trials?|paper|was|were|is|has|been|since|later|now|and|so|to|be"
    r"|should|must|will|we|please|therefore|hence) )*"
    rf"(?:(?P<order>{_ORDER})|{_DONE})(?: (?:this|it|study|studies|trials?|paper|row))*{_PURPOSE}"
    r"(?: (?:because|as|since|due to|owing to|not|wrong|in \d{4})\b.*)?"
    r"|duplicate (?:of .*|publication(?: of .*)?)"
)
_PARTS = re.compile(r"[;:,.()\[\]!>=–—]|(?<!\w)-|-(?!\w)|(?<=exclude)-|(?<=excluded)-| so ")
_MAY_BE_OUT = re.compile(
    r"\b(?:excluded?|retract(?:ed|ion)|ineligible|(?:consider|suggest|recommend) exclu\w+"
    r"|for exclusion|awaiting (?:class|assess)\w+|not (?:an? )?(?:rct|randomi[sz]ed)"
    r"|wrong (?:comparator|population|intervention|outcome|design|study design)"
    r"|(?:do not|don.?t) (?:include|pool)|not (?:be )?(?:included|pooled|eligible))\b"
    r"|^(?:omitted|dropped|removed|duplicate)$|\b(?:include|omit|drop|remove) ?\?"
)
_NOT_OF_THE_TRIAL = re.compile(
    r"(?:\b(?:not|never|none|no ?one|nobody|no (?:reason|need) to)|n.t) "
    r"(?:(?:be|been|to|was|were) )*(?:excluded?|retracted)"
    rf"|\b{_PEOPLE}\b[^;:,.()–—-]*?"
    r"\b(?:excluded|ineligible|not (?:included|eligible|randomi[sz]ed))"
    r"|(?<![\w.])\d{1,3} ?%? (?:were |was )?(?:excluded|ineligible|not included)"
    rf"|\bexcluded (?:(?:[\w%-]+ ){{0,2}}{_PEOPLE}\b|\d{{1,3}}\b|if\b)"
    r"|(?:\bexcluded?|\bnot included) (?:from|in|for) (?:\w+ ){0,2}(?:sensitivity|subgroup)"
)
_HEDGE = re.compile(
    r"\?|\b(?:maybe|perhaps|possibly|unsure|if|unless|(?<!not )(?:re-?)?included)\b"
)


@dataclass(frozen=True)
class Marks:
    """By place. `headings` are of the columns that said anything."""

    excluded: set[int] = field(default_factory=set)
    unclear: dict[int, Doubt] = field(default_factory=dict)
    headings: set[str] = field(default_factory=set)


def counts_by(note: str) -> bool | None:
    """Whether a trial with this note is pooled. None if the note could mean either."""
    text = _NOT_OF_THE_TRIAL.sub(" others ", folded(note[:500]))
    said = [found for part in _PARTS.split(text) if (found := _SAYS_OUT.fullmatch(part.strip()))]
    # In "Excluded: 3 patients" it is not the trial that was.
    is_of_people = re.search(rf"\b{_PEOPLE}\b|excluded\W+\d{{1,3}}\b", text)
    if said and not _HEDGE.search(text) and (not is_of_people or any(s["order"] for s in said)):
        return False
    return None if said or _MAY_BE_OUT.search(text) else True


def marks_in(table: Table) -> Marks:
    """A column that is there to decide outranks a remark in another."""
    marks, refused, accepted = Marks(), set[int](), set[int]()
    remarked: dict[int, Doubt] = {}
    for heading, cells in table.columns.items():
        name, words = folded(heading[:100]).replace("_", " "), [folded(c[:500]) for c in cells]
        if decided := _decisions(name, words):
            marks.headings.add(heading)
        elif _OF_PEOPLE.search(name) and not re.search("note|comment", name):
            continue
        for place, counts in enumerate(decided or map(_by_a_remark, words)):
            if counts:
                accepted |= {place} if decided and _says_yes(name, words[place]) else set()
                continue
            marks.headings.add(heading)
            # A network's rules need not be those of this pool.
            counts = None if re.search(r"\bnma\b", name) else counts
            if counts is False and decided:
                refused.add(place)
            else:
                into = marks.unclear if counts is None else remarked
                into[place] = marked("include", cells[place], heading)
    marks.unclear.update({place: remarked[place] for place in accepted & remarked.keys()})
    marks.excluded.update(refused, remarked.keys() - marks.unclear.keys())
    for place in refused:
        marks.unclear.pop(place, None)
    return marks


def _by_a_remark(cell: str) -> bool | None:
    return counts_by(cell) if re.search("[a-z]{3}", cell) else True


def _says_yes(heading: str, cell: str) -> bool:
    return bool(_INCLUDED.match(cell) or (_INCLUDE.fullmatch(heading) and YES.match(cell)))


def _decisions(heading: str, cells: Sequence[str]) -> Sequence[bool | None]:
    """Whether each row counts, if that is this column's use. None for an unclear mark."""
    # "Excluded" may head each trial's number of people who were.
    if not any(cell.isdecimal() and cell not in ("0", "1") for cell in cells):
        if _INCLUDE.fullmatch(heading):
            return _under_include(cells)
        if _EXCLUDE.fullmatch(heading):
            return _under_exclude(cells)
        if _REASON.fullmatch(heading):
            return [is_missing(c) or c in ("no", "included", "not excluded") for c in cells]
    if not _DECISION.fullmatch(heading):
        return []
    # A status of "no" or "unclear" may be that of blinding.
    is_inclusion = not heading.rstrip("? ").endswith("status") or heading == "status"
    out = "out|no?|e|rejected|reject" if is_inclusion else "rejected"
    said = [
        None if is_inclusion and _UNDECIDED.fullmatch(c) and counts_by(c) else counts_by(c)
        for c in cells
    ]
    said = [False if re.fullmatch(out, c) else each for c, each in zip(cells, said, strict=True)]
    return [] if all(said) and not any(map(_INCLUDED.match, cells)) else said


def _under_include(cells: Sequence[str]) -> Sequence[bool | None]:
    said = {cell: True for cell in cells if YES.match(cell) or _INCLUDED.match(cell)}
    # Beside ticks, an x may be a cross.
    if not said and "x" in cells:
        said["x"] = True
    said |= {c: False for c in cells if NO.match(c) or c == "out" or counts_by(c) is False}
    if not said:
        return []
    # Some reviewers mark only the rows that count, and others only the rest.
    blank = None if all(said.values()) else True
    return [said.get(cell, blank if is_missing(cell) else None) for cell in cells]


def _under_exclude(cells: Sequence[str]) -> Sequence[bool | None]:
    said = {cell: True for cell in cells if is_missing(cell) or NO.match(cell)}
    said |= {c: False for c in cells if c == "x" or YES.match(c) or counts_by(c) is False}
    return [said.get(cell) for cell in cells] if said else []
