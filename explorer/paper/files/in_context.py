"""What the sentences around a result say of it: its sign, its name, its counts and its time."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from explorer.evidence.results import RATIOS
from explorer.paper.files import doubts
from explorer.paper.files.abstracts.signs import sign_is_in_doubt
from explorer.paper.files.abstracts.text import Sentence, plain
from explorer.paper.files.abstracts.words import stems
from explorer.paper.files.candidates import HARM, Candidate
from explorer.paper.files.credit import effect_of, gap_between, is_close

_FALL = r"(?i)\b(reduction|decrease|decline|fall|drop|loss)(?:e?s)?\b"
_FALLS_WERE = re.compile(rf"{_FALL} (?:in|of|from)\b[^;()]{{0,100}} (?:was|were) ?$")
_JUDGED_BY = re.compile(r"\b(improved|worsened) by ?$")
_SPARED = re.compile(
    r"\)? ?(?:[\w-]+ ){0,6}?(?:(?:remained|were|stayed) free (?:of|from)|did not (?:have|develop)|"
    r"had no) ([\w -]+)"
)
_ABSENCE = re.compile(r"(?i)free|absence|without|\bnot?\b")
SIDE_EFFECT = re.compile(
    r"(?i)(?:(?:nausea|vomiting|diarrho?ea|constipation|rash|headache|dizziness|somnolence|"
    r"dry mouth|pruritus|hyperkala?emia|hypotension|hyp(?:o|er)glyca?emia|syncope|o?edema|"
    r"drowsiness|dyspepsia|neutropenia|myalgia|kidney stones|sexual dysfunction)"
    r"(?:,? (?:and |or )?|$))+"
)


def with_signs_checked(found: list[Candidate], parts: list[Sentence]) -> list[Candidate]:
    """As in "Pain was lower with A. The difference was 4.7", which may be a fall of 4.7."""
    before = {later.original: each.plain for each, later in pairwise(parts)}
    return [
        replace(each, cautions=(doubts.WORDS_OR_SIGN, *each.cautions))
        if _is_sign_in_doubt(each, before.get(each.sentence, ""))
        else each
        for each in found
    ]


def _is_sign_in_doubt(found: Candidate, before: str) -> bool:
    is_bare = not (found.is_by_arm or found.direction or found.order or found.measure in RATIOS)
    lead_in = plain(found.sentence[: found.span[0]])
    is_settled = set(found.cautions) & set(doubts.ABOUT_THE_SIGN) or re.search(r"\d\.\d", lead_in)
    is_new = not stems(found.outcome) & stems(lead_in) <= stems(before)
    if not is_bare or is_settled or is_new or (found.estimate or 0) <= 0:
        return False
    start = len(before) + len(lead_in) + 1
    span = start, start + len(found.text)
    text = f"{before} {plain(found.sentence)}"
    return sign_is_in_doubt(found, text, len(before), span, control_first=False)


def with_side_effects(found: list[Candidate]) -> list[Candidate]:
    """Common ones need not be called so, unless they are what the trial set out to prevent."""
    aims = [each.outcome for each in found if each.role == "primary"]
    if not aims or any(map(SIDE_EFFECT.search, aims)):
        return found
    return [
        replace(each, section=HARM)
        if not each.section and each.measure != "MD" and SIDE_EFFECT.fullmatch(each.outcome)
        else each
        for each in found
    ]


def with_meaning_named(found: Candidate) -> Candidate:
    return _with_rate_of_people(_with_absence_named(_with_falls_named(found)))


def _with_falls_named(found: Candidate) -> Candidate:
    """Means that are sizes of falls, or of improvements, are named so, and not as the outcome."""
    are_sizes = min(found.mean_a or -1, found.mean_b or -1) > 0 and not found.table
    if not (are_sizes and found.outcome):
        return found
    lead_in = plain(found.sentence[: found.span[0]])
    fall, judged = _FALLS_WERE.search(lead_in), _JUDGED_BY.search(lead_in)
    if judged and judged[1][:6] not in found.outcome:
        change = "improvement" if judged[1] == "improved" else "worsening"
        return replace(found, outcome=f"{change} in {found.outcome}")
    if not fall or re.search(_FALL, found.outcome):
        return found
    name = re.sub(r"(?i)^(?:[\w-]+ )?changes? (?:from baseline )?in (?:the )?", "", found.outcome)
    return replace(found, outcome=f"{fall[1].lower()} in {name}")


def _with_absence_named(found: Candidate) -> Candidate:
    """As in "459 of 598 and 462 of 612 remained free of eczema", where the outcome is eczema."""
    spared = _SPARED.match(plain(found.sentence[found.span[1] :]))
    is_other_way = spared and stems(spared[1]) & stems(found.outcome)
    if found.measure != "counts" or not is_other_way or _ABSENCE.search(found.outcome):
        return found
    return replace(found, outcome=f"freedom from {found.outcome}")


def _with_rate_of_people(found: Candidate) -> Candidate:
    """Many papers call a ratio of two shares of people a rate ratio. Their figures show it."""
    risks = found.treated_risk or 0, found.control_risk or 0
    if found.measure != "IRR" or not all(risks):
        return found
    gaps = (gap_between(each, *risks, are_risks=True) or 0 for each in ("RR", "HR"))
    as_risks, as_hazards = (abs(abs(gap) - abs(effect_of(found))) for gap in gaps)
    return replace(found, measure="RR") if as_risks < min(0.03, as_hazards / 2) else found


def with_own_counts(found: list[Candidate]) -> list[Candidate]:
    """An estimate's counts may be among several arms', or in the sentence before."""
    counts = {(each.sentence, each.arms): each for each in found if each.events_a is not None}
    arms = Counter(sentence for sentence, _ in counts)
    before = {later: each for each, later in pairwise(dict.fromkeys(e.sentence for e in found))}

    def own_counts(each: Candidate) -> Candidate | None:
        if arms[each.sentence] or each.control_risk is not None:
            return counts.get((each.sentence, each.arms)) if arms[each.sentence] > 1 else None
        return counts.get((before.get(each.sentence, ""), each.arms)) if each.control else None

    return [
        _with_counts(each, own.treated_first()) if (own := own_counts(each)) else each
        for each in found
    ]


def _with_counts(found: Candidate, counts: Candidate) -> Candidate:
    is_other = found.outcome not in ("", counts.outcome)
    if found.measure not in ("OR", "RR", "RD") or found.order or is_other:
        return found
    gap = gap_between(found.measure, *counts.risks, are_risks=True)
    if gap is None or not is_close(gap, effect_of(found)):
        return found
    treated, control = (round(each, 4) for each in counts.risks)
    return replace(
        found,
        treated_risk=treated,
        control_risk=control,
        participants=counts.in_both_arms,
        all_events=(counts.events_a or 0) + (counts.events_b or 0),
    )


def is_over_follow_up(found: Candidate) -> bool:
    """Unlike harms that are counted "within the first 30 days"."""
    if found.table or found.measure != "counts":
        return not found.table and found.measure == "HR"
    return not re.search(r"(?i)\d[- ](?:hour|day|week)s?\b", plain(found.sentence))
