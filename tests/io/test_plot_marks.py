"""Each dot, line, box and contour of a plot lies where the data and the model put it."""

import math
from itertools import product

import pytest

from tests import oracle
from tests.io.pictures import Picture, labels
from tests.messages import integers_in, refusal
from tinyreg import fit, logistic_regression, normal_equation, softmax_regression
from tinyreg.io import plot_descent, plot_fit, plot_losses, plot_residuals

IDENTITY = normal_equation([0, 1], [0, 1])


def ends(line):
    return line._replace(pixels=[line.pixels[0], line.pixels[-1]])


# Lines


def test_a_curve_spans_the_data_and_stays_in_the_frame():
    x = [2, 4, 8]
    picture = Picture(plot_fit(normal_equation([0, 1], [1, 3]), x, [9, 10, 11]))
    (line,) = picture.lines
    assert picture.shows(ends(line), [(2, 5), (8, 17)])
    assert all(0 < down < picture.frame.bottom for _, down in line.pixels)


@pytest.mark.parametrize(("error", "name"), [(0, "x1"), (1e-12, "x1"), (1e-6, "actual y")])
def test_columns_are_drawn_as_a_curve_only_if_they_are_powers_but_for_rounding(error, name):
    X = [[x, x**2, x**3 * (1 + error)] for x in (0.1, 0.7, 1.3, 2.9, 300.1)]
    y = [1, 4, 2, 8, 5]
    assert Picture(plot_fit(normal_equation(X, y), X, y)).x_name.words == name


def test_the_data_take_the_first_colour_and_the_fit_the_second():
    first, second = Picture(plot_losses({"a": [1], "b": [1]})).lines
    picture = Picture(plot_fit(IDENTITY, [0, 1], [0, 1]))
    assert (picture.dots[0].colour, picture.lines[0].colour) == (first.colour, second.colour)


def test_residuals_have_a_line_at_zero_from_edge_to_edge():
    picture = Picture(plot_residuals(IDENTITY, [10, 35], [12, 40]))
    assert picture.shows(picture.dots[0], [(10, 2), (35, 5)])
    assert picture.shows(picture.lines[0], [(9, 0), (36, 0)])
    assert picture.y(picture.frame.bottom) == pytest.approx(-0.2, abs=0.01)


def test_predicted_against_actual_has_the_diagonal_from_corner_to_corner():
    X, y = [[0, 0], [1, 0], [0, 1], [1, 1]], [0, 0, 0, 4]
    picture = Picture(plot_fit(normal_equation(X, y), X, y))
    assert picture.lines[0].pixels == [(0, picture.frame.bottom), (picture.frame.right, 0)]
    assert (picture.x_name.words, picture.y_name.words) == ("actual y", "predicted y")
    assert picture.has_grid


def test_a_plot_leaves_out_the_rows_that_the_fit_left_out():
    data = {"x": [1, 2, 3, 4, 5], "w": [1, 3, 2, 0, 1], "y": [2, None, 5, 1, 11]}
    picture = Picture(plot_fit(fit("y ~ x", data, weights="w", drop_missing=True), data))
    assert picture.shows(picture.dots[0], [(1, 2), (3, 5), (5, 11)])


@pytest.mark.parametrize(("rows", "dots"), [(4999, 5), (5000, 3), (5001, 3)])
def test_dots_in_one_pixel_are_merged_and_in_a_crowd_near_ones_too(rows, dots):
    # A unit is about 5 pixels across and 3 up. The point (50, 50) is in the middle of the frame.
    points = [(0, 0), (100, 100), (50.1, 49.9), (50.11, 49.89), (50.4, 49.9), (50.1, 49.4)]
    x, y = zip(*points, *[(0, 0)] * (rows - len(points)))
    assert len(Picture(plot_fit(IDENTITY, x, y)).dots[0].pixels) == dots


def test_a_long_line_keeps_its_ends_and_its_spikes_and_a_few_points_in_each_pixel():
    losses = [10 + step % 7 / 100 for step in range(5000)]
    losses[1234], losses[3456], losses[-1] = 100, 1, 10.03
    picture = Picture(plot_losses(losses))
    pixels, (bottom, *_, top) = picture.lines[0].pixels, picture.y_ticks
    lowest, highest = (pick(pixels, key=lambda pixel: pixel[1]) for pick in (max, min))
    assert (lowest[1], highest[1]) == (bottom.pixel, top.pixel)
    steps = [picture.x(across) for across, _ in (pixels[0], highest, lowest, pixels[-1])]
    assert steps == pytest.approx([0, 1234, 3456, 4999], abs=1.5)
    assert len(pixels) <= 4 * picture.frame.right
    assert all(abs(b - a) <= 1 for (a, _), (b, _) in zip(pixels, pixels[1:]))


# Classes


def test_each_class_has_its_curve_and_below_the_curves_a_row_of_its_own_dots():
    x, classes = [0, 1, 4, 5, 8, 10], [*"aabbcc"]
    model = softmax_regression(x, classes, steps=5)
    picture = Picture(plot_fit(model, x, classes))
    heights = [picture.points(dots)[0][1] for dots in picture.dots]
    assert heights == pytest.approx([heights[0] * k for k in (1, 2, 3)], abs=0.01)
    assert -0.06 < heights[0] < -0.02
    for k, (dots, line) in enumerate(zip(picture.dots, picture.lines)):
        assert picture.shows(dots, [(value, heights[k]) for value in x[2 * k : 2 * k + 2]])
        first, last = (row[k] for row in model.probabilities([0, 10]))
        assert picture.shows(ends(line), [(0, first), (10, last)])
        assert dots.colour == line.colour == picture.inside[k].colour
    room_above, room_below = picture.y(0) - 1, heights[-1] - picture.y(picture.frame.bottom)
    assert 0 < room_below == pytest.approx(room_above, abs=0.005)


def test_a_classifier_of_powers_is_drawn_against_the_column_itself():
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [*"nynyyn"]}
    model = fit("y ~ x + x^2", data)
    picture = Picture(plot_fit(model, data))
    assert picture.x_name.words == "x"
    assert picture.shows(picture.dots[0], [(x, y == "y") for x, y in zip(*data.values())])
    (_, first), *_, (_, last) = model.probabilities(data)
    assert picture.shows(ends(picture.lines[0]), [(1, first), (6, last)])


def test_a_classifier_of_no_features_gives_a_confusion_matrix():
    data = {"y": [*"nny"]}
    picture = Picture(plot_fit(fit("y ~ 1", data), data))
    assert [text.words for text in picture.inside] == ["2", "0", "1", "0"]


def test_the_data_keep_clear_of_the_legend():
    x, classes = [100, 105, 110], [*"abc"]
    picture = Picture(plot_fit(softmax_regression(x, classes, steps=1), x, classes))
    last_dot, _ = picture.dots[-1].pixels[0]
    assert 0.75 * picture.frame.right < last_dot < 0.8 * picture.frame.right
    assert last_dot < picture.legends[0].left


def test_a_probability_of_two_classes_is_drawn_from_zero_to_one():
    x, classes = [0, 0, 0, 1, 1, 1], [*"nnynyy"]
    picture = Picture(plot_fit(logistic_regression(x, classes), x, classes))
    assert labels(picture.y_ticks) == ["0", "0.2", "0.4", "0.6", "0.8", "1"]
    assert picture.y_name.words.split()[-1] == "y"


def test_regions_cover_the_frame_once_and_meet_on_the_boundary():
    X, classes = {"a": [10, 20], "b": [3, 4]}, ["low", "high"]
    picture = Picture(plot_fit(softmax_regression(X, classes, steps=3), X, classes))
    colours = {text.words: text.colour for text in picture.inside}
    assert (picture.x_name.words, picture.y_name.words) == ("a", "b")
    top = picture.frame.bottom
    for low, high in zip(picture.boxes[::2], picture.boxes[1::2]):
        assert (low.colour, high.colour) == (colours["low"], colours["high"])
        assert (low.place.left, high.place.right) == (0, picture.frame.right)
        assert (low.place.right, low.place.bottom) == (high.place.left, top)
        # By symmetry, the boundary is the other diagonal of the points' rectangle.
        a, b = picture.x(low.place.right), picture.y(low.place.centre[1])
        assert a == pytest.approx(20 - 10 * (b - 3), abs=0.05)
        assert 0.1 < low.opacity < 0.3
        top = low.place.top
    assert top == 0


def confusion(classes, columns=3):
    """The picture of a classifier with one row of each class."""
    X = [[k, k % 2, k % 5][:columns] for k in range(classes)]
    names = [f"c{k:02}" for k in range(classes)]
    return Picture(plot_fit(softmax_regression(X, names, steps=1), X, names))


@pytest.mark.parametrize(
    ("classes", "columns", "is_matrix"), [(6, 1, False), (7, 1, True), (7, 2, True), (3, 3, True)]
)
def test_over_six_classes_or_over_two_features_give_a_confusion_matrix(classes, columns, is_matrix):
    picture = confusion(classes, columns)
    assert ("confusion" in picture.title.words) == is_matrix != picture.has_grid
    assert len(picture.boxes) == classes * is_matrix


def test_a_confusion_matrix_has_the_truth_in_rows_and_darker_boxes_for_larger_shares():
    X = {"a": [0, 9], "b": [0, 9], "c": [1, 2]}
    model = softmax_regression(X, ["p", "q"], steps=1)
    rows = [[0, 0, 1]] * 1 + [[9, 9, 2]] * 5
    picture = Picture(plot_fit(model, rows, [*"ppppqq"]))
    assert labels(picture.x_ticks) == labels(picture.y_ticks) == ["p", "q"]
    _, _, width, height = picture.frame
    assert [tick.pixel / width for tick in picture.x_ticks] == [0.25, 0.75]
    assert [tick.pixel / height for tick in picture.y_ticks] == [0.25, 0.75]
    cells = [(x.pixel, y.pixel) for y, x in product(picture.y_ticks, picture.x_ticks)]
    assert [text.words for text in picture.inside] == ["1", "3", "0", "2"]
    assert max(map(math.dist, [text.place.centre for text in picture.inside], cells)) < 1.1
    assert [box.place.centre for box in picture.boxes] == [cells[0], cells[1], cells[3]]
    for (left, top, right, bottom), _, _ in picture.boxes:
        assert (right - left, abs(bottom - top)) == (width / 2, height / 2)
    quarter, three_quarters, whole = (box.opacity for box in picture.boxes)
    assert 0.1 < quarter < three_quarters < whole < 0.7
    # An opacity is written to two places.
    assert three_quarters == pytest.approx((quarter + 2 * whole) / 3, abs=0.01)


def test_a_confusion_matrix_adds_up_counts():
    data = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "c": [5, 1, 2, 9], "y": [*"nnyy"]}
    data["n"] = [1000, 234, 3, 4]
    picture = Picture(plot_fit(fit("y ~ a + b + c", data, weights="n", ridge=0.001), data))
    assert [text.words for text in picture.inside] == ["1,234", "0", "0", "7"]


@pytest.mark.parametrize(("classes", "counts", "names"), [(14, 196, 14), (15, 225, 8), (16, 0, 8)])
def test_a_large_confusion_matrix_has_fewer_names_and_then_no_counts(classes, counts, names):
    picture = confusion(classes)
    assert (len(picture.inside), len(picture.y_ticks)) == (counts, names)


# Descent


@pytest.mark.parametrize(
    ("X", "options"),
    [
        ([[-1], [0], [1], [2]], {}),
        ([[-1], [0], [1], [2]], {"ridge": 3, "weights": [1, 0.5, 2, 1]}),
        ([[1, 0.5], [0, 1], [1, 2], [2, 0]], {"ridge": 3, "intercept": False}),
    ],
)
def test_contours_are_closed_and_evenly_spaced_and_one_passes_through_the_start(X, options):
    y, start = [1, 0, 4, 9], [-2, 7]
    picture = Picture(plot_descent(X, y, start=start, steps=1, **options))
    best = [float(value) for value in oracle.best_theta(X, y, **options)]
    penalised = options.get("weights"), options.get("ridge", 0)
    least = oracle.loss(X, y, best, *penalised)

    def radius(theta):
        """The distance from the best θ, in which the start is at 1."""
        excess = (oracle.loss(X, y, each, *penalised) - least for each in (theta, start))
        return math.sqrt(next(excess) / next(excess))

    *rings, path = picture.lines
    assert picture.shows(picture.dots[-1], [best])
    assert picture.shows(path._replace(pixels=path.pixels[:1]), [start])
    for ring, sixths in zip(rings, [0.25, 0.5, *range(1, 11)]):
        points = picture.points(ring)
        assert ring.pixels[0] == ring.pixels[-1] and len(points) > 60
        on_the_ring = points[:: len(points) // 3 - 7]
        assert list(map(radius, on_the_ring)) == pytest.approx([sixths / 6] * 4, abs=0.002)
    assert len(rings) == 12


def test_descent_from_the_best_theta_still_has_contours_round_it():
    picture = Picture(plot_descent([1, -1], [3, -1], start=[1, 2], steps=0))
    radii = [math.dist(picture.points(ring)[0], (1, 2)) for ring in picture.lines[:-1]]
    assert radii[7] == pytest.approx(1, abs=0.01)


def test_the_path_takes_the_middle_of_the_frame():
    picture = Picture(plot_descent([1, -1], [3, -1], start=[4, 8], steps=0))
    # The path and the best θ span 1 to 4. A third of that is added at each end, and then 4%.
    assert (picture.x(0), picture.x(picture.frame.right)) == pytest.approx((-0.2, 5.2), abs=0.01)


@pytest.mark.parametrize(
    ("X", "intercept", "names"),
    [({"a": [1, 2]}, True, ["intercept", "a"]), ({"a": [1, 2], "b": [1, 0]}, False, ["a", "b"])],
)
def test_the_axes_of_descent_name_the_two_parameters(X, intercept, names):
    picture = Picture(plot_descent(X, [1, 3], intercept=intercept, steps=0))
    assert [text.words.split()[-1] for text in (picture.x_name, picture.y_name)] == names


def test_drawing_descent_still_reports_each_step():
    seen = []
    options = {"learning_rate": 0.25, "steps": 2, "start": [5, 0]}
    plot_descent([1, -1], [3, -1], on_step=lambda *step: seen.append(step), **options)
    assert seen == [(1, (3, 1), 5), (2, (2, 1.5), 1.25)]


def test_descent_of_three_parameters_is_refused_with_their_number():
    assert 3 in integers_in(refusal(plot_descent, [[1, 2], [2, 1], [3, 5]], [1, 2, 4]))
