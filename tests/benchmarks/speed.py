"""Race tinyreg against its peers: python -m tests.benchmarks.speed [WORD ...]

It needs the `benchmark` extra. Words choose the rows whose names hold them.
Each time is the best of several runs, taken in turns, with building the matrices included.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"  # tinyreg uses one core, so numpy gets one too

import gc
import platform
import random
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial
from importlib.metadata import version

import fmatx
import larzmatrix
import matrixa
import numpy
import pymatrix
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from statsmodels.api import OLS, Logit, add_constant

from tests.tables import iris
from tinyreg import (
    Matrix,
    cross_validate,
    gradient_descent,
    logistic_regression,
    normal_equation,
    softmax_regression,
    textbook,
)

PEERS = "larzmatrix GrokLA matrixa fmatx numpy pandas scikit-learn statsmodels"
PANDAS_SCRIPT = """
import pandas
from sklearn.linear_model import LinearRegression
table = pandas.get_dummies(pandas.read_csv("data/iris.csv"), drop_first=True)
y = table.pop("petal_width")
print(LinearRegression().fit(table, y).coef_)
"""


def gaussian(n, p):
    draw = random.Random(n * p).gauss
    X = [[draw(0, 1) for _ in range(p)] for _ in range(n)]
    return X, [sum(row) + draw(0, 1) for row in X]


def fit(n, p, by_textbook=False):
    X, y = gaussian(n, p)
    rows, column = [[1.0, *row] for row in X], [[value] for value in y]

    def with_larzmatrix():
        A = larzmatrix.Matrix(rows)
        T = A.transpose()
        return (T * A).solve((T * larzmatrix.Matrix(column)).col(0))

    def with_operators(module):
        A = module.Matrix(rows)
        T = A.transpose()
        return (T @ A).solve(T @ module.Matrix(column))

    def with_fmatx():
        A = fmatx.Mat(rows)
        T = A.T
        return (T * A) ** -1 * (T * fmatx.Mat(column))

    peers = {
        "larzmatrix": with_larzmatrix,
        "GrokLA": partial(with_operators, pymatrix),
        "matrixa": partial(with_operators, matrixa),
    }
    if p <= 10:  # fmatx overflows on wider data
        peers["fmatx"] = with_fmatx
    if by_textbook:
        return lambda: textbook.normal_equation(textbook.Matrix(rows), y), peers
    return lambda: normal_equation(X, y), peers


def exact_fit():
    X, y = gaussian(2000, 10)

    def with_fmatx():
        A = fmatx.Mat([[Fraction(1), *map(Fraction, row)] for row in X])
        T = A.T
        return (T * A) ** -1 * (T * fmatx.Mat([[Fraction(value)] for value in y]))

    return lambda: normal_equation(X, y), {"fmatx in Fractions": with_fmatx}


def multiply():
    A, _ = gaussian(100, 100)
    return lambda: Matrix(A) @ Matrix(A), {
        "larzmatrix": lambda: larzmatrix.Matrix(A) * larzmatrix.Matrix(A),
        "GrokLA": lambda: pymatrix.Matrix(A) @ pymatrix.Matrix(A),
        "matrixa": lambda: matrixa.Matrix(A) @ matrixa.Matrix(A),
        "fmatx": lambda: fmatx.Mat(A) * fmatx.Mat(A),
    }


def invert():
    A, _ = gaussian(100, 100)
    return lambda: Matrix(A).inverse(), {
        "larzmatrix": lambda: larzmatrix.Matrix(A).inverse(),
        "GrokLA": lambda: pymatrix.Matrix(A).inv(),
        "matrixa": lambda: matrixa.Matrix(A).inverse(),
    }


def one_feature():
    X, y = gaussian(50_000, 1)
    x = [row[0] for row in X]
    return lambda: normal_equation(x, y), {"statistics": lambda: statistics.linear_regression(x, y)}


def species_descent(vectorised):
    X, species = iris()
    y = [sorted(set(species)).index(name) for name in species]
    A, b = numpy.array([[1.0, *row] for row in X]), numpy.array(y, dtype=float)

    def with_numpy():
        theta, losses = numpy.array([2.0, 0, 0, 0, 0]), []
        for _ in range(1000):
            if vectorised:
                r = A @ theta - b
                slopes = A.T @ r
            else:
                r = numpy.array([row @ theta - truth for row, truth in zip(A, b)])
                slopes = sum(value * row for value, row in zip(r, A))
            losses.append(r @ r / len(b))
            theta = theta - 0.001 * 2 / len(b) * slopes

    ours = partial(gradient_descent, X, y, learning_rate=0.001, steps=1000, start=[2, 0, 0, 0, 0])
    return ours, {"numpy, vectorised" if vectorised else "numpy, row by row": with_numpy}


def wide_descent():
    X, y = gaussian(3000, 1000)
    return lambda: gradient_descent(X, y), {"our normal equation": lambda: normal_equation(X, y)}


def summary(n, p):
    X, y = gaussian(n, p)
    return lambda: str(normal_equation(X, y).summary()), {
        "statsmodels": lambda: str(OLS(y, add_constant(numpy.array(X))).fit().summary())
    }


def softmax(n=None):
    X, labels = gaussian(n, 10) if n else iris()
    if n:
        labels = [(value > -1) + (value > 1) for value in labels]
    return lambda: softmax_regression(X, labels), {
        "scikit-learn": lambda: LogisticRegression().fit(StandardScaler().fit_transform(X), labels)
    }


def logistic(n):
    X, y = gaussian(n, 10)
    labels = [int(value > 0) for value in y]
    return lambda: logistic_regression(X, labels), {
        "statsmodels": lambda: Logit(labels, add_constant(numpy.array(X))).fit(disp=0)
    }


def ten_folds():
    X, y = gaussian(20_000, 10)
    data = {"y": y, **{f"x{j}": column for j, column in enumerate(zip(*X))}}
    return lambda: cross_validate("y ~ .", data), {"our one fit": lambda: normal_equation(X, y)}


def large_fit():
    X, y = gaussian(20_000, 10)
    A, b = add_constant(numpy.array(X)), numpy.array(y)
    return lambda: normal_equation(X, y), {"numpy": lambda: numpy.linalg.lstsq(A, b, rcond=None)}


def python(*arguments):
    cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as an installed package would be
    return subprocess.check_output([sys.executable, *arguments], env=cached)


class Seconds(float):
    """A time that the work measured for itself."""


def importing():
    def load(name):
        code = f"from time import perf_counter as t; a = t(); import {name}; print(t() - a)"
        return Seconds(python("-c", code))

    return partial(load, "tinyreg"), {"numpy": partial(load, "numpy")}


def command_line():
    ours = partial(python, "-m", "tinyreg", "fit", "data/iris.csv", "--target", "petal_width")
    return ours, {"pandas and scikit-learn": partial(python, "-c", PANDAS_SCRIPT)}


RACES = {
    "fit 150×4": partial(fit, 150, 4),
    "fit 20,000×10": partial(fit, 20_000, 10),
    "fit 2,000×50": partial(fit, 2000, 50),
    "fit 600×200": partial(fit, 600, 200),
    "textbook's fit 150×4": partial(fit, 150, 4, by_textbook=True),
    "textbook's fit 20,000×10": partial(fit, 20_000, 10, by_textbook=True),
    "textbook's fit 2,000×50": partial(fit, 2000, 50, by_textbook=True),
    "textbook's fit 600×200": partial(fit, 600, 200, by_textbook=True),
    "exact fit 2,000×10": exact_fit,
    "multiply 100×100": multiply,
    "invert 100×100": invert,
    "one feature, 50,000 rows": one_feature,
    "1,000 steps on iris, against a loop": partial(species_descent, False),
    "1,000 steps on iris, against arrays": partial(species_descent, True),
    "`import tinyreg`": importing,
    "command line on iris": command_line,
    "summary 150×4": partial(summary, 150, 4),
    "summary 2,000×50": partial(summary, 2000, 50),
    "softmax on iris": softmax,
    "softmax 5,000×10": partial(softmax, 5000),
    "logistic regression 500×10": partial(logistic, 500),
    "logistic regression 100,000×10": partial(logistic, 100_000),
    "ten folds 20,000×10": ten_folds,
    "fit 20,000×10, against compiled code": large_fit,
    "untuned descent 3,000×1,000": wide_descent,
}


def best_times(contestants):
    gc.collect()
    gc.freeze()  # or a collection would charge one contestant for scanning the others' libraries
    best = dict.fromkeys(contestants, float("inf"))
    started = time.perf_counter()
    for rounds in range(1, 201):
        for name, work in contestants.items():
            before = time.perf_counter()
            result = work()
            taken = result if isinstance(result, Seconds) else time.perf_counter() - before
            best[name] = min(best[name], taken)
        spent = time.perf_counter() - started
        if spent > 20 or (spent > 3 and rounds >= 5):
            break
    return best


def main(words):
    print(platform.python_implementation(), platform.python_version(), end="; ")
    print(", ".join(f"{name} {version(name)}" for name in PEERS.split()))
    print("\n| work | tinyreg, ms | fastest peer | peer, ms | ratio |\n|---|--:|---|--:|--:|")
    for name, prepare in RACES.items():
        if not words or any(word in name for word in words):
            ours, peers = prepare()
            times = best_times({"tinyreg": ours, **peers})
            peer = min(peers, key=times.get)
            us, them = 1000 * times["tinyreg"], 1000 * times[peer]
            print(f"| {name} | {us:,.2f} | {peer} | {them:,.2f} | {them / us:.3g}× |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
