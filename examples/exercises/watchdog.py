"""Stopping an endless loop, on any system: a second thread ends the whole process.

It counts processor time, not time on the clock, so a busy machine costs a property nothing.
"""

from __future__ import annotations

import faulthandler
import math
import os
import threading
import time
from collections.abc import Callable

CUT_SHORT = 1  # the exit status; faulthandler uses the same


def time_limit() -> float:
    """The processor seconds that one property may use: 10, or more on a slow machine."""
    start = time.process_time()
    sum(i * i for i in range(200_000))  # about a hundredth of a second
    return max(10.0, 500 * (time.process_time() - start))


class Watchdog:
    """Ends this process when its allowance runs out."""

    def __init__(self, last_words: Callable[[], None]) -> None:
        self.deadline = math.inf
        self.last_words = last_words
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        """Start a new allowance of processor time."""
        self.deadline = time.process_time() + seconds
        # Our thread misses code that sleeps, or that never lets another thread run. This does not.
        faulthandler.dump_traceback_later(10 + 3 * seconds, exit=True, file=2)

    def _watch(self) -> None:
        while time.process_time() < self.deadline:
            time.sleep(0.05)
        try:
            self.last_words()
        finally:
            os._exit(CUT_SHORT)
