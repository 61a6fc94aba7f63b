"""Linear regression in plain Python.

>>> print(normal_equation([1, 2, 3], [2, 4, 6]))
y = 2*x

tinyreg is two things. The textbook is a first course's algorithms, small and plain: start there.
The rest is the library, which is built on it and adds what real data need. Each part imports only
from those above it:

    textbook/            matrices, least squares, descent, validation, inference, classification
    errors.py            what can go wrong, and the remedies
    inputs/              from what callers pass to checked columns; formulas
    numerics/            a numerical technique for each way in which the textbook fails
    matrix.py            the textbook's Matrix, checked and safe in floats
    explain.py           its inversion, written out step by step
    loop.py, loss.py     descent's loop, and the objective of least squares
    stats/               metrics, standard errors, p-values and diagnostics
    models/              the fits, and what they return
    io/                  CSV files, saved models and plots
    cli/                 the command line
    estimators.py        the fits with scikit-learn's interface
    testing.py           test data for the `hypothesis` package

To follow data all the way to a model, start at models/formula.py.
"""

from .errors import (
    ConvergenceError,
    DataError,
    DivergenceError,
    SeparationError,
    ShapeError,
    SingularMatrixError,
    TinyregError,
)
from .explain import explain_inverse
from .inputs.features import one_hot, polynomial_features
from .inputs.splits import train_test_split
from .matrix import Matrix
from .models.classifier import Classifier
from .models.comparison import compare
from .models.descent import gradient_descent
from .models.formula import cross_validate, fit
from .models.linear import LinearModel
from .models.logistic import LogisticModel, logistic_regression
from .models.normal import normal_equation, solve_moments
from .models.softmax import softmax_regression
from .numerics.moments import Moments
from .stats.metrics import accuracy, confusion_matrix, mean_squared_error, r2_score

__version__ = "0.4.0"

__all__ = [
    "Classifier",
    "ConvergenceError",
    "DataError",
    "DivergenceError",
    "LinearModel",
    "LogisticModel",
    "Matrix",
    "Moments",
    "SeparationError",
    "ShapeError",
    "SingularMatrixError",
    "TinyregError",
    "accuracy",
    "compare",
    "confusion_matrix",
    "cross_validate",
    "explain_inverse",
    "fit",
    "gradient_descent",
    "logistic_regression",
    "mean_squared_error",
    "normal_equation",
    "one_hot",
    "polynomial_features",
    "r2_score",
    "softmax_regression",
    "solve_moments",
    "train_test_split",
]
