"""From text to a Formula, by recursive descent: one method for each rule of the grammar.

>>> print(parse("y ~ a*b + x**2 - b", find=str, others=list))
y ~ a + a:b + x^2

    formula      factor ~ terms
    terms        product, with + or - between them; 0 and 1 stand for the intercept
    product      interaction * interaction * …
    interaction  group : group : …
    group        .   or   ( terms )   or   factor
    factor       C(column)   or   C(column, baseline)   or   atom   or   atom ^ number
    atom         column   or   function( arithmetic )
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

from ...errors import DataError, listing
from ..features import MAX_DEGREE
from .expressions import FUNCTIONS, NEGATIVE, Expression, Formula, Term, columns_in, is_category
from .tokens import Tokens, unquoted

MAX_LENGTH = 50_000  # characters in a formula that is typed
MAX_DEPTH = 50  # brackets within brackets, and operators in one expression
MAX_FACTORS = 10  # in one term
MAX_PRODUCTS = 5000  # terms made by multiplying out

Terms = dict[Any, Term]  # each under the set of its factors, since a:b is b:a
Find = Callable[[str], str]  # from a name as it was typed to the column that is meant
Others = Callable[[list[str]], Iterable[str]]  # from the target's columns to those that . means


def parse(text: str, find: Find, others: Others, longest: float = MAX_LENGTH) -> Formula:
    """The formula that a text describes."""
    if not isinstance(text, str):
        raise DataError('the formula must be text, such as "y ~ a + b". The data come after it.')
    if len(text) > longest:
        raise DataError(
            f"the formula has {len(text):,} characters, and the most is {longest:,}. "
            "Write . for all the other columns."
        )
    return _Parser(Tokens(text), find, others).formula()


class _Parser:
    def __init__(self, tokens: Tokens, find: Find, others: Others) -> None:
        self.tokens, self.find, self.others = tokens, find, others
        self.target: Expression = None
        self.intercept = True
        self.size = 0  # the brackets that are open, and the operators so far in this factor
        self.products = 0
        self.dotted: Terms = {}

    def formula(self) -> Formula:
        self.target, self.size = self.factor(), 0
        self.tokens.require("~", "a ~ belongs after the target, as in y ~ a + b.")
        terms = self.terms()
        if self.tokens.peek() != "end":
            raise self.tokens.error("put +, -, * or : between terms, and arithmetic inside I().")
        if not terms:
            raise self.tokens.error("it has no terms. Name at least one column after the ~.")
        return Formula(self.target, tuple(terms.values()), self.intercept)

    def terms(self) -> Terms:
        terms: Terms = {}
        sign = self.tokens.take("+", "-") or "+"
        while sign:
            if self.tokens.peek() == "number":
                self.set_intercept(sign)
            else:
                for key, term in self.product().items():
                    terms.setdefault(key, term)
                    if sign == "-":
                        del terms[key]
            sign = self.tokens.take("+", "-")
        return terms

    def set_intercept(self, sign: str) -> None:
        number = self.tokens.take("number")
        if number not in ("0", "1"):
            raise self.tokens.error("put arithmetic inside I(), and odd names in backticks.", 1)
        self.intercept = (number == "1") == (sign == "+")

    def product(self) -> Terms:
        terms = self.interaction()
        while self.tokens.take("*"):
            right = self.interaction()
            terms = {**terms, **right, **self.crossed(terms, right)}
        return terms

    def interaction(self) -> Terms:
        terms = self.group()
        while self.tokens.take(":"):
            terms = self.crossed(terms, self.group())
        return terms

    def crossed(self, left: Terms, right: Terms) -> Terms:
        """Each term on the left times each on the right."""
        if (count := len(left) * len(right)) > 1:
            self.count_products(count)
        products = [tuple(dict.fromkeys(a + b)) for a in left.values() for b in right.values()]
        if any(len(term) > MAX_FACTORS for term in products):
            raise self.tokens.error(f"a term has over {MAX_FACTORS} factors. Use fewer.", 1)
        return {frozenset(term): term for term in products}

    def count_products(self, count: int) -> None:
        self.products += count
        if self.products > MAX_PRODUCTS:
            raise self.tokens.error(f"it makes over {MAX_PRODUCTS:,} terms. Write fewer.", 1)

    def group(self) -> Terms:
        if self.tokens.take("."):
            return self.dot()
        size = self.size
        if self.tokens.take("("):
            self.grow()
            terms = self.terms()
            self.close()
        else:
            factor = self.factor()
            if factor == self.target:
                raise self.tokens.error("the target cannot predict itself. Leave it out here.", 1)
            terms = _each_alone([factor])
        self.size = size
        return terms

    def dot(self) -> Terms:
        self.count_products(len(self.dotted))  # the first . is free, however much it stands for
        self.dotted = _each_alone(self.others(columns_in(self.target)))
        return self.dotted

    def factor(self) -> Expression:
        atom = self.atom()
        if not columns_in(atom):
            raise self.tokens.error("this uses no column. Leave it out.", 1)
        if is_category(atom) or not self.tokens.take("^"):
            return atom
        negative = self.tokens.take("-")
        exponent = self.number()
        if exponent > MAX_DEGREE:
            raise self.tokens.error(f"the highest power is {MAX_DEGREE}.", 1)
        return "^", atom, (NEGATIVE, exponent) if negative else exponent

    def atom(self) -> Expression:
        if self.tokens.peek(1) != "(":
            return self.column()
        function = self.tokens.require("name", "a column or a function belongs here.")
        if function not in ("C", "factor", "I", *FUNCTIONS):
            known = listing(["C", "factor", "I", *FUNCTIONS])
            raise self.tokens.error(f"the functions are {known}.", 1)
        self.tokens.take("(")
        call = self.category() if function in ("C", "factor") else (function, self.sum())
        self.close()
        return call

    def column(self) -> str:
        complaint = "a column belongs here. Put an odd name in backticks."
        return self.find(unquoted(self.tokens.require("name", complaint)))

    def category(self) -> Expression:
        column = self.column()
        if not self.tokens.take(","):
            return "C", column
        complaint = 'the baseline belongs here, in quotes: C(region, "north").'
        baseline = self.tokens.take("number") or self.tokens.require("text", complaint)
        return "C", column, unquoted(baseline)

    # Inside a function's brackets, the operators mean what they do in arithmetic.

    def sum(self) -> Expression:
        return self.chain(("+", "-"), lambda: self.chain(("*", "/"), self.signed))

    def chain(self, operators: tuple[str, ...], operand: Callable[[], Expression]) -> Expression:
        left = operand()
        while symbol := self.tokens.take(*operators):
            left = symbol, left, operand()
        return left

    def signed(self) -> Expression:
        self.grow()
        if self.tokens.take("-"):
            return NEGATIVE, self.signed()
        base = self.operand()
        return ("^", base, self.signed()) if self.tokens.take("^") else base

    def operand(self) -> Expression:
        if self.tokens.peek() == "number":
            return self.number()
        if self.tokens.take("("):
            inner = self.sum()
            self.close()
            return "", inner
        atom = self.atom()
        if is_category(atom):
            raise self.tokens.error("categories cannot take part in arithmetic.", 1)
        return atom

    def number(self) -> float:
        text = self.tokens.require("number", "a number belongs here.")
        if len(text) > 100 or math.isinf(float(text)):
            raise self.tokens.error("this number is too long or too large.", 1)
        return int(text) if text.isdigit() else float(text)

    def close(self) -> None:
        self.tokens.require(")", "a ) belongs here.")

    def grow(self) -> None:
        self.size += 1
        if self.size > MAX_DEPTH:
            raise self.tokens.error(f"this has over {MAX_DEPTH} parts or levels. Simplify it.")


def _each_alone(factors: Iterable[Expression]) -> Terms:
    return {frozenset([factor]): (factor,) for factor in factors}
