"""The formula that a command line means. --target and its fellow flags are shorthand for one.

For a file with the columns id, a, b and y, `--target y --degree 2` means y ~ a + a^2 + b + b^2.
"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

from ..errors import DataError
from ..inputs.checks import checked_count
from ..inputs.features import MAX_DEGREE
from ..inputs.formulas.expressions import Formula, Term, is_category
from ..inputs.formulas.parsing import parse
from ..inputs.identifiers import is_identifier
from ..io.csv.cells import as_numbers
from ..io.csv.survey import DATES, LABELS
from ..io.csv.table import Table


class Choice(NamedTuple):
    """What is to be fitted, with notes on what was left out."""

    formula: Formula
    weights: str | None
    unasked: list[str]  # the columns that are used though nobody has named them
    notes: list[str]


def check_shorthand(options: Namespace) -> None:
    """Require either a formula or its shorthand."""
    if options.formula is None:
        if options.target is None:
            raise DataError(
                'say what to predict. Give a formula such as "y ~ a + b", or --target y.'
            )
    elif options.target is not None or options.features or options.drop or options.degree != 1:
        raise DataError(
            "--target, --features, --drop and --degree are shorthand for a formula. "
            "Give those or a formula, and not both."
        )


def choice_of(options: Namespace, table: Table) -> Choice:
    """What the command line asks of a surveyed table."""
    declared = table.find_all(options.categories)
    sample = table.as_chunk(table.sample).columns
    identifiers: list[str] = []
    unasked: list[str] = []

    def is_feature(name: str) -> bool:
        wanted = name in declared or not _identifies_rows(table, name, sample[name])
        (unasked if wanted else identifiers).append(name)
        return wanted

    formula = formula_of(options, table, is_feature)
    notes = [f"Left out {name!r}, which only identifies the rows." for name in identifiers]
    formula, notes_on_powers = _with_powers(formula, options.degree, table)
    notes = list(dict.fromkeys(notes + notes_on_powers))
    return Choice(formula, _weights(options, table), list(dict.fromkeys(unasked)), notes)


def formula_of(options: Namespace, table: Table, is_feature: Callable[[str], bool]) -> Formula:
    """The formula, --degree aside. `is_feature` decides on each column that nobody has named."""
    weights = _weights(options, table)

    def others(used: Sequence[str]) -> list[str]:
        named = {*used, weights}
        return [name for name in table.columns if name not in named and is_feature(name)]

    if options.formula is not None:
        formula = parse(options.formula, table.find, others)
    else:
        target = table.find(options.target)
        asked = table.find_all(options.features)
        dropped = table.find_all(options.drop)
        if target in [*asked, *dropped, weights]:
            raise DataError(f"{target!r} is the target. Name it only after --target.")
        chosen = set(asked or others([target, *dropped])) - set(dropped)
        formula = Formula(target, tuple((name,) for name in table.columns if name in chosen))
    if options.no_intercept:
        formula = formula._replace(intercept=False)
    return formula.with_categories(table.find_all(options.categories))


def _weights(options: Namespace, table: Table) -> str | None:
    return None if options.weights is None else table.find(options.weights)


def _identifies_rows(table: Table, name: str, first_cells: Sequence[str]) -> bool:
    """Does the column only tell one row from another?"""
    column = table.columns[name]
    cells = list(compress(first_cells, column.filled(first_cells, column.holds)))
    identifies = partial(is_identifier, table.header[name] or name, names=table.names)
    if column.holds == LABELS:
        return identifies(cells)
    if column.holds == DATES or column.stray or len(column.marks) > 1:
        return False
    return any(identifies(as_numbers(cells, mark)) for mark in column.marks or ".,")


def _with_powers(formula: Formula, degree: int, table: Table) -> tuple[Formula, list[str]]:
    """The formula with the powers of each column of numbers, and notes on those that get none."""
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)
    terms: list[Term] = []
    notes = []
    for term in formula.terms:
        terms.append(term)
        factor = term[0]
        if degree == 1 or is_category(factor) or table.columns[factor].holds == LABELS:
            continue
        if len(table.columns[factor].values) == 2:
            notes.append(f"Took no powers of {factor!r}, which has only two values.")
        else:
            terms += [(("^", factor, power),) for power in range(2, degree + 1)]
    return formula._replace(terms=tuple(terms)), notes
