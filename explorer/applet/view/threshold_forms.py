"""What would matter, and how sure the reader must be."""

import math

from explorer.applet.reader.answer import harm_size
from explorer.applet.reader.arms import arms_for, risk_measure
from explorer.applet.reader.choices import require, with_certainty, with_mcid
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Settings
from explorer.applet.reader.scales import Scale
from explorer.applet.view.forms import Edit, FieldGroup, Texts, no_slots, slider_share, slider_value
from explorer.applet.view.markup import escape, term_button
from explorer.applet.words.amounts import PER_CENT, number_length, unit_key
from explorer.applet.words.effects import gain_text
from explorer.applet.words.headline import thresholds_in_words
from explorer.applet.words.numbers import decimals_for, significant, typed_number
from explorer.applet.words.people import among, crowd_of, more_or_fewer
from explorer.applet.words.typed_choices import with_typed_harm_mcid, with_typed_mcid
from explorer.errors import InputError


def size_field(scale: Scale, gain: float | None, figures: int = 6) -> str:
    """A threshold as it is typed: a ratio on its own side of 1, or a positive size."""
    if gain is None:
        return ""
    return significant(scale.natural_size(gain) * (100 if scale.is_rate else 1), figures)


def largest_gain(reading: Reading) -> float:
    scale, effects = reading.family.scale, reading.plane.frame.effects
    return 0.99 * scale.gain_at(effects.high if scale.sign > 0 else effects.low)


def dragged_size(reading: Reading, share: float) -> float | None:
    """A round threshold near the slider's position, or none at its left end."""
    scale, gain = reading.family.scale, share * largest_gain(reading)
    if gain <= 0:
        return None
    if not scale.is_ratio:
        return typed_number("", significant(gain, 2))
    ratio = scale.natural(scale.at_gain(-gain if reading.finding.role == "harm" else gain))
    if ratio < 0.1 or ratio > 2:
        return typed_number("", significant(ratio, 2))
    step = math.pow(10, max(2, decimals_for(ratio - 1, 1)))
    return round(ratio * step) / step


def threshold_gain(reading: Reading) -> float | None:
    """The threshold as the reader thinks of it: a benefit or, for a side effect, a harm."""
    harm = harm_size(reading.settings)
    return -harm if harm is not None and reading.finding.role == "harm" else reading.settings.mcid


def mcid_fields(reading: Reading) -> Texts:
    scale, gain = reading.family.scale, threshold_gain(reading)
    is_derived = (reading.settings.absolute_mcid or reading.settings.time_mcid) is not None
    return {
        "slider": slider_value(abs(gain or 0) / largest_gain(reading)),
        "slider.spoken": "none" if gain is None else gain_text(scale, gain, 6),
        "size": size_field(scale, gain, 3 if is_derived else 6),
    }


def mcid_slots(reading: Reading) -> Texts:
    scale, settings = reading.family.scale, reading.settings
    sentence = "No threshold yet. Set the smallest effect that would matter to you."
    if settings.mcid is not None:
        sentence = f"At least {thresholds_in_words(reading)}"
        sentence += ". Only an example: set your own." if settings.mcid_is_example else "."
    unit = term_button("ratio", scale.name) if scale.is_ratio else escape(scale.unit)
    return {"unit": unit, "sentence": escape(sentence)}


def percent_read_back(reading: Reading, typed: str) -> str:
    """A threshold of "2%" is relative, where a risk of "2%" is 2 people in 100."""
    finding, scale, gain = reading.finding, reading.family.scale, threshold_gain(reading)
    size = typed.strip()[: number_length(typed.strip())]
    is_percent = unit_key(typed.strip()[len(size) :]) in PER_CENT
    if not is_percent or gain is None or not scale.is_ratio or risk_measure(finding) == "":
        return ""
    arms, crowd = arms_for(finding, reading.settings.baseline_risk), crowd_of(reading)
    other = f"{size} people in 100, type “{size} in 100”."
    if arms is None:
        return f" That is a relative change. Give a baseline risk and, for {other}"
    change = more_or_fewer(arms.change_at(scale.at_gain(gain)), crowd)
    return f" That is a relative change: here, {change} {among(finding, crowd)}. For {other}"


def require_no_people_meant(reading: Reading, text: str) -> None:
    """Where a fall is hoped for, a bare 2 is likelier 2 in 100 than a ratio turned round."""
    finding, scale = reading.finding, reading.family.scale
    is_fall = (scale.sign < 0) != (finding.role == "harm")
    if is_fall and scale.is_ratio and risk_measure(finding) != "" and text in ["2", "3", "4"]:
        raise InputError(f"MCID could mean “{text} in 100”, “{text}%” or “{text}x”; type one")


def apply_mcid(edit: Edit) -> Settings:
    if edit.name != "slider":
        require_no_people_meant(edit.reading, edit.text.strip())
        return with_typed_mcid(edit.reader, edit.reading.settings, edit.text)
    size = dragged_size(edit.reading, slider_share(edit.text))
    return with_mcid(edit.reader, edit.reading.settings, size)


def harm_fields(reading: Reading) -> Texts:
    size = reading.settings.harm_mcid
    return {"size": size_field(reading.family.scale, None if size is None else -size, 4)}


def apply_harm(edit: Edit) -> Settings:
    return with_typed_harm_mcid(edit.reader, edit.reading.settings, edit.text)


def required_fields(reading: Reading) -> Texts:
    return {"level": significant(100 * reading.settings.certainty, 6)}


def apply_required(edit: Edit) -> Settings:
    level = typed_number("certainty", edit.text)
    require(level > 50 and level <= 99.9, "certainty must be above 50% and at most 99.9%")
    return with_certainty(edit.reading.settings, level / 100)


MCID_FORM = FieldGroup(fields=mcid_fields, slots=mcid_slots, apply=apply_mcid)
HARM_FORM = FieldGroup(fields=harm_fields, slots=no_slots, apply=apply_harm)
REQUIRED_FORM = FieldGroup(fields=required_fields, slots=no_slots, apply=apply_required)
