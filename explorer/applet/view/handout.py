"""A reading as a page with no controls: the handout, and what an embed shows without scripts."""

from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.research import Outlook
from explorer.applet.reader.risks import absolute_of, span_of
from explorer.applet.view.answer_card import source_line
from explorer.applet.view.command import command_line
from explorer.applet.view.curves_figure import curves_figure
from explorer.applet.view.fitting import fitting_points
from explorer.applet.view.markup import definitions, escape, joined, paragraphs, table
from explorer.applet.view.source_panel import design_facts
from explorer.applet.view.svg import Size, shortened
from explorer.applet.words.effects import capitalised
from explorer.applet.words.explanation import (
    cautions_of,
    doubt_sentences,
    patient_sentences,
    robustness_sentences,
)
from explorer.applet.words.headline import (
    chance_text,
    estimate_sentence,
    headline,
    thresholds_in_words,
)
from explorer.applet.words.margins import margin_sentences
from explorer.applet.words.numbers import percent_exactly
from explorer.applet.words.people import crowd_of, people
from explorer.applet.words.plain import after_plain_answer, note_under_table, plain_answer
from explorer.applet.words.priors import prior_in_words
from explorer.applet.words.research import research_sentences
from explorer.applet.words.rows import cells_of, has_table, kind_note, matters_text
from explorer.applet.words.sides import side_text
from explorer.applet.words.why import surprise_notice, why

TIMINGS = {
    "": "",
    "before": "It was set before the result was shown.",
    "after": "It was set after the result was shown.",
}
NOT_ADVICE = "This supports judgement. It is not medical advice."
# Room for about 420 letters, so that long labels cannot push the handout onto a second page.
LONGEST_FACT = 2800


def threshold_fact(reading: Reading) -> str:
    if reading.settings.mcid is None:
        return "None set"
    example = " (an example)" if reading.settings.mcid_is_example else ""
    return thresholds_in_words(reading) + example


def chances_fact(reading: Reading) -> str:
    if reading.finding.withheld != "":
        return ""
    finding, answer, split = reading.finding, reading.answer, reading.answer.important
    parts = [f"{side_text(finding, False, 'any')} {chance_text(reading, answer.benefit)}"]
    if split is not None:
        better, worse = [side_text(finding, is_harm, "important") for is_harm in [False, True]]
        parts.append(f"{better} {chance_text(reading, split.benefit)}")
        parts.append(f"too small to matter {chance_text(reading, split.trivial)}")
        parts.append(f"{worse} {chance_text(reading, split.harm)}")
    return capitalised("; ".join(parts)) + "."


def outcome_lines(reading: Reading) -> list[list[str]]:
    """The table of outcomes as text, its headings first."""
    rows, crowd = rows_of(reading), crowd_of(reading)
    finding, is_counted = (
        rows[0].finding,
        len([row for row in rows if absolute_of(row) is not None]) > 0,
    )
    whom = f"Of {people(1, crowd)} people" if is_counted else "Outcome"
    arms = [capitalised(finding.control), capitalised(finding.treatment)]
    lines = [[whom] + arms + ["Difference (95% range)", "Enough to matter?"]]
    for row in rows:
        cells, note = cells_of(row, crowd), joined([span_of(row), kind_note(row)], "; ")
        name = capitalised(row.finding.outcome) + ("" if note == "" else f" ({note})")
        difference = f"{cells.difference} ({cells.span})".strip()
        matters = matters_text(row) + (
            " (example threshold)" if row.settings.mcid_is_example else ""
        )
        lines.append([name, cells.without or "–", cells.treated or "–", difference, matters or "–"])
    return lines


def outcomes_markup(reading: Reading) -> str:
    if not has_table(reading.finding):
        return ""
    lines = outcome_lines(reading)
    return table("Outcomes", lines[0], lines[1:]) + paragraphs([note_under_table(reading)])


def still_reading(reading: Reading, further: list[list[str]]) -> str:
    finding, settings = reading.finding, reading.settings
    prior = capitalised(prior_in_words(reading))
    facts = design_facts(finding) + [
        ["Prior", joined([prior, TIMINGS[settings.prior_timing]], " ")],
        ["MCID", threshold_fact(reading)],
        ["Required", percent_exactly(settings.certainty) + " certainty"],
        ["Chances", chances_fact(reading)],
    ]
    closing = [
        ["Why?", " ".join(why(reading))],
        ["Surprise", surprise_notice(reading).replace("Surprise: your", "Your")],
        ["Cautions", " ".join(cautions_of(reading))],
        ["For my patient", " ".join(patient_sentences(reading, crowd_of(reading)))],
        ["Doubts", " ".join(doubt_sentences(reading))],
    ]
    exact = after_plain_answer(reading)
    margins = margin_sentences(exact)
    answer = margins[:-1] + [headline(exact), estimate_sentence(reading)] + margins[-1:]
    sources = [
        ["Assumptions", finding.assumptions],
        [
            "Source",
            joined([finding.citation, "" if finding.doi == "" else "doi:" + finding.doi], " "),
        ],
    ]
    return (
        f'<div class="still"><p class="question"><b>{escape(finding.question)}</b></p>'
        f'<p class="source">{escape(source_line(finding))}</p>'
        f'<div class="answer"><p><b>{escape(" ".join(plain_answer(reading)))}</b></p>'
        f"{paragraphs([' '.join(answer)])}</div>"
        f"{outcomes_markup(reading)}{definitions(brief(facts))}"
        f"{curves_figure(reading, Size(width=620, height=220))}"
        f"{definitions(closing + further + brief(sources))}</div>"
    )


def brief(facts: list[list[str]]) -> list[list[str]]:
    return [[fact[0], shortened(fact[1], LONGEST_FACT)] for fact in facts]


def whole_page(title: str, style: str, body: str) -> str:
    """A whole page that can ask for nothing from outside."""
    policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    policy += "img-src data: blob:; font-src data:"
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{style}</style></head><body>{body}</body></html>"
    )


def printed_page(title: str, style: str, body: str) -> str:
    """In the largest type at which it is one sheet."""
    page = "@page{margin:13mm}body{--points:" + f"{fitting_points(body):.1f}" + "pt}"
    return whole_page(title, page + style, body)


def made_with(date: str, version: str) -> str:
    return f"Made on {date} with Bayes Explorer {version}. {NOT_ADVICE}"


def handout_page(reading: Reading, style: str, date: str, version: str) -> str:
    command = f"<p>To reproduce: <code>{escape(command_line(reading))}</code></p>"
    made = paragraphs([made_with(date, version)])
    footer = f'<footer class="still-footer">{command}{made}</footer>'
    research = research_sentences(reading)
    if len(research) > 0 and Outlook(reading).is_settled and reading.settings.next_trial is None:
        research = research[:1]
    further = [
        ["For statisticians", " ".join(robustness_sentences(reading))],
        ["More research?", " ".join(research)],
    ]
    body = f"<main>{still_reading(reading, further)}</main>{footer}"
    return printed_page(reading.finding.title, style, body)
