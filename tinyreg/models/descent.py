"""Least squares by gradient descent: the textbook's steps at a given rate, and L-BFGS without one.

problem.py gets the rows ready, loss.py has the loss and its gradient, and loop.py takes the steps.

>>> model = gradient_descent([1, 2, 3], [2, 4, 6], intercept=False, learning_rate=0.05, start=[1])
>>> print(model)
y = 2*x
>>> [round(loss, 3) for loss in model.losses[:4]]
[4.667, 1.327, 0.378, 0.107]
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Optional

from ..errors import (
    LEAVE_OUT_RATE,
    PASS_STEPS,
    USE_NORMAL,
    ConvergenceError,
    DivergenceError,
    ShapeError,
    Wording,
    Words,
)
from ..inputs.checks import checked_flag, checked_option
from ..inputs.samples import Samples, read_all
from ..inputs.tables import Data
from ..loop import Descent, OnStep, descend, step_limit
from ..loss import largest_stable_rate, quick_squared_error, squared_error
from ..numerics.least_norm import least_norm
from ..numerics.moments import moments_of
from ..textbook.vectors import Number, Vector
from .conditioning import nearly_dependent, rounding_error
from .equation import scales_of_rows
from .linear import LinearModel
from .problem import Problem, pose

MAX_NEWTON = 300  # columns. The work of a Newton step grows as their cube, and these take seconds.
STEPS_BEFORE_NEWTON = 200
LEAST_PENALTY = 1e-9  # a smaller one leaves a slope that counts as flat with θ off by a thousandth
NO_LOSS = 1e-18  # of y's variance: every prediction has about nine digits
LARGER_RIDGE = Wording("pass a larger ridge=...", "pass a larger --ridge")
MAX_CELLS = 50_000_000  # descent keeps them all, at about 60 bytes each

Outcome = tuple[Optional[Vector], Vector]  # θ, or None if Newton's step is needed; and the losses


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
    standardises them and runs L-BFGS. It takes exactly `steps` steps, or else runs until the
    gradient is negligible. `on_step(step, theta, loss)` follows each step.

    Where columns are nearly dependent, no gradient can tell where the least loss is. Left to
    itself, descent then ends with one step of Newton's method, which is the normal equation.

    >>> print(gradient_descent([640, 910, 1280], [84_000, 111_000, 148_000]))
    y = 20000 + 100*x
    """
    samples = read_all(X, y, weights)
    return fit_descent(samples, intercept, ridge, learning_rate, steps, start, on_step)


def fit_descent(
    samples: Samples,
    intercept: bool,
    ridge: Number,
    learning_rate: float | None = None,
    steps: int | None = None,
    start: Data = None,
    on_step: OnStep | None = None,
) -> LinearModel:
    """`gradient_descent`, for rows that have been checked."""
    require_room(len(samples.y), len(samples.columns))
    intercept = checked_flag(intercept, "intercept")
    ridge = Fraction(checked_option(ridge, "ridge"))
    problem = pose(samples, intercept, ridge, standardised=learning_rate is None)

    def report(step: int, theta: Vector, loss: float) -> None:
        if on_step:
            on_step(step, problem.callers_theta(theta), *problem.callers_losses([loss]))

    walk = partial(
        descend,
        start=problem.starting_point(start),
        steps=steps,
        allowed_rise=problem.allowed_rise(),
        on_step=report if callable(on_step) else on_step,
    )
    if learning_rate is None:
        found, losses = _untuned(walk, problem, samples, may_finish=steps is None)
    else:
        found, losses = _at_rate(walk, problem, learning_rate)
    losses = problem.callers_losses(losses)
    if found is None:
        theta, loss = _newton_step(samples, intercept, ridge)
        losses = (*losses, loss)
        if on_step:
            on_step(len(losses) - 1, theta, loss)
    else:
        theta = tuple(problem.callers_theta(found))
    return LinearModel(theta, samples.header, losses, ridge=ridge, scales=scales_of_rows(samples))


def require_room(rows: int, columns: int) -> None:
    """Refuse more cells than descent can keep in memory."""
    if rows * columns > MAX_CELLS:
        problem = f"{rows:,} rows of {columns:,} columns are too many for descent, which keeps at "
        problem += f"most {MAX_CELLS:,} cells in memory."
        raise ShapeError(problem, ["merge rare levels", "drop columns", "fit a sample of the rows"])


def _at_rate(walk: Callable[..., Descent], problem: Problem, learning_rate: float) -> Outcome:
    """The textbook's steps. There may be very many, so the objective is the quick one."""
    n, p = problem.X.shape
    try:
        return walk(
            quick_squared_error(problem.X, problem.y, problem.penalties),
            learning_rate=learning_rate,
            tolerances=problem.tolerances(),
            max_steps=step_limit(p * min(p, 2 * n)),
        )
    except ConvergenceError as error:
        rate = largest_stable_rate(problem.X, problem.penalties)
        diverged = isinstance(error, DivergenceError)
        remedies: list[Words]
        remedies = ["go below that", LEAVE_OUT_RATE] if diverged else [LEAVE_OUT_RATE, PASS_STEPS]
        cause = f"{error.problem} The largest stable rate is {rate:.6g}."
        raise type(error)(cause, problem.callers_losses(error.losses), remedies) from None


def _untuned(
    walk: Callable[..., Descent], problem: Problem, samples: Samples, may_finish: bool
) -> Outcome:
    """L-BFGS on the textbook's gradient, which keeps more digits than the quick one."""
    X, y, penalties = problem.X, problem.y, problem.penalties
    n, p = X.shape
    rounding = rounding_error(samples.columns, problem.x_units)
    least_penalty = min(penalties[p - len(samples.columns) :], default=0)  # the intercept has none
    dependent = nearly_dependent(X, penalties, rounding)
    # Rounding in dependent columns leaves a slope that leads to huge coefficients.
    false_slope = rounding if dependent and not least_penalty else 0
    newton = dependent and may_finish and len(samples.columns) <= MAX_NEWTON
    try:
        theta, losses = walk(
            squared_error(X, y, penalties),
            tolerances=problem.tolerances(at_least=false_slope),
            max_steps=STEPS_BEFORE_NEWTON if newton else step_limit(2 * n * p),
        )
    except ConvergenceError as error:
        if newton:
            return None, error.losses
        raise _unsettled(error.problem, problem, error.losses) from None
    if dependent and may_finish and not newton and 0 < least_penalty < LEAST_PENALTY:
        raise _unsettled("the ridge is too small for descent to follow.", problem, losses)
    # With more coefficients than rows, a loss of 0 is usual, and nothing could be lower.
    interpolates = p > n and not least_penalty and losses[-1] < NO_LOSS
    return None if newton and not interpolates else theta, losses


def _newton_step(
    samples: Samples, intercept: bool, ridge: Fraction
) -> tuple[tuple[Number, ...], float]:
    """θ and the loss at the bottom. On a quadratic loss, one step lands there from anywhere."""
    moments = moments_of([samples])
    theta = least_norm(moments, intercept, ridge)
    penalty = ridge * sum(w * w for w in theta[intercept:])
    return theta, float((moments.residual_squares(theta) + penalty) / moments.weight)


def _unsettled(what: Words, problem: Problem, losses: Vector) -> ConvergenceError:
    cause = f"{what} Some columns are nearly combinations of others, as powers of a large x are."
    remedies: list[Words] = [USE_NORMAL, LARGER_RIDGE, PASS_STEPS]
    return ConvergenceError(cause, problem.callers_losses(losses), remedies)
