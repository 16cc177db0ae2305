"""Each form's figures as a study's result. Anything assumed on the way is added to `cautions`."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explorer.applet.reader.numerics import normal_quantile
from explorer.evidence.likelihoods.summaries import analysis_value
from explorer.evidence.results import RATIOS
from explorer.paper.files import doubts
from explorer.paper.files.abstracts.numbers import last_place
from explorer.paper.files.candidates import Candidate
from explorer.paper.forms.draft import Draft

ASSUMED_LEVEL = "The interval's level was not given; 95% is assumed."
ASSUMED_ESTIMATE = "No estimate was given; the middle of the interval is assumed."

Fields = dict[str, Any]


def _tidy(number: float) -> float:
    return float(f"{number:.12g}") + 0.0


def _scale(draft: Draft) -> float:
    return 100 / float(draft.choice("per", "100")) if draft.text("measure") == "RD" else 1


def _effect(draft: Draft, name: str) -> float:
    """In natural units, as treatment against control."""
    is_reversed = draft.choice("order", "forward") == "reversed"
    if draft.text("measure") in RATIOS:
        whole = draft.choice("ratio_in", "1") if draft.text("measure") == "ROM" else 1
        ratio = _tidy(draft.positive(name) / float(whole))
        return float(f"{1 / ratio:.6g}") if is_reversed else ratio
    return _tidy(draft.number(name) * _scale(draft) * (-1 if is_reversed else 1))


def _level(draft: Draft, cautions: list[str]) -> float:
    if draft.text("level"):
        if not 50 <= draft.number("level") <= 99.99:
            raise draft.refuse("level", "must be between 50 and 99.99")
        return _tidy(draft.number("level") / 100)
    cautions.append(ASSUMED_LEVEL)
    return 0.95


def _check_order(draft: Draft, middle: str) -> None:
    if draft.number("low") >= draft.number("high"):
        raise draft.refuse("high", "must be above the lower limit")
    if draft.text(middle) and not draft.number("low") <= draft.number(middle) <= draft.number(
        "high"
    ):
        raise draft.refuse(
            middle, "lies outside its interval; look for a misprint or a lost minus sign"
        )


def _note_rounding(draft: Draft, cautions: list[str], names: list[str], **figures: Any) -> None:
    step = min(
        last_place(draft.text(name).replace(",", ".").replace("·", ".")[:30]) for name in names
    )
    if doubts.is_too_rounded(Candidate(measure=draft.text("measure"), **figures), step):
        cautions.append(doubts.DOUBTS["rounding"])


def _interval(draft: Draft, cautions: list[str]) -> Fields:
    if not draft.text("low") and not draft.text("high"):
        draft.number("estimate")
    low, high = sorted([_effect(draft, "low"), _effect(draft, "high")])
    _check_order(draft, "estimate")
    if draft.text("estimate"):
        estimate = _effect(draft, "estimate")
    else:
        middle = math.sqrt(low * high) if draft.text("measure") in RATIOS else (low + high) / 2
        estimate = _tidy(middle)
        cautions.append(ASSUMED_ESTIMATE)
    _note_rounding(
        draft, cautions, ["low", "high"], low=draft.number("low"), high=draft.number("high")
    )
    level = _level(draft, cautions)
    return {"kind": "estimate", "estimate": estimate, "low": low, "high": high, "level": level}


def _with_error(estimate: float, error: float) -> Fields:
    return {"kind": "estimate", "estimate": estimate, "standard_error": float(f"{error:.6g}")}


def _standard_error(draft: Draft, cautions: list[str]) -> Fields:
    return _with_error(_effect(draft, "estimate"), draft.positive("standard_error") * _scale(draft))


def _one_sided(draft: Draft, cautions: list[str]) -> Fields:
    measure, estimate = draft.text("measure"), _effect(draft, "estimate")
    reach = abs(
        analysis_value(measure, _effect(draft, "limit")) - analysis_value(measure, estimate)
    )
    if reach == 0:
        raise draft.refuse("limit", "must differ from the estimate")
    level = _level(draft, cautions)
    if level <= 0.5:
        raise draft.refuse("level", "must be above 50")
    cautions.append(f"The standard error is worked out from a one-sided {100 * level:g}% limit.")
    return _with_error(estimate, reach / normal_quantile(level))


def _p_value(draft: Draft, cautions: list[str]) -> Fields:
    estimate = _effect(draft, "estimate")
    if any(sign in draft.text("p_value") for sign in "<>≤≥"):
        raise draft.refuse(
            "p_value", "cannot be a bound such as <0.001, which gives no standard error"
        )
    p_value = draft.between("p_value", 0, 1)
    _note_rounding(draft, cautions, ["estimate"], estimate=draft.number("estimate"), p=p_value)
    return {"kind": "estimate", "estimate": estimate, "p_value": p_value}


def _efficacy(draft: Draft, cautions: list[str]) -> Fields:
    ratios = {}
    for name, of_ratio in (("efficacy", "estimate"), ("low", "high"), ("high", "low")):
        if draft.number(name) >= 100:
            raise draft.refuse(name, "must be below 100; for no cases, give the events in each arm")
        ratios[of_ratio] = round(1 - draft.number(name) / 100, 10)
    _check_order(draft, "efficacy")
    return {"kind": "estimate", **ratios, "level": _level(draft, cautions)}


def _out_of(draft: Draft, events: str, people: str, cautions: list[str]) -> Fields:
    if draft.text(events).endswith("%"):
        share = replace(draft, typed={events: draft.text(events)[:-1]}).number(events)
        count = round(share * draft.count(people, least=1) / 100)
        draft = replace(draft, typed={**draft.typed, events: str(count)})
        cautions.append(doubts.FROM_PERCENTAGES)
    counts = {events: draft.count(events), people: draft.count(people, least=1)}
    if counts[events] > counts[people]:
        raise draft.refuse(events, "cannot exceed the number of people")
    return counts


def _counts(draft: Draft, cautions: list[str]) -> Fields:
    treated, control = (_out_of(draft, f"events_{arm}", f"n_{arm}", cautions) for arm in "tc")
    return {"kind": "counts"} | treated | control


def _proportion(draft: Draft, cautions: list[str]) -> Fields:
    counts = _out_of(draft, "events", "n", cautions)
    reference_rate = _tidy(draft.between("reference_rate", 0, 100) / 100)
    return {"kind": "proportion", **counts, "reference_rate": reference_rate}


def _cases(draft: Draft, cautions: list[str]) -> Fields:
    result: Fields = {"kind": "cases"}
    for arm in "tc":
        result[f"events_{arm}"] = draft.count(f"events_{arm}")
        result[f"time_{arm}"] = draft.positive(f"time_{arm}")
    return result


def _ordinal(draft: Draft, cautions: list[str]) -> Fields:
    result: Fields = {"kind": "ordinal"}
    for name in ("counts_t", "counts_c"):
        typed = re.split(r"[,;]?\s+|;", draft.text(name))
        result[name] = tuple(replace(draft, typed={name: each}).count(name) for each in typed)
    # Asked for, because many scales start at 0, and "level 5" would then name another.
    text, count = draft.text("levels"), len(result["counts_t"])
    marks = next((mark for mark in ";," if mark in text), None)
    names = [each.strip() for each in text.split(marks) if each.strip()]
    if len(names) != count:
        raise draft.refuse("levels", f"must be {count} names or numbers, one for each count")
    levels = tuple("level " * each.isdecimal() + each for each in names)
    cut = draft.kept.get("result", {}).get("cut", "")
    return result | {"levels": levels, "cut": cut * (cut in levels)}


def _means(draft: Draft, cautions: list[str]) -> Fields:
    read_mean = draft.positive if draft.text("measure") == "ROM" else draft.number
    arms = {arm: (read_mean(f"mean_{arm}"), draft.positive(f"spread_{arm}")) for arm in "tc"}
    is_error = draft.choice("spread_kind") == "se"
    if is_error and draft.text("measure") == "MD" and not draft.text("n_t") + draft.text("n_c"):
        return _with_error(
            _tidy(arms["t"][0] - arms["c"][0]), math.hypot(arms["t"][1], arms["c"][1])
        )
    result: Fields = {"kind": "means"}
    for arm, (mean, spread) in arms.items():
        people = draft.count(f"n_{arm}", least=2)
        deviation = float(f"{spread * math.sqrt(people):.6g}") if is_error else spread
        result |= {f"mean_{arm}": mean, f"sd_{arm}": deviation, f"n_{arm}": people}
    return result


READERS: dict[str, Callable[[Draft, list[str]], Fields]] = {
    "interval": _interval,
    "standard_error": _standard_error,
    "one_sided": _one_sided,
    "p_value": _p_value,
    "efficacy": _efficacy,
    "counts": _counts,
    "proportion": _proportion,
    "cases": _cases,
    "means": _means,
    "ordinal": _ordinal,
}
