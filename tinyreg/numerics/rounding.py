"""The rounding error that each column carries, which dependence.py must allow for.

Ints and Fractions carry none. Floats do, and so do their exact powers, which inherit it:

>>> x = [0.1, 0.2]
>>> for rounding in rounding_of([[1, 2], x, [Fraction(value) ** 2 for value in x]]):
...     print(rounding)
Rounding(size=0.0, base=0, power=1)
Rounding(size=1e-13, base=1, power=1)
Rounding(size=1e-13, base=1, power=2)

A power is recognised by its values, since callers may make powers themselves.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..inputs.features import MAX_DEGREE
from ..inputs.foreign import Float16, Float32
from ..textbook.vectors import Number, Rows, Vector
from .exact import logarithm
from .refinement import FLOAT_BITS

FLOAT64 = 1e-13  # a float's relative error, with a margin: spreadsheets save only 15 digits
SIZES: dict[type, float] = {float: FLOAT64, Float32: 2.0**-23, Float16: 2.0**-10}


class Rounding(NamedTuple):
    """A column is column `base` to this `power`, and that column has relative errors of `size`."""

    size: float
    base: int
    power: int = 1


EXACT = Rounding(0.0, base=-1)


def rounding_of(columns: Rows, all_types: Sequence[set[type]] = ()) -> tuple[Rounding, ...]:
    """The rounding of each column. `all_types` holds the types in each, if they are known."""
    all_types = all_types or [set(map(type, column)) for column in columns]
    found = [Rounding(_size(types), j) for j, types in enumerate(all_types)]
    for j, types in enumerate(all_types):
        if Fraction in types and not found[j].size:
            found[j] = _inherited(j, columns, found)
    return tuple(found)


def _inherited(j: int, columns: Rows, found: Sequence[Rounding]) -> Rounding:
    """The rounding of a column of Fractions, which may be a power of floats in X or outside it."""
    rounded_first = sorted(zip(columns, found), key=lambda pair: not pair[1].size)
    for column, (size, base, power) in rounded_first:
        if k := _power_of(column, columns[j]):
            return Rounding(size, base, power * k)
    longest = max(columns[j], key=lambda value: abs(value.numerator))
    return Rounding(FLOAT64 if _is_power_of_a_float(longest) else 0.0, j)


def _is_power_of_a_float(value: Number) -> bool:
    """True if the value needs over 53 bits, and is a power of a float."""
    top, bottom = abs(value).as_integer_ratio()
    if top.bit_length() <= FLOAT_BITS or bottom == 1 or bottom & (bottom - 1):
        return False
    for k in range(math.ceil(top.bit_length() / FLOAT_BITS), MAX_DEGREE + 1):
        guess = round(math.exp(math.log(top) / k))
        root = ((k - 1) * guess + top // guess ** (k - 1)) // k  # one step of Newton's method
        if root**k == top:
            return True
    return False


def _size(types: set[type]) -> float:
    return max((SIZES.get(each, FLOAT64) for each in types - {int, Fraction}), default=0.0)


def _power_of(x: Vector, column: Vector) -> int:
    """The k for which the column is exactly xᵏ, or 0. It is guessed from one row, and checked."""
    for base, value in zip(x, column):
        if base and value and logarithm(base):
            k = round(logarithm(value) / logarithm(base))
            return k if 1 < k <= MAX_DEGREE and is_power(x, k, column) else 0
    return 0


def is_power(x: Vector, k: int, column: Vector, within: float = 0.0) -> bool:
    """True if the column is xᵏ in every row, to within this relative error."""
    error, whole = within.as_integer_ratio()
    for base, value in zip(x, column):
        (a, b), (c, d) = base.as_integer_ratio(), value.as_integer_ratio()
        a, b = a**k, b**k
        if (a, b) != (c, d) and abs(a * d - c * b) * whole > abs(c) * b * error:
            return False
    return True
