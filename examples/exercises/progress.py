"""How far a learner's textbook has got: which stages pass, and why the others do not."""

from __future__ import annotations

import re
from pathlib import Path

from .results import THE_FILE, Result
from .runner import Job, run
from .source import unreadable
from .stages import NAMED
from .watchdog import time_limit

# A law takes about a hundredth of the usual limit, so an endless loop need not have all of it.
SHARE_OF_THE_LIMIT = 0.5
IMPORTS_TINYREG = re.compile(
    rb"^\s*(from tinyreg\S* import|import (\S+, )*tinyreg\b)", re.MULTILINE
)
Progress = dict[str, Result]  # for each stage


def progress_of(folder: Path, task: str, to_the_end: bool = False) -> Progress:
    """Judge by "laws" or "examples", up to the first stage that fails.

    Or else go on to the end, with our code standing in for each stage that has failed.
    """
    seconds = SHARE_OF_THE_LIMIT * time_limit()
    job = Job(str(folder.resolve()), seconds, task, list(NAMED), stop_early=not to_the_end)
    message = obstacle(folder)
    found = [Result(THE_FILE, "unusable", [message])] if message else run(job)
    if found[0].name == THE_FILE:
        stopped = {"dot": found[0]._replace(law=THE_FILE)}
        return {name: stopped.get(name, Result(name, "waiting")) for name in NAMED}
    progress = {result.name: result for result in found}
    failed = [name for name in NAMED if to_the_end and progress[name].status != "passed"]
    for name in failed[:-1]:  # it may only have called a later stage, which proved to be wrong
        if progress[name].status in ("caught", "crashed"):
            others = [other for other in failed if other != name]
            (progress[name],) = run(job._replace(only=[name], standing_in=others))
    return progress


def fates(progress: Progress) -> dict[str, str]:
    """For each stage: passed, failed, not written or waiting."""
    kept = ("passed", "not written", "waiting")
    return {name: r.status if r.status in kept else "failed" for name, r in progress.items()}


def sources(folder: Path) -> list[Path]:
    """A folder's Python files, without the hidden ones that editors and archives leave."""
    return sorted(folder.glob("[!.]*.py"))


def obstacle(folder: Path) -> str | None:
    """What would keep every stage from running, if anything."""
    if not (folder / "__init__.py").is_file():
        return f"{folder} is not a textbook: it has no __init__.py. Make one with start."
    for file in sources(folder):
        if not unreadable(file) and IMPORTS_TINYREG.search(file.read_bytes()):
            return f"{file.name} imports tinyreg. Your textbook must run alone, on its own files."
    return unreadable(folder / "__init__.py")
