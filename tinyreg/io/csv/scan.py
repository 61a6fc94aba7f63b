"""A file as the source of a fit. It keeps no rows, and reads them again for each pass.

>>> from tinyreg import fit
>>> model = fit("volume ~ diameter", scan_csv("data/trees.csv"))
>>> print(model, *model.notes, sep="\\n")
volume = -36.9435 + 5.06586*diameter
Read 31 rows of 3 columns, separated by commas, with the names on line 1.
"""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any, BinaryIO

from ...errors import DataError
from ...inputs.blocks import Block
from ...inputs.cells import as_numbers
from ...inputs.kinds import NUMBERS
from ...inputs.reading import Conventions, MissingRule, Reading
from ...inputs.sources import FIRST_ROWS, Kinds, Source
from ...textbook.vectors import Vector
from ..files import FilePath, path_text
from .options import Options
from .plan import Conversion, Conversions, planned_reading
from .records import TextFile, without
from .survey import Survey, blocks_of, by_column, survey_of


def scan_csv(
    file: FilePath | BinaryIO,
    *,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[Any] | None = None,
    categories: Sequence[str] | None = None,
    dates: str | None = None,
    totals: str | None = None,
) -> Scan:
    """A path or an open binary file, as data for a formula or for a model."""
    options = Options(separator, decimal, header, missing, categories, dates, totals, encoding)
    return Scan(file, options)


def _text_file(file: Any, encoding: str) -> TextFile:
    """The file, ready for many passes. A pipe cannot be read twice, so it is kept in memory."""
    if isinstance(file, io.TextIOBase):
        raise DataError("this file is open as text. Give its path, or open it with mode='rb'.")
    if hasattr(file, "read"):
        name = getattr(file, "name", "the file")
        name = "standard input" if name in (0, "<stdin>") else str(name)
        at_its_start = file.seekable() and not file.tell()
        return TextFile(file if at_its_start else io.BytesIO(file.read()), name, encoding)
    with open(name := path_text(file), "rb") as opened:
        source = os.path.abspath(name) if opened.seekable() else io.BytesIO(opened.read())
    return TextFile(source, name, encoding)


class Scan:
    """A file, and the options that say how it is written. It is surveyed when it is first used."""

    def __init__(self, file: FilePath | BinaryIO, options: Options) -> None:
        self.options, self.file = options.checked(), _text_file(file, options.encoding)
        self._surveys: dict[Any, Survey] = {}

    def survey(self, missing: tuple[str, ...] | None = None) -> Survey:
        """What the first pass finds. `missing` is a model's list, used if the scan has no list."""
        options = self.options
        if options.missing is None and missing is not None:  # a model's list is complete
            options = options._replace(missing=(*missing, ""))
        if options not in self._surveys:
            self._surveys[options] = survey_of(self.file, options)
        return self._surveys[options]

    def first_rows(self, least_width: int) -> Scan | None:
        """A scan of the first rows alone, if a line is long enough to hold this many cells."""
        lines = self.file.head(1)
        if max(map(len, lines), default=0) < 2 * least_width:
            return None
        options = self.options._replace(encoding="utf-8", totals="keep")
        return Scan(io.BytesIO("".join(lines).encode()), options)

    def names(self, *words: str) -> list[str]:
        """The names of the columns, or of those that these words mean, in the file's order."""
        survey = self.survey()
        self.as_source(None).require_exact(",".join(words).split(","))
        meant = set(survey.find_all(words))
        return [name for name in survey.columns if name in meant or not words]

    def as_source(self, fitted: Conventions | None) -> Source:
        """The file as a source. A model passes the conventions of its own file as `fitted`."""
        return FileSource(self.survey(fitted.missing if fitted else None), fitted, self.file)

    def __repr__(self) -> str:
        return f"<Scan of {self.file.name!r}>"


class FileSource(Source):
    """A surveyed file. The survey answers all questions, and only a pass reads the rows."""

    def __init__(self, survey: Survey, fitted: Conventions | None, file: Any = None) -> None:
        self.survey, self.fitted, self.file = survey, fitted, file
        self.title, self.names = survey.name, survey.columns
        self.indices = {name: j for j, name in enumerate(survey.layout.names())}

    def kind(self, name: str) -> str:
        return self.survey.columns[name].kind

    def first_values(self, name: str, rows: int = FIRST_ROWS) -> Vector:
        """Numbers are converted. Unreadable numbers, or a duplicate name, give no values."""
        column, j = self.survey.columns[name], self.indices[name]
        cells = [row[j] for _, row in self.survey.sample[:rows]]
        cells = list(compress(cells, column.filled(cells, column.kind))) if cells else []
        if column.kind != NUMBERS:
            return cells
        is_duplicate = self.survey.layout.header[j] not in ("", name)
        if is_duplicate or column.first_non_number() or len(column.marks) > 1:
            return []
        return as_numbers(cells, column.likely_mark)

    def declared_categories(self) -> dict[str, Vector]:
        return dict.fromkeys(self.survey.find_all(self.survey.options.categories), ())

    def read(self, kinds: Kinds, rule: MissingRule) -> Reading:
        return replace(self.plan(kinds, rule, self._blocks), can_repeat=True)

    def find(self, typed: str) -> str:
        return self.survey.find(typed)

    def is_unnamed(self, name: str) -> bool:
        layout = self.survey.layout
        is_numbered = layout.line and layout.header[self.indices[name]] != name
        return bool(is_numbered) or super().is_unnamed(name)

    def plan(self, kinds: Kinds, rule: MissingRule, one_pass: Any) -> Reading:
        """The reading of these columns, whose rows come from `one_pass`."""
        survey, fitted = self.survey, self.fitted
        # The first note describes the layout. A prediction shows it only if the layout is unusual.
        is_usual = survey.layout.line == 1 or survey.options.header is not None
        notes = survey.notes[1:] if fitted and is_usual else survey.notes
        has_only_values = not survey.layout.line and len(self.names) == len(kinds) == 1
        if fitted and has_only_values and kinds.keys() != survey.columns.keys():
            columns = dict(zip(kinds, survey.columns.values()))
            notes = [*notes, f"Took the only column to be {min(kinds)!r}."]
        else:
            columns = {name: survey.columns[self.find(name)] for name in kinds}
        wanted = {name: Conversion(columns[name], kinds[name]) for name in kinds}
        reading = planned_reading(survey, wanted, fitted or Conventions(), rule, one_pass)
        return replace(reading, notes=[*notes, *reading.notes])

    def _blocks(self, conversions: Conversions, only: Container[str] | None) -> Iterator[Block]:
        """One pass through the file, which converts all the wanted columns, or `only` some."""
        start = 0
        for rows in blocks_of(self.file, self.survey.layout, Counter()):
            if rows := without(self.survey.totals, rows):
                lines, cells = by_column(rows)
                where = partial(_where, self.title, lines)
                columns = {
                    name: each.values(cells[self.indices[each.column.name]], where)
                    for name, each in conversions.items()
                    if only is None or name in only
                }
                written = rows if self.fitted else ()  # only a prediction prints the rows again
                yield Block(columns, range(start, start + len(lines)), where, written)
                start += len(lines)


def _where(file: str, lines: Sequence[int], what: str, i: int) -> str:
    return f"{file}, line {lines[i]}, {what}"
