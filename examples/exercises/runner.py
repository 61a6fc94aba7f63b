"""How are properties run against a bug? In a fresh process, so that no run can affect another."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .plant import ROOT
from .results import EARNS_CREDIT, THE_FILE, Result
from .watchdog import CUT_SHORT

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",  # so that a property can have any name
    "PYTHONIOENCODING": "utf-8",  # and can print anything
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}


def run(
    file: Path, seconds: float, bug: str | None = None, only: Sequence[str] | None = None
) -> list[Result]:
    """The results of the file's properties, or `only` of those named, each given `seconds`.

    With a bug, the run ends at the first catch. A property that runs out of time takes its
    process with it, so another process takes up those that were still waiting.
    """
    results: dict[str, Result] = {}
    while True:
        job = {"file": str(file.resolve()), "seconds": seconds, "bug": bug, "only": only}
        reported, cut_short = _trial(job)
        results.update((result.name, result) for result in reported)
        only = [result.name for result in results.values() if result.status == "waiting"]
        caught = bug and any(result.status in EARNS_CREDIT for result in results.values())
        if caught or not (cut_short and only and results[THE_FILE].status == "passed"):
            return [result for result in results.values() if result[:2] != (THE_FILE, "passed")]


def _trial(job: object) -> tuple[list[Result], bool]:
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
        raise ChildProcessError(f"pytest could not start. Try it on the file yourself.\n{reason}")
    return [Result(*json.loads(line)) for line in lines], process.returncode == CUT_SHORT
