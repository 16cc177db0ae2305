"""Rows on another scale than the rest: fractions among points, logs among ratios, other units."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.evidence.likelihoods.summaries import from_estimate, is_lopsided
from explorer.evidence.results import RATIOS, Estimate, Means, ReportedResult
from explorer.pooling.combining import scaled
from explorer.pooling.files.word_columns import SCALE_RANGE
from explorer.tables.reading import folded, listed

OF_RISKS = {
    "points": "Percentage points: 4 is 4 in 100",
    "fractions": "Fractions: 0.04 is 4 in 100",
}
OF_RATIOS = {"ratios": "Ratios, like the others", "logs": "Logs of ratios"}
OF_MEANS = {"one-unit": "All are in one unit"}
OF_SPREADS = {"sds": "Standard deviations", "ses": "Standard errors"}
ROWS_IN = (*OF_RISKS, *OF_RATIOS, *OF_MEANS, *OF_SPREADS)
# With no trial in between, spreads this many times apart suggest two units. A standard error also
# varies with a trial's size.
APART = {"SDs": 5, "standard errors": 10}
PER_PEOPLE = re.compile(r"(?:\bper|\bin|/) ?(10*(?:[, ]?000)+|100?)(?!\d)")
_IN_POINTS = re.compile(r"%|per ?cent|point|^pp$")


@dataclass(frozen=True)
class RowFigures:
    """The result that a row is read from. `is_typed` unless software's own columns held it."""

    name: str
    result: ReportedResult
    measure: str
    unit: str
    is_typed: bool
    scale: str
    spread_doubt: str


@dataclass(frozen=True)
class OddRows:
    """The `places` of rows whose own figures do not settle their scale."""

    places: list[int]
    question: str
    answers: Mapping[str, str]


def odd_rows(rows: Sequence[RowFigures]) -> OddRows | None:
    return (
        _open_spreads(rows) or _small_risks(rows) or _logs_among_ratios(rows) or _other_units(rows)
    )


def restated(row: RowFigures, answer: str | None) -> ReportedResult:
    """Risks in points, ratios as ratios and spreads as SDs. `answer` is about this row."""
    result = row.result
    if isinstance(result, Means) and answer == "ses":
        sds = {"sd_t": result.sd_t * result.n_t**0.5, "sd_c": result.sd_c * result.n_c**0.5}
        return Means.checked(dict(result) | sds)
    if not isinstance(result, Estimate) or not row.is_typed:
        return result
    if answer == "logs":
        return _from_logs(result)
    if row.measure != "RD":
        return result
    factor = _points_in(row.unit) or (100 if answer == "fractions" else 1)
    if factor == 100 and not _could_be_fractions(result):
        raise InputError("its unit says fraction, but its figures are over 1")
    return scaled(result, factor)


def _points_in(unit: str) -> float | None:
    """How many percentage points one of this unit is, if it is one of risk."""
    unit = folded(unit)[:60]
    if per := PER_PEOPLE.search(unit):
        return 100 / float(re.sub(r"\D", "", per[1]))
    if _IN_POINTS.search(unit):
        return 1
    return 0.1 if "‰" in unit else 100 if unit.startswith(("fraction", "proportion")) else None


def _could_be_fractions(result: Estimate) -> bool:
    figures = (result.estimate, result.low, result.high, result.standard_error)
    return all(abs(each or 0) <= 1 for each in figures)


def _typed_estimates(rows: Sequence[RowFigures], *measures: str) -> dict[int, Estimate]:
    return {
        place: row.result
        for place, row in enumerate(rows)
        if isinstance(row.result, Estimate) and row.is_typed and row.measure in measures
    }


def _names(rows: Sequence[RowFigures], places: Sequence[int]) -> str:
    return listed([rows[place].name for place in places], 4)


def _open_spreads(rows: Sequence[RowFigures]) -> OddRows | None:
    if not (places := [place for place, row in enumerate(rows) if row.spread_doubt]):
        return None
    question = (
        f"The note “{rows[places[0]].spread_doubt:.100}” leaves a doubt. Are the "
        f"spreads of {_names(rows, places)} standard deviations or standard errors? If they "
        "differ, write SD or SE in a column headed Spread."
    )
    return OddRows(places, question, OF_SPREADS)


def _small_risks(rows: Sequence[RowFigures]) -> OddRows | None:
    """Papers print a risk difference as a fraction as often as in percentage points."""
    places = [
        place
        for place, result in _typed_estimates(rows, "RD").items()
        if _could_be_fractions(result) and not _points_in(rows[place].unit)
    ]
    question = (
        f"The risk differences of {_names(rows, places)} could be fractions or percentage points. "
        "Which are they?" + " If they differ, say so in a column headed Unit." * (len(places) > 1)
    )
    return OddRows(places, question, OF_RISKS) if places else None


def _logs_among_ratios(rows: Sequence[RowFigures]) -> OddRows | None:
    """A log lies midway between its limits, and a ratio midway between their logs."""
    places = [
        place
        for place, result in _typed_estimates(rows, *RATIOS).items()
        if result.low is not None
        and result.high is not None
        and result.low < result.estimate < result.high
        and max(-result.low, result.high) < 10
        and not is_lopsided(result, "MD")
        and (result.low < 0 or (result.low > 0 and is_lopsided(result, rows[place].measure)))
    ]
    question = (
        f"The figures of {_names(rows, places)} look like logs of ratios, with the estimate midway "
        "between its limits. Are they ratios or logs?"
    )
    return OddRows(places, question, OF_RATIOS) if places else None


def _from_logs(result: Estimate) -> Estimate:
    logs = result.model_dump(include={"estimate", "low", "high"})
    return Estimate.checked(dict(result) | {name: math.exp(log) for name, log in logs.items()})


def _other_units(rows: Sequence[RowFigures]) -> OddRows | None:
    """Units that rows state are converted or refused when the trials are combined."""
    differences = {
        place: row.result
        for place, row in enumerate(rows)
        if row.measure == "MD" and row.is_typed and isinstance(row.result, Means | Estimate)
    }
    if len({rows[place].unit for place in differences}) != 1:
        return None
    # By their letters, as HAM-D 17 and HAMD-21 are near enough.
    named = [rows[place].scale for place in differences if rows[place].scale]
    letters = {re.sub(r"[\W\d_]", "", folded(name)): name for name in named}
    ranges = {top: name for name in named for top in SCALE_RANGE.findall(name[:200])[:1]}
    if len(scales := max(letters, ranges, key=len)) > 1:
        question = (
            f"The trials used {listed(list(scales.values()), 4)}. Are these in one unit? If not, "
            "pool standardised differences (SMD)."
        )
        return OddRows(list(differences), question, OF_MEANS)
    has_arms = all(isinstance(each, Means) for each in differences.values())
    spreads = {place: _spread(each, has_arms) for place, each in differences.items()}
    order = sorted(spreads, key=spreads.__getitem__)
    gaps = [(spreads[order[i]] / spreads[order[i - 1]], i) for i in range(1, len(order))]
    (gap, at), what = max(gaps, default=(1, 0)), "SDs" if has_arms else "standard errors"
    if gap < APART[what]:
        return None
    places, side = (order[:at], "smaller") if 2 * at < len(order) else (order[at:], "larger")
    question = (
        f"The {what} of {_names(rows, sorted(places))} are over {int(gap):,} times {side} than the "
        "others. Are they in one unit? If not, give each row’s in a column headed Unit"
        + ", or pool them as a standardised difference"
        * has_arms
    )
    return OddRows(places, question + ".", OF_MEANS)


def _spread(result: Means | Estimate, between_people: bool) -> float:
    if isinstance(result, Means):
        n_t, n_c = (1, 1) if between_people else (result.n_t, result.n_c)
        return math.sqrt(result.sd_t**2 / n_t + result.sd_c**2 / n_c)
    return from_estimate(result, "MD").spread
