"""Words that say that something was started or stopped."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

_VERB = (
    r"(?:(?P<start>(?:re-?)?start(?:ed|ing)?|began|resumed|back on)|"
    r"stop(?:ped|ping)?|paus(?:ed?|ing)|quit|gave up|(?:came|went|^)[ ]?off(?= \w))"
)
_TODAY = r"(?:again|today|tonight|now|this \w+)"
_VERB_FIRST = re.compile(
    rf"(?i)(?:(?:I|I've|have|also|just|finally|went|so|and) )*{_VERB}\b ?(?P<thing>.*)"
)
_VERB_LAST = re.compile(rf"(?i)(?P<thing>[\w -]{{1,30}}?) {_VERB}(?: {_TODAY})?\W*")
_BEFORE_THING = re.compile(
    r"(?i)^(?:(?:taking|using|on|the|my|an?|\d[\d.]* ?[a-z]{1,3}(?: of)?) )*"
)
_AFTER_THING = re.compile(
    rf"(?i)(?:^| )(?:{_TODAY}|\d[\d.]* ?(?:m?c?g|iu|ml|units|x)|at|for|as|and|because|after|"
    r"before|due|daily|[-(])(?!\w).*|\W+$"
)
_ANY_THING = {"it", "them", "tablets", "pills", "meds", "medicine", "medication", "treatment"}
# These leave the day in doubt, or what it was of.
_NOT_SIMPLY = re.compile(
    rf"(?i)\b(?:tomorrow|yesterday|next|last|ago|\w+days?(?<!today)|not|\w+n't)\b|"
    rf"\b{_VERB} (?:after|before|during|for|at|by|off|when|the day|my day)\b"
)
_ONLY_MEANT = re.compile(
    r"(?i)\b(?:will|thinking|may|might|should|going to|plan(?:ning)? to|wants? to|hope)\b"
)
_MAY_END = re.compile(
    rf"(?i)\b(?:r[au]n out|no more|(?:a )?break(?= from|$)|not taking|finished|{_VERB})"
    rf"(?: (?:of|from|taking|the|my))*(?: (?:{'|'.join(sorted(_ANY_THING))})\b|\W*$)"
)
_MISSED = re.compile(
    r"(?i)(?:I )?(?:forgot(?: to \w+)?|missed|skipped|no|didn.?t (?:take|use|wear))"
    r"(?: (?:the|my))? @(?: today| tonight| again)?\W*"
)
# A change of dose, or how it feels.
_GOES_ON = re.compile(
    r"(?i)\b(?:up|down|upped|increased|reduced|doubled|halved)\b(?! 0|.* (?:0|zero|nothing)\b)|"
    r"@ (?:\w+ )?(?:makes|making|seems|tastes|stings|gives|giving|help(?:s|ing)|working)\b"
)


class Switch(NamedTuple):
    """`side` is 1 for a start and 0 for a stop. `thing` is as written, and may be empty."""

    side: float
    thing: str

    def is_of(self, thing: str) -> bool:
        """As "stopped the diet" and "came off it" are of a low-carb diet."""
        own, other = (set(re.findall(r"\w+", t.lower())) - _ANY_THING for t in (self.thing, thing))
        return own <= other or other <= own


def switch_in(words: str) -> Switch | None:
    found = _VERB_FIRST.fullmatch(words) or _VERB_LAST.fullmatch(words)
    if not found or _NOT_SIMPLY.search(words) or _ONLY_MEANT.search(words):
        return None
    thing = _AFTER_THING.sub("", _BEFORE_THING.sub("", found["thing"] + " ").strip())
    return Switch(float(bool(found["start"])), thing)


def is_one_miss(words: str) -> bool:
    """Here and below, "@" stands for the treatment's name."""
    return bool(_MISSED.fullmatch(words))


def changes_nothing(words: str) -> bool:
    """Stops have too many wordings to list, so any other remark on it may be one."""
    is_remark = _GOES_ON.search(words) and not re.search(rf"(?i)\b{_VERB}\b|gave up", words)
    return bool(is_remark or _ONLY_MEANT.search(words))


def may_be_stop(words: str) -> bool:
    """For words that do not name it, as "ran out" and "stopped Feraz" do not."""
    found = _VERB_FIRST.fullmatch(words) or _MAY_END.search(words)
    is_its_subject = (last := _VERB_LAST.fullmatch(words)) and len(last["thing"].split()) == 1
    is_stop = found and not found["start"] and not (is_day_off(words) or is_its_subject)
    return bool(is_stop) and not _ONLY_MEANT.search(words)


def is_day_off(words: str) -> bool:
    """Without a "back on", "off work" is a kind of day."""
    return words.lower().startswith("off ")


def switches_among(said: Iterable[str]) -> dict[str, float]:
    """Each one's side, if all are of one thing and there is nothing else."""
    found = {words: switch_in(words) for words in said}
    switches = {words: each for words, each in found.items() if each}
    if len(switches) < len(found) or all(map(is_day_off, switches)):
        return {}
    is_one_thing = all(a.is_of(b.thing) for a, b in combinations(set(switches.values()), 2))
    return {words: each.side for words, each in switches.items() if is_one_thing}
