"""Reading a learner's tests for the slips that pytest would pass over in silence."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .source import functions_in


def slips(tree: ast.Module) -> Iterator[str]:
    """A warning for each property that will not run, or that checks nothing."""
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        for i, function in enumerate(functions):
            where = f"{function.name}, on line {function.lineno},"
            if not function.name.startswith("test"):
                if any("given" in names(decorator) for decorator in function.decorator_list):
                    yield f"{where} never runs. Begin its name with test_."
            elif any(later.name == function.name for later in functions[i + 1 :]):
                yield f"{where} never runs: a later test has the same name. Rename one of them."
            elif not checks(function, tree):
                yield f"{where} asserts nothing, so it can earn nothing. Add an assert."


def checks(code: ast.AST, tree: ast.Module) -> bool:
    """Does this code assert something, by itself or through the file's other functions?"""
    reached = [code]
    for part in reached:  # the list grows as we go
        reached += [f for f in functions_in(tree) if f.name in names(part) and f not in reached]
    lines = "\n".join(map(ast.unparse, reached))
    return bool(re.search(r"^ *(assert|raise) |\b(assert\w*|raises|fail)\(", lines, re.MULTILINE))


def names(code: ast.AST) -> set[str]:
    """The variables and attributes that this code mentions."""
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(code)} - {""}
