"""Names for the two sides and the verdicts. Only what shows a cause has a benefit or a harm."""

from explorer.applet.reader.records import Finding

# Each as said of a cause, then of a link.
VERDICT_NAMES = {
    "important_benefit": ["important benefit", "meaningfully better"],
    "important_harm": ["important harm", "meaningfully worse"],
    "equivalent": ["too small to matter", "too small to matter"],
    "some_harm": ["some harm", "worse result"],
    "no_important_benefit": ["no important benefit", "not meaningfully better"],
    "some_benefit": ["some benefit", "better result"],
    "unsettled": ["not settled", "not settled"],
}


def is_causal(finding: Finding) -> bool:
    """One group shows a rate, not what caused it."""
    return finding.causal and finding.measure != "proportion"


def verdict_name(finding: Finding, verdict: str) -> str:
    return VERDICT_NAMES[verdict][0 if is_causal(finding) else 1]


def side_label(finding: Finding, is_harm: bool) -> str:
    names = ["benefit", "harm"] if is_causal(finding) else ["better", "worse"]
    return names[1 if is_harm else 0]


def side_text(finding: Finding, is_harm: bool, degree: str = "") -> str:
    """To follow "the chance of". `degree` may be "any", "some" or "important"."""
    side = side_label(finding, is_harm)
    if is_causal(finding):
        return f"{degree} {side}".strip()
    return f"a {'meaningfully ' if degree == 'important' else ''}{side} result"
