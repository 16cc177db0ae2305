"""The table of priors by thresholds as text, the same on the screen and in the write-up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.applet.reader.answer import answer_from
from explorer.applet.reader.reading import Reading, remembered
from explorer.applet.reader.risks import absolute_of
from explorer.applet.reader.solving import clamp
from explorer.applet.reader.table_scales import (
    TableScale,
    Threshold,
    chance_beyond,
    estimate_on,
    table_scales,
    thresholds_on,
)
from explorer.applet.reader.viewpoints import (
    Viewpoint,
    main_viewpoint,
    steady_viewpoints,
    viewpoints_of,
)
from explorer.applet.words.effects import capitalised, value_text
from explorer.applet.words.headline import chance_text
from explorer.applet.words.numbers import decimals_for, grouped, significant
from explorer.applet.words.people import span_text
from explorer.applet.words.sides import side_label, verdict_name

CONTRADICTED = (
    "† The result lies outside the 95% range that this prior predicted, so its posterior may be a "
    "compromise that neither supports."
)
OUT_OF_REACH = "A dash marks a threshold that no risk can pass from this baseline."
AT_THE_LIMIT = "At this baseline the effect cannot hold in full, so these figures are rough."


@dataclass(frozen=True, kw_only=True)
class TableText:
    """Each column starts with its heading. The first holds the priors' names."""

    caption: str
    columns: list[list[str]]
    chance_count: int
    note: str


def scale_name(shown: TableScale) -> str:
    is_rate = shown.baseline is not None and shown.acts_as == "rate"
    return "rate difference" if is_rate else shown.scale.name


def scale_unit(shown: TableScale) -> str:
    if shown.baseline is not None and shown.acts_as == "rate":
        return "events per 100 people"
    return "" if shown.scale.is_rate else shown.scale.unit


def threshold_label(shown: TableScale, threshold: Threshold) -> str:
    """As in "< 0.8". An MCID that is no round number on this scale is given to three figures."""
    scale = shown.scale
    value = scale.shown(scale.at_gain(threshold.gain))
    text = significant(value, 6)
    if threshold.is_mcid and text != significant(value, 4):
        distance = value - scale.shown(scale.no_effect)
        text = significant(
            value, int(clamp(decimals_for(distance, 2) - decimals_for(value, 0), 3, 6))
        )
    is_above = threshold.is_harm == (scale.sign < 0)
    return f"{'>' if is_above else '<'} {grouped(text)}{'%' if scale.is_rate else ''}"


def chance_cell(reading: Reading, chance: float | None) -> str:
    if chance is None:
        return "–"
    text = chance_text(reading, chance).replace("just ", "")
    return text.replace("over ", ">").replace("under ", "<")


def chance_column(
    reading: Reading, shown: TableScale, threshold: Threshold, place: str
) -> list[str]:
    def cell(each: Viewpoint) -> str:
        return chance_cell(reading, chance_beyond(shown, threshold, each.after, reading.settings))

    heading = (
        f"{threshold_label(shown, threshold)}\n{side_label(reading.finding, threshold.is_harm)}"
    )
    heading += "\n(MCID)" if threshold.is_mcid else ""
    return [heading] + column_of(reading, place, threshold, cell)


def column_of(
    reading: Reading, place: str, given: Any, cell: Callable[[Viewpoint], str]
) -> list[str]:
    """Only the main prior's cell is worked out afresh while `given` stands."""
    settings = reading.settings
    steady: list[str] = remembered(
        reading,
        place,
        [
            given,
            settings.named_priors,
            settings.certainty,
            settings.baseline_risk,
            settings.absolute_mcid,
        ],
        lambda: [cell(each) for each in steady_viewpoints(reading)],
    )
    return [cell(main_viewpoint(reading))] + steady


def baseline_phrase(reading: Reading, shown: TableScale) -> str:
    """As in "the control arm's risk of 12% at 60 days"."""
    size = significant(100 * (shown.baseline or 0), 3)
    level = f"rate of {size} per 100" if shown.acts_as == "rate" else f"risk of {size}%"
    whose = "the middle trial's control-arm" if reading.finding.pooled else "the control arm's"
    whose = whose if reading.settings.baseline_risk is None else "a baseline"
    return f"{whose} {level} {span_text(reading)}"


def table_text(reading: Reading, shown: TableScale, names: list[str]) -> TableText:
    settings, name, unit = reading.settings, scale_name(shown), scale_unit(shown)
    # Every row has the digits that a posterior rather narrower than the study would need.
    study = reading.family.study().interval()
    width = 0.4 * (shown.value_of_effect(study.high) - shown.value_of_effect(study.low)) or 1

    def estimate(each: Viewpoint) -> str:
        interval = estimate_on(reading, shown, each.after)
        if interval is None:
            return "cannot hold"
        values = [interval.median, interval.low, interval.high]
        texts = [value_text(shown.scale, value, width) for value in values]
        return f"{texts[0]} ({texts[1]} to {texts[2]})"

    def verdict(each: Viewpoint) -> str:
        return verdict_name(
            reading.finding, answer_from(each.after, shown.own_scale, settings).verdict
        )

    columns = [["Prior"] + names]
    columns.append([f"{capitalised(name)} (95% CrI)"] + column_of(reading, name, None, estimate))
    caption = capitalised(name) + ("" if unit == "" else f" ({unit})")
    thresholds, notes = thresholds_on(reading, shown), []
    if shown.baseline is None:
        sizes = [settings.mcid, settings.harm_mcid]
        columns.append(["Verdict"] + column_of(reading, "verdicts", sizes, verdict))
    else:
        caption += f" at {baseline_phrase(reading, shown)}"
        absolute = absolute_of(reading)
        notes.append(AT_THE_LIMIT if absolute is not None and absolute.is_rough else "")
    for i in range(len(thresholds)):
        columns.append(chance_column(reading, shown, thresholds[i], f"{name} {i}"))
    notes.append(OUT_OF_REACH if "–" in [column[1] for column in columns] else "")
    note = " ".join(notes).strip()
    return TableText(caption=caption, columns=columns, chance_count=len(thresholds), note=note)


def tables_text(reading: Reading) -> list[TableText]:
    names = [each.name + (" †" if each.is_contradicted else "") for each in viewpoints_of(reading)]
    scales = table_scales(reading.finding, reading.settings)
    return [table_text(reading, shown, names) for shown in scales]


def lines_of(text: TableText) -> list[list[str]]:
    return [[column[i] for column in text.columns] for i in range(len(text.columns[0]))]


def contradiction_note(reading: Reading) -> str:
    is_any = len([each for each in viewpoints_of(reading) if each.is_contradicted]) > 0
    return CONTRADICTED if is_any else ""
