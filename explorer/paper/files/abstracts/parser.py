"""Reads prose sentence by sentence, and ties each result to the trial's arms and outcomes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from explorer.evidence.results import RATIOS
from explorer.paper.files import doubts
from explorer.paper.files.abstracts import primary
from explorer.paper.files.abstracts.comparisons import with_its_own
from explorer.paper.files.abstracts.counts import counts_in
from explorer.paper.files.abstracts.estimates import (
    Conventions,
    estimates_in,
    intervals_with_levels,
)
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.from_arms import as_contrast, result_of
from explorer.paper.files.abstracts.margins import NON_INFERIORITY, Margin, margin_in, with_margin
from explorer.paper.files.abstracts.measures import is_of_amounts
from explorer.paper.files.abstracts.outcomes import outcomes_in, part_before_whole
from explorer.paper.files.abstracts.own_figures import OwnFigure, own_figures_in
from explorer.paper.files.abstracts.owners import FigurePair, order_carried, pairs_in
from explorer.paper.files.abstracts.roles import Habits, with_arms
from explorer.paper.files.abstracts.signs import are_changes, is_size_of_fall
from explorer.paper.files.abstracts.text import Placed, Sentence, open_bracket, plain
from explorer.paper.files.abstracts.trial_arms import mentions_in
from explorer.paper.files.abstracts.words import HARMS, time_spans_in
from explorer.paper.files.candidates import HARM, PRIMARY, SUBGROUP, Candidate
from explorer.paper.files.credit import EVENT_FREE, gap_between, is_close, is_within

MOST_RESULTS = 1000
_PART = 0.5
_NEXT_CLAUSE = re.compile(r"\)[,;]? (?:and|but|or|as|whereas)\b|\)[,;] \w")
_ANOTHER_EVENT = re.compile(
    r"\) and (?!in |the |of |for |with )[a-z][a-z -]{3,40} (?:in the|with) [^()]+\(|\bmost common"
)
_SIZES_OF_FALLS = "These are falls. Give them minus signs, or name the outcome as a fall."
_WHOLE_ARMS = {doubts.SIZES_ELSEWHERE, doubts.FROM_PERCENTAGES, doubts.SIZES_BY_RATIO}
_LIST_OF_GRADE = re.compile(
    r"(?i)\b(grade (?:≥ ?)?\d(?:(?:-| or | to )(?:\d|higher|worse))?|(?<!-)serious|severe) "
    r"(?:[\w-]+ ){0,2}adverse (?:events|reactions)\b[^;]{0,120}? (?:were|included) "
)
_SAFETY = re.compile(r"(?i)adverse|side[- ]effect|\bsafety\b|toxic")
_HEADING = re.compile(
    r"(?i)\W*(?:(?P<before>background|introduction|context|importance|rationale)|methods?|design|"
    r"objectives?|aims?|purpose|results|findings|patients|participants|setting)\b(?: and \w+)?:"
)
_ANOTHER_STUDY = re.compile(
    r"(?i)\bet al\b|\b(?:previous|earlier|prior|recent|another|other|published) (?:[\w-]+,? ){0,4}"
    r"(?:trials?|stud(?:y|ies)|meta-analys[ie]s|reviews?|reports?)\b(?! (?:drug|treatment|group|"
    r"arm|visit|site|end|outcome))|\b(?:we|been) previously (?:reported|shown|showed|found)"
)


def results_in(parts: list[Sentence], facts: TrialFacts) -> list[Candidate]:
    conventions = Conventions(of_vaccine=facts.of_vaccine)
    habits = Habits()
    found: list[Candidate] = []
    for sentence, is_background in zip(parts, _in_background(parts), strict=True):
        if len(found) >= MOST_RESULTS:
            break
        # A sentence with no figure may still define a short form, as in "rate ratio (RR)".
        if not re.search(r"\d|\([a-z]{0,2}[A-Z]", sentence.plain):
            continue
        placed, figures, pairs = _figures(sentence.plain, facts, conventions, habits.ordered)
        is_cited = (
            placed and facts.is_trial and _ANOTHER_STUDY.search(sentence.plain, 0, placed[0][0])
        )
        if placed and not is_background and not is_cited:
            named = list(with_arms(sentence.plain, placed, pairs, facts, habits))
            is_later = any(not each.needs for each in found)
            labelled = _labelled(sentence, named, figures, facts, is_later=is_later)
            found += filter(None, map(as_contrast, labelled))
        habits.figures = pairs
        habits.ordered = next((p for p in reversed(pairs) if p.owners or p.named), habits.ordered)
    return list(_with_parts_marked(list(_with_subgroups_recalled(_with_early_part(found)))))


def _with_early_part(found: list[Candidate]) -> list[Candidate]:
    """A paper may lead with a subgroup, and give the same outcome for everyone afterwards."""
    lead = [each for each in found[:10] if each.sentence == found[0].sentence]
    for later in found[len(lead) : 20]:
        words = lead[0].outcome or lead[0].sentence[: lead[0].span[0]], later.outcome
        names = sorted(map(primary.telling_stems, words), key=len)
        is_smaller = 0 < _people(lead[0]) < _PART * _people(later)
        if names[0] and names[0] <= names[1] and not later.is_partial:
            texts = plain(lead[0].sentence), plain(later.sentence)
            if part := part_before_whole(*texts, is_smaller=is_smaller):
                parts = [
                    replace(e, section=SUBGROUP, subgroup=part, outcome=e.outcome or later.outcome)
                    for e in lead
                ]
                return parts + found[len(lead) :]
    return found


def _people(found: Candidate) -> int:
    return found.participants or found.in_both_arms


def _with_subgroups_recalled(found: list[Candidate]) -> Iterator[Candidate]:
    """Once "patients with gout" are a subgroup, a later result "for gout" is of them too."""
    known: dict[str, str] = {}
    for before, each in zip([None, *found], found, strict=False):
        words = plain(each.sentence[each.words_start(before) : each.span[0]])
        if each.subgroup.startswith("with "):
            known[f"for {each.subgroup.removeprefix('with ')}"] = each.subgroup
        part = next((whole for short, whole in known.items() if short in words), "")
        is_new = part and not each.is_partial and not (each.outcome and each.outcome in part)
        yield replace(each, section=SUBGROUP, subgroup=part) if is_new else each


def _with_parts_marked(found: list[Candidate]) -> Iterator[Candidate]:
    """A result in far fewer people than the same two arms had before is of a subgroup."""
    most: dict[frozenset[str], int] = {}
    last = None
    for each in found:
        arms = frozenset([each.treatment, each.control])
        people = _people(each)
        is_part = each.control and 0 < people < _PART * most.get(arms, 0)
        most[arms] = max(people, most.get(arms, 0))
        if last and last.is_partial and not people and last.sentence == each.sentence:
            # What shares a bracket with a subgroup's result is of that subgroup too.
            is_part = open_bracket(plain(each.sentence), each.span[0]) in range(last.span[0])
        yield (last := replace(each, section=SUBGROUP) if is_part else each)


def _in_background(parts: list[Sentence]) -> list[bool]:
    """A background that no other heading follows may be all that was pasted."""
    headings = [_HEADING.match(each.plain) for each in parts]
    last = max((place for place, each in enumerate(headings) if each), default=0)
    are_before, is_before = [], False
    for place, heading in enumerate(headings):
        is_before = bool(heading["before"]) if heading else is_before
        are_before.append(is_before and place < last)
    return are_before


def _figures(
    text: str, facts: TrialFacts, conventions: Conventions, before: FigurePair | None
) -> tuple[list[Placed], list[OwnFigure], list[FigurePair]]:
    """The results, and the arms' own figures whether or not they give one."""
    intervals = intervals_with_levels(text, conventions)
    estimates = list(estimates_in(text, intervals, conventions))
    figures = own_figures_in(text, intervals, [each[:2] for each in estimates])
    arms = with_its_own(text, facts.arms)
    carried = order_carried(text, figures, arms, before)
    pairs = pairs_in(text, figures, arms, carried)
    estimates = [each for placed in estimates if (each := _unless_relative(placed, pairs))]
    named = {each.arm: each.start for each in reversed(mentions_in(text, arms))}
    by_arm = list(counts_in(text, sorted(named.values())))
    has_estimate = any(not each.needs and each.p_below is None for _, _, each in estimates)
    own: list[Placed] = []
    for pair in pairs:
        is_lesser = pair.first.kind in ("share", "value") or not any(arm.size for arm in arms)
        if not (has_estimate and is_lesser and not pair.first.people):
            found = result_of(pair, [before] if carried and before else pairs, text, facts)
            own += [(pair.first.start, pair.second.end, found)] if found else []
    # Only the names beside them can sort several arms' counts into pairs.
    surer, others = (own, by_arm) if len(arms) > 2 else (by_arm, own)
    by_arm = surer + [
        each for each in others if not any(a < each[1] and each[0] < b for a, b, _ in surer)
    ]
    placed = sorted(by_arm + estimates, key=lambda each: each[0])
    later = [*placed[1:], None]
    return (
        [
            one
            for one, other in zip(placed, later, strict=False)
            if not _is_no_outcome(text, one, other)
        ],
        figures,
        pairs,
    )


def _unless_relative(placed: Placed, pairs: list[FigurePair]) -> Placed | None:
    """A "difference of 80%" between two rates is relative, as the rates themselves show."""
    start, end, found = placed
    rates = [each for each in pairs if each.second.end <= start and each.first.kind == "value"]
    if found.unit != "%" or not rates:
        return placed
    low, high = sorted([rates[-1].first.value, rates[-1].second.value])
    is_relative = low > 0 and abs(100 * (1 - low / high) - abs(found.estimate or 0)) < 1.5
    if not is_relative:
        return placed
    sign = -1 if found.direction else 1
    if found.low is None or found.high is None or sign * (found.estimate or 0) > 0:
        return None
    estimate, *limits = (
        round(1 + sign * each / 100, 10) for each in (found.estimate or 0, found.low, found.high)
    )
    ratio = Candidate(
        measure="IRR",
        estimate=estimate,
        low=min(limits),
        high=max(limits),
        level=found.level,
        derived="relative reduction",
    )
    return start, end, doubts.with_doubts(ratio, 10 ** -(found.decimals + 2))


def _is_no_outcome(text: str, placed: Placed, following: Placed | None) -> bool:
    """Counts may be each arm's own commonest event, or the sizes of a subgroup."""
    start, end, counts = placed
    if counts.measure != "counts" or not counts.n_a or not counts.n_b:
        return False
    if "most " in text[:start] and _ANOTHER_EVENT.search(text, start, end):
        return True
    if (
        following is None
        or following[2].measure not in RATIOS
        or str(counts.n_a) in text.replace(",", "")
    ):
        return False
    gap = gap_between(following[2].measure, *counts.risks, are_risks=True) or 0
    is_same = not _NEXT_CLAUSE.search(text, end - 1, following[0])
    return is_same and not is_within(following[2], gap) and not is_within(following[2], -gap)


def _labelled(
    sentence: Sentence,
    placed: list[Placed],
    figures: list[OwnFigure],
    facts: TrialFacts,
    *,
    is_later: bool,
) -> Iterator[Candidate]:
    text = sentence.plain
    measures = {each.measure for _, _, each in placed if not each.is_by_arm}
    has_estimate = any(not each.is_by_arm and not each.needs for _, _, each in placed)
    spans, margin = time_spans_in(text), _margin_for(text, facts)
    previous, since = None, 0
    ends = [each.end for each in figures if len(facts.arms) <= 2]
    outcomes = outcomes_in(text, placed, ends, facts, is_later=is_later)
    for (start, end, candidate), outcome in zip(placed, outcomes, strict=True):
        if candidate.needs and has_estimate and candidate.is_by_arm:
            continue
        if outcome.subgroup is not None and _WHOLE_ARMS & set(candidate.cautions):
            continue
        if _NEXT_CLAUSE.search(text, max(since - 1, 0), start):
            previous = None
        is_harm = HARMS.search(outcome.name) or _SAFETY.search(text, 0, _end_of_clause(text, end))
        is_primary = outcome.is_primary and candidate.needs != doubts.NOT_THE_ARMS
        section = PRIMARY if is_primary else HARM if is_harm else ""
        cautions: tuple[str, ...] = ()
        if candidate.is_by_arm:
            cautions = facts.design.cautions_for_arms + (doubts.PREFER_ESTIMATE,) * has_estimate
            are_falls = min(candidate.mean_a or 0, candidate.mean_b or 0) > 0
            if are_falls and is_size_of_fall(text, start) and not are_changes(outcome.name):
                candidate = replace(candidate, needs=candidate.needs or _SIZES_OF_FALLS)
        else:
            candidate = _with_totals(candidate, previous)
            if candidate.measure == "RD" and is_of_amounts(outcome.name, text):
                candidate = replace(candidate, measure="MD")
        own_spans = spans and time_spans_in(
            text[since:start] if len(spans) > 1 else text[: _end_of_clause(text, end)]
        )
        if candidate.measure == "HR" and EVENT_FREE.search(text):
            # Survival at one time is printed beside a hazard ratio over all of the follow-up.
            own_spans = [each for each in own_spans if not re.match(r"at (?!a )", each)]
        previous = replace(
            with_margin(candidate, margin, measures),
            sentence=sentence.original,
            span=sentence.source(start, end),
            section=section if outcome.subgroup is None else SUBGROUP,
            subgroup=outcome.subgroup or "",
            outcome=_with_grade(outcome.name, text[:start]) if is_harm else outcome.name,
            time_span=own_spans[0] if len(own_spans) == 1 else "",
            cautions=candidate.cautions + cautions,
        )
        since = max(since, end)
        yield previous


def _with_grade(harm: str, lead_in: str) -> str:
    """For one in a list, as in "the commonest serious adverse events were anaemia and ..."."""
    graded = _LIST_OF_GRADE.search(lead_in)
    is_in_list = graded and harm and not re.search(r";|adverse", lead_in[graded.end() :])
    is_bare = not re.search(r"(?i)grade|serious|severe|adverse", harm)
    return f"{graded[1].lower()} {harm}" if graded and is_in_list and is_bare else harm


def _end_of_clause(text: str, end: int) -> int:
    """Where the words of the result that ends here give way to another's."""
    following = _NEXT_CLAUSE.search(text, end - 1)
    return following.start() if following else len(text)


def _with_totals(estimate: Candidate, before: Candidate | None) -> Candidate:
    """The counts just before an estimate give the numbers of people and events behind it."""
    if before is None or before.events_a is None:
        return estimate
    return replace(
        estimate,
        # Some papers call the gap between two shares of people a mean difference.
        measure="RD"
        if estimate.measure == "MD" and estimate.unit == "%" and _gives(before, estimate)
        else estimate.measure,
        participants=before.in_both_arms,
        all_events=(before.events_a or 0) + (before.events_b or 0) or None,
    )


def _gives(counts: Candidate, estimate: Candidate) -> bool:
    first, second = counts.risks
    return is_close(100 * abs(first - second), abs(estimate.estimate or 0))


def _margin_for(text: str, facts: TrialFacts) -> Margin | None:
    if NON_INFERIORITY.search(text):
        return margin_in(text) or facts.margin
    if facts.margin is None:
        return None
    by_name = any(each.name.lower() in text.lower() for each in facts.primary)
    return facts.margin if by_name or primary.MENTIONED.search(text) else None
