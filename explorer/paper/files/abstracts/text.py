"""Journal typography reduced to one plain spelling, keeping each character's original place."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explorer.paper.files.candidates import Candidate, Span

# Longer runs are cut, which bounds the work done on any one sentence.
LONGEST_SENTENCE = 1500

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒―﹣－", "-")
    | dict.fromkeys("[{（［【", "(")
    | dict.fromkeys("]}）］】", ")")
    | dict.fromkeys("·∙⋅•‧", "·")
    | dict.fromkeys("～〜∼", "~")
    | dict.fromkeys("’‘′", "'")
    # What some journals' PDF files give for these signs.
    | dict(zip("⫺⫹⫽⫾⬍⬎", "-+=±<>", strict=True))
    | dict(zip("０１２３４５６７８９．／", "0123456789./", strict=True))
    | dict(zip("，；：＝％＜＞¼⁄∕⩽", ",;:=%<>=//≤", strict=True))
)
_LIGATURES = {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
_COUNTED_IN_ORDER = r"(?<!day )(?<!week )(?<!month )(?<!year )(?<!grade )(?<!phase )(?<!id-)"

# A candidate with its start and end in a sentence's plain text.
Placed = tuple[int, int, Candidate]
Replacement = str | Callable[[re.Match[str]], str]


def _rules(*rules: tuple[str, Replacement]) -> list[tuple[re.Pattern[str], Replacement]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


_MARKUP = _rules(
    # Some databases escape twice, as in "P &amp;lt; .001".
    (r"&(?:amp;)?#?\w{2,8};", lambda entity: html.unescape(html.unescape(entity[0]))),
    (r"(?<= )\u0336|\u0336(?=\d)", "-"),
    (r"</?(?:i|b|em|strong|su[bp]|p|br)\s?/?>|[\u00ad\u0336\u200b\ufeff*®™]", ""),
    # An isotope's label runs into its drug's name, and is no aside.
    (r"\[\d{1,3}[A-Z][a-z]?\](?=[A-Za-z])", ""),
    (r"[ﬀ-ﬄ]", lambda ligature: _LIGATURES[ligature[0]]),
)
_SPELLING = _rules(
    (r"-(?<=[a-z]-)\r?\n(?=[a-z])", ""),
    (r"\s{2,}|[^\S ]", " "),
    (r" ?· ?(?=\d)(?:(?<=\d·)|(?<=\d · )|(?<=[ (=<]·))", "."),
    (r"\+ ?/ ?-", "±"),
    (r"\.(?<=\bvs\.)(?=[-\d])", ". "),
    # A PDF file's ligature can leave a space in a word.
    (r" (?:(?<=onfi )(?=dence)|(?<=iff )(?=erence)|(?<=ffi )(?=cacy))", ""),
    (r" (?<=\d )(?:(?=%)|per ?cent\b)", lambda sign: "%" if len(sign[0]) > 1 else ""),
    (r" (?:(?<=\( )|(?=[),;]))", ""),
    # A minus sign set apart from its number.
    (r" (?<=- )(?<![\d%)]- )(?<![\d%)] - )(?=\.?\d)", ""),
    # Thousands set apart by spaces.
    (
        rf"(?=\d)(?<![\w.,]){_COUNTED_IN_ORDER}[1-9]\d{{0,2}}(?: \d{{3}}){{1,3}}(?!\d|"
        rf"(?:\.\d{{1,3}})?%)",
        lambda number: number[0].replace(" ", ""),
    ),
    # Decimal commas, but not the comma between two whole limits as in "CI (3,14)".
    (
        r"(?=\d{1,3},)(?<![\d.])(?<!\d,)(?!(?:(?<=CI )|(?<=CI: )|(?<=CI \()|"
        r"(?<=CI -))\d{1,3},\d{1,2}\))"
        r"(?:0,\d{1,6}|\d{1,3},\d{1,2})(?!\d|[.,]\d|% ?C)",
        lambda number: number[0].replace(",", "."),
    ),
)
_SENTENCE_END = re.compile(
    r"[.?!](?<!\bvs\.)(?<!\bv\.)(?<!\bal\.)(?<!\.[A-Za-z]\.)(?<!\b[Nn]o\.)(?<!\b[Aa]dj\.)(?<!\bSt\.)"
    r"(?:(?<=\)\.) | (?=[A-Z]|\d+(?: \(?[\da-z]|/\d|-[a-z]|% ))|(?<=[a-z)]\.)(?=[A-Z][a-z])|"
    r"; (?=[A-Z]))"
)


@dataclass(frozen=True)
class Sentence:
    """`plain[i]` came from `original[origins[i]]`; `origins` ends with the original's length."""

    plain: str
    original: str
    origins: list[int]

    def source(self, start: int, end: int) -> Span:
        return self.origins[start], self.origins[end]


def sentences(text: str) -> list[Sentence]:
    words, origins = text, list(range(len(text) + 1))
    for pattern, replacement in _MARKUP:
        words, origins = _replaced(words, origins, pattern, replacement)
    words = words.translate(_PLAIN)
    for pattern, replacement in _SPELLING:
        words, origins = _replaced(words, origins, pattern, replacement)
    return [
        Sentence(
            words[start:end],
            text[origins[start] : origins[end]],
            [origin - origins[start] for origin in origins[start : end + 1]],
        )
        for start, end in _sentence_spans(words)
    ]


def plain(text: str) -> str:
    """The one spelling, where characters need not be traced back."""
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    text = text.translate(_PLAIN)
    for pattern, replacement in _SPELLING:
        text = pattern.sub(replacement, text)
    return text.strip()


def _replaced(
    text: str, origins: list[int], pattern: re.Pattern[str], replacement: Replacement
) -> tuple[str, list[int]]:
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for match in pattern.finditer(text):
        new = replacement if isinstance(replacement, str) else replacement(match)
        pieces += [text[done : match.start()], new]
        places += origins[done : match.start()] + [origins[match.start()]] * len(new)
        done = match.end()
    if not pieces:
        return text, origins
    return "".join(pieces) + text[done:], places + origins[done:]


def _sentence_spans(text: str) -> Iterator[Span]:
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            close = text.rfind(") ", limit - LONGEST_SENTENCE // 2, limit)
            cut = close + 2 if close >= 0 else limit
            yield start, cut
            start = cut
        if end > start:
            yield start, end
        start = end


def open_bracket(text: str, place: int) -> int:
    """Where the innermost bracket still open at `place` begins, or -1."""
    start, opened = max(place - 300, 0), place
    while (opened := text.rfind("(", start, opened)) >= 0:
        if text.count("(", opened, place) > text.count(")", opened, place):
            break
    return opened


def ending(
    pattern: re.Pattern[str], text: str, place: int, reach: int = 60
) -> re.Match[str] | None:
    """Search the few characters before `place`, which `$` in the pattern stands for."""
    return pattern.search(text, max(0, place - reach), place)
