"""A result found in outside text, as printed, waiting for the reader to confirm it."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, Self

from explorer.paper.files.documents import Citation

Span = tuple[int, int]
PRIMARY = "Primary outcome"
# Stands for the primary outcome in a trial that names none.
FIRST = "First result reported"
HARM = "Harm"
SERIOUS_HARM = "Serious harm"
SUBGROUP = "Subgroup"
LEVEL = "One level of a scale"
_ROLES = {PRIMARY: "primary", FIRST: "primary", HARM: "harm", SERIOUS_HARM: "harm"}
# Opens the reason why a primary outcome gives no result.
OF_PRIMARY = "The primary outcome "
_MOST_PRIMARY = 200

_ALWAYS_LISTED = ("estimate", "low", "high", "level")
_NOT_LISTED = (
    "sentence",
    "span",
    "decimals",
    "margin_for_counts",
    "needs",
    "participants",
    "all_events",
    "title",
    "citation",
    "source",
    "in_abstract",
)


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """`measure` is "counts" or an effect measure. Arm `a` is the first printed.

    `level` is in per cent, and `None` where none was printed. A `direction` of "reduction" means
    that the figures are the size of a fall, printed without a minus sign. An `order` of "reversed"
    means that they are of the control against the treatment.
    """

    measure: str
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    level: float | None = None
    sides: Literal[1] | None = None
    interval: Literal["credible"] | None = None
    se: float | None = None
    p: float | None = None
    p_below: float | None = None
    margin: float | None = None
    # Counts have no measure of their own, so their margin comes with the one that it is stated in.
    margin_for_counts: tuple[str, float] | None = None
    direction: Literal["reduction"] | None = None
    order: Literal["reversed"] | None = None
    derived: str = ""
    of_medians: Literal[True] | None = None
    events_a: int | None = None
    n_a: int | None = None
    events_b: int | None = None
    n_b: int | None = None
    # Where only these are printed, the events are worked out from them.
    percent_a: float | None = None
    percent_b: float | None = None
    mean_a: float | None = None
    mean_b: float | None = None
    sd_a: float | None = None
    sd_b: float | None = None
    se_a: float | None = None
    se_b: float | None = None
    # What follows a ± sign that the text does not define.
    spread_a: float | None = None
    spread_b: float | None = None
    b_is_treated: bool = False
    # How many decimals the estimate and its limits were printed to.
    decimals: int = 0
    # The name of the gravest doubt about the figures; `cautions` has each in words.
    warn: str = ""
    cautions: tuple[str, ...] = ()
    # What the reader must supply before this is a result.
    needs: str = ""
    section: str = ""
    outcome: str = ""
    treatment: str = ""
    control: str = ""
    unit: str = ""
    time_span: str = ""
    # Each arm's own figure behind an estimate. A risk is a fraction, and a rate is yearly.
    treated_risk: float | None = None
    control_risk: float | None = None
    treated_rate: float | None = None
    control_rate: float | None = None
    control_mean: float | None = None
    # For a result in some of the patients: which, and what they were divided by.
    subgroup: str = ""
    factor: str = ""
    # For one level of an ordered scale: the scale's name.
    scale: str = ""
    participants: int | None = None
    all_events: int | None = None
    title: str = ""
    citation: str = ""
    source: Citation = field(default_factory=Citation)
    # The label and the caption of the table that it stands in.
    table: str = ""
    caption: str = ""
    # For a table's row: whether the abstract prints its figures too.
    in_abstract: bool = False
    # The source's own words; `span` is the place of the figures within `sentence`.
    sentence: str = ""
    span: Span = (0, 0)

    @property
    def text(self) -> str:
        return self.sentence[self.span[0] : self.span[1]]

    @property
    def arms(self) -> tuple[str, str]:
        return self.treatment, self.control

    @property
    def is_by_arm(self) -> bool:
        return self.measure == "counts" or self.mean_a is not None

    @property
    def risks(self) -> tuple[float, float]:
        """Of counts: the shares of arm `a` and of arm `b`."""
        return (self.events_a or 0) / (self.n_a or 1), (self.events_b or 0) / (self.n_b or 1)

    @property
    def role(self) -> str:
        return _ROLES.get(self.section, "other")

    @property
    def is_partial(self) -> bool:
        """Whether it is of some of the patients, or some of a scale."""
        return self.section in (SUBGROUP, LEVEL)

    @property
    def in_both_arms(self) -> int:
        return (self.n_a or 0) + (self.n_b or 0)

    def words_start(self, before: Self | None) -> int:
        """Where its own words begin: after the result before it, if that shares its sentence."""
        return before.span[1] if before and before.sentence == self.sentence else 0

    def turned(self) -> Self:
        """The same result with the other arm as the treatment."""
        named = replace(self, treatment=self.control, control=self.treatment, control_mean=None)
        if self.is_by_arm:
            return replace(named, b_is_treated=not self.b_is_treated)
        order: Literal["reversed"] | None = None if self.order else "reversed"
        named = replace(named, control_rate=self.treated_rate, treated_rate=self.control_rate)
        return replace(
            named, order=order, control_risk=self.treated_risk, treated_risk=self.control_risk
        )

    def treated_first(self) -> Self:
        """With the treatment as arm `a`."""
        if not self.b_is_treated:
            return self
        swapped: dict[str, Any] = {
            f"{name}_{one}": getattr(self, f"{name}_{other}")
            for name in ("events", "n", "percent", "mean", "sd", "se", "spread")
            for one, other in ("ab", "ba")
        }
        estimate = self.estimate and -self.estimate
        return replace(self, b_is_treated=False, estimate=estimate, **swapped)

    def as_json(self) -> dict[str, Any]:
        always = () if self.measure == "counts" else _ALWAYS_LISTED
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        listed = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if name in always or (name not in _NOT_LISTED and _is_given(value))
        }
        source = {name: value for name, value in asdict(self.source).items() if _is_given(value)}
        listed |= {"role": self.role, "text": self.text, "sentence": self.sentence.strip()}
        return listed | ({"source": source} if source else {})


def _is_given(value: object) -> bool:
    return value is not False and value not in (None, "", ())


@dataclass(frozen=True, kw_only=True)
class Found:
    """`leads` are figures that become a result only with the reader's help.

    `missing` says why there are no candidates, or what was passed over. `sources` has each paper
    in the file, whether or not it gave a result.
    """

    candidates: tuple[Candidate, ...] = ()
    leads: tuple[Candidate, ...] = ()
    missing: tuple[str, ...] = ()
    sources: tuple[Citation, ...] = ()

    @property
    def listed(self) -> tuple[Candidate, ...]:
        return self.candidates + self.leads

    def matching(self, words: str) -> list[tuple[int, Candidate]]:
        """Those that hold every word, each with its place in `listed`."""
        wanted = words.casefold().split()[:20]
        return [
            (index, each)
            for index, each in enumerate(self.listed)
            if all(word in _searched(each) for word in wanted)
        ]

    def shown(self, words: str, most: int) -> list[tuple[int, Candidate]]:
        """The first of those that match, and a primary outcome's however far down they are."""
        matching = self.matching(words)
        primary = [each for each in matching if each[1].role == "primary"][:_MOST_PRIMARY]
        others = [each for each in matching if each[1].role != "primary"]
        others.sort(key=lambda each: _rank_in_list(each[1]))
        return primary + others[: max(most - len(primary), 0)]

    @property
    def missing_primary(self) -> list[str]:
        return [each for each in self.missing if each.startswith(OF_PRIMARY)]

    @classmethod
    def among(
        cls,
        found: list[Candidate],
        missing: tuple[str, ...] = (),
        sources: tuple[Citation, ...] = (),
    ) -> Self:
        return cls(
            candidates=tuple(each for each in found if not each.needs),
            leads=tuple(each for each in found if each.needs),
            missing=missing,
            sources=sources,
        )


def _rank_in_list(each: Candidate) -> tuple[bool, bool]:
    return each.is_partial and bool(each.table), bool(each.table) and not each.in_abstract


def _searched(each: Candidate) -> str:
    names = (each.section, each.outcome, each.treatment, each.control, each.source.title)
    return " ".join([*names, each.sentence]).casefold()
