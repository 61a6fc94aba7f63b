"""Level 8, inference. Three ways to find a law where none is given.

Take the case that is simple enough to know. Ask what a change of units should do. And where code
takes a function, pass one of your own.
"""

import math
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tinyreg import textbook
from tinyreg.testing import independent_rows, small_integers, vectors
from tinyreg.textbook import Matrix
from tinyreg.textbook.vectors import Vector

Problem = tuple[Matrix, list[int]]
VARIED = st.lists(small_integers(), min_size=2, max_size=6, unique=True)


@st.composite
def problems(draw: st.DrawFn) -> Problem:
    """The textbook's X, with its column of ones, and y. One line fits best."""
    rows, y = draw(independent_rows())
    return Matrix([[1, *row] for row in rows]), y


@settings(max_examples=30)  # each p-value adds up thousands of slices
@given(st.floats(-5, 5))
def test_on_one_degree_of_freedom_a_p_value_is_a_share_of_the_angle(t: float) -> None:
    assert textbook.p_value(t, 1) == pytest.approx(1 - math.atan(abs(t)) / (math.pi / 2))


@settings(max_examples=30)
@given(st.integers(100, 1000), st.integers(1, 30))
def test_no_t_is_impossible(t: int, df: int) -> None:
    assert textbook.p_value(t, df) > 0


@given(VARIED)
def test_the_standard_error_of_a_mean_is_the_deviation_over_root_n(y: list[int]) -> None:
    n = len(y)
    expected = [statistics.stdev(y) / math.sqrt(n)]
    assert textbook.standard_errors(Matrix([[1]] * n), y) == pytest.approx(expected)


@given(problems())
def test_a_prediction_follows_its_own_y_by_its_leverage(problem: Problem) -> None:
    X, y = problem
    theta = textbook.normal_equation(X, [1] + [0] * (len(y) - 1))
    assert textbook.leverages(X)[0] == pytest.approx(X.times(theta)[0])


@given(VARIED, st.integers())
def test_the_bootstrap_draws_whole_rows_with_replacement(x: list[int], seed: int) -> None:
    def rows_seen(X: Matrix, y: Vector) -> Vector:
        return [(x_i, y_i) for (x_i,), y_i in zip(X.rows, y)]

    draws = textbook.bootstrap(rows_seen, Matrix([[x_i] for x_i in x]), x, 50, seed)
    assert all(x_i == y_i for draw in draws for x_i, y_i in draw)
    assert any(len(set(draw)) < len(x) for draw in draws)  # fails by chance once in 2⁵⁰


@given(VARIED)
def test_the_mean_has_an_r_squared_of_zero(y: list[int]) -> None:
    r = [statistics.mean(y) - y_i for y_i in y]
    assert textbook.r_squared(y, r) == pytest.approx(0, abs=1e-9)


@given(VARIED, st.data())
def test_each_row_is_predicted_once_and_unseen(y: list[int], data: st.DataObject) -> None:
    def memorise(X: Matrix, seen: Vector) -> Vector:
        """With a column for each row, this is right about the rows that it saw, and else says 0."""
        return X.T.times(seen)

    folds = data.draw(st.integers(2, len(y)))
    error = textbook.cross_validate(memorise, Matrix.identity(len(y)), y, folds)
    assert error == pytest.approx(textbook.loss(y))


@given(problems(), st.integers(1, 9))
def test_a_ridge_leaves_the_residuals_summing_to_zero(problem: Problem, penalty: int) -> None:
    X, y = problem
    r = textbook.residuals(X, y, textbook.ridge_regression(X, y, penalty))
    assert sum(r) == pytest.approx(0, abs=1e-6)


@given(VARIED)
def test_a_standardised_column_has_mean_square_one(x: list[int]) -> None:
    assert textbook.loss(textbook.standardise(x)) == pytest.approx(1)


@given(vectors(2), small_integers(), st.integers(1, 5))
def test_on_equal_rows_an_epoch_is_n_steps(row: list[int], y: int, n: int) -> None:
    X, ys = Matrix([row] * n), [y] * n
    expected = textbook.gradient_descent(X, ys, 0.001, n)
    assert textbook.stochastic_descent(X, ys, 0.001, 1) == pytest.approx(expected)


@given(st.integers(1, 9), st.integers(1, 9))
def test_newton_soon_finds_the_log_of_the_odds(yeses: int, noes: int) -> None:
    X, y = Matrix([[1]] * (yeses + noes)), [1] * yeses + [0] * noes
    assert textbook.logistic_newton(X, y, 8) == pytest.approx([math.log(yeses / noes)], abs=1e-9)
