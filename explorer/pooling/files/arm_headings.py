"""Headings that name their arms, as in "Placebo deaths": guesses for the reader to confirm."""

import re
from collections.abc import Mapping, Sequence

from explorer.pooling.files.measures import MEASURE_LAST
from explorer.pooling.files.trial_columns import (
    ARMS,
    COLUMNS,
    REPEATED,
    figure_named,
    limits_beside,
)

_ANALYSED = "analy[sz]ed|evaluable|evaluated|assessed"
_AT_THE_START = "randomi[sz]ed|enrolled|allocated"
_FIGURES = {
    "n": re.compile(f"n|total|patients|participants|people|size|{_AT_THE_START}|{_ANALYSED}"),
    "mean": re.compile("mean|average"),
    "sd": re.compile("sd|stdev"),
    "se": re.compile("sem?"),
}
# The people without the event. "No. events" is not one of these.
_REST = re.compile(
    r"(?i)\b(?:non?[- ]?(?:events?|respon\w+|cases)|without (?:an? |the )?events?)\b"
)
_NO_FIGURE = re.compile(r"(?i)\by(?:es)? ?/ ?no?\b|\bno(?:\.| of\b)")
_NOT_A_COUNT = re.compile(
    r"%|\b(percent|rate|risk|time|years|age|dose|mean|average|sd|sem?|variance)\b"
)
_CONTROL = re.compile(
    r"\b(placebo|controls?|ctrl|comparator|sham|usual|standard|conventional|saline|no)\b|^c$"
)
# "Tight control" and "standard heparin" may well be the treatment.
_PLAIN_CONTROL = re.compile(
    r"(?i).*\b(placebo|sham)\b.*|(controls?|no) .+|controls?|ctrl|comparator|c|"
    r"(usual|standard)([- ](of-)?(care|treatment|therapy))?|(treatment|care)[- ]as[- ]usual|"
    r"tau|soc|pbo|wlc?|wait(ing)?[- ]?list( controls?)?|vehicle|untreated|(normal )?saline"
)
_TREATED = re.compile(r"\b(drug|treated|treatment|active|experimental|intervention|new|t)\b")
_PLAIN_FIGURES = {"events", "n", "total", "patients", "participants", "mean", "sd", "se", "sem"}
_PLAIN_FIGURES |= {"non-events", "analysed", "analyzed"}
SIZES_DIFFER = (
    "The table gives the numbers analysed beside other sizes. The numbers analysed are the guess; "
    "choose the numbers randomised only if the results are of everyone."
)
_FILLERS = {"arm", "group", "in", "of", "on", "with", "number", "sample"}
# The product's own words for an arm are better than these.
_NAMELESS = {*" ".join(ARMS.values()).split(), "ctrl", "events", "event", "i", "int"} - {"placebo"}
_WHEN = ("post", "follow-up", "change", "final", "endpoint", "after")
_COMMON_NOUNS = {"placebo": "placebo", "drug": "the drug"}


def _words(heading: str) -> list[str]:
    text = _NO_FIGURE.sub(" ", REPEATED.sub("", heading)[:200].replace("_", " "))
    words = re.findall(r"[^\W_]+(?:[-'’+][^\W_]+)*", _REST.sub("non-events", text))
    return [word for word in words if word.lower() not in _FILLERS]


def _lower(heading: str) -> set[str]:
    return {word.lower() for word in _words(heading)}


def _holds(heading: str, figure: str) -> bool:
    is_rest = "non-events" in _lower(heading)
    if figure in ("events", "rest"):
        is_count = not _NOT_A_COUNT.search(heading.lower().replace("_", " "))
        return is_count and is_rest == (figure == "rest")
    if figure != "n" and _lower(heading) & {"age", "baseline"} and "change" not in _lower(heading):
        return False
    if figure == "n" and (is_rest or _lower(heading) & {"event", "events"}):
        return False
    return any(map(_FIGURES[figure].fullmatch, _lower(heading)))


def _stage(size: str) -> int:
    """The people analysed come first, and those who were randomised last."""
    text = size.lower()
    return 0 if re.search(_ANALYSED, text) else 2 if re.search(_AT_THE_START, text) else 1


def _arms(headings: Sequence[str], figure: str) -> dict[frozenset[str], list[str]]:
    """The words of each arm, with its headings for this figure, the likeliest first."""
    arms: dict[frozenset[str], list[str]] = {}
    for heading in sorted((each for each in headings if _holds(each, figure)), key=_stage):
        words = _lower(heading) - {"non-events"}
        if arm := frozenset(word for word in words if not _FIGURES["n"].fullmatch(word)):
            arms.setdefault(arm, []).append(heading)
    if len(arms) <= 2:
        return arms
    # "N lost" and "Total dose" have no other figures to go with them.
    others = [_lower(heading) for heading in headings if not _holds(heading, figure)]
    return {arm: own for arm, own in arms.items() if any(arm < words for words in others)}


def has_several_sizes(headings: Sequence[str]) -> bool:
    """Whether an arm has its number analysed beside another."""
    arms = _arms(headings, "n").values()
    return len(arms) == 2 and any(_stage(own[0]) == 0 < _stage(own[-1]) for own in arms)


def guess_columns(headings: Sequence[str]) -> dict[str, str]:
    """A heading for each field that one seems to hold."""
    by_arm, guessed = _by_arm(headings), {}
    named = {figure_named(heading): heading for heading in reversed(headings)}
    for field, names in COLUMNS.items():
        is_wanted = field in ("name", "estimate", "low", "high") or (
            field[-2] == "_" and not by_arm
        )
        if is_wanted and (best := next((name for name in names if name in named), None)):
            guessed[field] = named[best]
    # Of a crude and an adjusted estimate, an interval is that of the one just before it.
    if (low := guessed.get("low")) and (place := headings.index(low)):
        before = headings[place - 1]
        guessed |= {"estimate": before} if figure_named(before) in COLUMNS["estimate"] else {}
        adjusted = [each for each in headings if re.match(r"(?i)adj", each)]
        own = next(filter(None, (limits_beside(each, headings) for each in adjusted)), {})
        guessed |= own and own | {"estimate": headings[headings.index(own["low"]) - 1]}
        if "estimate" not in guessed and MEASURE_LAST.search(before):
            guessed["estimate"] = before
    return guessed | by_arm


def _by_arm(headings: Sequence[str]) -> dict[str, str]:
    """Each arm is known by its column of sizes, or else by that of the people without the event."""
    anchor = "n" if _arms(headings, "n") else "rest"
    if len(arms := _arms(headings, anchor)) != 2:
        return {}

    def like_a_control(arm: frozenset[str]) -> tuple[bool, bool]:
        words = " ".join(arm)
        return bool(_CONTROL.search(words)), not _TREATED.search(words)

    guessed, taken = {}, {heading for own in arms.values() for heading in own}
    treated, control = sorted(arms, key=like_a_control)
    for mark, arm, other in [("t", treated, control), ("c", control, treated)]:
        guessed[f"{anchor}_{mark}"] = arms[arm][0]
        # "Drug plus diet deaths" has the words of the arm "Diet" too.
        own = [
            heading
            for heading in headings
            if heading not in taken and arm <= (words := _lower(heading))
            if not (other - arm) & words
        ]
        # The heading of a standard error says what it is, so it can stand for the SD.
        for figure, field in [("events", "events"), ("mean", "mean"), ("se", "sd"), ("sd", "sd")]:
            holding = [heading for heading in own if _holds(heading, figure)]
            exact = [each for each in holding if _lower(each) - arm - {"n"} == {"events"}]
            shares = [each for each in own if "%" in each and not re.search(r"\d ?%", each)]
            is_counted = figure == "events" and not any(_holds(each, "mean") for each in own)
            if len(holding := exact or holding or shares * is_counted) == 1:
                guessed[f"{field}_{mark}"] = holding[0]
    if guessed.keys() >= {"mean_t", "sd_t", "mean_c", "sd_c"}:
        return {field: each for field, each in guessed.items() if not field.startswith("events")}
    return guessed


def plain_columns(headings: Sequence[str]) -> dict[str, str]:
    """The guess, if it is none: each heading is an arm and a figure, and one arm is a control."""
    guessed = _by_arm(headings)
    size = "rest" if "rest_t" in guessed else "n"
    arms = {mark: _lower(guessed.get(f"{size}_{mark}", "")) - _PLAIN_FIGURES for mark in "tc"}
    is_plain = all(
        _lower(guessed[key]) - _PLAIN_FIGURES == arms[key[-1]]
        and _lower(guessed[key]) & _PLAIN_FIGURES
        for key in guessed
    )
    control = (w for w in _words(guessed.get(f"{size}_c", "")) if w.lower() not in _PLAIN_FIGURES)
    has_one = _PLAIN_CONTROL.fullmatch(" ".join(control)) and not _CONTROL.search(
        " ".join(arms["t"])
    )
    sizes = _arms(headings, size).values()
    is_tied = any(own[1:] and _stage(own[0]) == _stage(own[1]) for own in sizes)
    return guessed if is_plain and has_one and not is_tied else {}


def is_a_control(arm: str) -> bool:
    return bool(_PLAIN_CONTROL.fullmatch(" ".join(_words(arm))))


def is_a_treatment(arm: str) -> bool:
    return bool(_TREATED.search(arm.lower())) and not _CONTROL.search(arm.lower())


def labels_from(columns: Mapping[str, str]) -> dict[str, str]:
    """The treatment, control and outcome, from the words that their headings share."""
    figure = "events" if "events_t" in columns else "mean"
    size = "n" if "n_t" in columns else "rest"

    def shared(one: str, other: str) -> list[str]:
        theirs = _lower(columns.get(other, ""))
        return [word for word in _words(columns.get(one, "")) if word.lower() in theirs]

    def label(words: list[str]) -> str:
        name = " ".join(words)[:60]
        return "" if name.lower() in _NAMELESS else _COMMON_NOUNS.get(name.lower(), name)

    treatment, control = (label(shared(f"{figure}_{mark}", f"{size}_{mark}")) for mark in "tc")
    of_arms = _lower(columns.get(f"{size}_t", "")) | {"mean", "average", *_WHEN}
    outcome = [word for word in shared(f"{figure}_t", f"{figure}_c") if word.lower() not in of_arms]
    arms = {"treatment": treatment, "control": control} if treatment != control else {}
    return arms | {"outcome": label(outcome)}
