"""Is one of the rows a total of the others? Fitted as data, it would outweigh them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..errors import DataError
from ..vectors import Vector, add
from .cells import Kind
from .table import Chunk, Table

ADVICE = "Delete that line, so that only the data remain."


def refuse_labelled_totals(table: Table) -> None:
    """A word such as "Total" that stands alone in its column marks a row that is not data."""
    for column in table.columns.values():
        for kind in filter(column.first.__contains__, [Kind.TOTAL, Kind.AVERAGE]):
            line, cell = place = column.first[kind]
            # "average" can be a category, between "poor" and "good", so it must come last too.
            alone = column.counts[kind] == 1 and (kind is Kind.TOTAL or line == table.last_line)
            if alone or cell.lower().startswith(("sub", "grand")):
                raise column.error(place, f"marks a totals row. {ADVICE}")


def refusing_sums(table: Table, chunks: Iterable[Chunk], numeric: Sequence[str]) -> Iterator[Chunk]:
    """The same chunks, and then an error if their last row is the sum of the others."""
    sums: Vector = [0.0] * len(numeric)
    for chunk in chunks:
        sums = add(sums, [sum(chunk.columns[name], 0.0) for name in numeric])
        yield chunk
    last = [chunk.columns[name][-1] for name in numeric]
    is_sum = [abs(total / 2 - value) < abs(value) / 10**6 for total, value in zip(sums, last)]
    # In a handful of rows that can be chance, as in x = 1, 2, 3 and y = 2, 4, 6.
    if table.count > 5 and len(is_sum) > 1 and all(is_sum):
        raise DataError(
            f"{table.name}, line {chunk.lines[-1]} is a totals row: it holds the sums of the "
            f"rows above it. {ADVICE}"
        )
