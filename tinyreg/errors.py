"""What can go wrong? Each error says what is wrong, where, and what to do.

>>> issubclass(SingularMatrixError, TinyregError), issubclass(TinyregError, ValueError)
(True, True)
"""

from __future__ import annotations

from collections.abc import Sequence


class TinyregError(ValueError):
    """The base of every error that tinyreg raises."""


class ShapeError(TinyregError):
    """Rows, columns or lengths that do not fit together."""


class DataError(TinyregError):
    """A value or an option that cannot be used: NaN, text, a negative weight."""


class SingularMatrixError(TinyregError):
    """No inverse exists, or no single best fit."""


class ConvergenceError(TinyregError):
    """Descent did not reach the least loss. `losses` holds the loss at each step it took."""

    def __init__(self, message: str, losses: Sequence[float] = ()) -> None:
        super().__init__(message)
        self.losses = tuple(losses)


class DivergenceError(ConvergenceError):
    """The learning rate is so large that the loss rises."""


def listing(words: Sequence[str]) -> str:
    """Words as a sentence would list them.

    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
