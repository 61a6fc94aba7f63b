"""How a subprocess reports: each result is a line of JSON on standard output.

The process may be cut short at any moment, so each test is reported as it stands, again and again:
waiting, then timed out, then whatever it proves to be. Its last line is the true one.
"""

from __future__ import annotations

import json
import os
import random
import sys
import threading
import traceback
from collections.abc import Iterable
from pathlib import Path

from .results import THE_FILE, Result, Status
from .runner import Job
from .watchdog import Watchdog


class Channel:
    """Sends results to the parent, and keeps each test to its time."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.output = os.fdopen(os.dup(1), "w")
        self.latest = Result(THE_FILE, "waiting")
        self.law = ""
        self.watchdog = Watchdog(self._say_where_it_stands)

    def silence_the_rest(self) -> None:
        """Drop whatever pytest and the learner's code print."""
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)

    def send(self, name: str, status: Status, details: Iterable[str] = ()) -> None:
        self.latest = Result(name, status, list(details), self.law)
        self.output.write(json.dumps(self.latest) + "\n")
        self.output.flush()

    def begin(self, name: str, law: str = "") -> None:
        """Start the clock on a test, or on one of a stage's laws."""
        self.law = law
        self.send(name, "timed out")
        self.watchdog.allow(self.job.seconds)
        random.seed(0)

    def fail(self, name: str, error: BaseException) -> None:
        """Report an exception that escaped from the learner's code."""
        self.send(name, status_of(error), self.describe(error))

    def describe(self, error: BaseException) -> list[str]:
        """Where the learner's code was, and the error."""
        summary = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(": ")
        return [*self._own_lines(traceback.extract_tb(error.__traceback__)), summary]

    def _own_lines(self, frames: Iterable[traceback.FrameSummary]) -> list[str]:
        """In a file of tests, the last line. In a textbook, the calls that led to it too."""
        work = Path(self.job.learners)
        lines = []
        for frame in frames:
            file = Path(frame.filename)
            if file == work:
                lines = [f"line {frame.lineno}: {frame.line}"]
            elif file.parent == work:
                lines.append(own_line(file, frame.lineno or 0, frame.line or ""))
        return list(dict.fromkeys(lines))  # endless recursion repeats them

    def _say_where_it_stands(self) -> None:
        if self.latest.status == "timed out":
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            lines = self._own_lines(traceback.extract_stack(frame))
            self.send(self.latest.name, "timed out", lines)


def own_line(file: Path, number: int, text: str) -> str:
    """A line of a learner's textbook, as reports show it."""
    return f"your code: {file.name}, line {number}: {text.strip()}"


def status_of(error: BaseException) -> Status:
    """Did an assertion fail, was a blank reached, or did something break?"""
    if isinstance(error, NotImplementedError):
        return "not written"
    failed = isinstance(error, AssertionError) or type(error).__name__ == "Failed"  # pytest's
    return "caught" if failed else "crashed"
