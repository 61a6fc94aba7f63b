"""Which columns of a file go into a fit, and as what? Numbers as they are, text as categories."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import chain, tee

from ..checks import checked_count
from ..errors import DataError
from ..features import MAX_DEGREE, Source, expand, feature_names, levels_of
from ..io.cells import Kind
from ..io.names import folded
from ..io.reading import read_data
from ..io.survey import MAX_LEVELS, Column
from ..io.table import Table
from ..vectors import Vector

Columns = dict[str, Vector]


class Selection:
    """The target, the weights and the sources of the features, with notes on what was left out."""

    def __init__(self, table: Table, options: Namespace) -> None:
        self.table, self.drop_missing = table, options.drop_missing
        self.notes: list[str] = []
        self.target = table.find(options.target)
        self.weights = None if options.weights is None else table.find(options.weights)
        self.names = self._feature_columns(options)
        self.count = 0  # the rows that the latest pass has kept
        self.sources = self._sources(options.degree, intercept=not options.no_intercept)
        if not feature_names(self.sources):
            raise DataError(
                f"{table.name} has no column left from which to predict {self.target!r}. "
                + " ".join([*self.notes, "Add one, or choose it with --features."])
            )

    def chunks(self) -> Iterator[tuple[Columns, Vector, Vector | None]]:
        """One pass through the file: its chosen columns, the target and the weights."""
        self.count = 0
        wanted = [*self.names, self.target, *filter(None, [self.weights])]
        for lines, columns in read_data(self.table, wanted, self.drop_missing):
            weights = columns[self.weights] if self.weights else None
            if self.weights and weights and (least := min(weights)) < 0:
                place = lines[weights.index(least)], str(least)
                raise self.table.columns[self.weights].error(
                    place, "is negative. Weights cannot be."
                )
            self.count += len(lines)
            yield columns, columns[self.target], weights

    def features(self, columns: Columns) -> Columns:
        """The features that are made from a chunk's columns."""
        made = expand(self.sources, [columns[source.name] for source in self.sources])
        return dict(zip(feature_names(self.sources), made))

    def _feature_columns(self, options: Namespace) -> list[str]:
        table = self.table
        asked, dropped = (_found(table, words or []) for words in (options.features, options.drop))
        if self.target in [*asked, *dropped, self.weights]:
            raise DataError(f"{self.target!r} is the target. Name it only after --target.")
        if self.weights:
            table.columns[self.weights].require_numbers()
        wanted = set(asked) or table.columns.keys() - {self.target, self.weights}
        names = [name for name in table.columns if name in wanted and name not in dropped]
        if not asked and table.names[0] in names and _numbers_the_rows(table):
            self.notes.append(f"Left out {names.pop(0)!r}, which only numbers the rows.")
        # pandas writes "Unnamed: 0" for a column without a name.
        named = [name for name in table.layout.header if not name.startswith("Unnamed: ")]
        if unnamed := [name for name in names if name not in named and name not in asked]:
            raise DataError(
                f"{table.name}, line {table.layout.line}: {unnamed[0]} has no name. "
                f'Name it, or pass --drop "{unnamed[0]}".'
            )
        return names

    def _sources(self, degree: int, intercept: bool) -> tuple[Source, ...]:
        degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)
        levels, sources = self._levels(), []
        # Without an intercept to stand for a first level, one column keeps all of its levels.
        in_full = None if intercept else next(iter(levels), None)
        for name in self.names:
            if name in levels and len(levels[name]) == 1 and name != in_full:
                self.notes.append(f"Left out {name!r}, which is the same in every row.")
            elif name in levels:
                sources.append(Source(name, levels=levels[name], baseline=name != in_full))
            elif degree > 1 and len(self.table.columns[name].values) == 2:
                self.notes.append(f"Took no powers of {name!r}, which has only two values.")
                sources.append(Source(name))
            else:
                sources.append(Source(name, degree))
        return tuple(sources)

    def _levels(self) -> dict[str, tuple[str, ...]]:
        """The categories of each text column, in the rows that are kept."""
        columns = [self.table.columns[name] for name in self.names]
        next(self.chunks())  # a stray cell is a better thing to be told about
        text = [column for column in columns if not column.holds_numbers()]
        for column in text:
            require_categories(column, self.table, "To do without that column, pass --drop.")
        if not (text and self.drop_missing):
            return {column.name: levels_of(list(column.values)) for column in text}
        seen: dict[str, set[str]] = {column.name: set() for column in text}
        for chunk, _, _ in self.chunks():
            for name, values in seen.items():
                values.update(chunk[name])
        return {name: levels_of(list(values)) for name, values in seen.items()}


def require_categories(column: Column, table: Table, advice: str) -> None:
    """Refuse a column whose values would make poor categories."""
    if column.counts[Kind.DATE] > column.counts[Kind.TEXT]:
        complaint = "is a date or a time, which must be made a number, such as a count of days."
        raise column.error(column.first[Kind.DATE], f"{complaint} {advice}")
    where = f"{table.name}, column {column.name!r}"
    if len(column.values) > MAX_LEVELS:
        raise DataError(
            f"{where} has over {MAX_LEVELS} distinct values: too many categories. {advice}"
        )
    if len(column.values) == table.count > 2:
        raise DataError(f"{where} differs in every row, so it holds no categories. {advice}")
    spellings: dict[str, str] = {}
    for value, line in column.values.items():
        if (first := spellings.setdefault(folded(value), value)) != value:
            raise column.error(
                (line, value),
                f"differs from {first!r} only in case, spacing or a full stop. "
                "Write them alike, or give them names that differ more.",
            )


def _found(table: Table, words: Sequence[str]) -> list[str]:
    """The columns that words name. A word may be several names with commas between them."""
    known = set(map(folded, table.columns))
    parts = ([word] if folded(word) in known else word.split(",") for word in words)
    return [table.find(name) for part in parts for name in part if name.strip()]


def _numbers_the_rows(table: Table) -> bool:
    """Is the first column named like an index, and does it count upwards?"""
    name = folded(table.layout.header[0])
    if name not in ("", "id", "unnamed:0", "index", "0"):
        return False
    # Deleted rows leave gaps in the numbers. But a price index rises in leaps too, and is data.
    longest_step = 1 if name in ("index", "0") else math.inf
    cells = chain.from_iterable(chunk.columns[table.names[0]] for chunk in table.cells())
    numbers, later = tee(int(c) if c.isdecimal() and len(c) < 30 else math.nan for c in cells)
    return next(later) >= 0 and all(0 < b - a <= longest_step for a, b in zip(numbers, later))
