"""The estimators hand their parameters to our functions, in scikit-learn's shape."""

import inspect
import pickle

import pytest

from tests.tolerances import near
from tinyreg import (
    DataError,
    SingularMatrixError,
    TinyregError,
    gradient_descent,
    normal_equation,
    softmax_regression,
)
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
    with pytest.raises(TinyregError, match=f"this {kind.__name__} is not fitted") as caught:
        kind().predict(X)
    assert isinstance(caught.value, AttributeError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_a_weight_in_the_score_counts_as_a_repeated_row(kind):
    estimator = kind().fit(X, Y)
    repeated = [(row, y) for row, y, weight in zip(X, Y, WEIGHTS) for _ in range(weight)]
    assert estimator.score(X, Y, sample_weight=WEIGHTS) == estimator.score(*zip(*repeated))


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_the_names_of_the_features_are_those_of_the_latest_fit(kind):
    estimator = kind().fit(dict(zip("ab", zip(*X))), Y)
    assert list(estimator.feature_names_in_) == ["a", "b"]
    assert not hasattr(estimator.fit(iter(X), iter(Y)), "feature_names_in_")


@pytest.mark.parametrize("kind", [LinearRegression, GradientDescentRegressor])
def test_dependent_columns_share_the_coefficient_in_proportion_to_their_size(kind):
    # By hand: the shortest (u, v) with u + 2v = 5 is (1, 2).
    assert kind().fit([[1, 2], [2, 4], [4, 8]], [8, 13, 23]).coef_ == near([1, 2], 1e-15)
    assert kind().fit([[1, 2], [2, 4]], [8, 13]).coef_ == near([1, 2], 1e-15)


def test_the_summary_of_dependent_columns_still_names_them():
    estimator = LinearRegression().fit([[1, 2], [2, 4], [4, 8], [5, 10]], Y)
    with pytest.raises(SingularMatrixError, match="'x2' is a combination of 'x1'"):
        str(estimator.model_.summary())


def test_the_classifier_refuses_a_continuous_y_but_takes_whole_floats():
    with pytest.raises(DataError, match=r"row 2 \(index 1\): 0.5 is continuous.* regressor"):
        SoftmaxClassifier().fit(X, [1.0, 0.5, 1.0, 0.0])
    assert list(SoftmaxClassifier().fit(X, [1.0, 0.0, 1.0, 0.0]).classes_) == [0, 1]


def test_parameters_are_stored_untouched_and_checked_when_fitting():
    estimator = LinearRegression()
    assert estimator.set_params(ridge="much") is estimator
    assert estimator.get_params()["ridge"] == "much"
    with pytest.raises(DataError, match="ridge='much'"):
        estimator.fit(X, Y)


def test_an_unknown_parameter_is_refused_with_the_known_ones():
    with pytest.raises(DataError, match="'alpha' is not a parameter.* intercept and ridge"):
        LinearRegression().set_params(alpha=1)


def test_the_score_for_a_constant_y_is_1_if_it_is_predicted_exactly_and_otherwise_0():
    estimator = LinearRegression().fit([1, 2, 3], [2, 4, 6])
    assert estimator.score([2, 2], [4, 4]) == 1
    assert estimator.score([2, 3], [4, 4]) == estimator.score([2, 2], [5, 5]) == 0
    assert estimator.score([2, 2, 9], [4, 4, 0], sample_weight=[1, 2, 0]) == 1


def test_classes_that_spell_numbers_are_sorted_as_text():
    assert list(SoftmaxClassifier().fit([1, 2, 3], ["5", "10", "9"]).classes_) == ["10", "5", "9"]


@pytest.mark.parametrize("intercept", [True, False])
def test_weights_that_are_all_zero_are_refused(intercept):
    with pytest.raises(DataError, match="all the weights are zero"):
        LinearRegression(intercept).fit([[1, 2], [3, 5]], [1, 2], sample_weight=[0, 0])
