"""Finding a named function in a module's source, for both tracks to blank it or to edit it.

>>> find_function(ast.parse("class A:\\n  def f(self): pass"), "A.f").lineno
2
"""

from __future__ import annotations

import ast
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def find_function(tree: ast.Module, name: str) -> ast.FunctionDef:
    """The function with a name such as `dot` or `Matrix.inverse`."""
    found: ast.AST = tree
    for part in name.split("."):
        inside = ast.iter_child_nodes(found)
        definitions = [node for node in inside if isinstance(node, (ast.ClassDef, ast.FunctionDef))]
        found = {node.name: node for node in definitions}.get(part, ast.Pass())
    if not isinstance(found, ast.FunctionDef):
        raise LookupError(f"there is no function {name}")
    return found


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """Every function and method, the outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def code_of(function: ast.FunctionDef) -> list[ast.stmt]:
    """A function's statements, without its docstring."""
    return function.body[1:] if ast.get_docstring(function) else function.body


def rebindings(tree: ast.Module, name: str) -> list[ast.stmt]:
    """The statements that give a function's name to another, as `dot = math.sumprod` does."""
    assignments = [node for node in tree.body if isinstance(node, ast.Assign)]
    return [node for node in assignments if ast.unparse(node.targets[0]) == name]


def unreadable(file: Path) -> str | None:
    """Why Python cannot read a learner's file, if it cannot."""
    try:
        source = file.read_bytes()
        if b"\0" in source:  # as in UTF-16, which PowerShell writes
            return f"{file.name} is not Python text. Save it as UTF-8."
        compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        where = f"{file.name} has a syntax error on line {error.lineno}"
        return f"{where}: {error.msg}\n    {(error.text or '').strip()}"
    except OSError as error:
        return str(error)
    return None


def sources(folder: Path) -> list[Path]:
    """A folder's Python files, without the hidden ones that editors and archives leave."""
    return sorted(folder.glob("[!.]*.py"))
