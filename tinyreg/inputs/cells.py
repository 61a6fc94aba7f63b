"""What one cell of text holds: a number in any usual style, a missing value, or text.

>>> form_of("1.234,5 kg")
Form(content='number', marks=',', symbols=',.', currency='', unit=' kg')
>>> form_of("1,234").is_ambiguous, form_of("n/a").content
(True, 'missing')
>>> as_numbers(["1.234,5", "(2 €)"], mark=",")
[1234.5, -2.0]
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..textbook.vectors import Vector
from .dates import is_date

NUMBER = "number"
UNSUPPORTED = "unread"  # a number in a style that we do not read, such as 1,23,456
MISSING = "missing"
MAYBE_MISSING = "maybe missing"  # such as - or None: missing among numbers, but a label among text
UNLISTED = "unlisted"  # such as NA, if the user gave a list of missing values that lacks it
TEXT = "text"

CURRENCIES = "$€£¥₹"
GROUPING = " '’\u00a0\u2009\u202f"  # some countries put these between the thousands
LONGEST = 300  # characters, so that every whole number fits in a float
SHEET_ERROR = r"#n/?[av]|#[a-z/\d]+[!?]"  # #N/A or #DIV/0!

_MONEY = r"(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|[sd][ek]k|nok|pln|kr|rs|[a-z]{1,2}\$)\.?\s?"
_DIGITS = rf"[-+]?[\d.,{GROUPING}]*[\d.,]"
_EXPONENT = r"(?:e[-+]?\d+|d[-+]\d+)"  # Fortran writes 1.5D+03
_NOT_ORDINAL = r"(?!(?:st|nd|rd|th)$)"
_WORD = r"(?:[^\W\d_]|[%‰°/\"'])[^\d\s]*"  # kg, % or °C
_UNIT = rf"\s?{_NOT_ORDINAL}(?:(?:sq|cu|fl)\.?\s)?{_WORD}(?: per \w+)?"
_PARTS = re.compile(rf"({_MONEY})?({_DIGITS}{_EXPONENT}?)({_UNIT})?", re.I)

_ANY_DIGITS = rf"[.,]?\d([\d.,{GROUPING}]|_\d\d\d)*"  # 1,23,456 or 1_000
_POWER_OR_PLUS_MINUS = r"(\s?[x×*]\s?\d\d\S+|\s?±\s?[\d.,]+)"  # ×10^3 or ±0.2
_OTHER_CONTENTS = {
    # The words for a missing value: nothing, NA, n/a, NaN, null, ?, \N and a spreadsheet's errors.
    MISSING: rf"|(?-i:NA|na)|n/a|n\.a\.|<na>|nan|null|\?|\\N|{SHEET_ERROR}|##+",
    MAYBE_MISSING: r"none|missing|\.+|[-—]+",
    UNSUPPORTED: rf"[-+='\"~]*(inf|∞|{_ANY_DIGITS}{_POWER_OR_PLUS_MINUS}?[-\"%]?)",
}


class Form(NamedTuple):
    """How a cell is written. Every field except `content` is only for numbers."""

    content: str  # one of the six constants at the top of this file
    marks: str = ""  # the decimal marks with which it can be read
    symbols: str = ""  # which of , . and e it holds
    currency: str = ""
    unit: str = ""  # with the space before it, if there is one

    @property
    def has_mark(self) -> bool:
        """True if the cell holds a point or a comma."""
        return "." in self.symbols or "," in self.symbols

    @property
    def is_ambiguous(self) -> bool:
        """True if the number could have either decimal mark, as 1,234 could."""
        return self.marks == ".," and self.has_mark

    @property
    def may_be_missing(self) -> bool:
        """True if the cell is a missing value, at least in a column of numbers."""
        return self.content in (MISSING, MAYBE_MISSING)

    @property
    def is_unitless(self) -> bool:
        """True for a number with no unit."""
        return self.content in (NUMBER, UNSUPPORTED) and not self.unit


@lru_cache(maxsize=4096)
def form_of(cell: str) -> Form:
    """The form of a cell that has no spaces around it."""
    if len(cell) > LONGEST:
        return Form(TEXT)
    currency, rest = _without_currency(_with_superscripts(cell))
    if cell and not rest:  # a currency sign alone
        return Form(TEXT)
    if form := _form_of_number(rest, currency):
        return form
    for content, regex in _OTHER_CONTENTS.items():
        if re.fullmatch(regex, rest, re.I):
            return Form(content)
    return Form(TEXT)


def is_numeric(cell: str) -> bool:
    """True for a number, and for a date too. The name of a column is seldom either."""
    return form_of(cell).content == NUMBER or is_date(cell)


def has_numeric(cells: Sequence[str]) -> bool:
    """True if any cell is a number or a date."""
    return any(map(is_numeric, cells))


def _form_of_number(rest: str, currency: str) -> Form | None:
    parts = _PARTS.fullmatch(rest)
    if not parts:
        return None
    money, number, unit = parts.groups("")
    number = number.lower().replace("d", "e")
    marks = "".join(mark for mark in ".," if re.fullmatch(_number_regex(mark), number, re.ASCII))
    symbols = "".join(symbol for symbol in ",.e" if symbol in number)
    if not marks or (money and unit):
        return None
    if marks == ".," and symbols == "," and currency not in ("", "€"):
        marks = "."  # $1,250 is never $1.25
    if currency in money:  # in R$, the $ is part of the word
        currency = ""
    return Form(NUMBER, marks, symbols, currency, money or unit)


def _number_regex(mark: str) -> str:
    """A regular expression for numbers with this decimal mark. The other mark may group digits."""
    thousands = ",.".replace(mark, "") + GROUPING
    digits = rf"(\d+|(?!0[.,])\d\d?\d?([{thousands}]\d\d\d)+)"
    return rf"[-+]?({digits}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?"


def _without_currency(cell: str) -> tuple[str, str]:
    """The currency sign, and the rest with an ordinary minus: "($5)" gives "$" and "-5"."""
    currency = next((sign for sign in CURRENCIES if sign in cell), "")
    if currency:
        in_front = rf"^([-−+(]?)[{currency}]\s*"
        behind = rf"\s*[{currency}](?=\)?$)"
        cell = re.sub(f"{in_front}|{behind}", r"\1", cell, count=1)
        if cell == "-":  # accountants write zero as "$ -"
            cell = "0"
    cell = re.sub(r"^\((\d.*)\)$", r"-\1", cell)
    return currency, cell.replace("−", "-").replace("–", "-")


def _with_superscripts(text: str) -> str:
    """Write m2 as m², so that the 2 is not read as part of the number."""
    return text.replace("m2", "m²").replace("m3", "m³")


def patterns(cells: Sequence[str]) -> list[str]:
    """Each cell with 1 in place of every digit, except a 0 before a mark. Its form stays the same.

    A thousand numbers have only a few patterns, so only a few calls of `form_of` are needed.

    >>> patterns(["3.25", "7.48", "0,125"])
    ['1.11', '1.11', '0,111']
    """
    # No cell holds \0 or \r. So \0 can separate the cells, and \r can stand for a 0 that must stay.
    text = _with_superscripts("\0".join(cells)).replace("0.", "\r.").replace("0,", "\r,")
    return text.translate(str.maketrans("0123456789\r", "11111111110")).split("\0")


def as_numbers(cells: Sequence[str], mark: str, number_type: type = float) -> Vector:
    """Cells that are known to be numbers with this decimal mark, as floats or as ints."""
    thousands = ",.".replace(mark, "")
    with suppress(ValueError):  # the quick way, for cells with nothing but digits and marks
        if mark == "." or not cells:
            return list(map(number_type, cells))
        text = "\0".join(cells).replace(thousands, "").replace(mark, ".")
        return list(map(number_type, text.split("\0")))
    to_python = str.maketrans(f"{mark}dD−–", ".ee--", thousands + GROUPING)
    numbers = []
    for cell, pattern in zip(cells, patterns(cells)):
        sign, span = _span_of_number(pattern)
        numbers.append(number_type(sign + cell[span].translate(to_python)))
    return numbers


@lru_cache(maxsize=4096)
def _span_of_number(pattern: str) -> tuple[str, slice]:
    """The sign to put before a number's digits, and the slice of the cell that holds them."""
    without_unit = pattern.removesuffix(form_of(pattern).unit)
    # The digits may begin with a mark, as in .5, but not after a letter, as in Rs.5.
    digits = re.search(r"((?<![a-z])[.,])?\d(.*\d)?", without_unit, re.I)
    if not digits:  # "$ -" is zero
        return "0", slice(0)
    negative = any(sign in pattern[: digits.start()] for sign in "-−–(")
    return "-" if negative else "", slice(*digits.span())
