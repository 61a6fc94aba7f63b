"""The names of columns: how a formula writes one, and which column a typed name means.

>>> in_formula("age"), in_formula("petal width")
('age', '`petal width`')
"""

import re

NAME = r"[^\W\d][\w.]*"  # in a formula, any other name needs backticks


def quoted(text: str, mark: str) -> str:
    """Text between two marks. Within the text, a mark is written twice."""
    return mark + text.replace(mark, 2 * mark) + mark


def in_formula(name: str) -> str:
    """A column's name as a formula must have it."""
    return name if re.fullmatch(NAME, name) else quoted(name, "`")
