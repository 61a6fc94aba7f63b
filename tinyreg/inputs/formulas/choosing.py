"""Which of a source's columns a formula uses, and as what kind.

In a formula, the dot means all other columns except identifiers. An identifier, such as a row
number, only tells the rows apart, and is no use as a feature:

>>> from tinyreg.inputs.sources import source_of
>>> source = source_of({"id": [1, 2, 3], "acid": [1, 2, 4], "size": [*"SLS"], "y": [5, 9, 7]})
>>> choice = choose("y ~ .", source, weights=None)
>>> choice.kinds
{'acid': 'numbers', 'size': 'labels', 'y': 'numbers'}
>>> choice.notes
["Left out 'id', which only identifies the rows."]
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...errors import DataError, Wording, Words, passing
from ...textbook.vectors import Vector
from ..kinds import DATES, LABELS, NUMBERS
from ..names import NUMBERED, simplified
from ..sources import FIRST_ROWS, Source
from .expressions import Formula, columns_in, is_date_part, is_in_c, name_of, text_of
from .parsing import parse

NAME_IT = Wording("name it in the formula", "name it with --features or in the formula")
NEARLY_ALL = 0.9  # the share of an identifier's values that must be distinct
KEY = re.compile(r"(.*[\W_\d])?(?i:id)|.*[a-z]I[dD]|.*[A-Z]Id")  # id, row_id, userID or PId
ROW_NUMBERS = re.compile(r"|#|unnamed: \d+|rownames|index", re.IGNORECASE)
SERIAL_NUMBER = re.compile(r"((s[rl]?|serial|row)[\W_]*)?n[or]\.?", re.IGNORECASE)  # No, or S.No.
DATE_IN_DIGITS = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(?P<day>0[1-9]|[12]\d|3[01])?(\.0)?")


class Choice(NamedTuple):
    """A formula on the columns of one source."""

    source: Source
    formula: Formula
    weights: str | None
    kinds: dict[str, str]  # of each column in use
    orders: dict[str, Vector]  # of the levels, for each column that is declared a category
    from_dot: set[str]  # the columns that the formula does not name, but its dot includes
    notes: list[str]

    def how_to_leave_out(self) -> dict[str, Words]:
        """For each column that a feature uses, the advice on how to leave it out."""
        advice: dict[str, Words] = {}
        for name in columns_in(*self.formula.factors()):
            advice[name] = "take it out of the formula"
            if name in self.from_dot:
                ending = f"end the formula with - {text_of(name)}"
                advice[name] = Wording(ending, f"{passing(drop=name).flags} (or {ending})")
        return advice


def choose(text: str, source: Source, weights: str | None) -> Choice:
    """Parse a formula, and find its columns in the source."""
    if not isinstance(weights, (str, type(None))):
        raise DataError("weights must be the name of a column. Add them to the data.")
    found: dict[str, str] = {}  # the column for each name that was typed
    identifiers: dict[str, None] = {}
    orders = source.declared_categories()

    def find(typed: str) -> str:
        return found.setdefault(typed, source.find(typed))

    def others(target_columns: list[str]) -> list[str]:
        names = [name for name in source.names if name not in (*target_columns, weights)]
        identifiers.update((n, None) for n in names if n not in orders and is_identifier(n, source))
        return [name for name in names if name not in identifiers]

    weights = None if weights is None else find(weights)
    formula = _with_declared(parse(text, find, others, names=source.names), orders)
    source.require_exact(found)
    named = set(found.values())
    left_out = [name for name in identifiers if name not in named]
    notes = [f"Left out {name!r}, which only identifies the rows." for name in left_out]
    if not formula.terms and "." in text.partition("~")[2]:
        raise nothing_left(source, notes)
    kinds = _kinds(formula, weights, source)
    return Choice(source, formula, weights, kinds, orders, kinds.keys() - named, notes)


def _with_declared(formula: Formula, declared: dict[str, Vector]) -> Formula:
    """The formula with C() around each column that is declared to be a category."""
    in_c = columns_in(*filter(is_in_c, formula.parts()))
    formula = formula.with_categories(declared.keys() - in_c)
    if (target := name_of(formula.target)) in map(name_of, formula.factors()):
        raise DataError(f"{target!r} is the target, and cannot predict itself. Name it only once.")
    return formula


def nothing_left(source: Source, notes: list[str]) -> DataError:
    """The error for a formula whose columns have all been left out."""
    problem = " ".join([f"{source.title} has no column left to predict from.", *notes])
    return DataError(problem, ["add one", NAME_IT, "fit y ~ 1 for the intercept alone"])


def _kinds(formula: Formula, weights: str | None, source: Source) -> dict[str, str]:
    """In log(a) + C(b) + c, the kind of a is numbers, that of b is labels, and c keeps its own."""
    parts = formula.parts()
    kinds = dict.fromkeys(columns_in(*parts), LABELS)
    kinds.update((part, source.kind(part)) for part in parts if isinstance(part, str))
    computed = [part for part in parts if not (isinstance(part, str) or is_in_c(part))]
    for name in columns_in(*computed):
        kinds[name] = DATES if source.kind(name) == DATES else NUMBERS
    for name in columns_in(formula.target):
        if kinds[name] == DATES:  # a date can be a feature, but not the target
            kinds[name] = NUMBERS
    kinds.update(dict.fromkeys(columns_in(*filter(is_date_part, parts)), DATES))
    return kinds if weights is None else {**kinds, weights: NUMBERS}


def is_identifier(name: str, source: Source) -> bool:
    """True for text that differs in nearly every row, and for row numbers or keys such as id."""
    kind = source.kind(name)
    if kind == LABELS:
        values = source.first_values(name)
        distinct = len({value for value in values if isinstance(value, str)})
        return distinct > 2 and distinct >= NEARLY_ALL * len(values)
    is_key, is_serial = KEY.fullmatch(name), SERIAL_NUMBER.fullmatch(name)
    if kind == DATES or not (is_key or is_serial or _names_the_rows(name, source)):
        return False
    values = source.first_values(name)
    if not (values and are_whole(values)):
        return False
    if is_serial:  # if another column is named "Yes", then "No" counts votes
        values = source.original_values(name)
        counts_up = all(after == before + 1 for before, after in zip(values, values[1:]))
        return counts_up and "yes" not in map(simplified, source.names)
    return len(set(values)) >= (NEARLY_ALL if is_key else 1) * len(values)


def _names_the_rows(name: str, source: Source) -> bool:
    """True if programs give this name to the column of row numbers that they write."""
    if NUMBERED.fullmatch(name):  # if others have names, an unnamed column may be row numbers
        return not all(map(NUMBERED.fullmatch, islice(source.names, 20)))
    if name == "0":  # unless the columns are named 0, 1, 2 and so on
        return "1" not in source.names
    return bool(ROW_NUMBERS.fullmatch(name))


def are_whole(values: Vector) -> bool:
    """True if all the values are whole numbers."""
    return all(type(value) in (int, float) and value % 1 == 0 for value in values)


def doubtful_columns(choice: Choice) -> Iterator[tuple[str, DataError]]:
    """An error for each column that is probably not meant as the feature that it would become."""
    source = choice.source
    for name in filter(choice.kinds.__contains__, choice.formula.factors()):
        where = f"{source.title}: {name!r}"
        if name in choice.from_dot and source.is_unnamed(name):
            yield name, DataError(f"{where} has no name, or a duplicate one.", [NAME_IT])
        elif choice.kinds[name] == NUMBERS and (date_format := _format_of_digits(name, source)):
            convert = f"convert them to dates, or read the file with dates={date_format!r}"
            as_dates = Wording(convert, passing(dates=date_format).flags)
            keep = f"write I({text_of(name)}) if they are not dates"
            yield name, DataError(f"{where} holds numbers that look like dates.", [as_dates, keep])


def _format_of_digits(name: str, source: Source) -> str:
    """The format of dates such as 20240131 or 202401, or "" if the first values are not such."""
    for rows in (5, FIRST_ROWS):  # for most columns, five rows are enough to say no
        dates = [DATE_IN_DIGITS.fullmatch(str(value)) for value in source.first_values(name, rows)]
        if not all(dates):
            return ""
    return next(("%Y%m%d" if each and each["day"] else "%Y%m" for each in dates), "")
