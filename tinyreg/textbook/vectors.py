"""Vectors, which are plain lists of numbers.

>>> subtract([5, 5], scale(2, [1, 2]))
[3, 1]
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import Any

Number = Any  # an int, a float or a Fraction: the same code serves all three
Vector = Sequence[Number]
Rows = Sequence[Vector]


def dot(a: Vector, b: Vector) -> Number:
    """The dot product: a·b = Σ aᵢ·bᵢ.

    >>> dot([1, 2], [3, 4])
    11
    """
    if len(a) != len(b):
        raise ValueError(f"cannot multiply vectors of lengths {len(a)} and {len(b)}")
    return sum(map(mul, a, b))  # a[0]*b[0] + a[1]*b[1] + …


# From Python 3.12 on, math.sumprod does the same, and faster. Where it exists, it takes over.
dot = getattr(math, "sumprod", dot)


def subtract(a: Vector, b: Vector) -> Vector:
    """a − b, entry by entry.

    >>> subtract([5, 7], [1, 2])
    [4, 5]
    """
    if len(a) != len(b):
        raise ValueError(f"cannot subtract vectors of lengths {len(a)} and {len(b)}")
    return [a_i - b_i for a_i, b_i in zip(a, b)]


def scale(factor: Number, a: Vector) -> Vector:
    """factor·a, entry by entry.

    >>> scale(10, [1, 2])
    [10, 20]
    """
    return [factor * a_i for a_i in a]
