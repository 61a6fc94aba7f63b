"""How is a bug planted without touching a file? The source is edited as it is imported."""

from __future__ import annotations

import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from .bugs import Bug

ROOT = Path(__file__).resolve().parents[2]


def path_of(bug: Bug) -> Path:
    """The file that the bug edits."""
    return ROOT.joinpath("tinyreg", *bug.module.split(".")).with_suffix(".py")


def source_with(bug: Bug) -> str:
    """That file's text, with the bug in it."""
    source = path_of(bug).read_text(encoding="utf-8")
    if (count := source.count(bug.old)) != 1:
        raise LookupError(
            f"{bug.name} cannot be planted: {path_of(bug)} must hold {bug.old!r} exactly once, "
            f"but holds it {count} times. Undo your changes to that file."
        )
    return source.replace(bug.old, bug.new)


class Planter(MetaPathFinder, Loader):
    """Steps in when Python imports the bug's module, and runs the edited text in its place."""

    def __init__(self, bug: Bug) -> None:
        self.bug = bug
        self.code = compile(source_with(bug), path_of(bug), "exec", dont_inherit=True)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != f"tinyreg.{self.bug.module}":
            return None
        return spec_from_file_location(name, path_of(self.bug), loader=self)

    def exec_module(self, module: ModuleType) -> None:
        exec(self.code, vars(module))


def plant(bug: Bug) -> None:
    """Give this process a tinyreg with the bug in it."""
    if "tinyreg" in sys.modules:
        raise RuntimeError("tinyreg is imported already. Plant the bug before importing it.")
    sys.meta_path.insert(0, Planter(bug))
