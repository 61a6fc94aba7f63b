"""The design: a formula, with all that it must remember to turn raw columns into features.

Python, the command line, prediction and saved models all go through this one object.

>>> formula = Formula("y", (("x",), ("size",)))
>>> cells = Cells({"x": [1, 2], "size": ["small", "large"]}, where=None)
>>> design = Design(formula, levels=(("size", ("large", "small")),))
>>> design.names, design.features(cells)
(('x', 'size=small'), [[1, 2], [1, 0]])
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import NamedTuple

from ...textbook.vectors import Rows, Vector
from ..checks import Where, checked_numbers
from ..dates import checked_dates, days_since
from ..features import distinct_names, indicator
from ..samples import Check, Samples, weighted
from ..tables import Header
from .coding import Feature, Levels, features_of
from .expressions import (
    Expression,
    Formula,
    applied,
    categories_in,
    columns_in,
    is_category,
    name_of,
    values_of,
)
from .levels import baseline_first, is_text, matched


class Cells(NamedTuple):
    """Some rows of raw columns, and the way to say where one of those rows came from."""

    columns: Mapping[str, Vector]
    where: Where

    def checked(self, name: str, check: Check) -> Vector:
        """One column, once it has passed a check."""
        return check(self.columns[name], f"column {name!r}", self.where)


class Conventions(NamedTuple):
    """How the fitted file was written, so that a file to predict from is not read another way."""

    decimal: str = ""  # "." or ",", if the file showed which
    missing: tuple[str, ...] | None = None  # what counted as missing, if the user said
    dates: tuple[tuple[str, str], ...] = ()  # columns of dates, each with its form for strptime
    units: tuple[tuple[str, str], ...] = ()  # columns of numbers, each with its unit


@dataclass(frozen=True)
class Design:
    """A formula, the levels of its categories, and the day from which each date is counted."""

    formula: Formula
    levels: tuple[tuple[str, tuple[Hashable, ...]], ...] = ()  # by column
    origins: tuple[tuple[str, datetime], ...] = ()  # by column
    weights: str | None = None  # the column that holds them
    conventions: Conventions = Conventions()

    @cached_property
    def columns(self) -> list[str]:
        """The raw columns that the features are made from."""
        return columns_in(*self.formula.factors())

    @cached_property
    def sample_columns(self) -> list[str]:
        """The same, with those of the target and of the weights."""
        return columns_in(*self.columns, self.formula.target, *filter(None, [self.weights]))

    @cached_property
    def categories(self) -> Levels:
        """The levels of each factor that is a category, with its baseline first."""
        known, found = dict(self.levels), {}
        factors = self.formula.factors()
        marked = categories_in(*factors)
        for factor in factors:
            if is_category(factor):
                found[factor] = baseline_first(known[factor[1]], *factor[1:])
            elif factor in known and (factor not in marked or is_text(known[factor])):
                found[factor] = known[factor]
        return found

    @cached_property
    def coded(self) -> list[Feature]:
        """What each feature is the product of."""
        return features_of(self.formula, self.categories)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each feature."""
        return distinct_names(feature.name for feature in self.coded)

    def features(self, cells: Cells) -> Rows:
        """The columns of X."""
        factors = self.formula.factors()
        values = self._quantities([f for f in factors if f not in self.categories], cells)
        for factor, levels in self.categories.items():
            name = name_of(factor)
            values[factor] = matched(cells.columns[name], levels, f"column {name!r}", cells.where)
        return [_column(feature, values, cells.where) for feature in self.coded]

    def samples(self, cells: Cells, check_y: Check) -> Samples:
        """X, y and the weights. `check_y` says whether y holds numbers or labels."""
        target = self.formula.target
        if isinstance(target, str) or is_category(target):
            y = cells.checked(name_of(target), check_y)
        else:
            y = self._quantities([target], cells)[target]
        block = Samples(Header(self.names, named=True), self.features(cells), range(len(y)), y)
        if self.weights is None:
            return block
        return weighted(block, cells.columns[self.weights], f"column {self.weights!r}", cells.where)

    def _quantities(self, factors: list[Expression], cells: Cells) -> dict[Expression, Vector]:
        """The factors' values. Dates within one factor share an origin, so that they subtract."""
        origins, forms = dict(self.origins), dict(self.conventions.dates)
        columns = {}
        for name in columns_in(*factors):
            as_dates = partial(checked_dates, form=forms.get(name, ""))
            columns[name] = cells.checked(name, as_dates if name in origins else checked_numbers)
        values = {}
        for factor in factors:
            numbers = {name: columns[name] for name in columns_in(factor)}
            dated = [name for name in numbers if name in origins]
            for name in dated:
                numbers[name] = days_since(min(origins[each] for each in dated), numbers[name])
            values[factor] = values_of(factor, numbers, cells.where)
        return values


def _column(feature: Feature, values: Mapping[Expression, Vector], where: Where) -> Vector:
    """The product of a feature's parts."""
    parts = []
    for factor, level in feature.parts:
        parts.append(values[factor] if level is None else indicator(values[factor], level))
    if len(parts) == 1:
        return parts[0]
    return applied(lambda *row: math.prod(row), parts, feature.name, where)
