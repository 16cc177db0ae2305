"""Which of two arms is the control, where the words make it plain."""

import re

from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.words import ASSIGNED, SETS_AGAINST
from explorer.paper.files.candidates import Span

_USUAL = (
    r"(?:usual|standard|routine|conventional)(?:[- ]of)?[- ](?:care|therapy|treatment|practice)"
)
CONTROL = re.compile(
    rf"(?i)\b(?:placebo|controls?|sham|{_USUAL}|observation|wait(?:ing)?[- ]?list|saline|vehicle|"
    r"comparator|no treatment)\b"
)
# "Control" alone is as often an outcome, as in "disease control".
_SURELY = re.compile(
    r"(?i)\b(?=[psc])(?:placebo|sham|controls|control(?=[ -](?:group|arm|patient|subject|"
    r"participant|condition|cohort))|(?:(?<=with )|(?<=than )|(?<=vs )|(?<=vs\. )|"
    r"(?<=versus )|(?<=[(,;] )|(?<=\()|(?<=the )|(?<=and )|(?<=for )|(?<=in ))"
    r"control(?! (?:of|rate)))\b(?![- ](?:controlled|adjusted|corrected))"
)
# These are the control only if nothing above is: Chinese trials treat their "observation group".
_PROBABLY = re.compile(
    rf"(?i)\b(?=[usrctowvnp])(?<!plus )(?<!\+ )(?<!added to )(?:{_USUAL}|TAU|(?-i:CG|CON|CTR?L|PBO|"
    r"PLA|UC|WLC?|S[Oo]C)|(?:treatment|care)[- ]as[- ]usual|"
    r"(?:observation|comparison|standard|conventional|usual(?: \w+)?)(?=[ -](?:group|arm))|"
    r"wait(?:ing)?[- ]?list|watchful waiting|"
    r"saline|vehicle|comparator|supportive care|no[- ](?:treatment|intervention)|"
    r"un(?:treated|exposed|vaccinated))\b"
)
# As in a trial of "rhythm control", or of a placebo that people know of, against usual care.
_CONTROL_OF_WHAT = re.compile(
    r"(?i)\b(?:rhythm|rate|glucose|glyca?emic|pressure|weight|pain|infection|symptom|motor|self|"
    r"tight|strict|intensive|temperature|stimulus|portion)[- ]control\b|"
    r"\b(?:open(?:[- ]label)?|honest|non-?deceptive) placebos?\b"
)
_VERSUS = re.compile(rf"{SETS_AGAINST}|\b(?:whereas|while)\b")
_COMPARISON = re.compile(r"(?i)\b(?:than|vs?|versus|compar\w+|relative|and|over|against|unlike)\b")
_AND = re.compile(r".*\band\b|[^,;]*[,;]")
_SECOND_NAMED = re.compile(
    r"(?i)\b(?:than|vs?\.?|versus|compar\w+|relative|and|or|over|to|from|against|unlike)"
    r"(?: [\w-]+){0,5} $"
)
_ASSIGNED = re.compile(rf"\b{ASSIGNED} to\b")
_THEN_ANOTHER = re.compile(r"[\w -]{0,25}?(?:,| and| vs\.?| versus| than| compared) (?!respect)\w")
_LABELS_NEXT = re.compile(r"(?: [a-z]+){0,2}[ ,:=(]{0,3}(?:n ?= ?|[\d.]+%[ ,;(]{1,2})?")
_NEXT_RESULT = re.compile(
    r"; |\. |\d ?/ ?\d|\d(?:%\))? of \d|\((?:[a-z -]{0,30}(?:ratio|risk|difference)|a?[HOR]R)\b"
)
_OPENS_WITH_ARM = re.compile(r"\b(?:In|Among|Of|With) (?:[\w-]+ ){0,6}$")


def rank_as_control(name: str) -> int:
    name = _CONTROL_OF_WHAT.sub("", name)
    return 2 if _SURELY.search(f"the {name} group") else bool(_PROBABLY.search(f"{name} group"))


def names_control(text: str) -> bool:
    return bool(_SURELY.search(_CONTROL_OF_WHAT.sub("", text)))


def speaks_of_control(words: str) -> bool:
    """Whether the control is named before any comparison, as in "higher among controls"."""
    words = _CONTROL_OF_WHAT.sub("", words)
    named = _SURELY.search(words)
    return bool(named and not _COMPARISON.search(words, 0, named.start()))


def control_comes_first(text: str, first: Span, second: Span) -> bool | None:
    """Whether the figures printed first are the control's; `None` if the text does not say."""
    start, end = max(text.rfind("; ", 0, first[0]), first[0] - 200, 0), second[1] + 110
    before, gap = text[start : first[0]], text[first[1] : second[0]]
    after = _NEXT_RESULT.split(text[second[1] : end])[0]
    before, gap, after = (_CONTROL_OF_WHAT.sub("", each) for each in (before, gap, after))
    for control in (_SURELY, _PROBABLY):
        signs = {_by_gap(control, gap), _by_after(control, after)} - {None}
        if signs:
            return signs.pop() if len(signs) == 1 else None
        if named := [*control.finditer(before)]:
            return _by_before(named[-1], gap)
    # As in "fell from 20 of 50 to 9 of 48".
    is_change = re.search(r"\bfrom (?:[\d.]+% \()?$", before) and re.search(r"\bto\b", gap)
    return True if is_change else None


def _by_gap(control: re.Pattern[str], gap: str) -> bool | None:
    named = control.search(gap)
    if named is None:
        return None
    joint = _VERSUS.search(gap) or _AND.match(gap)
    return joint is None or named.start() < joint.end()


def _by_after(control: re.Pattern[str], after: str) -> bool | None:
    named = control.search(after)
    if named is None:
        return None
    heads_list = _THEN_ANOTHER.match(after, named.end()) and not _is_second(named)
    return bool(heads_list and "respectively" in after[named.end() :])


def _by_before(named: re.Match[str], gap: str) -> bool:
    before = named.string
    labels_figures = _LABELS_NEXT.fullmatch(before, named.end())
    if _is_second(named):
        # As in "compared with placebo (9/50), the drug (3/52)".
        return bool(labels_figures and ")" in gap and not re.search(r"\b(?:vs?|versus|and)\b", gap))
    return bool(
        labels_figures
        or _THEN_ANOTHER.match(before, named.end())
        or _VERSUS.search(before, named.end())
        or ending(_OPENS_WITH_ARM, before, named.start())
    )


def _is_second(named: re.Match[str]) -> bool:
    lead_in = _ASSIGNED.sub("given", named.string[max(0, named.start() - 60) : named.start()])
    return bool(_SECOND_NAMED.search(lead_in))
