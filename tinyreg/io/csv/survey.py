"""What a column holds: numbers, dates or text. That takes all of its cells to tell.

One stray cell must not turn a column of numbers into categories:

>>> column = Column("price", Options())
>>> column.observe(lines=[2, 3, 4], cells=["100", "12O0", "300"])
>>> column.holds, column.earliest(lambda form: form.kind != NUMBER)
('numbers', (3, '12O0'))
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from ...inputs.dates import as_datetime, is_date, usual_forms
from ...inputs.formulas.levels import as_code
from .cells import DASH, MISSING, NUMBER, TEXT, Form, as_numbers, form_of, shapes
from .options import Options

NUMBERS, DATES, LABELS = "numbers", "dates", "labels"
MAX_LEVELS = 1000
MAX_FORMS = 100  # numbers have fewer, whatever their units
FEW_WORDS = 8  # as many as advice can list

Place = tuple[int, str]  # a line, and the cell on it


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
        if self.options.missing is None:
            cell_shapes = shapes(cells)
            return cell_shapes, {shape: form_of(shape) for shape in set(cell_shapes)}
        missing = _spellings(tuple(self.options.missing), self.options.separator)
        cell_shapes = shapes(["" if cell in missing else cell for cell in cells])
        forms = {shape: form_of(shape) for shape in set(cell_shapes)}
        words = [shape for shape in forms if shape and forms[shape].kind in (MISSING, DASH)]
        return cell_shapes, {**forms, **dict.fromkeys(words, Form(TEXT))}

    def observe(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        """Take note of some more cells."""
        cell_shapes, forms = self.forms_of(cells)
        seen: dict[Form, str] = {}  # the first shape of each form
        for shape, count in Counter(cell_shapes).items():
            form = forms[shape]
            if form.unit and form not in self.counts and len(self.counts) > MAX_FORMS:
                form = Form(TEXT)
            self.counts[form] += count
            seen.setdefault(form, shape)
        for form, i in zip(seen, map(cell_shapes.index, seen.values())):
            if form not in self.first or lines[i] < self.first[form][0]:
                self.first[form] = lines[i], cells[i]
        kinds = [NUMBER] * len(cells)
        if any(form.kind != NUMBER for form in seen):
            kinds = [forms[shape].kind for shape in cell_shapes]
        self._remember(lines, cells, kinds)

    def _remember(self, lines: Sequence[int], cells: Sequence[str], kinds: list[str]) -> None:
        numbers = cells
        if kinds.count(NUMBER) < len(kinds):
            numbers = [cell for cell, kind in zip(cells, kinds) if kind == NUMBER]
            if len(self.words) <= FEW_WORDS:
                self.words.update(
                    {c: k for c, k in dict(zip(cells, kinds)).items() if c and k != NUMBER}
                )
            self._narrow_dates(cells)
        if numbers and len(self.marks) < 2:
            self._add_up(numbers)
        if len(self.values) <= MAX_LEVELS and not self.values.keys() >= set(cells):
            for line, cell, kind in zip(lines, cells, kinds):
                if kind != MISSING:
                    self.values.setdefault(cell, line)

    def _add_up(self, numbers: Sequence[str]) -> None:
        """Until the column proves its decimal mark, its sum is kept for both."""
        first, *other = self.marks or ".,"
        total = sum(as_numbers(numbers, first))
        self.sums[first] += total
        for mark in other:
            differs = any(form.is_ambiguous for form in self.first)
            self.sums[mark] += sum(as_numbers(numbers, mark)) if differs else total

    def _narrow_dates(self, cells: Sequence[str]) -> None:
        """Rule out forms, until one is left. Reading will show whether that fits the rest."""
        if self.date_forms is None:
            first = next(filter(is_date, islice(filter(None, cells), FEW_WORDS)), None)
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

    @cached_property
    def holds(self) -> str:
        """NUMBERS, DATES or LABELS, once every cell has been observed."""
        given = self.options.dates
        values = [value for value in islice(self.values, 20) if form_of(value).kind != DASH]
        dates = [value for value in values if is_date(value) or (given and _spells(value, given))]
        if 2 * len(dates) > len(values):
            return DATES
        if _mostly(self.counts, lambda form: form.is_plain):
            return NUMBERS
        distinct = Counter(map(form_of, shapes(list(self.values))))
        numeric = _mostly(distinct, lambda form: form.is_plain) or self._holds_measures(distinct)
        return NUMBERS if numeric else LABELS

    def _holds_measures(self, distinct: Counter[Form]) -> bool:
        """Are they numbers with units, like 5 kg and 700 g, and not names like 1st and 2Story?"""
        spaced = {form.unit for form in self.counts if form.unit[:1].isspace()}
        if len(spaced) > 1 and _mostly(self.counts, lambda form: form.unit in spaced):
            return True
        units = {form.unit.strip() for form in distinct if form.unit}
        numbers = {re.sub(r"\D", "", cell) for cell in self.values if form_of(cell).kind == NUMBER}
        exceptions = len(units) - 1 + distinct[Form(TEXT)]
        return bool(units) and len(numbers) > 3 * exceptions


def gap_kinds(holds: str) -> tuple[str, ...]:
    """The kinds of cell that are missing values in such a column."""
    return (MISSING,) if holds == LABELS else (MISSING, DASH)


def _mostly(counts: Counter[Form], wanted: Callable[[Form], bool]) -> bool:
    """Are at least half of the filled cells of a wanted form?"""
    filled = sum(count for form, count in counts.items() if form.kind not in (MISSING, DASH))
    return 2 * sum(count for form, count in counts.items() if wanted(form)) >= max(1, filled)


def _spells(cell: str, form: str) -> bool:
    """Is it a date in this form? strptime would take even the price 250011 for %Y%m%d."""
    moment = as_datetime(cell, form)
    return moment is not None and (not cell.isdigit() or moment.strftime(form) == cell)


@lru_cache(maxsize=1)
def _spellings(missing: tuple[str, ...], separator: str | None) -> set[str]:
    """The words for a missing value. A number such as -999 may be written -999.0 or -9.99e+02."""
    found: set[str] = set()
    for number in {as_code(word) for word in missing} - {None}:
        written = [f"{number:#.{places}{style}}" for places in range(19) for style in "feE"]
        exact = [text for text in [*written, f"{number:.0f}"] if float(text) == number]
        found.update(exact, [text.replace(".", ",") for text in exact])
        found.discard(f"{abs(number):.0f}{'.' if separator == ';' else ','}000")  # thousands
    return {*missing, *found, *(text.replace("-", "−") for text in found)}
