"""Descent stops, gives up or refuses at the very step that its rule names."""

import math

import pytest

from tests import oracle
from tests.messages import integers_in
from tests.tables import noise
from tests.tolerances import digits
from tinyreg import (
    ConvergenceError,
    DivergenceError,
    gradient_descent,
    logistic_regression,
    softmax_regression,
)
from tinyreg.loop import descend, step_limit
from tinyreg.models import descent, softmax


def valley(theta):
    """θ². At a rate of ¼, each step halves θ and its slope."""
    return theta[0] ** 2, [2 * theta[0]]


def scripted(*losses):
    """An objective that has these losses, one after another."""
    later = iter(losses)
    return lambda theta: (next(later), [1.0])


def test_the_usual_tolerance_is_1e_minus_10():
    # The slope after k steps is 2⁻ᵏ, and 2⁻³⁴ is the first such power below 1e-10.
    assert len(descend(valley, [0.5], 0.25).losses) == 1 + 34


@pytest.mark.parametrize(("cap", "steps"), [(0, 0), (3, 3), (2.5, 3)])
def test_the_cap_allows_that_many_steps_and_the_error_counts_them(cap, steps):
    assert len(descend(valley, [0.5], 0.25, tolerances=[2**-steps], max_steps=cap).losses) > steps
    with pytest.raises(ConvergenceError) as caught:
        descend(valley, [0.5], 0.25, tolerances=[0.99 * 2**-steps], max_steps=cap)
    assert integers_in(caught.value) == {steps} == {len(caught.value.losses) - 1}


@pytest.mark.parametrize(
    ("least", "allowed_rise", "allowed", "too_high"),
    [(8, 0, 8 + 7e-7, 8 + 9e-7), (-8, 0, -8 + 7e-7, -8 + 9e-7), (8, 3, 11, 11.01), (0, 3, 3, 3.01)],
)
def test_a_loss_may_rise_above_its_least_only_by_rounding_and_the_allowed_rise(
    least, allowed_rise, allowed, too_high
):
    options = {"learning_rate": 1, "steps": 3, "allowed_rise": allowed_rise}
    assert descend(scripted(20, least, allowed, allowed), [0], **options).losses[-1] == allowed
    with pytest.raises(DivergenceError, match=r"step 3\b"):
        descend(scripted(20, least, allowed, too_high), [0], **options)


def test_a_search_that_can_go_no_lower_counts_the_steps_that_it_took():
    with pytest.raises(ConvergenceError) as caught:
        descend(lambda theta: (theta[0], [-1.0]), [0.0])
    assert integers_in(caught.value) == {0} and len(caught.value.losses) == 1


@pytest.mark.parametrize("curvature", [1e-6, 0.01, 30, 1e6])
def test_without_a_rate_a_parabola_takes_two_steps_and_few_trials(curvature):
    trials = []

    def parabola(theta):
        trials.append(theta)
        return curvature * (theta[0] - 7) ** 2, [2 * curvature * (theta[0] - 7)]

    result = descend(parabola, [4.0], tolerances=[1e-6 * curvature])
    assert len(result.losses) <= 3 and len(trials) <= 10
    assert result.theta == digits(6, [7])


# The limit is 3,000,000/√(work + 400), to the nearest thousand.
@pytest.mark.parametrize(
    ("work", "limit"), [(0, 150_000), (500, 100_000), (4500, 43_000), (10**6, 3000), (10**9, 2000)]
)
def test_the_limit_on_steps_falls_from_150_000_to_2000(work, limit):
    assert step_limit(work) == limit


@pytest.mark.parametrize(
    ("rows", "method", "options", "multiplications"),
    [
        (11, gradient_descent, {}, 2 * 11 * 7),  # Xθ and Xᵀr
        (11, gradient_descent, {"learning_rate": 0.1}, 7 * 7),  # the Hessian times θ
        (3, gradient_descent, {"learning_rate": 0.1}, 2 * 3 * 7),
        (11, softmax_regression, {}, 4 * 11 * 7 * 3),
    ],
)
def test_the_limit_on_steps_follows_the_work_of_one_step(
    monkeypatch, rows, method, options, multiplications
):
    asked = []
    for module in (descent, softmax):
        monkeypatch.setattr(module, "step_limit", lambda work: asked.append(work) or 1)
    method(noise(rows, 6)[0], [i % 3 for i in range(rows)], steps=0, **options)
    assert asked == [multiplications]


@pytest.mark.parametrize(
    ("x", "y", "tolerance"),
    [
        ([1, -1], [64, -64], 64e-10),
        ([1, -1], [2**-20, -(2**-20)], 2**-20 * 1e-10),
        ([32, -32], [64, -64], 32 * 64e-10),
        ([1, 1], [64, 64], 64e-10),
    ],
)
def test_at_a_rate_a_slope_is_flat_at_1e_minus_10_of_the_sizes_of_x_and_y(x, y, tolerance):
    intercept, first_slope = sum(x) == 0 and x[0] == 1, 2 * x[0] * y[0]
    model = gradient_descent(x, y, intercept=intercept, learning_rate=0.25 / x[0] ** 2)
    halvings = math.ceil(math.log2(first_slope / tolerance))
    assert len(model.losses) - 1 == halvings


@pytest.mark.parametrize("penalty", [0.25, 1, 4])
def test_softmax_stops_only_when_the_rows_balance_the_penalty_to_1e_minus_5(penalty):
    x, labels = [-1, -1, -1, 1, 1, 1], [*"aababb"]  # x is standardised already
    for rate in (None, 1.0):
        model = softmax_regression(x, labels, penalty=penalty, learning_rate=rate)
        errors = [p - (label == "b") for (_, p), label in zip(model.probabilities(x), labels)]
        pull = sum(error * value for error, value in zip(errors, x))
        assert abs(pull + penalty * model.theta[1][1]) <= 1e-5


def test_the_largest_stable_rate_has_six_digits_with_many_columns_of_nearly_one_size():
    # The Hessian is diagonal. Its largest entry is (2/40)·10² = 5, and the others are 19% less.
    X = [[(9 if j else 10) * (i == j) for j in range(40)] for i in range(40)]
    with pytest.raises(DivergenceError, match=r" 0\.4\b"):
        gradient_descent(X, [1] * 40, intercept=False, learning_rate=1)


def test_the_rate_that_softmax_offers_is_two_over_its_greatest_curvature():
    # For a standardised column, the curvature is at most ½ + penalty/n, which is 2.
    with pytest.raises(DivergenceError, match=r" 1 "):
        softmax_regression([-1, -1, 1, 1], [*"aabb"], penalty=6, learning_rate=50)


def test_the_loss_of_newtons_last_step_includes_the_ridge_and_the_weights():
    X, y = [[1, 2], [2, 4], [3, 6], [5, 10]], [1, 4, 2, 8]
    options, seen = {"weights": [1, 2, 0.5, 3], "ridge": 1e-6}, []
    model = gradient_descent(X, y, on_step=lambda step, *_: seen.append(step), **options)
    least = oracle.loss(X, y, oracle.best_theta(X, y, **options), **options)
    assert model.losses[-1] == digits(14, float(least))
    assert seen == list(range(1, len(model.losses)))


@pytest.mark.parametrize("ridge", [0, 3])
def test_logistic_losses_fall_from_log_two_to_the_penalised_mean_in_a_few_steps(ridge):
    x, labels, counts = [-1, -1, 1, 1], [0, 1, 0, 1], [7, 3, 2, 8]  # x is standardised already
    model = logistic_regression(x, labels, weights=counts, ridge=ridge)
    rows = zip(model.probabilities(x), labels, counts)
    total = -sum(count * math.log(p[label]) for p, label, count in rows)
    penalty = ridge / 2 * model.coefficients[0] ** 2
    assert [model.losses[0], model.losses[-1]] == digits(12, [math.log(2), (total + penalty) / 20])
    assert len(model.losses) <= 6


@pytest.mark.parametrize(
    ("X", "y", "ridge", "theta"),
    [
        ([[1, 10], [2, 20], [3, 30]], [101, 202, 303], 0, [1, 10]),  # more rows
        ([[1, 10], [2, 20]], [101, 202], 0, [1, 10]),  # as many rows
        ([[1, 10, 0], [1, 10, 0]], [100, 102], 0, [1, 10, 0]),  # fewer rows, which disagree
        ([[1, 10]], [101], 1e-30, [1, 10]),  # fewer rows, and a ridge
    ],
)
def test_dependent_columns_end_with_newtons_step_to_the_shortest_answer(X, y, ridge, theta):
    assert gradient_descent(X, y, intercept=False, ridge=ridge).theta == digits(15, theta)


def test_a_perfect_fit_of_fewer_rows_than_columns_needs_no_newton_step():
    # In standardised units the two columns are equal, so descent gives each half of y.
    assert gradient_descent([[1, 10]], [100], intercept=False).theta == digits(9, [50, 5])
