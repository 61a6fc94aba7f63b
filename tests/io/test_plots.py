"""Plots are well-formed SVG, with each mark where its value belongs."""

import math
import random
import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import (
    DataError,
    ShapeError,
    gradient_descent,
    logistic_regression,
    mean_squared_error,
    normal_equation,
    polynomial_features,
    softmax_regression,
)
from tinyreg.io import plot_descent, plot_fit, plot_losses, plot_residuals
from tinyreg.io.plots.descent import contours
from tinyreg.io.plots.ticks import linear_axis, log_axis

SVG = "{http://www.w3.org/2000/svg}"
x, y = [0, 1, 2, 3], [1, 0, 4, 9]


def texts(plot):
    return [element.text for element in ElementTree.fromstring(plot).iter(SVG + "text")]


def marks(plot):
    """The points of each mark, in the data's units: read off the ticks, as a person would."""
    root = ElementTree.fromstring(plot)
    grid = list(root.find(SVG + "g"))
    ticks = {"v": [], "h": []}
    for line, label in zip(grid, grid[1:]):
        if found := re.fullmatch(r"M(\S+) (\S+?)([vh])\d+", line.get("d", "")):
            ticks[found[3]].append((float(found[1]) + float(found[2]), float(label.text)))

    def value(pixel, direction):
        (p, a), *_, (q, b) = ticks[direction]
        return a + (b - a) * (float(pixel) - p) / (q - p)

    paths = [path.get("d") for path in grid[-1].iter(SVG + "path")]
    pairs = [re.findall(r"(-?[\d.]+)[ ,](-?[\d.]+)", path) for path in paths]
    return [[(value(a, "v"), value(b, "h")) for a, b in path] for path in pairs]


def near(points, expected):
    """To within a pixel, which in these plots is under 0.04."""
    return len(points) == len(expected) and max(map(math.dist, points, expected)) < 0.04


def test_one_feature_shows_the_data_and_the_line():
    dots, line = marks(plot_fit(normal_equation(x, y), x, y))
    assert near(dots, list(zip(x, y)))
    assert near([line[0], line[-1]], [(0, -0.7), (3, 7.7)])


def test_a_polynomial_shows_its_curve():
    X = polynomial_features(x, 2)
    _, curve = marks(plot_fit(normal_equation(X, [0, 1, 4, 9]), X, [0, 1, 4, 9]))
    assert len(curve) > 100
    assert near(curve, [(a, a * a) for a, _ in curve])


def test_several_features_show_predicted_against_actual():
    X = [[0, 0], [1, 0], [0, 1], [1, 1]]
    plot = plot_fit(normal_equation(X, [0, 0, 0, 4]), iter(X), iter([0, 0, 0, 4]))
    assert near(marks(plot)[0], [(0, -1), (0, 1), (4, 3)])
    assert {"actual y", "predicted y"} <= set(texts(plot))


def test_residuals_are_actual_minus_predicted():
    dots, _ = marks(plot_residuals(normal_equation(x, y), x, y))
    assert near(dots, [(-0.7, 1.7), (2.1, -2.1), (4.9, -0.9), (7.7, 1.3)])


def test_losses_that_fall_tenfold_lie_on_a_straight_line():
    plot = plot_losses({"quick": [100, 10, 1, 0.1], "to zero": [1, 0]})
    heights = [height for _, height in marks(plot)[0]]
    drops = [a - b for a, b in zip(heights, heights[1:])]
    assert drops == pytest.approx([99.9 / 3] * 3, rel=0.01)
    assert {"0.1", "1", "10", "100", "quick", "to zero"} <= set(texts(plot))


def test_descent_is_drawn_from_its_start_towards_the_least_loss():
    plot = plot_descent([1, -1], [3, -1], learning_rate=0.25, steps=2, start=[5, 0])
    *_, steps, best = marks(plot)
    assert near(steps, [(5, 0), (3, 1), (2, 1.5)])
    assert near(best, [(1, 2)])


@pytest.mark.parametrize("ridge", [0, 3])
def test_the_loss_is_the_same_all_along_a_contour(ridge):
    _, rings = contours(gradient_descent(x, y, ridge=ridge, steps=0), x, y, None)
    for ring in rings:
        losses = [
            mean_squared_error(y, [a + b * value for value in x]) + ridge * b * b / 4
            for a, b in zip(*ring)
        ]
        assert max(losses) == pytest.approx(min(losses), rel=1e-12)


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=3))
def test_ticks_are_round_distinct_and_on_the_axis(values):
    axis = linear_axis(values)
    assert axis.low < min(values) and max(values) < axis.high
    labels = [Decimal(label) for _, label in axis.ticks]
    assert [float(label) for label in labels] == [value for value, _ in axis.ticks]
    assert all(0 <= axis.share(value) <= 1 for value, _ in axis.ticks)
    (step,) = {b - a for a, b in zip(labels, labels[1:])}
    assert step.normalize().as_tuple().digits in [(1,), (2,), (5,)]


@given(st.lists(st.floats(-300, 300), min_size=1, max_size=3))
def test_a_log_axis_has_ticks_that_say_their_value(powers):
    ticks = log_axis(powers).ticks
    assert 2 <= len(ticks) <= 9
    assert all(math.log10(float(label)) == pytest.approx(at, abs=1e-9) for at, label in ticks)


def test_a_hundred_thousand_points_stay_small_and_keep_their_outlier():
    draw = random.Random(0).random
    xs, ys = ([draw() for _ in range(100_000)] + [1.5] for _ in range(2))
    plot = plot_fit(normal_equation(x, y), xs, ys)
    assert len(plot) < 150_000 and len(plot_losses(xs)) < 50_000
    assert near(marks(plot)[0][-1:], [(1.5, 1.5)])


def test_a_name_stays_text():
    name = '<script>&"é'
    X = {name + "\x00": x}
    plot = plot_fit(normal_equation(X, y), X, y)
    assert name + "\\x00" in texts(plot)
    assert "<script" not in plot


def test_a_plot_shows_in_a_notebook_and_saves(tmp_path):
    plot = plot_losses(softmax_regression(x, ["a", "a", "b", "b"]))
    plot.save(tmp_path / "losses.svg")
    assert (tmp_path / "losses.svg").read_text() == plot._repr_svg_() == plot


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot_losses(normal_equation(x, y)), "takes no steps"),
        (lambda: plot_losses([1, -1]), "log scale cannot show"),
        (lambda: plot_losses({}), "0 runs"),
        (lambda: plot_fit(x, y, normal_equation(x, y)), "Put the model first"),
        (lambda: plot_fit(normal_equation(x, y), x, y[1:]), "y ends after 3 rows"),
        (lambda: plot_fit(normal_equation(x, y), [0, 1], [-1e308, 1e308]), "range of floats"),
        (lambda: plot_descent(x, y, intercept=False), "room for two"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, message):
    with pytest.raises((DataError, ShapeError), match=message):
        draw()


def test_a_classifier_of_one_feature_shows_its_rows_and_its_probability():
    x, labels = [0, 0, 0, 1, 1, 1], [*"nnynyy"]
    dots, curve = marks(plot_fit(logistic_regression(x, labels), x, labels))
    assert near(dots, [(0, 0), (0, 1), (1, 0), (1, 1)])
    assert near([curve[0], curve[-1]], [(0, 1 / 3), (1, 2 / 3)])


def test_a_classifier_of_two_features_shows_each_class_in_its_own_colour():
    X, labels = [[0, 0], [2, 1], [1, 2]], [*"bca"]
    plot = plot_fit(softmax_regression(X, labels), X, labels)
    assert near([dot for (dot,) in marks(plot)[-3:]], [(1, 2), (0, 0), (2, 1)])
    assert texts(plot)[-3:] == [*"abc"]


def test_a_classifier_of_more_features_shows_its_confusion_matrix():
    X = [[0, 0, 1], [9, 9, 2]]
    plot = plot_fit(softmax_regression(X, [*"ab"]), [X[0], X[1], X[1], X[1]], [*"aaab"])
    assert texts(plot)[-4:] == ["1", "2", "0", "1"]


def test_a_classifier_has_no_residuals_and_no_colour_for_a_new_label():
    model = softmax_regression(x, [*"aabb"])
    with pytest.raises(DataError, match="Use plot_fit"):
        plot_residuals(model, x, [*"aabb"])
    with pytest.raises(DataError, match="'c' is not among the"):
        plot_fit(model, x, [*"aabc"])
