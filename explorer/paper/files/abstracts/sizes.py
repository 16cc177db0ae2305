"""How many people were in each arm, where the list of the arms does not say."""

import re
from dataclasses import replace

from explorer.paper.files.abstracts.numbers import COUNT, WHOLE, count_of
from explorer.paper.files.abstracts.text import ending
from explorer.paper.files.abstracts.trial_arms import (
    Arms,
    TrialArm,
    mentions_in,
)
from explorer.paper.files.abstracts.words import (
    ASSIGNED,
    GROUP,
    PEOPLE,
)

_MAY_SIZE = re.compile(
    rf"\b[nN] ?= ?\d|\beach\b|per {GROUP}|{GROUP} of \w|{PEOPLE}\)|{ASSIGNED}|randomi|enrolled|"
    r"included|participated|(?:given|administered) to \d|\d were in\b"
)
_SIZE_AFTER = re.compile(
    rf"(?:(?! and | or | vs|, )[\w -]){{0,30}}?,?(?:(?: ?\((?:[^()]{{1,30}}[,;] )?|[,;] )[nN] ?= ?|"
    rf" \((?=\d+ {PEOPLE}\)))({WHOLE})(?: {PEOPLE})?(?:[),;]|\.(?!\d))"
)
_GIVEN_TO = re.compile(
    rf"(?: (?:was|were) (?:given|administered))? to ({WHOLE})(?: {PEOPLE})?(?:[,.;]| and )"
)
_SIZE_BEFORE = re.compile(
    rf"(?<![\w./-])(?<!of )({WHOLE})(?: {PEOPLE})?(?: \([\d.]+%\))?(?: (?:were|who|randomly|"
    rf"{ASSIGNED}))* (?:in|to|with|received|given|{ASSIGNED})(?: (?:receive|the|group))* $|"
    rf"[(,;] ?({WHOLE}) $"
)
_COUNTS_PEOPLE = re.compile(
    rf"(?i){ASSIGNED}|randomi[sz]ation|enrolled|recruited|included|analy[sz]|participated|"
    r"(?:given|administered) to \d|\d were in\b"
)
_IN_EACH = re.compile(
    rf"(?i)(?:\bn ?= ?({WHOLE})(?: {PEOPLE})?,? (?:(?:in|for) )?(?:each|per {GROUP})|"
    rf"\beach (?:with|of|containing|comprising) ({WHOLE}) (?:cases|{PEOPLE})|"
    rf"(?:two|three|four) (?:equal )?groups of ({COUNT})\b(?! ?(?:mg|to|-))|"
    rf"\b({WHOLE}(?<=\d\d))(?: {PEOPLE})? (?:(?:were |randomly |{ASSIGNED} )*(?:in|"
    rf"to) each(?: of the \w+)?(?: \w+)?|per) {GROUP}\b(?! (?:w|had|d)))"
)


def with_stated_sizes(arms: Arms, sentences: list[str]) -> Arms:
    """From the first sentences that say "the placebo group (n = 48)" or "30 in each group"."""
    if all(arm.size for arm in arms):
        return arms
    said: dict[TrialArm, set[int]] = {arm: set() for arm in arms if arm.name}
    for text in [each for each in sentences if _MAY_SIZE.search(each)][:40]:
        is_flow = _COUNTS_PEOPLE.search(text) and not re.search(r"occurred|died|\b[Pp] ?[=<]", text)
        for named in mentions_in(text, arms):
            size = _SIZE_AFTER.match(text, named.end)
            if is_flow and not size:
                size = _GIVEN_TO.match(text, named.end)
                size = size or ending(_SIZE_BEFORE, text, named.start, 70)
            said[named.arm] |= {count_of(size[size.lastindex or 0])} if size else set()
        is_plan = re.search(r"(?i)power|sample size|requir|need|least", text)
        for size in () if is_plan else _IN_EACH.finditer(text):
            for sizes in said.values():
                sizes.add(count_of(size[size.lastindex or 0]))
        if said and all(len(sizes) == 1 for sizes in said.values()):
            found = {arm: arm.size or min(sizes) for arm, sizes in said.items()}
            if min(found.values()) > 3:
                return tuple(replace(arm, size=found.get(arm)) for arm in arms)
    return arms
