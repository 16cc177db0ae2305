"""Everything that follows the headline, for the command line, the API and the handout."""

from explorer.applet.reader.masks import mask_notices
from explorer.applet.reader.nearest import nearest_dissent
from explorer.applet.reader.other_priors import other_opinions
from explorer.applet.reader.outcomes import rows_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import compares_groups
from explorer.applet.reader.subgroups import own_group
from explorer.applet.words.doubts import (
    assumptions_sentence,
    early_stop_notice,
    eventless_arm_notice,
    face_value_sentence,
    grade_sentence,
    tipping_sentence,
)
from explorer.applet.words.headline import estimate_sentence
from explorer.applet.words.margins import margin_sentences
from explorer.applet.words.others import factors_sentence, limit_sentence, opinions_sentence
from explorer.applet.words.patient import risk_sentences
from explorer.applet.words.people import crowd_of
from explorer.applet.words.priors import dissent_sentence, prior_sentence
from explorer.applet.words.research import research_sentences
from explorer.applet.words.subgroups import WHOLE_TRIALS, group_notice, subgroup_sentences
from explorer.applet.words.time_gained import time_sentences
from explorer.applet.words.weighing import weighing_sentences
from explorer.applet.words.why import surprise_notice, why


def said(sentences: list[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence != ""]


def cautions_of(reading: Reading) -> list[str]:
    notices = [group_notice(row) for row in rows_of(reading)]
    notices.extend([early_stop_notice(reading), eventless_arm_notice(reading)])
    return said(notices + reading.finding.cautions + mask_notices(reading.finding))


def patient_sentences(reading: Reading, crowd: int) -> list[str]:
    """Only what the reader has asked for."""
    settings = reading.settings
    is_asked = settings.baseline_risk is not None or settings.absolute_mcid is not None
    is_asked = is_asked or settings.time_span != ""
    sentences = risk_sentences(reading, crowd) if is_asked else []
    return (
        sentences
        + (time_sentences(reading) if asks_for_time(reading) else [])
        + weighing_sentences(reading)
    )


def asks_for_time(reading: Reading) -> bool:
    settings = reading.settings
    given = [
        settings.survival,
        settings.horizon,
        settings.time_mcid,
        reading.finding.control_median,
    ]
    return len([each for each in given if each is not None]) > 0


def asks_for_subgroups(reading: Reading) -> bool:
    settings = reading.settings
    is_set = settings.effects_differ is not None or settings.subgroups_examined is not None
    return is_set or len(settings.subgroups) > 0 or settings.in_subgroup != ""


def doubt_sentences(reading: Reading) -> list[str]:
    grade = grade_sentence(reading.settings)
    return said([grade, assumptions_sentence(reading), face_value_sentence(reading)])


def explanation(reading: Reading, crowd: int = 0) -> list[str]:
    """The first screen in its order, then the panels in which the reader has set something.

    An outcome that is not the one in hand is given the trial's `crowd`.
    """
    sentences = [estimate_sentence(reading)] + margin_sentences(reading)
    sentences.extend([surprise_notice(reading), prior_sentence(reading)])
    sentences.extend(why(reading))
    sentences.append(dissent_sentence(reading, nearest_dissent(reading)))
    cautions = cautions_of(reading)
    if own_group(reading) != "":
        # The group's own sentences follow, and open with the same answer.
        cautions = [WHOLE_TRIALS if each == group_notice(reading) else each for each in cautions]
    sentences.extend(cautions + patient_sentences(reading, crowd or crowd_of(reading)))
    sentences.extend(subgroup_sentences(reading) if asks_for_subgroups(reading) else [])
    sentences.extend(doubt_sentences(reading))
    return said(sentences)


def robustness_sentences(reading: Reading, with_other_priors: bool = True) -> list[str]:
    if reading.finding.withheld != "":
        return []
    tipping = tipping_sentence(reading) if compares_groups(reading.finding) else ""
    others = opinions_sentence(reading, other_opinions(reading)) if with_other_priors else ""
    return said([tipping, others, limit_sentence(reading), factors_sentence(reading)])


def further_sentences(reading: Reading) -> list[str]:
    """What the panels say without being asked anything."""
    times = [] if asks_for_time(reading) else time_sentences(reading)
    groups = [] if asks_for_subgroups(reading) else subgroup_sentences(reading)
    return times + groups + robustness_sentences(reading) + research_sentences(reading)
