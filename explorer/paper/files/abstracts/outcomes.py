"""What each of a sentence's results is of. A blank is better than another outcome's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.intervals import INTERVAL_NAME
from explorer.paper.files.abstracts.phrases import GAP, name_in, tidied, without_arms
from explorer.paper.files.abstracts.primary import MENTIONED, TITLED, telling_stems
from explorer.paper.files.abstracts.text import Placed, ending, open_bracket
from explorer.paper.files.abstracts.trial_arms import TrialArm
from explorer.paper.files.abstracts.words import AFTER_A_TEST, PEOPLE, PERIOD, VERSUS

_LABELLED = re.compile(
    r"(?i)(?:(?:ratio|risk|(?-i:[HOR]R))(?: \(\w+\))? for|ratio of|efficacy against) "
    r"(?!the |(?:an? )?(?:improvement (?:of|by)|shift|lower category))"
    r"([a-z](?:(?!\d\.\d)[^;()]){2,120}?)"
    r"(?: (?:in the|in patients|with|among|during) [^;(),]{1,80})?(?:,| was)? \d*\.\d"
)
_DIFFERENCE_OF = re.compile(r"difference of the ([a-z][a-z -]{2,60}?) between")
_NEW_CLAUSE = re.compile(
    r"; |(?<=[a-z]): |,? \b(?:but|although|as well as|whereas|while|with the exception of|"
    r"except for|(?<=, )including|(?:as|nor) (?:was|were)|driven (?:\w+ )?by|which reflected|"
    r"(?<=,) with (?=[^,]* (?:being|occurring)))\b|,? and (?=(?:the|an?|most|more|"
    r"there) [^,;]*\b(?:was|were|had|occurred|included)\b)|, and (?=[^,;]* occurred)|"
    r"(?<=\0),? (?:and|or) (?![\d.]+%? *(?:\0|of|in|with|for|pat|par)|(?:in|with|the) |\0)|"
    r"(?<=\0), (?!respectively)(?=[a-z][^,\0]* (?:was|were|\0))"
)
_JOINT = re.compile(
    r"[;,]? (?:and|(?<=[\0,] )n?or|but|as|whereas|while)\b|;|,(?! (?:respectively|"
    r"with (?:an? )?(?:\w+ ){0,2}(?:\0|ratio|risk|diff)|for|had|which y|yield|giv|repres|as))"
)
_NEXT_OUTCOME = re.compile(r"(?:,|,? and|;) (?!respectively|(?:in|with|among|for|at|by) |[\d\0])")
_LIST_OPENS = re.compile(r"(?:were|follows): ")
_SECOND_PRIMARY = re.compile(r"\bsecond (?:co-?)?primary")
_WITHOUT = re.compile(r"(?:absences? of|freedom from|relief (?:of|from)) ")
_TRAILING = re.compile(
    r"[\0 ]*(?:for|against(?: any)?|(?:\w+ )?(?:reduction|(?:in|de)crease) in|(?:lower|higher|"
    r"reduced) (?:risk|odds) of) "
    r"([^,;.\0]+?)(?=[,;.\0]| and |$)"
)
# An item of a list that a bracket holds, as in "(any rash, 9% vs. 5%; severe rash, 2% vs. 1%)".
_ITEM = re.compile(r"(?:; (?:and )?|\(with )([a-z][^;(),]{2,90}?)(?:,| in) $")
_GRADE = r"grades? \d(?:(?:/| or | to )\d)?"
_FIGURES = re.compile(r"(?<![\w-])-?\d*(?:\.\d|\d%|\d ?\0)")
_HAS_FIGURES = re.compile(r"\d(?:[%.]| \(| ?/| of| vs)")
_NOT_THE_PRIMARY = re.compile(
    r"(?i)(?:components? of|than|unlike|for whom|secondary and|other|original) (?:the )?$"
)
_AMONG = re.compile(
    rf"(?i)\b(?:among|in|(?:and|for)(?= those)) (?:the )?(?:\d+ )?(?:{PEOPLE}|those) "
    r"((?:with|without|who(?! (?:\w+ ){1,2}(?:at least|randomi))|aged|(?:not )?receiving|"
    r"born|younger|older|"
    rf"treated(?! with)) [^,;\0{GAP}]{{3,80}}?)(?= *[,;.\0{GAP}]| (?:was|were)\b|$)|"
    r"\bin the ((?:[\w-]+[ -]){1,3}(?:positive|negative|high|low|mutant|mutated)) population"
)
_SUBGROUP = re.compile(
    rf"(?i)\bsub-?groups? (?:of (?:\d+ )?{PEOPLE} )?((?:with|without|who|aged) [^,;()\0]{{3,80}})|"
    r"\bsub-?groups?\b(?! \(primary)|\bpost[- ]hoc\b|\bstratified by\b|^(?:In|Among) (?:men|women|"
    r"boys|girls),"
)
_OF_ALL = re.compile(r"\b(?:overall(?! surv| resp)|whole|entire|all (?:patients|participants))\b")
_A_TIME = re.compile(rf"(?<![\w.-])\d[\d.]* ?(?:{PERIOD}s?|h|hrs?|min)\b|\b{PERIOD} \d+\b")
_ONE_SEX = re.compile(r"\b(?:among|in) ((?:fe)?male\w*|girls|boys|men)\b")
_INTERACTION = re.compile(
    r"(?:for|the) interaction\b(?! (?:of|between|with))|for (?:the )?interaction"
)
_QUALIFIER = re.compile(
    r"(?i)\b(?:in|at|by|within|after|among|from|during|for|with) [^,;]*|\b(?:adjusted|crude)\b|"
    r"\b(?:was|were|occurred|not|longer|shorter|higher|lower|greater|significantly|also|but|"
    r"cases|events|incidence|similar|(?:hazard|odds|risk|rate) ratios?)\b|[\d.]+ \w+"
)


@dataclass(frozen=True)
class NamedOutcome:
    """`subgroup` is None for all the patients, and empty for some who are not described."""

    name: str = ""
    is_primary: bool = False
    subgroup: str | None = None


def outcomes_in(
    text: str, placed: list[Placed], figures: list[int], facts: TrialFacts, *, is_later: bool
) -> Iterator[NamedOutcome]:
    """One for each result. Counts share theirs with the estimate that follows them.

    The first result of a text is of all its patients, however it describes them: not so one that
    `is_later`. `figures` has the end of each arm's own figure, which may have given no result.
    """
    bare = _without_figures(text, placed)
    named = {name for _, _, each in placed for name in (each.treatment, each.control) if name}
    arms = (*facts.arms, *map(TrialArm, sorted(named)))
    runs = _runs(bare, placed)
    since, last, is_trailing, was_mean = 0, NamedOutcome(), True, False
    opening = _SUBGROUP.search(text, 0, placed[0][0]) if placed else None
    for run, limit in zip(runs, [*(each[0][0] for each in runs[1:]), len(bare)], strict=False):
        start, end = run[0][0], max(each[1] for each in run)
        until = joint.start() if (joint := _JOINT.search(bare, end, limit)) else limit
        if listed := _LIST_OPENS.search(bare, start, end):
            start = listed.end()
        # An estimate has its arms' two figures before it. Any others are another outcome's.
        others = [each for each in figures if since < each <= start]
        others = others if run[0][2].is_by_arm else others[:-2] * (len(others) > 3)
        if others and (fence := _NEXT_OUTCOME.search(bare, others[-1], start)):
            since = fence.start()
        since = _after_unread(text, bare, since, start, arms)
        clauses = _clauses(bare, since, start, until if run[-1][2].is_by_arm else end)
        starts = [clauses[0][0], *(min(one[1], other[0]) for one, other in pairwise(run))]
        labels = [_labelled(text, at, each[1], arms) for at, each in zip(starts, run, strict=True)]
        own, words = _named(text, bare, clauses, arms)
        if own.is_primary and not (own.name and _SECOND_PRIMARY.search(text, since, until)):
            best = max(facts.primary, key=lambda each: each.likeness(words), default=None)
            own = replace(own, name=best.name if best else "the primary outcome")
        elif titled := TITLED.fullmatch(own.name) or (not own.name and TITLED.search(words)):
            own = replace(own, name=facts.by_title.get(titled["title"].lower(), own.name))
        # As in "0.8 (0.7 to 0.9) for stroke".
        after = _TRAILING.match(bare, end) if is_trailing and not (own.name or labels[-1]) else None
        name = tidied(without_arms(after[1], arms), arms) if after else ""
        until, is_trailing = max(until, after.end() if after and name else 0), bool(name)
        is_mean = run[0][2].mean_a is not None
        if run[0][2].is_by_arm and is_mean != was_mean:
            last = NamedOutcome()
        was_mean = is_mean
        own = _after(last, replace(own, name=own.name or labels[-1] or name), words)
        if "respectively" in text and " and " in own.name and runs[1:] and not own.is_primary:
            own = NamedOutcome()
        may_be_part = run[0][2].control and (is_later or (runs[1:] and not own.is_primary))
        among = _AMONG.search(without_arms(bare[since:until], arms)) if may_be_part else None
        part = _SUBGROUP.search(text, since, until) or among or _INTERACTION.search(text)
        part = part or _of_one_sex(text, since, until, facts)
        # What opens a sentence holds for all of it.
        if part := part or (None if _OF_ALL.search(text, since, until) else opening):
            own = replace(own, subgroup=part[part.lastindex].strip() if part.lastindex else "")
            if own.name and own.name in (own.subgroup or ""):
                own = replace(own, name=last.name)
        for each, label in zip(run, labels, strict=True):
            item = ending(_ITEM, text, each[0], 100) if each[2].is_by_arm else None
            if item and open_bracket(text, each[0]) >= 0 and (name := tidied(item[1], arms)):
                is_grade = re.fullmatch(_GRADE, name)
                whole = re.sub(f"^{_GRADE} ", "", own.name)
                own = NamedOutcome(f"{name} {whole}" if is_grade else name, subgroup=own.subgroup)
            yield replace(own, name=label or own.name)
        since, last = until, replace(own, name=labels[-1] or own.name)


def part_before_whole(own: str, later: str, *, is_smaller: bool) -> str:
    """The words for the subgroup that a sentence opens with, if a later one is of everyone."""
    own = re.sub(r"^[A-Za-z ]+: ", "", own)
    among = _AMONG.match(own) or re.match(
        rf"(?:Among|In) (?!all|the)([a-z -]{{3,40}}) {PEOPLE},", own
    )
    is_part = is_smaller or _OF_ALL.search(later[:60].lower())
    return among[among.lastindex].strip() if among and among.lastindex and is_part else ""


def _after_unread(text: str, bare: str, since: int, start: int, arms: tuple[TrialArm, ...]) -> int:
    """A result that could not be read keeps its name from the one that follows it at once."""
    tests = [*AFTER_A_TEST.finditer(text, since, start)]
    if not (tests and INTERVAL_NAME.search(text, since, tests[-1].start())):
        return since
    between = without_arms(bare[tests[-1].end() : start].replace("\0", GAP), arms)
    return tests[-1].end() if between.strip(f" {GAP}") in ("", "and") else since


def _of_one_sex(text: str, start: int, end: int, facts: TrialFacts) -> re.Match[str] | None:
    """Unless the trial was of no others."""
    sex = _ONE_SEX.search(text, start, end)
    if sex is None or not facts.is_trial:
        return None
    before = facts.summary.partition(text[:60].lower())[0]
    return None if re.search(r"\b(?:(?:wo)?men|(?:fe)?males?|girls|boys)\b", before) else sex


def _after(last: NamedOutcome, own: NamedOutcome, words: str) -> NamedOutcome:
    """A later item of a list may leave out the outcome, or the first words of its name."""
    if not own.name:
        name = _at_own_time(last.name, words)
        return own if _says_more(words) else replace(last, name=name, subgroup=None)
    is_item = re.sub(r"^(?:and|or) ", "", words.strip(f" ,.{GAP}")).lower() == own.name.lower()
    if is_item and (lacking := _WITHOUT.match(last.name)):
        return replace(own, name=lacking[0] + own.name)
    return replace(last, subgroup=own.name) if is_item and last.subgroup else own


def _at_own_time(name: str, words: str) -> str:
    """As in "pain at 6 h (...) and 12 h (...)"."""
    own = _A_TIME.findall(words)
    return _A_TIME.sub(own[0], name) if len(own) == len(_A_TIME.findall(name)) == 1 else name


def _labelled(text: str, start: int, end: int, arms: tuple[TrialArm, ...]) -> str:
    """As in "hazard ratio for death", which may be the reverse of the survival beside it."""
    label = _LABELLED.search(text, start, end) or _DIFFERENCE_OF.search(text, start, end)
    if label is None or re.search(f" {VERSUS} ", label[1]):
        return ""
    name = tidied(without_arms(label[1], arms).partition(GAP)[0], arms)
    return "" if MENTIONED.search(name) else name


def _without_figures(text: str, placed: list[Placed]) -> str:
    """Of the same length, with nulls for the brackets and the results."""
    bare = text
    for _ in range(4):
        bare = re.sub(r"\([^()]*\)", lambda inner: "\0" * len(inner[0]), bare)
    for start, end, each in placed:
        if not each.is_by_arm and (figure := _FIGURES.search(bare, start, end)):
            bare = bare[: figure.start()] + "\0" * (end - figure.start()) + bare[end:]
    return bare


def _runs(bare: str, placed: list[Placed]) -> list[list[Placed]]:
    runs: list[list[Placed]] = []
    end = 0
    for each in placed:
        is_estimate = runs and runs[-1][-1][2].is_by_arm and not each[2].is_by_arm
        gap = re.sub(r"; (?=vaccine|the|adjusted|\0)", "", bare[end : each[0] + 1]).strip("\0")
        end, overlaps = max(end, each[1]), each[0] < end
        if runs and (overlaps or not gap or (is_estimate and not _JOINT.search(gap))):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _clauses(bare: str, since: int, start: int, end: int) -> list[tuple[int, int]]:
    """The result's own clause, then those before it."""
    edges = [
        since,
        *(at for each in _NEW_CLAUSE.finditer(bare, since, start) for at in each.span()),
    ]
    return list(zip(edges[::2], [*edges[1::2], end], strict=True))[::-1]


def _named(
    text: str, bare: str, clauses: list[tuple[int, int]], arms: tuple[TrialArm, ...]
) -> tuple[NamedOutcome, str]:
    """From the nearest clause that names anything, with the words of that clause."""

    def gap_for(nulls: re.Match[str]) -> str:
        """A short form or a definition in brackets does not end a name, as figures do."""
        return GAP * bool(_HAS_FIGURES.search(text, start + nulls.start(), start + nulls.end()))

    said = []
    for start, end in clauses[:3]:
        opening = start
        if text.startswith(": ", start - 2):
            opening = max(start - 90, text.rfind("; ", 0, start), 0)
        called = MENTIONED.finditer(text, opening, end)
        is_primary = any(not ending(_NOT_THE_PRIMARY, text, each.start(), 30) for each in called)
        said.append(words := without_arms(re.sub("\0+", gap_for, bare[start:end]), arms))
        name = name_in(words, arms, is_item=len(words.split()) < (14 if start else 3))
        if "change from baseline" in said[0]:
            name = re.sub(r"^baseline (.*)|(.*) at baseline$", r"change in \1\2", name)
        if name or is_primary:
            return NamedOutcome(name, is_primary), words
        if re.search(r"\d\.\d|\d%", text[clauses[-1][0] : start]) and _says_more(words):
            break
    return NamedOutcome(), said[0]


def _says_more(words: str) -> bool:
    """Than when, in whom or with what the last outcome was measured again."""
    return bool(telling_stems(_QUALIFIER.sub("", words.replace("but not in ", ""))))
