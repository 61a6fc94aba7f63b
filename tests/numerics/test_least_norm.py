"""The minimum-norm solution is a best fit, and the limit of a ridge that shrinks to 0."""

from array import array
from fractions import Fraction
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from tests import oracle
from tests.tables import noise
from tests.tolerances import digits, near
from tinyreg import Matrix, Moments, polynomial_features, textbook
from tinyreg.estimators import LinearRegression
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


@given(st.integers(0, 10**6))
@example(79)
@example(103)
@example(246)
def test_a_redundant_column_never_lowers_r_squared(seed):
    random = Random(seed)
    n, p, columns = random.randint(8, 30), random.randint(2, 5), []
    for _ in range(p):
        size = 10 ** random.uniform(-6, 6)
        offset = size * 10 ** random.uniform(0, random.choice([3, 6, 9]))
        columns.append([offset + size * random.gauss(0, 1) for _ in range(n)])
    y, X = [random.gauss(0, 1) for _ in range(n)], list(zip(*columns))
    for _ in range(random.randint(1, 2)):
        added = random.sample(range(p), random.randint(2, p))
        columns.append([sum(row[j] for j in added) for row in X])
    if seed % 2:
        random.shuffle(columns)
    wider = list(zip(*columns))
    before, after = (LinearRegression().fit(rows, y).score(rows, y) for rows in (X, wider))
    assert after >= before - 1e-4
