"""How fit reads each column of its formula, and which columns would make poor features.

In y ~ log(a) + C(b) + c, a must hold numbers and b is read as text; c is whatever it holds.
"""

from __future__ import annotations

from argparse import Namespace

from ..errors import DataError, Words
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import Formula, categories_in, columns_in, is_category, text_of
from ..inputs.names import folded
from ..io.csv.conventions import Obstacle
from ..io.csv.options import passing
from ..io.csv.plan import Use
from ..io.csv.reading import Reader
from ..io.csv.survey import DATES, LABELS, MAX_LEVELS, NUMBERS, Column
from ..io.csv.table import Table
from .shorthand import Choice

USUAL_LEVELS = 100  # text with more is seldom meant as categories


def checked_reader(table: Table, choice: Choice, options: Namespace) -> Reader:
    """A reader of the chosen columns, or one error that lists all that is in the way."""
    reader = Reader(table, _uses(table, choice, options))
    declared = declared_categories(choice.formula)
    for name in reader.labels:
        column = table.columns[name]
        with reader.checking(name):
            if name in declared:
                _require_few_levels(column, MAX_LEVELS, reader.uses[name].as_categories)
            else:
                _require_few_levels(column, USUAL_LEVELS, reader.uses[name].as_categories)
                _require_likely_levels(column, table.count)
    for name in choice.unasked:
        if name in reader.uses and _lacks_a_name(table, name):
            where = f"{table.name}, line {table.layout.line}"
            problem = f"{where}: {name!r} has no name, or a duplicate one."
            ask = "list the terms" if options.formula else "name the columns with --features"
            reader.obstacles.append(DataError(problem, [ask, _leaving_out(name, choice, options)]))
    reader.require_clear()
    return reader


def declared_categories(formula: Formula) -> list[str]:
    """The columns in C(), which is also where --categories puts them."""
    return categories_in(formula.target, *formula.factors())


def _uses(table: Table, choice: Choice, options: Namespace) -> dict[str, Use]:
    """How to read each column, and which advice would work for it."""
    formula, weights = choice.formula, choice.weights
    parts = [formula.target, *formula.factors()]
    alone = {part for part in parts if isinstance(part, str)}
    computed = [part for part in parts if part not in alone and not is_category(part)]
    quantities = {*columns_in(*computed), weights}
    needed = {*columns_in(formula.target), weights}
    several_features = len(columns_in(*formula.factors())) > 1
    uses = {}
    for name in Design(formula, weights=weights).sample_columns:
        column = table.columns[name]
        holds = column.holds if name in alone or name in quantities else LABELS
        if (holds == LABELS and name in quantities) or (holds == DATES and name in needed):
            holds = NUMBERS
        use = Use(holds)
        has_levels = len(column.values) <= min(MAX_LEVELS, table.count - 1)
        # --degree passes over a category, but log(x) cannot.
        must_be_numbers = name == weights or (name in quantities and options.degree == 1)
        if has_levels and not must_be_numbers:
            use = use._replace(as_categories=passing(categories=[name]))
        if several_features and name not in needed:
            use = use._replace(leave_out=_leaving_out(name, choice, options))
        uses[name] = use
    return uses


def _leaving_out(name: str, choice: Choice, options: Namespace) -> str:
    if options.formula is None:
        return passing(drop=name).flags
    if name in choice.unasked:
        return f"end the formula with - {text_of(name)}"
    return "take it out of the formula"


def _lacks_a_name(table: Table, name: str) -> bool:
    """Has the header no name of its own for this column? pandas then writes "Unnamed: 3"."""
    if not table.layout.line:
        return False
    return table.header[name] != name or name.startswith("Unnamed: ")


def _require_few_levels(column: Column, most: int, remedy: Words) -> None:
    if len(column.values) > most:
        complaint = f"is one of over {most:,} levels: too many."
        raise Obstacle(column.places[0], complaint, remedy or "merge the rare ones")


def _require_likely_levels(column: Column, rows: int) -> None:
    """Refuse text that never repeats, and two spellings of what is probably one level."""
    if len(column.values) == rows > 2:
        complaint = "is text that differs in every row, so it is no category."
        raise Obstacle(column.places[0], complaint, "choose another column")
    spellings: dict[str, str] = {}
    for place in column.places:
        level = place.cell
        first = spellings.setdefault(folded(level), level)
        if level != first:
            complaint = f"differs from {first!r} only in case, spacing or punctuation."
            remedy = passing("if they are different", categories=[column.name])
            raise Obstacle(place, complaint, "write them alike", remedy)
