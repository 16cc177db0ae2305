"""The host's screen, as markup by slot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from explorer.applet.reader.answer import chance_of_gain
from explorer.applet.reader.reading import Reader, families_for
from explorer.applet.reader.records import Finding
from explorer.applet.reader.scales import Scale
from explorer.applet.view.markup import definitions, joined
from explorer.applet.view.source_panel import design_facts
from explorer.applet.view.svg import Size
from explorer.applet.words.doubts import early_stop_notice
from explorer.applet.words.effects import capitalised, gain_text, interval_text
from explorer.applet.words.numbers import fixed, percent
from explorer.applet.words.sides import verdict_name
from explorer.classroom.rooms import summary
from explorer.classroom.rooms.figures import revealed_figure, thresholds_figure, waiting_figure
from explorer.classroom.rooms.outcomes import ParticipantAnswer, outcome_of
from explorer.classroom.rooms.records import Belief
from explorer.pooling.model.words import effect_text
from explorer.ui.html import paragraphs, tag

# Drawn small and scaled up, so that the lettering is large on a projector.
PROJECTOR = Size(width=560, height=370)
PHONE = Size(width=360, height=320)
HARM_TO_BENEFIT = [
    "important_harm",
    "some_harm",
    "equivalent",
    "no_important_benefit",
    "unsettled",
    "some_benefit",
    "important_benefit",
]
SOURCES = {
    "beliefs": "Disagreement comes mostly from beliefs.",
    "thresholds": "Disagreement comes mostly from thresholds.",
    "both": "Disagreement comes from beliefs and thresholds together.",
}


def count_text(committed: int, late: int) -> str:
    text = f"{committed:,} prior{'' if committed == 1 else 's'}"
    return f"{text}, and {late:,} given after the reveal and kept apart" if late else text


def waiting_slots(blind: Reader, beliefs: Sequence[Belief], size: Size) -> dict[str, str]:
    """The screen is projected, so `blind` reads the sealed finding here too."""
    return {
        "design": definitions(design_facts(blind.finding)),
        "plane": waiting_figure(blind, [belief.prior for belief in beliefs], size),
    }


def revealed_slots(finding: Finding, beliefs: Sequence[Belief], size: Size) -> dict[str, str]:
    reader = Reader(finding)
    scale, outcomes = reader.scale, [outcome_of(reader, belief) for belief in beliefs]
    early = early_stop_notice(reader.read(replace(reader.default_settings(), mcid=None)))
    cautions = (finding.preface, early, *finding.cautions)
    slots = {
        "result": escape(result_text(reader)),
        "cautions": paragraphs([text for text in cautions if text]),
    }
    if not outcomes:
        return slots | {
            "plane": revealed_figure(reader, [], finding.example_mcid, None, size),
            "verdicts": "<p>Nobody gave a prior before the reveal.</p>",
        }
    pooled = summary.pooled_prior(reader.family(beliefs[0].prior.family), outcomes)
    middle, thresholds = summary.middle_threshold(outcomes), summary.thresholds_of(outcomes)
    side = summary.threshold_side(finding)
    line_key = f"Dashed line: the middle threshold, {gain_text(scale, side * middle, 2)}."
    return slots | {
        "plane": revealed_figure(reader, outcomes, middle, pooled.point if pooled else None, size),
        "line_key": escape(line_key),
        "verdicts": verdict_table(finding, outcomes),
        "disagreement": disagreement_markup(scale, outcomes),
        "thresholds": thresholds_markup(scale, side, outcomes)
        + Markup(thresholds_figure(scale, thresholds, Size(width=400, height=54))),
        "pooled": pooled_markup(scale, pooled, len(outcomes)),
    }


def result_text(reader: Reader) -> str:
    finding, scale = reader.finding, reader.scale
    text = joined([finding.title, finding.reported], ": ")
    if finding.tally is None and finding.likelihood.kind != "t":
        return text
    # Counts and means leave the effect itself to be worked out.
    alone = reader.family(families_for(finding)[0]).study().interval()
    return f"{text} {capitalised(effect_text(scale, alone))}."


def share_text(share: float) -> str:
    """A share of people, which unlike a chance may be all or none."""
    return f"{share:.0%}" if share in (0, 1) else percent(share, 0.5)


def verdict_table(finding: Finding, outcomes: Sequence[ParticipantAnswer]) -> str:
    before = Counter(each.verdict_before for each in outcomes)
    after = Counter(each.verdict_after for each in outcomes)
    rows = []
    for verdict in (each for each in HARM_TO_BENEFIT if before[each] or after[each]):
        cells = [
            tag(
                "td",
                share_text(share),
                style=f"--share:{fixed(100 * share, 1)}%;--verdict:var(--{verdict})",
            )
            for share in (before[verdict] / len(outcomes), after[verdict] / len(outcomes))
        ]
        rows.append(
            tag("tr", tag("th", capitalised(verdict_name(finding, verdict)), scope="row"), cells)
        )
    head = tag("tr", (tag("th", name, scope="col") for name in ["Own verdict", "Before", "After"]))
    return tag("table", tag("thead", head), tag("tbody", rows))


def _point(lead: str, rest: str) -> str:
    return tag("p", tag("b", lead), " ", rest)


def disagreement_markup(scale: Scale, outcomes: Sequence[ParticipantAnswer]) -> str:
    if len(outcomes) < 2:
        return ""
    split = summary.disagreement(scale, outcomes)
    source = summary.source_of(split)
    if source == "none":
        return _point("The room agrees.", "Everyone reaches the same verdict.")
    return _point(
        SOURCES[source],
        f"{share_text(split.actual)} of pairs of people reach different verdicts. If all shared "
        f"one threshold, {share_text(split.with_one_threshold)} would; if one prior, "
        f"{share_text(split.with_one_prior)}.",
    )


def thresholds_markup(scale: Scale, side: int, outcomes: Sequence[ParticipantAnswer]) -> str:
    thresholds = summary.thresholds_of(outcomes)
    sizes = (thresholds[0], summary.middle_threshold(outcomes), thresholds[-1])
    least, middle, most = (gain_text(scale, side * size, 2) for size in sizes)
    if least == most:
        return _point("Thresholds:", f"everyone chose about {middle}.")
    return _point("Thresholds:", f"{least} to {most}; the middle one is {middle}.")


def pooled_markup(scale: Scale, pooled: summary.RoomBelief | None, people: int) -> str:
    if pooled is None:
        return _point("Pooled prior:", "none, since everyone was open-minded.")
    before = effect_text(scale, pooled.before.interval())
    after = interval_text(scale, pooled.after.interval())
    chances = [percent(chance_of_gain(each, scale, 0)) for each in (pooled.before, pooled.after)]
    whose = "" if pooled.people == people else f" of the {pooled.people:,} who had a view"
    return _point(
        f"Pooled prior{whose}:",
        f"{before}; after the result, {after}. "
        f"Its chance of benefit goes from {chances[0]} to {chances[1]}.",
    )
