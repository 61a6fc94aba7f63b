"""The rule for missing values: their rows are dropped on request, and are otherwise an error.

In a file, cells.py knows the words for them, and they come here as None. From Python, NaN and
empty text count too. Only here is something done about them, for a fit and for a prediction.

>>> from .sources import source_of
>>> reading = source_of({"x": [1, None, 3]}).read({"x": "numbers"})
>>> rows = CompleteRows(reading, drop_missing=True)
>>> [block.columns for block in rows], rows.notes()
([{'x': [1, 3]}], ['Dropped 1 of 3 rows for missing values.'])
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ..errors import DataError, Words, listing, passing, raise_all
from .checks import missing_places
from .sources import Reading
from .tables import Block

DROP_MISSING = passing(drop_missing=True)
THE_VALUE = DataError("the value is missing")  # a file can say more


class CompleteRows:
    """The rows that have no missing value. `total`, `kept` and `missing` describe the latest pass.

    `drop_it` is the advice for dropping rows, and `leave_out` that for doing without a column.
    """

    def __init__(
        self,
        reading: Reading,
        drop_missing: bool,
        drop_it: Words = DROP_MISSING,
        leave_out: Mapping[str, Words] = {},
    ) -> None:
        self.reading, self.drop_missing = reading, drop_missing
        self.drop_it, self.leave_out = drop_it, leave_out
        self.total = self.kept = 0
        self.missing: Counter[str] = Counter()  # by column
        self.first_missing: dict[str, str] = {}  # where, in each column

    def __iter__(self) -> Iterator[Block]:
        """One pass. After a problem it yields no more, but reads on to report every column."""
        for block in self.count_and_drop(self.reading.blocks()):
            if not self.reading.problems and (self.drop_missing or not self.missing):
                yield block
        self.raise_column_errors()

    def count_and_drop(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The complete rows of these blocks. This raises nothing: it only counts."""
        self.total, self.kept, self.missing = 0, 0, Counter()
        for block in blocks:
            dropped: set[int] = set()
            for name, column in block.columns.items():
                if places := missing_places(column):
                    self.first_missing.setdefault(name, block.where(f"column {name!r}", places[0]))
                    self.missing[name] += len(places)
                    dropped.update(places)
            self.total += len(block.rows)
            if dropped:
                block = block.only([i not in dropped for i in range(len(block.rows))])
            self.kept += len(block.rows)
            if block.rows:
                yield block

    def raise_column_errors(self, others: Mapping[str, DataError] = {}) -> None:
        """Raise one error for every column that is in the way, here or for some other reason."""
        missing = {} if self.drop_missing else {name: self._error(name) for name in self.missing}
        errors = []
        for name, error in {**missing, **others, **self.reading.problems}.items():
            remedies = dict.fromkeys([*error.remedies, self.leave_out.get(name, "")])
            errors.append(DataError(error.problem, list(remedies)))
        raise_all(errors)
        if self.missing and not self.kept:
            ((emptiest, _),) = self.missing.most_common(1)
            problem = f"every row has a missing value. {self._blame()}"
            raise DataError(problem, ["fill some in", self.leave_out.get(emptiest, "")])

    def notes(self) -> list[str]:
        """A note on the rows that the latest pass has dropped, if there were any."""
        dropped = self.total - self.kept
        if not dropped:
            return []
        note = f"Dropped {dropped} of {self.total} rows for missing values."
        return [f"{note} {self._blame()}" if dropped > self.kept else note]

    def _error(self, name: str) -> DataError:
        count, found = self.missing[name], self.reading.missing.get(name, THE_VALUE)
        problem = f"{self.first_missing[name]}: {found.problem}"
        first = self.leave_out.get(name, "") if 2 * count > self.total else ""
        remedies = [first, self.drop_it, "fill it in", *found.remedies]
        return DataError(f"{problem} ({count:,} of {self.total:,} rows).", remedies)

    def _blame(self) -> str:
        most = max(self.missing.values())
        counts = [f"{name!r} ({n:,})" for name, n in self.missing.items() if 3 * n >= most]
        return f"The most are missing in {listing(counts)}."
