"""What a formula is made of. An expression is a column's name, a number, or a tuple.

The tuple holds an operator or a function, and then its operands:

>>> expression = ("log2", ("/", "a b", 2))
>>> text_of(expression), values_of(expression, {"a b": [2, 16]}, where=None)
('log2(`a b` / 2)', [0.0, 3.0])
"""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...errors import DataError
from ...textbook.vectors import Vector
from ..checks import Where
from ..dates import SEASONS
from ..features import MAX_DEGREE, exact_power
from ..foreign import as_coarse_as
from ..names import in_formula, quoted

Expression = Any
Term = tuple[Expression, ...]  # the product of its factors

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "log": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
}
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
BRACKETS = ("I", "")  # I(…) and (…) leave a value as it is
NEGATIVE = "negative"


class Formula(NamedTuple):
    """target ~ terms."""

    target: Expression
    terms: tuple[Term, ...]
    intercept: bool = True

    def factors(self) -> list[Expression]:
        """The distinct factors of the terms."""
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    def parts(self) -> list[Expression]:
        """The factors, and then the target."""
        return [*self.factors(), self.target]

    def with_categories(self, names: Iterable[str]) -> Formula:
        """The same formula, with C(x) wherever one of these columns stands alone."""
        marked: dict[Expression, Expression] = {name: ("C", name) for name in names}
        terms = tuple(tuple(marked.get(factor, factor) for factor in term) for term in self.terms)
        return Formula(marked.get(self.target, self.target), terms, self.intercept)

    def __str__(self) -> str:
        terms = " + ".join(":".join(map(text_of, term)) for term in self.terms) or "1"
        return f"{text_of(self.target)} ~ {terms}{'' if self.intercept else ' - 1'}"


def is_marked(expression: Expression) -> bool:
    """Is it ("C", column), or ("C", column, baseline)?"""
    return isinstance(expression, tuple) and expression[0] == "C"


def is_season(expression: Expression) -> bool:
    """Is it ("month", column), or the like?"""
    return isinstance(expression, tuple) and expression[0] in SEASONS


def is_category(expression: Expression) -> bool:
    """Is it a category, whatever its column holds?"""
    return is_marked(expression) or is_season(expression)


def is_label(expression: Expression) -> bool:
    """May it be a label? A bare column may, but nothing that is computed."""
    return isinstance(expression, str) or is_category(expression)


def columns_in(*expressions: Expression) -> list[str]:
    """The distinct columns that the expressions use."""
    names = []
    for expression in expressions:
        if isinstance(expression, str):
            names.append(expression)
        elif is_category(expression):
            names.append(expression[1])
        elif isinstance(expression, tuple):
            names += columns_in(*expression[1:])
    return list(dict.fromkeys(names))


def text_of(expression: Expression) -> str:
    """The expression as a formula has it."""
    if isinstance(expression, str):
        return in_formula(expression)
    if not isinstance(expression, tuple):
        return repr(expression)
    if is_marked(expression):
        _, column, *baseline = expression
        parts = [text_of(column), *(quoted(level, '"') for level in baseline)]
        return f"C({', '.join(parts)})"
    head, operands = expression[0], list(map(text_of, expression[1:]))
    if head in OPERATORS:
        return ("^" if head == "^" else f" {head} ").join(operands)
    return f"-{operands[0]}" if head == NEGATIVE else f"{head}({operands[0]})"


def name_of(expression: Expression) -> str:
    """The expression as a table shows it. A column, and a power of one, need no backticks."""
    if isinstance(expression, str) or is_marked(expression):
        return columns_in(expression)[0]
    if expression[0] == "^":
        return f"{name_of(expression[1])}^{text_of(expression[2])}"
    return text_of(expression)


def values_of(expression: Expression, numbers: Mapping[str, Vector], where: Where) -> Vector:
    """The expression's value in each row. If it ends in a whole power, that is not rounded."""
    while isinstance(expression, tuple) and expression[0] in BRACKETS:
        expression = expression[1]
    if isinstance(expression, tuple) and expression[0] == "^":
        _, base, exponent = expression
        if type(exponent) is int and 2 <= exponent <= MAX_DEGREE:
            return exact_power(_computed(base, numbers, where), exponent)
    return _computed(expression, numbers, where)


def _computed(expression: Expression, numbers: Mapping[str, Vector], where: Where) -> Vector:
    if isinstance(expression, str):
        return numbers[expression]
    if not isinstance(expression, tuple):
        return [expression] * len(next(iter(numbers.values())))
    head, operands = expression[0], [_computed(each, numbers, where) for each in expression[1:]]
    if head in BRACKETS:
        return operands[0]
    function = operator.neg if head == NEGATIVE else OPERATORS.get(head) or FUNCTIONS[head]
    return applied(function, operands, text_of(expression), where)


def applied(
    function: Callable[..., Any], operands: list[Vector], what: str, where: Where
) -> Vector:
    """The function's value in each row, which must be a finite number."""
    if values := _finite_values(function, operands):
        return as_coarse_as(operands, values)
    rows = enumerate(zip(*operands))
    i, row = next((i, row) for i, row in rows if not _finite_values(function, list(zip(row))))
    shown = " and ".join(map(reprlib.repr, row))
    raise DataError(
        f"{where(what, i)}: this has no finite value for {shown}. "
        "Correct or drop the row, or change the formula."
    )


def _finite_values(function: Callable[..., Any], operands: list[Vector]) -> Vector:
    """The function's values, or none at all if one of them fails."""
    with suppress(ArithmeticError, ValueError):
        values = list(map(function, *operands))
        if all(map(math.isfinite, values)):
            return values
    return []
