"""What a figure with an interval is: which contrast between the arms, or none."""

import re

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.by_context import by_arithmetic, gap_between_arms, inherited
from explorer.paper.files.abstracts.by_label import (
    after_estimate,
    beside,
    earlier_in_clause,
    in_same_bracket,
    is_glue,
)
from explorer.paper.files.abstracts.by_wording import as_multiple, as_odds, by_direction
from explorer.paper.files.abstracts.labels import Label
from explorer.paper.files.abstracts.numbers import value_of
from explorer.paper.files.abstracts.setting import (
    COMPARED,
    OWN_QUANTITY,
    PERCENTAGES,
    Naming,
    Setting,
)
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import PEOPLE

_MEASURED_IN_PERCENT = re.compile(
    r"(?i)h(?:a?emoglobin|b) ?A ?\(?1c|glycated|glycosylated|\bA1c\b|\b(?:body)?weight\b|"
    r"ejection fraction|\bS[ap]O2|\bBMI\b|\bS[DE]\b|"
    r"\bLVEF\b|\bFEV|\bFVC\b|predicted|saturation|time in (?:\w+ )?range|(?:percentage|"
    r"proportion) of time|body fat|\bLDL|"
    r"cholesterol|"
    r"\b[SD]?BP\b|blood pressure|triglycer|"
    r"density|\bBMD\b|percent(?:age)? (?:change|reduction)|\bmean\b(?! (?:follow|age|of))|"
    r"\bchange[sd]? (?:from|in)\b|\bscores?\b|stenosis|\bvolume\b|\bS?MD\b"
)
_SHARE_OF_PEOPLE = re.compile(
    r"(?i)\d%\)? of (?:the )?(?:\d|patients|participants|women|children)|\d of \d|\d/\d+ ?[(),;]|"
    r"\d (?:[a-z]+ )?\(\d+(?:\.\d+)?%\)|(?<!mean )\b(?:proportions?|percentages?) of(?! time)|"
    r"\boccurred|\bachiev|\b(?:more|fewer) (?:patients|participants|people|women|children)|"
    r"\b(?:seen|observed|reported) in [\d.]+%|"
    r"(?<!that )(?<!which )\b(?:was|were) (?:more|less) (?:common|frequent) |"
    r"\b(?:response|remission|mortality|survival|incidence|prevalence|abstinen(?:ce|t)|success|"
    r"cure|attendance|patency|recurrence|relapse)\b"
)
_OF_PEOPLE = re.compile(
    r"(?:occurred|reported|observed|developed|achieved) (?:in|by) \d|(?:%|[Pp]roportions?|"
    rf"[Pp]ercentages?) of (?:the )?(?:{PEOPLE}|those)|(?:[Mm]ore|[Ff]ewer) {PEOPLE}|"
    r"[Aa]dverse (?:events?|effects?|reactions?)|[Ss]ide.effects"
)
_CHANGED_BY = re.compile(r"(?i)\bby $|reduction|decrease|increase|change|median|decline")
_ALWAYS_A_SHARE = re.compile(r"(?<!to )\b(?:clinical cure|(?:cure|success|response) rates?)\b")
_FRACTION_WITH_SHARE = re.compile(r"\d%[,;]? \(?\d+/\d|\d/\d+[,;]? \(?[\d.]+%")
_WITHIN_ARMS = re.compile(
    r"[Ww]ithin[- ](?:group|arm)|(?:creased|improved) in both [^()]*\((?:d|g) "
)
_FOR_WHAT = re.compile(r"[^()]{0,12}\([^()]{1,50}\) (?:for|in) ([^(),;]{1,30})")
_TWO_PERCENTAGES = re.compile(r"\d%.{0,120}\d%")


def name_of(setting: Setting) -> Naming:
    labels = [each for each in setting.labels if setting.since <= each.start < setting.place]
    estimate = setting.interval.estimate
    if estimate is None:
        return _without_estimate(setting, labels)
    if _only_within_arms(setting):
        return setting.named("")
    for rule in (after_estimate, beside, in_same_bracket, as_multiple, earlier_in_clause):
        if naming := rule(setting, labels, estimate):
            return naming
    if setting.is_one_arm or ending(OWN_QUANTITY, setting.text, setting.place, 90):
        return by_direction(setting, estimate) or setting.named("")
    return (
        by_direction(setting, estimate)
        or inherited(setting, estimate)
        or by_arithmetic(setting, estimate)
        or as_odds(setting, estimate)
        or setting.named("")
    )


def _only_within_arms(setting: Setting) -> bool:
    before = setting.text[: setting.place]
    return bool(_WITHIN_ARMS.search(before)) and not COMPARED.search(before)


def _without_estimate(setting: Setting, labels: list[Label]) -> Naming:
    text, interval = setting.text, setting.interval
    if not interval.low or not interval.high:
        return setting.named("")
    inside = [each for each in setting.labels if interval.start <= each.start < interval.end]
    before = [each for each in labels[-1:] if is_glue(text[each.end : interval.start])]
    for label in inside + before:
        has_other_figure = re.search(r"\d%? $", text[max(0, label.start - 3) : label.start])
        if setting.suits(label.kind) and not has_other_figure:
            return setting.named(label.kind, min(label.start, interval.start))
    # An interval printed after both arms' values may be that of their difference.
    arms, low, high = gap_between_arms(setting), value_of(interval.low), value_of(interval.high)
    is_gap = arms and abs(abs(low + high) / 2 - arms[0]) < 0.1 * abs(high - low)
    return setting.named("difference" if is_gap and (low < 0 or setting.unit == "%") else "")


def is_of_amounts(outcome: str, text: str) -> bool:
    """Whether a sentence's percentages are of something measured, by the outcome's own name."""
    is_mean = re.match(r"(?:mean|percent(?:age)? change|change)\b", outcome)
    return bool(is_mean) and not (_SHARE_OF_PEOPLE.search(text) or "risk" in text)


def are_shares_of_people(text: str, place: int) -> bool:
    """Whether the percentage at `place` is of people, and not of something measured."""
    own = text[max(text.rfind("; ", 0, place), 0) : place]
    if _OF_PEOPLE.search(text):
        return True
    is_change = ending(_CHANGED_BY, text, place, 90) or _MEASURED_IN_PERCENT.search(own)
    return not is_change and bool(_SHARE_OF_PEOPLE.search(text) or re.search(r"\brates?\b", own))


def measure_of(kind: str, unit: str, text: str, since: int, place: int) -> str:
    """Percentage points of people are a risk difference; those of HbA1c or weight are not."""
    if kind == "MD" and unit == "%" and _FRACTION_WITH_SHARE.search(text, since, place):
        return "RD"
    if kind in RATIOS or kind == "MD" or (kind == "SMD" and unit in ("", "units")):
        return kind
    if unit and unit not in PERCENTAGES:
        of_people = kind == "RD" or "absolute" in text[since:place]
        return "RD" if of_people and re.search(r"per [\d,]+$", unit) else "MD"
    if kind in ("RD", "coefficient"):
        return "RD" if kind == "RD" else "MD"
    has_percentages = ending(_TWO_PERCENTAGES, text, place, min(200, place - since))
    is_share = has_percentages or kind == "fall_in_points" or _ALWAYS_A_SHARE.search(text, 0, place)
    if not unit and not is_share:
        return "MD"
    named_after = _FOR_WHAT.match(text, place)
    for words in (text[since:place], text[:place], named_after[1] if named_after else ""):
        if _SHARE_OF_PEOPLE.search(words):
            return "RD"
        if _MEASURED_IN_PERCENT.search(words):
            return "MD"
    return "RD"
