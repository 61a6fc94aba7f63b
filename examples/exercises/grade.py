"""Plant bugs in tinyreg, one at a time, and see which of them your properties catch."""

from __future__ import annotations

import argparse
import ast
import io
import json
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from . import report
from .bugs import BUGS, LEVELS
from .plant import source_with
from .results import Result, decisive, verdict
from .runner import run
from .slips import slips
from .watchdog import time_limit

STARTERS = Path(__file__).with_name("starters")
LEVEL_NAMES = ", ".join(LEVELS)


def say(text: str, end: str = "\n") -> None:
    """Progress and problems go to standard error, which leaves standard output to the score."""
    print(text, end=end, file=sys.stderr, flush=True)


def locate(target: str) -> tuple[str, Path]:
    """The level and the file that a level's name, or a path, stands for."""
    file = STARTERS / f"{target}.py" if target in LEVELS else Path(target)
    if not file.is_file():
        raise ValueError(f"{target} is neither a level nor a file. The levels are {LEVEL_NAMES}.")
    levels = [level for level in LEVELS if level in file.stem.lower()]
    if len(levels) != 1 or file.suffix != ".py":
        raise ValueError(
            f"cannot tell the level of {file.name}. Give it a name such as my_matrix.py, "
            f"which ends in .py and holds exactly one of {LEVEL_NAMES}."
        )
    return levels[0], file


def obstacle(level: str, file: Path) -> str | None:
    """What would keep every property from running, if anything."""
    if missing := [name for name in ("hypothesis", "pytest") if not find_spec(name)]:
        return (
            f"The exercises need {' and '.join(missing)}. To install what is missing:\n"
            f"    {sys.executable} -m pip install {' '.join(missing)}"
        )
    try:
        if b"\0" in (source := file.read_bytes()):  # as in UTF-16, which PowerShell writes
            return f"{file.name} is not Python text, so it earns nothing. Save it as UTF-8."
        compile(source, file, "exec", dont_inherit=True)
        for bug in LEVELS[level]:
            source_with(bug)
    except SyntaxError as error:
        where = f"{file.name} has a syntax error on line {error.lineno}, so it earns nothing"
        return f"{where}: {error.msg}\n    {(error.text or '').strip()}"
    except (LookupError, OSError) as error:
        return str(error)
    return None


def sound_properties(level: str, file: Path, seconds: float) -> tuple[list[str], list[str]]:
    """The names of the properties that hold on the correct library, and the file's problems."""
    if message := obstacle(level, file):
        return [], [message]
    for slip in slips(ast.parse(file.read_bytes())):
        say(f"Warning: {slip}")
    say(f"Running {file} on the correct library.")
    results = run(file, seconds)
    sound = [result.name for result in results if result.status == "passed"]
    problems = [report.problem(result) for result in results if result.status != "passed"]
    return sound, problems if results else [report.NO_PROPERTIES]


def hunt(level: str, file: Path, sound: list[str], seconds: float) -> dict[str, Result | None]:
    """The decisive result for each of the level's bugs."""
    names = [bug.name for bug in LEVELS[level]]
    fates = {}
    say(f"Properties that hold: {len(sound)}. Planting {len(names)} bugs ", end="")
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        runs = pool.map(lambda name: run(file, seconds, name, sound), names)
        for name, results in zip(names, runs):
            fates[name] = decisive(results)
            say(".", end="")
    say("\n")
    return fates


def grade(level: str, file: Path, as_json: bool) -> int:
    """Print the score. The exit status is 1 if the file has a problem, whatever the score."""
    seconds = time_limit()
    sound, problems = sound_properties(level, file, seconds)
    if problems:
        say("\n" + "\n\n".join(problems) + "\n")
    fates: dict[str, Result | None] = {bug.name: None for bug in LEVELS[level]}
    if sound:
        fates = hunt(level, file, sound, seconds)
    if as_json:
        print(json.dumps({name: verdict(result) for name, result in fates.items()}, indent=2))
    elif sound:
        print(report.scoreboard(level, fates))
    else:
        print(f"Score: 0 of {len(fates)} bugs on level {level}. Mend that, and grade again.")
    return 1 if problems else 0


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """The options, with the level and the file that they name."""
    parser = argparse.ArgumentParser(prog=report.COMMAND, description=__doc__)
    parser.add_argument("target", metavar="LEVEL_OR_FILE", help=f"a file, or one of {LEVEL_NAMES}")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print each bug's fate as JSON")
    output.add_argument("--hint", metavar="BUG", help="print a hint instead of grading")
    parser.add_argument("--step", type=int, choices=(1, 2, 3), help="how many hints to print")
    options = parser.parse_args(arguments)
    try:
        options.level, options.file = locate(options.target)
    except ValueError as error:
        parser.error(str(error))
    names = [bug.name for bug in LEVELS[options.level]]
    if options.hint not in [None, *names] or (options.step and not options.hint):
        parser.error(f"--hint needs one of this level's bugs: {', '.join(names)}.")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a counterexample may hold any character
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parse(arguments)
    try:
        if options.hint:
            print(report.hints(options.level, BUGS[options.hint], options.step or 1))
            return 0
        return grade(options.level, options.file, options.json)
    except (ChildProcessError, LookupError) as error:
        say(f"\n{error}")
        return 1
    except KeyboardInterrupt:
        say("\nStopped. Nothing was graded.")
        return 130


if __name__ == "__main__":
    sys.exit(main())
