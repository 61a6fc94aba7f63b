"""What `check` prints: the board, the milestones, and a failure with its hints."""

import doctest
import json
from unittest import mock

import pytest

from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import first_failure, progress_of
from examples.exercises.source import ROOT
from examples.exercises.stages import STAGES
from tests.exercises.conftest import blanked, edit

NAMES = [stage.name for stage in STAGES]


def test_the_textbook_passes_and_earns_every_milestone(builder, textbook_copy):
    folder = textbook_copy()
    status, out, _ = builder("check", folder)
    assert (status, out.count(" passed\n")) == (0, len(STAGES))
    assert "y = 2x" in out
    line = "sepal_length = 1.845 + 0.655*sepal_width + 0.711*petal_length - 0.563*petal_width"
    assert out.count(line) == 2
    assert "centred" in out and "chooses degree 2" in out
    assert "145 of the 150" in out
    assert "versicolor" in (folder / "species.svg").read_text()


def test_a_failure_shows_the_law_the_call_the_line_and_a_hint(builder, textbook_copy):
    folder = textbook_copy(Edit("textbook.matrix:Matrix.T", "zip(*self.rows)", "self.rows"))
    status, out, _ = builder("check", folder)
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    shown = readme.split("```text\n")[1].split("```")[0]
    assert doctest.OutputChecker().check_output(shown, out.split("\n\n")[-1], doctest.ELLIPSIS)
    assert (status, out.count("waiting"), out.count("Milestone")) == (1, len(STAGES) - 2, 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("def scale((", "vectors.py has a syntax error on line"),
        (
            "from tinyreg.textbook import vectors",
            "is not allowed. Import only",
        ),
        ("import math, tinyreg", "is not allowed. Import only"),
    ],
)
def test_a_folder_that_cannot_be_judged_says_why(builder, textbook_copy, line, message):
    status, out, err = builder("check", textbook_copy(vectors=line), "--json")
    assert (status, json.loads(out)["dot"]) == (1, "failed")
    assert message in err


@pytest.mark.parametrize("package", ["hypothesis", "pytest"])
def test_without_a_package_the_examples_run(builder, textbook_copy, package):
    folder = textbook_copy(Edit("textbook.least_squares:gradient", "2 * total", "total"))
    with mock.patch.dict("sys.modules", {package: None}):
        status, out, err = builder("check", folder)
    assert (status, out.count(" passed\n")) == (1, NAMES.index("gradient"))
    assert "got:       [-2.5]\n    expected:  [-5.0]" in out
    assert f"-m pip install {package}\n" in err


@pytest.mark.parametrize(
    ("edit", "hint"),
    [
        (Edit("textbook.vectors:dot", AT_THE_END, "result = None"), "Is a return missing?"),
        (Edit("textbook.features:powers", "x_i**k", "x_i ^ k"), "a power is x**2"),
        (Edit("textbook.least_squares:loss", AT_THE_END, "result //= 1"), "To divide, use /"),
        (Edit("textbook.least_squares:normal_equation", AT_THE_START, "X.T * X"), "is @, and not"),
        (Edit("textbook.least_squares:normal_equation", AT_THE_START, "X * y"), "is @, and not"),
        (Edit("textbook.inference:leverages", AT_THE_START, "X.rows[0] @ X"), "on the left of @"),
        (Edit("textbook.inference:leverages", AT_THE_START, "[1] @ [2]"), "on the left of @"),
        (Edit("textbook.logistic:log_loss", "math.log", "math.log10"), "natural log"),
        (Edit("textbook.logistic:log_loss", "math.log", "math.log2"), "natural log"),
        (Edit("textbook.matrix:Matrix.T", AT_THE_START, "return self.T"), "calls itself"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "2 * X"), "row by row"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "X.rows[0][0] = 1"), "list(...)"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "y - y"), "use subtract"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "X[0]"), "A.rows"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "scale"), "from .vectors import"),
        (
            Edit("textbook.gauss_jordan:clear", AT_THE_START, "return"),
            "calls both",
        ),  # None is right
    ],
)
def test_a_slip_of_python_gets_its_own_hint(textbook_copy, edit, hint):
    folder = textbook_copy(edit)
    assert hint in first_failure(folder).hint.splitlines()[0]


def test_a_missing_return_hears_nothing_of_fractions(builder, textbook_copy):
    folder = textbook_copy(Edit("textbook.vectors:dot", AT_THE_END, "result = None"))
    out = builder("check", folder)[1]
    assert "your call: dot([0], [0])\n    got:       None\n    expected:  0\n" in out
    assert out.count("Hint") == 1 and "Fraction" not in out


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("range(1, len(rows))", "range(len(rows))", "leave entry (0, 0), the intercept's, alone"),
        ("rows[j][j] += penalty", "rows[j][j] -= penalty", "Add the penalty"),
        ("rows[j][j] += penalty", "rows[j][j] += penalty / 2", "no half"),
    ],
)
def test_each_wrong_ridge_gets_the_hint_for_its_own_fault(textbook_copy, old, new, hint):
    others = [stage for stage in STAGES if stage.name != "ridge"]
    folder = textbook_copy(edit("ridge_regression", old, new), *blanked(others))
    assert hint in progress_of(folder, "laws")["ridge"].hint
