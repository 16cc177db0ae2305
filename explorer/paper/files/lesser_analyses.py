"""A per-protocol or crude analysis says what it is, and gives way to the main one."""

import re
from dataclasses import replace

from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import stems
from explorer.paper.files.candidates import Candidate

_ANALYSIS = re.compile(
    r"(?i)(?P<main>intent(?:ion)?[- ]to[- ]treat|\bm?ITT\b|primary analysis|full analysis)|"
    r"(?P<per_protocol>per[- ]protocol)|(?P<as_treated>\b(?:as[- ]treated|on[- ]treatment) (?=anal|"
    r"pop))|(?P<sensitivity_analysis>sensitivity analys|analys[ie]s (?:w\w+ )?restricted to)"
)
_IS_PRIMARY = re.compile(
    r"(?i)primary (?:\w+ )?analys[ie]s (?:(?!intent)[^.;]){0,80}per[- ]protocol"
)
_ADJUSTMENT = re.compile(
    r"(?i)(?P<crude>\bcrude\b|\bunadjusted|\bunivaria|before adjust)|"
    r"(?P<adjusted>\badjust|\bmultivaria|\ba[HOR]R\b|propensity|controll(?:ed|ing) (?:for|anal))"
)
_NO_NAME = re.compile(r"(?:the |this )?(?:association|risk|effect|estimate)?")


def _lesser_analysis(found: Candidate) -> str:
    """Such as "per protocol". Empty for the main analysis, or where that is unclear."""
    # A name that follows other figures, or shares a bracket with them, is theirs.
    after = re.sub(r"\b[Pp] ?[=<] ?[\d.]+", "", plain(found.sentence[found.span[1] :]))
    own = re.split(r"(?:\([^()]*?)?\d\.\d", after)[0]
    words = f"{plain(found.sentence[: found.span[1]])} {own}"
    kinds = {each.lastgroup for each in _ANALYSIS.finditer(words)}
    if len(kinds) > 1:
        # Only a name that opens the clause is surely its own: "x for A and y for B" follows.
        clause = plain(found.sentence[: found.span[0]]).rpartition("; ")[2]
        named = list(_ANALYSIS.finditer(f"{clause} "))
        is_own = len(named) == 1 and named[0].start() < 25
        kinds = {named[0].lastgroup} if is_own else set()
    return "".join(str(each).replace("_", " ") for each in kinds - {"main"})


def with_main_analysis_first(found: list[Candidate], summary: str) -> list[Candidate]:
    """A lesser analysis of the primary outcome gives way to any other, and says what it is."""
    lesser = [_lesser_analysis(each) if not each.table else "" for each in found]
    roles = {each.outcome: each.section for each in found if each.role == "primary"}
    roles = {} if _IS_PRIMARY.search(summary) else roles
    others = {
        at: roles[each.outcome]
        for at, each in enumerate(found)
        if each.outcome in roles and not (lesser[at] or each.is_partial)
    }
    is_led = any(found[at].role == "primary" for at in others)
    marked = []
    for at, (each, kind) in enumerate(zip(found, lesser, strict=True)):
        section = "" if kind and others and each.role == "primary" else each.section
        name = f"{each.outcome} ({kind})" if kind and each.outcome else each.outcome
        section = section if is_led else others.get(at, section)
        marked.append(replace(each, section=section, outcome=name))
    return marked


def with_adjusted_first(found: list[Candidate]) -> list[Candidate]:
    """Without randomisation, a crude estimate says what it is, and gives way to the adjusted."""
    found = [replace(each, outcome="") if _is_adjusted_for(each) else each for each in found]
    marked = list(found)
    kinds = list(map(_adjustment, found, [None, *found]))
    for place, each in enumerate(found):
        if kinds[place] != "crude":
            continue
        gives_way = each.role == "primary" and "adjusted" in kinds
        marked[place] = replace(
            each,
            outcome=each.outcome and f"{each.outcome} (unadjusted)",
            section="" if gives_way else each.section,
        )
        for at, later in enumerate(found[place + 1 : place + 4], start=place + 1):
            is_same = _NO_NAME.fullmatch(later.outcome) or stems(later.outcome) == stems(
                each.outcome
            )
            if kinds[at] == "adjusted" and is_same:
                marked[at] = replace(later, outcome=each.outcome, section=each.section)
                break
    return marked


def _is_adjusted_for(found: Candidate) -> bool:
    """Whether its name is only the last items in "after adjustment for age, sex and weight,"."""
    name, words = found.outcome.lower(), found.sentence.lower()
    listed = re.search(r"(?:adjust\w+|controlling) for ([^;()]*,)", words[: found.span[0]])
    return bool(listed and name and f"{name}," in listed[1] and words.count(name) == 1)


def _adjustment(found: Candidate, before: Candidate | None) -> str:
    since = found.words_start(before)
    said = {each.lastgroup for each in _ADJUSTMENT.finditer(found.sentence, since, found.span[1])}
    return str(said.pop()) if len(said) == 1 and not found.is_by_arm else ""
