"""What both commands share in speaking to a learner: failures, CSV rows, and ways to stop."""

from __future__ import annotations

import csv
import io
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec

from .results import Result

TOO_SLOW = "Look for an endless loop, or for a call to exit."
NO_PROCESSES = (
    "This runs your code in other processes, and Python in a browser (Pyodide) cannot start "
    "them. Run it with Python on a computer."
)


def say(text: str, end: str = "\n") -> None:
    """Progress and problems go to standard error, which leaves standard output to the score."""
    print(text, end=end, file=sys.stderr, flush=True)


def details(result: Result, depth: int) -> list[str]:
    """A failure's counterexample, line and error, indented."""
    parts = [*result.details, TOO_SLOW] if result.status == "timed out" else result.details
    lines = [line for part in parts for line in part.splitlines()]
    return [" " * depth + (line if len(line) <= 400 else line[:397] + "...") for line in lines]


def missing_packages() -> str | None:
    """What must be installed before properties can run, if anything."""
    missing = [name for name in ("hypothesis", "pytest") if not find_spec(name)]
    if not missing:
        return None
    return (
        f"Properties need {' and '.join(missing)}. To install what is missing:\n"
        f"    {sys.executable} -m pip install {' '.join(missing)}"
    )


def require_processes() -> None:
    if sys.platform in ("emscripten", "wasi"):
        raise ChildProcessError(NO_PROCESSES)


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """One row for each submission, as soon as it is marked."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow(map(_as_text, row))
        sys.stdout.flush()


def _as_text(cell: object) -> str:
    """A spreadsheet would run a cell that begins like a formula, and learners name their files."""
    text = str(cell)
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def exit_status(command: Callable[[], int]) -> int:
    """Run a command, and end with a message where Python would print a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a counterexample may hold any character
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return command()
    except (LookupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("\nStopped.")
        return 130
