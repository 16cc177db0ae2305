"""Intervals in rows, and the funnel. Names and numbers stand beside them, in a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np
from bokeh.models import NoOverlap

from explorer.applet.reader.answer import harm_size
from explorer.applet.reader.frame import Span
from explorer.applet.reader.records import Interval, Settings
from explorer.applet.reader.scales import Scale
from explorer.applet.reader.solving import Z95
from explorer.applet.view.axis import Axis
from explorer.applet.view.palette import PALETTE
from explorer.applet.words.numbers import grouped, significant

ROW_HEIGHT = 34
HEAD_HEIGHT = 50
FUNNEL_HEIGHT = 380
MARKS = {
    "own": ("square", PALETTE["study"][0], 1.5),
    "left out": ("square", PALETTE["rule"][0], 1.5),
    "shrunken": ("circle", PALETTE["posterior"][0], 1.5),
    "pooled": ("diamond", PALETTE["posterior"][0], 3),
}
Columns = dict[str, list[Any]]


@dataclass(frozen=True, kw_only=True)
class Mark:
    """An interval, `down` rows from the top."""

    down: float
    effect: Interval
    kind: Literal["own", "left out", "shrunken", "pooled"]
    size: float


def _bands(scale: Scale, span: Span, settings: Settings, depth: float) -> hv.Rectangles:
    """Important benefit and harm, beyond the reader's thresholds."""
    far, bands = 2 * (span.high - span.low), []
    for size, towards, name in [(settings.mcid, 1, "benefit"), (harm_size(settings), -1, "harm")]:
        ends = [scale.at_gain(towards * gain) for gain in (size or far, far + (size or 0))]
        bands.append((min(ends), -depth, max(ends), 2 * depth, PALETTE[f"some_{name}"][0]))
    return hv.Rectangles(bands, ["effect", "down", "end", "bottom"], "colour").opts(
        color="colour", line_alpha=0, alpha=0.7, backend="bokeh"
    )


def _frame(scale: Scale, span: Span) -> dict[str, Any]:
    axis = Axis(scale, span, 0, 300)
    ticks: list[float] = []
    for value in filter(axis.holds, axis.tick_values()):
        if all(abs(axis.x(value) - axis.x(other)) > 34 for other in ticks):
            ticks.append(value)
    left, right = ("worse", "better") if scale.sign > 0 else ("better", "worse")

    def tidy(plot: Any, _: Any) -> None:
        # WebGL costs more than it saves for so few marks.
        plot.state.update(
            output_backend="canvas", background_fill_color=None, border_fill_color=None
        )
        plot.handles["xaxis"].update(
            major_label_policy=NoOverlap(), axis_label_text_font_style="normal"
        )

    return {
        "xlim": (span.low, span.high),
        "xticks": [(value, grouped(significant(scale.shown(value), 6))) for value in sorted(ticks)],
        "xlabel": f"← {left} · {right} →",
        "invert_yaxis": True,
        "responsive": True,
        "toolbar": None,
        "default_tools": [],
        "active_tools": [],
        "shared_axes": False,
        "show_legend": False,
        "title": "",
        "fontsize": {"labels": "12px", "ticks": "12px"},
        "hooks": [tidy],
        "backend": "bokeh",
    }


def rows_layers(span: Span, rows: int, marks: Sequence[Mark]) -> tuple[Columns, Columns]:
    """The lines and the points, under the names that HoloViews gives Bokeh's columns.

    A median that falls outside `span` is drawn at the edge, as a triangle.
    """
    lines = [(0.0, -1.0, 0.0, rows + 1.0, PALETTE["text"][0], 1.0)]
    points = []
    for mark in marks:
        (shape, colour, width), effect = MARKS[mark.kind], mark.effect
        inside = min(max(effect.median, span.low), span.high)
        lines.append((effect.low, mark.down, effect.high, mark.down, colour, width))
        shape = shape if inside == effect.median else "triangle"
        points.append((inside, mark.down, colour, shape, mark.size))

    def named(names: str, records: Sequence[tuple[Any, ...]]) -> Columns:
        return dict(zip(names.split(), map(list, zip(*records, strict=True)), strict=True))

    return named("x0 y0 x1 y1 color line_width", lines), named(
        "effect down color marker size", points
    )


def rows_plot(
    scale: Scale, span: Span, settings: Settings, rows: int, marks: Sequence[Mark]
) -> hv.Overlay:
    lines, points = rows_layers(span, rows, marks)
    layers = [
        _bands(scale, span, settings, rows),
        hv.Segments(lines, ["x0", "y0", "x1", "y1"], ["color", "line_width"]).opts(
            color="color", line_width="line_width", backend="bokeh"
        ),
        hv.Points(points, ["effect", "down"], ["color", "marker", "size"]).opts(
            color="color", marker="marker", size="size", backend="bokeh"
        ),
    ]
    borders = {"min_border_top": HEAD_HEIGHT, "min_border_bottom": 0}
    return hv.Overlay(layers).opts(
        **_frame(scale, span),
        ylim=(0, rows),
        height=HEAD_HEIGHT + rows * ROW_HEIGHT,
        xaxis="top",
        yaxis=None,
        backend_opts={f"plot.{name}": pixels for name, pixels in borders.items()},
    )


def funnel_plot(
    scale: Scale,
    span: Span,
    settings: Settings,
    centre: float,
    trials: Sequence[tuple[float, float, str]],
) -> hv.Overlay:
    """`trials` are estimates, standard errors and names. The funnel opens from `centre`."""
    depth = 1.1 * max(error for _, error, _ in trials)
    edges = [(centre + side * Z95 * depth, depth * abs(side)) for side in (-1, 0, 1)]
    inside = [(np.clip(x, span.low, span.high), error, name) for x, error, name in trials]
    layers = [
        _bands(scale, span, settings, depth),
        hv.Curve(edges, "effect", "down").opts(
            color=PALETTE["text"][0], line_dash="dashed", line_width=1, backend="bokeh"
        ),
        hv.Points(inside, ["effect", "down"], "trial").opts(
            color=PALETTE["posterior"][0],
            alpha=0.75,
            size=8,
            tools=["hover"],
            hover_tooltips=[("Trial", "@trial")],
            backend="bokeh",
        ),
    ]
    return hv.Overlay(layers).opts(
        **_frame(scale, span),
        ylim=(-0.04 * depth, depth),
        height=FUNNEL_HEIGHT,
        ylabel="standard error",
    )
