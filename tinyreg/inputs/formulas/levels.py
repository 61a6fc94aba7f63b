"""The levels of a category, which a file gives as text and Python may give as numbers.

>>> levels = ordered_levels("cylinders", ["12", "4", "8", "4"])
>>> levels, matched([8, 12.0], levels, "cylinders", where=None)
(('4', '8', '12'), ['8', '12'])
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from ...errors import DataError
from ...textbook.vectors import Vector
from ..checks import Where, checked_labels
from ..features import levels_of, require_few, require_known
from ..names import some


def ordered_levels(name: str, labels: Iterable[Hashable]) -> tuple[Hashable, ...]:
    """A column's distinct labels, sorted. Codes such as "2" and "10" are sorted as numbers."""
    levels = levels_of(labels)
    require_few(levels, f"column {name!r}")
    codes = list(map(as_code, levels))
    return levels if None in codes else tuple(sorted(levels, key=as_code))


def as_code(label: Any) -> Any:
    """The number that a label spells, or None."""
    for kind in (int, float):
        with suppress(ArithmeticError, TypeError, ValueError):
            if math.isfinite(code := kind(str(label))):
                return code
    return None


def is_text(levels: Iterable[Hashable]) -> bool:
    """Is any level more than a number?"""
    return None in map(as_code, levels)


def _spelled_as(label: Hashable, levels: Iterable[Hashable]) -> Hashable:
    """The level that a label stands for: a file's "4" is Python's 4. Failing that, the label."""
    code = as_code(label)
    for level in levels:
        alike = str(level) == str(label) or (code is not None and as_code(level) == code)
        if alike and isinstance(label, str) != isinstance(level, str):
            return level
    return label


def spelled_like(labels: Vector, levels: Vector) -> Vector:
    """The labels, each as the level that it stands for, if there is one."""
    meant = {label: _spelled_as(label, levels) for label in set(labels).difference(levels)}
    return [meant.get(label, label) for label in labels] if meant else labels


def matched(labels: Vector, levels: Vector, what: str, where: Where) -> Vector:
    """The same for labels that must all stand for levels."""
    labels = spelled_like(checked_labels(labels, what, where), levels)
    require_known(labels, levels, what, where)
    return labels


def baseline_first(levels: Vector, name: str, baseline: str | None = None) -> Vector:
    """The levels of a column, with the one that the formula names in front."""
    if baseline is None:
        return levels
    first = baseline if baseline in levels else _spelled_as(baseline, levels)
    if first not in levels:
        raise DataError(
            f"column {name!r} has no level {baseline!r}. Take the baseline from {some(levels)}."
        )
    return sorted(levels, key=lambda level: level != first)
