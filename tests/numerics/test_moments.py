"""The sums are exact, so they can be split, shuffled, sent away and added up again."""

import gc
import pickle
import tracemalloc
from fractions import Fraction
from itertools import chain, count, cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import any_number, fits, float_rows
from tests.tables import noise
from tinyreg import DataError, Matrix, Moments, ShapeError, normal_equation, solve_moments
from tinyreg.testing import matrices


@given(matrices(3, 5, any_number))
def test_the_sums_are_the_exact_products_of_the_columns(table):
    moments = Moments.of([row[:-1] for row in table], [row[-1] for row in table])
    Z = oracle.design(table)
    ZtZ = oracle.whole_idea.multiply(oracle.whole_idea.transpose(Z), Z)
    assert Fraction(1, moments.denominator) * Matrix(moments.sums) == Matrix(ZtZ)


@given(fits(float_rows()), st.data())
def test_pickled_chunks_add_up_in_any_order_to_the_bits_of_one_pass(fit, data):
    X, y, options = fit
    weights = options.pop("weights") or [1] * len(y)
    size = data.draw(st.integers(1, len(y)))
    parts = [slice(start, start + size) for start in range(0, len(y), size)]
    sent = [pickle.dumps(Moments.of(X[part], y[part], weights[part])) for part in parts]
    merged = sum(map(pickle.loads, data.draw(st.permutations(sent))))
    assert merged == Moments.of(X, y, weights)
    assert merged.log_weights == Moments.of(X, y, weights).log_weights
    assert solve_moments(merged, **options) == normal_equation(X, y, weights=weights, **options)


def test_rows_that_fill_several_blocks_are_each_counted_once():
    X, y = noise(2345, 1)
    moments = Moments.of(iter(X), iter(y))
    assert moments.count == 2345
    assert Fraction(moments.sums[0][-1], moments.denominator) == sum(map(Fraction, y))


def test_a_chunk_whose_weights_are_all_zero_adds_nothing():
    moments = Moments.of([1.5, 2.5], [3, 4])
    assert moments + Moments.of([7.5], [8], weights=[0]) == moments


def test_a_chunk_of_ints_and_a_named_chunk_of_floats_add_up_either_way_round():
    a, b = Moments.of([1], [2]), Moments.of({"x": [0.5]}, [3])
    assert a + b == b + a == Moments.of({"x": [1, 0.5]}, [2, 3])
    assert repr(a + b) == "<Moments of 2 rows: x>"


@pytest.mark.parametrize("X", [{"a": [1], "c": [2]}, {"b": [1], "a": [2]}, {"a": [1]}, [[1, 2]]])
def test_different_columns_cannot_be_merged(X):
    with pytest.raises(ShapeError, match=r"different columns: \('a', 'b'\) and"):
        Moments.of({"a": [1], "b": [2]}, [3]) + Moments.of(X, [3])


def test_only_moments_are_added_and_solved():
    moments = Moments.of([1], [2])
    for add in (lambda: moments + 1, lambda: 1 + moments):
        with pytest.raises(TypeError):
            add()
    with pytest.raises(DataError, match=r"Moments\.of"):
        solve_moments([[1, 2]])


def test_more_than_2000_columns_are_refused_at_the_first_row():
    rows = ([i] * 2001 for i in count())
    with pytest.raises(ShapeError, match="2,001 columns.* at most 2,000.* gradient_descent"):
        normal_equation(rows, count())


def bytes_held_at_the_last_row(rows):
    """Python makes small ints only once, so tracing is quick. A list of them would still show."""
    held = []

    def last_row():
        gc.collect()  # Python keeps some freed tuples for reuse, and those are not ours
        held.append(tracemalloc.get_traced_memory()[0])
        yield 1

    X, y = chain(islice(cycle([0, 1]), rows - 1), last_row()), islice(cycle([1, 3]), rows)
    tracemalloc.start()
    try:
        model = normal_equation(X, y)
    finally:
        tracemalloc.stop()
    assert (model.theta, model.moments.count) == ((1, 2), rows)
    return held[0]


@pytest.mark.slow
def test_a_million_streamed_rows_need_no_more_memory_than_100_000():
    # The allowance is for the sums, which grow by a few digits.
    assert bytes_held_at_the_last_row(100_000) + 1000 >= bytes_held_at_the_last_row(1_000_000)
