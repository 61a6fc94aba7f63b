"""How good is a model on rows it has not seen? Hold some back, and score it on those.

>>> X_train, X_test, y_train, y_test = train_test_split([1, 2, 3, 4], [10, 20, 30, 40])
>>> X_test, y_test
([1], [10])
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .checks import checked_count, checked_option, iterate, plain
from .errors import DataError, ShapeError
from .samples import Data, named_columns, read_column, read_whole


def train_test_split(
    X: Data, y: Data, test_size: float = 0.25, seed: int = 0
) -> tuple[Any, Any, Any, Any]:
    """X_train, X_test, y_train, y_test: the rows shuffled, and a share of them held back."""
    names: Sequence[str] = ()
    if named_columns(X) is not None:
        (names, _), columns = read_whole(X)
        X = zip(*columns)
    rows = list(map(plain, iterate(X, "X")))
    y = read_column(y, "y", check=lambda values, what, start: values)
    if len(y) != len(rows):
        raise ShapeError(f"X has {len(rows)} rows, but y has {len(y)}. Give one value for each.")

    def part_of_X(indices: Sequence[int]) -> Any:
        part = [rows[i] for i in indices]
        return dict(zip(names, map(list, zip(*part)))) if names else part

    train, test = _shuffled_parts(len(rows), test_size, checked_count(seed, "seed"))
    return part_of_X(train), part_of_X(test), [y[i] for i in train], [y[i] for i in test]


def _shuffled_parts(n: int, test_size: float, seed: int) -> tuple[list[int], list[int]]:
    from random import Random  # slow to import, and needed nowhere else

    share = min(1, checked_option(test_size, "test_size"))
    kept = n - math.ceil(round(share * n, 6))  # in floats, 0.07 × 100 is just over 7
    if not 0 < kept < n:
        raise DataError(
            f"test_size={test_size} leaves one part of {n} rows empty. Give a share such as 0.25."
        )
    draw = Random(seed).random  # unlike shuffle, it gives the same numbers in every Python
    order = sorted(range(n), key=lambda _: draw())
    return order[:kept], order[kept:]
