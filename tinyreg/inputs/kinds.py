"""A column's kind: numbers, dates or labels. The rule for text is the same in a file and in a list.

>>> kind_of([1.5, 2]), kind_of([True, False]), kind_of(["north", "south"])
('numbers', 'labels', 'labels')
>>> kind_of(["$1,050", "$900"]), kind_of(["31/1/2024"]), kind_of(["1Q", "2Q"])
('numbers', 'dates', 'labels')
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sized

from ..textbook.vectors import Vector
from .cells import MAYBE_MISSING, NUMBER, TEXT, Form, form_of, patterns
from .checks import as_number
from .dates import as_datetime, is_date

NUMBERS, DATES, LABELS = "numbers", "dates", "labels"
DATE_SAMPLE = 20  # this many distinct cells are enough to tell dates from other text
FEW_VALUES = 10  # a column with at most this many distinct values may hold categories
NUMBERED_NAME = re.compile(r"[1-4] ?q(tr)?\.?|\d+\. \D.*", re.IGNORECASE)  # 2Q, or 3. Asian

Forms = Counter[Form]  # how many cells have each form


def kind_of(values: Vector) -> str:
    """The kind of a column that begins with these values, none of which is missing."""
    types = set(map(type, values))
    if types <= {int, float}:
        return NUMBERS
    if all(issubclass(each, str) for each in types):
        cells = [" ".join(value.replace("\0", " ").split()) for value in values]
        return kind_of_text(_forms(cells), list(dict.fromkeys(cells)))
    if 2 * sum(map(is_date, values)) > len(values):
        return DATES
    has_numbers = any(type(v) is not bool and as_number(v) is not None for v in values)
    return LABELS if isinstance(values[0], (str, bool)) and not has_numbers else NUMBERS


def kind_of_text(forms: Forms, distinct: list[str], date_format: str | None = None) -> str:
    """The kind of a column of text, given the forms of all its cells and its first distinct cells.

    One mistyped cell must not turn numbers into labels, so the majority decides.
    """
    cells = [cell for cell in distinct[:DATE_SAMPLE] if form_of(cell).content != MAYBE_MISSING]
    dates = [cell for cell in cells if is_date(cell) or _spells_date(cell, date_format)]
    if 2 * len(dates) > len(cells):
        return DATES
    distinct_forms = _forms(distinct)
    if any(_mostly(each, lambda form: form.is_unitless) for each in (forms, distinct_forms)):
        return NUMBERS
    if 2 * sum(bool(NUMBERED_NAME.fullmatch(cell)) for cell in cells) > len(cells):
        return LABELS
    return NUMBERS if _are_measures(forms, distinct_forms, distinct) else LABELS


def has_few_values(distinct: Sized, rows: int) -> bool:
    """True if the rows have only a few distinct values, and some of those repeat."""
    return len(distinct) <= min(FEW_VALUES, rows - 1)


def _forms(cells: list[str]) -> Forms:
    return Counter(map(form_of, patterns(cells)))


def _are_measures(forms: Forms, distinct_forms: Forms, distinct: Iterable[str]) -> bool:
    """True for numbers with units, such as 5 kg. False for names such as 1st and 2Story."""
    # Several units that follow a space, as in 5 kg and 700 g, are surely units.
    spaced = {form.unit for form in forms if form.unit[:1].isspace()}
    if len(spaced) > 1 and _mostly(forms, lambda form: form.unit in spaced):
        return True
    # Measurements have many distinct numbers and few distinct units, unlike 1a, 1b and 2a.
    # So we need: distinct numbers > 3 × (distinct units − 1 + distinct words).
    units = {form.unit.strip() for form in distinct_forms if form.unit}
    if not units:
        return False
    numbers = {re.sub(r"\D", "", cell) for cell in distinct if form_of(cell).content == NUMBER}
    return len(numbers) > 3 * (len(units) - 1 + distinct_forms[Form(TEXT)])


def _mostly(forms: Forms, wanted: Callable[[Form], bool]) -> bool:
    """True if at least half of the cells that are not missing have a wanted form."""
    filled = sum(forms[form] for form in forms if not form.may_be_missing)
    found = sum(forms[form] for form in forms if wanted(form))
    return found > 0 and 2 * found >= filled


def _spells_date(cell: str, date_format: str | None) -> bool:
    """True for a date in this format. strptime alone would accept even 250011 for %Y%m%d."""
    if not date_format:
        return False
    moment = as_datetime(cell, date_format)
    return moment is not None and (not cell.isdigit() or moment.strftime(date_format) == cell)
