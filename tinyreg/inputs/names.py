"""The names of columns: how a formula writes one, and which column a typed name means.

>>> in_formula("age"), in_formula("petal width")
('age', '`petal width`')
>>> find_name("PETAL width", ["Petal Width", "species"], "iris.csv")
'Petal Width'
"""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

from ..errors import DataError, some

NAME = r"[^\W\d][\w.]*"  # in a formula, any other name needs backticks
NUMBERED = re.compile(r"column \d+")  # what a file's column is called if it has no name


def quoted(text: str, mark: str) -> str:
    """Text between two marks. Within the text, a mark is written twice."""
    return mark + text.replace(mark, 2 * mark) + mark


def in_formula(name: str) -> str:
    """A column's name as a formula must have it."""
    return name if re.fullmatch(NAME, name) else quoted(name, "`")


def simplified(text: str) -> str:
    """Text in small letters, without spaces, underscores, invisible marks, a first # or a last dot.

    >>> simplified("#Petal_Width.")
    'petalwidth'
    """
    letters = unicodedata.normalize("NFKC", text).casefold().lstrip("#").rstrip(".")
    return "".join(letter for letter in letters if letter.isprintable() and letter not in " _")


def find_name(typed: str, names: Collection[str], file: str) -> str:
    """The name that the user means, or an error with a suggestion. "2" finds "column 2"."""
    if typed in names:
        return typed
    simple = simplified(str(typed))
    matches = [name for name in names if simplified(name) == simple]
    if len(matches) > 1:
        raise DataError(f"{typed!r} could be {some(matches)} in {file}. Type one of them exactly.")
    if matches or f"column {typed}" in names:
        return matches[0] if matches else f"column {typed}"
    by_simplified = {simplified(name): name for name in names}
    close = get_close_matches(simple, by_simplified, n=1)
    hint = f"Its columns are {some(list(names))}."
    if set("+*/^(").intersection(simple).difference(*names):  # 1/area does not mean area
        hint = "To use arithmetic on columns here, add a column that holds its values."
    elif close and not NUMBERED.fullmatch(str(typed)):  # "column 2" is close to "column 3"
        hint = f"Did you mean {by_simplified[close[0]]!r}?"
    raise DataError(f"{file} has no column {typed!r}. {hint}")
