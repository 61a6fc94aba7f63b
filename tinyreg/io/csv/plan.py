"""How to convert the columns that are wanted: each one's decimal mark, unit and form of date.

>>> import io
>>> from tinyreg.io import scan_csv
>>> source = scan_csv(io.BytesIO(b"dose;day\\n1,250 mg;31.1.2024\\n")).as_source(None)
>>> print(*source.read({"dose": NUMBERS, "day": DATES}).notes[1:], sep="\\n")
Took 'dose' to be in mg.
Read the dates in 'day' as %d.%m.%Y.
Read 1,250 mg in 'dose' as 1.25.
"""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import compress, repeat
from typing import NamedTuple

from ...errors import DataError, Wording, Words, listing, passing
from ...inputs.cells import NUMBER, TEXT, UNREAD, as_numbers, form_of, has_value
from ...inputs.checks import Where
from ...inputs.dates import ISO, as_datetime, is_date
from ...inputs.kinds import DATES, LABELS, NUMBERS, has_few_values
from ...inputs.sources import Conventions, Reading
from ...inputs.tables import Block
from ...textbook.vectors import Vector
from .column import FEW_WORDS, MAX_VALUES, UNLISTED, USUAL_MARK, Column, Place, missing_kinds
from .survey import Survey

LAST_YEAR = 2040  # strptime takes the year 65 for 2065, which few files mean
CODE = re.compile(r"0\d\d+")  # like the postcode 02134


class Conversion(NamedTuple):
    """How one column's cells become values."""

    column: Column
    kind: str
    mark: str = ""  # for numbers
    unit: str = ""  # for numbers
    date_format: str = ""  # for dates, as strptime takes it
    years: set[int] | None = None  # for dates with years of two digits: those read so far

    def values(self, cells: Sequence[str], where: Where) -> Vector:
        """The cells' values, with None for those that are missing."""
        if not (self.column.first_of(*missing_kinds(self.kind)) or "" in cells):
            return self._of_filled(cells, where)
        places = list(compress(range(len(cells)), self.column.filled(cells, self.kind)))
        values = self._of_filled([cells[i] for i in places], lambda what, k: where(what, places[k]))
        return list(map(dict(zip(places, values)).get, range(len(cells))))

    def _of_filled(self, cells: Sequence[str], where: Where) -> Vector:
        if self.kind == LABELS:
            return cells
        if self.kind == DATES:
            values: Vector = list(map(as_datetime, cells, repeat(self.date_format)))
            failed: Vector = [None]
            complaint = f"is not a date of the form {self.date_format}"
        else:
            whole = not any(self.mark in f.symbols or "e" in f.symbols for f in self.column.first)
            values = as_numbers(cells, self.mark, int if whole else float)
            failed = [] if whole or math.isfinite(sum(values)) else [math.inf, -math.inf]
            complaint = "is too large for a float"
        for i in [values.index(value) for value in failed if value in values]:
            place = where(f"column {self.column.name!r}", i)
            raise DataError(f"{place}: {cells[i]!r} {complaint}.", ["correct it"])
        if self.years is not None and values:
            self.years.update(moment.year for moment in values)
            first, last = min(self.years), max(self.years)
            if first < 2000 and last > date.today().year:
                problem = f"{self.column.file}: the years in {self.column.name!r} have two digits,"
                problem += f" and were read as {first} to {last}. Their centuries are ambiguous."
                raise DataError(problem, ["write the years in full"])
        return values


Conversions = Mapping[str, Conversion]  # under the names that were asked for
OnePass = Callable[[Conversions], Iterator[Block]]


def plan_for(
    survey: Survey, wanted: Conversions, fitted: Conventions, one_pass: OnePass
) -> Reading:
    """Fill in each wanted conversion, or else its error. `one_pass` will carry them out.

    `fitted` says how a model's file was written.
    """
    marks_seen, fallback_mark = _file_mark(survey, list(wanted.values()), fitted.decimal)
    words = _missing_words(survey, wanted.values())
    units, forms = dict(fitted.units), dict(fitted.dates)
    conversions, problems, notes = {}, {}, list[str]()
    for name, (column, kind, mark, unit, form, _) in wanted.items():
        try:
            if kind == NUMBERS:
                _require_numbers(column, survey, words)
                mark, unit = _mark(column, fallback_mark), _unit(column, units.get(name))
            elif kind == DATES:
                form = _date_form(column, forms.get(name), words)
            elif word := column.first_of(UNLISTED):
                keep = _not_missing(word.cell, words, "a category")
                raise column.error(word, "may mean a missing value.", _as_missing(*words), keep)
            years = set[int]() if "%y" in form else None
            conversions[name] = Conversion(column, kind, mark, unit, form, years)
            notes += _notes(conversions[name], units.get(name, ""), forms.get(name, ""))
        except DataError as error:
            few = column.kind != LABELS and len(column.values) < min(MAX_VALUES, survey.rows)
            as_labels = passing(categories=[name]) if few and fitted == Conventions() else ""
            remedies = [*error.remedies, as_labels]
            if column.first_of(TEXT) and has_few_values(column.values, survey.rows):
                remedies = [as_labels, *error.remedies]
            problems[name] = DataError(error.problem, remedies)
    notes += _note_on_mark(conversions.values(), changed=fitted.decimal not in ("", marks_seen))
    missing = dict(_first_missing(conversions, words))
    labels = {} if missing else _labels(conversions)
    blocks = partial(one_pass, conversions)
    conventions = _conventions(survey, conversions, marks_seen)
    return Reading(blocks, problems, notes, conventions, labels, missing, len(survey.totals))


def _conventions(survey: Survey, conversions: Conversions, marks: str) -> Conventions:
    """Whoever puts commas between cells writes a decimal point, even if no number shows one."""
    between_commas = survey.layout.separator == "," and len(survey.layout.header) > 1
    if between_commas and not marks:
        marks = "."
    mark = marks if len(marks) == 1 else ""
    dates = tuple((name, c.date_format) for name, c in conversions.items() if c.date_format)
    units = tuple((name, each.unit) for name, each in conversions.items() if each.mark)
    return Conventions(mark, survey.options.missing, dates, units)


def _labels(conversions: Conversions) -> dict[str, dict[str, str]]:
    """Where no row is dropped, the survey knows the labels already. That saves a pass."""
    return {
        name: {cell: column.where(line) for line, cell in column.places}
        for name, (column, kind, *_) in conversions.items()
        if kind == LABELS and len(column.values) <= MAX_VALUES
    }


def _notes(conversion: Conversion, fitted_unit: str, fitted_form: str) -> Iterator[str]:
    column, kind, _, unit, form, _ = conversion
    name = column.name
    if kind == NUMBERS and unit != fitted_unit:
        yield f"Took {name!r} to be in {unit or fitted_unit}."
    if kind == NUMBERS and (code := next(filter(CODE.fullmatch, column.values), None)):
        yield f"Took codes such as {code} in {name!r} as quantities."
    if form not in ("", ISO, fitted_form, column.options.dates):
        yield f"Read the dates in {name!r} as {form}."
    if words := column.missing_words(kind):
        yield f"Took {listing(list(map(repr, words)))} in {name!r} as missing."


# Words among numbers and dates


def _missing_words(survey: Survey, wanted: Iterable[Conversion]) -> list[str]:
    """What stands for a missing value in these columns. Advice that lists some must list all."""
    words = list(survey.options.missing or ())
    for column, kind, *_ in wanted:
        words += column.missing_words(kind)
        words += column.codes() if kind == NUMBERS else []
        words += [word.cell] if (word := column.first_of(UNLISTED)) else []
    return list(dict.fromkeys(words))


def _first_missing(conversions: Conversions, words: list[str]) -> Iterator[tuple[str, DataError]]:
    """What to say of each column's first missing value. Among labels, NA may be North America."""
    for name, (column, kind, *_) in conversions.items():
        if place := column.first_of(*missing_kinds(kind)):
            found = reprlib.repr(place.cell) if place.cell else "the empty cell"
            may_be_a_label = kind == LABELS and place.cell
            keep = _not_missing(place.cell, words, "a category") if may_be_a_label else ""
            yield name, DataError(f"{found} is a missing value", [keep])


def _as_missing(*words: str) -> Words:
    python, flags = passing(missing=list(dict.fromkeys(words)))
    python += " to the reader and drop_missing=True to fit"
    return Wording(python, f"{flags} --drop-missing")


def _not_missing(cell: str, words: list[str], what: str) -> Words:
    return passing(f"if it is {what}", missing=[*(w for w in words if w not in (cell, "")), ""])


def _require_numbers(column: Column, survey: Survey, words: list[str]) -> None:
    if word := column.first_of(TEXT, UNREAD, UNLISTED):
        remedies = _remedies(column, word, survey, words)
        raise column.error(word, "is not a number that can be read.", "correct it", *remedies)
    if codes := column.codes():
        code = min(codes, key=codes.__getitem__)
        complaint = "is far below the other numbers, and may be a code for a missing value."
        keep = _not_missing(code, words, "a value")
        raise column.error(codes[code], complaint, _as_missing(*words), keep)


def _remedies(column: Column, word: Place, survey: Survey, words: list[str]) -> Iterator[Words]:
    """A few words can be called missing. But a whole row of them holds names, and not data."""
    if not (number := column.first_of(NUMBER)):
        return
    data = {cell for _, row in survey.sample if has_value(row) for cell in row}
    below = [row for line, row in survey.sample if line > number.line]
    if any(_are_names(row) and data.isdisjoint(row) for row in below):
        yield "save each table by itself, if the file has several"
    elif len(column.words) <= FEW_WORDS:
        yield _as_missing(*words, *column.words)
    if word.line < number.line and not has_value(dict(survey.sample).get(word.line, [])):
        yield passing("if that line holds the names", header=word.line)


def _are_names(row: list[str]) -> bool:
    return len(set(row)) == len(row) > 1 and all(form_of(cell).kind == TEXT for cell in row)


# The decimal mark


def _file_mark(survey: Survey, wanted: list[Conversion], fitted: str) -> tuple[str, str]:
    """The marks that the columns in use show, and the one that settles a doubtful column."""
    if given := survey.options.decimal:
        return given, given
    used = [each.column for each in wanted if each.kind == NUMBERS]
    usual = USUAL_MARK.get(survey.layout.separator, "") if len(survey.layout.header) > 1 else ""
    proved = {mark for column in used for mark in column.marks}
    if not proved:
        unused = set(survey.columns.values()).difference(each.column for each in wanted)
        proved = {m for each in unused if each.marks and each.kind == NUMBERS for m in each.marks}
        if usual:  # Nobody checks an unused column, and its 01.2024 may be a month.
            proved &= {usual}
    mark = "".join(sorted(proved)) if proved else _assumed_mark(used, usual, fitted)
    # A mark that contradicts the separator settles only the column that proves it.
    return mark, mark if len(mark) == 1 and usual in ("", mark) else ""


def _assumed_mark(used: list[Column], usual: str, fitted: str) -> str:
    doubtful = [form for column in used for form in column.first if form.is_ambiguous]
    if doubtful and fitted:
        return fitted
    # The separator vouches for decimals alone, and €1.250 is seldom one and a quarter.
    decimals = all(usual in form.symbols and form.currency != "€" for form in doubtful)
    return usual if doubtful and decimals else ""


def _mark(column: Column, of_file: str) -> str:
    """The column's decimal mark: the one given, or the one that it proves, or else the file's."""
    mark, witness = column.options.decimal, "the one given"
    for place, form in column.number_forms():
        if len(form.marks) == 1 and not mark:
            mark, witness = form.marks, repr(place.cell)
        if mark and mark not in form.marks:
            raise column.error(place, f"has another decimal mark than {witness}.", "use only one")
    mark = mark or of_file
    if not mark and (doubt := column.earliest(lambda form: form.is_ambiguous)):
        complaint = "is ambiguous: its mark may separate thousands or decimals."
        point = passing("if decimals follow a point", decimal=".")
        comma = passing("if they follow a comma", decimal=",")
        raise column.error(doubt, complaint, point, comma)
    return mark or "."


def _note_on_mark(conversions: Iterable[Conversion], changed: bool) -> list[str]:
    """Show the first number that the file's mark decides, or that is unlike the model's."""
    for column, _, mark, *_ in conversions:
        place = column.earliest(lambda form: form.has_mark)
        if mark and place and (changed or not column.marks) and not column.options.decimal:
            (number,) = as_numbers([place.cell], mark)
            return [f"Read {place.cell} in {column.name!r} as {number:.15g}."]
    return []


# Units and dates


def _unit(column: Column, fitted: str | None) -> str:
    """The column's currency and unit. Only some cells need show a currency, but all the unit.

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
            raise column.error(place, complaint, "write all in one")
    # Bare numbers suit any model, and a currency sign suits a model of bare numbers.
    might_clash = unit or (currency and fitted)
    if fitted is not None and might_clash and currency + unit != fitted:
        complaint = f"is in another unit than the model's: {fitted or 'none'}."
        raise column.error(first, complaint, "write it as the fitted file did")
    return currency + unit


def _is_word(cell: str, column: Column) -> bool:
    """True if no date format could make the cell a date, as with "unknown" or "As of 2020"."""
    if column.kind != DATES:
        return not re.search(r"\d", cell)
    return not (is_date(cell) or as_datetime(cell, column.options.dates or ""))


def _date_form(column: Column, fitted: str | None, words: list[str]) -> str:
    """The form that is given, or else the model's if it suits, or else the only one that fits."""
    places = list(compress(column.places, column.filled([p.cell for p in column.places], DATES)))
    if others := [place for place in places if _is_word(place.cell, column)]:
        remedy = _as_missing(*words, *(cell for _, cell in others[:FEW_WORDS]))
        raise column.error(others[0], "is not a date.", "correct it", remedy)
    given = column.options.dates
    if fitted and not given and all(as_datetime(cell, fitted) for _, cell in places):
        return fitted
    forms = [given] if given else column.date_forms or [ISO]
    described = f"of the form {forms[0]}" if given or column.date_forms else "in a usual form"
    for place in places:
        moment = as_datetime(place.cell, forms[0])
        if not moment:
            advice = Wording("pass dates=... with its form", "pass --dates with its form")
            raise column.error(place, f"is not a date {described}.", "correct it", advice)
        if "%y" in forms[0] and moment.year > LAST_YEAR and not given:
            complaint = f"may be in {moment.year} or in {moment.year - 100}."
            as_it_is = passing(f"if it is {moment.year}", dates=forms[0])
            raise column.error(place, complaint, "write the years in full", as_it_is)
    if len(forms) > 1:
        remedies = [passing(dates=each) for each in forms]
        raise column.error(places[0], "is a date, and all of them fit several forms.", *remedies)
    return forms[0]
