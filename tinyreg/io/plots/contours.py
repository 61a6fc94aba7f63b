"""Contours of the loss of two parameters, which are ellipses around the best θ.

With d = θ − best and XᵀX = [[a, b], [b, c]], the loss exceeds its least in proportion to

    dᵀ·XᵀX·d = a·(d₀ + d₁·b/a)² + (c − b²/a)·d₁² = u² + v²

so each contour is a circle in u and v.
"""

from __future__ import annotations

import math
from fractions import Fraction

from ...inputs.tables import Data
from ...models.linear import LinearModel
from ...models.normal import solve_moments
from ...numerics.exact import square_root
from ...numerics.moments import Moments
from ...textbook.vectors import Vector, subtract

Curve = tuple[Vector, Vector]


def contours(start: LinearModel, X: Data, y: Data, weights: Data) -> tuple[Vector, list[Curve]]:
    """The best θ, and evenly spaced contours around it, of which one passes through the start."""
    moments, first = Moments.of(X, y, weights), 0 if start.has_intercept else 1
    best = solve_moments(moments, intercept=start.has_intercept, ridge=start.ridge).theta
    penalty = Fraction(start.ridge) * moments.denominator
    a, b = moments.sums[first][first] + first * penalty, moments.sums[first][first + 1]
    c = moments.sums[first + 1][first + 1] + penalty
    d = subtract(list(map(Fraction, start.theta)), best)
    excess = a * d[0] ** 2 + 2 * b * d[0] * d[1] + c * d[1] ** 2 or a
    across, along = (float(square_root(excess / size)) for size in (a, c - b * b / a))
    best, shear = tuple(map(float, best)), float(b / a)

    def ring(radius: float) -> Curve:
        angles = [math.tau * i / 240 for i in range(241)]
        d1 = [radius * along * math.sin(angle) for angle in angles]
        d0 = [radius * across * math.cos(angle) - shear * v for angle, v in zip(angles, d1)]
        return [best[0] + value for value in d0], [best[1] + value for value in d1]

    return best, [ring(k / 6) for k in (0.25, 0.5, *range(1, 11))]
