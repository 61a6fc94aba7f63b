"""How one column is written. That takes all of its cells to tell, but little memory.

>>> column = Column("prices.csv", "price", Options())
>>> column.observe(lines=[2, 3, 4], cells=["100", "12O0", "300"])
>>> column.kind, column.first_of(TEXT)
('numbers', Place(line=3, cell='12O0'))
"""

from __future__ import annotations

import re
import reprlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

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
NEGATIVE = re.compile(r"\D*[-−–(]")
SENTINEL = re.compile(r"[-−](99|200|999|9999)(\.0*|,00?)?")  # the usual codes for "not measured"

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
        self.sentinels: list[Place] | None = []  # the first two, or None after any other negative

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
                forms[shape] = Form(TEXT)  # the given words take the place of the usual ones
        return cell_shapes, forms

    def observe(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Take note of some more cells."""
        cell_shapes, forms = self.forms_of(cells)
        self._count_forms(lines, cells, cell_shapes, forms)
        if all(form.kind == NUMBER for form in forms.values()):
            kinds = [NUMBER] * len(cells)
            self._add_up(cells)
        else:
            kinds = [forms[shape].kind for shape in cell_shapes]
            self._add_up([cell for cell, kind in zip(cells, kinds) if kind == NUMBER])
            self._remember_words(cells, kinds)
        self._narrow_dates(cells)
        if self.sentinels is not None:
            self._watch_negatives(map(Place, lines, cells), cell_shapes, forms)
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

    def _add_up(self, numbers: Sequence[str]) -> None:
        """Until the column proves its decimal mark, its sum is kept for both."""
        if len(self.marks) > 1:  # then it has no sum, and cannot be read
            return
        if self.marks or any(form.is_ambiguous for form in self.first):
            for mark in self.marks or ".,":
                self.sums[mark] += sum(as_numbers(numbers, mark))
        else:  # no number has a mark
            total = sum(as_numbers(numbers, "."))
            for mark in ".,":
                self.sums[mark] += total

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

    def _watch_negatives(self, places: Iterable[Place], cell_shapes: Vector, forms: Forms) -> None:
        if negative := {s for s in forms if forms[s].kind == NUMBER and NEGATIVE.match(s)}:
            new = [place for place, shape in zip(places, cell_shapes) if shape in negative]
            are_codes = all(SENTINEL.fullmatch(place.cell) for place in new)
            self.sentinels = sorted([*(self.sentinels or ()), *new])[:2] if are_codes else None

    def filled(self, cells: Sequence[str], kind: str) -> list[bool]:
        """Which of these cells are not missing values."""
        cell_shapes, forms = self.forms_of(cells)
        answers = {shape: form.kind not in missing_kinds(kind) for shape, form in forms.items()}
        return list(map(answers.__getitem__, cell_shapes))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers prove."""
        return {form.marks for form in self.first if len(form.marks) == 1}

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

    @property
    def sentinel(self) -> Place | None:
        """A code such as -999, if it is repeated and no other value is negative."""
        places = self.sentinels or []
        return places[0] if len(places) > 1 and self.options.missing is None else None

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


@lru_cache(maxsize=1)
def _spellings(missing: tuple[str, ...], separator: str | None) -> set[str]:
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
