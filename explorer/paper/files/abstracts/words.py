"""The word lists that several rules share, as parts of patterns, and names as sets of words."""

import re
from functools import lru_cache

VERSUS = r"(?:vs?\.?|versus|(?:as )?compared (?:with|to)|relative to)"
SETS_AGAINST = r"\b(?:vs?|versus|compared|(?<!younger )(?<!older )than|against)\b"
ASSIGNED = r"(?:assigned|allocated|randomi[sz]ed)"
GROUP = r"(?:groups?|arms?)"
# Each shows that a sentence is about the arms, without naming one.
ARM_WORD = rf"(?:{GROUP}|{ASSIGNED}|placebo|controls?)"
MORE_OR_LESS = r"(?:higher|lower|greater|smaller|longer|shorter|more|less|fewer|better|worse)"
PEOPLE = (
    r"(?:patients|participants|subjects|people|persons|individuals|adults|women|men|children|"
    r"infants|girls|boys|mothers|students|volunteers|recipients|users)"
)
PERIOD = r"(?:hour|day|week|month|year)"
SD = (
    r"\b(?:(?i:s\.d)\b\.?|(?:S\.?[Dd]|sd)s?\b)|± ?[sS](?=[,;) ]|\.?$|\. )|"
    r"(?i:standard deviation|\bst(?:an)?d\.? ?dev)"
)
# "The SE" of an eye is its spherical equivalent.
SE = (
    r"\b(?:S\.?E\.?M|(?<![Tt]he )(?<!in )(?<![Mm]ean )S\.?E|s\.?e\.?m|s\.e|(?:(?<=\()|"
    r"(?<=± ))se(?=\)))s?\b|(?i:standard error)"
)
HARMS = re.compile(
    r"(?i)adverse|side[- ]effect|\bsafety\b|toxic|tolerab|\b(?-i:(?:TE|S|TR)?AEs?)\b|complication|"
    r"bleed|ha?emorrhag|hypoglyc|hyperkal|injection[- ]site|(?:treatment|drug)-related|"
    r"discontinu(?!\w* (?:of )?(?:oral )?(?:gluco|cortico|steroid|opioid))"
)
# What comes before the baseline arm's own figure, where that is printed first.
COMPARED_WITH = re.compile(r"Compared (?:with|to) [\w -]{1,40} \($")
# An opening that is about something other than the sentence's result.
ASIDE = re.compile(r"^(?:Despite|Apart from|In addition to)\b[^,]*, ")

# The end of one result, where another follows in the same sentence.
AFTER_A_TEST = re.compile(
    r"[,;] [Pp]\s?[=<>]\s?[\d.·]+\)(?:,|[,;]? (?:and|but|n?or|while|whereas)) "
)
_TIME_UNIT = rf"(?:{PERIOD}s?|(?<!within \d )(?<!within \d\d )(?:h|hrs?))"
_TIME_SPAN = re.compile(
    r"(?i)\b(?:(?:at|by|within|over|after|during|(?:(?<=\) )|(?<=\), ))and(?! \d+\.)) "
    r"(?:a (?:median|mean) (?:follow-up )?(?:of )?)?"
    rf"(?:\d[\d.]{{0,5}} {_TIME_UNIT}|{PERIOD} \d{{1,3}})|(?<=\), )\d+ {_TIME_UNIT}(?= \())\b"
    r"(?! (?:shorter|longer|earlier|later|of age))"
)
_FILLER = re.compile(
    r"an?|the|of|in|on|at|to|for|from|by|with|and|or|plus|as|was|were|is|are|be|had|has|have|that|"
    rf"which|who|than|vs|versus|no?|{GROUP}|{PEOPLE}"
)
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ed|ing|age|dom|e)?s?$")
WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]\w*(?:\+(?!\w))?")
_INNERMOST = re.compile(r" ?\([^()]*\)")
_SPELLED_OUT = re.compile(r" \(([A-Z][\w-]{0,10}[A-Z\d])s?[);,]")


@lru_cache(maxsize=512)
def stems(words: str) -> frozenset[str]:
    """What two wordings of one outcome have in common."""
    words = re.sub(r"\b(?:died|dying|mortality|fatal|survival)\b", "death", words.lower())
    return frozenset(
        _ENDING.sub("", word).replace("ae", "e")[:6]
        for word in WORD.findall(words)
        if not _FILLER.fullmatch(word)
    )


def short_forms_in(text: str) -> dict[str, str]:
    """Each abbreviation with the words before it that spell it out (Schwartz and Hearst 2003)."""
    found: dict[str, str] = {}
    for short in _SPELLED_OUT.finditer(text):
        letters = re.findall("[a-z]", short[1].lower())
        before = re.split(r"[(),;:.]", text[max(0, short.start() - 90) : short.start()])[-1]
        words, place = before.lower(), len(before)
        for letter in reversed(letters[1:]):
            place = max(words.rfind(letter, 0, place), 0)
        starts = [each.start() for each in re.finditer(rf"\b{letters[0]}", words[:place])]
        if starts and len(before[starts[-1] :].split()) <= len(letters) + 3:
            found.setdefault(short[1], before[starts[-1] :])
    return found


def without_brackets(words: str) -> str:
    for _ in range(min(words.count("("), 3)):
        words = _INNERMOST.sub("", words)
    return words


def mid_sentence(words: str) -> str:
    """Lower the first letter, unless it starts an abbreviation or a name in title case."""
    first, second = [*words.split(" ")[:2], ""][:2]
    is_plain = (
        first[1:].islower()
        and not re.match(r".-|Covid", first)
        and not (second.istitle() and len(second) > 3)
    )
    return words[:1].lower() + words[1:] if is_plain else words


def time_spans_in(words: str) -> list[str]:
    return [
        mid_sentence(re.sub(r"^(?:and |(?=\d))", "at ", each)) for each in _TIME_SPAN.findall(words)
    ]


def spread_in(words: str) -> str:
    """Which of "sd" and "se" the words name, if only one."""
    named = [kind for kind, pattern in (("sd", SD), ("se", SE)) if re.search(pattern, words)]
    return named[0] if len(named) == 1 else ""
