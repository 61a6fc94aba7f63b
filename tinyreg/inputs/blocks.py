"""X of any type, as blocks of unchecked columns.

X is rows, a flat sequence (one feature), named columns, or one dict for each row. It comes out a
block of rows at a time, so that a generator of any length passes through in constant memory.

>>> header, blocks = read_blocks([{"size": 1, "age": 30}, {"size": 2, "age": 40}])
>>> next(blocks).columns
{'size': [1, 2], 'age': [30, 40]}
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count, islice, starmap
from typing import Any, NamedTuple

from ..errors import ShapeError, listing
from ..textbook.vectors import Rows, Vector
from .checks import Check, Where, checked_numbers, columns_of, is_sequence, iterate, rows_from
from .foreign import field_names, named_columns, plain, require_aligned

BLOCK_ROWS = 1000


class Header(NamedTuple):
    """The names of X's columns, and whether the caller chose them."""

    names: tuple[str, ...]
    named: bool


class Block(NamedTuple):
    """Some rows of named, unchecked values. A missing value is None, NaN or empty text."""

    columns: Mapping[str, Vector]
    rows: Sequence[int]  # the index of each row in the data
    where: Where  # describes where a row came from, for errors
    written: Vector = ()  # for a file: the cells of each row, as they are written there

    def checked(self, name: str, check: Check) -> Vector:
        """One column, once it has passed a check."""
        return check(self.columns[name], f"column {name!r}", self.where)

    def only(self, wanted: Sequence[bool]) -> Block:
        """The block with only the rows for which `wanted` is true."""
        columns = {name: list(compress(column, wanted)) for name, column in self.columns.items()}
        rows, written = list(compress(self.rows, wanted)), list(compress(self.written, wanted))
        indices = list(compress(count(), wanted))
        return Block(columns, rows, lambda what, i: self.where(what, indices[i]), written)


def read_blocks(X: Any, model: Header | None = None) -> tuple[Header, Iterator[Block]]:
    """X's header and its blocks. Given a model's header, only that model's columns are read."""
    header, parts = _read(X, model)
    first = next(parts, None)
    if not first:
        raise ShapeError("X is empty. Give it at least one row and one column.")
    if model and len(header.names) != len(model.names):
        problem = f"the model has {len(model.names)} feature(s), but X has {len(header.names)}."
        advice = "a list of numbers is one feature; pass a single row as [[a, b, ...]]"
        raise ShapeError(problem, [advice])
    header = model or header
    return header, _numbered(header.names, chain([first], parts))


def _numbered(names: Sequence[str], parts: Iterable[Rows]) -> Iterator[Block]:
    for start, columns in zip(count(0, BLOCK_ROWS), parts):
        rows = range(start, start + len(columns[0]))
        yield Block(dict(zip(names, columns)), rows, rows_from(start))


def read_whole(X: Any) -> tuple[Header, Rows]:
    """X's header and its columns, whole."""
    header, blocks = read_blocks(X)
    return header, joined(block.columns.values() for block in blocks)


def joined(blocks: Iterable[Iterable[Vector]]) -> list[list[Any]]:
    """Whole columns, made by joining the blocks in order."""
    return [list(chain(*parts)) for parts in zip(*blocks)]


def read_matrix(rows: Any) -> Rows:
    """The checked columns of a matrix, from its rows or from named columns."""
    is_named = named_columns(rows) is not None
    rows = rows if is_named else list(iterate(rows, "a matrix"))
    if is_named or (rows and isinstance(rows[0], Mapping)):
        _, columns = read_whole(rows)
    elif rows and (first := list(iterate(rows[0], "each row of a matrix"))):
        columns = columns_of([first, *rows[1:]], len(first), "X", 0)
    else:
        raise ShapeError("the matrix is empty. Give it at least one row and one column.")
    return [checked_numbers(column, f"column {j}") for j, column in enumerate(columns, 1)]


def _read(X: Any, model: Header | None) -> tuple[Header, Iterator[Rows]]:
    """X's header, and for each block a list of its columns."""
    if (columns := named_columns(X)) is not None:
        names = _wanted(columns, model)
        return Header(names, True), _from_columns({name: columns[name] for name in names})
    if model and (fields := field_names(X)) and set(model.names) <= set(fields):  # a single row
        X = [X]
    rows = iterate(X, "X")
    first = next(rows, ())
    if field_names(first):
        rows, first = map(_as_dict, rows), _as_dict(first)
    if isinstance(first, Mapping):
        return _from_dicts(chain([first], rows), model)
    first = plain(first)
    if not is_sequence(first):
        return Header(("x",), False), ([batch] for _, batch in _batches(chain([first], rows)))
    first = list(first)
    names = ("x",) if len(first) == 1 else tuple(f"x{j + 1}" for j in range(len(first)))
    batches = _batches(chain([first], rows))
    return Header(names, False), (columns_of(b, len(first), "X", start) for start, b in batches)


def _wanted(present: Mapping[str, Any], model: Header | None) -> tuple[str, ...]:
    """The names of the columns to read: all for a fit, or those that the model needs."""
    if model is None:
        return tuple(present)
    missing = [repr(name) for name in model.names if name not in present]
    if missing and model.named:
        advice = "if it comes from one_hot(), pass the same levels=... for every set of rows"
        raise ShapeError(f"X has no column {listing(missing)}. Add it under that name.", [advice])
    return tuple(present) if missing else model.names


def _batches(items: Iterator[Any]) -> Iterator[tuple[int, Vector]]:
    """Lists of up to BLOCK_ROWS items, each with the index of its first item."""
    for start in count(0, BLOCK_ROWS):
        if not (batch := list(islice(items, BLOCK_ROWS))):
            return
        yield start, batch


def _as_dict(row: Any) -> Any:
    names = field_names(row)
    return dict(zip(names, row)) if names else row


def _from_dicts(rows: Iterator[Any], model: Header | None) -> tuple[Header, Iterator[Rows]]:
    """The columns are the keys in the first block. A key that a row lacks is a missing value."""
    batches = _batches(rows)
    _, first = next(batches)
    keys = {str(key): key for row in first if isinstance(row, Mapping) for key in row}
    names, known = _wanted(keys, model), set(keys.values())

    def columns(start: int, batch: Vector) -> Rows:
        for i, row in enumerate(batch):
            if not isinstance(row, Mapping) or not (model or row.keys() <= known):
                where = rows_from(start)("X", i)
                raise ShapeError(f"{where} differs from the first. Give every row the same keys.")
        return [[row.get(keys[name]) for row in batch] for name in names]

    return Header(names, True), starmap(columns, chain([(0, first)], batches))


def _from_columns(columns: dict[str, Any]) -> Iterator[Rows]:
    require_aligned(**{f"column {name!r}": column for name, column in columns.items()})
    names = list(columns)
    sources = [iterate(column, f"column {name!r}") for name, column in columns.items()]
    for start in count(0, BLOCK_ROWS):
        block = [list(islice(source, BLOCK_ROWS)) for source in sources]
        if not any(block):
            return
        for name, column in zip(names, block):
            if len(column) != len(block[0]):
                rows = start + min(len(column), len(block[0]))
                problem = f"columns {names[0]!r} and {name!r} differ in length: one ends after"
                raise ShapeError(f"{problem} {rows} rows.", ["give them the same length"])
        yield block
