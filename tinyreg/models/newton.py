"""Newton's method for the log loss. Its sums are exact, so the units of x do not matter.

The textbook's `logistic_newton` adds up its Hessian in floats, and fails for an x far from 0.
The odds here rise from 1/2 to 2, so each unit of x makes them 4 times as high:

>>> from tinyreg import textbook
>>> from tinyreg.inputs.samples import read_all
>>> x, y = [1e9, 1e9, 1e9, 1e9 + 1, 1e9 + 1, 1e9 + 1], [0, 0, 1, 0, 1, 1]
>>> textbook.logistic_newton(textbook.Matrix([1, value] for value in x), y, steps=5)
Traceback (most recent call last):
ValueError: the matrix is singular...
>>> round(math.exp(maximum_likelihood(read_all(x, y), ridge=Fraction(0)).theta[1]), 9)
4.0

Here a step that raises the loss is halved, and separable classes are an error.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from ..errors import PASS_RIDGE, ConvergenceError, SingularMatrixError, TinyregError
from ..inputs.blocks import BLOCK_ROWS
from ..inputs.samples import Samples
from ..numerics import add, divide, multiply
from ..numerics.dependence import independent_system
from ..numerics.exact import as_integers, evaluate
from ..numerics.inversion import FixedPoint, inverse_of
from ..numerics.moments import mirrored, require_narrow
from ..numerics.products import lower_triangle, sparse_dot
from ..numerics.refinement import System
from ..numerics.rounding import rounding_of
from ..textbook.vectors import Number, Rows, Vector, dot, scale, subtract
from .classifier import separation

MAX_STEPS = 100
MANY_ROWS = 10_000
BITS = 60  # the largest |y − p| keeps this many bits. One 2⁶⁰ times smaller rounds to 0.
SETTLED = 1e-10  # the last step changes no row's log-odds by more than this share
NOISE = 1e-12  # the share by which rounding alone can raise the loss


class NewtonResult(NamedTuple):
    """Where Newton's method ended."""

    theta: tuple[Number, ...]
    losses: tuple[float, ...]
    log_likelihood: float  # with any ridge's penalty subtracted
    covariance: Callable[[], FixedPoint]  # this computes θ's covariance, (XᵀWX)⁻¹


class _Point(NamedTuple):
    theta: Vector
    margins: Vector
    loss: float


class _LogLoss:
    """The loss of some rows, stored as integers. A row's margin is the log-odds of its class."""

    def __init__(self, samples: Samples, ridge: Fraction) -> None:
        self.names = samples.header.names
        ones = [1] * len(samples.y)
        self.columns, self.denominators = zip(*map(as_integers, [ones, *samples.columns]))
        self.signs = [2 * y - 1 for y in samples.y]
        self.weights = samples.weights
        self.counts, self.count_denominator = as_integers(samples.weights or ones)
        self.signed_counts = multiply(self.signs, self.counts)
        self.count_ratio = max(self.counts) // min(self.counts)
        self.total = sum(self.counts) / self.count_denominator
        # A ridge on standardised columns is a penalty of ridge·variance on the raw columns.
        variances = [(self.variance(x) or 1) if ridge else 0 for x in self.columns[1:]]
        self.penalties = [0, *scale(ridge, variances)]
        self.rounding = rounding_of(samples.columns)

    def variance(self, x: Vector) -> Fraction:
        n, counted = sum(self.counts), multiply(self.counts, x)
        return Fraction(n * dot(counted, x) - sum(counted) ** 2, n * n)

    def margins(self, theta: Vector) -> Vector:
        if not any(theta):  # as at the start
            return [0.0] * len(self.signs)
        features = self.columns[1:]  # `evaluate` adds the intercept faster than a column of ones
        return multiply(self.signs, evaluate(theta, features or self.columns))

    def point(self, theta: Vector, margins: Vector) -> _Point:
        """The loss is the mean of log(1 + exp(−margin)), written here so as not to overflow."""
        losses = [math.log1p(math.exp(-abs(m))) - (m if m < 0 else 0) for m in margins]
        total = math.fsum(multiply(self.weights, losses) if self.weights else losses)
        penalty = float(dot(self.penalties, multiply(theta, theta))) / 2
        return _Point(theta, margins, (total + penalty) / self.total)

    def newton_step(self, at: _Point) -> tuple[Vector, System, int]:
        """The step, the penalised XᵀWX, and the factor that turned that matrix into integers."""
        weights, r, one = self.weights_and_residuals(at.margins)
        XtWX, ridges = self.weighted_products(weights), scale(one, self.penalties)
        system, factor = independent_system(XtWX, self.names, self.rounding, ridges[1:])
        slopes = subtract([sparse_dot(x, r) for x in self.columns], multiply(ridges, at.theta))
        integers, denominator = as_integers(scale(factor, slopes))
        return [value / denominator for value in system.solve(integers)], system, one * factor

    def weights_and_residuals(self, margins: Vector) -> tuple[Vector, Vector, int]:
        """Each row's count times p·(1 − p), and times y − p, as integers; and their denominator."""
        errors = [1 / (1 + math.exp(m if m < 700 else 700)) for m in margins]  # |y − p|
        # `one` is the integer that stands for 1.0. It gives the largest error BITS bits.
        one = 2 ** (BITS - math.frexp(max(*errors, 1e-200))[1])
        one *= self.count_ratio  # a large count magnifies its row's rounding
        scaled = scale(float(one), errors)
        weights = [c * round(s * (1 - q)) for c, s, q in zip(self.counts, scaled, errors)]
        r = [c * round(s) for c, s in zip(self.signed_counts, scaled)]
        return weights, r, one * self.count_denominator

    def weighted_products(self, weights: Vector) -> Rows:
        """XᵀWX, added up in blocks of rows, which fit in the processor's cache."""
        blocks = [slice(start, start + BLOCK_ROWS) for start in range(0, len(weights), BLOCK_ROWS)]
        parts = [list(lower_triangle([x[b] for x in self.columns[1:]], weights[b])) for b in blocks]
        return mirrored([reduce(add, rows) for rows in zip(*parts)])

    def covariance(self, hessian: System, factor: int) -> FixedPoint:
        return inverse_of(hessian).times(factor).rescaled(self.denominators)

    def separated_by(self, theta: Vector, group: Sequence[int]) -> bool:
        """True if, with only these columns, every 1 scores higher than every 0."""
        scores = evaluate([theta[j] for j in group], [self.columns[j] for j in group])
        ones, zeros = ([s for s, sign in zip(scores, self.signs) if sign == k] for k in (1, -1))
        return min(ones) > max(zeros)

    def after(self, at: _Point, step: Vector, moves: Vector) -> _Point:
        """The point after a step. A step that would raise the loss is halved until it does not."""
        while True:
            ahead = self.point(add(at.theta, step), add(at.margins, moves))
            if ahead.loss <= at.loss * (1 + NOISE):
                return ahead
            step, moves = scale(Fraction(1, 2), step), scale(0.5, moves)


def maximum_likelihood(
    samples: Samples, ridge: Fraction, start: Vector = (), settled: float = SETTLED
) -> NewtonResult:
    """The best θ for a y of 0s and 1s. A row of weight c counts as c rows."""
    require_narrow(len(samples.header.names), logistic=True)
    loss = _LogLoss(samples, ridge)
    # Treat the starting θ as a step from 0. Here θ multiplies the columns as integers.
    step = divide(start or _first_guess(samples, ridge), loss.denominators)
    at = loss.point(step, loss.margins(step))
    losses = [at.loss]
    for _ in range(MAX_STEPS):
        try:
            step, hessian, factor = loss.newton_step(at)
        except SingularMatrixError as error:
            # After the first step, this means separation: some rows have a p so near 0 or 1 that
            # their weight is 0, and in the other rows the columns are dependent.
            raise _separation(loss, step, losses) if losses[1:] else _dependence(error) from None
        moves = loss.margins(step)
        if all(abs(move) <= settled * (1 + abs(m)) for move, m in zip(moves, at.margins)):
            theta = tuple(multiply(add(at.theta, step), loss.denominators))
            covariance = partial(loss.covariance, hessian, factor)
            return NewtonResult(theta, tuple(losses), -loss.total * at.loss, covariance)
        if min(moves) >= 0 and not ridge:  # every margin grows, so the loss has no minimum
            raise _separation(loss, step, losses)
        at = loss.after(at, step, moves)
        losses.append(at.loss)
    raise ConvergenceError(f"no answer was reached in {MAX_STEPS} steps.", losses, [PASS_RIDGE])


def _first_guess(samples: Samples, ridge: Fraction) -> Vector:
    """Zeros. For many rows, the fit to every 11th row, which saves about half of the steps."""
    n = len(samples.y)
    if n >= MANY_ROWS and len(set(samples.y[::11])) == 2:
        with suppress(TinyregError):
            return maximum_likelihood(samples.take(range(0, n, 11)), ridge / 11).theta
    return [Fraction(0)] * (1 + len(samples.header.names))


def _dependence(error: SingularMatrixError) -> TinyregError:
    """The same error, with only those remedies that logistic regression has."""
    drop = error.remedies[0] if len(error.dependent) > 1 else "drop a column"
    return error.restated(error.problem, [drop, PASS_RIDGE])


def _separation(loss: _LogLoss, step: Vector, losses: Vector) -> ConvergenceError:
    """The error for separable classes. It names the columns whose coefficients still grow."""
    growth = [w * w * loss.variance(x) for w, x in zip(step, loss.columns)]
    largest = max(growth)
    growing = [j for j, each in enumerate(growth) if each * 10**8 > largest]
    growing.sort(key=lambda j: -growth[j])
    # Once the classes are fully separated, every coefficient grows. Find fewer that are enough.
    groups = [*([j] for j in growing), *(growing[:k] for k in range(2, len(growing)))]
    enough = next((group for group in groups if loss.separated_by(step, group)), growing)
    names = [loss.names[j - 1] for j in sorted(enough)]
    return separation(names, losses, ["leave out a column", PASS_RIDGE])
