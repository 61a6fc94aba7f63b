"""Columns that only identify their rows. Fitted as features, they would give nonsense.

>>> names = ["PassengerId", "acid", "name"]
>>> is_identifier("PassengerId", [1, 2, 3], names), is_identifier("acid", [1, 2, 3], names)
(True, False)
>>> is_identifier("name", ["Al", "Bo", "Cy"], names)
True
"""

import re
from collections.abc import Iterable
from itertools import islice

from ..textbook.vectors import Vector
from .names import BY_PLACE

SAMPLE_ROWS = 2000  # the first rows are enough to tell
NEARLY_ALL = 0.9

ROW_NUMBERS = r"|#|unnamed: \d+|rownames|index"  # pandas writes "Unnamed: 0" for no name
ENDS_IN_ID = r"(.*[\W_\d])?(?i:id)|.*[a-z]I[dD]|.*[A-Z]Id"  # id, row_id, userID or PId


def is_identifier(name: str, values: Vector, names: Iterable[str]) -> bool:
    """Is it text that differs in nearly every row, or distinct whole numbers named like a key?

    `values` are the column's first values that are not missing, and `names` are all the table's.
    """
    kinds, distinct = set(map(type, values)), len(set(values))
    if kinds == {str}:
        return distinct > 2 and distinct >= NEARLY_ALL * len(values)
    whole = kinds and kinds <= {int, float} and all(value % 1 == 0 for value in values)
    if not whole or distinct < len(values):
        return False
    if BY_PLACE.fullmatch(name):  # where no column has a name, the lack of one says nothing
        return not all(map(BY_PLACE.fullmatch, islice(names, 20)))
    if name == "0":  # which may be the first of the names 0, 1, 2
        return "1" not in names
    return bool(re.fullmatch(ROW_NUMBERS, name, re.IGNORECASE) or re.fullmatch(ENDS_IN_ID, name))
