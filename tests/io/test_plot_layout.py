"""Every part of a plot can be read: its frame, its ticks, its names and its legend."""

import math
from itertools import combinations

import pytest

from tests.io.pictures import Picture, labels
from tinyreg import DataError, fit, normal_equation, softmax_regression
from tinyreg.io import plot_fit, plot_losses, plot_residuals


def diagonal(values, name="x"):
    """The picture of y = x at these values."""
    return Picture(plot_fit(normal_equation({name: [0, 1]}, [0, 1]), {name: values}, values))


def long_classes():
    X, classes = [[0, 0, 1], [9, 9, 2]], ["a" * 40, "b" * 40]
    return Picture(plot_fit(softmax_regression(X, classes, steps=1), X, classes))


PICTURES = {
    "short labels": lambda: diagonal([0, 3]),
    "long labels": lambda: diagonal([10**12, 10**12 + 30]),
    "longest labels": lambda: diagonal([-(10**15), -(10**15) + 30]),
    "a long name": lambda: diagonal([0, 3], name="n" * 200),
    "long classes": long_classes,
    "a log scale": lambda: Picture(plot_losses([1000, 0.001])),
}


@pytest.fixture(scope="module", params=PICTURES)
def picture(request):
    return PICTURES[request.param]()


def test_every_text_is_in_the_picture_and_covers_nothing(picture):
    places = [picture.frame, *(text.place for text in picture.outside)]
    assert all(map(picture.whole.holds, places))
    assert not any(a.overlaps(b) for a, b in combinations(places, 2))


def test_the_title_and_the_names_are_centred(picture):
    across, down = picture.frame.centre
    assert picture.title.place.centre[0] == picture.whole.centre[0]
    assert picture.x_name.place.centre[0] == across
    assert picture.y_name.place.centre[1] == down


def test_each_label_is_next_to_its_tick(picture):
    for pixel, label in picture.x_ticks:
        assert label.place.centre[0] == pytest.approx(pixel)
        assert label.place.bottom - picture.frame.bottom == 19
    for pixel, label in picture.y_ticks:
        assert label.place.bottom == pytest.approx(pixel + 4)  # which centres its digits
        assert picture.frame.left - label.place.right == 8


def test_every_plot_has_one_size_and_its_title_and_names_in_the_same_places(picture):
    whole, frame = picture.whole, picture.frame
    assert (whole.right - whole.left, whole.bottom - whole.top) == (640, 420)
    assert (frame.top - whole.top, whole.bottom - frame.bottom) == (44, 56)
    assert frame.top - picture.title.place.bottom == 16
    assert picture.x_name.place.bottom - frame.bottom == 42
    assert picture.y_name.place.right - whole.left == 22


# A digit is given 7.5 pixels. On the left are a label and 44 pixels for the name of the axis.
# On the right are half a label and 4 pixels, or at least 28.
@pytest.mark.parametrize(
    ("x", "y", "margins"),
    [
        ([10, 16], [10, 16], (59, 28)),
        ([10**12, 10**12 + 30], [1000, 1006], (74, 53)),
        ([10**15, 10**15 + 30], [10, 16], (60, 64)),  # Half a label needs more on the left too.
    ],
)
def test_the_margins_at_the_sides_grow_with_the_labels(x, y, margins):
    picture = Picture(plot_fit(normal_equation(x, y), x, y))
    assert (-picture.whole.left, picture.whole.right - picture.frame.right) == margins


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 3], "0 0.5 1 1.5 2 2.5 3"),
        ([0, 6.4], "0 1 2 3 4 5 6"),  # With 4% more at each end, the axis is 6.9 long.
        ([0, 6.5], "0 2 4 6"),  # This axis is 7.02 long.
        ([0, 12.9], "0 2 4 6 8 10 12"),
        ([0, 13], "0 5 10"),
        ([0, 33], "0 10 20 30"),
        ([-13, 0], "-10 -5 0"),
        ([0, 4e7], "0 10000000 20000000 30000000 40000000"),
        ([0, 4e8], "0 1e+8 2e+8 3e+8 4e+8"),
        ([0, 4e-7], "0 1e-7 2e-7 3e-7 4e-7"),
    ],
)
def test_ticks_take_the_least_round_step_of_which_at_most_seven_fit(values, expected):
    picture = diagonal(values)
    assert labels(picture.y_ticks) == labels(picture.x_ticks) == expected.split()


def test_long_labels_are_thinned_only_where_they_stand_side_by_side():
    picture = diagonal([10**12, 10**12 + 30])
    assert labels(picture.y_ticks) == [str(10**12 + k) for k in range(0, 31, 5)]
    assert labels(picture.x_ticks) in (labels(picture.y_ticks)[::2], labels(picture.y_ticks)[::3])


@pytest.mark.parametrize(
    ("values", "ends"),
    [([5, 30], (4, 31)), ([55], (49.5, 60.5)), ([-55], (-60.5, -49.5)), ([0], (-1, 1))],
)
def test_an_axis_has_the_same_room_at_both_ends(values, ends):
    picture = diagonal(values)
    assert (picture.x(0), picture.x(picture.frame.right)) == pytest.approx(ends, abs=0.01)


@pytest.mark.parametrize("value", [1.0, -1.0, 1e300])
def test_neighbouring_floats_are_drawn_apart_and_inside_the_frame(value):
    picture = diagonal([value, math.nextafter(value, math.inf)])
    (a, _), (b, _) = picture.dots[0].pixels
    assert 0 < a < b - 10 < b < picture.frame.right


@pytest.mark.parametrize(
    ("losses", "expected"),
    [
        ([1], "0.5 1 2"),
        ([0], "0.5 1 2"),
        ([100, 1], "1 2 5 10 20 50 100"),
        ([300, 1], "1 10 100"),
        ([1e4, 1], "1 10 100 1000 1e4"),
        ([1, 1e-4], "1e-4 0.001 0.01 0.1 1"),
        ([1e6, 1e-6], "1e-6 1e-4 0.01 1 100 1e4 1e6"),
        ([1e31, 1e7], "1e10 1e15 1e20 1e25 1e30"),
        ([1e24, 0.1], "1 1e5 1e10 1e15 1e20 1e25"),  # The axis ends at exactly 1e25.
        ([3e5, 1.5e4], "2e4 5e4 1e5 2e5"),
    ],
)
def test_a_log_axis_has_powers_of_ten_and_if_it_is_short_twos_and_fives(losses, expected):
    assert labels(Picture(plot_losses(losses)).y_ticks) == expected.split()


@pytest.mark.parametrize(("steps", "last"), [(1, 5), (5, 5), (6, 6), (25, 25)])
def test_the_axis_of_steps_runs_from_zero_to_the_longest_run_or_to_five(steps, last):
    picture = Picture(plot_losses({"short": [1], "long": [1] * (steps + 1)}))
    ends = picture.x(0), picture.x(picture.frame.right)
    assert ends == pytest.approx((-0.04 * last, 1.04 * last), abs=0.01)


def test_a_loss_of_zero_lies_on_the_bottom_edge():
    picture = Picture(plot_losses([10, 1, 0]))
    assert picture.lines[0].pixels[-1][1] == picture.frame.bottom


@pytest.mark.parametrize("names", [["a"], [*"abcdef"], ["short", "a much longer name"], ["n" * 99]])
def test_the_legend_names_each_line_in_its_colour_in_the_top_right_corner(names):
    picture = Picture(plot_losses({name: [2, 1] for name in names}))
    (legend,), places = picture.legends, [text.place for text in picture.inside]
    assert [text.words[:20] for text in picture.inside] == [name[:20] for name in names]
    assert [text.colour for text in picture.inside] == [line.colour for line in picture.lines]
    assert len({line.colour for line in picture.lines}) == len(names)
    assert picture.frame.holds(legend) and all(map(legend.holds, places))
    assert legend.top == picture.frame.right - legend.right == 4
    # Each name has a row of 18 pixels, and a bold letter is given 8.25. The rest is padding.
    assert legend.bottom - legend.top == 18 * len(names) + 8
    assert legend.right - legend.left == round(
        8.25 * max(len(t.words) for t in picture.inside) + 16
    )
    for row, place in enumerate(places, 1):
        assert (legend.right - place.right, place.bottom - legend.top) == (8, 18 * row - 1)


def test_a_run_without_a_name_has_no_legend():
    picture = Picture(plot_losses([2, 1]))
    assert picture.legends == picture.inside == []


def test_a_seventh_run_is_refused():
    with pytest.raises(DataError, match=r"\b7\b.*\b6\b"):
        plot_losses({name: [2, 1] for name in "abcdefg"})


@pytest.mark.parametrize(("letters", "shown"), [(30, "n" * 30), (31, "n" * 29 + "…")])
def test_only_a_name_that_is_too_long_is_cut(letters, shown):
    assert Picture(plot_losses({"n" * letters: [1]})).inside[0].words == shown


def test_an_axis_of_dates_says_from_which_day_it_counts():
    data = {"day": ["2024-03-02", "2024-03-01", "2024-03-09"], "cost": [1, 2, 4]}
    model = fit("cost ~ day", data)
    picture = Picture(plot_fit(model, data))
    assert "day" in picture.x_name.words and "2024-03-01" in picture.x_name.words
    assert picture.y_name.words == "cost"
    assert "cost" in Picture(plot_residuals(model, data)).x_name.words


def test_a_long_title_axis_name_or_class_is_cut_to_the_room_that_it_has():
    name = "n" * 99
    picture = Picture(plot_fit(fit(f"{name} ~ x", data := {name: [1, 2], "x": [0, 1]}), data))
    assert (len(picture.title.words), len(picture.y_name.words)) == (70, 45)
    assert labels(long_classes().y_ticks) == ["a" * 16, "b" * 16]


def test_an_axis_may_be_as_long_as_a_float_can_say_with_its_room():
    # The largest float is 1.797e308, and the room adds 8%.
    assert len(diagonal([-0.83e308, 0.83e308]).x_ticks) > 1
    assert len(diagonal([1e308, 1.5e308]).x_ticks) > 1
    with pytest.raises(DataError, match="floats"):
        diagonal([-0.84e308, 0.84e308])
