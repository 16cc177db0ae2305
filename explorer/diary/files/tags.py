"""Tags within a cell, as in "walk | friends"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from explorer.diary.files.combining import daily_means
from explorer.diary.files.dates import NO_DAY
from explorer.diary.files.source import ConditionRows
from explorer.diary.files.switches import is_day_off, thing_among
from explorer.diary.model.record import Series
from explorer.errors import InputError
from explorer.tables.reading import folded, listed

# The answer in "gel: no" stays with its tag.
_TAG_SEPARATOR = re.compile(r"(?i)[|;\n]|[:,](?! ?(?:yes|no) ?(?:$|[|;,\n]))")
_TAKING = r"(?:i )?(?:took|used|wore|had|did|ate|drank) (?:(?:my|the|an?|[1-9]\d*) )?"
_PLAINLY_WITH = re.compile(
    rf"(?:{_TAKING})?(?:my |the )?@"
    r"(?: (?:on|taken|used|done|today|again|before bed|at night|at bedtime)|\W+yes)?[.!]?"
)
_DENIES = re.compile(
    r"\b(?:no|not|(?:did|do|could|was|have|ca)n.?t|without|off|forgot|missed|skipped|stopped|free|"
    r"out of|too \w+ (?:for|to)|instead of|cancell?ed|unable|meant to|should have|never|won.?t|"
    r"left (?:the|my|\s*at home)|0(?![.,]\d))\b|[❌✗✘]"
)


def tags_of(cell: str) -> list[str]:
    return [tag.strip() for tag in _TAG_SEPARATOR.split(cell) if tag.strip()]


def tag_counts(cells: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for cell, times in Counter(cells).items():
        for tag in tags_of(cell):
            counts[tag] += times
    return counts


def tags_in(cells: Sequence[str]) -> list[str]:
    """The commonest first."""
    return [tag for tag, _ in tag_counts(cells[:20_000]).most_common()]


def longer_tags(cells: Sequence[str], tag: str) -> list[str]:
    """Those that have it among other words, as "wore brace" has, and that do not deny it."""
    wanted = folded(tag)
    return [
        each
        for each in tags_in(cells)
        if folded(each) != wanted and (names(each, tag) or _is_misspelt(wanted, folded(each)))
        if not _denies(each, tag)
    ]


def names(words: str, tag: str) -> bool:
    return bool(_as_word(tag).search(folded(words)))


def _denies(words: str, tag: str) -> bool:
    return bool(_DENIES.search(_as_word(tag).sub("", folded(words))))


def _as_word(tag: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(folded(tag))}(?:e?s)?(?!\w)")


def _is_misspelt(tag: str, words: str) -> bool:
    """Only of one long word: "waking" is no slip for "walking", nor "vitamin C" for D."""
    is_long_word = len(tag) > 7 and " " not in tag
    return is_long_word and bool(get_close_matches(tag, words.split()[:30], cutoff=0.85))


def thing_in(tag: str) -> str:
    """The "gel" of "used gel" and of "started gel"."""
    switched = "" if is_day_off(tag) else thing_among([tag])
    return switched or re.sub(f"(?i)^{_TAKING}", "", tag) or tag


def is_plainly_with(words: str, tag: str) -> bool:
    """As "took magnesium before bed" is, and "magnesium cream" need not be."""
    return bool(_PLAINLY_WITH.fullmatch(_as_word(tag).sub("@", folded(words))))


def plain_marks(counts: Counter[str], tag: str) -> int:
    return sum(times for words, times in counts.items() if is_plainly_with(words, tag))


def tagged_days(
    source: ConditionRows, column: str, tag: str, field: str, also: Sequence[str] = ()
) -> Series:
    """1 on days when any row has the tag or one `also`, and 0 on other days that have a row."""
    cells, wanted = source.table.columns[column], set(map(folded, [tag, *also]))
    having = {c for c in set(cells) if not wanted.isdisjoint(map(folded, [c, *tags_of(c)]))}
    if not having:
        raise InputError(
            f"no row has “{tag}” in {column}; it holds {listed(tags_in(cells))}", field=field
        )
    rows = source.rows & (source.timeline.days != NO_DAY)
    shares = daily_means(
        source.timeline.days[rows], np.array([float(c in having) for c in cells])[rows]
    )
    return replace(shares, values=np.ceil(shares.values))
