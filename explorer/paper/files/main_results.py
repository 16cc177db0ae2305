"""Which of a paper's results are those of its primary outcome."""

import re
from dataclasses import replace
from itertools import takewhile

from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.measures import is_of_amounts
from explorer.paper.files.abstracts.primary import MENTIONED, PrimaryOutcome, telling_stems
from explorer.paper.files.abstracts.text import Sentence, plain
from explorer.paper.files.abstracts.trial_arms import mentions_in
from explorer.paper.files.abstracts.words import (
    AFTER_A_TEST,
    ASIDE,
    SETS_AGAINST,
    stems,
    without_brackets,
)
from explorer.paper.files.candidates import FIRST, HARM, PRIMARY, Candidate
from explorer.paper.files.credit import EVENT_FREE, gap_between, is_within
from explorer.paper.files.doubts import FROM_INTERVALS, NOT_THE_ARMS, PERCENTAGES, RATES
from explorer.paper.files.in_context import SIDE_EFFECT
from explorer.paper.files.primary_time import is_its_time, times_of

# The share of an outcome's words that another wording of it must have.
_ALIKE = 0.6
_LESSER = re.compile(r"(?i)secondary|exploratory")
_COMPARES = re.compile(rf"\b[Pp] ?[=<]|\bCI\b.*\d|\d[%.].*{SETS_AGAINST}.*\d")
_DEFINES = re.compile(r"(?i)main outcomes? (?:and )?measures?:")
_HAS_TEST = re.compile(r"\b[Pp]\s?[=<]|\bCI\b")
_ROUGH = (PERCENTAGES, RATES, "arm summaries")
_ONLY_ITS_MEASURE = re.compile(r"(?:\w+: )?The (?:(?:un)?adjusted |common |overall )*")
_REFERS_BACK = re.compile(r"(?:It|This) (?:occurred|was (?:met|reached|seen)) in ")
_NARROWER = re.compile(
    r"\b(?:(?:non-?)?fatal|(?:in-)?hospital|icu|severe|serious|major|minor|mild|disabling|early|"
    r"late|deep|superficial|recurrent|(?:a)?symptomatic|cardi\w+|ischa?emic|ha?emorrhagic|"
    r"[\w-]+[- ](?:specific|related))\b"
)
_TIME_TO = re.compile(r"^(?:distribution of )?(?:the )?time to (?:the )?(?:onset of (?:an? )?)?")


def with_primary_in_prose(
    found: list[Candidate], parts: list[Sentence], facts: TrialFacts
) -> list[Candidate]:
    """A worked-out contrast is kept only for a harm, or where the primary outcome has no other."""
    printed = _with_primary([each for each in found if not _is_worked_out(each)], parts, facts)
    first = next((each for each in printed if each.role == "primary"), None)
    if not facts.primary or not any(map(_is_worked_out, found)):
        return printed
    marked = _with_primary(found, parts, facts)
    main = [each for each in marked if each.role == "primary"]
    if first and first.p_below is None and not first.needs:
        own = {each.outcome for each in printed if each.role == "primary"}
        if not main or main[0].outcome in own or len(facts.primary) == 1:
            return printed
    return [each for each in marked if each in main or not _is_worked_out(each)]


def _is_worked_out(found: Candidate) -> bool:
    is_from_shares = found.derived == PERCENTAGES and found.measure == "RD"
    is_common = SIDE_EFFECT.fullmatch(found.outcome) and " and " not in found.outcome
    is_harm = (found.section == HARM or is_common) and found.se and found.outcome and found.control
    return (is_from_shares and not is_harm) or FROM_INTERVALS in found.cautions


def _with_primary(
    found: list[Candidate], parts: list[Sentence], facts: TrialFacts
) -> list[Candidate]:
    """Most sentences give the primary outcome by its name, without calling it that."""
    if facts.is_trial and not facts.primary and all(each.section != PRIMARY for each in found):
        return _with_first_as_main(found, parts) if facts.design.leads_with_primary else found
    places = [
        place
        for place, each in enumerate(found[:200])
        if not (each.is_partial or each.needs == NOT_THE_ARMS or _is_of_one_arm(each, facts))
        and not (_LESSER.search(_lead_in(each)) or _is_secondary(each, facts))
    ]
    words = {place: _words_of(found, place) for place in places}
    chosen = {
        place: outcome
        for outcome in facts.primary
        for place in _by_name(found, _without_variants(found, words, outcome), outcome, facts)
    }
    is_called = any(each.section == PRIMARY for each in found)
    if places and not is_called and _ONLY_ITS_MEASURE.fullmatch(_lead_in(found[places[0]])):
        # Only the primary outcome goes without saying.
        chosen = {}
    # A later report's methods may give the first report's primary outcome.
    told = [each for each in facts.primary if each.likeness(facts.summary) >= _ALIKE]
    if places and told and facts.design.leads_with_primary and not (chosen or is_called):
        first = max(told, key=lambda each: each.likeness(words[places[0]]))
        parts_of = (at for at in places if first.is_called(found[at].outcome, is_strict=False))
        lead = places[0] if _may_lead(found[places[0]], words[places[0]], parts, first) else None
        lead = next(parts_of, None) if lead is None else lead
        chosen = {} if lead is None else dict.fromkeys(_reported_with(found, lead), first)
    chosen = {
        at: outcome for at, outcome in chosen.items() if _may_stand(found[at], outcome, parts)
    }
    return [
        _as_primary(each, chosen[place], words.get(place, each.outcome))
        if place in chosen and not each.is_partial
        else each
        for place, each in enumerate(found)
    ]


def _is_secondary(found: Candidate, facts: TrialFacts) -> bool:
    """By its name. One outcome may be the primary at one time, and a secondary at others."""
    words = found.outcome or without_brackets(_lead_in(found))
    said = stems(words)
    is_listed = any(each == said if found.outcome else each <= said for each in facts.secondary)
    is_primary = any(each.likeness(words) >= _ALIKE for each in facts.primary)
    return is_listed and not (is_primary or found.section == PRIMARY)


def _is_of_one_arm(found: Candidate, facts: TrialFacts) -> bool:
    """As in "those given the drug had less pain (6.1 vs. 3.2)", which may be before and after."""
    words = plain(found.sentence)
    named = {each.arm for each in mentions_in(words, facts.arms)}
    is_compared = re.search(f"{SETS_AGAINST}|respectively", without_brackets(words))
    return found.mean_a is not None and not found.control and len(named) == 1 and not is_compared


def _as_primary(found: Candidate, outcome: PrimaryOutcome, words: str) -> Candidate:
    name = _name(found, outcome)
    is_alike = name in outcome.name or outcome.likeness(f"{name} {words} {found.sentence}")
    is_named = found.section == PRIMARY or is_alike
    # Only the name may show that a difference in percentage points is not one of risks.
    is_amount = (
        found.measure == "RD" and not found.derived and is_of_amounts(name, plain(found.sentence))
    )
    measure = "MD" if is_amount else found.measure
    return replace(found, section=PRIMARY if is_named else FIRST, outcome=name, measure=measure)


def _lead_in(found: Candidate) -> str:
    return plain(found.sentence[: found.span[0]]) + " "


def _without_variants(
    found: list[Candidate], words: dict[int, str], outcome: PrimaryOutcome
) -> dict[int, str]:
    """Such as "fatal stroke" or "in-hospital death", where the outcome itself has a result too."""
    own = set(_NARROWER.findall(outcome.name.lower()))
    variants = {at for at in words if set(_NARROWER.findall(found[at].outcome.lower())) - own}
    if not variants:
        return words
    known, times = frozenset[str]().union(*outcome.wordings), times_of(found[:200])
    is_given = any(
        outcome.likeness(words[at]) > 0.9
        and (telling_stems(found[at].outcome) <= known or is_its_time(times[at], outcome))
        for at in words.keys() - variants
    )
    passed = {at for at in variants if is_given and found[at].section != PRIMARY}
    return {at: said for at, said in words.items() if at not in passed}


def _by_name(
    found: list[Candidate], words: dict[int, str], outcome: PrimaryOutcome, facts: TrialFacts
) -> list[int]:
    """The first result with most of its words and, if that is only counts, the first estimate."""
    chosen: list[int] = []
    for place, said in words.items():
        score, is_first = outcome.likeness(said), place == min(words)
        is_called = found[place].section == PRIMARY and len(facts.primary) == 1
        is_bettered = found[place].outcome and any(
            outcome.likeness(found[each].outcome) > score + 0.4 for each in words
        )
        is_bettered = is_bettered or any(
            each.section == PRIMARY and each.sentence == found[place].sentence
            for each in found[:20]
        )
        may_lead = is_first and facts.design.leads_with_primary and not is_bettered
        least = _ALIKE / 2 if may_lead else _ALIKE
        is_best = score >= max(least, *(other.likeness(said) for other in facts.primary))
        is_best = is_best or outcome.is_called(found[place].outcome)
        if (is_called or is_best) and not (chosen and found[place].is_by_arm):
            chosen += _reported_with(found, place)
        if not all(found[each].is_by_arm or _is_worked_out(found[each]) for each in chosen):
            break
    return chosen


def _sentences_before(found: Candidate, parts: list[Sentence]) -> list[str]:
    return [each.plain for each in takewhile(lambda part: part.original != found.sentence, parts)]


def _is_passed(
    found: Candidate, outcome: PrimaryOutcome, parts: list[Sentence], least: float = 0.3
) -> bool:
    """Whether an earlier sentence gave this outcome, but without usable figures."""
    return any(
        _COMPARES.search(each) and outcome.likeness(each) > least and not _DEFINES.match(each)
        for each in _sentences_before(found, parts)
    )


def _may_stand(found: Candidate, outcome: PrimaryOutcome, parts: list[Sentence]) -> bool:
    """Figures that come after the outcome's own sentence are likelier those of a variant of it."""
    is_late = found.derived in _ROUGH and _is_passed(found, outcome, parts)
    is_passed = is_late or _is_bettered(found, outcome, parts)
    return not is_passed and bool(found.control or not _is_worked_out(found))


def _is_bettered(found: Candidate, outcome: PrimaryOutcome, parts: list[Sentence]) -> bool:
    """Means with no name of their own give way to a sentence with more of the outcome's."""
    if found.mean_a is None or found.outcome or found.section == PRIMARY:
        return False
    own = outcome.likeness(plain(found.sentence))
    tested = (each.plain for each in parts if _COMPARES.search(each.plain))
    return own < _ALIKE and any(outcome.likeness(each) > own for each in tested)


def _may_lead(first: Candidate, words: str, parts: list[Sentence], outcome: PrimaryOutcome) -> bool:
    """Papers lead with the primary result, which they may give by quite another name."""
    score, before = outcome.likeness(words), _sentences_before(first, parts)
    sentence = plain(first.sentence)
    if AFTER_A_TEST.search(_lead_in(first)) and not score:
        return False
    if "primary analysis" in sentence and not first.is_by_arm:
        return True
    if before and MENTIONED.search(before[-1]) and _REFERS_BACK.match(sentence):
        names_one = len(re.findall(r"(?i)outcome|end[- ]?point", before[-1])) < 2
        return names_one and not _LESSER.search(before[-1])
    if not (first.outcome or first.is_by_arm or first.section or " also " in sentence):
        return True
    if not re.search(r"(?i)\b(?:although|but|while|whereas|despite)\b|;", _lead_in(first)):
        score = score or float(outcome.likeness(_lead_in(first)) >= _ALIKE)
    if first.section == HARM or _is_passed(first, outcome, parts, max(score, 0.3)):
        return False
    if score or (len(telling_stems(first.outcome)) < 2 and not (first.is_by_arm or first.derived)):
        return True
    tested = [each.plain for each in parts if _COMPARES.search(each.plain)]
    if not first.outcome:
        others = (each for each in tested if each != sentence)
        is_elsewhere = any(outcome.likeness(each) >= _ALIKE for each in others)
        return not (is_elsewhere or any(map(_HAS_TEST.search, before))) and bool(
            first.mean_a or _HAS_TEST.search(sentence)
        )
    return not any(map(_HAS_TEST.search, before)) and not any(map(outcome.likeness, tested))


def _name(found: Candidate, outcome: PrimaryOutcome) -> str:
    """A sentence may count failures where the outcome is success, so its own words come first."""
    own, is_alike = found.outcome, outcome.likeness(found.outcome) >= _ALIKE
    if found.measure == "counts" and EVENT_FREE.search(own) and own.endswith(" events"):
        return own
    if EVENT_FREE.search(outcome.name) and not EVENT_FREE.search(own) and (own or found.is_by_arm):
        return outcome.name if found.measure == "HR" and is_alike else own
    if own and not is_alike and f" for {own}" in plain(found.text) and own not in outcome.name:
        return f"{own} ({outcome.name})"[:200]
    if own and outcome.name.startswith(f"{own} than "):
        return outcome.name
    words = telling_stems(own)
    is_other = len(words) > 2 or not words <= frozenset[str]().union(*outcome.wordings)
    is_enough = is_alike and len(outcome.name) > 2 * len(own) + 40
    name = own if is_enough or (is_other and not is_alike) else outcome.name
    return name if found.measure in ("MD", "SMD") else _TIME_TO.sub("", name)


def _words_of(found: list[Candidate], place: int) -> str:
    """From the result before it in the sentence, to the end of its own clause."""
    own = found[place]
    if own.outcome and not EVENT_FREE.search(plain(own.sentence)):
        return own.outcome
    same = [
        each.span for each in found[max(place - 4, 0) : place + 4] if each.sentence == own.sentence
    ]
    start = max((end for _, end in same if end <= own.span[0]), default=0)
    tests = AFTER_A_TEST.finditer(own.sentence, start, own.span[0])
    start = max((each.end() for each in tests), default=start)
    after = re.split(
        r"[;,] |\b(?:and|or)\b", own.sentence[own.span[1] :][: 120 if own.is_by_arm else 70]
    )
    return f"{own.outcome} {ASIDE.sub('', plain(own.sentence[start : own.span[1]] + after[0]))}"


def _reported_with(found: list[Candidate], best: int) -> list[int]:
    """The counts behind an estimate, and the same outcome for other doses."""
    own = found[best]
    places = [best]
    for step in (-1, 1):
        place = best + step
        while 0 <= place < len(found) and found[place].sentence == own.sentence:
            first, second = sorted([place, place - step])
            is_beside = found[first].is_by_arm or found[second].span[0] - found[first].span[1] < 3
            are_together = is_beside and not found[second].is_by_arm
            is_other_arm = found[place].treatment not in ("", own.treatment) and found[
                place
            ].outcome in ("", own.outcome)
            if not (
                are_together
                or is_other_arm
                or (own.outcome and found[place].outcome == own.outcome)
            ):
                break
            places.append(place)
            place += step
    later = max(places) + 1
    if later < len(found) and all(found[each].is_by_arm for each in places):
        # The estimate may have a sentence of its own, which need not name the outcome again.
        said = telling_stems(found[later].outcome)
        is_same = said <= telling_stems(own.sentence) and not _LESSER.search(
            plain(found[later].sentence)
        )
        if (
            is_same
            and not (found[later].is_by_arm or found[later].section == HARM)
            and _gives(own, found[later])
        ):
            places += [each for each in _reported_with(found, later) if each >= later]
    return places


def _gives(figures: Candidate, estimate: Candidate) -> bool:
    are_risks = figures.measure == "counts"
    own = figures.risks if are_risks else (figures.mean_a or 0, figures.mean_b or 0)
    gap = gap_between(estimate.measure, *own, are_risks=are_risks) or 0
    return is_within(estimate, gap) or is_within(estimate, -gap)


def _with_first_as_main(found: list[Candidate], parts: list[Sentence]) -> list[Candidate]:
    """For a trial that names no primary outcome."""
    places = (
        place
        for place, each in enumerate(found)
        if not (each.is_partial or each.needs or (each.section and each.is_by_arm))
        and (each.derived != PERCENTAGES or _HAS_TEST.search(plain(each.sentence)))
    )
    first = next(places, None)
    if first is None:
        return found
    main = _reported_with(found, first)
    # Raw figures that follow an unread comparison are seldom the main result.
    is_late = any(map(_COMPARES.search, _sentences_before(found[first], parts)))
    if is_late and all(found[place].is_by_arm for place in main):
        return found
    # With no names at all, nothing shows that it is an outcome, or of the arms.
    main = main if any(found[place].outcome or found[place].control for place in main) else []
    return [replace(each, section=FIRST) if p in main else each for p, each in enumerate(found)]
