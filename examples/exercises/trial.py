"""What happens inside each subprocess? One bug is planted, and pytest runs the learner's file.

The job arrives as JSON on standard input, and results leave as lines of JSON on standard output.
The process may be cut short at any moment, so each property is reported as it stands, again and
again: waiting, then timed out, then whatever it proves to be. Its last line is the true one.
"""

from __future__ import annotations

import json
import os
import random
import sys
import traceback
from collections.abc import Callable, Generator
from functools import wraps
from pathlib import Path
from typing import Any, TextIO

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.errors import FailedHealthCheck, HypothesisException, Unsatisfiable

from .bugs import BUGS
from .plant import plant
from .results import EARNS_CREDIT, THE_FILE, Result, Status
from .watchdog import Watchdog

REPEATABLE = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    print_blob=False,
    # The first depends on the machine, and the second on a plugin that is not loaded here.
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
SHRINKING_SHARE = 0.3  # of the time limit


class Reporter:
    """A pytest plugin that reports on each property, and keeps it to its time."""

    def __init__(self, output: TextIO, job: dict[str, Any]) -> None:
        self.output, self.job = output, job
        self.watchdog = Watchdog()
        self.example: list[str] = []  # the smallest arguments so far on which the property fails

    def send(self, name: str, status: Status, *details: str) -> None:
        print(json.dumps(Result(name, status, details)), file=self.output, flush=True)

    def begin(self, name: str) -> None:
        self.example = []
        self.send(name, "timed out")
        self.watchdog.allow(self.job["seconds"])
        random.seed(0)

    def fail(self, name: str, error: BaseException) -> Status:
        # Hypothesis's first note repeats the example. The others come from note() and data().
        notes = getattr(error, "__notes__", [])[bool(self.example) :]
        status = status_of(error)
        self.send(name, status, *self.example, *notes, *describe(error, self.job["file"]))
        return status

    def pytest_collection(self) -> None:
        self.begin(THE_FILE)

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            self.fail(THE_FILE, call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        if session.testsfailed:
            return
        self.send(THE_FILE, "passed")
        if self.job["only"] is not None:
            items[:] = [item for item in items if name_of(item) in self.job["only"]]
        for item in items:
            self.send(name_of(item), "waiting")

    def pytest_runtest_protocol(self, item: pytest.Item) -> None:
        self.begin(name_of(item))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        with pytest.MonkeyPatch.context() as patch:
            if handle := getattr(getattr(item, "obj", None), "hypothesis", None):
                patch.setattr(handle, "inner_test", self.watched(name_of(item), handle.inner_test))
            return (yield)

    def watched(self, name: str, test: Callable[..., object]) -> Callable[..., object]:
        """The test, reporting each failure at once: a catch counts even if shrinking is slow."""

        @wraps(test)
        def watched_test(*args: object, **drawn: object) -> object:
            example = [f"{key} = {value!r}" for key, value in drawn.items() if key != "self"]
            try:
                return test(*args, **drawn)
            except (Exception, pytest.fail.Exception) as error:
                if status_of(error) in EARNS_CREDIT:
                    if not self.example:
                        self.watchdog.allow(SHRINKING_SHARE * self.job["seconds"])
                    self.example = example
                    lines = [*example, *describe(error, self.job["file"]), "(not fully shrunk)"]
                    self.send(name, status_of(error), *lines)
                raise

        return watched_test

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and call.excinfo:
            if self.fail(name_of(item), call.excinfo.value) in EARNS_CREDIT and self.job["bug"]:
                item.session.shouldstop = "one catch is enough"
        elif not report.passed:
            self.send(name_of(item), "skipped")
        elif call.when == "call":
            self.send(name_of(item), "passed")
        return report


def name_of(item: pytest.Item) -> str:
    """A test's name, with its class and its parameters."""
    return item.nodeid.partition("::")[2]


def status_of(error: BaseException) -> Status:
    """Did the property speak, did something break, or could it not be run at all?"""
    if isinstance(error, (HypothesisException, pytest.FixtureLookupError)):
        return "unusable"
    return "caught" if isinstance(error, (AssertionError, pytest.fail.Exception)) else "crashed"


def describe(error: BaseException, file: str) -> list[str]:
    """The line of the learner's file that failed, the error, and any advice."""
    if isinstance(error, pytest.FixtureLookupError):
        return [f"Nothing supplies the argument {error.argname!r}. Give it a strategy in @given."]
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame[0] == file]
    summary = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(": ")
    if isinstance(error, (FailedHealthCheck, Unsatisfiable)) and "filter" in str(error):
        return [summary, "Do not filter: build valid inputs instead, as tinyreg/testing.py does."]
    return [*(f"line {frame.lineno}: {frame.line}" for frame in frames[-1:]), summary]


def private_output() -> TextIO:
    """Standard output, for us alone. Whatever pytest and the properties print is dropped."""
    output = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    return output


def main() -> None:
    job = json.load(sys.stdin)
    if job["bug"]:
        plant(BUGS[job["bug"]])
    settings.register_profile("grader", REPEATABLE)
    settings.load_profile("grader")
    folder = str(Path(job["file"]).parent)
    sys.path.append(folder)  # the file may import its neighbours
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "-s", "--tb=no"]
    options += ["--import-mode=importlib", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main([job["file"], *options], plugins=[Reporter(private_output(), job)])
    os._exit(0)  # without waiting for any thread that a property left running


if __name__ == "__main__":
    main()
