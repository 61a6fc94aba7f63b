"""Running a learner's properties with pytest and Hypothesis."""

from __future__ import annotations

import os
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, core, settings
from hypothesis.errors import FailedHealthCheck, HypothesisException, Unsatisfiable
from hypothesis.internal.conjecture import engine

from . import channel, merit
from .jobs import Job
from .results import EARNS_CREDIT, THE_FILE, Status

REPEATABLE = settings(
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate, Phase.target, Phase.shrink],
    report_multiple_bugs=False,
    print_blob=False,
    # The first depends on the machine, and the second on a plugin that is not loaded here.
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
INPUTS = {"properties": 100, "laws": 30}  # for each test, unless it asks for another number
SHRINKING_SHARE = 0.3  # of the time limit


class Reporter:
    """A pytest plugin that reports on each test."""

    def __init__(self, job: Job, to_parent: channel.Channel) -> None:
        self.job, self.channel = job, to_parent
        self.folder = Path(job.learners).parent
        self.example: list[str] = []  # the smallest arguments so far on which the test fails

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            self.report(THE_FILE, call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        if session.testsfailed:
            return
        self.channel.send(THE_FILE, "passed")
        if self.job.only:
            items[:] = [item for item in items if name_of(item) in self.job.only]
        for item in items:
            self.channel.send(name_of(item), "waiting")

    def pytest_runtest_protocol(self, item: pytest.Item) -> None:
        self.example = []
        self.channel.begin(name_of(item))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, None, None]:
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
                if status_of(error) != "unusable":
                    if not self.example:
                        self.channel.timer.allow(SHRINKING_SHARE * self.job.seconds)
                    self.example = example
                    self.report(name, error, afterword=["(not fully shrunk)"])
                raise

        return watched_test

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and call.excinfo:
            status = self.report(name_of(item), call.excinfo.value)
            if self.job.stop_early and status in EARNS_CREDIT:
                item.session.shouldstop = "one failure is enough"
        elif not report.passed:
            self.channel.send(name_of(item), "skipped")
        elif call.when == "call":
            self.channel.send(name_of(item), "passed")
        return report

    def report(self, name: str, error: BaseException, afterword: Sequence[str] = ()) -> Status:
        """Send a failure, as what it counts for."""
        status = status_of(error)
        claimed = self.job.hunting and status in EARNS_CREDIT
        if claimed and (lesser := merit.shortfall(error, status == "crashed", self.folder)):
            self.channel.send(name, lesser[0], [lesser[1]])
            return lesser[0]
        # Hypothesis's first note repeats the example. The others come from note() and data().
        notes = getattr(error, "__notes__", [])[bool(self.example) :]
        self.channel.send(name, status, [*self.example, *notes, *self.describe(error), *afterword])
        return status

    def describe(self, error: BaseException) -> list[str]:
        """The learner's line that failed, the error, and any advice."""
        if isinstance(error, pytest.FixtureLookupError):
            return [f"Nothing supplies the argument {error.argname!r}. Draw it in @given."]
        places = self.channel.places(traceback.extract_tb(error.__traceback__))
        lines = [*(f"line {p.line}: {p.text}" for p in places[-1:]), channel.summary(error)]
        if isinstance(error, (FailedHealthCheck, Unsatisfiable)) and "filter" in str(error):
            return [lines[-1], "Do not filter: build valid inputs instead, as testing.py does."]
        return lines


def name_of(item: pytest.Item) -> str:
    """A test's name, with its class and its parameters."""
    return item.nodeid.partition("::")[2]


def status_of(error: BaseException) -> Status:
    """As the channel's, and for a test that pytest or Hypothesis cannot run."""
    if isinstance(error, (HypothesisException, pytest.FixtureLookupError)):
        return "unusable"
    return channel.status_of(error)


@contextmanager
def configured(job: Job) -> Iterator[None]:
    """Make Hypothesis repeat itself, and stop shrinking in time to report."""
    profile = getattr(settings, "_current_profile", None) or "default"
    inputs, fixed = INPUTS[job.task], job.seed is None
    settings.register_profile("tinyreg", REPEATABLE, max_examples=inputs, derandomize=fixed)
    settings.load_profile("tinyreg")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(core), "global_force_seed", job.seed)  # as --hypothesis-seed does
        patch.setitem(vars(engine), "MAX_SHRINKING_SECONDS", SHRINKING_SHARE * job.seconds)
        # This is Hypothesis's clock. Now a busy machine changes nothing.
        patch.setattr(time, "perf_counter", time.process_time)
        try:
            yield
        finally:
            settings.load_profile(profile)


def run(job: Job, to_parent: channel.Channel) -> None:
    folder = str(Path(job.learners).parent)
    sys.path.append(folder)  # the file may import its neighbours
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "-s", "--tb=no"]
    options += ["--import-mode=importlib", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    options += ["-p", "no:unraisableexception"]  # it collects garbage, which is slow in a browser
    pytest.main([job.learners, *options], plugins=[Reporter(job, to_parent)])
