"""Checks on values and options.

>>> checked_numbers([1, 2.5, None], "y")
Traceback (most recent call last):
tinyreg.errors.DataError: y, row 3 (index 2): None is not a number. Fill it in or drop the row.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..errors import DataError, ShapeError, Wording
from ..textbook.vectors import Number, Rows, Vector
from .foreign import Float16, Float32, named_columns, plain

Where = Callable[[str, int], str]  # where("column 'x'", 2) is "column 'x', row 3 (index 2)"
Check = Callable[[Vector, str, Where], Vector]  # it returns the checked column, or raises an error


def rows_from(start: int) -> Where:
    """Describe the rows of a block that begins at this index, counting both from 1 and from 0."""
    return lambda what, i: f"{what}, row {start + i + 1} (index {start + i})"


FROM_THE_TOP = rows_from(0)
FLOATS_AND_INTS = {int, float, Float32, Float16}


def is_sequence(value: object) -> bool:
    """True if it holds values in an order. Text, sets and dicts do not count."""
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Set, Mapping))


def iterate(values: Any, what: str) -> Iterator[Any]:
    """The items of a sequence, in order."""
    if is_sequence(values) and named_columns(values) is not None:  # a table might yield its names
        raise ShapeError(f"{what} must be a sequence, not a table. Give one column, or a Matrix().")
    items: Iterable[Any] = plain(values)
    if not is_sequence(items):
        raise ShapeError(f"{what} must be a sequence, such as a list, not {reprlib.repr(items)}.")
    return iter(items)


def as_number(value: Any) -> Number | None:
    """The value as a finite int, float or Fraction, or None if it is not a finite number."""
    value = plain(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    # Written out as a fraction, Decimal("1e999999999") would fill the memory.
    if isinstance(value, Decimal) and not (value.is_finite() and abs(value.adjusted()) < 1000):
        return None
    try:
        return Fraction(*value.as_integer_ratio())  # Fractions, Decimals and numpy's longdouble
    except (AttributeError, OverflowError, ValueError):
        return None


def checked_numbers(values: Vector, what: str, where: Where = FROM_THE_TOP) -> Vector:
    """A column as finite ints, floats and Fractions."""
    if _are_finite(values):
        return values
    numbers = [as_number(value) for value in values]
    for index, number in enumerate(numbers):
        if number is None:
            raise _not_a_number(plain(values[index]), where(what, index))
    return numbers


def _are_finite(values: Vector) -> bool:
    """A quick test for the usual column. One NaN or infinity would make the sum not finite."""
    types = set(map(type, values))
    with suppress(OverflowError):
        return types <= {int, Fraction} or (types <= FLOATS_AND_INTS and math.isfinite(sum(values)))
    return False


def _not_a_number(value: object, where: str) -> DataError | ShapeError:
    found = f"{where}: {reprlib.repr(value)}"
    if is_sequence(value):
        return ShapeError(f"{found} is a sequence. Put one number there, or rows in a Matrix().")
    if isinstance(value, str):
        return DataError(f"{found} is text. Convert it with float(), or categories with one_hot().")
    if isinstance(value, (float, Decimal)):
        return DataError(f"{found} is not a finite number. Correct it or drop the row.")
    if hasattr(value, "isoformat") or hasattr(value, "total_seconds"):
        return DataError(f"{found} is a date or a time. Convert it to a number, such as days.")
    return DataError(f"{found} is not a number. Fill it in or drop the row.")


def checked_labels(values: Vector, what: str, where: Where = FROM_THE_TOP) -> Vector:
    """A column of labels: any hashable values, but none of them missing."""
    if set(map(type, values)) <= {str, int, bool}:
        return values
    labels = list(map(plain, values))
    for index, label in enumerate(labels):
        with suppress(TypeError):  # a list has no hash
            hash(label)
            if label is not None and not _is_nan(label):
                continue
        problem = f"{where(what, index)}: {reprlib.repr(label)} cannot be a label."
        raise DataError(problem, ["put a name or a number there, or drop the row"])
    return labels


def missing_indices(values: Vector) -> list[int]:
    """The indices at which a column has None, NaN or empty text."""
    with suppress(TypeError, ArithmeticError):  # quick test: one NaN makes the sum NaN
        if not _is_nan(sum(values)):
            return []
    types = set(map(type, values))
    if types <= {str, datetime} and "" not in values:  # quick test for labels and dates
        return []
    if not types <= {int, float, str, type(None)}:
        values = [None if _is_nan(value) else value for value in values]
    return [i for i, value in enumerate(values) if value is None or value == "" or value != value]


def _is_nan(value: Any) -> bool:
    """NaN is not equal to itself. The NA of pandas raises an error when it is compared."""
    try:
        return bool(value != value)
    except (TypeError, ValueError, ArithmeticError):
        return True


def columns_of(rows: Rows, width: int, what: str, start: int = 0) -> Rows:
    """The columns of rows that must each hold `width` values."""
    where = rows_from(start)
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [list(iterate(row, f"{where(what, i)},")) for i, row in enumerate(rows)]
    if set(map(len, rows)) != {width}:
        index, row = next(pair for pair in enumerate(rows) if len(pair[1]) != width)
        problem = f"{where(what, index)}: its length is {len(row)}, but the first row's is {width}."
        raise ShapeError(problem, ["give every row the same number of values"])
    return list(zip(*rows))


def checked_option(value: Any, name: str, *, positive: bool = False) -> Number:
    """An option that must be a number from 0 up, or above 0 if `positive`."""
    number = as_number(value)
    if number is None or number < 0 or (positive and number == 0):
        wanted = "above 0" if positive else "from 0 up"
        raise bad_option(name, value, f"a number {wanted}")
    return number


def checked_count(value: Any, name: str, least: int = 0, most: float = math.inf) -> int:
    """An option that must be a whole number."""
    count = plain(value)
    if type(count) is not int or not least <= count <= most:
        wanted = f"from {least} to {most}" if most < math.inf else f"from {least} up"
        raise bad_option(name, value, f"an integer {wanted}")
    return count


def checked_level(value: Any) -> Number:
    """The confidence level of an interval."""
    level = as_number(value)
    if level is None or not 0 < level < 1:
        raise bad_option("level", value, "a chance between 0 and 1, such as 0.95")
    return level


def checked_flag(value: Any, name: str) -> bool:
    """An option that must be True or False."""
    if not isinstance(plain(value), bool):
        raise bad_option(name, value, "True or False")
    return bool(value)


def bad_option(name: str, value: object, wanted: str) -> DataError:
    """The error for an option's value, worded for Python and for the command line."""
    complaint = f"={reprlib.repr(value)} cannot be used. Give {wanted}."
    return DataError(Wording(name + complaint, "--" + name.replace("_", "-") + complaint))
