"""The stages of the build track: what a learner writes in each, and where its laws are.

>>> STAGES[1].name, list(STAGES[1].laws())[-1]
('transpose', 'test_transposing_twice_changes_nothing')
"""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from .source import ROOT, functions_in

TEXTBOOK = ROOT / "tinyreg" / "textbook"
LAWS = ROOT / "tests" / "textbook"
PAGE = Path(__file__).with_name("stages.md")


class Stage(NamedTuple):
    """A few functions in one of the textbook's files."""

    name: str
    file: str
    functions: tuple[str, ...]
    # Helpers may work in any way, so their stage passes too if the one that they serve does.
    serves: str | None = None
    # A function that may stay blank if the others do without it. Its laws have it in their names.
    optional: str | None = None

    @property
    def number(self) -> int:
        return STAGES.index(self) + 1

    @property
    def law_file(self) -> Path:
        return LAWS / f"test_{self.number:02}_{self.name.replace('-', '_')}.py"

    def laws(self) -> dict[str, str]:
        """The name of each law, and its docstring, which is the hint."""
        functions = functions_in(ast.parse(self.law_file.read_bytes()))
        return {f.name: ast.get_docstring(f) or "" for f in functions if f.name.startswith("test_")}

    def task(self) -> str:
        """What the docstrings leave unsaid."""
        return " ".join(self._paragraphs()[0].replace("`", "").split())

    def examples(self) -> list[str]:
        """The calls that are checked where there is no Hypothesis, and for the playground."""
        return [line.strip() for line in self._paragraphs()[1].splitlines()]

    def function_in(self, example: str) -> str:
        """Which of the stage's functions an example calls."""
        return next((name for name in self.functions if f"{name}(" in example), self.functions[0])

    def _paragraphs(self) -> list[str]:
        heading = f"## {self.number}. {self.name}\n\n"
        return PAGE.read_text(encoding="utf-8").partition(heading)[2].split("\n\n")


STAGES = (
    Stage("dot", "vectors.py", ("dot",), serves="multiply"),
    Stage("transpose", "matrix.py", ("Matrix.T",)),
    Stage("multiply", "matrix.py", ("Matrix.__matmul__",)),
    Stage("gauss-jordan", "gauss_jordan.py", ("largest", "clear"), serves="inverse"),
    Stage("inverse", "matrix.py", ("Matrix.inverse",)),
    Stage("normal-equation", "least_squares.py", ("normal_equation",)),
    Stage("loss", "least_squares.py", ("residuals", "loss")),
    Stage("gradient", "least_squares.py", ("gradient",)),
    Stage("descent", "descent.py", ("step_downhill", "gradient_descent"), optional="step_downhill"),
    Stage("softmax", "classification.py", ("softmax", "probabilities"), "softmax-regression"),
    Stage(
        "softmax-regression",
        "classification.py",
        ("cross_entropy_gradient", "softmax_regression"),
        optional="cross_entropy_gradient",
    ),
    Stage("features", "features.py", ("powers", "deviations", "standardise")),
    Stage("stochastic-descent", "stochastic.py", ("stochastic_descent",)),
    Stage("ridge", "ridge.py", ("ridge_regression",)),
    Stage("validation", "validation.py", ("r_squared", "cross_validate")),
    Stage("standard-errors", "inference.py", ("covariance", "standard_errors")),
    Stage("p-value", "inference.py", ("area_beyond", "p_value"), optional="area_beyond"),
    Stage("leverage", "inference.py", ("leverages",)),
    Stage("bootstrap", "inference.py", ("bootstrap",)),
    Stage(
        "logistic-regression",
        "logistic.py",
        ("sigmoid", "log_loss", "log_loss_gradient", "logistic_regression"),
    ),
    Stage("newton", "logistic.py", ("log_loss_hessian", "logistic_newton")),
)
NAMED = {stage.name: stage for stage in STAGES}
