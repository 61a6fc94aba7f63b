"""Rows that summarise the others. Fitted as data, a total would outweigh them all.

>>> rows = [(2, ["tea", "3"]), (3, ["milk", "5"]), (4, ["Average", "4"])]
>>> summary_lines(held=rows, sample=rows, sums=[{".": 0, ",": 0}] * 2)
[4]
"""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from ...inputs.identifiers import SAMPLE_ROWS
from .cells import TEXT, as_numbers, form_of, shapes
from .records import Record

FOOT = 8  # how many rows at the end may hold totals, means and the like

SURELY_TOTAL = r"(grand|sub)[- ]?totals?\b.*"
BARE_TOTAL = r"(totals?|totale|totaal|sum|summe|gesamt):?"
TOTAL = rf"{SURELY_TOTAL}|{BARE_TOTAL}|(sub-?)?totals?[ :].*|.* (sub-?)?totals?:?"
STATISTICS: dict[str, Callable[[list[float]], Any]] = {
    r"average|avg|mean": statistics.mean,
    r"median": statistics.median,
    r"min(imum)?": min,
    r"max(imum)?": max,
    r"count|n": len,
    r"sd|std|st(d|andard)?\.? ?dev\w*": statistics.stdev,
}

Sums = Sequence[dict[str, float]]  # of each column, by decimal mark


class Comparison(NamedTuple):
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
        if not abs(self.value - self.total) <= abs(self.value) / 50:
            return False
        sizes = [abs(number) for number in self.others() if number]
        if len(sizes) < least or not (labelled or abs(self.value) > max(sizes)):
            return False
        rounded = abs(self.value - self.total) <= self.last_place * math.sqrt(len(sizes))
        doubling = abs(self.value) <= 2 * max(sizes)  # 1 + 2 + 4 + … + 64 is nearly 128
        return self.is_near(self.total) or (rounded and (labelled or not doubling))

    def is_statistic(self, statistic: Callable[[list[float]], Any]) -> bool:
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
    `sums` are those of all the other rows, and `sample` is the file's first SAMPLE_ROWS rows.
    """
    labelled = labelled_rows(held)
    found = {line for line, _ in _by_label(labelled, sample)}
    for row in [*labelled[:FOOT], *held[-FOOT:], held[0]]:
        rest = [other for other in held if other is not row and other[0] not in found]
        above = [other for other in rest if other[0] < row[0]]
        for others in (above, rest):
            left_out = {line for line, _ in held} - {line for line, _ in others}
            known = [other for other in sample if other[0] not in left_out]
            numbers = list(_comparisons(row, others, known, sums))
            at_an_end = row in (held[0], held[-1])
            follows = row[0] - 1 in found and row in held[-FOOT:] and _is_unlabelled(row)
            if _is_total(row, numbers, at_an_end) or _is_statistic(
                row, numbers, known + rest, follows
            ):
                found.add(row[0])
    return sorted(found)


def _by_label(labelled: list[Record], sample: list[Record]) -> list[Record]:
    """Total can be a category too, or a film. If the first adds up its group, they all count."""
    places = [i for i, row in enumerate(sample) if labelled and row in labelled[:2]]
    if places:
        first, second = [*places, SAMPLE_ROWS][:2]
        for group in (sample[:first], sample[first + 1 : second]):
            no_sums = [{".": 0.0, ",": 0.0}] * len(sample[first][1])
            if _is_total(sample[first], list(_comparisons(sample[first], group, group, no_sums))):
                return labelled
    bare = [row for row in labelled if _has(row, BARE_TOTAL)]
    return [row for row in labelled if _has(row, SURELY_TOTAL) or bare == [row]]


def _is_total(row: Record, numbers: list[Comparison], at_an_end: bool = False) -> bool:
    """Without a label it takes more, since in x = 1, 2, 3 and y = 2, 4, 6 the sums are chance."""
    if _has(row, rf"{TOTAL}|all( .*)?|overall"):
        sums = {number.column for number in numbers if number.is_sum(least=2, labelled=True)}
        if sums and 2 * len(sums) >= len({number.column for number in numbers}):
            return True
    if len({number.column for number in numbers if number.is_sum(least=4, labelled=False)}) > 1:
        return True
    unlabelled = at_an_end and _is_unlabelled(row)
    return unlabelled and any(n.is_near(n.total) and n.is_sum(5, labelled=False) for n in numbers)


def _is_statistic(
    row: Record, numbers: list[Comparison], others: list[Record], follows: bool
) -> bool:
    """Is each number the statistic that its label names? Below a total it needs no label."""
    for word, statistic in STATISTICS.items():
        labels = [
            (j, cell)
            for j, cell in enumerate(row[1])
            if re.fullmatch(rf"({word})[.:]?", cell, re.I)
        ]
        if follows or any(all(cells[j] != cell for _, cells in others) for j, cell in labels):
            matches = {number.column for number in numbers if number.is_statistic(statistic)}
            if matches and matches == {number.column for number in numbers}:
                return True
    return False


def _comparisons(
    row: Record, held: list[Record], known: list[Record], sums: Sums
) -> Iterator[Comparison]:
    """One for each number in the row, and each decimal mark with which it can be read."""
    for j, (cell, shape) in enumerate(zip(row[1], shapes(row[1]))):
        for mark in form_of(shape).marks:
            decimals = re.match(r"\d*", cell.partition(mark)[2])
            yield Comparison(
                column=j,
                value=as_numbers([cell], mark)[0],
                last_place=0.1 ** len(decimals[0] if decimals else ""),
                total=sums[j][mark] + sum(_numbers(held, j, mark)),
                others=partial(_numbers, known, j, mark),
            )


def _numbers(rows: list[Record], j: int, mark: str) -> list[float]:
    cells = [row[j] for _, row in rows]
    numbers = [cell for cell, shape in zip(cells, shapes(cells)) if mark in form_of(shape).marks]
    return list(as_numbers(numbers, mark))


def _is_unlabelled(row: Record) -> bool:
    return all(form_of(cell).kind != TEXT for cell in row[1])


def _has(row: Record, label: str) -> bool:
    return any(map(re.compile(label, re.IGNORECASE).fullmatch, row[1]))
