"""The figures in a sentence that could each be one arm's own."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist

from explorer.paper.files.abstracts.fractions import WITH_SHARE, printed_fractions
from explorer.paper.files.abstracts.intervals import INTERVAL_NAME, PrintedInterval
from explorer.paper.files.abstracts.numbers import (
    COUNT,
    NUMBER,
    UNSIGNED,
    count_of,
    figure_at,
    last_place,
    value_of,
)
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import PEOPLE, SD, SE
from explorer.paper.files.candidates import Span

_MEAN = re.compile(
    rf"(?<![\w.])(?P<mean>{NUMBER})(?:%| ?[A-Za-zµμ°][A-Za-z/]{{0,9}}(?: Hg)?)? ?"
    rf"(?:\(?± ?|(?:\(|[,;] )?(?:SD|SEM?)[ ,=:]{{0,3}}|(?P<bare>\()(?={UNSIGNED}%?\)))"
    rf"(?P<spread>{UNSIGNED})(?:%?\)(?<!\d\d\d\d\d\d\)))?"
)
_SHARE = re.compile(r"(?<![\w.<>≤≥±-])(?<![<>≤≥±] )(\d{1,3}(?:\.\d{1,2})?)%")
# A percentage may define the outcome, or be a part of a name.
_BOUND_BEFORE = re.compile(r"(?:least|most|(?:more|less|greater|fewer) than|below|above|\ban?) $")
_BOUND_AFTER = re.compile(
    r" ?(?:or (?:more|less|\w+er)\b|-\d|reduction|improvement|decrease|increase|response|lower|"
    r"higher|weight|saline|of (?:the )?predicted)"
)
_HEADS = re.compile(
    rf"(?i)(?<![\w./])(?<![^s]-)({COUNT})(?= in the | (?:vs\.?|and) {COUNT} {PEOPLE}|"
    rf" (?:{PEOPLE}|patient|participant|deaths?)\b(?![,:]? ?[(-]? ?{COUNT} in the ))"
)
_ARE_EVENTS = re.compile(
    r"\b(?:died|deaths|(?:occurred|developed) in|events were reported (?:by|in))\b"
)
_EARLIER_VALUE = re.compile(r"\bfrom (?:an? (?:\w+ ){1,3}of )?$")
_SIZE = re.compile(r"\b[nN] ?= ?(\d+)")


@dataclass(frozen=True, kw_only=True)
class OwnFigure:
    """`kind` is "count", "share", "mean", or "value" for a number with only its interval.

    `error` is the standard error that its interval gives, of its logarithm if it `is_skewed`.
    """

    kind: str
    start: int
    end: int
    printed: str = ""
    unit: str = ""
    events: int | None = None
    people: int | None = None
    is_misprinted: bool = False
    spread: float | None = None
    error: float | None = None
    is_skewed: bool = False

    @property
    def value(self) -> float:
        if self.people and self.events is not None:
            return 100 * self.events / self.people
        return value_of(self.printed) if self.printed else 0


def own_figures_in(
    text: str, intervals: list[PrintedInterval], estimates: list[Span]
) -> list[OwnFigure]:
    """Where two forms overlap, the one that says more is kept."""
    taken = estimates + [name.span() for name in INTERVAL_NAME.finditer(text)]
    taken += [(each.start + 1, each.end) for each in intervals]
    found: list[OwnFigure] = []
    for each in (*_counts(text), *_means(text), *_values(intervals), *_bare(text)):
        is_inside = each.people and not any(a <= each.start < b for a, b in taken)
        is_free = is_inside or not any(a < each.end and each.start < b for a, b in taken)
        if is_free:
            taken.append((each.start, each.end))
            found += [] if ending(_EARLIER_VALUE, text, each.start, 30) else [each]
    found.sort(key=lambda each: each.start)
    sizes = [int(size) for size in _SIZE.findall(text)]
    if len(sizes) == len(found) and all(each.events is None for each in found):
        return [replace(each, people=size) for each, size in zip(found, sizes, strict=True)]
    return found


def _counts(text: str) -> Iterator[OwnFigure]:
    for each in printed_fractions(text):
        yield OwnFigure(
            kind="count",
            start=each.start,
            end=each.end,
            events=each.events,
            people=each.people,
            is_misprinted=each.misprinted,
        )
    for match in WITH_SHARE.finditer(text) if "%" in text else ():
        yield OwnFigure(
            kind="count",
            start=match.start(),
            end=match.end(),
            printed=match["share"] or match["share_first"],
            events=count_of(match["events"] or match["events_last"]),
        )


def _means(text: str) -> Iterator[OwnFigure]:
    is_named = bool(re.search(SD, text) or re.search(SE, text))
    for match in _MEAN.finditer(text) if is_named or "±" in text else ():
        if is_named or not match["bare"]:
            units = (figure_at(text, *match.span(part)).unit for part in ("mean", "spread"))
            yield OwnFigure(
                kind="mean",
                start=match.start(),
                end=match.end() - (match[0].count(")") > match[0].count("(")),
                printed=match["mean"],
                unit=next(filter(None, units), ""),
                spread=value_of(match["spread"]),
            )


def _values(intervals: list[PrintedInterval]) -> Iterator[OwnFigure]:
    for each in intervals:
        if not (each.estimate and each.low and each.high and each.holds(each.estimate.value)):
            continue
        low, high = sorted([value_of(each.low), value_of(each.high)])
        value, is_share = each.estimate.value, each.estimate.unit == "%" and low >= 0
        rounding = last_place(each.estimate.printed)
        is_skewed = abs((low + high) / 2 - value) > rounding + 0.02 * (high - low) and not is_share
        if is_skewed and low > 0:
            low, high = math.log(low), math.log(high)
        # With no level anywhere, the brackets may hold a range or quartiles.
        z = NormalDist().inv_cdf(0.5 + each.level / 200) if each.level else 0
        yield OwnFigure(
            kind="share" if each.estimate.unit == "%" else "value",
            start=each.estimate.start,
            end=each.estimate.end,
            printed=each.estimate.printed,
            unit=each.estimate.unit,
            error=(high - low) / (2 * z) if z else None,
            is_skewed=is_skewed,
        )


def _bare(text: str) -> Iterator[OwnFigure]:
    for match in _SHARE.finditer(text):
        start, end = match.span()
        if not (ending(_BOUND_BEFORE, text, start, 14) or _BOUND_AFTER.match(text, end)):
            yield OwnFigure(kind="share", start=start, end=end, printed=match[1], unit="%")
    for match in _HEADS.finditer(text) if "%" not in text and _ARE_EVENTS.search(text) else ():
        yield OwnFigure(
            kind="count", start=match.start(), end=match.end(), events=count_of(match[1])
        )
