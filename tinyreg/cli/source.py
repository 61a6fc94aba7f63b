"""A file as the source of a fit: the design that it gives, and passes through its rows.

shorthand.py chooses the formula, and columns.py checks its columns. What is left is to learn the
levels of each category, and the day from which each date is counted.
"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Hashable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from ..errors import DataError, Wording, Words, in_both
from ..inputs.dates import checked_dates
from ..inputs.features import require_few
from ..inputs.formulas.design import Conventions, Design
from ..inputs.formulas.expressions import Formula, columns_in, is_category, name_of
from ..inputs.formulas.levels import ordered_levels
from ..inputs.samples import Check, Samples
from ..io.csv.table import Table
from .columns import checked_reader, declared_categories
from .shorthand import choice_of

Levels = dict[str, tuple[Hashable, ...]]  # by column
Origins = dict[str, datetime]  # by column


class Source:
    """The design that the options give on a surveyed file, with notes on what was assumed."""

    def __init__(self, table: Table, options: Namespace) -> None:
        self.table, self.options = table, options
        self.choice = choice_of(options, table)
        self.reader = checked_reader(table, self.choice, options)
        self.notes = [table.note, *self.choice.notes, *self.reader.notes]
        self.has_read_again = False
        levels, origins = self._levels_and_origins()
        target = self.choice.formula.target
        self.classes: Sequence[Hashable] = ()
        if is_category(target) or target in self.reader.labels:
            self.classes = levels[name_of(target)]
        self.design = self._design(self._without_single_levels(levels), levels, origins)

    def samples(self, check_y: Check) -> Iterator[Samples]:
        """One pass through the file: the features, the target and the weights."""
        for chunk in self.reader.kept():
            yield self.design.samples(self.reader.values(chunk), check_y)

    def with_losses(self, problem: Words) -> Wording:
        """A problem with the fit, and after it the rows that were dropped."""
        python, flags = in_both(problem)
        losses = self.reader.losses()
        return Wording(" ".join([python, *losses]), " ".join([flags, *losses]))

    def _levels_and_origins(self) -> tuple[Levels, Origins]:
        """The levels and the earliest dates in the rows that are kept."""
        reader = self.reader
        categories = {*reader.labels, *declared_categories(self.choice.formula)}
        # The survey knows the levels, if they are text and no row is dropped.
        levels_are_known = categories == set(reader.labels) and not (categories and reader.gaps)
        if levels_are_known and not reader.date_forms:
            labels = {name: set(self.table.columns[name].values) for name in categories}
            origins: Origins = {}
        else:
            labels, origins = self._read_again(sorted(categories))
        return {name: ordered_levels(name, labels[name]) for name in labels}, origins

    def _read_again(self, categories: list[str]) -> tuple[dict[str, set[Any]], Origins]:
        self.has_read_again = True
        labels: dict[str, set[Any]] = {name: set() for name in categories}
        origins = dict.fromkeys(self.reader.date_forms, datetime.max)
        for columns, where in map(self.reader.values, self.reader.kept()):
            for name in labels:
                labels[name].update(columns[name])
                require_few(list(labels[name]), f"column {name!r}")
            for name in origins:
                origins[name] = min(origins[name], *checked_dates(columns[name], name, where))
        return labels, origins

    def _without_single_levels(self, levels: Levels) -> Formula:
        """The formula, without any category that has one level and so gives no feature."""
        formula = self.choice.formula
        features = Design(formula, tuple(levels.items())).coded
        used = {factor for feature in features for factor, _ in feature.parts}
        terms = []
        for term in formula.terms:
            if len(term) > 1 or term[0] in used:
                terms.append(term)
            else:
                name = name_of(term[0])
                self.notes.append(f"Left out {name!r}, which is the same in every row.")
        if not terms:
            left_out = [note for note in self.notes if note.startswith("Left out")]
            sentences = [f"{self.table.name} has no column left to predict from.", *left_out]
            remedy = "name it in the formula" if self.options.formula else "name it with --features"
            raise DataError(self.with_losses(" ".join(sentences)), ["add one", remedy])
        return formula._replace(terms=tuple(terms))

    def _design(self, formula: Formula, levels: Levels, origins: Origins) -> Design:
        """All that a model must remember about the columns of its features."""
        columns = sorted(columns_in(*formula.factors()))

        def pairs(by_column: Mapping[str, Any]) -> tuple[tuple[str, Any], ...]:
            return tuple((name, by_column[name]) for name in columns if name in by_column)

        # Whoever puts commas between cells writes a decimal point, even if no number shows one.
        between_commas = self.table.layout.separator == ","
        conventions = Conventions(
            decimal=self.reader.mark or ("." if between_commas else ""),
            missing=self.table.options.missing,
            dates=pairs(self.reader.date_forms),
            units=pairs(self.reader.units),
        )
        return Design(formula, pairs(levels), pairs(origins), self.choice.weights, conventions)
