"""Well-known questionnaires that run opposite ways. A reviewer may have turned one round."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.pooling.files.analysis import TrialRow
from explorer.pooling.files.doubts import Doubt

_BETTER = {
    "higher": re.compile(
        r"\b(?:KOOS|HOOS|HAGOS|IKDC|Lysholm|Tegner|Kujala|VISA|LEFS|FAAM|AOFAS|ASES|PSFS|Constant|"
        r"Harris hip|(?:SF|RAND)[- ]?(?:36|12|8)|WHO-?QOL|WHO-?5|FACT|FACIT|PedsQL|KCCQ|AQLQ|IBDQ|"
        r"CRQ|WEMWBS|MMSE|MoCA|Barthel|FIM|Berg|BBS|SPPB|Fugl|Karnofsky|GAF|IIEF|FSFI|6MW[DT]|"
        r"EQ[- ]?(?:5D|VAS))(?![a-z])"
    ),
    "lower": re.compile(
        r"\b(?:(?<!EQ[- ])(?<!5D[- ])(?:VAS|NP?RS)|WOMAC|Lequesne|ODI|Oswestry|RMDQ|Roland|NDI|"
        r"(?:Quick)?DASH|SPADI|BPI|McGill|HAQ|FIQ|HAM-?[AD]|HDRS|HRSD|MADRS|BDI|BAI|PHQ|GAD|HADS|"
        r"CES-?D|EPDS|GDS|DASS|STAI|PANSS|BPRS|Y-?BOCS|ADAS|UPDRS|SGRQ|MLHFQ?|DLQI|PSQI|ISI|IPSS|"
        r"FSS|MFIS|ACQ)(?![a-z])"
    ),
}


def with_instruments_questioned(rows: Sequence[TrialRow]) -> list[TrialRow]:
    by_outcome: dict[str, dict[str, list[int]]] = {}
    for place, row in enumerate(rows):
        is_open = not row.better and all(doubt.kind != "scale" for doubt in row.doubts)
        if is_open and (end := _usually_better(row.scale or row.outcome)):
            # Outcomes that are named by their instruments may yet be pooled as one.
            outcome = "" if _usually_better(row.outcome) else row.outcome
            by_outcome.setdefault(outcome, {}).setdefault(end, []).append(place)
    questioned = list(rows)
    for ends in (each for each in by_outcome.values() if len(each) > 1):
        end, places = min(reversed(ends.items()), key=lambda each: len(each[1]))
        for place in places:
            row = rows[place]
            why = f"“{row.scale or row.outcome:.60}”, on which {end} is usually better"
            questioned[place] = replace(row, doubts=(*row.doubts, Doubt("scale", why)))
    return questioned


def _usually_better(name: str) -> str:
    ends = [end for end, names in _BETTER.items() if names.search(name[:200])]
    return ends[0] if len(ends) == 1 else ""
