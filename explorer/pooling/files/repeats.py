"""Rows that hold the same patients: copies, doses that share a control, and pooled estimates."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.evidence.likelihoods.summaries import from_estimate
from explorer.evidence.results import Estimate, Means, ReportedResult
from explorer.evidence.study import Study
from explorer.tables.reading import folded, listed

ANSWERS = {"once": "The same patients: count them once", "separate": "Different patients"}
_ARM_OF_TRIAL = re.compile(
    r"[\d.,]+ ?(?:mg|[µμ]g|mcg|g|iu|ml)\b\S*|\b(?:low|high|medium)(?:er)?[- ]dose\b|\barm \w+|\W"
)
_DOSE = re.compile(r"\d ?(?:mg|[µμ]g|mcg|g|iu|ml)\b|\bdose\b")
# Words after a year or in brackets, but for a single letter, which marks another trial.
_QUALIFIER = re.compile(r"(?<=\b(?:19|20)\d\d)\W+\w\w.*| ?\([^\W\d]\w[^)]*\)")
_NAMELESS = ("trial", "study", "row")
_MOST_ARMS = 8
_OTHER = {"t": "c", "c": "t"}


@dataclass(frozen=True, kw_only=True)
class Repeat:
    """The rows at `places` have the arm `shared`; with none, the first stands for them all."""

    places: tuple[int, ...]
    shared: str = ""
    is_sure: bool
    why: str


def repeats_among(studies: Sequence[Study], *, is_review: bool) -> list[Repeat]:
    """Two trials can have the same small arm by chance, so names or unlikely figures must agree."""
    found: list[Repeat] = []
    left = dict(enumerate(studies))
    for shared in ("", "c", "t"):
        for repeat in list(_sharing(left, shared)):
            found.append(repeat)
            # A copy's original may still share its control arm with another dose.
            for place in repeat.places[not shared :]:
                del left[place]
    # A review lists a trial twice only for different patients.
    if not is_review:
        found += _of_one_trial(left)
        taken = {place for repeat in found for place in repeat.places}
        found += _of_one_size({place: left[place] for place in left.keys() - taken})
    if not found and _last_is_pooled(studies):
        why = f"{listed([studies[-1].title])} looks like the other rows' pooled result"
        found.append(Repeat(places=(0, len(studies) - 1), is_sure=False, why=why))
    return found


def _of_one_trial(studies: dict[int, Study]) -> Iterator[Repeat]:
    """Other times, outcomes and analyses are about a trial's size; its subgroups add up to it."""
    by_trial: dict[str, list[int]] = {}
    for place, study in studies.items():
        title = folded(study.title)
        stem = title if _DOSE.search(title) else _QUALIFIER.sub("", title).strip()
        by_trial.setdefault(stem, []).append(place)
    for places in (each for each in by_trial.values() if len(each) > 1):
        sizes = {i: _size(studies[i].result, "t") + _size(studies[i].result, "c") for i in places}
        places.sort(key=lambda place: -sizes[place])
        whole, *rest = (sizes[place] for place in places)
        treated, controls = ([_size(studies[i].result, arm) for i in places] for arm in "tc")
        # A control arm that the reviewer has split between doses is already counted once.
        is_split = len(set(treated)) > 1 and max(controls) < 0.6 * min(treated)
        if not is_split and (rest[0] >= 0.8 * whole or sum(rest) == whole):
            titles = [studies[place].title for place in places]
            why = f"{listed(titles, 4)} seem to be one trial (if so, the largest or first is kept)"
            yield Repeat(places=tuple(places), is_sure=False, why=why)


def _of_one_size(studies: dict[int, Study]) -> Iterator[Repeat]:
    """A later report has the trial's own sizes, and perhaps another first author."""
    alike: dict[object, list[int]] = {}
    for place, study in sorted(studies.items()):
        treated, controls = (_size(study.result, arm) for arm in "tc")
        # Equal arms are often a design's, and among very many trials some match by chance.
        is_unlikely = treated != controls and treated + controls > max(200, len(studies) ** 2 / 4)
        author = "-" if is_unlikely else author_of(study.title, study.year).partition(" ")[0]
        if treated and author:
            alike.setdefault((author, treated, controls), []).append(place)
    for places in alike.values():
        if len({studies[place].year for place in places} - {None}) == len(places) > 1:
            titles = listed([studies[place].title for place in places], 4)
            why = f"{titles} have arms of the same sizes (if they are one trial, the first is kept)"
            yield Repeat(places=tuple(places), is_sure=False, why=why)


def _arm(result: ReportedResult, arm: str) -> dict[str, Any]:
    return {key[:-2]: value for key, value in result if key.endswith(f"_{arm}")}


def _size(result: ReportedResult, arm: str) -> float:
    figures = _arm(result, arm)
    return float(figures.get("n") or figures.get("time") or 0)


def _sharing(studies: dict[int, Study], shared: str) -> Iterator[Repeat]:
    alike: dict[object, list[int]] = {}
    for place, study in studies.items():
        if figures := (_arm(study.result, shared) if shared else dict(study.result)):
            alike.setdefault((study.better, study.unit, *figures.items()), []).append(place)
    sizes = Counter(_size(study.result, shared or "c") for study in studies.values())
    for places in (each for each in alike.values() if len(each) > 1):
        result = studies[places[0]].result
        # A size that other rows have too, or a round one, is the trials' design.
        size = _size(result, shared or "c")
        is_own = (not size or sizes[size] == len(places)) and len(places) <= _MOST_ARMS
        is_one_year = len({studies[place].year for place in places} - {None}) <= 1
        # A trial that is reported twice has two years. One arm alone is not evidence enough.
        is_unlikely = is_own and (is_one_year or not shared) and _is_distinctive(result, shared)
        by_author: dict[str, list[int]] = {}
        for place in places:
            author = "-" if is_unlikely else author_of(studies[place].title, studies[place].year)
            by_author.setdefault(author, []).append(place)
        for author, some in by_author.items():
            if author and len(some) > 1:
                yield _repeat([studies[place] for place in some], tuple(some), shared)


def _is_distinctive(result: ReportedResult, shared: str) -> bool:
    if isinstance(result, Estimate | Means):
        return isinstance(result, Means) or not shared
    arms = [_arm(result, arm) for arm in shared or "tc"]
    people = sum(_size(result, arm) for arm in shared or "tc")
    return sum(arm["events"] for arm in arms) >= 10 and people >= 100 and people % 50 != 0


def author_of(title: str, year: int | None) -> str:
    """As "moss 2013", whatever else the name says."""
    word = re.match(r"[^\W\d][\w-]*", folded(title).replace(str(year), " "))
    return "" if not word or word[0] in _NAMELESS else f"{word[0]} {year}"


def _repeat(studies: list[Study], places: tuple[int, ...], shared: str) -> Repeat:
    titles = [study.title for study in studies]
    is_one_trial = len({_ARM_OF_TRIAL.sub("", folded(title)) for title in titles}) == 1
    if not shared:
        is_copy = len(set(map(folded, titles))) == 1
        return Repeat(
            places=places, is_sure=is_copy, why=f"{listed(titles, 4)} have the same figures"
        )
    # Reviewers often split a shared arm between the rows, which leaves it far the smaller.
    others = sum(_size(study.result, _OTHER[shared]) for study in studies) / len(studies)
    is_whole = 0.75 * others <= _size(studies[0].result, shared)
    why = f"{listed(titles, 4)} have the same {'control' if shared == 'c' else 'treated'} arm"
    return Repeat(places=places, shared=shared, is_sure=is_one_trial and is_whole, why=why)


def _last_is_pooled(studies: Sequence[Study]) -> bool:
    """By inverse variance, with one effect or with DerSimonian and Laird's random effects."""
    curves = [from_estimate(s.result, s.measure) for s in studies if isinstance(s.result, Estimate)]
    if len(curves) < max(len(studies), 3):
        return False
    *trials, last = curves

    def pooled(spread: float) -> tuple[list[float], float]:
        weights = [1 / (each.spread**2 + spread) for each in trials]
        return weights, sum(w * each.centre for w, each in zip(weights, trials, strict=True)) / sum(
            weights
        )

    weights, centre = pooled(0)
    misfit = sum(w * (each.centre - centre) ** 2 for w, each in zip(weights, trials, strict=True))
    reach = sum(weights) - sum(w * w for w in weights) / sum(weights)
    between = max(0, (misfit - len(trials) + 1) / reach) if reach > 0 else 0
    return any(
        abs(centre - last.centre) < 0.15 * last.spread
        and abs(last.spread * math.sqrt(sum(weights)) - 1) < 0.07
        for weights, centre in (pooled(0), pooled(between))
    )


def counted_once(studies: Sequence[Study], repeats: Sequence[Repeat]) -> list[Study]:
    """Copies and totals are dropped. Rows that share an arm become one, the other arms joined."""
    kept = dict(enumerate(studies))
    for repeat in repeats:
        first, *rest = repeat.places
        others = [kept.pop(place) for place in rest]
        if repeat.shared:
            rows = [kept[first], *others]
            result = with_arms_joined([row.result for row in rows], _OTHER[repeat.shared])
            title = " + ".join(dict.fromkeys(row.title for row in rows))[:200]
            kept[first] = rows[0].model_copy(update={"title": title, "result": result})
    return list(kept.values())


def with_arms_joined(results: Sequence[ReportedResult], arm: str) -> ReportedResult:
    joined = _joined([_arm(result, arm) for result in results])
    fields = dict(results[0]) | {f"{key}_{arm}": value for key, value in joined.items()}
    return type(results[0]).checked(fields)


def _joined(arms: list[dict[str, Any]]) -> dict[str, float]:
    """Cochrane Handbook 6.5, section 6.5.2.10."""
    if "mean" not in arms[0]:
        return {
            key: sum(arm[key] for arm in arms) for key in ("events", "n", "time") if key in arms[0]
        }
    people = sum(arm["n"] for arm in arms)
    mean = sum(arm["n"] * arm["mean"] for arm in arms) / people
    squares = sum(
        (arm["n"] - 1) * arm["sd"] ** 2 + arm["n"] * (arm["mean"] - mean) ** 2 for arm in arms
    )
    return {"n": people, "mean": round(mean, 11), "sd": math.sqrt(squares / (people - 1))}
