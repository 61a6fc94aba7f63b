"""With no columns, as for y ~ 1, every method finds the mean, or each class's share."""

import math
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits, near
from tinyreg import cross_validate
from tinyreg.inputs.blocks import Header
from tinyreg.inputs.samples import Samples
from tinyreg.models.methods import Method
from tinyreg.testing import small_integers

LINES = [Method("normal"), Method("descent"), Method("descent", learning_rate=0.25)]


def without_columns(y, weights=None):
    return Samples(Header((), named=True), [], range(len(y)), y, weights)


@pytest.mark.parametrize("method", LINES)
@given(st.lists(small_integers(), min_size=1), st.sampled_from([0, 3]))
def test_a_line_is_the_mean_whatever_the_ridge(method, y, ridge):
    assert method._replace(ridge=ridge).fit([without_columns(y)]).theta == near([mean(y)], 1e-8)


@pytest.mark.parametrize("method", LINES)
def test_with_weights_it_is_the_weighted_mean(method):
    assert method.fit([without_columns([2, 10], [3, 1])]).intercept == digits(8, 4)


@pytest.mark.parametrize("name", ["logistic", "softmax"])
@pytest.mark.parametrize("ridge", [0, 1])
def test_the_log_odds_are_those_of_the_counts(name, ridge):
    (no,), (yes,) = Method(name, ridge=ridge).fit([without_columns([*"nyyy"])]).theta
    assert yes - no == digits(4, math.log(3))


@pytest.mark.parametrize("method", LINES)
def test_each_held_out_row_is_predicted_by_the_mean_of_the_others(method):
    # 0, 0 and 3 are predicted as 1.5, 1.5 and 0.
    options = {"method": method.name, "learning_rate": method.learning_rate}
    assert cross_validate("y ~ 1", {"y": [0, 0, 3]}, folds=3, **options) == digits(8, 4.5)


@pytest.mark.parametrize("name", ["logistic", "softmax"])
def test_each_held_out_row_is_taken_for_the_commonest_class(name):
    assert cross_validate("y ~ 1", {"y": [*"nnyyyy"]}, folds=6, method=name) == 2 / 6
