"""What a diary cannot settle by itself, as data that the page, commands and API each can ask."""

from dataclasses import dataclass, field, replace
from typing import Any

from explorer.diary.model.assignment import Query
from explorer.errors import InputError

SKIP = "skip"
TOGETHER = "(all together)"
SIDES = {"treated": "With it", "reference": "Without it", "ignore": "Leave these out"}


@dataclass(frozen=True, kw_only=True)
class Question(Query):
    """`choice` is a field of `DiaryChoices`, or "side" for the three that place a label."""

    answers: dict[str, str] = field(default_factory=dict)
    # The word, label, date or column in question, where the choice holds an answer for each.
    about: str = ""
    # What to type, such as "NUMBER", where the answers are not all listed.
    typed: str = ""

    def choices(self, answer: str) -> dict[str, Any]:
        """The fields of `DiaryChoices` that give this answer."""
        if self.choice == "side":
            return {answer: (self.about,)}
        if answer == TOGETHER:
            return {"together": (self.about,)}
        if self.about:
            return {self.choice: {self.about: None if answer == SKIP else answer}}
        return {self.choice: answer}

    def ways(self, most: int = 6) -> list[dict[str, Any]]:
        """A few ways to answer, the last of those listed among them."""
        answers = [*filter(None, [self.typed]), *self.answers]
        return [self.choices(each) for each in [*answers[:-1][: most - 1], answers[-1]]]


class Asks(InputError):
    """Reading stops until `questions` are answered. The message says why."""

    def __init__(self, why: str, *questions: Question, field: str = "") -> None:
        # A statement alone would leave a command's user wondering what is wanted.
        super().__init__(f"{why} {questions[0].text}" if why.endswith(".") else why, field=field)
        self.why, self.questions = why, questions
        keywords = (
            f"{name}={value!r}"
            for question in questions[:3]
            for way in question.ways()
            for name, value in way.items()
        )
        self.add_note(f"Answer with {' or '.join(keywords)}")


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A question that is put only if another answer than `taken` would change the verdict."""

    evidence: str
    question: Question
    taken: str
    # What was done, for the account, unless that says so already.
    done: str
    # Where lower is better these are the good days, and there is nothing to ask.
    good_days: bool = False

    @property
    def note(self) -> str:
        return f"{self.evidence} {self.done}" * bool(self.done)

    def asked(self) -> Asks:
        name = self.question.choice.replace("_", " ")
        return Asks(f"{self.evidence} The verdict depends on it.", self.question, field=name)


COMBINE = Question(
    choice="combine",
    text="What should be done with several rows on one day?",
    answers={"mean": "Average them", "sum": "Add them up"}
    | {how: f"Take the {how}" for how in ("first", "last", "highest", "lowest", "longest")},
)
SEVERAL_COLUMNS = Question(
    choice="columns",
    text="What should be done with several columns?",
    answers={"mean": "Average them", "sum": "Add them up"},
)
COLONS = Question(
    choice="colons",
    text="What does a value such as 8:32 mean?",
    answers={
        "h:mm": "8 hours 32 minutes",
        "m:ss": "8 minutes 32 seconds",
        "clock": "A time of day, which may be in the evening",
        "24-hour": "A time on a 24-hour clock, so in the morning",
    },
)
ZEROS = Question(
    choice="zeros", text="What does a 0 mean?", answers={"real": "Zero", "missing": "Not recorded"}
)
NO_ROW = Question(
    choice="no_row_is_zero",
    text="What does a day with no row mean?",
    answers={"True": "There was none that day", "False": "It was not recorded"},
)
WILD = Question(
    choice="wild",
    text="Are the values that lie far from the rest real?",
    answers={"real": "Yes: keep them", "missing": "No: leave them out"},
)
TWO_UNITS = Question(
    choice="two_units",
    text="Are some values in another unit?",
    answers={"yes": "Yes: convert them", "no": "No: they are right as they are"},
)
HIDDEN = Question(
    choice="hidden_rows",
    text="Should rows that are hidden or struck out count?",
    answers={"count": "Yes: count them", "skip": "No: leave them out"},
)
DATE_ORDER = Question(
    choice="date_order",
    text="In which order are the dates written?",
    answers={"day-first": "Day, month", "month-first": "Month, day", "year-first": "Year first"},
)
SWAPPED = Question(
    choice="swapped_dates",
    text="Did a spreadsheet swap some days and months?",
    answers={"yes": "Yes: swap them back", "no": "No: the dates are right"},
)
CLOCKS = Question(
    choice="clocks",
    text="Did your clocks change for summer or winter?",
    answers={
        "unchanged": "No",
        "europe": "Yes, in Europe",
        "north-america": "Yes, in North America",
        "australia": "Yes, in Australia",
        "new-zealand": "Yes, in New Zealand",
    },
)
DECIMAL = Question(
    choice="decimal",
    text="Do decimals follow a point or a comma?",
    answers={".": "A point: 1.234 is just over one", ",": "A comma: 1.234 is over a thousand"},
)
MEDICINE = Question(
    choice="medicine",
    text="What does that column of medicine record?",
    answers={"treatment": "The treatment that I was testing", "other": "Some other medicine"},
)
TAG_IN_WORDS = Question(
    choice="tag_in_words",
    text="Were the days that name it among other words with it too?",
    answers={"yes": "Yes: with it", "no": "No: without it"},
)
# How the outcome is read. Each may also be answered before it is asked.
ABOUT_READING = (
    COMBINE,
    SEVERAL_COLUMNS,
    COLONS,
    NO_ROW,
    ZEROS,
    WILD,
    TWO_UNITS,
    HIDDEN,
    DECIMAL,
    DATE_ORDER,
    SWAPPED,
    CLOCKS,
    MEDICINE,
)
BETTER = Question(
    choice="better",
    text="Which is better?",
    answers={"higher": "Higher (or yes)", "lower": "Lower (or no)"},
)
NIGHT = Question(
    choice="lag",
    text="When would an effect show?",
    answers={
        "0": "In the night with the same date",
        "1": "In the next one (as after an evening dose)",
    },
)


def only_of(question: Question, *answers: str) -> Question:
    return replace(question, answers={each: question.answers[each] for each in answers})


def score_for(word: str) -> Question:
    return Question(
        choice="scores",
        about=word,
        text=f"Score for “{word}”",
        answers={SKIP: "Leave it out"},
        typed="NUMBER",
    )


def date_for(cell: str) -> Question:
    return Question(
        choice="date_of",
        about=cell,
        text=f"Date for “{cell:.60}”",
        answers={SKIP: "Leave it out"},
        typed="DATE",
    )
