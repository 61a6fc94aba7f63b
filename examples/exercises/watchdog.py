"""Stopping an endless loop, on any system: a second thread ends the whole process.

It counts processor time, not time on the clock, so a busy machine costs a property nothing.
A handout has a copy of this file.
"""

from __future__ import annotations

import faulthandler
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from traceback import StackSummary, walk_stack
from types import FrameType

CUT_SHORT = 1  # the exit status; faulthandler uses the same
SECOND_LOOK = 0.2  # seconds after the first


def time_limit() -> float:
    """The processor seconds that one property may use: 10, or more on a slow machine."""
    start = time.process_time()
    sum(i * i for i in range(200_000))  # about a hundredth of a second
    return max(10.0, 500 * (time.process_time() - start))


class Timer:
    """Keeps an allowance of processor time, and finds the calls that have used it up."""

    def __init__(self, last_words: Callable[[StackSummary], None]) -> None:
        self.last_words = last_words
        self.deadline = math.inf
        self.seen: set[FrameType] = set()

    def allow(self, seconds: float) -> None:
        """Start a new allowance."""
        self.deadline = time.process_time() + seconds
        self.seen = set()

    def stuck(self, frame: FrameType) -> StackSummary | None:
        """Once the time is up, the calls that do not return, the outermost first.

        A loop calls other functions, which are not at fault. So we look at the stack twice, and
        keep the calls that were there both times.
        """
        if time.process_time() < self.deadline:
            return None
        stack = [(f, line or f.f_code.co_firstlineno) for f, line in walk_stack(frame)]
        if self.seen:
            return StackSummary.extract((f, line) for f, line in reversed(stack) if f in self.seen)
        self.seen = {f for f, _ in stack}
        self.deadline = time.process_time() + SECOND_LOOK
        return None


class Watchdog(Timer):
    """Ends this process when its allowance runs out."""

    def __init__(self, last_words: Callable[[StackSummary], None]) -> None:
        super().__init__(last_words)
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        super().allow(seconds)
        # Our thread misses code that sleeps, or that never lets another thread run. This does not.
        faulthandler.dump_traceback_later(10 + 3 * seconds, exit=True, file=2)

    def rest(self) -> None:
        """Allow any time, until the next allowance."""
        self.deadline = math.inf
        faulthandler.cancel_dump_traceback_later()

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        stack = None
        while not stack:
            time.sleep(0.05)
            frame = sys._current_frames().get(main)  # there is none while Python is ending
            stack = self.stuck(frame) if frame else None
        try:
            self.last_words(stack)
        finally:
            os._exit(CUT_SHORT)
