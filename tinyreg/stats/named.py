"""Finding results by name: a parameter's value by that of its feature, and a member by `dir`.

>>> errors = ByName.of(("(intercept)", "age"), [0.5, 2.0])
>>> errors, errors[1], errors["age"]
((0.5, 2.0), 2.0, 2.0)
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeVar

from ..errors import DataError
from ..inputs.names import some
from ..textbook.vectors import Vector

Self = TypeVar("Self", bound="_Named")
Interval = tuple[float, float]


class _Named:
    names: Sequence[str]

    @classmethod
    def of(cls: type[Self], names: Sequence[str], values: Iterable[Any]) -> Self:
        named = cls(values)  # type: ignore[call-arg]
        named.names = names
        return named

    def __getitem__(self, key: SupportsIndex | slice | str) -> Any:
        if isinstance(key, str) and key not in self.names:
            raise DataError(f"no value is named {key!r}. The names are: {some(self.names)}.")
        place = self.names.index(key) if isinstance(key, str) else key
        return super().__getitem__(place)  # type: ignore[misc]


class ByName(_Named, tuple[float, ...]):
    """A tuple of numbers."""


class Intervals(_Named, list[Interval]):
    """A list of (low, high)."""


class Documented:
    """A result whose dir(), and so whose tab completion, has only what the reference describes."""

    _internal = ""  # the names that only the library's own parts use

    def __dir__(self) -> set[str]:
        return set(super().__dir__()).difference(self._internal.split())


def parameter_names(features: Sequence[str], theta: Vector) -> tuple[str, ...]:
    """The name of each entry of θ."""
    return ("(intercept)", *features) if len(theta) > len(features) else tuple(features)
