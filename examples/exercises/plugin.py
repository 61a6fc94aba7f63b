"""Running tests with pytest and Hypothesis: a learner's properties, or the textbook's laws."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Callable, Generator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, core, settings
from hypothesis.errors import FailedHealthCheck, HypothesisException, Unsatisfiable
from hypothesis.internal.conjecture import engine

from . import channel, merit
from .results import EARNS_CREDIT, THE_FILE, Status
from .runner import Job
from .stages import STAGES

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
ADVICE = {
    "NoneType": "Something returned None. Is a return missing?",
    "NameError": "To use a name from another file, import it: from .vectors import dot",
}


class Reporter:
    """A pytest plugin that reports on each test."""

    def __init__(self, job: Job, to_parent: channel.Channel) -> None:
        self.job, self.channel = job, to_parent
        self.example: list[str] = []  # the smallest arguments so far on which the test fails
        self.comparison: list[str] = []  # the two sides of the assertion that failed on them
        self.inputs = 0

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            self.report(THE_FILE, call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        if session.testsfailed:
            return
        self.channel.send(THE_FILE, "passed")
        if self.job.only is not None:
            items[:] = [item for item in items if name_of(item) in self.job.only]
        for item in items:
            self.channel.send(name_of(item), "waiting")

    def pytest_runtest_protocol(self, item: pytest.Item) -> None:
        self.example, self.inputs = [], 0
        self.channel.begin(name_of(item))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, None, None]:
        with pytest.MonkeyPatch.context() as patch:
            if handle := getattr(getattr(item, "obj", None), "hypothesis", None):
                patch.setattr(handle, "inner_test", self.watched(name_of(item), handle.inner_test))
            else:  # a state machine, say. Its failure is not heard of until shrinking ends
                patch.setattr(engine, "MAX_SHRINKING_SECONDS", SHRINKING_SHARE * self.job.seconds)
            return (yield)

    def watched(self, name: str, test: Callable[..., object]) -> Callable[..., object]:
        """The test, reporting each failure at once: a catch counts even if shrinking is slow."""

        @wraps(test)
        def watched_test(*args: object, **drawn: object) -> object:
            example = [f"{key} = {value!r}" for key, value in drawn.items() if key != "self"]
            self.inputs += 1
            self.comparison = []
            try:
                return test(*args, **drawn)
            except (Exception, pytest.fail.Exception) as error:
                if status_of(error) != "unusable":
                    if not self.example:
                        self.channel.watchdog.allow(SHRINKING_SHARE * self.job.seconds)
                    self.example = example
                    self.report(name, error, afterword=["(not fully shrunk)"])
                raise

        return watched_test

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        relation = "" if op == "==" else f"{op} "
        self.comparison = [f"expected:  {relation}{right!r}", f"got:       {left!r}"]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and call.excinfo:
            status = self.report(name_of(item), call.excinfo.value)
            if self.job.task == "laws" or (self.job.stop_early and status in EARNS_CREDIT):
                item.session.shouldstop = "one failure is enough"
        elif not report.passed:
            self.channel.send(name_of(item), "skipped")
        elif call.when == "call":
            self.channel.send(name_of(item), "passed", inputs=self.inputs)
        return report

    def report(self, name: str, error: BaseException, afterword: Sequence[str] = ()) -> Status:
        """Send a failure, as what it counts for."""
        status = status_of(error)
        if self.job.hunting and status in EARNS_CREDIT:
            folder, few = Path(self.job.learners).parent, name in self.job.few_inputs
            if lesser := merit.shortfall(error, status == "crashed", folder, few):
                self.channel.send(name, lesser.status, [lesser.reason])
                return lesser.status
        # Hypothesis's first note repeats the example. The others come from note() and data().
        notes = getattr(error, "__notes__", [])[bool(self.example) :]
        lines = self.of_a_law(name, error) if self.job.task == "laws" else self.describe(error)
        self.channel.send(name, status, [*self.example, *notes, *lines, *afterword])
        return status

    def of_a_law(self, law: str, error: BaseException) -> list[str]:
        """The law's line that failed, and then its two sides, or else the error."""
        if isinstance(error, pytest.fail.Exception):  # pytest.raises saw no error
            return ["expected:  ValueError", "got:       no error"]
        frames = traceback.extract_tb(error.__traceback__)
        line = [frame.line or "" for frame in frames if frame.name == law][-1:]
        if isinstance(error, AssertionError) and frames[-1].name == law:
            return [*line, *self.comparison]
        advice = [words for sign, words in ADVICE.items() if sign in repr(error)]
        return [*line, *self.describe(error), *advice]

    def describe(self, error: BaseException) -> list[str]:
        """The learner's line that failed, the error, and any advice."""
        if isinstance(error, pytest.FixtureLookupError):
            return [
                f"Nothing supplies the argument {error.argname!r}. Give it a strategy in @given."
            ]
        lines = self.channel.describe(error)
        if isinstance(error, (FailedHealthCheck, Unsatisfiable)) and "filter" in str(error):
            return [
                lines[-1],
                "Do not filter: build valid inputs instead, as tinyreg.testing does.",
            ]
        return lines


def name_of(item: pytest.Item) -> str:
    """A test's name, with its class and its parameters."""
    return item.nodeid.partition("::")[2]


def status_of(error: BaseException) -> Status:
    """As the channel's, for the exceptions of pytest and Hypothesis too."""
    if isinstance(error, (HypothesisException, pytest.FixtureLookupError)):
        return "unusable"
    return "caught" if isinstance(error, pytest.fail.Exception) else channel.status_of(error)


def run(job: Job, to_parent: channel.Channel) -> None:
    vars(core)["global_force_seed"] = job.seed  # as pytest's --hypothesis-seed does
    settings.register_profile(
        "exercise", REPEATABLE, max_examples=INPUTS[job.task], derandomize=job.seed is None
    )
    settings.load_profile("exercise")
    files = [str(stage.law_file) for stage in STAGES] if job.task == "laws" else [job.learners]
    folder = str(Path(files[0]).parent)
    sys.path.append(folder)  # the file may import its neighbours
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "-s", "--tb=no"]
    options += ["--import-mode=importlib", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main([*files, *options], plugins=[Reporter(job, to_parent)])
