"""The fits and metrics agree with scikit-learn's, on data sets that scikit-learn ships."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets, metrics
from sklearn.linear_model import Ridge

import tinyreg
from tests.peers.their_softmax import their_classifier
from tests.tables import iris


def their_probabilities(X, labels, alpha):
    return their_classifier(alpha).fit(X, labels).predict_proba(X)


@pytest.mark.parametrize("fit", [tinyreg.normal_equation, tinyreg.gradient_descent])
@pytest.mark.parametrize("ridge", [0, 0.1, 500])
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_is_their_alpha(fit, ridge, intercept):
    X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    weights = np.arange(len(y)) % 4 / 2
    theirs = Ridge(alpha=ridge, fit_intercept=intercept, solver="svd").fit(X, y, weights)
    ours = fit(X, y, weights=weights, ridge=ridge, intercept=intercept)
    assert_allclose(ours.coefficients, theirs.coef_, rtol=1e-7)
    assert_allclose(ours.intercept, theirs.intercept_, rtol=1e-7)


@pytest.mark.parametrize("penalty", [0.1, 1, 10])
@pytest.mark.parametrize("load", [iris, lambda: datasets.load_wine(return_X_y=True)])
def test_softmax_is_their_scaler_and_logistic_regression(load, penalty):
    X, labels = load()
    ours = tinyreg.softmax_regression(X, labels, penalty=penalty).probabilities(X)
    assert_allclose(ours, their_probabilities(X, labels, alpha=penalty), rtol=0, atol=1e-4)


def test_with_two_classes_our_two_lines_share_their_one_so_alpha_is_halved():
    X, labels = datasets.load_breast_cancer(return_X_y=True)
    ours = tinyreg.softmax_regression(X, labels).probabilities(X)
    assert_allclose(ours, their_probabilities(X, labels, alpha=0.5), rtol=0, atol=1e-4)


def test_the_metrics_agree():
    X, y = datasets.load_diabetes(return_X_y=True)
    predicted = np.array(tinyreg.normal_equation(X, y).predict(X))
    for name in ("mean_squared_error", "r2_score"):
        ours, theirs = getattr(tinyreg, name), getattr(metrics, name)
        assert_allclose(ours(y, predicted), theirs(y, predicted), rtol=1e-13)
    labels, guesses = y // 100, predicted // 100
    counts = [list(row.values()) for row in tinyreg.confusion_matrix(labels, guesses).values()]
    assert counts == metrics.confusion_matrix(labels, guesses).tolist()
    assert tinyreg.accuracy(labels, guesses) == metrics.accuracy_score(labels, guesses)
