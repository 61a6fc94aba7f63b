"""From text to a Formula, by recursive descent: one method for each rule of the grammar.

>>> print(parse("y ~ a*b + x**2 - b", find=str, others=list))
y ~ a + a:b + x^2

    formula      factor ~ terms
    terms        product, with + or - between them; 0 and 1 stand for the intercept
    product      interaction * interaction * …
    interaction  group : group : …
    group        .   or   ( terms )   or   ( terms ) ^ number   or   factor
    factor       category   or   atom   or   atom ^ number
    category     C(column)   or   C(column, baseline)   or   month(column) and the like
    atom         column   or   function( arithmetic )
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain, combinations
from typing import Any

from ...errors import DataError, listing
from ..dates import DATE_PARTS
from ..features import MAX_DEGREE
from ..names import NAME, quoted
from .expressions import FUNCTIONS, Expression, Formula, Term, columns_in, is_category, text_of
from .tokens import Tokens, unquoted

MAX_LENGTH = 50_000  # characters in a formula that is typed
MAX_DEPTH = 50  # of open brackets plus operands, in one factor
MAX_FACTORS = 10  # in one term
MAX_PRODUCTS = 5000  # terms made by multiplying out
KNOWN_FUNCTIONS = ["C", "factor", "I", *FUNCTIONS, *DATE_PARTS]

Terms = dict[Any, Term]  # each term's key is the set of its factors, since a:b is b:a
Find = Callable[[str], str]  # from a name as it was typed to the column that is meant
Others = Callable[[list[str]], Iterable[str]]  # from the target's columns to those that . means


def parse(
    text: str, find: Find, others: Others, longest: float = MAX_LENGTH, names: Collection[str] = ()
) -> Formula:
    """The formula that a text describes. `names` are those of the columns."""
    if not isinstance(text, str):
        raise DataError('the formula must be text, such as "y ~ a + b". The data come after it.')
    if len(text) > longest:
        problem = f"the formula has {len(text):,} characters, and the most is {longest:,}."
        raise DataError(problem, ["write . for all the other columns"])
    return _Parser(Tokens(text), find, others, names).formula()


class _Parser:
    def __init__(self, tokens: Tokens, find: Find, others: Others, names: Collection[str]) -> None:
        self.tokens, self.find, self.others = tokens, find, others
        # A name such as post-pre would be read as two terms.
        self.names_with_signs = [name for name in names if re.match(rf"{NAME} ?[-+]", name)]
        self.target: Expression = None
        self.intercept = True
        self.depth = 0  # the open brackets, plus the operands so far in this factor
        self.products = 0  # how many terms multiplication has made
        self.dotted: Terms | None = None  # the terms that the dot stands for, once it is read

    def formula(self) -> Formula:
        self.target, self.depth = self.factor(), 0
        if self.tokens.peek() in ("+", "-", "*", "/", "^") and "~" in self.tokens.text:
            raise self.tokens.error("put the target's arithmetic inside I(), as in I(a / b) ~ x.")
        self.tokens.require("~", "a ~ belongs after the target, as in y ~ a + b.")
        terms, signs = self.terms()
        if self.tokens.peek() != "end":
            raise self.tokens.error("put +, -, * or : between terms, and arithmetic inside I().")
        if not terms and self.dotted is None and not (self.intercept and signs == ["+"]):
            raise self.tokens.error("it has no terms. Name a column after the ~, or write y ~ 1.")
        return Formula(self.target, tuple(terms.values()), self.intercept)

    def terms(self) -> tuple[Terms, list[str]]:
        """The terms, and the + or - before each of them."""
        terms: Terms = {}
        signs = [self.tokens.take("+", "-") or "+"]
        while sign := signs[-1]:
            if self.tokens.peek() == "number":
                self.set_intercept(sign)
            elif sign == "+":
                for key, term in self.product().items():
                    terms.setdefault(key, term)
            else:
                self.remove(terms, self.product())
            signs.append(self.tokens.take("+", "-"))
        return terms, signs[:-1]

    def set_intercept(self, sign: str) -> None:
        number = self.tokens.take("number")
        if number not in ("0", "1"):
            raise self.tokens.error("put arithmetic inside I(), or a name in backticks.", 1)
        if self.depth:
            complaint = "put arithmetic inside I(), and the 0 or 1 outside all brackets."
            raise self.tokens.error(complaint, 1)
        self.intercept = (number == "1") == (sign == "+")

    def remove(self, terms: Terms, unwanted: Terms) -> None:
        """To remove an absent term is an error, unless it is a column and the formula has a dot."""
        removed = [key for key in unwanted if terms.pop(key, None)]
        columns = all(len(term) == 1 and isinstance(term[0], str) for term in unwanted.values())
        if not removed and not (columns and self.dotted is not None):
            complaint = "the term is not there, so - removes nothing. Write I(a - b) to subtract."
            raise self.tokens.error(f"{complaint} Remove a term just as it was written.", 1)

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
        # Each side has one term. `min` takes its key, which is its set of factors.
        # A factor on both sides, as in x:x, is a mistake.
        elif count == 1 and left is not self.dotted and (twice := min(left) & min(right)):
            factor = text_of(min(twice, key=str))
            raise self.tokens.error(f"{factor} occurs here twice. For its square, write ^2.", 1)
        return self.multiplied((a, b) for a in left.values() for b in right.values())

    def power(self, terms: Terms, signs: list[str]) -> Terms:
        """(a + b + c)^2 is the terms and all their pairs, as in R."""
        exponent = self.number()
        if len(signs) < 2 and terms == self.dotted:
            raise self.tokens.error("write .*. (dot times dot) for all columns and their pairs.", 2)
        if len(signs) < 2 or len(terms) < 2 or "-" in signs or exponent not in range(1, MAX_DEGREE):
            complaint = "^2 after brackets makes pairs of terms that are joined by +."
            raise self.tokens.error(f"{complaint} Put arithmetic inside I(): I(a - b)^2.", 2)
        sizes = range(1, int(exponent) + 1)
        self.count_products(sum(math.comb(len(terms), size) for size in sizes))
        return self.multiplied(chain(*(combinations(terms.values(), size) for size in sizes)))

    def multiplied(self, groups: Iterable[Iterable[Term]]) -> Terms:
        """The product of each group of terms."""
        products = [tuple(dict.fromkeys(chain(*group))) for group in groups]
        if any(len(term) > MAX_FACTORS for term in products):
            raise self.tokens.error(f"a term has over {MAX_FACTORS} factors. Use fewer.", 1)
        return {frozenset(term): term for term in products}

    def count_products(self, count: int) -> None:
        self.products += count
        if self.products > MAX_PRODUCTS:
            raise self.tokens.error(f"it makes over {MAX_PRODUCTS:,} terms. Write fewer.", 1)

    def group(self) -> Terms:
        if self.tokens.take("."):
            return self.power(self.dot(), ["+"]) if self.tokens.take("^") else self.dot()
        depth = self.depth
        if self.tokens.take("("):
            self.count_depth()
            terms, signs = self.terms()
            self.close()
            if self.tokens.take("^"):
                terms = self.power(terms, signs)
        else:
            terms = _each_alone([self.factor()])
        self.depth = depth
        return terms

    def dot(self) -> Terms:
        self.count_products(len(self.dotted or ()))  # the first dot is not counted
        self.dotted = _each_alone(self.others(columns_in(self.target)))
        return self.dotted

    def factor(self) -> Expression:
        for name in self.names_with_signs:
            if self.tokens.spells(name):
                complaint = f"for the column {name!r}, write {quoted(name, '`')} in backticks."
                raise self.tokens.error(f"{complaint} For two terms, add or remove a space.")
        atom = self.atom()
        if not columns_in(atom):
            raise self.tokens.error("this uses no column. Leave it out.", 1)
        if is_category(atom) or not self.tokens.take("^"):
            return atom
        negative = self.tokens.take("-")
        exponent = self.number()
        if exponent > MAX_DEGREE:
            raise self.tokens.error(f"the highest power is {MAX_DEGREE}.", 1)
        return "^", atom, ("-", exponent) if negative else exponent

    def atom(self) -> Expression:
        if self.tokens.peek(1) != "(":
            return self.column()
        function = self.tokens.require("name", "a column or a function belongs here.")
        if function == "poly":
            complaint = "write the powers, as in x + x^2. Or pass degree= (the flag --degree)"
            raise self.tokens.error(f"{complaint} for the powers of every column.", 1)
        if function not in KNOWN_FUNCTIONS:
            raise self.tokens.error(f"the functions are {listing(KNOWN_FUNCTIONS)}.", 1)
        self.tokens.take("(")
        if function in ("C", "factor"):
            call = self.category()
        else:
            call = function, self.column() if function in DATE_PARTS else self.sum()
        self.close()
        return call

    def column(self) -> str:
        if self.tokens.peek(1) == "(":
            raise self.tokens.error("only a column's name is allowed here.")
        complaint = "a column belongs here. Put an unusual name in backticks."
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
        self.count_depth()
        if self.tokens.take("-"):
            return "-", self.signed()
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

    def count_depth(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.tokens.error(f"this has over {MAX_DEPTH} operands or brackets. Simplify it.")


def _each_alone(factors: Iterable[Expression]) -> Terms:
    return {frozenset([factor]): (factor,) for factor in factors}
