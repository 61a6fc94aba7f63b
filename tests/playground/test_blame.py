"""A right textbook works however it is written, and a wrong one hears of the function at fault."""

import shutil

import pytest

from examples.playground.checks import agree
from examples.playground.data import ROOT
from examples.playground.probes import OUR_NAMES, PROBES, _value
from examples.playground.textbooks import Textbook

from .asking import ask
from .learners import failing, rewrite, write

BLANK = "raise NotImplementedError"
PART_TWO = ["features", "stochastic", "ridge", "validation", "inference", "logistic"]
CLEAR = """
    top, swap, pivot, factors = step
    rows[top], rows[swap] = rows[swap], rows[top]
    rows[top] = [entry * ({one} / pivot) for entry in rows[top]]
    for i in range(len(rows)):
        if {condition}:
            rows[i] = [a - factors[i] * b for a, b in zip(rows[i], rows[top])]
"""
INVERSE_OF_2_BY_2 = """
    (a, b), (c, d) = self.rows
    return Matrix([[entry / (a * d - b * c) for entry in row] for row in [[d, -b], [-c, a]]])
"""


def write_clear(folder, one="1", condition="i != top"):
    write(folder, "gauss_jordan.py", "clear", CLEAR.format(one=one, condition=condition))


def test_a_clear_that_multiplies_by_the_reciprocal_works(mine):
    write_clear(mine)
    assert failing(mine) == set()
    assert ask("invert", mine, matrix="3 7 2; 5 1 8; 4 9 6") == ask(
        "invert", matrix="3 7 2; 5 1 8; 4 9 6"
    )


def test_the_steps_follow_the_learners_choice_of_pivot(mine):
    write(mine, "gauss_jordan.py", "largest", "return top")
    found = ask("invert", mine)
    assert found["frames"][1]["words"] == "Subtract 3 times row 1 from row 2."
    assert found["frames"][-1] == ask("invert")["frames"][-1]


def test_an_inverse_that_does_without_the_helpers_is_told_why_invert_needs_them(mine):
    write(mine, "matrix.py", "inverse", INVERSE_OF_2_BY_2)
    for helper in ("largest", "clear"):
        write(mine, "gauss_jordan.py", helper, BLANK)
    assert ask("fit", mine)["theta"] == pytest.approx([1, 0.5])
    assert "even if your inverse does without them" in ask("invert", mine)["note"]


def test_a_textbook_in_one_file_with_no_helpers_works(tmp_path):
    shutil.copy(ROOT / "tests" / "exercises" / "indexed_textbook.py", tmp_path / "__init__.py")
    for view, part in [("fit", "theta"), ("descend", "lossCurve"), ("classify", "Theta")]:
        found = ask(view, tmp_path)
        assert "problem" not in found and len(found[part]) == len(ask(view)[part])
    assert agree(ask("classify", tmp_path)["loss"], ask("classify")["loss"])
    assert "steps of eliminate" in ask("invert", tmp_path)["note"]


def test_part_one_alone_runs_all_but_overfit(mine):
    for name in PART_TWO:
        (mine / f"{name}.py").unlink()
    assert failing(mine) == {"overfit"}
    assert "problem" not in ask("descend", mine, standardised=True)
    assert "second part" in ask("overfit", mine)["note"]


@pytest.mark.parametrize(
    ("file", "function", "last_part"),
    [("validation.py", "cross_validate", "error"), ("inference.py", "bootstrap", "validated")],
)
def test_overfit_goes_as_far_as_part_two_is_written(mine, file, function, last_part):
    write(mine, file, function, BLANK)
    found = ask("overfit", mine)
    assert found[last_part] == ask("overfit")[last_part]
    assert f"{function} is not written yet" in found["problem"]["text"]


@pytest.mark.parametrize(
    ("file", "function", "views"),
    [
        ("gauss_jordan.py", "largest", ["fit", "overfit", "invert"]),
        ("matrix.py", "T", ["fit", "descend", "overfit", "classify"]),
        ("matrix.py", "__matmul__", ["fit", "overfit", "classify"]),
        ("matrix.py", "inverse", ["fit", "overfit"]),
        ("least_squares.py", "residuals", ["fit", "descend"]),
        ("least_squares.py", "gradient", ["descend"]),
        ("descent.py", "step_downhill", ["descend", "classify"]),
        ("classification.py", "softmax", ["classify"]),
        ("features.py", "powers", ["overfit"]),
    ],
)
def test_a_function_that_returns_nothing_is_pointed_at(mine, file, function, views):
    line = write(mine, file, function, "answer = 1")
    for view in views:
        problem = ask(view, mine)["problem"]
        assert problem["text"].startswith(f"{file}, line {line}: {function} returned nothing")
        assert (problem["file"], problem["line"]) == (file, line)


@pytest.mark.parametrize(
    ("view", "file", "function", "statement"),
    [
        ("fit", "matrix.py", "T", "return self"),
        ("classify", "matrix.py", "__matmul__", "self, B = B.T, self.T"),
        ("fit", "gauss_jordan.py", "clear", "step.factors[: step.top] = [0] * step.top"),
        ("fit", "least_squares.py", "residuals", "return subtract(y, X.times(theta))"),
        ("fit", "least_squares.py", "loss", "return dot(r, r)"),
        ("descend", "least_squares.py", "gradient", "r = [-value for value in r]"),
        ("descend", "descent.py", "gradient_descent", "steps = min(steps, 1)"),
        ("overfit", "ridge.py", "ridge_regression", "penalty = 0"),
        ("overfit", "validation.py", "cross_validate", "return 0"),
        ("invert", "gauss_jordan.py", "largest", "return 0"),
        ("classify", "classification.py", "softmax", "scores = [-score for score in scores]"),
        ("overfit", "inference.py", "bootstrap", "return"),
    ],
)
def test_a_wrong_result_is_traced_to_its_function(mine, view, file, function, statement):
    rewrite(mine, file, function, statement)
    problem = ask(view, mine)["problem"]
    assert problem["file"] == file and f": {function} " in problem["text"]


@pytest.mark.parametrize("function", PROBES)
def test_each_probe_runs_on_the_names_that_its_functions_own_file_has(mine, function):
    """A probe that raised would be passed over in silence."""
    book = Textbook(mine)
    [file] = [found["file"] for found in book.excerpts() if found["name"] == function]
    for probe in PROBES[function].splitlines():
        assert agree(_value(probe, vars(book._module(file[:-3]))), _value(probe, OUR_NAMES))


def test_a_function_that_the_view_never_called_is_not_blamed(mine):
    write(mine, "least_squares.py", "loss", "pass")
    write(mine, "least_squares.py", "normal_equation", "return 1 / 0")
    assert "normal_equation raised ZeroDivisionError" in ask("fit", mine)["problem"]["text"]


def test_a_clear_that_changes_the_pivots_row_is_shown_what_it_left(mine):
    write_clear(mine, condition="True")
    found = ask("invert", mine, matrix="2 0; 0 1")
    assert found["frames"][-2]["rows"][0] == ["1", "0", "1/2", "0"]
    assert found["frames"][-1]["rows"][0] == ["-1", "0", "-1/2", "0"]
    assert found["frames"][-1]["marked"] == [(0, 0), (0, 2)]
    for view in ("invert", "fit"):
        assert ": clear " in ask(view, mine)["problem"]["text"]


def test_a_clear_that_really_makes_floats_is_told_so(mine):
    write_clear(mine, one="1.0")
    assert "clear turned fractions into floats" in ask("invert", mine)["problem"]["text"]


@pytest.mark.parametrize(
    ("function", "statement", "words"),
    [
        ("clear", BLANK, "clear is not written yet"),
        ("clear", "return", "clear is wrong"),
        ("clear", "rows[0][0] = float('nan'); return", "clear is wrong"),
        ("clear", "rows.clear(); return", "clear is wrong"),
        ("clear", "if step.top == step.swap: return", "clear goes wrong in column 2"),
        ("clear", "if step.top == step.swap: rows.pop(); return", "clear should leave 2 rows of 4"),
        ("eliminate", "return", ": eliminate "),
        ("eliminate", "yield 7", "this view needs a Step"),
    ],
)
def test_faulty_elimination_is_explained(mine, function, statement, words):
    rewrite(mine, "gauss_jordan.py", function, statement)
    found = ask("invert", mine)
    assert words in found["problem"]["text"]
    assert found["frames"][0]["rows"] == [["1", "2", "1", "0"], ["3", "4", "0", "1"]]
