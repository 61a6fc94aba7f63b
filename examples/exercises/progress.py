"""How far a learner's textbook has got: a verdict on each stage."""

from __future__ import annotations

from pathlib import Path

from .advice import verdict_on
from .jobs import Job
from .report import to_run
from .results import THE_FILE, Result
from .runner import run
from .source import unreadable
from .stages import NAMED
from .verdicts import Verdict
from .watchdog import time_limit

# A law takes about a hundredth of the usual limit, and an example less. So an endless loop need
# not have all of it.
SHARE_OF_THE_LIMIT = {"laws": 0.5, "examples": 0.2}
# If nothing can run, every stage is waiting, and one more verdict, under THE_FILE, says why.
Progress = dict[str, Verdict]


def progress_of(folder: Path, task: str, to_the_end: bool = False) -> Progress:
    """Judge by "laws" or "examples", up to the first stage that fails, or else to the end."""
    seconds = SHARE_OF_THE_LIMIT[task] * time_limit()
    job = Job(str(folder.resolve()), seconds, task, list(NAMED), stop_early=not to_the_end)
    message = obstacle(folder)
    results = [Result(THE_FILE, "unusable", [message])] if message else run(job)
    waiting = {name: Verdict(name, "waiting") for name in NAMED}
    return waiting | {result.name: verdict_on(folder, result) for result in results}


def first_failure(folder: Path) -> Verdict | None:
    """The quick verdict, by the examples. It is None if all that is written is right."""
    return next(iter(with_fate("failed", progress_of(folder, "examples"))), None)


def with_fate(fate: str, progress: Progress) -> list[Verdict]:
    return [verdict for verdict in progress.values() if verdict.fate == fate]


def fates(progress: Progress) -> dict[str, str]:
    """For each stage: passed, failed, not written or waiting."""
    return {name: progress[name].fate for name in NAMED}


def obstacle(folder: Path) -> str | None:
    """What would keep every stage from running, if anything."""
    if not (folder / "__init__.py").is_file():
        advice = f"Run start, which adds what is missing:{to_run('start', folder)}"
        return f"{folder} is not a textbook: it has no __init__.py. {advice}"
    return unreadable(folder / "__init__.py")
