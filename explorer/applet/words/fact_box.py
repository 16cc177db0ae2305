"""The words of the page that a patient takes home: people and everyday terms, no statistics."""

from explorer.applet.reader.answer import chance_of_gain
from explorer.applet.reader.arms import arms_for, risk_measure
from explorer.applet.reader.doubts import at_face_value
from explorer.applet.reader.frame import has_no_view
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.risks import Absolute, absolute_of
from explorer.applet.reader.subgroups import own_group
from explorer.applet.words.doubts import eventless_arm_notice, grade_sentence
from explorer.applet.words.effects import capitalised, change_range_text, gain_text
from explorer.applet.words.headline import chance_text
from explorer.applet.words.margins import chance_within_margin
from explorer.applet.words.numbers import about
from explorer.applet.words.patient import ROUGH
from explorer.applet.words.people import (
    among,
    change_ends,
    change_of,
    listed,
    name_of,
    needed,
    people,
)
from explorer.applet.words.rows import cells_of, counts_sentence, has_table, is_event, side_shown
from explorer.applet.words.subgroups import for_the_patient, group_notice
from explorer.applet.words.weighing import net_sentence

ON_AVERAGE = "These are averages over many people. Nobody can tell what it would do for you."


def fact_box_refusal(reading: Reading) -> str:
    """Why this reading cannot be put in a patient's terms, or nothing."""
    rows = rows_of(for_the_patient(reading))
    finding = rows[0].finding
    if finding.preface != "":
        return "no page for the patient is offered, because no one figure is safe to give them"
    if not has_table(finding):
        return "a page for the patient needs a study that compares two treatments"
    if risk_measure(finding) != "" and absolute_of(rows[0]) is None:
        return "a page for the patient needs their baseline risk"
    for row in rows:
        absolute = absolute_of(row)
        if absolute is not None and not absolute.holds:
            name = name_of(row.finding)
            return f"a page for the patient needs a risk of {name} at which this result can hold"
    return ""


def nnt_in_words(row: Reading, absolute: Absolute) -> str:
    if not row.finding.causal or side_shown(row) == 0 or abs(change_of(absolute)) < 1e-6:
        return ""
    count, is_more = needed(change_of(absolute)), change_of(absolute) > 0
    if risk_measure(row.finding) == "rate":
        if abs(change_of(absolute)) > 0.5:
            return ""
        return (
            f"That is one {'more' if is_more else 'fewer'} a year for every {count} people treated."
        )
    return f"For every {count} people treated, one {'more' if is_more else 'fewer'} has this."


def outcome_facts(row: Reading, crowd: int) -> list[str]:
    finding, absolute, cells = row.finding, absolute_of(row), cells_of(row, crowd)
    unclear = "The difference is not clear: it could be" if side_shown(row) == 0 else "It could be"
    if absolute is not None:
        arms = f"{capitalised(finding.control)}: {cells.without} {among(finding, crowd)}."
        arms += f" {capitalised(finding.treatment)}: {cells.treated}."
        ends = change_ends(absolute, crowd)
        size = f"About {cells.difference}. " if side_shown(row) != 0 else ""
        spread = f"{size}{unclear} from {ends[0]} to {ends[1]}."
        return [arms, spread, nnt_in_words(row, absolute), ROUGH if absolute.is_rough else ""]
    if finding.is_ordered:
        way = ["Worse", "No clear difference", "Better"][side_shown(row) + 1]
        return [f"{way} with {finding.treatment}, taking the whole scale together."]
    if is_event(finding):
        side = side_shown(row) * row.family.scale.sign
        way = "No clear difference" if side == 0 else f"{'More' if side > 0 else 'Less'} common"
        unknown = "How common it is has not been given here."
        return [f"{way} with {finding.treatment}. {counts_sentence(finding) or unknown}"]
    arms = f"{capitalised(finding.control)}: {cells.without}. "
    arms += f"{capitalised(finding.treatment)}: {cells.treated}."
    size = f"About {cells.difference} on average. " if side_shown(row) != 0 else ""
    spread = f"{size}{unclear} from {change_range_text(row.family.scale, row.posterior)}."
    return [
        "" if cells.without == "" else arms,
        spread,
        f"{capitalised(finding.better)} is better.",
    ]


def size_in_people(row: Reading, gain: float, crowd: int) -> str:
    arms, scale = arms_for(row.finding, row.settings.baseline_risk), row.family.scale
    if row.finding.is_ordered:
        return "the shift that was set"
    if arms is None:
        return gain_text(scale, gain, 6).replace("hazard", "rate")
    change = arms.change_at(scale.at_gain(gain))
    return f"{about(crowd * abs(change))} {'more' if change > 0 else 'fewer'} in {people(1, crowd)}"


def how_sure(reading: Reading, crowd: int) -> list[str]:
    lead, sentences = rows_of(reading)[0], []
    finding, settings, answer = lead.finding, lead.settings, lead.answer
    margin = chance_within_margin(lead)
    if margin is not None:
        much = size_in_people(lead, -(settings.margin or finding.margin or 0), crowd)
        sentences.append(
            f"The question was whether {finding.treatment} would be not much worse than "
            f"{finding.control}. The chance of that is {chance_text(lead, margin)}, where “much” "
            f"means {much}."
        )
    sentences.append(
        f"For {name_of(finding)}, the chance that people do better on average with "
        f"{finding.treatment} is {chance_text(lead, answer.benefit)}."
    )
    # An example threshold is nobody's view of what matters.
    if answer.important is not None and not settings.mcid_is_example:
        size, chance = size_in_people(lead, settings.mcid or 0, crowd), answer.important.benefit
        sentences.append(
            f"The chance that they do better by enough to matter ({size}) is "
            f"{chance_text(lead, chance)}."
        )
    grade = grade_sentence(settings)
    # Outcomes are weighed for the whole trial, which a page for one group must not repeat.
    is_whole = len([row for row in rows_of(reading) if own_group(row) != ""]) == 0
    net = net_sentence(reading) if is_whole else ""
    return sentences + [net, grade] + what_shaped_it(reading) + [ON_AVERAGE]


def what_shaped_it(reading: Reading) -> list[str]:
    rows, sentences = rows_of(reading), []
    lead, family = rows[0], rows[0].evidence.face_value
    whole = "" if own_group(lead) == "" else ", over all groups,"
    if len([row for row in rows if not has_no_view(row.family, row.settings.prior)]) > 0:
        alone = chance_of_gain(family.after(family.open_minded), family.scale, 0)
        sentences.append(
            "The figures also reflect what was believed beforehand. From "
            f"{lead.finding.evidence_name} alone, the chance of doing better{whole} is "
            f"{chance_text(lead, alone)}."
        )
    if len([row for row in rows if row.beliefs.doubting is not None]) > 0:
        sentences.append("That belief and the evidence disagree, so the figures may mislead.")
    if lead.settings.doubts is not None:
        undoubted = chance_of_gain(at_face_value(lead), family.scale, 0)
        sentences.append(
            "The figures allow for doubts about the evidence. Without them, the chance of doing "
            f"better{whole} would be {chance_text(lead, undoubted)}."
        )
    return sentences


def keep_in_mind(reading: Reading) -> list[str]:
    rows, sentences = rows_of(reading), []
    finding = rows[0].finding
    counted = [row for row in rows if absolute_of(row) is not None]
    for row in rows:
        name, group = name_of(row.finding), own_group(row)
        for_you = (
            f"For {name}, the effect is that for your group, “{group}”, not the whole trial's."
        )
        sentences.append(group_notice(row) if group == "" else for_you)
    given = [row for row in counted if row.settings.baseline_risk is not None]
    own = [name_of(row.finding) for row in given if not row.settings.baseline_follows]
    scaled = [name_of(row.finding) for row in given if row.settings.baseline_follows]
    if len(own) > 0:
        sentences.append(
            f"For {listed(own)}, the figure with {finding.control} is an estimate for someone like "
            "you, and the treatment is assumed to work as it did in the people studied."
        )
    if len(scaled) > 0:
        sentences.append(
            f"For {listed(scaled)}, it is only a rough guess: the study's figure, scaled in step "
            f"with your chance of {name_of(finding)}."
        )
    if len(given) < len(counted):
        whose = "The figures" if len(own) == 0 else "The other figures"
        sentences.append(f"{whose} are for the people studied. Your own risk may differ.")
    parts = [
        name_of(row.finding) for row in rows if row.finding.outcome_id in (finding.overlaps or [])
    ]
    if len(parts) > 0:
        sentences.append(
            f"Some of the same people are counted under {name_of(finding)} and under "
            f"{listed(parts)}, so do not add those figures up."
        )
    if finding.stopped_early:
        sentences.append("The trial was stopped early, so it may overstate the effect.")
    seen: list[str] = []
    for row in rows:
        for caution in [eventless_arm_notice(row)] + row.finding.cautions:
            if caution not in seen:
                seen.append(caution)
                is_own = row.finding.position > 0 and caution != ""
                sentences.append(
                    f"{capitalised(name_of(row.finding))}: {caution}" if is_own else caution
                )
    return sentences


def not_looked_at(reading: Reading) -> str:
    rows = rows_of(reading)
    has_harms = "harm" in [row.finding.role for row in rows]
    harms = (
        "other side effects"
        if has_harms or len(rows[0].finding.harms_without_figures) > 0
        else "side effects"
    )
    return (
        f"This page says nothing of {harms}, longer use, other treatments, cost or effort, or of "
        "people unlike those studied. Ask about those too."
    )
