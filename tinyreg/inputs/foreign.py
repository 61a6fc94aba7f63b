"""Arrays and data frames, read without importing numpy, pandas, polars or pyarrow.

Each is recognised by its attributes. Here is an array from the standard library:

>>> from array import array
>>> plain(array("i", [1, 2]))
[1, 2]
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..errors import DataError
from ..textbook.matrix import Matrix
from ..textbook.vectors import Vector


class Float32(float):
    """A value from a 32-bit float. Its type tells the fit how much it may have been rounded."""

    __slots__ = ()


class Float16(float):
    """A value from a 16-bit float."""

    __slots__ = ()


BUILT_IN = {int, float, Fraction, Decimal, str, list, tuple, type(None)}  # these need no converting

# The keys are the names that numpy, pandas, polars, pyarrow and the array module give them.
NARROW_FLOATS: dict[str, type] = {
    **dict.fromkeys(["float32", "float", "f"], Float32),
    **dict.fromkeys(["float16", "halffloat"], Float16),
}


def plain(value: Any) -> Any:
    """An array, a value from an array or a Matrix, as plain Python values. All else stays."""
    if type(value) in BUILT_IN:
        return value
    if isinstance(value, Matrix):
        return value.rows
    converters = [name for name in ("tolist", "to_list", "to_pylist") if hasattr(value, name)]
    if not converters:
        return value
    data_type = type_name(value)
    if data_type.startswith(("datetime64", "timedelta64")) and hasattr(value, "flat"):
        # Python's times end at microseconds, so numpy would return finer times as integers.
        value = value.astype(data_type.partition("[")[0] + "[us]")
    values = getattr(value, converters[0])()
    return _as_narrow(values, NARROW_FLOATS[data_type]) if data_type in NARROW_FLOATS else values


def type_name(array: Any) -> str:
    """The name of the type of an array's values, such as "float32". For a list it is ""."""
    data_type = _type_of(array)
    name = str(getattr(data_type, "name", data_type)).lower()
    return name.removesuffix("[pyarrow]").partition("(")[0]


def _type_of(array: Any) -> Any:
    names = [name for name in ("dtype", "type", "typecode") if hasattr(array, name)]
    return getattr(array, names[0]) if names else ""


def as_coarse_as(operands: Iterable[Vector], values: Vector) -> Vector:
    """Values that were computed from these columns, in the least precise type among them."""
    types = {type(column[0]) for column in operands}
    narrow = [data_type for data_type in (Float16, Float32) if data_type in types]
    return list(map(narrow[0], values)) if narrow else values


def _as_narrow(values: Any, data_type: type) -> Any:
    if isinstance(values, list):
        return [data_type(v) if type(v) is float else _as_narrow(v, data_type) for v in values]
    return data_type(values) if isinstance(values, float) else values


def named_columns(X: Any) -> dict[str, Any] | None:
    """The columns of a dict or of any table that names its columns, or None if X is neither."""
    if type(X) in BUILT_IN:
        return None
    if hasattr(type(X), "collect"):  # as polars' LazyFrame has
        raise DataError(f"a {type(X).__name__} holds no rows yet. Call its .collect() first.")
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


def field_names(row: Any) -> Vector | None:
    """The names in a named tuple, a numpy record, an sqlite3.Row or a row of a pandas frame."""
    if type(row) in BUILT_IN or isinstance(row, Mapping):
        return None
    names = getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", None)
    names = list(names or (row.keys() if hasattr(row, "keys") else ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def _column_names(X: Any) -> Any:
    """The names in a pyarrow table, a polars frame or a numpy array of records. Otherwise None."""
    if hasattr(type(X), "column_names"):
        return X.column_names
    if hasattr(type(X), "columns"):
        return X.columns
    return getattr(getattr(X, "dtype", None), "names", None)


def declared_levels(column: Any) -> Vector:
    """The order of a pandas Categorical, a polars Enum or an ordered Arrow dictionary."""
    data_type = _type_of(column)
    if type_name(column) in ("category", "enum"):
        return list(plain(data_type.categories))
    if not getattr(getattr(data_type, "pyarrow_dtype", data_type), "ordered", False):
        return ()
    array = getattr(column, "array", None)  # a pandas column may hold an Arrow array
    column = column if array is None else array.__arrow_array__()
    chunks = getattr(column, "chunks", [column])
    return [level for chunk in chunks for level in plain(chunk.dictionary)]


def is_categorical(column: Any) -> bool:
    """True if the column's type declares it to be a category, whatever its values are."""
    return type_name(column).startswith(("categor", "enum", "dictionary"))


# pandas gives each row a label. We pair rows by position, so their labels must not disagree.


class WithRowLabels(list[Any]):
    """A list that was made from a pandas object, and remembers that object's row labels."""

    labels: Any


def row_labels_of(values: Any) -> Any:
    """The row labels of a pandas object, or of the first column that has some. Otherwise None."""
    if type(values) in BUILT_IN or isinstance(values, WithRowLabels):
        return getattr(values, "labels", None)
    if isinstance(values, Mapping):
        of_columns = map(row_labels_of, values.values())
        return next((labels for labels in of_columns if labels is not None), None)
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def labelled_like(source: Any, values: Vector) -> Vector:
    """The values, with the row labels of their source if it has any."""
    labels = row_labels_of(source)
    if labels is None:
        return values
    labelled = WithRowLabels(values)
    labelled.labels = labels
    return labelled


def require_aligned(**given: Any) -> None:
    """Refuse row labels that differ, since pairing by label would give another fit."""
    seen: dict[str, Any] = {}
    for what, values in given.items():
        labels = row_labels_of(values)
        if labels is None or any(map(labels.equals, seen.values())):
            continue
        for other in seen:
            if difference := _difference(list(labels), list(seen[other])):
                remedies = "align them, as in y.loc[X.index]", "use .to_numpy() to pair by position"
                raise DataError(f"{other} and {what} have {difference}.", remedies)
        seen[what] = labels


def _difference(ours: list[Any], theirs: list[Any]) -> str:
    """How two lists of row labels differ, or "" if they match.

    The default labels 0, 1, 2, … match any labels, except the same numbers in another order.
    """
    if ours == theirs:
        return ""
    if Counter(ours) == Counter(theirs):
        return "the same row labels in different orders"
    return "" if list(range(len(ours))) in (ours, theirs) else "different row labels"
