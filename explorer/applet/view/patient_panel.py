"""For my patient: absolute risks, a threshold in people, and non-inferiority."""

import math

from explorer.applet.reader.arms import arms_for, risk_measure
from explorer.applet.reader.choices import require, with_mcid
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Settings, compares_groups
from explorer.applet.reader.risks import (
    absolute_of,
    with_absolute_mcid,
    with_baseline_risk,
    with_nnt_mcid,
    with_time_span,
)
from explorer.applet.view.forms import (
    Edit,
    FieldGroup,
    Panel,
    Texts,
    half_width,
    no_slots,
    optional_field,
    slider_share,
    slider_value,
)
from explorer.applet.view.icon_array import ICON_KEY, icon_array
from explorer.applet.view.markup import escape, paragraphs
from explorer.applet.view.threshold_forms import size_field, threshold_gain
from explorer.applet.words.amounts import nnt_as_people, typed_amount
from explorer.applet.words.effects import capitalised
from explorer.applet.words.margins import margin_sentences
from explorer.applet.words.numbers import significant, typed_number
from explorer.applet.words.patient import printed_risks, risk_sentences
from explorer.applet.words.people import crowd_of, people
from explorer.applet.words.time_gained import time_sentences
from explorer.applet.words.typed_choices import typed_risk, with_typed_margin

NO_RISKS = "The control arm's rate is not given, so this cannot be put in numbers of people."
MEASURED = (
    "This outcome is a measurement, not an event, so it has no risk and no number needed to treat. "
    "The answer is about the average change; one patient's may be far larger or smaller."
)
ORDERED = "This is a shift along an ordered scale, so it has no one risk or number needed to treat."
ASK_FOR_A_TIME = "Give a share and a time. For a median, the share is 50%."
ASK_FOR_RISK = "Give the chance that your patient has this outcome without the treatment."


def shown_baseline(row: Reading) -> float | None:
    absolute = absolute_of(row)
    return None if absolute is None else absolute.baseline


def patient_fields(reading: Reading) -> Texts:
    settings, scale = reading.settings, reading.family.scale
    arms, change = arms_for(reading.finding, settings.baseline_risk), 0.0
    baseline = shown_baseline(reading)
    if arms is not None and settings.mcid is not None:
        change = abs(arms.change_at(scale.at_gain(threshold_gain(reading) or 0)))
    return {
        # The square root gives small risks more of the slider.
        "slider": slider_value(math.sqrt(baseline or 0)),
        "slider.spoken": optional_field(baseline, 100, 3) + "%",
        "risk": optional_field(baseline, 100, 3),
        "span": settings.time_span,
        "per_100": significant(100 * change, 2) if change > 1e-9 else "",
        "nnt": significant(1 / change, 3) if change > 1e-9 else "",
    }


def apply_patient(edit: Edit) -> Settings:
    finding, settings = edit.reading.finding, edit.reading.settings
    if edit.name == "span":
        return with_time_span(settings, edit.text)
    if edit.name == "slider":
        risk = min(max(math.pow(slider_share(edit.text), 2), 0.0001), 0.99)
        return with_baseline_risk(finding, settings, typed_number("", significant(risk, 2)))
    if edit.name == "risk":
        return with_baseline_risk(finding, settings, typed_risk("baseline risk", edit.text))
    if edit.text.strip() == "":
        return with_mcid(edit.reader, settings, None)
    text = nnt_as_people("number needed to treat", edit.text)
    if edit.name == "nnt" and typed_amount("number needed to treat", text, "").form != "points":
        return with_nnt_mcid(finding, settings, typed_number("number needed to treat", text))
    return with_absolute_mcid(finding, settings, typed_risk("MCID", text) or 0)


def margin_fields(reading: Reading) -> Texts:
    settings = reading.settings
    if settings.absolute_margin is not None:
        return {"size": optional_field(settings.absolute_margin, 100, 6) + " points"}
    loss = None if settings.margin is None else -settings.margin
    return {"size": size_field(reading.family.scale, loss)}


def apply_margin(edit: Edit) -> Settings:
    return with_typed_margin(edit.reader, edit.reading.settings, edit.text)


def rows_fields(reading: Reading) -> Texts:
    """The table's own fields for each baseline, as people in its crowd."""
    fields, crowd = {}, crowd_of(reading)
    for row in rows_of(reading):
        fields[f"{row.finding.position}"] = optional_field(shown_baseline(row), crowd, 3)
    return fields


def apply_rows(edit: Edit) -> Settings:
    reading, crowd, text = edit.reading, crowd_of(edit.reading), edit.text.strip()
    if text != "" and typed_amount("baseline risk", text, "%").form == "bare":
        # An entry that was a slip may have changed the crowd, unnoticed.
        usual = crowd_of(reading, False)
        ways = f"“{text} in {people(1, usual)}” or “{text} in {people(1, crowd)}”"
        has_changed_it = (reading.settings.baseline_risk or 1) * usual < 0.999 and usual != crowd
        is_clear = not has_changed_it or typed_number("baseline risk", text) >= usual
        require(is_clear, f"baseline risk could mean {ways}; type one, or first clear the box")
        text = f"{text} in {crowd}"
    return with_baseline_risk(reading.finding, reading.settings, typed_risk("baseline risk", text))


def patient_slots(reading: Reading, width: float) -> Texts:
    finding, scale, crowd = reading.finding, reading.family.scale, crowd_of(reading)
    slots = {
        "patient.outcome": escape(capitalised(finding.outcome)),
        "patient.margins": paragraphs(margin_sentences(reading)),
        "patient.unit": escape(scale.name if scale.is_ratio else scale.unit),
        "patient.none": NO_RISKS if finding.measure == "IRR" else MEASURED,
    }
    if finding.is_ordered:
        slots["patient.none"] = ORDERED + (
            "" if finding.levels is None else " Choose its cut in the table."
        )
    if risk_measure(finding) == "":
        return slots
    slots["time.words"] = paragraphs(time_sentences(reading) or [ASK_FOR_A_TIME])
    is_up = (scale.sign > 0) != (finding.role == "harm")
    sentences = risk_sentences(reading, crowd) or [ASK_FOR_RISK, printed_risks(finding)]
    icons = icon_array(reading, crowd, half_width(width))
    slots["patient.direction"] = "more" if is_up else "fewer"
    slots["patient.per"] = "per 100 a year" if risk_measure(finding) == "rate" else "%"
    slots["patient.words"] = paragraphs(sentences)
    slots["patient.icons"] = "" if icons == "" else icons + ICON_KEY
    return slots


ROWS_FORM = FieldGroup(fields=rows_fields, slots=no_slots, apply=apply_rows)
PATIENT_FORM = FieldGroup(fields=patient_fields, slots=no_slots, apply=apply_patient)
MARGIN_FORM = FieldGroup(fields=margin_fields, slots=no_slots, apply=apply_margin)
PATIENT_PANEL = Panel(title="For my patient", suits=compares_groups, slots=patient_slots)
