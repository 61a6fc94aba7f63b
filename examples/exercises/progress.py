"""How far a learner's textbook has got: the stages that pass, and the first that does not."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .results import THE_FILE, Result
from .runner import Job, run
from .source import unreadable
from .stages import STAGES, Stage
from .watchdog import time_limit

# A law takes about a hundredth of the usual limit, so an endless loop need not have all of it.
SHARE_OF_THE_LIMIT = 0.25


class Progress(NamedTuple):
    """How many stages passed, and what stopped the next one."""

    passed: int
    failure: Result | None = None

    def fates(self) -> dict[str, str]:
        """For each stage: passed, failed, not written or waiting."""
        fates = ["passed"] * self.passed
        if self.failure:
            fates.append("not written" if self.failure.status == "not written" else "failed")
        fates += ["waiting"] * len(STAGES)
        return {stage.name: fate for stage, fate in zip(STAGES, fates)}


def progress_of(folder: Path, by_laws: bool) -> Progress:
    """Go through the stages, by their laws or else by their doctests."""
    if message := obstacle(folder):
        return Progress(0, Result(THE_FILE, "unusable", [message]))
    progress = _from(0, folder, by_laws)
    while progress.failure and (served := STAGES[progress.passed].serves):
        if progress.failure.name == THE_FILE or progress.failure.status == "timed out":
            break
        beyond = _from(progress.passed + 1, folder, by_laws)
        has_helpers = own_functions(folder, STAGES[progress.passed])
        if has_helpers and beyond.fates()[served] != "passed":
            break  # the helpers' own failure is the more telling
        progress = beyond
    return progress


def _from(first: int, folder: Path, by_laws: bool) -> Progress:
    """The progress from one stage on, as if those before it had passed."""
    stages = STAGES[first:]
    stage_of = {name: stage for stage in stages for name in _tests(stage, by_laws)}
    seconds = SHARE_OF_THE_LIMIT * time_limit()
    job = Job(str(folder.resolve()), seconds, "laws" if by_laws else "doctests", list(stage_of))
    results = {result.name: result for result in run(job)}
    if THE_FILE in results:
        return Progress(first, results[THE_FILE])
    for name, stage in stage_of.items():
        result = results.get(name, Result(name, "timed out"))
        if result.status != "passed":
            return Progress(STAGES.index(stage), result)
    return Progress(len(STAGES))


def _tests(stage: Stage, by_laws: bool) -> Sequence[str]:
    return list(stage.laws()) if by_laws else [stage.name]


def own_functions(folder: Path, stage: Stage) -> list[ast.FunctionDef]:
    """The learner's versions of a stage's functions."""
    file = folder / stage.file
    wanted = [name.rpartition(".")[2] for name in stage.functions]
    nodes = ast.walk(ast.parse(file.read_bytes())) if file.is_file() else ()
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name in wanted]


def sources(folder: Path) -> list[Path]:
    """A folder's Python files, without the hidden ones that editors and archives leave."""
    return sorted(folder.glob("[!.]*.py"))


def obstacle(folder: Path) -> str | None:
    """What would keep every stage from running, if anything."""
    if not (folder / "__init__.py").is_file():
        return (
            f"{folder} is not a copy of the textbook: it has no __init__.py. Make one with start."
        )
    for file in sources(folder):
        if message := unreadable(file):
            return message
        for node in ast.walk(ast.parse(file.read_bytes())):
            if _imports_tinyreg(node):
                return (
                    f"{file.name} imports tinyreg, but your textbook must run alone. Import its "
                    "own files, as in `from .vectors import dot`."
                )
    return None


def _imports_tinyreg(node: ast.AST) -> bool:
    if isinstance(node, ast.ImportFrom):
        return not node.level and (node.module or "").split(".")[0] == "tinyreg"
    if isinstance(node, ast.Import):
        return any(alias.name.split(".")[0] == "tinyreg" for alias in node.names)
    return False
