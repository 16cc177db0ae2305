"""What a table's caption and footnotes say of its cells."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from explorer.paper.files.abstracts.labels import labels_in
from explorer.paper.files.abstracts.numbers import WHOLE, count_of
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import GROUP, HARMS, PEOPLE
from explorer.paper.files.documents import PrintedCell, PrintedTable
from explorer.paper.files.result_tables.cells import figures_in
from explorer.paper.files.result_tables.headings import kinds_in
from explorer.paper.files.result_tables.layout import TableEntry

_FOOTNOTE = re.compile(r"\^(\S{1,4}) |(?<![\w)])([*∗†‡§¶#]{1,4}) ?")
# As in "SD, standard deviation", which says only that the table has one somewhere.
_GLOSSARY = re.compile(
    r"(?i)\b(?:CI|IQR|CV)\W{1,3}(?:confidence interval|inter-?quartile range|coefficient)"
)
# As in "SD, standard deviation;" and "SD standard deviation,".
_DEFINED = re.compile(
    r"(?<![\w-])([A-Z][\w-]{0,10}[A-Z\d])s?(?:[:,]| ?[=-])? (?=([A-Za-z][a-z][^;,.:=^()]{2,60}))"
)
_AFTER_SPREAD = re.compile(r"\b(?:SD|SEM?)s?[,;] [nN] ?= ?(\d{1,4})(?:\.(?!\d)|$| \^)")
_LEVEL = re.compile(r"([5-9]\d(?:\.\d+)?)% ?(?:C|conf|cred)")
_WHO = rf"(?:{PEOPLE}|patient|participant|subject|groups?|population|sample|cohort)"
_BASELINE = re.compile(
    r"(?i)base-?line|demograph|anthropometric data|(?:mineral|chemical|nutri\w+) (?:composition|"
    r"contents,)|excluded from|background|prognostic|presenting (?:sym|feat|compl|sign)|"
    r"medical history|^primary diagnos|"
    rf"homogeneity|(?:{_WHO}|clinical|general|basic|maternal|initial|lesion|tumou?r|"
    r"disease)\W+(?:\w+ ){0,2}characteristics|(?:characteristics|"
    rf"^description) of (?:\S+ ){{0,3}}{_WHO}|^{_WHO}\W* (?:data|details|profile)|\b(?:at|"
    r"on) (?:\w+ )?(?:entry|enrol|admission|presentation|randomi[sz]|inclusion|recruitment)|"
    r"\bpre-?(?:operative|"
    r"treatment|test|intervention)\b(?!.*\band\b)"
)
_BEFORE = re.compile(
    r"(?i)(?<!and )\b(?:before|prior to) (?:(?!and |or )\w+ ){0,2}(?:intervention|treatment|"
    r"training|surgery|study|trial|therapy|operation|supplement|program|randomi)"
)
_ONLY_AT_START = re.compile(
    r"(?i)baseline (?:\w+ ){0,3}?(?<!and )outcome (?:measure|variable|score)"
)
_AFTER = re.compile(
    r"(?i)\bafter\b|\bpost|chang|follow|during|\bend\b|\band (?:at|on|\d)|\bpatients who"
)
_NOT_ONLY_HARMS = re.compile(
    r"(?i)primary|efficacy|secondary|\band\b.*outcomes|outcomes and|knowledge|readiness|attitude"
)
_OUTCOMES = re.compile(
    r"(?i)outcome|chang|\bafter\b(?! (?:random|allocat|match|exclu))|"
    r"follow|\bpost|\bend\b|end ?point|effect|\bresults?\b(?! of (?:the )?baseline)|response|"
    r"from base|base-?line,? (?:and|to|vs)\b.*(?:\d|final|week|month|end)|adverse|efficacy|"
    r"(?:intra|peri)-?operative|\bduring\b|^(?:surg|operat|proced)\w+ (?:characteristics|d[ae]ta)"
)
# A table of "changes in pain" may as well give each time's pain.
_CHANGES = re.compile(
    r"(?i)(?:mean|percent\w*) changes? |changes? (?:in .{1,80} )?from (?:base|pre)"
)
_SUBGROUPS = re.compile(
    r"(?i)sub-?group|stratified by|\b(?:by|according to) (?:baseline|age|sex|gender|risk|severity|"
    r"strat|cent|site|region|[\w ]{1,25}(?<!group)(?<!arm) at baseline)|for interaction|"
    r"interaction p\b"
)
_OTHER_ANALYSIS = re.compile(
    r"(?i)predict|correlat|associat(?:ions?|ed with)|risk factors|determinants|pharmacokinetic|"
    r"(?:previous|published|other) (?:studies|trials)|literature|composition of the|"
    r"nutrient composition|regression|multivaria|univaria|\bmediat|\bmoderat(?:ion|or)"
)


@dataclass(frozen=True, kw_only=True)
class TableNotes:
    """`kinds` are those of figure that the whole table is said to hold."""

    caption: str
    corner: str
    text: str
    footnotes: dict[str, str]
    # The notes that no cell points to.
    of_all: str
    kinds: frozenset[str]
    # Whether "12.5 (4.0)" could be a median with the width of its middle half.
    brackets_may_hold_medians: bool

    @classmethod
    def of(cls, table: PrintedTable, corner: str) -> Self:
        caption = plain(table.caption[:1000])
        general, *rest = _FOOTNOTE.split(table.notes[:5000])
        footnotes = {
            (rest[at] or rest[at + 1]).replace("∗", "*"): plain(rest[at + 2])
            for at in range(0, len(rest), 3)
        }
        # A footnote that no cell points to, or only the first of figures, is about them all.
        cells = [cell for row in table.rows for cell in row]
        first = next((each for each in cells if "±" in each.text and figures_in(each.text)), None)
        used = {mark for cell in cells if cell is not first for mark in cell.marks}
        loose = [words for mark, words in footnotes.items() if mark not in used]
        later = [words.partition(". ")[2] for words in footnotes.values()]
        of_all = " ".join([plain(general), *loose, *later])
        said = _GLOSSARY.sub("", " ".join([caption, plain(corner), of_all]))
        return cls(
            caption=caption,
            corner=plain(corner[:200]),
            text=plain(table.notes[:5000]),
            footnotes=footnotes,
            of_all=of_all,
            kinds=kinds_in(said),
            brackets_may_hold_medians="median" in kinds_in(said) and not _tells_apart(cells),
        )

    @property
    def is_baseline(self) -> bool:
        title = re.split(r"\. (?=[A-Z])", self.caption)[0]
        if _BEFORE.search(title) and not _AFTER.search(title):
            return True
        if _ONLY_AT_START.match(title) and not _AFTER.search(title):
            return True
        return bool(_BASELINE.search(title)) and not _OUTCOMES.search(title)

    @property
    def has_outcomes(self) -> bool:
        return bool(_OUTCOMES.search(self.caption))

    @property
    def is_of_changes(self) -> bool:
        return bool(_CHANGES.match(self.caption))

    @property
    def is_of_subgroups(self) -> bool:
        return bool(_SUBGROUPS.search(self.caption))

    @property
    def is_other_analysis(self) -> bool:
        return bool(_OTHER_ANALYSIS.search(self.caption))

    @cached_property
    def is_of_harms(self) -> bool:
        return bool(HARMS.search(self.caption)) and not _NOT_ONLY_HARMS.search(self.caption)

    @cached_property
    def ratios(self) -> list[str]:
        """Those that the notes name, as in "treatment effects are relative risks"."""
        labels = labels_in(f"{self.caption} {self.text}", {}, of_vaccine=False)
        return [each.kind for each in labels if each.kind in ("RR", "OR", "HR", "IRR")]

    @cached_property
    def short_forms(self) -> dict[str, str]:
        return {
            short: words.strip()
            for short, words in _DEFINED.findall(self.text)
            if _spells_out(words, short)
        }

    def level_for(self, entry: TableEntry) -> float | None:
        """That of its interval, in per cent. Its own footnote overrules its column's heading."""
        marks = [*entry.cell.marks, *(mark for each in entry.beside() for mark in each.marks)]
        own = [self.footnotes.get(mark, "") for mark in marks]
        said = [each for each in own if not re.search(r"\d ?(?:to|-) ?-?\d", each)]
        said += [each.text for each in entry.beside()[-1:]]
        for each in reversed(entry.above()):
            said += [each.text, *(self.footnotes.get(mark, "") for mark in each.marks)]
        level = _LEVEL.search(" ".join([*said, self.caption, self.of_all]))
        return float(level[1]) if level else None

    def said_at(self, marks: tuple[str, ...]) -> str:
        return " ".join(self.footnotes.get(mark, "").partition(". ")[0] for mark in marks)

    @cached_property
    def size_of_each(self) -> int | None:
        """As in "values are means ± SEM, n = 12"."""
        size = _AFTER_SPREAD.search(self.text)
        return int(size[1]) if size else None

    def size_at(self, marks: tuple[str, ...]) -> int | None:
        size = re.match(rf"\W*[nN] ?= ?({WHOLE})\W*(?:[A-Z].*)?$", self.said_at(marks))
        return count_of(size[1]) if size else None


def _tells_apart(cells: list[PrintedCell]) -> bool:
    """Whether the table's medians are those with two limits, and its means those with a bracket."""
    shapes = {figures.shape for cell in cells if (figures := figures_in(cell.text))}
    is_marked = any("median" in kinds_in(cell.text) for cell in cells)
    return ("interval" in shapes or is_marked) and "plus_minus" not in shapes


def _spells_out(words: str, short: str) -> bool:
    letters, rest = re.findall(r"\w", short.lower()), iter(words.lower())
    return words[0].lower() == letters[0] and all(letter in rest for letter in letters)


def with_meaning(name: str, short_forms: dict[str, str]) -> str:
    """A name that is only an abbreviation, spelled out if that takes a few words."""
    spelled = re.sub(rf" {GROUP}$", "", short_forms.get(name, ""))
    return f"{spelled} ({name})" if 0 < len(spelled.split()) <= 5 else name
