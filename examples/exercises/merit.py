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
    drawn = drawn_names(test)
    if not drawn:
        return Shortfall("by example", "Its @given only lists inputs that you chose.")
    dependent = [statement for statement in test.body if names(statement) & drawn]
    if not any(_spans(statement, line) for statement in dependent):
        return Shortfall("by example", f"Line {line} does not depend on anything that is drawn.")
    if crashed and not any(checks(statement, checkers(tree)) for statement in dependent):
        return Shortfall("unchecked", "It asserts nothing about what is drawn.")
    return None


def _strategies(test: ast.FunctionDef) -> dict[str, ast.expr]:
    """The strategy that @given names for each argument. Other arguments are not drawn."""
    for decorator in test.decorator_list:
        if isinstance(decorator, ast.Call) and _called(decorator) == "given":
            if any(isinstance(node, (ast.Starred, ast.Constant)) for node in decorator.args):
                break  # as in @given(...), which leaves the strategies to the annotations
            arguments = [argument.arg for argument in test.args.args]
            by_place = zip(reversed(arguments), reversed(decorator.args))  # filled from the right
            by_name = [
                (keyword.arg, keyword.value) for keyword in decorator.keywords if keyword.arg
            ]
            return dict([*by_place, *by_name])
    return {}


def _is_a_list(strategy: ast.expr) -> bool:
    """Is this only a table of the author's, such as sampled_from(CASES)?"""
    listing = isinstance(strategy, ast.Call) and _called(strategy) in LISTING_STRATEGIES
    return listing and "range" not in names(strategy)


def drawn_names(test: ast.FunctionDef) -> set[str]:
    """A test's drawn arguments, and each variable that may have been worked out from them."""
    strategies = _strategies(test)
    drawn = {name for name, strategy in strategies.items() if not _is_a_list(strategy)}
    if not strategies:  # such as a state machine's rule, which keeps what was drawn in self
        drawn = {node.arg for node in ast.walk(test.args) if isinstance(node, ast.arg)}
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
