"""What one cell of text holds: a number as somebody writes numbers, a missing value, or text.

>>> form_of("1.234,5 kg")
Form(kind='number', marks=',', symbols=',.', currency='', unit=' kg')
>>> form_of("1,234").is_ambiguous, form_of("n/a").kind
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
UNREAD = "unread"  # a number in a form that we do not read, such as 1,23,456
MISSING = "missing"
MAYBE_MISSING = "maybe missing"  # such as - or None: missing among numbers, but a label among text
TEXT = "text"

CURRENCIES = "$€£¥₹"
SPACES = " '’\u00a0\u2009\u202f"  # some countries put these between the thousands
LONGEST = 300  # characters, so that every whole number fits in a float
SHEET_ERROR = r"#n/?[av]|#[a-z/\d]+[!?]"  # #N/A or #DIV/0!

_MONEY = r"(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|[sd][ek]k|nok|pln|kr|rs|[a-z]{1,2}\$)\.?\s?"
_DIGITS = rf"[-+]?[\d.,{SPACES}]*[\d.,]"
_EXPONENT = r"(?:e[-+]?\d+|d[-+]\d+)"  # Fortran writes 1.5D+03
_NOT_ORDINAL = r"(?!(?:st|nd|rd|th)$)"
_WORD = r"(?:[^\W\d_]|[%‰°/\"'])[^\d\s]*"  # kg, % or °C
_UNIT = rf"\s?{_NOT_ORDINAL}(?:(?:sq|cu|fl)\.?\s)?{_WORD}(?: per \w+)?"
_PARTS = re.compile(rf"({_MONEY})?({_DIGITS}{_EXPONENT}?)({_UNIT})?", re.I)

_ANY_DIGITS = rf"[.,]?\d([\d.,{SPACES}]|_\d\d\d)*"  # 1,23,456 or 1_000
_POWER_OR_ERROR = r"(\s?[x×*]\s?\d\d\S+|\s?±\s?[\d.,]+)"  # ×10^3 or ±0.2
_OTHER_KINDS = {
    # The words for a missing value: nothing, NA, n/a, NaN, null, ?, \N and a spreadsheet's errors.
    MISSING: rf"|(?-i:NA|na)|n/a|n\.a\.|<na>|nan|null|\?|\\N|{SHEET_ERROR}|##+",
    MAYBE_MISSING: r"none|missing|\.+|[-—]+",
    UNREAD: rf"[-+='\"~]*(inf|∞|{_ANY_DIGITS}{_POWER_OR_ERROR}?[-\"%]?)",
}


class Form(NamedTuple):
    """How a cell is written. All but `kind` are for numbers."""

    kind: str
    marks: str = ""  # the decimal marks with which it can be read
    symbols: str = ""  # which of , . and e it holds
    currency: str = ""
    unit: str = ""  # with the space that sets it off, if there is one

    @property
    def has_mark(self) -> bool:
        """Does it hold a point or a comma?"""
        return "." in self.symbols or "," in self.symbols

    @property
    def is_ambiguous(self) -> bool:
        """Like 1,234, is it a thousand times larger with one mark than with the other?"""
        return self.marks == ".," and self.has_mark

    @property
    def is_plain(self) -> bool:
        """Is it a number with no unit?"""
        return self.kind in (NUMBER, UNREAD) and not self.unit


@lru_cache(maxsize=4096)
def form_of(cell: str) -> Form:
    """The form of a cell that has been stripped of its padding."""
    if len(cell) > LONGEST:
        return Form(TEXT)
    currency, bare = _without_currency(_squared(cell))
    if cell and not bare:  # a currency sign alone
        return Form(TEXT)
    if form := _form_of_number(bare, currency):
        return form
    for kind, pattern in _OTHER_KINDS.items():
        if re.fullmatch(pattern, bare, re.I):
            return Form(kind)
    return Form(TEXT)


def is_value(cell: str) -> bool:
    """Is it a number or a date? A name seldom is."""
    return form_of(cell).kind == NUMBER or is_date(cell)


def has_value(cells: Sequence[str]) -> bool:
    """Is any of them a number or a date?"""
    return any(map(is_value, cells))


def _form_of_number(bare: str, currency: str) -> Form | None:
    parts = _PARTS.fullmatch(bare)
    if not parts:
        return None
    money, number, unit = parts.groups("")
    number = number.lower().replace("d", "e")
    marks = "".join(mark for mark in ".," if re.fullmatch(_grammar(mark), number, re.ASCII))
    symbols = "".join(symbol for symbol in ",.e" if symbol in number)
    if not marks or (money and unit):
        return None
    if marks == ".," and symbols == "," and currency not in ("", "€"):
        marks = "."  # nobody means $1.25 by $1,250
    if currency in money:  # the $ of R$ is no second currency
        currency = ""
    return Form(NUMBER, marks, symbols, currency, money or unit)


def _grammar(mark: str) -> str:
    """A number with this decimal mark. The other mark may stand between its thousands."""
    thousands = ",.".replace(mark, "") + SPACES
    digits = rf"(\d+|(?!0[.,])\d\d?\d?([{thousands}]\d\d\d)+)"
    return rf"[-+]?({digits}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?"


def _without_currency(cell: str) -> tuple[str, str]:
    """The currency sign and the rest, with the minus that float() knows: ($5) gives $ and -5."""
    currency = next((sign for sign in CURRENCIES if sign in cell), "")
    if currency:
        in_front = rf"^([-−+(]?)[{currency}]\s*"
        behind = rf"\s*[{currency}](?=\)?$)"
        cell = re.sub(f"{in_front}|{behind}", r"\1", cell, count=1)
        if cell == "-":  # an accountant's zero
            cell = "0"
    cell = re.sub(r"^\((\d.*)\)$", r"-\1", cell)
    return currency, cell.replace("−", "-").replace("–", "-")


def _squared(text: str) -> str:
    """The digit in a unit such as m2 is no part of the number."""
    return text.replace("m2", "m²").replace("m3", "m³")


def shapes(cells: Sequence[str]) -> list[str]:
    """The cells with 1 for every digit but a 0 before a mark, which leaves their forms the same.

    A thousand numbers have only a few shapes, so only a few calls of `form_of` are needed.

    >>> shapes(["3.25", "7.48", "0,125"])
    ['1.11', '1.11', '0,111']
    """
    # No cell holds a NUL or a carriage return, so one can separate the cells and one can guard a 0.
    text = _squared("\0".join(cells)).replace("0.", "\r.").replace("0,", "\r,")
    return text.translate(str.maketrans("0123456789\r", "11111111110")).split("\0")


def as_numbers(cells: Sequence[str], mark: str, number_type: type = float) -> Vector:
    """Cells that are known to be numbers with this decimal mark, as floats or as ints."""
    thousands = ",.".replace(mark, "")
    with suppress(ValueError):  # the quick way, for cells with nothing but digits and marks
        if mark == "." or not cells:
            return list(map(number_type, cells))
        text = "\0".join(cells).replace(thousands, "").replace(mark, ".")
        return list(map(number_type, text.split("\0")))
    to_python = str.maketrans(f"{mark}dD−–", ".ee--", thousands + SPACES)
    numbers = []
    for cell, shape in zip(cells, shapes(cells)):
        sign, span = _span_of_number(shape)
        numbers.append(number_type(sign + cell[span].translate(to_python)))
    return numbers


@lru_cache(maxsize=4096)
def _span_of_number(shape: str) -> tuple[str, slice]:
    """What to put before a number's digits, and where they stand between currency and unit."""
    without_unit = shape.removesuffix(form_of(shape).unit)
    digits = re.search(r"((?<![a-z])[.,])?\d(.*\d)?", without_unit, re.I)  # but Rs.5 is not .5
    if not digits:  # an accountant's zero
        return "0", slice(0)
    negative = any(sign in shape[: digits.start()] for sign in "-−–(")
    return "-" if negative else "", slice(*digits.span())
