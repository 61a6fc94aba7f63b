"""A file's rows again, each with its predictions, as CSV in the style that the file has.

>>> as_cells([2.5, 10.0], mark=","), as_text(["=1+1", "-2.5", "plain"])
(['2,5', '10,0'], ["'=1+1", '-2.5', 'plain'])
"""

import csv
from collections.abc import Callable, Sequence
from typing import IO, Any

from ...errors import DataError
from ...inputs.blocks import Block
from ...inputs.cells import NUMBER, form_of, patterns
from ...inputs.reading import Conventions
from ...models.base import Model, design_of, read_for, weights_for
from ...textbook.vectors import Vector
from .scan import Scan
from .survey import Survey, by_column

SPREADSHEET_SIGNS = ("=", "+", "-", "@")

Results = Callable[[Block], dict[str, Vector]]  # from rows that a model takes as X to new columns


def write_rows(
    scan: Scan, model: Model, results: Results, output: IO[str], drop: bool, **weights: Any
) -> list[str]:
    """Write each row with its results, and return the notes on what was assumed and dropped.

    The last options are those of `weights_for`.
    """
    fitted = design_of(model).conventions
    reading = read_for(model, scan, {}, None, weights_for(model, scan, **weights), drop)
    survey = scan.survey(fitted.missing)
    separator, mark = _separator_and_mark(survey, reading.conventions.decimal, fitted)
    shown = [j for j, name in enumerate(survey.layout.names()) if name in survey.columns]
    writer = csv.writer(output, delimiter=separator, lineterminator="\n")
    for i, block in enumerate(reading):
        new = _results_or_line(results, block)
        if i == 0:
            writer.writerow(_header(survey, shown, list(new)))
        _, cells = by_column(block.written)
        given = [as_text(cells[j]) for j in shown]
        writer.writerows(zip(*given, *(as_cells(column, mark) for column in new.values())))
    return [*reading.notes, *reading.notes_on_dropping()]


def _results_or_line(results: Results, block: Block) -> dict[str, Vector]:
    """The results. If one overflows, each row is tried alone, to name its line in the error."""
    try:
        return results(block)
    except DataError as error:
        if not isinstance(error.__context__, OverflowError):
            raise
        if len(block.rows) == 1:
            raise DataError(f"{block.where('the result', 0)}: {error}") from None
        for row in block.rows:
            _results_or_line(results, block.only([each == row for each in block.rows]))
        raise


def _separator_and_mark(survey: Survey, mark: str, fitted: Conventions) -> tuple[str, str]:
    """The input's separator and decimal mark. One column gets a separator that suits its mark."""
    separator = survey.layout.separator
    if len(survey.layout.header) == 1:
        mark = mark or fitted.decimal or "."
        separator = survey.options.separator or (";" if mark == "," else ",")
    separator = separator.replace(" ", "\t")  # spaces could not show an empty cell
    return separator, mark or ("," if separator == ";" else ".")


def _header(survey: Survey, shown: list[int], new_names: list[str]) -> Sequence[str]:
    """The file's names, and then the new names. A new name that the file has already gets a _."""
    written = survey.layout.header if survey.layout.line else survey.layout.names()
    names = [written[j] for j in shown]
    for name in new_names:
        while name in written:
            name += "_"
        names.append(name)
    return as_text(names)


def as_cells(values: Vector, mark: str) -> Sequence[str]:
    """Predicted numbers or classes, as the text of their cells."""
    if type(values[0]) is float:
        return [str(value).replace(".", mark) for value in values]
    # csv would leave a carriage return in a class's name unquoted.
    return as_text([str(value).replace("\r", "\n") for value in values])


def as_text(cells: Sequence[str]) -> Sequence[str]:
    """A spreadsheet would run text that begins with =, +, - or @. An apostrophe prevents that."""
    cell_patterns = patterns([cell.replace("\0", " ") for cell in cells])
    risky = set(filter(_spreadsheet_would_run, set(cell_patterns)))
    if not risky:
        return cells
    return [f"'{cell}" if pattern in risky else cell for cell, pattern in zip(cells, cell_patterns)]


def _spreadsheet_would_run(cell: str) -> bool:
    if not cell.lstrip().startswith(SPREADSHEET_SIGNS):
        return False
    form = form_of(cell)
    return form.content != NUMBER or form.unit not in ("", "%")
