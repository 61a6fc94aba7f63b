"""The refinements: each answers one way in which the textbook fails on real data.

Each opens with that failure, and docs/refinements.md lists them.

    the normal equation   moments, products, refinement, inversion, exact
    dependent columns     dependence, rounding, least_norm
    descent               standardising, lbfgs
    Matrix                solving, equilibration

They share this arithmetic on vectors, entry by entry:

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
