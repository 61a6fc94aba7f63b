"""Arithmetic on vectors, entry by entry, beyond what the textbook needs.

>>> add([1, 2], [10, 20]), multiply([1, 2], [10, 20]), divide([1, 2], [10, 20])
([11, 22], [10, 40], [0.1, 0.1])
"""

import operator

from ..textbook.vectors import Vector


def add(a: Vector, b: Vector) -> Vector:
    """aᵢ + bᵢ for every i."""
    return list(map(operator.add, a, b))


def multiply(a: Vector, b: Vector) -> Vector:
    """aᵢ·bᵢ for every i."""
    return list(map(operator.mul, a, b))


def divide(a: Vector, b: Vector) -> Vector:
    """aᵢ/bᵢ for every i."""
    return list(map(operator.truediv, a, b))
