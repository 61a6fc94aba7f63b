"""Rows that summarise the others. A total that is fitted as data can ruin the fit.

>>> rows = [(2, ["tea", "3"]), (3, ["milk", "5"]), (4, ["Average", "4"])]
>>> summary_lines(suspects=rows, sample=rows, sums=[{".": 0, ",": 0}] * 2)
[4]
"""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from ...inputs.cells import TEXT, as_numbers, form_of, patterns
from .records import Record, Records, without

LAST_ROWS = 8  # how many rows at the end may hold totals, means and the like
MOST_ROUNDING = 1 / 50  # the share by which a total may miss the sum of its rounded numbers

SURELY_TOTAL = r"(grand|sub)[- ]?totals?\b.*"
ONLY_TOTAL = r"(totals?|totale|totaal|sum|summe|gesamt):?"
TOTAL = rf"{SURELY_TOTAL}|{ONLY_TOTAL}|(sub-?)?totals?[ :].*|.* (sub-?)?totals?:?"
PERHAPS_TOTAL = rf"{TOTAL}|all( .*)?|overall"

Statistic = Callable[[list[float]], Any]
STATISTICS: dict[str, Statistic] = {
    r"average|avg|mean|all|overall": statistics.mean,
    r"median": statistics.median,
    r"min(imum)?": min,
    r"max(imum)?": max,
    r"count|n": len,
    r"sd|std|st(d|andard)?\.? ?dev\w*": statistics.stdev,
}

Sums = Sequence[dict[str, float]]  # of each column, by decimal mark


class Candidate(NamedTuple):
    """A number in a suspect row, with the numbers of its column that it might summarise."""

    column: int
    value: float
    precision: float  # the value of its last digit: 0.01 for 2.75
    total: float  # of the other rows
    others: Callable[[], list[float]]  # their numbers, as far as the sample has them

    def is_near(self, expected: float) -> bool:
        """True if it is the expected number, rounded."""
        return abs(self.value - expected) <= self.precision / 2 + abs(expected) * 1e-9

    def is_sum(self, least: int, labelled: bool) -> bool:
        """True if it is the sum of at least `least` numbers, allowing for their rounding."""
        error = abs(self.value - self.total)
        if not error <= abs(self.value) * MOST_ROUNDING:
            return False
        sizes = [abs(number) for number in self.others() if number]
        if len(sizes) < least or not (labelled or abs(self.value) > max(sizes)):
            return False
        if self.is_near(self.total):
            return True
        rounded = error <= self.precision * math.sqrt(len(sizes))
        doubling = abs(self.value) <= 2 * max(sizes)  # 128 after 1, 2, 4, …, 64 is data
        return rounded and (labelled or not doubling)

    def is_surely_sum(self) -> bool:
        """True if it alone proves a total. One digit, such as 5 below five 1s, may be chance."""
        several_digits = abs(self.value) > 9.5 * self.precision
        return several_digits and self.is_near(self.total) and self.is_sum(5, labelled=False)

    def is_statistic(self, statistic: Statistic) -> bool:
        """True if it is this statistic of the other numbers.

        The sample holds only part of a long file. Then a minimum or a maximum is checked against
        that part, and any other statistic is accepted without a check.
        """
        others = self.others()
        if len(others) < 2 or not all(map(math.isfinite, others)):
            return False
        if math.isclose(sum(others), self.total):
            return self.is_near(statistic(others))
        return statistic not in (min, max) or statistic([self.value, *others]) == self.value


def labelled_rows(rows: Records) -> Records:
    """The rows with a label such as Total. Most blocks have none, which is quick to see."""
    text = " ".join(chain.from_iterable([cells for _, cells in rows])).lower()
    if not any(re.search(word, text) for word in ("tota", r"sum(me)?\b", "gesamt")):
        return []
    return [row for row in rows if _has_label(row, TOTAL)]


def summary_lines(suspects: Records, sample: Records, sums: Sums) -> list[int]:
    """The lines of the summary rows.

    `suspects` are the first row, the last few, and those with a label such as Total.
    `sums` are the column sums of all the other rows, and `sample` is the file's first rows.
    """
    labelled = labelled_rows(suspects)
    found = {line for line, _ in _by_label(labelled, sample)}
    for row in [*labelled[:LAST_ROWS], *suspects[-LAST_ROWS:], suspects[0]]:
        if _by_arithmetic(row, suspects, found, sample, sums):
            found.add(row[0])
    return sorted(found)


def _by_label(labelled: Records, sample: Records) -> Records:
    """The rows whose label shows that they are totals.

    "Total" may be an ordinary level. But if the first such row sums its group, all are totals.
    """
    if labelled and _first_adds_up_its_group(labelled, sample):
        return labelled
    alone = [row for row in labelled if _has_label(row, ONLY_TOTAL)]
    return [row for row in labelled if _has_label(row, SURELY_TOTAL) or alone == [row]]


def _first_adds_up_its_group(labelled: Records, sample: Records) -> bool:
    """True if the first labelled row is the sum of the rows above it, or of the next group."""
    row = labelled[0]
    if row not in sample:
        return False
    next_line = labelled[1][0] if len(labelled) > 1 else math.inf
    above = [other for other in sample if other[0] < row[0]]
    below = [other for other in sample if row[0] < other[0] < next_line]
    no_sums = [{".": 0.0, ",": 0.0}] * len(row[1])
    return any(_is_total(row, _candidates(row, group, group, no_sums)) for group in (above, below))


def _by_arithmetic(
    row: Record, suspects: Records, found: set[int], sample: Records, sums: Sums
) -> bool:
    """True if the row summarises the rows above it, or all other rows, except those `found`."""
    line, _ = row
    rest = [other for other in suspects if other is not row and other[0] not in found]
    above = [other for other in rest if other[0] < line]
    # These two positions suggest a summary only if the row has no text.
    is_at_an_end = _is_unlabelled(row) and row in (suspects[0], suspects[-1])
    is_below_a_summary = _is_unlabelled(row) and line - 1 in found and row in suspects[-LAST_ROWS:]
    for others in (above, rest):
        left_out = dict(suspects).keys() - dict(others).keys()
        known = without(left_out, sample)
        numbers = _candidates(row, others, known, sums)
        if _is_total(row, numbers):
            return True
        if is_at_an_end and any(number.is_surely_sum() for number in numbers):
            return True
        for label, statistic in STATISTICS.items():
            may_be = is_below_a_summary or _has_unique(row, label, known + rest)
            if may_be and _all_are(statistic, numbers):
                return True
    return False


def _is_total(row: Record, numbers: list[Candidate]) -> bool:
    """True if enough of the row's numbers are sums.

    A row without a label needs more evidence: in 1, 2, 3 the last number is a sum by chance.
    """
    if _has_label(row, PERHAPS_TOTAL):
        summed = {number.column for number in numbers if number.is_sum(2, labelled=True)}
        if summed and 2 * len(summed) >= len({number.column for number in numbers}):
            return True
    summed = {number.column for number in numbers if number.is_sum(4, labelled=False)}
    return len(summed) > 1


def _all_are(statistic: Statistic, numbers: list[Candidate]) -> bool:
    """True if every column's number is this statistic."""
    matches = {number.column for number in numbers if number.is_statistic(statistic)}
    return bool(matches) and matches == {number.column for number in numbers}


def _has_unique(row: Record, word: str, others: Records) -> bool:
    """True if the row has this label, and no other row has it in the same column."""
    for j, cell in enumerate(row[1]):
        is_label = re.fullmatch(rf"({word})[.:]?", cell, re.IGNORECASE)
        if is_label and all(cells[j] != cell for _, cells in others):
            return True
    return False


def _candidates(row: Record, suspects: Records, known: Records, sums: Sums) -> list[Candidate]:
    """A candidate for each number in the row, and each decimal mark that the number may have."""
    _, cells = row
    numbers = []
    for j, (cell, pattern) in enumerate(zip(cells, patterns(cells))):
        for mark in form_of(pattern).marks:
            (value,) = as_numbers([cell], mark)
            total = sums[j][mark] + sum(_numbers(suspects, j, mark))
            others = partial(_numbers, known, j, mark)
            numbers.append(Candidate(j, value, _precision(cell, mark), total, others))
    return numbers


def _precision(cell: str, mark: str) -> float:
    _, _, after_mark = cell.partition(mark)
    decimals = re.sub(r"\D.*", "", after_mark)
    return 0.1 ** len(decimals)


def _numbers(rows: Records, j: int, mark: str) -> list[float]:
    cells = [row[j] for _, row in rows]
    forms = map(form_of, patterns(cells))
    numbers = [cell for cell, form in zip(cells, forms) if mark in form.marks]
    return list(as_numbers(numbers, mark))


def _is_unlabelled(row: Record) -> bool:
    return all(form_of(cell).content != TEXT for cell in row[1])


def _has_label(row: Record, label: str) -> bool:
    return any(map(re.compile(label, re.IGNORECASE).fullmatch, row[1]))
