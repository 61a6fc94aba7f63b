"""The exercises in a notebook: in any Jupyter, and in a browser with nothing installed.

start("mine")       writes a textbook with blanks, or adds the files that it lacks
check("mine")       checks a textbook, as `build check` does
grade("warmup")     grades a level or a file, as `grade` does
hand_in("mine")     writes a zip of a folder, to download
"""

from __future__ import annotations

import base64
import html
import io
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from . import build, report, scoreboard
from . import grade as grader
from .bugs import LEVELS
from .submissions import textbook_in

# Advice to run a command, which a notebook shows as a call.
TO_GRADE = re.compile(rf"{scoreboard.COMMAND} (\w+)((?: --\w+ \d+)*)")
TO_BUILD = re.compile(rf"( *){report.BUILD} (start|check) (.+)")


class Download(NamedTuple):
    """A file, which a notebook shows as a link."""

    file: Path

    def _repr_html_(self) -> str:
        name, content = html.escape(self.file.name), base64.b64encode(self.file.read_bytes())
        address = f"data:application/zip;base64,{content.decode()}"
        return f'<a download="{name}" href="{address}">Download {name}</a>'


class Cell(io.StringIO):
    """Passes text on to the cell's output, with each command spelt as a call."""

    def __init__(self) -> None:
        super().__init__()
        self.output = sys.stdout

    def write(self, text: str) -> int:
        with_calls = TO_BUILD.sub(_call_to_build, TO_GRADE.sub(_call_to_grade, text))
        print(with_calls, end="", file=self.output, flush=True)
        return len(text)


def start(folder: str | Path) -> None:
    """Write a textbook with blanks, or add the files that an earlier copy lacks."""
    _show(lambda: build.start(Path(folder)))


def check(folder: str | Path) -> None:
    """Print how far a textbook has got, and its first failure, or else its first blank."""
    _show(lambda: build.check(textbook_in(Path(folder)), build.best_task(), as_json=False))


def grade(target: str | Path, hint: int | str | None = None, step: int | None = None) -> None:
    """Print the score of a file, or a hint for one bug. `step` is how many hints, up to 3.

    A level's name, such as warmup, means warmup.py in the current folder, or else our starter.
    """

    def command() -> int:
        is_here = target in LEVELS and Path(f"{target}.py").is_file()
        level, file = grader.locate(f"{target}.py" if is_here else str(target))
        if hint is None and step is None:
            return grader.grade(level, file, as_json=False, by_property=False)
        if step not in (None, 1, 2, 3):
            raise ValueError("step must be 1, 2 or 3.")
        print(scoreboard.hints(level, grader.bug_called(level, str(hint)), step or 1))
        return 0

    _show(command)


def hand_in(folder: str | Path) -> Download | None:
    """Write a zip of a folder into the current one, in place of any earlier zip of that name."""
    folder = Path(folder).resolve()
    if not folder.is_dir():
        print(f"There is no folder {folder}.")
        return None
    archive = Path(f"{folder.name}.zip")
    files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    names = [file.relative_to(folder) for file in files if file != archive.resolve()]
    names = [n for n in names if not any(part.startswith((".", "__pycache__")) for part in n.parts)]
    content = io.BytesIO()  # so that an error leaves the earlier zip as it was
    with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for name in names:
            zipped.write(folder / name, folder.name / name)
    archive.write_bytes(content.getvalue())
    print(f"Wrote {archive}, with {len(names)} files as they were last saved.")
    return Download(archive.resolve())


def _show(command: Callable[[], int]) -> None:
    """Run a command. A mistake in its arguments gets a sentence, and not a traceback."""
    cell = Cell()
    with redirect_stdout(cell), redirect_stderr(cell):  # Jupyter would draw progress on red
        try:
            report.exit_status(command)
        except ValueError as error:
            print(error)


def _call_to_grade(command: re.Match[str]) -> str:
    options = re.sub(r" --(\w+) ", r", \1=", command[2])
    return f'grade("{command[1]}"{options})'


def _call_to_build(command: re.Match[str]) -> str:
    """With its import, since a notebook may have imported only the call that gave the advice."""
    indent, verb, quoted = command.groups()
    folder = quoted.strip('"') if report.ON_WINDOWS else shlex.split(quoted)[0]
    return f"{indent}from {__name__} import {verb}\n{indent}{verb}({folder!r})"
