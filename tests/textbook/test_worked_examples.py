"""Laws say that the parts agree with each other. Known answers tie them to the world."""

import csv
import math
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume, given

from tests.textbook.strategies import in_fractions, problems, repeated_problems
from tinyreg.textbook import (
    Matrix,
    bootstrap,
    covariance,
    cross_validate,
    gradient,
    gradient_descent,
    leverages,
    logistic_newton,
    logistic_regression,
    loss,
    normal_equation,
    p_value,
    powers,
    r_squared,
    residuals,
    ridge_regression,
    sigmoid,
    softmax_regression,
    standard_errors,
    standardise,
    stochastic_descent,
)
from tinyreg.textbook.classification import cross_entropy, cross_entropy_gradient, probabilities
from tinyreg.textbook.logistic import log_loss, log_loss_gradient, log_loss_hessian

SEPAL_LENGTH = [1.845060803217, 0.654864242785, 0.711062914553, -0.562567860552]
# NIST's certified values, from its Statistical Reference Datasets.
LONGLEY = [
    -3482258.63459582,
    15.0618722713733,
    -0.0358191792925910,
    -2.02022980381683,
    -1.03322686717359,
    -0.0511041056535807,
    1829.15146461355,
]


def table(name):
    text = (Path(__file__).parents[2] / "data" / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))[1:]


def first_column_from_the_others(rows, number=float):
    X = Matrix([number(1), *map(number, row[1:])] for row in rows)
    return X, [number(row[0]) for row in rows]


def sepal_length():
    return first_column_from_the_others([row[:4] for row in table("iris")])


def trees():
    """Volume from diameter and height."""
    return first_column_from_the_others([[row[2], *row[:2]] for row in table("trees")])


def six_digits(*values):
    return [float(f"{value:.6g}") for value in values]


def species():
    rows = table("iris")
    names = sorted({row[4] for row in rows})
    return Matrix([1, *map(float, row[:4])] for row in rows), [names.index(row[4]) for row in rows]


def test_y_equals_2x_by_both_methods():
    X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
    assert normal_equation(X, y) == [2.0]
    assert gradient_descent(X, y, 0.05, 100, start=[1.0]) == pytest.approx([2.0], abs=1e-15)
    exact = in_fractions(X.rows)
    assert gradient_descent(exact, y, Fraction(1, 20), 1, start=[1]) == [Fraction(22, 15)]


def test_sepal_length_by_the_normal_equation():
    X, y = sepal_length()
    theta = normal_equation(X, y)
    assert theta == pytest.approx(SEPAL_LENGTH, abs=1e-11)
    assert loss(residuals(X, y, theta)) == pytest.approx(0.095890658048, abs=1e-12)


def test_sepal_length_by_descent_at_a_stable_rate():
    theta = gradient_descent(*sepal_length(), 0.035, 10_000, start=[1] * 4)
    assert theta == pytest.approx(SEPAL_LENGTH, abs=7.7e-4)


def test_sepal_length_diverges_at_a_rate_that_is_too_large():
    X, y = sepal_length()
    thetas = [gradient_descent(X, y, 0.05, steps, start=[1] * 4) for steps in (0, 100)]
    before, after = (loss(residuals(X, y, theta)) for theta in thetas)
    assert after > 1e40 * before


def test_species_as_a_number_after_a_thousand_steps():
    X, y = species()
    thetas = [gradient_descent(X, y, 0.001, steps, [2, 0, 0, 0, 0]) for steps in (0, 1, 1000)]
    losses = [loss(residuals(X, y, theta)) for theta in [*thetas, normal_equation(X, y)]]
    expected = [1.666666666667, 1.495116037353, 0.082153300054, 0.046385088311]
    assert losses == pytest.approx(expected, abs=1e-12)
    end = [1.882595805966, -0.275324060627, -0.336652183056, 0.392140005503, 0.247441139852]
    assert thetas[-1] == pytest.approx(end, abs=1e-12)


def test_species_as_classes():
    X, labels = species()
    P = probabilities(X, softmax_regression(X, labels, 0.1, 300))
    right = sum(row[label] == max(row) for row, label in zip(P.rows, labels))
    assert right / len(labels) >= 0.97
    assert cross_entropy(P, labels) < math.log(3) / 2  # guessing costs log 3


@pytest.mark.parametrize(("number", "tolerance"), [(float, 1e-6), (Fraction, 1e-14)])
def test_longley_is_fitted_though_its_columns_are_nearly_dependent(number, tolerance):
    X, y = first_column_from_the_others(table("longley"), number)
    assert list(map(float, normal_equation(X, y))) == pytest.approx(LONGLEY, rel=tolerance)


@given(problems())
def test_fractions_stay_fractions(problem):
    X, y, theta = problem
    r = residuals(X, y, theta)
    descended = gradient_descent(X, y, Fraction(1, 100), 2)
    results = [*r, loss(r), *gradient(X, r), *descended, *normal_equation(X, y)]
    assert {type(value) for value in results} == {Fraction}


@given(repeated_problems())
def test_fractions_stay_fractions_in_part_two(problem):
    X, y, theta = problem
    assume(len(set(y)) > 1)
    results = [
        *powers(y, 2).rows[0],
        *stochastic_descent(X, y, Fraction(1, 100), 1),
        *ridge_regression(X, y, 1),
        r_squared(y, residuals(X, y, theta)),
        cross_validate(normal_equation, X, y, len(y)),
        *covariance(X, y).rows[0],
        *leverages(X),
        *bootstrap(lambda X, y: ridge_regression(X, y, 1), X, y, 1)[0],
    ]
    assert {type(value) for value in results} == {Fraction}


def test_the_gradients_and_the_hessian_of_fractions_are_exact():
    """By hand: p − y is (1/3, −2/3, −2/3), and each weight p·(1 − p) is 2/9."""
    X, p, y = in_fractions([[1], [2], [4]]), [Fraction(1, 3)] * 3, [0, 1, 1]
    P = Matrix([1 - p_i, p_i] for p_i in p)
    assert log_loss_gradient(X, p, y) == [Fraction(-11, 9)]
    assert cross_entropy_gradient(X, P, y) == [[Fraction(11, 9)], [Fraction(-11, 9)]]
    assert log_loss_hessian(X, p) == Matrix([[Fraction(14, 9)]])


TAKES_X_AND_Y = {
    "bootstrap": lambda X, y: bootstrap(normal_equation, X, y, 1),
    "covariance": covariance,
    "cross_entropy": lambda X, y: cross_entropy(Matrix([[0.5, 0.5]] * len(X.rows)), y),
    "cross_validate": lambda X, y: cross_validate(normal_equation, X, y, 2),
    "gradient_descent": lambda X, y: gradient_descent(X, y, 0.1, 1),
    "log_loss": lambda X, y: log_loss([0.5] * len(X.rows), y),
    "logistic_newton": lambda X, y: logistic_newton(X, y, 1),
    "logistic_regression": lambda X, y: logistic_regression(X, y, 0.1, 1),
    "normal_equation": normal_equation,
    "r_squared": lambda X, y: r_squared(y, X.times([1])),
    "ridge_regression": lambda X, y: ridge_regression(X, y, 1),
    "softmax_regression": lambda X, y: softmax_regression(X, y, 0.1, 1),
    "stochastic_descent": lambda X, y: stochastic_descent(X, y, 0.1, 1),
}


@pytest.mark.parametrize("y", [[0, 1], [0, 1, 1, 0]], ids=["short", "long"])
@pytest.mark.parametrize("name", TAKES_X_AND_Y)
def test_a_y_of_the_wrong_length_is_refused(name, y):
    X = Matrix([[1], [2], [3]])
    TAKES_X_AND_Y[name](X, [0, 1, 1])
    with pytest.raises(ValueError):
        TAKES_X_AND_Y[name](X, y)


def test_the_bootstrap_fails_on_a_rare_column_however_many_rows_there_are():
    X = Matrix([1, int(i < 2)] for i in range(200))
    with pytest.raises(ValueError, match="singular"):
        bootstrap(normal_equation, X, list(range(200)), repeats=100)


def test_how_well_a_line_fits_the_trees_and_predicts_them():
    X, y = trees()
    r = residuals(X, y, normal_equation(X, y))
    assert six_digits(r_squared(y, r)) == [0.947950]
    assert six_digits(cross_validate(normal_equation, X, y, folds=31)) == [18.1578]


def test_the_trees_slopes_with_a_ridge():
    assert six_digits(*ridge_regression(*trees(), penalty=10)[1:]) == [4.50402, 0.388271]


def test_the_trees_standard_errors_and_the_p_value_of_height():
    assert six_digits(*standard_errors(*trees())) == [8.63823, 0.264265, 0.130151]
    assert six_digits(p_value(2.6066, 28)) == [0.0144908]


def test_who_is_admitted_from_two_exam_marks_by_both_methods():
    file = Path(__file__).parents[3] / "shared" / "data" / "as-saved" / "ex2data1.txt"
    if not file.exists():
        pytest.skip("../shared/data/as-saved is absent")
    rows = list(csv.reader(file.read_text(encoding="utf-8").splitlines()))
    X, y = first_column_from_the_others([[row[2], *row[:2]] for row in rows])
    theta = logistic_newton(X, y, 10)
    assert theta == pytest.approx([-25.1613336, 0.206231713, 0.2014716], rel=5e-9)

    ones, *marks = X.T.rows
    Z = Matrix([ones, *map(standardise, marks)]).T
    descended = Z.times(logistic_regression(Z, y, 4, 2000))
    assert list(map(sigmoid, descended)) == pytest.approx(list(map(sigmoid, X.times(theta))))
