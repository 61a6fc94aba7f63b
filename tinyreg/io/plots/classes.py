"""A picture of a classifier with its data: a curve, regions or a table, as its features allow.

>>> from tinyreg import softmax_regression
>>> x, labels = [1, 2, 8, 9], ["a", "a", "b", "b"]
>>> samples = Samples(None, [x], range(4), labels)
>>> "probability of b" in draw_classes(softmax_regression(x, labels), samples)
True
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...errors import within_floats
from ...inputs.features import indicator
from ...inputs.samples import Samples
from ...models.classifier import Classifier
from ...stats.metrics import confusion_matrix
from ...textbook.vectors import Vector
from .fits import CURVE_POINTS, are_powers, axis_name, evenly_spaced, powers
from .svg import BLUE, COLOURS, Axes, Plot
from .ticks import Axis, linear_axis

CELLS = 160  # the regions are drawn as so many cells across, and so many down
MOST_COUNTS = 15  # past this many classes, a confusion matrix has no room for its numbers


@within_floats("a value to plot")
def draw_classes(model: Classifier, samples: Samples) -> Plot:
    """The probability curve for one feature, the regions for two, or else the confusion matrix."""
    if len(model.classes) <= len(COLOURS):
        if are_powers(samples.columns):
            return _curves(model, list(map(float, samples.columns[0])), samples.y)
        if len(samples.columns) == 2:
            return _regions(model, samples)
    return _confusion(model, confusion_matrix(samples.y, model.classes_for(samples.columns)))


def _curves(model: Classifier, x: Vector, labels: Vector) -> Plot:
    along = evenly_spaced(min(x), max(x), CURVE_POINTS)
    curves = list(zip(*model.probabilities_of(powers(along, len(model.names)))))
    title, x_name = f"The probability of each {model.target}", axis_name(model, 0)
    if len(model.classes) == 2:
        axes, second = Axes(linear_axis(x), linear_axis([0, 1])), model.classes[1]
        marks = [axes.dots(x, indicator(labels, second)), axes.line(along, curves[1])]
        return axes.plot(title, x_name, f"probability of {second}", marks)
    # Each class's rows lie on a line of their own, below the curves.
    heights = [-0.04 * k for k in range(1, len(curves) + 1)]
    axes = Axes(_with_room_for_legend(linear_axis(x)), linear_axis([heights[-1], 1]))
    marks = []
    for each, curve, height, colour in zip(model.classes, curves, heights, COLOURS):
        own = _of_class(x, labels, each)
        marks += [axes.dots(own, [height] * len(own), colour), axes.line(along, curve, colour)]
    return axes.plot(title, x_name, "probability", [*marks, _legend(axes, model)])


def _regions(model: Classifier, samples: Samples) -> Plot:
    a, b = (list(map(float, column)) for column in samples.columns)
    axes = Axes(_with_room_for_legend(linear_axis(a)), linear_axis(b))
    marks = list(_shading(model, axes))
    for each, colour in zip(model.classes, COLOURS):
        own = _of_class(a, samples.y, each), _of_class(b, samples.y, each)
        marks.append(axes.dots(*own, colour))
    names = axis_name(model, 0), axis_name(model, 1)
    return axes.plot(f"The predicted {model.target}", *names, [*marks, _legend(axes, model)])


def _shading(model: Classifier, axes: Axes) -> Iterator[str]:
    """A grid of cells in the colours of their classes. Neighbours in a row share one box."""
    across = list(map(float, evenly_spaced(axes.x.low, axes.x.high, CELLS)))
    up = list(map(float, evenly_spaced(axes.y.low, axes.y.high, CELLS)))
    centres = [(left + right) / 2 for left, right in zip(across, across[1:])]
    colours = dict(zip(model.classes, COLOURS))
    for bottom, top in zip(up, up[1:]):
        start = 0
        for each, run in groupby(model.classes_for([centres, [(bottom + top) / 2] * CELLS])):
            end = start + len(list(run))
            yield axes.box([across[start], across[end]], [bottom, top], colours[each], 0.16)
            start = end


def _confusion(model: Classifier, counts: dict[Any, dict[Any, int]]) -> Plot:
    k = len(counts)
    ticks = [(j + 0.5, str(each)[:16]) for j, each in enumerate(counts)]
    few = ticks[:: 1 + k // MOST_COUNTS]
    axes, marks = Axes(Axis(0, k, ticks), Axis(k, 0, few)), []
    for i, row in enumerate(counts.values()):
        total = sum(row.values())
        for j, count in enumerate(row.values()):
            if count:
                marks.append(axes.box([j, j + 1], [i, i + 1], BLUE, 0.1 + 0.5 * count / total))
            if k <= MOST_COUNTS:
                marks.append(axes.label(j + 0.5, i + 0.5, f"{count:,}"))
    names = f"predicted {model.target}", f"actual {model.target}"
    return axes.plot("The confusion matrix", *names, marks, grid=False)


def _of_class(values: Vector, labels: Vector, each: Any) -> Vector:
    return [value for value, label in zip(values, labels) if label == each]


def _with_room_for_legend(axis: Axis) -> Axis:
    return linear_axis([axis.low, axis.high + (axis.high - axis.low) / 5])


def _legend(axes: Axes, model: Classifier) -> str:
    return axes.legend(list(map(str, model.classes)))
