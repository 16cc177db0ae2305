"""Every number behind the answer, and the map of priors as a table."""

import math

from explorer.applet.reader.answer import answer_from
from explorer.applet.reader.beta_families import beta_shapes
from explorer.applet.reader.family import sd_of
from explorer.applet.reader.frame import guess_at, information_at
from explorer.applet.reader.plane import stretches_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.scales import Scale
from explorer.applet.view.axis import axis_name
from explorer.applet.view.curves_figure import Stage, stages_of
from explorer.applet.view.forms import Panel, Texts, effect_field, suits_all
from explorer.applet.view.markup import paragraphs, table, term_button
from explorer.applet.words.effects import capitalised
from explorer.applet.words.numbers import percent_finely, significant
from explorer.applet.words.priors import worth_text
from explorer.applet.words.sides import side_text, verdict_name

TABLE_HEIGHTS = [0, 0.2, 0.4, 0.6, 0.8, 1]
ESTIMATE_NAMES = ["Best estimate (median)", "95% interval, low end", "95% interval, high end"]


def chance_names(reading: Reading) -> list[str]:
    return [
        f"Chance of {side_text(reading.finding, False, 'any')}",
        f"Chance of {side_text(reading.finding, False, 'important')}",
        "Chance that it is too small to matter (equivalence)",
        f"Chance of {side_text(reading.finding, True, 'important')}",
    ]


def estimates_of(stage: Stage) -> list[float]:
    middle = stage.belief.interval()
    return [middle.median, middle.low, middle.high]


def chances_of(reading: Reading, stage: Stage) -> list[float]:
    """In the order of `chance_names`; only the first where there is no threshold."""
    if reading.finding.withheld != "":
        return []
    answer = answer_from(stage.belief, reading.family.scale, reading.settings)
    split = answer.important
    if split is None:
        return [answer.benefit]
    return [answer.benefit, split.benefit, split.trivial, split.harm]


def estimate_cell(scale: Scale, value: float, step: float) -> str:
    """The far ends of a very wide prior would be rows of zeros."""
    if scale.is_ratio and abs(value) > math.log(1e6):
        return "over 1,000,000" if value > 0 else "under 0.000001"
    return effect_field(scale, value, step)


def stage_table(reading: Reading) -> str:
    scale, stages = reading.family.scale, stages_of(reading)
    columns = []
    for stage in stages:
        values, suffix = estimates_of(stage), "%" if scale.is_rate else ""
        cells = [estimate_cell(scale, value, (values[2] - values[1]) / 10) for value in values]
        chances = [percent_finely(chance) for chance in chances_of(reading, stage)]
        columns.append([cell + suffix for cell in cells] + chances)
    names = ESTIMATE_NAMES + chance_names(reading)
    rows = [[names[i]] + [column[i] for column in columns] for i in range(len(columns[0]))]
    heads = [capitalised(axis_name(scale))] + [stage.name for stage in stages]
    return table("Prior, likelihood and posterior", heads, rows)


def prior_parameters(reading: Reading) -> str:
    family, prior = reading.family, reading.settings.prior
    if prior.family == "normal":
        logs = f" for the log {family.scale.name}" if family.scale.is_ratio else ""
        mean, sd = significant(prior.centre, 4), significant(sd_of(prior), 4)
        return f"The prior is normal{logs}, with mean {mean} and SD {sd}."
    shapes = beta_shapes(family, prior)
    betas = [f"Beta({significant(each[0], 5)}, {significant(each[1], 5)})" for each in shapes]
    if len(betas) == 2:
        return f"The priors are {betas[0]} for the treated rate and {betas[1]} for the control's."
    subject = "rate" if family.scale.is_rate else "treated arm's share of cases"
    return f"The prior is {betas[0]} for the {subject}."


def plane_table(reading: Reading) -> str:
    family, plane, rows = reading.family, reading.plane, []
    width = (plane.frame.guesses.high - plane.frame.guesses.low) / 10

    def guess(across: float) -> str:
        text = effect_field(family.axis, guess_at(family, plane.frame, across), width)
        return text + "%" if family.axis.is_rate else text

    for height in TABLE_HEIGHTS:
        parts = [
            f"{guess(stretch.low)} to {guess(stretch.high)}: "
            + verdict_name(reading.finding, stretch.verdict)
            for stretch in stretches_of(plane.fine_row(height, reading.settings))
        ]
        worth = capitalised(worth_text(reading, information_at(family, height)))
        rows.append([worth, "; ".join(parts)])
    heads = ["The prior's worth", f"Verdict by best guess ({axis_name(family.axis)})"]
    return table("The map of priors", heads, rows)


def numbers_slots(reading: Reading, width: float) -> Texts:
    terms = ["prior", "likelihood", "posterior", "equivalence"]
    markup = (
        f'<div class="pair"><div>{stage_table(reading)}{paragraphs([prior_parameters(reading)])}'
        f"<p>Terms: {', '.join([term_button(term, term) for term in terms])}.</p></div>"
        f"{plane_table(reading)}</div>"
    )
    return {"panel": markup}


NUMBERS_PANEL = Panel(title="All the numbers", suits=suits_all, slots=numbers_slots)
