"""Finding the column that a typed name means. Case and spacing do not matter; spelling does.

>>> find_name("PETAL width", ["Petal Width", "species"], "iris.csv")
'Petal Width'
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from ..errors import DataError, listing

BY_PLACE = re.compile(r"column \d+")  # what read_csv calls a column that has no name


def folded(text: str) -> str:
    """The same for texts that differ only in case, spacing, invisible marks, a # or a full stop."""
    letters = unicodedata.normalize("NFKC", text).casefold().lstrip("#").rstrip(".")
    return "".join(letter for letter in letters if letter.isprintable() and letter not in " _")


def find_name(typed: str, names: Collection[str], file: str) -> str:
    """The one of the names that was typed, or an error with a suggestion. 2 finds "column 2"."""
    matches = [typed] if typed in names else [n for n in names if folded(n) == folded(str(typed))]
    if len(matches) == 1:
        return matches[0]
    if not matches and f"column {typed}" in names:
        return f"column {typed}"
    if matches:
        raise DataError(f"{typed!r} could be {some(matches)} in {file}. Type one of them exactly.")
    by_folded = {folded(name): name for name in names}
    # Every "column 2" is close to every other.
    if not BY_PLACE.fullmatch(str(typed)) and (
        close := get_close_matches(folded(str(typed)), by_folded, n=1)
    ):
        hint = f"Did you mean {by_folded[close[0]]!r}?"
    else:
        hint = f"Its columns are {some(list(names))}."
    raise DataError(f"{file} has no column {typed!r}. {hint}")


def some(names: Sequence[object], most: int = 12) -> str:
    """The first few of the names, as a sentence would list them."""
    more = [f"{len(names) - most:,} more"] * (len(names) > most)
    return listing([*map(repr, names[:most]), *more])
