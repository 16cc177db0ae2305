"""Everything a person decides about how their diary is read. Empty means "guess"."""

import sys
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from explorer.diary.model.assignment import Assignment, Reason
from explorer.diary.model.scale import Kind
from explorer.errors import InputError
from explorer.evidence.base import Record

# In a saved reading, the last day of the export that `rest_off` was said of.
REST_OFF_TO = "rest_off_to"
FORMAT = 1
ROW_ORDER = "(row order)"
BLANK = "(blank)"
# As `treated`: every label that is not the reference.
EVERY_OTHER = "*"


def _several(given: object) -> object:
    return (given,) if isinstance(given, str | int | float) else given


def _as_text(given: object) -> object:
    return str(given) if isinstance(given, int | float) else given


Text = Annotated[str, BeforeValidator(_as_text), Field(max_length=300)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_several), Field(max_length=100)]
Name = Annotated[str, Field(max_length=80)]
Ranges = Annotated[str, Field(max_length=20_000)]
DateOrder = Literal["", "day-first", "month-first", "year-first"]
Combine = Literal["", "mean", "sum", "first", "last", "highest", "lowest", "longest"]


class Covariate(Record):
    """A column, or with `tag`, whether the column holds that tag."""

    column: Text
    tag: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"column": given} if isinstance(given, str) else given


class DiaryChoices(Record):
    # Which rows.
    table: Text = ""
    person: Text = ""
    where: dict[Text, Text] = Field(default_factory=dict, max_length=20)
    together: Texts = ()
    hidden_rows: Literal["", "count", "skip"] = ""
    # Which days.
    date: Text = ""
    date_order: DateOrder = ""
    swapped_dates: Literal["", "yes", "no"] = ""
    # What cells that are not dates stand for; None leaves their rows out.
    date_of: dict[Text, Text | None] = Field(default_factory=dict, max_length=100)
    clocks: Literal["", "unchanged", "europe", "north-america", "australia", "new-zealand"] = ""
    year: Annotated[int, Field(ge=1950, le=2100)] | None = None
    day_starts: Annotated[int, Field(ge=-12, le=12)] | None = None
    # The outcome: the mean or the sum of these columns.
    outcome: Texts = ()
    columns: Literal["", "mean", "sum"] = ""
    # Where each condition has a column of its own, `outcome` has only the days with it.
    outcome_without: Text = ""
    better: Literal["higher", "lower"] | None = None
    decimal: Literal["", ".", ","] = ""
    scores: dict[Text, float | None] = Field(default_factory=dict, max_length=100)
    colons: Literal["", "h:mm", "m:ss", "clock", "24-hour"] = ""
    zeros: Literal["", "missing", "real"] = ""
    wild: Literal["", "missing", "real"] = ""
    two_units: Literal["", "yes", "no"] = ""
    combine: Combine = ""
    no_row_is_zero: bool | None = None
    unit: Name = ""
    show_in: Literal["", "seconds", "minutes", "hours"] = ""
    kind: Kind | None = None
    log_scale: bool = False
    # The condition: a column's labels, a tag in a column, or typed dates.
    condition: Text = ""
    reference: Texts = ()
    treated: Texts = ()
    ignore: Texts = ()
    tag: Text = ""
    # Whether "brace strap" counts as the tag "brace".
    tag_in_words: Literal["", "yes", "no"] = ""
    on_dates: Ranges = ""
    off_dates: Ranges = ""
    rest_off: bool = False
    schedule_date: Text = ""
    day_one: Text = ""
    after_dose: bool = False
    # What a column of medicine holds, where it follows the days with and without.
    medicine: Literal["", "treatment", "other"] = ""
    # The analysis.
    assignment: Assignment = "unknown"
    chosen_because: Reason = ""
    lag: Annotated[int, Field(ge=-30, le=30)] = 0
    carry_over: Annotated[int, Field(ge=0, le=14)] = 0
    covariates: Annotated[
        tuple[Covariate, ...], BeforeValidator(_several), Field(max_length=8)
    ] = ()
    weekday: bool = False
    # The words.
    outcome_name: Name = ""
    treatment_name: Name = ""
    control_name: Name = ""
    # A library study as the prior, and the SD of the effect between people.
    published: Text = ""
    people_differ: Annotated[float, Field(ge=0, le=1e12)] | None = None

    def answered(self, fields: dict[str, Any]) -> Self:
        """With these choices too. Those that hold several answers keep their others."""
        given = self.model_dump(exclude_unset=True)
        for name, value in fields.items():
            if isinstance(value, dict):
                given[name] = given.get(name, {}) | value
            elif isinstance(value, tuple):
                given[name] = given.get(name, ()) + value
            else:
                given[name] = value
        return self.checked(given)

    def saved(self) -> dict[str, Any]:
        """What a saved reading keeps beside the likelihood."""
        # That this export's far values or hidden rows were slips says nothing of the next one's.
        dropping = {"wild": self.wild == "missing", "hidden_rows": self.hidden_rows == "skip"}
        unsaved = {name for name, drops in dropping.items() if drops}
        choices = self.model_dump(mode="json", exclude_defaults=True, exclude=unsaved)
        return {"diary": FORMAT, "choices": choices}

    @classmethod
    def from_saved(cls, saved: Any) -> Self:
        if not isinstance(saved, dict) or "diary" not in saved:
            raise InputError("this reading was not made from a diary", field="saved choices")
        if saved["diary"] != FORMAT:
            raise InputError("these need a newer Bayes Explorer", field="saved choices")
        choices = saved.get("choices", {})
        if isinstance(choices, dict) and "keep_wild" in choices:
            # As release 0.2.0 saved it.
            choices = dict(choices)
            choices |= {"wild": "real"} if choices.pop("keep_wild") else {}
        return cls.checked(choices)


def last_day_said(saved: dict[str, Any]) -> int:
    """Release 0.2.0 did not save it, so any day may be newer."""
    day = saved.get(REST_OFF_TO)
    return day if isinstance(day, int) else -sys.maxsize
