"""A textbook folder, ours or a learner's: its functions and its source.

>>> Textbook(OURS).get("vectors", "dot")([1, 2], [3, 4])
11
"""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import tinyreg.textbook

from .checks import Json, Problem

OURS = Path(tinyreg.textbook.__file__).resolve().parent


class Missing(Problem):
    """The folder lacks something that a view needs."""


class FreshLoader(SourceFileLoader):
    """Ignores cached bytecode, which misses an edit of the same length in the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class Textbook:
    """The folder as it is now. `version` changes whenever one of its files does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        paths = sorted(filter(Path.is_file, self.folder.glob("*.py")))
        self.files = {path.name: path.read_bytes() for path in paths}
        self.version = hashlib.sha256(repr((self.folder, self.files)).encode()).hexdigest()[:16]

    def get(self, file: str, name: str) -> Any:
        """A function or class: the one that __init__.py offers, or else the one in its own file.

        So a learner may arrange the files in any way, and a file that cannot be imported stops
        only the views that need it.
        """
        try:
            return getattr(self._module("__init__"), name)
        except (Exception, SystemExit) as error:
            if f"{file}.py" in self.files and hasattr(self._module(file), name):
                return getattr(self._module(file), name)
            lacks_a_file = isinstance(error, ImportError) and self.version in (error.name or "")
            if not lacks_a_file and not isinstance(error, AttributeError):
                raise
        raise Missing(f"{self.folder.name} has no {name}, which belongs in {file}.py.")

    def excerpts(self) -> list[Json]:
        """The source of every function. Reading it runs none of it."""
        return [
            {"file": file, "name": name, "line": first, "lines": lines}
            for file, content in self.files.items()
            for name, first, lines in _functions(content.decode("utf-8-sig", "replace"))
        ]

    def _module(self, name: str) -> ModuleType:
        """One file, imported into a package that starts empty, and is new with each version."""
        package, path = f"textbook_{self.version}", str(self.folder)
        if package not in sys.modules:
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [path]
            sys.path_importer_cache[path] = FileFinder(path, (FreshLoader, [".py"]))
        return import_module(f"{package}.{name}")


def _functions(source: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each function's name, first line number and lines. A file that cannot be parsed is whole."""
    lines = source.replace("\r\n", "\n").split("\n")
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        yield "", 1, lines
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            own = lines[node.lineno - 1 : node.end_lineno]
            indent = lines[node.lineno - 1][: node.col_offset]
            yield node.name, node.lineno, [line.removeprefix(indent) for line in own]
