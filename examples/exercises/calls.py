"""A learner's calls and their results, as text that the real textbook can run and be compared with.

>>> shown((1, [Fraction(2, 3)])), alike("[1, 0.5]", "[1.0, Fraction(1, 2)]")
('[1, [Fraction(2, 3)]]', True)
"""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Any, NamedTuple

NUMBER = re.compile(r"(Fraction\(-?\d+, \d+\)|(?<!\w)-?\d+\.?\d*(?:e[-+]?\d+)?)")
METHODS = {"Matrix.T": "{}.T", "Matrix.__matmul__": "{} @ {}", "Matrix.inverse": "{}.inverse()"}


class Call(NamedTuple):
    """Python that makes a call, and what came of it."""

    function: str
    code: str
    outcome: str
    spied: bool = False  # if so, the outcome also says what became of the arguments
    fit: object = None  # what `fit` stands for in the code, if a function was passed


def shown(value: Any) -> str:
    """A value as Python. A tuple is as good as a list, so both are shown as lists."""
    if isinstance(value, BaseException):
        return "ValueError" if isinstance(value, ValueError) else type(value).__name__
    if type(value) in (list, tuple):
        return f"[{', '.join(map(shown, value))}]"
    if hasattr(value, "rows"):
        return f"Matrix({shown(value.rows)})"
    return repr(value)


def spy(name: str, function: Any, calls: list[Call]) -> Any:
    """The function or property, adding each call of it to a list."""
    if isinstance(function, property):
        return property(spy(name, function.fget, calls))

    def spying(*args: Any, **named: Any) -> Any:
        before, fit = _arguments(args, named), next(filter(callable, args), None)
        code = METHODS[name].format(*before) if name in METHODS else f"{name}({', '.join(before)})"
        try:
            result = function(*args, **named)
        except Exception as error:
            calls.append(Call(name, code, shown(error), True, fit))
            raise
        changes = [f"{a} becomes {b}" for a, b in zip(before, _arguments(args, named)) if a != b]
        calls.append(Call(name, code, ", and ".join([shown(result), *changes]), True, fit))
        return result

    return spying if callable(function) else function


def _arguments(args: tuple[Any, ...], named: dict[str, Any]) -> list[str]:
    by_place = ["fit" if callable(value) else shown(value) for value in args]
    return by_place + [f"{key}={shown(value)}" for key, value in named.items()]


def value_of(code: str, names: dict[str, Any]) -> Any:
    """What some Python gives, or else the error that it raises."""
    try:
        return eval(code, {"Fraction": Fraction, **names})
    except (Exception, SystemExit) as error:
        return error


def alike(first: str, second: str) -> bool:
    """Are two outcomes the same, but for rounding?"""
    a, b = NUMBER.split(first), NUMBER.split(second)  # text and numbers take turns
    pairs = zip(map(eval, a[1::2]), map(eval, b[1::2]))
    return a[::2] == b[::2] and all(math.isclose(*p, rel_tol=1e-6, abs_tol=1e-9) for p in pairs)
