"""Which bugs does the grader plant? These. Reading them spoils the exercises."""

from __future__ import annotations

from typing import NamedTuple


class Bug(NamedTuple):
    """One small edit to the library."""

    name: str
    module: str  # within tinyreg
    old: str  # text that occurs exactly once in that module
    new: str
    hints: tuple[str, ...]  # the gentlest first
    shows_on: str  # an expression, in tinyreg's public names, whose outcome the bug changes


WARMUP = (
    Bug(
        "never-negative",
        "model",
        old="(constant + dot(factors, row))",
        new="abs(constant + dot(factors, row))",
        hints=(
            "A property sees only the inputs that its strategy draws. Which are never drawn?",
            "Let x go below zero: st.integers(-100, 100).",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([-1])",
    ),
    Bug(
        "capped",
        "model",
        old="[value for columns in blocks",
        new="[min(value, 1000.0) for columns in blocks",
        hints=(
            "Small numbers are predicted rightly.",
            "Let x go up to a million. Shrinking then finds the very x at which the bug begins.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([501])",
    ),
    Bug(
        "whole-numbers-only",
        "model",
        old="/ common for row",
        new="// common for row",
        hints=(
            "Twice an integer is an integer. Must x be one?",
            "Draw x from st.floats(-100, 100). Doubling a float rounds nothing, so == still holds.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([0.25])",
    ),
    Bug(
        "predictions-sorted",
        "model",
        old="return [value for columns in blocks for value in evaluate(self.theta, columns)]",
        new="return sorted(value for c in blocks for value in evaluate(self.theta, c))",
        hints=(
            "One prediction at a time is always right.",
            "Draw st.lists(st.integers(-9, 9), min_size=1), and compare whole lists.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([1, 0])",
    ),
    Bug(
        "repeats-dropped",
        "model",
        old="in zip(*integers)]",
        new="in dict.fromkeys(zip(*integers))]",
        hints=(
            "How many predictions should come back?",
            "Predict for a list that may hold the same x twice. zip() would hide a short answer.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([0, 0])",
    ),
)

MATRIX = (
    Bug(
        "transpose-does-nothing",
        "matrix",
        old="return Matrix.unchecked(zip(*self.rows))",
        new="return self",
        hints=(
            "Doing nothing twice also gives A back. What should one transpose do?",
            "Write a postcondition: A.T[j, i] == A[i, j] for every i and j.",
        ),
        shows_on="Matrix([[1, 2]]).T",
    ),
    Bug(
        "transpose-rotates",
        "matrix",
        old="zip(*self.rows)",
        new="zip(*reversed(self.rows))",
        hints=(
            "The shape of A.T is right. Are the entries in the right places?",
            "Transpose twice, or compare A.T[j, i] with A[i, j].",
        ),
        shows_on="Matrix([[1], [2]]).T",
    ),
    Bug(
        "no-shape-check",
        "matrix",
        old='self._require(self.shape[1] == other.shape[0], "a row of B for each column of A", '
        "other)\n        columns = [self.times(column) for column in other.T]",
        new="columns = [[sum(a * b for a, b in zip(r, c)) for r in self] for c in other.T]",
        hints=(
            "Every product that exists is right. What about those that do not exist?",
            "Draw A and B whose shapes do not fit. Put A @ B inside pytest.raises(ShapeError).",
        ),
        shows_on="Matrix([[1, 2]]) @ Matrix([[3]])",
    ),
    Bug(
        "rows-times-rows",
        "matrix",
        old="for column in other.T]",
        new="for column in (other if len(set(other.shape)) == 1 else other.T)]",
        hints=(
            "A @ I is right, because the rows of I are also its columns.",
            "Multiply by a square B that is not symmetric. Check (A @ B)[i, j] against a sum.",
        ),
        shows_on="Matrix([[1, 0]]) @ Matrix([[1, 2], [3, 4]])",
    ),
    Bug(
        "last-term-dropped",
        "matrix",
        old="dot(row, vector)",
        new="dot(row[:-1], vector[:-1])",
        hints=(
            "A law with products on both sides can be wrong on both sides alike.",
            "Compare a product with something that is not one: A @ I == A.",
        ),
        shows_on="Matrix([[1, 2]]) @ [3, 4]",
    ),
    Bug(
        "product-transposed",
        "matrix",
        old="_finite(zip(*columns))",
        new="_finite(columns)",
        hints=(
            "All the right numbers are in A @ B.",
            "What is the shape of A @ B? Draw A and B from chains(2).",
        ),
        shows_on="Matrix([[1], [2]]) @ Matrix([[3]])",
    ),
    Bug(
        "subtracts-backwards",
        "matrix",
        old="map(subtract, self, other)",
        new="map(subtract, other, self)",
        hints=(
            "A - A is still zero.",
            "Subtracting undoes adding: (A + B) - B == A.",
        ),
        shows_on="Matrix([[3]]) - Matrix([[1]])",
    ),
    Bug(
        "scaling-loses-the-sign",
        "matrix",
        old="scale(number, row)",
        new="scale(abs(number), row)",
        hints=(
            "2 * A == A + A still holds. Try other factors.",
            "Write an inductive property: (k + 1) * A == k * A + A, for negative k too.",
        ),
        shows_on="-1 * Matrix([[1]])",
    ),
)

INVERSE = (
    Bug(
        "no-row-swaps",
        "elimination",
        old="range(row, len(column)) if swaps else [row]",
        new="[row]",
        hints=(
            "Elimination divides by an entry of the diagonal. What if that is 0?",
            "Draw from invertible_matrices(), which shuffles the rows, and check the rank.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).rank()",
    ),
    Bug(
        "pivot-without-abs",
        "elimination",
        old="key=lambda i: abs(column[i])",
        new="key=lambda i: column[i]",
        hints=(
            "Which is the larger pivot, 0 or -1?",
            "Check the rank or the inverse of matrices with both zeros and negative entries.",
        ),
        shows_on="Matrix([[-1, 0], [0, 1]]).rank()",
    ),
    Bug(
        "first-usable-pivot",
        "elimination",
        old="max(candidates, key=lambda i: abs(column[i]))",
        new="next((i for i in candidates if abs(column[i]) > negligible), row)",
        hints=(
            "In Fractions any pivot but 0 will do. In floats, a tiny one magnifies the rounding.",
            "Put 1e-20 where an invertible matrix has zeros. The inverse should barely move.",
        ),
        shows_on="Matrix([[1e-20, 1], [1, 1]]).inverse()",
    ),
    Bug(
        "finished-rows-searched",
        "elimination",
        old="range(row, len(column))",
        new="range(len(column))",
        hints=(
            "It shows when a row that is finished holds the largest entry of a later column.",
            "A finished row has been divided by its pivot. Try small Fractions, or any matrix "
            "whose determinant is not 0, and check that A @ A.inverse() is I.",
        ),
        shows_on="Matrix([[1, 2], [0, 1]]).exact().inverse()",
    ),
    Bug(
        "swap-forgets-right-half",
        "balance",
        old="replay(steps, unit)",
        new="replay([step._replace(swap=step.row) for step in steps], unit)",
        hints=(
            "Each row operation applies to both halves of [A | I]. In Fractions it still does.",
            "In floats, check (A @ A.inverse()).is_close(I) on matrices that need swaps.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).inverse()",
    ),
    Bug(
        "clears-only-below",
        "elimination",
        old="Step(row, swap, pivot, column)",
        new="Step(row, swap, pivot, [0] * row + column[row:])",
        hints=(
            "The rank and the determinant are right, and so is the inverse of a diagonal matrix.",
            "Write the definition as a postcondition: A @ A.inverse() is I.",
        ),
        shows_on="Matrix([[1, 1], [0, 1]]).inverse()",
    ),
    Bug(
        "small-means-singular",
        "balance",
        old="count_pivots(steps)",
        new="count_pivots(eliminate(columns, negligible=1e-12))",
        hints=(
            "Does a matrix lose its inverse when you change its units?",
            "Draw k from nonzero_powers_of_two(). The inverse of k * A is (1 / k) * A.inverse().",
        ),
        shows_on="Matrix([[1e-20]]).inverse()",
    ),
    Bug(
        "singular-only-at-zero",
        "balance",
        old="<= MAX_CONDITION",
        new='<= float("inf")',
        hints=(
            "In floats, a pivot that should be 0 often comes out near 1e-16.",
            "Draw from singular_matrices(), and expect SingularMatrixError from inverse().",
        ),
        shows_on="Matrix([[0, 1, 1], [1, 0, -1], [3, 1, -2]]).inverse()",
    ),
    Bug(
        "solve-changes-its-input",
        "matrix",
        old="return self.solve(Matrix.column(b)).T.rows[0]",
        new="x = self.solve(Matrix.column(b)).T.rows[0]\n"
        "            if isinstance(b, list):\n"
        "                b[:] = x\n"
        "            return x",
        hints=(
            "What A.solve(b) returns is right. What else could a call do?",
            "Pass a list as b, and compare it afterwards with a copy that you made before.",
        ),
        shows_on="Matrix([[2]]).solve(b := [4]), b",
    ),
    Bug(
        "determinant-ignores-swaps",
        "elimination",
        old="-1 if swaps % 2 else 1",
        new="1",
        hints=(
            "The determinant has the right size.",
            "Exchanging two rows negates it. Or: that of A @ B is the product of A's and B's.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).determinant()",
    ),
)

REGRESSION = (
    Bug(
        "intercept-negated",
        "normal",
        old="LinearModel(theta,",
        new="LinearModel([-theta[0], *theta[1:]] if intercept else theta,",
        hints=(
            "Lines through the origin are fitted rightly.",
            "Draw from planted_lines(), and compare the intercept with the planted one.",
        ),
        shows_on="normal_equation([1, 2, 3], [3, 5, 7]).intercept",
    ),
    Bug(
        "no-intercept",
        "normal",
        old='checked_flag(intercept, "intercept")',
        new='checked_flag(intercept, "intercept") and False',
        hints=(
            "What should happen to the fit when every y goes up by 1?",
            "Shift y, or recover a planted line, or check that the residuals sum to 0.",
        ),
        shows_on="normal_equation([1, 2, 3], [3, 5, 7]).intercept",
    ),
    Bug(
        "coefficients-reversed",
        "model",
        old="coefficients=tuple(coefficients)",
        new="coefficients=tuple(reversed(coefficients))",
        hints=(
            "The predictions are right, and so is every fit with one feature.",
            "Compare model.coefficients with those that planted_lines() planted.",
        ),
        shows_on="normal_equation([[0, 0], [1, 0], [0, 1]], [0, 1, 2]).coefficients",
    ),
    Bug(
        "last-row-dropped",
        "normal",
        old="return solve_moments(Moments.of(X, y, weights),",
        new="if weights is None and isinstance(y, list):\n"
        "        weights = [1] * (len(y) - 1) + [0]\n"
        "    return solve_moments(Moments.of(X, y, weights),",
        hints=(
            "Points that lie exactly on a line give that line, even if one is left out.",
            "On independent_rows(), reversing the order of the rows should change nothing.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 9]).coefficients",
    ),
    Bug(
        "mean-over-n-minus-1",
        "stats.metrics",
        old="(len(misses) * denominator**2)",
        new="(max(1, len(misses) - 1) * denominator**2)",
        hints=(
            "The fit is right. It is mean_squared_error that is off, unless it is 0.",
            "If every prediction misses by d, the mean squared error is d * d.",
        ),
        shows_on="mean_squared_error([0, 0], [1, 1])",
    ),
    Bug(
        "weights-ignored",
        "normal",
        old="solve_moments(Moments.of(X, y, weights),",
        new="solve_moments(Moments.of(X, y),",
        hints=(
            "What does weights=... mean? Say it without using weights.",
            "A row of weight 2 gives the same fit as that row written twice.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 9], weights=[1, 1, 2]).coefficients",
    ),
    Bug(
        "intercept-penalised",
        "normal",
        old="range(1, len(sums) - 1)",
        new="range(len(sums) - 1)",
        hints=(
            "It needs ridge=..., which should shrink the coefficients and spare the intercept.",
            "With a ridge too, adding a constant to y should leave the coefficients alone.",
        ),
        shows_on="normal_equation([1, 2, 3], [5, 5, 5], ridge=1).intercept",
    ),
    Bug(
        "ridge-halved",
        "normal",
        old="(ridge * moments.denominator)",
        new="(ridge * moments.denominator / 2)",
        hints=(
            "The result is a true ridge fit, but for another ridge. Shifts and scales miss that.",
            "At the least loss the gradient is 0: each column, dotted with y minus the "
            "predictions, equals ridge times that column's coefficient.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6], ridge=2).coefficients",
    ),
)

DESCENT = (
    Bug(
        "steps-uphill",
        "loop",
        old="value - rate * slope",
        new="value + rate * slope",
        hints=(
            "Descent at a given learning_rate is broken from its first step.",
            "At a small rate, the loss after a step is no more than the loss before it.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-lacks-its-2",
        "loss",
        old="scale(2 / len(r),",
        new="scale(1 / len(r),",
        hints=(
            "Descent still reaches the right answer, only more slowly. Look at a single step.",
            "Work out one step yourself, from the formula or from the slope of the loss.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-lacks-its-n",
        "loss",
        old="2 / len(r)",
        new="2",
        hints=(
            "The loss is a mean. Should more rows of the same kind make the steps longer?",
            "Writing every row twice should leave a step as it was.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-computed-once",
        "loop",
        old="while True:\n        loss, gradient = objective(theta)",
        new="_, gradient = objective(theta)\n    while True:\n        loss, _ = objective(theta)",
        hints=(
            "The first step is right.",
            "Write an inductive property: k + 1 steps are k steps, then one more from start=...",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=2).theta",
    ),
    Bug(
        "one-parameter-at-a-time",
        "loop",
        old="theta = tuple([value - rate * slope for value, slope in zip(theta, gradient)])",
        new="for j in range(len(theta)):\n"
        "            moved = theta[j] - rate * objective(theta)[1][j]\n"
        "            theta = (*theta[:j], moved, *theta[j + 1 :])",
        hints=(
            "It converges, and the intercept's first step is right. Do the others take turns?",
            "Check all of one step against the formula, or reverse the order of the features.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "one-step-too-few",
        "loop",
        old='checked_count(steps, "steps")',
        new='max(0, checked_count(steps, "steps") - 1)',
        hints=(
            "Every step is right. Count them.",
            "model.losses holds the loss at the start, and one more for each step.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).losses",
    ),
    Bug(
        "stops-without-abs",
        "loop",
        old="map(abs, gradient)",
        new="gradient",
        hints=(
            "With steps=... all is well. Without it, descent must decide when it has arrived.",
            "Use a model: left to itself, descent should come close to normal_equation.",
        ),
        shows_on="gradient_descent([1, 2, 3], [2, 4, 6]).coefficients",
    ),
    Bug(
        "silent-divergence",
        "loop",
        old=" or loss > least + 1e-7 * abs(least) + allowed_rise:",
        new=":",
        hints=(
            "What does gradient_descent promise when the learning rate is far too large?",
            "Take a few steps at a rate of 10, and expect DivergenceError before any overflow.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=10, steps=3).losses",
    ),
)

SOFTMAX = (
    Bug(
        "probabilities-rounded",
        "classifier",
        old="map(list, zip(*P))",
        new="([round(p, 2) for p in row] for row in zip(*P))",
        hints=(
            "Each probability is nearly right.",
            "With three classes, check that a row's probabilities sum to 1, to nine places.",
        ),
        shows_on="softmax_regression([1, 2, 3], [0, 1, 2], steps=0).probabilities([1])",
    ),
    Bug(
        "no-shift-by-largest",
        "classifier",
        old="list(map(max, *scores))",
        new="[0.0] * len(scores[0])",
        hints=(
            "On paper this bug changes nothing. In floats, exp(1000) overflows.",
            "Ask for the probabilities of rows that lie far from those that were fitted.",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).probabilities([1e6])",
    ),
    Bug(
        "scores-negated",
        "classifier",
        old="evaluate(line, columns)",
        new="evaluate([-value for value in line], columns)",
        hints=(
            "The probabilities are valid, and the losses fall. But is the classifier any good?",
            "With penalty=0 and steps=3, the last loss is the mean over the rows of "
            "-log(probability of the right class).",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).predict([1, 2])",
    ),
    Bug(
        "indices-as-labels",
        "classifier",
        old="self.classes[row.index(max(row))]",
        new="row.index(max(row))",
        hints=(
            "The labels 0, 1 and 2 happen to be their own places in a list.",
            "Rename the labels. Every prediction should be one of the new names.",
        ),
        shows_on="softmax_regression([1, 2], ['a', 'b']).predict([1, 2])",
    ),
    Bug(
        "units-forgotten",
        "softmax",
        old="to_callers_units(line, units)",
        new="line",
        hints=(
            "The fit is made on standardised columns. Your rows are not standardised.",
            "Scale or shift X, both to fit and to predict. The probabilities should not move.",
        ),
        shows_on="softmax_regression([10, 20], [0, 1]).predict([10, 20])",
    ),
    Bug(
        "intercepts-penalised",
        "softmax",
        old="[0.0, *[penalty] * (p - 1)]",
        new="[penalty] * p",
        hints=(
            "With a huge penalty the features count for nothing. What should be left?",
            "After a whole fit, a class's probabilities over the rows sum to its number of rows.",
        ),
        shows_on="softmax_regression([1, 2, 3], [0, 0, 1]).probabilities([2])",
    ),
    Bug(
        "penalty-grows-with-n",
        "softmax",
        old="cross_entropy(X, Y, penalty),",
        new="cross_entropy(X, Y, penalty * n),",
        hints=(
            "The penalty is weighed against a sum over the rows, so more rows should outweigh it.",
            "Writing every row twice and doubling the penalty should change nothing.",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).probabilities([1])",
    ),
)

LEVELS = {
    "warmup": WARMUP,
    "matrix": MATRIX,
    "inverse": INVERSE,
    "regression": REGRESSION,
    "descent": DESCENT,
    "softmax": SOFTMAX,
}
BUGS = {bug.name: bug for bugs in LEVELS.values() for bug in bugs}
