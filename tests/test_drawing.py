"""The lessons' drawing helper puts each mark where its numbers say."""

import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.drawing import LEGEND_HEIGHT, area, histogram, line, picture, sticks
from tinyreg.io.plots.svg import COLOURS


def drawn(marks, **options):
    """For each shape in the first colour, its points, in pixels from the top left corner."""
    root = ElementTree.XML(picture("title", "x", "y", marks, **options))
    shapes = [
        element.get("d") or element.get("points")
        for element in root.iter()
        if COLOURS[0] in (element.get("stroke"), element.get("fill")) and not element.text
    ]
    pairs = [re.findall(r"(-?[\d.]+),(-?[\d.]+)", shape) for shape in shapes]
    return [[(float(x), float(y)) for x, y in each] for each in pairs]


@given(st.lists(st.floats(-9, 9), min_size=1), st.sampled_from([0.25, 1, 3]))
def test_the_bars_of_a_histogram_have_an_area_of_one(values, width):
    bars = histogram(values, width).curves
    assert sum((max(x) - min(x)) * max(y) for x, y in bars) == pytest.approx(1)


def test_a_bar_covers_its_own_values():
    bars = sorted((min(x), max(x), max(y)) for x, y in histogram([-0.5, 1, 1.5, 1.9], 2).curves)
    assert bars == [(-2, 0, 1 / 8), (0, 2, 3 / 8)]


def test_an_area_is_closed_along_the_x_axis():
    assert area(([1, 2], [5, 6])).curves == [([1, 1, 2, 2], [0, 5, 6, 0])]


def test_sticks_are_vertical_and_in_proportion():
    [(x0, y0), (x1, y1)], [(x2, y2), (x3, y3)] = drawn({"a": sticks([(1, 0, 1), (2, 0, 3)])})
    assert x0 == x1 < x2 == x3 and y0 == y2
    assert y2 - y3 == pytest.approx(3 * (y0 - y1), abs=0.4)  # each is rounded to a tenth


def test_on_a_log_scale_equal_factors_are_equal_distances():
    [[(_, low), (_, middle), (_, high)]] = drawn({"a": line([0, 1, 2], [1, 10, 100])}, log=True)
    assert low > middle and low - middle == pytest.approx(middle - high, abs=0.2)


@pytest.mark.parametrize(("y", "log"), [(math.nan, False), (math.inf, False), (0, True)])
def test_a_point_with_no_place_on_the_axes_is_left_out(y, log):
    with_it, without = line([0, 1, 2], [1, 2, y]), line([0, 1], [1, 2])
    assert drawn({"a": with_it}, log=log) == drawn({"a": without}, log=log)


def test_a_range_decides_the_y_axis():
    [cut] = drawn({"a": line([0, 1, 2], [0, 1, 1000])}, y_range=(0, 1))
    [whole] = drawn({"a": line([0, 1], [0, 1])})
    assert [y for _, y in cut[:2]] == [y for _, y in whole]


def test_the_legend_hides_no_mark():
    [points] = drawn({"a": line([0, 1], [0, 1])})
    assert min(y for _, y in points) > LEGEND_HEIGHT


def test_a_name_stays_text():
    name = "<b>x² & y</b>"
    root = ElementTree.XML(picture("title", "x", "y", {name: line([0, 1], [0, 1])}))
    assert name in root.itertext()
