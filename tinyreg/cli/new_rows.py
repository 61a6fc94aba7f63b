"""A file to predict from. It is read as the fitted file was, or else refused.

If 1.200 was twelve hundred when the model was fitted, it must not be 1.2 now.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..inputs.checks import Where
from ..inputs.formulas.design import Cells, Conventions, Design
from ..inputs.formulas.expressions import columns_in, name_of, text_of
from ..inputs.formulas.levels import spelled_like
from ..inputs.names import some
from ..io.csv.conventions import Obstacle
from ..io.csv.plan import Use
from ..io.csv.reading import Reader
from ..io.csv.survey import DATES, FEW_WORDS, LABELS, MAX_LEVELS, NUMBERS, Place
from ..io.csv.table import Chunk, Table
from ..textbook.vectors import Rows


class NewBlock(NamedTuple):
    """Some rows, as they are written and as columns of features."""

    written: Chunk
    features: Rows
    where: Where


class NewRows:
    """A surveyed table that suits a model's design, with notes on what was assumed."""

    def __init__(self, table: Table, design: Design) -> None:
        self.table, self.design = table, design
        self.notes: list[str] = []
        if table.layout.line != 1 and table.options.header is None:
            self.notes.append(table.note)
        self.own = self._own_names()
        self.quantities = [f for f in design.formula.factors() if f not in design.categories]
        self.reader = Reader(table, self._uses(), self._conventions())
        self.reader.require_clear()
        self.notes += self.reader.notes
        if self._may_fail():
            self._try_every_row()

    def blocks(self) -> Iterator[NewBlock]:
        """One pass through the rows."""
        return map(self._block, self.reader.kept())

    def _block(self, chunk: Chunk) -> NewBlock:
        values, where = self.reader.values(chunk)
        columns = {name: values[own] for name, own in self.own.items()}
        return NewBlock(chunk, self.design.features(Cells(columns, where)), where)

    def _own_names(self) -> dict[str, str]:
        """The file's name for each of the model's columns. One bare column needs no name."""
        table, names = self.table, self.design.columns
        if not table.layout.line and len(table.columns) == len(names) == 1:
            self.notes.append(f"Took the only column to be {names[0]!r}.")
            return dict(zip(names, table.columns))
        return {name: table.find(name) for name in names}

    def _uses(self) -> dict[str, Use]:
        holds = dict.fromkeys(self.design.columns, LABELS)
        holds.update((name, NUMBERS) for name in columns_in(*self.quantities))
        holds.update((name, DATES) for name, _ in self.design.origins)
        return {own: Use(holds[name]) for name, own in self.own.items()}

    def _conventions(self) -> Conventions:
        """The fitted file's, under this file's names."""
        fitted = self.design.conventions
        dates = tuple((self.own.get(name, name), form) for name, form in fitted.dates)
        units = tuple((self.own.get(name, name), unit) for name, unit in fitted.units)
        return fitted._replace(dates=dates, units=units)

    def _categories(self) -> Iterator[tuple[str, Sequence[Hashable]]]:
        """Each column of categories, with the levels that the model knows."""
        for factor, levels in self.design.categories.items():
            yield self.own[name_of(factor)], levels

    def _may_fail(self) -> bool:
        """The survey vouches for numbers and for levels that it knows, but not for log(x)."""
        for name, levels in self._categories():
            labels = list(self.table.columns[name].values)
            if len(labels) > MAX_LEVELS or _unseen(labels, levels):
                return True
        has_function = any("(" in text_of(factor) for factor in self.quantities)
        return has_function or bool(self.design.origins)

    def _try_every_row(self) -> None:
        """A trial run, so that an error comes before any row is printed."""
        for chunk in self.reader.kept():
            for name, levels in self._categories():
                with self.reader.checking(name):
                    self._require_known(chunk, name, levels)
            self._block(chunk)

    def _require_known(self, chunk: Chunk, name: str, levels: Sequence[Hashable]) -> None:
        labels = chunk.columns[name]
        if self.reader.uses[name].holds != LABELS or not (unseen := _unseen(labels, levels)):
            return
        place = Place(chunk.lines[labels.index(unseen[0])], unseen[0])
        in_file = _unseen([*unseen, *self.table.columns[name].values], levels)
        skip = self.reader.as_missing(in_file) if len(in_file) <= FEW_WORDS else ""
        complaint = f"is not among the levels {some(levels)}."
        raise Obstacle(place, complaint, "correct it", "fit again with rows that have it", skip)


def _unseen(labels: Sequence[str], levels: Sequence[Hashable]) -> list[str]:
    """The distinct labels that stand for none of the levels."""
    known = set(levels)
    return [label for label in dict.fromkeys(spelled_like(labels, levels)) if label not in known]
