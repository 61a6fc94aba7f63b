"""What a caller's columns hold: numbers, dates, labels, or only a name for each row.

>>> from .expressions import Formula
>>> cells = Cells({"x": [1, 2], "size": ["S", "L"]}, where=None)
>>> learnt(Design(Formula("y", (("x",), ("size",)))), [cells]).levels
(('size', ('L', 'S')),)
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from ...errors import DataError
from ...textbook.vectors import Vector
from ..checks import as_number, checked_labels, is_missing
from ..dates import checked_dates, is_date
from ..foreign import plain
from ..identifiers import is_identifier
from ..samples import Check
from .design import Cells, Design
from .expressions import Expression, categories_in, columns_in, is_category, name_of
from .levels import as_code, ordered_levels


def identifies_rows(name: str, columns: Mapping[str, Vector]) -> bool:
    """Do the first rows show this column to be an identifier?"""
    values = [plain(value) for value in columns[name] if not is_missing(value)]
    if any(is_date(value) or not isinstance(value, Hashable) for value in values):
        return False
    return not _numbers_as_text(values) and is_identifier(name, values, columns)


def _mostly_dates(values: Vector) -> bool:
    return 2 * sum(is_date(plain(value)) for value in values) > len(values)


def _numbers_as_text(values: Vector) -> bool:
    return 2 * sum(isinstance(v, str) and as_code(v) is not None for v in values) > len(values)


def learnt(design: Design, blocks: list[Cells]) -> Design:
    """The design with the levels and the earliest dates of these rows."""
    factors = design.formula.factors()
    categories = categories_in(*factors)
    alone = set(factors)
    origins = {}
    for name in columns_in(*(factor for factor in factors if not is_category(factor))):
        if _mostly_dates(blocks[0].columns[name]):
            origins[name] = min(_checked(name, blocks, checked_dates))
        elif name in alone and _holds_labels(name, blocks):
            categories.append(name)
    levels = []
    for name in sorted(set(categories)):
        levels.append((name, ordered_levels(name, _checked(name, blocks, checked_labels))))
    return replace(design, levels=tuple(levels), origins=tuple(sorted(origins.items())))


def count_classes(target: Expression, blocks: list[Cells]) -> int:
    """How many classes the target has: 0 if it is a quantity."""
    name = name_of(target)
    if is_category(target) or (target == name and _holds_labels(name, blocks)):
        return len(set(_checked(name, blocks, checked_labels)))
    return 0


def _checked(name: str, blocks: list[Cells], check: Check) -> Iterator[Any]:
    for cells in blocks:
        yield from cells.checked(name, check)


def has_numbers(values: Iterable[Any]) -> bool:
    """Is any of them a number? True and False do not count: they are two classes."""
    return any(type(plain(value)) is not bool and as_number(value) is not None for value in values)


def _holds_labels(name: str, blocks: list[Cells]) -> bool:
    """Is it text or booleans, and no dates? Numbers that are still text are an error."""
    first = blocks[0].columns[name]
    values = chain.from_iterable(cells.columns[name] for cells in blocks)
    if not isinstance(plain(first[0]), (str, bool)) or _mostly_dates(first) or has_numbers(values):
        return False
    if _numbers_as_text(first):
        raise DataError(
            f"column {name!r} holds numbers as text, such as {first[0]!r}. Convert them with "
            f"float(), or read the file with read_csv. If they are categories, write C({name})."
        )
    return True
