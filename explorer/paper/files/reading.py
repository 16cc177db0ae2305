"""Reads a document, then its results: the abstract's, the tables' and the rest of the prose's."""

import re
from dataclasses import replace

from explorer.errors import InputError
from explorer.paper.files import doubts, in_context, main_results
from explorer.paper.files.abstracts.arm_by_arm import with_arms_joined
from explorer.paper.files.abstracts.arms import as_noun
from explorer.paper.files.abstracts.facts import TrialFacts, facts_in
from explorer.paper.files.abstracts.margins import with_margin
from explorer.paper.files.abstracts.missing import what_is_missing
from explorer.paper.files.abstracts.parser import MOST_RESULTS, results_in
from explorer.paper.files.abstracts.precision import P_VALUE
from explorer.paper.files.abstracts.primary import MENTIONED
from explorer.paper.files.abstracts.sizes import with_stated_sizes
from explorer.paper.files.abstracts.text import Sentence, plain, sentences
from explorer.paper.files.abstracts.trial_arms import Arms, TrialArm, mentions_in
from explorer.paper.files.abstracts.words import PEOPLE, stems
from explorer.paper.files.candidates import OF_PRIMARY, PRIMARY, Candidate, Found
from explorer.paper.files.documents import Citation, Document, citation_from
from explorer.paper.files.lesser_analyses import with_adjusted_first, with_main_analysis_first
from explorer.paper.files.primary_time import with_primary_at_its_time
from explorer.paper.files.raw_figures import with_raw_figures_checked
from explorer.paper.files.read_paper import PaperWithTables, with_facts
from explorer.paper.files.result_tables.main_rows import with_main_rows
from explorer.paper.files.result_tables.reader import results_in_tables
from explorer.paper.files.result_tables.survey import MOST_CELLS, laid_out, with_facts_of_tables
from explorer.paper.files.risk_factors import with_outcome_of_factor
from explorer.paper.files.yearly_rates import with_yearly_rates

LONGEST_TEXT = 200_000
TOO_LONG = f"text can be at most {LONGEST_TEXT:,} characters; paste the abstract or a table"
MOST_RECORDS = 300
_BETWEEN_ARMS = re.compile(
    r"(?i)between[- ](?:the )?(?:two )?(?:treatment )?(?:groups?|arms)|treatment effect"
)
_NO_OUTCOME = re.compile(
    r"(?i)(?<!from )(?<!with )(?<!to )(?<!for )\bbaseline|younger|older|drop(?:ped)?[- ]?outs?|"
    r"attrition|not complete|lost to|pre-existing|interaction|remained in|educated|predict|"
    r"correlat|associated with|recruited|retained|between periods|(?:remained|was) unchanged|"
    r"comparable in terms of|within[- ](?:the |each )?(?:\w+ )?(?:groups?|arms?)"
)


def read_documents(documents: list[Document]) -> Found:
    """Each is read by itself, and its results keep its citation."""
    if len(documents) == 1:
        return read_document(documents[0])
    length = sum(len(each.abstract) + len(each.methods) + len(each.results) for each in documents)
    cells = sum(len(row) for each in documents for table in each.tables for row in table.rows)
    if len(documents) > MOST_RECORDS or length > 5 * LONGEST_TEXT or cells > 2 * MOST_CELLS:
        raise InputError(
            f"a file can hold at most {MOST_RECORDS} records, with {5 * LONGEST_TEXT:,} characters "
            "of text; export fewer"
        )
    found: list[Candidate] = []
    missing: list[str] = []
    sources: list[Citation] = []
    for number, document in enumerate(documents, start=1):
        own = read_document(replace(document, citation=replace(document.citation, record=number)))
        found += own.listed
        sources += own.sources
        if not own.listed:
            why = "gives no complete result" if document.abstract else "has no abstract"
            missing.append(f"Record {number}, “{document.citation.title[:200]}”, {why}.")
    return Found.among(found, tuple(missing), tuple(sources))


def read_document(document: Document, cautions: tuple[str, ...] = ()) -> Found:
    """`cautions` go with every result."""
    texts = document.abstract, document.methods, document.results
    if sum(map(len, texts)) > LONGEST_TEXT:
        raise InputError(TOO_LONG)
    abstract, methods, results = map(sentences, texts)
    facts = facts_in(
        plain(document.citation.title),
        [each.plain for each in abstract],
        [each.plain for each in methods + results],
    )
    prose, tables = [each.plain for each in abstract + methods + results], laid_out(document.tables)
    if tables:
        facts = with_facts_of_tables(facts, tables, " ".join(prose))
    facts = replace(facts, arms=with_stated_sizes(facts.arms, prose))
    of_abstract = prose[: len(abstract)]
    abstract, results = (with_arms_joined(part, facts.arms) for part in (abstract, results))
    in_tables, missing = results_in_tables(tables, facts)
    first, later = (_in_prose(part, facts) for part in (abstract, results))
    if max(len(first), len(later)) >= MOST_RESULTS:
        missing.append(f"The text is read only as far as its first {MOST_RESULTS:,} results.")
    first = main_results.with_primary_in_prose(first, abstract, facts)
    first = with_primary_at_its_time(first, facts.primary)
    has_main = any(each.role == "primary" for each in first)
    in_tables = with_main_rows(in_tables, tables, facts, of_abstract, has_main=has_main)
    found = _once_each(
        first,
        with_primary_at_its_time(in_tables, facts.primary),
        [each for each in later if _compares_the_arms(each, facts)],
    )
    found = found if facts.design.is_randomised else with_adjusted_first(found)
    found = with_main_analysis_first(found, facts.summary)
    found = in_context.with_side_effects(list(map(in_context.with_meaning_named, found)))
    if facts.primary and found and all(each.section != PRIMARY for each in found):
        name = facts.primary[0].name
        missing.append(f"{OF_PRIMARY}“{name}” was not found among the results by that name.")
    if all(each.needs for each in found):
        missing += what_is_missing(" ".join(each.plain for each in abstract + results))
    source = document.citation
    source = replace(source, nct=source.nct or citation_from(registered=document.abstract).nct)
    found = _with_margins(_one_way_round(found, facts.arms), facts)
    facts = replace(facts, cautions=facts.cautions + cautions)
    found = [with_facts(each, facts, source) for each in found]
    read = Found.among(found, tuple(missing), (source,) * (source != Citation()))
    legible = tuple(each for each in tables if each.entries)
    return PaperWithTables(**vars(read), tables=legible, facts=facts) if legible else read


def _in_prose(parts: list[Sentence], facts: TrialFacts) -> list[Candidate]:
    found = [with_raw_figures_checked(each, facts) for each in results_in(parts, facts)]
    if not facts.design.is_randomised:
        found = list(map(with_outcome_of_factor, found))
    found = list(map(with_yearly_rates, in_context.with_own_counts(found)))
    return in_context.with_signs_checked(found, parts)


def _compares_the_arms(found: Candidate, facts: TrialFacts) -> bool:
    """The body of a paper compares much else: drop-outs, risk factors, the arms at the start."""
    words = plain(found.sentence)
    named = {each.arm for each in mentions_in(words, facts.arms)}
    is_of_arms = len(named) > 1 or found.section == PRIMARY or _BETWEEN_ARMS.search(words)
    names = {as_noun(arm.name) for arm in facts.arms}
    are_known = {found.treatment, found.control} <= names or (found.is_by_arm and len(named) > 2)
    are_counted = found.is_by_arm and P_VALUE.search(words) and re.search(PEOPLE, words)
    is_rough = found.derived == doubts.PERCENTAGES and not are_counted
    is_sure = found.outcome and not (found.is_partial or is_rough)
    return bool(is_of_arms and are_known and is_sure) and not _NO_OUTCOME.search(words)


def _figures(found: Candidate) -> object:
    if not found.is_by_arm:
        return found.measure, found.estimate, found.low, found.high
    if found.measure == "counts":
        return frozenset([(found.events_a, found.n_a), (found.events_b, found.n_b)])
    return frozenset([found.mean_a, found.mean_b])


def _once_each(
    abstract: list[Candidate], tables: list[Candidate], body: list[Candidate]
) -> list[Candidate]:
    """Where prose repeats a table's row, the row stands for both: its headings name it better."""
    rows: dict[object, list[Candidate]] = {}
    for each in tables:
        if not each.needs:
            rows.setdefault(_figures(each), []).append(each)
    found, moved = [], set()
    for each in abstract:
        same = _rows_of(each, rows.get(_figures(each), []))
        if len(same) == 1 and id(same[0]) not in moved:
            moved.add(id(same[0]))
            # The table knows better if it calls another of its rows the primary outcome.
            is_led = any(r.table == same[0].table and MENTIONED.search(r.sentence) for r in tables)
            is_main = each.role == "primary" and not (same[0].is_partial or is_led)
            section = each.section if is_main else same[0].section
            found.append(
                replace(
                    same[0],
                    section=section,
                    in_abstract=True,
                    margin=each.margin,
                    margin_for_counts=each.margin_for_counts,
                )
            )
        else:
            found.append(each)
    found += [each for each in tables if id(each) not in moved]
    known = set(map(_figures, found))
    return found + [each for each in body if _figures(each) not in known]


def _rows_of(found: Candidate, same: list[Candidate]) -> list[Candidate]:
    """Of rows that have its figures, those that best share its role and its words."""
    scores = [
        (each.role == found.role, len(stems(each.outcome) & stems(found.outcome))) for each in same
    ]
    return [each for each, score in zip(same, scores, strict=True) if score == max(scores)]


def _one_way_round(found: list[Candidate], arms: Arms) -> list[Candidate]:
    """Two arms keep their places throughout: those that they have in their first estimate."""
    treated: dict[frozenset[str], str] = {}
    named = {as_noun(arm.name): arm for arm in arms}
    for each in sorted(found, key=lambda each: each.is_by_arm):
        first, second = (named.get(name, TrialArm(name)) for name in each.arms)
        # Of two active arms, the treatment is the one that the estimate is of.
        is_of_second = each.order and all(each.arms) and not second.is_control_of(first)
        treated.setdefault(frozenset(each.arms), each.control if is_of_second else each.treatment)
    return [
        each
        if treated[frozenset([each.treatment, each.control])] == each.treatment
        else replace(each.turned(), cautions=tuple(c for c in each.cautions if c != doubts.TURNED))
        for each in found
    ]


def _with_margins(found: list[Candidate], facts: TrialFacts) -> list[Candidate]:
    """The trial's margin is its primary outcome's, wherever that is printed."""
    measures = {each.measure for each in found if each.section == PRIMARY and not each.is_by_arm}
    return [
        with_margin(each, facts.margin, measures)
        if each.section == PRIMARY and not (each.margin or each.margin_for_counts)
        else each
        for each in found
    ]
