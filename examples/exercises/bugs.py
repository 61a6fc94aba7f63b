"""The bugs that the grader plants. Reading them spoils the exercises.

A bug is planted in the textbook if it belongs there. Where the library has its own version of the
same step, the bug edits both. A level's last two bugs show only on rare inputs.
"""

from __future__ import annotations

from .bugs_inference import INFERENCE
from .bugs_stateful import STATEFUL
from .plant import AT_THE_START, Bug, Edit

WARMUP = (
    Bug(
        "never-negative",
        [
            Edit(
                "numerics.exact:evaluate",
                "constant + dot(factors, row)",
                "abs(constant + dot(factors, row))",
            )
        ],
        hints=(
            "A property sees only the inputs that its strategy draws. Which are never drawn?",
            "Let x go below zero: st.integers(-100, 100).",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([-1])",
    ),
    Bug(
        "capped",
        [
            Edit(
                "models.linear:LinearModel.predict",
                "predictions(self.theta, block)",
                "[min(y, 1000.0) for y in predictions(self.theta, block)]",
            )
        ],
        hints=(
            "Small numbers are predicted rightly.",
            "Let x go up to a million. Shrinking then finds the very x at which the bug begins.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([501])",
    ),
    Bug(
        "whole-numbers-only",
        [
            Edit(
                "numerics.exact:evaluate",
                "(constant + dot(factors, row)) / common",
                "(constant + dot(factors, row)) // common",
            )
        ],
        hints=(
            "Twice an integer is an integer. Must x be one?",
            "Draw x from st.floats(-100, 100). Doubling a float rounds nothing, so == still holds.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([0.25])",
    ),
    Bug(
        "predictions-sorted",
        [
            Edit(
                "models.linear:LinearModel.predict",
                "predictions(self.theta, block)",
                "sorted(predictions(self.theta, block))",
            )
        ],
        hints=(
            "One prediction at a time is always right.",
            "Draw st.lists(st.integers(-9, 9), min_size=1), and compare whole lists.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([1, 0])",
    ),
    Bug(
        "repeats-dropped",
        [Edit("numerics.exact:evaluate", "zip(*integers)", "dict.fromkeys(zip(*integers))")],
        hints=(
            "How many predictions should come back?",
            "Predict for a list that may hold the same x twice. zip() would hide a short answer.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([0, 0])",
    ),
    Bug(
        "tiny-means-zero",
        [
            Edit(
                "models.linear:LinearModel.predict",
                "predictions(self.theta, block)",
                "[y if abs(y) > 1e-12 else 0.0 for y in predictions(self.theta, block)]",
            )
        ],
        hints=(
            "It needs an x that you would hardly think of typing.",
            "Let x be nearly zero: st.floats(-1e-15, 1e-15). Compare with ==, since approx "
            "allows for that much.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6]).predict([1e-20])",
    ),
    Bug(
        "long-lists-cut-short",
        [
            Edit(
                "models.linear:LinearModel.predict",
                "predictions(self.theta, block)",
                "predictions(self.theta, block)[:50]",
            )
        ],
        hints=(
            "Left to itself, st.lists draws about five values.",
            "Draw long lists too, with min_size=60.",
        ),
        shows_on="len(normal_equation([1, 2, 3], [2, 4, 6]).predict(range(51)))",
    ),
)

MATRIX = (
    Bug(
        "transpose-does-nothing",
        [Edit("textbook.matrix:Matrix.T", "Matrix(zip(*self.rows))", "self")],
        hints=(
            "Doing nothing twice also gives A back. What should one transpose do?",
            "Write a postcondition: A.T[j, i] == A[i, j] for every i and j.",
        ),
        shows_on="Matrix([[1, 2]]).T",
    ),
    Bug(
        "transpose-rotates",
        [Edit("textbook.matrix:Matrix.T", "self.rows", "reversed(self.rows)")],
        hints=(
            "The shape of A.T is right. Are the entries in the right places?",
            "Transpose twice, or compare A.T[j, i] with A[i, j].",
        ),
        shows_on="Matrix([[1], [2]]).T",
    ),
    Bug(
        "no-shape-check",
        [
            Edit("textbook.vectors:dot", "len(a) != len(b)", "False"),
            Edit("matrix:Matrix.__matmul__", "self.shape[1] == B.shape[0]", "True"),
        ],
        hints=(
            "Every product that exists is right. What about those that do not exist?",
            "Draw A and B whose shapes do not fit. Put A @ B inside pytest.raises(ShapeError).",
        ),
        shows_on="Matrix([[1, 2]]) @ Matrix([[3]])",
    ),
    Bug(
        "rows-times-rows",
        [
            Edit(
                "textbook.matrix:Matrix.__matmul__", "B.T", "B if B.shape[0] == B.shape[1] else B.T"
            )
        ],
        hints=(
            "A @ I is right, because the rows of I are also its columns.",
            "Multiply by a square B that is not symmetric. Check (A @ B)[i, j] against a sum.",
        ),
        shows_on="Matrix([[1, 0]]) @ Matrix([[1, 2], [3, 4]])",
    ),
    Bug(
        "last-term-dropped",
        [Edit("textbook.vectors:dot", "map(mul, a, b)", "map(mul, a[:-1], b[:-1])")],
        hints=(
            "A law with products on both sides can be wrong on both sides alike.",
            "Compare a product with something that is not one: A @ I == A.",
        ),
        shows_on="Matrix([[1, 2]]) @ [3, 4]",
    ),
    Bug(
        "product-transposed",
        [
            Edit(
                "textbook.matrix:Matrix.__matmul__",
                "Matrix([dot(row, column) for column in columns] for row in self.rows)",
                "Matrix([dot(row, column) for row in self.rows] for column in columns)",
            )
        ],
        hints=(
            "All the right numbers are in A @ B.",
            "What is the shape of A @ B? Draw A and B from chains(2).",
        ),
        shows_on="Matrix([[1], [2]]) @ Matrix([[3]])",
    ),
    Bug(
        "subtracts-backwards",
        [Edit("textbook.vectors:subtract", "a_i - b_i", "b_i - a_i")],
        hints=(
            "A - A is still zero.",
            "Subtracting undoes adding: (A + B) - B == A.",
        ),
        shows_on="Matrix([[3]]) - Matrix([[1]])",
    ),
    Bug(
        "scaling-loses-the-sign",
        [Edit("matrix:Matrix.__mul__", "scale(number, row)", "scale(abs(number), row)")],
        hints=(
            "2 * A == A + A still holds. Try other factors.",
            "Write an inductive property: (k + 1) * A == k * A + A, for negative k too.",
        ),
        shows_on="-1 * Matrix([[1]])",
    ),
    Bug(
        "zero-sum-rows-skipped",
        [
            Edit(
                "textbook.matrix:Matrix.__matmul__",
                "dot(row, column)",
                "dot(row, column) if sum(row) or len(row) != len(column) else 0",
            )
        ],
        hints=(
            "A product may skip a row of zeros. How could a test for such a row go wrong?",
            "Check each entry of A @ B. Entries from st.integers(-1, 1) often cancel.",
        ),
        shows_on="Matrix([[1, -1]]) @ Matrix([[2], [1]])",
    ),
    Bug(
        "equal-columns-merged",
        [Edit("textbook.matrix:Matrix.T", "zip(*self.rows)", "dict.fromkeys(zip(*self.rows))")],
        hints=(
            "It needs a coincidence, which Hypothesis is fond of, and people are not.",
            "Check the shape of A.T. With few values for the entries, two columns are often equal.",
        ),
        shows_on="Matrix([[1, 1], [2, 2]]).T",
    ),
)

INVERSE = (
    Bug(
        "no-row-swaps",
        [Edit("textbook.gauss_jordan:largest", "range(top, len(column))", "[top]")],
        hints=(
            "Elimination divides by an entry of the diagonal. What if that is 0?",
            "Draw from invertible_matrices(), which shuffles the rows, and check the rank.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).rank()",
    ),
    Bug(
        "pivot-without-abs",
        [Edit("textbook.gauss_jordan:largest", "abs(column[i])", "column[i]")],
        hints=(
            "Which is the larger pivot, 0 or -1?",
            "Check the rank or the inverse of matrices with both zeros and negative entries.",
        ),
        shows_on="Matrix([[-1, 0], [0, 1]]).rank()",
    ),
    Bug(
        "first-usable-pivot",
        [Edit("textbook.gauss_jordan:largest", "abs(column[i])", "column[i] != 0")],
        hints=(
            "In Fractions any pivot but 0 will do. In floats, a tiny one magnifies the rounding.",
            "Put 1e-20 in the top left corner, and ones in the rest of that row and column. "
            "The inverse in floats should be close to that in Fractions.",
        ),
        shows_on="Matrix([[1e-20, 1], [1, 1]]).inverse()",
    ),
    Bug(
        "finished-rows-searched",
        [Edit("textbook.gauss_jordan:largest", "range(top, len(column))", "range(len(column))")],
        hints=(
            "It shows when a row that is finished holds the largest entry of a later column.",
            "A finished row has been divided by its pivot. Try small Fractions, or any matrix"
            " whose determinant is not 0, and check that A @ A.inverse() is I.",
        ),
        shows_on="Matrix([[1, 2], [0, 1]]).exact().inverse()",
    ),
    Bug(
        "swap-forgets-right-half",
        [
            Edit(
                "numerics.equilibration:_trusted",
                "replay(steps, Matrix.identity(len(A)).rows)",
                "replay([s._replace(swap=s.top) for s in steps], Matrix.identity(len(A)).rows)",
            )
        ],
        hints=(
            "Each row operation applies to both halves of [A | I]. In Fractions it still does.",
            "In floats, check (A @ A.inverse()).is_close(I) on matrices that need swaps.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).inverse()",
    ),
    Bug(
        "clears-only-below",
        [
            Edit(
                "textbook.gauss_jordan:clear",
                "zip(rows, factors)",
                "zip(rows[top:], factors[top:])",
            )
        ],
        hints=(
            "The rank and the determinant are right, and so is the inverse of a diagonal matrix.",
            "Write the definition as a postcondition: A @ A.inverse() is I.",
        ),
        shows_on="Matrix([[1, 1], [0, 1]]).inverse()",
    ),
    Bug(
        "small-means-singular",
        [
            Edit("textbook.matrix:Matrix.inverse", "step.pivot == 0", "abs(step.pivot) < 1e-12"),
            Edit(
                "numerics.equilibration:_trusted",
                "count_pivots(steps)",
                "sum(abs(s.pivot) >= 1e-12 for s in steps_of(A))",
            ),
        ],
        hints=(
            "Does a matrix lose its inverse when you change its units?",
            "Draw k from nonzero_powers_of_two(). The inverse of k * A is (1 / k) * A.inverse().",
        ),
        shows_on="Matrix([[1e-20]]).inverse()",
    ),
    Bug(
        "singular-only-at-zero",
        [
            Edit("textbook.matrix:Matrix.inverse", "is_nearly_singular(inverse, self)", "False"),
            Edit("numerics.equilibration:_trusted", "MAX_MAGNIFICATION", "float('inf')"),
        ],
        hints=(
            "In floats, a pivot that should be 0 often comes out near 1e-16.",
            "Draw from singular_matrices(), and expect SingularMatrixError from inverse().",
        ),
        shows_on="Matrix([[0, 1, 1], [1, 0, -1], [3, 1, -2]]).inverse()",
    ),
    Bug(
        "solve-changes-its-input",
        [
            Edit(
                "matrix:Matrix.solve",
                "return self.solve(Matrix.column(b)).T.rows[0]",
                "x = self.solve(Matrix.column(b)).T.rows[0]\n"
                "if isinstance(b, list):\n"
                "    b[:] = x\n"
                "return x",
            )
        ],
        hints=(
            "What A.solve(b) returns is right. What else could a call do?",
            "Pass a list as b, and compare it afterwards with a copy that you made before.",
        ),
        shows_on="Matrix([[2]]).solve(b := [4]), b",
    ),
    Bug(
        "determinant-ignores-swaps",
        [Edit("numerics.solving:pivot_product", "step.swap != step.top", "False")],
        hints=(
            "The determinant has the right size.",
            "Exchanging two rows negates it. Or: that of A @ B is the product of A's and B's.",
        ),
        shows_on="Matrix([[0, 1], [1, 0]]).determinant()",
    ),
    Bug(
        "equal-entry-not-cleared",
        [Edit("textbook.gauss_jordan:clear", "row is not rows[top]", "factor != pivot")],
        hints=(
            "It needs a column in which the pivot has an equal. In invertible_matrices() that"
            " is rare.",
            "Draw matrices(3, 3, st.integers(-2, 2)). If the determinant is not 0, A @ "
            "A.exact().inverse() is I.",
        ),
        shows_on="Matrix([[3, 1], [3, 2]]).exact().inverse()",
    ),
    Bug(
        "pivot-of-minus-one-kept",
        [
            Edit(
                "textbook.gauss_jordan:clear",
                "entry / pivot",
                "entry if abs(pivot) == 1 else entry / pivot",
            )
        ],
        hints=(
            "To divide by 1 is a waste of time. Which other pivot might be taken for 1?",
            "Draw matrices(3, 3, st.integers(-2, 2)). If the determinant is not 0, A @ "
            "A.exact().inverse() is I.",
        ),
        shows_on="Matrix([[-1]]).exact().inverse()",
    ),
)

REGRESSION = (
    Bug(
        "intercept-negated",
        [
            Edit(
                "models.normal:solve_moments",
                "XtX.solve(Xty)",
                "tuple(-v if intercept and j == 0 else v for j, v in enumerate(XtX.solve(Xty)))",
            )
        ],
        hints=(
            "Lines through the origin are fitted rightly.",
            "Draw from planted_lines(), and compare the intercept with the planted one.",
        ),
        shows_on="normal_equation([1, 2, 3], [3, 5, 7]).intercept",
    ),
    Bug(
        "no-intercept",
        [Edit("models.normal:solve_moments", "checked_flag(intercept, 'intercept')", "False")],
        hints=(
            "What should happen to the fit when every y goes up by 1?",
            "Shift y, or recover a planted line, or check that the residuals sum to 0.",
        ),
        shows_on="normal_equation([1, 2, 3], [3, 5, 7]).intercept",
    ),
    Bug(
        "coefficients-reversed",
        [
            Edit(
                "models.linear:LinearModel.__post_init__",
                "ByName.of(self.names, coefficients)",
                "ByName.of(self.names, reversed(coefficients))",
            )
        ],
        hints=(
            "The predictions are right, and so is every fit with one feature.",
            "Compare model.coefficients with those that planted_lines() planted.",
        ),
        shows_on="normal_equation([[0, 0], [1, 0], [0, 1]], [0, 1, 2]).coefficients",
    ),
    Bug(
        "last-row-dropped",
        [
            Edit(
                "models.normal:normal_equation",
                AT_THE_START,
                "if weights is None and isinstance(y, list):\n"
                "    weights = [1] * (len(y) - 1) + [0]",
            )
        ],
        hints=(
            "Points that lie exactly on a line give that line, even if one is left out.",
            "On independent_rows(), reversing the order of the rows should change nothing.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 9]).coefficients",
    ),
    Bug(
        "mean-over-n-minus-1",
        [Edit("stats.metrics:mean_squared_error", "moments.weight", "max(1, moments.weight - 1)")],
        hints=(
            "The fit is right. It is mean_squared_error that is off, unless it is 0.",
            "If every residual is d, the mean squared error is d * d.",
        ),
        shows_on="mean_squared_error([0, 0], [1, 1])",
    ),
    Bug(
        "weights-ignored",
        [Edit("models.normal:normal_equation", "Moments.of(X, y, weights)", "Moments.of(X, y)")],
        hints=(
            "What does weights=... mean? Say it without using weights.",
            "A row of weight 2 gives the same fit as that row written twice.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 9], weights=[1, 1, 2]).coefficients",
    ),
    Bug(
        "intercept-penalised",
        [
            Edit(
                "numerics.dependence:independent_system",
                "[0] * intercept",
                "ridges[:intercept]",
            )
        ],
        hints=(
            "It needs ridge=..., which should shrink the coefficients but not the intercept.",
            "With a ridge too, adding a constant to y should leave the coefficients alone.",
        ),
        shows_on="normal_equation([1, 2, 3], [5, 5, 5], ridge=1).intercept",
    ),
    Bug(
        "ridge-halved",
        [
            Edit(
                "numerics.moments:Moments.normal_system",
                "Fraction(ridge)",
                "Fraction(ridge) / 2",
            )
        ],
        hints=(
            "The result is a true ridge fit, but for another ridge. Shifts and scales miss that.",
            "At the least loss the gradient is 0: each column, dotted with y minus the "
            "predictions, equals ridge times that column's coefficient.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 6], ridge=2).coefficients",
    ),
    Bug(
        "repeated-rows-dropped",
        [
            Edit(
                "models.normal:normal_equation",
                AT_THE_START,
                "if weights is None and isinstance(X, list) and isinstance(y, list):\n"
                "    rows = list(zip(X, y))\n"
                "    weights = [int(row not in rows[:i]) for i, row in enumerate(rows)]",
            )
        ],
        hints=(
            "Real data sometimes hold the same observation twice. Do yours?",
            "Write a row twice. The fit should be that of a weight of 2.",
        ),
        shows_on="normal_equation([1, 2, 3, 3], [2, 4, 9, 9]).coefficients",
    ),
    Bug(
        "zero-weight-counts-as-one",
        [
            Edit(
                "models.normal:normal_equation",
                AT_THE_START,
                "if isinstance(weights, list):\n    weights = [weight or 1 for weight in weights]",
            )
        ],
        hints=(
            "Weights above zero all work. What is the least weight that is allowed?",
            "Add any row, with a weight of 0. The fit should not change.",
        ),
        shows_on="normal_equation([1, 2, 3], [2, 4, 9], weights=[1, 1, 0]).coefficients",
    ),
)

DESCENT = (
    Bug(
        "steps-uphill",
        [
            Edit(
                "textbook.descent:step_downhill",
                "scale(learning_rate, slopes)",
                "scale(-learning_rate, slopes)",
            )
        ],
        hints=(
            "Descent at a given learning_rate is broken from its first step.",
            "At a small rate, the loss after a step is no more than the loss before it.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-lacks-its-2",
        [Edit("textbook.least_squares:gradient", "2 * total", "total")],
        hints=(
            "Descent still reaches the right answer, only more slowly. Look at a single step.",
            "Work out one step yourself, from the formula or from the slope of the loss.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-lacks-its-n",
        [Edit("textbook.least_squares:gradient", "2 * total / len(r)", "2 * total")],
        hints=(
            "The loss is a mean. Should more rows of the same kind make the steps longer?",
            "Writing every row twice should leave a step as it was.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "gradient-computed-once",
        [
            Edit(
                "textbook.descent:gradient_descent",
                "residuals(X, y, theta)",
                "residuals(X, y, start or [0] * len(theta))",
            ),
            Edit("loop:_plain_steps", AT_THE_START, "_, first = objective(theta)"),
            Edit(
                "loop:_plain_steps",
                "step_downhill(theta, gradient, rate)",
                "step_downhill(theta, first, rate)",
            ),
        ],
        hints=(
            "The first step is right.",
            "Write an inductive property: k + 1 steps are k steps, then one more from start=...",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=2).theta",
    ),
    Bug(
        "one-parameter-at-a-time",
        [
            Edit(
                "textbook.descent:gradient_descent",
                "theta = step_downhill(theta, gradient(X, r), learning_rate)",
                "theta = list(theta)\n"
                "for j in range(len(theta)):\n"
                "    theta[j] -= learning_rate * gradient(X, residuals(X, y, theta))[j]",
            ),
            Edit(
                "loop:_plain_steps",
                "theta = tuple(step_downhill(theta, gradient, rate))",
                "for j in range(len(theta)):\n"
                "    moved = theta[j] - rate * objective(theta)[1][j]\n"
                "    theta = (*theta[:j], moved, *theta[j + 1 :])",
            ),
        ],
        hints=(
            "It converges, and the intercept's first step is right. Do the others take turns?",
            "Check all of one step against the formula, or reverse the order of the features.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "one-step-too-few",
        [
            Edit("textbook.descent:gradient_descent", "range(steps)", "range(1, steps)"),
            Edit(
                "loop:descend",
                "checked_count(steps, 'steps')",
                "max(0, checked_count(steps, 'steps') - 1)",
            ),
        ],
        hints=(
            "Every step is right. Count them.",
            "model.losses holds the loss at the start, and one more for each step.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=0.01, steps=1).losses",
    ),
    Bug(
        "stops-without-abs",
        [Edit("loop:_flat", "map(abs, gradient)", "gradient")],
        hints=(
            "With steps=... all is well. Without it, descent must decide when it has arrived.",
            "Use a model: left to itself, descent should come close to normal_equation.",
        ),
        shows_on="gradient_descent([1, 2, 3], [2, 4, 6]).coefficients",
    ),
    Bug(
        "silent-divergence",
        [Edit("loop:_watched", "least = math.inf", "least = allowed_rise = math.inf")],
        hints=(
            "What does gradient_descent promise when the learning rate is far too large?",
            "Take a few steps at a rate of 10, and expect DivergenceError before any overflow.",
        ),
        shows_on="gradient_descent([1, 2], [2, 4], learning_rate=10, steps=3).losses",
    ),
    Bug(
        "zero-residuals-not-counted",
        [Edit("textbook.least_squares:gradient", "len(r)", "sum(map(bool, r)) or 1")],
        hints=(
            "It needs a row that is predicted exactly, among others that are not.",
            "Check the first step against the formula. From zeros, any y of 0 is predicted "
            "exactly.",
        ),
        shows_on="gradient_descent([1, 2], [0, 4], learning_rate=0.01, steps=1).theta",
    ),
    Bug(
        "one-zero-slope-stops-all",
        [
            Edit(
                "textbook.descent:step_downhill",
                AT_THE_START,
                "if not all(slopes):\n    return theta",
            )
        ],
        hints=(
            "It needs one slope to be exactly zero, while another is not.",
            "Check the first step against the formula, with a y that sums to zero.",
        ),
        shows_on="gradient_descent([1, 2], [-1, 1], learning_rate=0.01, steps=1).theta",
    ),
)

SOFTMAX = (
    Bug(
        "probabilities-rounded",
        [Edit("textbook.classification:softmax", "power / total", "round(power / total, 2)")],
        hints=(
            "Each probability is nearly right.",
            "With three classes, check that a row's probabilities sum to 1, to nine places.",
        ),
        shows_on="softmax_regression([1, 2, 3], [0, 1, 2], steps=0).probabilities([1])",
    ),
    Bug(
        "no-shift-by-largest",
        [Edit("textbook.classification:softmax", "max(scores)", "0")],
        hints=(
            "On paper this bug changes nothing. In floats, exp(1000) overflows.",
            "Ask for the probabilities of rows that lie far from those that were fitted.",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).probabilities([1e6])",
    ),
    Bug(
        "scores-negated",
        [
            Edit(
                "textbook.classification:softmax",
                AT_THE_START,
                "scores = [-score for score in scores]",
            )
        ],
        hints=(
            "The probabilities are valid, and the losses fall. But is the classifier any good?",
            "With penalty=0 and steps=3, the last loss is the mean over the rows of "
            "-log(probability of the right class).",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).predict([1, 2])",
    ),
    Bug(
        "indices-as-labels",
        [
            Edit(
                "models.classifier:Classifier.classes_for",
                "self.classes[row.index(max(row))]",
                "row.index(max(row))",
            )
        ],
        hints=(
            "The labels 0, 1 and 2 happen to be their own places in a list.",
            "Rename the labels. Every prediction should be one of the new names.",
        ),
        shows_on="softmax_regression([1, 2], ['a', 'b']).predict([1, 2])",
    ),
    Bug(
        "units-forgotten",
        [Edit("models.softmax:fit_softmax", "to_callers_units(row, problem.x_units)", "row")],
        hints=(
            "The fit is made on standardised columns. Your rows are not standardised.",
            "Scale or shift X, both to fit and to predict. The probabilities should not move.",
        ),
        shows_on="softmax_regression([10, 20], [0, 1]).predict([10, 20])",
    ),
    Bug(
        "intercepts-penalised",
        [Edit("models.softmax:softmax_objective", "[0.0, *[penalty] * (p - 1)]", "[penalty] * p")],
        hints=(
            "With a huge penalty the features count for nothing. What should be left?",
            "After a whole fit, a class's probabilities over the rows sum to its number of rows.",
        ),
        shows_on="softmax_regression([1, 2, 3], [0, 0, 1]).probabilities([2])",
    ),
    Bug(
        "penalty-grows-with-n",
        [Edit("models.softmax:softmax_objective", AT_THE_START, "penalty *= X.shape[0]")],
        hints=(
            "The penalty is weighed against a sum over the rows, so more rows should outweigh it.",
            "Writing every row twice and doubling the penalty should change nothing.",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).probabilities([1])",
    ),
    Bug(
        "tied-scores-counted-once",
        [Edit("textbook.classification:softmax", "sum(powers)", "sum(set(powers))")],
        hints=(
            "It needs two classes with the very same score. When is that certain?",
            "Draw the number of steps too, from 0 up, and check that probabilities sum to 1.",
        ),
        shows_on="softmax_regression([1, 2], [0, 1], steps=0).probabilities([1])",
    ),
    Bug(
        "probabilities-clipped",
        [Edit("textbook.classification:softmax", "power / total", "max(power / total, 1e-10)")],
        hints=(
            "Only an unlikely class, on a distant row, is wrong, and by too little for "
            "approx's default.",
            "Work out distant rows' probabilities from classifier.theta. Compare them with "
            "pytest.approx(..., rel=1e-6, abs=1e-100).",
        ),
        shows_on="softmax_regression([1, 2], [0, 1]).probabilities([100])",
    ),
)

COMPOSITE = (
    Bug(
        "late-rows-ignored",
        [
            Edit(
                "models.normal:normal_equation",
                AT_THE_START,
                "if weights is None and isinstance(y, list):\n"
                "    weights = [int(i < 20) for i in range(len(y))]",
            )
        ],
        hints=(
            "independent_rows() never draws more than nine rows.",
            "Draw n, up to 40, and then n values of x and n of y. The residuals should sum to 0.",
        ),
        shows_on="normal_equation(list(range(21)), [0] * 20 + [1]).coefficients",
    ),
    Bug(
        "dependent-columns-accepted",
        [
            Edit(
                "models.normal:solve_moments",
                "XtX, Xty = moments.normal_system(intercept, ridge)",
                "try:\n"
                "    XtX, Xty = moments.normal_system(intercept, ridge)\n"
                "except ValueError:\n"
                "    XtX, Xty = moments.normal_system(intercept, Fraction(1, 10**9))",
            )
        ],
        hints=(
            "independent_rows() promises one best fit. What should happen when there are many?",
            "Add a column that is a combination of the others, and expect SingularMatrixError.",
        ),
        shows_on="normal_equation([[1, 2], [2, 4], [3, 6]], [1, 2, 4]).coefficients",
    ),
    Bug(
        "ridge-doubled-on-wide-data",
        [
            Edit(
                "models.normal:solve_moments",
                "moments.normal_system(intercept, ridge)",
                "moments.normal_system(intercept, ridge * widening)",
            ),
            Edit(
                "models.normal:solve_moments",
                AT_THE_START,
                "widening = 2 if len(moments.header.names) > moments.count else 1",
            ),
        ],
        hints=(
            "With a ridge there is one best fit even if X has more columns than rows.",
            "Draw n, and then more than n columns. Each column, dotted with y minus the "
            "predictions, equals ridge times its coefficient.",
        ),
        shows_on="normal_equation([[1, 0, 0], [0, 1, 2]], [1, 2], ridge=1).coefficients",
    ),
    Bug(
        "sums-rounded-to-floats",
        [
            Edit(
                "numerics.moments:Moments.normal_system",
                AT_THE_START,
                "sums = [[int(float(total)) for total in row] for row in self.sums]\n"
                "self = Moments(**{**vars(self), 'sums': sums})",
            )
        ],
        hints=(
            "Small integers never round. Timestamps are large, and close together.",
            "Draw a start near a hundred million, and distinct small steps from it. Plant a "
            "line on those values of x, and ask for it back.",
        ),
        shows_on="normal_equation([10**8, 10**8 + 1, 10**8 + 9], [0, 1, 9]).coefficients",
    ),
)

LEVELS = {
    "warmup": WARMUP,
    "matrix": MATRIX,
    "inverse": INVERSE,
    "regression": REGRESSION,
    "descent": DESCENT,
    "softmax": SOFTMAX,
    "composite": COMPOSITE,
    "inference": INFERENCE,
    "stateful": STATEFUL,
}
BUGS = {bug.name: bug for bugs in LEVELS.values() for bug in bugs}
