"""A diary read and fitted, with the private account of what became of its rows and days."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.applet.reader.answer import answer_from
from explorer.applet.reader.reading import Reader
from explorer.applet.reader.records import Finding
from explorer.diary.files.assemble import Imported
from explorer.diary.files.masks import own_masks
from explorer.diary.model.assignment import Query, open_query
from explorer.diary.model.effect import Fit, fit_diary
from explorer.diary.model.finding import finding_of
from explorer.diary.model.grammar import counted
from explorer.diary.model.sensitivity import Refit, dependence, refits


@dataclass(frozen=True, kw_only=True, eq=False)
class DiaryAnalysis:
    imported: Imported
    fit: Fit

    @cached_property
    def refits(self) -> list[Refit]:
        return refits(self.imported.diary, self.fit)

    @cached_property
    def query(self) -> Query | None:
        """The unanswered question on which a verdict waits."""
        labels = self.imported.labels
        return open_query(self.imported.diary, labels.assignment, labels.reason)

    @cached_property
    def plain_finding(self) -> Finding:
        finding = finding_of(self.imported.diary, self.fit, self.imported.labels)
        return replace(finding, masks=own_masks(self.imported, self.fit.used))

    @cached_property
    def open_minded_dependence(self) -> str:
        finding = replace(self.plain_finding, masks=[])
        reader = Reader(finding)
        settings = reader.default_settings()
        posterior = reader.family(settings.prior.family).after(settings.prior)
        verdict = answer_from(posterior, reader.scale, settings).verdict
        depends = dependence(
            finding, verdict, [each.check(finding, settings) for each in self.refits]
        )
        return depends and f"With an open mind and no threshold, t{depends[1:]}"

    @cached_property
    def finding(self) -> Finding:
        """It carries its own sensitivity, because it may be shared without the diary."""
        cautions = [*self.plain_finding.cautions, self.open_minded_dependence]
        return replace(self.plain_finding, cautions=list(filter(None, cautions)))

    def account(self) -> list[str]:
        imported = self.imported
        return [
            imported.ledger.sentence(),
            *day_sentences(imported),
            *imported.notes,
            *self._about_the_scale(),
        ]

    def _about_the_scale(self) -> list[str]:
        values, model = self.fit.used.outcome, self.fit.model
        skew = np.mean((values - values.mean()) ** 3) / values.std() ** 3
        if model.kind == "measurement" and not model.log_scale and values.min() > 0 and skew > 1:
            return ["The values have a long upper tail; a log scale may suit them better."]
        return []


def analyse(imported: Imported) -> DiaryAnalysis:
    fit = fit_diary(imported.diary, imported.model)
    return DiaryAnalysis(imported=imported, fit=fit)


def day_sentences(imported: Imported) -> list[str]:
    """How many days each condition has and lacks, and an example of the lag."""
    diary, lag, labels = imported.diary, imported.model.lag, imported.labels
    paired, days = diary.paired(lag), diary.outcome.days
    if not len(paired.days):
        return []
    within = (diary.treated.days + lag >= days[0]) & (diary.treated.days + lag <= days[-1])
    parts = []
    for side, name in [(1, f"with {labels.treatment}"), (0, "for comparison")]:
        have = int((paired.treated == side).sum())
        lack = int((diary.treated.values[within] == side).sum()) - have
        parts.append(f"{have:,} {name}" + f" ({lack:,} more had no outcome)" * (lack > 0))
    sentence = f"{diary.period.capitalize()}s: {' and '.join(parts)}."
    first, last = paired.days[[0, -1]]
    between = ((diary.treated.days + lag >= first) & (diary.treated.days + lag <= last)).sum()
    if unknown := int(last - first + 1 - between):
        sentence += f" For {counted(unknown, diary.period)} in between, the condition is unknown."
    return [sentence, _timing(imported)]


def _timing(imported: Imported) -> str:
    diary, lag = imported.diary, imported.model.lag
    paired = diary.paired(lag)
    day = int(paired.days[paired.treated.argmax()])
    record = f"the record for {diary.day_name(day)}"
    if imported.entries.timeline.period == "night":
        record = f"the night that ended on the morning of {diary.day_name(day)}"
    when = diary.day_name(day - lag)
    return f"Timing: {when}, with {imported.labels.treatment}, is paired with {record}."
