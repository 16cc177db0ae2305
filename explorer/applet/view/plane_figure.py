"""The map of priors: best guess across, certainty up, coloured by verdict."""

import math

from explorer.applet.reader.answer import VERDICTS
from explorer.applet.reader.frame import Span, height_of, share_of, value_along
from explorer.applet.reader.nearest import nearest_dissent
from explorer.applet.reader.plane import PlaneRow, stretches_of
from explorer.applet.reader.reading import Reading
from explorer.applet.reader.records import Prior
from explorer.applet.reader.solving import clamp
from explorer.applet.view.axis import Axis, axis_name
from explorer.applet.view.svg import (
    DASHED,
    Size,
    at,
    box_shape,
    dot,
    figure,
    filled,
    label,
    marker,
    shortened,
    stroked,
    text_width,
)
from explorer.applet.words.numbers import about
from explorer.applet.words.priors import dissent_sentence
from explorer.applet.words.sides import verdict_name

LINE_HEIGHT = 13


class PlaneCanvas:
    """Where things go. It also turns a pointer's position back into a place on the plane."""

    def __init__(self, reading: Reading, size: Size) -> None:
        self.family = reading.family
        margin = 12 if self.family.worth_of_information is None else 56
        self.across = Span(low=20, high=size.width - margin)
        self.up = Span(low=size.height - 50, high=16)
        self.axis = Axis(
            self.family.axis, reading.plane.frame.guesses, self.across.low, self.across.high
        )
        # What is already written, so that later labels can keep clear.
        self.taken: list[list[float]] = []

    def point(self, across: float, height: float) -> str:
        return at(value_along(self.across, across), value_along(self.up, height))

    def y(self, information: float) -> float:
        return value_along(self.up, height_of(self.family, information))

    def place_of(self, x: float, y: float) -> list[float]:
        return [clamp(share_of(self.across, x), 0, 1), clamp(share_of(self.up, y), 0, 1)]

    def is_free(self, x: float, y: float, width: float, height: float) -> bool:
        for box in self.taken:
            if abs(box[0] - x) < (box[2] + width) / 2 and abs(box[1] - y) < (box[3] + height) / 2:
                return False
        return True


def region_shapes(canvas: PlaneCanvas, rows: list[PlaneRow]) -> str:
    """Claims are painted in reverse order of precedence, so the verdict ends on top."""
    shapes = ""
    for verdict in reversed(VERDICTS):
        if verdict in rows[0].holds:
            left = [canvas.point(row.holds[verdict].low, row.height) for row in rows]
            right = [canvas.point(row.holds[verdict].high, row.height) for row in reversed(rows)]
            shapes += filled(left + right, verdict)
    for which in range(len(rows[0].masked)):
        spans = [row.masked[which] for row in rows]
        if max([span.high - span.low for span in spans]) > 1e-9:
            left = [canvas.point(row.masked[which].low, row.height) for row in rows]
            right = [canvas.point(row.masked[which].high, row.height) for row in reversed(rows)]
            shapes += filled(left + right, "unsettled")
    line: list[str] = []
    for i in range(len(rows)):
        across = rows[i].centre_line
        if across is not None:
            line.append(canvas.point(across, rows[i].height))
            # Where the line leaves the plane it stops, rather than run along the edge.
            if across == 0 or across == 1:
                shapes += stroked(line, "quiet", 1.2, DASHED) if len(line) > 2 else ""
                line = line[-1:]
    return shapes + stroked(line, "quiet", 1.2, DASHED)


def name_lines(name: str) -> list[str]:
    words = name.split(" ")
    first = math.ceil(len(words) / 2)
    return [" ".join(words[:first]), " ".join(words[first:])]


def region_names(reading: Reading, canvas: PlaneCanvas, rows: list[PlaneRow], key_y: float) -> str:
    """Each region is named where it has most room. Those with none go in a key below."""
    stretches = [stretches_of(row) for row in rows]
    width = canvas.across.high - canvas.across.low
    reach = math.ceil(LINE_HEIGHT * (len(rows) - 1) / (canvas.up.low - canvas.up.high))
    shapes, key_x = "", 2.0
    for verdict in VERDICTS:
        spans = [[each for each in row if each.verdict == verdict] for row in stretches]
        name = verdict_name(reading.finding, verdict)
        lines, best, best_room = name_lines(name), [0.0, 0.0], 0.0
        needed = 0.9 * max([text_width(line) for line in lines])
        for i in range(reach, len(rows) - reach):
            near = [spans[i - reach], spans[i], spans[i + reach]]
            if min([len(each) for each in near]) > 0:
                low = max([each[0].low for each in near])
                high = min([each[0].high for each in near])
                room, y = width * (high - low), value_along(canvas.up, rows[i].height)
                x = value_along(canvas.across, (low + high) / 2)
                if room > max(needed, best_room + 0.01) and canvas.is_free(x, y, needed, 26):
                    best, best_room = [x, y], room
        has_room_in_key = key_x + 0.92 * text_width(name) < canvas.across.high + 40
        if best_room > 0:
            shapes += label(best[0], best[1] - 2, lines[0], "middle", "text")
            shapes += label(best[0], best[1] - 2 + LINE_HEIGHT, lines[1], "middle", "text")
        elif max([len(each) for each in spans]) > 0 and has_room_in_key:
            edge = 'stroke="#888" stroke-width="0.7"'
            shapes += box_shape(key_x, key_y - 9, key_x + 10, key_y + 1, verdict, edge)
            shapes += label(key_x + 13, key_y, name, "start", "quiet", 'font-size="11"')
            key_x += 0.92 * text_width(name) + 28
    return shapes


def point_shapes(canvas: PlaneCanvas, prior: Prior, name: str, colour: str) -> str:
    x, y = canvas.axis.x(prior.centre), canvas.y(prior.information)
    radius = 7 if colour == "prior" else 5
    shapes = dot(x, y, radius + 1, "paper") + marker(x, y, radius, colour)
    return shapes + point_label(canvas, x, y, name, colour, radius)


def point_label(
    canvas: PlaneCanvas, x: float, y: float, name: str, colour: str, radius: int
) -> str:
    width = text_width(name)
    offset = radius + 5 + width / 2
    for right, down in [(offset, 0), (-offset, 0), (0, -radius - 12), (0, radius + 14)]:
        middle, level = x + right, min(y + down, canvas.up.low - 8)
        inside = canvas.across.low < middle - width / 2 and middle + width / 2 < canvas.across.high
        if inside and canvas.is_free(middle, level, width, 12):
            canvas.taken.append([middle, level, width, 12])
            return label(middle, level + 4, name, "middle", colour, 'font-weight="600"')
    return ""


def certainty_axes(canvas: PlaneCanvas, size: Size) -> str:
    family, middle = canvas.family, (canvas.up.low + canvas.up.high) / 2
    turned = f'transform="rotate(-90 12 {middle:.1f})"'
    shapes = label(12, middle, "unsure  →  certain", "middle", "quiet", turned)
    if family.worth_of_information is None:
        return shapes
    shapes += label(size.width - 2, 10, f"worth in {family.worth_noun}", "end", "quiet")
    last = canvas.up.low + 12
    for power in range(20):
        worth = (3 if power % 2 == 1 else 1) * math.pow(10, power // 2)
        y, x = canvas.y(worth / family.worth_of_information), canvas.across.high
        if last - y > 20 and canvas.up.high + 6 < y and y < canvas.up.low:
            text = about(worth) if worth < 1e6 else f"{about(worth / 1e6)} M"
            shapes += stroked([at(x, y), at(x + 4, y)], "quiet", 1)
            shapes += label(x + 6, y + 4, text, "start", "quiet")
            last = y
    return shapes


def plane_frame(canvas: PlaneCanvas, size: Size) -> str:
    corners = [canvas.point(step[0], step[1]) for step in [[0, 0], [0, 1], [1, 1], [1, 0]]]
    name = shortened(f"best guess ({axis_name(canvas.family.axis)})", size.width)
    middle = value_along(canvas.across, 0.5)
    return (
        stroked(corners, "rule", 1)
        + canvas.axis.ticks(canvas.up.low)
        + label(middle, canvas.up.low + 31, name, "middle", "quiet")
        + certainty_axes(canvas, size)
    )


def dots_key(reading: Reading, others: list[Prior]) -> str:
    count = len([other for other in others if other.family == reading.settings.prior.family])
    if count < 2:
        return "" if count == 0 else "The small dot is one other person's prior, from a classroom."
    return f"The small dots are {count} other people's priors, given in a classroom."


def plane_figure(
    reading: Reading, size: Size, others: list[Prior], prior_only: bool, neutral: bool = False
) -> str:
    """`others` are other people's priors, drawn as small dots. A `neutral` map says no "you"."""
    canvas, family, prior = PlaneCanvas(reading, size), reading.family, reading.settings.prior
    crowd = [
        dot(canvas.axis.x(other.centre), canvas.y(other.information), 3, "prior", 'opacity="0.45"')
        for other in others
        if other.family == prior.family
    ]
    if prior_only:
        you = point_shapes(canvas, prior, "you", "prior")
        return figure(size, "Your prior on the map", [plane_frame(canvas, size), you])
    study = family.study_point()
    after = family.updated(prior)
    for each in [prior, study, after]:
        canvas.taken.append([canvas.axis.x(each.centre), canvas.y(each.information), 14, 14])
    marks = [
        point_shapes(canvas, study, reading.finding.evidence_name.split(" ")[-1], "study"),
        point_shapes(canvas, after, "posterior" if neutral else "after", "posterior"),
        point_shapes(canvas, prior, "main prior" if neutral else "you", "prior"),
    ]
    rows = [line.row(reading.settings) for line in reading.plane.lines()]
    shapes = [region_shapes(canvas, rows), plane_frame(canvas, size), "".join(crowd)]
    shapes.append(region_names(reading, canvas, rows, size.height - 4))
    more = "“All the numbers” gives it as a table."
    more = dissent_sentence(reading, nearest_dissent(reading)) if neutral else more
    description = f"Map of priors, coloured by verdict. {more}"
    return figure(size, description, shapes + marks)
