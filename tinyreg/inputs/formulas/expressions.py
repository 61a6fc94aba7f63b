"""What a formula is made of. An expression is a column's name, a number, or a tuple.

The tuple holds an operator or a function, and then its operands. So -x is ("-", "x").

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
from ..dates import DATE_PARTS
from ..features import MAX_DEGREE, exact_power
from ..foreign import as_coarse_as
from ..names import in_formula, quoted

Expression = Any
Term = tuple[Expression, ...]  # a term is the product of these factors
Function = Callable[..., Any]

_FUNCTIONS: list[Function] = [math.log, math.log10, math.log2, math.exp, math.sqrt, abs]
FUNCTIONS = {function.__name__: function for function in _FUNCTIONS}
OPERATORS: dict[str, Function] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
BRACKETS = ("I", "")  # I(…) and (…) leave a value as it is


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
        wrapped: dict[Expression, Expression] = {name: ("C", name) for name in names}
        terms = tuple(tuple(wrapped.get(factor, factor) for factor in term) for term in self.terms)
        return Formula(wrapped.get(self.target, self.target), terms, self.intercept)

    def __str__(self) -> str:
        terms = " + ".join(":".join(map(text_of, term)) for term in self.terms) or "1"
        return f"{text_of(self.target)} ~ {terms}{'' if self.intercept else ' - 1'}"


def is_in_c(expression: Expression) -> bool:
    """True for C(column) and C(column, baseline), which are tuples that begin with "C"."""
    return isinstance(expression, tuple) and expression[0] == "C"


def is_date_part(expression: Expression) -> bool:
    """True for month(column), quarter(column) and weekday(column)."""
    return isinstance(expression, tuple) and expression[0] in DATE_PARTS


def is_category(expression: Expression) -> bool:
    """True if the formula makes it a category, whatever its column holds."""
    return is_in_c(expression) or is_date_part(expression)


def may_be_labels(expression: Expression) -> bool:
    """True for a column and for a category. Anything that is computed is a number."""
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
    """The expression as it is written in a formula."""
    if isinstance(expression, str):
        return in_formula(expression)
    if not isinstance(expression, tuple):
        return repr(expression)
    if is_in_c(expression):
        _, column, *baseline = expression
        parts = [text_of(column), *(quoted(level, '"') for level in baseline)]
        return f"C({', '.join(parts)})"
    symbol, operands = expression[0], list(map(text_of, expression[1:]))
    if len(operands) == 2:
        return ("^" if symbol == "^" else f" {symbol} ").join(operands)
    return f"-{operands[0]}" if symbol == "-" else f"{symbol}({operands[0]})"


def name_of(expression: Expression) -> str:
    """The expression as a printed table names it. A column or its power has no backticks there."""
    if isinstance(expression, str) or is_in_c(expression):
        return columns_in(expression)[0]
    if expression[0] == "^":
        return f"{name_of(expression[1])}^{text_of(expression[2])}"
    return text_of(expression)


def values_of(expression: Expression, numbers: Mapping[str, Vector], where: Where) -> Vector:
    """The expression's value in each row. If its last operation is a whole power, that is exact."""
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
    symbol, operands = expression[0], [_computed(each, numbers, where) for each in expression[1:]]
    if symbol in BRACKETS:
        return operands[0]
    is_negation = symbol == "-" and len(operands) == 1
    function = operator.neg if is_negation else OPERATORS.get(symbol) or FUNCTIONS[symbol]
    return applied(function, operands, text_of(expression), where)


def applied(function: Function, operands: list[Vector], what: str, where: Where) -> Vector:
    """The function's value in each row, which must be a finite number."""
    if values := _finite_values(function, operands):
        return as_coarse_as(operands, values)
    rows = range(len(operands[0]))  # try each row alone, to find the first that fails
    i = next(i for i in rows if not _finite_values(function, [[x[i]] for x in operands]))
    shown = " and ".join(reprlib.repr(x[i]) for x in operands)
    problem = f"{where(what, i)}: this has no finite value for {shown}."
    raise DataError(problem, ["correct or drop the row, or change the formula"])


def _finite_values(function: Function, operands: list[Vector]) -> Vector:
    """The function's values, or an empty list if any of them is not a finite number."""
    with suppress(ArithmeticError, ValueError):
        values = list(map(function, *operands))
        if all(map(math.isfinite, values)):
            return values
    return []
