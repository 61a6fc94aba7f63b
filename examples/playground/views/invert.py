"""Invert: Gauss-Jordan on [A | I] in fractions, with a frame for each row operation.

>>> from examples.playground.textbooks import OURS
>>> *_, last = invert({"matrix": "0 1; 2 0"}, Textbook(OURS))
>>> [frame["words"] for frame in last["frames"][1:-1]]
['Swap rows 1 and 2.', 'Divide row 1 by 2.']
"""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from fractions import Fraction
from numbers import Rational
from typing import Any

from tinyreg import Matrix, ShapeError, TinyregError
from tinyreg.cli.invert import typed_matrix
from tinyreg.explain import one_by_one
from tinyreg.textbook.gauss_jordan import Step
from tinyreg.textbook.vectors import Rows

from ..checks import Json, Parts, Problem
from ..textbooks import Textbook

MAX_SIZE = 6  # a larger [A | I] does not fit on a screen


def invert(request: Json, book: Textbook) -> Parts:
    """The frames so far, each time that there is one more."""
    A = _requested_matrix(request)
    frames = []
    for frame in _frames(A, book):
        frames.append(frame)
        yield {"frames": frames}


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
    n = len(A.rows)
    rows = [[*left, *right] for left, right in zip(A, Matrix.identity(n).exact())]
    yield _frame("Start with [A | I].", rows)
    gauss_jordan = book.module("gauss_jordan")
    # eliminate does a whole column at once, so it gets a copy, and we redo each step slowly.
    steps = gauss_jordan.eliminate([list(row) for row in rows])
    for j, step in zip(range(n), steps):
        if step.pivot == 0:
            yield _failure(A, rows, j)
            return
        for words, operation in one_by_one(_checked_step(step, n)):
            gauss_jordan.clear(rows, gauss_jordan.Step(*operation))
            yield _frame(f"{words}.", rows, pivot=[j, j], changed=_changed_rows(operation))
    _require_inverted(A, rows)
    yield _frame("The left half is now I, so the right half is A⁻¹.", rows, inverted=True)


def _frame(words: str, rows: Rows, **marks: Any) -> Json:
    for row in rows:
        if len(row) != 2 * len(rows) or not all(isinstance(entry, Rational) for entry in row):
            raise Problem(f"clear left the row {reprlib.repr(row)}. It should hold fractions.")
    return {"words": words, "rows": [list(map(str, row)) for row in rows], **marks}


def _checked_step(step: Any, n: int) -> Step:
    top, swap, pivot, factors = step
    exact = all(isinstance(value, Rational) for value in [pivot, *factors])
    if not (exact and len(factors) == n and top in range(n) and swap in range(n)):
        raise Problem(f"eliminate yielded {reprlib.repr(step)}, which is not a step in fractions.")
    return Step(top, swap, Fraction(pivot), list(map(Fraction, factors)))


def _changed_rows(operation: Step) -> list[int]:
    subtracted_from = [i for i, factor in enumerate(operation.factors) if factor]
    return subtracted_from or sorted({operation.top, operation.swap})


def _failure(A: Matrix, rows: Rows, j: int) -> Json:
    if A.determinant() != 0:
        raise Problem(f"eliminate found no pivot in column {j + 1}, but A has an inverse.")
    cause = "is a combination of the columns before it" if j else "is all zeros"
    words = f"No pivot is left in column {j + 1}: it {cause}. A is singular, and has no inverse."
    return _frame(words, rows, zeros=[[i, j] for i in range(j, len(rows))])


def _require_inverted(A: Matrix, rows: Rows) -> None:
    n = len(rows)
    left, right = Matrix(row[:n] for row in rows), Matrix(row[n:] for row in rows)
    if not left == A @ right == Matrix.identity(n):
        raise Problem("Elimination has ended, but not at [I | A⁻¹]. Step through to see why.")
