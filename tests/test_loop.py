"""The descent loop walks down any function, not only a regression's loss."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import near
from tinyreg import ConvergenceError, DataError, DivergenceError, ShapeError
from tinyreg.loop import descend
from tinyreg.testing import small_integers


def bowl(bottom=0, steepness=1):
    """steepness·(θ − bottom)², and its gradient."""

    def objective(theta):
        residual = theta[0] - bottom
        return steepness * residual * residual, [2 * steepness * residual]

    return objective


@given(small_integers(), st.integers(0, 20))
def test_at_a_quarter_each_step_halves_the_distance(start, steps):
    theta, losses = descend(bowl(), [start], 0.25, steps=steps)
    assert theta == (start / 2**steps,)
    assert losses == tuple((start / 2**k) ** 2 for k in range(steps + 1))


@pytest.mark.parametrize("side", [1, -1])
def test_descent_stops_at_the_first_flat_slope_from_either_side(side):
    assert descend(bowl(), [8 * side], 0.25, tolerances=[1]).theta == (0.5 * side,)


@given(small_integers(), st.sampled_from([1e-2, 1, 1e3, 1e9]))
def test_given_no_rate_it_finds_its_own(bottom, steepness):
    found = descend(bowl(bottom, steepness), [20.0], tolerances=[1e-10 * steepness])
    assert found.theta == near([bottom], 1e-10)


@pytest.mark.parametrize("start", [[0.0, 0.0], [-1.2, 1.0], [2.0, 2.0]])
def test_given_no_rate_it_follows_rosenbrocks_curved_valley(start):
    def valley(theta):
        x, y = theta
        off = y - x * x
        return (1 - x) ** 2 + 100 * off**2, [2 * (x - 1) - 400 * x * off, 200 * off]

    assert descend(valley, start).theta == near([1, 1], 1e-9)


def test_a_loss_may_be_negative():
    def sunken_bowl(theta):
        loss, gradient = bowl()(theta)
        return loss - 100, gradient

    assert descend(sunken_bowl, [8], 0.25).theta == near([0], 1e-10)


def test_on_step_follows_every_step():
    seen = []
    descend(bowl(), [4], 0.25, steps=2, on_step=lambda *report: seen.append(report))
    assert seen == [(1, (2,), 4), (2, (1,), 1)]


@pytest.mark.parametrize("steps", [None, 1, 50])
def test_a_rising_loss_is_an_error_that_carries_the_losses(steps):
    with pytest.raises(DivergenceError, match="rose to 4 at step 1") as caught:
        descend(bowl(), [1], 1.5, steps=steps)
    assert caught.value.losses == (1, 4)


def test_a_loss_that_overflows_is_left_out_of_the_losses():
    with pytest.raises(DivergenceError, match="overflowed at step 1") as caught:
        descend(bowl(), [1], 1e300)
    assert caught.value.losses == (1,)


def test_a_loss_that_begins_infinite_is_not_blamed_on_the_rate():
    with pytest.raises(DataError, match="at the start"):
        descend(bowl(), [math.inf], 0.1)


def test_the_cap_ends_a_search_but_not_a_given_number_of_steps():
    with pytest.raises(ConvergenceError, match="not settled after 5 steps") as caught:
        descend(bowl(), [1], 1e-6, max_steps=5)
    assert len(caught.value.losses) == 6
    assert len(descend(bowl(), [1], 1e-6, max_steps=5, steps=9).losses) == 10


def two_bowls(theta):
    return theta[0] ** 2 + theta[1] ** 2 / 100, [2 * theta[0], theta[1] / 50]


@pytest.mark.parametrize("rate", [None, 0.25])
@pytest.mark.parametrize("count", [1, 3])
def test_each_parameter_needs_one_tolerance_and_one_slope(rate, count):
    with pytest.raises(ShapeError, match=f"tolerances has {count} value.* start has 2"):
        descend(two_bowls, [1, 1], rate, tolerances=[1e-9] * count)
    with pytest.raises(ShapeError, match=f"the gradient has {count} value.* start has 2"):
        descend(lambda theta: (1.0, [0.0] * count), [1, 1], rate)


@pytest.mark.parametrize(
    "option",
    [
        {"tolerances": [math.nan]},
        {"tolerances": [-1]},
        {"max_steps": -1},
        {"allowed_rise": math.nan},
        {"allowed_rise": "some"},
    ],
)
def test_an_option_that_would_switch_off_a_check_is_refused(option):
    with pytest.raises(DataError, match=f"{next(iter(option))}=.* cannot be used"):
        descend(bowl(), [1], 0.25, **option)


def absolute_error(theta):
    return abs(theta[0]), [math.copysign(1, theta[0])]


def test_an_objective_with_a_corner_is_told_of_allowed_rise():
    with pytest.raises(DivergenceError, match="allowed_rise"):
        descend(absolute_error, [1.25], 1, steps=9)
    assert descend(absolute_error, [1.25], 1, steps=3, allowed_rise=math.inf).theta == (0.25,)
    with pytest.raises(ConvergenceError, match="could go no lower.* allowed_rise"):
        descend(absolute_error, [1.25])


@pytest.mark.parametrize("rate", [None, 0.25])
def test_a_slope_that_is_not_a_number_is_an_error(rate):
    with pytest.raises(ConvergenceError):
        descend(lambda theta: (theta[0] ** 2, [math.nan]), [1.0], rate)


def test_a_gradient_that_points_the_wrong_way_is_an_error():
    with pytest.raises(ConvergenceError, match="Check the gradient"):
        descend(lambda theta: (theta[0] ** 2, [-2 * theta[0]]), [1.0])


def test_given_steps_but_no_tolerances_even_a_gentle_slope_is_followed():
    assert descend(bowl(3, steepness=1e-15), [0.0], steps=9).theta == near([3], 1e-12)


def test_given_steps_it_stays_put_once_the_slope_is_within_its_tolerance():
    assert descend(bowl(), [1.0], steps=2, tolerances=[2]) == ((1,), (1, 1, 1))
