"""Does a column hold numbers or text? That takes all of its cells to tell, so we look first.

One stray cell must not turn a column of numbers into categories:

>>> column = Column("price", "homes.csv")
>>> column.observe(lines=[2, 3, 4], cells=["100", "12O0", "300"])
>>> column.holds_numbers(), column.first[Kind.TEXT]
(True, (3, '12O0'))
"""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ...errors import DataError, Words
from .cells import CURRENCIES, NUMBERS, Kind, gap_kinds, kind_of, shapes

MAX_LEVELS = 100
UNITS_ROW = "If that line is a row of units or a second header, delete it."

Place = tuple[int, str]  # a line, and the cell on it


class Column:
    """What has been seen of one column, in memory that does not grow with the rows."""

    def __init__(self, name: str, file: str) -> None:
        self.name, self.file = name, file
        self.counts: Counter[Kind] = Counter()
        self.first: dict[Kind, Place] = {}  # the first cell of each kind
        self.forms: dict[str, Place] = {}  # the first number with each of . , e and the currencies
        self.has_hundreds = False  # is any number written with just three digits?
        self.values: dict[str, int] = {}  # the first distinct cells, each with its line

    def observe(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Take note of some more cells."""
        cell_shapes = shapes(cells)
        for shape, count in Counter(cell_shapes).items():
            kind = kind_of(shape)
            self.counts[kind] += count
            self.has_hundreds |= kind is Kind.WHOLE and shape.count("1") == 3
            signs = set(shape.lower()).intersection(".,e" + CURRENCIES) if kind in NUMBERS else ()
            if kind not in self.first or any(sign not in self.forms for sign in signs):
                i = cell_shapes.index(shape)
                self.first.setdefault(kind, (lines[i], cells[i]))
                self.forms = {**dict.fromkeys(signs, (lines[i], cells[i])), **self.forms}
        if len(self.values) <= MAX_LEVELS and not self.values.keys() >= set(cells):
            for line, cell in zip(lines, cells):
                if cell not in self.values and kind_of(cell) is not Kind.MISSING:
                    self.values[cell] = line
                if len(self.values) > MAX_LEVELS:
                    break

    def holds_numbers(self) -> bool:
        """Do at least half of the cells look like numbers, or half of the distinct ones?"""
        return any(map(_mostly_numbers, [self.counts, Counter(map(kind_of, self.values))]))

    def earliest(self, kinds: Iterable[Kind]) -> Place | None:
        """The first cell that is of one of these kinds."""
        return min((self.first[kind] for kind in kinds if kind in self.first), default=None)

    def error(self, place: Place, complaint: str, remedies: Sequence[Words] = ()) -> DataError:
        """An error that points at one cell."""
        line, cell = place
        found = reprlib.repr(cell) if cell else "the empty cell"
        return DataError(
            f"{self.file}, line {line}, column {self.name!r}: {found} {complaint}", remedies
        )

    def require_numbers(self) -> None:
        """Refuse a cell that is neither a number nor missing, and a mix of currencies."""
        if stray := self.earliest(set(Kind) - NUMBERS - gap_kinds(numeric=True)):
            raise self.error(stray, f"is not a number. {self._advice(stray)}")
        prices = sorted(place for sign, place in self.forms.items() if sign in CURRENCIES)
        if len(prices) > 1:
            raise self.error(prices[1], f"is in another currency than {prices[0][1]}. Use one.")

    def refuse_gaps(self, numeric: bool, remedies: Sequence[Words]) -> None:
        """Refuse a missing value."""
        advice = ""
        if gap := self.earliest(gap_kinds(numeric)):
            if gap[1] and not numeric:
                advice += " If it is a category, rename it."
            elif gap[1] and gap == self.earliest(Kind):
                advice += f" {UNITS_ROW}"
            raise self.error(gap, f"is a missing value.{advice}", remedies)

    def marks(self) -> set[str]:
        """The decimal marks that its numbers prove."""
        return {mark for mark, kind in [(".", Kind.POINT), (",", Kind.COMMA)] if kind in self.first}

    def decimal_mark(self, elsewhere: Collection[str], separator: str) -> str:
        """The mark that this column proves, or else the one that the others do."""
        marks = self.marks()
        if len(marks) > 1:
            (line, cell), later = sorted([self.first[Kind.POINT], self.first[Kind.COMMA]])
            raise self.error(
                later,
                f"has another decimal mark than {cell!r} on line {line}. "
                "Write the whole column with decimal points, or with decimal commas.",
            )
        if marks or Kind.UNSURE not in self.first:
            return min(marks, default=".")
        marks = {*elsewhere, "."} if self._suggests_point(separator) else {*elsewhere}
        if len(marks) != 1:
            raise self.error(
                self.first[Kind.UNSURE],
                "is ambiguous: its mark may separate thousands or decimals. Save the numbers "
                "without thousands separators, or if these are decimals, add a 0 to one of them.",
            )
        return marks.pop()

    def _suggests_point(self, separator: str) -> bool:
        """$250,000 does, and so does a plain 1.234: but not beside 950, a € or a semicolon."""
        if separator == ";" or "€" in self.forms:
            return False
        if "," in self.forms:
            return any(sign in self.forms for sign in CURRENCIES)
        return not self.has_hundreds

    def _advice(self, stray: Place) -> str:
        kind = kind_of(stray[1])
        if kind is Kind.UNIT:
            return (
                "Write it without its unit, sign or grouping, or start each category with a letter."
            )
        if kind is Kind.DATE:
            return "Correct it: a spreadsheet may have taken a number for a date."
        if stray == self.earliest(Kind):
            return f"Correct it. {UNITS_ROW}"
        return "Correct it, or delete that line if it is a note or a repeated header."


def _mostly_numbers(counts: Counter[Kind]) -> bool:
    numbers = sum(counts[kind] for kind in [*NUMBERS, Kind.UNIT])
    text = sum(counts[kind] for kind in [Kind.TEXT, Kind.DATE, Kind.TOTAL, Kind.AVERAGE])
    return numbers >= max(1, text)
