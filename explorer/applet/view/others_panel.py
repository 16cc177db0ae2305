"""Other priors: the table of priors by thresholds, and the chance of passing any threshold."""

from explorer.applet.reader.answer import chance_of_gain
from explorer.applet.reader.frame import value_along
from explorer.applet.reader.reading import Reading, remembered
from explorer.applet.reader.records import Finding, Settings
from explorer.applet.reader.table_scales import TableScale, table_scales
from explorer.applet.reader.viewpoints import (
    MAIN_NAME,
    with_named_prior,
    without_named_prior,
)
from explorer.applet.view.axis import Axis, axis_name
from explorer.applet.view.forms import Edit, FieldGroup, Panel, Texts, half_width, no_slots
from explorer.applet.view.markup import escape, paragraphs
from explorer.applet.view.svg import DASHED, Size, at, figure, label, marker, shortened, stroked
from explorer.applet.words.headline import chance_text
from explorer.applet.words.numbers import percent_exactly
from explorer.applet.words.others import family_sentences
from explorer.applet.words.prior_table import (
    TableText,
    contradiction_note,
    lines_of,
    scale_name,
    scale_unit,
    tables_text,
)
from explorer.applet.words.sides import side_text
from explorer.applet.words.typed_table import threshold_words, with_typed_thresholds

THRESHOLD_POINTS = 80
TABLE_KINDS = ["relative", "absolute"]
OWN_ROW = "Yours, as now set"
AS_PRESETS = "The three moderate priors are the Enthusiast, Sceptic and Pessimist above."


def threshold_figure(reading: Reading, width: float) -> str:
    scale, settings, size = reading.family.scale, reading.settings, Size(width=width, height=230)
    axis, top, floor = Axis(scale, reading.plane.frame.effects, 42, width - 14), 26, 190

    def y(chance: float) -> float:
        return floor - chance * (floor - top)

    def chance_at(effect: float) -> float:
        return chance_of_gain(reading.beliefs.after, scale, scale.gain_at(effect))

    effects = [value_along(axis.span, i / THRESHOLD_POINTS) for i in range(THRESHOLD_POINTS + 1)]
    required = y(settings.certainty)
    title = "Chance of an effect better than each threshold"
    shapes = [
        label(0, 12, title, "start", "text", 'font-weight="600"'),
        stroked([at(axis.left, required), at(axis.right, required)], "quiet", 1, DASHED),
        label(axis.left - 4, required + 4, percent_exactly(settings.certainty), "end", "quiet"),
        label(axis.left - 4, y(0.25) + 4, "25%", "end", "quiet"),
        stroked([at(axis.x(effect), y(chance_at(effect))) for effect in effects], "posterior", 2.5),
        axis.ticks(floor),
        label(width / 2, floor + 33, shortened(axis_name(scale), width), "middle", "quiet"),
    ]
    effect = scale.at_gain(settings.mcid or 0)
    x, chance = axis.x(effect), chance_at(effect)
    name = side_text(reading.finding, False, "any") if settings.mcid is None else "yours"
    name += f": {chance_text(reading, chance)}"
    # The curve falls towards benefit, so below it on the other side there is room.
    beside = label(
        x - 10 * scale.sign,
        min(y(chance) + 16, floor - 4),
        name,
        "end" if scale.sign > 0 else "start",
        "text",
    )
    shapes.append(marker(x, y(chance), 5, "posterior") + beside)
    return figure(size, f"{title}; {name}.", shapes)


def empty_table(key: str, text: TableText) -> str:
    """Its cells are filled from plain text, so that a drag touches only those that it changes."""
    count, chances = len(text.columns), text.chance_count
    kinds = ["name", "estimate", "verdict"][: count - chances] + ["chance" for _ in range(chances)]
    head = "".join([f'<th scope="col" class="{kind}"></th>' for kind in kinds])
    cells = "".join([f'<td class="{kind}"></td>' for kind in kinds[1:]])
    rows = [f'<tr><th scope="row" class="name"></th>{cells}</tr>' for _ in text.columns[0][1:]]
    return (
        f'<div style="--columns:{count};--chances:{chances}"><table data-slot="{key}" data-cells>'
        f"<caption>{escape(text.caption)}</caption><thead><tr>{head}</tr></thead>"
        f'<tbody>{"".join(rows)}</tbody></table><p class="quiet" data-slot="{key}.note"></p></div>'
    )


def cells_text(text: TableText) -> str:
    lines = lines_of(text)
    lines[1][0] = lines[1][0].replace(MAIN_NAME, OWN_ROW)
    return "\t".join(["\t".join(line) for line in lines])


def named_buttons(name: str) -> str:
    start = f'<button type="button" value="{escape(name)}"'
    return (
        f'<span>{start} data-field="prior.named">Use “{escape(name)}”</button>'
        f'{start} data-field="others.remove" aria-label="Remove {escape(name)}">×</button></span>'
    )


def scales_hint(scales: list[TableScale], kind: str) -> str:
    suited = [each for each in scales if each.kind == kind]
    if len(suited) == 0:
        return ""
    unit = "%" if suited[0].scale.is_rate else scale_unit(suited[0])
    return escape(scale_name(suited[0]) + ("" if unit == "" else f", {unit}"))


def others_slots(reading: Reading, width: float) -> Texts:
    texts, settings = tables_text(reading), reading.settings
    shapes = [[each.caption, len(each.columns[0]), len(each.columns)] for each in texts]

    def frames() -> str:
        return "".join([empty_table(f"others.{i}", texts[i]) for i in range(len(texts))])

    def about_them() -> str:
        is_alike = reading.settings.prior.family == "normal" or reading.family.scale.is_rate
        sentences = family_sentences(reading)
        return paragraphs([f"{sentences[0]} {AS_PRESETS if is_alike else ''}"] + sentences[1:])

    slots = {
        "others.tables": remembered(reading, "frames", shapes, frames),
        "others.named": "".join([named_buttons(each.name) for each in settings.named_priors]),
        "others.contradicted": contradiction_note(reading),
        "others.sources": remembered(reading, "sources", None, about_them),
        "others.figure": threshold_figure(reading, half_width(width)),
    }
    for kind in TABLE_KINDS:
        slots[f"others.{kind}"] = scales_hint(table_scales(reading.finding, settings), kind)
    for i, text in enumerate(texts):
        slots[f"others.{i}"], slots[f"others.{i}.note"] = cells_text(text), text.note
    return slots


def others_fields(reading: Reading) -> Texts:
    fields = {"label": ""}
    for kind in TABLE_KINDS:
        fields[kind] = ", ".join(threshold_words(reading, kind))
    return fields


def apply_others(edit: Edit) -> Settings:
    settings = edit.reading.settings
    if edit.name in TABLE_KINDS:
        return with_typed_thresholds(edit.reader, settings, edit.name, edit.text, 0.01)
    if edit.name == "remove":
        return without_named_prior(settings, edit.text)
    if edit.name == "label":
        return settings
    names, number = [each.name.lower() for each in settings.named_priors], 1
    while f"prior {number}" in names:
        number += 1
    name = edit.typed.get("label", "").strip() or f"Prior {number}"
    settings = with_named_prior(settings, name, settings.prior)
    # The field is emptied for the next name.
    edit.typed["label"] = ""
    return settings


def has_a_verdict(finding: Finding) -> bool:
    return finding.withheld == ""


OTHERS_FORM = FieldGroup(fields=others_fields, slots=no_slots, apply=apply_others)
OTHERS_PANEL = Panel(title="Other priors", suits=has_a_verdict, slots=others_slots)
