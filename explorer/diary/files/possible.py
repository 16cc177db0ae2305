"""Which values count. Good days and bad days are the signal, so only the impossible is dropped."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from explorer.applet.words.numbers import grouped, significant
from explorer.diary.files.cells import MINUTES
from explorer.diary.files.choices import BLANK, DiaryChoices
from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.measures import Measure, measure_of
from explorer.diary.files.questions import NO_ROW, SKIP, WILD, ZEROS, Asks, Doubt, Question
from explorer.diary.files.rows import Ledger
from explorer.diary.files.values import is_tight, zeros_stand_apart
from explorer.diary.model.grammar import counted
from explorer.diary.model.record import Days, Flags, Series
from explorer.diary.model.scale import RATING_STEPS, bulk, fences, resolution
from explorer.evidence.likelihoods.curves import Floats

MOST_SHOWN = 6
# What forms and programs write for "no answer".
CODES = (-1, -9, -99, -999, -9999, 99, 999, 9999)
# People do rate a terrible day 11 out of 10, but not 34.
PAST_THE_SCALE = 1.5
# A flare may be a few times the usual bad day. A slipped decimal point makes ten.
FLARE = 5
FEWEST_TO_JUDGE = 8
_OF_ATTACKS = re.compile(r"(?i)trigger|duration")


@dataclass(kw_only=True)
class Screening:
    """Drops rows from `ledger`, and keeps what there is to say or to ask about them."""

    name: str
    measure: Measure
    numbers: Floats
    days: Days
    day_name: Callable[[int], str]
    ledger: Ledger
    choices: DiaryChoices
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def judgements(self) -> list[str]:
        """Which values were left out or doubted."""
        return self.notes + [doubt.note for doubt in self.doubts if doubt.note]

    def nothings(self, nones: Mapping[str, Flags]) -> None:
        """Zeros, and the rows of each word that may stand for one."""
        written = self.ledger.kept
        for word, rows in nones.items():
            self._nones(word, rows & (self.days != NO_DAY))
            written = written & ~rows
        self._zeros(written)

    def days_with_no_row(self, columns: list[str]) -> None:
        """A log of attacks has no row for a good day, and so no 0."""
        days, kept = np.unique(self.days[self.days != NO_DAY]), self.numbers[self.ledger.kept]
        if len(days) < FEWEST_TO_JUDGE or (kept <= 0).any() or self.measure.never_zero:
            return
        gaps = np.diff(days)
        # Entries on set days, or in runs with long breaks, are a diary kept now and then.
        is_scattered = len(np.unique(gaps)) > 3 and (gaps > 1).mean() > 1 / 3
        if is_scattered and any(measure_of(name).is_symptom for name in columns):
            evidence = (
                f"The file has rows for {len(days):,} of {np.ptp(days) + 1:,} days, and "
                f"“{self.name}” is never 0."
            )
            are_attacks = any(
                _OF_ATTACKS.search(name) or measure_of(name).is_attack for name in columns
            )
            if are_attacks and 2 * len(days) < np.ptp(days):
                # The two readings are of different things, even where their verdicts agree.
                raise Asks(evidence, NO_ROW, field="no row is zero")
            self.doubts.append(Doubt(evidence=evidence, question=NO_ROW, taken="False", done=""))

    def _nones(self, word: str, rows: Flags) -> None:
        if word == BLANK:
            # Days still to come are empty too, and a few gaps are only gaps.
            kept = self.days[self.ledger.kept]
            rows = rows & (self.days > kept.min()) & (self.days < kept.max())
            is_ticked = np.ptp(self.numbers[self.ledger.kept]) == 0
            rows &= ~np.isin(self.days, kept) & (is_ticked or rows.sum() > len(kept) / 4)
        if not rows.any():
            return
        is_gap = bool(np.isnan(self.numbers[rows]).all())
        days = shown_days(np.unique(self.days[rows]), self.day_name)
        answers = {"0": "Zero, or none that day" if word == BLANK else "Zero", SKIP: "Not recorded"}
        shown, subject = ("empty", "an empty cell") if word == BLANK else (f"“{word}”",) * 2
        doubt = Doubt(
            evidence=f"“{self.name}” is {shown} on {days}.",
            question=Question(
                choice="scores", about=word, text=f"What does {subject} mean?", answers=answers
            ),
            taken=SKIP if is_gap else "0",
            done=f"That was taken as {'not recorded' if is_gap else '0'}.",
            good_days=not is_gap,
        )
        if self.measure.is_symptom and not is_gap:
            self.notes.append(doubt.note)
        else:
            self.doubts.append(doubt)

    def _zeros(self, rows: Flags) -> None:
        measure, zeros = self.measure, rows & (self.numbers == 0)
        if not zeros.any() or self.choices.zeros == "real":
            return
        others = self.numbers[rows & ~zeros]
        # A tracker that was not worn counts no steps and no sleep.
        is_odd = measure.is_counted or (len(others) > 4 and zeros_stand_apart(others))
        below_scale = bool(measure.scale and measure.scale[0] > 0)
        if self.choices.zeros == "missing" or measure.zero_is_gap or self._is_vital(others):
            self.ledger.drop(zeros, "with 0, taken as not recorded")
        elif not measure.is_symptom and (below_scale or is_odd):
            days = np.unique(self.days[zeros])
            self.doubts.append(
                Doubt(
                    evidence=f"“{self.name}” is 0, unlike its other values, on "
                    f"{shown_days(days, self.day_name)}.",
                    question=ZEROS,
                    taken="real",
                    done="That was taken as a real zero.",
                    good_days=not is_tight(others),
                )
            )

    def impossible(self, unit: str, *, within_a_day: bool) -> None:
        """`within_a_day` is for the lengths of time of a daily record."""
        numbers, kept, measure = self.numbers, self.ledger.kept, self.measure
        if self.choices.wild == "real" or not kept.any():
            return
        low, high = -np.inf, np.inf
        if measure.scale:
            low, high = min(0, PAST_THE_SCALE * measure.scale[0]), PAST_THE_SCALE * measure.scale[1]
        elif within_a_day and measure.is_of_sleep and unit in MINUTES:
            low, high = 0, 24 * 60 / MINUTES[unit]
        elif measure.never_negative and (
            not measure.is_temperature or self._is_vital(numbers[kept])
        ):
            low = 0
        elif not unit and not measure.is_symptom and _is_a_share(numbers[kept]):
            high = 10
        outside = kept & ((numbers < low) | (numbers > high))
        # If many lie outside, it is the name that misleads.
        if outside.any() and outside.sum() <= kept.sum() / 5:
            self.ledger.drop(outside, "with an impossible value")
            shown = self._values(self.days[outside], numbers[outside])
            self.notes.append(f"Left out, because “{self.name}” cannot be so: {shown}.")

    def wild(self, daily: Series) -> None:
        """A lone value far from the rest may be a slip or a real bad day. Only its owner knows."""
        if self.choices.wild == "real" or len(daily.days) < FEWEST_TO_JUDGE:
            return
        if not (far := _far(daily.values, self.measure)).any():
            return
        shown = self._values(daily.days[far], daily.values[far])
        evidence = f"Far from the other values of “{self.name}”: {shown}."
        if self.choices.wild == "missing":
            self.ledger.drop(np.isin(self.days, daily.days[far]), "left out as mistakes")
            self.notes.append(f"{evidence} You chose to leave such values out.")
        else:
            done = "Such values were taken as real."
            self.doubts.append(Doubt(evidence=evidence, question=WILD, taken="real", done=done))

    def _is_vital(self, values: Floats) -> bool:
        """The weather's temperature passes through 0; a body's stays near 37."""
        is_weather = self.measure.is_temperature and not (len(values) and bulk(values)[0] > 28)
        return self.measure.never_zero and not is_weather

    def _values(self, days: Days, values: Floats) -> str:
        first = np.argsort(days)[:MOST_SHOWN]
        each = [f"{grouped(significant(values[i], 4))} ({self.day_name(days[i])})" for i in first]
        return ", ".join(each) + f" and {len(days) - len(each):,} more" * (len(days) > len(each))


def shown_days(days: Days, name: Callable[[int], str]) -> str:
    names = ", ".join(map(name, days[:MOST_SHOWN].tolist()))
    if len(days) == 1:
        return names
    return f"{counted(len(days), 'day')}: {names}{' and others' * (len(days) > MOST_SHOWN)}"


def _is_a_share(values: Floats) -> bool:
    """Fractions from about 0 to 1, but for a slip or two that are far beyond."""
    inside, beyond = values[(values >= 0) & (values <= 1)], values[np.abs(values) > 2]
    is_known = len(inside) >= max(2 * FEWEST_TO_JUDGE, 0.85 * len(values))
    is_lone = len(beyond) <= lone(len(values)) and bool((beyond > 10).all())
    return is_known and is_lone and len(np.unique(inside)) > 4


def lone(count: int) -> float:
    """The most of `count` values that may be slips, and not a group of their own."""
    return max(2, count / 40)


def _far(values: Floats, measure: Measure) -> Flags:
    """A few values beyond the fences, or any number of one code for "no answer"."""
    coded = np.isin(values, CODES)
    rest = values[~coded]
    if len(rest) < FEWEST_TO_JUDGE / 2:
        return np.zeros(len(values), dtype=bool)
    low, high = fences(rest)
    if rest.min() >= 0:
        # By their square roots as well, so that a long tail is not called far.
        high = max(high, fences(np.sqrt(rest))[1] ** 2)
    # No step of a 0 to 10 rating is far, however rare.
    middle, reach = np.median(rest), RATING_STEPS * resolution(rest) * (1 + 1e-6)
    low, high = min(low, middle - reach), max(high, middle + reach)
    if measure.is_symptom:
        low, high = min(low, 0), max(high, FLARE * bulk(rest)[1])
    if measure.scale and measure.scale[0] <= bulk(rest)[0] <= bulk(rest)[1] <= measure.scale[1]:
        low, high = min(0, measure.scale[0]), measure.scale[1]
    far = ((values < low) | (values > high)) & (values != 0)
    coded &= far | ((values < 0) & (rest.min() >= 0))
    far &= ~coded
    return np.asarray(coded | (far & (far.sum() <= lone(len(values)))))
