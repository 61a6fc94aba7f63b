"""A source is where a formula's data come from. Whatever it is, it gives blocks of raw columns.

This one reads lists and data frames. Files have their own, in io/csv/scan.py.

>>> source = source_of({"x": [1, None], "size": ["S", "L"]})
>>> source.kind("size"), source.head("x")
('labels', [1])
>>> [block.columns for block in source.read({"x": NUMBERS}).blocks()]
[{'x': [1, None]}]
"""

from __future__ import annotations

import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, islice
from typing import NamedTuple

from ..errors import DataError, ShapeError, some
from ..textbook.vectors import Vector
from .checks import is_sequence, missing_places
from .foreign import BUILT_IN, declared_levels, is_categorical, named_columns, plain
from .kinds import NUMBERS, has_few_values, kind_of
from .names import in_formula
from .tables import BLOCK_ROWS, Block, Data, Header, read_cells

HEAD_ROWS = 2000  # the first rows are enough to tell what a column is
BY_PLACE = re.compile(r"column \d+")  # what a file's column is called if it has no name

Kinds = Mapping[str, str]  # the columns that are wanted, each as NUMBERS, DATES or LABELS


class Conventions(NamedTuple):
    """How the fitted file was written, so that a file to predict from is not read another way."""

    decimal: str = ""  # "." or ",", if the file showed which
    missing: tuple[str, ...] | None = None  # what counted as missing, if the user said
    dates: tuple[tuple[str, str], ...] = ()  # columns of dates, each with its form for strptime
    units: tuple[tuple[str, str], ...] = ()  # columns of numbers, each with its unit


class Reading(NamedTuple):
    """A source's answer, when it is asked for some columns. Only a file fills in the last five."""

    blocks: Callable[..., Iterable[Block]]  # each call is one pass, without the unreadable columns
    problems: Mapping[str, DataError]  # for each column that cannot be read
    notes: Sequence[str] = ()  # what was assumed
    conventions: Conventions = Conventions()
    labels: Mapping[str, Mapping[str, str]] = {}  # if known: each label, and where it first stands
    missing: Mapping[str, DataError] = {}  # what to say of a column's missing values
    totals: int = 0  # how many rows were left out as totals


class Source:
    """Named columns, or rows that name their values. They may be a stream, so we read them once."""

    name = "the data"
    keeps_rows = True  # between passes. A stream must, and a file need not.

    def __init__(self, data: Data, wanted: Sequence[str] = (), row_numbers: Vector = ()) -> None:
        header, self._blocks = read_cells(data, Header(tuple(wanted), True) if wanted else None)
        if not header.named:
            raise ShapeError("a formula needs named columns. Pass a dict of them, or a data frame.")
        self._data, self._first = data, list(islice(self._blocks, HEAD_ROWS // BLOCK_ROWS))
        self.names: Sequence[str] = header.names
        self._row_numbers = row_numbers  # rows with the same number are copies of one row

    def find(self, typed: str) -> str:
        """The name of the column that is meant."""
        return find_name(typed, self._first[0].columns, self.name)

    def is_unnamed(self, name: str) -> bool:
        """Has the column no name of its own? pandas then writes "Unnamed: 3"."""
        return name.startswith("Unnamed: ")

    def declared(self) -> dict[str, Vector]:
        """The columns that are said to hold categories, each with its order if it has one."""
        columns = (named_columns(self._data) or {}).items()
        return {name: declared_levels(column) for name, column in columns if is_categorical(column)}

    def head(self, name: str, rows: int = HEAD_ROWS) -> Vector:
        """The values in a column's first rows, without missing values or copies of a row."""
        values = chain.from_iterable(block.columns[name] for block in self._first)
        first = list(islice(values, rows))
        if len(self._row_numbers) >= len(first):
            first = list(dict(zip(self._row_numbers, first)).values())
        return _present(first)

    def head_as_read(self, name: str) -> Vector:
        """`head`, but of a Table before any of its rows were shuffled or left out."""
        return self.head(name)

    def kind(self, name: str) -> str:
        """NUMBERS, DATES or LABELS. If the first values are all missing, later ones decide."""
        first = self._first[0].columns[name][0]
        if type(first) in (int, float) and first == first:  # NaN may stand among text
            return NUMBERS
        values = self.head(name)
        while not values and (block := next(self._blocks, None)):
            self._first.append(block)
            values = _present(block.columns[name])
        return kind_of(values)

    def read(self, kinds: Kinds) -> Reading:
        """These columns. Nothing says how numbers that are still text were written."""
        problems = {}
        for name in kinds:
            first = self._first[0].columns[name][0]
            if isinstance(first, str) and first and kinds[name] == NUMBERS == self.kind(name):
                found = f"column {name!r} holds numbers as text, such as {reprlib.repr(first)}."
                remedies = ["convert them", "read the file with read_csv"]
                values = self.head(name)
                place = 0 if has_few_values(set(values), len(values)) else len(remedies)
                remedies.insert(place, f"write C({in_formula(name)}) if they are categories")
                problems[name] = DataError(found, remedies)
        return Reading(lambda: self._pass([n for n in kinds if n not in problems]), problems)

    def _pass(self, names: list[str]) -> Iterator[Block]:
        for block in chain(self._first, self._blocks):
            yield block._replace(columns={name: block.columns[name] for name in names})


def _present(values: Vector) -> Vector:
    if missing := set(missing_places(values)):
        values = [value for i, value in enumerate(values) if i not in missing]
    return values if set(map(type, values)) <= BUILT_IN else list(map(plain, values))


def source_of(data: Data, fitted: Conventions | None = None, wanted: Sequence[str] = ()) -> Source:
    """The source of any data. A model gives the conventions and the columns of its fit."""
    if hasattr(type(data), "as_source"):  # what scan_csv and read_csv return
        source: Source = data.as_source(fitted)
        return source
    return Source(data, wanted)


def is_data(data: object) -> bool:
    """True if it is a file, named columns or rows."""
    return hasattr(data, "as_source") or is_sequence(data) or named_columns(data) is not None


def may_have(data: Data, name: str, fitted: Conventions) -> bool:
    """Has it this column? We cannot look into a stream without using it up, so that is taken to."""
    if hasattr(type(data), "as_source"):
        return folded(name) in map(folded, data.as_source(fitted).names)
    if isinstance(data, Block):
        return name in data.columns
    return isinstance(data, Iterator) or name in (named_columns(data) or read_cells(data)[0].names)


def folded(text: str) -> str:
    """The same for texts that differ only in case, spacing, invisible marks, a # or a full stop."""
    letters = unicodedata.normalize("NFKC", text).casefold().lstrip("#").rstrip(".")
    return "".join(letter for letter in letters if letter.isprintable() and letter not in " _")


def require_exact(used: Collection[str], source: Source, others: Iterable[str] = ()) -> None:
    """Names such as t and T must not find the same column, so each must be in the data exactly.

    A name that is `used` must not find the column of one of the `others` either.
    """
    if inexact := set(used).difference(source.names):
        alike, present = Counter(map(folded, {*used, *others})), set(map(folded, source.names))
        for name in sorted(inexact):
            if alike[folded(name)] > 1 and folded(name) in present:
                problem = f"{source.name} has no column {name!r}. A similar name is in use too."
                raise DataError(problem, ["add that column", "spell each name as the data do"])


def find_name(typed: str, names: Collection[str], file: str) -> str:
    """The one of the names that was typed, or an error with a suggestion. 2 finds "column 2".

    >>> find_name("PETAL width", ["Petal Width", "species"], "iris.csv")
    'Petal Width'
    """
    matches = [typed] if typed in names else [n for n in names if folded(n) == folded(str(typed))]
    if len(matches) == 1:
        return matches[0]
    if not matches and f"column {typed}" in names:
        return f"column {typed}"
    if matches:
        raise DataError(f"{typed!r} could be {some(matches)} in {file}. Type one of them exactly.")
    by_folded = {folded(name): name for name in names}
    # Every "column 2" is close to every other, and 1/area is close to area.
    if set("+*/^(").intersection(str(typed)).difference(*names):
        hint = "To use arithmetic on columns here, add a column that holds its values."
    elif not BY_PLACE.fullmatch(str(typed)) and (
        close := get_close_matches(folded(str(typed)), by_folded, n=1)
    ):
        hint = f"Did you mean {by_folded[close[0]]!r}?"
    else:
        hint = f"Its columns are {some(list(names))}."
    raise DataError(f"{file} has no column {typed!r}. {hint}")
