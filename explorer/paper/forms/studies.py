"""From a filled form to a study, and the study read back in words."""

from dataclasses import replace
from typing import Any

from explorer.applet.reader.scales import Scale
from explorer.applet.words.effects import capitalised, change_text
from explorer.errors import InputError
from explorer.evidence.event_names import against_direction, event_of
from explorer.evidence.finding import likelihood_of
from explorer.evidence.results import RATIOS, Cases, Counts, Proportion
from explorer.evidence.study import Study
from explorer.paper.files.doubts import ABOUT_RANDOMISING
from explorer.paper.forms.catalogue import FIELDS, FORMS, MEASURE_LABELS
from explorer.paper.forms.draft import Draft, FieldError
from explorer.paper.forms.figures import READERS
from explorer.paper.forms.margin import margin_text, with_margin

MARGIN_LEFT_OUT = (
    "The trial's non-inferiority margin was given for another measure, so it is left out."
)
_LONGEST = {
    "treatment": 200,
    "control": 200,
    "outcome": 200,
    "title": 200,
    "time_span": 2000,
    "population": 2000,
}


def study_from(draft: Draft) -> Study:
    """Raises `FieldError` for the first field that is blank or wrong."""
    measure, measures = draft.text("measure"), FORMS[draft.form].measures
    if measure not in measures:
        rule = f"must be one of {', '.join(measures)}" if measure else "needs an answer"
        raise FieldError("measure", f"Measure {rule}", is_blank=not measure)
    overruled = ABOUT_RANDOMISING if draft.choice("randomised", "yes") == "yes" else ()
    cautions = [each for each in draft.cautions if each not in overruled]
    if _margin_is_for_another_scale(draft):
        draft = replace(draft, typed={**draft.typed, "margin": ""})
        cautions.append(MARGIN_LEFT_OUT)
    result, saved = READERS[draft.form](draft, cautions), draft.kept.get("result", {})
    fields = {
        **draft.kept,
        "measure": measure,
        # While its figures stand, a file's result keeps what no form shows.
        "result": saved if result.items() <= saved.items() else result,
        "cautions": list(dict.fromkeys(cautions)),
        **_labels(draft),
    }
    if draft.text("better") not in ("higher", "lower"):
        raise FieldError("better", "Say which direction is better for the patient", is_blank=True)
    if why := against_direction(draft.text("outcome"), measure, draft.text("better")):
        raise FieldError("better", why)
    study = Study.checked(fields | {"better": draft.text("better")})
    return with_margin(study, draft) if draft.text("margin") else study


def answers_to(draft: Draft, name: str) -> dict[str, str]:
    """The possible values of a field that is a choice, each with its meaning."""
    if name == "measure":
        return {each: MEASURE_LABELS[each] for each in FORMS[draft.form].measures}
    if name == "order":
        return _ways_round(draft)
    return FIELDS[name].options if name in FIELDS else {}


def _ways_round(draft: Draft) -> dict[str, str]:
    ways = {}
    for order, usual_words in FIELDS["order"].options.items():
        typed = {**draft.typed, "order": order, "better": draft.text("better") or "lower"}
        try:
            ways[order] = what_was_found(study_from(replace(draft, typed=typed)))
        except InputError:
            ways[order] = usual_words
    return ways


def _margin_is_for_another_scale(draft: Draft) -> bool:
    """A margin of 10 points must not become a ratio of 10 when the measure is changed."""
    if draft.printed_margin is None:
        return False
    measure, margin = draft.printed_margin
    measures = {measure, draft.text("measure")}
    return draft.text("margin") == margin and len(measures) > 1 and not measures <= set(RATIOS)


def _labels(draft: Draft) -> dict[str, Any]:
    labels: dict[str, Any] = {
        name: draft.words(name, longest) for name, longest in _LONGEST.items() if draft.text(name)
    }
    labels["source"] = {**draft.kept.get("source", {}), "citation": draft.words("citation", 2000)}
    if draft.text("measure") == "MD":
        labels["unit"] = draft.words("unit", 60)
    if draft.text("participants"):
        labels["participants"] = draft.count("participants", least=1)
    if draft.text("all_events"):
        labels["events"] = draft.count("all_events", least=1)
    labels["randomised"] = draft.choice("randomised", "yes") == "yes"
    labels["stopped_early"] = draft.choice("stopped_early", "no") == "yes"
    return labels


def read_back(study: Study) -> str:
    """Which arm the figures favour, for the reader to hold against the paper's own conclusion."""
    scale = Scale(study.measure, study.better, study.unit, 0)
    gap, _ = _gap(study, scale)
    said = f"As entered, {what_was_found(study)}."
    if gap:
        favoured = study.treatment if scale.sign * gap > 0 else _control(study)
        said += f" {capitalised(study.better)} is better, so the result leans towards {favoured}."
    return f"{said} {margin_text(study)}".strip()


def what_was_found(study: Study) -> str:
    scale = Scale(study.measure, study.better, study.unit, 0)
    gap, size = _gap(study, scale)
    if gap == 0:
        return f"{study.outcome} was the same with {study.treatment} as with {_control(study)}"
    outcome = event_of(study.outcome, study.measure)
    named = outcome if f"{scale.quantity} of " in outcome else f"{scale.quantity} of {outcome}"
    what = f"the {named.removeprefix('the ')}" if scale.is_ratio else outcome
    against = _control(study) if scale.is_rate else f"with {study.control}"
    return (
        f"{what} {'were' if study.measure == 'OR' else 'was'} {size} with "
        f"{study.treatment} {'as' if size.endswith('as high') else 'than'} {against}"
    )


def _control(study: Study) -> str:
    return "the reference rate" if study.measure == "proportion" else study.control


def _gap(study: Study, scale: Scale) -> tuple[float, str]:
    """Counts are compared directly, since an arm with no events gives no finite ratio."""
    match study.result:
        case (
            Counts(events_t=events_t, n_t=size_t, events_c=events_c, n_c=size_c)
            | Cases(events_t=events_t, time_t=size_t, events_c=events_c, time_c=size_c)
        ):
            gap = events_t / size_t - events_c / size_c
        case Proportion(events=events, n=people, reference_rate=reference_rate):
            gap = events / people - reference_rate
        case _:
            likelihood = likelihood_of(study)
            size = change_text(scale, likelihood.centre, 4 * likelihood.spread)
            return (0 if size == "the same" else likelihood.centre), size
    return gap, "higher" if gap > 0 else "lower"
