"""New columns, which let a straight line follow a curve or a category.

The textbook's `powers` rounds each power of a float, and a high degree magnifies that. Here powers
are exact.

>>> polynomial_features([2, 3], degree=3)
[[2, 4, 8], [3, 9, 27]]
>>> one_hot(["tea", "coffee", "milk", "tea"])
{'milk': [0, 0, 1, 0], 'tea': [1, 0, 0, 1]}
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any

from ..errors import DataError
from ..textbook.vectors import Vector
from .blocks import read_whole
from .checks import checked_count, checked_labels, checked_numbers, rows_from
from .foreign import declared_levels, labelled_like
from .levels import levels_of, require_few, require_known
from .samples import Data, read_column

MAX_DEGREE = 50


def polynomial_features(x: Data, degree: int) -> Any:
    """x, x², … up to the degree, for each column of x: as rows, or by name if x has names.

    >>> polynomial_features({"t": [1, 2]}, degree=2)
    {'t': [1, 2], 't^2': [1, 4]}
    """
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)
    header, cells = read_whole(x)
    names, columns = [], []
    for name, column in zip(header.names, cells):
        values = checked_numbers(column, f"column {name!r}")
        names += [name, *(f"{name}^{k}" for k in range(2, degree + 1))]
        columns += [values, *(exact_power(values, k) for k in range(2, degree + 1))]
    if header.named:
        return {n: labelled_like(x, column) for n, column in zip(distinct_names(names), columns)}
    return labelled_like(x, list(map(list, zip(*columns))))


def exact_power(x: Vector, k: int) -> Vector:
    """xᵏ. Powers of floats are Fractions, since rounding them can lose half of a fit's digits."""
    return [(Fraction(value) if isinstance(value, float) else value) ** k for value in x]


def one_hot(values: Data, *, name: str = "", levels: Data = None) -> dict[str, Vector]:
    """A column of 0s and 1s for each level but the first.

    With a column for every level, the columns would add up to the intercept's ("the dummy
    variable trap"). `name` goes before each column's name. Give `levels` to choose the one that
    is left out, or to give new rows the columns that the fit had.

    >>> one_hot(["small"], name="size", levels=["large", "small"])
    {'size=small': [1]}
    """
    what = f"column {name!r}" if name else "values"
    labels = read_column(values, "values", checked_labels)
    if levels is None:
        levels = levels_of(labels, declared_levels(values))
    levels = read_column(levels, "levels", checked_labels)
    require_few(levels, what)
    require_known(labels, levels, what, rows_from(0), remedy="")
    names = distinct_names(f"{name}={level}" if name else str(level) for level in levels[1:])
    columns = [labelled_like(values, indicator(labels, level)) for level in levels[1:]]
    return dict(zip(names, columns))


def indicator(labels: Vector, level: Hashable) -> Vector:
    """1 for the rows at this level, and 0 for the others."""
    return [1 if label == level else 0 for label in labels]


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names of the features, which must differ."""
    counts = Counter(names)
    for name, count in counts.items():
        if count > 1:
            raise DataError(f"two features would be named {name!r}. Rename a column or a level.")
    return tuple(counts)
