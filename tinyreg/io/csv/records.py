"""From a file's text to rows of cells. The csv module handles the quotes.

>>> list(records(['a, "b,c"\\n', "\\n", "1,2\\n"], ",", "small.csv"))
[(1, ['a', 'b,c']), (3, ['1', '2'])]
"""

from __future__ import annotations

import csv
import io
import re
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import chain, count, islice
from typing import Any, BinaryIO
from unicodedata import normalize

from ...errors import DataError, passing
from ...inputs.cells import SHEET_ERROR, has_numeric

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells
Records = list[Record]
Lines = Iterable[tuple[int, str]]  # each line's number and text

PIECE = 2**16  # characters that are read at a time. The layout is found from the first piece.
SAMPLE_RECORDS = 100  # the layout is found from this many rows
BATCH = 100  # lines that are split at a time
COMMENT = re.compile(rf" *(?!({SHEET_ERROR})([,;|\s]|$)|##+[,;|\t])#", re.IGNORECASE)


class Comment(list[str]):
    """The cells of a line that starts with #. Later it may prove to be the header, or a row."""


class TextFile:
    """A file's text, which can be read again and again. It is open only while a piece is read."""

    def __init__(self, source: str | BinaryIO, name: str, encoding: str) -> None:
        self.source, self.name, self.encoding = source, name, encoding
        self.checksums = array("L")  # of each piece, when it was first read
        # A caller can set this function, to be told how many lines have been read.
        self.on_read: Callable[[int], object] = lambda lines: None

    def lines(self, start: int = 1) -> Iterator[str]:
        """One pass through the file, from this line on."""
        return islice(chain.from_iterable(map(io.StringIO, self._pieces())), start - 1, None)

    def head(self, start: int) -> list[str]:
        """The lines from this one on, as many as the first piece has."""
        return list(islice(self.lines(start), next(self._pieces()).count("\n") + 1))

    def _pieces(self) -> Iterator[str]:
        position = lines = 0
        for k in count():
            text, position = self._piece(position)
            checksum = zlib.crc32(text.encode("utf-8", "replace"))
            if k == len(self.checksums):
                self.checksums.append(checksum)
            if checksum != self.checksums[k]:
                raise DataError(f"{self.name} has changed since it was first read. Read it again.")
            self.on_read(lines := lines + text.count("\n"))
            yield text if k else text.removeprefix("\ufeff")
            if not text:
                return

    def _piece(self, position: int) -> tuple[str, int]:
        """Some whole lines, at least ten however long they are, and the position after them."""
        source = self.source
        with open(source, "rb") if isinstance(source, str) else nullcontext(source) as binary:
            file = io.TextIOWrapper(binary, self.encoding)
            try:
                file.seek(position)
                text = file.read(PIECE) + "".join(file.readline() for _ in range(10))
                if "\0" not in text:
                    return normalize("NFC", text), file.tell()  # é may be one character or two
            except UnicodeError:
                pass
            finally:
                file.detach()  # so that an open file stays open
        encoding = self.encoding.removesuffix("-sig")
        problem = f"{self.name} is not {encoding} text, or holds a NUL character."
        other = passing("or whichever it is in, such as utf-16", encoding="cp1252")
        raise DataError(problem, ["save it as CSV in UTF-8", other])


def records(lines: Iterable[str], separator: str, name: str, start: int = 1) -> Iterator[Record]:
    """Every row that is not blank, with its cells stripped. `start` is the first line's number."""
    if separator == " ":  # any run of spaces and tabs
        lines = (text.replace("\t", " ").strip() + "\n" for text in lines)
    dialect = csv.reader([], delimiter=separator, skipinitialspace=True, strict=True).dialect
    numbered = enumerate(lines, start)
    size = 2  # the first batch is small, since a caller may want only the first row
    while batch := list(islice(numbered, size)):
        size = BATCH
        yield from _all_at_once(batch, dialect) or _one_by_one(batch, numbered, dialect, name)


def first_records(lines: Sequence[str], separator: str, start: int = 1) -> Records:
    """The first rows, and all the comments among them."""
    sample, rows = [], 0
    with suppress(DataError):  # under the wrong separator, quotes can look malformed
        for line, cells in records(lines, separator, "", start):
            sample.append((line, cells))
            rows += not isinstance(cells, Comment)
            if rows == SAMPLE_RECORDS:
                break
    return sample


def without_comments(sample: Records) -> Records:
    """The rows that are not comments. If only comments follow the header, they count as rows."""
    rows = [(line, cells) for line, cells in sample if not isinstance(cells, Comment)]
    if not rows:
        return sample
    last_line, last_cells = rows[-1]
    comments_below = [(line, cells) for line, cells in sample if line > last_line]
    if len(comments_below) >= len(rows) and not has_numeric(last_cells):
        return rows + comments_below
    return rows


def _all_at_once(batch: list[tuple[int, str]], dialect: Any) -> Records | None:
    """The same rows as `_one_by_one` gives, but faster, if each line is simply a row."""
    lines = [text for _, text in batch]
    text = "".join(lines)
    if "#" in text:
        return None
    with suppress(csv.Error):
        if '"' in text or dialect.delimiter == " ":
            rows = list(csv.reader(lines, dialect))
        else:
            rows = [line.split(dialect.delimiter) for line in text.removesuffix("\n").split("\n")]
        if " " in text or not text.replace("\n", "").isprintable():
            rows = [list(map(str.strip, cells)) for cells in rows]
        if len(rows) == len(lines) and all(map(any, rows)):
            return list(enumerate(rows, batch[0][0]))
    return None


def _one_by_one(batch: Lines, later: Lines, dialect: Any, name: str) -> Iterator[Record]:
    pending = iter(batch)
    for line, text in pending:
        try:
            if COMMENT.match(text):
                yield line, _comment(text, dialect)
                continue
            next_lines = (more for _, more in chain(pending, later))
            cells = _cells(text, next_lines, dialect)
            if any(cells):
                yield line, cells
        except csv.Error:
            problem = f"{name}, line {line}: a quote is not closed, has text after it or means"
            problem += (
                f" ditto (as above), or a cell has over {csv.field_size_limit():,} characters."
            )
            raise DataError(problem, ["correct it"]) from None


def _comment(text: str, dialect: Any) -> Comment:
    """A comment's quotes need not match, and the space after its # separates nothing."""
    if dialect.delimiter == " ":
        text = re.sub("^#+ +", "#", text)
    cells = next(csv.reader([text], dialect, strict=False))
    return Comment(map(str.strip, cells))


def _cells(text: str, later: Iterator[str], dialect: Any) -> list[str]:
    """The cells of one row. If a quote is left open, the row takes in later lines."""
    if '" ' in text:  # the csv module would refuse the spaces in "a" , "b"
        text = re.sub(rf'("[^"]*")( +(?=[{dialect.delimiter}]|$))?', r"\1", text)
    cells = next(csv.reader(chain([text], later), dialect))
    if '"' in text and any(_is_ditto(cell, dialect.delimiter, len(cells)) for cell in cells):
        raise csv.Error
    return list(map(str.strip, cells))


def _is_ditto(cell: str, separator: str, width: int) -> bool:
    """True if a cell is really the text between two ditto marks, which are " for "as above".

    The csv module reads the end of one row and the start of the next as one quoted cell.
    """
    lines = [line.strip(" ") for line in cell.split("\n")]
    if len(lines) == 1:
        return False
    end, start = lines[0], lines[-1]
    between_cells = end[:1] in ("", separator) and start[-1:] in ("", separator)
    return between_cells and (end + start).count(separator) == width - 1


def filled_width(cells: Sequence[str]) -> int:
    """How many cells there are, not counting empty cells at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0)


def without(lines: set[int], rows: Records) -> Records:
    """The rows that are not on these lines."""
    return [row for row in rows if row[0] not in lines] if lines else rows
