"""The estimators work inside scikit-learn's tools, and give what its own estimators give."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, linear_model
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import BaggingRegressor, StackingRegressor, VotingRegressor
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import RFE
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    OneHotEncoder,
    PolynomialFeatures,
    SplineTransformer,
    StandardScaler,
)
from sklearn.utils.validation import check_is_fitted

from tests.peers.their_softmax import their_classifier, their_penalty
from tests.tables import iris
from tinyreg.estimators import GradientDescentRegressor, LinearRegression, SoftmaxClassifier

X, y = datasets.load_diabetes(return_X_y=True, as_frame=True)
FLOWERS, SPECIES = iris()

both_regressors = pytest.mark.parametrize("kind", [LinearRegression, GradientDescentRegressor])


@pytest.mark.parametrize(
    "estimator",
    [LinearRegression(ridge=2), GradientDescentRegressor(start=[0, 1]), SoftmaxClassifier(steps=3)],
)
def test_a_clone_has_the_parameters_but_not_the_fit(estimator):
    check_is_fitted(estimator.fit([[1], [2], [3]], [0, 0, 1]))
    copy = clone(estimator)
    assert copy.get_params() == estimator.get_params()
    assert is_classifier(copy) == isinstance(copy, SoftmaxClassifier) != is_regressor(copy)
    with pytest.raises(NotFittedError):
        check_is_fitted(copy)
    with pytest.raises(NotFittedError):
        copy.predict([[1]])


@both_regressors
@pytest.mark.parametrize("scoring", [None, "neg_mean_squared_error", "neg_mean_absolute_error"])
def test_a_regressor_cross_validates_as_theirs_does(kind, scoring):
    ours, theirs = (cross_val_score(e, X, y, scoring=scoring) for e in (kind(ridge=1), Ridge()))
    assert_allclose(ours, theirs, rtol=1e-9)


@both_regressors
@pytest.mark.parametrize(
    "wrap",
    [
        lambda e: make_pipeline(PolynomialFeatures(include_bias=False), e),
        lambda e: make_pipeline(StandardScaler().set_output(transform="pandas"), e),
        lambda e: TransformedTargetRegressor(e, func=np.log, inverse_func=np.exp),
        lambda e: RFE(e, n_features_to_select=7),
        lambda e: BaggingRegressor(e, n_estimators=3, random_state=0),
        lambda e: VotingRegressor([("only", e)]),
        lambda e: StackingRegressor([("only", e)], cv=2),
    ],
    ids=["polynomial", "frames", "log y", "elimination", "bagging", "voting", "stacking"],
)
def test_a_wrapped_regressor_predicts_as_theirs_does(kind, wrap):
    ours, theirs = (wrap(e).fit(X, y) for e in (kind(ridge=1), Ridge()))
    assert_allclose(ours.predict(X), theirs.predict(X), rtol=1e-8)
    assert_allclose(ours.score(X, y), theirs.score(X, y), rtol=1e-8)


@both_regressors
def test_a_grid_search_through_a_pipeline_scores_as_theirs_does(kind):
    def search(estimator, name):
        steps = Pipeline([("scale", StandardScaler()), ("fit", estimator)])
        return GridSearchCV(steps, {f"fit__{name}": [0.1, 30, 3000]}, cv=3).fit(X, y)

    ours, theirs = search(kind(), "ridge"), search(Ridge(), "alpha")
    assert_allclose(*(s.cv_results_["mean_test_score"] for s in (ours, theirs)), rtol=1e-8)
    assert_allclose(ours.best_estimator_[-1].coef_, theirs.best_estimator_[-1].coef_, rtol=1e-7)


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize(
    ("scoring", "classes"),
    [(name, 3) for name in (None, "f1_macro", "neg_log_loss", "roc_auc_ovr")]
    + [(name, 2) for name in ("accuracy", "neg_log_loss", "roc_auc")],
)
def test_the_classifier_cross_validates_as_theirs_does(form, scoring, classes):
    rows, labels = form(FLOWERS[-50 * classes :]), form(SPECIES[-50 * classes :])
    ours, theirs = (
        cross_val_score(e, rows, labels, scoring=scoring, cv=3, error_score="raise")
        for e in (SoftmaxClassifier(), their_classifier(alpha=0.5 if classes == 2 else 1))
    )
    assert_allclose(ours, theirs, rtol=0, atol=1e-4)


def test_cross_validated_probabilities_come_in_their_order():
    ours, theirs = (
        cross_val_predict(e, FLOWERS, SPECIES, cv=3, method="predict_proba")
        for e in (SoftmaxClassifier(), their_classifier())
    )
    assert_allclose(ours, theirs, rtol=0, atol=1e-4)


def test_a_grid_search_finds_the_penalty_that_theirs_finds():
    def search(estimator, grid):
        return GridSearchCV(estimator, grid, scoring="neg_log_loss", cv=3).fit(FLOWERS, SPECIES)

    ours = search(SoftmaxClassifier(), {"penalty": [10, 0.1, 1]})
    settings = [their_penalty(alpha).popitem() for alpha in (10, 0.1, 1)]
    grid = [{f"logisticregression__{name}": [value]} for name, value in settings]
    theirs = search(their_classifier(), grid)
    assert ours.best_index_ == theirs.best_index_
    assert_array_equal(ours.classes_, theirs.classes_)
    assert_array_equal(ours.predict(FLOWERS), theirs.predict(FLOWERS))


TRANSFORMED = {
    "polynomial": (PolynomialFeatures(), X.iloc[:, :4] * 20),
    "spline": (SplineTransformer(), X[["age", "bmi"]]),
    "spline in float32": (SplineTransformer(), X[["age", "bmi"]].astype("float32")),
    "one-hot": (OneHotEncoder(handle_unknown="ignore"), (X[["age", "sex", "s4"]] * 60).round()),
}


@both_regressors
@pytest.mark.parametrize("rows", [12, 100], ids=["wide", "tall"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("name", TRANSFORMED)
def test_behind_a_default_transformer_new_rows_get_the_pseudoinverses_predictions(
    kind, rows, intercept, name
):
    transformer, data = TRANSFORMED[name]
    ours = make_pipeline(clone(transformer), kind(intercept=intercept)).fit(data[:rows], y[:rows])
    features = ours[0].transform(data)
    features = np.array(features.toarray() if name == "one-hot" else features, dtype=float)
    centre, level = features[:rows].mean(axis=0) * intercept, y[:rows].mean() * intercept
    precision = 1e-6 if "float32" in name else 1e-12
    w = np.linalg.lstsq(features[:rows] - centre, y[:rows] - level, rcond=precision)[0]
    expected = level + (features - centre) @ w
    assert_allclose(ours.predict(data), expected, rtol=0, atol=1e3 * precision * max(abs(expected)))


@pytest.mark.skipif(
    "tol" not in linear_model.LinearRegression().get_params(),
    reason="the older LinearRegression follows rounding error into huge coefficients here",
)
@both_regressors
@pytest.mark.parametrize("name", ["polynomial", "spline"])
def test_behind_a_default_transformer_a_regressor_predicts_as_theirs_does(kind, name):
    transformer, data = TRANSFORMED[name]
    ours, theirs = (
        make_pipeline(clone(transformer), e).fit(data[:300], y[:300]).predict(data)
        for e in (kind(), linear_model.LinearRegression())
    )
    assert_allclose(ours, theirs, rtol=1e-8)


def test_the_classifier_takes_sparse_and_dependent_columns():
    coded = OneHotEncoder().fit_transform(np.round(FLOWERS))
    ours = SoftmaxClassifier().fit(coded, SPECIES).predict_proba(coded)
    theirs = their_classifier().fit(coded.toarray(), SPECIES).predict_proba(coded.toarray())
    assert_allclose(ours, theirs, rtol=0, atol=1e-4)


def test_only_columns_named_by_text_become_feature_names():
    names = LinearRegression().fit(X, y).feature_names_in_
    assert (names.dtype, list(names)) == (object, list(X.columns))
    assert not hasattr(
        LinearRegression().fit(X.set_axis(range(10), axis=1), y), "feature_names_in_"
    )


@pytest.mark.parametrize("order", [["low", "mid", "high"], ["5", "10", "20"]])
def test_a_declared_order_changes_no_area_under_the_curve(order):
    labels = [order[sorted(set(SPECIES)).index(name)] for name in SPECIES]
    declared = pd.Series(pd.Categorical(labels, categories=order, ordered=True))
    assert list(SoftmaxClassifier().fit(FLOWERS, declared).classes_) == sorted(order)
    ours, theirs = (
        cross_val_score(estimator, np.array(FLOWERS), declared, scoring="roc_auc_ovr")
        for estimator in (SoftmaxClassifier(), their_classifier())
    )
    assert_allclose(ours, theirs, rtol=1e-12)


@pytest.mark.parametrize("constant", [0, 3])
def test_the_score_for_a_constant_y_is_theirs(constant):
    ours, theirs = (
        kind().fit([[1], [2], [3]], [0, 0, 0]).score([[4], [5]], [constant] * 2)
        for kind in (LinearRegression, linear_model.LinearRegression)
    )
    assert ours == theirs == (constant == 0)
