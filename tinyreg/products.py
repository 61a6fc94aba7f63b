"""How are the dot products of all pairs of columns found quickly? A fit spends its time here.

ZᵀZ is symmetric, so its lower half is enough. With Z = [1 | columns]:

>>> list(lower_triangle([[1, 2], [3, 4]]))
[[2], [3, 5], [7, 11, 25]]
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from .vectors import Rows, Vector, dot, multiply


def lower_triangle(columns: Rows, weights: Vector = ()) -> Iterator[Vector]:
    """Σ weight·zᵢ·zⱼ for every j ≤ i, where z₀ is 1 and the other z are columns of integers."""
    weighted = [multiply(weights, column) for column in columns] if weights else columns
    yield [sum(weights) if weights else len(columns[0])]
    for column, products in zip(weighted, _products(weighted, columns)):
        yield [sum(column), *products]


def _products(left: Rows, right: Rows) -> Iterator[Vector]:
    """Packing pays where there are several columns, and none of them needs a very wide slot."""
    with suppress(OverflowError):
        if len(left) > 3:
            a = _longest(left)
            b = a if right is left else _longest(right)
            # No dot product exceeds the lengths of its vectors multiplied (Cauchy-Schwarz).
            if (bits := math.ceil(1.001 * a * b).bit_length()) < 400:
                return packed_products(left, right, bits)
    return plain_products(left, right)


def _longest(columns: Rows) -> float:
    return max(math.hypot(*column) for column in columns)


def plain_products(left: Rows, right: Rows) -> Iterator[Vector]:
    """For each i, the dot products of left[i] with right[0], …, right[i]."""
    return ([dot(a, b) for b in right[: i + 1]] for i, a in enumerate(left))


def packed_products(left: Rows, right: Rows, bits: int) -> Iterator[Vector]:
    """`plain_products`, for results that fit in so many bits.

    Lay a row's integers side by side in one long integer, and one multiplication does the
    whole row: in base ten, 3 × 2,005,007 = 6,015,021 holds 3×2, 3×5 and 3×7.

    >>> list(packed_products([[1, 2], [3, 4]], [[1, 2], [3, 4]], bits=5))
    [[5], [11, 25]]
    """
    size = bits // 8 + 1  # bytes in a slot, with room for a sign
    half = 1 << 8 * size - 1
    packed, halves = right[0], 0
    for slot, (a, b) in enumerate(zip(left, right)):
        offset = 8 * size * slot
        if slot:
            packed = [row + (value << offset) for row, value in zip(packed, b)]
        # Half a slot is added to each sum, so that a negative one does not borrow from the next.
        halves += half << offset
        sums = (dot(a, packed) + halves).to_bytes(size * (slot + 1), "little")
        starts = range(0, len(sums), size)
        yield [int.from_bytes(sums[i : i + size], "little") - half for i in starts]
