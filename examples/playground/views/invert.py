"""Invert: Gauss-Jordan on [A | I] in fractions, with a frame for each row operation.

>>> from examples.playground.textbooks import OURS
>>> *_, last = invert({"matrix": "0 1; 2 0"}, Textbook(OURS))
>>> [frame["words"] for frame in last["frames"][1:-1]]
['Swap rows 1 and 2.', 'Divide row 1 by 2.']
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tinyreg import Matrix, ShapeError, TinyregError
from tinyreg.cli.invert import typed_matrix
from tinyreg.explain import one_by_one
from tinyreg.textbook.gauss_jordan import Step, clear
from tinyreg.textbook.vectors import Rows

from ..checks import BadResult, Json, Parts, Problem, result_of
from ..textbooks import Missing, Textbook

MAX_SIZE = 6  # a larger [A | I] does not fit on a screen
NEEDS = (
    "This view shows the steps of eliminate, so it needs largest and clear, even if your inverse "
    "does without them."
)


def invert(request: Json, book: Textbook) -> Parts:
    """The frames so far, each time that there is one more."""
    A = _requested_matrix(request)
    frames = []
    try:
        for frame in _frames(A, book):
            frames.append(frame)
            yield {"frames": frames}
    except (Missing, NotImplementedError):
        yield {"note": NEEDS}
        raise


def _requested_matrix(request: Json) -> Matrix:
    text = request.get("matrix")
    if not isinstance(text, str) or not text.strip():
        raise Problem("Type a square matrix: a row on each line, with spaces between its entries.")
    try:
        A = typed_matrix(text)
    except ShapeError:
        raise Problem("Every row needs the same number of entries, and at least one.") from None
    except TinyregError as error:
        raise Problem(str(error)) from None
    n, width = A.shape
    if n != width:
        raise Problem(f"Only a square matrix has an inverse, and this one is {n}×{width}.")
    if n > MAX_SIZE:
        raise Problem(f"There is room for {MAX_SIZE} rows, and this matrix has {n}.")
    return A


def _frames(A: Matrix, book: Textbook) -> Iterator[Json]:
    """eliminate clears a column at once. We redo that slowly, and must reach the same rows."""
    n = len(A.rows)
    rows = [[*left, *right] for left, right in zip(A, Matrix.identity(n).exact())]
    yield _frame("Start with [A | I].", rows)
    their_rows = [list(row) for row in rows]
    steps = iter(book.get("gauss_jordan", "eliminate")(their_rows))
    for j in range(n):
        step = _with_their_pivot(next(steps, None), [row[j] for row in rows], j)
        if step.pivot == 0:
            yield _singular(rows, j)
            return
        for words, operation in one_by_one(step):
            clear(rows, operation)
            yield _frame(f"{words}.", rows, pivot=[j, j], changed=_changed_rows(operation))
        if list(map(list, their_rows)) != rows:
            yield _difference(their_rows, rows)
            return
    yield _frame("The left half is now I, so the right half is A⁻¹.", rows, inverted=True)


def _frame(words: str, rows: Rows, **marks: Any) -> Json:
    return {"words": words, "rows": [list(map(str, row)) for row in rows], **marks}


def _with_their_pivot(theirs: Any, column: list[Fraction], top: int) -> Step:
    """The step that clears a column, by the pivot that the textbook chose."""
    swap: Any = getattr(theirs, "swap", None)
    if swap not in range(top, len(column)) or (column[swap] == 0 and any(column[top:])):
        raise BadResult("eliminate", theirs, f"a Step with a pivot for column {top + 1}")
    column[top], column[swap] = column[swap], column[top]
    return Step(top, swap, pivot=column[top], factors=column)


def _difference(theirs: Rows, rows: Rows) -> Json:
    """A last frame, for a textbook that has not reached the rows that the steps lead to."""
    n = len(rows)
    result_of("eliminate", theirs, [n, 2 * n])
    marked = [(i, k) for i in range(n) for k in range(2 * n) if theirs[i][k] != rows[i][k]]
    words = "But the textbook left these rows. The marked entries differ."
    return _frame(words, theirs, marked=marked)


def _changed_rows(operation: Step) -> list[int]:
    subtracted_from = [i for i, factor in enumerate(operation.factors) if factor]
    return subtracted_from or sorted({operation.top, operation.swap})


def _singular(rows: Rows, j: int) -> Json:
    cause = "is a combination of the columns before it" if j else "is all zeros"
    words = f"No pivot is left in column {j + 1}: it {cause}. A is singular, and has no inverse."
    return _frame(words, rows, marked=[[i, j] for i in range(j, len(rows))])
