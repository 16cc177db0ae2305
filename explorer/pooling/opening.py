"""Trials to pool or to borrow from, found in the library or read from a reader's file."""

from collections.abc import Mapping, Sequence
from functools import cache

from explorer.applet.reader.records import Finding
from explorer.errors import InputError
from explorer.evidence import shipped_sets
from explorer.evidence.collection import Collection
from explorer.evidence.study import Study
from explorer.pooling.files.analysis import Analysis
from explorer.pooling.files.revman import read_exports, read_review
from explorer.pooling.files.revman.exports import is_export
from explorer.pooling.files.revman.package import is_package
from explorer.pooling.files.revman.rm5 import is_rm5
from explorer.pooling.files.revman.sizes import require_readable_size
from explorer.pooling.files.sheets import analyses_in
from explorer.pooling.model.disagreement import contradiction
from explorer.pooling.model.finding import pooled_finding
from explorer.pooling.model.pool import Pool, PoolChoices
from explorer.pooling.recognising import rows_like
from explorer.tables.reading import read_sheets, tables_in
from explorer.tables.remarks import with_remarks


def opening_pool(collection: Collection) -> Pool:
    """What a reader sees first: the average, unless the largest trial contradicts the rest.

    Then the average can look certain although the best evidence denies it, and only a new
    setting shows the doubt.
    """
    pool = Pool(collection, PoolChoices())
    if contradiction(pool) is None:
        return pool
    return pool.changed(PoolChoices(target="new_setting"))


@cache
def library_pool(collection_id: str) -> Pool:
    """Shared by every visitor, so that its tables are built once. Pools never change."""
    return opening_pool(shipped_sets.load_collection(collection_id))


@cache
def collection_finding(collection_id: str) -> Finding:
    return pooled_finding(library_pool(collection_id), ["pool", collection_id])


def read_analyses(data: bytes, columns: Mapping[str, str] | None = None) -> list[Analysis]:
    """From a CSV, a spreadsheet or a RevMan export. There is at least one.

    `columns` gives the heading of each field, for a table whose own headings are not known.
    """
    if is_rm5(data) or is_package(data):
        return read_review(data)
    require_readable_size(data)
    sheets = read_sheets(data, in_full=True)
    tables = tables_in(sheets)
    if any(map(is_export, tables)):
        return read_exports(tables)
    return analyses_in(sheets, with_remarks(sheets, tables), columns or {})


def chosen_analysis(analyses: Sequence[Analysis], wanted: str | None) -> Analysis:
    matching = [each for each in analyses if wanted in (None, each.id)]
    if len(matching) == 1 and matching[0].unknown:
        raise matching[0].unknown
    if len(matching) == 1:
        return matching[0]
    lines = [f"\n  {each.id}  {each.listed_as}" for each in analyses[:100]]
    lead = f"the file has no analysis {wanted:.20}" if wanted else "the file has several analyses"
    raise InputError(f"analysis: {lead}; choose one by its number:{''.join(lines)}")


def own_rows(study: Study, study_id: str, collection: Collection, collection_id: str) -> set[str]:
    """The ids of the rows that are this study or share its patients, under any id.

    Where no id links them, as in a reader's own file, the same name or figures give it away.
    """
    ids = {study_id, *study.same_patients_as}
    linked = {
        trial.id
        for trial in collection.trials
        # Studies that a reader has picked keep their library ids.
        if ids & {shipped_sets.trial_id(collection_id, trial) if collection_id else trial.id}
        or ids & set(trial.same_patients_as)
    }
    if linked and collection_id:
        return linked
    return linked | rows_like(study, collection.trials)
