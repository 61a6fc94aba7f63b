"""The fits with scikit-learn's interface, for its pipelines. They do not need it installed.

Their parameters are those of `normal_equation`, `gradient_descent` and `softmax_regression`.

>>> estimator = LinearRegression().fit([[1], [2], [3]], [2, 4, 6])
>>> estimator.coef_, estimator.intercept_, estimator.predict([[10]])
([2.0], 0.0, [20.0])

In a pipeline, the user cannot drop a column that an earlier step has made. So dependent columns
are no error here. LinearRegression gives the minimum-norm solution, as scikit-learn does. So does
descent with its default options, for up to 300 columns:

>>> LinearRegression().fit([[1, 1], [2, 2], [3, 3]], [2, 4, 6]).coef_
[1.0, 1.0]

Results are lists, or numpy arrays if X is an array or a data frame. Once scikit-learn is loaded,
`classes_` and `predict_proba` are always arrays, because its scorers take nothing else.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, TypeVar

from .errors import DataError, TinyregError, listing
from .inputs.checks import Where, checked_flag, checked_labels, checked_option
from .inputs.samples import Data, read_all
from .loop import OnStep
from .models.base import samples_of
from .models.descent import MAX_NEWTON, Problem, fit_descent
from .models.linear import LinearModel
from .models.softmax import fit_softmax
from .numerics.least_norm import least_norm
from .numerics.moments import Moments, moments_of
from .stats.metrics import prediction_squares, r_squared
from .textbook.vectors import Vector

Self = TypeVar("Self", bound="_Estimator")


@dataclass(eq=False)
class _Estimator:
    _estimator_type = "regressor"  # scikit-learn reads this up to 1.5, and the tags from 1.6 on

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **params: Any) -> Self:
        """Change some parameters."""
        known = list(self.get_params())
        if unknown := [name for name in params if name not in known]:
            raise DataError(f"{unknown[0]!r} is not a parameter. Use {listing(known)}.")
        vars(self).update(params)
        return self

    def predict(self, X: Data) -> Any:
        """A prediction for each row."""
        X = _dense(X)
        return _result(self._fitted().predict(X), X)

    def score(self, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Accuracy for a classifier. For a regressor R², which for a constant y is 1 or 0."""
        model, rows = self._fitted(), map(_dense, (X, y, sample_weight))
        if not isinstance(model, LinearModel):
            return float(model.score(*rows))
        errors, total = prediction_squares(model.theta, samples_of(model, *rows))
        return r_squared(errors, total) if total else float(errors == 0)

    def _keep(self: Self, model: Any, X: Data) -> Self:
        self.model_ = model
        self.n_features_in_ = len(model.names)
        vars(self).pop("feature_names_in_", None)
        numbered = all(isinstance(name, int) for name in getattr(X, "columns", [""]))
        if model.header.named and not numbered:
            self.feature_names_in_ = _result(list(model.names), X, dtype=object)
        if isinstance(self, SoftmaxClassifier):
            self.classes_ = _result(list(model.classes), X, for_scorers=True)
            self.coef_ = _result([list(row[1:]) for row in model.theta], X)
            self.intercept_ = _result([float(row[0]) for row in model.theta], X)
        else:
            self.coef_, self.intercept_ = _result(list(model.coefficients), X), model.intercept
        return self

    def _fitted(self) -> Any:
        if not hasattr(self, "model_"):
            raise _not_fitted(f"this {type(self).__name__} is not fitted. Call fit(X, y) first.")
        return self.model_

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is loaded already."""
        utils = sys.modules["sklearn.utils"]
        classifies = isinstance(self, SoftmaxClassifier)
        return utils.Tags(
            estimator_type=self._estimator_type,
            input_tags=utils.InputTags(sparse=True),
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
        )


@dataclass(eq=False)
class LinearRegression(_Estimator):
    """Least squares by the normal equation."""

    intercept: bool = True
    ridge: float = 0.0

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> LinearRegression:
        """Fit, and keep the `LinearModel` as `model_`."""
        X, y, sample_weight = map(_dense, (X, y, sample_weight))
        moments, ridge = Moments.of(X, y, sample_weight), checked_option(self.ridge, "ridge")
        theta = least_norm(moments, checked_flag(self.intercept, "intercept"), ridge)
        model = LinearModel(theta, moments.header, moments=moments, ridge=Fraction(ridge))
        return self._keep(model, X)


@dataclass(eq=False)
class GradientDescentRegressor(_Estimator):
    """Least squares by gradient descent."""

    intercept: bool = True
    ridge: float = 0.0
    learning_rate: float | None = None
    steps: int | None = None
    start: Data = None
    on_step: OnStep | None = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> GradientDescentRegressor:
        """Fit, and keep the `LinearModel` as `model_`."""
        X, y, sample_weight = map(_dense, (X, y, sample_weight))
        samples = read_all(X, y, sample_weight)
        problem = Problem(samples, self.intercept, self.ridge, self.learning_rate)
        model = fit_descent(problem, self.steps, self.on_step, self.start)
        untuned = self.learning_rate is None and self.steps is None
        if untuned and not self.ridge and len(samples.y) <= len(samples.columns) <= MAX_NEWTON:
            # Many θ fit every row exactly. We want the shortest in the caller's units, and descent
            # has found the shortest in standardised units.
            theta = least_norm(moments_of([samples]), model.has_intercept)
            model = replace(model, theta=theta)
        return self._keep(model, X)


@dataclass(eq=False)
class SoftmaxClassifier(_Estimator):
    """Classification by softmax regression. `coef_` has a row for each class, even for two."""

    _estimator_type = "classifier"

    penalty: float = 1.0
    learning_rate: float | None = None
    steps: int | None = None
    on_step: OnStep | None = None

    def fit(self, X: Data, y: Data) -> SoftmaxClassifier:
        """Fit, and keep the `Classifier` as `model_`."""
        X, y = _dense(X), _dense(y)
        samples = read_all(X, y, check_y=_discrete_labels)
        classes = tuple(dict.fromkeys(samples.y))
        with suppress(TypeError):  # scorers assume sorted classes, whatever order was declared
            classes = tuple(sorted(classes))
        model = fit_softmax(samples, classes, **self.get_params())
        return self._keep(model, X)

    def predict_proba(self, X: Data) -> Any:
        """For each row, the probability of each of `classes_`."""
        X = _dense(X)
        return _result(self._fitted().probabilities(X), X, for_scorers=True)


def _discrete_labels(values: Vector, what: str, where: Where) -> Vector:
    labels = checked_labels(values, what, where)
    for i, label in enumerate(labels):
        if isinstance(label, float) and not label.is_integer():
            problem = f"{where(what, i)}: {label} is continuous, and a classifier needs classes."
            raise DataError(problem, ["use a regressor", "turn the labels into text"])
    return labels


def _not_fitted(message: str) -> TinyregError:
    """An error that is scikit-learn's NotFittedError too, if that is loaded."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", AttributeError)
    members = {"__reduce__": lambda _: (_not_fitted, (message,))}  # pickle cannot find the class
    error: TinyregError = type("NotFittedError", (TinyregError, theirs), members)(message)
    return error


def _dense(X: Data) -> Data:
    """A sparse matrix as an array. So too an object that can only be read through `__array__`."""
    offers = dir(type(X))
    if "toarray" in offers:
        return X.toarray()
    if "__array__" in offers and not {"__iter__", "__getitem__"}.intersection(offers):
        return X.__array__()
    return X


def _result(values: list[Any], X: Data, for_scorers: bool = False, dtype: Any = None) -> Any:
    """The values as a numpy array if the caller passed arrays, and otherwise as a list."""
    numpy = sys.modules.get("numpy")
    if numpy is None or not (hasattr(X, "__array__") or (for_scorers and "sklearn" in sys.modules)):
        return values
    types = set(map(type, values))
    if len(types) > 1 or tuple in types:  # numpy would turn such labels into text, or into rows
        return numpy.fromiter(values, dtype=object)
    return numpy.array(values, dtype)
