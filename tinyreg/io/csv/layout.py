"""Where is the table in a file? Which mark separates its cells, and which line names them?

>>> import io
>>> find_layout(io.StringIO("Trial 7\\ndose;effect\\n0,5;3\\n"), "trial.csv")
Layout(separator=';', line=2, header=['dose', 'effect'])
"""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TextIO
from unicodedata import normalize

from ...errors import DataError, ShapeError, Wording, Words
from .cells import NUMBERS, Kind, kind_of

SAMPLE_ROWS = 100
NOT_TEXT: list[Words] = [
    "save it as CSV in UTF-8",
    Wording(
        "pass encoding=... with its encoding, such as cp1252", "pass --encoding, such as cp1252"
    ),
]

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


class Layout(NamedTuple):
    """The separator, and the header with its line."""

    separator: str
    line: int
    header: list[str]


def records(file: TextIO, separator: str, name: str) -> Iterator[Record]:
    """Every row that is not blank, from the top of the file, without its padding."""
    taken: list[str] = []  # the lines of the row being read

    def lines() -> Iterator[str]:
        file.seek(0)
        for text in file:
            if "\0" in text:
                raise DataError(f"{name}, line {line} holds a NUL character.", NOT_TEXT)
            taken.append(text)
            yield normalize("NFC", text)  # é can be stored as one character or as two

    line = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                _refuse_stray_quotes(taken, separator, len(cells))
            cells = list(map(str.strip, cells))
            if any(cells):
                yield line, cells
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise DataError(
            f"{name}, line {line}: a quote is not closed or stands for ditto, or a cell holds "
            f"more than {csv.field_size_limit():,} characters. Correct that cell."
        ) from None


def _refuse_stray_quotes(lines: Sequence[str], separator: str, width: int) -> None:
    """An unclosed quote, or one that means "ditto", would swallow the rows after it."""
    next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    ends = [[cell.strip() for cell in line.split(separator)] for line in (lines[0], lines[-1])]
    if all(len(cells) == width and '"' in cells for cells in ends):
        raise csv.Error


def find_layout(file: TextIO, name: str) -> Layout:
    """The layout that suits the first rows best."""
    separator = _separator({mark: _sample(records(file, mark, name)) for mark in "\t;,"})
    sample = list(islice(records(file, separator, name), SAMPLE_ROWS))
    if not sample:
        raise ShapeError(f"{name} is empty. Give it a line of column names, and then the rows.")
    start = _header_index(sample)
    if _is_data(sample[start:]) and start and _filled(sample[start - 1][1]) > 1:
        start -= 1  # a header that is short of names, which the rows will show
    line, header = sample[start]
    if _is_data(sample[start:]):
        raise DataError(
            f"{name}, line {line} holds numbers where the column names belong, so the file seems "
            "to have no header. Name each column in words: y2019, say, for 2019."
        )
    return Layout(separator, line, [" ".join(cell.split()) for cell in header])


def _sample(rows: Iterable[Record]) -> list[Record]:
    sample: list[Record] = []
    with suppress(DataError):  # under the wrong separator, quotes can look unclosed
        sample.extend(islice(rows, SAMPLE_ROWS))
    return sample


def _separator(samples: dict[str, list[Record]]) -> str:
    """The mark that splits the most rows alike. In a single column of numbers, none splits."""
    if not any(_regularity(sample)[0] for sample in samples.values()):
        return ","
    whole = [";".join(cells) for _, cells in samples[";"]] or [","]
    if not set(whole[0]) & set(samples) and {*map(kind_of, whole[1:])} <= {*NUMBERS, Kind.MISSING}:
        return ";"  # so that its commas stay in their numbers
    return max(samples, key=lambda mark: _regularity(samples[mark]))


def _regularity(sample: Sequence[Record]) -> tuple[float, float]:
    """The share of rows that split into as many cells; to break a tie, the share of numbers."""
    widths = Counter(len(cells) for _, cells in sample if len(cells) > 1)
    trimmed = Counter(filled_width(cells) for _, cells in sample if filled_width(cells) > 1)
    numbers = [kind_of(cell) in NUMBERS for _, cells in sample[-5:] for cell in cells[:50]]
    alike = max([0, *widths.values(), *trimmed.values()])
    return alike / (len(sample) or 1), sum(numbers) / (len(numbers) or 1)


def filled_width(cells: Sequence[str]) -> int:
    """How many cells there are, up to the last that is filled."""
    return next(j for j in range(len(cells), 0, -1) if cells[j - 1])


def _has_number(cells: Sequence[str]) -> bool:
    return any(kind_of(cell) in NUMBERS for cell in cells)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _header_index(sample: Sequence[Record]) -> int:
    """The header is the first row as wide as most, if perhaps with one name short."""
    counts = Counter(_filled(cells) for _, cells in sample if _filled(cells) > 1)
    usual = max(counts, key=lambda count: (counts[count], count), default=1)
    for i, (_, cells) in enumerate(sample):
        wide = filled_width(cells) >= usual and _filled(cells) >= usual - 1
        if wide and not _is_title(sample[i:], usual):
            return i
    return 0


def _is_title(rows: Sequence[Record], usual: int) -> bool:
    """A title with commas in it looks wide too, but it is set apart from the names below it."""
    if not any(_has_number(cells) for _, cells in rows[2:]):
        return False
    (line, cells), (next_line, names) = rows[:2]
    apart = next_line > line + 1 + "".join(cells).count("\n") or len(cells) != len(names)
    all_names = _filled(names) >= usual and all(kind_of(n) is Kind.TEXT for n in names if n)
    unlike = apart or cells[0].startswith("# ") or _filled(cells) < _filled(names)
    return all_names and (unlike or _is_title(rows[1:], usual))


def _is_data(rows: Sequence[Record]) -> bool:
    """Does the first row hold numbers wherever the next few do?"""
    over_numbers = {
        kind_of(name)
        for _, cells in rows[1:6]
        for name, cell in zip(rows[0][1], cells)
        if kind_of(cell) in NUMBERS
    }
    return bool(over_numbers & NUMBERS) and over_numbers <= {*NUMBERS, Kind.MISSING}
