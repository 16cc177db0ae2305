"""Planning the trial that would settle a question."""

import datetime as dt
import math
import re
import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field

from explorer.applet.reader.choices import threshold_size
from explorer.applet.reader.distributions import Normal
from explorer.applet.reader.scales import Scale
from explorer.applet.words.effects import gain_text, with_unit
from explorer.applet.words.numbers import about, percent, percent_exactly
from explorer.applet.words.plain_personal import change_size
from explorer.diary.answers.typical import TYPICAL
from explorer.diary.daily.calendar import calendar_of
from explorer.diary.daily.records import Clock, Scoring
from explorer.diary.files.backup import tracked_from
from explorer.diary.files.measures import plain_unit
from explorer.diary.files.protocol import Protocol, TrialQuestion, Words, diary_sheet
from explorer.diary.model import planning
from explorer.diary.model.grammar import counted
from explorer.diary.model.prediction import effect_draws
from explorer.diary.model.unsteady import NOT_STEADY
from explorer.diary.plots.stills import schedule_strip
from explorer.errors import InputError
from explorer.evidence.likelihoods.curves import Floats
from explorer.evidence.results import Positive
from explorer.publish.blocks import Block, Told, drawing, facts, grid, heading, lead, say
from explorer.reading.result import DASHBOARD

if TYPE_CHECKING:
    from explorer.diary.answers.diaries import DiaryResult

# With a margin of this share of the MCID, a treatment that does nothing is shown not to be worth
# having 80% of the time.
USUAL_MARGIN = 0.8
# A change is said to show from this chance up.
SHOWS = 0.8
WOULD_TELL = "A trial in which chance picks the days would tell. "
IF_PRESCRIBED = (
    "Ask your doctor before you stop, start or alternate a prescribed medicine: for some that is "
    "dangerous."
)


class PlanRequest(TrialQuestion):
    """`noise` is the day-to-day SD, and `margin` half the 95% interval; ratios for a log scale."""

    unit: Annotated[Words, AfterValidator(plain_unit)] = ""
    noise: Positive
    correlation: Annotated[float, Field(ge=-0.5, le=0.95)] = 0.3
    wander: Annotated[float, Field(ge=0.01, le=25)] = planning.USUAL_WANDER
    margin: Positive | None = None
    # How long it may last. Without this, it lasts until the margin is reached.
    weeks: Annotated[int, Field(ge=2, le=52)] | None = None
    shortest_block: Annotated[int, Field(ge=1, le=60)] = planning.USUAL_SHORTEST_BLOCK
    start: dt.date | None = None
    seed: int | None = None


class Plan(Told):
    """`layout` has the block length, the cycles and the expected margin of the 95% interval."""

    def __init__(self, request: PlanRequest, gains: Floats | None = None) -> None:
        self.request = request
        self.scale = scale = Scale(request.measure, request.better, request.unit, 0)
        self.mcid = threshold_size("mcid", scale, request.mcid)
        self.noise = planning.Noise(
            sd=threshold_size("noise", scale, request.noise),
            correlation=request.correlation,
            wander=request.wander,
        )
        self.wanted = USUAL_MARGIN * self.mcid
        if request.margin is not None:
            self.wanted = threshold_size("margin", scale, request.margin)
        self.layout = layout = _layout_for(request, self.noise, self.wanted)
        seed = request.seed
        if seed is None:
            seed = planning.even_seed(layout.block, layout.cycles, secrets.randbelow(10**6))
        self.protocol = Protocol.checked(
            request.model_dump(include=set(TrialQuestion.model_fields))
            | {"block": layout.block, "cycles": layout.cycles}
            | {"start": request.start or dt.date.today() + dt.timedelta(1)}
            | {"seed": seed}
        )
        self._belief = "As your diary suggests"
        if gains is None:
            gains = effect_draws(Normal(0, 2 * self.mcid))
            self._belief = "Unknown, within about four times your threshold"
        self.chance_of_verdict, self.chance_of_deciding = self._chances(gains)
        self.chance_of_showing = planning.chance_of_showing(layout, self.mcid, request.certainty)
        # As it is promised: in fives, and never as a certainty.
        self.times_in_100 = min(95, max(5, 5 * round(20 * self.chance_of_showing)))
        self.shows = self.times_in_100 >= 100 * SHOWS
        self._gains = gains
        self.blocks = self._blocks()

    def sheet(self) -> str:
        """A CSV diary that `diary` reads back, once filled, with no choices."""
        return diary_sheet(self.protocol)

    def calendar(self, link: str = f"{DASHBOARD}trial") -> str:
        """The text of an .ics file. Each day has alarms, and this link."""
        if not re.fullmatch(r"https?://[!-~]+", link):
            raise InputError("give an address that starts with http:// or https://", field="link")
        trial = tracked_from(self.protocol, Scoring(kind="number", question=""))
        return calendar_of(trial, link, Clock(date="", hour=0, instant=1000 * time.time()))

    def promise(self, largest: float = math.inf) -> list[str]:
        """What it can show, and what it cannot. No change can be greater than `largest`."""
        times, certainty = f"{self.times_in_100} times in 100", self.protocol.certainty
        change = f"a change of {change_size(self.scale, self.mcid, 'days')}"
        half, most = (planning.gain_shown(self.layout, each, certainty) for each in (0.5, SHOWS))
        if self.shows:
            missed = f"It will probably miss one under {self._about(half, math.floor)}."
            return [f"Will probably show {change} ({times}).", missed]
        opening = f"May show {change} ({times})."
        if self.times_in_100 < 40:
            opening = f"Will probably miss {change} (it shows {times})."
        if most > (min(largest, 100) if self.scale.measure == "RD" else largest):
            return [opening, "It could miss even the biggest change."]
        return [opening, f"It will probably show one of {self._about(most, math.ceil)}."]

    def _about(self, gain: float, rounded: Callable[[float], int]) -> str:
        """Rounded the way that keeps the promise true."""
        step = 10.0 ** math.floor(math.log10(gain / 4))
        step /= 2 if gain < 10 * step else 1
        return change_size(self.scale, step * rounded(gain / step), "days")

    def as_dict(self) -> dict[str, Any]:
        return self.protocol.model_dump(mode="json") | {
            "days": self.layout.days,
            "finish": self.protocol.finish.isoformat(),
            "margin": self.scale.natural(self.layout.margin),
            "interval_width": self.scale.natural(2 * self.layout.margin),
            "reaches_precision": self.layout.margin <= self.wanted,
            "p_verdict": self.chance_of_verdict,
            "p_deciding": self.chance_of_deciding,
            "p_showing": self.chance_of_showing,
            "promise": self.promise(),
            "schedule": self.protocol.treated.tolist(),
        }

    @property
    def summary(self) -> str:
        layout, block = self.layout, counted(self.layout.block, "day")
        return (
            f"{layout.days} days: {layout.cycles} cycles of {block} with {self.protocol.treatment} "
            f"and {block} without, in random order. That should give the effect to within "
            f"{self._margin(layout.margin)}. The chance of a verdict is "
            f"{_roughly(self.chance_of_verdict)}, and of learning whether it is enough to matter, "
            f"{_roughly(self.chance_of_deciding)}."
        )

    def _chances(self, gains: Floats) -> tuple[float, float]:
        return planning.verdict_chances(self.layout, gains, self.mcid, self.protocol.certainty)

    def _margin(self, size: float) -> str:
        if self.scale.is_ratio:
            return f"±{about(100 * math.expm1(min(size, 20)))}%"
        return "±" + with_unit(about(size), self.scale.unit)

    def _blocks(self) -> list[Block]:
        protocol, layout, threshold = (
            self.protocol,
            self.layout,
            gain_text(self.scale, self.mcid, 4),
        )
        out_of_reach = (
            f"Even a year would not reach the {self._margin(self.wanted)} that you want. Find a "
            "steadier measure, average several a day, or ask for less precision."
        )
        within = f"in {counted(protocol.carry_over, 'day')}" if protocol.carry_over else "at once"
        truths = {
            self._belief: self._gains,
            "None at all": np.zeros(1),
            "Exactly your threshold": np.array([self.mcid]),
            "Twice your threshold": np.array([2 * self.mcid]),
        }
        return [
            lead(self.summary),
            say(" ".join(self.promise())),
            say(out_of_reach * (layout.margin > self.wanted and not self.request.weeks), "notice"),
            say(
                f"This assumes that it sets in and wears off {within}. If it is slower, this trial "
                f"could miss a real effect. {IF_PRESCRIBED}",
                "notice",
            ),
            facts(
                [
                    ["Dates", f"{_spelt(protocol.start)} to {_spelt(protocol.finish)}"],
                    [
                        "Fixed in advance",
                        f"The outcome is {protocol.outcome}, and {protocol.better} is better. The "
                        f"smallest change that matters is {threshold}, and a verdict needs "
                        f"{percent_exactly(protocol.certainty)} certainty.",
                    ],
                    [
                        "Schedule",
                        f"Drawn by chance (seed {protocol.seed}). Blue squares are days with it.",
                    ],
                ]
            ),
            drawing(
                schedule_strip(protocol.treated, "The schedule; the diary sheet lists each day")
            ),
            grid(
                "Will it settle the question?",
                ["If the true benefit is", "Some verdict", "Whether it is enough to matter"],
                [[name, *map(_roughly, self._chances(gains))] for name, gains in truths.items()],
            ),
            heading("Why not one long stretch of each?"),
            say(
                "Good and bad spells last for days, and your baseline drifts. In one long pair of "
                "blocks they pass for an effect. Short cycles compare neighbouring days, so they "
                "cancel. They must still be long enough for it to set in and wear off."
            ),
            grid(
                f"About {layout.days} days, divided in other ways",
                ["Cycles", "Each stretch", "Effect known to within"],
                self._others(),
            ),
        ]

    def _others(self) -> list[list[str]]:
        half, layouts = self.layout.days // 2, [self.layout]
        for cycles in (6, 3, 1):
            if cycles <= self.layout.cycles / 2:
                block = round(half / cycles)
                layouts.append(
                    planning.layout_of(block, cycles, self.noise, self.protocol.carry_over)
                )
        return [
            [str(each.cycles), counted(each.block, "day"), self._margin(each.margin)]
            for each in layouts
        ]


def _layout_for(request: PlanRequest, noise: planning.Noise, margin: float) -> planning.BlockDesign:
    carried, shortest = request.carry_over, request.shortest_block
    if request.weeks is None:
        return planning.best_layout(noise, carried, margin, shortest)
    if request.weeks < (fewest := math.ceil(planning.fewest_days(carried, shortest) / 7)):
        raise InputError(
            f"that is too short to switch often enough; it takes {fewest} weeks", field="weeks"
        )
    return planning.layout_within(noise, carried, 7 * request.weeks, shortest)


def _roughly(chance: float) -> str:
    """No verdict turns on these, so they need no decimals near 95%."""
    return percent(chance, 0.5)


def _spelt(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}"


def plan(based_on: "DiaryResult | None" = None, *, typical: str = "", **fields: Any) -> Plan:
    """`fields` are those of `PlanRequest`.

    A diary's result supplies any that are left out. So does a `typical` outcome, such as "pain".

    >>> plan(better="lower", mcid=1, noise=1.5, carry_over=1, seed=1).layout.days < 120
    True
    """
    if typical and (based_on or typical not in TYPICAL):
        raise InputError(f"give a diary or one of {', '.join(TYPICAL)}", field="typical")
    if based_on is None:
        usual = TYPICAL[typical].fields if typical else {}
        planned = Plan(PlanRequest.checked(usual | fields))
        if "noise" in usual and "noise" not in fields:
            planned.blocks.insert(2, say(f"We have assumed {TYPICAL[typical].assumed}."))
        return planned
    reading = based_on.reading
    request = PlanRequest.checked(request_from(based_on) | fields)
    if reading.finding.withheld:
        # The diary's difference says nothing of what the treatment does.
        return Plan(request)
    return Plan(request, reading.family.scale.sign * effect_draws(reading.beliefs.after))


def request_from(result: "DiaryResult") -> dict[str, Any]:
    """The diary's question and noise."""
    fit, labels = result.analysis.fit, result.analysis.imported.labels
    noise, settings, scale = fit.regression, result.reading.settings, result.reading.family.scale
    if result.analysis.imported.diary.period == "week":
        raise InputError(
            "a record of weeks cannot show how days vary; plan without it", field="noise"
        )
    if result.reading.finding.withheld:
        # The whole difference may be noise that the treatment followed.
        noise = fit.noise_with_no_effect(result.analysis.imported.diary)
    usual_run = len(fit.used.days) // (fit.used.switches + 1)
    at_usual_gap = max(0.0, noise.mean(noise.correlation))
    fields = {
        "treatment": labels.treatment.replace("|", " "),
        "outcome": labels.outcome.replace("|", " "),
        "unit": scale.unit * (scale.measure == "MD"),
        "better": labels.better,
        "measure": scale.measure,
        "certainty": min(settings.certainty, 0.999),
        "carry_over": fit.model.carry_over,
        # Whoever chose long blocks may have had a reason.
        "shortest_block": min(7, max(planning.USUAL_SHORTEST_BLOCK, usual_run)),
        "lag": max(0, fit.model.lag),
        "noise": scale.natural(math.exp(noise.mean(np.log(noise.variance)) / 2)),
        "correlation": min(0.95, at_usual_gap ** (1 / noise.usual_gap)),
        "wander": noise.typical_wander / math.sqrt(noise.usual_gap),
    }
    return fields | ({} if settings.mcid is None else {"mcid": scale.natural(settings.mcid)})


def settling_sentence(result: "DiaryResult") -> str:
    """What would settle an open result; "" for a settled one."""
    if result.verdict != "unsettled" and (
        result.verdict != "some_benefit" or result.reading.settings.mcid is None
    ):
        return ""
    if NOT_STEADY in result.reading.finding.withheld:
        return ""
    by_chance = WOULD_TELL * bool(result.reading.finding.withheld)
    if result.reading.settings.mcid is None:
        what = "one" if by_chance else "a trial that would settle this"
        return f"{by_chance}To plan {what}, say what change would matter to you."
    try:
        planned = plan(result, seed=0)
    except InputError:
        return by_chance.strip()
    if planned.layout.margin > planned.wanted:
        return f"{by_chance}This is slow to settle. The longest plan on offer is {planned.summary}"
    return f"{by_chance}{'It' if by_chance else 'A new trial'} could take {planned.summary}"
