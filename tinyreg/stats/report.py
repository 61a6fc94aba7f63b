"""How is a summary shown? As the table in a statistics textbook, in text or in HTML."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..model import LinearModel

if TYPE_CHECKING:
    from .summary import Summary

Cells = Sequence[Sequence[str]]


def as_text(summary: Summary) -> str:
    """The table and the lines below it, in ASCII."""
    return "\n".join([aligned(_cells(summary)), "", *_footer(summary)])


def as_html(summary: Summary) -> str:
    """The same for a notebook."""
    from html import escape  # slow to import, and only notebooks need it

    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    head, *body = _cells(summary)
    rows = "".join(row(cells, "td") for cells in body)
    footer = "<br>".join(map(escape, _footer(summary)))
    return f"<table><thead>{row(head, 'th')}</thead><tbody>{rows}</tbody></table><p>{footer}</p>"


def aligned(cells: Cells) -> str:
    """Rows of text in columns: the first to the left, the others to the right.

    >>> print(aligned([["a", "1"], ["bb", "22"]]))
    a    1
    bb  22
    """
    left, *widths = (max(map(len, column)) for column in zip(*cells))
    return "\n".join(
        "  ".join([name.ljust(left), *map(str.rjust, rest, widths)]) for name, *rest in cells
    )


def estimate_columns(model: LinearModel) -> Cells:
    """The table's first two columns: each parameter's name, and its value."""
    names = ["(intercept)", *model.names] if model.has_intercept else model.names
    return [["", *names], ["estimate", *(f"{float(value):.6g}" for value in model.theta)]]


def _cells(summary: Summary) -> Cells:
    intervals = summary.confidence_intervals()
    columns = [
        *estimate_columns(summary.model),
        ["std error", *(f"{error:.6g}" for error in summary.standard_errors)],
        ["t", *(f"{t:.4g}" for t in summary.t_values)],
        ["p", *map(_p_text, summary.p_values)],
        ["95% from", *(f"{low:.6g}" for low, _ in intervals)],
        ["to", *(f"{high:.6g}" for _, high in intervals)],
    ]
    return list(zip(*columns))


def _p_text(p: float) -> str:
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def _footer(summary: Summary) -> list[str]:
    df = summary.df_residual
    lines = [
        f"Rows: {summary.moments.count}",
        f"Residual standard deviation: {summary.residual_std:.6g} on {df} degrees of freedom",
        f"R-squared: {summary.r2:.6g}, adjusted: {summary.adjusted_r2:.6g}",
        f"F: {summary.f_statistic:.6g} on {len(summary.model.names)} and {df} degrees of freedom, "
        f"p: {_p_text(summary.f_p_value)}",
    ]
    if not summary.model.has_intercept:
        lines.append("With no intercept, R-squared is uncentred: it measures y from 0.")
    if math.isnan(summary.r2):
        lines.append("R-squared and F are undefined (nan), because y is constant.")
    if not df:
        lines.append("The errors are undefined (nan): no degrees of freedom are left over.")
    elif not summary.residual_std:
        lines.append(
            "The fit is perfect, so t is infinite, or undefined (nan) for an estimate of 0."
        )
    return lines
