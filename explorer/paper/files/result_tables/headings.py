"""What one heading of a row or a column says: a name, a time, a size, a kind of figure."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from explorer.paper.files.abstracts.labels import labels_in
from explorer.paper.files.abstracts.numbers import WHOLE, count_of
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import GROUP, PEOPLE, SD, SE

_SIZE = re.compile(
    r"[,;:]? ?\(?(?<![a-zA-Z]{2})[nN](?:(?:o\.?| ?[a-z])? ?[=:] ?|"
    rf"(?<=\(n) )({WHOLE})(?:-\d+(?=\)))?(?: (?:eyes|knees|hips|teeth)(?: (?:of|"
    rf"in) {WHOLE})?)?(?: {PEOPLE})?%?\)?|(?<=[a-z])N ?= ?(\d{{1,6}})| \((?!(?:199|"
    rf"20[0-3])\d\))({WHOLE})(?: {PEOPLE}(?:, [^()]+)?|"
    r" eyes| cases| knees| hips|"
    r" teeth)?\)(?=$| [nN] ?\(%\)$)"
)
_CLUSTERS = r"(?:[nNk] ?= ?)?\d{1,4} (?:clusters|practices|schools|villages|sites|wards|hospitals)"
_PERSONS = rf"(?:[nN] ?= ?)?({WHOLE})(?: {PEOPLE})?"
_IN_CLUSTERS = re.compile(rf"\((?:{_CLUSTERS}[;,] {_PERSONS}|{_PERSONS}(?:[;,]| in) {_CLUSTERS})\)")
# Each arm's own, as in "(n = 88/91)" and "(I = 70, C = 75)".
_SIZES = re.compile(
    r" ?\((?:[nN] ?[=:] ?\d{1,6}(?: ?(?:[/,;]|vs\.?|and) ?\d{1,6}\b(?<!,\d{3})){1,4}|"
    r"[A-Za-z]{1,12} ?= ?\d\d{1,5}(?:[,;] [A-Za-z]{1,12} ?= ?\d{1,6}){1,4})\)|"
    r",? [nN] ?= ?\d{1,6}/\d{1,6}$"
)
_BARE = re.compile(
    r"(?i)\(?(?:(?P<share>%|percent(?:age)?)|(?P<n>n|no\.|number|total n?|cases)|"
    r"(?P<no>(?-i:[Nn]o))|(?P<events>events?|yes)|(?P<low>lower)(?: limit| bound)?|"
    r"(?P<high>upper)(?: limit| bound)?)\)?"
)
_LIMITS_OF = re.compile(r"(?i)(?:(?:un)?adjusted )?\d\d% ?C\.?I\.? (?:of|for) ")
_WITH_EVENT = rf"{PEOPLE} with (?:an? )?events?"
_KINDS = {
    "count": rf"(?i:\b(?:no\.?|number)(?: of (?:{_WITH_EVENT}|{PEOPLE}|cases|events))? ?/ ?total"
    rf"(?: no\.?)?(?: of {PEOPLE})?(?: \(%\))?|"
    rf"^(?:(?:no\.?|number) of (?:{_WITH_EVENT}|cases)|{_WITH_EVENT}(?:,? no\.)?)$|"
    r"\b(?:n|no\.?|events) \((?:event )?(?:rate|incidence)[^()]{0,40}\)|"
    r"\b(?:n|no\.?) \([^()]{0,12}KM ?%\)|"
    r"\b(?:n|no\.?|numbers?|frequenc(?:y|ies)|counts?|cases)"
    rf"(?: of {PEOPLE}(?: with events?)?)?(?: ?/ ?(?:n|total(?: no\.?| n\b)?))?"
    rf"[ ,;]*(?:\(|/|and )? ?(?:%|percent\w*|proportions?)\)?(?: of {PEOPLE}$)?|"
    r"(?:%|percent) ?\((?:n|no\.?|freq\.?)(?:/n)?\)|"
    rf"\bevents,? n ?/ ?n\b(?: \(%\))?|\bn ?/ ?n\b|"
    rf"\b(?:n|no\.?|numbers?) of {PEOPLE}\b|\(n\)|, n$)",
    # With the other summaries that give no SD.
    "median": r"(?i:\bmedians?\b|\bIQR?\b|interquartile(?: ranges?)?|quartiles?|percentiles?|"
    r"geometric(?: means?)?|\bCV\b(?! [a-z])|\(range\)|\bmin(?:imum)?[ ,-]+max)",
    "sd": SD,
    "se": SE.replace(r"(?<![Mm]ean )", ""),
    "ci": r"(?:\d\d(?:\.\d)?% ?)?(?:\bC\.?I\b|(?<=%)C[Il]|(?i:confidence (?:intervals?|limits?)))",
    "mean": r"(?i:\b(?:(?:least[- ]squares?|LS|adjusted|estimated) )?(?:means?|average)\b)|"
    r"(?<![Gg]roup )(?<![Gg]roup \()\bM\b(?!/| group)|^[χxX]̄?$|x̄|\b[Xx](?= ?±)",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_UNITS = r"(?:h(?:ou)?rs?|h|d|days?|w|wks?|weeks?|mo|mos|months?|y|yrs?|years?|min(?:ute)?s?)"
_NUMBERED = r"(?:\d[\d.]*|one|two|three|four|six|nine|twelve|first|second|third|\d+(?:st|nd|rd|th))"
_GIVEN = (
    r"(?:test|treatment|intervention|op\w*|surgery|training|exercise|trial|study|supplement\w*|"
    r"induction|procedure|infusion|injection|therapy|diet)"
)
_BASELINE = (
    rf"base-?line|basal$|\bpre(?:[- ]?{_GIVEN}|-?dose)?\b(?!-)|\bbefore(?: (?:the )?{_GIVEN}|$)|"
    r"(?:^|\bweek |\bday )before .*|before (?:admission|enrol\w+|randomi\w+)|\bT ?0\b|"
    r"\binitial(?: (?:value|score|level)s?)?$|"
    r"(?:^|(?<=\bat ))(?:(?:study |trial )?entry|enrol?ment|randomi[sz]ation)|on admission|"
    rf"\b(?:day|week|wk|month|time|[DWM](?=0))s? ?0\b(?![.-])|(?<![\d.-])0 ?{_UNITS}\b(?!-)|"
    r"^(?:start|intake|rest|BL|screening|run-in)$"
)
_TIME = re.compile(
    rf"(?i)(?:\b(?:at the(?= base)|at|after|by|within|on) )?(?:(?P<baseline>{_BASELINE})|"
    rf"(?<![\w.<>≤≥/)])(?<![<>≤≥] )(?:\d+ ?- ?)?{_NUMBERED}[ -]?(?:{_UNITS}|sessions)\b"
    r"(?![- ](?:walk|run|step|test|sit|chair|urin))"
    r"(?: follow[- ]?up| assessment| visit$)?|"
    r"\b(?:day|week|wk|month|year|visit|hour|time|cycle|POD)s?[ -]?\d+(?: ?- ?\d+)?\b|"
    r"\bT ?[1-9]\b|(?<=[a-z] )20[0-3]\d(?=$| \()|"
    rf"\b(?:post[- ]?{_GIVEN}?|after(?: (?:the )?{_GIVEN})?)$|^(?:after|during|at) (?!least|rest|"
    rf"home|risk)[a-z ]{{3,25}}$|^(?:\d\d? ?m|final|follow[- ]?up(?: \d)?|"
    r"end(?: ?point|[- ]of[- ][\w -]{1,20})?)$)"
)
_CHANGE = re.compile(
    r"(?i)chang|Δ|∆|delta|\bdiff|\bfrom\b|\bto\b|reduction|improvement|gain|minus|adjusted| - |"
    r"pre\W{1,3}post|post\W{1,3}pre"
)
_P_VALUE = re.compile(
    r"(?i)(?<!group )\bp\b(?![.-] ?[a-uw-z]| group)|\bt[- ]test|\bp-?val|^sig(?:nificance|n?\.)?\b|"
    r"friedman|wilcoxon|whitney|kruskal|\banc?ova\b|"
    r"^(?:t|z|F|χ ?2?|X2|df|chi-?squared?)(?:[- ](?:value|test|score|statistic))?$"
)
# As a spreadsheet with one row of headings has it: "Placebo SD".
_ARM_AND_PART = re.compile(
    r"(?i)((?!adverse|all|any)[\w -]+?)(?<!^group)(?<!mean)[ _,]+(mean|sd|se|n|events|total)"
)
_TEST_RESULT = re.compile(r" \((?:Cohen's )?d ?= ?-?[\d.]+\)|(?<=[a-z]{3}),? [Pp] ?= ?0?\.\d+$")
_LEFT_OVER = re.compile(
    r"\([ ,;:±+/%]*\)|^[ ,;:±+/•·.-]+(?![\d.])|[ ,;:±+/(-]+$|(?<=\()[ ,;±]+|[ ,;±]+(?=\))"
)
GIVES_SIZES = re.compile(
    r"(?i)(?:total )?(?:n|no\.|no(?= )|number|sample size|cases$)(?: of)?"
    rf"(?: (?:{PEOPLE}|patient|participant|subject|cases))?"
    r"(?: (?:analy[sz]ed|randomi[sz]ed|assessed|evaluable|evaluated))?(?: ?\((?:n|%)\))?|"
    r"(?:patients|participants|subjects)(?:,? \(?n\)?| with .*(?:outcome|data))|"
    r".* available,? \(?n\)?"
)
_ABOUT_PEOPLE = re.compile(
    r"(?i)(?:(?:maternal|mean) )?(?:age(?: groups?)?|sex|gender|(?:fe)?males?|(?:wo)?men|height|"
    r"race|ethnicity|education|marital status|ASA)\b(?: ?[(,/:].*)?$"
)
_USUALLY_AT_START = re.compile(
    r"(?i)(?:(?:body )?weight|BMI|body mass index|smok\w+|diabetes|hypertension|parity|gravid\w+|"
    r"gestational age|(?:disease|symptom) duration|duration of (?:disease|illness|diabetes))"
    r"(?: ?[(,].*)?$"
)
# Surgical papers put these in the table of the people at the start.
_AFTERWARDS = re.compile(
    r"(?i)\b(?:post|intra|peri)-? ?op|(?:operati\w+|surg\w+|an?aesthe\w+|anesthe\w+|procedur\w+|"
    r"recovery|(?:ex|in)tubation|insertion) (?:time|duration)|(?:duration|length|time) of "
    r"(?:the )?(?:operation|surgery|an?aesthesia|anesthesia|procedure)|blood loss|\bstay\b|"
    r"^outcomes?$|mortality"
)
_BEFOREHAND = re.compile(r"(?i)\bpre|prior|before|history|baseline|expected|planned|risk")


@dataclass(frozen=True, kw_only=True)
class Heading:
    """`name` is what is left of `text` without its size, its `kinds` of figure and its `time`.

    A heading that is only a kind of figure, such as "SD", has that as its `part`.
    """

    text: str
    name: str
    size: int | None
    sizes: tuple[int, ...]
    kinds: frozenset[str]
    part: str
    time: str
    is_baseline: bool
    is_test: bool
    marks: tuple[str, ...]


@lru_cache(maxsize=8192)
def names_effect(heading: Heading) -> bool:
    """As "odds ratio" and "difference from placebo" do, and "waist-hip ratio" does not."""
    kinds = {each.kind for each in labels_in(heading.text, {}, of_vaccine=False)}
    return bool(kinds - {"other", "ROM"}) or bool(re.search(r"(?i)\b(?:vs|versus)\b", heading.text))


def as_arm(heading: Heading) -> Heading:
    """For one that stands under the word "group"."""
    if not heading.name or heading.is_test or re.search(rf"(?i)\b{GROUP}\b", heading.name):
        return heading
    is_code = re.fullmatch(r"[A-Z\d]|I{2,3}|IV", heading.name)
    return replace(heading, name=f"Group {heading.name}" if is_code else f"{heading.name} group")


def is_after_treatment(heading: Heading) -> bool:
    return bool(_AFTERWARDS.search(heading.name)) and not _BEFOREHAND.search(heading.text)


def is_about_people(headings: list[Heading]) -> bool:
    return any(_ABOUT_PEOPLE.match(each.name) for each in headings)


def is_usually_at_start(headings: list[Heading]) -> bool:
    return all(_USUALLY_AT_START.match(each.name) for each in headings)


def kinds_in(words: str) -> frozenset[str]:
    return frozenset(str(each.lastgroup) for each in _KIND.finditer(words))


@lru_cache(maxsize=8192)
def heading_of(printed: str, marks: tuple[str, ...] = ()) -> Heading:
    text = re.sub(r"[∗†‡§¶‖#$ˆ]|^\d\d?[).] (?=[A-Z])", "", plain(printed[:300]))
    text = _TEST_RESULT.sub("", text) if text[:1].isalpha() else text
    text = re.sub(r"^(?:[hor]r|s?md|rd)(?= \(|$)|(?<=% )ci\b", lambda short: short[0].upper(), text)
    text = _IN_CLUSTERS.sub(lambda people: f"(n = {people[1] or people[2]})", text)
    sizes, rest = _SIZES.search(text), _SIZES.sub("", text)
    size, kinds = _SIZE.search(rest), kinds_in(text)
    # Without its percentage, "No (%) responding" would say the opposite.
    rest = re.sub(r"^No\.? \(%\) (?=[a-z])", "Number ", _SIZE.sub("", rest))
    name = _tidy(_KIND.sub(_without_kind, rest))
    part = next(iter(kinds)) if len(kinds) == 1 and not name else ""
    name = re.sub(r",? ?\b(?:or|and)$", "", name) if len(kinds) > 1 else name
    if kinds == {"ci"} and _LIMITS_OF.match(text):
        name, part = "", "ci"
    elif bare := _BARE.fullmatch(text):
        name, part = "", str(bare.lastgroup)
    elif len(kinds) < 2 and (flat := _ARM_AND_PART.fullmatch(text)):
        name, part = flat[1], flat[2].lower().replace("total", "n")
    time = _TIME.search(name)
    rest = _tidy(name.replace(time[0], "")) if time else name
    is_only_time = time and (not rest or _TIME.fullmatch(rest))
    # "6 h after the first dose" is not "6 h after the second".
    when = name if is_only_time and re.match(r"after \w+ \w", rest) else time[0] if time else ""
    is_change = bool(_CHANGE.search(name)) and not is_only_time
    return Heading(
        text=text,
        name="" if is_only_time else name,
        size=count_of(size[1] or size[2] or size[3]) if size else None,
        sizes=tuple(map(int, re.findall(r"\b\d+", sizes[0]))) if sizes else (),
        kinds=kinds,
        part=part,
        time=when if time and not (is_change and time["baseline"]) else "",
        is_baseline=bool(time and time["baseline"]) and not is_change,
        is_test=bool(_P_VALUE.search(text)) and len(text) < 60 and not size,
        marks=marks,
    )


def _without_kind(kind: re.Match[str]) -> str:
    """The words stay in "mean arterial pressure" and in "number of patients with pain"."""
    after = kind.string[kind.end() :]
    is_alone = not re.search(r"(?i)mean|±", kind.string[max(kind.start() - 9, 0) : kind.start()])
    if kind.lastgroup == "sd" and re.match(r" of (?!the )", after) and is_alone:
        return kind[0]
    return (
        kind[0]
        if re.match(r" (?:arterial|corpusc|platelet|with|who|[a-z]+ing\b)", after)
        and kind.lastgroup in ("mean", "count")
        else " "
    )


def _tidy(words: str) -> str:
    for _ in range(2):
        words = " ".join(_LEFT_OVER.sub("", words).split())
    words = re.sub(r"[ ,]+,", ",", words)
    return re.sub(r"\(([^()]*)$", r"\1", words) if "(" in words else words.replace(")", "")
