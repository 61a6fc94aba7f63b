"""Features: new columns for X, made from the numbers that were measured.

A line in the columns 1, x and x² is a parabola in x, so least squares fits curves too.
Here is y = 5 + x²:

>>> powers([1, 2, 3], degree=2).times([5, 0, 1])
[6, 9, 14]
"""

import math

from .matrix import Matrix
from .vectors import Vector, dot


def powers(x: Vector, degree: int) -> Matrix:
    """The matrix with a row 1, xᵢ, xᵢ², … for each xᵢ, up to the power `degree`.

    x⁰ is 1, so the first column is the column of ones.

    >>> powers([2, 3], degree=2)
    Matrix([[1, 2, 4], [1, 3, 9]])
    """
    return Matrix([[x_i**k for k in range(degree + 1)] for x_i in x])


def deviations(x: Vector) -> Vector:
    """d = x − mean(x): how far each number is above the mean.

    >>> deviations([1, 2, 6])
    [-2.0, -1.0, 3.0]
    """
    mean = sum(x) / len(x)
    return [x_i - mean for x_i in x]


def standardise(x: Vector) -> Vector:
    """z = (x − mean) / standard deviation, which has mean 0 and mean square 1 in any units.

    The standard deviation is the root of the mean squared deviation: a typical distance from the
    mean.

    Descent has one learning rate for all the columns. A column of large numbers needs a small
    rate, and at that rate the other coefficients move slowly. Standardised columns have one size.
    Leave the column of ones as it is: its standard deviation is 0.

    >>> standardise([10, 30])
    [-1.0, 1.0]
    """
    d = deviations(x)
    standard_deviation = math.sqrt(dot(d, d) / len(d))
    return [d_i / standard_deviation for d_i in d]
