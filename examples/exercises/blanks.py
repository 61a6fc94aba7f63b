"""A copy of the textbook with the stages' bodies left blank, made from the real source.

>>> text = with_blanks("vectors.py")
>>> "raise NotImplementedError" in text, "sumprod" in text
(True, False)
"""

from __future__ import annotations

import ast
import re
import textwrap
from pathlib import Path

from .source import find_function, rebindings
from .stages import STAGES, TEXTBOOK, Stage

SIGNS_OF_A_COPY = ("__init__.py", "vectors.py", "gauss_jordan.py")  # any one may have been lost


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileExistsError(f"{folder} holds work already, so it is left alone. Name a new one.")


def write_blanks(folder: Path) -> list[str]:
    """Write the files that a new folder or an earlier copy lacks, and say which they were."""
    if sum((folder / file).is_file() for file in SIGNS_OF_A_COPY) < 2:
        require_empty(folder)
    added = sorted(file.name for file in TEXTBOOK.glob("*.py") if not (folder / file.name).exists())
    folder.mkdir(parents=True, exist_ok=True)
    for name in added:
        (folder / name).write_text(with_blanks(name), encoding="utf-8")
    _add_names(folder / "__init__.py", added)
    return added


def _add_names(init: Path, added: list[str]) -> None:
    """Import what is in the new files, below all that the learner has in __init__.py."""
    theirs, lines = init.read_bytes(), ""
    for node in ast.parse((TEXTBOOK / init.name).read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and f"{node.module}.py" in added:
            names = [a.name for a in node.names if not re.search(rf"\b{a.name}\b".encode(), theirs)]
            if names:
                lines += f"\nfrom .{node.module} import {', '.join(names)}\n"
                lines += f"__all__ += {names}\n" if b"\n__all__ = [" in theirs else ""
    with init.open("a", encoding="utf-8") as file:
        file.write(lines)


def with_blanks(file: str) -> str:
    """The text of one of the textbook's files, as a learner begins with it."""
    text = (TEXTBOOK / file).read_text(encoding="utf-8")
    for stage in STAGES:
        if stage.file == file:
            for name in stage.functions:
                text = _without_rebindings(_blanked(text, name, stage), name)
    return text


def _blanked(text: str, name: str, stage: Stage) -> str:
    function = find_function(ast.parse(text), name)
    docstring = function.body[0]
    indent = " " * docstring.col_offset
    note = f"Stage {stage.number}, {stage.name}."
    if name == stage.functions[0]:
        note += f" {stage.task()}"
    comment = [f"{indent}# {line}\n" for line in textwrap.wrap(note, 90)]
    lines = text.splitlines(keepends=True)
    blank = [*comment, f'{indent}raise NotImplementedError("{name} is not written yet")\n']
    lines[docstring.end_lineno : function.end_lineno] = blank
    return "".join(lines)


def _without_rebindings(text: str, name: str) -> str:
    """The learner's own function must be the one that runs, on any version of Python."""
    lines = text.splitlines(keepends=True)
    for statement in reversed(rebindings(ast.parse(text), name)):
        start = statement.lineno - 1
        while lines[start - 1].startswith(("#", "\n")):  # its comment, and the gap above
            start -= 1
        del lines[start : statement.end_lineno]
    return "".join(lines)
