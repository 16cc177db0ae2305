"""A bare figure, named by the results before it or by the arms' values beside it."""

import re
from dataclasses import replace

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.labels import DIFFERENCES
from explorer.paper.files.abstracts.numbers import NUMBER, PrintedNumber, last_place, value_of
from explorer.paper.files.abstracts.setting import (
    COMPARED,
    PERCENTAGES,
    WITHIN_ARM,
    Naming,
    Setting,
)
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import VERSUS

_PAIR = re.compile(rf"({NUMBER})(%?)[^\d;]{{0,50}}? (?:{VERSUS}|and) ({NUMBER})%?[^\d]{{0,60}}$")
_EFFECT_ON = re.compile(r"\beffects? on\b")
_ONE_ARM_CHANGE = re.compile(
    r"(?i)change|\b(?:groups?|arms?)\b|correlat|associat|trend|annual|over time|\bbias"
)


def inherited(setting: Setting, estimate: PrintedNumber) -> Naming | None:
    """Journals name the measure once, and print later results bare."""
    previous, gap = setting.previous, setting.text[setting.since : estimate.start]
    if _is_like_the_arms_own(setting, gap):
        return None
    if previous and previous.kind in DIFFERENCES and _in_other_units(previous, setting, gap):
        return setting.named("difference", reduction=previous.reduction)
    if previous and previous.listed and _fits(previous, setting):
        has_verb = re.search(r"\b(?:was|were|had)\b", gap) and previous.kind not in RATIOS
        in_parallel = re.match(r"[^()]{0,30}\),? (?:and|while) (?:for|between) ", gap)
        is_new_bracket = setting.text[setting.place - 1] == "(" and ")" in gap
        if (
            is_new_bracket
            and previous.kind in DIFFERENCES
            and _could_be_one_arm(previous, setting, estimate)
        ):
            return None
        if not has_verb or in_parallel or setting.opens_bracket:
            # "Fell by 3 and by 2" carries the fall on; a figure with words of its own does not.
            reduction = previous.reduction and not re.search(r"\b(?:rose|increas|more|higher)", gap)
            return replace(setting.named(previous.kind, reduction=reduction), listed=True)
    if not setting.opens_bracket:
        return None
    for naming in reversed(setting.earlier[-8:]):
        if _fits(naming, setting) and not _could_be_one_arm(naming, setting, estimate):
            return replace(setting.named(naming.kind), percent=naming.percent)
    return None


def _is_like_the_arms_own(setting: Setting, gap: str) -> bool:
    """As in "(4.5 (3.8-5.4) for A vs ..., HR 1.05), and later (4.7 (3.8-5.8) for A, ..."."""
    unnamed = [each for each in setting.in_sentence if not each.kind]
    starts_afresh = setting.follows_unnamed or re.search(r"\).*\($", gap)
    is_for_one = re.match(
        r"\)? (?:for|with) (?![^,;()]* (?:vs|versus))", setting.text[setting.interval.end :]
    )
    return bool(len(unnamed) > 1 and starts_afresh and is_for_one)


def _in_other_units(previous: Naming, setting: Setting, gap: str) -> bool:
    """As in "-0.4% (...) or -4.6 mmol/mol", and "-0.8% (...) for HbA1c and -2.3 kg"."""
    unit_changes = setting.unit and previous.percent != (setting.unit in PERCENTAGES)
    goes_on = previous.listed and re.fullmatch(r"\)(?:;| for [\w -]{1,30},? and) ", gap)
    restated = re.fullmatch(r"\)?,? or ", gap)
    return bool(restated or (unit_changes and goes_on)) and setting.is_centred(logs=False)


def _could_be_one_arm(naming: Naming, setting: Setting, estimate: PrintedNumber) -> bool:
    previous = setting.previous
    if naming.kind in RATIOS or _is_gap(setting, estimate):
        return False
    # Once one bracket has opened with an arm's own figure, the next may too.
    of_arms = [each for each in setting.in_sentence if not each.kind and each.opens_bracket]
    if setting.text[setting.place - 1] == "(" and any(
        each.percent == (setting.unit == "%") for each in of_arms
    ):
        return True
    if setting.has_negative_limit or not naming.percent:
        return False
    follows_count = re.search(r"\d ?\($", setting.text[setting.since : estimate.start])
    return bool(follows_count) or not (previous and previous.kind == naming.kind)


def _fits(naming: Naming, setting: Setting) -> bool:
    if not setting.suits(naming.kind):
        return False
    if naming.kind in RATIOS:
        return setting.is_centred(logs=True)
    same_units = naming.percent == (setting.unit in PERCENTAGES)
    if naming.kind in DIFFERENCES:
        of_means = naming.kind == "MD" and setting.has_negative_limit
        return (same_units or of_means or not setting.unit) and setting.is_centred(logs=False)
    return same_units


def gap_between_arms(setting: Setting) -> tuple[float, float] | None:
    """How far apart the two values just before are, and the last digit's worth."""
    pair = ending(_PAIR, setting.text, setting.place, min(130, setting.place - setting.since))
    return (abs(value_of(pair[1]) - value_of(pair[3])), last_place(pair[1])) if pair else None


def _is_gap(setting: Setting, estimate: PrintedNumber) -> bool:
    arms = gap_between_arms(setting)
    if arms is None:
        return False
    gap, rounding = arms
    return abs(gap - abs(estimate.value)) <= 1.5 * max(rounding, last_place(estimate.printed))


def by_arithmetic(setting: Setting, estimate: PrintedNumber) -> Naming | None:
    """An unnamed figure is a difference if the arms' values, or its sign and place, say so."""
    if not setting.opens_bracket:
        return None
    if _is_gap(setting, estimate):
        return setting.named("difference")
    text = setting.text
    if not setting.interval.named or setting.has_twin or WITHIN_ARM.search(text):
        return None
    if COMPARED.search(text) or _EFFECT_ON.search(text):
        could_be_ratio = not setting.unit and setting.is_centred(logs=True)
        is_contrast = setting.has_negative_limit or not (could_be_ratio or setting.unit == "%")
    else:
        # One arm's own figure is seldom negative unless it is a change.
        is_contrast = setting.has_negative_limit and not _ONE_ARM_CHANGE.search(text)
    return setting.named("difference") if is_contrast and setting.is_centred(logs=False) else None
