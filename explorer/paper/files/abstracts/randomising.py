"""Whether a paper's groups were picked by chance. All text here is in lower case."""

import re

from explorer.paper.files.abstracts.words import ASSIGNED

ALLOTTED = re.compile(
    rf"randomly (?:divided|{ASSIGNED})|randomi[sz]ed (?:(?!trial|stud)\w+ ){{0,2}}(?:in)?to"
)
OWN_WORK = re.compile(r"\b(?:we|this|our|design|methods?|objectives?|aim\w*)\b")
_STATES_AIM = re.compile(rf"{OWN_WORK.pattern}|^to |random\w+ to|{ASSIGNED} to|randomly")
_THIS_STUDY = re.compile(r"\b(?:this|our) (?:[\w-]+,? ){0,4}(?:trial|study|analysis)")
_BY_CHANCE = re.compile(
    r"randomi[sz]|random (?:order|alloc|assign|number|sequence)|at random|(?<!\()\brct\b|"
    r"randomly (?:\w+ly |and \w+ )?(?:al+o|assign|di[sv]|receiv|split|separ|categ|group|class|plac|"
    r"treat|enrol|admin|under|put|to |into)|(?:ed|given) randomly|"
    r"double[- ](?:blind|mask)|placebo|sham[- ]controlled|counter-?balanced|(?:by|using|"
    r"with) minimi[sz]ation"
)
# Chance may also pick a sample, or split the data for a model.
_NOT_ALLOCATION = re.compile(
    r"(?:non|not|quasi|pseudo|mendelian|without|no|un|declined|refused)[- ]?randoml?[yi]\w*|"
    r"(?:not|never) been \w+ \w+ placebo|"
    r"random(?:ly|i[sz]ed)[- ](?:select|sampl|chose|recruit|draw|pick|match|invit)|"
    r"(?:select|sampl|chose|recruit|draw|missing)\w* (?:at random|randomly)|"
    r"random\w+(?=.{0,90}(?:validation|derivation|test(?:ing)? (?:set|cohort)))"
)
# Whatever else the paper calls it.
_BY_RULE = re.compile(
    r"odd (?:and|or|vs\.?) even|even (?:and|or) odd|(?:allocated|assigned) (?:alternately|"
    r"by altern)|alternate(?:ly)? (?:allocat|assign)|according to (?:the |their )?(?:order of|"
    r"admission order|date of|day of)"
)
_BORROWS_CONTROLS = re.compile(
    r"(?:placebo|control) (?:group|arm|patients) (?:of|from) (?:an? )?(?:earlier|previous|other|"
    r"another)|(?:external|historical)(?:ly)?[- ]control"
)
_SEVERAL_TRIALS = re.compile(
    r"random\w+(?:,? [\w-]+){0,4} (?:trials|studies|data|evidence)|\brcts\b"
)
_OTHERS_TRIALS = re.compile(
    r"\b(?:future|further|previous|prior|recent|larger|lack of|absence of|emulat\w+|an earlier) "
    r"(?:[\w-]+,? ){0,5}(?:random|rct)|"
    r"(?:random|rct)[^;]{0,70}\b(?:needed|warranted|required to|necessary|should|lacking)|"
    r"\b(?:warrant\w*|requires?|needs? for|confirm\w*|should be|support\w*) "
    r"(?:[\w-]+,? ){0,6}(?:random|rct)"
)
_FROM_TRIALS = re.compile(
    r"\bpool|\bcombined|data (?:\w+ )?from|analys[ie]s of|\bwe (?:did|conduc)"
)
_NOT_TAKEN_IN = re.compile(r"\bplanned to\b|\bexcluded\b|\b(?:found|identified) no\b")
_IN_A_COHORT = re.compile(r"trial,? (?:nested|embedded|within)|cohort multiple")
_OBSERVED = re.compile(
    r"cohort (?:stud|analys|design)|(?:ective|based|birth|nationwide) cohort|case[- ](?:control|"
    r"series|crossover)|cross[- ]sectional (?:stud|surv|analys|design)|retrospective(?!ly regis)|"
    r"observational|propensity|(?:non|quasi)[- ]?(?:randomi|experiment)|not randomi|"
    r"mendelian random|historical (?:control|cohort)|single[- ](?:arm|group)|"
    r"before[- ](?:and[- ])?after (?:study|design)|interrupted time|target trial|"
    r"comparative effectiveness study"
)
# A trial may use these too, but then it says that it is one.
_SUGGESTS_OBSERVED = re.compile(
    r"\bcohort of|population-based|registry|database|(?:medical|health) records|claims|"
    r"real[- ]world|confound|multivaria|consecutive (?:patients|cases)"
)
_SUGGESTS_TRIAL = re.compile(rf"\btrial\b|{ASSIGNED} to")
_DESCRIBES_METHODS = re.compile(r"\b(?:methods?|design)\b[\w ,]{0,30}:")
_REUSED = re.compile(
    r"(?:secondary|post[- ]hoc|ancillary|pooled|exploratory) (?:\w+ )?(?:analys|stud)|nested|"
    r"data(?:set)? (?:\w+ ){0,3}(?:from|of|during) |as part of|follow-up of|sub-?study"
)
_SEEKS_LINKS = re.compile(
    r"associations? (?:between|of)|(?:factors|variables) associated|predictor|prognostic|"
    r"risk factors"
)
_OF_RISK_FACTORS = re.compile(
    r"^(?:[\w-]+ ){0,2}(?:predictors|risk factors for|factors associated)|\bpredicts\b|"
    r"to predict|an? (?:independent )?risk factor for|"
    r"prognostic (?:value|impact|significance|factors|role)"
)


def is_randomised(title: str, sentences: list[str], methods: list[str], *, is_review: bool) -> bool:
    """A few pasted sentences are taken to be of a randomised trial, unless they say otherwise."""
    own = _about_own_work(title, sentences)
    return _pools_only_trials(own) if is_review else _is_own_trial(own, methods)


def _about_own_work(title: str, sentences: list[str]) -> list[str]:
    """Without an opening that tells of earlier work, or a close that calls for more."""
    starts = (at for at, each in enumerate(sentences[:4]) if _STATES_AIM.search(each))
    own = sentences[next(starts, 0) :]
    close = own[-2:] if len(own) > 6 else []
    return [title, *(each for each in own if each not in close or _THIS_STUDY.search(each))]


def _is_whole(own: list[str]) -> bool:
    """Whether it has the parts in which a trial would call itself one."""
    return bool((own[0] and own[3:]) or any(map(_DESCRIBES_METHODS.search, own)))


def _pools_only_trials(own: list[str]) -> bool:
    # Reviews of trials let these in as a matter of course, and seldom find many.
    taken_in = " ".join(each for each in own if not _NOT_TAKEN_IN.search(each))
    words = re.sub(r"quasi[- ]?randomi", "", taken_in)
    has_trials = re.search(r"randomi[sz]|\brcts?\b|\btrials\b|placebo", words)
    return not _OBSERVED.search(words) and bool(has_trials or not _is_whole(own))


def _is_own_trial(own: list[str], methods: list[str]) -> bool:
    title, words = own[0], " ".join(own)
    by_chance = [each for each in own + methods if _tells_of_own_draw(each)]
    if _OF_RISK_FACTORS.search(title) or any(map(_BY_RULE.search, by_chance or own)):
        return False
    if any(map(ALLOTTED.search, by_chance)):
        return True
    if _BORROWS_CONTROLS.search(words):
        return False
    if not by_chance:
        is_suggested = _SUGGESTS_OBSERVED.search(words) and not _SUGGESTS_TRIAL.search(words)
        return not (_is_whole(own) or is_suggested or _OBSERVED.search(words))
    # A trial's data may be used again, to compare people whom it did not set apart.
    aims = " ".join(own[:6])
    is_reused = _REUSED.search(aims) and _SEEKS_LINKS.search(aims)
    is_observed = _OBSERVED.search(title) or all(map(_OBSERVED.search, by_chance))
    return bool(not is_observed or any(map(_IN_A_COHORT.search, by_chance))) and not is_reused


def _tells_of_own_draw(sentence: str) -> bool:
    if not _BY_CHANCE.search(sentence) or not _BY_CHANCE.search(_NOT_ALLOCATION.sub("", sentence)):
        return False
    is_others = _OTHERS_TRIALS.search(sentence) or (
        _SEVERAL_TRIALS.search(sentence) and not _FROM_TRIALS.search(sentence)
    )
    return bool(ALLOTTED.search(sentence) or not is_others)
