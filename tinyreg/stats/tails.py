"""The tails of the t, F and χ² distributions: how likely so extreme a result is by chance alone.

The textbook's `p_value` adds up slices of the bell curve. With many rows the curve is so narrow
that few slices fall on it. Beyond ±1.96 lies 5% of it:

>>> from tinyreg import textbook
>>> round(textbook.p_value(1.96, df=10**7), 4), round(t_tail(1.96, df=10**7), 4)
(0.0477, 0.05)

Here each tail is the incomplete beta function Iₓ(a, b). We compute the small tail itself, never
one minus the rest, and in Decimals: with a million rows, terms as large as 10⁷ nearly cancel.
"""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count

from ..numerics.exact import decimal_digits
from ..textbook.vectors import Number

INFINITE_DF = 10**16  # a larger number would not change the first ten digits of a p-value


def f_tail(f: Number, df_top: int, df_bottom: int) -> float:
    """P(F > f) = Iₓ(df_bottom/2, df_top/2), where x = df_bottom / (df_bottom + df_top·f)."""
    if not 0 < f < math.inf:
        return 1.0 if f == 0 else 0.0 if f == math.inf else math.nan
    x = df_bottom / (df_bottom + df_top * Fraction(f))
    with decimal_digits(40):
        a, b = Decimal(df_bottom) / 2, Decimal(df_top) / 2
        if x < Fraction(df_bottom + 2, df_bottom + df_top + 4):
            return float(_incomplete_beta(x, a, b))
        return float(1 - _incomplete_beta(1 - x, b, a))  # this converges faster for a large x


def t_tail(t: Number, df: int) -> float:
    """P(|T| > |t|). The square of t follows an F distribution."""
    return f_tail(Fraction(t) ** 2, 1, df)


def chi_squared_tail(chi_squared: float, df: int) -> float:
    """P(χ² > chi_squared). χ²/df is an F whose df_bottom is infinite."""
    return f_tail(Fraction(chi_squared) / df, df, INFINITE_DF)


@lru_cache(maxsize=64)
def t_cutoff(tail: float, df: int) -> float:
    """The t with P(|T| > t) = tail, found by halving the interval that holds it.

    >>> round(t_cutoff(0.5, df=1), 12)
    1.0
    """
    low, high = 0.0, 1.0
    while t_tail(high, df) > tail:
        low, high = high, 2 * high
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if t_tail(middle, df) > tail else (low, middle)
    return high


def _incomplete_beta(fraction: Fraction, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b) = xᵃ(1 − x)ᵇ / (a·B(a, b)) / (1 + d₁/(1 + d₂/(1 + …)))."""
    x, rest = (Decimal(part.numerator) / part.denominator for part in (fraction, 1 - fraction))
    log_beta = _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b)
    front = (a * x.ln() + b * rest.ln() - log_beta).exp() / a
    # Cut off after k terms, the continued fraction is top/bottom. Each d extends both by one.
    top_before, top, bottom_before, bottom = Decimal(1), Decimal(1), Decimal(0), Decimal(1)
    for m in count():
        previous = top / bottom
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for d in (odd, even):
            top_before, top = top, top + d * top_before
            bottom_before, bottom = bottom, bottom + d * bottom_before
        if abs(top / bottom / previous - 1) * 10**18 < 1:
            break
    return front * bottom / top


def _log_gamma(z: Decimal) -> Decimal:
    """log Γ(z), to 13 places after the point: for a large z, by Stirling's series."""
    if z < 50:
        return Decimal(math.lgamma(z))
    small_terms = 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5)
    return (2 * z - 1) / 2 * z.ln() - z + Decimal(math.log(math.tau) / 2) + small_terms
