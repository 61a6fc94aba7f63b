"""Arrays and data frames, read without importing numpy, pandas, polars or pyarrow.

Each is known by what it offers. Here is an array from the standard library:

>>> from array import array
>>> plain(array("i", [1, 2]))
[1, 2]
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..errors import DataError
from ..textbook.matrix import Matrix
from ..textbook.vectors import Vector


class Float32(float):
    """A float that came with only 24 bits. Its type remembers how coarsely it was rounded."""

    __slots__ = ()


class Float16(float):
    """A float that came with only 11 bits."""

    __slots__ = ()


BUILT_IN = {int, float, Fraction, Decimal, str, list, tuple, type(None)}  # these need no converting

# Under the names that numpy, pandas, polars, pyarrow and the array module give them.
NARROW_FLOATS: dict[str, type] = {
    **dict.fromkeys(["float32", "float", "f"], Float32),
    **dict.fromkeys(["float16", "halffloat"], Float16),
}


def plain(value: Any) -> Any:
    """An array, a scalar of an array or a Matrix as Python's own values. All else stays."""
    if type(value) in BUILT_IN:
        return value
    if isinstance(value, Matrix):
        return value.rows
    converters = [name for name in ("tolist", "to_list", "to_pylist") if hasattr(value, name)]
    if not converters:
        return value
    kind = type_name(value)
    if kind.startswith(("datetime64", "timedelta64")) and hasattr(value, "flat"):
        # Python's times end at microseconds, so numpy would hand over finer ones as bare integers.
        value = value.astype(kind.partition("[")[0] + "[us]")
    values = getattr(value, converters[0])()
    return _marked(values, NARROW_FLOATS[kind]) if kind in NARROW_FLOATS else values


def type_name(array: Any) -> str:
    """What an array says that it holds, such as "float32". For a list, that is ""."""
    names = (getattr(array, name) for name in ("dtype", "type", "typecode") if hasattr(array, name))
    kind = next(names, "")
    return str(getattr(kind, "name", kind)).lower().removesuffix("[pyarrow]")


def as_coarse_as(operands: Iterable[Vector], values: Vector) -> Vector:
    """Values that were computed from these columns, marked as the narrowest of them is."""
    kinds = {type(column[0]) for column in operands}
    narrow = [kind for kind in (Float16, Float32) if kind in kinds]
    return list(map(narrow[0], values)) if narrow else values


def _marked(values: Any, kind: type) -> Any:
    if isinstance(values, list):
        return [kind(v) if type(v) is float else _marked(v, kind) for v in values]
    return kind(values) if isinstance(values, float) else values


def named_columns(X: Any) -> dict[str, Any] | None:
    """The columns of a dict or of any table that names its columns, or None if X is neither."""
    if type(X) in BUILT_IN:
        return None
    if isinstance(X, Mapping) or (hasattr(X, "columns") and hasattr(X, "items")):
        pairs = X.items()
    elif (names := _column_names(X)) is not None:
        pairs = ((name, X[name]) for name in names)
    else:
        return None
    columns = {}
    for name, column in pairs:
        if str(name) in columns:
            raise DataError(f"two columns are named {str(name)!r}. Rename one of them.")
        columns[str(name)] = column
    return columns


def _column_names(X: Any) -> Any:
    """As pyarrow, polars or a numpy array of records gives them."""
    if hasattr(type(X), "column_names"):
        return X.column_names
    if hasattr(type(X), "columns"):
        return X.columns
    return getattr(getattr(X, "dtype", None), "names", None)


def declared_levels(column: Any) -> Vector:
    """The order that a column declares for its levels, if it does."""
    return ()
