"""Footnote marks, which are no part of the figure or the name that carries them."""

import re
import unicodedata

_UPRIGHT = "0123456789abcdefghijklmnoprstuvwxyz-−–()"
RAISED = dict(zip(_UPRIGHT, "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ⁻⁻⁻⁽⁾", strict=True))
_DIGIT = "[⁰¹²³⁴-⁹₀-₉①-⑳]"
_LETTER = f"[{''.join(filter(str.isalpha, RAISED.values()))}]"
_RAISED_MARK = rf"{_DIGIT}+|{_LETTER}"
_SIGN = r"\*+|†+|‡+|§+|¶+|‖|#(?!\w)"
MARK = re.compile(rf"{_RAISED_MARK}|{_SIGN}|(?<=\[)[a-z](?=\])")
# Raised figures that mean something: ×10⁻³, kg/m², min⁻¹, I².
_POWER = (
    rf"[×x*] ?10⁻?{_DIGIT}+|(?<![\d./])10{_DIGIT}+(?=/[A-Za-zµμ])|(?<!{_DIGIT})⁻{_DIGIT}+"
    r"|(?<![^\W\d])(?:[cdkmµμ]?m|ft|in|s|[IRrHχτη]|[Cc]hi|[Tt]au)[²³]"
)


def _runs(mark: str) -> re.Pattern[str]:
    return re.compile(rf"({_POWER})| ?⁽?(?:{mark})(?:[,⁻]?(?:{mark}))*⁾?")


_RAISED_MARKS, _MARKS = _runs(_RAISED_MARK), _runs(rf"{_RAISED_MARK}|{_SIGN}|\[[a-z]\]")


def split_marks(text: str) -> tuple[str, list[str]]:
    """The text without its marks, and the marks in their plain forms.

    >>> split_marks("4.1³ (1.2)†")
    ('4.1 (1.2)', ['3', '†'])
    >>> split_marks("2×10⁻³ kg/m²")
    ('2×10⁻³ kg/m²', [])
    """
    runs = [found[0] for found in _MARKS.finditer(text) if not found[1]]
    marks = [unicodedata.normalize("NFKC", mark) for run in runs for mark in MARK.findall(run)]
    return (" ".join(_MARKS.sub(r"\1", text).split()) if runs else text), marks


def with_carets(text: str) -> str:
    """Each raised mark in its plain form, in its place.

    >>> with_carets("4.1³ (1.2) ×10⁹")
    '4.1 ^3  (1.2) ×10⁹'
    """
    return _RAISED_MARKS.sub(
        lambda run: run[1] or "".join(f" ^{mark} " for mark in split_marks(run[0])[1]), text
    )


def normalised(text: str) -> str:
    """Unicode's plain form. Left to itself, that would turn 25² into 252, and 7½ into 71⁄2."""
    if text.isascii():
        return text
    text = re.sub(r"(?:(?<=\d) )?([¼½¾])", lambda part: f"{unicodedata.numeric(part[1])}"[1:], text)
    return unicodedata.normalize(
        "NFKC", _RAISED_MARKS.sub(r"\1", text) if re.search("[0-9]", text) else text
    )
