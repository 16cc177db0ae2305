"""The nine questions that people ask of their own trial (Schroeder and others)."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from explorer.applet.words.effects import gain_text
from explorer.applet.words.headline import estimate_sentence
from explorer.diary.answers.asking.amounts import Amounts
from explorer.diary.answers.asking.dependence import Dependence
from explorer.diary.answers.asking.replies import Asking, Reply, Replying
from explorer.diary.answers.diaries import DiaryResult
from explorer.diary.answers.plans import WOULD_TELL
from explorer.diary.model.effect import NoAnswer
from explorer.diary.model.unsteady import NOT_STEADY
from explorer.errors import InputError
from explorer.publish.blocks import Block, Told, heading, lead, say
from explorer.reading.result import Result


class Questions(Told, Replying):
    """`replies` has: any, noticeable, depends, time, enough, amount, avoid, usual and more."""

    def __init__(self, result: DiaryResult, asking: Asking) -> None:
        super().__init__(result, asking)
        depends, amounts = Dependence(result, asking), Amounts(result, asking)
        day, labels = self._diary.period, self._imported.labels
        avoid = "if I avoid it" if labels.control == "going without" else f"with {labels.control}"
        usual = "my usual amount" if asking.amount else labels.treatment
        asked: dict[str, tuple[str, Callable[[], Reply]]] = {
            "any": (f"Is there any effect from {labels.treatment}?", self._any),
            "noticeable": ("Is it large enough to notice?", self._noticeable),
            "depends": ("Does it depend on something else?", depends.on_another),
            "time": ("Does it depend on the time of day?", depends.on_time),
            "enough": ("How much does it take to notice?", amounts.enough),
            "amount": ("How does it change with the amount?", amounts.by_amount),
            "avoid": (f"What will a {day} be like {avoid}?", amounts.day_without),
            "usual": (f"What will a {day} be like with {usual}?", amounts.usual_day),
            "more": (f"What will a {day} be like with more?", amounts.day_with_more),
        }
        self.titles = {key: title for key, (title, _) in asked.items()}
        self.replies: dict[str, Reply] = {}
        self.blocks = [say(caution, "notice") for caution in result.cautions]
        # Questions that lack the same thing are told it once, after those that have answers.
        lacking: dict[str, list[str]] = {}
        own = result.reading.finding
        would_tell = WOULD_TELL * (not own.masked_by and NOT_STEADY not in own.withheld)
        why_not = own.withheld and f"{own.withheld} {would_tell}".strip()
        for key, (title, answer) in asked.items():
            try:
                if why_not:
                    raise NoAnswer(why_not)
                reply = answer()
                self.blocks += [heading(title), say(reply.text), *reply.more]
            except NoAnswer as missing:
                reply = Reply(text=f"Your diary cannot say yet. {missing}", answered=False)
                lacking.setdefault(str(missing), []).append(title)
            self.replies[key] = reply
        if why_not:
            self.blocks.insert(0, lead(f"Your diary cannot say yet. {why_not}"))
        elif lacking:
            self.blocks.append(heading("What your diary cannot say yet"))
            self.blocks += [say(" ".join([*each, why]), "quiet") for why, each in lacking.items()]
        if query := result.analysis.query:
            # The page has buttons for it.
            self.blocks.append(Block(query.as_options(), Markup()))

    def read(self, key: str) -> Result:
        """The effect behind "depends", "time" or "amount", as the applet reads it."""
        finding = self.replies[key].finding if key in self.replies else None
        if finding is None:
            raise InputError(f"there is no effect to read for “{key:.40}”", field="read")
        return Result(self._read(finding, own_prior=key == "amount"))

    def as_dict(self) -> dict[str, Any]:
        return {
            key: {"question": self.titles[key], "answered": each.answered, "answer": each.text}
            | each.figures
            for key, each in self.replies.items()
        }

    def _any(self) -> Reply:
        benefit, finding = self._reading.answer.benefit, self._reading.finding
        text = (
            f"The chance that you do better with {finding.treatment} is "
            f"{self._chance(benefit)}, and that you do worse, {self._chance(1 - benefit)}. "
            f"{estimate_sentence(self._reading)}"
        )
        return Reply(text=text, figures={"p_benefit": benefit})

    def _noticeable(self) -> Reply:
        threshold, split = (
            gain_text(self._scale, self._threshold(), 4),
            self._reading.answer.important,
        )
        assert split is not None
        text = (
            f"By your threshold of {threshold}: noticeably better {self._chance(split.benefit)};"
            f" too small to notice {self._chance(split.trivial)}; noticeably worse "
            f"{self._chance(split.harm)}."
        )
        return Reply(text=text, figures={"p_noticeable": 1 - split.trivial})


def questions(result: DiaryResult, **fields: Any) -> Questions:
    """Ask more of a diary's result, under its prior. `fields` are those of `Asking`."""
    return Questions(result, Asking.checked(fields))
