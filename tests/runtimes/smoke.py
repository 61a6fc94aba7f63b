"""Does tinyreg work on this Python? A plain script, for runtimes that have no pytest.

    PYTHONPATH=. pypy3 tests/runtimes/smoke.py

It raises at the first wrong answer. Otherwise it prints, as JSON, which Python ran, where it
found tinyreg, and the bits of three fits, which must be the same everywhere.
"""

import json
import math
import platform
import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import tinyreg
from tinyreg import (
    Matrix,
    fit,
    gradient_descent,
    logistic_regression,
    normal_equation,
    polynomial_features,
    softmax_regression,
)
from tinyreg.io import load, read_csv, save

# NIST's certified values for the Longley data, to 15 digits: each estimate and its standard error.
CERTIFIED = [
    (-3482258.63459582, 890420.383607373),
    (15.0618722713733, 84.9149257747669),
    (-0.0358191792925910, 0.0334910077722432),
    (-2.02022980381683, 0.488399681651699),
    (-1.03322686717359, 0.214274163161675),
    (-0.0511041056535807, 0.226073200069370),
    (1829.15146461355, 455.478499142212),
]


def equal(found, expected):
    if found != expected:
        raise AssertionError(f"found {found!r}, expected {expected!r}")


def close(found, expected, digits):
    equal(len(found), len(expected))
    if not all(math.isclose(a, b, rel_tol=10**-digits) for a, b in zip(found, expected)):
        raise AssertionError(f"found {found!r}, expected {expected!r} to {digits} digits")


def longley():
    columns = read_csv(Path(__file__).resolve().parents[2] / "data" / "longley.csv")
    employment = columns.pop("employment")
    return normal_equation(columns, employment)


def two_classes():
    """Three in four are "a" at x = 0, and one in four at x = 1."""
    return softmax_regression([0, 0, 0, 0, 1, 1, 1, 1], list("aaababbb"), penalty=0)


def check_matrix():
    A = Matrix([[2, 1], [5, 3]])
    equal(A.T, Matrix([[2, 5], [1, 3]]))
    equal(A @ A, Matrix([[9, 5], [25, 14]]))
    equal((A.determinant(), A.rank()), (1, 2))
    equal(A.exact().inverse(), Matrix([[3, -1], [-5, 2]]))
    equal((3 * A).exact().solve([1, 2]), (Fraction(1, 3), Fraction(-1, 3)))
    close(A.solve([4, 11]), [1, 2], digits=13)


def check_normal_equation():
    line = normal_equation([1, 2, 3], [2, 4, 6])
    equal((line.intercept, line.coefficients, line.predict([10])), (0.0, (2.0,), [20.0]))
    model = longley()
    close([model.intercept, *model.coefficients], [value for value, _ in CERTIFIED], digits=14)


def check_descent():
    # At θ = 0 the gradient is −(2/2)·(Σy, Σxy) = −(8, 13).
    one_step = gradient_descent([1, 2], [3, 5], learning_rate=0.125, steps=1)
    close(one_step.theta, [1, 1.625], digits=14)
    untuned = gradient_descent([[1, 5], [2, 0], [3, 5], [4, 10]], [7, 21, 27, 33])
    close(untuned.theta, [1, 10, -0.8], digits=7)


def check_summary():
    summary = longley().summary()
    close(summary.standard_errors, [error for _, error in CERTIFIED], digits=14)
    close([summary.r2, summary.residual_std], [0.995479004577296, 304.854073561965], digits=14)
    # With two degrees of freedom, P(|T| > t) = 1 − t/√(2 + t²). Here t is 2 and √8.
    small = normal_equation([0, 0, 2, 2], [1, 3, 5, 7]).summary()
    close(small.p_values, [1 - 2 / math.sqrt(6), 1 - math.sqrt(0.8)], digits=12)


def by_formula():
    """y = x², and 10 more for size S."""
    data = {"x": [1, 2, 3, 4], "size": ["S", "L", "L", "S"], "y": [11, 4, 9, 26]}
    return fit("y ~ x^2 + size", data)


def odds():
    """The odds of "b" are 1 to 2 at x = 0, and 2 to 1 at x = 1."""
    return logistic_regression([0, 0, 0, 1, 1, 1], list("aababb"))


def check_formula():
    model = by_formula()
    equal((model.intercept, model.coefficients), (0.0, (1.0, 10.0)))
    equal(model.predict({"x": [5, 5], "size": ["L", "S"]}), [25.0, 35.0])


def check_logistic_regression():
    model = odds()
    equal(model.predict([0, 1]), ["a", "b"])
    close(model.summary().odds_ratios, [0.5, 4], digits=9)
    # The variance of a log-odds is the sum of 1/count over the cells that it uses.
    close(model.summary().standard_errors, [math.sqrt(1.5), math.sqrt(3)], digits=7)


def check_softmax():
    classifier = two_classes()
    equal(classifier.predict([0, 1]), ["a", "b"])
    at_0, at_1 = classifier.probabilities([0, 1])
    close([*at_0, *at_1], [0.75, 0.25, 0.25, 0.75], digits=4)


def check_save_and_load():
    with TemporaryDirectory() as folder:
        for model in (longley(), by_formula(), odds(), two_classes()):
            save(model, Path(folder, "model.json"))
            equal(load(Path(folder, "model.json")), model)


def scattered(count, modulus):
    """Irregular floats from 0 to 1. Each is one division, which rounds alike everywhere."""
    return [i**3 % modulus / modulus for i in range(count)]


def bits():
    """Longley, a long weighted ridge fit, and a polynomial that is too hard for floats."""
    a, b, y, weights = (scattered(2500, modulus) for modulus in (1009, 2003, 3001, 4001))
    models = [
        longley(),
        normal_equation(zip(a, b), y, weights=weights, ridge=0.1),
        normal_equation(polynomial_features([5 + x for x in a[:60]], 8), y[:60]),
    ]
    return [[value.hex() for value in (model.intercept, *model.coefficients)] for model in models]


if __name__ == "__main__":
    check_matrix()
    check_normal_equation()
    check_descent()
    check_summary()
    check_formula()
    check_logistic_regression()
    check_softmax()
    check_save_and_load()
    report = {
        "implementation": platform.python_implementation(),
        "version": sys.version_info[:3],
        "platform": sys.platform,
        "tinyreg": tinyreg.__file__,
        "bits": bits(),
    }
    print(json.dumps(report, indent=2))
