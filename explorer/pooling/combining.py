"""Separate studies as one collection: reconciled where that is exact, refused where it is not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from explorer.errors import InputError
from explorer.evidence.collection import Collection, Trial, require_poolable_number
from explorer.evidence.results import RATIOS, Counts, Estimate, ReportedResult
from explorer.evidence.study import Study

# Units that convert exactly: what each measures, and its size. Months and years vary in length.
SIZES: dict[str, dict[str, float]] = {
    "time": {
        "s sec secs second seconds": 1,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86400,
        "wk week weeks": 604800,
    },
    "mass": {"mg": 0.001, "g gram grams": 1, "kg": 1000, "lb lbs pound pounds": 453.59237},
    "length": {"mm": 1, "cm": 10, "m metre metres meter meters": 1000, "km": 1e6},
    "volume": {"ml": 1, "dl": 100, "l litre litres liter liters": 1000},
    "concentration": {"mg/l": 1, "mg/dl": 10, "g/l": 1000, "g/dl": 10000},
}
UNITS = {
    name: (quantity, size)
    for quantity, sizes in SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")


def distinct_ids(names: Sequence[str]) -> list[str]:
    """Ids from names. A repeated name is numbered, with a mark that no slug contains."""
    seen: Counter[str] = Counter()
    ids = []
    for name in names:
        stem = slug(name)[:150] or "trial"
        seen[stem] += 1
        ids.append(stem if seen[stem] == 1 else f"{stem}.{seen[stem]}")
    return ids


def combine(
    studies: Mapping[str, Study],
    *,
    measure: str | None = None,
    better: str | None = None,
    **labels: Any,
) -> Collection:
    """`studies` are keyed by id. The first sets the arms, unit and direction for the rest."""
    require_poolable_number(len(studies))
    _refuse_shared_patients(studies)
    first = next(iter(studies.values()))
    measure, better = _common_measure(list(studies.values()), measure), better or first.better
    # Labels come from a study that already points the right way, if there is one.
    model = next((study for study in studies.values() if study.better == better), None)
    unit = first.unit if measure == "MD" else ""
    trials, changes = [], []
    for study_id, study in studies.items():
        result, done = _reconciled(study, model or first, measure, better, unit)
        changes += [f"{study.title}: {change}" for change in done]
        fields = study.model_dump(
            include={"year", "participants", "same_patients_as", "randomised"}
        )
        trials.append(
            Trial.checked(fields | {"id": study_id, "name": study.title, "result": result})
        )
    shared = (model or first).model_dump(include={"treatment", "control", "outcome"})
    if model is None:
        shared["outcome"] = f"the reverse of {first.outcome}"[:200]
    cautions = [*_label_cautions(list(studies.values())), *labels.pop("cautions", ())]
    if changes:
        more = f"; and {len(changes) - 6:,} more changes" if len(changes) > 6 else ""
        cautions.append(f"Restated to match. {'; '.join(changes[:6])}{more}.")
    fields = {"measure": measure, "better": better, "unit": unit, "trials": trials}
    return Collection.checked(shared | fields | {"cautions": cautions} | labels)


def _refuse_shared_patients(studies: Mapping[str, Study]) -> None:
    for study in studies.values():
        for other in studies.keys() & set(study.same_patients_as):
            raise InputError(
                f"{study.title} and {studies[other].title} share patients, who would be counted "
                "twice; keep one of them"
            )


def _measures_of(study: Study) -> tuple[str, ...]:
    return (study.measure,) if isinstance(study.result, Estimate) else study.result.measures


def _common_measure(studies: list[Study], wanted: str | None) -> str:
    """An estimate fixes its measure, while counts and means can give several."""
    leader = next((each for each in studies if isinstance(each.result, Estimate)), studies[0])
    measure = wanted or leader.measure
    for study in studies:
        if study.measure == "proportion":
            raise InputError(f"{study.title} has one group only, so it cannot be pooled")
        if study.is_ordered:
            raise InputError(
                f"{study.title} leads with an ordered scale, which cannot be pooled here"
            )
        if measure not in _measures_of(study):
            against = f"the measure is {measure}" if wanted else f"{leader.title} gives {measure}"
            raise InputError(
                f"{study.title} gives only {' or '.join(_measures_of(study))}, but {against}; "
                "one cannot be turned exactly into the other"
            )
    return measure


def _reconciled(
    study: Study, model: Study, measure: str, better: str, unit: str
) -> tuple[ReportedResult, list[str]]:
    result, done = study.result, []
    arms = [slug(each) for each in (study.treatment, study.control)]
    if arms == [slug(model.control), slug(model.treatment)] and arms[0] != arms[1]:
        result = with_arms_swapped(result, measure)
        done.append("arms swapped")
    if measure == "MD" and (factor := _conversion(study, unit)) != 1:
        result = scaled(result, factor)
        done.append(f"{study.unit} converted to {unit}")
    if study.better != better:
        result = _reversed(study.title, result, measure)
        done.append("outcome reversed")
    return result, done


def _conversion(study: Study, unit: str) -> float:
    names = ["".join(each.casefold().split()) for each in (study.unit, unit)]
    if names[0] == names[1]:
        return 1
    given, wanted = (UNITS.get(name) for name in names)
    if given is None or wanted is None or given[0] != wanted[0]:
        raise InputError(
            f"{study.title} is in {study.unit or 'no stated unit'}, which cannot be converted "
            f"exactly to {unit or 'an unstated unit'}; "
            + ("with arm means, pool them as SMD" if unit else "give the other rows’ unit")
        )
    return given[1] / wanted[1]


def scaled(result: ReportedResult, factor: float) -> ReportedResult:
    """A difference or arm means, in another unit or, for a negative factor, mirrored."""
    fields = result.model_dump(exclude_none=True)
    for name in fields.keys() & {"estimate", "low", "high", "mean_t", "mean_c"}:
        fields[name] *= factor
    for name in fields.keys() & {"standard_error", "sd_t", "sd_c"}:
        fields[name] *= abs(factor)
    if factor < 0 and "low" in fields:
        fields["low"], fields["high"] = fields["high"], fields["low"]
    return type(result).checked(fields)


def with_arms_swapped(result: ReportedResult, measure: str) -> ReportedResult:
    fields = result.model_dump(exclude_none=True)
    if not isinstance(result, Estimate):
        other = {"_t": "_c", "_c": "_t"}
        return type(result).checked(
            {name[:-2] + other.get(name[-2:], name[-2:]): value for name, value in fields.items()}
        )
    if measure not in RATIOS:
        return scaled(result, -1)
    ends = {"low": 1 / result.high, "high": 1 / result.low} if result.low and result.high else {}
    return Estimate.checked(fields | ends | {"estimate": 1 / result.estimate})


def counts_of_the_rest(counts: Counts) -> Counts:
    """The people who did not have the event."""
    rest = {"events_t": counts.n_t - counts.events_t, "events_c": counts.n_c - counts.events_c}
    return counts.model_copy(update=rest)


def _reversed(title: str, result: ReportedResult, measure: str) -> ReportedResult:
    """The result for the opposite outcome, such as survival for death."""
    if isinstance(result, Counts):
        return counts_of_the_rest(result)
    if measure not in RATIOS:
        return scaled(result, -1)
    if measure == "OR":
        return with_arms_swapped(result, measure)
    raise InputError(
        f"{title} counts the opposite direction as better, and its {measure} cannot be reversed "
        "exactly; leave it out or give its counts"
    )


def _label_cautions(studies: list[Study]) -> list[str]:
    """Only the reader can say whether differently named things are alike enough to pool."""
    differing = []
    for plural, label in [("treatments", "treatment"), ("outcomes", "outcome")]:
        names = list(dict.fromkeys(getattr(study, label) for study in studies))
        if len(names) > 1:
            differing.append(f"{plural} ({'; '.join(names[:4])}{'; …' * (len(names) > 4)})")
    if not differing:
        return []
    return [
        f"These studies name different {' and '.join(differing)}. Pooling them means something "
        "only if they ask the same question."
    ]
