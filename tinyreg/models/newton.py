"""Newton's method for the logistic loss, on exact sums, so that no units can trouble it.

One row in four is a 1 whatever x is, so the odds are 1 to 3 and the slope is 0:

>>> from tinyreg.inputs.samples import read_all
>>> samples = read_all([0, 0, 0, 0, 1, 1, 1, 1], [1, 0, 0, 0, 1, 0, 0, 0])
>>> theta, _, _ = maximum_likelihood(samples, ridge=Fraction(0))
>>> round(math.exp(-theta[0]), 9), round(float(theta[1]), 9)
(3.0, 0.0)
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ..errors import PASS_RIDGE, ConvergenceError, SingularMatrixError, TinyregError
from ..inputs.samples import Samples
from ..inputs.tables import BLOCK_ROWS
from ..numerics.dependence import INTERCEPT, independent_system
from ..numerics.elementwise import add, divide, multiply
from ..numerics.evaluation import evaluate
from ..numerics.exact import as_integers, square_root, to_float
from ..numerics.inversion import inverse_of
from ..numerics.moments import mirrored, require_narrow
from ..numerics.products import lower_triangle
from ..numerics.refinement import System
from ..numerics.rounding import EXACT, rounding_of
from ..textbook.vectors import Number, Rows, Vector, dot, scale
from .classifier import separation

MAX_STEPS = 100
MANY_ROWS = 10_000
BITS = 60  # of the largest weight. A row that is so sure as to weigh less counts for nothing.
SETTLED = 1e-10  # a step that moves no margin by more than this share of it is the last
NOISE = 1e-12  # the share by which rounding alone can raise the loss


class Likeliest(NamedTuple):
    """Where Newton's method ended."""

    theta: tuple[Number, ...]
    losses: tuple[float, ...]
    standard_errors: tuple[float, ...]


class _Point(NamedTuple):
    theta: Vector
    margins: Vector
    loss: float


class _Problem:
    """The rows as integers. A row's margin is the log-odds of its own class."""

    def __init__(self, samples: Samples, ridge: Fraction) -> None:
        self.labels = [INTERCEPT, *map(repr, samples.header.names)]
        self.columns, denominators = zip(*map(as_integers, samples.columns))
        self.units = [1, *denominators]  # θ for the caller's columns is ours times these
        self.signs = [2 * y - 1 for y in samples.y]
        n = len(self.signs)
        self.variances = [Fraction(n * dot(x, x) - sum(x) ** 2, n * n) for x in self.columns]
        self.penalties = [0, *(ridge * (variance or 1) for variance in self.variances)]
        rounding = [EXACT] * len(self.columns) if ridge else rounding_of(samples.columns)
        self.rounding = [EXACT, *rounding]

    def margins(self, theta: Vector) -> Vector:
        return multiply(self.signs, evaluate(theta, self.columns))

    def point(self, theta: Vector, margins: Vector) -> _Point:
        """The loss is the mean of log(1 + exp(−margin)), written here so as not to overflow."""
        total = math.fsum([math.log1p(math.exp(-abs(m))) - (m if m < 0 else 0) for m in margins])
        penalty = float(dot(self.penalties, multiply(theta, theta))) / 2
        return _Point(theta, margins, (total + penalty) / len(margins))

    def newton_step(self, at: _Point) -> tuple[Vector, System, int]:
        """The step; and XᵀWX with the penalty, and the factor that has made that all integers."""
        errors = [1 / (1 + math.exp(m if m < 700 else 700)) for m in at.margins]  # |y − p|
        one = 2 ** (BITS - math.frexp(max(*errors, 1e-200))[1])
        weights = [round(one * q * (1 - q)) for q in errors]
        r = [round(one * q) * sign for q, sign in zip(errors, self.signs)]
        slopes = [sum(r), *(dot(x, r) for x in self.columns)]
        penalties, factor = as_integers(scale(one, self.penalties))
        hessian = [list(scale(factor, row)) for row in self.weighted_products(weights)]
        for j, penalty in enumerate(penalties):
            hessian[j][j] += penalty
            slopes[j] = factor * slopes[j] - penalty * at.theta[j]
        system = independent_system(hessian, self.labels, self.rounding)
        integers, denominator = as_integers(slopes)
        return [value / denominator for value in system.solve(integers)], system, one * factor

    def weighted_products(self, weights: Vector) -> Rows:
        """XᵀWX, added up in blocks of rows, which fit in the processor's cache."""
        blocks = [slice(start, start + BLOCK_ROWS) for start in range(0, len(weights), BLOCK_ROWS)]
        parts = [list(lower_triangle([x[b] for x in self.columns], weights[b])) for b in blocks]
        return mirrored([reduce(add, rows) for rows in zip(*parts)])

    def separated_by(self, theta: Vector, group: list[int]) -> bool:
        """With only these columns, does every 1 score higher than every 0?"""
        scores = evaluate([theta[1 + j] for j in group], [self.columns[j] for j in group])
        ones, zeros = ([s for s, sign in zip(scores, self.signs) if sign == k] for k in (1, -1))
        return min(ones) > max(zeros)

    def after(self, at: _Point, step: Vector, moves: Vector) -> _Point:
        """Where a step leads. One that overshoots is halved until it does not."""
        while True:
            ahead = self.point(add(at.theta, step), add(at.margins, moves))
            if ahead.loss <= at.loss * (1 + NOISE):
                return ahead
            step, moves = scale(Fraction(1, 2), step), scale(0.5, moves)


def maximum_likelihood(samples: Samples, ridge: Fraction) -> Likeliest:
    """The best θ for a y of 0s and 1s."""
    require_narrow(len(samples.header.names), logistic=True)
    problem = _Problem(samples, ridge)
    step = divide(_first_guess(samples, ridge), problem.units)
    at = problem.point(step, problem.margins(step))
    losses = [at.loss]
    for _ in range(MAX_STEPS):
        try:
            step, hessian, factor = problem.newton_step(at)
        except SingularMatrixError as error:
            if len(losses) == 1:
                raise SingularMatrixError(error.problem, ["drop a column", PASS_RIDGE]) from None
            # The rows that told the columns apart have become certain, and so weigh nothing.
            raise _separation(problem, step, samples.header.names, losses) from None
        moves = problem.margins(step)
        if all(abs(move) <= SETTLED * (1 + abs(m)) for move, m in zip(moves, at.margins)):
            variances = inverse_of(hessian).times(factor).diagonal()
            return _result(problem, add(at.theta, step), losses, variances)
        if min(moves) >= 0 and not ridge:  # every row gains, and would go on gaining for ever
            raise _separation(problem, step, samples.header.names, losses)
        at = problem.after(at, step, moves)
        losses.append(at.loss)
    raise ConvergenceError(f"no answer was reached in {MAX_STEPS} steps.", losses, [PASS_RIDGE])


def _first_guess(samples: Samples, ridge: Fraction) -> Vector:
    """Zeros, or for many rows the fit to every 11th, which saves about half of the steps."""
    n = len(samples.y)
    if n >= MANY_ROWS:
        with suppress(TinyregError):
            return maximum_likelihood(samples.take(range(0, n, 11)), ridge / 11).theta
    return [Fraction(0)] * (1 + len(samples.header.names))


def _result(problem: _Problem, theta: Vector, losses: Vector, variances: Vector) -> Likeliest:
    errors = multiply(list(map(square_root, variances)), problem.units)
    theta = multiply(theta, problem.units)
    return Likeliest(tuple(theta), tuple(losses), tuple(map(to_float, errors)))


def _separation(
    problem: _Problem, step: Vector, names: Sequence[str], losses: Vector
) -> ConvergenceError:
    """The error, with the columns whose coefficients the last step still moved."""
    moves = [w * w * variance for w, variance in zip(step[1:], problem.variances)]
    largest = max(moves)
    growing = [j for j, move in enumerate(moves) if move * 10**8 > largest]
    growing.sort(key=lambda j: -moves[j])
    # Once the classes are wholly apart, every coefficient grows. Fewer columns may be enough.
    groups = [*([j] for j in growing), *(growing[:k] for k in range(2, len(growing)))]
    enough = next((group for group in groups if problem.separated_by(step, group)), growing)
    return separation(
        [names[j] for j in sorted(enough)], losses, ["leave out a column", PASS_RIDGE]
    )
