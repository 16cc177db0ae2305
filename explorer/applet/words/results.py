"""A write-up's results, in paragraphs and in the rows of its smaller tables."""

from dataclasses import replace

from explorer.applet.reader.answer import (
    VERDICTS,
    answer_from,
    chance_of_gain,
    gain_under,
    harm_size,
)
from explorer.applet.reader.other_priors import COCHRANE_EFFECTS
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.viewpoints import Viewpoint, viewpoints_of
from explorer.applet.words.doubts import face_value_sentence
from explorer.applet.words.effects import capitalised, interval_text, median_text, range_text
from explorer.applet.words.explanation import cautions_of, robustness_sentences
from explorer.applet.words.headline import chance_text, threshold_size_text
from explorer.applet.words.margins import margin_sentences
from explorer.applet.words.methods import Paragraph, prior_law, with_full_stop
from explorer.applet.words.numbers import significant
from explorer.applet.words.patient import risk_sentences
from explorer.applet.words.people import crowd_of, listed, name_of
from explorer.applet.words.prior_table import chance_cell
from explorer.applet.words.priors import worth_text
from explorer.applet.words.research import research_sentences
from explorer.applet.words.sides import side_text, verdict_name
from explorer.applet.words.weighing import weighing_sentences
from explorer.applet.words.why import surprise_notice, weight_sentence


def any_side(reading: Reading, is_harm: bool) -> str:
    return side_text(reading.finding, is_harm, "any")


def main_result(reading: Reading) -> Paragraph:
    scale, answer, split = reading.family.scale, reading.answer, reading.answer.important
    unit = "" if scale.is_rate or scale.unit == "" else " " + scale.unit
    sentences = [
        reading.finding.preface,
        f"Under the main prior, the {scale.name} was {median_text(scale, reading.posterior)}{unit} "
        f"(95% CrI {range_text(scale, reading.posterior)}).",
        f"The posterior probability of {any_side(reading, False)} was "
        f"{chance_text(reading, answer.benefit)}.",
    ]
    if split is not None:
        sentences.append(
            f"The probability was {chance_text(reading, split.benefit)} that the result is better "
            f"by at least the MCID, {chance_text(reading, split.harm)} that it is worse by at "
            f"least the MCID, and {chance_text(reading, split.trivial)} that it lies between."
        )
    sentences.append(f"The verdict was “{verdict_name(reading.finding, answer.verdict)}”.")
    sentences.extend([weight_sentence(reading), face_value_sentence(reading)])
    sentences.append(surprise_notice(reading).replace("Surprise: your", "Your"))
    return Paragraph(sentences=sentences)


def chance_range(reading: Reading, views: list[Viewpoint], gain: float, is_harm: bool) -> str:
    def chance(each: Viewpoint) -> float:
        scale = reading.family.scale
        better = chance_of_gain(
            each.after, scale, gain_under(each.after, scale, reading.settings, gain)
        )
        return 1 - better if is_harm else better

    # Rounded, so that priors which agree are named in the table's order.
    ranked = sorted(views, key=lambda each: round(1e5 * chance(each)))
    ends = [chance_text(reading, chance(each)) for each in [ranked[0], ranked[-1]]]
    if ends[0] == ends[1]:
        return f"was {ends[0]} throughout"
    return f"ran from {ends[0]} (“{ranked[0].name}”) to {ends[1]} (“{ranked[-1].name}”)"


def sensitivity_result(reading: Reading, tables: str) -> Paragraph:
    views, settings = viewpoints_of(reading), reading.settings
    is_harm = reading.finding.role == "harm" or reading.answer.benefit < 0.5
    sentences = [
        f"Across the {len(views)} priors ({tables}), the probability of "
        f"{any_side(reading, is_harm)} {chance_range(reading, views, 0, is_harm)}."
    ]
    if settings.mcid is not None:
        gain = -(harm_size(settings) or 0) if is_harm else settings.mcid
        sentences.append(
            f"That of reaching the MCID {chance_range(reading, views, gain, is_harm)}."
        )
    verdicts = [answer_from(each.after, reading.family.scale, settings).verdict for each in views]
    parts = []
    for verdict in VERDICTS:
        name = verdict_name(reading.finding, verdict)
        count = len([each for each in verdicts if each == verdict])
        if count > 0:
            parts.append(f"“{name}” under {'all' if count == len(views) else count}")
    sentences.append(f"The verdict was {listed(parts)} of them.")
    sentences.append("Figure 1 shows the curves, and Figure 2 the verdict under a range of priors.")
    return Paragraph(sentences=sentences)


def results_paragraphs(reading: Reading, tables: str) -> list[Paragraph]:
    """The methods say what the figures in people assume."""
    return [
        main_result(reading),
        Paragraph(sentences=margin_sentences(reading)),
        Paragraph(sentences=risk_sentences(reading, crowd_of(reading))[:2]),
        sensitivity_result(reading, tables),
    ]


def further_paragraphs(reading: Reading, added: list[str]) -> list[Paragraph]:
    """Whatever the panels say that has no place of its own in the document."""
    robustness, research = robustness_sentences(reading, False), research_sentences(reading)
    added = [each for each in added if each not in reading.finding.assumptions]
    groups = [added, weighing_sentences(reading), robustness, research]
    return [Paragraph(sentences=group) for group in groups]


def limits_paragraph(reading: Reading) -> Paragraph:
    sentences = cautions_of(reading)
    for row in reading.others:
        own = [each for each in row.finding.cautions if each not in reading.finding.cautions]
        if len(own) > 0:
            sentences.append(f"{capitalised(name_of(row.finding))}: {' '.join(own)}")
    return Paragraph(
        sentences=[with_full_stop(each) for each in sentences],
        ask="Discuss the limitations, and what the result means for practice.",
    )


def prior_line(reading: Reading, view: Viewpoint) -> list[str]:
    scale, prior = reading.family.scale, view.prior
    if prior is None:
        law = "Improper uniform" if view.name == "Flat" else "Mixture of four normals"
        if view.name == "Cochrane effects":
            shape = [significant(each, 3) for each in COCHRANE_EFFECTS[scale.measure]]
            law = f"Student t, centre 0, scale {shape[0]}, {shape[1]} df"
        return [view.name, law, "–", "–" if view.name == "Flat" else "50%", "–"]
    before = view.family.before(prior)
    return [
        view.name,
        prior_law(view.family, prior),
        interval_text(scale, before.interval()),
        chance_cell(reading, chance_of_gain(before, scale, 0)),
        capitalised(worth_text(replace(reading, family=view.family), prior.information)),
    ]


def prior_lines(reading: Reading) -> list[list[str]]:
    name = capitalised(reading.family.scale.name)
    chance = f"Probability of {any_side(reading, False)}"
    heads = ["Prior", "Distribution", f"{name}, median (95% range)", chance, "Worth"]
    return [heads] + [prior_line(reading, view) for view in viewpoints_of(reading)]


def analysis_line(row: Reading) -> list[str]:
    scale, settings, is_harm = row.family.scale, row.settings, row.finding.role == "harm"
    mcid = "None" if settings.mcid is None else threshold_size_text(row, is_harm)
    unit = "" if scale.unit == "" else " " + scale.unit
    return [
        capitalised(name_of(row.finding)),
        row.finding.reported,
        prior_law(row.family, settings.prior),
        mcid + (" (example)" if settings.mcid_is_example else ""),
        f"{capitalised(scale.name)} {interval_text(scale, row.posterior)}{unit}",
        chance_cell(row, row.answer.benefit),
    ]


def analysis_lines(reading: Reading) -> list[list[str]]:
    heads = ["Outcome", "Data", "Prior", "MCID", "Median (95% CrI)", "Probability better"]
    return [heads] + [analysis_line(row) for row in rows_of(reading)]
