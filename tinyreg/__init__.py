"""Linear regression in plain Python.

>>> print(normal_equation([1, 2, 3], [2, 4, 6]))
y = 2*x

examples/00_the_whole_idea.py has all of it on one page. Then read, in this order:

1. vectors.py, matrix.py and elimination.py: transpose, multiply and the Gauss-Jordan inverse.
2. normal.py: the normal equation, on the exact sums of moments.py.
3. loss.py, loop.py and descent.py: the loss, its gradient, and the walk downhill.
4. softmax.py and classifier.py: the same walk, for classes.
5. stats/summary.py: how sure a fit is.

Each of the other files opens with the one question that it answers.
"""

from .classifier import Classifier
from .descent import gradient_descent
from .errors import (
    ConvergenceError,
    DataError,
    DivergenceError,
    ShapeError,
    SingularMatrixError,
    TinyregError,
)
from .explain import explain_inverse
from .features import one_hot, polynomial_features
from .matrix import Matrix
from .model import LinearModel
from .moments import Moments
from .normal import normal_equation, solve_moments
from .softmax import softmax_regression
from .split import train_test_split
from .stats.metrics import accuracy, confusion_matrix, mean_squared_error, r2_score

__all__ = [
    "Classifier",
    "ConvergenceError",
    "DataError",
    "DivergenceError",
    "LinearModel",
    "Matrix",
    "Moments",
    "ShapeError",
    "SingularMatrixError",
    "TinyregError",
    "accuracy",
    "confusion_matrix",
    "explain_inverse",
    "gradient_descent",
    "mean_squared_error",
    "normal_equation",
    "one_hot",
    "polynomial_features",
    "r2_score",
    "softmax_regression",
    "solve_moments",
    "train_test_split",
]
