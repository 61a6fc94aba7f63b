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
from .cells import NUMBER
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
    if not proved:  # Nobody checks an unused column, and its 01.2024 may be a month.
        proved = {mark for c in unused for mark in c.marks if c.holds == NUMBERS}
        proved &= set(usual or ".,")
    doubtful = [form for column in used for form in column.first if form.is_ambiguous]
    if proved or not doubtful:
        return proved.pop() if len(proved) == 1 else ""
    if fitted:
        return fitted if usual in ("", fitted) else ""
    # The separator vouches for decimals alone, and €1.250 is seldom one and a quarter.
    decimals = all(usual in form.signs and form.currency != "€" for form in doubtful)
    return usual if decimals else ""


def mark_of(column: Column, mark: str) -> str:
    """The column's decimal mark: the one given, or the one that it proves, or else the file's."""
    proofs = sorted((at, form.marks) for form, at in column.first.items() if len(form.marks) == 1)
    given = column.options.decimal
    mark = given or (proofs[0][1] if proofs else mark)
    for place, other in proofs:
        if other != mark:
            first = "the one given" if given else repr(proofs[0][0][1])
            raise Obstacle(place, f"has another decimal mark than {first}.", "use only one")
    if not mark and (doubt := column.earliest(lambda form: form.is_ambiguous)):
        complaint = "is ambiguous: its mark may separate thousands or decimals."
        point = passing("if decimals follow a point", decimal=".")
        raise Obstacle(doubt, complaint, point, passing("if they follow a comma", decimal=","))
    return mark or "."


def unit_of(column: Column, fitted: str | None) -> str:
    """The column's currency and unit. Only some cells need show a currency, but all the unit."""
    forms = sorted((place, form) for form, place in column.first.items() if form.kind == NUMBER)
    if not forms:
        return ""
    first, unit = forms[0][0], forms[0][1].unit.strip()
    currency = next((form.currency for _, form in forms if form.currency), "")
    for place, form in forms:
        if form.unit.strip() != unit or form.currency not in ("", currency):
            raise Obstacle(place, f"is in another unit than {first[1]!r}.", "write all in one")
    if fitted is not None and (unit or (currency and fitted)) and currency + unit != fitted:
        complaint = f"is in another unit than the model's: {fitted or 'none'}."
        raise Obstacle(first, complaint, "write it as the fitted file did")
    return currency + unit


def date_form(column: Column, fitted: str | None) -> str:
    """The form that is given, or else the model's if it suits, or else the only one that fits."""
    cells = list(column.values)
    places = sorted((column.values[c], c) for c in compress(cells, column.filled(cells, DATES)))
    known = column.options.dates
    if not known and fitted and all(as_datetime(cell, fitted) for _, cell in places):
        known = fitted
    form, *others = [known] if known else column.date_forms or [ISO]
    for place in places:
        moment = as_datetime(place[1], form)
        if not moment:
            advice = Wording("pass dates=... with its form", "pass --dates with its form")
            raise Obstacle(place, f"is not a date of the form {form}.", "correct it", advice)
        if "%y" in form and moment.year > LAST_YEAR and not known:
            complaint = f"may be in {moment.year} or in {moment.year - 100}."
            raise Obstacle(place, complaint, "write the years in full", passing(dates=form))
    if others:
        remedies = [passing(dates=each) for each in (form, *others)]
        raise Obstacle(places[0], "is a date, and all of them fit several forms.", *remedies)
    return form
