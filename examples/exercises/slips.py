"""Reading a learner's tests for the slips that pytest would pass over in silence."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator


def slips(tree: ast.Module) -> Iterator[str]:
    """A warning for each property that will not run, or that checks nothing."""
    helpers = checkers(tree)
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        for i, function in enumerate(functions):
            where = f"{function.name}, on line {function.lineno},"
            if not function.name.startswith("test"):
                if any("given" in names(decorator) for decorator in function.decorator_list):
                    yield f"{where} never runs. Begin its name with test_."
            elif any(later.name == function.name for later in functions[i + 1 :]):
                yield f"{where} never runs: a later test has the same name. Rename one of them."
            elif not checks(function, helpers):
                yield f"{where} asserts nothing, so it can earn nothing. Add an assert."


def checkers(tree: ast.Module) -> set[str]:
    """The names of the functions that check something, or that call one which does."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    found: set[str] = set()
    while more := {f.name for f in functions if checks(f, found)} - found:
        found |= more
    return found


def checks(code: ast.AST, helpers: set[str]) -> bool:
    """Does this code assert something, by itself or through one of these helpers?"""
    if any(isinstance(node, (ast.Assert, ast.Raise)) for node in ast.walk(code)):
        return True
    return any(name in helpers or re.match("assert|raises$|fail$", name) for name in names(code))


def names(code: ast.AST) -> set[str]:
    """The variables and attributes that this code mentions."""
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(code)} - {""}
