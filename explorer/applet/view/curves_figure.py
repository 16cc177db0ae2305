"""Prior, study and posterior as curves and interval bars, over the threshold's bands."""

from dataclasses import dataclass

from explorer.applet.reader.answer import chance_of_gain, gain_under, harm_size
from explorer.applet.reader.distributions import Distribution
from explorer.applet.reader.frame import Span
from explorer.applet.reader.reading import Reading
from explorer.applet.view.axis import Axis, axis_name
from explorer.applet.view.svg import (
    DASHED,
    Size,
    at,
    box_shape,
    figure,
    filled,
    label,
    marker,
    shortened,
    stroked,
    text_width,
)
from explorer.applet.words.effects import capitalised, interval_text
from explorer.applet.words.headline import chance_text, how_likely
from explorer.applet.words.sides import is_causal, side_label

CURVE_POINTS = 48
BAR_HEIGHT = 29
AXIS_HEIGHT = 50
ROOM_FOR_BARS = 230
BAND_LABEL_HEIGHT = 28


@dataclass(frozen=True, kw_only=True)
class Stage:
    name: str
    colour: str
    belief: Distribution


@dataclass(frozen=True, kw_only=True)
class Outline:
    effects: list[float]
    densities: list[float]


def stages_of(reading: Reading) -> list[Stage]:
    name = capitalised(reading.finding.evidence_name)
    if reading.settings.doubts is not None:
        name += ", with doubts"
    return [
        Stage(name="You, before", colour="prior", belief=reading.beliefs.before),
        Stage(name=name, colour="study", belief=reading.family.study()),
        Stage(name="You, after", colour="posterior", belief=reading.beliefs.after),
    ]


def outline_of(belief: Distribution, span: Span) -> Outline:
    """Points are spent where the belief lies, so that a narrow one is still smooth."""
    middle = belief.interval()
    low = max(span.low, middle.median - 2.3 * (middle.median - middle.low))
    high = min(span.high, middle.median + 2.3 * (middle.high - middle.median))
    if not low < high:
        return Outline(effects=[span.low, span.high], densities=[0, 0])
    step = (high - low) / CURVE_POINTS
    below = belief.cdf_along(low, high, CURVE_POINTS)
    effects = [low + (i + 0.5) * step for i in range(CURVE_POINTS)]
    effects[0], effects[CURVE_POINTS - 1] = low, high
    densities = [(below[i + 1] - below[i]) / step for i in range(CURVE_POINTS)]
    return Outline(effects=effects, densities=densities)


def curve_shapes(stages: list[Stage], axis: Axis, top: float, floor: float) -> str:
    outlines = [outline_of(stage.belief, axis.span) for stage in stages]
    tallest = max([max(outline.densities) for outline in outlines])
    # A wide prior alone should still look flat.
    stretch = (floor - top) / max(tallest, 2 / (axis.span.high - axis.span.low))
    shapes = ""
    for stage, outline in zip(stages, outlines):
        effects = outline.effects
        points = [
            at(axis.x(effects[i]), floor - stretch * outline.densities[i])
            for i in range(len(effects))
        ]
        if stage.colour == "posterior":
            base = [at(axis.x(effects[-1]), floor), at(axis.x(effects[0]), floor)]
            shapes += filled(points + base, stage.colour, 'fill-opacity="0.2"')
        width = 1.5 if stage.colour == "study" else 2.5
        shapes += stroked(points, stage.colour, width, DASHED if stage.colour == "prior" else "")
    return shapes


def band_shapes(reading: Reading, axis: Axis, floor: float) -> str:
    scale, settings = axis.scale, reading.settings
    worst, best = (axis.left, axis.right) if scale.sign > 0 else (axis.right, axis.left)
    gains = [-(harm_size(settings) or 0), settings.mcid or 0]
    gains = [
        gain_under(reading.beliefs.after, reading.family.scale, settings, each) for each in gains
    ]
    harm, benefit = axis.x(scale.at_gain(gains[0])), axis.x(scale.at_gain(gains[1]))
    size = "important" if is_causal(reading.finding) else "meaningfully"
    size = "" if settings.mcid is None else size
    bands = [
        (worst, harm, "some_harm", [size, side_label(reading.finding, True)]),
        (harm, benefit, "card", ["too small", "to matter"]),
        (benefit, best, "some_benefit", [size, side_label(reading.finding, False)]),
    ]
    shapes = ""
    for start, end, colour, lines in bands:
        shapes += box_shape(start, 0, end, floor, colour)
        name, middle = " ".join(lines).strip(), (start + end) / 2
        if text_width(name) < abs(end - start):
            shapes += label(middle, 14, name, "middle", "text")
        elif max([text_width(line) for line in lines]) < abs(end - start):
            shapes += label(middle, 12, lines[0], "middle", "text")
            shapes += label(middle, 24, lines[1], "middle", "text")
    for x in [harm, benefit]:
        shapes += stroked([at(x, 0), at(x, floor)], "quiet", 0.7)
    zero = axis.x(scale.no_effect)
    ends = [at(zero, BAND_LABEL_HEIGHT), at(zero, floor)]
    return shapes + stroked(ends, "quiet", 1, 'stroke-dasharray="1 3"')


def stage_label(reading: Reading, stage: Stage, width: float) -> str:
    if reading.finding.withheld != "":
        return stage.name
    benefit = chance_of_gain(stage.belief, reading.family.scale, 0)
    is_harm = benefit < 0.335
    side, chance = side_label(reading.finding, is_harm), 1 - benefit if is_harm else benefit
    text = f"{stage.name}: {side} {how_likely(reading, chance)}"
    if text_width(text) > 1.15 * width:
        return f"{stage.name}: {side} {chance_text(reading, chance)}"
    return text


def bar_shapes(reading: Reading, stage: Stage, axis: Axis, top: float) -> str:
    middle, y = stage.belief.interval(), top + 22
    text = stage_label(reading, stage, axis.right - axis.left)
    shapes = label(axis.left, top + 13, text, "start", stage.colour)
    ends = [at(axis.x(middle.low), y), at(axis.x(middle.high), y)]
    shapes += stroked(ends, stage.colour, 2.5, DASHED if stage.colour == "prior" else "")
    for end in [middle.low, middle.high]:
        x = axis.x(end)
        # An arrowhead says that the interval runs on past the plot.
        back = 0 if axis.holds(end) else 6 if x == axis.left else -6
        shapes += stroked([at(x + back, y - 4), at(x, y), at(x + back, y + 4)], stage.colour, 1.5)
    if axis.holds(middle.median):
        shapes += marker(axis.x(middle.median), y, 4.5, stage.colour)
    return shapes


def curves_figure(reading: Reading, size: Size, prior_only: bool = False) -> str:
    scale, stages = reading.family.scale, stages_of(reading)[: 1 if prior_only else 3]
    axis = Axis(scale, reading.plane.frame.effects, 12, size.width - 12)
    baseline = size.height - AXIS_HEIGHT
    # Where it must share a phone's screen with the sliders, only the last bar is drawn.
    bars = stages if size.height >= ROOM_FOR_BARS else stages[-1:]
    floor = baseline - BAR_HEIGHT * len(bars) - 4
    shapes = [
        band_shapes(reading, axis, floor),
        curve_shapes(stages, axis, BAND_LABEL_HEIGHT, floor),
    ]
    for i, stage in enumerate(bars):
        shapes.append(bar_shapes(reading, stage, axis, floor + 2 + i * BAR_HEIGHT))
    name = shortened(axis_name(scale), size.width)
    shapes.append(axis.ticks(baseline) + axis.directions(reading.finding, baseline + 46))
    shapes.append(label(size.width / 2, baseline + 31, name, "middle", "quiet"))
    said = [f"{stage.name}: {interval_text(scale, stage.belief.interval())}" for stage in stages]
    return figure(size, f"{capitalised(axis_name(scale))}. {'. '.join(said)}.", shapes)
