"""The laws of softmax regression."""

import math
import pickle
import re
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.tables import iris, noise
from tests.tolerances import digits, near
from tinyreg import (
    Classifier,
    ConvergenceError,
    DataError,
    DivergenceError,
    Matrix,
    logistic_regression,
    polynomial_features,
    softmax_regression,
    textbook,
)
from tinyreg.inputs.blocks import Header
from tinyreg.models.softmax import softmax_by_class, softmax_objective
from tinyreg.numerics.standardising import standardise
from tinyreg.testing import labelled_rows, matrices, nonzero_powers_of_two, vectors
from tinyreg.textbook import classification


def probabilities(X, labels):
    return Matrix(softmax_regression(X, labels).probabilities(X))


@given(vectors(3), st.sampled_from([0, 1000, -1000, 10**15]))
def test_softmax_is_exp_over_the_sum_of_exps_whatever_is_added_to_every_score(scores, shift):
    total = sum(map(math.exp, scores))
    P, (log_total,) = softmax_by_class([[float(score + shift)] for score in scores])
    assert [p for (p,) in P] == digits(14, [math.exp(score) / total for score in scores])
    assert [log_total] == near([math.log(total) + shift], 1e-14)


def test_a_score_far_ahead_takes_all_the_probability():
    assert softmax_by_class([[1e300], [0.0], [-1e300]])[0] == [[1], [0], [0]]


def test_the_loss_is_the_cross_entropy_plus_a_penalty_on_all_but_the_intercepts():
    # By hand: the scores are (5, 5) in the first row and (5, 5 + log 3) in the second.
    objective = softmax_objective(Matrix([[1, 0], [1, 1]]), Y=[[1, 0], [0, 1]], penalty=4)
    expected = (-math.log(1 / 2) - math.log(3 / 4) + 4 / 2 * math.log(3) ** 2) / 2
    assert objective((5, 0, 5, math.log(3)))[0] == digits(14, expected)


@given(matrices(4, 2), vectors(4, st.integers(0, 2)), vectors(6), st.sampled_from([0, 1, 2.5]))
def test_the_gradient_is_the_slope_of_the_loss(X, labels, theta, penalty):
    objective = softmax_objective(X, [[label == k for label in labels] for k in range(3)], penalty)
    theta = [value / 4 for value in theta]
    slopes = oracle.slopes(lambda theta: objective(theta)[0], theta, h=1e-5)
    assert objective(theta)[1] == near(slopes, 1e-7)


@given(matrices(4, 2), vectors(4, st.integers(0, 2)), matrices(3, 2))
def test_the_quick_loss_and_gradient_are_the_textbooks(X, labels, Theta):
    Theta = 0.125 * Theta
    objective = softmax_objective(
        X, [[label == k for label in labels] for k in range(3)], penalty=0
    )
    loss, gradient = objective(sum(Theta.rows, ()))
    P = classification.probabilities(X, Theta.rows)
    assert [loss] == near([classification.cross_entropy(P, labels)], 1e-13)
    assert gradient == near(sum(classification.cross_entropy_gradient(X, P, labels), []), 1e-13)


@given(labelled_rows(), st.integers(1, 5))
def test_at_a_given_rate_each_step_is_the_textbooks(sample, steps):
    X, y = sample
    seen = []
    options = {"learning_rate": 0.25, "steps": steps, "on_step": lambda *step: seen.append(step)}
    classes = softmax_regression(X, y, penalty=0, **options).classes
    standardised = textbook.Matrix([[1] * len(y), *(standardise(x)[0] for x in zip(*X))]).T
    plain = textbook.softmax_regression(standardised, list(map(classes.index, y)), 0.25, steps)
    assert seen[-1][1] == near(sum(plain, []), 1e-14)


@given(labelled_rows())
def test_probabilities_sum_to_one_and_the_largest_is_the_prediction(sample):
    classifier = softmax_regression(*sample)
    for row, guess in zip(classifier.probabilities(sample.X), classifier.predict(sample.X)):
        assert sum(row) == digits(14, 1)
        assert 0 <= min(row) <= max(row) == row[classifier.classes.index(guess)]


@given(labelled_rows())
def test_each_class_is_expected_as_often_as_it_occurs(sample):
    counts = [sample.y.count(label) for label in sorted(set(sample.y))]
    assert list(map(sum, probabilities(*sample).T)) == near(counts, 1e-5)


@given(labelled_rows())
def test_the_losses_run_from_blind_guessing_to_the_cross_entropy_at_the_answer(sample):
    classifier = softmax_regression(*sample, penalty=0, steps=5)
    rows = zip(classifier.probabilities(sample.X), sample.y)
    row_losses = [-math.log(row[classifier.classes.index(label)]) for row, label in rows]
    ends = [math.log(len(classifier.classes)), sum(row_losses) / len(row_losses)]
    assert classifier.losses[::5] == near(ends, 1e-12)


@given(labelled_rows(), st.sampled_from([("a", "b", "c"), (-7, 30, 250), ((0, 1), (1, 0), (1, 1))]))
def test_renaming_the_classes_renames_the_predictions(sample, names):
    X, y = sample
    renamed = softmax_regression(X, [names[label] for label in y])
    assert renamed.predict(X) == [names[label] for label in softmax_regression(X, y).predict(X)]


@given(labelled_rows())
def test_reversing_the_order_of_the_classes_reverses_the_probabilities(sample):
    X, y = sample
    reversed_rows = Matrix(row[::-1] for row in probabilities(X, [-label for label in y]))
    assert reversed_rows.is_close(probabilities(X, y), 1e-5)


@given(labelled_rows(), nonzero_powers_of_two(), st.sampled_from([0, 10**12]))
def test_a_features_units_change_no_probability(sample, unit, offset):
    X, y = sample
    moved = [[unit * (first + offset), *rest] for first, *rest in X]
    assert probabilities(moved, y).is_close(probabilities(X, y))


@given(labelled_rows())
def test_a_constant_column_changes_no_probability(sample):
    X, y = sample
    assert probabilities([[*row, 0.1] for row in X], y).is_close(probabilities(X, y))


def test_the_penalty_balances_the_pull_of_the_rows():
    # By hand: for x = ∓1 the slopes are ∓w, and the gradient is zero where 2·(1 − P) = penalty·w
    # with P = 1/(1 + exp(−2w)). So P = 3/4 needs w = log(3)/2, and a penalty of 1/log(3).
    classifier = softmax_regression([-1, 1], ["no", "yes"], penalty=1 / math.log(3))
    assert classifier.probabilities([1])[0] == near([1 / 4, 3 / 4], 1e-5)


def test_one_step_at_a_given_rate_follows_the_gradient():
    # By hand: every P starts at ½, so the slopes' gradients are ±½ and the intercepts' are 0.
    seen = []
    options = {"learning_rate": 0.5, "steps": 1, "on_step": lambda *step: seen.append(step)}
    classifier = softmax_regression([-1, 1], ["no", "yes"], **options)
    assert classifier.theta == ((0, -0.25), (0, 0.25))
    assert seen == [(1, (0, -0.25, 0, 0.25), classifier.losses[1])]


def test_146_of_the_150_irises_are_classified_rightly():
    X, species = iris()
    classifier = softmax_regression(X, species)
    assert classifier.classes == ("setosa", "versicolor", "virginica")
    assert classifier.score(X, species) == 146 / 150


HUGE = [1000, 1400, 1900, 21000, 21600, 22300, 43000, 43800, 44500]
CORNERS = [[0, 0], [1, 0.5], [0.5, 1], [8, 0], [9, 1], [8.5, -0.5], [0, 8], [1, 9], [-0.5, 8.5]]


@pytest.mark.parametrize("options", [{}, {"penalty": 1e-6}, {"penalty": 0, "steps": 50}])
@pytest.mark.parametrize(
    ("X", "names"),
    [
        (HUGE, (0, 1, 2)),
        ([1e300 * x for x in HUGE], ("low", "middle", "high")),
        (CORNERS, (30, 4, 250)),
        (CORNERS, ("cat", 2.5, (1, 2))),
    ],
)
def test_separable_classes_are_separated_whatever_their_units_and_labels(X, names, options):
    labels = [name for name in names for _ in range(3)]
    assert softmax_regression(X, labels, **options).predict(X) == labels


def test_a_classifier_matches_columns_by_name_and_survives_pickling():
    classifier = softmax_regression({"a": [0, 9], "b": [9, 0]}, ["up", "right"])
    copy = pickle.loads(pickle.dumps(classifier))
    assert copy == classifier
    assert copy.predict({"b": [0, 1e9], "a": [1e9, 0]}) == ["right", "up"]
    assert repr(copy) == "<Classifier of ['right', 'up'] from a, b>"


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (["cat", "cat"], "every label is 'cat'.* at least two classes"),
        (["cat", None], r"y, row 2 \(index 1\): None cannot be a label"),
        ([1.0, math.nan], r"y, row 2 \(index 1\): nan cannot be a label"),
        ([[1, 2], [3, 4]], r"y, row 1 \(index 0\): \[1, 2\] cannot be a label"),
        (range(1001), "1,001 classes.* Use normal_equation"),
    ],
)
def test_labels_that_cannot_be_learned_are_refused(labels, words):
    with pytest.raises(DataError, match=words):
        softmax_regression(range(len(labels)), labels)


@pytest.mark.parametrize("penalty", [1, 1000])
def test_too_large_a_rate_is_an_error_that_names_one_that_works(penalty):
    X, species = iris()
    with pytest.raises(DivergenceError) as caught:
        softmax_regression(X, species, penalty=penalty, learning_rate=100)
    rate = float(re.search(r"Any rate up to (\S+) is stable", str(caught.value))[1])
    losses = softmax_regression(X, species, penalty=penalty, learning_rate=rate, steps=5).losses
    assert list(losses) == sorted(losses, reverse=True)
    assert caught.value.losses[0] == losses[0] > losses[-1]


def test_reaching_the_cap_is_an_error_that_suggests_a_penalty(monkeypatch):
    monkeypatch.setattr("tinyreg.models.softmax.step_limit", lambda work: 3)
    with pytest.raises(ConvergenceError, match="after 3 steps.* larger penalty"):
        softmax_regression(*iris(), penalty=0.01)


@pytest.mark.parametrize("x", [range(-20, 20), range(1980, 2020)])
def test_with_no_penalty_two_classes_get_the_probabilities_of_logistic_regression(x):
    X, labels = polynomial_features(x, 3), [value > 0 for value in noise(40, 1)[1]]
    ours = Matrix(softmax_regression(X, labels, penalty=0).probabilities(X))
    assert ours.is_close(Matrix(logistic_regression(X, labels).probabilities(X)), 1e-5)


@pytest.mark.parametrize("precision", ["d", "f"])
def test_with_no_penalty_rounding_in_a_sum_of_columns_is_not_chased(precision):
    rows, y = noise(40, 2)
    a, b = (array(precision, [100 + value for value in column]) for column in zip(*rows))
    X = {"a": a, "b": b, "total": array(precision, map(sum, zip(a, b)))}
    classifier = softmax_regression(X, [value > 0 for value in y], penalty=0)
    assert max(map(abs, classifier.theta[0][1:])) < 1


@given(st.integers(1, 700))
def test_a_tiny_probability_keeps_its_digits(lead):
    classifier = Classifier(("a", "b"), ((0, 0), (0, 1)), Header(("x",), named=False))
    assert classifier.probabilities([lead])[0][0] == digits(13, 1 / (1 + math.exp(lead)))
