"""Finding the work that a command line names."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from .imports import PACKAGE
from .stages import STAGES


def may_be_several(names: Sequence[str]) -> bool:
    return len(names) > 1 or _is_pattern(names[0])


def _is_pattern(name: str) -> bool:
    return ("*" in name or "?" in name) and not os.path.exists(name)


def expanded(names: Iterable[str]) -> list[str]:
    """The names, with each pattern such as submissions/* expanded. Windows leaves that to us."""
    found = []
    for name in names:
        matches = glob.glob(name.replace("[", "[[]")) if _is_pattern(name) else [name]
        if not matches:
            raise ValueError(f"nothing matches {name}")
        found += sorted(matches)
    return found


def textbook_in(folder: Path) -> Path:
    """The folder itself, or the one textbook inside it. A handout or a zip puts that deeper."""
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder. Check its name, or unpack the zip.")
    if (folder / STAGES[0].file).exists():
        return folder
    found = [file.parent for file in sorted(folder.rglob("__init__.py"))]
    found = [inner for inner in found if _is_textbook(inner, folder)]
    if folder / PACKAGE in found:
        return folder / PACKAGE
    if len(found) > 1:
        names = ", ".join(str(inner) for inner in found)
        raise LookupError(f"{folder} holds several textbooks. Check one of them: {names}")
    return found[0] if found else folder


def _is_textbook(inner: Path, folder: Path) -> bool:
    """A checkout or a venv that comes with the work holds our own textbook, which earns nothing."""
    parts = inner.relative_to(folder).parts
    if parts[-2:] in [("tinyreg", PACKAGE), ("tests", PACKAGE)] or any(p[0] == "." for p in parts):
        return False
    return inner.name == PACKAGE or all((inner / s.file).exists() for s in STAGES[:2])
