"""What a sentence shows about which arm its estimate is of."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts import arms
from explorer.paper.files.abstracts.comparisons import Compared
from explorer.paper.files.abstracts.controls import control_comes_first, rank_as_control
from explorer.paper.files.abstracts.intervals import figures_in
from explorer.paper.files.abstracts.numbers import NUMBER, PrintedNumber
from explorer.paper.files.abstracts.signs import are_changes, is_size_of_fall, leaning
from explorer.paper.files.abstracts.text import Placed, ending, open_bracket
from explorer.paper.files.abstracts.trial_arms import mentions_in
from explorer.paper.files.abstracts.words import (
    COMPARED_WITH,
    MORE_OR_LESS,
    PERIOD,
    SETS_AGAINST,
    stems,
    without_brackets,
)
from explorer.paper.files.candidates import Candidate, Span
from explorer.paper.files.credit import (
    EVENT_FREE,
    Signs,
    effect_of,
    gap_between,
    is_close,
    is_within,
    stated_first,
)

_HIGHEST_SCORE = 6
_REACH = 320
# An arm's own interval or range, which is no figure of the other arm's.
_SPREAD = re.compile(
    rf"(?:(?:[\d.]+% )?(?:CI|confidence interval(?: \(CI\))?|IQR|range)[ ,:]{{1,2}})?"
    rf"(?<![\d.]){NUMBER}%?(?: to |-){NUMBER}%?(?![\w-])|(?:± ?|\bS[DE][ ,]{{1,2}}){NUMBER}"
)
_SIDE_BY_SIDE = re.compile(r"(?: [a-z-]+){0,3},? (?:vs?\.?|versus|and) ")
# The last is as in "5% with the drug (placebo, 9%)".
_SET_AGAINST = re.compile(rf"{SETS_AGAINST}|\band\b|\b(?:with|group) [\w -]*\([a-z][\w -]+, $")
_TIME_UNIT = re.compile(rf"{PERIOD}s?|mo|wk|[hdy]")
_NOT_THE_OUTCOME = re.compile(r"(?i)follow-up|duration|\bage[ds]?\b")
_EVENTS_COUNTED = re.compile(
    r"(?i)\b(?:occurred|events?(?!-)|died|deaths|mortality|incidence|progressed)\b"
)
_OWN_OUTCOME = re.compile(r"(?i)(?:ratio|risk|odds|hazard|\b[HOR]R)\)? (?:for|of) ([a-z][^,;(]+)")
_YEARLY = re.compile(r"% (?:per|a) (?:patient-)?year|annual")
_ENDS_FIGURES = re.compile(r"^[^,]*\b(?:in|with|for|among|on|vs|versus)\b[^,]*,")
_IS_TIMED = re.compile(r"(?i)\b(?:time|longer|shorter|duration)\b")
# A median that was not reached is the longer.
_NOT_REACHED = re.compile(r"(?<!-)(?<!to )(?<!\d, )\bnot (?:yet )?(?:reached|estimable|evaluable)")
_STATED_AFTER = re.compile(r"\)?,? (?:for|with|in) [^(),;]{1,80}")


@dataclass(frozen=True)
class _Figures:
    """The two arms' own, in the order printed."""

    first: float
    second: float
    unit: str
    places: tuple[Span, Span]


@dataclass(frozen=True, kw_only=True)
class Clause:
    """An estimate at `span`, whose own words start at `since`, and any counts just before it."""

    text: str
    since: int
    span: Span
    estimate: Candidate
    counts: Placed | None = None

    @cached_property
    def figures(self) -> _Figures | None:
        return _figures(self)

    @cached_property
    def lead_in(self) -> str:
        """The words that say what the arms' figures are of."""
        start = self.counts[0] - 120 if self.counts else self.since
        return self.text[max(start, self.span[0] - _REACH, 0) : self.span[0]]

    @cached_property
    def label(self) -> str:
        """The words that name the estimate, without any arm's own figures."""
        text, (start, end) = self.text, self.span
        bracket = open_bracket(text, start)
        before = text[max(bracket, self.since) : start].rpartition(";")[2] * (bracket >= 0)
        if self.since > bracket:
            # As in "(20 of 50 with A and 22 of 48 in the B group, risk ratio".
            before = _ENDS_FIGURES.sub("", before)
        return before * (not re.search(r"(?<![\w-])\d", before)) + text[start:end]


def _is_only_a_size(clause: Clause) -> bool:
    """As "the between-group difference was 15%" may be, whichever arm was ahead."""
    found, words = clause.estimate, without_brackets(clause.text)
    is_positive = found.measure in ("MD", "RD", "SMD") and (found.low or 0) > 0
    is_said = found.direction or re.search(rf"{MORE_OR_LESS}|creas|reduc|improv|favou?r", words)
    return is_positive and not is_said and "between" in words


def signs_in(clause: Clause, pair: Compared | None) -> Signs:
    control_first = pair.control_first if pair else None
    # With no names, nobody is credited: the estimate is that of whatever the reader calls treated.
    winner = pair.winner_in(clause.lead_in) if pair else 0
    is_presumed = pair is None or (pair.has_control and winner >= 0 and not _is_only_a_size(clause))
    signs = Signs(stated_first=_stated(clause, pair), is_presumed=is_presumed)
    if pair and pair.gap is not None:
        return replace(signs, gap=pair.gap)
    figures = clause.figures
    gap = _gap(clause, figures) if figures else None
    if figures is None or gap is None:
        if winner and clause.estimate.measure == "HR" and _is_event_free(clause):
            return replace(signs, gap=-winner, is_firm=False)
        # Words such as "lower with A than with B" describe the arm that is named first.
        words = clause.lead_in + clause.text[clause.span[0] : clause.span[1] + 40]
        lean = leaning(words, clause.estimate.measure, _is_event_free(clause))
        if pair and control_first is None:
            is_plain = _is_event_free(clause) is False and not _IS_TIMED.search(clause.lead_in)
            return replace(signs, gap=pair.leaning_in(clause.lead_in) * is_plain, is_firm=False)
        lean *= control_first is not None
        return replace(signs, gap=-lean if control_first else lean, is_firm=False)
    control_first = _control_first(clause, pair, figures)
    gap = -gap if control_first else gap
    is_ratio = clause.estimate.measure in RATIOS
    are_whole = not (figures.unit or figures.first % 1 or figures.second % 1)
    if is_ratio and are_whole and gap * effect_of(clause.estimate) < 0:
        # Bare figures may be scores, or numbers of events in arms of different sizes.
        are_many = min(figures.first, figures.second) > _HIGHEST_SCORE
        if not (pair and are_many and is_close(abs(gap), abs(effect_of(clause.estimate)))):
            return signs
        few, many = sorted([pair.treatment.size or 0, pair.control.size or 0])
        if not few:
            return replace(signs, is_presumed=False)
        if few <= 0.9 * many:
            return signs
    if _TIME_UNIT.fullmatch(figures.unit) and is_ratio and is_within(clause.estimate, 0):
        # Two medians can run against a small ratio that covers all of the follow-up.
        return replace(signs, gap=gap, is_firm=False)
    # A fall may be printed with either sign.
    is_plain = is_ratio or bool(clause.counts) or not are_changes(clause.lead_in)
    is_fall = not is_plain and is_size_of_fall(clause.text, figures.places[0][0])
    if is_fall and min(figures.first, figures.second) > 0:
        gap = -gap
    return replace(signs, gap=gap, is_firm=is_plain and control_first is not None)


def _control_first(clause: Clause, pair: Compared | None, figures: _Figures) -> bool | None:
    """None if nothing says, or if the names' order and the words beside the figures differ."""
    beside = control_comes_first(clause.text, *figures.places)
    if pair and (beside is None or figures.unit == "%"):
        since = 0 if clause.counts else clause.since
        words = clause.text[since : figures.places[0][0]]
        pair = pair.ordered_by(words, figures.first - figures.second, of_people=figures.unit == "%")
    if clause.counts:
        beside = clause.counts[2].b_is_treated or (
            None if pair is None or pair.control_first is None else False
        )
    if pair is None or pair.control_first is None:
        return beside
    is_sure = (
        pair.is_certain or not pair.control.rank_as_control or beside in (None, pair.control_first)
    )
    return pair.control_first if is_sure else None


def risks_in(clause: Clause, pair: Compared | None) -> tuple[float, float] | None:
    """The treated and the control arm's risks, if they are printed and give the estimate."""
    estimate, figures = clause.estimate, clause.figures
    if pair and pair.gap is not None:
        return None
    if figures is None or figures.unit != "%" or estimate.measure in ("MD", "SMD", "ROM"):
        return None
    risks = [round(each / 100, 4) for each in (figures.first, figures.second)]
    if _is_event_free(clause) is not False or _YEARLY.search(clause.lead_in):
        return None
    gap, control_first = _gap(clause, figures), _control_first(clause, pair, figures)
    if gap is None or control_first is None or not all(0 <= each <= 1 for each in risks):
        return None
    fits = is_within(estimate, gap) or is_within(estimate, -gap)
    return (risks[control_first], risks[not control_first]) if fits else None


def _stated(clause: Clause, pair: Compared | None) -> bool | None:
    if pair is None:
        contrast = arms.contrast_in(clause.label)
        return contrast and rank_as_control(contrast[0]) <= rank_as_control(contrast[1])
    stated = stated_of(clause.label, pair)
    if stated is None and (after := _STATED_AFTER.match(clause.text, clause.span[1])):
        stated = stated_of(after[0], pair, alone=False)
    return False if stated is None and _treatment_is_baseline(clause, pair) else stated


def _treatment_is_baseline(clause: Clause, pair: Compared) -> bool:
    """As in "compared with the drug, placebo gave less bleeding"."""
    named = mentions_in(clause.text[: clause.span[0]], (pair.treatment, pair.control))
    is_first = [each.arm for each in named[:2]] == [pair.treatment, pair.control]
    return is_first and bool(ending(arms.BASELINE_FIRST, clause.text, named[0].start))


def stated_of(words: str, pair: Compared, *, alone: bool = True) -> bool | None:
    """Whether the words call an estimate the treatment's, by any of the arms' names."""
    for named in reversed(mentions_in(words, (pair.treatment, pair.control))):
        role = "treated_" if named.arm == pair.treatment else "control_"
        words = words[: named.start] + role + words[named.end :]
    return stated_first(words, "treated_", "control_", alone=alone)


def _gap(clause: Clause, figures: _Figures) -> float | None:
    """The figure printed first against the second, if they say anything of the estimate."""
    measure, first, second = clause.estimate.measure, figures.first, figures.second
    is_free = _is_event_free(clause)
    if not _are_of_its_outcome(clause):
        return None
    if _TIME_UNIT.fullmatch(figures.unit) and measure in ("HR", "IRR"):
        # The longer the wait for an event, the lower its rate.
        return gap_between(measure, second, first, are_risks=False)
    if figures.unit != "%":
        return gap_between(measure, first, second, are_risks=False) if is_free is False else None
    of_events = gap_between(measure, first / 100, second / 100, are_risks=True)
    of_the_rest = gap_between(measure, 1 - first / 100, 1 - second / 100, are_risks=True)
    if is_free:
        return of_the_rest
    # "70% and 60% (hazard ratio, 0.7)" may be of survival without saying so.
    size, is_counted = abs(effect_of(clause.estimate)), _EVENTS_COUNTED.search(clause.lead_in)
    fits_the_rest = measure == "HR" and not is_counted and is_close(abs(of_the_rest or 0), size)
    return None if is_free is None or (fits_the_rest and not clause.counts) else of_events


def _figures(clause: Clause) -> _Figures | None:
    if clause.counts:
        start, end, counts = clause.counts
        first, second = (100 * each for each in counts.risks)
        return _Figures(first, second, "%", ((start, start), (end, end)))
    if pair := _pair(clause):
        places = (pair[0].start, pair[0].end), (pair[1].start, pair[1].end)
        return _Figures(pair[0].value, pair[1].value, pair[1].unit, places)
    return None


def _pair(clause: Clause) -> tuple[PrintedNumber, PrintedNumber] | None:
    """The last two figures of a kind that are set against each other. Those with units go first."""
    start, end = max(clause.since, clause.span[0] - _REACH), clause.span[0]
    text = _SPREAD.sub(lambda spread: " " * len(spread[0]), clause.text[start:end])
    text = " " * start + _NOT_REACHED.sub(lambda words: "999 months".ljust(len(words[0])), text)
    figures = [
        each
        for each in figures_in(text, start, end)
        if not _NOT_THE_OUTCOME.search(clause.text, max(each.start - 20, 0), each.start)
        and not text.startswith("-", each.start + len(each.printed))
    ]

    def is_aside(figure: PrintedNumber) -> bool:
        return open_bracket(text, figure.start) not in (-1, open_bracket(text, end))

    pairs = []
    for place, second in reversed(list(enumerate(figures))[1:]):
        before = figures[place - 1]
        alike = [each for each in figures[:place] if each.unit == second.unit]
        alike = [each for each in alike if is_aside(each) == is_aside(second)] or alike
        if not before.unit and _SIDE_BY_SIDE.fullmatch(text, before.end, second.start):
            pairs.append((before, second))
        elif alike and (
            _SET_AGAINST.search(text, alike[-1].end, second.start)
            or ending(COMPARED_WITH, text, alike[-1].start)
        ):
            pairs.append((alike[-1], second))
    if clause.estimate.measure not in RATIOS:
        unit = clause.estimate.unit.replace("percentage points", "%")
        pairs = [each for each in pairs if not unit or each[1].unit in (unit, "")]
    return min(pairs, key=lambda pair: (not pair[1].unit, is_aside(pair[1])), default=None)


def _own_outcome(clause: Clause) -> str:
    named = _OWN_OUTCOME.search(clause.label)
    return named[1] if named and not arms.contrast_in(clause.label) else ""


def _is_event_free(clause: Clause) -> bool | None:
    """Whether the figures are of survival and the estimate of dying. None if that is unclear."""
    own = _own_outcome(clause)
    if not EVENT_FREE.search(clause.lead_in):
        # A later item of a list may leave the word out.
        is_listed = EVENT_FREE.search(clause.text, 0, clause.since)
        return None if is_listed and not _EVENTS_COUNTED.search(clause.lead_in) else False
    if clause.estimate.measure != "HR":
        return bool(own) and not EVENT_FREE.search(own)
    return None if clause.counts or _EVENTS_COUNTED.search(clause.lead_in) else True


def _are_of_its_outcome(clause: Clause) -> bool:
    """In "80% and 60% were cured (odds ratio for failure, 0.4)" they are not."""
    own = _own_outcome(clause)
    is_timed = EVENT_FREE.search(clause.lead_in) or re.search(r"\btime\b", clause.lead_in)
    return bool(not own or is_timed or stems(own) & stems(clause.lead_in))
