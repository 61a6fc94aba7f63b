"""Marking a file of properties: which tests are sound, and what they make of each bug."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from . import scoreboard
from .bugs import LEVELS
from .jobs import Job
from .plant import misfit
from .report import missing_packages, say
from .results import THE_FILE, Result, decisive
from .rewrites import REWRITES
from .runner import run, run_all, steady
from .slips import slips
from .source import unreadable
from .watchdog import time_limit


class Marks(NamedTuple):
    """What came of grading one file."""

    problems: list[str]
    sound: list[str]  # the tests that hold on the correct library, and on its rewrites
    results: dict[str, list[Result]]  # for each bug, those of the sound tests

    def fates(self) -> dict[str, Result | None]:
        """The decisive result for each bug."""
        return {name: decisive(results) for name, results in self.results.items()}


def mark(level: str, file: Path, thorough: bool = False, seed: int | None = None) -> Marks:
    """Grade a file. If thorough, every test meets every bug, and not just until one catches it."""
    require_tools()
    require_fit(level)
    if message := unreadable(file):
        say(message)
        return _no_marks(level, [message])
    for slip in slips(ast.parse(file.read_bytes())):
        say(f"Warning: {slip}")
    say(f"Running {file} on the correct library, and on correct rewrites of it.")
    with steady(file.resolve()) as copy:
        return _hunt(level, Job(str(copy), time_limit(), seed=seed), thorough)


def _hunt(level: str, job: Job, thorough: bool) -> Marks:
    sound, problems = sound_tests(level, job)
    if problems:
        say("\n" + "\n\n".join(problems) + "\n")
    if not sound:
        return _no_marks(level, problems)
    hunt = job._replace(only=sound, hunting=True, stop_early=not thorough)
    say(f"Tests that hold: {len(sound)}. Planting {len(LEVELS[level])} bugs ", end="")
    jobs = [hunt._replace(edits=bug.edits) for bug in LEVELS[level]]
    results = {}
    for bug, found in zip(LEVELS[level], run_all(jobs)):
        results[bug.name] = found
        say(".", end="")
    say("\n")
    return Marks(problems, sound, results)


def _no_marks(level: str, problems: list[str]) -> Marks:
    return Marks(problems, [], {bug.name: [] for bug in LEVELS[level]})


def require_tools() -> None:
    """Stop if a package is missing. The fault is not the learner's, so it must give no mark."""
    if message := missing_packages():
        raise LookupError(message)


def require_fit(level: str) -> None:
    """Stop, in the same way, if one of a level's edits no longer fits the library."""
    changes = [(f"bug {n}", bug.edits) for n, bug in enumerate(LEVELS[level], 1)]
    changes += [(rewrite.name, rewrite.edits) for rewrite in REWRITES[level]]
    for name, edits in changes:
        if message := misfit(name, edits):
            raise LookupError(message)


def sound_tests(level: str, job: Job) -> tuple[list[str], list[str]]:
    """The tests that every correct library passes, and what is wrong with the others."""
    results = run(job)
    if not results:
        return [], [scoreboard.NO_PROPERTIES]
    sound = [result.name for result in results if result.status == "passed"]
    problems = [scoreboard.problem(result) for result in results if result.status != "passed"]
    rewrites = REWRITES[level] if sound else ()
    jobs = [job._replace(only=list(sound), edits=rewrite.edits) for rewrite in rewrites]
    for rewrite, found in zip(rewrites, run_all(jobs)):
        for result in [result for result in found if result.status in ("caught", "crashed")]:
            if result.name == THE_FILE:
                return [], [*problems, scoreboard.rejection(result, rewrite)]
            if result.name in sound:
                sound.remove(result.name)
                problems.append(scoreboard.rejection(result, rewrite))
    return sound, problems
