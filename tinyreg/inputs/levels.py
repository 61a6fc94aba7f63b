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

from ..errors import DataError, Words, some
from ..textbook.vectors import Vector
from .checks import Where

MAX_LEVELS = 5000  # each gets a column, so memory grows with the levels times the rows
BOOLEANS = {"false": 0, "true": 1}


def levels_of(labels: Iterable[Hashable], declared: Vector = ()) -> tuple[Any, ...]:
    """The distinct labels in their declared order. Failing that, by number or else as text."""
    levels: dict[Any, None] = dict.fromkeys(labels)
    if declared:
        return tuple(level for level in dict.fromkeys([*declared, *levels]) if level in levels)
    with suppress(TypeError):  # labels that cannot be sorted stay as they first appear
        levels = dict.fromkeys(sorted(levels))
    return tuple(levels if is_text(levels) else sorted(levels, key=number_in))


def number_in(label: Any) -> Any:
    """The number that a label spells, or None."""
    for kind in (int, float):
        with suppress(ArithmeticError, TypeError, ValueError):
            if math.isfinite(number := kind(str(label))):
                return number
    return None


def is_text(levels: Iterable[Hashable]) -> bool:
    """Is any level more than a number?"""
    return None in map(number_in, levels)


def spelled_like(labels: Vector, levels: Vector) -> Vector:
    """The labels. One that is no level becomes the level of the same value, if only one has it."""
    others = set(labels).difference(levels)
    if not others:
        return labels
    by_value: dict[Hashable, list[Hashable]] = {}
    for level in levels:
        by_value.setdefault(_value(level), []).append(level)
    meant = {label: by_value.get(_value(label), []) for label in others}
    return [meant[label][0] if len(meant.get(label, ())) == 1 else label for label in labels]


def comparable(labels: Vector, predicted: Vector) -> Vector:
    """The predictions, spelled like the labels if only one of the two is text: "1" then is 1."""
    sides = set(labels), set(predicted)
    if len({all(isinstance(label, str) for label in side) for side in sides}) == 1:
        return predicted
    values = [set(map(_value, side)) for side in sides]
    have_words = {any(isinstance(value, str) for value in side) for side in values}
    if len(have_words) > 1 or list(map(len, values)) != list(map(len, sides)):
        ours, theirs = (some(levels_of(side), most=4) for side in sides)
        problem = f"the labels are {ours}, but the predictions are {theirs}."
        raise DataError(problem, ["write the classes in the same way in both"])
    return spelled_like(predicted, list(sides[0]))


def _value(label: Hashable) -> Hashable:
    """The same for "2.0", "02" and 2, and for "TRUE" and True."""
    number: Hashable = BOOLEANS.get(str(label).lower(), number_in(label))
    return str(label) if number is None else number


def baseline_first(levels: Vector, name: str, baseline: str | None = None) -> tuple[Any, ...]:
    """The levels of a column, with the one that a formula names in front."""
    if baseline is None:
        return tuple(levels)
    (first,) = spelled_like([baseline], levels)
    if first not in levels:
        raise DataError(
            f"column {name!r} has no level {baseline!r}. Take the baseline from {some(levels)}."
        )
    return tuple(sorted(levels, key=lambda level: level != first))


def require_few(levels: Sized, what: str) -> None:
    """Refuse more levels than can be given a column each."""
    if len(levels) > MAX_LEVELS:
        raise DataError(
            f"{what} has over {MAX_LEVELS:,} levels, which is the most.",
            ["merge the rare ones", "leave that column out if it only names the rows"],
        )


def require_known(
    labels: Vector, levels: Vector, what: str, where: Where, remedy: Words = ""
) -> None:
    """Refuse a label that is none of the levels."""
    if unseen := set(labels).difference(levels):
        i = next(i for i, label in enumerate(labels) if label in unseen)
        problem = f"{where(what, i)}: {labels[i]!r} is not among the levels {some(levels)}."
        raise DataError(problem, ["correct it", "fit again with rows that have it", remedy])
