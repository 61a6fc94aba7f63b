"""Level 9, stateful. Whatever its history, a total must behave as its plain list of rows does."""

import math
from itertools import accumulate

import pytest
from hypothesis import given, settings, target
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tinyreg import Moments, normal_equation, solve_moments
from tinyreg.testing import small_integers, vectors

Row = tuple[int, int, int]  # x, y and a weight
ROWS = st.tuples(small_integers(), small_integers(), st.integers(0, 2))


class Chunks(RuleBasedStateMachine):
    def __init__(self) -> None:
        super().__init__()
        self.totals = [(Moments.of([0], [0]), [(0, 0, 1)])]  # each real thing, beside its model

    @rule(rows=st.lists(ROWS, min_size=1, max_size=2))
    def add_a_chunk(self, rows: list[Row]) -> None:
        x, y, weights = zip(*rows)
        total, earlier_rows = self.totals[-1]
        self.totals.append((total + Moments.of(x, y, weights), earlier_rows + rows))

    @rule(data=st.data())
    def merge_two_totals(self, data: st.DataObject) -> None:
        places = st.integers(0, len(self.totals) - 1)
        a, rows_of_a = self.totals[data.draw(places, label="left")]
        b, rows_of_b = self.totals[data.draw(places, label="right")]
        self.totals.append((a + b, rows_of_a + rows_of_b))

    @invariant()
    def every_total_counts_its_rows(self) -> None:
        for moments, rows in self.totals:  # the old ones too: adding must leave them alone
            assert moments.count == len([weight for _, _, weight in rows if weight > 0])

    @invariant()
    def the_latest_total_has_the_fit_of_its_rows(self) -> None:
        moments, rows = self.totals[-1]
        x, y, weights = zip(*rows)
        in_one_pass = normal_equation(x, y, weights=weights, ridge=1)
        assert solve_moments(moments, ridge=1).theta == in_one_pass.theta


TestChunks = Chunks.TestCase
TestChunks.settings = settings(max_examples=50, stateful_step_count=15)


def digits_lost(x: list[int]) -> float:
    """How many digits cancel when the spread of x is found as Σx² − (Σx)²/n."""
    n, squares = len(x), sum(value**2 for value in x)
    return math.log10(n * squares / (n * squares - sum(x) ** 2))


@given(vectors(5, st.integers(1, 10**6)))
def test_a_line_is_recovered_where_floats_lose_most(steps: list[int]) -> None:
    x = list(accumulate(steps))
    target(digits_lost(x))
    total = Moments.of(x[:2], [2 * value for value in x[:2]])
    total += Moments.of(x[2:], [2 * value for value in x[2:]])
    assert solve_moments(total).coefficients == pytest.approx([2])
