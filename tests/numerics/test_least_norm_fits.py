"""However the minimum-norm solution is shortened, it stays a best fit of the rows."""

from fractions import Fraction
from random import Random

import pytest

from tests import oracle
from tests.tables import noise
from tinyreg import r2_score
from tinyreg.estimators import LinearRegression


def best_r2(X, y):
    return r2_score(y, oracle.predictions(X, oracle.best_theta(X, y)))


def columns_in_many_units(seed, number):
    """Three columns far from 0, of sizes from 1e-6 to 1e6."""
    draw = Random(seed).choice
    rows, y = noise(9, 3, seed)
    units = [number(10) ** draw([-6, -3, 0, 3, 6]) for _ in range(3)]
    offsets = [draw([0, 10, 10**3, 10**6]) for _ in range(3)]
    return [[u * (number(x) + c) for x, u, c in zip(row, units, offsets)] for row in rows], y


@pytest.mark.parametrize("seed", range(6))
def test_exact_sums_of_columns_change_no_r_squared(seed):
    X, y = columns_in_many_units(seed, Fraction)
    wide = [[a + b, a, b, c, b - c, a + b + c][: 4 + seed % 3] for a, b, c in X]
    assert LinearRegression().fit(wide, y).score(wide, y) == pytest.approx(best_r2(X, y), abs=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_rounded_sums_of_columns_neither_spoil_r_squared_nor_flatter_it(seed):
    X, y = columns_in_many_units(seed, float)
    wide = [[a, b, c, a + b, b + c] for a, b, c in X]
    assert LinearRegression().fit(wide, y).score(wide, y) == pytest.approx(best_r2(X, y), abs=0.01)


@pytest.mark.parametrize("x", [[[0, 0], [0, 0]], [[0.1, 3], [0.1, 3]]])
def test_constant_columns_get_no_share_of_the_mean(x):
    estimator = LinearRegression().fit(x, [1, 5])
    assert (list(estimator.coef_), estimator.intercept_) == ([0, 0], 3)
