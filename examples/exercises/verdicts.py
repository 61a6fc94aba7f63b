"""The judge's verdict on one stage, as data. The terminal prints it, and the playground draws it.

>>> print(Verdict("dot", "failed", "It fails.", call="dot([2], [3])", got="5", expected="6").text())
It fails.
    your call: dot([2], [3])
    got:       5
    expected:  6
"""

from __future__ import annotations

import textwrap
from typing import Literal, NamedTuple

from .report import indented

Fate = Literal["passed", "failed", "not written", "waiting"]


class Verdict(NamedTuple):
    """What is unknown, or does not apply, is empty."""

    stage: str  # empty if the fault is the whole folder's
    fate: Fate
    title: str = ""  # a sentence that names the stage, and the law that it breaks
    function: str = ""  # the one at fault, such as Matrix.T
    file: str = ""
    line: int = 0  # where that function raised an error, looped or returned
    call: str = ""
    got: str = ""
    expected: str = ""
    error: str = ""
    trace: tuple[str, ...] = ()  # the learner's lines that led there, the outermost first
    hint: str = ""  # a line for each hint

    def text(self) -> str:
        """The verdict, as the terminal shows it."""
        facts = {"your call:": self.call, "got:": self.got, "expected:": self.expected}
        lines = [f"{label:<11}{fact}" for label, fact in facts.items() if fact]
        lines += [f"your code: {place}" for place in self.trace]
        label = "Hint: " if self.fate == "failed" else ""
        hints = [_wrapped(label + hint) for hint in self.hint.splitlines()]
        return "\n".join([self.title, *indented([*lines, self.error], depth=4), *hints])


def _wrapped(text: str) -> str:
    if text.startswith(" "):  # a command, which must stay on one line
        return text
    return textwrap.fill(text, 96, break_long_words=False, break_on_hyphens=False)
