"""Which slips would pytest pass over in silence? We read the learner's file to find them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator


def slips(tree: ast.Module) -> Iterator[str]:
    """A warning for each property that will not run, or that checks nothing."""
    checkers = _checkers(tree)
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        for i, function in enumerate(functions):
            where = f"{function.name}, on line {function.lineno},"
            if not function.name.startswith("test"):
                if any("given" in _names(decorator) for decorator in function.decorator_list):
                    yield f"{where} never runs. Begin its name with test_."
            elif any(later.name == function.name for later in functions[i + 1 :]):
                yield f"{where} never runs: a later test has the same name. Rename one of them."
            elif not _checks(function, checkers):
                yield f"{where} asserts nothing, so it can notice only a crash. Add an assert."


def _checkers(tree: ast.Module) -> set[str]:
    """The names of the functions that check something, or that call one which does."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    found: set[str] = set()
    while more := {f.name for f in functions if _checks(f, found)} - found:
        found |= more
    return found


def _checks(function: ast.FunctionDef, checkers: set[str]) -> bool:
    return any(isinstance(node, (ast.Assert, ast.Raise)) for node in ast.walk(function)) or any(
        name in checkers or re.match("assert|raises$|fail$", name) for name in _names(function)
    )


def _names(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree)}
