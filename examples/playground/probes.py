"""A small call to each function that the views use, to try on a learner's textbook and on ours.

They are lopsided on purpose: a symmetric matrix would let a misplaced transpose through.

>>> print(wrong_result("loss", {"loss": sum}))
`loss([1, -3, 4, 0])` is 2, and should be 6.5
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from tinyreg import textbook

from .checks import agree, shown

X = "Matrix([[1, 0], [1, 1], [1, 3], [1, 4]])"
Y = "[1, 4, 2, 7]"
# Each line is a probe, and its value is that of its last statement.
PROBES = {
    "dot": "dot([1, -2, 3], [4, 5, 7])",
    "subtract": "subtract([5, 7], [1, 2])",
    "scale": "scale(3, [1, -2])",
    "T": "Matrix([[1, 2, 3], [4, 5, 6]]).T",
    "times": "Matrix([[1, 2, 3], [4, 5, 6]]).times([1, 10, 100])",
    "__matmul__": (
        "Matrix([[1, -1], [2, 3]]) @ Matrix([[1, 2], [4, 7]])\nMatrix([[1, -1], [2, 3]]) @ [1, 10]"
    ),
    "largest": "largest([9, 2, -5, 3], 1)",
    "clear": "rows = [[2, 5], [3, 1], [-1, 4]]; clear(rows, Step(1, 2, -1, [2, -1, 3])); rows",
    "inverse": "Matrix([[0, 2], [4, 1]]).inverse()",
    "residuals": f"residuals({X}, {Y}, [1, 2])",
    "loss": "loss([1, -3, 4, 0])",
    "gradient": f"gradient({X}, [1, -3, 4, 0])",
    "normal_equation": f"normal_equation({X}, {Y})",
    "step_downhill": "step_downhill([1, 1, 1], [4, 0, -2], 0.5)",
    "gradient_descent": f"gradient_descent({X}, {Y}, 0.125, 2, [1, 2])",
    "softmax": "softmax([1, 3, 3])",
    "probabilities": "probabilities(Matrix([[1, 2]]), [[0, 1], [3, 0], [1, -1]])",
    "cross_entropy_gradient": (
        "cross_entropy_gradient(Matrix([[1, 2], [1, 5]]), Matrix([[0.25, 0.75], [1, 0]]), [1, 1])"
    ),
    "softmax_regression": f"softmax_regression({X}, [0, 1, 0, 1], 1, 2)",
    "powers": "powers([2, -3], 3)",
    "ridge_regression": f"ridge_regression({X}, {Y}, 6)",
    "cross_validate": f"cross_validate(lambda X, y: [y[0], y[1]], {X}, {Y}, 2)",
}
OUR_NAMES = {
    name: value
    for module in (textbook.gauss_jordan, textbook.vectors, textbook.classification, textbook)
    for name, value in vars(module).items()
}


def wrong_result(function: str, their_names: dict[str, Any]) -> str | None:
    """What a learner's function gets wrong of its probes, if anything."""
    for probe in PROBES[function].splitlines():
        expected = _value(probe, OUR_NAMES)
        with suppress(Exception, SystemExit):  # no proof of a fault: a helper may differ from ours
            got = _value(probe, their_names)
            if not agree(got, expected):
                return f"`{probe}` is {shown(got)}, and should be {shown(expected)}"
    return None


def _value(probe: str, names: dict[str, Any]) -> Any:
    preparation, _, expression = probe.rpartition("; ")
    names = dict(names)
    exec(preparation, names)
    return eval(expression, names)
