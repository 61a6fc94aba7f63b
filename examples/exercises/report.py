"""What does the learner read? What is wrong with the file, the scoreboard, and the hints."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping

from .bugs import LEVELS, Bug
from .results import EARNS_CREDIT, THE_FILE, Result, verdict

COMMAND = "python -m examples.exercises.grade"
PROBLEMS = {
    "caught": "is wrong: it fails on the correct library",
    "crashed": "is wrong: it raises an error on the correct library",
    "unusable": "cannot be run as it is written",
    "timed out": "did not finish on the correct library",
    "skipped": "is skipped or expected to fail",
    "waiting": "never ran, because an earlier test ended the run",
}
TOO_SLOW = "Look for an endless loop or a call to exit, or lower max_examples."
NO_PROPERTIES = """\
The file has no properties, so it earns nothing. A property's name begins with test_:

    @given(st.integers())
    def test_doubling_is_adding(x):
        assert 2 * x == x + x
"""


def problem(result: Result) -> str:
    """Why a property that did not pass on the correct library earns nothing."""
    details = [TOO_SLOW] if result.status == "timed out" else result.details
    name = "The file, as it is imported," if result.name == THE_FILE else result.name
    return "\n".join([f"{name} {PROBLEMS[result.status]}. It earns nothing.", *_indented(details)])


def scoreboard(level: str, fates: Mapping[str, Result | None]) -> str:
    """Each bug's fate, the counterexample for each catch, and what to try next."""
    lines = []
    for name, result in fates.items():
        lines.append(f"{verdict(result):<11}{name}")
        if result:
            details = [TOO_SLOW] if result.status == "timed out" else result.details
            lines += _indented([f"in {result.name}", *details], 13)
    left = [name for name, result in fates.items() if verdict(result) not in EARNS_CREDIT]
    score = f"Score: {len(fates) - len(left)} of {len(fates)} bugs on level {level}."
    return "\n".join([*lines, "", score, _what_next(level, left)])


def _what_next(level: str, left: list[str]) -> str:
    if left:
        return f"Next, catch {left[0]}. For a hint:\n    {COMMAND} {level} --hint {left[0]}"
    later = list(LEVELS)[list(LEVELS).index(level) + 1 :]
    compare = f"Compare your properties with examples/exercises/solutions/{level}.py."
    if not later:
        return f"{compare}\nThat was the last level. Try planting a bug of your own in bugs.py."
    return f"{compare}\nNext level:\n    {COMMAND} {later[0]}"


def hints(level: str, bug: Bug, step: int) -> str:
    """The first `step` hints. The very last gives the bug away."""
    file = f"tinyreg/{bug.module.replace('.', '/')}.py"
    parts = [f"It shows on\n{bug.shows_on}", f"because in {file}\n{bug.old}", f"became\n{bug.new}"]
    answer = "\n   ".join(part.replace("\n", "\n       ") for part in parts)
    steps = [*(textwrap.fill(hint, 77).replace("\n", "\n   ") for hint in bug.hints), answer]
    lines = [f"{number}. {text}" for number, text in enumerate(steps[:step], 1)]
    if step < len(steps):
        offer = "another hint" if step < len(bug.hints) else "the bug itself"
        lines.append(f"\nFor {offer}:\n    {COMMAND} {level} --hint {bug.name} --step {step + 1}")
    return "\n".join(lines)


def _indented(details: Iterable[str], depth: int = 4) -> list[str]:
    lines = [line for detail in details for line in detail.splitlines()]
    return [" " * depth + (line if len(line) <= 400 else line[:397] + "...") for line in lines]
