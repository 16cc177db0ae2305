"""What a hazard ratio counts, and which way is better for it."""

import re

_WAITS = {
    r"(?:time|days) (?:from \w+ )?(?:to|until) (.+)": r"\1",
    r"(?:length|duration) of (?:\w+ ){0,3}(?:stay|hospitali[sz]ation)": "discharge",
    r"duration of (?!survival|response)(.+)": r"the end of \1",
    r"(?:patients |participants )?alive(?: (?:at|after) .+)?$": "death",
    r"(?:freedom from|free (?:of|from)) (.+)": r"\1",
    r"event\Wfree(?: (?:at|after) .+)?$": "an event",
}
_SURVIVAL = re.compile(
    r"(?i)(?:(?:(?P<free_of>\w+)\Wfree |(?P<cause>(?:\w+ (?=cancer))?\w+)\Wspecific "
    r"|(?P<thing>\w*graft|implant|catheter|circuit|filter|stent|technique|kidney|renal) )?survival"
    r"|\bm?(?:OS|(?P<pfs>PFS))\b)(?: \(\w+\))?(?P<among> (?:in|among) (?!months|years|days).+)?"
)
_ENDING_SURVIVAL = {"": "death", "event": "an event or death", "disease": "recurrence or death"}
_DEATH = re.compile(
    r"(?i)(?:all-cause |\d+-day |in-hospital |(?:progression|recurrence|an event) or )?"
    r"(?:deaths?|mortality)(?: from any cause)?(?: (?:at|by|within) \w+ \w+)?"
)


def event_of(outcome: str, measure: str) -> str:
    """A hazard ratio is of an event: of dying "for survival", of healing "for time to healing"."""
    for wait, event in _WAITS.items() if measure == "HR" else ():
        if named := re.match(f"(?i)(?:the )?(?:median |mean )?{wait}", outcome):
            return named.expand(event)
    if measure != "HR" or not (named := _SURVIVAL.search(outcome)):
        return outcome
    if re.search(r"(?i)\(|death", outcome[: named.start()]) or "survival analys" in outcome.lower():
        # The event has been named already.
        return outcome
    free_of = "progression" if named["pfs"] else (named["free_of"] or "").lower()
    event = _ENDING_SURVIVAL.get(free_of, f"{free_of} or death")
    if named["cause"]:
        event = f"death from {named['cause']}"
    elif named["thing"]:
        event = f"{named['thing']} failure"
    return event + (named["among"] or "")


def is_death(outcome: str) -> bool:
    """So that more of it cannot be better."""
    return bool(_DEATH.fullmatch(outcome))


def against_direction(outcome: str, measure: str, better: str) -> str:
    """Why higher cannot be better for this outcome, if that was said."""
    if better != "higher" or not is_death(event_of(outcome, measure)):
        return ""
    if is_death(outcome):
        return (
            f"Higher cannot be better for “{outcome}”. Choose lower or, if the figures count those "
            "who lived, rename the outcome"
        )
    return f"A hazard ratio for “{outcome}” counts deaths, so lower is better"
