"""A mistake is laid on its own function, and whatever follows from it in a view is a mere crash."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from examples.exercises.blanks import with_blanks, write_blanks
from examples.exercises.stages import STAGES
from examples.playground.textbooks import Textbook
from examples.playground.verdict import verdict_json

from ..asking import REQUESTS, ask, playground
from ..learners import BLANK, rewrite, write

SLIPS = [
    # shapes
    ("matrix.py", "T", "return self"),
    ("matrix.py", "__matmul__", "self, B = B.T, self.T"),
    ("least_squares.py", "normal_equation", "return (X @ X).inverse() @ (X.T @ y)"),
    ("least_squares.py", "gradient", "return scale(2 / len(r), X.times(r))"),
    ("classification.py", "probabilities", "Theta = Matrix(Theta).T.rows"),
    # return types
    ("matrix.py", "T", "return list(zip(*self.rows))"),
    ("matrix.py", "inverse", "return self.rows"),
    ("features.py", "powers", "return [[v**k for k in range(degree + 1)] for v in x]"),
    ("least_squares.py", "residuals", "return iter(subtract(X.times(theta), y))"),
    ("gauss_jordan.py", "largest", "return"),
    ("matrix.py", "__matmul__", "return"),
    ("descent.py", "step_downhill", "return"),
    ("classification.py", "softmax", "return"),
    ("classification.py", "cross_entropy_gradient", "return"),
    ("inference.py", "bootstrap", "return"),
    # wrong numbers
    ("gauss_jordan.py", "largest", "return 0"),
    ("gauss_jordan.py", "clear", "step.factors[: step.top] = [0] * step.top"),
    ("least_squares.py", "residuals", "return subtract(y, X.times(theta))"),
    ("least_squares.py", "loss", "return dot(r, r)"),
    ("least_squares.py", "gradient", "r = [-value for value in r]"),
    ("descent.py", "gradient_descent", "steps = min(steps, 1)"),
    ("classification.py", "softmax", "scores = [-score for score in scores]"),
    ("ridge.py", "ridge_regression", "penalty = -penalty"),
    ("validation.py", "cross_validate", "return 0"),
]
ENDLESS = ("descent.py", "gradient_descent", "while True: gradient(X, residuals(X, y, X.rows[0]))")


def short(name):
    return name.removeprefix("Matrix.")


def blank_the_stages_after(folder, function):
    [own] = [stage for stage in STAGES if function in map(short, stage.functions)]
    for stage in STAGES[own.number :]:
        for name in stage.functions:
            write(folder, stage.file, short(name), BLANK)


@pytest.mark.parametrize("is_finished", [True, False], ids=["finished", "later stages blank"])
@pytest.mark.parametrize(("file", "function", "statement"), [*SLIPS, ENDLESS])
def test_a_slip_is_laid_on_its_function(mine, file, function, statement, is_finished):
    rewrite(mine, file, function, statement)
    if not is_finished:
        blank_the_stages_after(mine, function)
    verdict = json.loads(verdict_json(mine))
    assert (verdict["file"], short(verdict["function"])) == (file, function)
    [own] = [excerpt for excerpt in Textbook(mine).excerpts() if excerpt["name"] == function]
    assert verdict["line"] - own["line"] in range(len(own["lines"]))


@pytest.mark.parametrize(("file", "function", "statement"), SLIPS)
def test_a_view_that_a_slip_stops_leaves_the_word_to_the_verdict(mine, file, function, statement):
    rewrite(mine, file, function, statement)
    problems = [ask(view, mine).get("problem") for view in REQUESTS]
    assert all(problem["crash"] for problem in problems if problem)


def test_right_or_blank_code_is_never_blamed(mine, tmp_path):
    write_blanks(tmp_path / "blank")
    assert verdict_json(mine) == verdict_json(tmp_path / "blank") == "null"
    for file in ("classification.py", "gauss_jordan.py", "vectors.py"):
        (mine / file).write_text(with_blanks(file), encoding="utf-8")
        assert verdict_json(mine) == "null"
    for view in REQUESTS:
        problem = ask(view, mine)["problem"]
        assert "is not written yet" in problem["text"] and not problem.get("crash")


def test_the_server_judges_each_save(mine):
    def verdict():
        with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
            connection.request("GET", "/verdict.json")
            return json.load(connection.getresponse())

    with playground("--textbook", mine) as (_, address):
        assert verdict() is None
        rewrite(mine, "least_squares.py", "loss", "return 42")
        assert (verdict()["function"], verdict()["got"]) == ("loss", "42")
        line = rewrite(mine, "least_squares.py", "loss", "return return")
        assert (verdict()["file"], verdict()["line"]) == ("least_squares.py", line)
