"""Inference: how far θ would move if the data were collected again.

Suppose that y is a true line plus noise. Each row's noise is independent: it says nothing about the
others'. It has mean 0 and the same variance σ² (sigma squared). A variance is a mean squared
distance from the mean. New noise would give a new θ, so θ has a variance too, and its root is the
standard error.

This slope is 2, and its standard error is 1. If the true slope were 0, noise alone would put it
that many standard errors from 0 in 18% of repeats. So these rows are poor evidence of a slope:

>>> X, y = Matrix([[1, -1], [1, -1], [1, 1], [1, 1]]), [0, 0, 2, 6]
>>> normal_equation(X, y), standard_errors(X, y)
([2.0, 2.0], [1.0, 1.0])
>>> round(p_value(t=2 / 1, df=4 - 2), 2)
0.18
"""

import math
import random

from .least_squares import normal_equation, residuals
from .matrix import Matrix
from .validation import Fit
from .vectors import Number, Vector, dot, scale

SLICES = 10_000  # enough for five digits of a p-value when df is 100, and three when it is 1,000


def covariance(X: Matrix, y: Vector) -> Matrix:
    """σ²(XᵀX)⁻¹. Entry (j, j) is the variance of θⱼ, and (j, k) the mean product of two errors.

    θ = Ay, where A = (XᵀX)⁻¹Xᵀ. So row i's noise reaches θⱼ multiplied by Aⱼᵢ, and its variance,
    being a square, by Aⱼᵢ². The variances of independent noises add: in (a + b)² = a² + 2ab + b²,
    the product ab averages 0. So θⱼ's variance is Σᵢ Aⱼᵢ²·σᵢ², where σᵢ² is that of row i's noise.

    If every row has the same variance σ², we can take it out of the sum, which leaves σ²·Σᵢ Aⱼᵢ².
    That is entry (j, j) of σ²AAᵀ, and AAᵀ = (XᵀX)⁻¹XᵀX(XᵀX)⁻¹ = (XᵀX)⁻¹.

    "Robust" errors allow unequal variances. They keep σᵢ² inside the sum, and estimate it as rᵢ².
    One rᵢ² is a rough estimate, so robust errors need many rows.

    We estimate σ² as Σ rᵢ² / df, where the degrees of freedom, df, are the rows minus the columns.
    We do not divide by n, because the fit follows the noise a little, which shrinks the residuals:
    a line through two points leaves no residual, however noisy they are.
    Take it on trust that df corrects this exactly. docs/mathematics.md has the reason.

    >>> covariance(Matrix([[1], [1]]), [0, 4])  # σ² = (2² + 2²) / 1, and XᵀX = 2
    Matrix([[4.0]])
    """
    n, columns = X.shape
    r = residuals(X, y, normal_equation(X, y))
    variance = dot(r, r) / (n - columns)
    inverse = (X.T @ X).inverse()
    return Matrix([scale(variance, row) for row in inverse.rows])


def standard_errors(X: Matrix, y: Vector) -> Vector:
    """The root of each coefficient's variance: how far it typically is from its true value.

    >>> standard_errors(Matrix([[1], [1]]), [0, 4])
    [2.0]
    """
    C = covariance(X, y)
    return [math.sqrt(C.rows[j][j]) for j in range(X.shape[1])]


def p_value(t: Number, df: int) -> float:
    """If a true coefficient were 0, how often would noise put t at least this far from 0?

    t is the coefficient over its standard error, and df is the rows minus the columns. If the noise
    is normal (bell-shaped), the chance that such a t falls in some range is that range's share of
    the area under Student's curve. The curve is symmetric, so we need only its right half.

    Below 0.05 is usually taken as evidence. It is not the chance that the coefficient is 0.

    >>> round(p_value(t=1, df=1), 6)  # the height is cos⁰ = 1, and the angle π/4 is half way
    0.5
    """
    return area_beyond(abs(t), df) / area_beyond(0, df)


def area_beyond(t: Number, df: int) -> float:
    """The area under Student's bell curve from t to infinity, as a sum of thin rectangles.

    Take it on trust that the curve's height is (1 + t²/df) to the power −(df + 1)/2.
    We cannot cut an infinite range into slices, so we change the variable from t to an angle:

    1. Let t = √df·tan(angle). As t goes to infinity, the angle goes only to π/2.
    2. Then 1 + t²/df = 1 + tan² = 1/cos². So the height is cos to the power df + 1.
    3. The slope of tan is 1/cos². So a thin slice of angle is √df/cos² times as wide in t.
    4. So the slice's area is √df, times cos to the power df − 1, times its width in angle.

    We leave out the factor √df. `p_value` divides one area by another, so the factor would cancel.

    >>> round(area_beyond(0, df=2), 6)  # the area under cos, from 0 to π/2
    1.0
    """
    start = math.atan(t / math.sqrt(df))
    width = (math.pi / 2 - start) / SLICES
    middles = [start + (k + 0.5) * width for k in range(SLICES)]
    heights = [math.cos(angle) ** (df - 1) for angle in middles]
    return width * sum(heights)


def leverages(X: Matrix) -> Vector:
    """hᵢ = xᵢ·(XᵀX)⁻¹xᵢ for each row xᵢ: how far its prediction rises when its own y rises by 1.

    That rise adds xᵢ to Xᵀy, so it adds (XᵀX)⁻¹xᵢ to θ, and the prediction is xᵢ·θ. A row far from
    the others has a leverage near 1: the line follows it, so its residual is small even if its y
    is wrong.

    >>> leverages(Matrix([[1], [1], [1], [1]]))  # the line is the mean, and each y is a quarter
    [0.25, 0.25, 0.25, 0.25]
    """
    inverse = (X.T @ X).inverse()
    return [dot(row, inverse.times(row)) for row in X.rows]


def bootstrap(fit: Fit, X: Matrix, y: Vector, repeats: int, seed: int = 0) -> list[Vector]:
    """A θ for each of many imitations of the data. It works for any fit.

    We cannot collect the data again, so we draw new data from the rows that we have. Draw n of
    them with replacement, so that some come twice and some not at all, and fit those.
    The standard deviation of θⱼ over these fits is its standard error.

    If a draw cannot be fitted, the error from `fit` ends the bootstrap. That happens with very few
    rows. It also happens, however many rows there are, if a column of 0s and 1s has only a few 1s:
    some draw misses them all, so the column is all zeros, and XᵀX is singular.

    >>> thetas = bootstrap(normal_equation, Matrix([[1], [1]]), [0, 4], repeats=100)
    >>> sorted({theta[0] for theta in thetas})  # the mean of 0 and 0, of 0 and 4, or of 4 and 4
    [0.0, 2.0, 4.0]
    """
    if len(X.rows) != len(y):
        raise ValueError(f"X has {len(X.rows)} rows, but y has {len(y)} values")
    chance = random.Random(seed)
    n = len(y)
    thetas = []
    for _ in range(repeats):
        drawn = [chance.randrange(n) for _ in range(n)]  # each is any of 0, 1, …, n − 1
        thetas.append(fit(Matrix([X.rows[i] for i in drawn]), [y[i] for i in drawn]))
    return thetas
