"""Which of the tables' rows are the paper's main result: by their names, and by the abstract."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import UNSIGNED, last_place, value_of
from explorer.paper.files.abstracts.primary import MENTIONED, PrimaryOutcome, telling_stems
from explorer.paper.files.abstracts.words import stems, without_brackets
from explorer.paper.files.candidates import FIRST, HARM, PRIMARY, Candidate
from explorer.paper.files.result_tables.naming import ANALYSIS_SET
from explorer.paper.files.result_tables.survey import LaidOutTable

# The least product of the shares that two names have of each other's words.
_ALIKE = 0.45
_RESULTS = re.compile(r"(?i)(?:main )?(?:results?|findings)\b")
_CLOSING = re.compile(r"(?i)conclusions?\b|interpretation\b|discussion\b")
_COMPARES = re.compile(r"(?i)\bp ?[=<>≤]|signific|\bthan\b|compared|\bvs\b|versus|differ|similar")
_AT_START = re.compile(r"(?i)\b(?:at|in) baseline|baseline char|demograph|\bages?\b")
_ONLY_PRIMARY = re.compile(
    r"(?i)(?!.*secondary).*\bprimary (?:\w+ )?(?:outcome|end ?point|variable)"
)
_FIGURE = re.compile(rf"(?<![\w.])(?<![nNPp] [=<] )(?<![nNPp][=<]){UNSIGNED}")
# As in "12%", and in "12 vs 15%".
_AS_SHARE = re.compile(r"(?: (?:vs\.?|versus|and) [\d.]+)?%")


def with_main_rows(
    found: list[Candidate],
    tables: list[LaidOutTable],
    facts: TrialFacts,
    abstract: list[str],
    *,
    has_main: bool,
) -> list[Candidate]:
    """Only a row's name makes it primary where the abstract already `has_main` result."""
    of_primary = {each.name for each in tables if _ONLY_PRIMARY.match(each.notes.caption)}
    whole = [each for each in found if not each.is_partial]
    names = {name for outcome in facts.primary for name in _by_name(whole, outcome, facts)}
    section, told = PRIMARY, [_both_ways(each, facts) for each in _reporting(abstract)]
    names = set() if _are_belied(names, whole, facts, told) else names
    if not (names or has_main or any(each.section == PRIMARY for each in found)):
        names = {name for each in facts.primary for name in _by_abstract(whole, each, told)}
        names = names or set([c.outcome for c in whole if c.table in of_primary][:1])
        if facts.is_trial and not (names or facts.primary):
            names, section = _first_told(whole, told), FIRST
    unnamed = facts.primary[0].name if len(facts.primary) == 1 else "the primary outcome"
    quoted = {id(each) for sentence in told for each in _quoted(whole, sentence)}
    found = [replace(each, in_abstract=True) if id(each) in quoted else each for each in found]
    return [
        replace(each, section=section, outcome=each.outcome or unnamed)
        if (each.outcome in names and not each.is_partial) or each.section == PRIMARY
        else each
        for each in found
    ]


def _by_name(found: list[Candidate], outcome: PrimaryOutcome, facts: TrialFacts) -> set[str]:
    """A row with nearly all of the outcome's words may have many more of its own."""
    known = frozenset[str]().union(*outcome.wordings)
    known |= stems(
        " ".join(
            short for short, words in facts.short_forms.items() if outcome.likeness(words) == 1
        )
    )
    scores = {}
    for whole in {each.outcome for each in found}:
        name, analysis = ANALYSIS_SET.sub("", whole), ANALYSIS_SET.search(whole)
        likeness = outcome.likeness(_both_ways(name, facts))
        is_full = likeness > 0.7
        ways = filter(None, map(telling_stems, [name, without_brackets(name) * is_full]))
        share = max((len(words & known) / len(words) for words in ways), default=0)
        if likeness * share >= _ALIKE or (is_full and share > 0.3 and len(known) > 3):
            is_main = not (analysis and analysis["lesser"])
            scores[whole] = is_main, likeness * share, -len(telling_stems(name))
    return {name for name, score in scores.items() if score == max(scores.values())}


def _are_belied(
    names: set[str], found: list[Candidate], facts: TrialFacts, told: list[str]
) -> bool:
    """Whether the abstract gives the outcome's percentages, and no row of these names has them."""
    rows = [each for each in found if each.outcome in names]
    if not rows or len(facts.primary) > 1 or any(each.measure != "counts" for each in rows):
        return False
    about = (each for each in told if facts.primary[0].likeness(each) > 0.9)
    has_shares = any(len(re.findall(r"\d%(?! ?C)", each)) > 1 for each in about)
    return has_shares and not any(next(_quoted(rows, each), None) for each in told)


def _reporting(abstract: list[str]) -> list[str]:
    """The sentences that give the results."""
    start = next((at for at, each in enumerate(abstract) if _RESULTS.match(each)), 0)
    ends = (at for at, each in enumerate(abstract) if at > start and _CLOSING.match(each))
    told = abstract[start : next(ends, None)][:40]
    return [each for each in told if _COMPARES.search(each) or len(_FIGURE.findall(each)) > 1]


def _both_ways(sentence: str, facts: TrialFacts) -> str:
    """With what its abbreviations stand for, and the reverse."""
    forms = facts.short_forms.items()
    said = (f"{short} {words}" for short, words in forms if short in sentence or words in sentence)
    return " ".join([sentence, *said])


def _by_abstract(found: list[Candidate], outcome: PrimaryOutcome, told: list[str]) -> set[str]:
    """The row that the abstract quotes for this outcome, or the only one with part of its name."""
    known = frozenset[str]().union(*outcome.wordings)
    alike = {each.outcome for each in found if len(telling_stems(each.outcome) & known) > 1}
    for sentence in told:
        is_about = MENTIONED.search(sentence) or outcome.likeness(sentence) > 0.6
        quoted = list(dict.fromkeys(each.outcome for each in _quoted(found, sentence)))
        # A sentence may list many outcomes, so a row with some of its name is likelier.
        if names := [each for each in quoted if each in alike or (is_about and not alike)]:
            return {names[0]}
    called = {each.outcome for each in found if outcome.is_called(each.outcome)}
    return called if len(called) == 1 else set()


def _first_told(found: list[Candidate], told: list[str]) -> set[str]:
    """The row that the abstract's first sentence about the outcomes quotes."""
    first = next((each for each in told if not _AT_START.search(each)), "")
    quoted = (each.outcome for each in _quoted(found, first) if each.section != HARM)
    return set(islice(quoted, 1))


def _quoted(found: list[Candidate], sentence: str) -> Iterator[Candidate]:
    """Those whose figures the sentence holds, in its order."""
    matches = list(_FIGURE.finditer(sentence))[:60]
    printed = [(value_of(each[0]), last_place(each[0])) for each in matches]
    shares = {at for at, each in enumerate(matches) if _AS_SHARE.match(sentence, each.end())}

    def places(row: Candidate) -> list[int] | None:
        taken: list[int] = []
        for figure in _telling(row):
            near = (
                at
                for at, (value, last) in enumerate(printed)
                if abs(abs(figure) - value) <= 0.51 * last and at not in taken
                if at in shares or row.measure != "counts"
            )
            if (at := next(near, None)) is None:
                return None
            taken.append(at)
        # Any sentence has small whole numbers.
        return None if all(printed[at][0] < 10 and printed[at][1] == 1 for at in taken) else taken

    held = [(min(at), each) for each in found[:2000] if (at := places(each))]
    return (each for _, each in sorted(held, key=lambda each: each[0]))


def _telling(found: Candidate) -> tuple[float, ...]:
    """The figures that would be quoted, unless one is zero or all are alike."""
    if found.measure == "counts":
        figures = [100 * each for each in found.risks]
    elif found.is_by_arm:
        figures = [found.mean_a or 0, found.mean_b or 0]
    else:
        figures = [each or 0 for each in (found.estimate, found.low, found.high)]
    return tuple(figures) if all(figures) and len(set(figures)) > 1 else ()
