"""What is doubtful about printed figures. They are pointed out and never repaired."""

import math
from dataclasses import replace

from explorer.applet.words import plain_parts
from explorer.evidence.finding import LOPSIDED
from explorer.evidence.likelihoods.summaries import is_lopsided
from explorer.evidence.results import RATIOS, Estimate
from explorer.paper.files.candidates import Candidate

CREDIBLE = (
    "This is a credible interval: the authors' prior is already in it, and yours is added on top."
)
AGAINST_ARMS = (
    "The estimate points the other way from the arms' own figures, so it may compare the control "
    "with the treatment."
)
WHOSE_ESTIMATE = "Neither the words nor the arms' own figures show which arm this estimate is of."
TURNED = "The estimate is that of the control against the treatment, so it is turned round."
WORDS_OR_SIGN = (
    "The words and the sign do not settle whether the outcome was higher or lower with the "
    "treatment."
)
RATIO_OR_PER_CENT = "The record does not say whether this ratio is plain or in per cent."
PREFER_ESTIMATE = (
    "The trial's own estimate is also listed, and is usually the better choice: it allows for the "
    "design and the follow-up. Both come from the same patients, so use only one."
)
PAIRED = (
    "The same people were in both arms, so each arm's raw figures give the wrong precision. Use "
    "the trial's own estimate if it has one."
)
IN_CLUSTERS = (
    "People were randomised in clusters, so each arm's raw figures look more certain than they "
    "are. Use the trial's own estimate if it has one."
)
NOT_OF_PEOPLE = (
    "These totals are more than the people in the study. Several counts from one person look "
    "more certain than they are."
)
# With any of these, a result is never ticked as the main one.
TOO_CERTAIN = (IN_CLUSTERS, NOT_OF_PEOPLE)
NOT_RANDOMISED = (
    "The groups were not randomised, so a difference need not be the treatment's doing."
)
NOT_SHOWN_RANDOMISED = (
    "The paper does not show that these groups were randomised, so a difference need not be the "
    "treatment's doing."
)
ABOUT_RANDOMISING = (NOT_RANDOMISED, NOT_SHOWN_RANDOMISED)
SUMMED_ACROSS_TRIALS = (
    "These figures may be totals across trials, which can mislead. Use the pooled estimate."
)
STOPPED_EARLY = (
    "The trial stopped early, which can overstate an effect. Look at the number of events and at "
    "the sceptic's answer."
)
RETRACTED = plain_parts.RETRACTED
SD_OR_SE = "The paper does not say whether ± is a standard deviation or a standard error."
SIZES_ELSEWHERE = (
    "The arms' sizes are from elsewhere in the paper. Fewer people may have had this outcome "
    "measured."
)
DEDUCED = "The number of people was worked out from the count and its percentage."
EQUAL_ARMS = (
    "The paper gives only the number of people in all. The arms are taken to be of equal size."
)
SIZES_BY_RATIO = "The arms' sizes are not printed. They are judged from the number randomised."
FROM_PERCENTAGES = "Only percentages are printed. The counts are worked out from the arms' sizes."
FROM_INTERVALS = "This result is derived from each arm's own interval, so it is approximate."
# What a contrast was worked out from, where the paper prints none.
PERCENTAGES, RATES = "percentages", "each arm's rate"
NOT_THE_ARMS = "Check that this compares the trial's arms, and not something else."
NOT_TWO_GROUPS = "Check that these are two groups' figures for the same outcome."
WORDS_OR_ORDER = "The words and the order of these figures disagree. Check whose each one is."
MISCOUNTED = "A printed percentage does not match its count. Check both in the paper."
DOUBTS = {
    "estimate outside interval": "The estimate lies outside its own interval: there is a misprint "
    "or a lost minus sign. Check the paper.",
    "ratio not above zero": "A ratio and its limits must be above zero. Check the paper for more "
    "decimals, or use the counts.",
    "estimate off centre": LOPSIDED,
    "rounding": "The figures are rounded too coarsely to fix the study's precision. Look for more "
    "decimals in the paper, or use each arm's own figures.",
    "scale not stated": "The text does not say whether this risk difference is in percentage "
    "points or a fraction of 1.",
    "sign unclear": "A reduction with a minus sign can mean a fall or a rise. Look at each arm's "
    "own figures.",
    "P bound only": "A bound such as P < 0.001 gives no standard error. Look in the paper for the "
    "interval or an exact P value.",
}
# With any of these, the form leaves "Which way round" for the reader to answer.
ABOUT_THE_SIGN = (AGAINST_ARMS, WHOSE_ESTIMATE, WORDS_OR_SIGN, DOUBTS["sign unclear"])


def with_doubts(candidate: Candidate, last_place: float = 0) -> Candidate:
    """`last_place` is the value of the last printed digit, such as 0.01."""
    doubt = _doubt(candidate, last_place)
    cautions = [DOUBTS[doubt]] if doubt else []
    cautions += [CREDIBLE] * (candidate.interval == "credible")
    decimals = round(-math.log10(last_place)) if last_place else 0
    return replace(
        candidate, warn=doubt, decimals=decimals, cautions=(*cautions, *candidate.cautions)
    )


def from_one_sided_limits(candidate: Candidate) -> Candidate:
    """Two limits that are called one-sided: a pair, or one beside a stand-in for no limit."""
    estimate, low, high, level = candidate.estimate, candidate.low, candidate.high, candidate.level
    if estimate is None or low is None or high is None or not low < estimate < high:
        return candidate
    below, above = estimate - low, high - estimate
    if candidate.measure in RATIOS:
        below = math.log(estimate / low) if low > 0 else math.inf
        above = math.log(high / estimate) if estimate > 0 else 0
    if max(below, above) > 3 * min(below, above):
        is_upper = above < below
        return replace(
            candidate, low=None if is_upper else low, high=high if is_upper else None, sides=1
        )
    if level is None or level < 75:
        return candidate
    note = f"Two one-sided {level:g}% limits make a {2 * level - 100:g}% interval."
    return replace(candidate, level=round(2 * level - 100, 6), cautions=(*candidate.cautions, note))


def with_unclear_sign(candidate: Candidate) -> Candidate:
    doubt = "sign unclear"
    return replace(
        candidate, warn=candidate.warn or doubt, cautions=(DOUBTS[doubt], *candidate.cautions)
    )


def scale_is_unclear(candidate: Candidate) -> bool:
    figures = (candidate.estimate, candidate.low, candidate.high)
    small = all(abs(each) < 1 for each in figures if each is not None)
    return candidate.measure == "RD" and not candidate.unit and small


def is_too_rounded(candidate: Candidate, last_place: float) -> bool:
    """Whether rounding alone could change the standard error by half."""
    if candidate.low is not None and candidate.high is not None:
        return candidate.high - candidate.low <= 2.5 * last_place
    if candidate.p is None or candidate.estimate is None:
        return False
    no_effect = 1 if candidate.measure in RATIOS else 0
    return abs(candidate.estimate - no_effect) < 1.5 * last_place or candidate.p > 0.9


def _doubt(candidate: Candidate, last_place: float) -> str:
    estimate, low, high = candidate.estimate, candidate.low, candidate.high
    is_ratio = candidate.measure in RATIOS
    if estimate is not None and (
        (low is not None and estimate < low) or (high is not None and estimate > high)
    ):
        return "estimate outside interval"
    if is_ratio and any(each is not None and each <= 0 for each in (estimate, low, high)):
        return "ratio not above zero"
    if is_too_rounded(candidate, last_place):
        return "rounding"
    if estimate is not None and low is not None and high is not None:
        figures = Estimate.model_construct(estimate=estimate, low=low, high=high)
        if is_lopsided(figures, candidate.measure):
            return "estimate off centre"
    if candidate.p_below is not None:
        return "P bound only"
    return "scale not stated" if scale_is_unclear(candidate) else ""
