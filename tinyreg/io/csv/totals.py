"""Is one of the rows a total of the others? Fitted as data, it would outweigh them all."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from ...errors import DataError
from ...numerics.elementwise import add
from ...textbook.vectors import Vector
from .cells import Kind
from .table import Chunk, Table

ADVICE = "Delete such lines, so that only the data remain."
FOOT = 5  # how many lines at the end may hold totals, means and the like


def refuse_labelled_totals(table: Table) -> None:
    """Refuse the labels that need no arithmetic to confirm them, such as a lone "Total"."""
    for column in table.columns.values():
        for kind in filter(column.first.__contains__, [Kind.TOTAL, Kind.AVERAGE]):
            line, cell = place = column.first[kind]
            count = column.counts[kind]
            if kind is Kind.TOTAL:
                sure = (count == 1 and " " not in cell) or cell.lower().startswith(("sub", "grand"))
            else:  # "average" can be a category, between "poor" and "good", unless it ends the file
                sure = count <= FOOT and line > table.last_line - count
            if sure:
                raise column.error(place, f"marks a totals row. {ADVICE} If it is data, reword it.")


def refusing_sums(table: Table, chunks: Iterable[Chunk], numeric: Sequence[str]) -> Iterator[Chunk]:
    """The same chunks, unless a suspect row holds the sums of the rows above it."""
    labelled = {c.first[Kind.TOTAL][0] for c in table.columns.values() if Kind.TOTAL in c.first}
    suspects = sorted({*labelled, *range(table.last_line - FOOT + 1, table.last_line + 1)})
    sums: Vector = [0.0] * len(numeric)
    above = 0
    for lines, values in chunks:
        columns = [values[name] for name in numeric]
        for line in filter(lines.__contains__, suspects):
            i = bisect_left(lines, line)
            totals = add(sums, [sum(column[:i], 0.0) for column in columns])
            matches = [abs(total - c[i]) < abs(c[i]) / 10**5 for total, c in zip(totals, columns)]
            if _is_total(matches, above + i, line in labelled):
                raise DataError(
                    f"{table.name}, line {line} is a totals row: it holds the sums of the rows "
                    f"above it. {ADVICE} If it is data, move it to the top."
                )
        sums, above = add(sums, [sum(column, 0.0) for column in columns]), above + len(lines)
        yield Chunk(lines, values)


def _is_total(matches: Sequence[bool], rows_above: int, labelled: bool) -> bool:
    """Without a label it takes more, since in x = 1, 2, 3 and y = 2, 4, 6 the sums are chance."""
    if labelled:
        return any(matches) and 2 * sum(matches) >= len(matches)
    return rows_above >= 5 and len(matches) > 1 and all(matches)
