"""What can become of a test, and so of a bug.

>>> fate_of(decisive([Result("test_a", "by example"), Result("test_b", "caught")]))
'caught'
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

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
EXCUSE = "the excuse"  # the name under which helpers are tried out in the stage that they serve


class Place(NamedTuple):
    """A line of a learner's textbook."""

    file: str
    line: int
    function: str
    text: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.text}"


class Result(NamedTuple):
    """How one test fared on one version of the code."""

    name: str
    status: Status
    details: Sequence[str] = ()  # lines to show: the counterexample, then the error
    # The rest is for a textbook only.
    law: str = ""  # which of a stage's laws was running
    places: Sequence[Place] = ()  # where the learner's code was, the outermost call first
    function: str = ""  # the one at fault, if that is known
    call: str = ""
    got: str = ""
    expected: str = ""

    @staticmethod
    def from_json(values: list[Any]) -> Result:
        result = Result(*values)
        return result._replace(places=[Place(*place) for place in result.places])


def decisive(results: Sequence[Result]) -> Result | None:
    """The result that settles a bug's fate, or None if the bug survived."""
    for statuses in (EARNS_CREDIT, ["by example"], ["timed out"]):
        for result in results:
            if result.status in statuses:
                return result
    return None


def fate_of(result: Result | None) -> str:
    """A bug's fate: caught, crashed, by example, timed out or survived."""
    return result.status if result else "survived"
