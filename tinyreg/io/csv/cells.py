"""What one cell holds: a number as somebody writes numbers, a missing value, or text.

>>> form_of("1.234,5 kg")
Form(kind='number', marks=',', signs=',.', currency='', unit=' kg')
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

from ...textbook.vectors import Vector

NUMBER = "number"
UNREAD = "unread"  # a number in a form that we do not read, such as 1,23,456
MISSING = "missing"
DASH = "dash"  # missing among numbers, but a category among text
TEXT = "text"

CURRENCIES = "$€£¥₹"
GAPS = " '’\u00a0\u2009\u202f"  # some countries put these between the thousands
LONGEST = 300  # characters, so that every whole number fits in a float
SHEET_ERROR = r"#n/?[av]|#[a-z/\d]+[!?]"  # #N/A or #DIV/0!

_MONEY = r"(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|[sd][ek]k|nok|pln|kr|rs|[a-z]{1,2}\$)\.?\s?"
_UNIT = r"\s?(?!(?:st|nd|rd|th)$)(?:(?:sq|cu|fl)\.?\s)?(?:[^\W\d_]|[%‰°/\"'])[^\d\s]*(?: per \w+)?"
_PARTS = re.compile(
    rf"({_MONEY})?([-+]?[\d.,{GAPS}]*[\d.,](?:e[-+]?\d+|d[-+]\d+)?)({_UNIT})?", re.I
)
_OTHER_KINDS = {
    MISSING: rf"|(?-i:NA|na)|n/a|n\.a\.|<na>|nan|null|\?|\\N|{SHEET_ERROR}|##+",
    DASH: r"none|missing|\.+|[-—]+",
    UNREAD: rf"[-+='\"~]*(inf|∞|[.,]?\d([\d.,{GAPS}]|_\d\d\d)*(\s?[x×*]\s?\d\d\S+)?[-\"%]?)",
}


class Form(NamedTuple):
    """How a cell is written. All but `kind` are for numbers."""

    kind: str
    marks: str = ""  # the decimal marks with which it can be read
    signs: str = ""  # which of , . and e it holds
    currency: str = ""
    unit: str = ""  # with the space that sets it off, if there is one

    @property
    def is_ambiguous(self) -> bool:
        """Like 1,234, is it a thousand times larger with one mark than with the other?"""
        return self.marks == ".," and self.signs.strip("e") != ""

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
    if parts := _PARTS.fullmatch(bare):
        money, number, unit = parts.groups("")
        marks = "".join(mark for mark in ".," if re.fullmatch(_grammar(mark), number, re.I | re.A))
        signs = "".join(sorted(set(number.lower().replace("d", "e")) & set(",.e")))
        if marks == ".," and signs == "," and currency not in ("", "€"):
            marks = "."  # nobody means $1.25 by $1,250
        if marks and not (money and unit):
            return Form(NUMBER, marks, signs, currency, money or unit)
    kinds = (kind for kind, pattern in _OTHER_KINDS.items() if re.fullmatch(pattern, bare, re.I))
    return Form(next(kinds, TEXT) if bare or not cell else TEXT)


def _grammar(mark: str) -> str:
    """A number with this decimal mark. The other mark may stand between its thousands."""
    thousands = ",.".replace(mark, "") + GAPS
    digits = rf"(\d+|(?!0[.,])\d\d?\d?([{thousands}]\d\d\d)+)"
    return rf"[-+]?({digits}([{mark}]\d*)?|[{mark}]\d+)([ed][-+]?\d+)?"


def _without_currency(cell: str) -> tuple[str, str]:
    """The currency sign and the rest, with the minus that float() knows: ($5) gives $ and -5."""
    currency = next((sign for sign in CURRENCIES if sign in cell), "")
    if currency:
        cell = re.sub(rf"^([-−+(]?)[{currency}]\s*|\s*[{currency}](?=\)?$)", r"\1", cell, count=1)
        cell = "0" if cell == "-" else cell  # an accountant's zero
    return currency, re.sub(r"^\((\d.*)\)$", r"-\1", cell).replace("−", "-").replace("–", "-")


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


def as_numbers(cells: Sequence[str], mark: str, kind: type = float) -> Vector:
    """Cells that are known to be numbers with this decimal mark, as floats or as ints."""
    with suppress(ValueError):  # the quick way, for cells that Python reads as they are
        if mark == ".":
            return list(map(kind, cells))
        text = "\0".join(cells).replace(".", "").replace(",", ".")
        return list(map(kind, text.split("\0"))) if cells else []
    digits = str.maketrans(f"{mark}dD−–", ".ee--", ",.".replace(mark, "") + GAPS)
    spans = map(_span_of_number, shapes(cells))
    return [kind(sign + cell[span].translate(digits)) for cell, (sign, span) in zip(cells, spans)]


@lru_cache(maxsize=4096)
def _span_of_number(shape: str) -> tuple[str, slice]:
    """What to put before a number's digits, and where they stand between currency and unit."""
    digits = re.search(r"((?<![a-z])[.,])?\d(.*\d)?", shape.removesuffix(form_of(shape).unit), re.I)
    if not digits:
        return "0", slice(0)
    return "-" if set(shape[: digits.start()]) & set("-−–(") else "", slice(*digits.span())
