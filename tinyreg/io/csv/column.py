"""How one column is written. That takes all of its cells to tell, but little memory.

>>> column = Column("prices.csv", "price", Options())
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
from ...inputs.cells import MAYBE_MISSING, MISSING, NUMBER, TEXT, Form, as_numbers, form_of, shapes
from ...inputs.dates import as_datetime, is_date, usual_forms
from ...inputs.kinds import LABELS, kind_of_text
from ...inputs.levels import number_in
from ...textbook.vectors import Vector
from .options import Options

MAX_VALUES = 1000  # distinct cells that are remembered
MAX_FORMS = 100  # numbers have fewer, whatever their units
FEW_WORDS = 8  # as many as advice can list
USUAL_MARK = {",": ".", " ": ".", ";": ","}  # the decimal mark, by separator
UNLISTED = "unlisted"  # a usual word for a missing value, which the user's list does not hold
# The usual codes for "not measured", each with how often it must occur to be taken for one.
CODES = {-99: 2, -99.9: 2, -99.99: 2, -200: 2, -999: 1, -999.9: 1, -999.99: 1, -9999: 1, -99999: 1}

Forms = dict[str, Form]  # by shape


class Place(NamedTuple):
    """A cell, and the line that it is on."""

    line: int
    cell: str


class Column:
    """What has been seen of one column, in memory that does not grow with the rows."""

    def __init__(self, file: str, name: str, options: Options) -> None:
        self.file, self.name, self.options = file, name, options
        self.counts: Counter[Form] = Counter()
        self.first: dict[Form, Place] = {}
        self.values: dict[str, int] = {}  # the first distinct cells that are not missing, by line
        self.words: dict[str, str] = {}  # the first distinct cells but numbers, each with its kind
        self.sums = {".": 0.0, ",": 0.0}  # of its numbers, by decimal mark
        self.date_forms: list[str] | None = None  # the usual ones that fit
        self.code_places: dict[float, list[Place]] = {}  # the first two of each of the CODES
        self.lowest = max(CODES) / 2  # of the other numbers. A higher number has no effect.
        self.unitless: Place | None = None  # a number that has no unit, and is not 0

    def forms_of(self, cells: Sequence[str]) -> tuple[list[str], Forms]:
        """The shape of each cell, and the form of each shape."""
        given = self.options.missing
        if given is not None:
            missing = _spellings(tuple(given), self.options.separator)
            cells = ["" if cell in missing else cell for cell in cells]
        cell_shapes = shapes(cells)
        forms = {shape: form_of(shape) for shape in set(cell_shapes)}
        for shape, form in forms.items():
            if given is not None and shape and form.kind in (MISSING, MAYBE_MISSING):
                is_doubtful = form.kind == MISSING and self.options.others_may_be_missing
                forms[shape] = Form(UNLISTED if is_doubtful else TEXT)
        return cell_shapes, forms

    def observe(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Take note of some more cells."""
        cell_shapes, forms = self.forms_of(cells)
        self._count_forms(lines, cells, cell_shapes, forms)
        if all(form.kind == NUMBER for form in forms.values()):
            kinds = [NUMBER] * len(cells)
            self._observe_numbers(lines, cells)
        else:
            kinds = [forms[shape].kind for shape in cell_shapes]
            are_numbers = [kind == NUMBER for kind in kinds]
            numbers = list(compress(cells, are_numbers))
            self._observe_numbers(list(compress(lines, are_numbers)), numbers)
            self._remember_words(cells, kinds)
        self._narrow_dates(cells)
        if not self.unitless and any(form.is_plain for form in forms.values()):
            plain = compress(map(Place, lines, cells), (forms[s].is_plain for s in cell_shapes))
            self.unitless = next((each for each in plain if each.cell.strip("+-0.,")), None)
        self._remember_values(lines, cells, kinds)

    def _count_forms(self, lines: Vector, cells: Vector, cell_shapes: Vector, forms: Forms) -> None:
        first_shapes: dict[Form, str] = {}
        for shape, count in Counter(cell_shapes).items():
            form = forms[shape]
            if form.unit and form not in self.counts and len(self.counts) > MAX_FORMS:
                form = Form(TEXT)
            self.counts[form] += count
            first_shapes.setdefault(form, shape)
        for form, shape in first_shapes.items():
            i = cell_shapes.index(shape)
            place = Place(lines[i], cells[i])
            self.first[form] = min(place, self.first.get(form, place))  # rows come in any order

    def _remember_words(self, cells: Sequence[str], kinds: list[str]) -> None:
        if len(self.words) <= FEW_WORDS:
            for cell, kind in dict(zip(cells, kinds)).items():
                if cell and kind != NUMBER:
                    self.words[cell] = kind

    def _remember_values(self, lines: Vector, cells: Vector, kinds: list[str]) -> None:
        if len(self.values) <= MAX_VALUES and not self.values.keys() >= set(cells):
            for line, cell, kind in zip(lines, cells, kinds):
                if kind != MISSING:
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
        if min(numbers, default=0) < self.lowest:
            for line, cell, number in zip(lines, cells, numbers):
                if number in CODES and cell in _spellings(tuple(CODES), self.options.separator):
                    places = [*self.code_places.get(number, ()), Place(line, cell)]
                    self.code_places[number] = sorted(places)[:2]
                elif number < self.lowest:
                    self.lowest = number

    def _narrow_dates(self, cells: Sequence[str]) -> None:
        """Rule out forms, until one is left. Reading will show whether that fits the rest."""
        if self.date_forms is None:
            first_cells = islice(filter(None, cells), FEW_WORDS)
            first = next(filter(is_date, first_cells), None)
            self.date_forms = usual_forms(first) if first else None
        if self.date_forms and len(self.date_forms) > 1:
            for cell in dict.fromkeys(cells):
                fitting = [form for form in self.date_forms if as_datetime(cell, form)]
                self.date_forms = fitting or self.date_forms

    def filled(self, cells: Sequence[str], kind: str) -> list[bool]:
        """Which of these cells are not missing values."""
        cell_shapes, forms = self.forms_of(cells)
        answers = {shape: form.kind not in missing_kinds(kind) for shape, form in forms.items()}
        return list(map(answers.__getitem__, cell_shapes))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers prove."""
        return {form.marks for form in self.first if len(form.marks) == 1}

    @property
    def likely_mark(self) -> str:
        """The decimal mark that is proved, or else the one that is given, or else the usual one."""
        usual = USUAL_MARK.get(self.options.separator or "", ".")
        return min(self.marks, default=self.options.decimal or usual)

    def earliest(self, wanted: Callable[[Form], object]) -> Place | None:
        """The first cell whose form is wanted."""
        return min((place for form, place in self.first.items() if wanted(form)), default=None)

    def first_of(self, *kinds: str) -> Place | None:
        """The first cell of one of these kinds."""
        return self.earliest(lambda form: form.kind in kinds)

    def missing_words(self, kind: str) -> list[str]:
        """The words that stand for its missing values, if it is read as this kind."""
        return [word for word in self.words if self.words[word] in missing_kinds(kind)]

    def number_forms(self) -> list[tuple[Place, Form]]:
        """The first number of each form, from the top down."""
        return sorted((place, form) for form, place in self.first.items() if form.kind == NUMBER)

    @property
    def places(self) -> list[Place]:
        """Where each of its distinct values first stands, from the top down."""
        return sorted(Place(line, cell) for cell, line in self.values.items())

    def codes(self) -> dict[str, Place]:
        """The first place of each code, such as -999, if no other number is below half of it."""
        return {
            f"{code:g}": places[0]
            for code, places in self.code_places.items()
            if len(places) >= CODES[code] and self.lowest >= code / 2
            if self.options.others_may_be_missing
        }

    @cached_property
    def kind(self) -> str:
        """NUMBERS, DATES or LABELS, once every cell has been observed."""
        return kind_of_text(self.counts, list(self.values), self.options.dates)

    def where(self, line: int) -> str:
        """A place in this column, in words."""
        return f"{self.file}, line {line}, column {self.name!r}"

    def error(self, place: Place, complaint: str, *remedies: Words) -> DataError:
        """The error for one of its cells."""
        found = f"{self.where(place.line)}: {reprlib.repr(place.cell)}"
        return DataError(f"{found} {complaint}", remedies)


def missing_kinds(kind: str) -> tuple[str, ...]:
    """The kinds of cell that are missing values in a column of this kind."""
    return (MISSING,) if kind == LABELS else (MISSING, MAYBE_MISSING)


@lru_cache(maxsize=2)
def _spellings(missing: tuple[Any, ...], separator: str | None) -> set[str]:
    """The words for a missing value. A number such as -999 may be written -999.0 or -9.99e+02."""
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
