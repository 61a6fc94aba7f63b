"""How a trial reports: each result is a line of JSON.

A trial may be cut short at any moment, so each test is reported as it stands, again and again:
waiting, then timed out, then whatever it proves to be. Its last line is the true one.
"""

from __future__ import annotations

import json
import random
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

from .jobs import Job
from .results import THE_FILE, Place, Result, Status
from .watchdog import Timer


class Channel:
    """Sends results to the runner, and keeps each test to its time."""

    def __init__(self, job: Job, output: TextIO, timer: Callable[..., Timer]) -> None:
        self.job, self.output = job, output
        self.latest = Result(THE_FILE, "waiting")
        self.timer = timer(self._say_where_it_stands)

    def report(self, result: Result) -> Result:
        self.latest = result
        self.output.write(json.dumps(result) + "\n")
        self.output.flush()
        return result

    def send(self, name: str, status: Status, details: Iterable[str] = ()) -> None:
        self.report(Result(name, status, list(details)))

    def begin(self, name: str, law: str = "", function: str = "", call: str = "") -> None:
        """Start the clock on a test, or on one of a stage's laws or examples."""
        self.report(Result(name, "timed out", law=law, function=function, call=call))
        self.timer.allow(self.job.seconds)
        random.seed(0)

    def failure(self, name: str, error: BaseException) -> Result:
        """The result for an exception that escaped from the learner's code."""
        places = self.places(traceback.extract_tb(error.__traceback__))
        if isinstance(error, RecursionError):  # the last call had not begun
            places = places[:-1]
        return Result(name, status_of(error), [summary(error)], self.latest.law, places)

    def places(self, frames: Iterable[traceback.FrameSummary]) -> list[Place]:
        """Those of the frames that are in the learner's work."""
        work = Path(self.job.learners)
        places = []
        for frame in frames:
            file = Path(frame.filename)
            if work in (file, file.parent):
                places.append(Place(file.name, frame.lineno or 0, frame.name, frame.line or ""))
        return places

    def _say_where_it_stands(self, stack: traceback.StackSummary) -> None:
        if self.latest.status == "timed out":
            self.report(self.latest._replace(places=self.places(stack)))


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0].rstrip(": ")


def status_of(error: BaseException) -> Status:
    """Whether an assertion failed, a blank was reached, or something broke."""
    if isinstance(error, NotImplementedError):
        return "not written"
    failed = isinstance(error, AssertionError) or type(error).__name__ == "Failed"  # pytest's
    return "caught" if failed else "crashed"
