"""Can we find the best line without inverting anything? Yes: walk down the loss, θ ← θ − α·∇L.

loss.py has L and ∇L, loop.py does the walking, and problem.py gets the rows ready for them.
`quick_squared_error` is loss.py's `squared_error`, computed with less work.

>>> model = gradient_descent([1, 2, 3], [2, 4, 6], intercept=False, learning_rate=0.05, start=[1])
>>> print(model)
y = 2*x
>>> [round(loss, 3) for loss in model.losses[:4]]
[4.667, 1.327, 0.378, 0.107]
"""

from __future__ import annotations

from fractions import Fraction

from ..errors import (
    LEAVE_OUT_RATE,
    PASS_RIDGE,
    PASS_STEPS,
    USE_NORMAL,
    ConvergenceError,
    DivergenceError,
    Words,
)
from ..inputs.checks import checked_flag, checked_option
from ..inputs.samples import read_all
from ..inputs.tables import Data
from ..loop import OnStep, descend, step_limit
from ..loss import largest_stable_rate, quick_squared_error
from ..textbook.vectors import Number, Vector
from .equation import reach_of_rows
from .linear import LinearModel
from .problem import Problem, pose


def gradient_descent(
    X: Data,
    y: Data,
    *,
    intercept: bool = True,
    weights: Data = None,
    ridge: Number = 0.0,
    learning_rate: float | None = None,
    steps: int | None = None,
    start: Data = None,
    on_step: OnStep | None = None,
) -> LinearModel:
    """The θ that minimises (Σ cᵢ·(xᵢ·θ − yᵢ)² + ridge·‖w‖²) / Σ cᵢ, for row weights c.

    Given a `learning_rate`, this is the textbook's descent on the raw columns. Without one, it
    standardises them, finds its own rate and uses momentum. It takes exactly `steps` steps, or
    else runs until the gradient is negligible. `on_step(step, theta, loss)` follows each step.

    >>> print(gradient_descent([640, 910, 1280], [84_000, 111_000, 148_000]))
    y = 20000 + 100*x
    """
    intercept = checked_flag(intercept, "intercept")
    ridge = Fraction(checked_option(ridge, "ridge"))
    header, samples = read_all(X, y, weights)
    problem = pose(samples, intercept, ridge, standardised=learning_rate is None)
    n, p = problem.X.shape

    def report(step: int, theta: Vector, loss: float) -> None:
        if on_step:
            on_step(step, problem.callers_theta(theta), *problem.callers_losses([loss]))

    try:
        theta, losses = descend(
            quick_squared_error(problem.X, problem.y, problem.penalties),
            problem.starting_point(start),
            learning_rate,
            steps=steps,
            tolerances=problem.tolerances,
            max_steps=step_limit(p * min(p, 2 * n)),
            allowed_rise=problem.noise,
            on_step=report if callable(on_step) else on_step,
        )
    except ConvergenceError as error:
        raise _explained(error, problem, tuned=learning_rate is not None) from None
    losses = problem.callers_losses(losses)
    reach = reach_of_rows(samples)
    return LinearModel(
        tuple(problem.callers_theta(theta)), header, losses, ridge=ridge, reach=reach
    )


def _explained(error: ConvergenceError, problem: Problem, tuned: bool) -> ConvergenceError:
    remedies: list[Words]
    if tuned:
        rate = largest_stable_rate(problem.X, problem.penalties)
        cause = f"The largest stable rate is {rate:.6g}."
        diverged = isinstance(error, DivergenceError)
        remedies = ["go below that", LEAVE_OUT_RATE] if diverged else [LEAVE_OUT_RATE, PASS_STEPS]
    else:
        cause = "Some columns are nearly combinations of others, as powers of a large x are."
        remedies = [USE_NORMAL, PASS_RIDGE, PASS_STEPS]
    return type(error)(f"{error.problem} {cause}", problem.callers_losses(error.losses), remedies)
