"""Printing results: a grid with some lines below it, as text or, for a notebook, as HTML.

>>> Report([["", "a", "bb"], column("estimate", [1, 22])], footer=["Rows: 3"])
    estimate
a          1
bb        22
<BLANKLINE>
Rows: 3
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from html import escape
from itertools import chain, islice, repeat
from statistics import mode
from typing import Any, NamedTuple

from ..errors import printable
from ..inputs.checks import is_sequence
from ..textbook.vectors import Number

Texts = Sequence[str]

GAP = "..."
END_ROWS, END_COLUMNS, CELL_LETTERS = 5, 3, 20  # this many fit on a screen


@dataclass(frozen=True)
class Report:
    """Columns that each begin with their heading, and the lines below them."""

    columns: Sequence[Texts]
    footer: Texts = ()

    def __repr__(self) -> str:
        below = ["", *map(printable, self.footer)] if self.footer else []
        return "\n".join([aligned(self._rows()), *below])

    def _repr_html_(self) -> str:
        head, *body = self._rows()
        top, rows = _html_row(head, "th"), "".join(_html_row(cells, "td") for cells in body)
        footer = "<br>".join(escape(printable(line)) for line in self.footer)
        return f"<table><thead>{top}</thead><tbody>{rows}</tbody></table><p>{footer}</p>"

    def _rows(self) -> list[Texts]:
        return [list(map(printable, row)) for row in zip(*self.columns)]


class Reported:
    """A result that prints as its report."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._report())

    def _repr_html_(self) -> str:
        return self._report()._repr_html_()


class HidesInternals:
    """A result whose dir() lists only the documented names, so that tab completion does too."""

    _internal = ""  # the names that only the library's own parts use

    def __dir__(self) -> set[str]:
        return set(super().__dir__()).difference(self._internal.split())


class ColumnDict(Reported, dict[str, list[Any]]):
    """A dict of columns. It shows only its first and last rows, and as text only a few columns.

    >>> ColumnDict(x=[1, 2], city=["Leeds", None])
       x   city
    0  1  Leeds
    1  2   None
    <BLANKLINE>
    Rows: 2, columns: 2
    """

    def _report(self, end_columns: int = END_COLUMNS) -> Report:
        count, problem = self._count_rows()
        columns = [["", *map(str, ends(range(count), END_ROWS))]]
        for name in ends(list(self), end_columns):
            values = self.get(name, [GAP] * count)
            filled_up = chain(values if _length(values) else (), repeat(""))
            cells = ends(list(islice(filled_up, count)), END_ROWS)
            columns.append([_cut(cell) for cell in [name, *cells]])
        size = f"Rows: {count}, columns: {len(self)}"
        return Report(columns, [size, f"Warning: {problem}"] if problem else [size])

    def _repr_html_(self) -> str:
        html = self._report(end_columns=len(self))._repr_html_()
        return f'<div style="overflow-x: auto">{html}</div>'

    def _count_rows(self) -> tuple[int, str]:
        """The commonest length, and a message about the first column of a different length."""
        lengths = {name: _length(values) for name, values in self.items()}
        count = mode(list(filter(None, lengths.values())) or [0])
        for name, length in lengths.items():
            if length != count:
                found = "is not a list" if length is None else f"has {length} values"
                return count, f"column {name!r} {found}, but the table has {count} rows."
        return count, ""


def _length(values: object) -> int | None:
    return len(values) if is_sequence(values) and isinstance(values, Sized) else None


def ends(items: Sequence[Any], each: int) -> list[Any]:
    """All the items if they are few, and otherwise `each` from the start and from the end.

    >>> ends(range(100), each=2)
    [0, 1, '...', 98, 99]
    """
    return [*items] if len(items) <= 2 * each + 1 else [*items[:each], GAP, *items[-each:]]


def _cut(value: object) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else printable(value)
    return text if len(text) <= CELL_LETTERS else text[: CELL_LETTERS - len(GAP)] + GAP


def _html_row(cells: Texts, tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def aligned(rows: Sequence[Texts]) -> str:
    """Rows of text in columns: the first to the left, the others to the right."""
    left, *widths = (max(map(len, column)) for column in zip(*rows))
    padded = ([name.ljust(left), *map(str.rjust, rest, widths)] for name, *rest in rows)
    return "\n".join(map("  ".join, padded))


def column(heading: object, values: Iterable[Number], digits: int = 6) -> Texts:
    """A column of numbers."""
    return [str(heading), *(f"{float(value):.{digits}g}" for value in values)]


def p_text(p: float) -> str:
    """A p-value as text. The smallest p-values are beyond the range of floats."""
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


class FTest(NamedTuple):
    """The test of whether some of a linear model's columns have an effect."""

    f_statistic: float
    p_value: float
    df_extra: int
    df_residual: int

    def __str__(self) -> str:
        df = f"{self.df_extra} and {self.df_residual} degrees of freedom"
        return f"F: {self.f_statistic:.6g} on {df}, p: {p_text(self.p_value)}"
