"""How a column is written: its decimal mark, its unit, and the form of its dates.

>>> from tinyreg.io.csv.options import Options
>>> column = Column("dose", Options())
>>> column.observe(lines=[2, 3], cells=["1,250 mg", "2,500 mg"])
>>> unit_of(column, fitted=None), file_mark([column], [], separator=";", fitted="")
('mg', ',')
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from ...errors import Wording, Words
from ...inputs.dates import ISO, as_datetime
from .options import passing
from .survey import DATES, NUMBERS, Column, Place

USUAL_MARK = {",": ".", " ": ".", ";": ","}  # by separator
LAST_YEAR = 2040  # strptime takes the year 65 for 2065, which few files mean


class Obstacle(Exception):
    """A cell that keeps its column from being read, what is wrong with it, and the remedies."""

    def __init__(self, place: Place, complaint: str, *remedies: Words) -> None:
        self.place, self.complaint, self.remedies = place, complaint, remedies


def file_mark(used: Sequence[Column], unused: Sequence[Column], separator: str, fitted: str) -> str:
    """The file's decimal mark, or "" if nothing settles it. `fitted` is that of a model's file."""
    usual = USUAL_MARK.get(separator, "")
    proved = {mark for column in used for mark in column.marks}
    if not proved:
        proved = {mark for column in unused if column.holds == NUMBERS for mark in column.marks}
        if usual:  # Nobody checks an unused column, and its 01.2024 may be a month.
            proved &= {usual}
    if proved:
        return proved.pop() if len(proved) == 1 else ""
    doubtful = [form for column in used for form in column.first if form.is_ambiguous]
    if not doubtful:
        return ""
    if fitted:
        return fitted if usual in ("", fitted) else ""
    # The separator vouches for decimals alone, and €1.250 is seldom one and a quarter.
    decimals = all(usual in form.signs and form.currency != "€" for form in doubtful)
    return usual if decimals else ""


def mark_of(column: Column, of_file: str) -> str:
    """The column's decimal mark: the one given, or the one that it proves, or else the file's."""
    mark, witness = column.options.decimal, "the one given"
    for place, form in column.number_forms():
        if len(form.marks) == 1 and not mark:
            mark, witness = form.marks, repr(place.cell)
        if mark and mark not in form.marks:
            raise Obstacle(place, f"has another decimal mark than {witness}.", "use only one")
    mark = mark or of_file
    if not mark and (doubt := column.earliest(lambda form: form.is_ambiguous)):
        complaint = "is ambiguous: its mark may separate thousands or decimals."
        point = passing("if decimals follow a point", decimal=".")
        comma = passing("if they follow a comma", decimal=",")
        raise Obstacle(doubt, complaint, point, comma)
    return mark or "."


def unit_of(column: Column, fitted: str | None) -> str:
    """The column's currency and unit. Only some cells need show a currency, but all the unit."""
    forms = column.number_forms()
    if not forms:
        return ""
    first, first_form = forms[0]
    unit = first_form.unit.strip()
    currency = next((form.currency for _, form in forms if form.currency), "")
    for place, form in forms:
        if form.unit.strip() != unit or form.currency not in ("", currency):
            raise Obstacle(place, f"is in another unit than {first.cell!r}.", "write all in one")
    # Bare numbers suit any model, and a currency sign suits a model of bare numbers.
    might_clash = unit or (currency and fitted)
    if fitted is not None and might_clash and currency + unit != fitted:
        complaint = f"is in another unit than the model's: {fitted or 'none'}."
        raise Obstacle(first, complaint, "write it as the fitted file did")
    return currency + unit


def date_form(column: Column, fitted: str | None) -> str:
    """The form that is given, or else the model's if it suits, or else the only one that fits."""
    filled = column.filled([cell for _, cell in column.places], DATES)
    places = list(compress(column.places, filled))
    if given := column.options.dates:
        _require_dates(places, given, f"of the form {given}")
        return given
    if fitted and all(as_datetime(cell, fitted) for _, cell in places):
        return fitted
    forms = column.date_forms or [ISO]
    form = forms[0]
    _require_dates(places, form, f"of the form {form}" if column.date_forms else "in a usual form")
    if "%y" in form:
        _require_clear_century(places, form)
    if len(forms) > 1:
        remedies = [passing(dates=each) for each in forms]
        raise Obstacle(places[0], "is a date, and all of them fit several forms.", *remedies)
    return form


def _require_dates(places: list[Place], form: str, described: str) -> None:
    for place in places:
        if not as_datetime(place.cell, form):
            advice = Wording("pass dates=... with its form", "pass --dates with its form")
            raise Obstacle(place, f"is not a date {described}.", "correct it", advice)


def _require_clear_century(places: list[Place], form: str) -> None:
    for place in places:
        moment = as_datetime(place.cell, form)
        if moment and moment.year > LAST_YEAR:
            complaint = f"may be in {moment.year} or in {moment.year - 100}."
            as_it_is = passing(f"if it is {moment.year}", dates=form)
            raise Obstacle(place, complaint, "write the years in full", as_it_is)
