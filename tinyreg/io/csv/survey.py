"""What a column holds: numbers, dates or text. That takes all of its cells to tell.

One stray cell must not turn a column of numbers into categories:

>>> column = Column("price", Options())
>>> column.observe(lines=[2, 3, 4], cells=["100", "12O0", "300"])
>>> column.holds, column.stray
('numbers', Place(line=3, cell='12O0'))
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from ...inputs.dates import as_datetime, is_date, usual_forms
from ...inputs.formulas.levels import as_code
from .cells import DASH, MISSING, NUMBER, TEXT, UNREAD, Form, as_numbers, form_of, shapes
from .options import Options

NUMBERS, DATES, LABELS = "numbers", "dates", "labels"
MAX_LEVELS = 1000
MAX_FORMS = 100  # numbers have fewer, whatever their units
FEW_WORDS = 8  # as many as advice can list
DATE_SAMPLE = 20  # distinct cells, which are enough to tell dates from other text


class Place(NamedTuple):
    """A cell, and the line that it is on."""

    line: int
    cell: str


class Column:
    """What has been seen of one column, in memory that does not grow with the rows."""

    def __init__(self, name: str, options: Options) -> None:
        self.name, self.options = name, options
        self.counts: Counter[Form] = Counter()
        self.first: dict[Form, Place] = {}
        self.values: dict[str, int] = {}  # the first distinct cells but gaps, each with its line
        self.words: dict[str, str] = {}  # the first distinct cells but numbers, each with its kind
        self.sums = {".": 0.0, ",": 0.0}  # of its numbers, by decimal mark
        self.date_forms: list[str] | None = None  # the usual ones that fit

    def forms_of(self, cells: Sequence[str]) -> tuple[list[str], dict[str, Form]]:
        """The shape of each cell, and the form of each shape."""
        given = self.options.missing
        if given is not None:
            missing = _spellings(tuple(given), self.options.separator)
            cells = ["" if cell in missing else cell for cell in cells]
        cell_shapes = shapes(cells)
        forms = {shape: form_of(shape) for shape in set(cell_shapes)}
        for shape, form in forms.items():
            if given is not None and shape and form.kind in (MISSING, DASH):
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
        self._remember_values(lines, cells, kinds)

    def _count_forms(
        self,
        lines: Sequence[int],
        cells: Sequence[str],
        cell_shapes: list[str],
        forms: dict[str, Form],
    ) -> None:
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

    def _remember_values(
        self, lines: Sequence[int], cells: Sequence[str], kinds: list[str]
    ) -> None:
        if len(self.values) <= MAX_LEVELS and not self.values.keys() >= set(cells):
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

    def filled(self, cells: Sequence[str], holds: str) -> list[bool]:
        """Which of these cells are not missing values."""
        cell_shapes, forms = self.forms_of(cells)
        answers = {shape: form.kind not in gap_kinds(holds) for shape, form in forms.items()}
        return list(map(answers.__getitem__, cell_shapes))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers prove."""
        return {form.marks for form in self.first if len(form.marks) == 1}

    def earliest(self, wanted: Callable[[Form], object]) -> Place | None:
        """The first cell whose form is wanted."""
        return min((place for form, place in self.first.items() if wanted(form)), default=None)

    def count(self, *kinds: str) -> int:
        """How many of its cells are of these kinds."""
        return sum(count for form, count in self.counts.items() if form.kind in kinds)

    def number_forms(self) -> list[tuple[Place, Form]]:
        """The first number of each form, from the top down."""
        return sorted((place, form) for form, place in self.first.items() if form.kind == NUMBER)

    @property
    def stray(self) -> Place | None:
        """The first cell that is neither a number that can be read nor a missing value."""
        return self.earliest(lambda form: form.kind in (TEXT, UNREAD))

    @property
    def places(self) -> list[Place]:
        """Where each of its distinct values first stands, from the top down."""
        return sorted(Place(line, cell) for cell, line in self.values.items())

    @cached_property
    def holds(self) -> str:
        """NUMBERS, DATES or LABELS, once every cell has been observed."""
        if self._holds_dates():
            return DATES
        if _mostly(self.counts, lambda form: form.is_plain):
            return NUMBERS
        distinct = Counter(map(form_of, shapes(list(self.values))))
        if _mostly(distinct, lambda form: form.is_plain) or self._holds_measures(distinct):
            return NUMBERS
        return LABELS

    def _holds_dates(self) -> bool:
        given = self.options.dates
        cells = [cell for cell in islice(self.values, DATE_SAMPLE) if form_of(cell).kind != DASH]
        dates = [cell for cell in cells if is_date(cell) or (given and _spells(cell, given))]
        return 2 * len(dates) > len(cells)

    def _holds_measures(self, distinct: Counter[Form]) -> bool:
        """Are they numbers with units, like 5 kg and 700 g, and not names like 1st and 2Story?"""
        spaced = {form.unit for form in self.counts if form.unit[:1].isspace()}
        if len(spaced) > 1 and _mostly(self.counts, lambda form: form.unit in spaced):
            return True
        # Measures have many numbers and few other words. Names such as 1a, 1b and 2a have not.
        units = {form.unit.strip() for form in distinct if form.unit}
        numbers = {re.sub(r"\D", "", cell) for cell in self.values if form_of(cell).kind == NUMBER}
        other_words = len(units) - 1 + distinct[Form(TEXT)]
        return bool(units) and len(numbers) > 3 * other_words


def gap_kinds(holds: str) -> tuple[str, ...]:
    """The kinds of cell that are missing values in such a column."""
    return (MISSING,) if holds == LABELS else (MISSING, DASH)


def _mostly(counts: Counter[Form], wanted: Callable[[Form], bool]) -> bool:
    """Are at least half of the filled cells of a wanted form?"""
    filled = sum(count for form, count in counts.items() if form.kind not in (MISSING, DASH))
    found = sum(count for form, count in counts.items() if wanted(form))
    return found > 0 and 2 * found >= filled


def _spells(cell: str, form: str) -> bool:
    """Is it a date in this form? strptime would take even the price 250011 for %Y%m%d."""
    moment = as_datetime(cell, form)
    return moment is not None and (not cell.isdigit() or moment.strftime(form) == cell)


@lru_cache(maxsize=1)
def _spellings(missing: tuple[str, ...], separator: str | None) -> set[str]:
    """The words for a missing value. A number such as -999 may be written -999.0 or -9.99e+02."""
    thousands = "." if separator == ";" else ","
    found = set(missing)
    for number in {as_code(word) for word in missing} - {None}:
        texts = {f"{number:.0f}"}
        texts |= {f"{number:#.{places}{style}}" for places in range(19) for style in "feE"}
        texts = {text for text in texts if float(text) == number}
        texts |= {text.replace(".", ",") for text in texts}
        texts.discard(f"{abs(number):.0f}{thousands}000")  # 99,000 is not 99
        found |= texts | {text.replace("-", "−") for text in texts}
    return found
