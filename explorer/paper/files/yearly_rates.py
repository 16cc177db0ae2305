"""The two arms' yearly rates before a rate ratio, so that it can be put in numbers of events."""

import math
import re
from dataclasses import replace

from explorer.paper.files.abstracts.numbers import WHOLE, count_of
from explorer.paper.files.abstracts.text import plain
from explorer.paper.files.abstracts.words import without_brackets
from explorer.paper.files.candidates import Candidate

_PER_YEARS = re.compile(
    rf"(?i)\bper (?:(?P<years>{WHOLE})[ -])?(?:(?:person|patient|participant)[- ])?years?\b"
)
_ANNUAL = re.compile(r"(?i)\bannual(?:i[sz]ed)? (?:[\w-]+ ){0,3}rates?\b")
_RATE = re.compile(r"(?<![\w.])\d+\.\d+(?![\d%]|[ -]?(?:mg|year|month|week))")
# Adjustment moves a ratio a little from that of the rates.
_CLOSE = 0.1


def with_yearly_rates(found: Candidate) -> Candidate:
    if found.measure != "IRR" or found.order or found.is_by_arm or not found.estimate:
        return found
    lead_in = plain(found.sentence[: found.span[0]])
    rates = [float(each) for each in _RATE.findall(without_brackets(lead_in))]
    years = {count_of(each["years"] or "1") for each in _PER_YEARS.finditer(lead_in)}
    years = years or ({1} if _ANNUAL.search(lead_in) and " per " not in lead_in else set())
    if len(rates) != 2 or len(years) != 1 or min(*rates, *years, found.estimate) <= 0:
        return found
    treated, control = sorted((each / min(years) for each in rates), reverse=found.estimate > 1)
    if abs(math.log(treated / control / found.estimate)) > _CLOSE:
        return found
    return replace(found, treated_rate=round(treated, 8), control_rate=round(control, 8))
