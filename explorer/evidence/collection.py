"""A set of trials that ask one question, and the collection file that holds it."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from explorer.errors import InputError
from explorer.evidence.base import Record
from explorer.evidence.outcome import Name, Text
from explorer.evidence.results import (
    Counts,
    Means,
    Measure,
    Ordinal,
    People,
    Positive,
    ReportedResult,
)
from explorer.evidence.study import Source, Study

MOST_TRIALS = 2000
# What a trial inherits from its collection when it is read by itself.
SHARED = {
    "question",
    "specialty",
    "topics",
    "other_names",
    "outcome_type",
    "population",
    "treatment",
    "control",
    "outcome",
    "time_span",
    "measure",
    "better",
    "unit",
    "example_mcid",
    "source",
}


class Trial(Record):
    """One row of a collection. `id` is unique within it."""

    id: Annotated[str, Field(min_length=1, max_length=200)]
    name: Name
    year: Annotated[int, Field(ge=1800, le=2200)] | None = None
    participants: People | None = None
    details: Text = ""
    randomised: bool = True
    # Set when this row is a library study, which is then what opens.
    library_id: str = ""
    # Full ids of other records that share any of its patients.
    same_patients_as: tuple[Name, ...] = ()
    result: ReportedResult

    @property
    def size(self) -> int | None:
        if isinstance(self.result, Counts | Means):
            return self.result.n_t + self.result.n_c
        return self.participants


class Collection(Record):
    """Trials on one measure, in one unit and one direction. `year` is the review's."""

    format: Literal[1] = 1
    title: Name = "Your trials"
    question: Text = ""
    year: int | None = None
    specialty: Text = ""
    topics: tuple[Name, ...] = ()
    other_names: tuple[Name, ...] = ()
    outcome_type: Literal["binary", "time to event", "continuous"] | None = None
    population: Text = ""
    treatment: Name = "the treatment"
    control: Name = "the control"
    outcome: Name = "the outcome"
    time_span: Text = ""
    measure: Measure
    better: Literal["higher", "lower"]
    unit: Annotated[str, Field(max_length=60)] = ""
    example_mcid: Positive | None = None
    cautions: tuple[Text, ...] = ()
    notes: Text = ""
    trials: tuple[Trial, ...]
    source: Source = Source()

    @model_validator(mode="after")
    def _check_trials(self) -> Self:
        require_poolable_number(len(self.trials))
        if self.measure == "proportion":
            raise ValueError("measure: single proportions cannot be pooled, only comparisons")
        repeated, times = Counter(trial.id for trial in self.trials).most_common(1)[0]
        if times > 1:
            raise ValueError(f"trial id {repeated} is used {times} times")
        for trial in self.trials:
            if isinstance(trial.result, Ordinal):
                raise ValueError(f"{trial.name}: give an ordered scale's odds ratio as an estimate")
            try:
                Study.checked(
                    {"measure": self.measure, "better": self.better, "result": trial.result}
                )
            except InputError as error:
                raise ValueError(f"{trial.name}: {error}") from None
        return self

    def study(self, trial: Trial, **changes: Any) -> Study:
        """One trial, to be read by itself."""
        return Study.checked(
            self.model_dump(include=SHARED)
            | trial.model_dump(exclude={"id", "name", "library_id"})
            | {"title": trial.name, "format": self.format}
            | changes
        )


def require_poolable_number(trials: int) -> None:
    if trials == 0:
        raise InputError("there are no trials to pool")
    if trials > MOST_TRIALS:
        raise InputError(f"at most {MOST_TRIALS:,} trials can be pooled, got {trials:,}")
