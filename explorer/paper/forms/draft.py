"""A form as the reader has typed it, and its fields as numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from explorer.applet.words.numbers import typed_number
from explorer.errors import InputError
from explorer.evidence.results import MOST_PEOPLE, RATIOS
from explorer.paper.forms.catalogue import FIELDS


class FieldError(InputError):
    """`is_blank` tells a field not yet filled in from one filled in wrongly."""

    def __init__(self, name: str, message: str, *, is_blank: bool = False) -> None:
        super().__init__(message, field=name)
        self.is_blank = is_blank

    def __str__(self) -> str:
        """The message names the field by its label."""
        return self.beside_field


@dataclass(frozen=True, kw_only=True)
class Draft:
    """`typed` holds the form's fields with `measure`, `better` and the study's labels."""

    form: str = "interval"
    typed: Mapping[str, str] = field(default_factory=dict)
    cautions: tuple[str, ...] = ()
    # The measure that a filled-in margin was printed for, and the margin as filled in.
    printed_margin: tuple[str, str] | None = None
    # Fields of the study that no form shows, such as the words that the figures were read from.
    kept: Mapping[str, Any] = field(default_factory=dict)

    def text(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    def refuse(self, name: str, rule: str) -> FieldError:
        return FieldError(name, f"{FIELDS[name].label} {rule}", is_blank=not self.text(name))

    def words(self, name: str, longest: int) -> str:
        if len(self.text(name)) > longest:
            raise self.refuse(name, f"can be at most {longest:,} characters")
        return self.text(name)

    def number(self, name: str) -> float:
        if not self.text(name):
            raise self.refuse(name, "is needed")
        if "%" in self.text(name) and (rule := self._against_per_cent(name)):
            raise self.refuse(name, f"cannot be a percentage: {rule}")
        try:
            return typed_number(FIELDS[name].label, self.text(name).replace("·", "."))
        except InputError as error:
            raise FieldError(name, str(error)) from None

    def _against_per_cent(self, name: str) -> str:
        """Why the sign cannot just be dropped, if it cannot."""
        if name == "p_value" or name.startswith(("events", "all_events", "n_", "counts_")):
            return "give it as a fraction" if name == "p_value" else "give the number of people"
        if self.form == "efficacy" or name not in ("estimate", "low", "high", "limit"):
            return ""
        measure = self.text("measure")
        if measure in RATIOS and not (measure == "ROM" and self.text("ratio_in") == "100"):
            return "give a ratio such as 0.75. For “25% lower”, choose a relative risk reduction."
        is_other_scale = measure == "RD" and self.text("per") not in ("", "100")
        return "or else it is printed in percentage points" * is_other_scale

    def positive(self, name: str) -> float:
        if (number := self.number(name)) <= 0:
            raise self.refuse(name, "must be above zero")
        return number

    def between(self, name: str, low: float, high: float) -> float:
        if not low < (number := self.number(name)) < high:
            raise self.refuse(name, f"must be between {low:g} and {high:g}")
        return number

    def count(self, name: str, least: int = 0) -> int:
        grouped = re.fullmatch(r"[1-9]\d{0,2}([,.\s]\d{3}){1,3}", self.text(name))
        number = float(re.sub(r"\D", "", grouped[0])) if grouped else self.number(name)
        if not number.is_integer() or not least <= number <= MOST_PEOPLE:
            is_of_people = name.startswith("events") and self.form != "cases"
            share = ", or a percentage with its sign" * is_of_people
            raise self.refuse(
                name, f"must be a whole number from {least} to {MOST_PEOPLE:,}{share}"
            )
        return int(number)

    def choice(self, name: str, default: str = "") -> str:
        chosen = self.typed.get(name, default)
        if chosen not in FIELDS[name].options:
            raise self.refuse(name, "needs an answer")
        return chosen
