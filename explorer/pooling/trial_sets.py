"""Whatever names a set of trials, opened."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from explorer.applet.reader.choices import require
from explorer.errors import InputError
from explorer.evidence import shipped_sets
from explorer.evidence.collection import Collection
from explorer.evidence.files import read_file
from explorer.evidence.options import LABELS
from explorer.evidence.shelf import Shelf
from explorer.evidence.study import Study, read_study_file
from explorer.pooling.combining import combine, distinct_ids, slug
from explorer.pooling.files.analysis import Analysis
from explorer.pooling.files.arm_headings import guess_columns
from explorer.pooling.files.odd_rows import ROWS_IN
from explorer.pooling.files.repeats import ANSWERS
from explorer.pooling.files.trial_columns import COLUMNS, UnknownColumns, forms_in
from explorer.pooling.opening import chosen_analysis, read_analyses
from explorer.tables.reading import file_bytes, folded, listed

Name = str | os.PathLike[str]
TrialSource = Name | Sequence[Name | Study] | Collection


class TrialSet:
    """A collection's id or file; a CSV, spreadsheet or RevMan file; or several studies.

    `measure` and `better` say how to read a file, and `analysis` which of several. `columns` gives
    the heading of each field where the file's own are not known. `repeats` is "once" or
    "separate", for rows that seem to share patients. `rows_in` is "points", "fractions", "ratios",
    "logs", "sds", "ses" or "one-unit", for rows that may be on another scale. `answers` are to the
    table's other questions, by the keys that their errors give. `labels` may give the treatment,
    control, outcome and unit.
    """

    def __init__(
        self,
        source: TrialSource,
        *,
        measure: str | None = None,
        better: str | None = None,
        analysis: str | None = None,
        columns: Mapping[str, str] | None = None,
        repeats: str | None = None,
        rows_in: str | None = None,
        answers: Mapping[str, str] | None = None,
        **labels: str,
    ) -> None:
        for name in labels:
            require(name in LABELS, f"{name} is not a known label")
        require(better in (None, "higher", "lower"), "better must be higher or lower")
        require(repeats in (None, *ANSWERS), f"repeats must be {' or '.join(ANSWERS)}")
        require(rows_in in (None, *ROWS_IN), f"rows_in must be one of {', '.join(ROWS_IN)}")
        given = [source] if isinstance(source, str | os.PathLike | Collection) else list(source)
        only = given[0] if len(given) == 1 else None
        self.id = slug(only).replace("_", "-") if isinstance(only, str) else ""
        if self.id not in shipped_sets.collection_ids():
            self.id = ""
        self.read_back: list[str] = []
        if not self.id and isinstance(only, str | os.PathLike) and _is_table(only):
            found = _analysis(file_bytes(Path(only)), columns or {}, analysis)
            found = _answered(found, answers or {}, labels.get("outcome", ""))
            self.read_back = found.read_back
            self.collection = found.collection(measure, better, repeats, rows_in, **labels)
        else:
            require(analysis is None, "analysis goes with a file that holds several")
            require(
                not (columns or repeats or rows_in or answers),
                "answers, columns, repeats and rows_in go with a table of trials",
            )
            self.collection = _restated(self._from_library(given, measure), measure, better, labels)
        options = {
            "measure": measure,
            "better": better,
            "analysis": analysis,
            "repeats": repeats,
            "rows-in": rows_in,
        } | labels
        names = [Path(each).name for each in given if isinstance(each, str | os.PathLike)]
        flags = [word for key, text in options.items() if text for word in (f"--{key}", text)]
        flags += [f"--column={field}={heading}" for field, heading in (columns or {}).items()]
        flags += [f"--answer={key}={answer}" for key, answer in (answers or {}).items()]
        self.command = ["pool", *names, *flags] if len(names) == len(given) else []

    def _from_library(self, given: Sequence[Any], measure: str | None) -> Collection:
        if self.id:
            return shipped_sets.load_collection(self.id)
        if len(given) == 1 and isinstance(given[0], Collection):
            return given[0]
        if len(given) == 1 and isinstance(given[0], str | os.PathLike) and _is_toml(given[0]):
            held = read_file(Path(given[0]), _collection_if_any)
            if held is not None:
                return held
        library = Shelf()
        studies = [named_study(library, each) for each in given]
        ids = [study_id for study_id, _ in studies if study_id]
        for study_id in ids:
            require(ids.count(study_id) == 1, f"{study_id} is given twice")
        unnamed = distinct_ids([study.title for _, study in studies])
        keyed = {
            study_id or f"own-{name}": study
            for (study_id, study), name in zip(studies, unnamed, strict=True)
        }
        return combine(keyed, measure=measure)


def _analysis(data: bytes, columns: Mapping[str, str], number: str | None) -> Analysis:
    for field in columns:
        require(field in COLUMNS, f"column: {field:.60} is not a field such as events_t or year")
    try:
        analyses = read_analyses(data, columns)
        # The columns may single a table out by themselves.
        return chosen_analysis(analyses, None if columns and len(analyses) == 1 else number)
    except UnknownColumns as unknown:
        for heading in columns.values():
            known = listed(unknown.headings, 30)
            require(
                heading in unknown.headings,
                f"column: there is no “{heading:.60}”; the headings are {known}",
            )
        guess = guess_columns(unknown.headings)
        example = guess if forms_in(guess) else {"events_t": "HEADING"}
        flags = " ".join(
            f"--column {shlex.quote(f'{key}={text:.60}')}" for key, text in example.items()
        )
        raise InputError(f"{unknown}. Say which is which, as in: {flags}") from None


def _answered(analysis: Analysis, answers: Mapping[str, str], label: str) -> Analysis:
    """A `label` for the outcome that is the name of one of the table's chooses that one."""
    numbered = {str(number): each for number, each in enumerate(analysis.outcomes, start=1)}
    if (given := answers.get("outcome")) is not None:
        numbers = list(numbered) if given == "all" else given.replace(" ", "").split(",")
        require(
            numbered.keys() >= set(numbers),
            f"answer: outcome must be all, or numbers from 1 to {len(numbered)}",
        )
        analysis = analysis.of_outcomes([numbered[each] for each in numbers])
    elif len(numbered) > 1:
        if not (
            named := [each for each in analysis.outcomes if folded(each) == folded(label) != ""]
        ):
            return analysis
        analysis = analysis.of_outcomes(named)
    asked = {"outcome", *(question.key for question in analysis.questions())}
    for key in answers:
        require(key in asked, f"answer: this table raises no question {key:.40}")
    return analysis.settled(answers)


def _collection_if_any(fields: dict[str, Any]) -> Collection | None:
    return Collection.checked(fields) if "trials" in fields else None


def _is_toml(name: Name) -> bool:
    return Path(name).suffix.lower() == ".toml"


def _is_table(name: Name) -> bool:
    """Shelf ids have no suffix, unless a publisher's does; study files end in .toml."""
    path = Path(name)
    return not _is_toml(name) and (path.suffix != "" or path.name != os.fspath(name))


def named_study(library: Shelf, given: Name | Study) -> tuple[str, Study]:
    """With its library id, if it has one."""
    if isinstance(given, Study):
        return "", given
    if _is_toml(given):
        return "", read_study_file(Path(given))
    name = os.fspath(given).strip().lower()
    require(
        name not in shipped_sets.collection_ids() and not _is_table(given),
        f"{name:.80} is a set of trials, so it can only be pooled by itself",
    )
    return name, library.study(name)


def _restated(
    collection: Collection, measure: str | None, better: str | None, labels: Mapping[str, str]
) -> Collection:
    require(
        better in (None, collection.better),
        f"better: for {collection.outcome}, these studies say that {collection.better} is better",
    )
    require("unit" not in labels, "unit: these studies have their own unit")
    changes: dict[str, Any] = dict(labels)
    if measure not in (None, collection.measure):
        changes |= {"measure": measure, "example_mcid": None}
    return Collection.checked(dict(collection) | changes) if changes else collection


def as_trial_set(trials: TrialSource | TrialSet) -> TrialSet:
    return trials if isinstance(trials, TrialSet) else TrialSet(trials)


def weights_by_id(
    collection: Collection, leave_out: Sequence[str], weights: Mapping[str, float] | None
) -> dict[str, float]:
    """By id, from ids or names."""
    by_name = {slug(trial.name): trial.id for trial in collection.trials}
    by_name |= {trial.id: trial.id for trial in collection.trials}
    given = {
        **(weights or {}),
        **dict.fromkeys([leave_out] if isinstance(leave_out, str) else leave_out, 0),
    }
    return {by_name.get(name, by_name.get(slug(name), name)): given[name] for name in given}
