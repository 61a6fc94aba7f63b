"""The formula that a command line means. --target and its fellow flags are shorthand for one."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Sequence

from ..errors import DataError
from ..inputs.checks import checked_count
from ..inputs.features import MAX_DEGREE
from ..inputs.formulas.expressions import Formula, Term
from ..inputs.formulas.parsing import parse
from ..inputs.names import folded
from ..io.csv.table import Table


def formula_of(options: Namespace, table: Table, weights: str | None, notes: list[str]) -> Formula:
    """The formula that was typed, or the one that the flags spell. What it leaves out is noted."""

    def others(used: Sequence[str]) -> list[str]:
        """The columns that nobody has named: all but those that only identify a row."""
        free = [name for name in table.columns if name not in (*used, weights)]
        identifiers = list(filter(table.identifies_rows, free))
        notes.extend(f"Left out {name!r}, which only identifies the rows." for name in identifiers)
        return [name for name in free if name not in identifiers]

    if options.formula is not None:
        formula = parse(options.formula, table.find, others)
        return formula._replace(intercept=formula.intercept and not options.no_intercept)
    target = table.find(options.target)
    asked, dropped = (found(table, words or []) for words in (options.features, options.drop))
    if target in [*asked, *dropped, weights]:
        raise DataError(f"{target!r} is the target. Name it only after --target.")
    chosen = set(asked or others([target, *dropped])) - set(dropped)
    names = [name for name in table.columns if name in chosen]
    degree = checked_count(options.degree, "degree", least=1, most=MAX_DEGREE)
    terms = [term for name in names for term in _powers(table, name, degree, notes)]
    return Formula(target, tuple(terms), not options.no_intercept)


def _powers(table: Table, name: str, degree: int, notes: list[str]) -> Iterator[Term]:
    yield (name,)
    column = table.columns[name]
    if degree > 1 and column.holds_numbers():
        if len(column.values) == 2:
            notes.append(f"Took no powers of {name!r}, which has only two values.")
        else:
            yield from ((("^", name, k),) for k in range(2, degree + 1))


def found(table: Table, words: Sequence[str]) -> list[str]:
    """The columns that words name. A word may be several names with commas between them."""
    known = set(map(folded, table.columns))
    parts = ([word] if folded(word) in known else word.split(",") for word in words)
    return [table.find(name) for part in parts for name in part if name.strip()]
