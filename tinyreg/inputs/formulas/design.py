"""The design: a formula, with all that it must remember to turn raw columns into features.

Fitting, prediction and saved models all go through this one object.

>>> formula = Formula("y", (("x",), ("size",)))
>>> block = Block({"x": [1, 2], "size": ["small", "large"]}, rows=[0, 1], where=None)
>>> design = Design(formula, levels=(("size", ("large", "small")),))
>>> design.names, design.samples(block, None, None, checked_numbers).columns
(('x', 'size=small'), [[1, 2], [1, 0]])
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property, partial
from itertools import product
from typing import Any

from ...errors import Wording
from ...textbook.vectors import Rows, Vector
from ..blocks import Block, Header
from ..checks import Check, Where, checked_labels, checked_numbers
from ..dates import DATE_PARTS, as_label, checked_dates, days_since
from ..features import distinct_names, indicator
from ..kinds import DATES, LABELS, NUMBERS
from ..levels import baseline_first, is_text, require_known, spelled_like
from ..reading import Conventions
from ..samples import Samples, weighted
from . import expressions
from .coding import Feature, Levels, coded_features
from .expressions import Expression, Formula, columns_in, is_category, is_date_part, name_of

SKIP_LEVEL = Wording("", "add it to the list for --missing, with --drop-missing")


@dataclass(frozen=True)
class Design:
    """A formula, the levels of its categories, and the day from which each date is counted."""

    formula: Formula
    levels: tuple[tuple[str, tuple[Hashable, ...]], ...] = ()  # by the name of the category
    origins: tuple[tuple[str, datetime], ...] = ()  # by column
    weights: str | None = None  # the column that holds them
    conventions: Conventions = field(default=Conventions(), compare=False)
    drop_missing: bool = field(default=False, compare=False)  # as it was passed to fit

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The raw columns that the features are made from, and the kind of each."""
        factors = self.formula.factors()
        quantities = [factor for factor in factors if factor not in self.categories]
        dates = [*dict(self.origins), *columns_in(*filter(is_date_part, factors))]
        kinds = dict.fromkeys(columns_in(*factors), LABELS)
        kinds.update(dict.fromkeys(columns_in(*quantities), NUMBERS))
        kinds.update(dict.fromkeys(dates, DATES))
        return kinds

    @cached_property
    def categories(self) -> Levels:
        """The levels of each factor that is a category, with its baseline first."""
        known, factors, found = dict(self.levels), self.formula.factors(), {}
        in_c = columns_in(*filter(expressions.is_in_c, factors))
        for factor in factors:
            if is_category(factor):
                found[factor] = baseline_first(known[name_of(factor)], *factor[1:])
            elif factor in known and (factor not in in_c or is_text(known[factor])):
                # In x + C(x), the bare x is a number unless its levels are text.
                found[factor] = known[factor]
        return found

    @cached_property
    def features(self) -> list[Feature]:
        """Each column of X, as the product of its parts."""
        return coded_features(self.formula, self.categories)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each feature."""
        return distinct_names(feature.name for feature in self.features)

    def samples(self, block: Block, target: Any, weights: str | None, check_y: Check) -> Samples:
        """The block's columns of X, with its y and its weights if those are named."""
        y = () if target is None else self._y(target, block, check_y)
        samples = Samples(Header(self.names, named=True), self._columns(block), block.rows, y)
        if weights is None:
            return samples
        return weighted(samples, block.columns[weights], f"column {weights!r}", block.where)

    def _y(self, target: Expression, block: Block, check_y: Check) -> Vector:
        if not expressions.may_be_labels(target):
            return self._quantities([target], block)[target]
        if check_y is checked_labels:
            return self.labels(target, block)
        return block.checked(columns_in(target)[0], check_y)

    def _columns(self, block: Block) -> Rows:
        factors = self.formula.factors()
        values = self._quantities([f for f in factors if f not in self.categories], block)
        for factor, levels in self.categories.items():
            values[factor] = spelled_like(self.labels(factor, block), levels)
            what = f"column {name_of(factor)!r}"
            remedy = "" if is_date_part(factor) else SKIP_LEVEL
            require_known(values[factor], levels, what, block.where, remedy)
        return [_column(feature, values, block.where) for feature in self.features]

    def labels(self, category: Expression, block: Block) -> Vector:
        """Each row's label. If the labels are dates, they become text."""
        (name,) = columns_in(category)
        if is_date_part(category):
            levels, level_of = DATE_PARTS[category[0]]
            return [levels[level_of(day)] for day in self.dates(name, block)]
        labels = block.checked(name, checked_labels)
        return list(map(as_label, labels)) if isinstance(labels[0], date) else labels

    def rows_by_level(self, term: Vector, blocks: Iterable[Block]) -> dict[str, int]:
        """How many rows have each combination of the levels of a term's categories."""
        factors = [factor for factor in term if factor in self.categories]
        counts: Counter[Vector] = Counter()
        for block in blocks:
            counts.update(zip(*(self.labels(factor, block) for factor in factors)))
        combinations = list(product(*(self.categories[factor] for factor in factors)))
        names = [[f"{name_of(f)}={level}" for f, level in zip(factors, c)] for c in combinations]
        return {" with ".join(name): counts[levels] for name, levels in zip(names, combinations)}

    def dates(self, name: str, block: Block) -> Vector:
        """A column of dates. Text may be in the ISO format, or in the format of the fitted file."""
        date_format = dict(self.conventions.dates).get(name, "")
        return block.checked(name, partial(checked_dates, date_format=date_format))

    def _quantities(self, factors: list[Expression], block: Block) -> dict[Expression, Vector]:
        """The factors' values. In end - start, both dates are counted from the same day."""
        origins, names = dict(self.origins), columns_in(*factors)
        columns = {n: block.checked(n, checked_numbers) for n in names if n not in origins}
        columns.update({name: self.dates(name, block) for name in names if name in origins})
        values = {}
        for factor in factors:
            numbers = {name: columns[name] for name in columns_in(factor)}
            dated = [name for name in numbers if name in origins]
            for name in dated:
                numbers[name] = days_since(min(origins[each] for each in dated), numbers[name])
            values[factor] = expressions.values_of(factor, numbers, block.where)
        return values


def _column(feature: Feature, values: Mapping[Expression, Vector], where: Where) -> Vector:
    """The product of a feature's parts."""
    parts = []
    for factor, level in feature.parts:
        parts.append(values[factor] if level is None else indicator(values[factor], level))
    if len(parts) == 1:
        return parts[0]
    return expressions.applied(lambda *row: math.prod(row), parts, feature.name, where)
