"""What both commands share in speaking to a learner: failures, CSV rows, and ways to stop."""

from __future__ import annotations

import csv
import io
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec

from .results import Result

ON_WINDOWS = sys.platform == "win32"
BUILD = "python -m examples.exercises.build"
TOO_SLOW = "Look for an endless loop, or for a call to exit."
Row = tuple[Sequence[object], int]  # one submission's cells, and its exit status


def say(text: str, end: str = "\n") -> None:
    """Progress and problems go to standard error, which leaves standard output to the score."""
    print(text, end=end, file=sys.stderr, flush=True)


def details(result: Result, depth: int) -> list[str]:
    """A failure's counterexample, line and error, indented."""
    parts = [*dict.fromkeys(map(str, result.places)), *result.details]
    return indented([*parts, TOO_SLOW] if result.status == "timed out" else parts, depth)


def indented(parts: Iterable[str], depth: int) -> list[str]:
    """The lines of these texts, each cut to a length that can be read."""
    lines = [line for part in parts for line in part.splitlines()]
    return [" " * depth + (line if len(line) <= 400 else line[:397] + "...") for line in lines]


def quoted(path: object) -> str:
    """A path, as it must be typed in this system's shell."""
    text = str(path)
    if not ON_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'


def to_run(verb: str, folder: object) -> str:
    """A command of the build track, on a line of its own. A notebook shows it as a call."""
    return f"\n    {BUILD} {verb} {quoted(folder)}"


def missing_packages() -> str | None:
    """What must be installed before properties can run, if anything."""
    missing = [name for name in ("hypothesis", "pytest") if not find_spec(name)]
    if not missing:
        return None
    return (
        f"Properties need {' and '.join(missing)}. To install what is missing:\n"
        f"    {quoted(sys.executable)} -m pip install {' '.join(missing)}"
    )


def print_csv(header: Sequence[str], rows: Iterable[Row]) -> int:
    """One row for each submission, as soon as it is marked. Gives the worst exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # Excel on Windows reads a file as UTF-8 only if it begins with a byte-order mark.
        encoding = "utf-8-sig" if ON_WINDOWS else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    worst = 0
    for cells, status in rows:
        writer.writerow(map(_as_text, cells))
        sys.stdout.flush()
        worst = max(worst, status)
    return worst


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
