"""A candidate's or a study's figures, set out in the form that suits them."""

import re

from explorer.evidence.event_names import event_of
from explorer.evidence.results import Estimate, Means, Ordinal, Proportion
from explorer.evidence.study import Study
from explorer.paper.files import doubts
from explorer.paper.files.candidates import Candidate
from explorer.paper.forms.candidate_words import as_printed, excerpt_of
from explorer.paper.forms.catalogue import FIELDS, LABELS
from explorer.paper.forms.draft import Draft
from explorer.paper.forms.margin import margin_as_typed

Figures = dict[str, float | str | None]
_ROUNDED = ("estimate", "low", "high", "limit")


def draft_from(candidate: Candidate) -> Draft:
    """The good direction is left blank: only the reader can say it."""
    form, figures = _figures(candidate)
    measure, margin = candidate.margin_for_counts or (candidate.measure, candidate.margin or 0)
    labels: Figures = {
        "measure": "RR" if measure == "counts" else measure,
        "title": candidate.title,
        "citation": candidate.citation,
        "all_events": candidate.all_events,
        "randomised": "yes" if _is_of_randomised_groups(candidate) else "no",
        "stopped_early": "yes" if doubts.STOPPED_EARLY in candidate.cautions else "no",
        "participants": candidate.participants,
        "treatment": candidate.treatment,
        "control": candidate.control,
        "outcome": (outcome := event_of(candidate.outcome, candidate.measure)),
        "time_span": "" if candidate.time_span in outcome else candidate.time_span,
        "unit": candidate.unit,
        "margin": None if doubts.scale_is_unclear(candidate) else abs(margin) or None,
    }
    # Doubts about the figures are raised afresh from what the form holds when it is confirmed.
    passing = {
        doubts.STOPPED_EARLY,
        *doubts.DOUBTS.values(),
        doubts.PREFER_ESTIMATE,
        doubts.TURNED,
        doubts.RATIO_OR_PER_CENT,
        *doubts.ABOUT_THE_SIGN,
    }
    typed = _typed(labels | figures, candidate.decimals)
    return Draft(
        form=form,
        typed=typed,
        printed_margin=(measure, typed["margin"]) if "margin" in typed else None,
        cautions=tuple(each for each in candidate.cautions if each not in passing),
        kept={"details": f"Read from: “{''.join(excerpt_of(candidate))[:1900]}”"},
    )


def _is_of_randomised_groups(found: Candidate) -> bool:
    """A trial's risk factors are no more randomised than a cohort's."""
    is_marked = set(doubts.ABOUT_RANDOMISING) & set(found.cautions)
    return not (is_marked or found.needs == doubts.NOT_THE_ARMS)


def draft_of(study: Study) -> Draft:
    """A saved study opened again for editing."""
    figures: Figures = study.result.model_dump()
    form = str(figures["kind"])
    match study.result:
        case Estimate(low=low, p_value=p_value, level=level):
            form = "interval" if low is not None else "p_value" if p_value else "standard_error"
            figures["level"] = 100 * level
        case Means(sd_t=sd_t, sd_c=sd_c):
            figures |= {"spread_t": sd_t, "spread_c": sd_c, "spread_kind": "sd"}
        case Ordinal(counts_t=treated, counts_c=control, levels=levels):
            arms = {"counts_t": treated, "counts_c": control}
            figures = {name: " ".join(map(str, counts)) for name, counts in arms.items()}
            figures["levels"] = "; ".join(levels or map(str, range(1, len(treated) + 1)))
        case Proportion(reference_rate=rate):
            figures["reference_rate"] = 100 * rate
    fields = study.model_dump(exclude_defaults=True, exclude={"cautions"})
    fields["result"] = study.result.model_dump()
    fields["subgroups"] = study.subgroups
    fields["other_outcomes"] = [each.model_dump() for each in study.other_outcomes]
    shown = {name: fields.pop(name, None) for name in ("measure", "better", "unit", *LABELS)}
    shown["margin"] = margin_as_typed(study)
    shown["all_events"] = fields.pop("events", None)
    shown["randomised"] = "yes" if study.randomised else "no"
    shown["stopped_early"] = "yes" if study.stopped_early else "no"
    # A file keeps no trailing zeros; any doubt about its rounding is among its cautions already.
    typed = _typed(shown | figures | {"citation": study.source.citation}, decimals=2)
    return Draft(form=form, typed=typed, cautions=study.cautions, kept=fields)


def _typed(figures: Figures, decimals: int) -> dict[str, str]:
    return {
        name: value if isinstance(value, str) else as_printed(value, decimals * (name in _ROUNDED))
        for name, value in figures.items()
        if value is not None
    }


def _figures(found: Candidate) -> tuple[str, Figures]:
    a, b = "ct" if found.b_is_treated else "tc"
    sizes: Figures = {f"n_{a}": found.n_a, f"n_{b}": found.n_b}
    if found.measure == "counts":
        return "counts", sizes | {f"events_{a}": found.events_a, f"events_{b}": found.events_b}
    if found.mean_a is not None:
        return "means", sizes | {
            f"mean_{a}": found.mean_a,
            f"mean_{b}": found.mean_b,
            f"spread_{a}": found.sd_a or found.se_a or found.spread_a,
            f"spread_{b}": found.sd_b or found.se_b or found.spread_b,
            "spread_kind": "sd" if found.sd_a else "se" if found.se_a else "",
        }
    figures: Figures = {
        "estimate": found.estimate,
        "level": found.level,
        "order": _order(found),
        "per": _per(found),
        "ratio_in": "" if doubts.RATIO_OR_PER_CENT in found.cautions else None,
    }
    if found.se is not None:
        return "standard_error", figures | {"standard_error": found.se}
    if found.p is not None:
        return "p_value", figures | {"p_value": found.p}
    if (found.low is None) != (found.high is None):
        if found.level and not found.sides:
            # One end of a two-sided 95% interval is a one-sided 97.5% limit.
            figures["level"] = (100 + found.level) / 2
        return "one_sided", figures | {"limit": found.high if found.low is None else found.low}
    return "interval", figures | {"low": found.low, "high": found.high}


def _order(found: Candidate) -> str:
    if set(doubts.ABOUT_THE_SIGN) & set(found.cautions):
        return ""
    return "reversed" if bool(found.direction) != bool(found.order) else "forward"


def _per(found: Candidate) -> str:
    if per := re.search(r"per ([\d,]+)$", found.unit):
        people = per[1].replace(",", "")
        return people if people in FIELDS["per"].options else ""
    return "" if doubts.scale_is_unclear(found) else "100"
