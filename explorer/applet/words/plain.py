"""The short answer that leads: the main outcome and the main harms, in everyday words.

Treatments may be singular or plural, so every verb is one that serves both, such as "would".
"""

from dataclasses import replace

from explorer.applet.reader.doubts import grade_of
from explorer.applet.reader.masks import before_masking
from explorer.applet.reader.outcomes import cut_row, rows_of
from explorer.applet.reader.reading import Reader, Reading
from explorer.applet.reader.risks import absolute_of, own_span, span_of
from explorer.applet.words.effects import capitalised, change_range_text, change_text, range_text
from explorer.applet.words.margins import chance_within_margin
from explorer.applet.words.people import (
    among,
    change_of,
    change_range,
    crowd_of,
    more_or_fewer,
    name_of,
)
from explorer.applet.words.plain_harms import harms_sentence, shortest_fitting
from explorer.applet.words.plain_parts import (
    RETRACTED,
    belief_caveat,
    filled_in,
    first_fitting,
    sureness,
    sureness_of_side,
)
from explorer.applet.words.plain_personal import claims_of_days, personal_answer
from explorer.applet.words.rows import (
    NOT_COVERED,
    counts_sentence,
    harms_note,
    is_event,
    is_firm,
    side_shown,
)

# From this chance up, an unsettled result is said to lean one way.
LEANING = 0.9
CONFLICTING = "The trials disagree, so no single figure is safe to rely on."
A_SHIFT = "The result is a shift along a whole scale, which cannot be put as a number of people."
NEEDS_CHANCE = "It would take a trial with the days picked by chance."
ONLY_A_LINK = "This can show a link, but not what causes it."
NEEDS_A_RISK = (
    "How many people that means depends on their risk without it, which is not given here."
)


def plain_answer(reading: Reading) -> list[str]:
    """Two or three sentences."""
    rows = rows_of(reading)
    lead, finding = rows[0], rows[0].finding
    if RETRACTED in finding.cautions:
        return [RETRACTED, "What follows holds only if they are true."]
    if len(finding.masked_by) > 0:
        return masked_answer(lead)
    if finding.withheld != "":
        return [
            first_fitting(lead, ["We can't tell from this whether {T} made the difference."]),
            finding.withheld if finding.causal else NEEDS_CHANCE,
        ]
    if finding.personal:
        return personal_answer(lead)
    if lead.family.scale.is_rate:
        rate = range_text(lead.family.scale, lead.posterior)
        return [
            first_fitting(lead, ["With {T}, the chance of {O} is very likely " + rate + "."]),
            "One group alone cannot show what caused that.",
        ]
    crowd = crowd_of(reading)
    sentences = [CONFLICTING] if finding.preface != "" else outcome_sentences(lead, crowd)
    part = cut_row(reading, lead)
    if part is not None and A_SHIFT in sentences:
        sentences = [sentences[0], cut_sentence(part, crowd)]
    if not finding.causal:
        sentences = [sentences[0], ONLY_A_LINK]
    return sentences + [harms_sentence(rows, crowd)]


def masked_answer(row: Reading) -> list[str]:
    finding = row.finding
    if not finding.direction_holds:
        whose = "your" if finding.personal else "these"
        claim = first_fitting(row, [f"we can't tell from {whose} scores if " + "{T} helped {O}."])
        return [claim] + finding.masked_by
    any_size = replace(row.settings, mcid=None, harm_mcid=None)
    seen = Reader(replace(before_masking(finding), masks=[])).read(any_size)
    side = 1 if seen.answer.benefit > 0.5 else -1
    claim = first_fitting(seen, claims_of_days(seen, side))
    return [claim, "We can't tell by how much."] + finding.masked_by


def row_answer(reading: Reading) -> str:
    if RETRACTED in reading.finding.cautions:
        return RETRACTED
    return outcome_sentences(reading, crowd_of(reading))[0]


def frequency(row: Reading) -> str:
    name = name_of(row.finding)
    if "rate of " in name or "number of " in name:
        return "{O}" if name.startswith("the ") else "the {O}"
    is_rate = row.finding.control_rate is not None or row.finding.measure == "IRR"
    return "the rate of {O}" if is_rate else "the chance of {O}"


def does(row: Reading, side: int, modal: str) -> str:
    """What the treatment does, for the better (+1) or the worse (−1)."""
    is_up, finding = side * row.family.scale.sign > 0, row.finding
    what = frequency(row)
    if not is_event(finding):
        # Not "improve": both arms may have got worse, one of them more slowly.
        way = f"{modal} be {'better' if side > 0 else 'worse'}"
        return "{T} " + way + " than {C} for {O}" if finding.causal else "{O} " + way + " with {T}"
    if finding.causal:
        return "{T} " + f"{modal} {'raise' if is_up else 'lower'} {what}"
    # "Would" says what taking it does.
    return f"{what} is{modal[len('would') :]} {'higher' if is_up else 'lower'}" + " with {T}"


def amounts_of(row: Reading, crowd: int, in_people: str, in_units: str) -> list[str]:
    """Ways to give a size, the fullest first. A ratio of risks is never given without the risk."""
    absolute, finding = absolute_of(row), row.finding
    if absolute is None and finding.measure == "RD":
        return [in_units]
    if absolute is None:
        return (
            [] if is_event(finding) or finding.is_ordered else [f"{in_units} on average", in_units]
        )
    if not absolute.holds:
        return []
    size = f"{in_people} {among(finding, crowd)}"
    if finding.yearly and own_span(finding, row.settings) == "":
        return [f"{size} people a year", f"{size} a year"]
    spans = [span_of(row)] if span_of(row) != "" else []
    # Beside another outcome's time span, a figure without its own would seem to share that.
    is_own = own_span(finding, row.settings) not in ["", finding.time_span]
    bare = [f"{size} {spans[0]}"] if is_own else [f"{size} people", size]
    return [f"{size} people {span}" for span in spans] + bare


def cut_sentence(row: Reading, crowd: int) -> str:
    absolute = absolute_of(row)
    if absolute is None:
        return A_SHIFT
    amounts = amounts_of(row, crowd, change_range(absolute, crowd), "")
    patterns = ["For {O}, that is anywhere from " + amount + "." for amount in amounts]
    names = ["", name_of(row.finding), ""]
    return shortest_fitting([filled_in(each, names) for each in patterns] + [A_SHIFT])


def range_sentence(row: Reading, crowd: int) -> str:
    if row.finding.is_ordered:
        return A_SHIFT
    absolute = absolute_of(row)
    in_people = "" if absolute is None else change_range(absolute, crowd)
    amounts = amounts_of(row, crowd, in_people, change_range_text(row.family.scale, row.posterior))
    if len(amounts) == 0:
        if absolute is None:
            return counts_sentence(row.finding) or NEEDS_A_RISK
        return "The result cannot hold at the risk you gave."
    sentences = [f"The difference could be anywhere from {amount}." for amount in amounts]
    return shortest_fitting(sentences + ["The range of what it could be is given below."])


def outcome_sentences(row: Reading, crowd: int) -> list[str]:
    answer, side, margin = row.answer, side_shown(row), chance_within_margin(row)
    lean, chance = 1 if answer.benefit > 0.5 else -1, max(answer.benefit, 1 - answer.benefit)
    if side != 0:
        return settled_sentences(row, crowd, side)
    split, is_own = answer.important, not row.settings.mcid_is_example
    aim = "avoiding {O}" if is_event(row.finding) and row.family.scale.sign < 0 else "{O}"
    if margin is not None and margin >= row.settings.certainty:
        claim = "{T} would " + sureness(row, margin) + " not be much worse"
        patterns = [claim + " than {C} for {O}.", claim + " for {O}."]
    elif margin is not None:
        claim = "It is not ruled out that {T} would be much worse"
        patterns = [claim + " than {C} for {O}.", claim + " for {O}."]
    elif split is not None and answer.verdict == "equivalent":
        small = " too small to matter to you." if is_own else " small."
        claim = "any difference in {O} " + (
            "between {T} and {C}" if needs_comparator(row) else "with {T}"
        )
        claim += " is " + sureness(row, split.trivial)
        patterns = [claim + small, claim + " small."]
    elif split is not None and answer.verdict == "no_important_benefit":
        little = " too small to matter to you." if is_own else " small at best."
        claim = "any benefit of {T}" + (" over {C}" if needs_comparator(row) else "")
        claim += " for {O} is " + sureness(row, 1 - split.benefit)
        patterns = [claim + little, claim + " small at best."]
    elif chance >= LEANING:
        leaning = "it is not settled whether " + does(row, lean, "would")
        patterns = with_comparator(row, [leaning + ", though it leans that way.", leaning + "."])
        if needs_comparator(row):
            way = "better" if lean > 0 else "worse"
            short = "{T} may be " + way + " than {C} for " + aim + ", but that is not settled."
            patterns = [patterns[0], short, patterns[1]]
    elif needs_comparator(row):
        patterns = ["it is not clear whether {T} or {C} would be better for " + aim + "."]
    elif is_event(row.finding) and row.finding.causal:
        patterns = ["it is not clear whether {T} would raise or lower " + frequency(row) + "."]
    else:
        patterns = ["it is not clear whether {T} would be better or worse for {O}."]
    return [first_fitting(row, patterns), range_sentence(row, crowd)]


def needs_comparator(row: Reading) -> bool:
    """Against nothing, a placebo or an unnamed control, the comparison goes without saying."""
    control = row.finding.control.lower()
    is_nothing = "placebo" in control or control[:3] == "no " or control == "the control"
    return not is_nothing


def with_comparator(row: Reading, patterns: list[str]) -> list[str]:
    lead = "compared with {C}, " if needs_comparator(row) else ""
    return [pattern if "{C}" in pattern else lead + pattern for pattern in patterns]


def size_texts(row: Reading, crowd: int) -> list[str]:
    """The best estimate, the fullest first. There is none where it rounds to nothing."""
    absolute, posterior = absolute_of(row), row.posterior
    in_people = "" if absolute is None else more_or_fewer(change_of(absolute), crowd)
    # Two figures are enough here, however precise the result.
    width = max(posterior.high - posterior.low, 2.1 * abs(posterior.median))
    in_units = change_text(row.family.scale, posterior.median, width)
    is_nothing = in_people == "no change" or in_units == "the same"
    return [] if is_nothing else amounts_of(row, crowd, in_people, in_units)


def settled_sentences(row: Reading, crowd: int, side: int) -> list[str]:
    """What it is compared with, and over how long, matter more than being said in one sentence."""
    claim, sizes = does(row, side, "would " + sureness_of_side(row)), size_texts(row, crowd)
    bare, second = first_fitting(row, with_comparator(row, [claim + "."])), qualifier(row, side)
    if second == "" and (len(sizes) == 0 or not is_firm(row)):
        return [bare, range_sentence(row, crowd)]
    finding = row.finding
    names = [finding.treatment, name_of(finding), finding.control]
    patterns = with_comparator(row, [f"{claim}: about {size}." for size in sizes])
    sized = [capitalised(filled_in(pattern, names)) for pattern in patterns]
    if second != "":
        # The names matter more than the size, which moves to the next sentence or to the table.
        first = shortest_fitting(sized)
        return [first, second] if first != "" else [bare, with_size(second, sizes)]
    if shortest_fitting(sized[:1]) != "":
        return sized[:1]
    apart = shortest_fitting([f"That is about {size}." for size in sizes])
    return [bare, apart or range_sentence(row, crowd)]


def with_size(sentence: str, sizes: list[str]) -> str:
    """Where it speaks of "that", and has room."""
    sized = []
    for size in sizes:
        if sentence.startswith("That is "):
            sized.append(f"That is about {size}, {sentence[len('That is ') :]}")
        elif sentence.startswith("Whether that is "):
            sized.append(f"Whether about {size} is {sentence[len('Whether that is ') :]}")
    return shortest_fitting(sized) or sentence


def qualifier(row: Reading, side: int) -> str:
    """The one thing that a reader most needs to know beside a settled direction."""
    settings, margin = row.settings, chance_within_margin(row)
    if belief_caveat(row, side) != "":
        return belief_caveat(row, side)
    if grade_of(settings) in ["low", "very low"]:
        return f"But you judge the evidence to be of {grade_of(settings)} certainty."
    if margin is not None and side < 0 and margin >= settings.certainty:
        return f"That is {sureness(row, margin)} within what was set as not much worse."
    split = row.answer.important
    # An example threshold is nobody's view of what matters.
    if split is None or settings.mcid_is_example:
        return ""
    beyond = split.benefit if side > 0 else split.harm
    if beyond >= settings.certainty:
        return f"That is {sureness(row, beyond)} enough to matter to you."
    if 1 - beyond >= settings.certainty:
        return f"That is {sureness(row, 1 - beyond)} too small to matter to you."
    return "Whether that is enough to matter to you is not settled."


def note_under_table(reading: Reading) -> str:
    """About side effects, unless the plain answer above the table has just said it."""
    note = harms_note(rows_of(reading))
    return "" if note == NOT_COVERED and note in plain_answer(reading) else note


def after_plain_answer(reading: Reading) -> Reading:
    """For the exact sentences that follow it, which need not repeat its warning."""
    if reading.finding.preface == "" or CONFLICTING not in plain_answer(reading):
        return reading
    return replace(reading, finding=replace(reading.finding, preface=""))
