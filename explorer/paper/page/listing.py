"""A source's results, each with its own words and a box to tick. The main ones come first."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from markupsafe import Markup

from explorer.applet.words.effects import capitalised
from explorer.applet.words.plain_parts import RETRACTED
from explorer.paper.files.candidates import FIRST, PRIMARY, Candidate, Found
from explorer.paper.files.doubts import PREFER_ESTIMATE
from explorer.paper.forms.candidate_words import arms_of, excerpt_of, figures_of
from explorer.paper.page.picking import Picking
from explorer.paper.page.results import key_of, notices_of
from explorer.paper.whole_trial import named_with_subgroup
from explorer.ui.answers import Answers
from explorer.ui.controls import control
from explorer.ui.html import folded, joined, paragraphs, tag

MOST_SHOWN = 25
# Up to so many other results are on show at once, with no search.
FEW = 4
MOST_REASONS = 3
NONE_READ = "No complete result could be made out, but you can pick one from a table."


def quotation(excerpt: tuple[str, str, str]) -> Markup:
    before, figures, after = excerpt
    return tag("blockquote", before, tag("mark", figures), after)


def retraction(is_retracted: bool) -> Markup:
    return tag("p", RETRACTED, class_="retracted", role="status") * is_retracted


class Listing:
    """Whatever is ticked is listed, however far down it is and whatever is searched for."""

    def __init__(self, found: Found, main: Mapping[str, Candidate], ticks: Answers) -> None:
        self._found, self._main, self._ticks = found, main, ticks
        # What holds for every result is said once.
        notices = [notices_of(each) for each in found.listed]
        self._shared = [
            each for each in (notices or [()])[0] if all(each in own for own in notices)
        ]

    def markup(
        self, searching: Answers, ticked: Mapping[str, Candidate], picking: Picking | None
    ) -> Markup:
        found, count = self._found, len(self._found.listed) - len(self._main)
        picked = picking.results if picking else {}
        listed = {key: each for key, each in ticked.items() if key not in picked}
        # Several tables give many reasons, and picking from them is the way on.
        are_many = picking and len(found.missing) > MOST_REASONS
        are_folded = bool(found.candidates or self._main or are_many)
        reasons = paragraphs(found.missing[:200], "quiet") * are_folded
        parts = [self._opening([NONE_READ] if are_folded else found.missing[:MOST_SHOWN])]
        if self._main:
            parts += [
                tag("h3", self._main_heading(), role="status"),
                self._cards(self._main, ticked),
            ]
        if picking:
            parts.append(picking.markup(self._cards(picked, ticked), reasons))
        heading = f"{count:,} {'other ' * bool(self._main)}result{'s' * (count > 1)}"
        if count > FEW and self._main:
            parts.append(folded(heading, self._others(searching, listed), key="others"))
        elif count:
            advice = "" if self._main else ". Tick the main outcome, and any harms."
            parts += [tag("h3", heading + advice, role="status"), self._others(searching, listed)]
        if reasons and not picking:
            summary = f"{len(found.missing):,} passed over, and why"
            parts.append(folded(summary, reasons, key="passed over"))
        return joined(parts)

    def _opening(self, why_none: Iterable[str]) -> Markup:
        found, is_one_paper = self._found, len(self._found.sources) == 1
        said = [each for each in self._shared if each != RETRACTED or not is_one_paper]
        return joined(
            retraction(is_one_paper and found.sources[0].retracted),
            paragraphs([found.sources[0].text]) if is_one_paper else None,
            paragraphs(said + found.missing_primary[:MOST_SHOWN], "notice")
            if found.candidates or self._main
            else tag("div", paragraphs(why_none), class_="notice", role="status"),
        )

    def _main_heading(self) -> str:
        roles = [each.role for each in self._main.values()]
        if "primary" not in roles:
            return f"{len(roles)} result{'s' * (len(roles) > 1)}"
        harms = roles.count("harm")
        is_named = all(each.section != FIRST for each in self._main.values())
        return (
            "The main outcome" if is_named else "The first result reported"
        ) + f" and {harms} harm{'s' * (harms > 1)}" * bool(harms)

    def _others(self, searching: Answers, ticked: Mapping[str, Candidate]) -> Markup:
        found, words = self._found, searching.get("search", "")
        matching, first = found.matching(words), found.shown(words, MOST_SHOWN)
        # Within a sentence, the trial's own estimate comes before the counts behind it.
        shown = {
            key_of(each): each
            for _, together in groupby(first, key=lambda each: each[1].sentence)
            for _, each in sorted(together, key=lambda each: PREFER_ESTIMATE in each[1].cautions)
        }
        listed: dict[bool, dict[str, Candidate]] = {False: {}, True: {}}
        for key, each in (shown | dict(ticked)).items():
            if key not in self._main:
                listed[bool(each.needs) and each.section != PRIMARY][key] = each
        named = dict.fromkeys(("aria_label", "placeholder"), "Search these results")
        box = control(
            "input", searching, "search", type="search", value=words, data_live=True, **named
        )
        matches = f"{len(matching):,} of {len(found.listed):,} match."
        more = f"{len(matching) - len(first):,} more: search to find them."
        return joined(
            box * bool(words or len(found.listed) - len(self._main) > FEW),
            tag("p", matches, role="status") * bool(words.strip()),
            self._cards(listed[False], ticked),
            tag("h3", "These need something from you") * bool(listed[True]),
            self._cards(listed[True], ticked),
            tag("p", more, class_="quiet") * (len(matching) > len(first)),
        )

    def _cards(self, results: Mapping[str, Candidate], ticked: Collection[str]) -> Markup:
        cards = [self._card(key, each, is_ticked=key in ticked) for key, each in results.items()]
        return tag("ul", cards, class_="results stack") * bool(cards)

    def _card(self, key: str, result: Candidate, *, is_ticked: bool) -> Markup:
        box = control("input", self._ticks, key, type="checkbox", checked=is_ticked)
        badge = result.section and tag("span", result.section, class_="badge")
        name = capitalised(named_with_subgroup(result.outcome, result).strip())
        span = result.time_span * (result.time_span not in name)
        paper = result.source.title * (len(self._found.sources) > 1)
        words = (
            tag("b", ", ".join(filter(None, [name, span]))) * bool(name),
            tag(
                "span", ": ".join(filter(None, [capitalised(arms_of(result)), figures_of(result)]))
            ),
        )
        said = self._shared if self._found.candidates else []
        return tag(
            "li",
            tag("label", box, tag("span", words, class_="words"), badge, class_="tick"),
            quotation(excerpt_of(result)),
            paragraphs([paper], "quiet"),
            paragraphs([each for each in notices_of(result) if each not in said], "notice"),
            class_="card stack",
            data_key=key,
        )
