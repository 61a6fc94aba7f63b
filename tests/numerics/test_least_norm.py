"""The minimum-norm solution is a best fit, and the limit of a ridge that shrinks to 0."""

from array import array
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.tables import noise
from tests.tolerances import digits, near
from tinyreg import Matrix, Moments, polynomial_features, textbook
from tinyreg.numerics.least_norm import least_norm, spans_constant
from tinyreg.testing import independent_rows, matrices, vectors


@given(matrices(2, 5), vectors(2))
def test_with_more_columns_than_rows_it_is_the_textbooks_formula_for_the_pseudoinverse(X, y):
    X = Matrix([*row, *unit] for row, unit in zip(X, Matrix.identity(2)))  # independent rows
    A = textbook.Matrix(X.exact().rows)
    expected = A.T @ ((A @ A.T).inverse() @ y)
    assert least_norm(Moments.of(X, y), intercept=False) == near(expected, 1e-15)


@given(independent_rows(3), matrices(rows=3), st.booleans(), st.data())
def test_it_is_the_limit_of_a_small_ridge(sample, mixture, intercept, data):
    X, y = (Matrix(sample.X) @ mixture).rows, sample.y
    weights = data.draw(vectors(len(y), st.integers(1, 4)))
    limit = oracle.best_theta(X, y, intercept=intercept, weights=weights, ridge=Fraction(1, 10**60))
    assert least_norm(Moments.of(X, y, weights), intercept) == near(limit, 1e-15)


def test_rounding_in_a_sum_spreads_to_no_column_outside_it():
    rows, y = noise(20, 3)
    a, b, c = zip(*rows)
    columns = {"c": [1e-9 * value for value in c], "a": array("f", a), "b": array("f", b)}
    columns["total"] = array("f", map(sum, zip(a, b)))
    _, on_c, *others = least_norm(Moments.of(columns, y), intercept=True)
    _, u, v, w = oracle.best_theta(rows, y)
    # By hand: with t on the total, (u − t)² + (v − t)² + t² is least at t = (u + v)/3.
    assert [on_c / 10**9, *others] == near([w, (2 * u - v) / 3, (2 * v - u) / 3, (u + v) / 3], 1e-6)


def test_the_powers_of_a_timestamp_stay_independent_beside_a_constant_column():
    X, y = polynomial_features([1.8e9 + 60 * i for i in range(20)], 4), noise(20, 1)[1]
    theta = least_norm(Moments.of([[*row, 0.1] for row in X], y), intercept=True)
    assert list(map(float, theta)) == digits(12, [*map(float, oracle.best_theta(X, y)), 0])


@given(matrices(entries=st.integers(-1, 1)))
def test_columns_span_a_constant_just_when_a_column_of_ones_adds_nothing_to_their_rank(X):
    with_ones = Matrix([1, *row] for row in X)
    assert spans_constant(Moments.of(X, [0] * len(X.rows))) == (with_ones.rank() == X.rank())
