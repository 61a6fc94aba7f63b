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

from ..errors import DataError, list_some

NAME = r"[^\W\d][\w.]*"  # in a formula, any other name needs backticks
NUMBERED = re.compile(r"column \d+")  # what a file's column is called if it has no name


def quoted(text: str, quote: str) -> str:
    """Text between two quote characters. Within the text, that character is written twice."""
    return quote + text.replace(quote, 2 * quote) + quote


def in_formula(name: str) -> str:
    """A column's name as a formula must have it."""
    return name if re.fullmatch(NAME, name) else quoted(name, "`")


def simplified(text: str) -> str:
    """Lower-case text without spaces, _, invisible characters, a leading # or a final dot.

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
        raise DataError(f"{typed!r} could be {list_some(matches)} in {file}. Type one exactly.")
    if matches or f"column {typed}" in names:
        return matches[0] if matches else f"column {typed}"
    by_simplified = {simplified(name): name for name in names}
    close = get_close_matches(simple, by_simplified, n=1)
    hint = f"Its columns are {list_some(list(names))}."
    # An operator that is in no column's name means arithmetic: 1/area is not a misspelt area.
    if set("+*/^(").intersection(simple).difference(*names):
        hint = "To use arithmetic on columns here, add a column that holds its values."
    elif close and not NUMBERED.fullmatch(str(typed)):  # "column 2" is close to "column 3"
        hint = f"Did you mean {by_simplified[close[0]]!r}?"
    raise DataError(f"{file} has no column {typed!r}. {hint}")
