"""Planting a bug, or a correct rewrite, without touching a file: we edit code as it is imported.

An edit names a function, and matches by syntax. Comments, docstrings and layout cannot upset it.

>>> edit = Edit("textbook.vectors:scale", "factor*a_i", "factor + a_i")
>>> "return [factor + a_i for a_i in a]" in ast.unparse(edited(edit.path, [edit]))
True
"""

from __future__ import annotations

import ast
import copy
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from .source import ROOT, code_of, find_function, rebindings

# Two stand-ins for old code, which hold whatever the function's body becomes.
AT_THE_START = ""  # the new statements run before the function's own
AT_THE_END = "..."  # they run after it, and may change or replace its `result`


class Edit(NamedTuple):
    """In one function, new code in place of old."""

    where: str  # a module within tinyreg, and a function: "textbook.matrix:Matrix.T"
    old: str  # a whole expression or statement, which the function holds exactly once
    new: str

    @property
    def module(self) -> str:
        return "tinyreg." + self.where.partition(":")[0]

    @property
    def function(self) -> str:
        return self.where.partition(":")[2]

    @property
    def path(self) -> Path:
        return ROOT.joinpath(*self.module.split(".")).with_suffix(".py")


class Bug(NamedTuple):
    """One small mistake."""

    name: str
    edits: list[Edit]
    hints: tuple[str, ...]  # the gentlest first
    shows_on: str  # an expression, in tinyreg's public names, whose outcome the bug changes


class Rewrite(NamedTuple):
    """Another way to be right."""

    name: str
    edits: list[Edit]
    difference: str  # to end the sentence "It rejects a library in which..."
    shows_on: str  # an expression whose outcome changes, though only in what was never promised


def edited(path: Path, edits: Sequence[Edit]) -> ast.Module:
    """A module's syntax tree, after those of the edits that are meant for it."""
    tree = ast.parse(path.read_bytes())
    for edit in edits:
        if edit.path == path:
            _replace(find_function(tree, edit.function), edit)
            for statement in rebindings(tree, edit.function):  # or the edit would never run
                tree.body.remove(statement)
    return tree


def misfit(name: str, edits: Sequence[Edit]) -> str | None:
    """Why these edits no longer fit the library, if they do not."""
    for edit in edits:
        try:
            edited(edit.path, [edit])
        except (LookupError, OSError, SyntaxError) as error:
            return (
                f"{name} cannot be planted in {edit.where}: {error}. Undo your changes there, or "
                "bring its Edit up to date in examples/exercises."
            )
    return None


def _replace(function: ast.FunctionDef, edit: Edit) -> None:
    if edit.old == AT_THE_START:
        function.body = [*_parsed(edit.new, function).body, *code_of(function)]
        return
    if edit.old == AT_THE_END:
        own = copy.copy(function)
        own.name, own.decorator_list = "own", []
        given = ", ".join(f"{a.arg}={a.arg}" for a in function.args.args + function.args.kwonlyargs)
        ending = f"result = own({given})\n{edit.new}\nreturn result"
        function.body = [own, *_parsed(ending, function).body]
        return
    (statement,) = ast.parse(edit.old).body
    old = statement.value if isinstance(statement, ast.Expr) else statement
    replacer = _Replacer(ast.unparse(old), edit.new)
    function.body = [*code_of(function)]
    replacer.generic_visit(function)
    if replacer.count != 1:
        raise LookupError(f"it holds `{edit.old}` {replacer.count} times, not exactly once")


def _parsed(code: str, place: ast.AST) -> ast.Module:
    """New code, with the line number of the code that it replaces."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


class _Replacer(ast.NodeTransformer):
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new, self.count = old, new, 0

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if not isinstance(node, (ast.expr, ast.stmt)) or ast.unparse(node) != self.old:
            return self.generic_visit(node)
        self.count += 1
        new = _parsed(self.new, node).body
        return new[0].value if isinstance(node, ast.expr) and isinstance(new[0], ast.Expr) else new


class Planter(MetaPathFinder, Loader):
    """Steps in when Python imports an edited module, and runs the edited code in its place."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = edits
        self.paths = {edit.module: edit.path for edit in edits}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.paths:
            return None
        return spec_from_file_location(name, self.paths[name], loader=self)

    def exec_module(self, module: ModuleType) -> None:
        path = self.paths[module.__name__]
        exec(compile(edited(path, self.edits), path, "exec", dont_inherit=True), vars(module))


def plant(edits: Sequence[Edit]) -> None:
    """Give this process a tinyreg with the edits in it."""
    if "tinyreg" in sys.modules:
        raise RuntimeError("tinyreg is imported already. Plant the bug before importing it.")
    sys.meta_path.insert(0, Planter(edits))
