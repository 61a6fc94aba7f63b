"""A textbook folder, ours or a learner's: its modules, its source, and where it failed.

>>> Textbook(OURS).module("vectors").dot([1, 2], [3, 4])
11
"""

from __future__ import annotations

import ast
import hashlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import tinyreg.textbook

from .checks import Json, Problem

OURS = Path(tinyreg.textbook.__file__).parent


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

    def module(self, name: str) -> Any:
        """One module, imported without __init__.py, so that a fault elsewhere cannot stop it."""
        if f"{name}.py" not in self.files:
            raise Problem(f"{self.folder.name} has no {name}.py. Put it back to use this view.")
        package, path = f"textbook_{self.version}", str(self.folder)
        if package not in sys.modules:
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [path]
            sys.path_importer_cache[path] = FileFinder(path, (FreshLoader, [".py"]))
        return import_module(f"{package}.{name}")

    def excerpts(self) -> list[Json]:
        """The source of every function. Reading it runs none of it."""
        return [
            {"file": file, "name": name, "line": first, "lines": lines}
            for file, content in self.files.items()
            for name, first, lines in _functions(content.decode("utf-8-sig", "replace"))
        ]

    def blame(self, error: BaseException) -> Json:
        """An error in words, with the last line of this folder that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno, frame.name) for frame in frames]
        what = f"raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
        if isinstance(error, NotImplementedError):
            what = "is not written yet"
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno, "<module>"))
            what = f"has a syntax error: {error.msg}"
        return fault(self.folder, places, what)


def fault(folder: Path, places: Sequence[tuple[str, int | None, str]], what: str) -> Json:
    """Say what happened at the innermost place, a path, line and function, in this folder."""
    inside = [place for place in places if Path(place[0]).parent == folder]
    if not inside:
        return {"text": f"The textbook {what}."}
    path, line, _ = inside[-1]
    file = Path(path).name
    named = [name for _, _, name in inside if not name.startswith("<")]  # not <listcomp>
    subject = named[-1] if named else "the file"
    return {"text": f"{file}, line {line}: {subject} {what}.", "file": file, "line": line}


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
