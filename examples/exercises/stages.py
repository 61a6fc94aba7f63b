"""The stages of the build track: what a learner writes in each, and where its laws are.

>>> STAGES[1].name, list(STAGES[1].laws())[-1]
('transpose', 'test_transposing_twice_changes_nothing')
"""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from .source import ROOT

TEXTBOOK = ROOT / "tinyreg" / "textbook"


class Stage(NamedTuple):
    """A few functions in one of the textbook's files."""

    name: str
    file: str
    functions: tuple[str, ...]
    task: str  # what the docstrings leave unsaid
    # Helpers may work in any way, so their stage passes too if the one that they serve does.
    serves: str | None = None

    @property
    def number(self) -> int:
        return STAGES.index(self) + 1

    @property
    def law_file(self) -> Path:
        name = f"test_{self.number:02}_{self.name.replace('-', '_')}.py"
        return ROOT / "tests" / "textbook" / name

    def laws(self) -> dict[str, str]:
        """The name of each law, and its docstring, which is the hint."""
        body = ast.parse(self.law_file.read_bytes()).body
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        return {f.name: ast.get_docstring(f) or "" for f in functions if f.name.startswith("test_")}


STAGES = (
    Stage(
        "dot",
        "vectors.py",
        ("dot",),
        "Multiply the entries in pairs, and add up. If the lengths differ, raise ValueError.",
        serves="multiply",
    ),
    Stage(
        "transpose",
        "matrix.py",
        ("Matrix.T",),
        "Return a new Matrix. The rows are in self.rows, and Matrix(...) takes any rows.",
    ),
    Stage(
        "multiply",
        "matrix.py",
        ("Matrix.__matmul__",),
        "Return a Matrix. If B is not a Matrix it is a vector, and self.times(B) is the answer.",
    ),
    Stage(
        "gauss-jordan",
        "gauss_jordan.py",
        ("largest", "clear"),
        "eliminate is written for you, and calls both. Step says what clear must do, and in what "
        "order. clear changes `rows`, and returns nothing.",
        serves="inverse",
    ),
    Stage(
        "inverse",
        "matrix.py",
        ("Matrix.inverse",),
        "Make the rows of [A | I], as lists. Loop over eliminate(rows), and then keep the right "
        "half. Raise ValueError if A is not square, if a step's pivot is 0, or if "
        "is_nearly_singular says so.",
    ),
    Stage(
        "normal-equation",
        "least_squares.py",
        ("normal_equation",),
        "You have all the parts: .T, @ and .inverse(). y is a vector, and so is the result.",
    ),
    Stage(
        "loss",
        "least_squares.py",
        ("residuals", "loss"),
        "X.times, subtract and dot do most of the work.",
    ),
    Stage(
        "gradient",
        "least_squares.py",
        ("gradient",),
        "Return a number for each column of X. n is the number of rows.",
    ),
    Stage(
        "descent",
        "descent.py",
        ("step_downhill", "gradient_descent"),
        "At each step find the residuals, then the gradient, then the new theta. Return the last.",
    ),
    Stage(
        "softmax",
        "classification.py",
        ("softmax", "probabilities"),
        "softmax takes one row of scores, which may be huge. probabilities takes Theta as plain "
        "rows, and returns a Matrix.",
        serves="softmax-regression",
    ),
    Stage(
        "softmax-regression",
        "classification.py",
        ("cross_entropy_gradient", "softmax_regression"),
        "Theta is a list with a line for each class, from 0 to the highest label. Each step moves "
        "every line by step_downhill.",
    ),
)
