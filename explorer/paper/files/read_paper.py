"""One paper's results, with what is needed to take more from its tables."""

from dataclasses import dataclass, field, replace

from explorer.paper.files import doubts, in_context
from explorer.paper.files.abstracts.facts import TrialFacts
from explorer.paper.files.candidates import PRIMARY, Candidate, Found
from explorer.paper.files.documents import Citation
from explorer.paper.files.result_tables.survey import LaidOutTable


@dataclass(frozen=True, kw_only=True)
class PaperWithTables(Found):
    tables: tuple[LaidOutTable, ...] = field(repr=False)
    facts: TrialFacts = field(repr=False)

    def own(self, picked: Candidate) -> Candidate:
        """A result from its tables, with all that holds for the paper's others."""
        named = in_context.with_meaning_named(picked)
        return with_facts(named, self.facts, next(iter(self.sources), Citation()))


def with_facts(found: Candidate, facts: TrialFacts, source: Citation) -> Candidate:
    spans = [
        each.time_span
        for each in facts.primary
        if found.section == PRIMARY and len(facts.primary) == 1
    ]
    follow_up = facts.follow_up * in_context.is_over_follow_up(found)
    return replace(
        found.treated_first() if source.title else found,
        time_span=found.time_span or "".join(spans) or follow_up,
        cautions=(doubts.RETRACTED,) * source.retracted + found.cautions + facts.cautions,
        title=source.title[:200],
        citation=source.text,
        source=source,
    )
