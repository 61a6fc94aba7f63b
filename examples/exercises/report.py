"""What does the learner read? What is wrong with the file, the scoreboard, and the hints."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from difflib import unified_diff

from .bugs import LEVELS, Bug
from .plant import ROOT, path_of, source_with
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
        assert 2 * x == x + x"""


def problem(result: Result) -> str:
    """Why a property that did not pass on the correct library earns nothing."""
    name = "The file, as it is imported," if result.name == THE_FILE else result.name
    headline = f"{name} {PROBLEMS[result.status]}. It earns nothing."
    return "\n".join([headline, *_details(result, depth=4)])


def scoreboard(level: str, fates: Mapping[str, Result | None]) -> str:
    """Each bug's fate, the counterexample for each catch, and what to try next."""
    lines = []
    for name, result in fates.items():
        lines.append(f"{verdict(result):<11}{name}")
        if result:
            lines += [f"{'':13}in {result.name}", *_details(result, depth=13)]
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
    steps = [textwrap.fill(hint, 77, subsequent_indent="   ") for hint in bug.hints]
    if step > len(steps):
        steps.append(_giveaway(bug))
    lines = [f"{number}. {text}" for number, text in enumerate(steps[:step], 1)]
    if step <= len(bug.hints):
        offer = "another hint" if step < len(bug.hints) else "the bug itself"
        lines.append(f"\nFor {offer}:\n    {COMMAND} {level} --hint {bug.name} --step {step + 1}")
    return "\n".join(lines)


def _giveaway(bug: Bug) -> str:
    before = path_of(bug).read_text(encoding="utf-8").splitlines()
    _, _, *diff = unified_diff(before, source_with(bug).splitlines(), n=0)
    edit = [line for line in diff if not line.startswith("@@")]
    file = path_of(bug).relative_to(ROOT).as_posix()
    return "\n   ".join([f"It shows on {bug.shows_on}", f"The edit to {file} is:", *edit])


def _details(result: Result, depth: int) -> list[str]:
    details = [TOO_SLOW] if result.status == "timed out" else result.details
    lines = [line for detail in details for line in detail.splitlines()]
    return [" " * depth + (line if len(line) <= 400 else line[:397] + "...") for line in lines]
