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
from datetime import datetime, time
from functools import partial
from typing import Any

from ...errors import DataError, ShapeError, passing
from ...inputs.checks import checked_count, checked_flag, iterate
from ...inputs.kinds import DATES, LABELS
from ...inputs.levels import number_in
from ...inputs.missing import CompleteRows
from ...inputs.sources import HEAD_ROWS, Block, Conventions, Kinds, Reading, Source
from ...inputs.tables import joined
from ...stats.report import Columns
from ...textbook.vectors import Vector
from ..files import FilePath, path_text
from .column import Column
from .options import Options, as_texts
from .plan import Conversions, plan_for
from .scan import FileSource, Scan
from .survey import Survey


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
    reading = scan.as_source(like=Conventions()).read(kinds)
    leave_out = dict.fromkeys(kinds, "leave it out with columns=[...]")
    rows = CompleteRows(reading, drop_missing=True, leave_out=leave_out)
    rows.require_clear()
    blocks = rows if checked_flag(drop_missing, "drop_missing") else reading.blocks()
    table = Table(zip(kinds, joined(list(block.columns.values()) for block in blocks)))
    table.update({name: _plain_dates(table[name]) for name in kinds if kinds[name] == DATES})
    table.notes = tuple(dict.fromkeys([*survey.notes, *reading.notes, *rows.notes()]))
    table._survey, table._as_read, table._dropped = survey, dict(table), rows.notes()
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


class Table(Columns):
    """A dict of columns that remembers how its file was written."""

    notes: tuple[str, ...] = ()  # what the reader assumed, and which words it took as missing
    _survey: Survey | None = None
    _as_read: Mapping[str, Vector] = {}  # the survey tells nothing of a column that is put in later
    _dropped: Sequence[str] = ()

    def take(self, rows: Iterable[int]) -> Table:
        """The rows at these indices, which may repeat."""
        n = max(map(len, self.values()), default=0)
        places = [checked_count(i, "row", least=-n, most=n - 1) for i in iterate(rows, "rows")]
        part = Table({name: [column[i] for i in places] for name, column in self.items()})
        vars(part).update(vars(self), _as_read={name: part[name] for name in self._unchanged()})
        return part

    def where(self, wanted: Iterable[Any]) -> Table:
        """The rows for which `wanted` is true. It has one value for each row."""
        flags = list(iterate(wanted, "the condition"))
        if any(len(column) != len(flags) for column in self.values()):
            raise ShapeError(f"the condition has {len(flags)} values. Give one for each row.")
        return self.take(i for i, flag in enumerate(flags) if flag)

    def as_source(self, like: Conventions | None) -> Source:
        """The table as a source, for a fit or for a model whose own file was like that."""
        return _TableSource(self, self._survey, like) if self._survey else Source(self)

    def _unchanged(self) -> list[str]:
        return [name for name, column in self.items() if column is self._as_read.get(name)]


class _TableSource(FileSource):
    """The values are the table's. What they are, and how they were written, its survey says."""

    is_file = False

    def __init__(self, table: Table, survey: Survey, like: Conventions | None) -> None:
        columns = dict(survey.columns)
        for name in table._unchanged():  # the rows that held a code such as -999 may be gone
            if columns[name].sentinel and not any(str(v)[0] in "-−" for v in table[name]):
                columns[name] = copy(columns[name])
                columns[name].sentinels = None
        super().__init__(survey._replace(columns=columns), like)
        self.table, self.values, self.as_read = table, Source(table), set(table._unchanged())
        self.names = list(table)

    def find(self, typed: str) -> str:
        return self.values.find(typed)

    def is_unnamed(self, name: str) -> bool:
        return name in self.as_read and super().is_unnamed(name)

    def kind(self, name: str) -> str:
        return super().kind(name) if name in self.as_read else self.values.kind(name)

    def head(self, name: str, rows: int = HEAD_ROWS) -> Vector:
        return super().head(name, rows) if name in self.as_read else self.values.head(name, rows)

    def declared(self) -> dict[str, Vector]:
        return {**super().declared(), **self.values.declared()}

    def read(self, kinds: Kinds) -> Reading:
        is_the_only_one = len(kinds) == len(self.names) == 1 and not self.survey.layout.line
        own = {name: self.names[0] if is_the_only_one else self.find(name) for name in kinds}
        added = {name: own[name] for name in kinds if own[name] not in self.as_read}
        from_file = {name: kinds[name] for name in kinds if name not in added}
        columns, notes = self._columns(list(from_file))
        conversions, reading = plan_for(self.survey, columns, from_file, self.like)
        clashes = {n: error for n in columns if (error := self._clash(columns[n], kinds[n]))}
        as_text = self.values.read({own[name]: kinds[name] for name in added}).problems
        return reading._replace(
            blocks=partial(self._pass_through_table, conversions, added),
            problems={**clashes, **as_text, **reading.problems},
            notes=[*notes, *reading.notes, *self.table._dropped],
            labels={},
        )

    def _pass_through_table(
        self, conversions: Conversions, added: dict[str, str]
    ) -> Iterator[Block]:
        """What the table has kept as text may still need converting."""
        for block in Source(self.table).read(dict.fromkeys(self.table, LABELS)).blocks():
            columns = {name: block.columns[own] for name, own in added.items()}
            for name, conversion in conversions.items():
                values = columns[name] = block.columns[conversion.column.name]
                if conversion.kind != LABELS and set(map(type, values)) <= {str, type(None)}:
                    columns[name] = conversion.values([v or "" for v in values], block.where)
            yield block._replace(columns=columns)

    def _clash(self, column: Column, kind: str) -> DataError | None:
        """The error for a column that has lost something, since read_csv could not know its use."""
        name, values = column.name, self.table[column.name]
        if self.like and self.like.missing and column.options.missing is None:
            words = list(self.like.missing)
            if not {*words, *map(number_in, words)}.difference([None]).isdisjoint(values):
                problem = f"column {name!r} holds what the model's file had for a missing value."
                return DataError(problem, [passing("to read_csv", missing=words)])
        if kind == LABELS and not self.like and str not in set(map(type, values)):
            numbers = [number for number in map(number_in, column.values) if number is not None]
            if len(set(numbers)) < len(numbers):
                problem = (
                    f"column {name!r} spells a number in two ways, which C() would keep apart."
                )
                return DataError(problem, [passing("to read_csv", categories=[name])])
        return None
