"""A write-up's methods: what was done and assumed, and what only its author can add."""

from dataclasses import dataclass

from explorer.applet.reader.answer import VERDICTS
from explorer.applet.reader.beta_families import beta_shapes
from explorer.applet.reader.doubts import CONCERNS, concern_answer
from explorer.applet.reader.family import Family, sd_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Prior, compares_groups
from explorer.applet.reader.risks import own_span
from explorer.applet.reader.table_scales import chosen_gains, table_scales
from explorer.applet.reader.viewpoints import usable_names
from explorer.applet.words.doubts import assumptions_sentence, grade_sentence
from explorer.applet.words.headline import threshold_size_text
from explorer.applet.words.numbers import decimals_for, fixed, percent_exactly, significant
from explorer.applet.words.others import family_sentences
from explorer.applet.words.people import listed
from explorer.applet.words.prior_table import baseline_phrase
from explorer.applet.words.priors import prior_in_words
from explorer.applet.words.sides import verdict_name

CONCERN_NAMES = [
    "concealment of allocation",
    "blinding of assessors",
    "completeness of follow-up",
    "relevance of the population",
]
PRIOR_TIMINGS = {
    "": "",
    "before": "It was entered before the software showed the result.",
    "after": "It was entered after the software had shown the result.",
}


@dataclass(frozen=True, kw_only=True)
class Paragraph:
    """`ask` is what only the author can add to it."""

    sentences: list[str]
    ask: str = ""


def with_full_stop(text: str) -> str:
    text = text.strip()
    return text if text == "" or text[-1:] in ".?!" else text + "."


def to_supply(verb: str, wanted: list[str]) -> str:
    wanted = [each for each in wanted if each != ""]
    return "" if len(wanted) == 0 else f"{verb} {listed(wanted)}."


def prior_law(family: Family, prior: Prior) -> str:
    """As in "Normal(0, 0.355)", with the mean and SD."""
    if prior.family == "normal":
        sd = sd_of(prior)
        mean = fixed(prior.centre, min(max(decimals_for(sd, 3), 0), 15))
        mean = mean.rstrip("0").rstrip(".") if "." in mean else mean
        return f"Normal({mean}, {significant(sd, 3)})"
    shapes = beta_shapes(family, prior)
    laws = [f"Beta({significant(each[0], 4)}, {significant(each[1], 4)})" for each in shapes]
    if len(laws) == 2:
        return f"{laws[0]} for the treated arm's risk, {laws[1]} for the control arm's"
    return laws[0] + ("" if family.scale.is_rate else " for the treated arm's share of cases")


def analysed_name(reading: Reading) -> str:
    scale = reading.family.scale
    return f"the {'log ' if scale.is_ratio else ''}{scale.name}"


def data_paragraph(reading: Reading) -> Paragraph:
    finding = reading.finding
    arms = f"{finding.treatment} with {finding.control}"
    if finding.measure == "proportion":
        arms = f"the rate with {finding.treatment} against a reference rate, taken as known"
    outcome = f"{finding.outcome} {finding.time_span}".strip()
    source = with_full_stop(finding.citation) + ("" if finding.doi == "" else f" doi:{finding.doi}")
    has_source = source != "" or finding.personal
    unnamed = finding.treatment == "the treatment" or finding.outcome == "the outcome"
    wanted = [
        "the design",
        "who was studied" if finding.population == "" else "",
        "the treatment, the comparison and the outcome" if unnamed else "",
        "" if has_source else "the source of the figures",
        "why a Bayesian analysis was done",
    ]
    sentences = [
        f"This analysis compares {arms}. The outcome is {outcome} ({finding.better} is better).",
        "" if finding.population == "" else with_full_stop(f"Population: {finding.population}"),
        "" if finding.reported == "" else f"Data: {finding.reported}",
        "" if source == "" else f"Source: {source.strip()}",
    ]
    return Paragraph(sentences=sentences, ask=to_supply("State", wanted))


def model_paragraph(reading: Reading, version: str) -> Paragraph:
    finding, name = reading.finding, analysed_name(reading)
    is_closed = reading.evidence.finding.likelihood.kind == "normal"
    how = "by numerical integration"
    if is_closed and not reading.family.scale.is_rate:
        how = "in closed form for normal priors, and otherwise by numerical integration"
    sentences = [
        f"The evidence entered as a likelihood for {name}. {finding.assumptions}".strip(),
        "" if finding.causal else "The effect is read as an association, not as a cause.",
        f"Posteriors were computed with Bayes Explorer {version}, {how}. No sampling was used, so "
        "there is no Monte Carlo error or convergence to report.",
        "Estimates are posterior medians with central 95% credible intervals (CrI).",
    ]
    return Paragraph(sentences=sentences)


def main_prior_paragraph(reading: Reading) -> Paragraph:
    settings, prior = reading.settings, reading.settings.prior
    law = prior_law(reading.family, prior)
    if prior.family == "normal":
        law += f" (mean, SD) for {analysed_name(reading)}"
    preset = "" if settings.preset == "" else f", the software's “{settings.preset}” preset,"
    names = [f"“{each.name}”" for each in usable_names(reading.finding, settings)]
    sentences = [
        f"The main prior{preset} was {law}.",
        f"In words: {prior_in_words(reading)}",
        PRIOR_TIMINGS[settings.prior_timing],
        "" if len(names) == 0 else f"Also specified for this analysis: {listed(names)}.",
    ]
    which = "this prior, and say whether it was" if len(names) == 0 else ""
    which = which or "each of these priors, and say whether they were"
    return Paragraph(
        sentences=sentences, ask=f"Give the reasons for {which} chosen before the result was known."
    )


def family_paragraph(reading: Reading) -> Paragraph:
    lead = (
        "To show what other priors would change, the analysis was repeated under a standard family "
        f"of priors for {analysed_name(reading)} (Table 1), after Zampieri et al. 2021."
    )
    finding = reading.finding
    is_planned = finding.planned_effect is not None or finding.pooled or finding.personal
    ask = (
        "" if is_planned else "If the study was planned for an effect, enter it and run this again."
    )
    return Paragraph(sentences=[lead] + family_sentences(reading), ask=ask)


def mcid_sentences(reading: Reading, level: str) -> list[str]:
    settings = reading.settings
    if settings.mcid is None:
        some = [verdict_name(reading.finding, each) for each in ["some_benefit", "some_harm"]]
        return [
            "No minimal clinically important difference (MCID) was set. The verdict is "
            f"“{some[0]}” or “{some[1]}” if its posterior probability reaches {level}, and "
            "otherwise “not settled”."
        ]
    sizes = [threshold_size_text(reading, for_harm) for for_harm in [False, True]]
    names = [verdict_name(reading.finding, each) for each in VERDICTS[:-1]]
    example = "It is an example, and was not chosen for this analysis. "
    return [
        f"The minimal clinically important difference (MCID) was {sizes[0]} for benefit and "
        f"{sizes[1]} for harm.",
        (example + with_full_stop(reading.finding.mcid_reason)).strip()
        if settings.mcid_is_example
        else "",
        f"The verdict is the first of these whose posterior probability reaches {level}: "
        f"{', '.join(names)}. Otherwise it is “not settled”.",
    ]


def decision_paragraph(reading: Reading) -> Paragraph:
    settings, level = reading.settings, percent_exactly(reading.settings.certainty)
    sentences, scales = mcid_sentences(reading, level), table_scales(reading.finding, settings)
    unchosen = [each.kind for each in scales if len(chosen_gains(settings, each.kind)) == 0]
    is_any_chosen = len(unchosen) < len(scales)
    if len(unchosen) > 0:
        which = unchosen[0] + " " if is_any_chosen else ""
        sentences.append(
            f"The tables' {which}thresholds{'' if settings.mcid is None else ', the MCID aside,'} "
            "are round numbers that the software chose to suit the result."
        )
    reasons = [
        "" if settings.mcid is None else "the MCID",
        "the thresholds chosen" if is_any_chosen else "",
        f"requiring {level}",
    ]
    return Paragraph(sentences=sentences, ask=to_supply("Give the reasons for", reasons))


def baseline_paragraph(reading: Reading) -> Paragraph:
    scales, settings = table_scales(reading.finding, reading.settings), reading.settings
    if len(scales) == 1:
        return Paragraph(sentences=[])
    arms, name = scales[1].arms, reading.family.scale.name
    if arms is not None and arms.is_estimated:
        sentence = (
            f"Effects on other scales start from {baseline_phrase(reading, scales[1])}. That is "
            f"estimated from the same events as the {name}, so the level of both arms together "
            "is held instead, and differences allow for its error too, by an approximation."
        )
        return Paragraph(sentences=[sentence])
    sentences = [
        f"Effects on other scales apply the {reading.family.scale.name} to "
        f"{baseline_phrase(reading, scales[1])}. That figure is taken as known, so their intervals "
        "carry the uncertainty of the effect alone, and can differ from those of a model that "
        "estimates both arms' risks."
    ]
    if settings.baseline_risk is None:
        return Paragraph(sentences=sentences)
    span = "" if own_span(reading.finding, settings) == "" else " and time span"
    sentences.append(
        f"The same {reading.family.scale.name} is assumed to hold at that baseline{span}."
    )
    return Paragraph(sentences=sentences, ask="Give the source of the baseline.")


def bias_paragraph(reading: Reading) -> Paragraph:
    settings, doubts = reading.settings, reading.settings.doubts
    grade = grade_sentence(settings)
    if doubts is None:
        plain = "The result was taken at face value, with no allowance for bias."
        return Paragraph(sentences=[plain if compares_groups(reading.finding) else "", grade])
    answers = [concern_answer(doubts, i) for i in range(len(CONCERNS))]
    concerns = [
        f"{pair[0]} ({'judged inadequate' if pair[1] == 'no' else 'unclear'})"
        for pair in zip(CONCERN_NAMES, answers)
        if pair[1] != "yes"
    ]
    sentences = [
        "Posteriors allow for doubts about the evidence, unless it is said that they do not. The "
        "P value and credibility limits do not.",
        "" if len(concerns) == 0 else f"They concern {listed(concerns)}.",
        assumptions_sentence(reading),
        "These amounts are assumptions, not estimates.",
        grade,
    ]
    return Paragraph(sentences=sentences, ask="Give the reasons for these amounts.")


def methods_paragraphs(reading: Reading, version: str) -> list[Paragraph]:
    return [
        data_paragraph(reading),
        model_paragraph(reading, version),
        main_prior_paragraph(reading),
        family_paragraph(reading),
        decision_paragraph(reading),
        baseline_paragraph(reading),
        bias_paragraph(reading),
    ]
