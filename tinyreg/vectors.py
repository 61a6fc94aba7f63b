"""What is a vector? Any flat sequence of numbers.

>>> dot([1, 2], [3, 4])
11
>>> subtract([5, 5], scale(2, [1, 2]))
[3, 1]
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

# An int, a float or a Fraction. The same code serves all three, and typing has no name for that.
Number = Any
Vector = Sequence[Number]
Rows = Sequence[Vector]


def plain_dot(a: Vector, b: Vector) -> Number:
    """The sum of the products: Σ aᵢ·bᵢ."""
    return sum(map(operator.mul, a, b))


# From Python 3.12 on, the standard library has the same sum, several times faster.
dot: Callable[[Vector, Vector], Number] = getattr(math, "sumprod", plain_dot)


def add(a: Vector, b: Vector) -> Vector:
    """aᵢ + bᵢ for every i."""
    return list(map(operator.add, a, b))


def subtract(a: Vector, b: Vector) -> Vector:
    """aᵢ − bᵢ for every i."""
    return list(map(operator.sub, a, b))


def multiply(a: Vector, b: Vector) -> Vector:
    """aᵢ·bᵢ for every i."""
    return list(map(operator.mul, a, b))


def divide(a: Vector, b: Vector) -> Vector:
    """aᵢ/bᵢ for every i."""
    return list(map(operator.truediv, a, b))


def scale(factor: Number, a: Vector) -> Vector:
    """factor·aᵢ for every i."""
    return [factor * value for value in a]


def unit_vectors(n: int) -> Rows:
    """The rows of the n×n identity matrix, which are also its columns.

    >>> unit_vectors(2)
    [[1, 0], [0, 1]]
    """
    return [[0] * i + [1] + [0] * (n - 1 - i) for i in range(n)]
