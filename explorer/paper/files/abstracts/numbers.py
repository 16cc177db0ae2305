"""Numbers as abstracts print them: in figures or words, with their units."""

import re
from dataclasses import dataclass

WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)|\d{1,12}(?!\d))"
UNSIGNED = rf"(?:{WHOLE}(?:\.\d{{1,12}})?|\.\d{{1,12}})"
NUMBER = rf"[-+]?(?:(?:US|A|CA)?[£$€] ?-?)?{UNSIGNED}"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
    | {"none": 0, "no": 0}
)
_IN_WORDS = rf"(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL.split()[1:10])}))?"
_UNDER_100 = rf"(?:{_IN_WORDS}|{_SMALL.replace(' ', '|')})\b"
COUNT = rf"(?:{WHOLE}|{_UNDER_100}(?:[- ]hundred(?:(?: and)?[- ]{_UNDER_100})?)?|(?:none|no)\b)"

POINTS = r"%?[- ]?(?:percent(?:age)?[- ]points?|%[- ]?points?|pp\b|p\.p\.)"
_UNIT = re.compile(
    rf"(?P<points>{POINTS})|%|/100{{1,4}}\b|"
    r"[ -]?(?:mm ?Hg|cm ?H2O|°C?|(?:fewer |"
    r"more )?(?:[a-z]{3,12} )?per [\d,]{3,7}(?: [a-z]+[- ]years)?|"
    r"(?:[mµμnpkd]?(?:g|mol|L|l|m|IU|U|Eq)|cm|kcal|beats|breaths|steps|points?|units?|letters|"
    r"bpm|dB|ms|s|sec(?:ond)?s?|min(?:ute)?s?|h|hrs?|hours?|d|days?|weeks?|wk|mo|months?|y|years?|"
    r"lbs?|pounds|degrees|events|episodes|visits|cells|logMAR|QALYs?|servings|drinks)"
    r"(?:(?:/| per )(?:1\.73 ?)?[A-Za-zµμ]{1,10}[23²³]?){0,3})(?![\w-])"
)


@dataclass(frozen=True)
class PrintedNumber:
    """A number in a sentence. `end` is after its unit."""

    printed: str
    unit: str
    start: int
    end: int

    @property
    def value(self) -> float:
        return value_of(self.printed)


def value_of(printed: str) -> float:
    size = float(re.sub(r"[^\d.]", "", printed))
    return -size if "-" in printed and size else size


def count_of(printed: str) -> int:
    if printed[0].isdigit():
        return int(printed.replace(",", ""))
    hundreds, _, rest = printed.casefold().rpartition("hundred")
    return 100 * _sum_of(hundreds) + _sum_of(rest)


def _sum_of(words: str) -> int:
    return sum(_WORD_VALUES.get(word, 0) for word in re.split("[- ]", words))


def last_place(printed: str) -> float:
    """The value of the last printed digit."""
    return float(10 ** -len(printed.partition(".")[2]))


def figure_at(text: str, start: int, end: int) -> PrintedNumber:
    printed = text[start:end]
    if currency := re.search("[£$€]", printed):
        return PrintedNumber(printed, currency[0], start, end)
    unit = _UNIT.match(text, end)
    if unit is None:
        return PrintedNumber(printed, "", start, end)
    name = "percentage points" if unit["points"] else unit[0].strip(" -")
    return PrintedNumber(printed, re.sub("^/", "per ", name), start, unit.end())


def agrees_with_percentage(events: int, people: int, printed: str, slack: float = 1) -> bool:
    """A `slack` of one last digit allows for a percentage that was cut short, not rounded."""
    return people > 0 and abs(100 * events / people - value_of(printed)) <= slack * last_place(
        printed
    )


def people_giving(events: int, share: str) -> list[int]:
    """The numbers of people, near the likeliest, of whom `events` are this percentage."""
    near = round(100 * events / value_of(share))
    sizes = range(max(near - 2, events), near + 3)
    return [n for n in sizes if agrees_with_percentage(events, n, share, 0.51)]
