"""Whatever is wrong with a learner's textbook shows in its own view, and the rest still works."""

import compileall
import os

import pytest

from examples.playground.answers import answer
from examples.playground.textbooks import OURS

from ..asking import REQUESTS, ask
from ..learners import failing, rewrite

# A function that only this view needs.
OWN = {
    "fit": ("least_squares.py", "normal_equation"),
    "descend": ("descent.py", "gradient_descent"),
    "overfit": ("ridge.py", "ridge_regression"),
    "classify": ("classification.py", "softmax_regression"),
}


def test_a_correct_copy_gets_our_answers(mine):
    assert [ask(view, mine) for view in REQUESTS] == [ask(view) for view in REQUESTS]


@pytest.mark.parametrize("view", OWN)
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("raise NotImplementedError", "is not written yet"),
        ("1 / 0", "raised ZeroDivisionError"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_an_error_is_shown_with_its_line(mine, view, statement, words):
    file, function = OWN[view]
    line = rewrite(mine, file, function, statement)
    problem = ask(view, mine)["problem"]
    assert problem["text"].startswith(f"{file}, line {line}: {function} {words}")
    assert (problem["file"], problem["line"]) == (file, line)
    assert failing(mine) == {view}


@pytest.mark.parametrize("view", OWN)
@pytest.mark.parametrize(
    "nonsense", ["None", "'12'", "[1]", "[float('nan')] * 2", "[[1e999] * 3] * 3", "iter(int, 1)"]
)
def test_nonsense_is_named_and_not_drawn(mine, view, nonsense):
    file, function = OWN[view]
    rewrite(mine, file, function, f"return {nonsense}")
    problem = ask(view, mine)["problem"]
    assert problem["crash"] and f"from {function}, but got" in problem["text"]


def test_the_parts_before_an_unwritten_one_are_still_given(mine):
    rewrite(mine, "matrix.py", "inverse", "raise NotImplementedError")
    assert set(ask("fit", mine)) == {"XtX", "exactCurve", "problem"}


def test_a_wrong_fit_is_shown_beside_the_right_one(mine):
    rewrite(mine, "least_squares.py", "normal_equation", "return [0, 1]")
    found = ask("fit", mine)
    assert found["curve"][-1] == (4, 4) and found["exactCurve"][-1] == (4, 3)
    assert found["note"] == "This θ misses the least loss, which the dashed curve has."


def test_a_syntax_error_stops_only_the_views_that_import_its_file(mine):
    line = rewrite(mine, "classification.py", "softmax", "return return")
    assert f"classification.py, line {line}" in ask("classify", mine)["problem"]["text"]
    assert failing(mine) == {"classify"}
    excerpts = answer({"ask": "source"}, mine)["excerpts"]
    [whole] = [excerpt for excerpt in excerpts if excerpt["file"] == "classification.py"]
    assert whole["lines"][line - 1].strip() == "return return"


def test_a_missing_file_is_named(mine):
    (mine / "classification.py").unlink()
    assert "belongs in classification.py" in ask("classify", mine)["problem"]["text"]
    assert failing(mine) == {"classify"}


def test_an_edit_is_seen_even_if_cached_bytecode_looks_current(mine):
    for value in (1, 2):
        rewrite(mine, "least_squares.py", "loss", f"return {value}")
        os.utime(mine / "least_squares.py", (1e9, 1e9))
        compileall.compile_dir(mine, quiet=1)
        assert ask("fit", mine)["loss"] == value


def test_the_source_is_the_files_and_is_sent_only_when_it_is_new():
    found = answer({"ask": "source"})
    [loss] = [excerpt for excerpt in found["excerpts"] if excerpt["name"] == "loss"]
    lines = (OURS / "least_squares.py").read_text(encoding="utf-8").split("\n")
    assert lines[loss["line"] - 1 :][: len(loss["lines"])] == loss["lines"]
    assert loss["lines"][-1] == "    return dot(r, r) / len(r)"
    assert "excerpts" not in answer({"ask": "source", "version": found["version"]})
