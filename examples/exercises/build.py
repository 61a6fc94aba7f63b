"""Write the textbook yourself, one stage at a time, and let its laws try to break it."""

from __future__ import annotations

import argparse
import contextlib
import json
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import report
from .blanks import write_blanks
from .handout import write_handout
from .jobs import Job
from .progress import Progress, fates, progress_of, with_fate
from .report import BUILD
from .results import THE_FILE
from .runner import run
from .source import sources
from .stages import NAMED, STAGES
from .submissions import expanded, may_be_several, textbook_in
from .watchdog import time_limit

FINISHED = """\
You have written linear regression. Compare your code with tinyreg/textbook, and then write laws
that break ours:
    python -m examples.exercises.grade warmup"""


def start(folder: Path) -> int:
    added = write_blanks(folder)
    if {"__init__.py", STAGES[0].file} <= set(added):
        print(f"Wrote a textbook with blanks to {folder}. Write dot, in {folder / STAGES[0].file}.")
    else:
        print(f"Added {', '.join(added) or 'nothing'} to {folder}. Your own work is as it was.")
    print(f"To check it:{report.to_run('check', folder)}")
    return 0


def handout(folder: Path) -> int:
    write_handout(folder)
    print(f"Wrote an assignment to {folder}. Its README.md has the instructions.")
    return 0


def best_task() -> str:
    """What this Python can judge by: the laws, or else the examples."""
    missing = report.missing_packages()
    if missing:
        report.say(f"Only some examples are checked, and not the laws.\n{missing}\n")
    return "examples" if missing else "laws"


def check(folder: Path, task: str, as_json: bool) -> int:
    """Print how far a textbook has got. The exit status is 0 once every stage passes."""
    progress = progress_of(folder, task)
    stopped = with_fate("failed", progress) or with_fate("not written", progress)
    advice = stopped[0].text() if stopped else FINISHED
    if as_json:
        print(json.dumps(fates(progress), indent=2), flush=True)
        if stopped:
            report.say(advice)
    else:
        rows = enumerate(fates(progress).items(), 1)
        board = "\n".join(f"{number:2}  {name:<21}{fate}" for number, (name, fate) in rows)
        parts = [board, "\n".join(milestones(folder, progress)), advice]
        print("\n\n".join(filter(None, parts)), flush=True)
    return 1 if stopped else 0


def milestones(folder: Path, progress: Progress) -> Iterator[str]:
    """The milestones of the stages that pass, except those that need a blank."""
    earned = [verdict.stage for verdict in with_fate("passed", progress)]
    job = Job(str(folder.resolve()), time_limit(), "milestones", earned)
    for result in run(job) if earned else ():
        if result.status != "not written":
            failed = "" if result.status == "passed" else " did not run"
            yield f"Milestone: {result.name}{failed}"
            yield from report.details(result, depth=4)


def watch(folder: Path, task: str, as_json: bool) -> int:
    """Check now, and again whenever a file is saved, until Ctrl-C."""
    checked = None
    while True:
        with contextlib.suppress(FileNotFoundError):  # an editor may replace a file as it saves
            saved = [(file, file.stat().st_mtime_ns) for file in sources(folder)]
            if saved != checked:
                check(folder, task, as_json)
                report.say("\nWatching for the next save. Ctrl-C stops.\n")
                checked = saved
        time.sleep(0.2)


def mark(folders: Sequence[Path], task: str) -> int:
    """Print a CSV row for each folder. Each stage is marked on its own."""
    header = ["submission", "passed", "stages", "checked by", *NAMED, "problem"]
    return report.print_csv(header, (row_for(folder, task) for folder in folders))


def row_for(folder: Path, task: str) -> report.Row:
    marks, problem = marks_of(folder, task)
    cells = [folder, marks.count("passed"), len(STAGES), task, *marks, problem]
    return cells, 0 if set(marks) == {"passed"} else 1


def marks_of(folder: Path, task: str) -> tuple[list[str], str]:
    """The fate of each stage; and if nothing can run, the reason."""
    try:
        textbook = textbook_in(folder)
    except (LookupError, OSError) as error:
        report.say(str(error))
        return ["waiting"] * len(STAGES), str(error)
    progress = progress_of(textbook, task, to_the_end=True)
    for verdict in with_fate("failed", progress):
        report.say(f"{folder}: {verdict.text()}")
    problem = progress[THE_FILE].text() if THE_FILE in progress else ""
    return list(fates(progress).values()), " ".join(problem.split())


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=BUILD, description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser("start", help="write a copy of the textbook, with blanks")
    starter.add_argument("folder", metavar="FOLDER", type=Path, help="new, or an earlier copy")
    writer = commands.add_parser("handout", help="write an assignment that stands alone")
    writer.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    checker = commands.add_parser("check", help="run the stages, up to the first that fails")
    checker.add_argument("folders", metavar="FOLDER", nargs="+", help="several give CSV")
    checker.add_argument("--watch", action="store_true", help="check again on every save")
    output = checker.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print each stage's fate as JSON")
    output.add_argument("--csv", action="store_true", help="print CSV, even for one folder")
    options = parser.parse_args(arguments)
    if options.command == "check":
        options.csv |= may_be_several(options.folders)
        try:
            options.folders = [Path(name) for name in expanded(options.folders)]
        except ValueError as error:
            checker.error(str(error))
        if options.csv and (options.json or options.watch):
            checker.error("--json and --watch take one folder, and no --csv.")
        if not options.csv and not options.folders[0].is_dir():
            checker.error(f"there is no folder {options.folders[0]}. Make it with {BUILD} start.")
    return options


def carry_out(options: argparse.Namespace) -> int:
    if options.command != "check":
        return (start if options.command == "start" else handout)(options.folder)
    task = best_task()
    if options.csv:
        return mark(options.folders, task)
    once_or_again = watch if options.watch else check
    return once_or_again(textbook_in(options.folders[0]), task, options.json)


def main(arguments: Sequence[str] | None = None) -> int:
    return report.exit_status(lambda: carry_out(parse(arguments)))


if __name__ == "__main__":
    sys.exit(main())
