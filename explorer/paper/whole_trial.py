"""From a paper's many results to one trial: which to start with, and the study that they make."""

import math
import re
from collections.abc import Sequence

from explorer.applet.reader.arms import treated_risk
from explorer.errors import InputError
from explorer.evidence.agreement import disagreement
from explorer.evidence.outcome import ARM_FIGURES
from explorer.evidence.results import Estimate
from explorer.evidence.study import Study
from explorer.paper.files import doubts
from explorer.paper.files.candidates import Candidate, Found
from explorer.paper.files.result_tables.unequal_start import ADJUSTED, NOT_ALLOWED_FOR
from explorer.paper.forms.trials import arms_relation, as_one_trial

MOST_HARMS = 3
_OF_RISKS = ("HR", "OR", "RR")
_GRAVE = re.compile(
    r"(?i)(?<!non-)serious|severe|major|fatal|intracranial|grade (?:3|≥ ?3)|\bSAEs?\b|death|"
    r"discontinu"
)
_GOOD_TO_HAVE = re.compile(
    r"(?i)\b(?:no|not|none|free|without|absen\w+|surviv\w+|tolera\w+|resol\w+|recover\w+|"
    r"complet\w+|success\w*|satisf\w+|cure\w*|control\w*|respon\w+|improv\w+)\b"
)


def first_choice(found: Found, record: int | None = None) -> list[int]:
    """The places in `found.listed` of the primary outcome and the main harms, of one comparison.

    There are none unless the paper singles out a main result. A file of several papers needs the
    `record`.
    """
    own = [
        (place, each)
        for place, each in enumerate(found.listed)
        if each.source.record == record
        and not (each.is_partial or NOT_ALLOWED_FOR in each.cautions)
    ]
    primary = [
        (place, each) for place, each in own if each.role == "primary" and not is_too_certain(each)
    ]
    if not (primary := _singled_out(primary)):
        return []
    first = primary[0][1]
    same = [(place, each) for place, each in primary if each.arms in (first.arms, ("", ""))]
    main = min(same, key=lambda each: _rank_as_main(each[0], each[1], first))
    harms: dict[str, tuple[int, Candidate]] = {}
    for place, each in own:
        is_plain = known_direction(each) and not each.needs and not _is_asked_about(each)
        # The text and two tables may each give one harm under a name of their own.
        is_new = not any(_are_same_people(each, other) for _, other in harms.values())
        is_plain = is_plain and (each.events_a, each.events_b) != (0, 0)
        if is_plain and is_new and each.outcome and each.arms == first.arms:
            harms.setdefault(each.outcome.casefold(), (place, each))
    return [
        main[0],
        *(place for place, _ in sorted(harms.values(), key=_rank_as_harm)[:MOST_HARMS]),
    ]


def _singled_out(primary: list[tuple[int, Candidate]]) -> list[tuple[int, Candidate]]:
    """Of rows with several names or times, those of one that the abstract quotes. Else none."""
    rows = {(each.outcome, each.time_span) for _, each in primary}
    if len(rows) < 2 or not primary[0][1].table:
        return primary
    quoted = {(each.outcome, each.time_span) for _, each in primary if each.in_abstract}
    return [
        (place, each)
        for place, each in primary
        if (each.outcome, each.time_span) in quoted or (quoted and not each.table)
    ]


def _are_same_people(one: Candidate, other: Candidate) -> bool:
    first, second = (sorted(round(risk, 3) for risk in _risks_of(each)) for each in (one, other))
    return one.table != other.table and first == second != [0, 0]


def _risks_of(found: Candidate) -> tuple[float, float]:
    are_counts = found.measure == "counts"
    return found.risks if are_counts else (found.treated_risk or 0, found.control_risk or 0)


def is_too_certain(found: Candidate) -> bool:
    return bool(set(found.cautions) & set(doubts.TOO_CERTAIN))


def _is_asked_about(found: Candidate) -> bool:
    return bool(set(found.cautions) & set(doubts.ABOUT_THE_SIGN))


def _rank_as_main(place: int, found: Candidate, first: Candidate) -> tuple[int, ...]:
    """An estimate comes before the arms' figures, and a table's last time point first."""
    is_later = bool(first.table) and (found.table, found.outcome) == (first.table, first.outcome)
    is_later = is_later and found.time_span != first.time_span
    is_from_arms = found.is_by_arm or found.derived == ADJUSTED
    return bool(found.needs), is_from_arms, -place if is_later else place


def _rank_as_harm(listed: tuple[int, Candidate]) -> tuple[bool, bool, float]:
    """Grave ones, then the abstract's, then the commonest. The gap between arms plays no part."""
    _, harm = listed
    events = (harm.all_events or 0) / (harm.participants or 1)
    return not _GRAVE.search(harm.outcome), bool(harm.table), -(events or sum(_risks_of(harm)) / 2)


def known_direction(found: Candidate) -> str:
    """ "lower" for people who had a harm. Of anything else, only the reader can say."""
    is_event = found.measure in ("counts", "RD", "RR", "OR", "HR", "IRR")
    return (
        "lower"
        if found.role == "harm" and is_event and not _GOOD_TO_HAVE.search(found.outcome)
        else ""
    )


def the_way_round_of(lead: Candidate, other: Candidate) -> Candidate:
    """`other`, with its arms in the order of `lead`'s. Renaming them would hide a difference."""
    if arms_relation(lead.arms, other.arms) == "crossed":
        return other.turned()
    pairs = zip(lead.arms, reversed(other.arms), strict=True)
    if other.arms != lead.arms and any(a and a.casefold() == b.casefold() for a, b in pairs):
        raise InputError("one of its arms is the other way round from the first result's")
    return other


def with_source(study: Study, found: Candidate) -> Study:
    """A confirmed result with what no form shows: its citation, and the control's own figure."""
    source = found.source
    ids = {"doi": source.doi, "pmid": source.pmid, "registration": source.nct}
    cited = dict(study) | {"year": source.year, "source": dict(study.source) | ids}
    figures = {
        name: getattr(found, name)
        for name in ("control_risk", "treated_risk", "control_rate", "treated_rate", "control_mean")
        if study.measure in ARM_FIGURES[name.partition("_")[2]]
    }
    is_swapped = found.control and study.treatment == found.control
    if found.is_by_arm or is_swapped or disagreement(study.model_copy(update=figures)):
        return Study.checked(cited)
    study = Study.checked(cited | figures)
    cautions = dict.fromkeys([*study.cautions, *filter(None, [_gap_from_counted(study)])])
    return study.model_copy(update={"cautions": tuple(cautions)})


def _gap_from_counted(study: Study) -> str:
    """An adjusted ratio, or one of hazards that change with time, need not give the arms' risks."""
    control, counted, result = study.control_risk, study.treated_risk, study.result
    if not (control and counted and isinstance(result, Estimate) and study.measure in _OF_RISKS):
        return ""
    applied = treated_risk(study.measure, control, math.log(result.estimate))
    if abs(applied - counted) < max(0.03, abs(counted - control) / 4):
        return ""
    return (
        f"The paper gives {100 * counted:.0f} in 100 with {study.treatment}. The figures here "
        "differ, because they are worked out from its ratio."
    )


def whole_trial(confirmed: Sequence[tuple[Candidate, Study]]) -> Study:
    """Each result, with the study that was confirmed from it, as one outcome of one trial."""
    if not confirmed:
        raise InputError("a trial needs at least one result")
    if len({found.source for found, _ in confirmed}) > 1:
        raise InputError("these results are from different papers; choose those of one")
    ordered = sorted(confirmed, key=lambda each: each[0].role != "primary")
    studies = [with_source(study, found) for found, study in ordered]
    studies[0] = _with_arms_of_all(studies)
    return as_one_trial(
        [
            study.model_copy(
                update={"role": found.role, "outcome": named_with_subgroup(study.outcome, found)}
            )
            for (found, _), study in zip(ordered, studies, strict=True)
        ]
    )


def named_with_subgroup(outcome: str, found: Candidate) -> str:
    return f"{outcome} ({found.subgroup})"[:200] if found.subgroup else outcome


def _with_arms_of_all(studies: list[Study]) -> Study:
    """The first study, with the arms that all must share."""
    unnamed = tuple(Study.model_fields[name].default for name in ("treatment", "control"))
    named = list(dict.fromkeys((each.treatment, each.control) for each in studies))
    named = [each for each in named if each != unnamed] or [unnamed]
    if len(named) > 1:
        comparisons = "; ".join(" against ".join(each) for each in named)
        raise InputError(
            f"a trial's results must be of one comparison, and these are of {comparisons}"
        )
    return studies[0].model_copy(update=dict(zip(("treatment", "control"), named[0], strict=True)))
