"""A linear model as an equation, with just enough digits to give the model's predictions.

A column's scale is log₁₀(its largest size / y's standard deviation). So a coefficient w can change
a prediction by w·10^scale standard deviations. Here the intercept is too small to matter:

>>> equation([1e-9, 1 / 3], ["x"], scales=[0, 0])
'0.333333*x'

And here the terms are so large that they need more digits:

>>> equation([-1e6 / 3, 1 / 3], ["x"], scales=[0, 6])
'-333333.333 + 0.333333333*x'
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ..inputs.samples import Samples
from ..numerics.exact import decimal_digits, logarithm
from ..numerics.moments import Moments
from ..numerics.standardising import standardise
from ..textbook.vectors import Number, Vector

LEAST_DIGITS, FLOAT_DIGITS, MOST_DIGITS = 6, 15, 100
SHORT_TERMS = 6  # a short equation shows this many terms
PRECISION = 1e-3  # of y's standard deviation: how closely the printed equation predicts
NEGLIGIBLE = 1e-7  # of y's standard deviation. A term with less effect is left out.


def equation(theta: Vector, names: Sequence[str], scales: Vector, short: bool = False) -> str:
    """The right-hand side. θ and `scales` begin with the intercept's; `scales` may be empty."""
    labels = ["", *(f"*{name}" for name in names)]
    shown = [j for j, value in enumerate(theta) if value]
    digits = LEAST_DIGITS
    if scales:
        shown = [j for j in shown if _effect(theta[j], scales[j]) >= NEGLIGIBLE]
        digits = _digits_needed([(theta[j], scales[j]) for j in shown])
    left_out = len(shown) - SHORT_TERMS if short and len(shown) > 2 * SHORT_TERMS else 0
    text = ""
    for j in shown[: len(shown) - left_out]:
        plus, minus = (" + ", " - ") if text else ("", "-")
        text += (minus if theta[j] < 0 else plus) + _written(abs(theta[j]), digits) + labels[j]
    return f"{text} + ... ({left_out:,} more terms)" if left_out else text or "0"


def _digits_needed(terms: list[tuple[Number, float]]) -> int:
    """The fewest digits with which rounding the coefficients stays within PRECISION."""

    def error(digits: int) -> float:
        errors = [(Fraction(_written(w, digits)) - Fraction(w), scale) for w, scale in terms]
        return sum(_effect(error, scale) for error, scale in errors if error)

    enough = (digits for digits in range(LEAST_DIGITS, MOST_DIGITS) if error(digits) <= PRECISION)
    return next(enough, MOST_DIGITS)


def _effect(coefficient: Number, scale: float) -> float:
    """How far a coefficient can change a prediction, in standard deviations of y, up to 1."""
    return math.pow(10, min(0, logarithm(coefficient) / math.log(10) + scale))


def _written(value: Number, digits: int) -> str:
    if digits <= FLOAT_DIGITS:
        return f"{float(value):.{digits}g}"
    top, bottom = value.as_integer_ratio()
    with decimal_digits(digits):
        return f"{Decimal(top) / bottom:g}"


def scales_of_rows(samples: Samples) -> tuple[float, ...]:
    """The scale of the intercept's 1 and of each column."""
    standardised, (mean, spread) = standardise(samples.y)
    sizes = [max(map(abs, column)) for column in samples.columns]
    return _scales([1, *sizes], spread if any(standardised) else mean)


def scales_of_sums(moments: Moments) -> tuple[float, ...]:
    """The scales from the sums, which give a bound for each size: |x| ≤ |x̄| + √Σ (x − x̄)²."""
    weight, *totals = moments.sums[0]
    # Every size is multiplied by the weight and by 2³², so that `isqrt` loses nothing.
    means = [abs(total) << 32 for total in totals]
    variances = [(weight * moments.sums[j][j] - t * t) << 64 for j, t in enumerate(totals, 1)]
    sizes = [mean + math.isqrt(moments.count * v) for mean, v in zip(means[:-1], variances)]
    return _scales([weight << 32, *sizes], math.isqrt(variances[-1]) or means[-1])


def _scales(sizes: Vector, spread: Number) -> tuple[float, ...]:
    """For a constant y, `spread` is the size of y. If that is 0, it is taken as 1."""
    unit = logarithm(spread or sizes[0])
    return tuple(round((logarithm(size or sizes[0]) - unit) / math.log(10), 2) for size in sizes)
