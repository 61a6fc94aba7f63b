"""The errors. Each says what is wrong and where, and carries its remedies: what to do about it.

A remedy that names an option has two wordings, one for Python and one for the command line:

>>> error = SingularMatrixError("no single fit is best.", ["drop a column", PASS_RIDGE])
>>> print(error)
no single fit is best. Drop a column, or pass ridge=...
>>> print(error.in_flags())
no single fit is best. Drop a column, or pass --ridge.
"""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Union


class Wording(NamedTuple):
    """One text for Python and one for the command line. A remedy is "" where it does not apply."""

    python: str
    flags: str


Words = Union[str, Wording]  # plain text is used for both

PASS_RIDGE = Wording("pass ridge=...", "pass --ridge")
USE_DESCENT = Wording("use gradient_descent", "use --method descent")
USE_SOFTMAX = Wording("use softmax_regression", "use --method softmax")
USE_NORMAL = Wording("use normal_equation", "use --method normal")

# The characters above \x9f in this list end a line, or change the direction of the text.
CONTROL_CHARACTERS = r"[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"


def passing(when: str = "", **options: Any) -> Wording:
    """The advice to pass these options, ready to be copied. `when` says in which case.

    >>> passing(missing=["NA", "unknown"], drop_missing=True).flags
    'pass --missing NA unknown --drop-missing'
    """
    keywords = " and ".join(f"{name}={value!r}" for name, value in options.items())
    flags = " ".join(_as_flag(name, value) for name, value in options.items())
    return Wording(f"pass {keywords} {when}".strip(), f"pass {flags} {when}".strip())


def _as_flag(name: str, value: Any) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    values = value if isinstance(value, list) else [str(value)]
    words = list(map(_quoted_for_shell, values))
    if any(each.startswith("-") for each in values):  # alone, it would be taken for a flag
        return " ".join(f"{flag}={word}" for word in words)
    return " ".join([flag, *words])


def _quoted_for_shell(word: str) -> str:
    """The word as it must be typed on this system. Windows knows only double quotes."""
    if sys.platform != "win32" or shlex.quote(word) == word:
        return shlex.quote(word)
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word)  # a backslash before a quote is written twice
    return '"' + escaped.replace('"', '""') + '"'


def in_both(words: Words) -> Wording:
    """A Wording, made from plain text if necessary."""
    return Wording(words, words) if isinstance(words, str) else words


class TinyregError(ValueError):
    """The base of tinyreg's own error classes."""

    def __init__(self, problem: Words, remedies: Sequence[Words] = ()) -> None:
        self.problem, self.remedies = problem, tuple(remedies)
        super().__init__(self._message("python"))

    def restated(self, problem: Words, remedies: Sequence[Words], before: str = "") -> TinyregError:
        """The same error in other words. It keeps its type, and facts such as `dependent`."""
        problem = Wording(*(before + words for words in in_both(problem)))
        ours = type(self)(problem, remedies=remedies)
        vars(ours).update({**vars(self), "problem": ours.problem, "remedies": ours.remedies})
        return ours

    def in_flags(self) -> str:
        """The message for the command line."""
        return self._message("flags")

    def _message(self, language: str) -> str:
        problem = getattr(in_both(self.problem), language)
        remedies = [getattr(in_both(remedy), language) for remedy in self.remedies]
        remedies = list(filter(None, remedies))
        if not remedies:
            return str(problem)
        advice = listing(remedies, last=", or ")
        gap = "" if problem.endswith("\n") else " "
        stop = "" if advice.endswith(".") else "."
        return f"{problem}{gap}{advice[0].upper()}{advice[1:]}{stop}"


class ShapeError(TinyregError):
    """Rows, columns or lengths that do not fit together."""


class DataError(TinyregError):
    """A value or an option that cannot be used: NaN, text, a negative weight."""


class SingularMatrixError(TinyregError):
    """No inverse exists, or no single best fit."""

    dependent: Mapping[str, Sequence[str]] = {}  # each feature, and those that it depends on


class ConvergenceError(TinyregError):
    """A fit did not reach the least loss. `losses` holds the loss at each step it took."""

    def __init__(
        self, problem: Words, losses: Sequence[float] = (), remedies: Sequence[Words] = ()
    ) -> None:
        super().__init__(problem, remedies)
        self.losses = tuple(losses)


class DivergenceError(ConvergenceError):
    """The learning rate is so large that the loss rises."""


class SeparationError(ConvergenceError):
    """A plane separates the classes, so the likelihood has no maximum."""


def raise_all(errors: Sequence[TinyregError]) -> None:
    """Raise these errors as one, if there are any. The user can then correct them all at once."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        title = f"{len(errors)} things must be corrected:"
        python = "\n- ".join([title, *map(str, errors)])
        flags = "\n- ".join([title, *map(TinyregError.in_flags, errors)])
        raise DataError(Wording(python, flags))


@contextmanager
def within_floats(what: str) -> Iterator[None]:
    """Turn an overflow into an error that names what overflowed."""
    try:
        yield
    except OverflowError:
        problem = f"{what} is beyond the range of floats (about 1e-308 to 1e308)."
        raise DataError(problem, ["use units that bring the numbers nearer to 1"]) from None


def printable(text: object) -> str:
    r"""Text that is safe to print on a terminal: each control character becomes an escape.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return re.sub(CONTROL_CHARACTERS, lambda match: repr(match[0])[1:-1], str(text))


def listing(words: Sequence[str], last: str = " and ") -> str:
    """Words as a sentence would list them.

    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    return last.join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def list_some(items: Sequence[object], most: int = 12, shown: Callable[[Any], str] = repr) -> str:
    """The first few of the items, as a sentence would list them."""
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listing([*map(shown, items[:most]), *more])
