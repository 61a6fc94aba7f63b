"""A learner's textbook may import the standard library and its own files, and nothing else.

So its marks do not depend on what the marker has installed. This is no defence against a cheat.
A handout has a copy of this file.

>>> with only_the_standard_library():
...     exec("import math, pytest", {"__name__": "textbook.vectors"})
Traceback (most recent call last):
ImportError: pytest is not allowed...
"""

from __future__ import annotations

import builtins
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PACKAGE = "textbook"  # the name of the learner's folder, in a handout and while it is judged
RULE = "Import only the standard library, and your own files, as in: from .vectors import dot"
# The import statement calls the first of these.
WAYS_TO_IMPORT = [
    (builtins, "__import__"),
    (importlib, "__import__"),
    (importlib, "import_module"),
    (importlib.util, "find_spec"),
]


def standard_library() -> set[str]:
    """The names of its modules."""
    if hasattr(sys, "stdlib_module_names"):
        return set(sys.stdlib_module_names)
    lib = Path(os.__file__).parent  # Python 3.9 has no such list, so we look in its folders
    folders = [str(lib), str(lib / "lib-dynload"), str(lib.parent / "DLLs")]
    return {*sys.builtin_module_names, *(module.name for module in pkgutil.iter_modules(folders))}


@contextmanager
def only_the_standard_library() -> Iterator[None]:
    """Within this block, any other import by the learner's code raises ImportError."""
    allowed = {*standard_library(), PACKAGE, ""}  # a name such as .vectors begins with ""
    usual = [(module, name, getattr(module, name)) for module, name in WAYS_TO_IMPORT]
    for module, name, function in usual:
        setattr(module, name, _checked(function, allowed))
    try:
        yield
    finally:
        for module, name, function in usual:
            setattr(module, name, function)


def _checked(function: Callable[..., Any], allowed: set[str]) -> Callable[..., Any]:
    def checked(name: str, *args: Any, **named: Any) -> Any:
        __tracebackhide__ = True  # pytest then ends its report at the learner's line
        importer = str(sys._getframe(1).f_globals.get("__name__"))
        dots = args[3] if len(args) > 3 else named.get("level")  # those of `from .vectors import`
        if _package(importer) == PACKAGE and not dots and _package(name) not in allowed:
            raise ImportError(f"{name} is not allowed. {RULE}")
        return function(name, *args, **named)

    return checked


def _package(module: str) -> str:
    return module.partition(".")[0]
