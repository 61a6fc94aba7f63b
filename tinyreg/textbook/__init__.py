"""A first course in regression. This folder needs nothing else: copy it, and import it.

Find y = 1 + 2x from three points. Each row of X is a 1, for the intercept, and then x.

>>> X = Matrix([[1, 1], [1, 2], [1, 3]])
>>> y = [3, 5, 7]
>>> [round(value, 9) for value in normal_equation(X, y)]
[1.0, 2.0]
>>> [round(value, 9) for value in gradient_descent(X, y, learning_rate=0.1, steps=1000)]
[1.0, 2.0]

Part one finds the line. Read it in this order:

1. vectors.py         the dot product
2. gauss_jordan.py    solving equations by elimination
3. matrix.py          transpose, multiply and inverse
4. least_squares.py   the loss, its gradient, and the normal equation
5. descent.py         gradient descent
6. classification.py  softmax regression, which is easiest if you save it until after logistic.py

Part two is the rest of the course:

7. features.py        powers, and standardising
8. stochastic.py      descent, one row at a time
9. ridge.py           a penalty against overfitting
10. validation.py     R², and cross-validation
11. inference.py      standard errors, p-values, leverage and the bootstrap
12. logistic.py       yes or no, by descent and by Newton's method

Floats round, and Fractions do not. If every number is a Fraction, so is every result that needs
no root, exponential or angle.
"""

from .classification import softmax_regression
from .descent import gradient_descent
from .features import powers, standardise
from .inference import bootstrap, covariance, leverages, p_value, standard_errors
from .least_squares import gradient, loss, normal_equation, residuals
from .logistic import logistic_newton, logistic_regression, sigmoid
from .matrix import Matrix
from .ridge import ridge_regression
from .stochastic import stochastic_descent
from .validation import cross_validate, r_squared

__all__ = [
    "Matrix",
    "bootstrap",
    "covariance",
    "cross_validate",
    "gradient",
    "gradient_descent",
    "leverages",
    "logistic_newton",
    "logistic_regression",
    "loss",
    "normal_equation",
    "p_value",
    "powers",
    "r_squared",
    "residuals",
    "ridge_regression",
    "sigmoid",
    "softmax_regression",
    "standard_errors",
    "standardise",
    "stochastic_descent",
]
