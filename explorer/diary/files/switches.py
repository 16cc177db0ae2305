"""Words that say that something was started or stopped."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

_LONGEST = 200
_VERB = (
    r"(?:(?P<start>(?:re-?)?start(?:ed|ing)?|began|resumed|back on|first day (?:of|on))|"
    r"stop(?:ped|ping)?|paus(?:ed?|ing)|quit|gave up|finished(?= the| my)|"
    r"(?:taking|took) a break from|(?:came|went|^)[ ]?off(?= \w))"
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
    r"\b(?:until|till|for (?:\w+ ){0,3}(?:day|night|week|weekend|fortnight|month|while|bit)s?)\b|"
    rf"\b{_VERB} (?:after|before|during|for|at|by|off|when|the day|my day)\b"
)
_ONLY_MEANT = re.compile(
    r"(?i)\b(?:will|thinking|may|might|should|going to|plan(?:ning)? to|wants? to|hope)\b"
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
    if len(words) > _LONGEST:
        return None
    found = _VERB_FIRST.fullmatch(words) or _VERB_LAST.fullmatch(words)
    if not found or _NOT_SIMPLY.search(words) or _ONLY_MEANT.search(words):
        return None
    thing = _AFTER_THING.sub("", _BEFORE_THING.sub("", found["thing"] + " ").strip())
    return Switch(float(bool(found["start"])), thing)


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


def thing_among(said: Iterable[str]) -> str:
    """The first that is named, and not only as "it"."""
    things = (found.thing for words in said if (found := switch_in(words)))
    return next((each for each in things if each and each.lower() not in _ANY_THING), "")
