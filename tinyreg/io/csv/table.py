"""A file, read whole. The Table keeps its survey, so a fit reads it just as it would the file.

>>> iris = read_csv("data/iris.csv", columns=["petal_width", "species"])
>>> iris.where(width > 2.4 for width in iris["petal_width"])
   petal_width    species
0          2.5  virginica
1          2.5  virginica
2          2.5  virginica
<BLANKLINE>
Rows: 3, columns: 2
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Any

from ...errors import DataError, ShapeError, passing
from ...inputs.cells import MAYBE_MISSING
from ...inputs.checks import checked_count, checked_flag, is_sequence, iterate
from ...inputs.foreign import plain
from ...inputs.kinds import DATES, LABELS, NUMBERS
from ...inputs.levels import number_in
from ...inputs.missing import CompleteRows
from ...inputs.sources import Conventions, Kinds, Reading, Source
from ...inputs.tables import Block, joined
from ...stats.report import Columns
from ...textbook.vectors import Vector
from ..files import FilePath, path_text
from .options import Options, as_texts
from .plan import Conversions
from .scan import FileSource, Scan
from .survey import Survey

READ_TYPES = {int, float, str, date, datetime, type(None)}  # not bool, although True == 1


def read_csv(
    path: FilePath,
    *,
    columns: Iterable[str] | None = None,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[Any] | None = None,
    categories: Sequence[str] | None = None,
    dates: str | None = None,
    totals: str | None = None,
) -> Table:
    """Every column, or those named, as ints, floats or text, with None for a missing value."""
    options = Options(separator, decimal, header, missing, categories, dates, totals, encoding)
    scan = Scan(path_text(path), options)
    survey = scan.survey()
    kinds = _kinds(survey, as_texts(columns, "columns"))
    reading = scan.as_source(fitted=Conventions()).read(kinds)
    leave_out = dict.fromkeys(kinds, "leave it out with columns=[...]")
    rows = CompleteRows(reading, drop_missing=True, leave_out=leave_out)
    rows.raise_column_errors()
    blocks = rows if checked_flag(drop_missing, "drop_missing") else reading.blocks()
    table = Table(zip(kinds, joined(block.columns.values() for block in blocks)))
    table.update({name: _plain_dates(table[name]) for name in kinds if kinds[name] == DATES})
    table.notes = tuple(dict.fromkeys([*survey.notes, *reading.notes, *rows.notes()]))
    if columns is not None:  # whoever asks for a column by its place has given it a name
        survey = survey._replace(layout=survey.layout._replace(header=survey.layout.names()))
    table._origin = _Origin(survey, {name: list(table[name]) for name in table}, rows.notes())
    return table


def _kinds(survey: Survey, typed: Sequence[str] | None) -> dict[str, str]:
    """Dates stay text, unless their form is given."""
    if typed is None:
        header = dict(zip(survey.layout.names(), survey.layout.header))
        typed = [header[name] or name for name in survey.columns]
    kinds = {name: survey.columns[name].kind for name in map(survey.find, typed)}
    as_text = survey.find_all(survey.options.categories)
    for name, kind in kinds.items():
        if name in as_text or (kind == DATES and not survey.options.dates):
            kinds[name] = LABELS
    return kinds


def _plain_dates(moments: list[Any]) -> list[Any]:
    """Dates, if none of them has a time of day."""
    if any(moment and (moment.time() != time() or moment.tzinfo) for moment in moments):
        return moments
    return [moment and datetime.date(moment) for moment in moments]


@dataclass
class _Origin:
    survey: Survey
    columns: dict[str, list[Any]]  # as they were read
    dropped: list[str]  # a note, if rows were dropped then

    @cached_property
    def distinct(self) -> dict[str, set[Any]]:
        return {name: {None, *column} for name, column in self.columns.items()}

    def describes(self, name: str, values: Any) -> bool:
        """Does a column still hold only values that were read? If not, the survey is no guide."""
        if name not in self.columns or type(values) is not list:
            return False
        if not set(map(type, values)) <= READ_TYPES:
            return False
        return values == self.columns[name] or set(values) <= self.distinct[name]


class Table(Columns):
    """A dict of columns that remembers how its file was written."""

    notes: tuple[str, ...] = ()  # what the reader assumed, and which words it took as missing
    _origin: _Origin | None = None
    _row_numbers: Sequence[int] = ()  # after `take`: the index that each row had at first

    def __init__(self, columns: Any = (), /, **more: Any) -> None:
        pairs = list(columns.items() if hasattr(columns, "items") else iterate(columns, "a Table"))
        if not all(type(p) in (tuple, list) and len(p) == 2 and is_sequence(p[1]) for p in pairs):
            raise ShapeError('a Table is made of named columns. Give it {"x": [1, 2], ...}.')
        super().__init__(pairs, **more)
        vars(self).update(vars(columns) if isinstance(columns, Table) else {})

    def copy(self) -> Table:
        """A Table of the same columns, which remembers what this one does."""
        return copy(self)

    def __or__(self, other: Mapping[str, Any]) -> Table:  # type: ignore[override]
        table = copy(self)
        table.update(other)
        return table

    def _checked_length(self) -> int:
        n, problem = self._count_rows()
        if problem:
            raise ShapeError(problem, ["give it one value for each row", "delete it"])
        return n

    def take(self, rows: Iterable[int]) -> Table:
        """The rows at these indices, which may repeat."""
        n = self._checked_length()
        places = [checked_count(i, "row", least=-n, most=n - 1) % n for i in iterate(rows, "rows")]
        part = copy(self)
        numbers = self._row_numbers if len(self._row_numbers) == n else range(n)
        part._row_numbers = [numbers[i] for i in places]
        for name, column in self.items():  # an array that was put in has a `take` of its own
            take = getattr(column, "take", None)
            part[name] = take(places) if take else [column[i] for i in places]
        return part

    def where(self, wanted: Iterable[Any]) -> Table:
        """The rows for which `wanted` is true. It has one value for each row."""
        flags = list(iterate(wanted, "the condition"))
        for flag in [plain(flag) for flag in flags if type(flag) is not bool]:
            if not (flag is None or (isinstance(flag, (int, float)) and flag in (0, 1))):
                problem = f"the condition holds {flag!r}, which is neither True nor False."
                raise DataError(problem, ["compare each value with ==", "use take for indices"])
        if len(flags) != self._checked_length():
            raise ShapeError(f"the condition has {len(flags)} values. Give one for each row.")
        return self.take(i for i, flag in enumerate(flags) if flag)

    def as_source(self, fitted: Conventions | None) -> Source:
        """The table as a source, for a fit or for a model whose own file was like that."""
        if self._origin is None:
            return Source(self, row_numbers=self._row_numbers)
        return _TableSource(self, self._origin, fitted)


class _TableSource(Source):
    """The values are the table's. What they are, and how they were written, its survey says."""

    def __init__(self, table: Table, origin: _Origin, fitted: Conventions | None) -> None:
        super().__init__(table, row_numbers=table._row_numbers)
        self.origin, self.file = origin, FileSource(origin.survey, fitted)
        self.as_read = {name for name in table if origin.describes(name, table[name])}
        self.as_text = self.as_read.intersection(self.file.declared())

    def is_unnamed(self, name: str) -> bool:
        return name in self.as_read and self.file.is_unnamed(name)

    def kind(self, name: str) -> str:
        return self.file.kind(name) if name in self.as_read else super().kind(name)

    def head_as_read(self, name: str) -> Vector:
        return self.file.head(name) if name in self.as_read else self.head(name)

    def declared(self) -> dict[str, Vector]:
        return {**dict.fromkeys(self.as_text, ()), **super().declared()}

    def read(self, kinds: Kinds) -> Reading:
        is_the_only_one = len(kinds) == len(self.names) == 1 and not self.file.survey.layout.line
        own = {name: self.names[0] if is_the_only_one else self.find(name) for name in kinds}
        from_file = {name: kinds[name] for name in kinds if own[name] in self.as_read}
        reading = self.file.planned(from_file, partial(self._converted, own))
        added = super().read({own[name]: kinds[name] for name in kinds if name not in from_file})
        damage = {name: self._damage(own[name], kinds[name]) for name in from_file}
        damaged = {name: error for name, error in damage.items() if error}
        problems = {**damaged, **added.problems, **reading.problems}
        notes = [*reading.notes, *self.origin.dropped]
        return reading._replace(problems=problems, notes=notes, labels={})

    def _converted(self, own: dict[str, str], conversions: Conversions) -> Iterator[Block]:
        """One pass. What the table has kept as text may still need converting."""
        for block in self._pass(list(own.values())):
            columns = {name: block.columns[own[name]] for name in own}
            for name, each in conversions.items():
                if each.kind != LABELS and str in set(map(type, columns[name])):
                    columns[name] = each.values([cell or "" for cell in columns[name]], block.where)
            yield block._replace(columns=columns)

    def _damage(self, name: str, kind: str) -> DataError | None:
        """The error for a column that read_csv has changed, since it could not know its use."""
        column, fitted, values = self.file.survey.columns[name], self.file.fitted, self._data[name]
        if fitted and fitted.missing is not None and column.options.missing is None:
            codes = {*fitted.missing, *map(number_in, fitted.missing)} - {None}
            if column.missing_words(column.kind) or not codes.isdisjoint(values):
                problem = f"column {name!r} was not read with the model's list of missing values."
                return DataError(problem, [passing("to read_csv", missing=[*fitted.missing, ""])])
        if kind == LABELS and column.kind == NUMBERS and name not in self.as_text:
            numbers = [number for number in map(number_in, column.values) if number is not None]
            if column.first_of(MAYBE_MISSING) or (len(set(numbers)) < len(numbers) and not fitted):
                problem = f"column {name!r} was read as numbers, which has lost some of its levels."
                return DataError(problem, [passing("to read_csv", categories=[name])])
        return None
