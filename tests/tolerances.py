"""Two ways to compare floats. Left alone, pytest.approx would call any two tiny numbers equal."""

import pytest


def digits(count, expected):
    """Equal to each expected value to so many digits of its own, however small it is."""
    return pytest.approx(expected, rel=10.0**-count, abs=0, nan_ok=True)


def near(expected, within):
    """Equal to each expected value to `within` times the largest of them, or times 1."""
    values = list(map(float, expected))
    return pytest.approx(values, rel=0, abs=within * max(1, *map(abs, values)))
