"""One result's name, role and figures, and those figures read back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from explorer.applet.words.effects import capitalised
from explorer.errors import InputError
from explorer.evidence.finding import finding_from
from explorer.evidence.results import RATIOS
from explorer.evidence.study import Study
from explorer.paper.forms.catalogue import FIELDS, FORMS, MEASURE_LABELS, OF_THE_TRIAL
from explorer.paper.forms.draft import Draft, FieldError
from explorer.paper.forms.studies import answers_to, read_back, study_from
from explorer.paper.forms.swapping import mirrored, with_figures_turned
from explorer.paper.page.listing import quotation
from explorer.paper.page.results import InHand
from explorer.paper.whole_trial import with_source
from explorer.ui.answers import Answers
from explorer.ui.form import Form
from explorer.ui.html import folded, joined, paragraphs, tag

BETTER = {
    "lower": tag("b", "Lower is better") + ", as for death, relapse or pain",
    "higher": tag("b", "Higher is better") + ", as for recovery, cure or walking distance",
}
ROLES = {"primary": "The main outcome", "other": "Another hoped-for outcome", "harm": "A harm"}
HAZARD_NOTE = (
    "A hazard ratio says how fast an event comes, not how long it takes. For survival it counts "
    "deaths, so lower is better. For time to recovery it counts recoveries, so higher is better."
)
TURNED = "The figures are read as a fall, or as control against treatment."
# What a study file says that holds only for its own measure.
ON_THE_MEASURE = ("example_mcid", "mcid_reason", "planned_effect", "subgroups", "ordered")
USUAL = {"randomised": "yes", "stopped_early": "no", "per": "100", "ratio_in": "1"}


def ask_for(form: Form, draft: Draft, names: Iterable[str], *, is_turned: bool = False) -> None:
    """Side by side. Turned, each arm's label stands over the other's answer."""
    with form.row():
        for shown in names:
            about, name = FIELDS[shown], mirrored(shown) if is_turned else shown
            usual = "" if name == "per" and _may_be_fractions(form) else USUAL.get(name, "")
            guess = draft.typed.get(name, usual)
            if about.options:
                form.select(name, about.label, about.options, guess)
            else:
                form.text(name, about.label, guess=guess, hint=about.hint, live=True)


def _may_be_fractions(form: Form) -> bool:
    typed = [form.values.get(name, "").strip() for name in ("estimate", "low", "high", "limit")]
    return any(typed) and all(re.fullmatch(r"|[-−–+]?0?(?:[.,·]\d*)?", each) for each in typed)


def _side_of(typed: Mapping[str, Any]) -> str:
    """Whether an estimate is "above" or "below" no effect. Empty where there is none."""
    bare = Draft(typed={"estimate": typed.get("estimate", "").strip("% ")})
    try:
        return "below" if bare.number("estimate") < (typed.get("measure") in RATIOS) else "above"
    except InputError:
        return ""


class ResultCard:
    """After `read`: `study` is the result as a study of its own, or `error` says why not."""

    def __init__(self, result: InHand, usual_role: str | None) -> None:
        """`usual_role` is None for a result that stands alone."""
        self.result, self.answers = result, result.answers
        self.study: Study | None = None
        self.error: InputError | None = None
        self.is_alone, self._is_turned, self._is_swapped = usual_role is None, False, False
        self.draft = result.printed.draft
        self._forms = [Form(result.answers, f"{result.key}:") for _ in range(3)]
        self._naming, self._figures, self.asking = self._forms
        printed = result.printed
        ask_for(self._naming, printed.draft, ["outcome", "time_span"])
        self.role = printed.draft.kept.get("role", "primary")
        if usual_role is not None:
            self.role = self._naming.select("role", "Its role", ROLES, usual_role)

    def read(self, labels: dict[str, str], *, is_swapped: bool) -> None:
        """`labels` are the trial's. Swapped, its arms are the other way round from as printed."""
        self._is_swapped = is_swapped
        self._is_turned = is_swapped != self._is_turned_by_reader
        draft, printed = self._ask_for_figures(labels), self.result.printed.draft
        if printed.text("order") == "reversed" and self._side not in ("", _side_of(printed.typed)):
            # The reader has put the sign right by hand.
            draft = replace(draft, typed={**draft.typed, "order": "forward"})
        if draft.typed.get("order") == "" and "order" in FORMS[draft.form].fields:
            draft = self._ask_which_way(draft)
        guess = self.result.printed.draft.text("better") or "lower" * (self.role == "harm")
        hint = HAZARD_NOTE * (draft.text("measure") == "HR")
        better = self.asking.radio(
            "better", "For the patient, which is better?", BETTER, guess, hint=hint
        )
        self.draft = self._as_shown(replace(draft, typed={**draft.typed, "better": better}))
        try:
            self.study = self._study()
        except InputError as error:
            self.error = error

    @property
    def _side(self) -> str:
        return _side_of({**self.result.printed.draft.typed, **self.answers})

    @property
    def _is_turned_by_reader(self) -> bool:
        """An estimate's boxes do not show it, so it lapses if they are retyped the other way."""
        return self.answers.get("turned") in (True, self._side or True)

    def _as_shown(self, draft: Draft) -> Draft:
        return with_figures_turned(draft) if self._is_turned else draft

    def _ask_for_figures(self, labels: dict[str, str]) -> Draft:
        form, printed = self._figures, self.result.printed.draft
        with form.row():
            titles = {name: each.title for name, each in FORMS.items()}
            kind = FORMS[chosen := form.select("form", "The paper gives", titles, printed.form)]
            guess = printed.text("measure")
            measure = form.select(
                "measure",
                "Measure",
                {each: MEASURE_LABELS[each] for each in kind.measures},
                guess if guess in kind.measures else kind.usual_measure,
            )
        figures = [name for name in kind.fields_for(measure) if name != "order"]
        for ending in ("_t", "_c"):
            arm = [name for name in figures if name.endswith(ending)]
            ask_for(form, printed, arm, is_turned=self._is_turned)
        ask_for(form, printed, [name for name in figures if not name.endswith(("_t", "_c"))])
        has_margin = self.answers.get("margin", printed.text("margin"))
        with form.more("More about this result", is_open=bool(has_margin)):
            ask_for(form, printed, ["margin", "all_events"])
        typed = {**printed.typed, **labels, **self._naming.values, **form.values}
        kept = printed.kept
        if measure != printed.text("measure"):
            kept = {name: each for name, each in kept.items() if name not in ON_THE_MEASURE}
        return replace(printed, form=chosen, typed=typed, kept=kept)

    def _ask_which_way(self, draft: Draft) -> Draft:
        """Both readings of a sign that the paper's words leave in doubt."""
        ways = {
            mirrored(order) if self._is_turned else order: capitalised(words)
            for order, words in answers_to(self._as_shown(draft), "order").items()
        }
        order = self.asking.radio("order", "Which way round was it?", ways)
        return replace(draft, typed={**draft.typed, "order": order})

    def _study(self) -> Study:
        draft = self.draft
        if not self.is_alone and not draft.text("outcome"):
            raise draft.refuse("outcome", "needs a name, to tell it from the others")
        if not self.role:
            raise FieldError("role", "Say whether this is hoped for, or a harm", is_blank=True)
        study = study_from(draft)
        if found := self.result.printed.candidate:
            study = with_source(study, found.turned() if self._is_turned else found)
        if self.role == "harm" and study.better != "lower":
            raise FieldError("better", "A harm must be an outcome of which less is better")
        study = study.model_copy(
            update={"role": self.role, "overlaps": self.result.printed.overlaps}
        )
        finding_from(study.alone(study.first_outcome()))
        return study

    @property
    def has_two_ways(self) -> bool:
        return bool({"order", "events_t", "n_t", "counts_t"} & set(FORMS[self.draft.form].fields))

    def settings_home(self) -> Answers:
        """A corrected figure leaves it the same result. A form filled in afresh does not."""
        assert self.study
        scale = self.study.measure, self.study.unit, self.study.better, self._is_swapped
        names = [name for name in FORMS[self.draft.form].fields if not FIELDS[name].options]
        figures = [self.draft.text(name) for name in names if name not in ("level", "unit")]
        return self.answers.about(scale).about_version("figures", list(filter(None, figures)), 0.6)

    def point_out(self, trial: Form) -> None:
        assert self.error
        name = self.error.field
        if name in OF_THE_TRIAL:
            trial.fail(self.error, name)
            return
        name = mirrored(name) if self._is_turned else name
        next((each for each in self._forms if name in each.values), self.asking).fail(
            self.error, name
        )

    def markup(self) -> Markup:
        printed, figures = self.result.printed, self._figures.markup()
        if not self.is_alone:
            is_open = (
                self.result.is_typed
                or bool(self._figures.error)
                or not printed.draft.typed.get("measure")
            )
            figures = folded("Its figures", figures, is_open=is_open)
        source = (
            printed.excerpt and quotation(printed.excerpt),
            paragraphs(printed.notices, "notice"),
        )
        remove = self.asking.button("Remove this result", {"removed": True}, class_="link")
        is_removable = self.result.is_typed and not self.is_alone
        left = tag("div", self._naming.markup(), figures, remove * is_removable, class_="stack")
        right = tag("div", self.asking.markup(), self._reading_back(), class_="stack")
        halves = tag("div", left, right, class_="halves")
        return tag("section", source, halves, class_="card stack", data_key=self.result.key)

    def _reading_back(self) -> Markup | None:
        if (study := self.study) is None or self.asking.error:
            return None
        draft = self.draft
        cautions = [each for each in study.cautions if each not in self.result.printed.notices]
        if unnamed := [
            name for name in ("treatment", "control", "outcome") if not draft.text(name)
        ]:
            cautions.append(
                f"Name the {' and the '.join(unnamed)}, so that the answer can use your words."
            )
        said = tag("p", tag("b", read_back(study)), role="status")
        if self.has_two_ways and "order" not in self.asking.values:
            is_reversed = draft.text("order") == "reversed" and "order" in FORMS[draft.form].fields
            turning = {"turned": not self._is_turned_by_reader and (self._side or True)}
            turn = self.asking.button("No, it was the other way round", turning, class_="link")
            said += paragraphs([TURNED * is_reversed]) + tag(
                "p", "Is that what the paper says? ", turn
            )
        return joined(tag("div", said, class_="read-back stack"), paragraphs(cautions, "notice"))
