"""How do matrices and models stay as they were made?

They derive from `Immutable`. A frozen dataclass would do the same, but importing
`dataclasses` takes longer than importing all of tinyreg.
"""

from __future__ import annotations

from typing import TypeVar

Self = TypeVar("Self")


class Immutable:
    """An object whose annotated fields are set once, and that equals another with the same."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def replace(self: Self, **fields: object) -> Self:
        """A copy in which these fields differ."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **fields)
        return copy

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed. Make a new one.")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def _fields(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in type(self).__annotations__)
