"""A bad option is refused by its name."""

import math

import pytest

from tinyreg import DataError, ShapeError, gradient_descent, normal_equation, softmax_regression

BAD = {
    "intercept": [1, "no", None],
    "ridge": [-1, math.nan, math.inf, "1", None],
    "penalty": [-0.5, math.nan, None, 10**400],
    "learning_rate": [0, -0.1, math.nan, "fast", 10**400],
    "steps": [-1, 2.5, True, "10"],
    "on_step": ["print", 0],
    "start": [[0, math.nan], [0, "1"], [0, 10**400]],
}
OPTIONS = {
    normal_equation: ["intercept", "ridge"],
    gradient_descent: ["intercept", "ridge", "learning_rate", "steps", "on_step", "start"],
    softmax_regression: ["penalty", "learning_rate", "steps", "on_step"],
}


@pytest.mark.parametrize(("fit", "name"), [(fit, name) for fit in OPTIONS for name in OPTIONS[fit]])
def test_a_bad_option_is_refused_by_name(fit, name):
    for value in BAD[name]:
        with pytest.raises(DataError, match=f"^{name}"):
            fit([1, 2, 3], [2, 4, 6], **{name: value})


@pytest.mark.parametrize(("start", "intercept"), [([1], True), ([1, 2], False)])
def test_start_needs_one_value_for_each_parameter(start, intercept):
    with pytest.raises(ShapeError, match=f"start has {len(start)} value.* the intercept first"):
        gradient_descent([1, 2, 3], [2, 4, 6], start=start, intercept=intercept)
