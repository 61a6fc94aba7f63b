"""Telling a property from an example, even from one that wears a token @given.

A failure is a property's if Hypothesis was trying a fair number of inputs, and the statement that
failed depends on what was drawn:

>>> (test,) = ast.parse("def test(x):\\n  y = f(x)\\n  z = f(1)").body
>>> sorted(drawn_names(test))
['x', 'y']
"""

from __future__ import annotations

import ast
import traceback
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .results import Status
from .slips import checkers, checks, names

FEWEST_INPUTS = 5
LISTING_STRATEGIES = {"just", "none", "sampled_from"}
GROWING_METHODS = {"add", "append", "extend", "insert", "update"}


class Shortfall(NamedTuple):
    """What a failure counts as, in place of a catch, and why."""

    status: Status
    reason: str


def shortfall(error: BaseException, crashed: bool, folder: Path, few: bool) -> Shortfall | None:
    """Why this failure of a test in the learner's folder earns nothing, or None if it earns."""
    frames = _under_hypothesis(error)
    if not frames:
        return Shortfall("by example", "It has no @given.")
    if few:
        return Shortfall("by example", f"It tries fewer than {FEWEST_INPUTS} inputs.")
    for frame in frames:
        if Path(frame.filename).parent == folder:
            return _shortfall_at(_tree(frame.filename), frame.lineno or 0, crashed)
    return Shortfall("unchecked", "It crashed in a strategy, before it could assert anything.")


def _under_hypothesis(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames from where Hypothesis called the test, if it did."""
    frames = traceback.extract_tb(error.__traceback__)
    watched = [i for i, frame in enumerate(frames) if frame.name == "watched_test"]
    inside = [i for i, f in enumerate(frames) if Path(f.filename).parent.name == "hypothesis"]
    starts = watched + inside  # a state machine, or a @given within a test, is not watched
    return frames[starts[0] :] if starts else []


def _shortfall_at(tree: ast.Module, line: int, crashed: bool) -> Shortfall | None:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    around = [function for function in functions if _spans(function, line)]
    if not around:
        return Shortfall("unchecked", "It crashed outside any test.")
    test = around[-1]  # the innermost
    if _only_lists_its_inputs(test):
        return Shortfall("by example", "Its @given only lists inputs that you chose.")
    drawn = drawn_names(test)
    dependent = [statement for statement in test.body if names(statement) & drawn]
    if not any(_spans(statement, line) for statement in dependent):
        return Shortfall("by example", f"Line {line} does not depend on anything that is drawn.")
    if crashed and not any(checks(statement, checkers(tree)) for statement in dependent):
        return Shortfall("unchecked", "It asserts nothing about what is drawn.")
    return None


def _only_lists_its_inputs(test: ast.FunctionDef) -> bool:
    """Is every strategy in @given a table of the author's, such as sampled_from(CASES)?"""
    for decorator in test.decorator_list:
        if isinstance(decorator, ast.Call) and "given" in names(decorator.func):
            strategies = [*decorator.args, *(keyword.value for keyword in decorator.keywords)]
            return "range" not in names(decorator) and all(
                isinstance(strategy, ast.Call) and _called(strategy) in LISTING_STRATEGIES
                for strategy in strategies
            )
    return False


def drawn_names(test: ast.FunctionDef) -> set[str]:
    """A test's arguments, and each of its variables that may have been worked out from them."""
    drawn = {node.arg for node in ast.walk(test.args) if isinstance(node, ast.arg)}
    if any("given" in names(decorator) for decorator in test.decorator_list):
        drawn.discard("self")  # only a state machine keeps what was drawn in self
    variables = drawn | {name for statement in test.body for name in _assigned(statement)}
    for statement in test.body:
        if names(statement) & drawn:
            drawn |= set(_assigned(statement))
            drawn |= variables & set(_handed_over(statement, drawn))
    return drawn


def _assigned(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield from names(node)
        elif isinstance(node, ast.Call) and _called(node) in GROWING_METHODS:
            yield from names(node.func)


def _handed_over(statement: ast.stmt, drawn: set[str]) -> Iterator[str]:
    """What is passed to a call along with something drawn. The call may change it."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and names(node) & drawn:
            yield from (argument.id for argument in node.args if isinstance(argument, ast.Name))


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


@cache
def _tree(file: str) -> ast.Module:
    return ast.parse(Path(file).read_bytes())
