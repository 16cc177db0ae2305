"""The one thing to do after a diary's answer."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from explorer.applet.reader.reading import Reading
from explorer.applet.words.rows import side_shown
from explorer.diary.answers.conduct import is_under_way
from explorer.diary.daily.course import day_saved, last_day
from explorer.diary.daily.dates import day_of
from explorer.diary.daily.records import BREAK, Tracked
from explorer.diary.files.backup import protocol_of, schedule_letters
from explorer.diary.files.masks import OFF_PLAN
from explorer.diary.model.grammar import counted
from explorer.diary.model.planning import LONGEST_TRIAL, chance_of_settling
from explorer.diary.model.record import Paired
from explorer.diary.model.unsteady import NOT_STEADY

WEEKS_OFFERED = (2, 3, 4, 6, 8, 12, 16, 20, 26)
# More days are suggested if they have this chance of giving a verdict.
PROBABLY = 2 / 3


@dataclass(frozen=True, kw_only=True)
class NextStep:
    kind: Literal["finish", "record", "plan", "doctor"]
    words: str
    # How much longer to record.
    weeks: int = 0


def next_step(reading: Reading, used: Paired, trial: Tracked | None) -> NextStep:
    finding = reading.finding
    if trial and is_under_way(trial) and side_shown(reading) >= 0:
        left = max(1, (last_day(trial) or 0) - day_saved(trial))
        words = f"Keep going for the last {counted(left, 'day')}: the answer can still change."
        return NextStep(kind="finish", words=words)
    if finding.masked_by == [OFF_PLAN]:
        return NextStep(
            kind="plan", words="To find out more, try again when you can keep to a plan."
        )
    if finding.masked_by:
        return NextStep(
            kind="doctor", words="Take this to your doctor, and say what else you took."
        )
    if NOT_STEADY in finding.withheld:
        return NextStep(kind="doctor", words="Take this to your doctor.")
    if finding.withheld or (reading.answer.verdict == "unsettled" and not finding.causal):
        return NextStep(kind="plan", words="To find out, let chance pick the days with it.")
    if reading.answer.verdict != "unsettled":
        return NextStep(kind="doctor", words="Take this to your doctor.")
    if weeks := weeks_to_settle(reading, int(used.days[-1] - used.days[0] + 1), finding.counted):
        words = f"Keep recording for about {weeks} more weeks. That would probably tell."
        return NextStep(kind="record", words=words, weeks=weeks)
    words = "Even half a year more might not tell, so take this to your doctor."
    return NextStep(kind="doctor", words=words)


def weeks_to_settle(reading: Reading, span: int, counted_in: str) -> int:
    """0 if none on offer would."""
    posterior, settings = reading.posterior, reading.settings
    gain = reading.family.scale.gain_at(posterior.median)
    error, per_week = (posterior.high - posterior.low) / 3.92, 1 if counted_in == "weeks" else 7
    # What the reader believed before does not grow with the days.
    own = min(1.0, (error / reading.finding.likelihood.spread) ** 2)
    for weeks in WEEKS_OFFERED:
        later = error / math.sqrt(1 + own * per_week * weeks / span)
        if chance_of_settling(gain, error, later, settings.mcid, settings.certainty) >= PROBABLY:
            return weeks
    return 0


def lengthened(trial: Tracked, weeks: int) -> Tracked | None:
    """With more days, from the day after the backup's. None if the plan has no room for them."""
    if (protocol := protocol_of(trial)) is None or trial.terms is None:
        return None
    first = day_of(trial.start)
    kept = (
        trial.schedule[: max(0, day_of(trial.stopped) - first + 1)]
        if trial.stopped
        else trial.schedule
    )
    kept = kept.ljust(day_saved(trial) - first + 1, BREAK)
    cycles = math.ceil((len(kept) + 7 * weeks) / (2 * protocol.block))
    if cycles > LONGEST_TRIAL:
        return None
    # The same seed draws the same days so far, and goes on from there.
    drawn = schedule_letters(protocol.model_copy(update={"cycles": cycles}))
    return replace(
        trial,
        terms=replace(trial.terms, cycles=cycles),
        schedule=kept + drawn[len(kept) :],
        stopped="",
        added=trial.added + len(drawn) - len(kept),
        revised_at=trial.revised_at + 1,
    )
