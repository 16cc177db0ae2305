"""What a note says about the figures that it is tied to."""

import re

from explorer.pooling.combining import UNITS
from explorer.pooling.files.exclusions import counts_by
from explorer.pooling.files.measures import IN_WORDS
from explorer.pooling.files.odd_rows import PER_PEOPLE

# By what they are about, the things said. A note may say several.
Claims = dict[str, set[str]]

_SE = (
    r"\b(?:SEM?s?|sems?|(?<![a-z] )se|[sS]\.[eE](?:\.[mM])?"
    r"|(?i:st(?:andar)?d\.?[ _]err(?:or)?s?))(?![^\W_])"
)
_SD = r"\b(?:SDs?|sd|[sS]\.[dD]|(?i:standard deviations?))(?!\w)"
_LEVEL = re.compile(
    r"(?i)(?<![\d.])(\d\d(?:\.\d+)?) ?(?:%|per ?cent) ?(?:\w+-sided )?"
    r"(?:c[il]s?\b|cri|confidence|credible|interval|limits)"
    r"|(?:\bcis?|intervals?|confidence level)(?: (?:is|are|at|of|the|level)|[ :=(]){1,4}"
    r"(\d\d(?:\.\d+)?) ?%"
)
# These name something without saying that the cells hold it.
_ASIDE = re.compile(
    r"\b(?:SEM?|SD|IQR|[OHR]R|IRR|[SW]?MD|RD)s? ?[,=:–-]? \(?(?i:standard|inter|odds|hazard|risk"
    r"|rel|mean d|weighted|incidence|rate r)[\w -]*"
    r"|(?i:\b(?:calculat|deriv|convert|imput|estimat|comput|obtain|approximat)ed (?:\w+ )?from\b.*"
    r"|.*\bconverted (?:in)?to\b|\b(?:not|rather than|instead of|no) (?:an? |the |as )?"
    r"(?:standard \w+|\d\d ?%(?: ci)?|\w+ ratios?|s[de]m?s?\b|[ohr]rs?\b|medians?)"
    r"|median (?:\w+ )?(?:follow|age|duration|dose|\d)[^,]*|(?:inverse|of)[- ]variance"
    r"|sds? (?:\w+ )?imputed|imputed sds?)"
)
_CELLS_ARE = r"(?:^|\b(?:are|is|as|in|reports?|reported|gives?|only) )"
UP = r"high(?:er)?|up|increase[ds]?|larger|greater|more|[↑⬆▲⇑↗]"
DOWN = r"low(?:er)?|down|decrease[ds]?|reduction|smaller|less|fewer|[↓⬇▼⇓↘]"
GOOD = r"better|good|best|benefi\w+|improve\w*|desir\w+|favou?rable"
BAD = r"worse|bad|worst|poorer|harm\w*"
_IS = r"(?:[ =:\ufe0f]|scores?|values?|is|are|means?|indicates?|reflects?|represents?)"
_ENDS = {
    "higher": r"\bhigh(?:er)?|[↑⬆▲]|\b[1-9]\d+(?= ?(?:=|is\b|best|worst))",
    "lower": r"\blow(?:er)?|[↓⬇▼]|(?<![\d.])0(?= ?(?:=|is\b|best|worst))",
}
_SIGNS = {"higher": "(?:positive|higher)", "lower": "(?:negative|lower)"}
_BETTER = {
    end: rf"(?i:(?:{_ENDS[end]}){_IS}{{0,8}}(?:better|best|good|improve)"
    rf"|(?:{_ENDS[other]}){_IS}{{0,8}}(?:wors[et]|bad)"
    rf"|{_SIGNS[end]}(?: \w+)? favou?rs? (?:the )?(?:intervention|treatment|experimental|drug)"
    rf"|{_SIGNS[other]}(?: \w+)? favou?rs? (?:the )?(?:control|placebo))"
    for end, other in [("higher", "lower"), ("lower", "higher")]
}
WHICH_END = re.compile(rf"(?:{'|'.join(_BETTER.values())})\w*")
_UNIT = "|".join([*map(re.escape, UNITS), r"[mµμn]?mol/l", "months", "years", "mmhg", "kpa"])
_IN_UNIT = re.compile(
    r"(?i)(?!.*\b(?:dos\w+|ages?|follow\w*|duration of (?:the )?(?:trial|study|treatment)|times?|"
    r"convert\w*|original\w*|paper|height|baseline)\b)"
    rf"(?:(?:(?:.* )?in|units?:?) ({_UNIT})|(lbs?|pounds|mg/dl|[mµμ]mol/l))"
    r"(?:,? (?:not|rather than) .*)?"
)
_SAYS = {
    ("spread", "SE"): _SE,
    ("spread", "SD"): _SD,
    ("not means", "medians or ranges"): r"(?i)\bmedians?\b|\biqrs?\b|quartile|\(range\)|^ranges?$",
    ("not means", "variances"): r"(?i)\bvariances?\b",
    ("not means", "geometric means"): r"(?i)geometric mean",
    ("not limits", "ranges"): r"(?i)\biqrs?\b|quartile|\(range\)|^ranges?\b|prediction interval",
    ("not counts", "percentages"): (
        rf"(?i)^(?!.*(?:parenthes|bracket|\bn ?\(|\bno\b)).*?{_CELLS_ARE}(?:%|per ?cent)"
    ),
    ("not counts", "rates"): rf"(?i){_CELLS_ARE}(?:rates?|events) per\b",
    ("turned", "the other way round"): (
        r"(?i)(?:^|[:,] |\b(?:for|of|is|are|as|[ohr]r|ratios?) )(?:placebo|control|usual care) "
        r"(?:vs?\b|versus|minus|compared|relative to)"
    ),
    ("swapped", "the other way round"): (
        r"(?i)^(?!.*\b(?:been|was|were|so that|we)\b).*\b(?:reversed|swapped|inverted)\b"
        r"|\breverse[- ](?:scor|cod|scal|sign)"
    ),
    ("opposite", "for the opposite outcome"): (
        r"(?i)(?:^|\b(?:are|reports?|reported) )(?:survivors|non-?events)\b|"
        r"\b(?:numbers?|counts|events are those) (?:of \w+ )?(?:without|free of)\b|"
        r"\b(?:number|those|patients) who (?:were|remained|stayed) (?:\w+[- ])?free\b"
    ),
    ("clusters", "randomised in clusters"): (
        r"(?i)(?<!not )(?<!not a )(?<!non-)"
        r"\b(?:cluster(?:s|ed)?\b(?! headache)|c-?rct|stepped.wedge)"
    ),
    ("observed", "not randomised"): (
        r"(?i)(?<!not )(?<!not a )\b(?:(?:(?:pro|retro)spective )?cohort(?: stud\w+|$)|"
        r"observational|case[- ](?:control|series|cohort)|cross[- ]sectional|nrsi?\b|"
        r"retrospective\b|(?:non|not|quasi)[- ]?(?:randomi[sz]\w+|rct|experiment\w*))"
        # A trial may have such a part, or have been registered late.
        r"(?!(?: \w+)? (?:regist(?:rat|er)|follow|extension|phase|part|period|arm|sub-?|run-in|"
        r"component))"
    ),
    ("fall", "the size of a fall"): (
        r"(?i)\b(?:improvement|reduction|decrease|decline|drop|fall|loss)s? "
        r"(?:from|since|scores?\b)|\b(?:baseline|pre) (?:minus|[-−–]) (?:post|final|end|follow)"
        rf"|(?:{_CELLS_ARE}|\bmean )(?:improvement|reduction|decrease)s?(?:$| in\b)"
    ),
    ("log", "logs"): rf"(?i){_CELLS_ARE}(?:natural )?(?:log|ln)(?![ -]?rank|istic)",
    ("log scale", "logs"): r"(?i)^(?:on (?:the |a )?)?log scale",
} | {
    ("better", end): pattern for end, pattern in _BETTER.items()
} | {
    # Alone, HR may be a heart rate, and OR a word in capitals.
    ("measure", name): rf"(?i:\b(?:{words})s?\b)"
    r"|(?:^|\b(?:are|is|as|reports?|reported|gives?|or|and|an?|log|ln|[Aa]djusted) )"
    rf"a?{name}s?(?! \(?(?!CI)[A-Z]{{2}}| \(bpm)\b|\b{name}s?\W+(?:\d\d ?%|CI)"
    for name, words in IN_WORDS.items()
}  # fmt: skip


def claims_in(clause: str) -> Claims:
    claims: Claims = {}
    if not (counts := counts_by(clause)):
        claims["unclear" if counts is None else "excluded"] = {"left out"}
    clause = _ASIDE.sub("", clause).strip(" .,:()")
    for (about, what), pattern in _SAYS.items():
        if re.search(pattern, clause):
            claims.setdefault(about, set()).add(what)
    for found in _LEVEL.finditer(clause):
        level = float(found[1] or found[2])
        level = 2 * level - 100 if re.search("(?i)(one|1).sided", clause) else level
        claims.setdefault("level", set()).add(f"{level:g}")
    if unit := _IN_UNIT.fullmatch(clause[:200]):
        claims["unit"] = {unit[1] or unit[2]}
    if (per := PER_PEOPLE.search(clause)) and per[0].startswith("per"):
        claims["per"] = {per[0]}
    return claims
