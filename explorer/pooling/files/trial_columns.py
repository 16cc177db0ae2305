"""Which column of a table of trials holds which figure."""

import re
from collections.abc import Mapping, Sequence

from explorer.errors import InputError
from explorer.evidence.results import Cases, Counts, Estimate, Figures, Means
from explorer.pooling.files.measures import are_measures
from explorer.pooling.files.word_columns import has_both_fates, holds_scales, units_of_outcome
from explorer.tables.reading import Table, folded, listed

ARMS = {
    "t": "t e 1 tx treated treatment experimental intervention",
    "c": "c 2 ctl control placebo comparator",
}
PER_ARM = {
    "events": "events event cases",
    "rest": "nonevents nonevent noevents noevent withoutevent withoutevents",
    "n": "n total",
    "mean": "mean",
    "sd": "sd",
    "time": "time",
}
# The names that each column may go by, in lower case and without spaces or punctuation.
COLUMNS = {
    f"{figure}_{arm}": [
        name
        for word in words.split()
        for mark in marks.split()
        for name in (word + mark, mark + word)
    ]
    for figure, words in PER_ARM.items()
    for arm, marks in ARMS.items()
} | {
    field: names.split()
    for field, names in {
        "name": "trial study name studyname trialname studlab slab studyorsubgroup authoryear "
        "firstauthor author authors studyid trialid source reference label id",
        "year": "publicationyear yearofpublication yearpublished pubyear published year studyyear "
        "yearofstudy trialyear yr publicationdate date",
        "estimate": "estimate effect effectsize effectestimate pointestimate es "
        "or rr hr irr rom md smd rd oddsratio riskratio relativerisk "
        "hazardratio rateratio ratioofmeans meandifference riskdifference "
        "standardisedmeandifference standardizedmeandifference stdmeandifference",
        "low": "low lower cilow cilower lowerci lowci lowerlimit lowerbound lcl",
        "high": "high upper cihigh ciupper upperci highci upperlimit upperbound ucl",
        "level": "level cilevel confidencelevel conflevel intervallevel",
        "standard_error": "se standarderror",
        "log_estimate": "logestimate logor logrr loghr logirr logrom",
        "modelled": "te yi",
        "modelled_error": "sete sei",
        "modelled_variance": "vi",
        "measure": "measure effectmeasure measureofeffect effecttype typeofeffect estimatetype",
        "better": "better",
        "unit": "unit units",
        "outcome": "outcome endpoint outcomename outcomes endpoints outcomereported "
        "reportedoutcome outcomeassessed outcomemeasured outcomeextracted outcomedomain "
        "outcomedescription outcomedefinition outcomelabel primaryoutcome primaryendpoint "
        "outcomemeasure outcomemeasures eventtype",
        "scale": "scale instrument questionnaire outcomemeasure outcomescale ratingscale",
    }.items()
}
Needs = tuple[type[Figures], tuple[str, ...]]
FORMS: list[Needs] = [
    *((kind, kind.figures()) for kind in (Counts, Means, Cases)),
    (Counts, ("events_t", "rest_t", "events_c", "rest_c")),
    (Estimate, ("estimate", "low", "high")),
    (Estimate, ("estimate", "standard_error")),
    (Estimate, ("log_estimate", "standard_error")),
    (Estimate, ("modelled", "modelled_error")),
    (Estimate, ("modelled", "modelled_variance")),
]
# The headings of R's meta and metafor, which mean something only as a whole set. A `rest` is the
# people without the event.
IN_R = [
    dict(zip(fields.split(), names.split(), strict=True))
    for fields, sets in {
        "events_t n_t events_c n_c": ["ee ne ec nc", "ai n1i ci n2i"],
        "events_t rest_t events_c rest_c": ["ai bi ci di", "tpos tneg cpos cneg"],
        "mean_t sd_t n_t mean_c sd_c n_c": ["me se ne mc sc nc", "m1i sd1i n1i m2i sd2i n2i"],
        "events_t time_t events_c time_c": ["x1i t1i x2i t2i"],
    }.items()
    for names in sets
]
NEEDED = (
    "a table of trials needs the columns events_t, n_t, events_c, n_c; or mean_t, sd_t, n_t, "
    "mean_c, sd_c, n_c; or estimate, low, high"
)
LEVEL = re.compile(r"(\d\d(?:\.\d+)?) ?%")
# Words that leave a column of estimates or limits what it is.
_QUALIFIER = re.compile(
    r"\b(?:un)?adjusted\b|\bcrude\b|\(\w{2,3}\)$|(?<!\d)\d\d(?:\.\d+)? ?(?:%|(?=.?ci))"
)
# Without its sign, "CI" heads the intervals themselves.
_LEVELS = re.compile(r"(?i)(?:ci|confidence) ?\(?%\)?|% ?ci")
_SEVERAL_ESTIMATES = "the table has several estimates with intervals, and one is pooled at a time"
_YES_OR_NO = {"", "y", "n", "yes", "no"}
# How a table tells a repeated heading apart.
REPEATED = re.compile(r" \(column \d+\)$")


class UnknownColumns(InputError):
    """The reader may yet say which of the `headings` is which."""

    def __init__(self, message: str, headings: Sequence[str]) -> None:
        super().__init__(message)
        self.headings = headings


def bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", folded(REPEATED.sub("", heading)))


def year_in(text: str) -> int | None:
    # A spreadsheet may have grouped a year's digits.
    text = re.sub(r"^([12])[\s.,'](\d{3})$", r"\1\2", text)
    found = re.search(r"(?<![\d/-])(19\d\d|20\d\d)(?!\d)", text)
    return int(found[1]) if found else None


def figure_named(heading: str) -> str:
    """As "hazardratio" for "Adjusted hazard ratio (HR)", and "lowerci" for "Lower 90% CI"."""
    return bare(_QUALIFIER.sub("", folded(REPEATED.sub("", heading))[:200]))


def limits_beside(estimate: str, headings: Sequence[str]) -> dict[str, str]:
    """Of several intervals, an estimate's own is the one that follows it."""
    if estimate not in headings:
        return {}
    names = [figure_named(heading) for heading in headings]
    if sum(name in COLUMNS["low"] for name in names) < 2:
        return {}
    after = range(headings.index(estimate) + 1, len(headings))
    limits = zip(("low", "high"), after, strict=False)
    found = {field: headings[place] for field, place in limits if names[place] in COLUMNS[field]}
    return found if len(found) == 2 else {}


def columns_of(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """The table's heading for each field that it has. Figures are all `chosen`, or all by name."""
    headings = list(table.columns)
    if not set(chosen.values()) <= set(headings):
        return {}
    found = dict(chosen) | limits_beside(chosen.get("estimate", ""), headings)
    for heading in found.values():
        if list(found.values()).count(heading) > 1:
            raise UnknownColumns(f"the column “{heading:.60}” is chosen twice", headings)
    figures = (
        {field for _, needed in FORMS for field in needed}
        if found.keys() - {"name", "year"}
        else set()
    )
    spare = {heading: bare(heading) for heading in headings if heading not in found.values()}
    if "measure" not in found:
        if len(naming := [each for each in spare if are_measures(table.columns[each])]) > 1:
            raise InputError(f"the columns {listed(naming)} each give a measure; keep one")
        found |= {"measure": naming[0]} if naming else {}
        spare = {heading: name for heading, name in spare.items() if heading not in naming}
    by_name = {name: heading for heading, name in spare.items()}
    if not figures and len(by_name) == len(spare):
        in_r = next((each for each in IN_R if by_name.keys() >= set(each.values())), {})
        found |= {field: by_name[name] for field, name in in_r.items()}
        spare = {heading: name for heading, name in spare.items() if name not in in_r.values()}
    for field, names in COLUMNS.items():
        if field in found or field in figures:
            continue
        own = (
            {each: figure_named(each) for each in spare}
            if field in ("estimate", "low", "high")
            else spare
        )
        matching = [heading for heading, name in own.items() if name in names]
        if field == "unit":
            matching = units_of_outcome(table, spare)
        if field == "outcome":
            # "Primary outcome?" may head yeses and noes.
            matching = [h for h in matching if not set(map(folded, table.columns[h])) <= _YES_OR_NO]
            matching = matching or [h for h in spare if has_both_fates(table.columns[h])][:1]
        if len(matching) > 1 and field not in ("name", "year", "outcome", "scale"):
            message = f"the columns {listed(matching)} could each be {field}; keep one"
            are_limits = field == "low" and any(map(REPEATED.search, matching))
            raise UnknownColumns(_SEVERAL_ESTIMATES if are_limits else message, headings)
        if matching:
            ranks = {name: rank for rank, name in enumerate(names)}
            found[field] = min(matching, key=lambda heading: ranks.get(own[heading], 0))
    levels = (h for h in spare if _LEVELS.fullmatch(h) or _holds_levels(spare[h], table.columns[h]))
    if level := next(levels, None):
        found.setdefault("level", level)
    if "scale" not in found:
        scales = (h for h in spare if h not in found.values() and holds_scales(h, table.columns[h]))
        found |= {"scale": scale} if (scale := next(scales, "")) else {}
    if "name" not in found and (name := _names_by_their_cells(table, spare, found)):
        found["name"] = name
    return found


def _holds_levels(name: str, cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells[:100]))
    is_headed = name in ("ci", "interval", "confidence", "citype") and bool(filled)
    return is_headed and all(re.fullmatch(r"0\.[89]\d*|[89]\d(\.\d)? ?%?", c) for c in filled)


def _names_by_their_cells(table: Table, spare: Mapping[str, str], found: Mapping[str, str]) -> str:
    """The first column, if it has no other use and its words differ from row to row."""
    heading, cells = next(iter(table.columns.items()), ("", ()))
    words = {cell for cell in cells[:100] if cell[:1].isalpha()}
    is_free = heading in spare and heading not in found.values()
    return heading if is_free and 2 * len(words) > len(cells[:100]) else ""


def forms_in(columns: Mapping[str, str]) -> list[Needs]:
    return [(kind, needed) for kind, needed in FORMS if columns.keys() >= set(needed)]
