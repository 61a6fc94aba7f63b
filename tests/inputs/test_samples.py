"""Every form of X and y means the same, and each mistake in them is named with its place."""

import copy
import math
from array import array
from decimal import Decimal
from fractions import Fraction

import pytest

from tinyreg import (
    DataError,
    Matrix,
    ShapeError,
    gradient_descent,
    normal_equation,
    polynomial_features,
    softmax_regression,
)

ROWS, Y = [[1, 5], [2, 3], [4, 4], [7, 0]], [3, 1, 4, 1]
A, B = zip(*ROWS)

both_fits = pytest.mark.parametrize("fit", [normal_equation, gradient_descent])
every_fit = pytest.mark.parametrize("fit", [normal_equation, gradient_descent, softmax_regression])


class Frame:
    """As much of a data frame as tinyreg looks at. Its column names may repeat."""

    def __init__(self, columns, values):
        self.columns, self.values = columns, values

    def items(self):
        return zip(self.columns, self.values)


@every_fit
def test_every_form_of_X_gives_the_same_fit(fit):
    forms = [
        tuple(map(tuple, ROWS)),
        (iter(row) for row in ROWS),
        [array("q", row) for row in ROWS],
        Matrix(ROWS),
        {"a": A, "b": iter(B)},
        Frame([0, 1], [A, B]),
        [[Decimal(a), Fraction(b) if b % 2 else float(b)] for a, b in ROWS],
    ]
    assert {fit(X, Y).theta for X in forms} == {fit(ROWS, Y).theta}


@every_fit
def test_a_flat_sequence_is_one_feature(fit):
    assert fit(A, Y) == fit(iter(A), Y) == fit(array("q", A), Y) == fit([[a] for a in A], Y)


@every_fit
def test_y_may_be_flat_or_one_column(fit):
    forms = [iter(Y), array("q", Y), [[y] for y in Y], Matrix.column(Y), {"y": Y}, Frame("y", [Y])]
    assert {fit(ROWS, y) for y in forms} == {fit(ROWS, Y)}


def test_decimals_and_booleans_are_read_exactly():
    y = [Decimal("0.1"), Decimal("0.3")]
    assert normal_equation([False, True], y).theta == (Fraction(1, 10), Fraction(1, 5))


def test_finite_values_are_accepted_even_if_their_sum_overflows():
    assert normal_equation([1e308, 1.5e308], [1e308, 1.5e308]).theta == (0, 1)
    assert normal_equation([10**400, 0.5], [10**400, 0.5]).theta == (0, 1)


@every_fit
def test_columns_keep_their_names_or_are_given_some(fit):
    names = [fit(X, Y).names for X in (A, ROWS, {"b": B, 7: A})]
    assert names == [("x",), ("x1", "x2"), ("b", "7")]


@pytest.mark.parametrize(("X", "size"), [(ROWS, 3), (list(A), 2), ({"a": list(A)}, 2)])
def test_nothing_that_a_caller_passes_is_changed(X, size):
    given = X, y, weights, start = X, {"y": list(Y)}, [1, 2, 0.5, 0], [1.0] * size
    before = copy.deepcopy(given)
    normal_equation(X, y, weights=weights, ridge=1).score(X, y)
    gradient_descent(X, y, weights=weights, start=start, learning_rate=0.01, steps=3).score(X, y)
    gradient_descent(X, y, weights=weights, start=start).score(X, y)
    softmax_regression(X, y).score(X, y)
    assert given == before


@both_fits
def test_weights_stay_with_their_rows_from_block_to_block(fit):
    weights = [0] * 1500 + [1, 0, 1]
    model = fit(range(1503), (x * x for x in range(1503)), weights=iter(weights))
    assert model.coefficients == (pytest.approx(1500 + 1502),)


@every_fit
@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (math.nan, "nan is not a finite number"),
        (-math.inf, "-inf is not a finite number"),
        (Decimal("NaN"), "is not a finite number"),
        (Decimal("1e5000"), r"1E\+5000"),
        (Decimal("1e-5000"), "1E-5000"),
        ("3", "'3' is text"),
        (None, "None is not a number"),
        (2j, "2j is not a number"),
    ],
)
def test_a_bad_cell_is_named_with_its_column_and_row(fit, bad, words):
    with pytest.raises(DataError, match=rf"column 'x2', row 3 \(index 2\): .*{words}"):
        fit([*ROWS[:2], [4, bad], ROWS[3]], Y)


@both_fits
@pytest.mark.parametrize("index", [0, 999, 1000, 2001])
@pytest.mark.parametrize(
    ("place", "bad", "words"),
    [
        ("X", None, "column 'x'"),
        ("y", math.nan, "y"),
        ("weights", math.inf, "weights"),
        ("weights", -0.5, "weights"),
    ],
)
def test_rows_are_counted_from_the_start_however_far_in_they_are(fit, index, place, bad, words):
    given = {name: [1] * 2002 for name in ("X", "y", "weights")}
    given[place][index] = bad
    with pytest.raises(DataError, match=rf"^{words}, row {index + 1} \(index {index}\): {bad} is"):
        fit(**given)


@every_fit
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([], [], "X is empty"),
        ([[], []], [1, 2], "X is empty"),
        ({}, [], "X is empty"),
        ({"a": []}, [], "X is empty"),
        (None, Y, "X must be a sequence"),
        ("1247", Y, "X must be a sequence"),
        (set(A), Y, "X must be a sequence"),
        (A, 5, "y must be a sequence"),
        ([{"a": 1}] * 1000 + [{"b": 2}], [1] * 1001, "row 1001 .* the same keys"),
        ([[1, 2], [3, 4, 5]], [1, 2], r"row 2 \(index 1\): its length is 3.* is 2"),
        ([[1, 2]] * 1200 + [[3]], [1] * 1201, r"row 1201 \(index 1200\): its length is 1"),
        ([[1, 2], 3], [1, 2], r"row 2 \(index 1\), must be a sequence"),
        ([1, [2, 3]], [1, 2], r"row 2 \(index 1\): \[2, 3\] is a sequence"),
        ({"a": A, "b": B[:3]}, Y, "'a' and 'b' differ in length: one ends after 3 rows"),
        ({"a": [1] * 1000, "b": [1] * 1001}, [1] * 1000, "one ends after 1000 rows"),
        (A, Y[:3], "y ends after 3 rows, but X goes on"),
        (A[:3], Y, "X ends after 3 rows, but y goes on"),
        (A, {"a": A, "b": B}, "y has 2 columns"),
    ],
)
def test_a_wrong_shape_is_named(fit, X, y, words):
    with pytest.raises(ShapeError, match=words):
        fit(X, y)


@both_fits
@pytest.mark.parametrize(
    ("weights", "error", "words"),
    [
        ([1, 1, 1], ShapeError, "weights ends after 3 rows"),
        ([1, 1, 1, 1, 1], ShapeError, "X ends after 4 rows, but weights goes on"),
        ([0, 0, 0, 0], DataError, "all the weights are zero"),
    ],
)
def test_unusable_weights_are_refused(fit, weights, error, words):
    with pytest.raises(error, match=words):
        fit(ROWS, Y, weights=weights)


def test_two_columns_cannot_share_a_name():
    with pytest.raises(DataError, match="two columns are named 'a'"):
        normal_equation(Frame("aa", [A, B]), Y)


class Table:
    """As much of a polars frame as tinyreg looks at. Iterating over it gives its columns."""

    columns = property(lambda self: ["a", "b"])

    def __getitem__(self, name):
        return {"a": A, "b": B}[name]

    def __iter__(self):
        return iter([A, B])


@pytest.mark.parametrize("X", [Table(), [{"a": a, "b": b} for a, b in ROWS]])
def test_a_table_or_one_dict_for_each_row_is_named_columns_everywhere(X):
    model = normal_equation({"b": B, "a": A}, Y)
    assert normal_equation(X, Y) == normal_equation({"a": A, "b": B}, Y)
    assert model.predict(X) == model.predict({"a": A, "b": B})
    assert Matrix(X) == Matrix(ROWS)
    assert polynomial_features(X, 1) == {"a": list(A), "b": list(B)}
