"""Two arms' own figures as a result, with the sizes that the rest of the text gives."""

import math
import re
from dataclasses import replace

from explorer.paper.files import doubts
from explorer.paper.files.abstracts.controls import control_comes_first
from explorer.paper.files.abstracts.counts import is_no_outcome
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.fractions import gives_share
from explorer.paper.files.abstracts.measures import are_shares_of_people
from explorer.paper.files.abstracts.numbers import last_place, people_giving
from explorer.paper.files.abstracts.own_figures import OwnFigure
from explorer.paper.files.abstracts.owners import FigurePair
from explorer.paper.files.abstracts.precision import P_VALUE, from_p_value
from explorer.paper.files.abstracts.signs import are_changes
from explorer.paper.files.abstracts.trial_arms import TrialArm
from explorer.paper.files.abstracts.words import ARM_WORD, SD, SE, SETS_AGAINST, spread_in
from explorer.paper.files.by_arm import as_means, from_percentages, with_sizes
from explorer.paper.files.candidates import Candidate

_BETWEEN_ARMS = re.compile(rf"{SETS_AGAINST}|\b{ARM_WORD}\b|\b(with|on|after)\b.*\b\1")
_NOT_PLAINLY_ARMS = "Check that these are two arms' means of the same outcome."
_NOT_AN_OUTCOME = re.compile(
    r"(?i)\bage[ds]?\b|(?<!from )(?<!from the )\bbaseline\b|\bbefore\b|\binitial\b|"
    r"\bpre-?(?:op|treat|test)"
)
# Such percentages are not simple shares of the people who began.
_OVER_TIME = re.compile(
    r"(?i)kaplan|estimate|cumulative|surviv|-free\b|probability|life-table|"
    r"^(?:\w+: )?among (?:the )?\d"
)
_OF_SOME = re.compile(r"(?i)per (?:\S+[- ])?year|/year|subgroup|% of (?:the )?(?:wo)?men|% of \d")
_FEW_EVENTS = 10
_IMPLIED = "The arms' sizes are not printed. They are judged from the counts and their percentages."
_CHECK_SIZES = "The group sizes were taken from another sentence. Check them."
_NEEDS_SIZES = "Only percentages are printed. Find the numbers of people behind them."


def result_of(
    pair: FigurePair, others: list[FigurePair], text: str, facts: TrialFacts
) -> Candidate | None:
    """Without the arms' sizes, unless the sentence has them."""
    first, second = pair.first, pair.second
    spans = (first.start, first.end), (second.start, second.end)
    found = Candidate(
        measure="counts",
        n_a=first.people,
        n_b=second.people,
        b_is_treated=bool(control_comes_first(text, *spans)),
        decimals=max(len(each.printed.partition(".")[2]) for each in (first, second)),
    )
    if first.kind == "mean" and first.unit == "%" and _OVER_TIME.search(text, 0, first.start):
        return None
    if first.kind == "mean":
        return _means(
            pair, replace(found, spread_a=first.spread, spread_b=second.spread), text, facts
        )
    if is_no_outcome(text, first.start, second.end):
        return None
    if not (pair.owners or pair.named or re.search(SETS_AGAINST, text[first.end : second.start])):
        return None
    if first.kind == "count":
        return _counts(pair, found, others, facts) or _implied(pair, found)
    spelled = " ".join(facts.short_forms.get(word, word) for word in text[: first.start].split(" "))
    if first.kind == "share" and (
        are_shares_of_people(spelled + text[first.start :], len(spelled))
        or _are_whole_people(pair, facts)
    ):
        return _shares(pair, found, text)
    # The larger of two falls is the lower figure.
    is_fall = are_changes(text[: first.start]) and min(first.value, second.value) > 0
    if not (first.error and second.error and facts.primary) or is_fall or "median" in text.lower():
        return None
    found = replace(found, spread_a=first.error, spread_b=second.error)
    if re.search(r"\brates?\b(?! of (?:change|decl))", text[: first.start]) and first.unit != "%":
        return _rates(pair, found)
    if first.is_skewed or second.is_skewed:
        return None
    return _means(pair, replace(found, cautions=(doubts.FROM_INTERVALS,)), text, facts)


def _are_whole_people(pair: FigurePair, facts: TrialFacts) -> bool:
    """Few tenths of a per cent are a whole number of people in a small arm."""
    both, sizes = (pair.first, pair.second), [arm.size or 0 for arm in pair.owners or facts.arms]
    if len(sizes) != 2 or not all(5 < each < 150 for each in sizes):
        return False
    return all(re.search(r"\.0?[1-9]", each.printed) for each in both) and any(
        all(
            gives_share(round(each.value * size / 100), size, each.printed)
            for each, size in zip(both, order, strict=True)
        )
        for order in (sizes, sizes[::-1])
    )


def _means(pair: FigurePair, found: Candidate, text: str, facts: TrialFacts) -> Candidate | None:
    if _NOT_AN_OUTCOME.search(text, 0, pair.second.end + 40):
        return None
    is_named = re.search(SD, text) or re.search(SE, text)
    kind = "se" if found.cautions else spread_in(text) if is_named else facts.spread
    found = replace(
        found,
        measure="MD",
        mean_a=pair.first.value,
        mean_b=pair.second.value,
        spread_a=float(f"{found.spread_a:.6g}"),
        spread_b=float(f"{found.spread_b:.6g}"),
        unit=pair.first.unit or pair.second.unit,
        needs="" if pair.owners or _BETWEEN_ARMS.search(text) else _NOT_PLAINLY_ARMS,
        decimals=0,
    )
    return as_means(found, kind)


def _rates(pair: FigurePair, found: Candidate) -> Candidate | None:
    """Kept as each arm's logarithm until `as_contrast`."""
    both = pair.first, pair.second
    if min(each.value for each in both) <= 0:
        return None
    errors = [(each.error or 0) / (1 if each.is_skewed else each.value) for each in both]
    return replace(
        found, measure="IRR", mean_a=both[0].value, mean_b=both[1].value, se=math.hypot(*errors)
    )


def _counts(
    pair: FigurePair, found: Candidate, others: list[FigurePair], facts: TrialFacts
) -> Candidate | None:
    """A count's percentage shows which of the numbers that the text gives it is out of."""
    both = pair.first, pair.second
    is_misprinted = any(each.is_misprinted for each in both)
    found = replace(
        found,
        events_a=pair.first.events,
        events_b=pair.second.events,
        warn="percentage does not match count" * is_misprinted,
        cautions=(doubts.MISCOUNTED,) * is_misprinted,
        decimals=0,
    )
    if found.n_a and found.n_b:
        # Without their arms' names, `counts_in` is the better judge of fractions.
        return found if pair.owners else None
    in_sentence = {
        arm: figure.people
        for other in others
        for arm, figure in zip(other.owners, (other.first, other.second), strict=False)
        if figure.people
    }
    two = pair.named or facts.arms or (TrialArm(""),) * 2
    few, many = sorted(arm.size or 0 for arm in two[:2]) if two[1:] else (0, 0)
    # Arms of nearly one size may fit each other's percentages, so those show no order.
    orders = [pair.owners or two, *[two[::-1]] * (not pair.owners and few < 0.8 * many)]
    if len(orders[0]) != 2 or not (pair.owners or pair.named or orders[1:] or few == many):
        return None
    fitting = [
        tuple(
            _out_of(each, in_sentence.get(arm), arm, facts)
            for each, arm in zip(both, order, strict=True)
        )
        for order in orders
    ]
    sizes = [each for each in fitting if all(each)][: 1 if pair.named else 2]
    if len(sizes) != 1 or not (pair.owners or (pair.first.printed and pair.second.printed)):
        return None
    n_a, n_b = sizes[0]
    if n_a == n_b == sum(each.events or 0 for each in both):
        return None
    is_sure = all(arm.size or arm in in_sentence for arm in orders[0]) or (
        bool(facts.arms) and (n_a == facts.equal_size or (n_a or 0) + (n_b or 0) in facts.sizes)
    )
    return replace(
        found,
        n_a=n_a,
        n_b=n_b,
        needs="" if is_sure else _CHECK_SIZES,
        cautions=found.cautions + (doubts.SIZES_ELSEWHERE,) * (is_sure and not in_sentence),
    )


def _implied(pair: FigurePair, found: Candidate) -> Candidate | None:
    """Counts and their percentages show about how many people there were, but not exactly."""
    both = pair.first, pair.second
    if not pair.owners or not all(
        each.events and each.printed[:1].isdigit() and each.value for each in both
    ):
        return None
    sizes = [people_giving(each.events or 0, each.printed) for each in both]
    if all(len(each) == 1 for each in sizes):
        (n_a,), (n_b,) = sizes
        if n_a + n_b < 2.5 * min(n_a, n_b) and n_a != sum(each.events or 0 for each in both):
            found = replace(found, events_a=both[0].events, events_b=both[1].events)
            return replace(found, n_a=n_a, n_b=n_b, cautions=(doubts.DEDUCED,))
    variance = sum(each.value**2 * (100 - each.value) / (100 * (each.events or 1)) for each in both)
    return replace(
        found,
        n_a=None,
        n_b=None,
        percent_a=both[0].value,
        percent_b=both[1].value,
        se=math.sqrt(max(variance, 0)),
        cautions=(_IMPLIED,),
    )


def _out_of(count: OwnFigure, nearby: int | None, arm: TrialArm, facts: TrialFacts) -> int | None:
    events, size = count.events or 0, arm.size or facts.equal_size
    if count.people or not count.printed:
        own = arm.size or nearby
        return count.people or (own if events <= (own or 0) else None)
    for people in (nearby, size):
        if people and gives_share(events, people, count.printed):
            return people
    # Fewer than were assigned may have been treated, or assessed.
    near = {each for each in facts.sizes if not size or 0.8 * size <= each <= size}
    near -= {each.size or 0 for each in facts.arms}
    fitting = [each for each in near if gives_share(events, each, count.printed)]
    if size and count.printed[0].isdigit() and not any(each > 0.97 * size for each in fitting):
        # A percentage may have been cut short, or rounded twice.
        off = (100 * events / size - count.value) / last_place(count.printed)
        fitting = [size] if -0.56 < off < 1 else fitting
    return fitting[0] if len(fitting) == 1 and events else None


def _shares(pair: FigurePair, found: Candidate, text: str) -> Candidate | None:
    first, second = pair.first, pair.second
    if _OF_SOME.search(text) or max(first.value, second.value) > 100:
        return None
    tests = list(P_VALUE.finditer(text))
    is_last = len(tests) == 1 and not re.search(r"\d%", text[second.end :])
    own = [each for each in tests if 0 < each.start() - second.end < (len(text) if is_last else 3)]
    is_shared = re.search(r"\bfor (?:all|both)|\d and [Pp] ?[=<]", text[second.end :])
    test = from_p_value(own[0]) if own and not is_shared else None
    return replace(
        found,
        percent_a=first.value,
        percent_b=second.value,
        se=math.hypot(first.error, second.error) if first.error and second.error else None,
        p=test.p if test else None,
        needs=_NEEDS_SIZES * bool(_OVER_TIME.search(text)),
    )


def sized(found: Candidate, arms: list[TrialArm], facts: TrialFacts) -> Candidate:
    """`arms` are in the order of their figures, and empty where that is not known."""
    sizes = [arm.size for arm in arms] or [None, None]
    first, second = (found.n_a, found.n_b) if found.n_a else sizes
    if (
        found.measure == "IRR"
        or found.events_a is not None
        or found.needs == _NEEDS_SIZES
        or _IMPLIED in found.cautions
    ):
        return found
    if not (first and second):
        share = facts.equal_size
        needs_ratio = share is None and found.measure == "counts"
        likely = [facts.size_by_ratio(arm) for arm in arms if needs_ratio]
        if likely and all(likely):
            cautions = (*found.cautions, doubts.SIZES_BY_RATIO)
            return replace(found, n_a=likely[0], n_b=likely[1], cautions=cautions)
        if share is None or found.se_a:
            return found
        found = replace(found, cautions=(*found.cautions, doubts.EQUAL_ARMS))
        if found.measure == "counts":
            return replace(found, n_a=share, n_b=share)
        return replace(with_sizes(found, share, share), cautions=found.cautions)
    if found.measure == "counts":
        counts = from_percentages(replace(found, n_a=first, n_b=second))
        return counts if counts.events_a is None else replace(counts, se=None, p=None)
    return found if found.n_a else with_sizes(found, first, second)


def as_contrast(found: Candidate) -> Candidate | None:
    """Rates, and percentages that give no counts, as their ratio or their difference."""
    if found.measure != "IRR" and (found.measure != "counts" or found.events_a is not None):
        return found
    if not found.is_by_arm:
        return found
    own = found.treated_first()
    blank = replace(own, n_a=None, n_b=None, percent_a=None, percent_b=None, needs="")
    error, cautions = (
        own.se,
        (*own.cautions, *[doubts.FROM_INTERVALS] * bool(own.se and _IMPLIED not in own.cautions)),
    )
    if own.mean_a and own.mean_b:
        blank = replace(blank, mean_a=None, mean_b=None, spread_a=None, spread_b=None)
        ratio = float(f"{own.mean_a / own.mean_b:.3g}")
        return replace(
            blank, estimate=ratio, se=round(error or 0, 4), derived=doubts.RATES, cautions=cautions
        )
    if own.percent_a is None or own.percent_b is None or not own.control:
        return None
    if not error and own.n_a and own.n_b:
        arms = (own.percent_a, own.n_a), (own.percent_b, own.n_b)
        error = math.sqrt(sum(_variance_of(share, size) for share, size in arms))
        is_noted = {doubts.EQUAL_ARMS, doubts.SIZES_BY_RATIO} & set(cautions)
        cautions += (doubts.SIZES_ELSEWHERE,) * (not is_noted)
    difference = replace(
        blank,
        measure="RD",
        estimate=round(own.percent_a - own.percent_b, 10),
        se=float(f"{error:.4g}") if error else None,
        p=None if error else own.p,
        unit="percentage points",
        derived=doubts.PERCENTAGES,
        treated_risk=round(own.percent_a / 100, 6),
        control_risk=round(own.percent_b / 100, 6),
        cautions=cautions,
        needs="" if error or own.p else _NEEDS_SIZES,
    )
    return doubts.with_doubts(difference, 10**-own.decimals)


def _variance_of(share: float, size: int) -> float:
    """In points. Few events get one more of each kind (Agresti and Caffo, 2000)."""
    if min(share, 100 - share) * size / 100 < _FEW_EVENTS:
        share, size = (share * size + 100) / (size + 2), size + 2
    return share * (100 - share) / size
