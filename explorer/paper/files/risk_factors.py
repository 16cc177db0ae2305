"""In a list of risk factors, the name beside each estimate is not that of its outcome."""

import re
from dataclasses import replace

from explorer.paper.files.abstracts.phrases import tidied
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import without_brackets
from explorer.paper.files.candidates import HARM, Candidate

_FACTORS = r"(?:(?:risk|prognostic|protective) factors?|predictors?|determinants?)"
_LINK = rf"(?:(?:associated|correlated|linked) (?:with|to)|{_FACTORS}(?: (?:for|of))?|predicted)"
_NAME = r"([^,;.()]*(?:\.\d[^,;.()]*)?)"
# As in "age (OR 1.1) and gout (OR 1.3) were associated with falls".
_OUTCOME_AFTER = re.compile(
    r"\b(?:was|were|remained|emerged|independently|"
    rf"(?=predicted))(?: ?[\w-]+){{0,6}}? ?\b{_LINK}\b{_NAME}"
)
# As in "the risk factors for falls were age (OR 1.1) and gout (OR 1.3)".
_OUTCOME_BEFORE = re.compile(
    rf"(?i)\b(?:{_FACTORS}(?: (?:for|of) ([^,;()]*?))?|(?:factors|variables) (?:\w+ )?associated "
    r"with ([^,;()]*?)) (?:were|was|included)\b"
)
_VERB = re.compile(r"\b(?:was|were|had|associated|increased|reduced|showed (?!that))\b")


def with_outcome_of_factor(found: Candidate) -> Candidate:
    """For a study with no arms. The factor takes the treatment's place."""
    if found.is_by_arm or found.control:
        return found
    before = plain(found.sentence[: found.span[0]])
    if earlier := _OUTCOME_BEFORE.findall(before):
        outcome = "".join(earlier[-1])
    elif _VERB.search(without_brackets(before).rpartition(" that ")[2]):
        return found
    elif said := _OUTCOME_AFTER.search(without_brackets(plain(found.sentence[found.span[1] :]))):
        outcome = said[1]
    else:
        return found
    name = tidied(re.sub(r"^ ?(?:an? )?(?:\w+er|poor|worse|\w+creased|reduced) ", "", outcome), ())
    factor = "" if found.outcome in name else found.outcome
    section = "" if found.section == HARM else found.section
    return replace(found, outcome=name, treatment=factor, section=section, time_span="")
