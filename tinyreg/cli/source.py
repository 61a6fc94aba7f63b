"""A file as the source of a fit: its design, and passes through its rows."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from itertools import compress
from typing import Any

from ..errors import DataError, Wording, Words, in_both
from ..inputs.dates import checked_dates
from ..inputs.features import require_few
from ..inputs.formulas.design import Cells, Conventions, Design
from ..inputs.formulas.expressions import columns_in, is_category, name_of, text_of
from ..inputs.formulas.levels import ordered_levels
from ..inputs.identifiers import is_identifier
from ..inputs.names import folded
from ..inputs.samples import Block, Check
from ..io.csv.cells import TEXT, UNREAD, as_numbers
from ..io.csv.conventions import Obstacle
from ..io.csv.options import passing
from ..io.csv.plan import Use
from ..io.csv.reading import Reader
from ..io.csv.survey import DATES, LABELS, MAX_LEVELS, NUMBERS
from ..io.csv.table import Chunk, Table
from ..textbook.vectors import Vector
from .shorthand import formula_of, with_powers

FEW_VALUES = 10  # a target with no more whole numbers than this may well hold classes
USUAL_LEVELS = 100  # text with more is seldom meant as categories


class Source:
    """The design that the options give on a surveyed file, with notes on what was assumed."""

    def __init__(self, table: Table, options: Namespace) -> None:
        self.table, self.options = table, options
        self.notes = [f"Read {table.count:,} rows of {table}."]
        self.unasked: list[str] = []  # the columns that are used though nobody has named them
        self.weights = None if options.weights is None else table.find(options.weights)
        formula = formula_of(options, table, self._without_identifiers)
        self.formula = formula = with_powers(formula, options.degree, table, self.notes)
        parts = [formula.target, *formula.factors()]
        self.marked = columns_in(*filter(is_category, parts))
        self.reader = Reader(table, self._uses())
        self.labels = [name for name, use in self.reader.uses.items() if use.holds == LABELS]
        self._check_columns()
        self.notes += self.reader.notes
        self.has_read_again = False
        levels, origins = self._learnt()
        target = formula.target
        self.classes = (
            levels[name_of(target)] if is_category(target) or target in self.labels else ()
        )
        self.design = self._design(levels, origins)

    @property
    def might_be_classes(self) -> bool:
        """Is the target a few whole numbers?"""
        column = self.table.columns.get(self.formula.target)
        if not (column and 1 < len(column.values) <= min(FEW_VALUES, self.table.count - 1)):
            return False
        return all(value.lstrip("-").isdecimal() for value in column.values)

    def samples(self, check_y: Check) -> Iterator[Block]:
        """One pass through the file: the features, the target and the weights."""
        return (self.design.samples(cells, check_y) for cells in self._cells())

    def with_losses(self, problem: Words) -> Wording:
        """A problem with the fit, and after it the rows that were dropped."""
        return Wording(*(" ".join([words, *self.reader.losses()]) for words in in_both(problem)))

    def _cells(self) -> Iterator[Cells]:
        for chunk in map(self.reader.values, self.reader.kept()):
            yield cells_of(chunk, self.table.name)

    def _without_identifiers(self, free: list[str]) -> list[str]:
        table = self.table
        declared = table.find_all(self.options.categories)
        sample = table.as_chunk(table.sample).columns
        self.unasked = []
        for name in free:
            if name in declared or not _identifies(table, name, sample[name]):
                self.unasked.append(name)
            elif (note := f"Left out {name!r}, which only identifies the rows.") not in self.notes:
                self.notes.append(note)
        return self.unasked

    def _uses(self) -> dict[str, Use]:
        """How to read each column, and which advice would work for it."""
        formula = self.formula
        parts = [formula.target, *formula.factors()]
        alone = {part for part in parts if isinstance(part, str)}
        computed = [part for part in parts if not (part in alone or is_category(part))]
        quantities = {*columns_in(*computed), self.weights}
        needed = {*columns_in(formula.target), self.weights}
        features = columns_in(*formula.factors())
        uses = {}
        for name in Design(formula, weights=self.weights).sample_columns:
            column = self.table.columns[name]
            holds = column.holds if name in alone or name in quantities else LABELS
            if (holds == LABELS and name in quantities) or (holds == DATES and name in needed):
                holds = NUMBERS
            few = len(column.values) <= min(MAX_LEVELS, self.table.count - 1)
            may_be_labels = few and not (name in quantities and self.options.degree == 1)
            uses[name] = Use(
                holds,
                passing(categories=[name]) if may_be_labels and name != self.weights else "",
                self._leaving_out(name) if name not in needed and len(features) > 1 else "",
            )
        return uses

    def _leaving_out(self, name: str) -> str:
        if self.options.formula is None:
            return passing(drop=name).flags
        if name in self.unasked:
            return f"end the formula with - {text_of(name)}"
        return "take it out of the formula"

    def _check_columns(self) -> None:
        for name in self.labels:
            with self.reader.checking(name):
                self._check_levels(name)
        for name in self.unasked:
            named = self.table.header[name] == name and not name.startswith("Unnamed: ")
            if name in self.reader.uses and self.table.layout.line and not named:
                where = f"{self.table.name}, line {self.table.layout.line}"
                ask = (
                    "list the terms" if self.options.formula else "name the columns with --features"
                )
                problem = f"{where}: {name!r} has no name, or a duplicate one."
                self.reader.obstacles.append(DataError(problem, [ask, self._leaving_out(name)]))
        self.reader.require_clear()

    def _check_levels(self, name: str) -> None:
        """Refuse text that would make poor categories, unless the user has called it so."""
        places = sorted((line, value) for value, line in self.table.columns[name].values.items())
        most = MAX_LEVELS if name in self.marked else USUAL_LEVELS
        if len(places) > most:
            remedy = self.reader.uses[name].as_categories or "merge the rare ones"
            raise Obstacle(places[0], f"is one of over {most:,} levels: too many.", remedy)
        if name in self.marked:
            return
        if len(places) == self.table.count > 2:
            complaint = "is text that differs in every row, so it is no category."
            raise Obstacle(places[0], complaint, "choose another column")
        spellings: dict[str, str] = {}
        for line, value in places:
            if (first := spellings.setdefault(folded(value), value)) != value:
                complaint = f"differs from {first!r} only in case, spacing or punctuation."
                remedy = passing("if they are different", categories=[name])
                raise Obstacle((line, value), complaint, "write them alike", remedy)

    def _learnt(self) -> tuple[dict[str, Any], dict[str, datetime]]:
        """The levels and the earliest dates in the rows that are kept."""
        seen: dict[str, set[Any]] = {name: set() for name in [*self.labels, *self.marked]}
        origins = dict.fromkeys(self.reader.date_forms, datetime.max)
        # The survey knows the levels, if they are text and no row is dropped.
        if origins or len(seen) > len(self.labels) or (seen and self.reader.gaps):
            self.has_read_again = True
            for columns, where in self._cells():
                for name, values in seen.items():
                    values.update(columns[name])
                    require_few(list(values), f"column {name!r}")
                for name in origins:
                    origins[name] = min(origins[name], *checked_dates(columns[name], name, where))
        else:
            seen = {name: set(self.table.columns[name].values) for name in seen}
        return {name: ordered_levels(name, values) for name, values in seen.items()}, origins

    def _design(self, levels: dict[str, Any], origins: dict[str, datetime]) -> Design:
        """The design, without any category that has one level and so gets no column."""
        coded = Design(self.formula, tuple(levels.items())).coded
        used = {factor for feature in coded for factor, _ in feature.parts}
        idle = [term for term in self.formula.terms if len(term) == 1 and term[0] not in used]
        for (factor,) in idle:
            self.notes.append(f"Left out {name_of(factor)!r}, which is the same in every row.")
        terms = tuple(term for term in self.formula.terms if term not in idle)
        if not terms:
            left_out = [note for note in self.notes if note.startswith("Left out")]
            problem = " ".join(
                [f"{self.table.name} has no column left to predict from.", *left_out]
            )
            remedy = "name it in the formula" if self.options.formula else "name it with --features"
            raise DataError(self.with_losses(problem), ["add one", remedy])
        formula = self.formula._replace(terms=terms)
        columns = set(columns_in(*formula.factors()))

        def pairs(by_column: dict[str, Any]) -> tuple[tuple[str, Any], ...]:
            return tuple(sorted(pair for pair in by_column.items() if pair[0] in columns))

        reader = self.reader
        conventions = Conventions(
            reader.mark, self.table.options.missing, pairs(reader.date_forms), pairs(reader.units)
        )
        return Design(formula, pairs(levels), pairs(origins), self.weights, conventions)


def _identifies(table: Table, name: str, cells: Vector) -> bool:
    """Does the column only tell one row from another? `cells` are its first."""
    column = table.columns[name]
    values = list(compress(cells, column.filled(cells, column.holds)))
    own = table.header[name] or name
    if column.holds == LABELS:
        return is_identifier(own, values, table.names)
    strays = column.earliest(lambda form: form.kind in (TEXT, UNREAD))
    if strays or len(column.marks) > 1 or column.holds == DATES:
        return False
    readings = (as_numbers(values, mark) for mark in column.marks or ".,")
    return any(is_identifier(own, numbers, table.names) for numbers in readings)


def cells_of(chunk: Chunk, file: str) -> Cells:
    """A chunk whose errors name the file and the line."""
    return Cells(chunk.columns, lambda what, i: f"{file}, line {chunk.lines[i]}, {what}")
