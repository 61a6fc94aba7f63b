"""How can a straight line follow a curve, or a category? Through new columns.

>>> polynomial_features([2, 3], degree=3)
[[2, 4, 8], [3, 9, 27]]
>>> one_hot(["tea", "coffee", "milk", "tea"])
{'milk': [0, 0, 1, 0], 'tea': [1, 0, 0, 1]}
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from .checks import checked_count, checked_labels, checked_numbers, row_label
from .errors import DataError
from .samples import BLOCK_ROWS, Data, Header, checked_columns, read_cells, read_column, read_whole
from .vectors import Rows, Vector

MAX_DEGREE = 50


def polynomial_features(x: Data, degree: int) -> Any:
    """x, x², … up to the degree, for each column of x: as rows, or by name if x has names.

    Higher powers of floats come as Fractions: rounding would cost a hard fit half its digits.

    >>> polynomial_features({"t": [1, 2]}, degree=2)
    {'t': [1, 2], 't^2': [1, 4]}
    """
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)
    header, cells = read_whole(x)
    sources = [Source(name, degree) for name in header.names]
    columns = expand(sources, cells)
    if header.named:
        return dict(zip(feature_names(sources), columns))
    return list(map(list, zip(*columns)))


def one_hot(values: Data, *, name: str = "", levels: Data = None) -> dict[str, Vector]:
    """A column of 0s and 1s for each level but the first.

    With a column for every level, the columns would add up to the intercept's ("the dummy
    variable trap"). `name` goes before each column's name. Give `levels` to choose the one that
    is left out, or to give new rows the columns that the fit had.

    >>> one_hot(["small"], name="size", levels=["large", "small"])
    {'size=small': [1]}
    """
    values = read_column(values, "values", checked_labels)
    given = levels_of(values) if levels is None else read_column(levels, "levels", checked_labels)
    source = Source(name, levels=tuple(given))
    return dict(zip(feature_names([source]), source.columns(values)))


def levels_of(labels: Sequence[Hashable]) -> tuple[Any, ...]:
    """The distinct labels: sorted if they can be, and otherwise as they first appear."""
    distinct: list[Any] = list(dict.fromkeys(labels))
    try:
        return tuple(sorted(distinct))
    except TypeError:
        return tuple(distinct)


class Source(NamedTuple):
    """A column as the user has it, and how it becomes features: by powers, or by levels."""

    name: str
    degree: int = 1
    levels: tuple[Hashable, ...] = ()
    baseline: bool = True  # is the first level left to the intercept?

    def with_columns(self) -> Sequence[Hashable]:
        """The levels that get a column."""
        return self.levels[1:] if self.baseline else self.levels

    def names(self) -> list[str]:
        """The names of its features."""
        if self.levels:
            prefix = f"{self.name}=" if self.name else ""
            return [f"{prefix}{level}" for level in self.with_columns()]
        return [self.name, *(f"{self.name}^{power}" for power in range(2, self.degree + 1))]

    def columns(self, cells: Vector, start: int = 0) -> Rows:
        """Its features, for cells that begin in row `start`."""
        where = f"column {self.name!r}" if self.name else "values"
        if self.levels:
            labels = checked_labels(cells, where, start)
            _refuse_unseen(labels, self.levels, where, start)
            return [[int(label == level) for label in labels] for level in self.with_columns()]
        x = checked_numbers(cells, where, start)
        if self.degree == 1:
            return [list(x)]
        exact = [Fraction(value) if isinstance(value, float) else value for value in x]
        return [list(x), *([v**power for v in exact] for power in range(2, self.degree + 1))]


def _refuse_unseen(labels: Vector, levels: Sequence[Hashable], where: str, start: int) -> None:
    if unseen := set(labels).difference(levels):
        index, label = next(pair for pair in enumerate(labels, start) if pair[1] in unseen)
        raise DataError(
            f"{where}, {row_label(index)}: {label!r} is not one of the levels {list(levels)}. "
            "Correct it, or fit again with rows that have it."
        )


def feature_names(sources: Sequence[Source]) -> tuple[str, ...]:
    """The names of all the features, which must differ."""
    names = [name for source in sources for name in source.names()]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise DataError(f"two features would be named {twice!r}. Rename a column or a level.")
    return tuple(names)


def expand(sources: Sequence[Source], cells: Rows, start: int = 0) -> Rows:
    """The features made from one column of cells for each source."""
    return [c for source, column in zip(sources, cells) for c in source.columns(column, start)]


def feature_blocks(X: Data, header: Header, sources: Sequence[Source]) -> Iterator[Rows]:
    """The checked columns that a fitted model needs from X, a block of rows at a time."""
    if not sources:
        return checked_columns(header.names, read_cells(X, header)[1])
    _, blocks = read_cells(X, Header(tuple(source.name for source in sources), named=True))
    return (expand(sources, cells, start) for start, cells in zip(count(0, BLOCK_ROWS), blocks))
