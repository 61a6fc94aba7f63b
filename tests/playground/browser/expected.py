"""The library's numbers, to as many digits as the page shows."""

import pytest

import tinyreg


def as_shown(values):
    """The page rounds to four significant digits."""
    return pytest.approx(list(values), rel=5e-4, abs=1e-9)


def library_fit(points, degree=1):
    x, y = zip(*points)
    model = tinyreg.normal_equation(tinyreg.polynomial_features(x, degree), y)
    return as_shown([model.intercept, *model.coefficients])
