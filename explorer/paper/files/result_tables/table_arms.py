"""Which of a table's headings name the trial's arms."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import replace

from explorer.paper.files.abstracts.allocation import MOST_ARMS
from explorer.paper.files.abstracts.controls import rank_as_control
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.abstracts.numbers import COUNT
from explorer.paper.files.abstracts.trial_arms import (
    TrialArm,
    arm_named,
    control_among,
    is_common,
    telling_words,
)
from explorer.paper.files.abstracts.words import (
    GROUP,
    PEOPLE,
    PERIOD,
    VERSUS,
    mid_sentence,
    without_brackets,
)
from explorer.paper.files.result_tables.headings import Heading, is_about_people, names_effect
from explorer.paper.files.result_tables.layout import TableEntry
from explorer.paper.files.result_tables.notes import with_meaning

# The place of a table's headings that name arms, and the arm that each name there is.
HeadedArms = tuple[str, dict[str, TrialArm]]
_WORD = (
    rf"(?!and |or |in |for |[Gg]roup|was |were |{COUNT} (?:to|babies|cases|{PEOPLE})|"
    r"[A-Z]{3,} [a-z]+ [a-z]+ )(?:[\w%+/-]|\.\d){1,30}\b"
)
_MEANING = rf"({_WORD}(?: {_WORD}){{0,4}})"
_CALLED_ARM = re.compile(
    rf"(?i)\b(?:{GROUP}|intervention|experimental|treatment|treated|conditions?|active|drug)\b"
)
_NOT_AN_ARM = re.compile(
    r"(?i)^(?:all|both|total|overall|combined|pooled|whole|entire)\b(?![- ](?:[a-z]+ )?(?:knee|"
    rf"hip|body|therapy|treatment|exercise|training))|differen|\bdiff\b|\bratios?\b|\beffects?\b|"
    rf"\b{VERSUS} |\bbetween\b|\bwithin\b|[×*]|\b(?:(?-i:[HOR]R)|estimate|range|total)\b|^{GROUP}$|"
    r"^(?-i:a?(?:ARR|RRR|IRR|RD|S?MD|NNT[BH]?|NNH|ICC))\b|\bneeded to\b|"
    r"\brisk reduction|relative risk"
)
# As in "all placebo", unlike "all patients".
_ALL_DOSES = re.compile(
    rf"(?i)^(?:all|pooled) (?!(?:\w+ )?(?:{PEOPLE}|{GROUP}|cases|treat\w+|random\w+|grades|doses|"
    r"causes?|events|data|\(|n\b))"
)
# People are not allotted to these.
_NOT_ALLOTTED = re.compile(
    r"(?i)^(?:non?-? ?|not )?(?:men|women|adults|adolescents|randomi[sz]ed(?: set)?|males?|"
    r"females?|boys|girls|responders?|completers?|drop-?outs?|survivors?|smokers?|yes|no|present|absent|(?:included|excluded|lost)\b.*|alive|"
    r"(?:study|trial|experiment) (?:\d|I+)|\w+ .+ (?:study|trial)|"
    r"dead|died|cases|follow-?up\b.*|(?:left|right)(?: \(.*)?|healthy\b.*|age\b.*|[<>≤≥].*)$"
)
# Less prose than this, in characters, is only what stood under a pasted table.
_ONLY_NOTES = 1500
_OF_TIME = re.compile(rf"(?i)\b(?:{PERIOD}s?|follow|visit|phase|period)\b")
_LACKING = re.compile(r"(?i)(?:no|non|without)\b")


def name_of(heading: Heading) -> str:
    """Without the time or the word "change" that a column's heading may add."""
    name = heading.name.replace(heading.time, "") if heading.time else heading.name
    name = re.sub(r"(?i)\(\W*\)|\b(?:change|score)s?\b(?: from baseline)?", "", name)
    return " ".join(name.split()).strip(" ,:;-")


def arm_of(entry: TableEntry, place: str, arms: dict[str, TrialArm]) -> TrialArm | None:
    return arms.get(name_of(entry.headings[place])) if place in entry.headings else None


def arms_in(entries: list[TableEntry], facts: TrialFacts, *, is_baseline: bool) -> HeadedArms:
    """The headings that are most plainly arms."""
    places: dict[str, dict[str, Heading]] = defaultdict(dict)
    rows: dict[tuple[str, str], set[int]] = defaultdict(set)
    full = {
        each.column
        for each in entries
        if (each.figures.is_compound or any(h.part for h in each.above()))
        and not (each.above() and each.above()[0].is_test)
    }
    # Beside columns of estimates alone, the arms have bare figures.
    are_estimates = all(each.figures.shape == "interval" for each in entries if each.column in full)
    are_named = all(any(map(names_effect, each.above())) for each in entries if each.column in full)
    full = set() if are_estimates and (len(full) == 1 or are_named) else full
    # Beside a total, "both" is the arm of a factorial trial.
    has_total = any(h.name.lower() in ("all", "total") for each in entries for h in each.above())
    for entry in entries:
        if (entry.column in full or not full) and not entry.is_test:
            for place, heading in entry.headings.items():
                name = name_of(heading)
                is_arm = not _NOT_AN_ARM.search(_ALL_DOSES.sub("", name))
                is_arm = is_arm or (has_total and name.lower() == "both")
                if re.search("[A-Za-z]", name) and is_arm:
                    places[place].setdefault(name, heading)
                    rows[place, name].add(entry.row)
    is_tested = any(each.is_test for each in entries)
    best: tuple[float, str, dict[str, TrialArm]] = (0, "", {})
    for place, headings in places.items():
        in_columns = place.startswith("column")
        # Strata that are listed under every arm have more rows than the control has.
        of_control = [len(rows[place, name]) for name in headings if rank_as_control(name)]
        most = 2 * sum(of_control) if of_control and not in_columns else math.inf
        arms = _arms_among(
            {name: each for name, each in headings.items() if len(rows[place, name]) < most},
            facts,
            in_columns=in_columns,
            is_baseline=is_baseline,
            is_tested=is_tested,
        )
        worth = sum(_worth(headings[name], arm, facts) for name, arm in arms.items())
        worth = worth / len(arms) + 0.5 * in_columns if arms else 0
        worth += 2 * any(arm in facts.arms or arm.rank_as_control for arm in arms.values())
        is_one_treated = not all(arm.rank_as_control == 2 for arm in arms.values())
        is_one_treated = is_one_treated or bool(control_among(tuple(set(arms.values()))))
        if 1 < len(set(arms.values())) <= MOST_ARMS and is_one_treated and worth > best[0]:
            best = worth, place, arms
    return best[1:]


def arms_called(names: list[str], facts: TrialFacts) -> dict[str, TrialArm]:
    """For headings that the reader says are arms."""
    known = _known_among(names, facts, in_columns=True)
    return {name: known.get(name) or _new_arm(name, facts) for name in names}


def _worth(heading: Heading, arm: TrialArm, facts: TrialFacts) -> float:
    return (
        2 * (arm in facts.arms)
        + arm.rank_as_control
        + bool(heading.size)
        + bool(_CALLED_ARM.search(heading.name)) / 2
    )


def _arms_among(
    headings: dict[str, Heading],
    facts: TrialFacts,
    *,
    in_columns: bool,
    is_baseline: bool,
    is_tested: bool,
) -> dict[str, TrialArm]:
    """Names that are plainly arms bring in those beside them, if there are few."""
    known = _known_among(list(headings), facts, in_columns=in_columns)
    if in_columns and not known and is_about_people(list(headings.values())):
        return {}
    names = [name for name in headings if name in known or not _NOT_ALLOTTED.match(name)]
    plain = [name for name in names if name in known or _is_plainly_arm(name, in_columns)]
    sized = [name for name in names if headings[name].size and in_columns]
    are_counted = facts.arms and all(arm.size for arm in facts.arms) and not is_baseline
    is_likely = plain or (is_baseline and in_columns)
    if not is_likely and in_columns and _are_other_groups(names, headings, facts):
        return {}
    # With no prose to say what the arms are, a table is brought for the columns that it tests.
    is_alone = len(facts.summary) < _ONLY_NOTES and not any(map(_OF_TIME.search, names))
    is_named = (is_tested and is_alone) or _are_in_summary(names, facts)
    is_likely = is_likely or (in_columns and not facts.arms and is_named)
    if len(sized) > 1 and (is_likely or len(facts.arms) in (0, len(sized))):
        plain = [name for name in names if name in sized or name in known]
    elif is_likely and (len(names) <= len(facts.arms) if are_counted else _are_few(names)):
        plain = names
    unknown = [name for name in plain if name not in known]
    spare = [arm for arm in facts.arms if arm not in known.values() and arm.name]
    if len(unknown) == len(spare) == 1 and _may_be(headings[unknown[0]], spare[0]):
        known[unknown[0]] = spare[0]
    new: dict[frozenset[str], TrialArm] = {}
    return {
        name: known.get(name) or new.setdefault(telling_words(name), _new_arm(name, facts))
        for name in plain
    }


def _are_few(names: list[str]) -> bool:
    """The doses of one drug count once."""
    return len(names) <= 4 or len({re.sub(r"[\d.]+", "", name) for name in names}) == 2


def _may_be(heading: Heading, arm: TrialArm) -> bool:
    """Whether the one heading that is left over can be the one arm that is."""
    bare = heading.name.removesuffix(" group")
    is_short = len(bare) > 2 and any(bare in name for name in arm.names)
    is_vague = is_short or is_common(bare) or re.match("(?i)experimental|study|test", bare)
    is_same_side = bool(rank_as_control(heading.name)) == bool(arm.rank_as_control)
    return is_same_side and bool(is_vague or (heading.size and heading.size == arm.size))


def _are_other_groups(names: list[str], headings: dict[str, Heading], facts: TrialFacts) -> bool:
    """Than the trial's known arms: people with and without something, or in other numbers."""
    sizes = sorted(size for name in names if (size := headings[name].size))
    own = sorted(arm.size for arm in facts.arms if arm.size)
    differ = any(not 0.7 * b <= a <= b for a, b in zip(sizes, own, strict=False))
    return bool(facts.arms) and (differ or any(_LACKING.match(name) for name in names))


def _are_in_summary(names: list[str], facts: TrialFacts) -> bool:
    """Each by a word that the others lack."""
    said, words = telling_words(facts.summary[:6000]), list(map(telling_words, names))
    shared = frozenset.intersection(*words) if words else frozenset()
    return facts.is_trial and all(
        own <= said or not is_common(" ".join(own - shared & said)) for own in words
    )


def _known_among(names: list[str], facts: TrialFacts, *, in_columns: bool) -> dict[str, TrialArm]:
    """Two names for one arm are two parts of it, or two arms that the prose did not tell apart."""
    known = {name: arm for name in names if (arm := _known(name, facts, loosely=in_columns))}
    ways = Counter(arm for arm, _ in {(arm, telling_words(name)) for name, arm in known.items()})
    return {
        name: arm
        for name, arm in known.items()
        if ways[arm] == 1 or (not in_columns and telling_words(name) in arm.spellings)
    }


def _is_plainly_arm(name: str, in_columns: bool) -> bool:
    """Among the rows, "disease control" is an outcome."""
    is_group, rank = re.search(rf"(?i)\b{GROUP}\b", name), rank_as_control(name)
    if in_columns:
        return bool(is_group or rank)
    words = name.split()
    is_group = is_group or re.fullmatch("(?i)experimental|intervention", name)
    return len(words) <= 4 and bool(is_group or rank == 1 or rank_as_control(words[0]))


def _spelled_out(name: str, facts: TrialFacts) -> str:
    return re.sub(r"[\w-]+", lambda word: facts.short_forms.get(word[0], word[0]), name)


def _known(name: str, facts: TrialFacts, *, loosely: bool) -> TrialArm | None:
    """A row's label must be no more than an arm's name: "vitamin D level" is an outcome."""
    for words in (name, without_brackets(name), _spelled_out(name, facts)):
        arm = arm_named(words, facts.arms)
        if arm and (loosely or any(telling_words(words) <= own for own in arm.spellings)):
            return arm
    short = re.sub(rf"(?i) {GROUP}$", "", name)
    spelled = [arm for arm in facts.arms if len(short) > 1 and short == _initials(arm.name)]
    return spelled[0] if len(spelled) == 1 else None


def _initials(name: str) -> str:
    return "".join(re.findall(r"\b[a-z]", name.lower())).upper()


def _new_arm(name: str, facts: TrialFacts) -> TrialArm:
    shown = re.sub(rf"(?i) {GROUP}\b(?! \w{{1,3}}\b)", "", name)
    shown = with_meaning(shown, facts.short_forms)
    return TrialArm(mid_sentence(shown)[:200], None, (name, _spelled_out(name, facts)))


def with_table_arms(
    facts: TrialFacts, found: dict[str, TrialArm], sizes: dict[TrialArm, int], words: str
) -> TrialFacts:
    """The facts with a table's arms, which are surer than the prose's. `words` explain codes."""
    arms = list(dict.fromkeys(found.values()))
    spare = [arm for arm in facts.arms if arm not in arms and arm.name]
    are_as_many, learnt = len(arms) == len(facts.arms), []
    for arm in arms:
        names = [name for name, each in found.items() if each == arm]
        own = replace(arm, size=sizes.get(arm) or arm.size, other_names=(*arm.other_names, *names))
        printed = _new_arm(names[0], facts)
        if not is_common(printed.name) and len(printed.name.split()) <= 6:
            own = replace(own, name=printed.name, other_names=(*own.other_names, arm.name))
        own = _explained(own, words)
        is_only = len(spare) == sum(each not in facts.arms for each in arms) == 1
        same = spare[0] if is_only else _left_over(own, spare, are_as_many=are_as_many)
        if same and arm not in facts.arms:
            own = replace(
                own,
                size=own.size or same.size,
                other_names=(*own.other_names, same.name, *same.other_names),
            )
        learnt.append(own)
    return replace(facts, arms=tuple(learnt))


def _left_over(arm: TrialArm, spare: list[TrialArm], *, are_as_many: bool) -> TrialArm | None:
    """Of the prose's arms that no heading matched, the one that this must be."""
    controls = [each for each in spare if arm.rank_as_control and each.rank_as_control]
    if len(controls) == 1 or not are_as_many:
        return controls[0] if len(controls) == 1 else None
    named = (arm_named(name, tuple(spare)) for name in arm.other_names)
    return next(filter(None, named), None)


def _explained(arm: TrialArm, words: str) -> TrialArm:
    """A code such as "group B", with what the paper says that it stands for."""
    coded = re.fullmatch(r"(?:[Gg]roup|[Aa]rm) ([A-Z]{1,3}\d?|\d)", arm.name)
    if coded is None:
        return arm
    code = rf"(?:[Gg]roup|[Aa]rm) {coded[1]}\b"
    for pattern in (
        rf"\b{coded[1]} ?= ?(?!\d+\b(?! ?(?!and )[a-zµ])){_MEANING}",
        rf"{code} \((?!n ?=|\d+[ ,)%](?!mg)|[Pp] ?[<=])(?:the )?{_MEANING}[,;)]",
        rf"{code}(?: \([^()]*\))?(?::| received| (?:was|were) (?:given|treated with)) {_MEANING}",
        rf"(?:\b(?:the|an?|to|or|and|with|received?|either)|[,:]) {_MEANING}(?: group)? \({code}",
    ):
        if (meaning := re.search(pattern, words)) and len(meaning[1]) > 1:
            name = f"{arm.name} ({re.sub('^(?:an?|the) ', '', meaning[1]).strip(' .')})"
            return replace(arm, name=name, other_names=(*arm.other_names, arm.name, meaning[1]))
    return arm
