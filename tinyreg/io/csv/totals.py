"""Rows that summarise the others. Fitted as data, a total would outweigh them all.

>>> rows = [(2, ["tea", "3"]), (3, ["milk", "5"]), (4, ["Average", "4"])]
>>> summary_lines(held=rows, sample=rows, sums=[{".": 0, ",": 0}] * 2)
[4]
"""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from ...inputs.cells import TEXT, as_numbers, form_of, shapes
from .records import Record, without

FOOT = 8  # how many rows at the end may hold totals, means and the like
MOST_ROUNDING = 1 / 50  # the share by which a total may miss the sum of its rounded numbers

SURELY_TOTAL = r"(grand|sub)[- ]?totals?\b.*"
BARE_TOTAL = r"(totals?|totale|totaal|sum|summe|gesamt):?"
TOTAL = rf"{SURELY_TOTAL}|{BARE_TOTAL}|(sub-?)?totals?[ :].*|.* (sub-?)?totals?:?"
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


class Figure(NamedTuple):
    """A number in a suspect row, and what it might summarise."""

    column: int
    value: float
    last_place: float  # 0.01 for 2.75
    total: float  # of the other rows
    others: Callable[[], list[float]]  # their numbers, as far as the sample has them

    def is_near(self, expected: float) -> bool:
        """Is it that number, rounded?"""
        return abs(self.value - expected) <= self.last_place / 2 + abs(expected) * 1e-9

    def is_sum(self, least: int, labelled: bool) -> bool:
        """Does it add up at least so many numbers? If those are rounded, it may be a little off."""
        error = abs(self.value - self.total)
        if not error <= abs(self.value) * MOST_ROUNDING:
            return False
        sizes = [abs(number) for number in self.others() if number]
        if len(sizes) < least or not (labelled or abs(self.value) > max(sizes)):
            return False
        if self.is_near(self.total):
            return True
        rounded = error <= self.last_place * math.sqrt(len(sizes))
        doubling = abs(self.value) <= 2 * max(sizes)  # 1 + 2 + 4 + … + 64 is nearly 128
        return rounded and (labelled or not doubling)

    def is_surely_sum(self) -> bool:
        """Is it proof enough alone? A single digit, like the 5 over five 1s, may well be chance."""
        several_digits = abs(self.value) > 9.5 * self.last_place
        return several_digits and self.is_near(self.total) and self.is_sum(5, labelled=False)

    def is_statistic(self, statistic: Statistic) -> bool:
        """Is it that statistic? Of a long file, the sample gives only bounds."""
        others = self.others()
        if len(others) < 2 or not all(map(math.isfinite, others)):
            return False
        if math.isclose(sum(others), self.total):
            return self.is_near(statistic(others))
        return statistic not in (min, max) or statistic([self.value, *others]) == self.value


def labelled_rows(rows: list[Record]) -> list[Record]:
    """The rows with a label such as Total. Most blocks have none, which is quick to see."""
    text = " ".join(chain.from_iterable([cells for _, cells in rows])).lower()
    if not any(re.search(word, text) for word in ("tota", r"sum(me)?\b", "gesamt")):
        return []
    return [row for row in rows if _has(row, TOTAL)]


def summary_lines(held: list[Record], sample: list[Record], sums: Sums) -> list[int]:
    """The lines of the summary rows.

    `held` are the suspects: the first row, the last few, and those with a label such as Total.
    `sums` are those of all the other rows, and `sample` is the file's first rows.
    """
    labelled = labelled_rows(held)
    found = {line for line, _ in _by_label(labelled, sample)}
    for row in [*labelled[:FOOT], *held[-FOOT:], held[0]]:
        if _by_arithmetic(row, held, found, sample, sums):
            found.add(row[0])
    return sorted(found)


def _by_label(labelled: list[Record], sample: list[Record]) -> list[Record]:
    """Total can be a category too, or a film. If the first adds up its group, they all count."""
    if labelled and _first_adds_up_its_group(labelled, sample):
        return labelled
    bare = [row for row in labelled if _has(row, BARE_TOTAL)]
    return [row for row in labelled if _has(row, SURELY_TOTAL) or bare == [row]]


def _first_adds_up_its_group(labelled: list[Record], sample: list[Record]) -> bool:
    """Its group is the rows above it, or those below it as far as the next label."""
    row = labelled[0]
    if row not in sample:
        return False
    next_line = labelled[1][0] if len(labelled) > 1 else math.inf
    above = [other for other in sample if other[0] < row[0]]
    below = [other for other in sample if row[0] < other[0] < next_line]
    no_sums = [{".": 0.0, ",": 0.0}] * len(row[1])
    return any(_is_total(row, _figures(row, group, group, no_sums)) for group in (above, below))


def _by_arithmetic(
    row: Record, held: list[Record], found: set[int], sample: list[Record], sums: Sums
) -> bool:
    """Does it summarise the rows above it, or all the others? Those `found` do not count."""
    line, _ = row
    rest = [other for other in held if other is not row and other[0] not in found]
    above = [other for other in rest if other[0] < line]
    bare_at_an_end = _is_unlabelled(row) and row in (held[0], held[-1])
    bare_below_a_summary = _is_unlabelled(row) and line - 1 in found and row in held[-FOOT:]
    for others in (above, rest):
        left_out = dict(held).keys() - dict(others).keys()
        known = without(left_out, sample)
        numbers = _figures(row, others, known, sums)
        if _is_total(row, numbers):
            return True
        if bare_at_an_end and any(number.is_surely_sum() for number in numbers):
            return True
        words = [w for w in STATISTICS if bare_below_a_summary or _alone_has(row, w, known + rest)]
        if any(_all_are(STATISTICS[word], numbers) for word in words):
            return True
    return False


def _is_total(row: Record, numbers: list[Figure]) -> bool:
    """Without a label it takes more, since in x = 1, 2, 3 and y = 2, 4, 6 the sums are chance."""
    if _has(row, PERHAPS_TOTAL):
        summed = {number.column for number in numbers if number.is_sum(2, labelled=True)}
        if summed and 2 * len(summed) >= len({number.column for number in numbers}):
            return True
    summed = {number.column for number in numbers if number.is_sum(4, labelled=False)}
    return len(summed) > 1


def _all_are(statistic: Statistic, numbers: list[Figure]) -> bool:
    matches = {number.column for number in numbers if number.is_statistic(statistic)}
    return bool(matches) and matches == {number.column for number in numbers}


def _alone_has(row: Record, word: str, others: list[Record]) -> bool:
    """Has the row this label, where no other row has it?"""
    for j, cell in enumerate(row[1]):
        is_label = re.fullmatch(rf"({word})[.:]?", cell, re.IGNORECASE)
        if is_label and all(cells[j] != cell for _, cells in others):
            return True
    return False


def _figures(row: Record, held: list[Record], known: list[Record], sums: Sums) -> list[Figure]:
    """One for each number in the row, and each decimal mark with which it can be read."""
    _, cells = row
    numbers = []
    for j, (cell, shape) in enumerate(zip(cells, shapes(cells))):
        for mark in form_of(shape).marks:
            (value,) = as_numbers([cell], mark)
            total = sums[j][mark] + sum(_numbers(held, j, mark))
            others = partial(_numbers, known, j, mark)
            numbers.append(Figure(j, value, _last_place(cell, mark), total, others))
    return numbers


def _last_place(cell: str, mark: str) -> float:
    _, _, after_mark = cell.partition(mark)
    decimals = re.sub(r"\D.*", "", after_mark)
    return 0.1 ** len(decimals)


def _numbers(rows: list[Record], j: int, mark: str) -> list[float]:
    cells = [row[j] for _, row in rows]
    numbers = [cell for cell, shape in zip(cells, shapes(cells)) if mark in form_of(shape).marks]
    return list(as_numbers(numbers, mark))


def _is_unlabelled(row: Record) -> bool:
    return all(form_of(cell).kind != TEXT for cell in row[1])


def _has(row: Record, label: str) -> bool:
    return any(map(re.compile(label, re.IGNORECASE).fullmatch, row[1]))
