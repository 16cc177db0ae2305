"""Which arms a trial had, and all that it calls each, from the whole of its text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from explorer.paper.files.abstracts import arms as wording
from explorer.paper.files.abstracts.arm_lists import (
    ALLOTS,
    DOSES,
    compared_arms,
    described_arms,
    sized_list,
    worded_list,
)
from explorer.paper.files.abstracts.groups import groups_of
from explorer.paper.files.abstracts.numbers import value_of
from explorer.paper.files.abstracts.trial_arms import (
    Arms,
    TrialArm,
    arm_named,
    control_among,
    is_common,
    mentions_in,
    telling_words,
)
from explorer.paper.files.abstracts.words import (
    ASSIGNED,
    GROUP,
    PEOPLE,
    PERIOD,
    without_brackets,
)

MOST_ARMS = 8
_NOT_A_NAME = re.compile(
    rf"(?i)\b(?:was|were|had|is|does|we|or|{ASSIGNED}|{PEOPLE}|those|reported|showed|reached|"
    r"agreed|required|because|end ?points?|apart|cohort|age|death|whether|less|double-blind|"
    r"placebo-controlled)\b|\d%$|^(?:and|with|into|along|addition|one of|both|each|"
    rf"(?:two|three|four)(?![- ]{PERIOD})|neither|evaluate)\b|"
    r"^(?:study|trial|treatments?|therapy|other|same|single|receive|it|them)$"
)
_OR_PLACEBO = re.compile(
    r"\b[a-z]+(?:ed|ive|en|her) ([a-z]{5,}(?: acid)?) or (?:matching )?placebo"
)
_RATIO = re.compile(r"(?<![\d.:])[1-4](?: ?: ?[1-4]){2,7}(?![\d:])")
# A group's label that cannot stand as a name.
_QUALIFIES = re.compile(r"-|(?:al|ive|ed|ic|ous|ent|ary|ar)$")
_LETTER = re.compile(r"group \w{1,3}|[A-Z\d]|[IV]+")
_TREATED = ("intervention", "treatment", "experimental")
_LONGEST_NAME = 6


def arms_of_trial(title: str, sentences: list[str]) -> Arms:
    """Of the lists of arms that the text gives, the one that its other sentences bear out.

    An arm that there must have been, by the ratio of allocation, has an empty name.
    """
    allotting = [each for each in sentences if ALLOTS.search(each)][:12]
    labels = groups_of(sentences)
    # A sentence that reports a test is about outcomes, whoever it says was assigned to what.
    plain = [each for each in allotting if not re.search(r"\b[Pp] ?[=<] ?0?\.\d|\bCI\b", each)]
    allotted = [found for each in plain for found in (sized_list(each), worded_list(each))]
    allotted = sorted(filter(_are_arms, allotted), key=lambda arms: not all(a.size for a in arms))
    others = _other_lists(title, sentences, labels, is_of_two="(1:1)" in "".join(allotting[:1]))
    words = " ".join(each for each in _reporting(sentences) if each not in allotting[:1])

    def named(arms: Arms) -> Arms:
        return _with_ranks(_with_drug(_with_other_names(arms, allotted, labels)))

    def is_borne_out(arms: Arms) -> bool:
        heard = {each.arm for each in mentions_in(words, arms)}
        return sum(arm in heard or bool(arm.rank_as_control) for arm in arms) >= max(
            len(arms) / 2, 2
        )

    # Bare letters give sizes, but other lists may say what each group had.
    worded = [arms for arms in allotted if not all(_LETTER.fullmatch(arm.name) for arm in arms)]
    arms = next(filter(is_borne_out, map(named, chain(worded, filter(_are_arms, others)))), ())
    arms = arms or (named(allotted[0]) if allotted else ())
    ratio = _RATIO.search(" ".join(allotting[:3]))
    return (*arms, TrialArm("")) if arms and ratio and ratio[0].count(":") >= len(arms) else arms


def _reporting(sentences: list[str]) -> list[str]:
    return [each for each in sentences if re.search(r"\d", each)][:120]


def _other_lists(
    title: str, sentences: list[str], labels: Arms, *, is_of_two: bool
) -> Iterator[Arms]:
    """The surest first. Most texts need none of them, so each is made only when asked for."""
    are_worded = labels and not any(_LETTER.fullmatch(each.name) for each in labels)
    if len(described := described_arms(sentences)) >= len(labels) + bool(are_worded):
        yield described
    yield labels[:2] if is_of_two else labels
    pairs = Counter(filter(None, map(wording.arms_in, _reporting(sentences))))
    yield from (tuple(map(TrialArm, pair)) for pair, _ in pairs.most_common(1))
    yield from map(compared_arms, (title, *sentences[:6]))
    yield _against_placebo(sentences)
    yield _by_roles(sentences)


def _with_drug(arms: Arms) -> Arms:
    """Only one of several doses may be printed with the drug's name."""
    drugs = {DOSES.sub("", arm.name).strip() for arm in arms if DOSES.search(arm.name)} - {""}
    if len(drugs) != 1:
        return arms
    drug = drugs.pop()
    return tuple(
        replace(arm, name=f"{arm.name} {drug}") if DOSES.fullmatch(arm.name) else arm
        for arm in arms
    )


def _with_ranks(arms: Arms) -> Arms:
    """Two doses of a drug may later be called only the lower and the higher."""
    doses = {arm: dose["dose"] for arm in arms if (dose := DOSES.search(arm.name))}
    drugs = {arm.name.replace(dose, "").strip() for arm, dose in doses.items()}
    sizes = {value_of(dose.rstrip("%")): arm for arm, dose in doses.items() if dose.count(".") < 2}
    if len(sizes) != 2 or len(doses) != 2 or len(drugs) != 1:
        return arms
    ranks, drug = {sizes[min(sizes)]: "low", sizes[max(sizes)]: "high"}, drugs.pop()
    called = {arm: (f"{rank} dose {drug}", f"{rank}er dose {drug}") for arm, rank in ranks.items()}
    return tuple(replace(arm, other_names=arm.other_names + called.get(arm, ())) for arm in arms)


def _are_arms(arms: Arms) -> bool:
    spellings = [telling_words(arm.name) for arm in arms]
    are_names = all(0 < len(each) <= 12 for each in spellings)
    are_vague = any(_NOT_A_NAME.search(arm.name) and not arm.other_names for arm in arms)
    return 1 < len(set(spellings)) == len(arms) <= MOST_ARMS and are_names and not are_vague


def _against_placebo(sentences: list[str]) -> Arms:
    """A trial that names only what people were given, and calls itself placebo-controlled."""
    given = Counter(
        name
        for each in sentences[:40]
        if "aged" not in each
        for name in wording.given_in(without_brackets(each))
    )
    names = [name for name, _ in given.most_common() if name != "placebo"]
    names = names or [*dict.fromkeys(_OR_PLACEBO.findall(" ".join(sentences[:40])))]
    if not names and any("vaccine" in each for each in sentences):
        names = ["the vaccine"]
    is_controlled = any("placebo" in each for each in sentences)
    return (TrialArm(names[0]), TrialArm("placebo")) if is_controlled and len(names) == 1 else ()


def _by_roles(sentences: list[str]) -> Arms:
    """A trial that speaks only of "intervention practices" and "control practices"."""
    roles = TrialArm("intervention"), TrialArm("control")
    heard = {
        each.arm
        for text in sentences[:60]
        if "control" in text
        for each in mentions_in(text, roles)
    }
    return roles if len(heard) == 2 else ()


def _with_other_names(arms: Arms, allotted: list[Arms], labels: Arms) -> Arms:
    """With what the groups' labels and the other lists add: names, and sizes."""
    known = list(arms)
    for other in [labels, *allotted]:
        for place, same in _matched(tuple(known), other):
            arm = known[place]
            names = dict.fromkeys([*arm.other_names, same.name, *same.other_names])
            size = arm.size or (same.size if len(other) == len(arms) else None)
            known[place] = replace(arm, size=size, other_names=tuple(names))
    return tuple(_by_plainest_name(arm, labels) for arm in known)


def _by_plainest_name(arm: TrialArm, labels: Arms) -> TrialArm:
    """The group's label, unless it is vague or only a part of a short name."""
    names = [re.sub(rf" {GROUP}$", "", each) for each in (arm.name, *arm.other_names)]
    own = {word[:4] for word in telling_words(arm.name)}
    called = [each.name for each in labels if each.name in names and not is_common(each.name)]
    is_long = (len(own) > 4 or ", " in arm.name) and not DOSES.search(arm.name)
    names = [
        name
        for name in called
        if not {word[:4] for word in telling_words(name)} <= own
        or (
            (is_long or not telling_words(name) <= telling_words(arm.name))
            and not _QUALIFIES.search(name)
        )
    ] + names
    names.sort(key=lambda name: name.lower() in _TREATED)
    plain = (n for n in names if len(n.split()) <= _LONGEST_NAME and not _NOT_A_NAME.search(n))
    name = re.sub(
        r"-(?:of-)?(?=(?:treatment|therapy|care|surgery|strategy|management)$)",
        lambda joint: joint[0].replace("-", " "),
        next(plain, arm.name),
    )
    return replace(arm, name=name, other_names=tuple(dict.fromkeys(names)))


def _roots(arm: TrialArm) -> set[str]:
    return {word[:4] for word in telling_words(arm.name) if not is_common(word)}


def _matched(arms: Arms, others: Arms) -> Iterator[tuple[int, TrialArm]]:
    """Of two arms, the one that is left over goes with the name that is left over."""
    found = [
        next(filter(None, (arm_named(name, arms) for name in (o.name, *o.other_names))), None)
        for o in others
    ]
    if len(arms) == 2 and (control := control_among(arms)) and len(others) > 2:
        # Beside the arms' own names, a text may use those of their roles.
        roles = dict.fromkeys(_TREATED, arms[arms[0] is control]) | {"control": control}
        for other, arm in zip(others, found, strict=True):
            if not arm and other.name in roles:
                yield arms.index(roles[other.name]), other
    if len(arms) == len(others) == 2 and not any(found):
        # As "surgical" is to "surgery".
        found = [next((a for a in arms if _roots(a) & _roots(o)), None) for o in others]
    if len(arms) == len(others) == 2:
        control, theirs = control_among(arms), control_among(others)
        if control and theirs and not any(found):
            found[others.index(theirs)] = control
        if found.count(None) == 1:
            left, spare = found.index(None), arms[arms[0] in found]
            is_other_dose = DOSES.search(spare.name) and DOSES.search(others[left].name)
            fits = not (control and theirs) or (spare is control) == (others[left] is theirs)
            if fits and not is_other_dose:
                found[left] = spare
    for arm, other in zip(found, others, strict=True):
        if arm and found.count(arm) == 1:
            yield arms.index(arm), other
