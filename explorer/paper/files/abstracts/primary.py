"""A trial's primary outcomes as it defines them, and how well other words match one."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from explorer.paper.files.abstracts.words import (
    PEOPLE,
    PERIOD,
    mid_sentence,
    stems,
    time_spans_in,
    without_brackets,
)

_KIND = r"(?:(?!safety|secondary|care)[a-z]+[- ]){0,2}?"
_PRIMARY = (
    rf"\b(?:(?:co-?)?primary|main(?= outcome| end))[- ]{_KIND}"
    r"(?:outcome|end[- ]?point|variable|measure|event(?=s\b))"
    r"(?P<plural>s|(?= measures| variables))?(?: (?:measure(?:ment)?|"
    r"variable)s?)?"
)
MENTIONED = re.compile(rf"(?i)\b{_PRIMARY}(?! data)|(?<=for the )primary(?= \(| and )")
_WHAT = r"(?P<what>(?:[^.;]|\.\d|(?<=\bvs)\.|(?<=\b[A-Z])\.(?-i:(?= [a-z]))){3,400})"
_NO_NAME = (
    r"(?!(?:not|met|reached|achieved|observed|seen|similar|lower|higher|significantly|assessed|"
    r"analy[sz]ed|available|reported|measured|evaluated|compared|calculated|collected|obtained|"
    r"(?:more|less) (?:common|frequent|likely|often)(?:ly)? (?:with|in|among|after)|"
    r"determined|recorded|based|used|performed|done|tested|[\d.]+%? (?:in|with|vs|versus|and|"
    r"per))\b)"
)
_DEFINITIONS = [
    re.compile(f"(?i){pattern}")
    for pattern in (
        rf"(?<!for the ){_PRIMARY}(?:,[^;]{{1,120}},)? was (?:revised|changed|amended) "
        rf"(?:\w+ the (?:trial|study) )?(?:as|to) {_WHAT}",
        rf"{_PRIMARY}(?:,[^,]{{1,90}},| (?:in|for|of|at|over|during|through|after) [^,.;]{{1,60}}?|"
        r" (?:that was )?(?:measured|assessed|reported here|defined a priori))?"
        rf"(?: (?:was|were|is|are|included|comprised):?(?: defined as)?|:) {_NO_NAME}"
        rf"(?!(?!an? )(?:[\w-]+ ){{0,3}}(?:co-?)?primary[ :](?!\w+ (?:response|patency))){_WHAT}",
        rf"(?:^|: |, |\bthe )(?P<what>[^,.;:]{{3,200}}?) (?:(?:was|were|as) (?:the |our )?|, the )"
        rf"{_PRIMARY}",
        rf"measures?: primary: {_WHAT}",
        rf"main outcomes? and measures?: {_NO_NAME}(?!.*\bprimary\b){_WHAT}",
        rf"{_PRIMARY}(?: of|,) {_NO_NAME}(?!which|and|the (?:study|trial)|this|interest)"
        r"(?P<what>(?:[^.;]|\.\d){3,200}?)(?=,? (?:occurred|was|were|(?<!who )had|did|using|"
        r"and the)\b|[.;](?!\d))",
    )
]
TITLED = re.compile(
    r"(?i)(?:(?:primary|main|principal|key|major|composite) )?(?P<title>safety|(?<=\w )secondary) "
    r"(?:efficacy )?(?:outcome|end ?point)\b"
)
_TITLE_DEFINED = re.compile(rf"{TITLED.pattern} was {_NO_NAME}{_WHAT}")
_SECONDARY = re.compile(
    r"(?i)\bsecondary (?:\w+ )?(?:outcome|end[- ]?point)s?(?: measures)?(?:(?: were| was|"
    rf" included):?|:) {_NO_NAME}{_WHAT}"
)
_IN_BRACKETS = [
    re.compile(
        rf"(?i)(?:{_PRIMARY}|primary \w+ event) \((?!\d|[^()]*(?:\d%|=))(?P<what>[^()]{{3,200}})\)"
    ),
    re.compile(rf"(?i)(?:^|[:,] |\bthe )(?P<what>[^,.;:()]{{3,90}}) \((?:the )?{_PRIMARY}\)"),
]
_BEFORE_NAME = re.compile(
    r"(?i)^(?:(?:the|an?|both|to (?:evaluate|assess|compare|determine|measure)(?! (?:the )?(?:eff|"
    r"safety|whether))|first(?! or | and )|event of|rate of(?= (?:a|the) composite)|any of|"
    r"components? of|[\w ]{0,30}significant difference in|(?:had )?achieved|had|estimated|"
    r"(?:\w+-component )?composite(?: (?:outcome|end ?point|measure))?(?: of)?|(?:occurrence|"
    r"incidence|prevention|development|odds|risk) of|cumulative|time to (?:the )?first|"
    r"(?:[\w-]+ ){0,3}\w+(?:-|ly )"
    r"(?:assessed|reported)|(?:protective |vaccine )?efficacy (?:of [\w -]{1,30} )?against|"
    r"(?:non-?inferiority|superiority) of(?: the| [\w -]{1,60}? (?:for|in))|"
    r"(?:between-group )?difference (?:between [\w -]{1,40}? )?(?:in|based on)|"
    rf"(?:proportion|percentage|number|rate)s? of {PEOPLE} (?:in [\w -]{{1,20}} )?(?:with|"
    r"who (?:had|achieved|developed|experienced)|(?:experienc|hav|achiev|develop)ing|who)) |"
    r"[1-4][,)] ?(?=[a-z]))*"
)
# What follows the name is usually how, or in whom, it was measured.
_AFTER_NAME = re.compile(
    r"(?:,? (?:and |as |was |were )?|-(?=by))(?:(?<!protocol.)(?<!ly )defined|(?<!ly )assessed|"
    r"measured|analy[sz]ed|according|(?<!during )(?<! in )which|evaluated|determined|adjudicated|"
    r"ascertained|including|whichever|between (?:the )?(?:two |treatment |study )?(?:groups?|"
    r"arms)|rated|adjusted|stratified|(?<=, )(?:collected|compared|recorded)|expressed|"
    r"in both groups|because|tested|calculated|using|based on|by (?:blinded|independent|"
    r"investigator|intention|an?\b)|in a time-to-event|per (?:masked|Response|RECIST|blinded)|"
    r"with (?:an? )?(?:non-?inferiority|higher|scores)|(?:in|among) (?:all|"
    rf"the (?:\w+ )?(?:intent\w*|full|per|overall)|{PEOPLE})|(?:and |with |"
    r"while )?(?:the )?(?:key |main |major |primary )?(?:secondary|safety))\b|, (?:with|on an?|"
    r"the difference|in which|and the (?:\w+ )?(?:margin|trial|study))\b|,? and (?:was|were)\b|"
    r", but\b| - |: (?:Table \d|There |The )|, comparing |"
    r" in the \w+ and \w+ groups|,? and (?:the )?analys[ie]s\b|"
    r" from [\d.]+% in the\b"
)
# Results often go by the name of what measured them.
_INSTRUMENT = re.compile(
    r"\b(?:(?:measured|assessed|rated) (?:by|with|on|using)|defined as) (?:the )?(?!(?:an? |"
    r"use of )?(?:blind|indep|invest|mask|central|inten|modified inten|RECIST|Response))"
    r"((?:(?! (?:at|in|from|over|and|with) )[^,;]){3,80})"
)
_NAMED_AGAIN = re.compile(
    r" \((?!i\.?e|[^()]*(?:\d%|range|scores? (?:of|from|\d)))([A-Za-z](?:[^();,]|"
    r"\(\w+\)){2,60})[);,]"
)
_SHORT_FORM = re.compile(r"\(([a-z]?[A-Z]{2}[\w-]{0,9})[);,]")
_NEXT_OUTCOME = re.compile(
    r", (?=the )|(?<!-free),? and (?:(?=the |an? |overall |[\w-]+-free |[2-4][,)])|"
    r"(?!.* and |up to|\d+\b(?!-)))"
)
_NOT_A_NAME = re.compile(
    rf"(?i)(?:safety|tolerability|and|this|as|derived|difference|all outcomes|\d+ {PEOPLE})$|"
    rf"was |were |(?:at least )?\w+ {PERIOD}s (?:after|later)|"
    r".*\b(?:distributed|this paper)\b|"
    r".*\b(?:regression|model|results showed)\b(?! of)|adjusting|by applying|all-cause$|overall$|"
    r"(?:for|to|in|at(?! least)|with|of|we|secondary)\b(?!-)|[\d.]+%? (?:days|or)\b|[\w ]+s: |"
    rf"\w+ {PERIOD}s?$|(?:\w+ )?(?:intent\S+|per-protocol) population$"
)
_EVENT_FREE = re.compile(r"(?i)-free|progression|recurrence|metastasis")
_DEATH_FROM = re.compile(r"deaths? (?:due to|from) (?!any)(?:[^,]|, \d)*$|[\w -]* mortality$")
_SAYS_NOTHING = stems(
    "change baseline score total mean time rate percent percentage proportion level any least "
    "during after between end first day week month year squares number event overall free "
    "relative absolute intervention post frequency outcome over through across within"
)
_PRIMARY_TIME = re.compile(
    rf"(\d+ {PERIOD}s?|{PERIOD} \d+) \((?:the )?primary(?: (?:time ?|end ?)?point)?\)"
)


@dataclass(frozen=True)
class PrimaryOutcome:
    """`wordings` hold the words of its name, and of each abbreviation or definition of it."""

    name: str
    wordings: tuple[frozenset[str], ...]
    time_span: str
    # The words of the co-primary outcomes before it, which do not single this one out.
    shared: frozenset[str] = frozenset()

    def likeness(self, words: str) -> float:
        """The largest share of one of its wordings that is in `words`."""
        said = stems(words)
        is_death = self.wordings[:1] == (stems("death"),) and "-free" not in self.name
        if is_death and _EVENT_FREE.search(words):
            return 0
        own = [each for each in self.wordings if each <= self.shared or each & said - self.shared]
        if "-free" in self.name and not (_EVENT_FREE.search(words) or " or " in words):
            # Nor is a death all that ends a time free of disease.
            own = [each for each in own if each & said != stems("death")]
        if _DEATH_FROM.match(self.name) and "death" not in said:
            # To have the disease is not to die of it.
            own = [each for each in own if "death" not in each]
        return max((len(each & said) / len(each) for each in own), default=0)

    def is_called(self, name: str, *, is_strict: bool = True) -> bool:
        """Whether `name` is a shorter one for it. A composite's parts are not."""
        words, is_composite = telling_stems(name), re.search(r",| or | and ", self.name)
        is_alike = not (is_composite or (is_strict and ("-free" in name) != ("-free" in self.name)))
        is_alike = is_alike and (is_strict or words != stems("death"))
        return bool(words - self.shared and is_alike and any(words <= own for own in self.wordings))


def telling_stems(words: str) -> frozenset[str]:
    return stems(re.sub(rf"(?i)[\d.]+[ -]{PERIOD}s?|{PERIOD}s? \d+", "", words)) - _SAYS_NOTHING


def primary_outcomes(
    sentences: list[str], short_forms: dict[str, str]
) -> tuple[PrimaryOutcome, ...]:
    naming = [each for each in sentences if re.search("(?i)primary|main ", each)][:30]
    for pattern in _DEFINITIONS + _IN_BRACKETS:
        for sentence in naming:
            words = sentence if pattern in _IN_BRACKETS else without_brackets(sentence)
            if (defined := pattern.search(words)) and (names := _names(defined)):
                whole = defined["what"] if len(names) == 1 else ""
                return tuple(
                    replace(
                        _outcome(name, whole, sentence, short_forms),
                        shared=telling_stems(" ".join(names[:place])),
                    )
                    for place, name in enumerate(names)
                )
    return ()


def secondary_outcomes(sentences: list[str]) -> frozenset[frozenset[str]]:
    """The words of each that the text lists, and of each one's short form."""
    listed = (_SECONDARY.search(each) for each in sentences[:200] if "econdary" in each)
    names = (name for each in listed if each for name in re.split(r"[,;()]| and ", each["what"]))
    return frozenset(filter(None, map(stems, names)))


def outcomes_by_title(sentences: list[str]) -> dict[str, str]:
    """What is meant by "the primary safety end point" or "the key secondary outcome"."""
    defining = (each for each in sentences if "safety" in each or "secondary" in each)
    found = (_TITLE_DEFINED.search(without_brackets(each)) for each in islice(defining, 30))
    named = [(each["title"].lower(), _names(each)) for each in found if each]
    return {title: names[0] for title, names in reversed(named) if names}


def _names(defined: re.Match[str]) -> list[str]:
    # An "and" within a name in title case, as many tests and scales have, parts nothing.
    words = re.sub(r"\b([A-Z][a-z]+) and (?=[A-Z][a-z]+\b(?!-))", r"\1&&", defined["what"])
    parts = _several(words) if defined.groupdict().get("plural") is not None else [words]
    names = [_AFTER_NAME.split(_BEFORE_NAME.sub("", each))[0].strip(" ,") for each in parts]
    names = [re.sub(r"^died\b", "death", name).replace("&&", " and ") for name in names]
    names = [name for name in names if not (_NOT_A_NAME.match(name) or MENTIONED.search(name))]
    opens = re.search(r"(?:^|: )$", defined.string[: defined.start("what")])
    names = [mid_sentence(name) if opens and words.startswith(name) else name for name in names]
    return [name[:200] for name in names if name[1:]]


def _several(words: str) -> list[str]:
    """Commas part outcomes only where they cannot be a composite's, or lead to more about one."""
    parts = _NEXT_OUTCOME.split(words, 2)
    items = re.split(",? and |, ", words)
    are_short = all(len(each.split()) < 5 and not _AFTER_NAME.search(f" {each}") for each in items)
    if items[3:] and are_short and not re.search(r"composite|\bor\b|:|\d", words):
        return items
    return parts if parts[1:] or words.count("&&") != 1 else words.split("&&")


def _outcome(
    name: str, definition: str, sentence: str, short_forms: dict[str, str]
) -> PrimaryOutcome:
    own = telling_stems(name)
    wordings = [own]
    if instrument := _INSTRUMENT.search(definition):
        wordings.append(telling_stems(instrument[1]))
    for aside in _NAMED_AGAIN.finditer(sentence) if definition else ():
        if own and own <= telling_stems(sentence[: aside.start()][-len(name) :]):
            # A scale may be spelled out before its short form, which is what results use.
            wordings += [telling_stems(aside[1]), telling_stems(aside[1].rpartition("(")[2])]
    about = sentence.partition(name[-20:])[2].partition("secondary")[0] if instrument else ""
    wordings += [stems(short) for short in _SHORT_FORM.findall(about)[:1]]
    for short, spelled in short_forms.items():
        if (words := telling_stems(spelled)) and words <= telling_stems(definition or name):
            wordings.append(own - words | stems(short) if words <= own else stems(short))
        elif stems(short) <= own:
            wordings.append(own - stems(short) | words)
    spans = time_spans_in(name) or time_spans_in(definition)
    spans = [f"at {each}" for each in _PRIMARY_TIME.findall(sentence)[:1]] or spans
    # The time in one part of a composite is not that of the whole.
    spans = [each for each in spans if not re.search(rf"{re.escape(each)}.*, or ", name)]
    return PrimaryOutcome(name, tuple(filter(None, wordings)), spans[0] if len(spans) == 1 else "")
