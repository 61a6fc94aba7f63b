"""What does one cell of a CSV file hold? A number, as somebody writes numbers, or something else.

>>> [kind_of(cell).name for cell in ["12", "1,234.5", "1.234,5", "1,234", "n/a", "setosa"]]
['WHOLE', 'POINT', 'COMMA', 'UNSURE', 'MISSING', 'TEXT']
>>> as_numbers(["1.234,5", "-2 €"], mark=",", kind=float)
[1234.5, -2.0]
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache

from ...textbook.vectors import Vector


class Kind(Enum):
    """The kinds of cell."""

    WHOLE = auto()  # 1234, or 1 234
    POINT = auto()  # can be read only with a decimal point: 1.5, or 1,234,567
    COMMA = auto()  # can be read only with a decimal comma: 1,5
    UNSURE = auto()  # 1,234 and 1.234 can be read either way
    MISSING = auto()
    DASH = auto()  # missing among numbers, but a category among text
    DATE = auto()
    TOTAL = auto()
    AVERAGE = auto()
    UNIT = auto()  # 12% or 5 kg
    TEXT = auto()


NUMBERS = frozenset({Kind.WHOLE, Kind.POINT, Kind.COMMA, Kind.UNSURE})
CURRENCIES = "$€£¥₹"
GAPS = " '’\u00a0\u2009\u202f"  # some countries put these between the thousands


def _number(decimal: str, thousands: str) -> str:
    digits = rf"(\d+|(?!0[.,])\d\d?\d?([{thousands}{GAPS}]\d\d\d)+)"
    return rf"[-+]?({digits}({decimal}\d*)?|{decimal}\d+)(e[-+]?\d+)?"


_WITH_POINT, _WITH_COMMA = _number(r"\.", ","), _number(",", ".")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|\w*ber)?"
_DATES = [
    r"\d{1,4}([-/.]\d{1,2}){2}\d{0,2}([ T,].*)?",  # 2024-01-31 or 31.1.2024, and any time after it
    r"\d{4}[-/]\d\d|\d\d?/\d{4}",  # 2024-01
    r"\d+:\d\d.*",  # 9:30
    rf"(\w+,? )?(\d+\w{{0,2}}[-/ .]+)?{_MONTH}[-/ .,]+\d.*",  # Monday, 1st January 2024
    rf"\d+[-/ .]+{_MONTH}",  # 2-Mar
]
_SIGN = r"[-+<>~='\"(≤≥ ]*"  # as in <5
_MONEY = r"(usd|eur|gbp|chf|jpy|cny|inr|cad|aud|[sd][ek]k|nok|pln|kr|rs|[a-z]{1,2}\$)\.? ?"
_UNIT = r"((sq|cu|fl)\.? ?)?[^\d\s]{0,7}((?<=m)\d)?( per \w+)?"  # %, kg, sq ft or m2
_PATTERNS = {
    Kind.MISSING: r"|(?-i:NA|na)|n/a|n\.a\.|<na>|nan|null|\?|\\N|#n/?[av]|#[a-z/\d]+[!?]|##+",
    Kind.DASH: r"none|missing|\.+|[-–—]+",
    Kind.DATE: "|".join(_DATES),
    Kind.TOTAL: r"(.* )?(sub-?)?totals?:?|totals?[ :].*|(sum|summe|gesamt):?",
    Kind.AVERAGE: r"(average|avg|mean|median|min|max|count|std?\.? ?dev\w*|std)[.:]?",
    Kind.UNIT: rf"(?!\d+(st|nd|rd|th)\b)({_SIGN}|{_MONEY})[.,]?\d[\d.,]*\s?{_UNIT}",
}


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    """The kind of a cell that has been stripped of its padding."""
    if len(cell) > 300:  # so that every whole number fits in a float
        return Kind.TEXT
    bare = _bare(cell)
    point, comma = (re.fullmatch(form, bare, re.I | re.A) for form in (_WITH_POINT, _WITH_COMMA))
    if point and comma and re.search("[.,]", bare):
        return Kind.UNSURE
    if point or comma:
        return Kind.COMMA if not point else Kind.POINT if not comma else Kind.WHOLE
    matches = (kind for kind, form in _PATTERNS.items() if re.fullmatch(form, bare, re.I))
    return Kind.TEXT if cell and not bare else next(matches, Kind.TEXT)


def gap_kinds(numeric: bool) -> set[Kind]:
    """The kinds that mean a missing value, in a column of numbers or in one of text."""
    return {Kind.MISSING, Kind.DASH} if numeric else {Kind.MISSING}


def _bare(cell: str) -> str:
    """Without a currency sign, and with the minus that float() knows: ($5) becomes -5."""
    if re.fullmatch(rf"[{CURRENCIES}]\s*-|-\s*[{CURRENCIES}]", cell):  # an accountant's zero
        return "0"
    cell = re.sub(rf"^([-−+(]?)[{CURRENCIES}]\s*|\s?[{CURRENCIES}](?=\)?$)", r"\1", cell, count=1)
    return re.sub(r"^\((\d.*)\)$", r"-\1", cell).replace("−", "-")


def shapes(cells: Sequence[str]) -> list[str]:
    """The cells with 1 for every digit but a 0 before a mark, which leaves their kinds the same.

    A thousand numbers have only a few shapes, so only a few calls of `kind_of` are needed.

    >>> shapes(["3.25", "7.48", "0,125"])
    ['1.11', '1.11', '0,111']
    """
    # No cell holds a NUL or a carriage return, so one can part the cells and one can guard a 0.
    text = "\0".join(cells).replace("0.", "\r.").replace("0,", "\r,")
    return text.translate(str.maketrans("0123456789\r", "11111111110")).split("\0")


def as_numbers(cells: Sequence[str], mark: str, kind: type) -> Vector:
    """Cells that are known to be numbers with this decimal mark, as ints or as floats."""
    if mark == ",":
        cells = [cell.replace(".", "").replace(",", ".") for cell in cells]
    with suppress(ValueError):
        return list(map(kind, cells))
    return [kind(re.sub(f"[,{GAPS}]", "", _bare(cell))) for cell in cells]
