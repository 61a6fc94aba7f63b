"""Holding rows out, to see how well a model does on rows that it was not fitted to.

>>> X_train, X_test, y_train, y_test = train_test_split([1, 2, 3, 4], [10, 20, 30, 40])
>>> X_test, y_test
([1], [10])
"""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from ..errors import DataError
from .blocks import read_whole
from .checks import checked_count, checked_option, iterate
from .foreign import named_columns, plain, require_aligned
from .samples import Data, read_column, require_same_length


def train_test_split(
    X: Data, y: Data, test_size: float = 0.25, seed: int = 0
) -> tuple[Any, Any, Any, Any]:
    """X_train, X_test, y_train, y_test: the rows shuffled, and a share of them held out."""
    require_aligned(X=X, y=y)
    given, names = X, tuple[str, ...]()
    if named_columns(X) is not None:
        (names, _), columns = read_whole(X)
        X = zip(*columns)
    rows = list(map(plain, iterate(X, "X")))
    y = read_column(y, "y", check=lambda values, what, where: values)
    require_same_length("X", rows, "y", y)

    def part_of_X(indices: Sequence[int]) -> Any:
        if isinstance(given, dict) and hasattr(given, "take"):  # a Table stays one
            return given.take(indices)
        part = [rows[i] for i in indices]
        return dict(zip(names, map(list, zip(*part)))) if names else part

    order, kept = shuffled(len(rows), seed), _rows_to_keep(len(rows), test_size)
    train, test = order[:kept], order[kept:]
    return part_of_X(train), part_of_X(test), [y[i] for i in train], [y[i] for i in test]


def shuffled(n: int, seed: int) -> list[int]:
    """The numbers from 0 to n − 1 in a random order, which is the same in every Python version."""
    draw = Random(checked_count(seed, "seed")).random
    return sorted(range(n), key=lambda _: draw())


def _rows_to_keep(n: int, test_size: float) -> int:
    share = min(1, checked_option(test_size, "test_size"))
    kept: int = n - math.ceil(round(share * n, 6))  # in floats, 0.07 × 100 is just over 7
    if not 0 < kept < n:
        problem = f"test_size={test_size} leaves one part of {n} rows empty."
        raise DataError(problem, ["give a share such as 0.25"])
    return kept
