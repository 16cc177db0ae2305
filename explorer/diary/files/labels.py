"""Which of a column's labels mean with and without, and what sentences call them."""

import re
from collections.abc import Sequence

from explorer.diary.files.apps import APPS
from explorer.diary.files.choices import BLANK, EVERY_OTHER, DiaryChoices
from explorer.diary.files.exports import words_of
from explorer.diary.files.questions import SIDES, Asks, Question
from explorer.diary.files.rows import label_of
from explorer.diary.files.word_scores import NO, YES, crosses
from explorer.errors import InputError
from explorer.tables.numbers import is_missing
from explorer.tables.reading import listed

ON_LABELS, OFF_LABELS = {*YES, "1", "done"}, {*NO, "0", "skipped", "missed", "forgot", BLANK}
_PLAIN_COLUMNS = {"condition", "treatment", "value", "phase", "group", "arm", "on"}
_PLAIN_COLUMNS |= {app.condition for app in APPS if app.condition}
_NEITHER = re.compile(r"wash[- ]?out|run[- ]?in")
# A yes under such a heading is a day without.
_MISSED = re.compile(r"\b(?:missed|skipped|forgot(?:ten)?)(?: (?:to take|my|the|an?)\b)*")
_TAKING = re.compile(
    r"(?i)^(?:did (?:i|you) |i )?(?:took|taken?|used?|had|wore|wear|drank|ate)\b(?: (?:my|it)\b)?|"
    r"^on (?!call|duty|leave|holiday|time|shift)(?=\w)|"
    r"(?: (?:taken|used|worn))?(?: (?:today|last night))?$"
)
# A heading may be a verb, around which no sentence can be built.
_NOUNS = {"slept": "sleep", "woke": "waking", "woke up": "waking", "swam": "swimming"}
_NOUNS |= {"ran": "running", "walked": "walking", "cycled": "cycling", "fasted": "fasting"}
_NOUNS |= {"meditated": "meditating", "exercised": "exercising", "stretched": "stretching"}
_KINDS = {"regular", "normal", "decaf", "high", "low", "early", "late", "new", "old"}
MOST_LABELS = 12


def sides_of(
    labels: dict[str, tuple[str, int]], column: str, choices: DiaryChoices
) -> tuple[set[str], set[str]]:
    on, off, ignored = (
        {label_of(each) for each in given}
        for given in (choices.treated, choices.reference, choices.ignore)
    )
    shown = ", ".join(
        f"“{spelling:.60}” ({count:,})" for spelling, count in list(labels.values())[:12]
    )
    if not off:
        answers = {spelling: spelling for spelling, _ in list(labels.values())[:MOST_LABELS]}
        raise Asks(
            f"say which label of {column} to compare against: {shown}",
            Question(
                choice="reference",
                text="Compare against",
                answers=answers,
                typed="LABEL" * (not answers),
            ),
            field="reference",
        )
    if on & off:
        raise InputError("a label cannot be both the treatment and the reference", field="treated")
    marks = {label: mark_of(label) for label in labels if label not in on | off | ignored}
    if off <= {"no", "n"} and not on and set(marks.values()) <= {"yes", "y", "no", "n", BLANK}:
        # One person may spell them in several ways.
        off |= {label for label, mark in marks.items() if mark in ("no", "n")}
        on = {label for label, mark in marks.items() if mark in ("yes", "y")}
    if on == {EVERY_OTHER}:
        on = {label for label in labels if label not in off | ignored and not _is_gap(label)}
    others = [label for label in labels if label not in on | off | ignored]
    named = [label for label in others if not _is_gap(label)]
    if not named and not on:
        named = [label for label in others if label == "none"]
    if not off & labels.keys() and len(named) + len(on) > 1:
        raise InputError(
            f"{column} has no {listed(choices.reference)}; its labels are {shown}",
            field="reference",
        )
    if len(named) > (0 if on else 1):
        # The one that is likeliest to be the treatment is not asked about.
        odd = named if on else sorted(named, key=lambda label: bool(_NEITHER.search(label)))[1:]
        raise Asks(
            f"{column} has more than two labels: {shown}. Say whether "
            f"{listed([labels[label][0] for label in odd])} counts as the treatment, as the "
            "reference, or is to be ignored",
            *(side_for(label, *labels[label]) for label in odd[:MOST_LABELS]),
            field="condition",
        )
    return on or set(named), off


def side_for(label: str, spelling: str, count: int) -> Question:
    text = f"“{spelling:.60}” ({count:,} row{'s' * (count != 1)}) is"
    return Question(choice="side", about=label, text=text, answers=SIDES)


def _is_gap(label: str) -> bool:
    return label in (BLANK, "unknown") or is_missing(label)


def mark_of(label: str) -> str:
    """The "yes" of "yes (late)"."""
    return re.sub(r"^(yes|no)(?: ?[(,]| -).*", r"\1", label)


def guess_sides(labels: Sequence[str], column: str = "") -> dict[str, str]:
    """For each label, "treated", "reference", "ignore", or "" where there is no good guess."""
    usual = re.compile(r"(no|none|control|placebo|baseline|before|usual|normal|sugar|decaf|a)\b.*")
    named = [label for label in labels if not _is_gap(label)]
    if len(arms := [label for label in named if not _NEITHER.search(label)]) > 1:
        named = arms
    if len(named) == 1:
        named += [label for label in labels if label == "none"]
    if len(named) == 1 and named[0] not in OFF_LABELS and BLANK in labels:
        named.append(BLANK)
    off = [
        label for label in named if label in OFF_LABELS | crosses(named) or usual.fullmatch(label)
    ]
    if len(off) == len(named) == 2:
        # Beside "normal", "no dairy" is what was tried.
        off = [label for label in off if re.match("usual|normal|baseline|before|control", label)]
    rest = [label for label in named if label not in off]
    on = (
        rest if len(rest) == 1 and off else [label for label in rest if mark_of(label) in ON_LABELS]
    )
    if _MISSED.search(words_of(column)) and set(named) <= ON_LABELS | OFF_LABELS:
        on, off = off, on
    return {
        label: "reference"
        if label in off
        else "treated"
        if label in on
        else ""
        if label in named
        else "ignore"
        for label in labels
    }


def names_of(column: str, spellings: list[list[str]]) -> tuple[str, str]:
    on, off = ({mark_of(label_of(spelling)) for spelling in side} for side in spellings)
    name = plain_name(column)
    if _MISSED.search(name) and on <= OFF_LABELS and off <= ON_LABELS:
        missed = _MISSED.sub("", name).strip()
        return f"the {missed}" if missed else "the treatment", "going without"
    if on <= ON_LABELS and off <= OFF_LABELS | crosses(on):
        name = _TAKING.sub("", name).strip()
        is_vague = not name or name in _PLAIN_COLUMNS or is_a_question(name)
        return "the treatment" if is_vague else name, "going without"
    treatment, control = (
        f"{name} {text}"
        if label_of(text) in ON_LABELS | OFF_LABELS or len(text) < 3 or text[0].isdigit()
        else f"{mid_sentence(text)} {name}"
        if label_of(text) in _KINDS and name not in _PLAIN_COLUMNS
        else mid_sentence(_TAKING.sub("", text).strip() or text)
        for text in map(_either, spellings)
    )
    return treatment, control


def _either(spellings: list[str]) -> str:
    if len(spellings) > 2 and all(map(str.isdecimal, spellings)):
        return f"{min(spellings, key=int)} to {max(spellings, key=int)}"
    return " or ".join(spellings) or "other"


def is_a_question(name: str) -> bool:
    """As a form's headings are. No sentence can be built around one."""
    return bool(re.match(r"(?i)how |(?:did|do|have|were|are|was|am) (?:you|i)\b|rate your ", name))


def mid_sentence(text: str) -> str:
    return re.sub(r"\b[A-Z](?=[a-z])", lambda capital: capital[0].lower(), text)[:80]


def plain_name(column: str) -> str:
    """A column's name as it would stand mid-sentence, without its unit."""
    aside = r"\??\s*[(\[][^)\]]*[)\]]\??$|\s*[%?]$|,? (?:[01] ?(?:-|to) ?|out of |/)(?:5|10+)$"
    bare = re.sub(aside, "", column) or column
    name = mid_sentence(bare) if " " in bare or bare.isupper() else words_of(bare)[:80]
    return _NOUNS.get(name, name)
