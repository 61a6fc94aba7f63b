"""A file, read whole. A Table keeps its file's survey, so a fit treats it just like the file.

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
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Any

from ...errors import DataError, ShapeError, passing
from ...inputs.blocks import Block, joined
from ...inputs.cells import MAYBE_MISSING
from ...inputs.checks import checked_count, checked_flag, is_sequence, iterate
from ...inputs.foreign import plain
from ...inputs.kinds import DATES, LABELS, NUMBERS
from ...inputs.levels import number_in
from ...inputs.reading import Conventions, MissingRule, Reading
from ...inputs.sources import FIRST_ROWS, Kinds, MemorySource, Source
from ...stats.report import ColumnDict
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
    """Every column, or those named, as numbers, text or dates. A missing value is None."""
    options = Options(separator, decimal, header, missing, categories, dates, totals, encoding)
    scan = Scan(path_text(path), options)
    survey = scan.survey()
    typed, source = as_texts(columns, "columns"), scan.as_source(fitted=Conventions())
    source.require_exact(typed or ())
    kinds = _kinds(survey, typed)
    rule = MissingRule(True, dict.fromkeys(kinds, "leave it out with columns=[...]"))
    reading = source.read(kinds, rule)
    reading.raise_problems()
    blocks = reading if checked_flag(drop_missing, "drop_missing") else reading.one_pass(None)
    table = Table(zip(kinds, joined(block.columns.values() for block in blocks)))
    table.update({name: _plain_dates(table[name]) for name in kinds if kinds[name] == DATES})
    dropped = reading.notes_on_dropping()
    table.notes = tuple(dict.fromkeys([*survey.notes, *reading.notes, *dropped]))
    if columns is not None:  # a column that was asked for as "column 2" no longer counts as unnamed
        survey = survey._replace(layout=survey.layout._replace(header=survey.layout.names()))
    table._origin = _Origin(survey, {name: list(table[name]) for name in table}, dropped)
    return table


def _kinds(survey: Survey, typed: Sequence[str] | None) -> dict[str, str]:
    """The kind to read each column as. Dates stay text, unless their format is given."""
    if typed is None:
        header = dict(zip(survey.layout.names(), survey.layout.header))
        typed = [header[name] or name for name in survey.columns]
    kinds = {name: survey.columns[name].kind for name in map(survey.find, typed)}
    as_text = survey.find_all(survey.options.categories)
    if not survey.options.dates:
        as_text += [name for name in kinds if kinds[name] == DATES]
    return {name: LABELS if name in as_text else kinds[name] for name in kinds}


def _plain_dates(times: list[Any]) -> list[Any]:
    """Dates in place of datetimes, if none of them has a time of day."""
    if any(each and (each.time() != time() or each.tzinfo) for each in times):
        return times
    return [each and datetime.date(each) for each in times]


@dataclass
class _Origin:
    """What a Table remembers of its file."""

    survey: Survey
    columns: dict[str, list[Any]]  # as they were read
    dropped: list[str]  # a note, if read_csv dropped rows

    @cached_property
    def distinct(self) -> dict[str, set[Any]]:
        """The values that each column had, and None."""
        return {name: {None, *column} for name, column in self.columns.items()}

    def describes(self, name: str, values: Any) -> bool:
        """True if the column holds only values that were read, so that the survey still applies."""
        with suppress(KeyError, TypeError):  # for a new column, or a value that has no hash
            if type(values) is list and set(map(type, values[:FIRST_ROWS])) <= READ_TYPES:
                return values == self.columns[name] or set(values) <= self.distinct[name]
        return False


class Table(ColumnDict):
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

    def __ror__(self, other: Mapping[str, Any]) -> Table:  # type: ignore[override]
        empty = copy(self)
        empty.clear()  # this removes the columns, but not what the table remembers
        return empty | other | self

    def take(self, rows: Iterable[int]) -> Table:
        """The rows at these indices, which may repeat."""
        n = self._checked_length()
        indices = [checked_count(i, "row", least=-n, most=n - 1) % n for i in iterate(rows, "rows")]
        return self._rows_at(indices, n)

    def where(self, wanted: Iterable[Any]) -> Table:
        """The rows for which `wanted` is true. It has one value for each row."""
        flags, n = list(iterate(wanted, "the condition")), self._checked_length()
        for flag in [plain(flag) for flag in flags if type(flag) is not bool]:
            if not (flag is None or (isinstance(flag, (int, float)) and flag in (0, 1))):
                problem = f"the condition holds {flag!r}, which is neither True nor False."
                raise DataError(problem, ["compare each value with ==", "use take for indices"])
        if len(flags) != n:
            raise ShapeError(f"the condition has {len(flags)} values. Give one for each row.")
        return self._rows_at([i for i, flag in enumerate(flags) if flag], n)

    def _checked_length(self) -> int:
        n, problem = self._count_rows()
        if problem:
            raise ShapeError(problem, ["give it one value for each row", "delete it"])
        return n

    def _rows_at(self, indices: list[int], n: int) -> Table:
        part, numbers = copy(self), self._row_numbers if len(self._row_numbers) == n else range(n)
        part._row_numbers = [numbers[i] for i in indices]
        for name, column in self.items():  # an array that the user added has its own `take`
            take = getattr(column, "take", None)
            part[name] = take(indices) if take else [column[i] for i in indices]
        return part

    def as_source(self, fitted: Conventions | None) -> Source:
        """The table as a source. A model passes the conventions of its own file as `fitted`."""
        if self._origin is None:
            return MemorySource(self, row_numbers=self._row_numbers)
        return _TableSource(self, self._origin, fitted)


class _TableSource(Source):
    """The values come from the table. For a column that is unedited, the survey describes them."""

    def __init__(self, table: Table, origin: _Origin, fitted: Conventions | None) -> None:
        self.table, self.origin, self.fitted = table, origin, fitted
        self.memory = MemorySource(table, row_numbers=table._row_numbers)
        self.file = FileSource(origin.survey, fitted)
        self.title, self.names = self.memory.title, self.memory.names
        self.unedited = {name for name in table if origin.describes(name, table[name])}
        self.categories = self.unedited.intersection(self.file.declared_categories())

    def kind(self, name: str) -> str:
        return (self.file if name in self.unedited else self.memory).kind(name)

    def first_values(self, name: str, rows: int = FIRST_ROWS) -> Vector:
        return self.memory.first_values(name, rows)

    def original_values(self, name: str) -> Vector:
        return (self.file if name in self.unedited else self.memory).first_values(name)

    def is_unnamed(self, name: str) -> bool:
        return name in self.unedited and self.file.is_unnamed(name)

    def declared_categories(self) -> dict[str, Vector]:
        return {**dict.fromkeys(self.categories, ()), **self.memory.declared_categories()}

    def read(self, kinds: Kinds, rule: MissingRule) -> Reading:
        # The survey plans the unedited columns, as it would for the file.
        names = self._names_in_table(kinds)
        unedited = {name: kinds[name] for name in kinds if names[name] in self.unedited}
        reading = self.file.plan(unedited, rule, partial(self._blocks, names))

        # The other columns are checked as any list is.
        edited = {names[name]: kinds[name] for name in kinds if name not in unedited}
        reading.add_problems(self.memory.read(edited, rule).problems.items())
        for name, kind in unedited.items():
            for error in self._read_wrongly(names[name], kind):
                reading.add_problems([(name, error)])

        # The table may have fewer rows than the file, and so fewer labels.
        return replace(reading, notes=[*reading.notes, *self.origin.dropped], labels={})

    def _names_in_table(self, kinds: Kinds) -> dict[str, str]:
        """The table's name for each wanted column. A single unnamed column suits any name."""
        if len(kinds) == len(self.names) == 1 and not self.origin.survey.layout.line:
            return dict(zip(kinds, self.names))
        return {name: self.find(name) for name in kinds}

    def _blocks(self, names: dict[str, str], conversions: Conversions, _: Any) -> Iterator[Block]:
        """One pass. A column that the table has kept as text, such as dates, is converted now."""
        for block in self.memory.blocks(list(names.values())):
            columns = {name: block.columns[names[name]] for name in names}
            for name, each in conversions.items():
                if each.kind != LABELS and str in set(map(type, columns[name])):
                    columns[name] = each.values([cell or "" for cell in columns[name]], block.where)
            yield block._replace(columns=columns)

    def _read_wrongly(self, name: str, kind: str) -> Iterator[DataError]:
        """Errors for a column that read_csv has read in a way that does not suit this use."""
        column, listed = self.origin.survey.columns[name], (self.fitted or Conventions()).missing
        if listed is not None and column.options.missing is None:
            codes = {*listed, *map(number_in, listed)} - {None}
            if column.missing_words(column.kind) or not codes.isdisjoint(self.table[name]):
                problem = f"column {name!r} was not read with the model's list of missing values."
                complete = [*filter(None, listed), ""]
                yield DataError(problem, [passing("to read_csv", missing=complete)])
        if kind == LABELS and column.kind == NUMBERS and name not in self.categories:
            numbers = [number for number in map(number_in, column.values) if number is not None]
            were_merged = len(set(numbers)) < len(numbers)  # as 3.1 and 3.10 are
            if column.first_of(MAYBE_MISSING) or (were_merged and not self.fitted):
                problem = f"column {name!r} was read as numbers, which has lost some of its levels."
                yield DataError(problem, [passing("to read_csv", categories=[name])])
