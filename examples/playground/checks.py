"""Checks on what comes from outside: the page's requests, and the results of a learner's code.

>>> result_of("gradient", (1, 0.5), shape=[2])
[1.0, 0.5]
>>> result_of("loss", None)
Traceback (most recent call last):
examples.playground.checks.Slip: loss returned None, but it should return a finite number.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Any

from tinyreg.textbook.matrix import as_text

Json = dict[str, Any]
Parts = Iterator[Json]

NUMBERS = (int, float, Fraction)
LARGEST_REQUESTED = 10_000  # far beyond any axis, and its powers cannot overflow
LARGEST_RESULT = 1e100  # its square is still a float
ROUNDING = 1e-9  # two right ways to work out a number differ by less than this share of it


class Problem(Exception):
    """Why a view can go no further, in words for the page."""


class Slip(Problem):
    """A function of the textbook gave a wrong result. The cause may lie in one that it calls."""

    def __init__(self, function: str, what: str) -> None:
        super().__init__(f"{function} {what}.")
        self.function = function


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
        what = f"returned {shown(result)}, but it should return {_in_words(shape)}"
        raise Slip(function, what) from None


def require_same(function: str, result: Any, ours: Any) -> None:
    """Hold a learner's result to the one that our textbook gets from the same arguments."""
    if not agree(result, ours):
        raise Slip(function, f"returned {shown(result)}, but tinyreg's returns {shown(ours)}")


def agree(a: Any, b: Any) -> bool:
    """Are these the same but for rounding? A list, a tuple and a Matrix of the same entries are.

    >>> agree([(0.1 + 0.2, 1)], ([0.3, Fraction(1)],)), agree([1], [1, 2]), agree(None, 0)
    (True, False, False)
    """
    a, b = getattr(a, "rows", a), getattr(b, "rows", b)
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(agree, a, b))
    if isinstance(a, NUMBERS) and isinstance(b, NUMBERS):
        return math.isclose(a, b, rel_tol=ROUNDING, abs_tol=ROUNDING)
    return bool(a == b)


def shown(value: Any, depth: int = 3) -> str:
    """A learner's result, short enough for a message.

    >>> shown([(1 / 3, Fraction(1, 3)), None, list(range(9))])
    '[[0.333333, 1/3], None, [0, 1, 2, 3, 4, 5, …]]'
    """
    value = getattr(value, "rows", value)
    if isinstance(value, (list, tuple)) and depth:
        entries = [shown(entry, depth - 1) for entry in value[:6]] + ["…"] * (len(value) > 6)
        return f"[{', '.join(entries)}]"
    return as_text(value) if isinstance(value, (float, Fraction)) else reprlib.repr(value)


def _floats(value: Any, shape: Sequence[int], largest: float) -> Any:
    is_number = isinstance(value, NUMBERS)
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
