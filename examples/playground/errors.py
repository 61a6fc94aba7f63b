"""The error that stopped a view, in words. It says where Python stopped, and judges nothing.

An error seldom comes up where the mistake is: if T returns nothing, it is `@` that raises. So such
a problem is marked as a crash, and the page shows the build track's verdict in its place.

>>> located(Path("mine"), [("mine/matrix.py", 7, "T")], "is not written yet")["text"]
'matrix.py, line 7: T is not written yet.'
"""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .checks import BadResult, Json, Problem

Place = tuple[str, Any, str]  # a path, a line and a function


def described(error: BaseException, folder: Path) -> Json:
    """The problem for the page, with the file and line if the error came from this folder."""
    if isinstance(error, (Problem, BadResult)):
        return {"text": str(error), "crash": isinstance(error, BadResult)}
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.name) for frame in reversed(frames)]
    if isinstance(error, NotImplementedError):
        return located(folder, places, "is not written yet")
    what = f"raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    return {**located(folder, places, what), "crash": True}


def located(folder: Path, places: Sequence[Place], what: str) -> Json:
    """Say what happened at the first of the places that is a named function in this folder."""
    for path, line, name in places:
        if Path(path).parent == folder and not name.startswith("<"):  # such as <listcomp>
            file = Path(path).name
            return {"text": f"{file}, line {line}: {name} {what}.", "file": file, "line": line}
    return {"text": f"The textbook {what}."}
