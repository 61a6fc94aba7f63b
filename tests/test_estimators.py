"""The estimators hand their parameters to our functions, and add no mathematics."""

import inspect
import pickle

import pytest

from tests.tolerances import near
from tinyreg import DataError, TinyregError, gradient_descent, normal_equation, softmax_regression
from tinyreg.estimators import GradientDescentRegressor, LinearRegression, SoftmaxClassifier

X, Y, WEIGHTS = [[1, 5], [2, 3], [4, 4], [7, 0]], [3, 1, 4, 1], [1, 2, 1, 3]
FUNCTIONS = {
    LinearRegression: normal_equation,
    GradientDescentRegressor: gradient_descent,
    SoftmaxClassifier: softmax_regression,
}


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_the_parameters_and_their_defaults_are_the_functions(kind):
    _, _, *options = inspect.signature(FUNCTIONS[kind]).parameters.values()
    assert kind().get_params() == {o.name: o.default for o in options if o.name != "weights"}


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (LinearRegression, {"ridge": 2}),
        (LinearRegression, {"intercept": False}),
        (GradientDescentRegressor, {"learning_rate": 0.01, "steps": 3, "start": [1, 2, 3]}),
    ],
)
def test_a_regressor_is_its_function(kind, options):
    estimator = kind(**options).fit(X, Y, sample_weight=WEIGHTS)
    model = FUNCTIONS[kind](X, Y, weights=WEIGHTS, **options)
    assert (tuple(estimator.coef_), estimator.intercept_) == (model.coefficients, model.intercept)
    assert list(estimator.predict(X)) == model.predict(X)
    assert (estimator.score(X, Y), estimator.n_features_in_) == (model.score(X, Y), 2)


def test_the_classifier_is_its_function():
    estimator = SoftmaxClassifier(penalty=0.5).fit(X, Y)
    classifier = softmax_regression(X, Y, penalty=0.5)
    assert list(estimator.classes_) == [1, 3, 4]
    assert list(map(list, estimator.predict_proba(X))) == classifier.probabilities(X)
    assert list(estimator.predict(X)) == classifier.predict(X)
    assert estimator.score(X, Y) == classifier.score(X, Y)
    for intercept, slopes, line in zip(estimator.intercept_, estimator.coef_, classifier.theta):
        assert [intercept, *slopes] == near(line, 1e-15)


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_a_fitted_estimator_survives_pickling(kind):
    estimator = kind().fit(X, Y)
    assert list(pickle.loads(pickle.dumps(estimator)).predict(X)) == list(estimator.predict(X))


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_predicting_needs_a_fit(kind):
    with pytest.raises(TinyregError, match=f"this {kind.__name__} is not fitted"):
        kind().predict(X)


def test_parameters_are_stored_untouched_and_checked_when_fitting():
    estimator = LinearRegression()
    assert estimator.set_params(ridge="much") is estimator
    assert estimator.get_params()["ridge"] == "much"
    with pytest.raises(DataError, match="ridge='much'"):
        estimator.fit(X, Y)


def test_an_unknown_parameter_is_refused_with_the_known_ones():
    with pytest.raises(DataError, match="'alpha' is not a parameter.* intercept and ridge"):
        LinearRegression().set_params(alpha=1)
