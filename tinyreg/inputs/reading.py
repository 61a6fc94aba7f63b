"""A reading: some columns of a source, with their missing values, errors and notes.

The rule for missing values is here, and only here. A row that has one is dropped on request, and
is otherwise an error. A value is missing if it is None, NaN or empty text. A file's words for
missing values, which are listed in cells.py, arrive here as None.

>>> from .sources import source_of
>>> reading = source_of({"x": [1, None, 3]}).read({"x": "numbers"}, MissingRule(drop=True))
>>> [block.columns for block in reading], reading.notes_on_dropping()
([{'x': [1, 3]}], ['Dropped 1 of 3 rows for missing values.'])
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Optional

from ..errors import DataError, Words, listing, passing, raise_all
from .blocks import Block
from .checks import missing_indices
from .samples import Data, paired_with

# This goes through the rows once. Given some names, it may leave out the other columns.
OnePass = Callable[[Optional[set[str]]], Iterable[Block]]


class Conventions(NamedTuple):
    """How a model's file was written. A file to predict from is then read in the same way."""

    decimal: str = ""  # "." or ",", if the file showed which
    missing: tuple[str, ...] | None = None  # what counted as missing, if the user gave a list
    dates: tuple[tuple[str, str], ...] = ()  # each column of dates, with its format for strptime
    units: tuple[tuple[str, str], ...] = ()  # each column of numbers, with its unit


class MissingRule(NamedTuple):
    """Whether to drop the rows that have missing values, and what an error should advise."""

    drop: bool
    how_to_leave_out: Mapping[str, Words] = {}  # by column
    how_to_drop: Words = passing(drop_missing=True)


@dataclass
class Reading:
    """Iterating over a reading is one pass, which yields the rows that have no missing value."""

    one_pass: OnePass
    rule: MissingRule
    problems: dict[str, DataError]  # an error for each column that cannot be used
    can_repeat: bool = False  # True if a pass does not use up the rows
    notes: list[str] = field(default_factory=list)  # what was assumed

    # Only a file has these. `labels` says where each label of a column first occurs.
    conventions: Conventions = Conventions()
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # by column, then label
    missing_errors: dict[str, DataError] = field(default_factory=dict)  # each quotes its cell
    totals: int = 0  # how many rows were left out because they summarise the others

    # The latest pass has counted these.
    rows: int = 0
    kept_rows: int = 0
    missing_counts: dict[str, int] = field(default_factory=dict)  # by column
    first_missing: dict[str, str] = field(default_factory=dict)  # where, by column

    def keep_in_memory(self) -> None:
        """Read all the rows now. Any number of passes can then follow, even for a stream."""
        blocks = list(self.one_pass(None))
        self.one_pass, self.can_repeat = lambda only: blocks, True

    def add_column(self, name: str, values: Data) -> None:
        """Add a column that is not in the source, so that its missing values are treated alike."""
        pairs = paired_with(self.one_pass(None), values, name)
        blocks = (block._replace(columns={**block.columns, name: part}) for block, part in pairs)
        self.one_pass, self.can_repeat = lambda only: blocks, False

    def add_problems(self, errors: Iterable[tuple[str, DataError]]) -> None:
        """Add an error for each of some columns. A column that has an error keeps that one."""
        self.problems = {**dict(errors), **self.problems}

    def __iter__(self) -> Iterator[Block]:
        """After a problem no more rows are yielded. The pass goes on, to report every column."""
        for block in self.complete_rows():
            if not self.problems and (self.rule.drop or not self.missing_counts):
                yield block
        self.raise_problems()

    def complete_rows(self, only: set[str] | None = None) -> Iterator[Block]:
        """One pass that counts the missing values and drops their rows, and raises no error.

        With `only`, a file converts just those columns, and the ones that have missing values.
        """
        self.rows, self.kept_rows, self.missing_counts = 0, 0, {}
        for block in self.one_pass(None if only is None else {*only, *self.missing_errors}):
            dropped: set[int] = set()
            for name, column in block.columns.items():
                if indices := missing_indices(column):
                    self.first_missing.setdefault(name, block.where(f"column {name!r}", indices[0]))
                    self.missing_counts[name] = self.missing_counts.get(name, 0) + len(indices)
                    dropped.update(indices)
            self.rows += len(block.rows)
            if dropped:
                block = block.only([i not in dropped for i in range(len(block.rows))])
            self.kept_rows += len(block.rows)
            if block.rows:
                yield block

    def raise_problems(self) -> None:
        """Raise one error that lists every column that cannot be used, if there are any."""
        leave_out, counts = self.rule.how_to_leave_out, self.missing_counts
        missing = {} if self.rule.drop else {name: self._missing_error(name) for name in counts}
        errors = []
        for name, error in {**missing, **self.problems}.items():
            remedies = dict.fromkeys([*error.remedies, leave_out.get(name, "")])
            errors.append(DataError(error.problem, list(remedies)))
        raise_all(errors)
        if counts and not self.kept_rows:
            emptiest = max(counts, key=counts.__getitem__)
            problem = f"every row has a missing value. {self._emptiest_columns()}"
            raise DataError(problem, ["fill some in", leave_out.get(emptiest, "")])

    def notes_on_dropping(self) -> list[str]:
        """A note on the rows that the latest pass has dropped, if it dropped any."""
        dropped = self.rows - self.kept_rows
        note = f"Dropped {dropped} of {self.rows} rows for missing values."
        if dropped > self.kept_rows:
            return [f"{note} {self._emptiest_columns()}"]
        return [note] if dropped else []

    def _missing_error(self, name: str) -> DataError:
        """If most of the column is missing, the first advice is to leave the column out."""
        count, where = self.missing_counts[name], self.first_missing[name]
        cause = self.missing_errors.get(name, DataError("the value is missing"))
        first_advice = self.rule.how_to_leave_out.get(name, "") if 2 * count > self.rows else ""
        remedies = [first_advice, self.rule.how_to_drop, "fill it in", *cause.remedies]
        return DataError(f"{where}: {cause.problem} ({count:,} of {self.rows:,} rows).", remedies)

    def _emptiest_columns(self) -> str:
        most = max(self.missing_counts.values())
        counts = [f"{name!r} ({n:,})" for name, n in self.missing_counts.items() if 3 * n >= most]
        return f"The most are missing in {listing(counts)}."
