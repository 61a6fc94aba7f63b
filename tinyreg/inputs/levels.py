"""The levels of a category: their order, and which of them a label stands for.

A file gives levels as text, and Python may give them as numbers:

>>> levels = levels_of(["12", "4", "8", "4"])
>>> levels, spelled_like([8, 12.0, "04"], levels)
(('4', '8', '12'), ['8', '12', '4'])
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sized
from contextlib import suppress
from typing import Any

from ..errors import DataError, Words, list_some
from ..textbook.vectors import Vector
from .checks import Where

MAX_LEVELS = 5000  # each gets a column, so memory grows with the levels times the rows
BOOLEANS = {"false": 0, "true": 1}


def levels_of(labels: Iterable[Hashable], declared: Vector = ()) -> tuple[Any, ...]:
    """The distinct labels: in their declared order, or else sorted as numbers, or else as text."""
    levels: dict[Any, None] = dict.fromkeys(labels)
    if declared:
        return tuple(level for level in dict.fromkeys([*declared, *levels]) if level in levels)
    with suppress(TypeError):  # labels that cannot be sorted stay in the order in which they appear
        levels = dict.fromkeys(sorted(levels))
    return tuple(levels if is_text(levels) else sorted(levels, key=number_in))


def number_in(label: Any) -> Any:
    """The number that a label spells, or None."""
    for number_type in (int, float):
        with suppress(ArithmeticError, TypeError, ValueError):
            if math.isfinite(number := number_type(str(label))):
                return number
    return None


def is_text(levels: Iterable[Hashable]) -> bool:
    """True if any level does not spell a number."""
    return None in map(number_in, levels)


def spelled_like(labels: Vector, levels: Vector) -> Vector:
    """Each label as the level that it means: 2.0 becomes "2", if that is the only such level."""
    others = set(labels).difference(levels)
    if not others:
        return labels
    by_value: dict[Hashable, list[Hashable]] = {}
    for level in levels:
        by_value.setdefault(_meaning(level), []).append(level)
    meant = {label: by_value.get(_meaning(label), []) for label in others}
    return [meant[label][0] if len(meant.get(label, ())) == 1 else label for label in labels]


def comparable(labels: Vector, predicted: Vector) -> Vector:
    """The predictions, written as the labels are: "1" becomes 1, or 1 becomes "1"."""
    sides = set(labels), set(predicted)
    if len({all(isinstance(label, str) for label in side) for side in sides}) == 1:
        return predicted
    values = [set(map(_meaning, side)) for side in sides]
    have_words = {any(isinstance(value, str) for value in side) for side in values}
    two_mean_the_same = list(map(len, values)) != list(map(len, sides))
    if len(have_words) > 1 or two_mean_the_same:  # words cannot be compared with numbers
        ours, theirs = (list_some(levels_of(side), most=4) for side in sides)
        problem = f"the labels are {ours}, but the predictions are {theirs}."
        raise DataError(problem, ["write the classes in the same way in both"])
    return spelled_like(predicted, list(sides[0]))


def _meaning(label: Hashable) -> Hashable:
    """The number that a label spells, or else its text. "TRUE" and True both mean 1."""
    number: Hashable = BOOLEANS.get(str(label).lower(), number_in(label))
    return str(label) if number is None else number


def baseline_first(levels: Vector, name: str, baseline: str | None = None) -> tuple[Any, ...]:
    """The levels of a column, with the baseline that the formula names moved to the front."""
    if baseline is None:
        return tuple(levels)
    (first,) = spelled_like([baseline], levels)
    if first not in levels:
        problem = f"column {name!r} has no level {baseline!r}."
        raise DataError(problem, [f"take the baseline from {list_some(levels)}"])
    return tuple(sorted(levels, key=lambda level: level != first))


def require_few(levels: Sized, what: str) -> None:
    """Refuse more levels than can be given a column each."""
    if len(levels) > MAX_LEVELS:
        remedies = "merge the rare ones", "leave that column out if it only names the rows"
        raise DataError(f"{what} has over {MAX_LEVELS:,} levels, which is the limit.", remedies)


def require_known(labels: Vector, levels: Vector, what: str, where: Where, remedy: Words) -> None:
    """Refuse a label that is not one of the levels."""
    if unseen := set(labels).difference(levels):
        i = next(i for i, label in enumerate(labels) if label in unseen)
        problem = f"{where(what, i)}: {labels[i]!r} is not among the levels {list_some(levels)}."
        raise DataError(problem, ["correct it", "fit again with rows that have it", remedy])
