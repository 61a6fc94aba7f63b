"""Importing a learner's textbook in the place of ours, and swapping single functions in it."""

from __future__ import annotations

import dis
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from .blanks import with_blanks
from .stages import STAGES, TEXTBOOK, Stage


class Textbook:
    """A folder, imported as a package. Our blanks replace each file that is missing or broken."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.faults: dict[str, BaseException] = {}  # for each broken file, what it raised
        self.everywhere: list[ModuleType] = []
        sys.meta_path.insert(0, self)
        self.package = import_module(name)
        self.modules = {s.file: import_module(f"{name}.{s.file[:-3]}") for s in STAGES}
        for stage in STAGES:  # an earlier __init__.py lacks the later names
            for owner in {function.partition(".")[0] for function in stage.functions}:
                vars(self.package).setdefault(owner, getattr(self.modules[stage.file], owner))

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        file = self.folder / f"{module or '__init__'}.py"
        if package != self.name or not (file.is_file() or (TEXTBOOK / file.name).is_file()):
            return None
        loader = SourceFileLoader(name, str(file))
        vars(loader)["exec_module"] = lambda module: self._run(file, module)
        return spec_from_file_location(name, file, loader=loader)

    def _run(self, file: Path, module: ModuleType) -> None:
        """From the source: cached bytecode would hide an edit made within the same second."""
        stages = [stage for stage in STAGES if stage.file == file.name]
        self.everywhere.append(module)
        try:
            exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            if not stages:
                raise
            if file.is_file():
                self.faults[file.name] = error
            exec(with_blanks(file.name), vars(module))
        for name in [name for stage in stages for name in stage.functions if "." not in name]:
            vars(module).setdefault(name, _blank(name))

    def names(self, stage: Stage) -> dict[str, Any]:
        """What a stage's examples can use. The package's own names win, wherever they are from."""
        modules = [self.modules["vectors.py"], self.modules[stage.file], self.package]
        return {name: value for module in modules for name, value in vars(module).items()}

    def get(self, stage: Stage, name: str) -> Any:
        """One of a stage's functions, methods or properties."""
        owner, _, short = name.rpartition(".")
        if owner:
            return getattr(self.names(stage)[owner], short, property(_blank(name)))
        return self.names(stage).get(name) or _blank(name)

    def put(self, stage: Stage, name: str, new: Any) -> None:
        """Replace one, wherever it has been imported or made a default."""
        owner, _, short = name.rpartition(".")
        if owner:
            return setattr(self.names(stage)[owner], short, new)
        old = self.get(stage, name)
        for module in self.everywhere:
            for key, value in list(vars(module).items()):
                if value is old:
                    setattr(module, key, new)
                elif isinstance(value, FunctionType) and value.__defaults__:
                    value.__defaults__ = tuple(new if d is old else d for d in value.__defaults__)


def _blank(name: str) -> Callable[..., None]:
    """What takes the place of a function that is missing."""

    def blank(*args: object, **named: object) -> None:
        raise NotImplementedError(f"{name} is not written yet")

    return blank


def is_blank(function: Any) -> bool:
    """True if the first thing that a function or a property does is to name NotImplementedError."""
    function = function.fget if isinstance(function, property) else function
    if not isinstance(function, FunctionType):
        return False
    loaded = (step.argval for step in dis.get_instructions(function) if "LOAD" in step.opname)
    return next(loaded, None) == "NotImplementedError"


def adopt(theirs: Textbook) -> None:
    """Make `tinyreg.textbook` the learner's. The library, already imported, keeps our own."""
    sys.modules.update({f"tinyreg.{module.__name__}": module for module in theirs.everywhere})
    vars(sys.modules["tinyreg"])["textbook"] = theirs.package
