"""Running a trial where no process can be started, as in a browser. It needs Python 3.12.

A subprocess has fresh modules, prints nowhere, and can be killed. Here we hide our own modules
during the trial, and `sys.monitoring` lets us raise an exception inside an endless loop.
A loop inside C, or a call that sleeps, cannot be stopped.
"""

from __future__ import annotations

import io
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import invalidate_caches
from importlib.util import cache_from_source
from itertools import count
from pathlib import Path
from traceback import walk_stack
from types import CodeType
from typing import Any

from .channel import Channel
from .imports import PACKAGE
from .jobs import ENVIRONMENT, Job
from .source import ROOT
from .trial import carry_out
from .watchdog import Timer

# A trial imports these afresh, with the modules inside them.
FRESH = ("tinyreg", "tests", PACKAGE, "model", "lender", f"{__package__}.milestones")
LIBRARY = f"{ROOT / 'tinyreg'}{os.sep}"
MONITORING: Any = getattr(sys, "monitoring", None)  # None before Python 3.12
TOOL = 4  # our number in sys.monitoring. Python reserves 0, 1, 2 and 5 for other kinds of tool
MAX_DEPTH = 250  # nested calls. Many more would overflow a browser's stack, and end Python
EVENTS_PER_LOOK = 50  # to look at the clock and the stack is slow


class CutShort(KeyboardInterrupt):
    """Ends a trial. Like Ctrl-C, it passes through pytest, Hypothesis and `except Exception`."""


class Report(io.StringIO):
    """Keeps what a trial reports. It shows progress too: at most one dot a second."""

    def __init__(self) -> None:
        super().__init__()
        self.screen, self.last_dot = sys.stderr, time.monotonic()
        self.ended = self.dotted = False

    def write(self, line: str) -> int:
        if self.ended:  # a process that has been killed reports nothing more
            raise CutShort
        if time.monotonic() > self.last_dot + 1:
            print(".", end="", file=self.screen, flush=True)
            self.last_dot, self.dotted = time.monotonic(), True
        return super().write(line)


def trial(job: Job) -> tuple[str, bool]:
    """All that one trial reported, and whether it was cut short."""
    work, report = Path(job.learners), Report()
    folder = work if work.is_dir() else work.parent
    channel = Channel(job, report, Timer)
    watch = _watch(folder, channel.timer, report)
    with suppress(CutShort), _fresh_modules(folder), _own_settings(folder), _monitoring(watch):
        carry_out(job, channel)
    if report.dotted and not job.edits:  # the grader ends its own row of dots, one for each bug
        print(file=report.screen)
    return report.getvalue(), report.ended


@contextmanager
def _fresh_modules(folder: Path) -> Iterator[None]:
    """Hide the modules that a trial changes. Afterwards, forget the trial's, and put ours back."""

    def is_fresh(name: str) -> bool:
        return any(f"{name}.".startswith(f"{package}.") for package in FRESH)

    def is_learners(module: object) -> bool:
        return os.path.dirname(getattr(module, "__dict__", {}).get("__file__") or "") == str(folder)

    def take_out() -> dict[str, Any]:
        modules = list(sys.modules.items())
        return {n: sys.modules.pop(n) for n, m in modules if is_fresh(n) or is_learners(m)}

    ours = take_out()
    invalidate_caches()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(ours)


@cache
def _cache() -> tempfile.TemporaryDirectory[str]:
    """A folder for what Python and Hypothesis would otherwise leave among the learner's files."""
    return tempfile.TemporaryDirectory()


@contextmanager
def _own_settings(folder: Path) -> Iterator[None]:
    """Give the trial its own streams, paths and environment, and leave `random` as it was."""
    settings = {
        **{stream: io.StringIO() for stream in ("stdin", "stdout", "stderr")},
        "path": [str(ROOT), *sys.path],
        "meta_path": list(sys.meta_path),
        "dont_write_bytecode": False,  # to compile tinyreg again would be most of a trial's work
        "pycache_prefix": _cache().name,
    }
    with ExitStack() as undo:
        undo.callback(vars(sys).update, {name: getattr(sys, name) for name in settings})
        undo.callback(os.environ.update, dict(os.environ))
        undo.callback(os.environ.clear)
        undo.callback(random.setstate, random.getstate())
        vars(sys).update(settings)
        os.environ.update(ENVIRONMENT, HYPOTHESIS_STORAGE_DIRECTORY=_cache().name)
        # Bytecode would hide an edit of the same length, made within the same second.
        for file in Path(cache_from_source(str(folder / "any.py"))).parent.glob("*.pyc"):
            file.unlink()
        yield


def _watch(folder: Path, timer: Timer, report: Report) -> Callable[..., object]:
    """A function that looks at the clock and the stack, as the learner's code and tinyreg run."""
    events = count()
    deepest = len(list(walk_stack(sys._getframe()))) + MAX_DEPTH

    @cache
    def is_watched(file: str) -> bool:
        return os.path.dirname(file) == str(folder) or file.startswith(LIBRARY)

    def on_event(code: CodeType, *offsets: int) -> object:
        if not is_watched(code.co_filename):
            return MONITORING.DISABLE  # Python then never calls us from that place again
        if report.ended:  # the learner's code may have caught the first exception
            raise CutShort
        if next(events) % EVENTS_PER_LOOK == 0:
            look()
        return None

    def look() -> None:
        if stack := timer.stuck(sys._getframe(2)):
            timer.last_words(stack)
            report.ended = True
            raise CutShort
        with suppress(ValueError):  # which says that the stack is not so deep
            sys._getframe(deepest)
            raise RecursionError("maximum recursion depth exceeded")

    return on_event


@contextmanager
def _monitoring(on_event: Callable[..., object]) -> Iterator[None]:
    """Within this block, Python calls on_event whenever a function starts or a loop repeats."""
    MONITORING.use_tool_id(TOOL, "tinyreg")
    try:
        for event in (MONITORING.events.PY_START, MONITORING.events.JUMP):
            MONITORING.register_callback(TOOL, event, on_event)
        MONITORING.restart_events()
        MONITORING.set_events(TOOL, MONITORING.events.PY_START | MONITORING.events.JUMP)
        yield
    finally:
        MONITORING.set_events(TOOL, 0)
        MONITORING.free_tool_id(TOOL)
