"""Least squares by gradient descent: the textbook's steps at a given rate, and L-BFGS without one.

The textbook's `gradient_descent` needs a rate, and with areas in the hundreds, one that is safe
for their coefficient barely moves the intercept. The line here is y = 50 + 2x:

>>> from tinyreg import textbook
>>> areas, y = [100, 300], [250, 650]
>>> X = textbook.Matrix([1, area] for area in areas)
>>> [round(value, 1) for value in textbook.gradient_descent(X, y, 1e-5, steps=1000)]
[0.2, 2.2]
>>> print(gradient_descent(areas, y))
y = 50 + 2*x

This module gets the rows ready, loss.py has the loss and its gradient, and loop.py takes the steps.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial

from ..errors import USE_NORMAL, ConvergenceError, DivergenceError, ShapeError, within_floats
from ..inputs.checks import checked_flag, checked_option
from ..inputs.samples import Data, Samples, read_all, read_column
from ..loop import LARGER_RIDGE, LEAVE_OUT_RATE, PASS_STEPS, Descent, OnStep, descend, step_limit
from ..loss import largest_stable_rate, nearly_dependent, quick_squared_error, squared_error
from ..matrix import Matrix
from ..numerics import multiply
from ..numerics.exact import as_integers
from ..numerics.least_norm import least_norm
from ..numerics.moments import moments_of
from ..numerics.rounding import rounding_of
from ..numerics.standardising import UNCHANGED, standardise, to_callers_units, to_standard_units
from ..textbook.vectors import Number, Vector, scale
from .equation import scales_of_rows
from .linear import LinearModel

MAX_CELLS = 50_000_000  # entries of X. Descent keeps them all, at about 60 bytes each
MAX_NEWTON = 300  # columns. A Newton step takes seconds for these, and its work grows as p³.
STEPS_BEFORE_NEWTON = 200
FLAT = 1e-12  # a slope (an entry of the gradient) this small is mostly rounding error
LEAST_PENALTY = 1e-9  # with less, the gradient is flat while θ is wrong in its third digit
NO_LOSS = 1e-18  # of y's variance. Below this, every prediction has about nine digits.

Run = Callable[..., Descent]  # `descend`, with the caller's start, steps and on_step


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

    Here w is θ without the intercept.

    Given a `learning_rate`, this is the textbook's descent on the raw columns. Without one, it
    standardises them and runs L-BFGS. It takes exactly `steps` steps, or else runs until the
    gradient is negligible. `on_step(step, theta, loss)` follows each step.

    Where columns are nearly dependent, the gradient is nearly 0 far from the answer. Given no
    rate or steps, and at most 300 columns, descent then ends with one step of Newton's method,
    which is the normal equation.

    >>> print(gradient_descent([640, 910, 1280], [84_000, 111_000, 148_000]))
    y = 20000 + 100*x
    """
    problem = Problem(read_all(X, y, weights), intercept, ridge, learning_rate)
    return fit_descent(problem, steps, on_step, start)


def fit_descent(
    problem: Problem, steps: int | None, on_step: OnStep | None, start: Data = None
) -> LinearModel:
    """`gradient_descent`, for a problem that is ready."""
    samples, ridge = problem.samples, problem.ridge
    run = problem.run(start, steps, on_step)
    if problem.rate is not None:
        theta, losses = _at_rate(run, problem)
    elif steps is None and problem.dependent and len(samples.columns) <= MAX_NEWTON:
        theta, losses = _ending_with_newton(run, problem, on_step)
    elif steps is None and problem.dependent and 0 < problem.least_penalty < LEAST_PENALTY:
        raise _unsettled("the ridge is too small for descent to find the answer.", ())
    else:
        theta, losses = _by_lbfgs(run, problem)
    return LinearModel(theta, samples.header, losses, ridge=ridge, scales=scales_of_rows(samples))


def require_room(rows: int, columns: int) -> None:
    """Refuse more values than can be kept in memory, for a fit that needs all its rows there."""
    if rows * columns > MAX_CELLS:
        problem = f"{rows:,} rows of {columns:,} columns are too many to keep in memory, as "
        problem += f"descent, classifiers and folds do. The limit is {MAX_CELLS:,} values."
        raise ShapeError(problem, ["merge rare levels", "drop columns", "fit a sample of the rows"])


class Problem:
    """A fit as the loop sees it: the intercept, the weights and the units are built into X and y.

    The intercept is the coefficient of a column of ones. A row of weight c is that row times √c.
    """

    @within_floats("a value")
    def __init__(self, samples: Samples, intercept: bool, ridge: Number, rate: Number) -> None:
        n = len(samples.y)
        require_room(n, len(samples.columns))
        self.samples, self.rate = samples, rate
        self.intercept = checked_flag(intercept, "intercept")
        self.ridge = Fraction(checked_option(ridge, "ridge"))
        weights, denominator = as_integers(samples.weights or [])
        total = sum(weights) or n
        ridge = self.ridge * denominator / total  # since the loss is a mean
        y, y_units = standardise(samples.y, weights, self.intercept)
        if rate is None:
            self.flat = FLAT  # the slope that counts as flat, for a column of size 1
            xs = [standardise(x, weights, self.intercept, ridge) for x in samples.columns]
        else:  # the columns keep their units, as the caller's learning rate assumes
            self.flat = _flat_in_units_of(y, y_units.centre, y_units.spread)
            xs = [(list(map(float, x)), UNCHANGED) for x in samples.columns]
            y, y_units = list(map(float, samples.y)), UNCHANGED
        columns = [[1.0] * n] * self.intercept + [x for x, _ in xs]
        if weights:
            roots = [math.sqrt(n * weight / total) for weight in weights]
            y, *columns = (multiply(roots, column) for column in [y, *columns])
        self.X, self.y = Matrix.unchecked(zip(*columns)), y
        self.x_units, self.y_units = [units for _, units in xs], y_units
        penalties = [float(ridge / x.spread**2) for x in self.x_units]
        self.penalties = [0.0] * self.intercept + penalties
        self.least_penalty = min(penalties, default=0)

    @cached_property
    def rounding(self) -> float:
        """How far the values of a standardised column may be wrong, because the data were rounded.

        Standardising 1000000.1, 1000000.2, … magnifies the error in their last bits 10⁷ times.
        """
        columns, most = self.samples.columns, Fraction(10**20)
        errors = [
            rounding.size * float(min(1 + abs(units.centre) / units.spread, most))
            for rounding, column, units in zip(rounding_of(columns), columns, self.x_units)
            if rounding.size and min(column) < max(column)
        ]
        return min(0.01, max(errors, default=0.0))

    @cached_property
    def dependent(self) -> bool:
        """True if some columns are nearly combinations of others."""
        return nearly_dependent(self.X, self.penalties, self.rounding)

    def run(self, start: Data, steps: int | None, on_step: OnStep | None) -> Run:
        """`descend`, with the options that the caller gave in their own units."""

        def report(step: int, theta: Vector, loss: float) -> None:
            if on_step:
                on_step(step, self.callers_theta(theta), *self.callers_losses([loss]))

        start = [0.0] * self.X.shape[1] if start is None else self.starting_point(start)
        reporter = report if callable(on_step) else on_step  # `descend` refuses it otherwise
        rise = (1e-9 * _size(self.y)) ** 2  # by which rounding alone can raise the loss
        return partial(descend, start=start, steps=steps, on_step=reporter, allowed_rise=rise)

    def starting_point(self, start: Data) -> Vector:
        """The caller's `start` in the loop's units."""
        start, p = read_column(start, "start"), self.X.shape[1]
        if len(start) != p:
            advice = "give the intercept first, if there is one, and then one value for each column"
            raise ShapeError(f"start has {len(start)} value(s), but the fit has {p}.", [advice])
        return to_standard_units(start, self.x_units, self.y_units)

    def tolerances(self, at_least: float = 0.0) -> Vector:
        """The slope that counts as flat for each parameter. It has the units of its column."""
        pairs = zip(self.X.T, self.penalties)
        sizes = [math.hypot(_size(x), math.sqrt(penalty)) for x, penalty in pairs]
        return scale(max(self.flat, at_least), sizes)

    def callers_theta(self, theta: Vector) -> tuple[Number, ...]:
        """The loop's θ in the caller's units."""
        raw = self.y_units is UNCHANGED
        return tuple(theta if raw else to_callers_units(theta, self.x_units, self.y_units))

    @within_floats("the loss")
    def callers_losses(self, losses: Vector) -> tuple[float, ...]:
        """The loop's losses in the caller's units."""
        factor = self.y_units.spread**2
        float(factor * Fraction(max(losses, default=0)))  # this raises an error on overflow
        return tuple(scale(float(factor), losses))


def _flat_in_units_of(y: Vector, centre: Fraction, spread: Fraction) -> float:
    """The slope that counts as flat if y is not standardised. A large mean adds rounding error."""
    size = spread if any(y) else (abs(centre) or 1)  # a constant y has no spread
    return float(size / 10**10 + abs(centre) / 10**13)


def _size(column: Vector) -> float:
    """The root mean square."""
    return math.hypot(*column) / math.sqrt(len(column))


def _at_rate(run: Run, problem: Problem) -> Descent:
    """The textbook's steps. There may be very many, so the objective is the quick one."""
    n, p = problem.X.shape
    objective = quick_squared_error(problem.X, problem.y, problem.penalties)
    tolerances = problem.tolerances()
    limit = step_limit(p * min(p, 2 * n))
    try:
        return run(objective, learning_rate=problem.rate, tolerances=tolerances, max_steps=limit)
    except ConvergenceError as error:
        rate = largest_stable_rate(problem.X, problem.penalties)
        cause = f"{error.problem} The largest stable rate is {rate:.6g}."
        if isinstance(error, DivergenceError):
            raise DivergenceError(cause, error.losses, ["lower yours", LEAVE_OUT_RATE]) from None
        raise ConvergenceError(cause, error.losses, [LEAVE_OUT_RATE, PASS_STEPS]) from None


def _by_lbfgs(run: Run, problem: Problem) -> Descent:
    """L-BFGS, until the gradient is negligible or for the caller's number of steps."""
    n, p = problem.X.shape
    try:
        theta, losses = _lbfgs_within(step_limit(2 * n * p), run, problem)
    except ConvergenceError as error:
        raise _unsettled(error.problem, problem.callers_losses(error.losses)) from None
    return Descent(problem.callers_theta(theta), problem.callers_losses(losses))


def _ending_with_newton(run: Run, problem: Problem, on_step: OnStep | None) -> Descent:
    """L-BFGS, and then one Newton step, which reaches the minimum of a quadratic loss exactly."""
    n, p = problem.X.shape
    try:
        theta, losses = _lbfgs_within(STEPS_BEFORE_NEWTON, run, problem)
        # With more coefficients than rows, a loss of 0 is usual, and nothing could be lower.
        if p > n and not problem.least_penalty and losses[-1] < NO_LOSS:
            return Descent(problem.callers_theta(theta), problem.callers_losses(losses))
    except ConvergenceError as error:
        losses = error.losses
    losses = problem.callers_losses(losses)
    moments = moments_of([problem.samples])
    theta = least_norm(moments, problem.intercept, problem.ridge)
    penalty = problem.ridge * sum(w * w for w in theta[problem.intercept :])
    loss = float((moments.residual_squares(theta) + penalty) / moments.weight)
    if on_step:
        on_step(len(losses), theta, loss)
    return Descent(theta, (*losses, loss))


def _lbfgs_within(max_steps: int, run: Run, problem: Problem) -> Descent:
    """L-BFGS on the textbook's gradient, which has more correct digits than the quick one."""
    # Rounding in dependent columns causes a false slope, which would lead to huge coefficients.
    false_slope = problem.rounding if problem.dependent and not problem.least_penalty else 0
    objective = squared_error(problem.X, problem.y, problem.penalties)
    return run(objective, tolerances=problem.tolerances(false_slope), max_steps=max_steps)


def _unsettled(what: object, losses: Vector) -> ConvergenceError:
    cause = f"{what} Some columns are nearly combinations of others, as powers of a large x are."
    return ConvergenceError(cause, losses, [USE_NORMAL, LARGER_RIDGE, PASS_STEPS])
