"""Checks on what comes from outside: the page's requests, and the results of a learner's code.

>>> result_of("gradient", (1, 0.5), shape=[2])
[1.0, 0.5]
>>> result_of("loss", None)
Traceback (most recent call last):
examples.playground.checks.BadResult: This view needs a finite number from loss, but got None.
"""

from __future__ import annotations

import reprlib
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Any

Json = dict[str, Any]
Parts = Iterator[Json]

LARGEST_REQUESTED = 10_000  # far beyond any axis, and its powers cannot overflow
LARGEST_RESULT = 1e100  # its square is still a float


class Problem(Exception):
    """Why a view can go no further, in words for the page."""


class BadResult(Exception):
    """A view cannot use what a function gave it. The cause may be in another function."""

    def __init__(self, function: str, result: Any, needed: str) -> None:
        super().__init__(
            f"This view needs {needed} from {function}, but got {reprlib.repr(result)}."
        )


def requested_numbers(request: Json, name: str, shape: Sequence[int] = ()) -> Any:
    """A field of the request that holds a number, or lists of them."""
    try:
        return _floats(request.get(name), shape, LARGEST_REQUESTED)
    except ValueError:
        raise Problem(
            f"The request's {name} must be {_in_words(shape)}, within ±{LARGEST_REQUESTED}."
        ) from None


def requested_choice(request: Json, name: str, choices: Collection[Any]) -> Any:
    """A field of the request that holds one of a few values."""
    for choice in choices:
        if request.get(name) == choice:
            return choice
    raise Problem(f"The request's {name} must be one of {', '.join(map(str, choices))}.")


def result_of(function: str, result: Any, shape: Sequence[int] = ()) -> Any:
    """What a textbook function returned, as floats, if it is a number, vector or matrix to draw."""
    result = getattr(result, "rows", result)
    try:
        return _floats(result, shape, LARGEST_RESULT)
    except ValueError:
        raise BadResult(function, result, _in_words(shape)) from None


def _floats(value: Any, shape: Sequence[int], largest: float) -> Any:
    is_number = isinstance(value, (int, float, Fraction))
    if not shape and is_number and abs(value) <= largest:  # false for NaN too
        return float(value)
    if shape and isinstance(value, (list, tuple)) and len(value) == shape[0]:
        return [_floats(entry, shape[1:], largest) for entry in value]
    raise ValueError


def _in_words(shape: Sequence[int]) -> str:
    if not shape:
        return "a finite number"
    kind = "vector" if len(shape) == 1 else "matrix"
    return f"a {kind} of {'×'.join(map(str, shape))} finite numbers"
