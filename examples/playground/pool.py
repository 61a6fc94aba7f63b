"""Worker processes for the server, so that an endless loop holds up only the view that ran it.

>>> from contextlib import closing
>>> from examples.playground.textbooks import OURS
>>> with closing(Pool(OURS)) as pool:
...     json.loads(pool.answer({"ask": "source"}))["folder"]
'textbook'
"""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Semaphore

from .checks import Json
from .data import ROOT
from .errors import located

SECONDS = 5  # the longest honest answer takes a fraction of one
MAX_WORKERS = 8  # each view has one request under way, and so has the source


class Worker:
    """One process of worker.py."""

    def __init__(self, folder: Path, seconds: float) -> None:
        command = [sys.executable, "-m", f"{__package__}.worker", str(folder), str(seconds)]
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, cwd=ROOT)

    def ask(self, request: Json) -> bytes:
        """A line of JSON, or else all that the process wrote before it ended."""
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):  # it has ended already
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        line: bytes = self.process.stdout.readline()
        return line if line.startswith(b"{") else line + self.process.stdout.read()

    def close(self) -> None:
        """End the process."""
        self.process.kill()
        self.process.communicate()


class Pool:
    """Gives each request to an idle worker, or to a new one."""

    def __init__(self, folder: Path, seconds: float = SECONDS) -> None:
        self.folder, self.seconds = folder.resolve(), seconds
        self.idle: list[Worker] = []
        self.room = Semaphore(MAX_WORKERS)

    def answer(self, request: Json) -> bytes:
        """The answer, as JSON."""
        with self.room:
            worker = self._take()
            output = worker.ask(request)
            if output.startswith(b"{"):
                self.idle.append(worker)
                return output
            worker.close()
        return json.dumps({"problem": {**self._why_it_ended(output), "crash": True}}).encode()

    def close(self) -> None:
        """End the idle workers. A busy one ends by itself, within its time limit."""
        while self.idle:
            self.idle.pop().close()

    def _take(self) -> Worker:
        try:
            return self.idle.pop()
        except IndexError:
            return Worker(self.folder, self.seconds)

    def _why_it_ended(self, output: bytes) -> Json:
        if not output.startswith(b"Timeout"):
            return {"text": "Python ended before it answered. The terminal may say why."}
        # The traceback has the innermost call first, and escapes what is not ASCII.
        frames = re.findall(r'File "(.*)", line (\d+) in (.*)', output.decode("ascii", "replace"))
        escaped = Path(str(self.folder).encode("ascii", "backslashreplace").decode())
        places = [(path, int(line), name.strip()) for path, line, name in reversed(frames)]
        what = f"was still running after {self.seconds:g} seconds. Look for an endless loop"
        return located(escaped, places, what)  # the outermost, which is the same every time
