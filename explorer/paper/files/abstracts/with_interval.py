"""A named estimate and its interval as a candidate, with signs and scales sorted out."""

import re
from dataclasses import replace

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.intervals import PrintedInterval
from explorer.paper.files.abstracts.labels import DIFFERENCES, RELATIVE
from explorer.paper.files.abstracts.measures import measure_of
from explorer.paper.files.abstracts.numbers import last_place, value_of
from explorer.paper.files.abstracts.relative import as_ratio
from explorer.paper.files.abstracts.setting import Naming, Setting
from explorer.paper.files.candidates import Candidate
from explorer.paper.files.doubts import from_one_sided_limits, with_doubts, with_unclear_sign

_NEEDS = {
    "ROM": "This is a ratio of means, not of risks. Check that before you use it.",
    "interaction": "This compares the effect between subgroups. It is not the effect itself.",
    "coefficient": "This is a regression coefficient. Use it only if it is the difference "
    "between the two arms.",
    "better": "The text says better or worse, not higher or lower. Better is filled in as higher; "
    "if a lower score is better, change the signs.",
    "effect size": "This is called an effect size, but its limits look like a ratio's. Check "
    "the measure.",
    "percent_change": "This is a change in per cent. It is filled in as a difference in "
    "percentage points; if it is relative, enter it as a ratio instead.",
}


_HIGH_TO_LOW = "The limits were printed from high to low. Check for a lost minus sign."
_UNSIGNED_FALL = "The fall was printed without a minus sign, and its limits with one."
# These are measured in per cent, or compared by the arms' mean percentage changes.
_IN_POINTS = re.compile(
    r"(?i)\bLDL|cholesterol|lipoprotein|triglycer|weight|density|ejection fraction|A1c|saturation"
)
_EFFECT_VARIES = re.compile(
    r"\beffects? (?:differed|varied) (?:across|by|between|with)[^:(]*\([^:()]*$"
)
_POWER_OF_TEN = re.compile(r" ?[x×] ?10\^?-?\d(?![\d/]| ?/)")
_LOWER = re.compile(r"\)? (?:lower|less|fewer|shorter|worse(?= \(.{1,40}(?:worse|better)))\b")


def from_interval(setting: Setting, naming: Naming) -> Candidate | None:
    text, interval = setting.text, setting.interval
    printed = _printed(setting, naming)
    estimate, low, high = (value_of(each) if each else None for each in printed)
    is_open = low is None or high is None
    # A review's "61 more per 1000" only restates the ratio before it.
    restates = interval.sign_word and re.search(r"per 1,?00", text)
    if (
        restates
        or _POWER_OF_TEN.match(text, interval.end)
        or (is_open and not (estimate is not None and interval.named))
    ):
        return None
    is_reversed = low is not None and high is not None and low > high
    unit = setting.unit or "%" * naming.percent
    measure = measure_of(naming.kind, unit, text, setting.since, setting.place)
    needs = _NEEDS.get(naming.kind, "")
    if "interaction" in text[naming.start : setting.place] or _EFFECT_VARIES.search(
        text, 0, setting.place
    ):
        needs = _NEEDS["interaction"]
    elif naming.kind == "SMD" and _is_ratio_in_disguise(setting, naming):
        needs = _NEEDS["effect size"]
    elif interval.sign_word in ("better", "worse"):
        needs = _NEEDS["better"]
    elif (measure, unit, naming.kind) == ("RD", "%", "difference") and _may_be_relative(setting):
        needs = _NEEDS["percent_change"]
    elif (
        naming.kind == "percent_change"
        and measure == "MD"
        and "placebo" in text
        and _IN_POINTS.search(text)
    ):
        needs = ""
    candidate = Candidate(
        measure=measure,
        estimate=estimate,
        low=high if is_reversed else low,
        high=low if is_reversed else high,
        level=interval.level,
        sides=1 if is_open and interval.one_sided else None,
        interval="credible" if interval.credible else None,
        unit=unit,
        cautions=(_HIGH_TO_LOW,) * is_reversed,
        needs=needs,
    )
    if interval.one_sided and not is_open:
        candidate = from_one_sided_limits(candidate)
    step = min(last_place(each) for each in printed if each)
    if naming.kind in RELATIVE:
        words = text[max(setting.since, naming.start - 40) : interval.end + 25]
        return with_doubts(as_ratio(candidate, naming.kind, words), step / 100)
    if _says_fall(setting, naming):
        candidate = _as_fall(candidate, interval)
        if measure == "RD" and (estimate or 0) <= 0 and not interval.sign_word:
            return with_unclear_sign(with_doubts(candidate, step))
    return with_doubts(candidate, step)


def _may_be_relative(setting: Setting) -> bool:
    """As "no difference (a 5% increase)" may be, with no other percentage to show the scale."""
    text, estimate = setting.text, setting.interval.estimate
    is_change = estimate and re.match(r"%? (?:increase|decrease|reduction)", text[estimate.end :])
    return bool(is_change) and not re.search(r"absolute|\d%", text[: setting.place])


def _is_ratio_in_disguise(setting: Setting, naming: Naming) -> bool:
    """Software for meta-analysis prints "ES" over any measure."""
    is_vague = re.match(r"(?i)ES\b|effect", setting.text[naming.start : naming.start + 6])
    return bool(is_vague) and setting.is_centred(logs=True) and not setting.is_centred(logs=False)


def _printed(setting: Setting, naming: Naming) -> list[str]:
    interval = setting.interval
    printed = [interval.estimate.printed if interval.estimate else "", interval.low, interval.high]
    if naming.kind not in RATIOS:
        return printed
    # No ratio runs to thousands, so "1,523" has a decimal comma.
    if re.fullmatch(r"\d,\d{3}", printed[0]):
        printed = [each.replace(",", ".") for each in printed]
    # In "OR-1.5, CI-1.1-2.0" the dashes are not signs.
    printed[0] = printed[0].lstrip("-")
    if setting.text[setting.text.find(interval.low, interval.start) - 1].isalpha():
        printed[1] = printed[1].lstrip("-")
    return printed


def _says_fall(setting: Setting, naming: Naming) -> bool:
    estimate, interval = setting.interval.estimate, setting.interval
    if naming.reduction or naming.kind == "fall_in_points":
        return True
    if naming.kind not in DIFFERENCES or estimate is None:
        return False
    ends = [estimate.end] if interval.sign_word else [estimate.end, interval.end]
    return any(_LOWER.match(setting.text, end) for end in ends)


def _as_fall(candidate: Candidate, interval: PrintedInterval) -> Candidate:
    """A fall is printed either wholly as a size, or as a size with signed limits."""
    size, low, high = candidate.estimate, candidate.low, candidate.high
    if size is None or size <= 0:
        return candidate
    if interval.sign_word:
        return replace(candidate, estimate=-size)
    if low is not None and high is not None and low + high < 0 and interval.holds(-size):
        return replace(candidate, estimate=-size, cautions=(*candidate.cautions, _UNSIGNED_FALL))
    return replace(candidate, direction="reduction")
