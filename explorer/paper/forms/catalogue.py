"""The forms and their fields."""

from dataclasses import dataclass, field

from explorer.evidence.results import Cases, Counts, Estimate, Means, Ordinal, Proportion

MEASURE_LABELS = {
    "HR": "Hazard ratio",
    "RR": "Risk ratio (relative risk)",
    "OR": "Odds ratio",
    "IRR": "Rate ratio",
    "RD": "Risk difference",
    "MD": "Difference in means",
    "SMD": "Standardised difference",
    "ROM": "Ratio of means",
    "proportion": "Proportion",
}


@dataclass(frozen=True)
class Field:
    """With `options`, a choice. With `measures`, shown for those measures only."""

    label: str
    options: dict[str, str] = field(default_factory=dict)
    measures: tuple[str, ...] = ()
    hint: str = ""


@dataclass(frozen=True)
class ResultForm:
    title: str
    measures: tuple[str, ...]
    fields: tuple[str, ...]

    @property
    def usual_measure(self) -> str:
        """Blank for an estimate, whose measure is for the paper to say."""
        return "" if "estimate" in self.fields else self.measures[0]

    def fields_for(self, measure: str) -> list[str]:
        return [name for name in self.fields if measure in (FIELDS[name].measures or [measure])]


def _per_arm(name: str, label: str, hint: str = "") -> dict[str, Field]:
    return {
        f"{name}_t": Field(f"Treatment: {label}", hint=hint),
        f"{name}_c": Field(f"Control: {label}"),
    }


FIELDS = {
    "estimate": Field("Estimate"),
    "low": Field("Lower limit"),
    "high": Field("Upper limit"),
    "limit": Field("One-sided limit"),
    "level": Field("Interval level (%)", hint="95 is assumed if blank"),
    "standard_error": Field("Standard error", hint="For a ratio, that of its logarithm"),
    "p_value": Field("Exact P value", hint="Two-sided, against no effect"),
    "efficacy": Field("Efficacy or reduction (%)"),
    "order": Field(
        "Which way round",
        {
            "forward": "Treatment against control",
            "reversed": "Control against treatment, or a fall",
        },
    ),
    "per": Field(
        "The difference’s unit",
        {"100": "Percentage points", "1": "Fractions of 1"}
        | {str(people): f"People per {people:,}" for people in (1000, 10_000, 100_000)},
        measures=("RD",),
    ),
    "ratio_in": Field(
        "Printed as", {"1": "A plain ratio", "100": "A percentage"}, measures=("ROM",)
    ),
    "unit": Field("Unit", measures=("MD",), hint="Such as mm Hg"),
    "spread_kind": Field("SD or SE", {"sd": "A standard deviation", "se": "A standard error"}),
    "levels": Field("The levels, lowest first", hint="Such as 0 1 2 3, or: none, mild, severe"),
    "events": Field("People with the event"),
    "n": Field("Out of"),
    "reference_rate": Field("Rate to compare with (%)"),
    "treatment": Field("Treatment"),
    "control": Field("Compared with"),
    "outcome": Field("Outcome"),
    "time_span": Field("Time span", hint="Such as: over 2 years"),
    "title": Field("Study's name"),
    "population": Field("Who was studied"),
    "participants": Field("People in the study"),
    "margin": Field("Non-inferiority margin", hint="Such as 10 points, 1.25 or 25%"),
    "randomised": Field("Groups picked by chance", {"yes": "Yes", "no": "No, or not said"}),
    "stopped_early": Field("Stopped early", {"no": "No", "yes": "Yes"}),
    "all_events": Field("Events in both arms"),
    "citation": Field("Citation"),
    **_per_arm("events", "events"),
    **_per_arm("n", "people"),
    **_per_arm("mean", "mean"),
    **_per_arm("spread", "SD or SE"),
    **_per_arm("time", "person-time"),
    **_per_arm("counts", "people at each level", "The lowest first, with spaces between"),
}
ARMS_AND_OUTCOME = ("treatment", "control", "outcome", "time_span")
DETAILS = (
    "randomised",
    "title",
    "population",
    "participants",
    "all_events",
    "stopped_early",
    "margin",
    "citation",
)
LABELS = ARMS_AND_OUTCOME + DETAILS
# Those that every result of one trial shares, the arms first.
OF_THE_TRIAL = tuple(
    each for each in LABELS if each not in ("outcome", "time_span", "margin", "all_events")
)
_ESTIMATED = tuple(each for each in MEASURE_LABELS if each in Estimate.measures)
_SCALE = ("per", "ratio_in", "unit", "order")

FORMS = {
    "interval": ResultForm(
        "An estimate with its interval", _ESTIMATED, ("estimate", "low", "high", "level", *_SCALE)
    ),
    "counts": ResultForm(
        "People with the event in each arm",
        tuple(reversed(Counts.measures)),
        ("events_t", "n_t", "events_c", "n_c"),
    ),
    "means": ResultForm(
        "Each arm's mean with its SD or SE",
        Means.measures,
        ("mean_t", "spread_t", "n_t", "mean_c", "spread_c", "n_c", "spread_kind", "unit"),
    ),
    "standard_error": ResultForm(
        "An estimate with its standard error", _ESTIMATED, ("estimate", "standard_error", *_SCALE)
    ),
    "p_value": ResultForm(
        "An estimate with an exact P value", _ESTIMATED, ("estimate", "p_value", *_SCALE)
    ),
    "one_sided": ResultForm(
        "An estimate with a one-sided limit", _ESTIMATED, ("estimate", "limit", "level", *_SCALE)
    ),
    "cases": ResultForm(
        "Events and person-time in each arm",
        Cases.measures,
        ("events_t", "time_t", "events_c", "time_c"),
    ),
    "efficacy": ResultForm(
        "Vaccine efficacy or relative risk reduction",
        ("RR", "HR", "IRR", "OR"),
        ("efficacy", "low", "high", "level"),
    ),
    "ordinal": ResultForm(
        "People at each level of a scale", Ordinal.measures, ("levels", "counts_t", "counts_c")
    ),
    "proportion": ResultForm(
        "One group's proportion", Proportion.measures, ("events", "n", "reference_rate")
    ),
}
