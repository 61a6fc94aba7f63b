"""What the grader prints: a file's problems, each bug's fate, and the hints.

A bug's name tells what it is, so until it is caught it goes by its number.
"""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence

from .bugs import LEVELS
from .plant import AT_THE_END, AT_THE_START, Bug, Rewrite
from .report import details
from .results import EARNS_CREDIT, THE_FILE, Result, fate_of
from .source import ROOT

Fates = Mapping[str, "Result | None"]

COMMAND = "python -m examples.exercises.grade"
PROBLEMS = {
    "caught": "is wrong: it fails on the correct library",
    "crashed": "is wrong: it raises an error on the correct library",
    "not written": "is not written yet",
    "unusable": "cannot be run as it is written",
    "timed out": "did not finish on the correct library (too high a max_examples?)",
    "skipped": "is skipped or expected to fail",
    "waiting": "never ran, because an earlier test ended the run",
}
NO_PROPERTIES = """\
The file has no properties, so it earns nothing. A property's name begins with test_:

    @given(st.integers())
    def test_doubling_is_adding(x):
        assert 2 * x == x + x"""
EXAMPLES_ARE_WEAKER = """\
A bug that is noticed by example earns nothing. An example checks only the input that you thought
of, and a bug may hide on any other. Say what holds for every input, and let @given draw them."""


def problem(result: Result) -> str:
    """Why a test that did not pass on the correct library earns nothing."""
    headline = f"{_subject(result)} {PROBLEMS[result.status]}. It earns nothing."
    return "\n".join([headline, *details(result, depth=4)])


def rejection(result: Result, rewrite: Rewrite) -> str:
    """Why a test that fails on a correct rewrite earns nothing."""
    headline = (
        f"{_subject(result)} tests the implementation, and earns nothing. It rejects a library "
        f"that is just as correct, in which {rewrite.difference}"
    )
    return "\n".join([textwrap.fill(headline, 96), *details(result, depth=4)])


def _subject(result: Result) -> str:
    return "The file, as it is imported," if result.name == THE_FILE else result.name


def score(fates: Fates) -> int:
    return sum(fate_of(result) in EARNS_CREDIT for result in fates.values())


def scoreboard(level: str, fates: Fates) -> str:
    """Each bug's fate, the counterexample for each catch, and what to try next."""
    lines, left = [], []
    for number, (name, result) in enumerate(fates.items(), 1):
        lines.append(f"{fate_of(result):<11}bug {number}")
        if fate_of(result) in EARNS_CREDIT:
            lines[-1] += f": {name}"
        else:
            left.append(number)
        if result:
            lines += [f"{'':13}in {result.name}", *details(result, depth=13)]
    if "by example" in map(fate_of, fates.values()):
        lines += ["", EXAMPLES_ARE_WEAKER]
    total = f"Score: {score(fates)} of {len(fates)} bugs on level {level}."
    return "\n".join([*lines, "", total, _what_next(level, left)])


def _what_next(level: str, left: list[int]) -> str:
    if left:
        return f"Next, catch bug {left[0]}. For a hint:\n    {COMMAND} {level} --hint {left[0]}"
    later = list(LEVELS)[list(LEVELS).index(level) + 1 :]
    solution = f"examples/exercises/solutions/{level}.py"  # the course's site leaves these out
    compare = f"Compare your properties with {solution}.\n" if (ROOT / solution).exists() else ""
    if not later:
        return f"{compare}That was the last level. Try planting a bug of your own in bugs.py."
    return f"{compare}Next level:\n    {COMMAND} {later[0]}"


def by_property(tests: Sequence[str], results: Mapping[str, Sequence[Result]]) -> str:
    """A table with a row for each test, and a column for each bug."""
    signs = {"caught": "X", "crashed": "X", "by example": "e"}
    statuses = [{result.name: result.status for result in found} for found in results.values()]
    numbers = "".join(f"{number:3}" for number in range(1, len(results) + 1))
    lines = [f"bug{numbers}  caught"]
    for test in tests:
        row = [signs.get(status.get(test, ""), ".") for status in statuses]
        lines.append(f"     {'  '.join(row)}  {row.count('X'):6}  {test}")
    return "\n".join([*lines, "X: caught. e: noticed only by example."])


def hints(level: str, bug: Bug, step: int) -> str:
    """The first `step` hints. The very last gives the bug away."""
    steps = [textwrap.fill(hint, 77, subsequent_indent="   ") for hint in bug.hints]
    steps.append(_giveaway(bug))
    lines = [f"{number}. {text}" for number, text in enumerate(steps[:step], 1)]
    if step <= len(bug.hints):
        offer = "another hint" if step < len(bug.hints) else "the bug itself"
        number = LEVELS[level].index(bug) + 1
        lines.append(f"\nFor {offer}:\n    {COMMAND} {level} --hint {number} --step {step + 1}")
    return "\n".join(lines)


def _giveaway(bug: Bug) -> str:
    lines = [f"It is {bug.name}, and it shows on {bug.shows_on}"]
    for edit in bug.edits:
        place = {AT_THE_START: "at the start of", AT_THE_END: "at the end of"}.get(edit.old, "in")
        file = edit.path.relative_to(ROOT).as_posix()
        lines.append(f"The edit {place} {edit.function}, in {file}, is:")
        lines += [f"- {line}" for line in edit.old.splitlines() if place == "in"]
        lines += [f"+ {line}" for line in edit.new.splitlines()]
    return "\n   ".join(lines)
