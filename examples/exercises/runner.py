"""Running a learner's code, for both tracks: in a fresh process, so that no run affects another.

Where no process can be started, as in a browser, in_process.py runs the same jobs.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from . import in_process
from .jobs import ENVIRONMENT, Job
from .results import EARNS_CREDIT, EXCUSE, THE_FILE, Result
from .source import ROOT
from .watchdog import CUT_SHORT

HAS_PROCESSES = sys.platform not in ("emscripten", "wasi")


def run(job: Job) -> list[Result]:
    """The result of each test.

    A test that runs out of time ends its trial. Another trial then takes up the tests that were
    still waiting.
    """
    trial = _in_a_subprocess if HAS_PROCESSES else in_process.trial
    final = EARNS_CREDIT if job.task == "properties" else (*EARNS_CREDIT, "timed out")
    results: dict[str, Result] = {}
    while True:
        output, cut_short = trial(job)
        *lines, _ = output.split("\n")  # after the last newline, a line may be unfinished
        reported = [Result.from_json(json.loads(line)) for line in lines]
        results.update((result.name, result) for result in reported if result.name != EXCUSE)
        waiting = [result.name for result in results.values() if result.status == "waiting"]
        done = job.stop_early and any(result.status in final for result in results.values())
        if done or not (cut_short and waiting and results[THE_FILE].status == "passed"):
            return [result for result in results.values() if result[:2] != (THE_FILE, "passed")]
        lent = [name for name, r in results.items() if r.status != "passed" or r.law == EXCUSE]
        job = job._replace(only=waiting, standing_in=lent)


def run_all(jobs: Sequence[Job]) -> Iterator[list[Result]]:
    """Each job's results, in order. Several run at once, if there are processes."""
    if HAS_PROCESSES:
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            yield from pool.map(run, jobs)
    else:
        yield from map(run, jobs)


@contextmanager
def steady(file: Path) -> Iterator[Path]:
    """In a browser, a copy of a file and its neighbours. The editor there saves as one types."""
    if HAS_PROCESSES:
        yield file
        return
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for each in file.parent.iterdir():
            (shutil.copyfile if each.suffix == ".py" else os.symlink)(each, folder / each.name)
        yield folder / file.name


def _in_a_subprocess(job: Job) -> tuple[str, bool]:
    """All that one process reported, and whether it was cut short."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    process = subprocess.run(
        [sys.executable, "-m", "examples.exercises.trial"],
        input=json.dumps(job).encode(),
        capture_output=True,
        env={**os.environ, **ENVIRONMENT, "PYTHONPATH": path},
    )
    if b"\n" not in process.stdout:
        reason = process.stderr.decode(errors="replace").strip()
        raise ChildProcessError(f"The tests could not start.\n{reason}")
    return process.stdout.decode(), process.returncode == CUT_SHORT
