"""From a file's cells to values. Each column is checked as a whole, and then converted.

>>> iris = read_csv("data/iris.csv")
>>> iris["petal_width"][:3], iris["species"][:1]
([0.2, 0.2, 0.2], ['setosa'])
"""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import compress
from typing import Any, NamedTuple

from ...errors import DataError, Wording, Words, listing
from ...inputs.dates import ISO, as_datetime
from ...inputs.formulas.design import Conventions
from ...textbook.vectors import Vector
from ..files import FilePath, name_of
from .cells import NUMBER, TEXT, UNREAD, as_numbers
from .conventions import Obstacle, date_form, file_mark, mark_of, unit_of
from .options import Options, as_texts, passing
from .survey import DATES, FEW_WORDS, LABELS, NUMBERS, Column, gap_kinds
from .table import Chunk, Table, open_table

NOTHING_FITTED = Conventions()


def read_csv(
    path: FilePath,
    *,
    columns: Iterable[str] | None = None,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[Any] | None = None,
    categories: Sequence[str] | None = None,
    dates: str | None = None,
    totals: str | None = None,
) -> dict[str, list[Any]]:
    """Every column, or those named, as ints, floats or text. Given `dates`, as dates too."""
    options = Options(
        separator, decimal, header, missing, categories, dates, totals, drop_missing, encoding
    )
    with open(name_of(path), "rb") as source, open_table(source, name_of(path), options) as table:
        table.survey()
        reader = Reader(table, _uses(table, as_texts(columns, "columns")))
        reader.require_clear()
        result: dict[str, list[Any]] = {name: [] for name in reader.uses}
        for chunk in map(reader.values, reader.kept()):
            for name, values in chunk.columns.items():
                result[name] += values
    for name in reader.date_forms:
        if all(moment.time() == time() and not moment.tzinfo for moment in result[name]):
            result[name] = list(map(datetime.date, result[name]))
    return result


class Use(NamedTuple):
    """What a column is read as, and the advice for doing otherwise, where that would work."""

    holds: str
    as_categories: Words = ""
    leave_out: Words = ""


def _uses(table: Table, typed: Sequence[str] | None) -> dict[str, Use]:
    if typed is None:
        typed = [table.header[name] or name for name in table.columns]
    as_text, uses = table.find_all(table.options.categories), {}
    for name in map(table.find, typed):
        holds = table.columns[name].holds
        if name in as_text or (holds == DATES and not table.options.dates):
            holds = LABELS
        uses[name] = Use(holds, passing(categories=[name]), "leave it out with columns=[...]")
    return uses


class Reader:
    """The way to read some columns of a surveyed table: what is assumed, and what is in the way."""

    def __init__(self, table: Table, uses: Mapping[str, Use], fitted: Conventions = NOTHING_FITTED):
        self.table, self.uses, self.fitted = table, uses, fitted
        self.obstacles: list[DataError] = []
        self.notes: list[str] = []
        self.marks: dict[str, str] = {}
        self.units: dict[str, str] = {}
        self.date_forms: dict[str, str] = {}
        self.gaps: dict[str, int] = {}  # the columns that have missing values, and how many
        self.count = 0  # the rows that the latest pass has kept
        self.numbers = [table.columns[name] for name in uses if uses[name].holds == NUMBERS]
        unused = [column for name, column in table.columns.items() if name not in uses]
        separator = table.layout.separator if len(table.names) > 1 else ""
        self.mark = table.options.decimal or file_mark(
            self.numbers, unused, separator, fitted.decimal
        )
        self._check_rows()
        for name, use in uses.items():
            with self.checking(name, use.as_categories):
                if use.holds == NUMBERS:
                    self._check_numbers(table.columns[name])
                elif use.holds == DATES:
                    self._check_dates(table.columns[name])
            with self.checking(name):
                self._check_gaps(table.columns[name])
        self._note_mark()

    @contextmanager
    def checking(self, name: str, remedy: Words = "") -> Iterator[None]:
        """Collect an obstacle in this column, so that one run can report them all."""
        try:
            yield
        except Obstacle as obstacle:
            line, cell = obstacle.place
            found = reprlib.repr(cell) if cell else "the empty cell"
            problem = (
                f"{self.table.name}, line {line}, column {name!r}: {found} {obstacle.complaint}"
            )
            remedies = dict.fromkeys([*obstacle.remedies, remedy, self.uses[name].leave_out])
            self.obstacles.append(DataError(problem, list(remedies)))

    def require_clear(self) -> None:
        """Refuse the file, if anything is in the way."""
        if self.obstacles:
            title = [f"{len(self.obstacles)} things are in the way:"] * (len(self.obstacles) > 1)
            python = "\n- ".join([*title, *map(str, self.obstacles)])
            flags = "\n- ".join([*title, *map(DataError.in_flags, self.obstacles)])
            raise DataError(Wording(python, flags))

    def kept(self) -> Iterator[Chunk]:
        """One pass through the rows that have no missing value, as text."""
        self.count = 0
        for lines, cells in map(self.table.as_chunk, self.table.blocks()):
            if self.gaps:
                columns = self.table.columns
                filled = [columns[n].filled(cells[n], self.uses[n].holds) for n in self.gaps]
                keep = list(map(all, zip(*filled)))
                lines = list(compress(lines, keep))
                cells = {name: list(compress(column, keep)) for name, column in cells.items()}
            self.count += len(lines)
            if lines:
                yield Chunk(lines, cells)
        if not self.count:
            problem = f"{self.table.name}: every row has a missing value. {self._blame()}"
            emptiest = max(self.gaps, key=self.gaps.__getitem__)
            raise DataError(problem, ["fill some in", self.uses[emptiest].leave_out])

    def values(self, chunk: Chunk) -> Chunk:
        """The columns that are used, each as what it holds."""
        columns = {}
        for name in self.uses:
            with self.checking(name):
                columns[name] = self._converted(name, chunk.lines, chunk.columns[name])
        self.require_clear()
        return Chunk(chunk.lines, columns)

    def losses(self) -> list[str]:
        """A note on the rows that the latest pass has dropped for missing values."""
        lost, rows = self.table.count - self.count, self.table.count
        if not (lost and self.count):
            return []
        note = f"Dropped {lost} of {rows} rows for missing values."
        return [f"{note} {self._blame()}" if 2 * lost > rows else note]

    def _blame(self) -> str:
        most = max(self.gaps.values())
        counts = [f"{name!r} ({n:,})" for name, n in self.gaps.items() if 3 * n >= most]
        return f"The most are missing in {listing(counts)}."

    def _converted(self, name: str, lines: Sequence[int], cells: Vector) -> Vector:
        values = cells
        if mark := self.marks.get(name):
            whole = not any({mark, "e"} & set(f.signs) for f in self.table.columns[name].first)
            values = as_numbers(cells, mark, int if whole else float)
            if not whole and not math.isfinite(sum(values)):
                _refuse_first(lines, cells, map(math.isinf, values), "is too large for a float.")
        elif form := self.date_forms.get(name):
            values = [as_datetime(cell, form) for cell in cells]
            failed = (moment is None for moment in values)
            _refuse_first(lines, cells, failed, f"is not a date of the form {form}.")
        return values

    def _check_rows(self) -> None:
        table = self.table
        lines = listing([f"line {line}" for line in sorted(table.totals)])
        if table.totals and table.options.totals == "drop":
            self.notes.append(f"Dropped the totals on {lines}.")
        elif table.totals:
            problem = f"{table.name}, {lines}: this looks like a totals row, which sums up others."
            remedies = [passing(totals="drop"), passing("if it is data", totals="keep")]
            self.obstacles.append(DataError(problem, remedies))
        if (form := table.options.dates) and all(c.holds != DATES for c in table.columns.values()):
            self.obstacles.append(
                DataError(
                    f"{table.name} has no dates of the form {form}.", ["give their form, or none"]
                )
            )
        if table.comments:
            self.notes.append(f"Skipped {table.comments:,} comment(s) among the rows.")
        if table.padded:
            self.notes.append(f"Filled up {table.padded:,} short row(s) with empty cells.")

    def _check_numbers(self, column: Column) -> None:
        name, fitted = column.name, dict(self.fitted.units).get(column.name)
        if stray := column.earliest(lambda form: form.kind in (TEXT, UNREAD)):
            number = column.earliest(lambda form: form.kind == NUMBER)
            header = passing("if that line holds the names", header=stray[0])
            remedies = [self._as_missing(column), header] if number else []
            remedies = remedies[:1] if number and number < stray else remedies
            raise Obstacle(stray, "is not a number that can be read.", "correct it", *remedies)
        self.marks[name] = mark_of(column, self.mark)
        unit = self.units[name] = unit_of(column, fitted)
        if unit != (fitted or ""):
            self.notes.append(f"Took {name!r} to be in {unit or fitted}.")
        if code := next(filter(re.compile(r"0\d\d+").fullmatch, column.values), None):
            self.notes.append(f"Took codes such as {code} in {name!r} as quantities.")

    def _check_dates(self, column: Column) -> None:
        name, fitted = column.name, dict(self.fitted.dates).get(column.name)
        form = self.date_forms[name] = date_form(column, fitted)
        if form not in (ISO, fitted, column.options.dates):
            self.notes.append(f"Read the dates in {name!r} as {form}.")

    def _check_gaps(self, column: Column) -> None:
        use, rows = self.uses[column.name], self.table.count
        kinds = gap_kinds(use.holds)
        if gap := column.earliest(lambda form: form.kind in kinds):
            count = sum(count for form, count in column.counts.items() if form.kind in kinds)
            self.gaps[column.name] = count
        if gap and not column.options.drop_missing:
            remedies = [use.leave_out if 2 * count > rows else "", passing(drop_missing=True)]
            if gap[1] and use.holds == LABELS and all(gap[1] not in c.words for c in self.numbers):
                others = [word for word in self._gap_words() if word != gap[1]]
                remedies.append(passing("if it is a category", missing=others))
            raise Obstacle(gap, f"is a missing value ({count:,} of {rows:,} rows).", *remedies)

    def _gap_words(self) -> list[str]:
        """What counts as missing in the columns that are used. Advice must repeat it."""
        words = dict.fromkeys(self.table.options.missing or ())
        for name, use in self.uses.items():
            seen = self.table.columns[name].words
            words.update((word, None) for word in seen if seen[word] in gap_kinds(use.holds))
        return list(words)

    def _as_missing(self, column: Column) -> Words:
        """The advice to drop the rows with stray cells, if there are few enough to list."""
        strays = [word for c in self.numbers if len(c.words) <= FEW_WORDS for word in c.words]
        missing = list(dict.fromkeys([*self._gap_words(), *strays]))
        return passing(missing=missing, drop_missing=True) if len(column.words) <= FEW_WORDS else ""

    def _note_mark(self) -> None:
        """Show the first number that the file's mark decides, or that is unlike the model's."""
        changed = self.fitted.decimal not in ("", self.mark)
        if self.obstacles or self.table.options.decimal:
            return
        for column in self.numbers:
            place = column.earliest(lambda form: form.signs.strip("e"))
            if place and (changed or not column.marks):
                (number,) = as_numbers([place[1]], self.marks[column.name])
                self.notes.append(f"Read {place[1]} in {column.name!r} as {number:.15g}.")
                return


def _refuse_first(lines: Sequence[int], cells: Vector, bad: Iterable[bool], complaint: str) -> None:
    if place := next(compress(zip(lines, cells), bad), None):
        raise Obstacle(place, complaint, "correct it")
