"""Running a learner's code, for both tracks: in a fresh process, so that no run affects another."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

from .plant import Edit
from .results import EARNS_CREDIT, THE_FILE, Result
from .source import ROOT
from .watchdog import CUT_SHORT

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "PYTHONOPTIMIZE": "",  # which would drop the laws' assertions
    "PYTHONUTF8": "1",  # so that a property can have any name
    "PYTHONIOENCODING": "utf-8",  # and can print anything
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}


class Job(NamedTuple):
    """What one process is to do."""

    learners: str  # the full path of the learner's work: a file of tests, or a textbook's folder
    seconds: float  # of processor time, for each test
    task: str = "properties"  # or laws, examples or milestones
    only: Sequence[str] | None = None  # the tests or stages to run, if not all
    edits: Sequence[Edit] = ()  # a bug, or a rewrite
    hunting: bool = False  # is a failure judged as a catch, which only a property can earn?
    stop_early: bool = False  # does the first catch, or stage that fails, end the run?
    seed: int | None = None  # by default, each property's seed comes from its source
    standing_in: Sequence[str] = ()  # the stages for which our code replaces the learner's


def run(job: Job) -> list[Result]:
    """The result of each test.

    A test that runs out of time takes its process with it. Another process then takes up
    those that were still waiting.
    """
    results: dict[str, Result] = {}
    while True:
        reported, cut_short = _trial(job)
        results.update((result.name, result) for result in reported)
        waiting = [result.name for result in results.values() if result.status == "waiting"]
        caught = any(result.status in EARNS_CREDIT for result in results.values())
        done = job.stop_early and (caught or job.task != "properties")
        if done or not (cut_short and waiting and results[THE_FILE].status == "passed"):
            return [result for result in results.values() if result[:2] != (THE_FILE, "passed")]
        failed = [name for name, r in results.items() if r.status not in ("passed", "waiting")]
        job = job._replace(only=waiting, standing_in=failed)


def _trial(job: Job) -> tuple[list[Result], bool]:
    """All that one process reported, and whether it was cut short."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    process = subprocess.run(
        [sys.executable, "-m", "examples.exercises.trial"],
        input=json.dumps(job).encode(),
        capture_output=True,
        env={**os.environ, **ENVIRONMENT, "PYTHONPATH": path},
    )
    *lines, _ = process.stdout.split(b"\n")  # after the last newline, a line may be unfinished
    if not lines:
        reason = process.stderr.decode(errors="replace").strip()
        raise ChildProcessError(f"The tests could not start.\n{reason}")
    return [Result(*json.loads(line)) for line in lines], process.returncode == CUT_SHORT
