"""What can become of a property, and so of a bug?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

Status = Literal[
    "waiting",  # it has not begun
    "timed out",  # it has begun, and not ended
    "passed",
    "skipped",
    "unusable",  # Hypothesis or pytest could not run it as it is written
    "caught",  # an assertion failed
    "crashed",  # some other exception escaped
]
EARNS_CREDIT = ("caught", "crashed")
THE_FILE = "the file itself"  # the name under which importing the file is reported


class Result(NamedTuple):
    """How one property fared on one version of the library."""

    name: str
    status: Status
    details: Sequence[str] = ()  # lines to show: the counterexample, then the error


def decisive(results: Sequence[Result]) -> Result | None:
    """The result that settles a bug's fate, or None if the bug survived."""
    catches = [result for result in results if result.status in EARNS_CREDIT]
    late = [result for result in results if result.status == "timed out"]
    return next(iter(catches + late), None)


def verdict(result: Result | None) -> str:
    """A bug's fate, from its decisive result: caught, crashed, timed out or survived."""
    return result.status if result else "survived"
