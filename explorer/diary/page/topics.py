"""What each answer on the page is about.

The flow says what a topic's subject is as soon as it knows. An answer that comes before that, as
those of a saved reading do, waits for the first subject to be named.
"""

import functools
from collections.abc import Iterator
from fnmatch import fnmatchcase

from explorer.ui.answers import Answers

TAB = "tab"
# Each topic: the one that it lies within, and its answers. A name belongs to the first that has it.
TOPICS = {
    TAB: (
        "",
        "step further page source diary choices example opened saved people:example "
        "way address has_trial tracked tracked:* backup to_read last_diary",
    ),
    "typed days": (TAB, "typed:*"),
    "a change's measure": (TAB, "change:settings change:own_prior change:moved*"),
    "own schedule": (TAB, "plan:own:start plan:own:paper_start plan:own:seed plan:own:draw"),
    "plan's measure": (
        TAB,
        "plan:own:mcid plan:own:size plan:own:noise plan:own:low plan:own:high plan:own:own_days "
        "plan:own:days_a_week plan:own:margin plan:own:correlation plan:own:lag",
    ),
    "export": ("outcome", "wild hidden_rows year asked monitor:diary:asked"),
    "scale": ("outcome", "mcid mcid_typed units certainty monitor:diary:*"),
    "own figures": (TAB, "change:* monitor:* plan:own:*"),
    "group's columns": (
        "diary",
        "people:person people:condition people:outcome people:reference people:unit",
    ),
    "group": (TAB, "people:*"),
    "outcome": (
        "diary",
        "outcome_without outcome_name averaged better unit show_in kind log_scale zeros combine "
        "columns colons two_units no_row_is_zero score:* search:*",
    ),
    "marking": ("diary", "condition tag"),
    "condition": (
        "marking",
        "side:* tag_in_words treatment_name control_name assignment chosen_because lag carry_over",
    ),
    "treatment": ("condition", "report:*"),
    "question": (
        "scale",
        "settings own_prior moved* prior published published_prior people_differ questions:*",
    ),
    "diary": (TAB, "*"),
}
WAITING = "waiting:"
# Where a tab is. It has one place in the trial that the browser keeps, and another in a diary.
PLACES = ("step", "further", "page")


@functools.lru_cache(4096)
def topic_of(name: str) -> str:
    return next(
        topic
        for topic, (_, patterns) in TOPICS.items()
        if any(fnmatchcase(name, pattern) for pattern in patterns.split())
    )


def _outwards(topic: str) -> list[str]:
    return [topic, *_outwards(TOPICS[topic][0])] if topic else []


class TrialAnswers(Answers):
    """All those that hold for the subjects named so far, by their plain names."""

    def __init__(self, tab: Answers) -> None:
        super().__init__(tab.kept)
        self.topics = {TAB: tab}
        self.settle("typed days")
        self.settle("own figures")

    def settle(self, topic: str, *subject: object) -> None:
        within = self.topics[TOPICS[topic][0]]
        self.topics[topic] = within.about(topic, *subject)
        for waiting in within:
            name = waiting.removeprefix(WAITING)
            if name != waiting and topic in _outwards(topic_of(name)):
                self[name] = within.pop(waiting)

    def discard(self, *topics: str) -> None:
        for name in self:
            if topic_of(name) in topics:
                del self[name]

    def key(self, name: str) -> str:
        if name in PLACES and "tracked" in self.topics[TAB]:
            name = f"tracked:{name}"
        topic = topic_of(name)
        nearest = next(each for each in _outwards(topic) if each in self.topics)
        return self.topics[nearest].key(WAITING * (nearest != topic) + name)

    def __iter__(self) -> Iterator[str]:
        names = [name.removeprefix(WAITING) for each in self.topics.values() for name in each]
        return iter([name for name in dict.fromkeys(names) if name in self])
