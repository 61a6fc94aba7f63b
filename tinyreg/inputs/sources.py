"""A source is where a formula's data come from. `Source` states what every source offers.

The source for lists and data frames is here. Those for a file and for a Table are in io/csv/.

>>> source = source_of({"x": [1, None], "size": ["S", "L"]})
>>> source.kind("size"), source.first_values("x")
('labels', [1])
>>> [block.columns for block in source.read({"x": NUMBERS}, MissingRule(drop=True))]
[{'x': [1]}]
"""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Protocol

from ..errors import DataError, ShapeError
from ..textbook.vectors import Vector
from .blocks import BLOCK_ROWS, Block, Header, read_blocks
from .checks import missing_indices
from .foreign import BUILT_IN, declared_levels, is_categorical, named_columns, plain
from .kinds import NUMBERS, has_few_values, kind_of
from .names import find_name, in_formula, simplified
from .reading import Conventions, MissingRule, Reading

FIRST_ROWS = 2000  # this many rows are enough to tell what a column holds

Kinds = Mapping[str, str]  # the columns that are wanted, each as NUMBERS, DATES or LABELS


class Source(Protocol):
    """What a source must offer. The methods that have code here suit most sources."""

    title: str  # what an error calls the source
    names: Collection[str]  # of its columns, in order

    def kind(self, name: str) -> str:
        """NUMBERS, DATES or LABELS."""

    def first_values(self, name: str, rows: int = FIRST_ROWS) -> Vector:
        """The values in a column's first rows, without the missing ones."""

    def declared_categories(self) -> dict[str, Vector]:
        """The columns that the user has declared to be categories, each with any given order."""

    def read(self, kinds: Kinds, rule: MissingRule) -> Reading:
        """The reading of these columns. Call this once. A stream allows one pass through it,
        unless you call `Reading.keep_in_memory`.
        """

    def find(self, typed: str) -> str:
        """The name of the column that the user means."""
        return find_name(typed, self.names, self.title)

    def require_exact(self, typed: Collection[str], others: Collection[str] = ()) -> None:
        """Refuse to let two names such as t and T find the same column: each must then be exact.

        A typed name must not find the column of one of the `others` either, such as the target's.
        """
        if inexact := [name for name in typed if name not in self.names]:
            uses = Counter(map(simplified, {*typed, *others}))
            for name in inexact:
                if uses[simplified(name)] > 1 and simplified(name) in map(simplified, self.names):
                    problem = f"{self.title} has no column {name!r}: a similar one is used already."
                    raise DataError(problem, ["add that column", "spell each name as the data do"])

    def is_unnamed(self, name: str) -> bool:
        """True if the column has no name of its own. pandas then calls it "Unnamed: 3"."""
        return name.startswith("Unnamed: ")

    def original_values(self, name: str) -> Vector:
        """`first_values`, as they were before any rows were shuffled or left out."""
        return self.first_values(name)


class MemorySource(Source):
    """Named columns, or rows that name their values. Either may be a stream.

    With `wanted`, only those columns are read. `row_numbers` gives each row's original index, so
    that the copies of a row can be recognised.
    """

    title = "the data"

    def __init__(self, data: Any, wanted: Sequence[str] = (), row_numbers: Vector = ()) -> None:
        header, self._later = read_blocks(data, Header(tuple(wanted), True) if wanted else None)
        if not header.named:
            raise ShapeError("a formula needs named columns. Pass a dict of them, or a data frame.")
        self._first = list(islice(self._later, FIRST_ROWS // BLOCK_ROWS))
        self._data, self._row_numbers = data, row_numbers
        self.names = self._first[0].columns

    def kind(self, name: str) -> str:
        """If the first values are all missing, later values decide."""
        first = self._first[0].columns[name][0]
        if type(first) in (int, float) and first == first:  # NaN may be a missing label
            return NUMBERS
        values = self.first_values(name)
        while not values and (block := next(self._later, None)):
            self._first.append(block)
            values = _without_missing(block.columns[name])
        return kind_of(values)

    def first_values(self, name: str, rows: int = FIRST_ROWS) -> Vector:
        """A row that `Table.take` has repeated counts only once."""
        values = list(islice(chain.from_iterable(b.columns[name] for b in self._first), rows))
        if len(self._row_numbers) >= len(values):
            values = list(dict(zip(self._row_numbers, values)).values())
        return _without_missing(values)

    def declared_categories(self) -> dict[str, Vector]:
        columns = (named_columns(self._data) or {}).items()
        return {name: declared_levels(column) for name, column in columns if is_categorical(column)}

    def read(self, kinds: Kinds, rule: MissingRule) -> Reading:
        """Numbers that are still text are an error, because their decimal mark is not known."""
        problems = {}
        for name in kinds:
            first = self._first[0].columns[name][0]
            if isinstance(first, str) and first and kinds[name] == NUMBERS == self.kind(name):
                problems[name] = self._numbers_as_text(name, first)
        readable = [name for name in kinds if name not in problems]
        return Reading(lambda only: self.blocks(readable), rule, problems)

    def blocks(self, names: list[str]) -> Iterator[Block]:
        """The only pass through the rows, with these columns."""
        for block in chain(self._first, self._later):
            yield Block({name: block.columns[name] for name in names}, block.rows, block.where)

    def _numbers_as_text(self, name: str, example: str) -> DataError:
        problem = f"column {name!r} holds numbers as text, such as {reprlib.repr(example)}."
        convert = ["convert them", "read the file with read_csv"]
        keep = f"write C({in_formula(name)}) if they are categories"
        values = self.first_values(name)
        are_few = has_few_values(set(values), len(values))
        return DataError(problem, [keep, *convert] if are_few else [*convert, keep])


def _without_missing(values: Vector) -> Vector:
    if missing := set(missing_indices(values)):
        values = [value for i, value in enumerate(values) if i not in missing]
    return values if set(map(type, values)) <= BUILT_IN else list(map(plain, values))


def source_of(data: Any, fitted: Conventions | None = None, wanted: Sequence[str] = ()) -> Source:
    """The source for any data. A model passes the conventions and the columns of its fit."""
    return data.as_source(fitted) if has_own_source(data) else MemorySource(data, wanted)


def has_own_source(data: Any) -> bool:
    """True for what `scan_csv` and `read_csv` return."""
    return hasattr(type(data), "as_source")


def may_have(data: Any, name: str, fitted: Conventions) -> bool:
    """True if the data have this column.

    A stream is assumed to have the column, since looking would use the stream up.
    """
    if has_own_source(data):
        return simplified(name) in map(simplified, data.as_source(fitted).names)
    if isinstance(data, Block):
        return name in data.columns
    return isinstance(data, Iterator) or name in (named_columns(data) or read_blocks(data)[0].names)
