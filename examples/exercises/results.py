"""What can become of a test, and so of a bug.

>>> verdict(decisive([Result("test_a", "by example"), Result("test_b", "caught")]))
'caught'
"""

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
    "not written",  # that exception was NotImplementedError
    "by example",  # it noticed a bug, but not as a property
    "unchecked",  # a bug made it crash, but it asserts nothing
]
EARNS_CREDIT = ("caught", "crashed")
THE_FILE = "the file itself"  # the name under which importing is reported


class Result(NamedTuple):
    """How one test fared on one version of the code."""

    name: str
    status: Status
    details: Sequence[str] = ()  # lines to show: the counterexample, then the error
    law: str = ""  # for a stage, which of its laws was running


def decisive(results: Sequence[Result]) -> Result | None:
    """The result that settles a bug's fate, or None if the bug survived."""
    for statuses in (EARNS_CREDIT, ["by example"], ["timed out"]):
        for result in results:
            if result.status in statuses:
                return result
    return None


def verdict(result: Result | None) -> str:
    """A bug's fate: caught, crashed, by example, timed out or survived."""
    return result.status if result else "survived"
