"""Labelled controls whose later questions depend on earlier answers.

Each call adds a control and returns its value: the visitor's answer, or else the guess.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partialmethod
from itertools import groupby
from typing import Any

from markupsafe import Markup

from explorer.applet.words.effects import capitalised
from explorer.errors import InputError
from explorer.ui.answers import Answers
from explorer.ui.controls import CHOOSE, button, control, file_button, option_list
from explorer.ui.html import Content, folded, joined, tag

LONGEST_OPTION = 90


@dataclass(frozen=True)
class _Part:
    name: str
    markup: Markup
    # The summary of the fold that it is under, and the number of the row that it shares, if any.
    fold: str = ""
    row: int = 0


class Form:
    """`prefix` tells its controls from those of a like form on the same screen."""

    def __init__(self, answers: Answers, prefix: str = "") -> None:
        self.answers, self.prefix = answers, prefix
        self.values: dict[str, Any] = {}
        self.error = self._error_at = ""
        # Whether the error is only a question, to stand above its control.
        self._waiting = False
        self._parts: list[_Part] = []
        self._fold, self._row, self._opened = "", 0, set[str]()

    @contextmanager
    def more(
        self, summary: str = "More choices", *, unless: bool = False, is_open: bool = False
    ) -> Iterator[None]:
        """Controls added meanwhile sit one click down."""
        self._fold = "" if unless else summary
        self._opened |= {summary} if is_open else set()
        try:
            yield
        finally:
            self._fold = ""

    @contextmanager
    def row(self) -> Iterator[None]:
        """Controls added meanwhile stand side by side, where there is room."""
        self._row = len(self._parts) + 1
        try:
            yield
        finally:
            self._row = 0

    def add(self, *content: Content, name: str = "") -> None:
        """Messages about `name` go with it."""
        self._parts.append(_Part(name, joined(*content), self._fold, self._row))

    def add_after(self, name: str, *content: Content) -> None:
        place = [part.name for part in self._parts].index(name)
        self._parts.insert(place + 1, _Part("", joined(*content)))

    def open_with(self, *content: Content) -> None:
        self._parts.insert(0, _Part("", joined(*content)))

    def button(self, label: Content, changes: Mapping[str, Any], **attributes: object) -> Markup:
        return button(self.answers, label, changes, **attributes)

    def fail(self, error: InputError, at: str = "") -> None:
        """Beside the control `at`, or the one that the error names."""
        self._error_at = at or error.field.replace(" ", "_")
        self.error, self._waiting = capitalised(error.beside_field), False

    def wait(self, why: str, names: list[str]) -> None:
        """For the answers to these controls."""
        shown = (part.name for part in self._parts if part.name in names and not part.fold)
        self.fail(InputError(why + "." * (why[-1] not in ".?")), next(shown, names[0]))
        self._waiting = True

    def make_room_for(self, name: str) -> bool:
        """False if the control is in the open already. One that is folded is taken away."""
        self._parts = [part for part in self._parts if part.name != name or not part.fold]
        return all(part.name != name for part in self._parts)

    def _control(self, element: str, name: str, *inside: Content, **more: object) -> Markup:
        return control(element, self.answers, name, *inside, named=self.prefix + name, **more)

    def _labelled(self, name: str, label: str, box: Content, hint: str) -> None:
        above = tag("label", label, for_=self.prefix + name)
        self.add(above, box, hint and tag("small", hint), name=name)

    def _group(
        self, kind: str, name: str, label: str, options: Mapping[str, str], on: list[str], hint: str
    ) -> None:
        boxes = [
            tag(
                "label",
                self._control("input", name, type=kind, value=key, checked=key in on),
                tag("span", text if isinstance(text, Markup) else text[: 3 * LONGEST_OPTION]),
            )
            for key, text in options.items()
        ]
        inside = tag("legend", label), tag("div", boxes, class_="options")
        self.add(tag("fieldset", inside, hint and tag("small", hint)), name=name)

    def select(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        guess: str = "",
        *,
        hint: str = "",
        listed: bool = False,
    ) -> str:
        """An answer holds while it is one of the options. `listed` shows them all at once."""
        given = str(self.answers.get(name, guess))
        self.values[name] = value = given if given in options else guess
        if listed:
            self._group("radio", name, label, options, [value], hint)
        else:
            shown = {key: text[:LONGEST_OPTION] for key, text in options.items()}
            items = option_list(shown if value in shown else {value: CHOOSE, **shown}, value)
            menu = self._control("select", name, items, id=self.prefix + name)
            self._labelled(name, label, menu, hint)
        return value

    radio = partialmethod(select, listed=True)

    def several(self, name: str, label: str, options: Mapping[str, str]) -> list[str]:
        self.values[name] = on = [each for each in self.answers.get(name, []) if each in options]
        if options:
            self._group("checkbox", name, label, options, on, "")
        return on

    def text(
        self,
        name: str,
        label: str,
        *,
        guess: str = "",
        example: str = "",
        hint: str = "",
        kind: str = "text",
        beside: Content = None,
        live: bool = False,
    ) -> str:
        """`example` shows while it is empty. If `live`, the screen follows each keystroke."""
        typed = str(self.answers.get(name, guess))
        box = self._control(
            "input",
            name,
            id=self.prefix + name,
            type=kind,
            value=typed,
            placeholder=example or None,
            autocomplete="off",
            data_live=live,
        )
        self._labelled(
            name, label, tag("span", box, beside, class_="beside") if beside else box, hint
        )
        self.values[name] = value = typed.strip()
        return value

    def tick(self, name: str, label: str) -> bool:
        self.values[name] = value = bool(self.answers.get(name))
        box = self._control("input", name, type="checkbox", checked=value)
        self.add(tag("label", box, label, class_="tick"), name=name)
        return value

    def file(self, name: str, label: str, hint: str, *, primary: bool = False) -> None:
        """`Turn.upload` opens its answer."""
        chooser = file_button(self.answers, name, label, primary=primary)
        self.add(tag("div", chooser), tag("small", hint), name=name)

    def markup(self) -> Markup:
        """The error stands with its own control, whose fold opens for it."""
        at_fault = [part for part in self._parts if part.name and part.name == self._error_at]
        folds: dict[str, list[_Part]] = {"": []}
        for part in self._parts:
            is_asked = self._waiting and part in at_fault
            folds.setdefault("" if is_asked else part.fold, []).append(part)
        shown = [self._rows(folds.pop("")), None if at_fault else self._message()]
        below = [
            folded(
                summary,
                self._rows(parts),
                is_open=summary in self._opened or any(each in at_fault for each in parts),
            )
            for summary, parts in folds.items()
        ]
        return joined(shown, below)

    def _message(self) -> Markup:
        kind = "notice" if self._waiting else "error"
        named = {"id": f"{self.prefix}fault", "data_key": "error"}
        return tag("p", self.error, class_=kind, role="alert", **named) * bool(self.error)

    def _rows(self, parts: list[_Part]) -> Markup:
        return joined(
            tag("div", map(self._field, together), class_="fields")
            if row
            else map(self._field, together)
            for row, group in groupby(parts, key=lambda part: part.row)
            for together in [list(group)]
        )

    def _field(self, part: _Part) -> Markup:
        if not part.name:
            return part.markup
        inside = [part.markup]
        if part.name == self._error_at and self._waiting:
            inside.insert(0, self._message())
        elif part.name == self._error_at:
            marks = Markup(' aria-invalid="true" aria-describedby="{}fault"').format(self.prefix)
            tie = Markup(' data-answer="')
            inside = [part.markup.replace(tie, marks + tie), self._message()]
        return tag("div", inside, class_="field", data_key=self.prefix + part.name)
