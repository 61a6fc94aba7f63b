"""The quick verdict lays each slip on its own function, and never blames right or blank code."""

import ast
import json

import pytest

from examples.exercises.bugs import BUGS
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import fates, first_failure, progress_of, with_fate
from examples.exercises.source import find_function
from examples.exercises.stages import NAMED, STAGES, TEXTBOOK
from tests.exercises.conftest import STAGE_OF, blanked, edit

MATRICES = "Matrix.T Matrix.__matmul__ Matrix.inverse powers probabilities covariance"
MATRICES = [*MATRICES.split(), "log_loss_hessian"]
VECTORS = "normal_equation residuals gradient step_downhill gradient_descent softmax deviations "
VECTORS += "standardise stochastic_descent ridge_regression standard_errors leverages "
VECTORS = [*VECTORS.split(), "log_loss_gradient", "logistic_regression", "logistic_newton"]
LOOPS = {  # each calls right functions, in which the time runs out
    "gradient_descent": "step_downhill([0] * X.shape[1], gradient(X, y), 1)",
    "step_downhill": "scale(2, theta)",
    "Matrix.inverse": "self.T @ self",
    "softmax_regression": "probabilities(X, X.rows)",
    "p_value": "area_beyond(t, df)",
    "largest": "pass",
}
SLIPS = {
    **{b.name: [e for e in b.edits if e.path.parent == TEXTBOOK] for b in BUGS.values()},
    **{f"rows from {f}": [edit(f, AT_THE_END, "return list(result.rows)")] for f in MATRICES},
    **{f"short {f}": [edit(f, AT_THE_END, "return result[1:]")] for f in VECTORS},
    **{f"lazy {f}": [edit(f, AT_THE_END, "return iter(result)")] for f in VECTORS[::3]},
    **{f"None from {f}": [edit(f, AT_THE_START, "return")] for f in STAGE_OF},
    **{f"endless {f}": [edit(f, AT_THE_START, f"while True: {c}")] for f, c in LOOPS.items()},
    "no .T in gradient": [edit("gradient", "X.T", "X")],
    "no .T in probabilities": [edit("probabilities", "Matrix(Theta).T", "Matrix(Theta)")],
    "no .T in normal_equation": [edit("normal_equation", "X.T @ X", "X @ X")],
    "a column from residuals": [edit("residuals", AT_THE_END, "return Matrix([result]).T")],
    "too few slopes for step_downhill": [edit("gradient_descent", "gradient(X, r)", "r[:1]")],
    "a ridge with the wrong sign": [edit("ridge_regression", AT_THE_START, "penalty *= -1")],
    "endless recursion": [edit("Matrix.T", AT_THE_START, "return self.T")],
}
SLIPS = {name: edits for name, edits in SLIPS.items() if edits}


def blanks_after(function):
    """Edits that leave blank the later stages, and the later functions of this one."""
    names = list(STAGE_OF)
    later = names[names.index(function if function in names else "loss") + 1 :]
    return [edit(name, AT_THE_START, "raise NotImplementedError") for name in later]


@pytest.mark.parametrize("rest", ["written", "blank"])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_laid_on_its_function(textbook_copy, slip, rest):
    first = SLIPS[slip][0]
    folder = textbook_copy(*SLIPS[slip], *(blanks_after(first.function) if rest == "blank" else ()))
    verdict = first_failure(folder)
    assert (verdict.function, verdict.file) == (first.function, first.path.name)
    function = find_function(ast.parse((folder / verdict.file).read_bytes()), first.function)
    assert function.lineno <= verdict.line <= function.end_lineno
    assert verdict.call and verdict.hint


def test_a_verdict_is_plain_data(textbook_copy):
    folder = textbook_copy(edit("Matrix.T", "zip(*self.rows)", "self.rows"))
    verdict = json.loads(json.dumps(first_failure(folder)._asdict()))
    line = (folder / "matrix.py").read_text(encoding="utf-8").splitlines()[verdict["line"] - 1]
    assert line.strip() == "return Matrix(self.rows)"
    assert [verdict[key] for key in ("stage", "function", "call", "got", "expected")] == [
        "transpose",
        "Matrix.T",
        "Matrix([[1, 2, 3], [4, 5, 6]]).T",
        "Matrix([[1, 2, 3], [4, 5, 6]])",
        "Matrix([[1, 4], [2, 5], [3, 6]])",
    ]


@pytest.mark.parametrize("function", STAGE_OF)
def test_one_blank_function_holds_up_no_other_stage(textbook_copy, function):
    folder = textbook_copy(edit(function, AT_THE_START, "raise NotImplementedError"))
    progress = progress_of(folder, "examples")
    unfinished = [(v.stage, v.fate, v.function) for v in progress.values() if v.fate != "passed"]
    assert unfinished == [(STAGE_OF[function].name, "not written", function)]


@pytest.mark.parametrize("task", ["laws", "examples"])
def test_logistic_regression_may_come_before_softmax(textbook_copy, task):
    softmax = ["softmax", "softmax-regression"]
    folder = textbook_copy(*blanked(NAMED[name] for name in softmax))
    expected = dict.fromkeys(NAMED, "passed") | dict.fromkeys(softmax, "not written")
    assert fates(progress_of(folder, task)) == expected


def test_a_failure_is_shown_before_an_earlier_blank(builder, textbook_copy):
    folder = textbook_copy(*blanked(STAGES[:2]), edit("loss", AT_THE_END, "result /= 2"))
    out = builder("check", folder)[1]
    assert "Stage 7, loss, breaks a law" in out and "is not written" not in out
    assert "Milestone" not in out  # they run on the learner's code alone


@pytest.mark.parametrize("task", ["laws", "examples"])
@pytest.mark.parametrize(
    ("body", "fate"), [("raise NotImplementedError", "passed"), ("return theta", "failed")]
)
def test_a_helper_that_only_later_stages_call_costs_them_nothing(textbook_copy, body, fate, task):
    step = "step_downhill(theta, gradient(X, r), learning_rate)"
    folder = textbook_copy(
        edit("gradient_descent", step, "subtract(theta, scale(learning_rate, gradient(X, r)))"),
        edit("step_downhill", AT_THE_START, body),
        *blanked([*STAGES[:8], *STAGES[11:]]),
    )
    found = fates(progress_of(folder, task, to_the_end=True))
    assert (found["descent"], found["softmax-regression"]) == (fate, "passed")


def test_a_blank_helper_is_not_blamed_for_the_loop_of_the_stage_that_it_serves(textbook_copy):
    loop = edit("Matrix.inverse", AT_THE_START, "while True: pass")
    folder = textbook_copy(*blanked([NAMED["gauss-jordan"]]), loop)
    assert first_failure(folder).function == "Matrix.inverse"


def test_a_right_function_is_not_blamed_for_a_later_one_that_it_calls(textbook_copy):
    by_ridge = "from .ridge import ridge_regression\nreturn ridge_regression(X, y, 0)"
    folder = textbook_copy(
        edit("normal_equation", AT_THE_START, by_ridge),
        edit("ridge_regression", AT_THE_START, "return"),
    )
    assert first_failure(folder).function == "ridge_regression"


@pytest.mark.parametrize("task", ["laws", "examples"])
@pytest.mark.parametrize("where", ["matrix:Matrix.times", "vectors:subtract", "vectors:scale"])
def test_a_right_function_is_not_blamed_for_given_code_that_was_changed(textbook_copy, where, task):
    slip = Edit(f"textbook.{where}", AT_THE_END, "result = [entry + 1 for entry in result]")
    (verdict,) = with_fate("failed", progress_of(textbook_copy(slip), task))
    assert (verdict.function, verdict.file) == (slip.function, slip.path.name)


def test_given_code_is_not_blamed_for_being_the_last_call(textbook_copy):
    """The slip is too small to show beside the real answer. The law then calls X.times."""
    tiny = "if any(residuals(X, y, result)): result = [w + w / 10**12 for w in result]"
    folder = textbook_copy(edit("normal_equation", AT_THE_END, tiny))
    verdict = progress_of(folder, "laws")["normal-equation"]
    assert "orthogonal" in verdict.title and verdict.function == "normal_equation"


def test_given_code_that_was_deleted_is_an_error_and_not_a_blank(textbook_copy):
    assert "no attribute 'times'" in first_failure(textbook_copy(matrix="del Matrix.times")).error


@pytest.mark.parametrize("line", ["def (", "1 / 0"])
def test_a_file_that_cannot_be_imported_has_its_line_marked(textbook_copy, line):
    folder = textbook_copy(ridge=line)
    verdict, text = first_failure(folder), (folder / "ridge.py").read_text(encoding="utf-8")
    assert (verdict.stage, verdict.file) == ("ridge", "ridge.py")
    assert text.splitlines()[verdict.line - 1] == line
