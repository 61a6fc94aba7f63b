"""Correct rewrites of the library. Each keeps every promise, so a true property accepts it."""

from __future__ import annotations

from .bugs_inference import FINER_SLICES, OTHER_DRAWS
from .plant import AT_THE_START, Edit, Rewrite

REWORDED = Rewrite(
    "errors-reworded",
    [
        Edit(
            "errors:TinyregError.__init__",
            "self._message('python')",
            "self._message('python') + ' See the reference.'",
        )
    ],
    "errors are worded differently. Check an error's type, and not its whole message.",
    shows_on="Matrix([[0]]).inverse()",
)
IN_FRACTIONS = Rewrite(
    "solved-in-fractions",
    [
        Edit(
            "numerics.refinement:System.solve",
            AT_THE_START,
            "from .solving import replay, steps_of\n"
            "steps = steps_of([list(map(Fraction, row)) for row in self.A.rows])\n"
            "x = replay(steps, [[Fraction(value)] for value in self.shifted(b)])\n"
            "return tuple(value * 2**shift for (value,), shift in zip(x, self.shifts))",
        )
    ],
    "the normal equation is solved in Fractions, so theta may differ beyond a float's digits.",
    shows_on="normal_equation([0.1, 0.2, 0.7], [0.3, 0.5, 0.9]).theta",
)
BACKWARDS = Rewrite(
    "sums-taken-backwards",
    [Edit("textbook.vectors:dot", "map(mul, a, b)", "reversed(list(map(mul, a, b)))")],
    "products are added up from the other end, so floats round differently.",
    shows_on="Matrix([[1.0, 1e50, 1e100, -1e100, -1e50]]) @ [1, 1, 1, 1, 1]",
)
RECIPROCAL = Rewrite(
    "multiplies-by-the-reciprocal",
    [Edit("textbook.gauss_jordan:clear", "entry / pivot", "entry * (1 / pivot)")],
    "elimination multiplies by 1 / pivot, so floats round differently.",
    shows_on="Matrix([[1, 2, 3], [0, 1, 4], [5, 6, 0]]).inverse()",
)
LAST_OF_EQUALS = Rewrite(
    "last-of-equal-pivots",
    [
        Edit(
            "textbook.gauss_jordan:largest",
            "range(top, len(column))",
            "reversed(range(top, len(column)))",
        )
    ],
    "of two equally large pivots the lower is taken, so the steps and the rounding differ.",
    shows_on="explain_inverse([[1, 2], [1, 3]])",
)
FROM_THE_ROWS = Rewrite(
    "gradient-from-the-rows",
    [Edit("loss:quick_squared_error", AT_THE_START, "return squared_error(X, y, penalties)")],
    "every gradient is worked out from the rows, so floats round differently.",
    shows_on="gradient_descent([1, 2, 3], [2, 4, 7], learning_rate=0.01, steps=20).losses",
)
LOG_SUM_EXP = Rewrite(
    "softmax-by-log-sum-exp",
    [
        Edit(
            "textbook.classification:softmax",
            "[power / total for power in powers]",
            "[math.exp(score - highest - math.log(total)) for score in scores]",
        )
    ],
    "softmax subtracts a logarithm in place of dividing, so floats round differently.",
    shows_on="softmax_regression([1, 2, 3], [0, 1, 2]).probabilities([1, 2, 3])",
)

REWRITES = {
    "warmup": (IN_FRACTIONS, REWORDED),
    "matrix": (BACKWARDS, REWORDED),
    "inverse": (RECIPROCAL, LAST_OF_EQUALS, REWORDED),
    "regression": (IN_FRACTIONS, REWORDED),
    "descent": (FROM_THE_ROWS, BACKWARDS, REWORDED),
    "softmax": (LOG_SUM_EXP, BACKWARDS),
    "composite": (IN_FRACTIONS, REWORDED),
    "inference": (FINER_SLICES, OTHER_DRAWS, BACKWARDS),
    "stateful": (IN_FRACTIONS, REWORDED),
}
