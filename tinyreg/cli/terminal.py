"""Opening a command's file, and showing that the command is still at work."""

import math
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import printable
from ..io import scan_csv

READING = "encoding", "separator", "decimal", "header", "missing", "categories", "dates", "totals"


def tell(message: str) -> None:
    """Write to standard error."""
    print("tinyreg:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class Progress:
    """One line on standard error, which is rewritten in place. It is shown only on a terminal."""

    def __init__(self) -> None:
        self.visible = sys.stderr.isatty()
        self.shown, self.shown_at = "", -math.inf

    def show(self, text: str) -> None:
        """Replace the line."""
        if self.visible and text != self.shown:
            print(f"\r{' ' * len(self.shown)}\r{text}", end="", file=sys.stderr, flush=True)
        self.shown, self.shown_at = text, time.monotonic()

    def on_line(self, line: int) -> None:
        """Show how far a pass through a file has come."""
        self._now_and_then(f"reading line {line:,}")

    def on_step(self, step: int, theta: object, loss: float) -> None:
        """Show how far descent has come."""
        self._now_and_then(f"step {step:,}, loss {loss:.6g}")

    def _now_and_then(self, text: str) -> None:
        if time.monotonic() > self.shown_at + 0.1:
            self.show(text)


@contextmanager
def opened(options: Namespace) -> Iterator[tuple[Any, Progress]]:
    """The scan of the command's FILE, and a line of progress that is erased at the end."""
    file = sys.stdin.buffer if options.file == "-" else options.file
    scan = scan_csv(file, **{name: getattr(options, name) for name in READING})
    progress = Progress()
    scan.file.on_read = progress.on_line
    try:
        yield scan, progress
    finally:
        progress.show("")
