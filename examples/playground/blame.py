"""Which function of a learner's textbook is at fault, and on which line.

An error seldom comes up where the slip is: if T returns nothing, it is `@` that raises. So the view
is run again, and each function that returns is looked at, innermost first. Did it return nothing?
Does it get its call in probes.py wrong? If none does, the traceback has the last word.

>>> fault(Path("mine"), [("mine/matrix.py", 7, "T")], "is not written yet")["text"]
'matrix.py, line 7: T is not written yet.'
"""

from __future__ import annotations

import dis
import io
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from itertools import count
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from .checks import Json, Parts, Problem, Slip
from .probes import PROBES, wrong_result
from .textbooks import Textbook

Place = tuple[str, Any, str]  # a path, a line and a function

MAX_EVENTS = 300_000  # to watch is slow, and by then each function has had its first turn


class Return(NamedTuple):
    """One of the textbook's functions came to its end."""

    place: Place
    gave_nothing: bool
    namespace: dict[str, Any]


def blame(error: BaseException, book: Textbook, run: Callable[[], Parts]) -> Json:
    """The error that stopped `run`, in words, with the file and line of its cause if it has one."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.name) for frame in frames]
    if isinstance(error, Problem) and not isinstance(error, Slip):
        return {"text": str(error)}
    if isinstance(error, NotImplementedError):
        return fault(book.folder, places, "is not written yet")
    if isinstance(error, SyntaxError):
        place = (error.filename or "", error.lineno, "<module>")
        return fault(book.folder, [*places, place], f"has a syntax error: {error.msg}")

    for place, gave_nothing, namespace in _returns(book.folder, run):
        _, _, function = place
        if gave_nothing and function != "clear":  # which changes its rows in place
            return fault(book.folder, [place], "returned nothing. Look for a missing `return`")
        if wrong := wrong_result(function, namespace):
            return _at_its_definition(Slip(function, f"is wrong: {wrong}"), book)
    if isinstance(error, Slip):
        return _at_its_definition(error, book)
    what = f"raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    return fault(book.folder, places, what)


def fault(folder: Path, places: Sequence[Place], what: str) -> Json:
    """Say what happened at the innermost of the places that is in this folder."""
    inside = [place for place in places if Path(place[0]).parent == folder]
    if not inside:
        return {"text": f"The textbook {what}."}
    path, line, _ = inside[-1]
    file = Path(path).name
    named = [name for _, _, name in inside if not name.startswith("<")]  # not <listcomp>
    subject = named[-1] if named else "the file"
    return {"text": f"{file}, line {line}: {subject} {what}.", "file": file, "line": line}


def _at_its_definition(slip: Slip, book: Textbook) -> Json:
    for excerpt in book.excerpts():
        if excerpt["name"] == slip.function:
            file, line = excerpt["file"], excerpt["line"]
            return {"text": f"{file}, line {line}: {slip}", "file": file, "line": line}
    return {"text": str(slip)}


def _returns(folder: Path, run: Callable[[], Parts]) -> list[Return]:
    """Each function's first return with a value, and its first without, in the order they came."""
    found: dict[tuple[str, bool], Return] = {}
    events = count()

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if next(events) > MAX_EVENTS:
            raise TimeoutError
        code = frame.f_code
        key = code.co_name, value is None
        if event != "return" or code.co_name not in PROBES or key in found:
            return
        # The same event comes for a yield, and for an exception on its way out.
        ended = dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN")
        if ended and Path(code.co_filename).parent == folder:
            place = code.co_filename, frame.f_lineno, code.co_name
            found[key] = Return(place, value is None, frame.f_globals)

    with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
        sys.setprofile(watch)
        try:
            list(run())
        finally:
            sys.setprofile(None)
    return list(found.values())
