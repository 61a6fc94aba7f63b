"""The laws and the examples draw ordinary inputs: fractions, and counts that are not tiny."""

import ast

import pytest

from examples.exercises.jobs import Job
from examples.exercises.plant import AT_THE_START
from examples.exercises.runner import run
from examples.exercises.source import find_function
from examples.exercises.stages import TEXTBOOK
from tests.exercises.conftest import STAGE_OF, edit

ROUNDED = {  # for each type of argument, how a learner might lose its fractions
    "Number": "type({0})(int({0}))",
    "float": "int({0})",
    "Vector": "[type(v)(int(v)) for v in {0}]",
    "Row": "[int(v) for v in {0}]",
    "Rows": "[[int(v) for v in row] for row in {0}]",
    "Matrix": "Matrix([[type(v)(int(v)) for v in row] for row in {0}.rows])",
}
CAPPED = [
    ("gradient_descent", "steps = min(steps, 100)"),
    ("softmax_regression", "steps = min(steps, 100)"),
    ("softmax_regression", "labels = [min(label, 2) for label in labels]"),
    ("logistic_regression", "steps = min(steps, 100)"),
    ("stochastic_descent", "epochs = min(epochs, 100)"),
    ("powers", "degree = min(degree, 9)"),
    ("ridge_regression", "penalty = min(penalty, 100)"),
    ("cross_validate", "folds = 3 if folds == 5 else folds"),
    ("cross_validate", "folds = min(folds, 9)"),
    ("p_value", "if df > 40: return 0"),
    ("p_value", "df = min(df, 100)"),
    ("bootstrap", "repeats = min(repeats, 100)"),
]


def roundings():
    for name, stage in STAGE_OF.items():
        function = find_function(ast.parse((TEXTBOOK / stage.file).read_bytes()), name)
        for argument in function.args.args:
            kind = ast.unparse(argument.annotation) if argument.annotation else "Matrix"  # self
            is_whole = argument.arg == "labels" or (stage.file, argument.arg) == (
                "logistic.py",
                "y",
            )
            if kind in ROUNDED and not is_whole:
                yield name, f"{argument.arg} = {ROUNDED[kind].format(argument.arg)}"


@pytest.mark.parametrize("task", ["laws", "examples"])
@pytest.mark.parametrize(("function", "slip"), [*roundings(), *CAPPED])
def test_a_slip_on_ordinary_inputs_fails_its_stage(textbook_copy, function, slip, task):
    folder = textbook_copy(edit(function, AT_THE_START, slip))
    results = run(Job(str(folder), 30, task, [STAGE_OF[function].name], stop_early=True))
    assert [result.status for result in results] in (["caught"], ["crashed"])
