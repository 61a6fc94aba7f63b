"""Treatment coding: which levels of a term's categories get a column of 0s and 1s.

The columns of all the levels of g add up to a column of ones. So if there is an intercept, the
first level, the baseline, gets no column. The term x:g is x times each 0/1 column of g, and those
add up to x. So its baseline gets no column if x is a term too. Otherwise every level gets one.

>>> levels = {"g": ("a", "b")}
>>> [name for name, _ in coded_features(Formula("y", (("g",), ("x", "g"))), levels)]
['g=b', 'x:g=a', 'x:g=b']
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from ...errors import DataError
from ..levels import MAX_LEVELS
from .expressions import Expression, Formula, Term, name_of

Levels = Mapping[Expression, Sequence[Hashable]]  # of each factor that is a category
Coding = dict[Expression, Sequence[Hashable]]  # for some categories, the levels that get columns

ABSENT, ALL_BUT_FIRST, ALL = range(3)  # which of a category's levels get columns


class Feature(NamedTuple):
    """One column of X: a product of parts. A part is (category, level) or (number, None)."""

    name: str
    parts: tuple[tuple[Expression, Any], ...]


def coded_features(formula: Formula, levels: Levels) -> list[Feature]:
    """The features of all the terms, in the order in which those are written."""
    earlier: set[frozenset[Expression]] = {frozenset()} if formula.intercept else set()
    features, interaction_columns = {}, 0
    for term in sorted(formula.terms, key=len):  # a and b get their columns before a:b does
        codings = list(_codings(term, levels, earlier))
        if len(term) > 1:
            interaction_columns += sum(math.prod(map(len, coding.values())) for coding in codings)
        if interaction_columns > MAX_LEVELS:
            problem = f"the formula's interactions make over {MAX_LEVELS:,} columns."
            raise DataError(problem, ["write fewer of them, or merge some levels"])
        features[term] = [each for coding in codings for each in _features(term, levels, coding)]
    return [feature for term in formula.terms for feature in features[term]]


def _codings(term: Term, levels: Levels, earlier: set[frozenset[Expression]]) -> Iterator[Coding]:
    """The codings of the term's effects that no earlier term has. They are added to `earlier`.

    An effect is the group of columns for one subset of a term's categories, without their
    baselines. So g:h has four effects: the intercept, g, h and g:h.
    """
    categories = [factor for factor in term if factor in levels]
    new: dict[tuple[int, ...], None] = {}
    for codes in product([ABSENT, ALL_BUT_FIRST], repeat=len(categories)):
        effect = frozenset(term) - {c for c, code in zip(categories, codes) if code == ABSENT}
        if effect not in earlier:
            earlier.add(effect)
            new[codes] = None
    # Merge effects: x, together with x:g for all levels but the first, equals x:g for all levels.
    for j in range(len(categories)):
        for codes in list(new):
            before, after = codes[:j], codes[j + 1 :]
            without, some, every = ((*before, c, *after) for c in (ABSENT, ALL_BUT_FIRST, ALL))
            if without in new and some in new:
                del new[without], new[some]
                new[every] = None
    for codes in new:
        present = [(c, code) for c, code in zip(categories, codes) if code != ABSENT]
        yield {c: levels[c] if code == ALL else levels[c][1:] for c, code in present}


def _features(term: Term, levels: Levels, coding: Coding) -> Iterator[Feature]:
    """One feature for each combination of the levels in the coding."""
    factors = [factor for factor in term if factor in coding or factor not in levels]
    choices = [coding.get(factor, [None]) for factor in factors]
    for chosen in product(*reversed(choices)):  # the first factor varies fastest, as in R
        parts = tuple(zip(factors, reversed(chosen)))
        names = [name_of(f) if level is None else f"{name_of(f)}={level}" for f, level in parts]
        yield Feature(":".join(names), parts)
