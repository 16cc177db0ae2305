"""Reading one person's diary."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from explorer.applet.reader.masks import mask_notices
from explorer.applet.reader.reading import Reader, Reading
from explorer.applet.reader.records import Finding, Settings
from explorer.applet.reader.scales import scale_of
from explorer.applet.view.session import carried_over
from explorer.applet.view.stored import saved_file, stored_of
from explorer.applet.words.effects import capitalised, interval_text
from explorer.applet.words.headline import chance_text
from explorer.applet.words.rows import side_shown
from explorer.applet.words.sides import verdict_name
from explorer.diary.answers import conduct
from explorer.diary.answers.group_prior import open_prior, with_group_prior
from explorer.diary.answers.next_steps import NextStep, next_step
from explorer.diary.answers.own_days import averages_sentence
from explorer.diary.answers.plans import settling_sentence
from explorer.diary.answers.settling import Examined, require_same_scale, same_scale, units_of
from explorer.diary.answers.typed_sizes import Level, size_of, within_reach
from explorer.diary.daily.parts import ASK_FIRST
from explorer.diary.files.analysis import DiaryAnalysis, analyse
from explorer.diary.files.assemble import Imported, import_diary
from explorer.diary.files.choices import REST_OFF_TO, DiaryChoices, last_day_said
from explorer.diary.files.examples import EXAMPLES, INVENTED, example_text
from explorer.diary.files.noted import doubts_about
from explorer.diary.files.opening import diary_tables
from explorer.diary.files.protocol import (
    Protocol,
    planned_choices,
    protocol_in,
    schedule_choices,
    tracked_in,
)
from explorer.diary.files.typed_dates import require_no_newer_days
from explorer.diary.model.published import PublishedPrior, published_prior, published_sentences
from explorer.diary.model.record import Paired
from explorer.diary.model.sensitivity import dependence, holds_up
from explorer.errors import InputError, in_field
from explorer.library.catalogue import Library
from explorer.publish import tokens
from explorer.reading.choices import Choices, settings_from
from explorer.reading.figures import in_natural_units
from explorer.reading.result import Result
from explorer.tables.reading import Table, file_bytes

if TYPE_CHECKING:
    from holoviews import Overlay

    from explorer.ui.context import Catalogue

# A path, a file's bytes, pasted cells, or anything with `to_csv`, such as a DataFrame.
Sheet = Any
YOU_KNEW = "You knew which days were which, so what you hoped or feared may be part of this."
PRIOR_CHOICES = {"prior", "prior_interval", "prior_beta"}


class DiaryResult(Result):
    """A reading, how far it holds up, and the account of the diary's rows and days."""

    def __init__(
        self,
        reading: Reading,
        analysis: DiaryAnalysis,
        choices: DiaryChoices,
        published: PublishedPrior | None,
    ) -> None:
        super().__init__(reading)
        self.analysis, self.choices, self.published = analysis, choices, published
        self.checks = [each.check(reading.finding, reading.settings) for each in analysis.refits]
        self.holds_up = holds_up(reading.finding, self.verdict, self.checks)
        self.sources = published_sentences(published, reading) if published else []
        self.account = analysis.account()
        kept = analysis.imported.ledger.kept
        self.rows = {"read": len(kept), "used": int(kept.sum())}
        # The reader's own check takes the place of the open-minded one that the finding carries.
        said = [each for each in self.explanation if each != analysis.open_minded_dependence]
        self.explanation = [*said, *self.sources, self.holds_up]
        self.cautions = [
            each for each in reading.finding.cautions if each != analysis.open_minded_dependence
        ]
        self.cautions += mask_notices(reading.finding)
        self.cautions += filter(None, [dependence(self.reading.finding, self.verdict, self.checks)])
        # The trial as a phone kept it, where the diary is its backup.
        self.tracked = tracked_in(analysis.imported.entries.table)
        self.cautions += [YOU_KNEW] * bool(self.tracked and self.protocol and side_shown(reading))
        self.averages = (
            f"{averages_sentence(analysis)} {conduct.off_plan_sentence(analysis)}".strip()
        )

    @cached_property
    def side_effects(self) -> list[str]:
        """On the days with it and without; then other medicine, if any was noted."""
        return conduct.side_effect_sentences(self.analysis.imported)

    @cached_property
    def next_step(self) -> NextStep:
        return next_step(self.reading, self.analysis.fit.used, self.tracked)

    @cached_property
    def protocol(self) -> Protocol | None:
        """The plan, where the diary is a planned sheet."""
        return protocol_in([self.analysis.imported.entries.table])

    @cached_property
    def next_trial(self) -> str:
        return "" if self.reading.finding.masked_by else settling_sentence(self)

    def plot_days(self) -> "Overlay":
        """The days in time, with the treatment and without."""
        from explorer.diary.plots.days import time_plot

        imported = self.analysis.imported
        return time_plot(imported.diary, imported.entries.name, imported.model.lag)

    def checks_table(self) -> tuple[str, list[str], list[list[str]]]:
        """A caption, columns and rows."""
        reading, scale = self.reading, self.reading.family.scale
        answers = {"As above": (reading.beliefs.after, reading.answer)}
        answers |= {f"If {each.assumption}": (each.posterior, each.answer) for each in self.checks}
        rows = [
            [
                name,
                interval_text(scale, posterior.interval()),
                chance_text(reading, answer.benefit),
                verdict_name(self.reading.finding, answer.verdict),
            ]
            for name, (posterior, answer) in answers.items()
        ]
        effect = f"{capitalised(scale.name)} (95% interval)"
        return "Under other assumptions", ["Assumption", effect, "Chance it helps", "Verdict"], rows

    def as_dict(self) -> dict[str, Any]:
        reading, fit = self.reading, self.analysis.fit
        return super().as_dict() | {
            "averages": self.averages,
            "side_effects": self.side_effects,
            "next_step": self.next_step.words,
            "unit": reading.family.scale.unit,
            "causal": reading.finding.causal,
            "rows": self.rows | {"dropped": self.analysis.imported.ledger.dropped},
            "days": {
                "treated": int(fit.used.treated.sum()),
                "reference": int((~fit.used.treated).sum()),
            },
            "plain_difference": fit.used.plain_difference,
            "prior_weight": reading.family.prior_weight(reading.settings.prior),
            "sensitivity": [
                {
                    "if": check.assumption,
                    "posterior": asdict(
                        in_natural_units(reading.family.scale, check.posterior.interval())
                    ),
                    "p_benefit": check.answer.benefit,
                    "verdict": check.answer.verdict,
                }
                for check in self.checks
            ],
            "account": self.account,
            "next_trial": self.next_trial,
            "asks": self.analysis.query and asdict(self.analysis.query),
        }

    def __str__(self) -> str:
        query = self.analysis.query
        more = filter(None, [self.next_trial, f"\n{query.as_options()}" if query else ""])
        plain = " ".join(self.plain)
        own = [self.averages, *self.side_effects, f"{self.next_step.words} {ASK_FIRST}"]
        whole = super().__str__().replace(plain, "\n".join([plain, *own]), 1)
        return "\n".join([whole, *more, "", *self.account])

    def saved_with(self) -> dict[str, Any]:
        """The choices, and the last day of which “all other days” was said."""
        said_to = {REST_OFF_TO: self.analysis.imported.entries.last_day}
        return self.choices.saved() | (said_to if self.choices.rest_off else {})

    def saved(self) -> str:
        """The reading and the choices, but none of the diary's rows."""
        stored = stored_of(self.reading.finding, self.reading.settings)
        saved = saved_file(stored.finding, tokens.pack(stored), self.saved_with())
        return json.dumps(saved, indent=2) + "\n"


def diary(
    source: Sheet,
    *,
    schedule: Sheet | None = None,
    choices: str | os.PathLike[str] | None = None,
    group_prior: str | os.PathLike[str] | None = None,
    **options: Any,
) -> DiaryResult:
    """Read a diary: a path, bytes, pasted cells, a DataFrame, or the name of an example.

    `options` are the fields of `DiaryChoices`, and the reader's choices as for `read`. `choices`
    names a saved reading, whose choices and settings stand wherever `options` are silent. So does
    the plan in a planned sheet. `group_prior` names a prior saved from several people.

    Where the diary cannot settle something that the verdict depends on, the `InputError` has
    `questions`, and a note of the keywords that answer them.

    >>> rows = [f"{day},{day % 2},{7 + day % 2 + day % 3 / 4}" for day in range(20)]
    >>> cells = "\\n".join(["day,tea,hours", *rows])
    >>> result = diary(cells, outcome="hours", condition="tea", reference=0, better="higher")
    >>> round(result.posterior.median, 1), result.verdict, result.rows
    (1.0, 'some_benefit', {'read': 20, 'used': 20})
    """
    earlier: dict[str, Any] = {}
    settings, units, rest_off_to = None, None, None
    invented = isinstance(source, str) and source in EXAMPLES and not Path(source).exists()
    if invented:
        earlier, options = EXAMPLES[source].choices, {"mcid": EXAMPLES[source].mcid} | options
        source = example_text(source)
    tables = tables_of(source, "diary")
    other = None if schedule is None else tables_of(schedule, "schedule")
    if other and (protocol := protocol_in(other)):
        earlier = schedule_choices(protocol)
    if choices is None and (protocol := protocol_in(tables)):
        earlier = planned_choices(protocol, tables)
        options = {"mcid": protocol.mcid, "certainty": protocol.certainty} | options
    if choices is not None:
        stored, saved_with = tokens.open_saved(file_bytes(Path(choices)))
        earlier, settings = DiaryChoices.from_saved(saved_with).model_dump(), stored.settings
        units = units_of(stored.finding)
        if options.get("off_dates"):
            earlier["rest_off"] = False
        if "rest_off" not in options and options.get("on_dates") in (None, earlier["on_dates"]):
            rest_off_to = last_day_said(saved_with)
    readers = {name: options.pop(name) for name in Choices.__annotations__ if name in options}
    if group_prior is not None and PRIOR_CHOICES & readers.keys():
        raise InputError("give either a group’s prior or one of your own", field="prior")
    if PRIOR_CHOICES & readers.keys() or group_prior is not None:
        if options.get("published"):
            raise InputError("give either a published study or a prior of your own", field="prior")
        options["published"] = ""
    chosen = DiaryChoices.checked(earlier | options)
    imported = import_diary(tables, chosen, other)
    if rest_off_to is not None:
        require_no_newer_days(imported.entries, chosen, rest_off_to)
    examined = examine(imported, tables, chosen)
    finding = examined.own.plain_finding
    if units and "mcid" in readers and not same_scale(units, units_of(finding)):
        settings = None
    else:
        require_same_scale(units, finding)
    published = published_for(chosen, finding, Library()) if chosen.published else None
    group = None if group_prior is None else open_prior(file_bytes(Path(group_prior)))

    def read(analysis: DiaryAnalysis, finding: Finding) -> tuple[Reading, str]:
        reader, own, read_back = Reader(finding), dict(readers), ""
        if own.get("mcid") is not None:
            own["mcid"], read_back = threshold_of(analysis, own["mcid"])
        start = starting_settings(reader, settings, published)
        start = with_group_prior(reader, start, group) if group else start
        return reader.read(settings_from(reader, start, cast(Choices, own))), read_back

    analysis = examined.settled(lambda each: read(each, each.plain_finding)[0].answer.verdict)
    reading, read_back = read(
        analysis, as_invented(analysis.finding) if invented else analysis.finding
    )
    result = DiaryResult(reading, analysis, chosen, published)
    result.account += filter(None, [read_back])
    return result


def examine(
    imported: Imported, tables: Sequence[Table], choices: DiaryChoices
) -> Examined[DiaryAnalysis]:
    schedule = [imported.schedule] if imported.schedule else None
    return Examined(
        lambda: analyse(imported),
        doubts_about(imported),
        choices,
        lambda others: analyse(import_diary(tables, others, schedule)),
    )


def usual_level(*records: Paired) -> Level:
    """A percentage is of the average without the treatment."""
    means = [each.outcome[~each.treated].mean() for each in records]
    return Level(size=float(sum(means) / len(means)), name="the average without it")


def threshold_of(analysis: DiaryAnalysis, given: float | str) -> tuple[float, str]:
    scale = scale_of(analysis.plain_finding)
    used = analysis.fit.used
    if isinstance(given, str) and scale.measure == "MD":
        given = within_reach(given, float(abs(used.outcome).max()), scale.unit)
    return size_of("threshold", given, scale, usual_level(used))


def tables_of(source: Sheet, field: str) -> list[Table]:
    if hasattr(source, "to_csv"):
        source = source.to_csv(index=any(source.index.names) or source.index.dtype.kind == "M")
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        source = file_bytes(Path(source))
    with in_field(field):
        return diary_tables(source)


def as_invented(finding: Finding) -> Finding:
    return replace(finding, cautions=[INVENTED, *finding.cautions])


def published_for(
    choices: DiaryChoices, finding: Finding, library: "Catalogue"
) -> PublishedPrior | None:
    if not choices.published:
        return None
    return published_prior(library.finding(choices.published), finding, choices.people_differ)


def starting_settings(
    reader: Reader, earlier: Settings | None, published: PublishedPrior | None
) -> Settings:
    settings = carried_over(reader, earlier or reader.default_settings())
    return replace(settings, prior=published.prior, preset="") if published else settings
