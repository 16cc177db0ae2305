"""Words such as mild and severe: their usual scores, and the order that any scores must keep."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from explorer.diary.files.apps import APPS
from explorer.diary.files.choices import BLANK
from explorer.diary.files.measures import Measure
from explorer.diary.files.questions import Asks, score_for
from explorer.tables.reading import listed

YES = ["yes", "y", "true", "on", "ja", "oui", "sí", "si", "x", "✓", "✔", "taken", "with"]
NO = ["no", "n", "false", "off", "nein", "non", "nee", "not taken", "without", "✗", "✘"]
# The first scale that has every word in a column scores it.
WORD_SCALES: list[dict[str, float]] = [
    dict.fromkeys(YES, 1) | dict.fromkeys(NO, 0),
    {"bad": 0, "good": 1},
    *(dict(app.words) for app in APPS if app.words),
    {"awful": 1, "terrible": 1, "bad": 2, "ok": 3, "okay": 3, "neutral": 3, "good": 4, "great": 5},
    {"very poor": 0, "poor": 1, "fair": 2, "good": 3, "excellent": 4},
    {"none": 0, "mild": 1, "moderate": 2, "severe": 3, "very severe": 4},
    {"none": 0, "low": 1, "medium": 2, "high": 3},
    {"none": 0, "mild": 1, "moderate": 2, "bad": 3, "very bad": 4},
]
# Words between two signs may come in any order.
ORDERS = [
    "none < mild, slight < moderate, medium < bad, severe < very bad, very severe, unbearable",
    "none < mild, slight < moderate, medium < bad < awful, terrible",
    "awful, terrible, very bad, very poor < bad, poor < meh, ok, okay, fair, neutral < good "
    "< very good, great, excellent, rad",
    "none < very low < low < medium, moderate < high < very high",
    "never < rarely < sometimes < often < always",
]
NONE = "none"
Scores = dict[str, float | None]


class Unscored(Asks):
    """A column of words needs a number for each. `guesses` has those that could be guessed."""

    def __init__(self, why: str, guesses: Scores, asked: list[str]) -> None:
        super().__init__(why, *map(score_for, asked), field="scores")
        self.guesses = guesses


def crosses(marks: Iterable[str]) -> set[str]:
    """An x is a yes by itself, and a no beside a tick."""
    return {"x"} if {"✓", "✔"} & set(marks) else set()


def word_scores(words: set[str], name: str, given: Scores, measure: Measure) -> Scores:
    scale = max(WORD_SCALES, key=lambda each: len(words - {NONE} & each.keys()))
    scale = scale | dict.fromkeys(crosses(words), 0)
    unknown = words - given.keys() - scale.keys()
    # Among moods, "None" is a gap. Among a symptom's words, or one's own, it may be the best day.
    if words - {NONE} <= scale.keys() and not measure.is_symptom:
        unknown -= {NONE}
    guesses = {word: given.get(word, scale.get(word)) for word in sorted(words)}
    if unknown:
        why = f"{name} holds words; give each a score, including {listed(sorted(unknown))}"
        raise Unscored(why, guesses, sorted(unknown))
    return guesses


def _ranks(order: str) -> dict[str, int]:
    steps = enumerate(order.split(" < "))
    return {word: rank for rank, words in steps for word in words.split(", ")}


def in_order(words: Iterable[str]) -> list[str]:
    """By the order that has most of them. The rest follow by the alphabet."""
    known = set(words)
    ranks = max(map(_ranks, ORDERS), key=lambda each: len(known & each.keys()))
    return sorted(known, key=lambda word: (ranks.get(word, len(ranks)), word))


def require_order(scores: Scores, name: str) -> None:
    """Scores may run up or down a known order, and may tie, but cannot do both."""
    for order in ORDERS:
        placed = [
            (rank, word, score)
            for word, rank in _ranks(order).items()
            if (score := scores.get(word)) is not None
        ]
        steps = [b[2] - a[2] for a, b in combinations(placed, 2) if a[0] < b[0]]
        if min(steps, default=0) < 0 < max(steps, default=0):
            shown = ", ".join(f"{word} = {score:g}" for _, word, score in placed)
            raise Unscored(
                f"the scores for {name} are out of order: {shown}. Make them rise, or fall, "
                "from each of these words to the next",
                scores,
                [word for _, word, _ in placed],
            )


def scores_sentence(scores: Mapping[str, float | None]) -> str:
    scored = sorted((score, word) for word, score in scores.items() if score is not None)
    shown = ", ".join(f"{'empty' if w == BLANK else w} = {score:g}" for score, w in scored)
    return shown and f"Words were scored: {shown}."
