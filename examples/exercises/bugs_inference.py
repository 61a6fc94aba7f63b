"""The inference level's bugs, and its correct rewrites. Reading them spoils the exercise."""

from .plant import AT_THE_END, AT_THE_START, Bug, Edit, Rewrite

LINE = "textbook.powers([0, 1, 2, 4, 7], 1), [1, 0, 4, 2, 8]"

INFERENCE = (
    Bug(
        "sign-of-t-kept",
        [Edit("textbook.inference:p_value", "abs(t)", "t")],
        hints=(
            "It is in p_value. What must be true of any probability?",
            "Let t be negative. The p-value is at most 1, and is that of -t.",
        ),
        shows_on="textbook.p_value(-1, 1)",
    ),
    Bug(
        "one-degree-too-many",
        [Edit("textbook.inference:p_value", AT_THE_START, "df += 1")],
        hints=(
            "It is in p_value, which still falls from 1 to 0. Has any case a formula?",
            "With df=1 the height is constant, so p is 1 - atan(t) / (pi / 2).",
        ),
        shows_on="textbook.p_value(1, 1)",
    ),
    Bug(
        "variance-over-n",
        [Edit("textbook.inference:covariance", "n - columns", "n")],
        hints=(
            "It is in covariance. Which is the simplest X for which you know the answer?",
            "If X is a column of ones, the covariance is statistics.variance(y) / n.",
        ),
        shows_on=f"textbook.covariance({LINE})",
    ),
    Bug(
        "root-not-taken",
        [Edit("textbook.inference:standard_errors", AT_THE_END, "result = [e**2 for e in result]")],
        hints=(
            "It is in standard_errors. In what units is a standard error?",
            "Multiplying y by k multiplies every standard error by abs(k).",
        ),
        shows_on=f"textbook.standard_errors({LINE})",
    ),
    Bug(
        "leverages-sorted",
        [Edit("textbook.inference:leverages", AT_THE_END, "result = sorted(result)")],
        hints=(
            "The leverages have the right sum. What does one row's leverage mean?",
            "Raise one y by 1. That row's prediction should rise by its leverage.",
        ),
        shows_on="textbook.leverages(textbook.powers([9, 0, 1], 1))",
    ),
    Bug(
        "rows-parted-from-their-y",
        [Edit("textbook.inference:bootstrap", "[y[i] for i in drawn]", "chance.choices(y, k=n)")],
        hints=(
            "It is in bootstrap. You cannot know what it draws, but fit can be any function.",
            "Pass a fit that returns its X and y. Each row should still be beside its own y.",
        ),
        shows_on=f"textbook.bootstrap(lambda X, y: y, {LINE}, 1)",
    ),
    Bug(
        "drawn-without-replacement",
        [
            Edit(
                "textbook.inference:bootstrap",
                "[chance.randrange(n) for _ in range(n)]",
                "chance.sample(range(n), n)",
            )
        ],
        hints=(
            "It is in bootstrap. Every draw is a possible one. Is every possible one drawn?",
            "Over many repeats, some draw should hold a row twice.",
        ),
        shows_on=f"textbook.bootstrap(lambda X, y: y, {LINE}, 1)",
    ),
    Bug(
        "r-squared-about-zero",
        [Edit("textbook.validation:r_squared", "deviations(y)", "y")],
        hints=(
            "It is in r_squared, which is still 1 for a perfect fit. When should it be 0?",
            "Adding a constant to y, with the same residuals, should change nothing.",
        ),
        shows_on="textbook.r_squared([0, 4], [1, -1])",
    ),
    Bug(
        "held-out-rows-fitted",
        [Edit("textbook.validation:cross_validate", "i % folds != k", "True")],
        hints=(
            "It is in cross_validate, and it flatters every fit.",
            "With a fold for each row, each residual is r / (1 - leverage). Or pass a fit that "
            "notes which rows it is given.",
        ),
        shows_on=f"textbook.cross_validate(textbook.normal_equation, {LINE}, 5)",
    ),
    Bug(
        "ridge-shrinks-the-intercept",
        [Edit("textbook.ridge:ridge_regression", "range(1, len(rows))", "range(len(rows))")],
        hints=(
            "It is in ridge_regression. Which law of least squares should outlast a penalty?",
            "The residuals should still sum to 0.",
        ),
        shows_on=f"textbook.ridge_regression({LINE}, 1)",
    ),
    Bug(
        "standardised-over-n-minus-1",
        [Edit("textbook.features:standardise", "len(d)", "len(d) - 1")],
        hints=(
            "It is in standardise. The first line of its docstring makes two promises.",
            "The mean of the squares of the result is 1.",
        ),
        shows_on="textbook.standardise([10, 30])",
    ),
    Bug(
        "epoch-skips-a-row",
        [
            Edit(
                "textbook.stochastic:stochastic_descent",
                "range(len(y))",
                "range(max(1, len(y) - 1))",
            )
        ],
        hints=(
            "It is in stochastic_descent. On which data does the order of the rows not matter?",
            "If all n rows are the same, an epoch is n steps of gradient_descent.",
        ),
        shows_on="textbook.stochastic_descent(textbook.Matrix([[1], [1]]), [4, 4], 0.25, 1)",
    ),
    Bug(
        "newton-keeps-its-first-hessian",
        [
            Edit(
                "textbook.logistic:logistic_newton",
                "log_loss_hessian(X, p)",
                "log_loss_hessian(X, [0.5] * len(y))",
            )
        ],
        hints=(
            "It is in logistic_newton, which gets there in the end. How soon should it?",
            "If X is a column of ones, theta is log(yeses / noes). Eight steps should get "
            "within 1e-9 of that.",
        ),
        shows_on="textbook.logistic_newton(textbook.Matrix([[1]] * 4), [0, 1, 1, 1], 2)",
    ),
    Bug(
        "leftover-rows-dropped",
        [
            Edit(
                "textbook.validation:cross_validate",
                "n = len(y)",
                "n = len(y) // folds * folds",
            )
        ],
        hints=(
            "It is in cross_validate. Leave-one-out is right, and so are 2 folds of 10 rows.",
            "Draw the number of folds too. A fit that ignores its data should be scored by its "
            "loss on all the rows.",
        ),
        shows_on=f"textbook.cross_validate(lambda X, y: [0, 0], {LINE}, 2)",
    ),
    Bug(
        "tiny-p-values-are-zero",
        [Edit("textbook.inference:p_value", AT_THE_END, "if result < 1e-7:\n    result = 0.0")],
        hints=(
            "It is in p_value, and only for a very large t.",
            "Let t go up to 1000, and df up to 30. The p-value should still be above 0.",
        ),
        shows_on="textbook.p_value(1000, 10)",
    ),
)

FINER_SLICES = Rewrite(
    "finer-slices",
    [Edit("textbook.inference:area_beyond", AT_THE_START, "SLICES = 11_000")],
    "an area is cut into more slices, so a p-value's last digits differ.",
    shows_on="textbook.p_value(2, 5)",
)
OTHER_DRAWS = Rewrite(
    "other-draws",
    [
        Edit("textbook.inference:bootstrap", AT_THE_START, "seed = f'{seed} bootstrap'"),
        Edit("textbook.stochastic:stochastic_descent", AT_THE_START, "seed = f'{seed} descent'"),
    ],
    "the same seed gives other random numbers. Check what holds for every draw.",
    shows_on=f"textbook.bootstrap(lambda X, y: y, {LINE}, 1)",
)
