"""Linear regression as the lecture has it. This folder needs nothing else: copy it, and import it.

Find y = 1 + 2x from three points. Each row of X is a 1, for the intercept, and then x.

>>> X = Matrix([[1, 1], [1, 2], [1, 3]])
>>> y = [3, 5, 7]
>>> [round(value, 9) for value in normal_equation(X, y)]
[1.0, 2.0]
>>> [round(value, 9) for value in gradient_descent(X, y, learning_rate=0.1, steps=1000)]
[1.0, 2.0]

Read it in this order:

1. vectors.py         the dot product
2. matrix.py          transpose, multiply and inverse
3. gauss_jordan.py    the elimination behind the inverse
4. least_squares.py   the loss, its gradient, and the normal equation
5. descent.py         gradient descent
6. classification.py  softmax regression

Floats round, and Fractions do not. If every number is a Fraction, all but softmax is exact.
"""

from .classification import softmax_regression
from .descent import gradient_descent
from .least_squares import gradient, loss, normal_equation, residuals
from .matrix import Matrix

__all__ = [
    "Matrix",
    "gradient",
    "gradient_descent",
    "loss",
    "normal_equation",
    "residuals",
    "softmax_regression",
]
