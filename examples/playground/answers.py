"""The one function from a request to an answer, which the server and Pyodide both call.

>>> answer({"ask": "invert", "matrix": "4"})["frames"][-1]["rows"]
[['1', '1/4']]
>>> answer({"ask": "fit", "points": [], "degree": 1, "span": [0, 1]})["problem"]["text"]
'There are no points yet. Click or tap the plot to add some.'
"""

from __future__ import annotations

import json
from pathlib import Path

from . import points
from .checks import Json, Parts, requested_choice
from .errors import described
from .textbooks import OURS, Textbook
from .views import classify, descend, fit, invert, overfit


def source(request: Json, book: Textbook) -> Parts:
    """The textbook's source, unless the page has this version already."""
    yield {"version": book.version, "folder": book.folder.name}
    if request.get("version") != book.version:
        yield {"excerpts": book.excerpts()}


def setup(request: Json, book: Textbook) -> Parts:
    """The data and the axes. None of it comes from the textbook, so no fault can blank a view."""
    yield {"points": points.setup(), "classify": classify.setup()}


QUESTIONS = {
    "setup": setup,
    "source": source,
    "fit": fit.fit,
    "descend": descend.descend,
    "overfit": overfit.overfit,
    "invert": invert.invert,
    "classify": classify.classify,
}


def answer(request: Json, folder: Path = OURS) -> Json:
    """As much of the answer as can be had from this textbook, and the problem that stopped it."""
    book = Textbook(folder)
    parts: Json = {}
    try:
        question = QUESTIONS[requested_choice(request, "ask", QUESTIONS)]
        for part in question(request, book):
            parts.update(part)
    except (Exception, SystemExit) as error:  # a learner's code may raise anything
        parts["problem"] = described(error, book.folder)
    return parts


def answer_json(request: str, folder: str) -> str:
    """`answer`, from one line of JSON to another."""
    return json.dumps(answer(json.loads(request), Path(folder)), allow_nan=False)
