"""Write the textbook yourself, one stage at a time, and let its laws try to break it."""

from __future__ import annotations

import argparse
import contextlib
import json
import re
import shlex
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import report
from .blanks import write_blanks
from .channel import own_line
from .progress import Progress, own_functions, progress_of, sources
from .results import THE_FILE, Result
from .runner import Job, run
from .stages import STAGES, Stage
from .watchdog import time_limit

COMMAND = "python -m examples.exercises.build"
FINISHED = """\
You have written linear regression. Compare your code with tinyreg/textbook, and then write laws
that break ours:
    python -m examples.exercises.grade warmup"""


def start(folder: Path) -> int:
    write_blanks(folder)
    print(f"Wrote a textbook with blanks to {folder}. Write dot, in {folder / STAGES[0].file}.")
    print(f"Then check it:\n    {COMMAND} check {shlex.quote(str(folder))}")
    return 0


def check(folder: Path, by_laws: bool, as_json: bool) -> int:
    """Print how far a textbook has got. The exit status is 0 once every stage passes."""
    progress = progress_of(folder, by_laws)
    if as_json:
        print(json.dumps(progress.fates(), indent=2), flush=True)
        if progress.failure:
            report.say(explained(folder, STAGES[progress.passed], progress.failure))
    else:
        print(board(folder, progress), flush=True)
    return 1 if progress.failure else 0


def board(folder: Path, progress: Progress) -> str:
    """Each stage's fate, the milestones so far, and what stopped the check."""
    fates = enumerate(progress.fates().items(), 1)
    parts = ["\n".join(f"{number:2}  {name:<20}{fate}" for number, (name, fate) in fates)]
    parts.append("\n".join(milestones(folder, progress)))
    if progress.failure:
        parts.append(explained(folder, STAGES[progress.passed], progress.failure))
    else:
        parts.append(FINISHED)
    return "\n\n".join(filter(None, parts))


def milestones(folder: Path, progress: Progress) -> Iterator[str]:
    passed = [stage.name for stage in STAGES[: progress.passed]]
    if not passed:
        return
    for result in run(Job(str(folder.resolve()), time_limit(), "milestones", passed)):
        yield f"Milestone: {result.name}" + ("" if result.status == "passed" else " did not run")
        yield from report.details(result, depth=4)


def explained(folder: Path, stage: Stage, failure: Result) -> str:
    """The law in words, the counterexample, the learner's line and a hint."""
    if failure.name == THE_FILE:
        return "\n".join(["Your textbook cannot be imported.", *report.details(failure, depth=4)])
    place = f"Stage {stage.number}, {stage.name},"
    if failure.status == "not written":
        blank = [line for line in report.details(failure, depth=4) if "your code:" in line]
        task = f"Write {' and '.join(stage.functions)}, in {folder / stage.file}. {stage.task}"
        return "\n".join([f"{place} is not written.", *blank[-1:], _wrapped(task)])
    laws = stage.laws()
    law = failure.name.removeprefix("test_").replace("_", " ")
    headline = f"breaks a law: {law}." if failure.name in laws else "fails a docstring's example."
    if failure.status == "timed out":
        headline = f"did not finish: {law}." if failure.name in laws else "did not finish."
    lines = [f"{place} {headline}", *map(_readable, report.details(failure, depth=4))]
    if not any("your code:" in line for line in lines):
        lines += [f"    {line}" for line in _last_lines(folder, stage)]
    return "\n".join([*lines, _wrapped(f"Hint: {laws.get(failure.name, stage.task)}")])


def _last_lines(folder: Path, stage: Stage) -> Iterator[str]:
    """A wrong answer has no traceback, so show where each of the stage's functions ends."""
    file = folder / stage.file
    for function in own_functions(folder, stage):
        last = function.body[-1]
        number = last.lineno if hasattr(last, "value") else last.end_lineno or last.lineno
        text = file.read_bytes().splitlines()[number - 1].decode(errors="replace")
        yield own_line(file, number, text)


def _readable(line: str) -> str:
    """Fraction(2, 3) as 2/3, and an approximate number without its tolerance."""
    line = re.sub(r"Fraction\((-?\d+), 1\)", r"\1", line)
    line = re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", line)
    line = re.sub(r"(expected: +)approx\((.*)\)", r"\1\2", line)
    return re.sub(r" ± [\d.e+-]+", "", line)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 96, break_long_words=False, break_on_hyphens=False)


def watch(folder: Path, by_laws: bool, as_json: bool) -> int:
    """Check now, and again whenever a file is saved, until Ctrl-C."""
    checked = None
    while True:
        with contextlib.suppress(FileNotFoundError):  # an editor may replace a file as it saves
            saved = [(file, file.stat().st_mtime_ns) for file in sources(folder)]
            if saved != checked:
                check(folder, by_laws, as_json)
                report.say("\nWatching for the next save. Ctrl-C stops.\n")
                checked = saved
        time.sleep(0.2)


def mark(folders: Sequence[Path], by_laws: bool) -> int:
    """Print a CSV row for each folder."""
    statuses = []

    def row(folder: Path) -> list[object]:
        progress = progress_of(folder, by_laws)
        statuses.append(1 if progress.failure else 0)
        if progress.failure:
            report.say(f"{folder}: {explained(folder, STAGES[progress.passed], progress.failure)}")
        judge = "laws" if by_laws else "doctests"
        return [folder, progress.passed, len(STAGES), judge, *progress.fates().values()]

    header = ["submission", "passed", "stages", "checked by", *(stage.name for stage in STAGES)]
    report.print_csv(header, map(row, folders))
    return max(statuses)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser("start", help="write a copy of the textbook, with blanks")
    starter.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    checker = commands.add_parser("check", help="run the stages, up to the first that fails")
    checker.add_argument("folders", metavar="FOLDER", type=Path, nargs="+", help="several give CSV")
    checker.add_argument("--watch", action="store_true", help="check again on every save")
    output = checker.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print each stage's fate as JSON")
    output.add_argument("--csv", action="store_true", help="print CSV, even for one folder")
    options = parser.parse_args(arguments)
    if options.command == "check":
        options.csv = options.csv or len(options.folders) > 1
        if options.csv and (options.json or options.watch):
            checker.error("--json and --watch take one folder, and no --csv.")
        if not options.csv and not options.folders[0].is_dir():
            checker.error(f"there is no folder {options.folders[0]}. Make it with {COMMAND} start.")
    return options


def carry_out(options: argparse.Namespace) -> int:
    if options.command == "start":
        return start(options.folder)
    report.require_processes()
    missing = report.missing_packages()
    if missing:
        report.say(f"Only the docstrings' examples are checked, and not the laws.\n{missing}\n")
    if options.csv:
        return mark(options.folders, by_laws=not missing)
    once_or_again = watch if options.watch else check
    return once_or_again(options.folders[0], by_laws=not missing, as_json=options.json)


def main(arguments: Sequence[str] | None = None) -> int:
    return report.exit_status(lambda: carry_out(parse(arguments)))


if __name__ == "__main__":
    sys.exit(main())
