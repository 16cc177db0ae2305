"""A diary's own days, as two averages and as a picture."""

from dataclasses import replace

import numpy as np

from explorer.applet.words.numbers import decimals_for
from explorer.diary.daily.picture import PHONE_WIDTH, DayDot, Pictured, days_picture
from explorer.diary.daily.scores import level_text
from explorer.diary.files.analysis import DiaryAnalysis
from explorer.diary.files.assemble import Imported
from explorer.diary.files.outcome import Entries
from explorer.diary.files.protocol import tracked_in
from explorer.diary.model.record import Diary, Series
from explorer.diary.model.unsteady import NOT_STEADY

TURNED_AROUND = "Allowing for slow changes over time turns that around."
SIDES = {1.0: True, 0.0: False}


def averages_sentence(analysis: DiaryAnalysis) -> str:
    imported, fit = analysis.imported, analysis.fit
    values, treated, name = fit.used.outcome, fit.used.treated, imported.labels.outcome
    if fit.model.kind == "binary":
        without, with_it = (
            f"{int(values[side].sum()):,} of {int(side.sum()):,}" for side in (~treated, treated)
        )
        said = (
            f"For your {name}, you said yes on {without} {imported.diary.period}s without it, and "
            f"{with_it} with it."
        )
    else:
        means = [float(values[side].mean()) for side in (~treated, treated)]
        decimals = max(0, decimals_for(float(values.std()), 2))
        without, with_it = (
            level_text(round(mean, decimals), imported.entries.unit, 9) for mean in means
        )
        said = f"Your {name} averaged {without} without it, and {with_it} with it."
    is_one_difference = NOT_STEADY not in analysis.plain_finding.withheld
    return said + f" {TURNED_AROUND}" * (fit.is_turned_around and is_one_difference)


def own_picture(imported: Imported, description: str, width: int = PHONE_WIDTH) -> str:
    """The days that the answer rests on."""
    diary, lag = imported.diary, imported.model.lag
    used = diary.paired(lag)
    analysed = replace(diary, outcome=Series(days=used.days, values=used.outcome))
    is_yes_or_no = imported.model.kind == "binary"
    return diary_picture(imported.entries, analysed, lag, description, width, is_yes_or_no)


def diary_picture(
    entries: Entries,
    diary: Diary,
    lag: int,
    description: str,
    width: int,
    is_yes_or_no: bool = False,
) -> str:
    """Every day that has a value; nothing if none has."""
    days, values, trial = diary.outcome.days, diary.outcome.values, tracked_in(entries.table)
    if not len(days):
        return ""
    rows = zip(days.tolist(), values.tolist(), diary.treated.on(days - lag).tolist(), strict=True)
    shown = Pictured(
        dots=[DayDot(day=day, value=value, treated=SIDES.get(side)) for day, value, side in rows],
        unit=entries.unit,
        is_yes_or_no=is_yes_or_no and bool(np.isin(values, (0, 1)).all()),
        ends=trial.scoring.ends if trial and trial.scoring.kind == "rating" else None,
        first=diary.day_name(days[0]),
        last=diary.day_name(days[-1]),
        description=description,
    )
    return days_picture(shown, width)
