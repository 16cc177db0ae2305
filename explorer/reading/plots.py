"""A reading's figures as HoloViews objects, from the numbers that the applet draws.

Their data are in natural units, and ratios sit on a log axis.
"""

from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh

from explorer.applet.reader.answer import harm_size
from explorer.applet.reader.frame import Span, height_of, span_around, value_along
from explorer.applet.reader.plane import stretches_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.scales import Scale
from explorer.applet.view.axis import Axis, axis_name
from explorer.applet.view.curves_figure import outline_of, stages_of
from explorer.applet.view.forest_panel import forest_reach
from explorer.applet.view.palette import PALETTE
from explorer.applet.words.sides import verdict_name
from explorer.errors import InputError

MAP_ROWS = 80
INK = {name: colours[0] for name, colours in PALETTE.items()}


def curves(reading: Reading) -> hv.Overlay:
    """Densities are per unit of the axis as drawn, so for a ratio per unit of its log."""
    scale, span, settings = reading.family.scale, reading.plane.frame.effects, reading.settings
    layers = []
    if scale.bears_verdict:
        for side, size, name in [(1, settings.mcid, "benefit"), (-1, harm_size(settings), "harm")]:
            far = span.high if side * scale.sign > 0 else span.low
            ends = sorted(map(scale.natural, (scale.at_gain(side * (size or 0)), far)))
            band = hv.VSpan(*ends)
            layers.append(_styled(band, color=INK[f"some_{name}"], alpha=0.7, line_alpha=0))
    for stage in stages_of(reading):
        outline = outline_of(stage.belief, span)
        points = (list(map(scale.natural, outline.effects)), outline.densities)
        curve = hv.Curve(points, "effect", "density", label=stage.name)
        dash = "dashed" if stage.colour == "prior" else "solid"
        layers.append(_styled(curve, color=INK[stage.colour], line_dash=dash, line_width=2.5))
    return _framed(layers, scale, span, yaxis=None, ylim=(0, None))


def prior_map(reading: Reading) -> hv.Overlay:
    """Certainty runs from 0, open-minded, to 1, as the applet's slider does."""
    family, span, prior = reading.family, reading.plane.frame.guesses, reading.settings.prior
    scale = family.axis
    cells: dict[str, list[tuple[float, ...]]] = {}
    for step in range(MAP_ROWS):
        row = reading.plane.fine_row((step + 0.5) / MAP_ROWS, reading.settings)
        for each in stretches_of(row):
            left, right = (scale.natural(value_along(span, end)) for end in (each.low, each.high))
            box = (left, step / MAP_ROWS, right, (step + 1) / MAP_ROWS)
            cells.setdefault(each.verdict, []).append(box)
    corners = ["effect", "certainty", "right", "top"]
    layers = [
        _styled(
            hv.Rectangles(boxes, corners, label=verdict_name(reading.finding, verdict)),
            color=INK[verdict],
            line_color=INK[verdict],
            show_legend=True,
        )
        for verdict, boxes in cells.items()
    ]
    study = family.study_point()
    for stage, held in zip(stages_of(reading), (prior, study, family.updated(prior)), strict=True):
        place = [(scale.natural(held.centre), height_of(family, held.information))]
        point = hv.Points(place, corners[:2], label=stage.name)
        layers.append(_styled(point, color=INK[stage.colour], size=11))
    name = f"best guess ({axis_name(scale)})"
    return _framed(layers, scale, span, xlabel=name, ylim=(-0.03, 1.03), legend_position="right")


def forest(reading: Reading) -> hv.Overlay:
    scale, lines = reading.family.scale, reading.finding.forest
    if not lines:
        raise InputError("a forest plot needs pooled trials")
    span = span_around(scale, 1.05 * forest_reach(scale, lines), [])
    bars, points = [], []
    for row, line in enumerate(lines):
        median, low, high = map(scale.natural, (line.median, line.low, line.high))
        is_sum = line.share is None
        colour, size = INK["posterior" if is_sum else "study"], 5 + 14 * (line.share or 0.3) ** 0.5
        bars.append((low, row, high, row, colour))
        shape = "diamond" if is_sum else "square"
        points.append((median, row, line.name, line.share, colour, shape, size))
    layers = [
        _styled(hv.VLine(scale.natural(0)), color=INK["quiet"], line_width=1),
        _styled(hv.Segments(bars, ["effect", "row", "high", "end"], "colour"), color="colour"),
        _styled(
            hv.Points(points, ["effect", "row"], ["name", "share", "colour", "shape", "size"]),
            color="colour",
            marker="shape",
            size="size",
        ),
    ]
    return _framed(
        layers,
        scale,
        span,
        yticks=[(row, line.name) for row, line in enumerate(lines)],
        ylim=(-1, len(lines)),
        ylabel="",
        invert_yaxis=True,
        height=80 + 20 * len(lines),
    )


def _styled(element: Any, **style: Any) -> Any:
    return element.opts(**style, backend="bokeh")


def _framed(layers: list[Any], scale: Scale, span: Span, **own: Any) -> hv.Overlay:
    axis = Axis(scale, span, 0, 400)
    ticks = sorted(float(f"{scale.natural(x):.6g}") for x in axis.spaced_values(30))
    usual = {
        "xlim": (scale.natural(span.low), scale.natural(span.high)),
        "logx": scale.is_ratio,
        "xticks": [(tick, f"{tick:g}") for tick in ticks],
        "xlabel": axis_name(scale),
        "height": 340,
        "responsive": True,
        "shared_axes": False,
    }
    return _styled(hv.Overlay(layers), **usual | own)
