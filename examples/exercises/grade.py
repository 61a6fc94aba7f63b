"""Plant bugs in tinyreg, one at a time, and see which of them your properties catch."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from . import report, scoreboard
from .bugs import LEVELS
from .marking import mark, require_tools
from .plant import Bug
from .results import fate_of
from .submissions import expanded, may_be_several

STARTERS = Path(__file__).with_name("starters").resolve()
LEVEL_NAMES = ", ".join(LEVELS)


def locate(target: str) -> tuple[str, Path]:
    """The level and the file that a level's name, or a path, stands for."""
    file = STARTERS / f"{target}.py" if target in LEVELS else Path(target)
    if not file.is_file():
        raise ValueError(f"{target} is neither a level nor a file. The levels are {LEVEL_NAMES}.")
    levels = [level for level in LEVELS if level in file.stem.lower()]
    if len(levels) > 1 and "composite" in levels:  # then it only says what kind of strategy
        levels.remove("composite")
    if len(levels) != 1 or file.suffix != ".py":
        raise ValueError(
            f"cannot tell the level of {file.name}. Give it a name such as my_matrix.py, "
            f"which ends in .py and holds exactly one of {LEVEL_NAMES}."
        )
    return levels[0], file


def bug_called(level: str, number_or_name: str | None) -> Bug:
    for number, bug in enumerate(LEVELS[level], 1):
        if number_or_name in (str(number), bug.name):
            return bug
    raise ValueError(f"A hint needs the number of a bug, from 1 to {len(LEVELS[level])}.")


def grade(level: str, file: Path, as_json: bool, by_property: bool) -> int:
    """Print the score. The exit status is 1 if the file has a problem, whatever the score."""
    marks = mark(level, file, thorough=by_property)
    fates = marks.fates()
    if as_json:
        print(json.dumps({name: fate_of(result) for name, result in fates.items()}, indent=2))
    elif not marks.sound:
        print(f"Score: 0 of {len(fates)} bugs on level {level}. Mend that, and grade again.")
    else:
        print(scoreboard.scoreboard(level, fates))
        if by_property:
            print("\n" + scoreboard.by_property(marks.sound, marks.results))
    return 1 if marks.problems else 0


def grade_several(targets: Sequence[str]) -> int:
    """Print a CSV row for each file. One that cannot be graded does not stop the others."""
    require_tools()
    header = ["submission", "level", "score", "bugs", "by example", "problems", "problem"]
    return report.print_csv(header, map(row_for, targets))


def row_for(target: str) -> report.Row:
    try:
        level, file = locate(target)
    except ValueError as error:
        report.say(str(error))
        return [target, "", 0, "", 0, 1, error], 1
    marks = mark(level, file)
    fates = marks.fates()
    by_example = list(map(fate_of, fates.values())).count("by example")
    counts = [scoreboard.score(fates), len(fates), by_example, len(marks.problems)]
    problem = "" if marks.sound else marks.problems[0].splitlines()[0]
    return [target, level, *counts, problem], 1 if marks.problems else 0


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """The options, with the level, the file and the bug that they name."""
    parser = argparse.ArgumentParser(prog=scoreboard.COMMAND, description=__doc__)
    targets = f"a file, or one of {LEVEL_NAMES}; several give CSV"
    parser.add_argument("targets", metavar="LEVEL_OR_FILE", nargs="+", help=targets)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print each bug's fate as JSON")
    output.add_argument("--csv", action="store_true", help="print CSV, even for one file")
    table = "also show which property catches which bug; this takes longer"
    output.add_argument("--by-property", action="store_true", help=table)
    output.add_argument("--hint", metavar="BUG", help="print a hint for a bug's number or name")
    parser.add_argument("--step", type=int, choices=(1, 2, 3), help="how many hints to print")
    options = parser.parse_args(arguments)
    options.csv |= may_be_several(options.targets)
    hinting = options.hint is not None or options.step
    if options.csv and (options.json or options.by_property or hinting):
        parser.error("--json, --by-property and --hint take one level or file, and no --csv.")
    try:
        options.targets = expanded(options.targets)
        if not options.csv:
            options.level, options.file = locate(options.targets[0])
        options.bug = bug_called(options.level, options.hint) if hinting else None
    except ValueError as error:
        parser.error(str(error))
    return options


def carry_out(options: argparse.Namespace) -> int:
    if options.bug:
        print(scoreboard.hints(options.level, options.bug, options.step or 1))
        return 0
    if options.csv:
        return grade_several(options.targets)
    return grade(options.level, options.file, options.json, options.by_property)


def main(arguments: Sequence[str] | None = None) -> int:
    return report.exit_status(lambda: carry_out(parse(arguments)))


if __name__ == "__main__":
    sys.exit(main())
