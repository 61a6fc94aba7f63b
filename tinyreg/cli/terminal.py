"""Opening a command's file, and showing that the command is still at work."""

from __future__ import annotations

import math
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from ..io.csv.options import Options
from ..io.csv.table import Table, open_table


class Progress:
    """One line on standard error, rewritten in place. Only a terminal is shown it."""

    def __init__(self) -> None:
        self.visible = sys.stderr.isatty()
        self.shown, self.shown_at = "", -math.inf

    def show(self, text: str) -> None:
        """Replace the line."""
        if self.visible and text != self.shown:
            print(f"\r{' ' * len(self.shown)}\r{text}", end="", file=sys.stderr, flush=True)
        self.shown, self.shown_at = text, time.monotonic()

    def on_line(self, line: int) -> None:
        """Follow a pass through a file."""
        self._now_and_then(f"reading line {line:,}")

    def on_step(self, step: int, theta: object, loss: float) -> None:
        """Follow descent."""
        self._now_and_then(f"step {step:,}, loss {loss:.6g}")

    def _now_and_then(self, text: str) -> None:
        if time.monotonic() > self.shown_at + 0.1:
            self.show(text)


@contextmanager
def opened(options: Namespace) -> Iterator[tuple[Table, Progress]]:
    """The command's FILE, and a line of progress that is wiped at the end."""
    piped, progress = options.file == "-", Progress()
    name = "standard input" if piped else options.file
    reading = Options(*(getattr(options, field) for field in Options._fields))
    with open(0 if piped else options.file, "rb", closefd=not piped) as source:
        try:
            with open_table(source, name, reading) as table:
                table.on_line = progress.on_line
                yield table, progress
        finally:
            progress.show("")
