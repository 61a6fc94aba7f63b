"""A handout's pytest keeps to the marker's rules: a time limit, and a limit on what is imported."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from traceback import StackSummary

import pytest

from .imports import PACKAGE, only_the_standard_library
from .watchdog import Watchdog, time_limit


class Rules:
    """A pytest plugin that ends an endless loop, and says where it is."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.seconds = folder, time_limit()
        self.watchdog = Watchdog(self.say_where)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        with self.timed():  # this imports the textbook
            return (yield)

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        """Each input has its own allowance, since Hypothesis may try many as it shrinks one."""
        if law := getattr(getattr(item, "obj", None), "hypothesis", None):
            law.inner_test = self.watched(law.inner_test)

    def pytest_enter_pdb(self) -> None:
        self.watchdog.rest()

    def watched(self, law: Callable[..., None]) -> Callable[..., None]:
        @wraps(law)
        def watched_law(*args: object, **drawn: object) -> None:
            __tracebackhide__ = True  # pytest then leaves this call out of its report
            with self.timed():
                law(*args, **drawn)

        return watched_law

    @contextmanager
    def timed(self) -> Iterator[None]:
        self.watchdog.allow(self.seconds)
        try:
            yield
        finally:
            self.watchdog.rest()

    def say_where(self, stack: StackSummary) -> None:
        lines = ["", f"Still running after {self.seconds:.0f} seconds. Look for an endless loop."]
        for frame in stack:
            file = Path(frame.filename)
            if file.parent == self.folder / PACKAGE or file.match("laws/test_*"):
                lines.append(
                    f"    {file.parent.name}/{file.name}, line {frame.lineno}: {frame.line}"
                )
        os.write(2, "\n".join([*lines, ""]).encode())  # pytest has captured sys.stderr


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Rules(Path(__file__).parents[1]))
    changes = ExitStack()
    changes.enter_context(only_the_standard_library())
    config.add_cleanup(changes.close)
