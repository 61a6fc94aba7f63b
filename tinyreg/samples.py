"""How does what a caller passes become checked numbers? All forms of X and y meet here.

X is rows, a flat sequence (one feature), a Matrix, or named columns. It comes out as columns,
a block of rows at a time, so that a generator of any length passes through in constant memory.

>>> header, blocks = read_samples({"size": [1, 2], "age": [30, 40]}, [5, 7])
>>> header.names, next(blocks)
(('size', 'age'), Block(columns=[[1, 2], [30, 40]], y=[5, 7], weights=None))
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain, compress, count, islice
from typing import Any, NamedTuple, Optional

from .checks import checked_numbers, columns_of, is_sequence, iterate, plain, row_label
from .errors import DataError, ShapeError, listing
from .vectors import Rows, Vector

BLOCK_ROWS = 1000

Data = Any  # X, y or weights, in any of the forms above
Check = Callable[[Vector, str, int], Vector]  # given a column, its name and its first row's index


class Header(NamedTuple):
    """The names of X's columns, and whether the caller chose them."""

    names: tuple[str, ...]
    named: bool


class Block(NamedTuple):
    """Some rows of X, as columns, with their y and their weights."""

    columns: Rows
    y: Vector
    weights: Optional[Vector]


def read_samples(
    X: Data, y: Data, weights: Data = None, check_y: Check = checked_numbers
) -> tuple[Header, Iterator[Block]]:
    """X, y and the weights, checked. Rows of weight zero play no part, and are left out."""
    header, blocks = read_cells(X)
    targets = _flat(y, "y")
    given = None if weights is None else _flat(weights, "weights")

    def checked_blocks() -> Iterator[Block]:
        start = 0
        for columns in checked_columns(header.names, blocks):
            size = len(columns[0])
            y = check_y(_take(targets, "y", size, start), "y", start)
            if given is None:
                yield Block(columns, y, None)
            else:
                yield _weighted(columns, y, _take(given, "weights", size, start), start)
            start += size
        _take(targets, "y", 0, start)
        _take(given or iter(()), "weights", 0, start)

    return header, checked_blocks()


def read_all(
    X: Data, y: Data, weights: Data = None, check_y: Check = checked_numbers
) -> tuple[Header, Block]:
    """All the rows as one block, for work that must go over them again and again."""
    header, blocks = read_samples(X, y, weights, check_y)
    columns, targets, given = zip(*blocks)
    all_y = list(chain(*targets))
    require_rows(len(all_y))
    return header, Block(_joined(columns), all_y, None if weights is None else list(chain(*given)))


def require_rows(rows: int) -> None:
    """Refuse a fit to which the weights have left no rows."""
    if not rows:
        raise DataError("all the weights are zero. Give at least one row a weight above 0.")


def read_column(values: Data, what: str, check: Check = checked_numbers) -> Vector:
    """A flat sequence, or a single column, whole."""
    column = _unwrapped(list(_flat(values, what)), what, 0)
    if not column:
        raise ShapeError(f"{what} is empty. Give it at least one value.")
    return check(column, what, 0)


def read_cells(X: Data, model: Optional[Header] = None) -> tuple[Header, Iterator[Rows]]:
    """X's header, and its blocks of unchecked columns: only those of `model`, if it is given."""
    named = named_columns(X)
    if named is None:
        header, blocks = _read_rows(X)
    else:
        by_name = model and (model.named or named.keys() >= set(model.names))
        names = model.names if model and by_name else tuple(named)
        header, blocks = Header(names, True), _read_named(named, names)
    first = next(blocks, None)
    if not first:
        raise ShapeError("X is empty. Give it at least one row and one column.")
    if model and len(header.names) != len(model.names):
        raise ShapeError(
            f"the model has {len(model.names)} feature(s), but X has {len(header.names)}. "
            "A flat sequence is one feature; pass a single row as [[a, b, ...]]."
        )
    return header, chain([first], blocks)


def read_whole(X: Data) -> tuple[Header, Rows]:
    """X's header and its unchecked columns, whole."""
    header, blocks = read_cells(X)
    return header, _joined(blocks)


def _joined(blocks: Iterable[Rows]) -> Rows:
    return [list(chain(*parts)) for parts in zip(*blocks)]


def checked_columns(names: Sequence[str], blocks: Iterator[Rows]) -> Iterator[Rows]:
    """The same blocks, once every cell is known to be a number."""
    for start, columns in zip(count(0, BLOCK_ROWS), blocks):
        yield [checked_numbers(c, f"column {name!r}", start) for name, c in zip(names, columns)]


def named_columns(X: Data) -> Optional[dict[str, Data]]:
    """The columns of a dict or a data frame by name, or None if X is neither."""
    if not (isinstance(X, Mapping) or (hasattr(X, "columns") and hasattr(X, "items"))):
        return None
    columns = {}
    for name, column in X.items():
        if str(name) in columns:
            raise DataError(f"two columns are named {str(name)!r}. Rename one of them.")
        columns[str(name)] = column
    return columns


def _read_rows(X: Data) -> tuple[Header, Iterator[Rows]]:
    rows = iterate(X, "X")
    first = plain(next(rows, ()))
    if isinstance(first, Mapping):
        raise ShapeError("X holds one dict per row. Pass one dict of columns: {name: values}.")
    if not is_sequence(first):
        return Header(("x",), False), ([batch] for batch in _batches(chain([first], rows)))
    first = list(first)
    names = ("x",) if len(first) == 1 else tuple(f"x{j + 1}" for j in range(len(first)))
    batches = zip(count(0, BLOCK_ROWS), _batches(chain([first], rows)))
    return Header(names, False), (columns_of(b, len(first), "X", start) for start, b in batches)


def _batches(items: Iterator[Any]) -> Iterator[Vector]:
    while batch := list(islice(items, BLOCK_ROWS)):
        yield batch


def _read_named(columns: dict[str, Data], names: Sequence[str]) -> Iterator[Rows]:
    if missing := [repr(name) for name in names if name not in columns]:
        raise ShapeError(
            f"X has no column {listing(missing)}. Add it under that name. "
            "If it comes from one_hot(), pass the same levels=... for every set of rows."
        )
    sources = [iterate(columns[name], f"column {name!r}") for name in names]
    for start in count(0, BLOCK_ROWS):
        block = [list(islice(source, BLOCK_ROWS)) for source in sources]
        if not any(block):
            return
        for name, column in zip(names, block):
            if len(column) != len(block[0]):
                raise ShapeError(
                    f"columns {names[0]!r} and {name!r} differ in length: one ends after "
                    f"{start + min(len(column), len(block[0]))} rows. Give them the same length."
                )
        yield block


def _flat(values: Data, what: str) -> Iterator[Any]:
    named = named_columns(values)
    if named is not None and len(named) != 1:
        raise ShapeError(f"{what} has {len(named)} columns. Pass just one.")
    return iterate(named.popitem()[1] if named else values, what)


def _unwrapped(values: Vector, what: str, start: int) -> Vector:
    """[[1], [2]] as [1, 2]."""
    first = plain(values[0]) if values else None
    if is_sequence(first) and isinstance(first, Sized) and len(first) == 1:
        return columns_of(values, 1, what, start)[0]
    return values


def _take(values: Iterator[Any], what: str, size: int, start: int) -> Vector:
    """The next `size` values. A size of 0 means that X has ended, and so must they."""
    taken = list(islice(values, size or 1))
    if len(taken) != size:
        lengths = (
            f"{what} ends after {start + len(taken)} rows, but X goes on"
            if size
            else f"X ends after {start} rows, but {what} goes on"
        )
        raise ShapeError(f"X and {what} differ in length: {lengths}. Give one value for each row.")
    return _unwrapped(taken, what, start)


def _weighted(columns: Rows, y: Vector, weights: Vector, start: int) -> Block:
    weights = checked_numbers(weights, "weights", start)
    if (least := min(weights)) < 0:
        where = row_label(start + weights.index(least))
        raise DataError(f"weights, {where}: {least} is negative. Give weights from 0 up.")
    *kept, y, weights = (list(compress(column, weights)) for column in [*columns, y, weights])
    return Block(kept, y, weights)
