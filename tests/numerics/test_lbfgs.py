"""L-BFGS agrees with every step that it remembers, and ends where the textbook's gradient is 0."""

import math
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given

from tests.tolerances import near
from tinyreg import Matrix, textbook
from tinyreg.loss import squared_error
from tinyreg.numerics.lbfgs import Point, Secant, inverse_hessian_times, lbfgs_steps, line_search
from tinyreg.testing import independent_rows, vectors
from tinyreg.textbook.vectors import dot, scale, subtract


@given(independent_rows(3), vectors(3))
def test_after_a_step_along_each_conjugate_direction_it_knows_the_inverse_hessian(sample, v):
    X = Matrix(sample.X).exact()
    H, memory = X.T @ X, []
    for step in Matrix.identity(3).exact():
        for earlier, change, product in memory:  # Gram-Schmidt, until stepᵀ·H·earlier is 0
            step = subtract(step, scale(dot(step, change) / product, earlier))
        memory.append(Secant(step, H @ step, dot(step, H @ step)))
    assert inverse_hessian_times(v, memory) == near(H.inverse() @ v, 1e-9)


@given(independent_rows(3))
def test_it_ends_at_the_textbooks_exact_answer(sample):
    X, y = Matrix(sample.X), sample.y
    *_, last = islice(lbfgs_steps(squared_error(X, y, [0] * 3), (0.0,) * 3), 60)
    exact = textbook.normal_equation(textbook.Matrix(X.exact().rows), list(map(Fraction, y)))
    assert last.theta == near(exact, 1e-9)


@pytest.mark.parametrize("length", [1e-30, 1e-3, 1, 50, 1e30])
def test_from_any_first_guess_the_line_search_ends_lower_and_flatter(length):
    def catenary(theta):
        (t,) = theta
        return (math.cosh(t), [math.sinh(t)]) if abs(t) < 700 else (math.inf, [math.nan])

    here = Point((3.0,), *catenary((3.0,)))
    found = line_search(catenary, here, [length], allowed_rise=0)
    assert found.loss < here.loss
    assert abs(found.gradient[0]) <= 0.9 * here.gradient[0]


def test_an_objective_may_reuse_the_list_that_holds_its_gradient():
    slopes = [0.0, 0.0]

    def valley(theta):
        slopes[:] = [2 * theta[0], theta[1] / 500]
        return theta[0] ** 2 + theta[1] ** 2 / 1000, slopes

    *_, last = islice(lbfgs_steps(valley, (1.0, 1.0)), 20)
    assert last.theta == near([0, 0], 1e-9)
