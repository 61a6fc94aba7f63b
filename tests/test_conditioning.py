"""Columns are nearly dependent if a combination of them nearly vanishes, and only then."""

import pytest
from hypothesis import given

from tests.tables import noise
from tinyreg import Matrix
from tinyreg.loss import nearly_dependent
from tinyreg.testing import matrices, vectors


@given(matrices(columns=3), vectors(3))
def test_a_combination_of_columns_is_always_found(X, factors):
    wider = Matrix([*X.T, X @ factors]).T
    assert nearly_dependent(wider, [0] * 4, rounding=0)


@pytest.mark.parametrize("rows", [20, 500])
@pytest.mark.parametrize(
    ("gap", "penalty", "rounding", "dependent"),
    [(0.1, 0, 0, False), (1e-4, 0, 0, True), (1e-4, 0.01, 0, False), (0.1, 0, 0.01, True)],
)
def test_a_gap_counts_against_the_penalty_and_the_rounding(rows, gap, penalty, rounding, dependent):
    X = Matrix([a, b, a + b + gap * c] for a, b, c in noise(rows, 3)[0])
    assert nearly_dependent(X, [penalty] * 3, rounding) == dependent


def test_one_row_in_many_can_make_columns_independent():
    X = Matrix([a, a + (i == 1)] for i, (a,) in enumerate(noise(500, 1)[0]))
    assert not nearly_dependent(X, [0, 0], rounding=0)
