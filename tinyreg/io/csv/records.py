"""From a file's text to rows of cells. The csv module undoes the quotes.

>>> list(records(['a, "b,c"\\n', "\\n", "1,2\\n"], ",", "small.csv"))
[(1, ['a', 'b,c']), (3, ['1', '2'])]
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TextIO
from unicodedata import normalize

from ...errors import DataError
from .cells import SHEET_ERROR, has_value

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells

HEAD = 2**16  # characters in which the layout is looked for
PIECE = 2**14  # characters that are read at a time after that
SAMPLE_RECORDS = 100  # rows in which the layout is looked for
BATCH = 100  # lines that are split at a time
COMMENT = re.compile(rf" *(?!({SHEET_ERROR})([,;|\s]|$)|##+[,;|\t])#", re.IGNORECASE)


class Comment(list[str]):
    """The cells of a line that starts with #. It may yet turn out to be the header, or a row."""


class Lines:
    """A file's lines. Its head is kept, so that looking for the layout costs no pass."""

    def __init__(self, file: TextIO) -> None:
        self.file = file
        self.head = self._piece(HEAD).removeprefix("\ufeff")
        self.after_head = file.tell()

    def starting_at(self, line: int) -> Iterator[str]:
        """One pass through the file."""
        self.file.seek(self.after_head)
        pieces = chain([self.head], iter(self._piece, ""))
        return islice(chain.from_iterable(map(io.StringIO, pieces)), line - 1, None)

    def _piece(self, size: int = PIECE) -> str:
        """Some whole lines: ten at least, however wide they are."""
        text = self.file.read(size) + "".join(self.file.readline() for _ in range(10))
        if "\0" in text:
            raise UnicodeError("it holds a NUL character")
        return normalize("NFC", text)  # é can be stored as one character or as two


def records(lines: Iterable[str], separator: str, name: str, start: int = 1) -> Iterator[Record]:
    """Every row that is not blank, without its padding. `start` is the number of the first line."""
    if separator == " ":  # any run of spaces and tabs
        lines = (text.replace("\t", " ").strip() + "\n" for text in lines)
    strict = csv.reader([], delimiter=separator, skipinitialspace=True, strict=True).dialect
    numbered = enumerate(lines, start)
    size = 2  # whoever wants only the first row of a wide file should not wait for a hundred
    while batch := list(islice(numbered, size)):
        size = BATCH
        yield from _all_at_once(batch, strict) or _one_by_one(batch, numbered, strict, name)


def first_records(lines: Sequence[str], separator: str, start: int = 1) -> list[Record]:
    """The first rows, with however many comments stand among them."""
    sample, rows = [], 0
    with suppress(DataError):  # under the wrong separator, quotes can look malformed
        for line, cells in records(lines, separator, "", start):
            sample.append((line, cells))
            rows += not isinstance(cells, Comment)
            if rows == SAMPLE_RECORDS:
                break
    return sample


def without_comments(sample: list[Record]) -> list[Record]:
    """The rows. But if nothing but comments follows the names, then those are rows too."""
    rows = [(line, cells) for line, cells in sample if not isinstance(cells, Comment)]
    if not rows:
        return sample
    last_line, last_cells = rows[-1]
    comments_below = [(line, cells) for line, cells in sample if line > last_line]
    if len(comments_below) >= len(rows) and not has_value(last_cells):
        return rows + comments_below
    return rows


def _all_at_once(batch: list[tuple[int, str]], strict: Any) -> list[Record] | None:
    """The same rows as `_one_by_one` gives, but faster, if each line is simply a row."""
    lines = [text for _, text in batch]
    text = "".join(lines)
    if "#" in text:
        return None
    with suppress(csv.Error):
        if '"' in text or strict.delimiter == " ":
            rows = list(csv.reader(lines, strict))
        else:
            rows = [line.split(strict.delimiter) for line in text.removesuffix("\n").split("\n")]
        if " " in text or not text.replace("\n", "").isprintable():
            rows = [list(map(str.strip, cells)) for cells in rows]
        if len(rows) == len(lines) and all(map(any, rows)):
            return list(enumerate(rows, batch[0][0]))
    return None


def _one_by_one(
    batch: list[tuple[int, str]], later: Iterator[tuple[int, str]], strict: Any, name: str
) -> Iterator[Record]:
    pending = iter(batch)
    for line, text in pending:
        try:
            if COMMENT.match(text):
                yield line, _comment(text, strict)
                continue
            next_lines = (more for _, more in chain(pending, later))
            cells = _cells(text, next_lines, strict)
            if any(cells):
                yield line, cells
        except csv.Error:
            raise DataError(
                f"{name}, line {line}: a quote is not closed, has text after it or stands for "
                f"ditto, or a cell has over {csv.field_size_limit():,} characters. Correct it."
            ) from None


def _comment(text: str, strict: Any) -> Comment:
    """A comment's quotes need not match, and the space after its # separates nothing."""
    if strict.delimiter == " ":
        text = re.sub("^#+ +", "#", text)
    cells = next(csv.reader([text], strict, strict=False))
    return Comment(map(str.strip, cells))


def _cells(text: str, later: Iterator[str], strict: Any) -> list[str]:
    """The cells of one row. If a quote is left open, the row takes in later lines."""
    if '" ' in text:  # strict would refuse the padding in "a" , "b"
        text = re.sub(rf'("[^"]*")( +(?=[{strict.delimiter}]|$))?', r"\1", text)
    cells = next(csv.reader(chain([text], later), strict))
    if '"' in text and any(_is_ditto(cell, strict.delimiter, len(cells)) for cell in cells):
        raise csv.Error
    return list(map(str.strip, cells))


def _is_ditto(cell: str, separator: str, width: int) -> bool:
    """Two ditto marks in a column read as one cell: the end of a row, and the start of another."""
    lines = [line.strip(" ") for line in cell.split("\n")]
    if len(lines) == 1:
        return False
    end, start = lines[0], lines[-1]
    between_cells = end[:1] in ("", separator) and start[-1:] in ("", separator)
    return between_cells and (end + start).count(separator) == width - 1


def filled_width(cells: Sequence[str]) -> int:
    """How many cells there are, up to the last that is filled."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0)
