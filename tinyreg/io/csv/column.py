"""How one column is written. Finding that out needs all of its cells, but little memory.

>>> column = ColumnSurvey("prices.csv", "price", Options())
>>> column.observe(lines=[2, 3, 4], cells=["100", "12O0", "300"])
>>> column.kind, column.first_of(TEXT)
('numbers', Place(line=3, cell='12O0'))
"""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import compress, islice
from typing import Any, NamedTuple

from ...errors import DataError, Words
from ...inputs.cells import MISSING, NUMBER, TEXT, UNLISTED, Form, as_numbers, form_of, patterns
from ...inputs.dates import as_datetime, is_date, usual_formats
from ...inputs.kinds import LABELS, kind_of_text
from ...inputs.levels import number_in
from ...textbook.vectors import Vector
from .options import Options

MAX_VALUES = 1000  # distinct cells that are remembered
MAX_FORMS = 100  # a column of numbers has fewer forms than this
FEW_WORDS = 8  # the most words that the advice in an error lists
USUAL_MARK = {",": ".", " ": ".", ";": ","}  # the decimal mark, by separator
# The usual codes for "not measured", each with how often it must occur to be taken for one.
CODES = {-99: 2, -99.9: 2, -99.99: 2, -200: 2, -999: 1, -999.9: 1, -999.99: 1, -9999: 1, -99999: 1}

Forms = dict[str, Form]  # by pattern


class Place(NamedTuple):
    """A cell, and the line that it is on."""

    line: int
    cell: str


class ColumnSurvey:
    """What is known about one column. Its memory does not grow with the number of rows."""

    def __init__(self, file: str, name: str, options: Options) -> None:
        self.file, self.name, self.options = file, name, options
        self.counts: Counter[Form] = Counter()  # how many cells have each form
        self.first: dict[Form, Place] = {}  # the first cell of each form
        self.values: dict[str, int] = {}  # the first distinct cells, each with its line
        self.words: dict[str, str] = {}  # the first distinct non-numbers, each with its content
        self.sums = {".": 0.0, ",": 0.0}  # of its numbers, by decimal mark
        self.date_formats: list[str] | None = None  # the usual formats that fit its dates
        self.code_places: dict[float, list[Place]] = {}  # the first two of each of the CODES
        self.lowest = max(CODES) / 2  # the lowest number that is not a code. It starts at −49.5.
        self.unitless: Place | None = None  # a number that has no unit, and is not 0

    def forms_of(self, cells: Sequence[str]) -> tuple[list[str], Forms]:
        """The pattern of each cell, and the form of each pattern."""
        given = self.options.missing
        if given is not None:
            missing = _spellings(tuple(given), self.options.separator)
            cells = ["" if cell in missing else cell for cell in cells]
        cell_patterns = patterns(cells)
        forms = {pattern: form_of(pattern) for pattern in set(cell_patterns)}
        for pattern, form in forms.items():
            if given is not None and pattern and form.may_be_missing:
                is_doubtful = form.content == MISSING and self.options.others_may_be_missing
                forms[pattern] = Form(UNLISTED if is_doubtful else TEXT)
        return cell_patterns, forms

    def observe(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Add some more cells, with their lines, to what is known."""
        cell_patterns, forms = self.forms_of(cells)
        self._count_forms(lines, cells, cell_patterns, forms)
        if all(form.content == NUMBER for form in forms.values()):
            contents = [NUMBER] * len(cells)
            self._observe_numbers(lines, cells)
        else:
            contents = [forms[pattern].content for pattern in cell_patterns]
            are_numbers = [content == NUMBER for content in contents]
            numbers = list(compress(cells, are_numbers))
            self._observe_numbers(list(compress(lines, are_numbers)), numbers)
            self._remember_words(cells, contents)
        self._narrow_dates(cells)
        if not self.unitless and any(form.is_unitless for form in forms.values()):
            are_unitless = (forms[pattern].is_unitless for pattern in cell_patterns)
            plain = compress(map(Place, lines, cells), are_unitless)
            self.unitless = next((each for each in plain if each.cell.strip("+-0.,")), None)
        self._remember_values(lines, cells, contents)

    def _count_forms(self, lines: Vector, cells: Vector, patterns: Vector, forms: Forms) -> None:
        first_patterns: dict[Form, str] = {}
        for pattern, count in Counter(patterns).items():
            form = forms[pattern]
            if form.unit and form not in self.counts and len(self.counts) > MAX_FORMS:
                form = Form(TEXT)
            self.counts[form] += count
            first_patterns.setdefault(form, pattern)
        for form, pattern in first_patterns.items():
            i = patterns.index(pattern)
            place = Place(lines[i], cells[i])
            self.first[form] = min(place, self.first.get(form, place))  # rows may come out of order

    def _remember_words(self, cells: Sequence[str], contents: list[str]) -> None:
        if len(self.words) <= FEW_WORDS:
            for cell, content in dict(zip(cells, contents)).items():
                if cell and content != NUMBER:
                    self.words[cell] = content

    def _remember_values(self, lines: Vector, cells: Vector, contents: list[str]) -> None:
        if len(self.values) <= MAX_VALUES and not self.values.keys() >= set(cells):
            for line, cell, content in zip(lines, cells, contents):
                if content != MISSING:
                    self.values.setdefault(cell, line)

    def _observe_numbers(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Until the column proves its decimal mark, its sum is kept for both marks."""
        if len(self.marks) > 1:  # then it has no sum, and cannot be read
            return
        numbers = as_numbers(cells, self.likely_mark)
        total, is_ambiguous = sum(numbers), any(form.is_ambiguous for form in self.first)
        for mark in self.marks or ".,":
            differs = is_ambiguous and mark != self.likely_mark
            self.sums[mark] += sum(as_numbers(cells, mark)) if differs else total
        if min(numbers, default=0) < self.lowest:  # look for codes, and for the lowest other number
            for line, cell, number in zip(lines, cells, numbers):
                if number in CODES and not cell.startswith("("):  # (200) is an amount of money
                    places = [*self.code_places.get(number, ()), Place(line, cell)]
                    self.code_places[number] = sorted(places)[:2]
                elif number < self.lowest:
                    self.lowest = number

    def _narrow_dates(self, cells: Sequence[str]) -> None:
        """Rule out date formats until one is left. The conversion checks that one on the rest."""
        if self.date_formats is None:
            first_cells = islice(filter(None, cells), FEW_WORDS)
            first = next(filter(is_date, first_cells), None)
            self.date_formats = usual_formats(first) if first else None
        if self.date_formats and len(self.date_formats) > 1:
            for cell in dict.fromkeys(cells):
                fitting = [each for each in self.date_formats if as_datetime(cell, each)]
                self.date_formats = fitting or self.date_formats

    def filled(self, cells: Sequence[str], kind: str) -> list[bool]:
        """For each of these cells, True if it is not a missing value."""
        cell_patterns, forms = self.forms_of(cells)
        answers = {pattern: not _is_missing(form, kind) for pattern, form in forms.items()}
        return list(map(answers.__getitem__, cell_patterns))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers prove: 0,5 proves a comma, and 1,234 nothing."""
        return {form.marks for form in self.first if len(form.marks) == 1}

    @property
    def likely_mark(self) -> str:
        """The decimal mark that is proved, or else the one that is given, or else the usual one."""
        usual = USUAL_MARK.get(self.options.separator or "", ".")
        return min(self.marks, default=self.options.decimal or usual)

    def earliest(self, wanted: Callable[[Form], object]) -> Place | None:
        """The first cell whose form is wanted."""
        return min((place for form, place in self.first.items() if wanted(form)), default=None)

    def first_of(self, *contents: str) -> Place | None:
        """The first cell that has one of these contents."""
        return self.earliest(lambda form: form.content in contents)

    def first_non_number(self) -> Place | None:
        """The first cell that is neither a number that can be read nor a missing value."""
        return self.earliest(lambda form: form.content != NUMBER and not form.may_be_missing)

    def first_missing(self, kind: str) -> Place | None:
        """The first missing value, if the column is read as this kind."""
        return self.earliest(lambda form: _is_missing(form, kind))

    def missing_words(self, kind: str) -> list[str]:
        """The words that stand for its missing values, if it is read as this kind."""
        return [word for word in self.words if _is_missing(Form(self.words[word]), kind)]

    def number_forms(self) -> list[tuple[Place, Form]]:
        """The first number of each form, from the top down."""
        return sorted((place, form) for form, place in self.first.items() if form.content == NUMBER)

    @property
    def places(self) -> list[Place]:
        """The first occurrence of each distinct value, from the top down."""
        return sorted(Place(line, cell) for cell, line in self.values.items())

    def codes(self) -> dict[str, Place]:
        """Each code such as -999, with its first cell, if no other number is below half the code.

        The key is the word that --missing needs: -999 for -999.0, but "-999 kg" as it is written.
        """
        found = self.code_places if self.options.others_may_be_missing else {}
        codes = [c for c in found if len(found[c]) >= CODES[c] and self.lowest >= c / 2]
        usual = _spellings(tuple(CODES), self.options.separator) if codes else ()
        firsts = {f"{code:g}": found[code][0] for code in codes}
        return {word if at.cell in usual else at.cell: at for word, at in firsts.items()}

    @cached_property
    def kind(self) -> str:
        """NUMBERS, DATES or LABELS, once every cell has been observed."""
        return kind_of_text(self.counts, list(self.values), self.options.dates)

    def where(self, line: int) -> str:
        """A line of this column, described for an error."""
        return f"{self.file}, line {line}, column {self.name!r}"

    def error(self, place: Place, complaint: str, *remedies: Words) -> DataError:
        """The error for one of its cells."""
        found = f"{self.where(place.line)}: {reprlib.repr(place.cell)}"
        return DataError(f"{found} {complaint}", remedies)


def _is_missing(form: Form, kind: str) -> bool:
    """True if a cell of this form is a missing value in a column of this kind."""
    return form.content == MISSING if kind == LABELS else form.may_be_missing


@lru_cache(maxsize=2)
def _spellings(missing: tuple[Any, ...], separator: str | None) -> set[str]:
    """Each way to write these missing values. -999 may be written -999.0 or -9.99e+02."""
    thousands = "." if separator == ";" else ","
    found = set(missing)
    for number in {number_in(word) for word in missing} - {None}:
        texts = {f"{number:.0f}"}
        texts |= {f"{number:#.{places}{style}}" for places in range(19) for style in "feE"}
        texts = {text for text in texts if float(text) == number}
        texts |= {text.replace(".", ",") for text in texts}
        texts.discard(f"{abs(number):.0f}{thousands}000")  # 99,000 is not 99
        found |= texts | {text.replace("-", "−") for text in texts}
    return found
