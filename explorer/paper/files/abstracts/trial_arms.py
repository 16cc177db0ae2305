"""A trial's arms, and the places where a text or a table names them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from explorer.paper.files.abstracts.controls import rank_as_control
from explorer.paper.files.abstracts.words import GROUP, PEOPLE, WORD, without_brackets

_UNTELLING = re.compile(rf"the|plus|and|with|of|alone|only|to|{GROUP}|{PEOPLE}")
# These name an arm only where the words around them say so.
_COMMON = re.compile(
    r"therapy|treatment|care|controls?|intervention|standard|usual|dose|[\d.]+|mg|g|kg|daily|"
    r"weekly|every|weeks?|months?|days?|(?:low|high)(?:er)?|early|no|non|active|study|combination|"
    r"[a-z]|"
    r"program(?:me)?|strategy|based|for|in|at|per|once|twice|with|without|plus"
)
_PLURAL = re.compile(r"(?<=[a-z]{3}[bdeghlmnoprt])s\b")
_JOINT = re.compile(r"[ ,+/°-]{0,3}(?:(?:plus|and|or|with|of|to)[ -])?")
_AS_ARM_AFTER = re.compile(
    rf"[ -](?:{GROUP}|condition|{PEOPLE}|clinics|practices|schools|clusters)\b|,? \(?[nN] ?=|"
    r" (?:and|vs\.?|versus) (?:the )?[\w-]+ (?:groups|arms)\b"
)
_AS_ARM_BEFORE = re.compile(
    r"\b(?:[Gg]roup|[Aa]rm|with|than|vs\.?|versus|receiving|given) (?:the )?$"
)


@lru_cache(maxsize=4096)
def folded(words: str) -> str:
    return _PLURAL.sub("", words.lower().replace("μ", "µ"))


@lru_cache(maxsize=4096)
def telling_words(name: str) -> frozenset[str]:
    words = WORD.findall(name.lower())
    telling = frozenset(folded(word) for word in words if not _UNTELLING.fullmatch(word))
    # Arms may be called "basic" and "plus", or "with" and "without".
    return telling or frozenset(words) & {"plus", "with"}


def is_common(name: str) -> bool:
    return all(map(_COMMON.fullmatch, telling_words(name)))


@dataclass(frozen=True)
class TrialArm:
    name: str
    size: int | None = None
    other_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names

    @cached_property
    def spellings(self) -> list[frozenset[str]]:
        """A drug's bare name is that of its monotherapy, though a combination has it too."""
        bare = [name.replace(" monotherapy", "") for name in self.names if " monotherapy" in name]
        return [words for name in (*self.names, *bare) if (words := telling_words(name))]

    @cached_property
    def rank_as_control(self) -> int:
        """A placebo that stands beside a drug, as in a double-dummy trial, says less."""
        return max(map(rank_as_control, self.names))

    def is_control_of(self, other: "TrialArm") -> bool:
        """By its own name, or because the other arm is the same with something added."""
        if self.rank_as_control != other.rank_as_control:
            return self.rank_as_control > other.rank_as_control
        if re.search(r"(?i)\b(?:no|non|without)\b", other.name):
            return False
        own, theirs = (telling_words(without_brackets(arm.name)) for arm in (self, other))
        own -= {"monotherapy"}
        is_alone = re.search(r"(?i)\b(?:alone|only)\b", self.name)
        is_sum = re.search(r"(?i)plus|\band\b|\bwith\b|[+/→]", other.name)
        return bool(
            re.search(r"(?i)\b(?:no|without)\b", self.name)
            or (is_alone and (own & theirs or not is_sum))
            or (is_sum and own < theirs)
            or ("monotherapy" in " ".join(self.names) and "combin" in " ".join(other.names))
        )


Arms = tuple[TrialArm, ...]


@dataclass(frozen=True)
class Mention:
    arm: TrialArm
    start: int
    end: int


def control_among(arms: tuple[TrialArm, ...]) -> TrialArm | None:
    plain = [a for a in arms if all(a is b or a.is_control_of(b) for b in arms)]
    return plain[0] if len(plain) == 1 and len(arms) > 1 else None


@lru_cache(maxsize=256)
def arm_named(name: str, arms: tuple[TrialArm, ...]) -> TrialArm | None:
    """The one arm that this is a name, a part of a name or a longer name of."""
    words = telling_words(name)

    def likeness(arm: TrialArm) -> float:
        return max(
            (
                len(words & own) / len(words | own)
                for own in arm.spellings
                if words <= own or own <= words or not all(map(_COMMON.fullmatch, words & own))
            ),
            default=0,
        )

    scores = [likeness(arm) for arm in arms] if words else []
    best = max(scores, default=0)
    if not best or scores.count(best) > 1:
        return None
    arm = arms[scores.index(best)]
    is_shared = sum(any(words <= own for own in each.spellings) for each in arms) > 1
    return None if is_shared and best < 1 else arm


def mentions_in(text: str, arms: tuple[TrialArm, ...]) -> list[Mention]:
    return list(_mentions(text, arms)) if text and arms else []


# Many rules ask about the same sentence in turn.
@lru_cache(maxsize=32)
def _mentions(text: str, arms: tuple[TrialArm, ...]) -> tuple[Mention, ...]:
    found = []
    for start, end in _runs(text, [own for arm in arms for own in arm.spellings]):
        words = telling_words(text[start:end])
        is_arm = _AS_ARM_AFTER.match(text, end) or (
            _AS_ARM_BEFORE.search(text, max(start - 14, 0), start)
            and (any(words in arm.spellings for arm in arms) or len(words) > 1)
        )
        is_whole = any(words in arm.spellings for arm in arms) or words & {"mg", "µg", "g"}
        if not (is_arm or (is_whole and len(words) > 1)) and is_common(text[start:end]):
            continue
        is_adjective = re.match(r"-(?:controlled|adjusted|corrected|related|free)", text[end:])
        if not is_adjective and (arm := arm_named(text[start:end], arms)):
            found.append(Mention(arm, start, end))
    return tuple(found)


def _runs(text: str, spellings: list[frozenset[str]]) -> Iterator[tuple[int, int]]:
    """Stretches of words that all belong to one name."""
    known = frozenset[str]().union(*spellings)
    run, start, end = frozenset[str](), 0, 0
    for match in WORD.finditer(text) if known else ():
        if (own_word := folded(match[0])) not in known:
            continue
        word = frozenset([own_word])
        goes_on = run and not word <= run and _JOINT.fullmatch(text, end, match.start())
        if goes_on and any(run | word <= own for own in spellings):
            run, end = run | word, match.end()
            continue
        if run:
            yield start, end
        run, (start, end) = word, match.span()
    if run:
        yield start, end
