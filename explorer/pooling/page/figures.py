"""What each view of a pool shows: its sentences, its table and its plot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from markupsafe import Markup

from explorer.applet.reader.answer import harm_size
from explorer.applet.reader.frame import Span, span_around
from explorer.applet.reader.records import Interval, Settings
from explorer.applet.view.axis import axis_name
from explorer.applet.words.effects import capitalised, interval_text
from explorer.applet.words.numbers import fixed, percent, significant
from explorer.applet.words.sides import side_text
from explorer.evidence.results import Cases, Counts, Estimate, Means, ReportedResult
from explorer.pooling.model import history, words
from explorer.pooling.model.disagreement import shares
from explorer.pooling.model.pool import Pool
from explorer.pooling.model.posterior import Posterior, interval_of
from explorer.pooling.page.weights import Weights
from explorer.pooling.plots import (
    FUNNEL_HEIGHT,
    HEAD_HEIGHT,
    ROW_HEIGHT,
    Mark,
    funnel_plot,
    rows_layers,
    rows_plot,
)
from explorer.ui.html import joined, tag

ROWS_A_PAGE = 40
FOREST_KEY = (
    "■ A trial by itself. ● The same trial, given all the others (its shrunken estimate). "
    "Under each name are its figures, the treated arm first. Untick a trial to leave it out."
)
_ARMS = {Counts: "{events}/{n}", Means: "{mean} (SD {sd}; {n})", Cases: "{events} in {time}"}
NO_EVENTS = "A trial with no events in an arm is drawn under an open-minded prior."


@dataclass(frozen=True, kw_only=True)
class FramedPlot:
    """While its `frame` stays the same, a plot needs only new `layers`."""

    sentences: list[str]
    table: Markup | None = None
    plot: Callable[[], Any] | None = None
    layers: Any = None
    height: int = FUNNEL_HEIGHT
    frame: tuple[object, ...] = ()
    rows: int = 0


@dataclass(frozen=True, kw_only=True)
class Scene:
    pool: Pool
    posterior: Posterior
    settings: Settings
    page: int
    weights: Weights

    def on_page(self, count: int) -> range:
        start = min(self.page, (count - 1) // ROWS_A_PAGE) * ROWS_A_PAGE
        return range(start, min(start + ROWS_A_PAGE, count))

    def span(self, reach: float, wanted: Sequence[float]) -> Span:
        scale, settings = self.pool.scale, self.settings
        thresholds = [1.2 * (size or 0) for size in (settings.mcid, harm_size(settings))]
        return span_around(scale, reach, [*thresholds, *wanted])

    def trials_span(self) -> Span:
        """Set by all the trials, so that it stays still when one is left out."""
        sizes = np.abs(self.pool.trials.intervals[self.pool.trials.informative])
        reach = max(1.1 * sizes[:, 0].max(), np.quantile(sizes.max(axis=1), 0.6))
        return self.span(float(reach), [self.posterior.average.interval().median])

    def frame(self, span: Span) -> tuple[object, ...]:
        collection, settings = self.pool.collection, self.settings
        return collection.measure, collection.better, span, settings.mcid, settings.harm_mcid

    def bands(self) -> str:
        return "" if self.settings.mcid is None else "Shaded bands lie beyond your threshold."

    def effect(self, interval: Interval) -> str:
        return interval_text(self.pool.scale, interval)

    def rows_figure(
        self,
        sentences: list[str],
        columns: dict[str, str],
        rows: list[Markup],
        span: Span,
        marks: list[Mark],
        total: int,
    ) -> FramedPlot:
        """`columns` maps each heading to its classes."""
        head = tag(
            "tr", (tag("th", name, scope="col", class_=kind) for name, kind in columns.items())
        )
        heights = f"--row:{ROW_HEIGHT}px;--head:{HEAD_HEIGHT}px"
        return FramedPlot(
            sentences=sentences,
            table=tag(
                "table", tag("thead", head), tag("tbody", rows), class_="rows", style=heights
            ),
            plot=partial(rows_plot, self.pool.scale, span, self.settings, len(rows), marks),
            layers=rows_layers(span, len(rows), marks),
            height=HEAD_HEIGHT + len(rows) * ROW_HEIGHT,
            frame=(*self.frame(span), len(rows)),
            rows=total,
        )


def _row(heading: str, cells: Sequence[str], columns: dict[str, str], kind: str = "") -> Markup:
    kinds = list(columns.values())[1:]
    rest = (tag("td", cell, class_=each) for cell, each in zip(cells, kinds, strict=True))
    return tag("tr", tag("th", heading, scope="row"), rest, class_=kind)


def _as_read(result: ReportedResult) -> str:
    """A trial's own figures, so that a misreading can be seen."""
    if isinstance(result, Estimate):
        if result.low is None:
            return ""
        forms = ["{estimate} ({percent}% CI {low} to {high})"]
    else:
        form = _ARMS.get(type(result), "")
        forms = [form.replace("}", f"_{arm}}}") for arm in "tc"]
    numbers = dict(result) | {"percent": 100 * getattr(result, "level", 0)}
    figures = {
        name: significant(value, 4) if isinstance(value, float) else value
        for name, value in numbers.items()
    }
    return " vs ".join(forms).format_map(figures)


def forest(scene: Scene) -> FramedPlot:
    pool, posterior = scene.pool, scene.posterior
    columns = {
        "Trial": "",
        "Your weight (%)": "weight",
        "Share of average": "short spare",
        capitalised(axis_name(pool.scale)): "figures",
        "Given all the trials": "figures spare",
    }
    pooled = {"On average": posterior.average, "New setting": posterior.new_setting}
    rows: list[Markup] = []
    marks = []
    for name, belief in pooled.items():
        marks.append(Mark(down=len(rows) + 0.5, effect=belief.interval(), kind="pooled", size=15))
        rows.append(_row(name, ["", "", scene.effect(belief.interval()), ""], columns, "pooled"))
    share, shrunken = shares(pool.synthesis, posterior.tau.median), posterior.shrunken()
    for i in scene.on_page(pool.trials.count):
        weight, down = float(pool.weights[i]), len(rows)
        own, pulled = interval_of(pool.trials.intervals[i]), interval_of(shrunken[i])
        if pool.trials.informative[i]:
            size = 4 + 7 * (share[i] / max(share)) ** 0.5
            marks.append(
                Mark(down=down + 0.35, effect=own, kind="own" if weight else "left out", size=size)
            )
        if weight:
            marks.append(Mark(down=down + 0.72, effect=pulled, kind="shrunken", size=5))
        cells = [
            scene.weights.field(i),
            f"{fixed(100 * share[i], 1)}%" if weight else "",
            scene.effect(own) if pool.trials.informative[i] else "no information",
            scene.effect(pulled) if weight else "",
        ]
        as_read = _as_read(pool.collection.trials[i].result)
        heading = joined(scene.weights.tick(i), tag("small", as_read, title=as_read))
        rows.append(_row(heading, cells, columns, "" if weight else "out"))
    one_sided = (pool.trials.limits_below != pool.trials.limits_above).any()
    key = " ".join([FOREST_KEY, scene.bands(), *([NO_EVENTS] if one_sided else [])])
    return scene.rows_figure([key], columns, rows, scene.trials_span(), marks, pool.trials.count)


def _steps_figure(
    scene: Scene, sentences: list[str], heading: str, steps: Sequence[history.BeliefSoFar]
) -> FramedPlot:
    if not steps:
        return FramedPlot(sentences=sentences[:1])
    columns = {
        heading: "",
        "Trials": "short spare",
        capitalised(axis_name(scene.pool.scale)): "figures",
        f"Chance of {side_text(scene.pool.bare, False)}": "chance",
    }
    rows, marks = [], []
    for down, i in enumerate(scene.on_page(len(steps))):
        step = steps[i]
        chance = percent(step.answer.benefit, scene.settings.certainty)
        cells = [str(step.trials), scene.effect(step.effect), chance]
        rows.append(_row(step.label, cells, columns))
        marks.append(Mark(down=down + 0.5, effect=step.effect, kind="pooled", size=11))
    ends = [max(abs(step.effect.low), abs(step.effect.high)) for step in steps]
    span = scene.span(1.2 * float(np.quantile(ends, 0.75)), [])
    return scene.rows_figure(sentences, columns, rows, span, marks, len(steps))


def _belief_in(pool: Pool) -> str:
    return "the average" if pool.target == "average" else "a new setting"


def years(scene: Scene) -> FramedPlot:
    steps = list(history.year_by_year(scene.pool, scene.settings))
    key = f"Your belief about {_belief_in(scene.pool)}, given the trials to each year."
    return _steps_figure(
        scene, [words.years_sentence(scene.pool, steps), f"{key} {scene.bands()}"], "Up to", steps
    )


def influence(scene: Scene) -> FramedPlot:
    pool, whole = scene.pool, scene.posterior.of_target()
    steps = list(history.leaving_each_out(pool, scene.settings))
    steps.sort(key=lambda step: -abs(step.effect.median - whole.interval().median))
    key = f"Your belief about {_belief_in(pool)} without each trial, the most telling first."
    sentence = words.influence_sentence(pool, steps, whole, scene.settings)
    return _steps_figure(scene, [sentence, f"{key} {scene.bands()}"], "Without", steps)


def funnel(scene: Scene) -> FramedPlot:
    pool, span = scene.pool, scene.trials_span()
    trials = [
        (
            float(pool.trials.centres[i]),
            float(pool.trials.spreads[i]),
            pool.collection.trials[i].name,
        )
        for i in np.flatnonzero(pool.weights * pool.trials.informative)
    ]
    key = (
        f"Each trial's {pool.scale.name}, the most precise at the top. If all shared one effect, "
        f"about 95% would fall between the dashed lines. {scene.bands()}"
    )
    return FramedPlot(
        sentences=[words.funnel_sentence(pool), key],
        plot=partial(
            funnel_plot, pool.scale, span, scene.settings, pool.synthesis.sharp_centre, trials
        ),
        frame=(*scene.frame(span), pool.synthesis.sharp_centre, trials),
    )


VIEWS: dict[str, tuple[str, Callable[[Scene], FramedPlot]]] = {
    "forest": ("Forest plot", forest),
    "years": ("Year by year", years),
    "influence": ("Leave one out", influence),
    "funnel": ("Funnel plot", funnel),
}
