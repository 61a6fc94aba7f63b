"""Tables of estimates, as a statistics textbook prints them, in text or in HTML.

>>> print(Table([["", "a", "bb"], ["estimate", "1", "22"]], footer=["Rows: 3"]).as_text())
    estimate
a          1
bb        22
<BLANKLINE>
Rows: 3
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from ..textbook.vectors import Number, Vector

Texts = Sequence[str]


class Table(NamedTuple):
    """Columns that each begin with their heading, and the lines below them."""

    columns: Sequence[Texts]
    footer: Texts

    def as_text(self) -> str:
        """For a terminal."""
        return "\n".join([aligned(list(zip(*self.columns))), "", *self.footer])

    def as_html(self) -> str:
        """For a notebook."""
        head, *body = zip(*self.columns)
        top, rows = _html_row(head, "th"), "".join(_html_row(cells, "td") for cells in body)
        footer = "<br>".join(map(escape, self.footer))
        return f"<table><thead>{top}</thead><tbody>{rows}</tbody></table><p>{footer}</p>"


class Tabulated:
    """A result that prints as its table."""

    def table(self) -> Table:
        """What to print."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.table().as_text()

    def _repr_html_(self) -> str:
        return self.table().as_html()


def _html_row(cells: Texts, tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def aligned(rows: Sequence[Texts]) -> str:
    """Rows of text in columns: the first to the left, the others to the right."""
    left, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(left), *map(str.rjust, rest, widths)]) for name, *rest in rows
    )


def column(heading: str, values: Iterable[Number], digits: int = 6) -> Texts:
    """A column of numbers."""
    return [heading, *(f"{float(value):.{digits}g}" for value in values)]


def estimate_columns(names: Texts, theta: Vector) -> list[Texts]:
    """A table's first two columns: each parameter's name, and its value."""
    intercept = ["(intercept)"] if len(theta) > len(names) else []
    return [["", *intercept, *names], column("estimate", theta)]


def inference_columns(
    errors: Vector, letter: str, ratios: Vector, p_values: Vector, intervals: Sequence[Vector]
) -> list[Texts]:
    """The columns that say how sure each estimate is. `letter` names the ratios: t or z."""
    low, high = zip(*intervals)
    return [
        column("std error", errors),
        column(letter, ratios, digits=4),
        ["p", *map(p_text, p_values)],
        column("95% from", low),
        column("to", high),
    ]


def p_text(p: float) -> str:
    """A p-value. The smallest are beyond the range of floats."""
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def f_text(f: float, df_top: int, df_bottom: int, p: float) -> str:
    """An F test, on one line."""
    return f"F: {f:.6g} on {df_top} and {df_bottom} degrees of freedom, p: {p_text(p)}"
