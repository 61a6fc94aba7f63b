"""Which of a source's columns a formula uses, and as what kind.

The . passes over identifiers, which only tell the rows apart and would give nonsense as features:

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
from typing import NamedTuple

from ...errors import DataError, Wording, Words, passing
from ...textbook.vectors import Vector
from ..kinds import DATES, LABELS, NUMBERS
from ..sources import BY_PLACE, HEAD_ROWS, Source, folded, require_exact
from .expressions import Formula, columns_in, is_marked, is_season, name_of, text_of
from .parsing import parse

NEARLY_ALL = 0.9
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
    orders: dict[str, Vector]  # of the columns that are declared to be categories
    unasked: set[str]  # the columns that only the . has brought in
    notes: list[str]

    def leave_out(self) -> dict[str, Words]:
        """For each feature's column, the advice to do without it."""
        advice: dict[str, Words] = {}
        for name in columns_in(*self.formula.factors()):
            advice[name] = "take it out of the formula"
            if name in self.unasked:
                ending = f"end the formula with - {text_of(name)}"
                advice[name] = Wording(ending, f"{passing(drop=name).flags} (or {ending})")
        return advice


def choose(text: str, source: Source, weights: str | None) -> Choice:
    """What a formula's text means for this source."""
    if not isinstance(weights, (str, type(None))):
        raise DataError("weights must be the name of a column. Add them to the data.")
    orders, found, identifiers = source.declared(), dict[str, str](), {}

    def find(typed: str) -> str:
        found[typed] = source.find(typed)
        return found[typed]

    def others(used: list[str]) -> Iterator[str]:
        for name in source.names:
            if name not in (*used, weights):
                identifiers[name] = name not in orders and is_identifier(name, source)
                if not identifiers[name]:
                    yield name

    weights = None if weights is None else find(weights)
    formula = parse(text, find, others, names=source.names)
    require_exact(found, source)
    named = set(found.values())
    marked = columns_in(*filter(is_marked, formula.parts()))
    formula = formula.with_categories(orders.keys() - marked)
    if (target := name_of(formula.target)) in map(name_of, formula.factors()):
        raise DataError(f"{target!r} is the target, and cannot predict itself. Name it only once.")
    left_out = [name for name in identifiers if identifiers[name] and name not in named]
    notes = [f"Left out {name!r}, which only identifies the rows." for name in left_out]
    if not formula.terms and "." in text.partition("~")[2]:
        raise nothing_left(source, notes)
    kinds = _kinds(formula, weights, source)
    return Choice(source, formula, weights, kinds, orders, kinds.keys() - named, notes)


def nothing_left(source: Source, notes: list[str]) -> DataError:
    """The error for a formula whose columns have all been left out."""
    problem = " ".join([f"{source.name} has no column left to predict from.", *notes])
    name_it = Wording("name it in the formula", "name it with --features or in the formula")
    return DataError(problem, ["add one", name_it, "fit y ~ 1 for the intercept alone"])


def _kinds(formula: Formula, weights: str | None, source: Source) -> dict[str, str]:
    """In y ~ log(a) + C(b) + c, a must be a quantity and b is labels. c is whatever it holds."""
    parts = formula.parts()
    kinds = dict.fromkeys(columns_in(*parts), LABELS)
    kinds.update((part, source.kind(part)) for part in parts if isinstance(part, str))
    computed = [part for part in parts if not (isinstance(part, str) or is_marked(part))]
    for name in columns_in(*computed):
        kinds[name] = DATES if source.kind(name) == DATES else NUMBERS
    for name in columns_in(formula.target):
        if kinds[name] == DATES:  # only a feature is counted in days
            kinds[name] = NUMBERS
    kinds.update(dict.fromkeys(columns_in(*filter(is_season, parts)), DATES))
    return kinds if weights is None else {**kinds, weights: NUMBERS}


def is_identifier(name: str, source: Source) -> bool:
    """Is it text that differs in nearly every row, or whole numbers that are named like a key?"""
    kind = source.kind(name)
    if kind == LABELS:
        values = source.head(name)
        distinct = len({value for value in values if isinstance(value, str)})
        return distinct > 2 and distinct >= NEARLY_ALL * len(values)
    is_key, is_serial = KEY.fullmatch(name), SERIAL_NUMBER.fullmatch(name)
    if kind == DATES or not (is_key or is_serial or _names_the_rows(name, source)):
        return False
    values = source.head(name)
    if not (values and are_whole(values)):
        return False
    if is_serial:  # but beside Yes, No holds votes
        values = source.head_as_read(name)
        counts_up = all(after == before + 1 for before, after in zip(values, values[1:]))
        return counts_up and "yes" not in map(folded, source.names)
    return len(set(values)) >= (NEARLY_ALL if is_key else 1) * len(values)


def _names_the_rows(name: str, source: Source) -> bool:
    if BY_PLACE.fullmatch(name):  # where no column has a name, the lack of one says nothing
        return not all(map(BY_PLACE.fullmatch, source.names[:20]))
    if name == "0":  # which may be the first of the names 0, 1, 2
        return "1" not in source.names
    return bool(ROW_NUMBERS.fullmatch(name))


def are_whole(values: Vector) -> bool:
    """Are they all whole numbers?"""
    return all(type(value) in (int, float) and value % 1 == 0 for value in values)


def doubtful_columns(choice: Choice) -> Iterator[tuple[str, DataError]]:
    """An error for each feature's column that is unlikely to be what it would be fitted as."""
    source = choice.source
    for name in filter(choice.kinds.__contains__, choice.formula.factors()):
        where = f"{source.name}: {name!r}"
        if name in choice.unasked and source.is_unnamed(name):
            yield name, DataError(f"{where} has no name, or a duplicate one.", ["ask for it"])
        elif choice.kinds[name] == NUMBERS and (form := _form_of_digits(name, source)):
            as_dates = Wording(f"read them with dates={form!r}", f"pass --dates {form}")
            remedies: list[Words] = [as_dates, f"write I({text_of(name)}) if they are not"]
            yield name, DataError(f"{where} holds numbers that look like dates.", remedies)


def _form_of_digits(name: str, source: Source) -> str:
    """The form of dates such as 20240131 or 202401, if the column's first values all have it."""
    for rows in (5, HEAD_ROWS):  # a few are enough to rule most columns out
        dates = [DATE_IN_DIGITS.fullmatch(str(value)) for value in source.head(name, rows)]
        if not all(dates):
            return ""
    return next(("%Y%m%d" if each and each["day"] else "%Y%m" for each in dates), "")
