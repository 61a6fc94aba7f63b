"""Packed products (Kronecker substitution): one long multiplication does the work of many.

A fit spends its time on XᵀX. The textbook multiplies every pair of columns twice, one entry at
a time. The result is symmetric, so its lower half is enough:

>>> from tinyreg import textbook
>>> X = textbook.Matrix([[1, 1, 3], [1, 2, 4]])
>>> X.T @ X
Matrix([[2, 3, 7], [3, 5, 11], [7, 11, 25]])
>>> list(lower_triangle([[1, 2], [3, 4]]))  # a column of ones is put in front
[[2], [3, 5], [7, 11, 25]]
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, compress

from ..textbook.vectors import Number, Rows, Vector, dot
from . import multiply


def lower_triangle(columns: Rows, weights: Vector = ()) -> Iterator[Vector]:
    """Σ weight·zᵢ·zⱼ for every j ≤ i, where z₀ is 1 and the other z are columns of integers."""
    weighted = [multiply(weights, column) for column in columns] if weights else columns
    yield [sum(weights) if weights else len(columns[0])]
    # Pack the weighted columns. The unweighted ones have fewer digits, so they multiply faster.
    for column, products in zip(weighted, _products(columns, weighted)):
        yield [sum(column), *products]


def _products(left: Rows, right: Rows) -> Iterator[Vector]:
    """Packing is faster if there are several columns, and no product needs very many bits."""
    with suppress(OverflowError):
        if len(left) > 3:
            a = _longest(left)
            b = a if right is left else _longest(right)
            # No dot product exceeds the product of its vectors' lengths (Cauchy-Schwarz).
            if (bits := math.ceil(1.001 * a * b).bit_length()) < 400:
                return packed_products(left, right, bits)
    return plain_products(left, right)


def _longest(columns: Rows) -> float:
    return max(math.hypot(*column) for column in columns)


def plain_products(left: Rows, right: Rows) -> Iterator[Vector]:
    """For each i, the dot products of left[i] with right[0], …, right[i]."""
    return ([dot(a, b) for b in right[: i + 1]] for i, a in enumerate(left))


def packed_products(left: Rows, right: Rows, bits: int) -> Iterator[Vector]:
    """`plain_products`, for results that fit in this many bits.

    Put a row's integers side by side, in slots of one long integer, and one multiplication
    does the whole row: in base ten, 3 × 2,005,007 = 6,015,021 holds 3×2, 3×5 and 3×7.

    >>> list(packed_products([[1, 2], [3, 4]], [[1, 2], [3, 4]], bits=5))
    [[5], [11, 25]]
    """
    size = bits // 8 + 1  # bytes in a slot, with room for a sign
    packed = right[0]
    for slot, (a, b) in enumerate(zip(left, right)):
        if slot:
            offset = 8 * size * slot
            packed = [row + (value << offset) if value else row for row, value in zip(packed, b)]
        yield _unpacked(sparse_dot(a, packed), size, slots=slot + 1)


def integer_product(A: Rows, B: Rows) -> Rows:
    """A·B for matrices of integers, with each row of B packed into one long integer.

    >>> integer_product([[1, 2], [3, 4]], [[0, 1], [-1, 0]])
    [[-2, 1], [-4, 3]]
    """
    a, b = (max(map(abs, chain(*matrix))) + 1 for matrix in (A, B))
    size, slots = (len(B) * a * b).bit_length() // 8 + 1, len(B[0])
    half = 1 << (8 * size - 1)
    biased = (b"".join([(value + half).to_bytes(size, "little") for value in row]) for row in B)
    packed = [int.from_bytes(row, "little") - _halves(size, slots) for row in biased]
    return [_unpacked(sparse_dot(row, packed), size, slots) for row in A]


def sparse_dot(a: Vector, b: Vector) -> Number:
    """a·b, skipping the zeros in a. A category's columns are mostly zeros.

    >>> sparse_dot([0, 2, 0], [5, 7, 9])
    14
    """
    return dot(a, b) if all(a) else dot(list(filter(None, a)), list(compress(b, a)))


def _unpacked(packed: int, size: int, slots: int) -> Vector:
    """The integers in slots of `size` bytes."""
    biased = (packed + _halves(size, slots)).to_bytes(size * slots, "little")
    half = 1 << (8 * size - 1)
    starts = range(0, len(biased), size)
    return [int.from_bytes(biased[i : i + size], "little") - half for i in starts]


def _halves(size: int, slots: int) -> int:
    """The bias: half of each slot's range. Adding it makes every slot's value positive."""
    return int.from_bytes((bytes(size - 1) + b"\x80") * slots, "little")
