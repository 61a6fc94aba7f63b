"""X, y and the weights, checked and paired row by row.

>>> samples = read_all({"size": [1, 2], "age": [30, 40]}, [5, 7])
>>> samples.header.names, samples.columns, samples.y
(('size', 'age'), [[1, 2], [30, 40]], [5, 7])
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import islice
from typing import Any, NamedTuple

from ..errors import DataError, ShapeError
from ..textbook.vectors import Rows, Vector
from .blocks import Header, joined, read_blocks
from .checks import Check, Where, checked_numbers, columns_of, is_sequence, iterate, rows_from
from .foreign import named_columns, plain, require_aligned

Data = Any  # X, y or weights, of any type that a caller may pass


class Samples(NamedTuple):
    """Some checked rows of X, as columns, with their y and their weights."""

    header: Header
    columns: Rows
    rows: Sequence[int]  # the index of each row in the caller's data
    y: Vector = ()  # rows to predict have none
    weights: Vector | None = None

    def take(self, indices: Sequence[int]) -> Samples:
        """Only the rows at these indices."""

        def part(column: Vector) -> Vector:
            return [column[i] for i in indices] if column else column

        columns = list(map(part, self.columns))
        weights = self.weights and part(self.weights)
        return Samples(self.header, columns, part(self.rows), part(self.y), weights)


def read_features(X: Data, model: Header | None = None) -> Iterator[Samples]:
    """The checked rows of X, a block at a time. Given a model's header, only its columns."""
    header, blocks = read_blocks(X, model)
    for block in blocks:
        columns = [block.checked(name, checked_numbers) for name in header.names]
        yield Samples(header, columns, block.rows)


def read_samples(
    X: Data, y: Data, weights: Data, check_y: Check = checked_numbers, model: Header | None = None
) -> Iterator[Samples]:
    """The checked rows of X with their y and their weights, a block at a time."""
    require_aligned(X=X, y=y, weights=weights)
    pairs = paired_with(read_features(X, model), y, "y")
    blocks = (b._replace(y=check_y(part, "y", rows_from(b.rows[0]))) for b, part in pairs)
    if weights is None:
        return blocks
    pairs = paired_with(blocks, weights, "weights")
    return (weighted(block, part, "weights", rows_from(block.rows[0])) for block, part in pairs)


def read_all(X: Data, y: Data, weights: Data = None, check_y: Check = checked_numbers) -> Samples:
    """All the rows as one block, for work that needs many passes."""
    return as_one(read_samples(X, y, weights, check_y))


def paired_with(blocks: Iterable[Any], values: Data, what: str) -> Iterator[tuple[Any, Vector]]:
    """Each block, with the values that belong to its rows. The lengths must match."""
    items, start = _flat(values, what), 0
    for block in blocks:
        part = list(islice(items, len(block.rows)))
        if len(part) < len(block.rows):
            raise _unequal(what, f"{what} ends after {start + len(part)} rows, but X goes on")
        yield block, _unwrapped(part, what, start)
        start += len(part)
    if list(islice(items, 1)):
        raise _unequal(what, f"X ends after {start} rows, but {what} goes on")


def _unequal(what: str, lengths: str) -> ShapeError:
    return ShapeError(f"X and {what} differ in length: {lengths}. Give one value for each row.")


def weighted(block: Samples, weights: Vector, what: str, where: Where) -> Samples:
    """The block with these weights. Rows of weight zero play no part, and are left out."""
    weights = checked_numbers(weights, what, where)
    least = min(weights)
    # A row to predict has no y. Its future y has the variance σ²/weight, so 0 is refused.
    if least < 0 or (least == 0 and not block.y):
        place, allowed = where(what, weights.index(least)), "from 0 up" if block.y else "above 0"
        fault = "negative" if least else "zero"
        raise DataError(f"{place}: {least} is {fault}. Give weights {allowed}.")
    block = block._replace(weights=weights)
    return block if least else block.take([i for i, weight in enumerate(weights) if weight])


def as_one(blocks: Iterable[Samples]) -> Samples:
    """The blocks joined into one."""
    kept = list(blocks)
    if len(kept) == 1 and kept[0].rows:
        return kept[0]
    *columns, rows, y, weights = joined([*b.columns, b.rows, b.y, b.weights or []] for b in kept)
    require_rows(len(rows))
    return Samples(kept[0].header, columns, rows, y, weights or None)


def require_rows(rows: int) -> None:
    """Refuse a fit that has no rows because every weight is zero."""
    if not rows:
        raise DataError("all the weights are zero. Give at least one row a weight above 0.")


def read_column(values: Data, what: str, check: Check = checked_numbers) -> Vector:
    """All the checked values of a flat sequence, or of a single column."""
    column = list(_flat(values, what))
    if not column:
        raise ShapeError(f"{what} is empty. Give it at least one value.")
    return check(_unwrapped(column, what, 0), what, rows_from(0))


def require_same_length(first: str, a: Sized, second: str, b: Sized) -> None:
    """Refuse two columns that cannot be paired."""
    if len(a) != len(b):
        problem = f"{first} has {len(a)} rows, but {second} has {len(b)}."
        raise ShapeError(problem, ["give one value for each row"])


def _flat(values: Data, what: str) -> Iterator[Any]:
    named = named_columns(values)
    if named is not None and len(named) != 1:
        raise ShapeError(f"{what} has {len(named)} columns. Pass just one.")
    return iterate(named.popitem()[1] if named else values, what)


def _unwrapped(values: Vector, what: str, start: int) -> Vector:
    """[[1], [2]] as [1, 2]."""
    first = plain(values[0])
    if is_sequence(first) and isinstance(first, Sized) and len(first) == 1:
        return columns_of(values, 1, what, start)[0]
    return values
