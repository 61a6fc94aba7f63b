"""The formula that a command line means. --target and its fellow flags are shorthand for one."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence

from ..errors import DataError
from ..inputs.checks import checked_count
from ..inputs.features import MAX_DEGREE
from ..inputs.formulas.expressions import Formula, Term, is_category
from ..inputs.formulas.parsing import parse
from ..inputs.identifiers import is_identifier
from ..io.csv.cells import NUMBER, form_of
from ..io.csv.survey import LABELS
from ..io.csv.table import Table

Choose = Callable[[list[str]], list[str]]  # from the columns that nobody has named to those to use


def formula_of(options: Namespace, table: Table, choose: Choose) -> Formula:
    """The formula that was typed, or the one that the flags spell, --degree aside."""
    weights = [] if options.weights is None else [table.find(options.weights)]

    def others(used: Sequence[str]) -> list[str]:
        named = {*used, *weights}
        return choose([name for name in table.columns if name not in named])

    if options.formula is not None:
        formula = parse(options.formula, table.find, others)
    else:
        target = table.find(options.target)
        asked, dropped = table.find_all(options.features), table.find_all(options.drop)
        if target in [*asked, *dropped, *weights]:
            raise DataError(f"{target!r} is the target. Name it only after --target.")
        chosen = set(asked or others([target, *dropped])) - set(dropped)
        formula = Formula(target, tuple((name,) for name in table.columns if name in chosen))
    formula = formula._replace(intercept=formula.intercept and not options.no_intercept)
    return formula.with_categories(table.find_all(options.categories))


def with_powers(formula: Formula, degree: int, table: Table, notes: list[str]) -> Formula:
    """The same formula, with the powers of each column of numbers up to the degree."""
    degree = checked_count(degree, "degree", least=1, most=MAX_DEGREE)

    def powers(term: Term) -> Iterator[Term]:
        yield term
        if degree == 1 or is_category(term[0]) or table.columns[term[0]].holds == LABELS:
            return
        if len(table.columns[term[0]].values) == 2:
            notes.append(f"Took no powers of {term[0]!r}, which has only two values.")
        else:
            yield from ((("^", term[0], k),) for k in range(2, degree + 1))

    return formula._replace(terms=tuple(each for term in formula.terms for each in powers(term)))


def fewest_features(options: Namespace, table: Table) -> tuple[int, bool]:
    """From the first row alone: how many features there are at least, and is y a quantity?"""
    row = {n: c for _, cells in next(table.blocks(size=1), []) for n, c in zip(table.names, cells)}
    numbers = {name for name, cell in row.items() if form_of(cell).kind == NUMBER}

    def choose(free: list[str]) -> list[str]:
        return [name for name in free if name in numbers and not is_identifier(name, [1], row)]

    formula = formula_of(options, table, choose)
    target = formula.target
    return len(formula.terms), not is_category(target) and (target in numbers or target not in row)
