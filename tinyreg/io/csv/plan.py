"""How to convert the columns that are wanted: each one's decimal mark, unit or date format.

>>> import io
>>> from tinyreg.io import scan_csv
>>> source = scan_csv(io.BytesIO(b"dose;day\\n1,250 mg;31.1.2024\\n")).as_source(None)
>>> reading = source.read({"dose": NUMBERS, "day": DATES}, MissingRule(drop=False))
>>> print(*reading.notes[1:], sep="\\n")
Took 'dose' to be in mg.
Read the dates in 'day' as %d.%m.%Y.
Read 1,250 mg in 'dose' as 1.25.
"""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import compress
from typing import Any

from ...errors import DataError, Wording, Words, listing, passing
from ...inputs.cells import NUMBER, TEXT, UNLISTED, as_numbers, form_of, has_numeric
from ...inputs.checks import Where
from ...inputs.dates import ISO, as_datetime, is_date
from ...inputs.kinds import DATES, LABELS, NUMBERS, has_few_values
from ...inputs.reading import Conventions, MissingRule, Reading
from ...textbook.vectors import Vector
from .column import FEW_WORDS, MAX_VALUES, USUAL_MARK, ColumnSurvey, Place
from .survey import Survey

LAST_YEAR = 2040  # strptime reads the year 65 as 2065, but most files mean 1965
LEADING_ZERO = re.compile(r"0\d\d+")  # as in the postcode 02134


@dataclass
class Conversion:
    """How one column's cells become values."""

    column: ColumnSurvey
    kind: str
    mark: str = ""  # for numbers
    unit: str = ""  # for numbers
    date_format: str = ""  # for dates, as strptime takes it
    years: set[int] = field(default_factory=set)  # those read so far, if they have two digits

    def values(self, cells: Sequence[str], where: Where) -> Vector:
        """The cells' values, with None for those that are missing."""
        if not (self.column.first_missing(self.kind) or "" in cells):
            return self._of_filled(cells, where)
        filled = list(compress(range(len(cells)), self.column.filled(cells, self.kind)))
        values = self._of_filled([cells[i] for i in filled], lambda what, k: where(what, filled[k]))
        by_row = dict(zip(filled, values))
        return list(map(by_row.get, range(len(cells))))

    def _of_filled(self, cells: Sequence[str], where: Where) -> Vector:
        if self.kind == LABELS:
            return cells
        return self._dates(cells, where) if self.kind == DATES else self._numbers(cells, where)

    def _numbers(self, cells: Sequence[str], where: Where) -> Vector:
        """ints if no cell of the column has a decimal mark or an exponent, and otherwise floats."""
        if not any(self.mark in form.symbols or "e" in form.symbols for form in self.column.first):
            return as_numbers(cells, self.mark, int)
        numbers = as_numbers(cells, self.mark)
        if not math.isfinite(sum(numbers)):
            self._require(map(math.isfinite, numbers), cells, where, "is too large for a float")
        return numbers

    def _require(self, results: Iterable[Any], cells: Vector, where: Where, fault: str) -> None:
        """Refuse the first cell whose result is false."""
        for i, result in enumerate(results):
            if not result:
                place = where(f"column {self.column.name!r}", i)
                raise DataError(f"{place}: {cells[i]!r} {fault}.", ["correct it"])

    def _dates(self, cells: Sequence[str], where: Where) -> Vector:
        """Two-digit years are refused if some are before 2000 and others are in the future."""
        dates = [as_datetime(cell, self.date_format) for cell in cells]
        self._require(dates, cells, where, f"is not a date in the format {self.date_format}")
        if "%y" in self.date_format:
            self.years.update(each.year for each in dates if each)
            if self.years and min(self.years) < 2000 and max(self.years) > date.today().year:
                problem = f"{self.column.file}: the years in {self.column.name!r} have two digits,"
                problem += f" and were read as {min(self.years)} to {max(self.years)}."
                raise DataError(f"{problem} That may be wrong.", ["write the years in full"])
        return dates


Conversions = Mapping[str, Conversion]  # by the names that were asked for


def planned_reading(
    survey: Survey, wanted: Conversions, fitted: Conventions, rule: MissingRule, one_pass: Any
) -> Reading:
    """Complete each wanted conversion, or find its error. `one_pass` will apply the conversions.

    `fitted` says how a model's file was written.
    """
    conversions: dict[str, Conversion] = {}
    reading = Reading(partial(one_pass, conversions), rule, {}, totals=len(survey.totals))
    marks_seen, file_mark = _file_mark(survey, list(wanted.values()), fitted.decimal)
    words = _missing_words(survey, wanted.values())
    units, formats = dict(fitted.units), dict(fitted.dates)
    for name, each in wanted.items():
        try:
            _require_readable(each, survey, words)
            if each.kind == NUMBERS:
                each.mark = _mark(each.column, file_mark)
                each.unit = _unit(each.column, units.get(name))
            elif each.kind == DATES:
                each.date_format = _date_format(each.column, formats.get(name), words)
            conversions[name] = each
            reading.notes += _notes(each, units.get(name, ""), formats.get(name, ""))
        except DataError as error:
            reading.problems[name] = _or_as_category(error, each.column, survey.rows, fitted)
    changed = fitted.decimal not in ("", marks_seen)
    reading.notes += _note_on_mark(conversions.values(), changed)
    reading.missing_errors = dict(_missing_errors(conversions, words))
    reading.labels = {} if reading.missing_errors else _labels(conversions)
    reading.conventions = _conventions(survey, conversions, marks_seen)
    return reading


def _or_as_category(error: DataError, column: ColumnSurvey, rows: int, fitted: Conventions) -> Any:
    """If the values repeat, also advise a category: first, if there is text and few values."""
    values_repeat = len(column.values) < min(MAX_VALUES, rows)
    if column.kind == LABELS or not values_repeat or fitted != Conventions():
        return error
    advice = passing(categories=[column.name])
    if column.first_of(TEXT) and has_few_values(column.values, rows):
        return DataError(error.problem, [advice, *error.remedies])
    return DataError(error.problem, [*error.remedies, advice])


def _conventions(survey: Survey, conversions: Conversions, marks: str) -> Conventions:
    """What a model remembers. A file with commas between its cells is assumed to use a point."""
    between_commas = survey.layout.separator == "," and len(survey.layout.header) > 1
    marks = marks or ("." if between_commas else "")
    mark = marks if len(marks) == 1 else ""
    dates = tuple((name, c.date_format) for name, c in conversions.items() if c.date_format)
    units = tuple((name, each.unit) for name, each in conversions.items() if each.mark)
    return Conventions(mark, survey.options.missing, dates, units)


def _labels(conversions: Conversions) -> dict[str, dict[str, str]]:
    """The labels that the survey has found. If no row is dropped, they save the fit a pass."""
    return {
        name: {cell: each.column.where(line) for line, cell in each.column.places}
        for name, each in conversions.items()
        if each.kind == LABELS and len(each.column.values) <= MAX_VALUES
    }


def _notes(conversion: Conversion, fitted_unit: str, fitted_format: str) -> Iterator[str]:
    column, kind, name = conversion.column, conversion.kind, conversion.column.name
    if kind == NUMBERS and conversion.unit != fitted_unit:
        yield f"Took {name!r} to be in {conversion.unit or fitted_unit}."
    if kind == NUMBERS and (code := next(filter(LEADING_ZERO.fullmatch, column.values), None)):
        yield f"Took codes such as {code} in {name!r} as quantities."
    if conversion.date_format not in ("", ISO, fitted_format, column.options.dates):
        yield f"Read the dates in {name!r} as {conversion.date_format}."
    if words := column.missing_words(kind):
        yield f"Took {listing(list(map(repr, words)))} in {name!r} as missing."


# Words among numbers and dates


def _missing_words(survey: Survey, wanted: Iterable[Conversion]) -> list[str]:
    """All words and codes for a missing value in these columns, since advice must list them all."""
    words = list(survey.options.missing or ())
    for each in wanted:
        words += each.column.missing_words(each.kind)
        words += each.column.codes() if each.kind == NUMBERS else []
        words += [word.cell] if (word := each.column.first_of(UNLISTED)) else []
    return list(dict.fromkeys(words))


def _missing_errors(conversions: Conversions, words: list[str]) -> Iterator[tuple[str, DataError]]:
    """An error for each column's first missing value. Among labels, NA may be North America."""
    for name, each in conversions.items():
        if place := each.column.first_missing(each.kind):
            found = reprlib.repr(place.cell) if place.cell else "the empty cell"
            may_be_a_label = each.kind == LABELS and place.cell
            keep = _not_missing(place.cell, words, "a category") if may_be_a_label else ""
            yield name, DataError(f"{found} is a missing value", [keep])


def _as_missing(*words: str) -> Words:
    """The advice to treat these words as missing values."""
    python, flags = passing(missing=list(dict.fromkeys(words)))
    python += " when reading and drop_missing=True to fit"
    return Wording(python, f"{flags} --drop-missing")


def _not_missing(cell: str, words: list[str], what: str) -> Words:
    """The advice to treat one word as a value. With "" in the list, no other word is missing."""
    return passing(f"if it is {what}", missing=[*(w for w in words if w not in (cell, "")), ""])


def _require_readable(conversion: Conversion, survey: Survey, words: list[str]) -> None:
    """Refuse a word among numbers, and a word or a code that may mean a missing value."""
    column, kind = conversion.column, conversion.kind
    if kind == LABELS and (word := column.first_of(UNLISTED)):
        keep = _not_missing(word.cell, words, "a category")
        raise column.error(word, "may mean a missing value.", _as_missing(*words), keep)
    if kind == NUMBERS and (word := column.first_non_number()):
        remedies = _remedies(column, word, survey, words)
        raise column.error(word, "is not a number that can be read.", "correct it", *remedies)
    if kind == NUMBERS and (codes := column.codes()):
        code = min(codes, key=codes.__getitem__)
        complaint = "is far below the other numbers, and may be a code for a missing value."
        keep = _not_missing(code, words, "a value")
        raise column.error(codes[code], complaint, _as_missing(*words), keep)


def _remedies(column: ColumnSurvey, word: Place, survey: Survey, words: list[str]) -> Iterator[Any]:
    """Advice for a word among numbers. A row that is all new words is a header, and not data."""
    if not (number := column.first_of(NUMBER)):
        return
    data = {cell for _, row in survey.sample if has_numeric(row) for cell in row}
    below = [row for line, row in survey.sample if line > number.line]
    if any(_are_names(row) and data.isdisjoint(row) for row in below):
        yield "save each table by itself, if the file has several"
    elif len(column.words) <= FEW_WORDS:
        yield _as_missing(*words, *column.words)
    if word.line < number.line and not has_numeric(dict(survey.sample).get(word.line, [])):
        yield passing("if that line holds the names", header=word.line)


def _are_names(row: list[str]) -> bool:
    """True for a row of several different words."""
    return len(set(row)) == len(row) > 1 and all(form_of(cell).content == TEXT for cell in row)


# The decimal mark


def _file_mark(survey: Survey, wanted: list[Conversion], fitted: str) -> tuple[str, str]:
    """The decimal marks that the file shows, and the one for a column that shows none."""
    if given := survey.options.decimal:
        return given, given
    used = [each.column for each in wanted if each.kind == NUMBERS]
    usual = USUAL_MARK.get(survey.layout.separator, "") if len(survey.layout.header) > 1 else ""
    proved = {mark for column in used for mark in column.marks}
    if not proved:
        unused = set(survey.columns.values()).difference(each.column for each in wanted)
        proved = {m for each in unused if each.marks and each.kind == NUMBERS for m in each.marks}
        if usual:  # in an unused column, 01.2024 may be a month and not a number
            proved &= {usual}
    mark = "".join(sorted(proved)) if proved else _assumed_mark(used, usual, fitted)
    # A mark that is unusual for the separator applies only to the columns that prove it.
    return mark, mark if len(mark) == 1 and usual in ("", mark) else ""


def _assumed_mark(used: list[ColumnSurvey], usual: str, fitted: str) -> str:
    """The mark of a file that shows none: that of the model's file, or else the usual one."""
    doubtful = [form for column in used for form in column.first if form.is_ambiguous]
    if doubtful and fitted:
        return fitted
    # Assume the usual mark only if every ambiguous number holds it. But €1.250 is seldom 1.25.
    decimals = all(usual in form.symbols and form.currency != "€" for form in doubtful)
    return usual if doubtful and decimals else ""


def _mark(column: ColumnSurvey, of_file: str) -> str:
    """The column's decimal mark: the one given, or else the one it shows, or else the file's."""
    mark, reason = column.options.decimal, "the one given"
    for place, form in column.number_forms():
        if len(form.marks) == 1 and not mark:
            mark, reason = form.marks, repr(place.cell)
        if mark and mark not in form.marks:
            raise column.error(place, f"has another decimal mark than {reason}.", "use only one")
    mark = mark or of_file
    if not mark and (doubt := column.earliest(lambda form: form.is_ambiguous)):
        complaint = "is ambiguous: its mark may separate thousands or decimals."
        point = passing("if decimals follow a point", decimal=".")
        comma = passing("if they follow a comma", decimal=",")
        raise column.error(doubt, complaint, point, comma)
    return mark or "."


def _note_on_mark(conversions: Iterable[Conversion], changed: bool) -> Iterator[str]:
    """A note that shows how one number was read, if its mark was assumed or is not the model's."""
    for column, mark in [(each.column, each.mark) for each in conversions if each.mark]:
        place = column.earliest(lambda form: form.has_mark)
        if place and (changed or not column.marks) and not column.options.decimal:
            (number,) = as_numbers([place.cell], mark)
            yield f"Read {place.cell} in {column.name!r} as {number:.15g}."
            break


# Units and dates


def _unit(column: ColumnSurvey, fitted: str | None) -> str:
    """The column's currency and unit. Every cell must show the unit. The currency is optional.

    A zero is the same in every unit, so it needs none.
    """
    forms = [(place, form) for place, form in column.number_forms() if form.unit]
    if column.unitless or not forms:
        forms = column.number_forms()
    if not forms:
        return ""
    first, first_form = forms[0]
    unit = first_form.unit.strip()
    currency = next((form.currency for _, form in forms if form.currency), "")
    for place, form in forms:
        if form.unit.strip() != unit or form.currency not in ("", currency):
            complaint = f"is in another unit than {first.cell!r}."
            place = column.unitless if column.unitless and unit and not form.unit else place
            raise column.error(place, complaint, "write all the values in one unit")
    # Numbers with no unit suit any model. A currency sign also suits a model that has no unit.
    might_clash = unit or (currency and fitted)
    if fitted is not None and might_clash and currency + unit != fitted:
        complaint = f"is in another unit than the model's: {fitted or 'none'}."
        raise column.error(first, complaint, "write it as the fitted file did")
    return currency + unit


def _is_word(cell: str, column: ColumnSurvey) -> bool:
    """True if no date format could make the cell a date, as with "unknown" or "As of 2020"."""
    if column.kind != DATES:
        return not re.search(r"\d", cell)
    return not (is_date(cell) or as_datetime(cell, column.options.dates or ""))


def _date_format(column: ColumnSurvey, fitted: str | None, words: list[str]) -> str:
    """The format that is given, or else the model's if it fits, or else the only one that fits."""
    places = list(compress(column.places, column.filled([p.cell for p in column.places], DATES)))
    if others := [place for place in places if _is_word(place.cell, column)]:
        remedy = _as_missing(*words, *(cell for _, cell in others[:FEW_WORDS]))
        raise column.error(others[0], "is not a date.", "correct it", remedy)
    given = column.options.dates
    formats = [given] if given else column.date_formats or [ISO]
    if fitted and not given and all(as_datetime(cell, fitted) for _, cell in places):
        formats = [fitted]
    is_known = given or column.date_formats
    described = f"in the format {formats[0]}" if is_known else "in a usual format"
    for place in places:
        parsed = as_datetime(place.cell, formats[0])
        if not parsed:
            advice = Wording("pass dates=... with its format", "pass --dates with its format")
            raise column.error(place, f"is not a date {described}.", "correct it", advice)
        if "%y" in formats[0] and parsed.year > LAST_YEAR and not given:
            complaint = f"may be in {parsed.year} or in {parsed.year - 100}."
            as_it_is = passing(f"if it is {parsed.year}", dates=formats[0])
            raise column.error(place, complaint, "write the years in full", as_it_is)
    if len(formats) > 1:
        complaint = "is a date, and all the dates fit several formats."
        raise column.error(places[0], complaint, *[passing(dates=each) for each in formats])
    return formats[0]
