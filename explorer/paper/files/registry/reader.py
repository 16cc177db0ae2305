"""Walks a record's outcomes and serious harms, and says why any is passed over."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from explorer.errors import InputError
from explorer.paper.files.candidates import OF_PRIMARY, PRIMARY, SERIOUS_HARM, Candidate, Found
from explorer.paper.files.documents import citation_from
from explorer.paper.files.doubts import NOT_RANDOMISED
from explorer.paper.files.registry.analyses import posted_effect
from explorer.paper.files.registry.arm_figures import counts_candidate, from_arms
from explorer.paper.files.registry.groups import (
    Pair,
    concurrent_pairs,
    in_sentence_case,
    is_arm,
    outcome_name,
    pairs_among,
)
from explorer.paper.files.registry.schema import (
    Denominator,
    Harms,
    PostedOutcome,
    PostedTrial,
    number_in,
)
from explorer.paper.files.stopping import stopping_caution

# The record of a large trial has about 5,000 JSON objects.
MOST_ENTRIES = 150_000
# Of the outcomes' results, and again of the harms'. Each dose has its own.
MOST_LISTED = 12_000
SAME_DATA = (
    "Another outcome has the same title and the same patients. They are not separate evidence."
)
ONE_OF_MANY = (
    "Among the many harms that a trial lists, some differ between the arms by chance alone."
)
_CROSSOVER = (
    "in a crossover trial the same people are in both columns, so the precision of their "
    "difference cannot be recovered"
)
_TERM_CODE = re.compile(r"^\d{5,8}-")
_SECTIONS = {"PRIMARY": PRIMARY, "SECONDARY": "Secondary outcome"}


def read_registry_record(text: str) -> Found:
    trial = _trial(text)
    if not trial.outcomes and not trial.harms:
        return Found(missing=(f"{trial.nct_id} has no results posted.",))
    found: list[Candidate] = []
    missing = []
    titles = Counter(outcome.title for outcome in trial.outcomes)
    for outcome in trial.outcomes:
        if (room := MOST_LISTED - len(found)) <= 0:
            break
        results = [*_posted(outcome, trial)] or [*islice(_from_arms(outcome, trial), room)]
        if not results:
            which = f"{OF_PRIMARY * (outcome.type == 'PRIMARY')}“{outcome.title[:200]}”"
            missing.append(f"{which} gives no result: {_why_not(outcome, trial)}.")
        shared = (SAME_DATA,) * (titles[outcome.title] > 1)
        section = _SECTIONS.get(outcome.type, "Other outcome")
        found += [
            replace(each, section=section, cautions=each.cautions + shared) for each in results
        ]
    if len(found) >= MOST_LISTED:
        missing.append(f"The outcomes are read only as far as their first {MOST_LISTED:,} results.")
    if trial.harms:
        commonest = islice(_harms(trial.harms, trial), MOST_LISTED)
        harms = [] if trial.design == "CROSSOVER" else [*commonest]
        found += harms
        if len(harms) == MOST_LISTED:
            missing.append(f"Only the {MOST_LISTED:,} results of the commonest harms are listed.")
        if not harms:
            reason = (
                _CROSSOVER
                if trial.design == "CROSSOVER"
                else "two arms with people at risk are needed"
            )
            missing.append(f"Serious harms cannot be compared: {reason}.")
    cautions = (stopping_caution(trial.why_stopped),) * (trial.status == "TERMINATED")
    cautions += (NOT_RANDOMISED,) * (not trial.is_randomised)
    source = citation_from(title=trial.title, registered=trial.nct_id)
    found = [
        replace(
            each,
            cautions=each.cautions + cautions,
            source=source,
            title=(trial.acronym or trial.nct_id)[:200],
            citation=f"{trial.title[:500]} ClinicalTrials.gov {trial.nct_id[:20]}.".strip(),
        )
        for each in found
    ]
    return Found.among(found, tuple(missing), (source,))


def _without_nulls(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Copies from databases write null where the registry leaves a field out."""
    return {key: value for key, value in pairs if value is not None}


def _trial(text: str) -> PostedTrial:
    if text.count("{") > MOST_ENTRIES:
        raise InputError(f"a record can have at most {MOST_ENTRIES:,} entries")
    try:
        record = json.loads(text, object_pairs_hook=_without_nulls)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    # Searches and downloads wrap the record in a list; its history wraps it in "study".
    if isinstance(record, dict):
        record = record.get("study", record.get("studies", record))
    if isinstance(record, list):
        if len(record) != 1:
            raise InputError(f"the file holds {len(record)} records; download one trial's record")
        record = record[0]
    if not isinstance(record, dict) or "protocolSection" not in record:
        raise InputError("not a ClinicalTrials.gov record; download the trial's record as JSON")
    return PostedTrial.checked(record)


def _labelled(
    candidate: Candidate, pair: Pair, name: str, time_frame: str, figures: str
) -> Candidate:
    arms = [pair.treated.title[:200], pair.control.title[:200]]
    lead = f"{name[:400]}. {' against '.join(reversed(arms) if candidate.order else arms)}: "
    return replace(
        candidate,
        outcome=_outcome_of(candidate, name),
        treatment=in_sentence_case(pair.treated.title),
        control=in_sentence_case(pair.control.title),
        time_span=in_sentence_case(time_frame) if len(time_frame) <= 60 else "",
        sentence=lead + figures,
        span=(len(lead), len(lead + figures)),
    )


def _outcome_of(candidate: Candidate, title: str) -> str:
    name = outcome_name(title)
    return f"median {name}"[:200] if candidate.of_medians and "median" not in name else name


def _sizes(denominators: tuple[Denominator, ...]) -> dict[str, int]:
    """People only: eyes or lesions of one person are not independent."""
    counts = [each.counts for each in denominators if each.units.casefold() == "participants"]
    if len(denominators) != 1 or not counts:
        return {}
    return {
        each.group_id: int(size) for each in counts[0] if (size := number_in(each.value) or 0) >= 1
    }


def _posted(outcome: PostedOutcome, trial: PostedTrial) -> Iterator[Candidate]:
    groups, sizes = {group.id: group for group in outcome.groups}, _sizes(outcome.denoms)
    for analysis in outcome.analyses:
        if len(analysis.group_ids) != 2:
            continue
        compared = [groups[each] for each in analysis.group_ids if each in groups]
        for pair in pairs_among(compared, trial.arms):
            if posted := posted_effect(analysis, outcome, pair):
                candidate, pair = posted
                limits = " to ".join(
                    filter(None, [analysis.ci_lower_limit, analysis.ci_upper_limit])
                )
                figures = f"{analysis.param_type} {analysis.param_value}" + f" ({limits})" * bool(
                    limits
                )
                people = [sizes.get(group.id, 0) for group in compared]
                candidate = _labelled(candidate, pair, outcome.title, outcome.time_frame, figures)
                note = f"{analysis.group_description} {analysis.estimate_comment}".strip()[:300]
                yield replace(
                    candidate,
                    sentence=candidate.sentence + f". {note}" * bool(note),
                    participants=sum(people)
                    if all(people) and trial.design != "CROSSOVER"
                    else None,
                )


def _from_arms(outcome: PostedOutcome, trial: PostedTrial) -> Iterator[Candidate]:
    if trial.design == "CROSSOVER" or _tests_outsiders(outcome):
        return
    pairs, overall = concurrent_pairs(outcome.groups, trial.arms), _sizes(outcome.denoms)
    for row in outcome.classes:
        sizes = _sizes(row.denoms) if row.denoms else overall
        for category in row.categories:
            values = {each.group_id: each for each in category.measurements}
            name = ": ".join(filter(None, [outcome.title[:400], row.title, category.title]))
            for pair in pairs:
                ids = (pair.treated.id, pair.control.id)
                arms = [
                    (values[each], sizes[each]) for each in ids if each in values and each in sizes
                ]
                if len(arms) == 2 and (candidate := from_arms(outcome, *arms)):
                    figures = " against ".join(
                        f"{value.value} (n = {size})" for value, size in arms
                    )
                    candidate = replace(candidate, cautions=candidate.cautions + pair.cautions)
                    yield _labelled(candidate, pair, name, outcome.time_frame, figures)


def _tests_outsiders(outcome: PostedOutcome) -> bool:
    outsiders = {group.id for group in outcome.groups if not is_arm(group)}
    return any(outsiders.intersection(analysis.group_ids) for analysis in outcome.analyses)


def _why_not(outcome: PostedOutcome, trial: PostedTrial) -> str:
    if not outcome.classes:
        return "no figures are posted"
    if len(outcome.groups) < 2:
        return "it has one group, with nothing to compare it with"
    if trial.design == "CROSSOVER":
        return _CROSSOVER
    if _tests_outsiders(outcome):
        return "its analysis includes a group that was not randomised"
    return (
        "it posts no effect with its precision, and its figures are not counts of people or means"
    )


def _harms(harms: Harms, trial: PostedTrial) -> Iterator[Candidate]:
    """Counts of people affected, never of events; totals first, then the commonest harms."""
    groups = harms.event_groups
    totals = [
        (
            "Any serious adverse event",
            {g.id: (g.serious_num_affected, g.serious_num_at_risk) for g in groups},
        ),
        (
            "Death from any cause",
            {g.id: (g.deaths_num_affected, g.deaths_num_at_risk) for g in groups},
        ),
    ]
    terms = [
        (
            f"Serious {_TERM_CODE.sub('', harm.term)}",
            {each.group_id: (each.num_affected, each.num_at_risk) for each in harm.stats},
        )
        for harm in harms.serious_events
    ]
    terms.sort(key=lambda term: -sum(affected or 0 for affected, _ in term[1].values()))
    pairs = concurrent_pairs(groups, trial.arms)
    for place, (name, tallies) in enumerate(totals + terms):
        for pair in pairs:
            arms = [*tallies.get(pair.treated.id, ()), *tallies.get(pair.control.id, ())]
            counts = [each for each in arms if each is not None]
            if (
                len(counts) == 4
                and counts[0] + counts[2]
                and (candidate := counts_candidate(*counts))
            ):
                cautions = pair.cautions + (ONE_OF_MANY,) * (place >= len(totals))
                figures = "{} of {} against {} of {}".format(*counts)
                candidate = replace(candidate, section=SERIOUS_HARM, cautions=cautions)
                yield _labelled(candidate, pair, name, harms.time_frame, figures)
