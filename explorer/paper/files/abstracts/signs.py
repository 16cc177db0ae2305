"""Whether the words around an estimate leave its sign in doubt.

Papers print "pain fell further (difference, 1.8)" as readily as "(difference, -1.8)". Where the
words and the sign could disagree, the reader is asked, because a guess would reverse the answer.
"""

import re
from itertools import combinations

from explorer.evidence.results import RATIOS
from explorer.paper.files.abstracts.controls import speaks_of_control
from explorer.paper.files.abstracts.intervals import figures_in
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import SETS_AGAINST, without_brackets
from explorer.paper.files.candidates import Candidate, Span

_LOSS = r"reduc\w+|decreas\w+|declin\w+|f[ae]ll(?:en)?|drop\w*|los[st]|lower(?:ed|ing)|relie[fv]\w*"
_FALL = re.compile(rf"(?i)\b(?:{_LOSS}|lower|less|fewer|shorte\w+|smaller|earlier|sooner|faster)\b")
_RISE = re.compile(r"(?i)\b(?:higher|more|greater|longer|larger|increas\w+|rose|raised|gain\w*)\b")
# These say which arm did better, and not which way the figures moved.
_JUDGED = re.compile(r"(?i)\b(?:improv\w+|better|worse\w*|favou?r\w*|superior|benefit\w*)\b")
_CHANGE = re.compile(rf"(?i)\b(?:{_LOSS}|improv\w+)\b")
_LESS = re.compile(r"(?i)\b(?:less|lesser|smaller|slower)\b")
# Phrases that hold such words without describing the result.
_IN_PASSING = re.compile(
    r"(?i)\b(?:(?:lower|upper) (?:limit|bound)\w*|higher scores?[ a-z]{0,30}|los[st] to follow|"
    r"or (?:more|less|higher|lower|greater|longer)|(?:more|less|greater) than \d|blood loss)"
)
_COMPARATIVE = re.compile(
    r"(?i)\b(?:(?P<up>higher|greater|larger|more|commoner|(?P<longer>longer|prolonged))|"
    r"lower|smaller|less|fewer|rarer|(?P<shorter>shorter))\b(?= .*\b(?:than|compared|versus|vs)\b)"
)
# What is denied or only supposed does not say which figure is the larger.
_NOT_ASSERTED = re.compile(
    r"(?i) not |n't |^no |\b(?:no (?:more|less|evidence|sign)|neither|whether|would|"
    r"(?:hypothes\w+|expected) that)\b"
)
_CAUSED = re.compile(r" (?:also |\w+ly )?(?:(?P<up>increased|raised)|reduced|lowered|decreased) ")
_WINS_BEFORE = re.compile(
    r"(?i)(?<!not )\b(?:favou?r(?:s|ed|ing| of)|(?:reduc|lower|decreas|increas|improv)ed by|"
    r"(?<!non-)(?<!non )inferior to|(?:improved|better|longer|prolonged) (?:with|in|on)) (?:the )?$"
)
_WINS_AFTER = re.compile(
    r"(?: group| arm)? (?:(?:was|were|is|proved) (?:\w+ly )?(?:superior|better)|"
    r"(?:\w+ly )?(?:improved|prolonged|extended)(?= (?!by|from|in|more|less)[a-z]))"
)
_FELL_BY = re.compile(
    rf"(?i)\b(?:(?:{_LOSS})\b[^(),;]* by|(?:reduction|decrease|decline)s?\b[^(),;]* (?:of|was)) $"
)
# As in "..., with fewer falls in the exercise group".
_GLOSS = re.compile(r"[^,]{0,90},( with (?:fewer|lower|less) )")
_REACH_BEFORE, _REACH_AFTER = 300, 40


def are_changes(words: str) -> bool:
    return bool(_CHANGE.search(words))


def is_size_of_fall(text: str, place: int) -> bool:
    """As in "fell by 3.2", where the larger figure is the lower arm's."""
    return bool(ending(_FELL_BY, text, place, 80))


def did_better(words: str, start: int, end: int) -> bool:
    """Whether the arm that is named from `start` to `end` is said to have won."""
    won = ending(_WINS_BEFORE, words, start) or _WINS_AFTER.match(words, end)
    return bool(won) and not _is_denied(words, start)


def _is_denied(words: str, place: int) -> bool:
    """Whether the clause that holds this place opens with a denial or a supposition."""
    return bool(_NOT_ASSERTED.search(re.split(r"[;,] |\bbut ", words[:place])[-1]))


def leaning(words: str, measure: str, is_event_free: bool | None) -> int:
    """1 if the words put the first arm's figure above the second's, -1 if below, or else 0."""
    said = list(_COMPARATIVE.finditer(_IN_PASSING.sub("", words)))
    if (
        len({each[0] for each in said}) != 1
        or _NOT_ASSERTED.search(words)
        or is_event_free is None
        or are_changes(words)
    ):
        return 0
    is_wait = measure in ("HR", "IRR") and bool(said[0]["longer"] or said[0]["shorter"])
    return (1 if said[0]["up"] else -1) * (-1 if is_wait or is_event_free else 1)


def leaning_alone(words: str, start: int, end: int) -> int:
    """As `leaning`, for the one arm that is named, from `start` to `end`, before its figures."""
    if caused := _CAUSED.match(words, end):
        is_unsure = _COMPARATIVE.search(f"{words} than") or _is_denied(words, start)
        return 0 if is_unsure else 1 if caused["up"] else -1
    is_baseline = re.search(rf"(?i){SETS_AGAINST}", words[:start])
    return 0 if is_baseline else leaning(f"{words} than", "", is_event_free=False)


def sign_is_in_doubt(
    candidate: Candidate, text: str, since: int, span: Span, *, control_first: bool
) -> bool:
    """`since` is the end of the result before, and `span` the place of this one."""
    if candidate.estimate is None or candidate.derived:
        return False
    is_ratio = candidate.measure in RATIOS
    effect = (candidate.estimate - is_ratio) * (-1 if candidate.direction else 1)
    words = _words_about(text, since, span[1])
    control_first = control_first or speaks_of_control(words)
    if effect == 0 or (is_ratio and not control_first):
        return False
    falls, rises = bool(_FALL.search(words)), bool(_RISE.search(words))
    # As in "higher with placebo than with the drug (1.3)": the sign may describe the control.
    if control_first and (rises if effect > 0 else falls):
        return True
    if is_ratio:
        return False
    if _runs_against_arms(-effect if control_first else effect, text, since, span[0]):
        return True
    if _CHANGE.search(words) and _LESS.search(words):
        return True
    if effect > 0 and candidate.measure == "SMD" and candidate.low is None and not rises:
        # A bare effect size is as often printed without its sign.
        return True
    if effect > 0:
        return falls or bool(_JUDGED.search(words))
    return rises and not (falls or control_first or _JUDGED.search(words))


def _runs_against_arms(gap: float, text: str, since: int, start: int) -> bool:
    """Whether two figures just before differ by about `gap`, but only as second minus first."""
    figures = [each.value for each in figures_in(text, max(since, start - _REACH_BEFORE), start)]
    gaps = [first - second for first, second in combinations(figures[-10:], 2)]
    near = [each for each in gaps if abs(abs(each) - abs(gap)) <= 0.2 * abs(gap)]
    return bool(near) and all(each * gap < 0 for each in near)


def _words_about(text: str, since: int, end: int) -> str:
    """Its own clause or, for a later item of a list, the words that led to the list."""
    after = re.split(r"[,;(]| and | but ", text[end : end + _REACH_AFTER])[0]
    gloss = _GLOSS.match(without_brackets(text[end : end + _REACH_BEFORE]))
    after += gloss[1] if gloss else ""
    own = _IN_PASSING.sub("", text[max(since, end - _REACH_BEFORE) : end] + after)
    if any(pattern.search(own) for pattern in (_FALL, _RISE, _JUDGED)):
        return own
    return _IN_PASSING.sub("", text[max(0, end - _REACH_BEFORE) : end])
