"""Row labels, as pandas has them. We pair rows by their place, so the labels must not disagree.

Lists have no labels, and are always aligned:

>>> require_aligned(X=[1, 2], y=[3, 4])
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..errors import DataError
from ..textbook.vectors import Vector


class Labelled(list[Any]):
    """A list that was made from a pandas object, and remembers that object's row labels."""

    labels: Any


def labels_of(values: Any) -> Any:
    """The row labels of a pandas object, or of the first column that has some. Otherwise None."""
    if isinstance(values, Labelled):
        return values.labels
    if isinstance(values, Mapping):
        return next((each for each in map(labels_of, values.values()) if each is not None), None)
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def labelled_like(source: Any, values: Vector) -> Vector:
    """The values, with the row labels of their source if it has any."""
    labels = labels_of(source)
    if labels is None:
        return values
    labelled = Labelled(values)
    labelled.labels = labels
    return labelled


def require_aligned(**given: Any) -> None:
    """Refuse the same row labels in different orders: pairing by label would give another fit."""
    seen: dict[str, Any] = {}
    for what, values in given.items():
        labels = labels_of(values)
        if labels is None or any(map(labels.equals, seen.values())):
            continue
        for other in seen:
            if Counter(labels) == Counter(seen[other]):
                raise DataError(
                    f"{other} and {what} have the same row labels in different orders. Align "
                    "them, as in y.loc[X.index], or use .to_numpy() to pair the rows by place."
                )
        seen[what] = labels
