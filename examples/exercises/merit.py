"""Telling a property from an example. This stops honest slips, and not a learner who cheats.

A failure is a property's if Hypothesis was drawing its inputs, and the statement that
failed mentions what was drawn, or something that may have come from it:

>>> (test,) = ast.parse("def test(x):\\n  y = f(x)\\n  z = f(1)").body
>>> sorted(drawn_names(test))
['x', 'y']
"""

from __future__ import annotations

import ast
import re
import traceback
from pathlib import Path

from .results import Status
from .slips import checks, names
from .source import functions_in

A_LIST = re.compile(r"(\w+\.)*(just|none|sampled_from)\((?!.*range)")  # a table of the author's
Shortfall = tuple[Status, str]  # what a failure counts as, in place of a catch, and why


def shortfall(error: BaseException, crashed: bool, folder: Path) -> Shortfall | None:
    """Why this failure of a test in the learner's folder earns nothing, or None if it earns."""
    under_hypothesis = False
    for frame in traceback.extract_tb(error.__traceback__):
        place = Path(frame.filename).parent
        # A state machine, or a @given within a test, is not watched.
        under_hypothesis |= frame.name == "watched_test" or place.name == "hypothesis"
        if under_hypothesis and place == folder:
            return _shortfall_at(Path(frame.filename), frame.lineno or 0, crashed)
    if under_hypothesis:
        return "unchecked", "It crashed in a strategy, before it could assert anything."
    return "by example", "It has no @given."


def _shortfall_at(file: Path, line: int, crashed: bool) -> Shortfall | None:
    tree = ast.parse(file.read_bytes())
    around = [function for function in functions_in(tree) if _spans(function, line)]
    if not around:
        return "unchecked", "It crashed outside any test."
    test = around[-1]  # the innermost
    if _only_lists(test):
        return "by example", "Its @given only lists inputs that you chose."
    drawn = drawn_names(test)
    dependent = [statement for statement in test.body if names(statement) & drawn]
    if not any(_spans(statement, line) for statement in dependent):
        return "by example", f"Line {line} does not depend on anything that is drawn."
    if crashed and not any(checks(statement, tree) for statement in dependent):
        return "unchecked", "It asserts nothing about what is drawn."
    return None


def _only_lists(test: ast.FunctionDef) -> bool:
    """Is each strategy in its @given a list, such as sampled_from(CASES)?"""
    for call in test.decorator_list:
        if isinstance(call, ast.Call) and "given" in names(call.func):
            strategies = [*call.args, *(keyword.value for keyword in call.keywords)]
            return all(A_LIST.match(ast.unparse(strategy)) for strategy in strategies)
    return False


def drawn_names(test: ast.FunctionDef) -> set[str]:
    """A test's arguments, and each variable that shares a statement with one, or with another."""
    drawn = {node.arg for node in ast.walk(test.args) if isinstance(node, ast.arg)}
    stored = [node for node in ast.walk(test) if isinstance(getattr(node, "ctx", None), ast.Store)]
    variables = {name for node in stored for name in names(node)}
    for statement in test.body:
        if names(statement) & drawn and not isinstance(statement, ast.Assert):
            drawn |= names(statement) & variables
            drawn |= {statement.name} if isinstance(statement, ast.FunctionDef) else set()
    return drawn


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)
