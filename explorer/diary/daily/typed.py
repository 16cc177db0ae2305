"""What a typed score means. The usual range settles that where it can, and else the person does."""

from dataclasses import dataclass

from explorer.applet.view.markup import message_of
from explorer.applet.words.numbers import is_digits, plain_number, typed_number
from explorer.diary.daily.records import Scoring, Tracked
from explorer.diary.daily.scores import typed_score
from explorer.errors import InputError

HOW_TO_TYPE_SLEEP = "Type the hours, such as 3.5 or 7:20"
WHICH_ONE = "Tap the one you mean"
UNUSUAL = "That is far from usual. If it is right, tap it here"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
# These may be cut short. Any other word, such as "or" or "half", changes what the figures mean.
WORDS_OF_SLEEP = " hours hrs minutes mins and about ish"
MINUTES_A_DAY = 1440
# From so many scores on, the middle half of them counts as usual too.
FEWEST_OWN_SCORES = 3
# Less than this share of a low day looks like a number that lost a digit.
SLIVER = 0.2


@dataclass(frozen=True, kw_only=True)
class Typed:
    """The score to keep; or why there is none, with any scores that it may have meant."""

    score: str = ""
    fault: str = ""
    offers: list[str]


def read_typed(trial: Tracked, date: str, typed: str) -> Typed:
    """Days that had no plan keep whatever was typed."""
    text = typed.strip()
    if text == "" or trial.scoring.kind == "text":
        return Typed(score=text, offers=[])
    usual = usual_range(trial, date)
    try:
        meanings = meanings_of(trial.scoring, text.lower(), len(usual) > 0)
    except InputError as error:
        return Typed(fault=message_of(error), offers=[])
    near = [each for each in meanings if not is_far(typed_number("", each), usual)]
    inside = [each for each in near if is_inside(typed_number("", each), usual)]
    for fitting in [inside, near]:
        if len(fitting) == 1:
            return Typed(score=fitting[0], offers=[])
    return Typed(fault=WHICH_ONE if len(meanings) > 1 else UNUSUAL, offers=meanings)


def usual_range(trial: Tracked, date: str) -> list[float]:
    """That of the plan and of the other days. It is empty where neither says."""
    scores = [trial.days[each].score for each in trial.days.keys() if each != date]
    own = sorted([typed_number("", each) for each in scores if each != ""])
    ends = [each for each in trial.scoring.usual or []]
    if len(own) >= FEWEST_OWN_SCORES:
        ends.extend([own[(len(own) + 1) // 4], own[len(own) - 1 - (len(own) + 1) // 4]])
    return [min(ends), max(ends)] if len(ends) > 0 else []


def is_inside(value: float, usual: list[float]) -> bool:
    return len(usual) > 0 and usual[0] <= value and value <= usual[1]


def is_far(value: float, usual: list[float]) -> bool:
    if len(usual) == 0:
        return False
    low, high = usual[0], usual[1]
    reach = max(high - low, abs(high) / 10)
    return value < low - reach or value > high + reach or (low > 0 and value < SLIVER * low)


def meanings_of(scoring: Scoring, text: str, has_range: bool) -> list[str]:
    """One or more scores, as they are kept."""
    if scoring.kind == "sleep":
        minutes = [round(each) for each in minutes_meant(text) if each <= MINUTES_A_DAY]
        if len(minutes) == 0:
            raise InputError(HOW_TO_TYPE_SLEEP)
        numbers = [plain_number(each, 9) for each in minutes]
    else:
        numbers = numbers_meant(text if scoring.ends is None else top_of(text), has_range)
    scores, fault = [], ""
    for number in numbers:
        try:
            score = typed_score(scoring, number)
        except InputError as error:
            fault = message_of(error)
            continue
        if score not in scores:
            scores.append(score)
    if len(scores) == 0:
        raise InputError(fault)
    return scores


def top_of(text: str) -> str:
    """Of a blood pressure such as 120/80, "120 over 80" or 80/120; or the 7 of 7/10."""
    parts = [each.strip() for each in text.replace(" over ", "/").split("/")]
    if len(parts) > 2:
        raise InputError("Type one reading, or their average")
    is_pressure = len(parts) == 2 and is_digits(parts[0]) and is_digits(parts[1])
    is_backwards = is_pressure and len(parts[0]) == 2 and len(parts[1]) == 3 and parts[1] != "100"
    return parts[1] if is_backwards else parts[0]


def numbers_meant(text: str, has_range: bool) -> list[str]:
    """A comma or a point before three digits may mark thousands or decimals."""
    for mark in [" ", ",", "."]:
        groups = text.split(mark)
        lead, last = groups[0].lstrip("+-"), groups[-1].replace(",", ".").split(".")
        threes = [each for each in groups[1:-1] + [last[0]] if len(each) == 3 and is_digits(each)]
        leads = is_digits(lead) and len(lead) <= 3 and lead[0] != "0"
        if leads and len(groups) > 1 and len(threes) == len(groups) - 1:
            whole = "".join(groups)
            if mark == " " or len(groups) > 2 or len(last) > 1:
                return [whole]
            return [whole, ".".join(groups)] if mark == "," or has_range else [text]
    return [text]


def minutes_meant(text: str) -> list[float]:
    """From "7.5", "7:20", "7h 20", "7 20" or "440 min". "720" and "7.20" may mean two things."""
    marked = text.replace(" and a half", "½").replace(" ½", "½").replace("½", ".5")
    marked = marked.replace(",", ".")
    words = "".join([each if each in LETTERS else " " for each in marked]).split(" ")
    if len([each for each in words if f" {each}" not in WORDS_OF_SLEEP]) > 0:
        return []
    spaced = "".join([" " if each in LETTERS + ":" else each for each in marked])
    parts = [each for each in spaced.split(" ") if each != ""]
    if len([each for each in parts if not is_digits("".join(each.split(".")))]) > 0:
        return []
    numbers = [typed_number("This", each) for each in parts]
    if len(parts) != 1:
        is_clock = len(parts) == 2 and is_digits(parts[0]) and is_digits(parts[1])
        return on_the_clock(numbers[0], numbers[1]) if is_clock else []
    if "m" in text and "h" not in text:
        return numbers
    if is_digits(marked) and len(marked) > 2:
        return numbers + on_the_clock(numbers[0] // 100, numbers[0] % 100)
    pieces = parts[0].split(".")
    if len(pieces) == 2 and pieces[0] != "" and len(pieces[1]) == 2:
        clock = on_the_clock(typed_number("", pieces[0]), typed_number("", pieces[1]))
        return [60 * numbers[0]] + clock
    return [60 * numbers[0]]


def on_the_clock(hours: float, minutes: float) -> list[float]:
    return [60 * hours + minutes] if minutes < 60 else []
