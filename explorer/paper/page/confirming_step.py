"""The second step: name the arms once, and check each result."""

from markupsafe import Markup

from explorer.applet.reader.records import MOST_OUTCOMES
from explorer.applet.words.plain_parts import RETRACTED
from explorer.errors import InputError
from explorer.evidence.study import Study
from explorer.paper.forms.catalogue import OF_THE_TRIAL
from explorer.paper.forms.draft import FieldError
from explorer.paper.forms.swapping import mirrored
from explorer.paper.forms.trials import arms_relation, as_one_trial
from explorer.paper.page.listing import retraction
from explorer.paper.page.result_card import ROLES, ResultCard, ask_for
from explorer.paper.page.results import InHand
from explorer.ui.answers import Answers
from explorer.ui.controls import button, error_line
from explorer.ui.form import Form
from explorer.ui.html import joined, row, tag
from explorer.ui.turn import Turn


class Confirming:
    """`study` is the whole trial, once every result is complete."""

    def __init__(self, turn: Turn, source: Answers, results: list[InHand]) -> None:
        self._turn, self._source = turn, source
        lead = self._lead = results[0].printed
        # Another pair of a paper's arms, or another paper in a file, is another trial.
        self.answers = source.about("trial", lead.arms, lead.draft.text("title"))
        self._arms_answer = f"arms:{self.answers.scope}"
        self._form = form = Form(self.answers)
        self.is_swapped = bool(self.answers.get("swapped"))
        ask_for(form, lead.draft, OF_THE_TRIAL[:3], is_turned=self.is_swapped)
        has_stopped = self.answers.get("stopped_early", lead.draft.text("stopped_early")) == "yes"
        with form.more("More about the trial", is_open=has_stopped):
            ask_for(form, lead.draft, OF_THE_TRIAL[3:])
        self._labels = {
            mirrored(name) if self.is_swapped else name: each for name, each in form.values.items()
        }
        has_main = any(each.printed.role == "primary" for each in results)
        first = next((each for each in results if not each.printed.role), None)
        self.cards = [
            self._card(
                each,
                "primary" if each is first and not has_main else each.printed.role,
                len(results),
            )
            for each in results
        ]
        self.study: Study | None = None
        self._error: InputError | None = None
        try:
            self.study = self._whole()
        except InputError as error:
            self._error = error

    def _card(self, result: InHand, role: str, count: int) -> ResultCard:
        card = ResultCard(result, role if count > 1 else None)
        theirs, ours = result.printed.arms, self._lead.arms
        relation: str = arms_relation(ours, theirs)
        if result.is_typed:
            # It was typed under the arms as they stood then.
            was_swapped = result.answers.setdefault("typed swapped", self.is_swapped)
            relation = "crossed" if was_swapped else "same"
        if not relation:
            relation = self._ask_about_arms(card)
        card.read(self._labels, is_swapped=self.is_swapped != (relation == "crossed"))
        if not relation:
            card.study = None
            why = "Say which arm is which or, if these are other groups, go back and untick it"
            card.error = FieldError(self._arms_answer, why, is_blank=True)
        return card

    def _ask_about_arms(self, card: ResultCard) -> str:
        treatment, control = (self._form.values[name] or f"the {name}" for name in OF_THE_TRIAL[:2])
        one, other = (f"“{each}”" if each else "the other arm" for each in card.result.printed.arms)
        ways = {
            "same": f"{one} is {treatment}, and {other} is {control}",
            "crossed": f"{one} is {control}, and {other} is {treatment}",
        }
        asked = "This result names its arms otherwise. If one is a third arm, go back and untick it"
        return card.asking.radio(self._arms_answer, asked, ways)

    @property
    def is_begun(self) -> bool:
        given = [self.answers, *(card.answers for card in self.cards)]
        return any(value for answers in given for value in answers.values())

    def in_order(self) -> list[ResultCard]:
        return sorted(self.cards, key=lambda card: [*ROLES, ""].index(card.role))

    def _whole(self) -> Study | None:
        if len(self.cards) > MOST_OUTCOMES:
            raise InputError(f"a trial can have at most {MOST_OUTCOMES} outcomes; untick some")
        found = [card.result.printed.candidate for card in self.cards]
        if len({each.source for each in found if each}) > 1:
            raise InputError("these results are from different papers; tick those of one")
        studies = [card.study for card in self.in_order() if card.study]
        return as_one_trial(studies) if len(studies) == len(self.cards) else None

    def markup(self, *, is_going_on: bool) -> Markup:
        """A mistake is pointed out once its field is left, and a blank only on going on."""
        tab, form = self._turn.answers, self._form
        for card in self.cards:
            is_early = getattr(card.error, "is_blank", False) or self._turn.is_typing
            if card.error and (is_going_on or not is_early):
                card.point_out(form)
        title = "Check these results" if len(self.cards) > 1 else "Check this result"
        if all(card.result.is_typed and not card.result.printed.excerpt for card in self.cards):
            title = "Type the paper’s figures"
        swap = form.button("Swap the arms", {"swapped": not self.is_swapped}, class_="link")
        form.add(row(swap) * all(card.has_two_ways for card in self.cards))
        another = {"typed": [*self._source.get("typed", []), {}]}
        moves = row(
            button(tab, "See what it means", {"step": "answer"}, class_="primary"),
            button(self._source, "Type another result", another),
            class_="onward",
            data_key="go",
        )
        heading = row(button(tab, "← Back", {"step": "find"}), tag("h2", title))
        arms = tag("div", form.markup(), class_="arms stack", data_key="arms")
        is_retracted = RETRACTED in self._lead.draft.cautions
        return joined(
            heading,
            retraction(is_retracted),
            arms,
            (card.markup() for card in self.cards),
            error_line(self._error),
            moves,
        )
