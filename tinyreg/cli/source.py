"""A file as the source of a fit: its design, and passes through its rows."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Hashable, Iterator

from ..errors import DataError
from ..inputs.formulas.design import Cells, Design
from ..inputs.formulas.expressions import Formula, columns_in, is_category
from ..inputs.formulas.levels import ordered_levels
from ..inputs.names import folded
from ..inputs.samples import Block, Check
from ..io.csv.cells import Kind
from ..io.csv.reading import read_data
from ..io.csv.survey import MAX_LEVELS, Column
from ..io.csv.table import Chunk, Table
from .shorthand import formula_of

FEW_VALUES = 10  # a target with no more whole numbers than this may well hold classes


class Source:
    """The design that the options give on a file, with notes on what was assumed."""

    def __init__(self, table: Table, options: Namespace) -> None:
        self.table, self.drop_missing = table, options.drop_missing
        self.notes: list[str] = []
        self.count = 0  # the rows that the latest pass has kept
        weights = None if options.weights is None else table.find(options.weights)
        if weights:
            table.columns[weights].require_numbers()
        formula = formula_of(options, table, weights, self.notes)
        self.columns = Design(formula, weights=weights).sample_columns
        levels = self._levels(formula)
        target = columns_in(formula.target)[0]
        self.classes = levels.get(target, ())  # of a target that holds categories
        self.design = self._without_constants(formula, levels, weights)
        column = table.columns[target]
        few = 1 < len(column.values) <= min(FEW_VALUES, table.count - 1)
        whole = formula.target == target and all(
            value.lstrip("-").isdecimal() for value in column.values
        )
        self.might_be_classes = few and whole  # for a target that is read as a quantity

    @property
    def dropped(self) -> int:
        """How many rows the latest pass has left out."""
        return self.table.count - self.count

    def samples(self, check_y: Check) -> Iterator[Block]:
        """One pass through the file: the features, the target and the weights."""
        return (self.design.samples(cells, check_y) for cells in self._cells())

    def _cells(self) -> Iterator[Cells]:
        self.count = 0
        for chunk in read_data(self.table, self.columns, self.drop_missing):
            self.count += len(chunk.lines)
            yield cells_of(chunk, self.table.name)

    def _levels(self, formula: Formula) -> dict[str, tuple[Hashable, ...]]:
        """The levels of each column of categories, in the rows that are kept."""
        next(self._cells())  # a stray cell is a better thing to be told about
        parts = [formula.target, *formula.factors()]
        marked = columns_in(*filter(is_category, parts))
        text = [
            n for n in parts if isinstance(n, str) and not self.table.columns[n].holds_numbers()
        ]
        for name in text:
            require_categories(
                self.table.columns[name], self.table, "To do without it, pass --drop."
            )
        seen = {name: set(self.table.columns[name].values) for name in text}
        if marked or (text and self.drop_missing):
            seen = {name: set() for name in [*text, *marked]}
            for cells in self._cells():
                for name, values in seen.items():
                    values.update(cells.columns[name])
        return {name: ordered_levels(name, values) for name, values in seen.items()}

    def _without_constants(
        self, formula: Formula, levels: dict[str, tuple[Hashable, ...]], weights: str | None
    ) -> Design:
        """The design, without any category that has one level and so gets no column."""
        used = {
            factor
            for feature in _design(formula, levels, weights).coded
            for factor, _ in feature.parts
        }
        idle = [term for term in formula.terms if len(term) == 1 and term[0] not in used]
        self.notes += [
            f"Left out {columns_in(*term)[0]!r}, which is the same in every row." for term in idle
        ]
        terms = tuple(term for term in formula.terms if term not in idle)
        if not terms:
            raise DataError(
                f"{self.table.name} has no column left to predict from. "
                + " ".join([*self.notes, "Add one, or choose it with --features."])
            )
        return _design(formula._replace(terms=terms), levels, weights)


def _design(
    formula: Formula, levels: dict[str, tuple[Hashable, ...]], weights: str | None
) -> Design:
    names = sorted(levels.keys() & set(columns_in(*formula.factors())))
    return Design(formula, tuple((name, levels[name]) for name in names), weights=weights)


def cells_of(chunk: Chunk, file: str) -> Cells:
    """A chunk whose errors name the file and the line."""
    return Cells(chunk.columns, lambda what, i: f"{file}, line {chunk.lines[i]}, {what}")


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
