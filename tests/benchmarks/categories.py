"""Time categories against another copy of tinyreg: python -m tests.benchmarks.categories FOLDER

FOLDER holds the other copy's tinyreg/, as `git worktree add FOLDER COMMIT` leaves it. Words after
it choose the rows whose names hold them. Each time is the least processor time of a few runs, taken
in turns. The last column says whether the two copies' answers agree in every bit.
"""

import importlib.util
import math
import random
import sys
import time
from functools import partial
from pathlib import Path

import tinyreg

LINE, CLASSES = "y ~ a + b + c + g", "k ~ a + b + c + g"


def table(rows, levels):
    """Three columns of numbers and a category, with a quantity y and a class k to predict."""
    chance = random.Random(rows + levels)
    data = {name: [chance.gauss(0, 1) for _ in range(rows)] for name in "abc"}
    data["g"] = [f"level {i % levels}" for i in range(rows)]
    scores = [a - b + c / 2 for a, b, c in zip(data["a"], data["b"], data["c"])]
    data["y"] = [score + i % levels / 50 + chance.gauss(0, 1) for i, score in enumerate(scores)]
    data["k"] = ["yes" if chance.random() < 1 / (1 + math.exp(-s)) else "no" for s in scores]
    return data


def fit(formula, rows, levels, library):
    data = table(rows, levels)
    return lambda: list(library.fit(formula, data).coefficients)


def influence(library):
    data = table(5000, 100)
    model = library.fit(LINE, data)
    return lambda: list(model.influence(data)["leverage"])


def intervals(library):
    data = table(5000, 100)
    model = library.fit(LINE, data)
    return lambda: model.summary().prediction_intervals(data)


def summary(rows, levels, library):
    data = table(rows, levels)
    return lambda: list(library.fit(LINE, data).summary().standard_errors)


def leave_one_out(library):
    data = table(1000, 4)
    return lambda: library.cross_validate(CLASSES, data, folds=1000)


def dense(answer, rows, columns, library):
    draw = random.Random(rows * columns).gauss
    X = [[draw(0, 1) for _ in range(columns)] for _ in range(rows)]
    y = [sum(row) + draw(0, 3) for row in X]
    return lambda: list(answer(library, X, y))


def dense_fit(library, X, y):
    return library.normal_equation(X, y).coefficients


def dense_summary(library, X, y):
    return library.normal_equation(X, y).summary().standard_errors


def dense_influence(library, X, y):
    return library.normal_equation(X, y).influence(X, y)["leverage"]


def dense_logistic(library, X, y):
    return library.logistic_regression(X, [value > 0 for value in y]).summary().p_values


WORK = {
    "influence, 5,000 rows and 100 levels": influence,
    "intervals, the same": intervals,
    "fit, the same": partial(fit, LINE, 5000, 100),
    "logistic regression, the same": partial(fit, CLASSES, 5000, 100),
    "fit and summary, 4,360 rows and 545 levels": partial(summary, 4360, 545),
    "leave-one-out for logistic regression, 1,000 rows and 4 levels": leave_one_out,
    "dense fit 150×4": partial(dense, dense_fit, 150, 4),
    "dense fit 20,000×10": partial(dense, dense_fit, 20_000, 10),
    "dense fit 600×200": partial(dense, dense_fit, 600, 200),
    "dense summary 150×4": partial(dense, dense_summary, 150, 4),
    "dense summary 600×200": partial(dense, dense_summary, 600, 200),
    "dense influence 5,000×3": partial(dense, dense_influence, 5000, 3),
    "dense influence 2,000×50": partial(dense, dense_influence, 2000, 50),
    "dense logistic regression 5,000×10": partial(dense, dense_logistic, 5000, 10),
}


def other_copy(folder):
    """The tinyreg in this folder, imported under another name."""
    spec = importlib.util.spec_from_file_location("other", Path(folder, "tinyreg/__init__.py"))
    sys.modules["other"] = library = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(library)
    return library


def race(contestants):
    """Each one's least time, and its answer."""
    times, answers = [math.inf] * len(contestants), [None] * len(contestants)
    started = time.process_time()
    while time.process_time() - started < 5:
        for i, work in enumerate(contestants):
            before = time.process_time()
            answers[i] = work()
            times[i] = min(times[i], time.process_time() - before)
    return times, answers


def main(folder, *words):
    libraries = other_copy(folder), tinyreg
    print("| work | the other, ms | this, ms | ratio | same bits |\n|---|--:|--:|--:|---|")
    for name, prepare in WORK.items():
        if not words or any(word in name for word in words):
            (them, us), (theirs, ours) = race([prepare(library) for library in libraries])
            times = f"{1000 * them:,.1f} | {1000 * us:,.1f} | {them / us:.2f}×"
            print(f"| {name} | {times} | {'yes' if theirs == ours else 'no'} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
