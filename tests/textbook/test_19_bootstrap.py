"""The bootstrap: check each random draw exactly, and their frequencies within a margin.

Work the margin out. At six standard deviations, right code fails about once in 500 million tries.
"""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.strategies import problems
from tinyreg.textbook import Matrix, bootstrap

SEEDS = st.integers(0, 1000)


def rows_seen(X, y):
    """A spy: in place of θ, it returns the rows that it was given, each with its y."""
    return [(*row, y_i) for row, y_i in zip(X.rows, y)]


@given(problems(), st.integers(0, 3))
def test_each_repeat_fits_n_of_the_rows(problem, repeats):
    """Draw n row numbers, and use them for both X and y. Return a list of what fit returns."""
    X, y, _ = problem
    draws = bootstrap(rows_seen, X, y, repeats)
    assert [len(draw) for draw in draws] == [len(y)] * repeats
    assert {row for draw in draws for row in draw} <= set(rows_seen(X, y))


@given(SEEDS, st.integers(0, 2))
def test_a_row_is_left_out_as_often_as_chance_says(seed, i):
    """Draw with replacement, from all n rows. Make random.Random(seed) once, before the loop."""
    repeats, chance = 1000, (2 / 3) ** 3  # each of three draws must miss the row
    draws = bootstrap(lambda X, y: y, Matrix([[1], [1], [1]]), [0, 1, 2], repeats, seed)
    margin = 6 * math.sqrt(chance * (1 - chance) / repeats)
    assert sum(i not in draw for draw in draws) / repeats == pytest.approx(chance, abs=margin)


@given(SEEDS)
def test_the_seed_decides_the_draws(seed):
    """Draw with your own random.Random(seed): the same seed repeats them, and another does not."""
    X, y = Matrix([[1]] * 10), list(range(10))
    first = list(bootstrap(rows_seen, X, y, 3, seed))
    assert list(bootstrap(rows_seen, X, y, 3, seed)) == first
    assert list(bootstrap(rows_seen, X, y, 3, seed + 1)) != first
