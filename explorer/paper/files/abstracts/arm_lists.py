"""The arms as one sentence lists them, without their doses and routes unless those differ."""

import re
from dataclasses import replace

from explorer.paper.files.abstracts.controls import rank_as_control
from explorer.paper.files.abstracts.numbers import COUNT, WHOLE, count_of
from explorer.paper.files.abstracts.trial_arms import (
    Arms,
    TrialArm,
)
from explorer.paper.files.abstracts.words import (
    ASSIGNED,
    GROUP,
    PEOPLE,
    PERIOD,
    VERSUS,
    mid_sentence,
    without_brackets,
)

ALLOTS = re.compile(
    rf"(?i)\b(?:{ASSIGNED}\b(?![, ]+(?:[\w-]+,? ){{0,4}}(?:trials?|stud(?:y|ies))\b)|"
    r"randomi[sz]ation to|"
    r"(?<=to )(?:assign|allocate)\b|randomly (?:divided|received|given)|"
    r"(?<=underwent )randomi[sz]ation|(?:s|"
    r"ents) received(?= .* or )|^interventions?:(?!.*(?:random|assigned|allocated)))"
)
_TAKES = (
    r"(?:receive|undergo|take|have|use|apply|follow(?!-)|attend|remain on|continue(?: receiving)?|"
    r"start|switch to|treatment with|be (?:given|offered|treated with))"
)
_SIZED = re.compile(
    rf"(?<![\w.:=-])(?P<size>{WHOLE})(?: {PEOPLE})?(?: were)?(?: randomly)?(?: {ASSIGNED})? "
    rf"(?:to|in(?= the)|received|(?<=assigned )|(?<=allocated )) ?(?!\d+ (?:years|mm|ml))"
    rf"(?P<name>(?:(?!,? and {WHOLE} (?!mg)|, {WHOLE} (?!mg))[^();]){{3,140}})"
)
_LIST_OPENS = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:either|groups?[:,](?: namely,?)?) ",
        r"\b(?:one of \w+ [a-z ]{3,30}): ",
        rf"\bto (?:\d+ {PERIOD}s'? (?:of )?(?=treatment))?{_TAKES} ",
        r"\b(?<!according )(?:in)?to (?!\d+ (?!mg|[µμ]g|g\b|years? of|weeks of|days of)|"
        r"one of|[a-z]+ whether)",
        r"^(?:,? ?in a \S+ ratio,?)? ?",
    )
]
_OR = re.compile(rf",? (?:or|{VERSUS}) ")
# One arm may itself allow a choice.
_CHOICE_WITHIN = re.compile(
    r"(?<=\w) with either [\w-]+ or [\w-]+(?=\0)| consisting of [^,;\0]+? or [^,;\0]+?(?= or )"
)
_DOCTORS_CHOICE = re.compile(
    r"(?:the )?\w+'s choice of ([\w-]+(?:\0.)?) or (?!placebo)(?=[\w-]+(?:\0.)?(?:[.,;]|$| -|"
    r" plus ))"
)
_DOSE = (
    r"(?:at (?:an? |fixed )?(?:[\w-]+ )?doses? of )?(?P<dose>\d[\d.,]*(?:-\d[\d.]*)?[ -]?"
    r"(?:(?:mg|[µμm]c?g|g|m?IU|U|m[lL]|Gy|[GM]Bq|units)\b|%))"
    r"(?:(?:/| per )(?:kg|kilogram(?: of body weight)?|m2|day|d|g|week|wk|m[lL])\b)*"
)
_SHARED_UNIT = re.compile(
    r"(?<![\w.-])(\d[\d.]*)(?=(?:, \d[\d.]*){0,4},? or \d[\d.]* (mg|[µμ]g|g|IU|U)\b)"
)
# As in "velmaxaban (5 mg, 10 mg, or 15 mg) or placebo", where each dose is an arm.
_DOSES_ASIDE = re.compile(
    r"\((?:either |at (?:a )?doses? of )?((?:[\d.]+ [mµμ]?g(?:,? or|,) (?:approximately )?){1,4}"
    r"[\d.]+ [mµμ]?g)\b(?![^()]*(?:weigh\w* [<>≤≥\d]|if |for |according|depend))[^()]*\)(?=,? or )"
)
DOSES = re.compile(_DOSE)
_LASTING = re.compile(rf" ?(?:to )?(?:receive )?({COUNT} {PERIOD}s?)(?: of | for |\W*$)")
_HOW_OFTEN = r"(?:(?:once|twice|three times)[- ])?(?:daily|weekly|monthly)"
# As in "oral or vaginal velmaxaban".
_TWO_WAYS = re.compile(
    rf"({_HOW_OFTEN}|oral|intravenous|subcutaneous|intramuscular|topical|vaginal) or "
    rf"(?!placebo|no )({_HOW_OFTEN}|[\w-]+) (.+)"
)
_TELLS_APART = (
    DOSES,
    re.compile(rf"(?P<dose>\b{_HOW_OFTEN})"),
    re.compile(
        rf"(?P<dose>\b(?:every|within|for) \d+ (?:{PERIOD}s?|h)\b|intravenous|subcutaneous|oral)"
    ),
)
_BEFORE_NAME = re.compile(
    rf"(?i)^(?:[ ,]|(?:to|either|an?|the|of|single(?= +dose)|{_TAKES}|{PEOPLE}|"
    r"group that \w+)\b(?!-)|(?:[\w-]+ ){0,4}(?:doses?|injections?|infusions?|cycles|courses?|"
    rf"{PERIOD}s?|regimen|administration|layer|capsules|modules|sessions|formulation) (?:of|"
    r"containing)\b)*"
)
_HOW_GIVEN = re.compile(
    rf"(?i)\b(?:{_TAKES}|(?:once|twice|three times)(?:[- ](?:a |per )?(?:daily|weekly|monthly|day|"
    r"week))?|daily|weekly|monthly|oral(?:ly)?(?! [a-z]+ (?:salt|care))|(?:intravenous|"
    r"subcutaneous|intramuscular)(?:ly)?|match(?:ing|ed)|identical|corresponding|"
    r"open-label(?! placebo)|"
    rf"matched-volume|visually|their|respective|add-on|(?-i:SC|IV)|tablets?|capsules?|"
    rf"(?:self-)?injections?|infusions?|"
    rf"{GROUP}(?! \w\b))\b(?!-)"
)
_NAME_ENDS = re.compile(
    r"[;:]|--|\.(?!\d)|, (?!(?:[\w-]+, ){0,5}[\w-]+,? and |and [\w-]+\.?$)|,? \b(?:for|in|at|on|"
    r"as(?! usual)|every|over|via|"
    r"using|by|from|after|before|prior to|injected|until|within|during|through(?:out)?|according|"
    r"administered|given|added|along|while|followed|starting|stratified|who|which|that|"
    r"with (?:an?|the|stratif\w+)|and (?:were|was|to|followed|formed|included|received|then)|"
    r"respectively|died|to(?= [a-z]+ )|up to|per|between|was|were|had|delivered|applied|performed|"
    r"containing|\d[\w ]{3,14} apart)\b(?!-)"
)
_MANNER = (
    r"(?:early|late|delayed|immediate|deep|moderate|prone|supine|restrictive|liberal|intensive|"
    r"standard|conventional|open|laparoscopic|(?:high|low|intermediate|standard|reduced)(?:er)?"
    r"(?:-\w+)?)"
)
# As in "early or delayed cord clamping".
_SHARES_ITS_NOUN = re.compile(rf"{_MANNER} or {_MANNER}( .+)")
_DUMMY = re.compile(r" (?:and|plus|with) placebo$")
_BRACKET = re.compile(r" ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
_SIZE = re.compile(
    rf"\b[nN] ?= ?({WHOLE})|[(,;] ?({WHOLE})(?: {PEOPLE}|(?<=\d\d)(?:\)$|, of whom))"
)
_CALLED = re.compile(
    rf"[(;,] ?(?:the )?([\w -]{{2,40}} {GROUP}|(?:[Gg]roup|[Aa]rm) \w{{1,3}}|"
    r"(?<=\()(?![HOR]R|CI|IQR|SD|BMI)[A-Z][\w-]*[A-Z]\w*(?=\)|[;,] (?:[nN] ?=|control|treatment))|"
    r"placebo|control|[a-z-]+ (?:therapy|treatment))(?=[);,])"
)
_COMPARES = re.compile(
    r"(?i)(?:^|(?<!incidence )(?<!risk )(?<!rate )(?<!odds )"
    rf"\b(?:of|compar\w+|whether|with) )((?:[\w-]+ ){{1,4}}?)(?:{VERSUS}|"
    r"(?:is|was) (?:non-?inferior|superior) to) ([\w -]+)"
)
_COMPARES_WITH = re.compile(
    r"(?i)\b(?:compar(?:e|ed|ing)|differences? between) (?:(?:the )?[a-z ,]{1,40}? of )?"
    r"((?:(?!with )[\w-]+ ){1,5}?)(?:with|and(?!.* with (?:usual|standard|placebo))|to) "
    r"(?:that of |those of )?([\w -]+)"
)
_DESCRIBED = re.compile(
    rf"\b[Gg]roup[ -](?P<label>[A-Z]{{1,3}}|\d)"
    rf"(?: \([^()]{{1,30}}\))?(?:,? (?:the )?{PEOPLE})?,? (?:receiv(?:ed|ing)|"
    r"underwent|(?:was|were) (?:given|administered|treated with)) "
    r"(?=(?P<what>(?:(?!,? (?:and|while|whereas) (?:\w+ ){0,3}[Gg]roup|, [Gg]roup).){3,120}))"
)
_IN_BRACKETS = re.compile(
    r"\b[Gg]roup[ -](?P<label>[A-Z]{1,3}|\d) \((?:[nN] ?= ?\d+[,;] )?"
    rf"(?P<what>(?![^()]*{PEOPLE})(?=[^()]*[A-Za-z]{{3}})[^(),;=±<]{{3,50}})"
    r"(?:[,;] [nN] ?= ?\d+)?\)"
)


def described_arms(sentences: list[str]) -> Arms:
    """As in "group A (n = 30) received velmaxaban, and group B (saline)"."""
    found: dict[str, str] = {}
    text = " ".join(each for each in sentences[:60] if "roup" in each)
    allotting = " ".join(each for each in sentences[:60] if "roup" in each and ALLOTS.search(each))
    for match in [*_DESCRIBED.finditer(text), *_IN_BRACKETS.finditer(allotting)]:
        found.setdefault(match["label"], without_brackets(match["what"]))
    names = zip(found, _names([*found.values()]), strict=True)
    return tuple(
        TrialArm(f"group {label} ({name})", other_names=(f"group {label}", name))
        for label, name in names
        if name
    )


def sized_list(sentence: str) -> Arms:
    """As in "640 were assigned to velmaxaban and 636 to placebo"."""
    text = re.sub(r" \((?:[^()](?! to | in the | received ))*\)", "", sentence)
    found = list(_SIZED.finditer(text))
    sizes = [count_of(each["size"]) for each in found]
    if len(found) > 2 and sizes[0] == sum(sizes[1:]):
        found, sizes = found[1:], sizes[1:]
    if (
        not sizes
        or max(sizes) > 6 * min(sizes)
        or "%" in text
        or (" of " in text.partition(found[0][0])[0][-9:] and len(found) == 2 and "%" in sentence)
    ):
        return ()
    names = _names([each["name"] for each in found])
    return tuple(TrialArm(name, size) for name, size in zip(names, sizes, strict=True))


def worded_list(sentence: str) -> Arms:
    """As in "assigned to receive velmaxaban (n = 640) or placebo (n = 636)"."""
    asides: list[str] = []

    def set_aside(bracket: re.Match[str]) -> str:
        asides.append(bracket[0])
        return f"\0{chr(0xE000 + len(asides) - 1)}"

    sentence = _DOSES_ASIDE.sub(
        lambda doses: re.sub("(?:,? or|,) (?:approximately )?", " or ", doses[1]),
        _with_units(sentence),
    )
    verb = ALLOTS.search(sentence)
    text = _BRACKET.sub(set_aside, sentence[verb.end() if verb else 0 :].replace("\0", ""))
    text = re.sub(r", in an? [\w-]+ (?:fashion|manner),|--", " ", text)
    text = re.sub(r"(?<=of a )([a-z-]+), (?=[a-z-]+ [a-z]+ of )", r"\1 ", text)
    text = _CHOICE_WITHIN.sub("", _DOCTORS_CHOICE.sub(r"\1/", text))
    if "; or " in text:
        # Semicolons part a list whose items hold commas.
        text = re.sub(r", [\d.]+ to [\d.]+ \S+?(?=\0|;| )|,", "", text).replace(";", ",")
    text = re.sub(
        r"\d\S* or (?:more|older|higher|less|greater|lower)|with or without| or until [^\0;.]*",
        "",
        text,
    )
    if not _OR.search(text) and sum(bool(re.search(r"[nN] ?= ?\d", each)) for each in asides) > 1:
        text = re.sub(r"(?<=\0.)(?: group)?,? and ", " or ", text, count=1)
    if not _OR.search(text):
        text = re.sub(r",? and (?=(?:a )?placebo\b)", ", or ", text, count=1)
    if " or to receive " in text:
        text = re.sub(r" with [\w -]{1,30} or [\w -]{1,30}(?= or to receive )", "", text)
    for opening in _LIST_OPENS:
        start = next(
            (each for each in opening.finditer(text) if _OR.search(text, each.end())), None
        )
        if start:
            break
    else:
        return ()
    items = _items(text[start.end() :].split("; ")[0])
    sized = [chr(0xE000 + place) for place, aside in enumerate(asides) if _SIZE.search(aside)]
    if all(set(item) & set(sized) for item in items):
        # What follows the last arm's size was given to all, as in "A (n = 9) or B (n = 8) plus C".
        items[-1] = re.sub(
            rf"(?<=[{''.join(sized)}]),? (?:plus|with) [^{''.join(sized)}]*$", "", items[-1]
        )
    arms = []
    for item, name in zip(items, _names([re.sub("\0.", "", each) for each in items]), strict=True):
        own = [
            asides[place]
            for mark in re.findall("\0(.)", item)
            if (place := ord(mark) - 0xE000) < len(asides)
        ]
        size = next(filter(None, map(_SIZE.search, own)), None)
        called = tuple(name for aside in own[:2] for name in _CALLED.findall(aside))
        arms.append(TrialArm(name, count_of(size[1] or size[2]) if size else None, called))
    if [bool(arm.size) for arm in arms] == [True, False, True]:
        # As in "A (n = 60) or B or C (n = 58)", where B and C are one arm.
        arms[1:] = [replace(arms[2], name=f"{arms[1].name}/{arms[2].name}")]
    elif [bool(arm.size) for arm in arms] == [False, False, True, True] and not DOSES.search(text):
        # As in "gentle, guided, daily walks (n = 60) or rest (n = 58)", where commas part no arms.
        del arms[:2]
    return tuple(arms)


def _with_units(text: str) -> str:
    """Doses may share their unit, as in "10, 20 or 40 mg"."""
    return _SHARED_UNIT.sub(lambda doses: f"{doses[1]} {doses[2]}", text)


def _items(text: str) -> list[str]:
    *firsts, last = _OR.split(text, maxsplit=5)
    # An "or" after the list has ended belongs to something else.
    while len(firsts) > 1 and _NAME_ENDS.search(firsts[-1]) and not DOSES.match(firsts[-1]):
        last = firsts.pop()
    has_commas = ", or " in text and not re.search(r",? and ", firsts[0]) if firsts else False
    if has_commas:
        firsts = [item for each in firsts for item in _at_commas(each)]
    elif len(firsts) == 1 and _is_list(parts := firsts[0].split(", ")):
        firsts = parts
    return [*firsts, last]


def _at_commas(text: str) -> list[str]:
    """A comma may also part a drug from its dose, or from how it was given."""
    items: list[str] = []
    for part in text.split(", "):
        is_dose = DOSES.match(part) and not _name(DOSES.sub("", part)).isalpha()
        is_more = is_dose or re.match(r"(?:at|given|administered) ", part)
        if items and is_more and not (DOSES.search(part) and DOSES.search(items[-1])):
            items[-1] += f", {part}"
        else:
            items.append(part)
    return items


def _is_list(parts: list[str]) -> bool:
    """As "A, B" is before "or C", unlike "A, given daily" and "A, 10 mg"."""
    if any(each.startswith("and ") for each in parts):
        return False
    are_short = all(0 < len(each.split()) <= 4 for each in parts)
    are_names = all(_name(each) and not DOSES.match(each) for each in parts[1:])
    are_sized = all("\0" in each for each in parts)
    return are_sized or (are_short and (are_names or all(map(DOSES.search, parts))))


def _names(items: list[str]) -> list[str]:
    """Without doses and routes, unless they are what tells the arms apart."""
    lengths = [length[1] for each in items if (length := _LASTING.match(each))]
    if len(set(lengths)) == len(items):
        return lengths
    first = re.search(rf" (at|after|for) \d+ {PERIOD}s?$", items[0]) if items else None
    if first and len(lengths) == len(items) - 1 and " of " not in "".join(items[1:]):
        # As in "removal at 6 hours or 12 hours".
        name = _name(items[0])
        return [name + first[0], *(f"{name} {first[1]} {each}" for each in lengths)]
    ways = _TWO_WAYS.fullmatch(" or ".join(items)) if len(items) == 2 else None
    if ways and (given := _name(DOSES.sub("", ways[3]))):
        return [f"{ways[1]} {given}", f"{ways[2]} {given}"]
    bare = [DOSES.sub("", each) for each in items]
    names = [*map(_sum_of_parts, bare[:-1]), *map(_name, bare[-1:])]
    if " plus " in "".join(names[:-1]):
        # Otherwise, what is added at the end of the list was given to all.
        names[-1] = _sum_of_parts(bare[-1])
    if all(map(_DUMMY.search, names)):
        names = [_DUMMY.sub("", name) for name in names]
    if len(names) == 2 and (shared := _SHARES_ITS_NOUN.fullmatch(" or ".join(names))):
        names[0] += shared[1]
    for place, name in enumerate(names):
        if not re.search("[A-Za-z]", name):
            # As in "the drug at 10 mg or 20 mg", and "10 mg or 20 mg of the drug".
            near = [*reversed(names[:place]), *names[place + 1 :]]
            names[place] = next((n for n in near if n and not rank_as_control(n)), "")
    ways_apart = [way for way in _TELLS_APART if not _is_same_in_all(way, items)]
    told = [next(filter(None, (way.search(item) for way in ways_apart)), None) for item in items]
    return [
        _told_apart(name, how["dose"]) if how and (names.count(name) > 1 or not name) else name
        for name, how in zip(names, told, strict=True)
    ]


def _is_same_in_all(way: re.Pattern[str], items: list[str]) -> bool:
    return len({found and found["dose"] for found in map(way.search, items)}) == 1


def _told_apart(name: str, how: str) -> str:
    """A route goes before the name, and a dose or a time after it."""
    drug, plus, rest = name.partition(" plus ")
    return (f"{how} {name}" if how.isalpha() else f"{drug} {how}{plus}{rest}").strip()


def _sum_of_parts(item: str) -> str:
    """Each part has its own schedule, as in "A on days 1 and 8 plus B"."""
    name, added = _name(item), _name(item.partition(" plus ")[2])
    is_lost = name and " plus " not in name and added not in name and not rank_as_control(added)
    return f"{name} plus {added}" if is_lost else name


def _name(item: str) -> str:
    opening, _, rest = item.partition(", ")
    item = item if _HOW_GIVEN.sub("", opening).strip() or not rest else rest
    words = _NAME_ENDS.split(" " + _BEFORE_NAME.sub("", re.sub(r", +,|(?<= ) ", "", item[:200])))[0]
    words = " ".join(_BEFORE_NAME.sub("", _HOW_GIVEN.sub("", words)).split())
    words = re.sub(r"(?<=placebo)s\b|(?<=plus|.and) of\b|(?<=\w) (?=[-,])", "", words)
    words = words.strip(' ,-"“”')
    return mid_sentence(re.sub(r"(?:,? (?:and|plus|with|of|the)){1,3}$", "", words))


def compared_arms(sentence: str) -> Arms:
    """As in a title: "Velmaxaban versus warfarin in atrial fibrillation"."""
    named = _COMPARES.search(without_brackets(sentence))
    named = named or _COMPARES_WITH.search(without_brackets(sentence))
    return tuple(map(TrialArm, _names([named[1], named[2]]))) if named else ()
