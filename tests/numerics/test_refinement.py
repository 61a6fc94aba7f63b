"""Iterative refinement gives what Fractions give, to more bits than a float can show."""

import math
from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from tests import oracle
from tinyreg import Matrix
from tinyreg.numerics.inversion import FixedPoint, inverse_of
from tinyreg.numerics.refinement import FLOAT_BITS, System
from tinyreg.testing import invertible_matrices, matrices, vectors


@st.composite
def gram_matrices(draw):
    """XᵀX for three columns of any sizes, two of which may be nearly the same."""
    lean = draw(st.sampled_from([0, 10**3, 10**9, 10**40]))
    a, b, c = draw(vectors(3, st.sampled_from([1, 7**9, 7**60])))
    X = draw(invertible_matrices(3)) @ Matrix([[a, lean * b, 0], [0, b, 0], [0, 0, c]])
    return X.T @ X


def exact_solution(A, b):
    return oracle.whole_idea.times(oracle.whole_idea.inverse(oracle.fractions(A)), b)


@given(gram_matrices(), vectors(3, st.integers()))
@example(Matrix([[3**50, 1, 0], [1, 5**40, 1], [0, 1, 7**30]]), [1, 0, 0])
def test_every_entry_is_right_to_120_bits(A, b):
    for found, exact in zip(System(A.rows).solve(b), exact_solution(A, b)):
        assert abs(found - exact) <= abs(exact) / 2**120


@given(gram_matrices(), vectors(3))
def test_short_fractions_and_zeros_come_out_exactly(A, x):
    assert System((21 * A).rows).solve(A @ x) == tuple(Fraction(value, 21) for value in x)


@given(gram_matrices(), vectors(3))
def test_the_quadratic_form_is_right_to_more_bits_than_a_float_has(A, v):
    exact, V = oracle.whole_idea.dot(v, exact_solution(A, v)), inverse_of(System(A.rows))
    assert (
        abs(
            sum(a * b * row[j] for a, row in zip(v, V.rows) for j, b in enumerate(v)) * V.unit
            - exact
        )
        <= exact / 2**60
    )


@given(gram_matrices(), vectors(3), st.permutations(range(3)))
def test_the_order_of_elimination_changes_no_solution(A, x, order):
    assert System(A.rows, order).solve(A @ x) == tuple(x)


@given(st.integers(1, 12).flatmap(lambda p: matrices(3, p, st.sampled_from([0, 0, 1, -7, 0.5]))))
def test_quadratic_forms_of_few_columns_and_of_many_are_the_plain_sums(X):
    V = FixedPoint([[i * j + 1 for j in range(len(X.T.rows))] for i in range(len(X.T.rows))], 1)
    plain = [sum(x) ** 2 + sum(j * value for j, value in enumerate(x)) ** 2 for x in X]
    assert V.quadratic_forms(X.T.rows) == plain


def test_a_zero_is_exact_even_beside_values_that_never_end():
    A = Matrix([[1001, 1000, 999], [1000, 1002, 998], [999, 998, 1003]])
    system = System((3**50 * A).rows)
    assert {system.solve(A @ [k, 7, 0])[-1] for k in range(-20, 20)} == {0}


def test_a_tiny_entry_is_not_taken_for_zero_beside_a_huge_one():
    A = Matrix([[3, 0, 0], [0, 3 * 10**300, 0], [0, 0, 1]])
    found = System(A.rows).solve([10**300, 1, 0])
    assert list(map(float, found)) == [10**300 / 3, 1 / (3 * 10**300), 0]


def test_a_value_just_beside_a_short_fraction_is_not_taken_for_it():
    (x,) = System([[3 * 2**100]]).solve([2**100 + 3])
    assert round((x - Fraction(1, 3)) * 2**100) == 1


def test_decimals_take_over_where_floats_are_too_rough():
    common = math.lcm(*range(1, 40))
    hilbert = Matrix([[common // (i + j + 1) for j in range(20)] for i in range(20)])
    system = System(hilbert.rows)
    assert system.bits > FLOAT_BITS == System([[2, 1], [1, 2]]).bits
    assert system.solve(hilbert @ range(20)) == tuple(range(20))
