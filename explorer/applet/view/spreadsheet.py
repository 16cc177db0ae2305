"""A reading's numbers as CSV."""

from explorer.applet.reader.answer import harm_size
from explorer.applet.reader.net_benefit import chance_of_net_benefit
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.risks import absolute_of
from explorer.applet.reader.scales import Scale
from explorer.applet.view.axis import axis_name
from explorer.applet.view.curves_figure import stages_of
from explorer.applet.view.numbers_panel import (
    ESTIMATE_NAMES,
    chance_names,
    chances_of,
    estimates_of,
)
from explorer.applet.words.doubts import assumptions_sentence
from explorer.applet.words.explanation import cautions_of
from explorer.applet.words.numbers import plain_number
from explorer.applet.words.people import span_text
from explorer.applet.words.sides import verdict_name

OUTCOME_HEADINGS = ["Every outcome", "Role", "Time span", "Measure", "Verdict"]
RISK_HEADINGS = [
    "Risk without",
    "Risk with",
    "Risk with, low end",
    "Risk with, high end",
    "Change in risk, low end",
    "Change in risk, high end",
]
FORMULA_STARTS = ["=", "+", "-", "@", "\t", "\r"]


def text_cell(text: str) -> str:
    """Quoted, and marked as text where a spreadsheet would run it as a formula."""
    guard = "'" if text[:1] in FORMULA_STARTS or text.strip()[:1] in FORMULA_STARTS else ""
    return '"' + guard + text.replace('"', '""') + '"'


def size_cell(scale: Scale, gain: float | None) -> str:
    return "" if gain is None else plain_number(scale.natural_size(gain), 6)


def outcome_row(row: Reading) -> list[str]:
    scale, absolute, split = row.family.scale, absolute_of(row), row.answer.important
    numbers = [
        scale.natural(each)
        for each in [row.posterior.median, row.posterior.low, row.posterior.high]
    ]
    cells = [plain_number(each, 9) for each in numbers + [row.answer.benefit]]
    if split is None:
        cells.extend(["", "", ""])
    else:
        cells.extend([plain_number(each, 9) for each in [split.benefit, split.trivial, split.harm]])
    if absolute is not None:
        risks = [
            absolute.treated.median,
            absolute.treated.low,
            absolute.treated.high,
        ] + absolute.changes
        cells.append(plain_number(absolute.baseline, 9))
        cells.extend([plain_number(each, 9) if absolute.holds else "" for each in risks])
    labels = [row.finding.outcome, row.finding.role, span_text(row), axis_name(scale)]
    return [
        text_cell(each) for each in labels + [verdict_name(row.finding, row.answer.verdict)]
    ] + cells


def numbers_csv(reading: Reading) -> str:
    finding, scale, stages = reading.finding, reading.family.scale, stages_of(reading)
    columns = [
        [scale.natural(value) for value in estimates_of(stage)] + chances_of(reading, stage)
        for stage in stages
    ]
    names = ESTIMATE_NAMES + chance_names(reading)
    rows = [["Quantity", "Prior", "Likelihood", "Posterior"]]
    for i in range(len(columns[0])):
        rows.append([text_cell(names[i])] + [plain_number(column[i], 9) for column in columns])
    net = chance_of_net_benefit(reading)
    if net is not None:
        rows.append(["Chance of net benefit", "", "", plain_number(net, 9)])
    harm = harm_size(reading.settings)
    labels = [
        ["Verdict", text_cell(verdict_name(reading.finding, reading.answer.verdict))],
        ["Threshold (MCID)", size_cell(scale, reading.settings.mcid)],
        ["Threshold for harm", size_cell(scale, None if harm is None else -harm)],
        ["Certainty required", plain_number(reading.settings.certainty, 9)],
        ["Doubts", text_cell(assumptions_sentence(reading))],
        ["Cautions", text_cell(" ".join(cautions_of(reading)))],
        ["Measure", text_cell(axis_name(scale))],
        ["Title", text_cell(finding.title)],
        ["Treatment", text_cell(finding.treatment)],
        ["Control", text_cell(finding.control)],
        ["Outcome", text_cell(finding.outcome)],
    ]
    rows.extend([[pair[0], "", "", pair[1]] for pair in labels])
    if finding.withheld == "":
        headings = OUTCOME_HEADINGS + names + RISK_HEADINGS
        rows.extend([[], [text_cell(each) for each in headings]])
        rows.extend([outcome_row(row) for row in rows_of(reading)])
    return "".join([",".join(row) + "\r\n" for row in rows])
