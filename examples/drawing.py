"""The lessons' own pictures: a few kinds of mark, drawn on the library's axes.

A picture takes its marks by name. Each name gets a colour, and a place in the legend:

    marks = {"the points": dots([1, 2, 3], [2, 4, 7]), "y = 2x": line([1, 3], [2, 6])}
    show(picture("A line through points", "x", "y", marks), "line.svg")
"""

from __future__ import annotations

import html
import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from tinyreg.io.plots.svg import COLOURS, Axes, Plot
from tinyreg.io.plots.ticks import linear_axis, log_axis
from tinyreg.textbook.vectors import Number, Vector

LEGEND_HEIGHT = 24  # in pixels
LEGEND_ROOM = 0.08  # the y axis is longer by this share, so that the legend hides no mark

Curve = tuple[Vector, Vector]  # the x and the y of some points


class Mark(NamedTuple):
    """Curves of one colour, and the function that turns a curve and its colour into SVG."""

    curves: list[Curve]
    draw: Callable[[Axes, Vector, Vector, str], str]


def dots(x: Vector, y: Vector) -> Mark:
    """A dot at each point."""
    return Mark([(x, y)], Axes.dots)


def line(x: Vector, y: Vector) -> Mark:
    """A line through the points, in their order."""
    return Mark([(x, y)], Axes.line)


def lines(x: Vector, ys: Iterable[Vector], width: float = 0.4) -> Mark:
    """A line for each y. They are thin, so that many can be seen at once."""
    return Mark([(x, y) for y in ys], partial(Axes.line, width=width))


def sticks(ends: Iterable[tuple[Number, Number, Number]]) -> Mark:
    """A vertical line for each (x, one end, the other end)."""
    return Mark([([x, x], [start, end]) for x, start, end in ends], Axes.line)


def area(*curves: Curve, opacity: float = 1) -> Mark:
    """Shading between each curve and the x axis."""
    outlines: list[Curve] = [([x[0], *x, x[-1]], [0, *y, 0]) for x, y in curves]
    return Mark(outlines, partial(_filled, opacity=opacity))


def histogram(values: Vector, width: float) -> Mark:
    """Bars of this width. A bar's area is the share of the values that fall within it."""
    counts = Counter(math.floor(value / width) for value in values)
    heights = {k: count / len(values) / width for k, count in counts.items()}
    tops = [([k * width, (k + 1) * width], [height, height]) for k, height in heights.items()]
    return area(*tops, opacity=0.35)


def evenly_spaced(low: float, high: float) -> list[float]:
    """Enough values from low to high to draw a smooth curve."""
    return [low + (high - low) * i / 200 for i in range(201)]


def picture(
    title: str,
    x_name: str,
    y_name: str,
    marks: dict[str, Mark],
    y_range: tuple[float, float] | None = None,
    log: bool = False,
) -> Plot:
    """The marks, drawn in order. The y axis holds them all, unless `y_range` cuts it short."""
    curves = {name: [_placed(c, log) for c in mark.curves] for name, mark in marks.items()}
    every_x = [value for each in curves.values() for x, _ in each for value in x]
    every_y = [value for each in curves.values() for _, y in each for value in y]
    if y_range:
        every_y = [math.log10(end) if log else end for end in y_range]
    low, high = min(every_y), max(every_y)
    y_axis = log_axis if log else linear_axis
    axes = Axes(linear_axis(every_x), y_axis([low, high + LEGEND_ROOM * (high - low)]))

    parts = []
    for k, (name, mark) in enumerate(marks.items()):
        parts += [mark.draw(axes, x, y, COLOURS[k]) for x, y in curves[name] if x]
    return axes.plot(title, x_name, y_name, [*parts, _legend(axes, marks)])


def _placed(curve: Curve, log: bool) -> Curve:
    """The points that have a place on the axes: nan has none, and on a log scale nor has 0."""
    least = 0 if log else -math.inf
    points = [(float(x), float(y)) for x, y in zip(*curve) if least < y < math.inf]
    return [x for x, _ in points], [math.log10(y) if log else y for _, y in points]


def _filled(axes: Axes, x: Vector, y: Vector, colour: str, opacity: float) -> str:
    corners = " ".join(f"{across:.1f},{down:.1f}" for across, down in axes.pixels(x, y))
    return f'<polygon points="{corners}" fill="{colour}" fill-opacity="{opacity}"/>'


def _legend(axes: Axes, names: Iterable[str]) -> str:
    """The names in one row along the top, where the library's corner would hide some marks."""
    words = "&#8195;".join(  # a wide space
        f'<tspan fill="{colour}">{html.escape(name)}</tspan>'
        for name, colour in zip(names, COLOURS)
    )
    ground = f'<rect x="1" width="{axes.width - 2}" height="{LEGEND_HEIGHT}" fill="#fff"/>'
    return f'{ground}<text x="{axes.width / 2}" y="17" font-weight="bold">{words}</text>'
