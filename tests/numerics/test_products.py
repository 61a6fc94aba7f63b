"""Packing a row into one long integer changes the speed, and nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle import whole_idea
from tinyreg.numerics.products import lower_triangle, packed_products, plain_products, sparse_dot
from tinyreg.testing import matrices, vectors

integers = st.integers(-(2**70), 2**70)


@given(matrices(5, 3, integers), matrices(5, 3, integers))
def test_packed_products_equal_plain_ones(left, right):
    plain = list(plain_products(left.rows, right.rows))
    bits = max(abs(product) for row in plain for product in row).bit_length()
    assert list(packed_products(left.rows, right.rows, bits)) == plain


@pytest.mark.parametrize("sign", [1, -1])
def test_a_slot_holds_the_largest_product_of_its_width(sign):
    for bits in range(1, 34):
        left, right = [[sign]] * 3, [[2**bits - 1], [1 - 2**bits], [2**bits - 1]]
        assert list(packed_products(left, right, bits)) == list(plain_products(left, right))


@given(
    st.integers(1, 6).flatmap(lambda p: matrices(p, 3)),
    st.sampled_from([1, 2**53 + 1, 10**100, 10**400]),  # the last two are too wide to pack
    st.just([]) | vectors(3, st.integers(1, 2**60)),
)
def test_the_lower_triangle_is_that_of_the_full_product(columns, size, weights):
    columns = (size * columns).rows
    Zt = [[1, 1, 1], *columns]
    weighted = [[c * z for c, z in zip(weights or [1, 1, 1], column)] for column in Zt]
    full = whole_idea.multiply(weighted, whole_idea.transpose(Zt))
    assert list(lower_triangle(columns, weights)) == [row[: i + 1] for i, row in enumerate(full)]


@given(st.lists(st.tuples(st.integers(-1, 1), integers), min_size=1))
def test_passing_over_zeros_changes_no_dot_product(pairs):
    assert sparse_dot(*zip(*pairs)) == sum(a * b for a, b in pairs)
