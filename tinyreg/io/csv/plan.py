"""The plan for reading some columns of a surveyed table: what is assumed, and what is in the way.

>>> import io
>>> from tinyreg.io.csv.options import Options
>>> from tinyreg.io.csv.table import open_table
>>> with open_table(io.BytesIO(b"rate\\n5%\\nNA\\n"), "f.csv", Options()) as table:
...     table.survey()
>>> plan = Plan(table, {"rate": Use(NUMBERS)})
>>> print(*plan.notes, *plan.obstacles, sep="\\n")
Took 'rate' to be in %.
f.csv, line 3, column 'rate': 'NA' is a missing value (1 of 2 rows). Pass drop_missing=True.
"""

from __future__ import annotations

import re
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import compress
from typing import NamedTuple

from ...errors import DataError, Wording, Words, listing
from ...inputs.dates import ISO
from ...inputs.formulas.design import Conventions
from .cells import NUMBER, as_numbers, has_value
from .conventions import Obstacle, date_form, file_mark, mark_of, unit_of
from .options import passing
from .survey import DATES, FEW_WORDS, LABELS, NUMBERS, Column, Place, gap_kinds
from .table import Table

NOTHING_FITTED = Conventions()
CODE = re.compile(r"0\d\d+")  # like the postcode 02134


class Use(NamedTuple):
    """What a column is read as, and the advice for doing otherwise, where that would work."""

    holds: str
    as_categories: Words = ""
    leave_out: Words = ""


class Plan:
    """How each column is written. `fitted` says how the file of a saved model was."""

    def __init__(self, table: Table, uses: Mapping[str, Use], fitted: Conventions = NOTHING_FITTED):
        self.table, self.uses, self.fitted = table, uses, fitted
        self.fitted_units, self.fitted_dates = dict(fitted.units), dict(fitted.dates)
        self.obstacles: list[DataError] = []
        self.notes: list[str] = []
        self.marks: dict[str, str] = {}
        self.units: dict[str, str] = {}
        self.date_forms: dict[str, str] = {}
        self.gaps: dict[str, int] = {}  # the columns that have missing values, and how many
        self.numbers = [table.columns[name] for name in uses if uses[name].holds == NUMBERS]
        self.labels = [name for name in uses if uses[name].holds == LABELS]
        self.mark = table.options.decimal or self._file_mark()
        self._check_rows()
        for name in uses:
            self._check_column(table.columns[name])
        self._note_mark()

    @contextmanager
    def checking(self, name: str, remedy: Words = "") -> Iterator[None]:
        """Collect an obstacle in this column, so that one run can report them all."""
        try:
            yield
        except Obstacle as obstacle:
            line, cell = obstacle.place
            found = reprlib.repr(cell) if cell else "the empty cell"
            where = f"{self.table.name}, line {line}, column {name!r}"
            remedies = dict.fromkeys([*obstacle.remedies, remedy, self.uses[name].leave_out])
            self.obstacles.append(DataError(f"{where}: {found} {obstacle.complaint}", [*remedies]))

    def require_clear(self) -> None:
        """Refuse the file, if anything is in the way."""
        if len(self.obstacles) == 1:
            raise self.obstacles[0]
        if self.obstacles:
            title = f"{len(self.obstacles)} things are in the way:"
            python = "\n- ".join([title, *map(str, self.obstacles)])
            flags = "\n- ".join([title, *map(DataError.in_flags, self.obstacles)])
            raise DataError(Wording(python, flags))

    def as_missing(self, strays: list[str]) -> Words:
        """The advice to drop the rows that hold these cells."""
        missing = list(dict.fromkeys([*self._gap_words(), *strays]))
        return passing(missing=missing, drop_missing=True)

    def _file_mark(self) -> str:
        table = self.table
        unused = [column for name, column in table.columns.items() if name not in self.uses]
        separator = table.layout.separator if len(table.names) > 1 else ""
        return file_mark(self.numbers, unused, separator, self.fitted.decimal)

    def _check_rows(self) -> None:
        table = self.table
        lines = listing([f"line {line}" for line in sorted(table.totals)])
        if table.totals and table.options.totals == "drop":
            self.notes.append(f"Dropped the totals on {lines}.")
        elif table.totals:
            problem = f"{table.name}, {lines}: this looks like a totals row, which sums up others."
            remedies = [passing(totals="drop"), passing("if it is data", totals="keep")]
            self.obstacles.append(DataError(problem, remedies))
        if table.options.dates and all(c.holds != DATES for c in table.columns.values()):
            problem = f"{table.name} has no dates of the form {table.options.dates}."
            self.obstacles.append(DataError(problem, ["give their form, or none"]))
        if table.comments:
            self.notes.append(f"Skipped {table.comments:,} comment(s) among the rows.")
        if table.padded:
            self.notes.append(f"Filled up {table.padded:,} short row(s) with empty cells.")

    def _check_column(self, column: Column) -> None:
        use = self.uses[column.name]
        with self.checking(column.name, use.as_categories):
            if use.holds == NUMBERS:
                self._check_numbers(column)
            elif use.holds == DATES:
                self._check_dates(column)
        with self.checking(column.name):
            self._check_gaps(column, use)

    def _check_numbers(self, column: Column) -> None:
        name = column.name
        if stray := column.stray:
            remedies = self._for_stray(column, stray)
            raise Obstacle(stray, "is not a number that can be read.", "correct it", *remedies)
        self.marks[name] = mark_of(column, self.mark)
        fitted = self.fitted_units.get(name)
        unit = self.units[name] = unit_of(column, fitted)
        if unit != (fitted or ""):
            self.notes.append(f"Took {name!r} to be in {unit or fitted}.")
        if code := next(filter(CODE.fullmatch, column.values), None):
            self.notes.append(f"Took codes such as {code} in {name!r} as quantities.")

    def _check_dates(self, column: Column) -> None:
        name = column.name
        words = [cell for cell in column.values if not re.search(r"\d", cell)]
        if strays := list(compress(words, column.filled(words, DATES))):
            place = Place(column.values[strays[0]], strays[0])
            remedy = self.as_missing(strays[:FEW_WORDS])
            raise Obstacle(place, "is not a date.", "correct it", remedy)
        fitted = self.fitted_dates.get(name)
        form = self.date_forms[name] = date_form(column, fitted)
        if form not in (ISO, fitted, column.options.dates):
            self.notes.append(f"Read the dates in {name!r} as {form}.")

    def _check_gaps(self, column: Column, use: Use) -> None:
        kinds = gap_kinds(use.holds)
        gap = column.earliest(lambda form: form.kind in kinds)
        if not gap:
            return
        count = self.gaps[column.name] = column.count(*kinds)
        if column.options.drop_missing:
            return
        rows = self.table.count
        remedies: list[Words] = [passing(drop_missing=True)]
        if 2 * count > rows:
            remedies.insert(0, use.leave_out)
        among_numbers = any(gap.cell in other.words for other in self.numbers)
        if use.holds == LABELS and gap.cell and not among_numbers:
            others = [word for word in self._gap_words() if word != gap.cell]
            remedies.append(passing("if it is a category", missing=others))
        raise Obstacle(gap, f"is a missing value ({count:,} of {rows:,} rows).", *remedies)

    def _gap_words(self) -> list[str]:
        """What counts as missing in the columns that are used. Advice must repeat it."""
        words = list(self.table.options.missing or ())
        for name, use in self.uses.items():
            seen = self.table.columns[name].words
            words += [word for word, kind in seen.items() if kind in gap_kinds(use.holds)]
        return list(dict.fromkeys(words))

    def _for_stray(self, column: Column, stray: Place) -> Iterator[Words]:
        """A few strays can be called missing. A row of text above the numbers may be the names."""
        number = column.earliest(lambda form: form.kind == NUMBER)
        if not number:
            return
        if len(column.words) <= FEW_WORDS:
            with_few = [other for other in self.numbers if len(other.words) <= FEW_WORDS]
            yield self.as_missing([word for other in with_few for word in other.words])
        row = dict(self.table.sample).get(stray.line, [])
        if stray.line < number.line and not has_value(row):
            yield passing("if that line holds the names", header=stray.line)

    def _note_mark(self) -> None:
        """Show the first number that the file's mark decides, or that is unlike the model's."""
        if self.obstacles or self.table.options.decimal:
            return
        changed = self.fitted.decimal not in ("", self.mark)
        for column in self.numbers:
            place = column.earliest(lambda form: form.has_mark)
            if place and (changed or not column.marks):
                (number,) = as_numbers([place.cell], self.marks[column.name])
                self.notes.append(f"Read {place.cell} in {column.name!r} as {number:.15g}.")
                return
