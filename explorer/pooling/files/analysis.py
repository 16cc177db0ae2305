"""One outcome's trials as a file gave them, before the reader has said how to read them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from explorer.errors import InputError
from explorer.evidence.collection import Collection, require_poolable_number
from explorer.evidence.event_names import event_of, is_death
from explorer.evidence.likelihoods.summaries import is_lopsided
from explorer.evidence.results import RATIOS, Cases, Counts, Estimate, Means, ReportedResult
from explorer.evidence.study import Study
from explorer.pooling.combining import combine, distinct_ids, with_arms_swapped
from explorer.pooling.files.directions import OTHER_WAY
from explorer.pooling.files.doubts import Doubt, Question, questions_from
from explorer.pooling.files.odd_rows import OddRows, RowFigures, odd_rows, restated
from explorer.pooling.files.repeats import ANSWERS, counted_once, repeats_among
from explorer.pooling.files.trial_columns import UnknownColumns
from explorer.pooling.files.word_columns import BAD_EVENT, GOOD_EVENT
from explorer.tables.reading import folded, listed

NO_OUTCOME = "not named"
WHICH_OUTCOME = (
    "The rows come under several outcomes or headings. Which do you want to pool? Choose more than "
    "one only if they measure the same thing."
)
_READ_AS = {"fractions": "fractions", "logs": "logs", "ses": "means with standard errors"}


class NotSaid(InputError):
    """Nothing is wrong with the file, but its reader must answer `question`."""

    def __init__(self, name: str, question: str, answers: Sequence[str] = ()) -> None:
        how = f" Answer with --{name.replace('_', '-')} {' or '.join(answers)}." * bool(answers)
        super().__init__(f"{name} is needed. {question}{how}", field=name)
        self.question = question


class Unanswered(NotSaid):
    def __init__(self, questions: Sequence[Question]) -> None:
        asked = (
            f"\n  {each.text} Answer with --answer {each.key}={' or '.join(each.answers)}."
            for each in questions
        )
        super().__init__("answer", f"Only you can say:{''.join(asked)}")


@dataclass(frozen=True, kw_only=True)
class TrialRow:
    """`results` holds each form in which the row gives its result, the arms' own figures first."""

    name: str
    results: tuple[ReportedResult, ...]
    year: int | None = None
    measure: str | None = None
    # Measures as which its estimate cannot be read, and why.
    not_as: Mapping[str, str] = field(default_factory=dict)
    # Its estimate is as statistical software holds it: a log for a ratio, a fraction for risks.
    as_modelled: bool = False
    better: str | None = None
    unit: str = ""
    outcome: str = ""
    # The questionnaire or other instrument.
    scale: str = ""
    # A note that leaves it open whether its spreads are SDs or standard errors.
    spread_doubt: str = ""
    doubts: tuple[Doubt, ...] = ()
    # Its scale runs against the set's, whichever way that is.
    is_opposite: bool = False
    # Its figures put the control first.
    is_swapped: bool = False
    randomised: bool = True
    # As its table says, whatever its figures show.
    favours_treatment: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """`measure` and `better` are None unless the file states them."""

    id: str
    name: str
    trials: tuple[TrialRow, ...]
    measure: str | None = None
    # What to pool as when nobody says; None where the file's own choice is missing from it.
    usual_measure: str | None = None
    better: str | None = None
    treatment: str = ""
    control: str = ""
    outcome: str = ""
    unit: str = ""
    # A review's own total.
    pooled: Estimate | None = None
    notes: tuple[str, ...] = ()
    # The headings of a table's columns that played no part.
    unused: tuple[str, ...] = ()
    # Its reader has said that the rows' outcomes are one thing.
    is_one_outcome: bool = False
    # For a table of trials that has none yet, because its columns are not known.
    unknown: UnknownColumns | None = None
    # The titles of the file's tables that gave no analysis.
    other_tables: tuple[str, ...] = ()

    @property
    def listed_as(self) -> str:
        return f"{self.name:.100} ({'columns to be named' if self.unknown else len(self.trials)})"

    @property
    def outcomes(self) -> dict[str, list[str]]:
        """The names of each outcome's trials."""
        found: dict[str, list[str]] = {}
        for row in self.trials:
            found.setdefault(row.outcome, []).append(row.name)
        return found

    @property
    def read_back(self) -> list[str]:
        others = f"This is the table “{self.name:.100}”. Not read: {listed(self.other_tables, 10)}."
        unused = f"Columns not used: {listed(self.unused, 30)}."
        return [others] * bool(self.other_tables and self.name) + [unused] * bool(self.unused)

    def of_outcomes(self, wanted: Sequence[str]) -> "Analysis":
        """With the rows of these alone, as one outcome."""
        rows = [row for row in self.trials if row.outcome in wanted]
        named = [each for each in self.outcomes if each and each in wanted]
        if len(named) > 1:
            # Two measures of one thing need not be in one unit.
            rows = [replace(row, scale=row.scale or row.outcome) for row in rows]
        others = [each or NO_OUTCOME for each in self.outcomes if each not in wanted]
        return replace(
            self,
            # The title may be the first block's.
            name="" if folded(self.name) in map(folded, self.outcomes) else self.name,
            trials=tuple(rows),
            outcome=(" or ".join(named[:3]) + " or the like" * (len(named) > 3))[:200],
            usual_measure=usual_measure(rows),
            notes=(*self.notes, *left_out_note("as other outcomes", others)),
            is_one_outcome=True,
        )

    def questions(self) -> list[Question]:
        return questions_from(
            [row.name for row in self.trials], [row.doubts for row in self.trials]
        )

    def settled(self, answers: Mapping[str, str]) -> "Analysis":
        """As its reader has answered its `questions`, by their keys."""
        questions = self.questions()
        if still_open := [each for each in questions if answers.get(each.key) not in each.answers]:
            raise Unanswered(still_open)
        rows = {place: replace(row, doubts=()) for place, row in enumerate(self.trials)}
        dropped = []
        for question in questions:
            answer = answers[question.key]
            for place in sorted(rows.keys() & question.places):
                if answer == "no":
                    dropped.append(rows.pop(place).name)
                elif question.key.startswith("scale"):
                    rows[place] = replace(rows[place], better=None, is_opposite=answer != "same")
                elif answer == "swapped":
                    rows[place] = replace(rows[place], is_swapped=True)
        notes = [*self.notes, *left_out_note("by your answer", dropped)]
        if swapped := [row.name for row in rows.values() if row.is_swapped]:
            notes.append(f"Arms swapped, by your answer: {listed(swapped, 5)}.")
        return replace(self, trials=tuple(rows.values()), notes=tuple(notes))

    @property
    def likely_measure(self) -> str | None:
        stated = (row.measure for row in self.trials if row.measure)
        return self.measure or next(stated, self.usual_measure)

    def collection(
        self,
        measure: str | None = None,
        better: str | None = None,
        repeats: str | None = None,
        rows_in: str | None = None,
        **labels: str,
    ) -> Collection:
        """`labels` may name the treatment, control, outcome, unit and title.

        `repeats` says whether rows that seem to share patients count "once" or are "separate".
        `rows_in` answers the question about any `odd_rows`.
        """
        if not self.trials and self.measure:
            raise InputError("there are no trials here; from RevMan Web, use the data-rows file")
        require_poolable_number(len(self.trials))
        if len(self.outcomes) > 1 and not self.is_one_outcome:
            raise Unanswered([self._which_outcome()])
        if questions := self.questions():
            raise Unanswered(questions)
        own = {"treatment": self.treatment, "control": self.control, "outcome": self.outcome}
        own |= {"unit": self.unit, "title": self.name[:200]}
        labels = {key: text for key in own if (text := labels.get(key) or own[key])}
        title = labels.pop("title", "Your trials")
        wanted = measure or self.measure
        measure = wanted or self.likely_measure
        if "outcome" in labels:
            labels["outcome"] = event_of(labels["outcome"], measure or "")
        figures = [self._figures(row, measure, labels.get("unit", "")) for row in self.trials]
        odd = odd_rows(figures)
        if odd and rows_in not in odd.answers:
            raise NotSaid("rows_in", odd.question, list(odd.answers))
        answers = dict.fromkeys(odd.places if odd else (), rows_in)
        if not (better or self.better or all(row.better for row in self.trials)):
            raise NotSaid("better", self._which_is_better())
        read = [
            _study(row, figures[place], answers.get(place), better or self.better, labels)
            for place, row in enumerate(self.trials)
        ]
        _require_one_outcome(read)
        _require_one_direction(read)
        found = [] if repeats == "separate" else repeats_among(read, is_review=bool(self.measure))
        if repeats != "once" and (unsure := [each.why for each in found if not each.is_sure]):
            question = f"{'; '.join(unsure[:3])}. Are they the same patients?"
            raise NotSaid("repeats", question, list(ANSWERS))
        kept = counted_once(read, found)
        studies = dict(zip(distinct_ids([study.title for study in kept]), kept, strict=True))
        cautions = [*self.notes, *self._cautions(read, kept)]
        if (read_as := _READ_AS.get(rows_in or "")) and answers:
            names = listed([self.trials[place].name for place in answers], 5)
            cautions.append(f"Read as {read_as}: {names}.")
        if found:
            more = f"; and {len(found) - 4:,} more" * (len(found) > 4)
            cautions.append(
                f"Patients are counted once: {'; '.join(each.why for each in found[:4])}{more}."
                + " Rows that share an arm have their other arms joined."
                * any(each.shared for each in found)
            )
        if better and self.better and better != self.better:
            cautions.append(f"The file's own labels say that {self.better} is better.")
        named = (
            {"outcome": labels["outcome"]} if len(self.outcomes) > 1 and "outcome" in labels else {}
        )
        return combine(
            studies, measure=wanted, better=better, title=title, cautions=cautions, **named
        )

    def _which_outcome(self) -> Question:
        each = (
            f"{number}, {outcome or NO_OUTCOME:.60} ({len(names)})"
            for number, (outcome, names) in enumerate(list(self.outcomes.items())[:50], start=1)
        )
        text = f"{WHICH_OUTCOME} They are: {'; '.join(each)}."
        return Question(key="outcome", text=text, answers=dict.fromkeys(["1", "1,2", "all"], ""))

    def _which_is_better(self) -> str:
        names = [row.name for row in self.trials if not (row.better or row.is_opposite)]
        some = f" in {listed(names, 4)}" * (0 < len(names) < len(self.trials))
        return f"Is a higher or a lower outcome better{some}?"

    def odd_rows(self, measure: str, unit: str) -> OddRows | None:
        return odd_rows([self._figures(row, measure, unit) for row in self.trials])

    def _figures(self, row: TrialRow, measure: str | None, unit: str) -> RowFigures:
        own_measure = row.measure or self.measure or measure
        if own_measure is None:
            question = "Are these odds ratios, risk ratios, mean differences or something else?"
            raise NotSaid("measure", question)
        suiting = (each for each in row.results if (measure or own_measure) in each.measures)
        result = next(suiting, row.results[0])
        # Only a review states its measure, and its authors have put its trials on one scale.
        is_typed = not (self.measure or (row.as_modelled and isinstance(result, Estimate)))
        return RowFigures(
            row.name, result, own_measure, row.unit or unit, is_typed, row.scale, row.spread_doubt
        )

    def _cautions(self, studies: list[Study], kept: list[Study]) -> list[str]:
        names = Counter(study.title for study in kept)
        named = {
            "Rows that share a name are pooled as separate trials, which is wrong if they share "
            "patients": [name for name, times in names.items() if times > 1],
            "The estimate is far from the middle of its interval, so check the figures and the "
            "measure": [
                study.title
                for study in studies
                if isinstance(study.result, Estimate) and is_lopsided(study.result, study.measure)
            ],
            "Read from the arms' own figures, not from the estimate beside them": [
                study.title
                for study, row in zip(studies, self.trials, strict=True)
                if len(row.results) > 1 and not isinstance(study.result, Estimate)
            ],
        }
        return [f"{lead}: {listed(names, 5)}." for lead, names in named.items() if names]


def _study(
    row: TrialRow,
    figures: RowFigures,
    answer: str | None,
    better: str | None,
    labels: dict[str, str],
) -> Study:
    measure, better = figures.measure, row.better or better
    better = OTHER_WAY[better] if better and row.is_opposite else better
    fields = {"title": row.name[:200], "year": row.year, "better": better}
    fields |= {"measure": measure, "unit": figures.unit * (measure != "RD")}
    fields |= {"randomised": row.randomised}
    fields |= {"outcome": event_of(row.outcome, measure)[:200]} if row.outcome else {}
    if measure == "HR" and better == "higher" and is_death(str((labels | fields).get("outcome"))):
        raise NotSaid("better", "A hazard ratio for survival counts deaths, so lower is better.")
    try:
        result = restated(figures, answer)
        if isinstance(result, Estimate) and measure in row.not_as:
            raise InputError(row.not_as[measure])
        if isinstance(result, Estimate) and row.as_modelled:
            result = in_natural_units(result, measure)
        if row.is_swapped:
            result = with_arms_swapped(result, measure)
        return Study.checked(labels | fields | {"result": result})
    except InputError as error:
        raise InputError(f"{row.name:.60}: {error}") from None


def _require_one_outcome(studies: list[Study]) -> None:
    outcomes: dict[str, str] = {}
    for study in studies:
        if outcomes.setdefault(folded(study.title), study.outcome) != study.outcome:
            raise InputError(
                f"“{study.title:.60}” has rows for several outcomes; choose one of them"
            )


def _require_one_direction(studies: list[Study]) -> None:
    """Counts of deaths and counts of survivors cannot both be better when lower."""
    counted = [study for study in studies if isinstance(study.result, Counts)]
    good = next((study for study in counted if GOOD_EVENT.fullmatch(folded(study.outcome))), None)
    bad = next((study for study in counted if BAD_EVENT.fullmatch(folded(study.outcome))), None)
    if good and bad and good.better == bad.better:
        raise InputError(
            f"{good.title} counts {good.outcome}, but {bad.title} counts {bad.outcome}",
            hint="write higher or lower for each row, in a column headed Better",
        )


def in_natural_units(modelled: Estimate, measure: str) -> Estimate:
    estimate, error = modelled.estimate, modelled.standard_error or 0
    if measure in RATIOS:
        if abs(estimate) > 27:
            raise InputError("the log estimate is too extreme a ratio")
        estimate = math.exp(estimate)
    elif measure == "RD":
        estimate, error = 100 * estimate, 100 * error
    return Estimate.checked({"estimate": estimate, "standard_error": error})


def usual_measure(rows: Sequence[TrialRow]) -> str | None:
    kinds = {type(row.results[0]) for row in rows}
    return {Counts: "OR", Means: "MD", Cases: "IRR"}.get(kinds.pop()) if len(kinds) == 1 else None


def left_out_note(why: str, names: list[str]) -> list[str]:
    return [f"Left out, {why}: {listed(names, 5)}."] if names else []
