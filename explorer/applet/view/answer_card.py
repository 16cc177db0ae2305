"""The top of the applet: the question, the answer and the reasons for it."""

from explorer.applet.reader.frame import height_of, share_of
from explorer.applet.reader.nearest import nearest_dissent
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Finding
from explorer.applet.view.markup import escape, joined, with_terms
from explorer.applet.words.doubts import face_value_sentence
from explorer.applet.words.effects import capitalised
from explorer.applet.words.explanation import cautions_of
from explorer.applet.words.headline import chance_text, estimate_sentence, headline
from explorer.applet.words.margins import margin_sentences
from explorer.applet.words.numbers import grouped, plain_number
from explorer.applet.words.people import name_of
from explorer.applet.words.plain import after_plain_answer, plain_answer, row_answer
from explorer.applet.words.priors import dissent_sentence
from explorer.applet.words.sides import verdict_name
from explorer.applet.words.why import surprise_notice, why


def source_line(finding: Finding) -> str:
    count = finding.participants
    size = "" if count is None else f"{grouped(plain_number(count, 12))} {finding.counted}"
    return joined([finding.title, "" if finding.year is None else f"{finding.year}", size], " · ")


def chance_bar(reading: Reading) -> str:
    """Harm and benefit lie on the same sides as they do in the plots."""
    if reading.finding.withheld != "":
        return ""
    answer, split = reading.answer, reading.answer.important
    parts = [("harm", "Worse", 1 - answer.benefit), ("benefit", "Better", answer.benefit)]
    if split is not None:
        parts = [
            ("harm", "Worse by enough to matter", split.harm),
            ("trivial", "Too small to matter", split.trivial),
            ("benefit", "Better by enough to matter", split.benefit),
        ]
    if reading.family.scale.sign < 0:
        parts.reverse()
    bar, key = "", ""
    for colour, name, chance in parts:
        bar += f'<span class="ink-{colour}" style="width:{100 * chance:.2f}%"></span>'
        key += f'<span class="ink-{colour}">{name} <b>{chance_text(reading, chance)}</b></span>'
    name = escape(capitalised(name_of(reading.finding)))
    return f'<b class="of">{name}</b><div class="bar">{bar}</div><div class="key">{key}</div>'


def verdict_badge(reading: Reading) -> str:
    verdict = reading.answer.verdict
    name = capitalised(verdict_name(reading.finding, verdict))
    style = f'class="badge" style="background:var(--{verdict})"'
    badge = f'<button type="button" {style} data-term="verdict">{name}</button>'
    # The headline starts with those words itself.
    badge = "" if verdict == "unsettled" else badge
    if reading.beliefs.doubting is not None:
        badge += '<span class="flag">Surprise: see “Why?”</span>'
    return badge


def dissent_markup(reading: Reading) -> str:
    dissent = nearest_dissent(reading)
    sentence = with_terms(dissent_sentence(reading, dissent), ["map of priors"])
    if dissent is None:
        return sentence
    across = share_of(reading.plane.frame.guesses, dissent.prior.centre)
    height = height_of(reading.family, dissent.prior.information)
    button = f'<button type="button" data-field="prior.place" value="{across:.9f} {height:.9f}">'
    return f"{sentence} {button}Try it</button>"


def plain_slots(reading: Reading) -> dict[str, str]:
    plain = plain_answer(reading)
    return {
        "plain": escape(" ".join(plain)),
        # Beside the plot, where a phone keeps it in view. It is about the outcome in hand.
        "echo": escape(plain[0] if reading.finding.position == 0 else row_answer(reading)),
    }


def answer_slots(reading: Reading) -> dict[str, str]:
    exact = after_plain_answer(reading)
    return {
        "headline": escape(headline(exact)),
        "verdict": verdict_badge(reading),
        "chances": chance_bar(reading),
        "cautions": escape(" ".join(cautions_of(reading))),
        "margins": escape(" ".join(margin_sentences(exact)[:-1])),
        "doubted": escape(face_value_sentence(reading)),
    }


def why_slots(reading: Reading) -> dict[str, str]:
    return {
        "estimate": with_terms(estimate_sentence(reading), ["credible interval", "hazard", "odds"]),
        "why": with_terms(" ".join(why(reading)), ["weight"]),
        "dissent": dissent_markup(reading),
        "surprise": escape(surprise_notice(reading)),
    }
