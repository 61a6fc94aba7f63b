"""How does tinyreg fit into code written for scikit-learn? Through three thin classes.

Their parameters are those of `normal_equation`, `gradient_descent` and `softmax_regression`.

>>> estimator = LinearRegression().fit([[1], [2], [3]], [2, 4, 6])
>>> estimator.coef_, estimator.intercept_, estimator.predict([[10]])
([2.0], 0.0, [20.0])

Results are lists, or numpy arrays if X is an array or a data frame. Once scikit-learn is loaded,
`classes_` and `predict_proba` are always arrays, because its scorers take nothing else.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from .errors import DataError, TinyregError, listing
from .inputs.tables import Data
from .loop import OnStep
from .models.descent import gradient_descent
from .models.normal import normal_equation
from .models.softmax import softmax_regression

Self = TypeVar("Self", bound="_Estimator")


@dataclass(eq=False)
class _Estimator:
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **params: Any) -> Self:
        """Change some parameters."""
        known = list(self.get_params())
        if unknown := [name for name in params if name not in known]:
            raise DataError(f"{unknown[0]!r} is not a parameter. There are {listing(known)}.")
        vars(self).update(params)
        return self

    def predict(self, X: Data) -> Any:
        """A prediction for each row."""
        return _result(self._fitted().predict(X), X)

    def score(self, X: Data, y: Data) -> float:
        """R² for a regressor, accuracy for a classifier."""
        return float(self._fitted().score(X, y))

    def _keep(self: Self, model: Any, X: Data) -> Self:
        self.model_ = model
        self.n_features_in_ = len(model.names)
        if isinstance(self, SoftmaxClassifier):
            self.classes_ = _result(list(model.classes), X, for_scorers=True)
            self.coef_ = _result([list(line[1:]) for line in model.theta], X)
            self.intercept_ = _result([float(line[0]) for line in model.theta], X)
        else:
            self.coef_, self.intercept_ = _result(list(model.coefficients), X), model.intercept
        return self

    def _fitted(self) -> Any:
        if not hasattr(self, "model_"):
            raise TinyregError(f"this {type(self).__name__} is not fitted. Call fit(X, y) first.")
        return self.model_

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is loaded already."""
        utils = sys.modules["sklearn.utils"]
        classifies = isinstance(self, SoftmaxClassifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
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
        return self._keep(normal_equation(X, y, weights=sample_weight, **self.get_params()), X)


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
        return self._keep(gradient_descent(X, y, weights=sample_weight, **self.get_params()), X)


@dataclass(eq=False)
class SoftmaxClassifier(_Estimator):
    """Classification by softmax regression. `coef_` has a row for each class, even for two."""

    penalty: float = 1.0
    learning_rate: float | None = None
    steps: int | None = None
    on_step: OnStep | None = None

    def fit(self, X: Data, y: Data) -> SoftmaxClassifier:
        """Fit, and keep the `Classifier` as `model_`."""
        return self._keep(softmax_regression(X, y, **self.get_params()), X)

    def predict_proba(self, X: Data) -> Any:
        """For each row, the probability of each of `classes_`."""
        return _result(self._fitted().probabilities(X), X, for_scorers=True)


def _result(values: list[Any], X: Data, for_scorers: bool = False) -> Any:
    """The values as an array for a caller who works in arrays, and so has loaded numpy."""
    numpy = sys.modules.get("numpy")
    if numpy is None or not (hasattr(X, "__array__") or (for_scorers and "sklearn" in sys.modules)):
        return values
    kinds = set(map(type, values))
    if len(kinds) > 1 or tuple in kinds:  # numpy would turn such labels into text, or into rows
        return numpy.fromiter(values, dtype=object)
    return numpy.array(values)
