"""The invert command: Gauss-Jordan step by step, for a matrix typed on one line."""

import re
from argparse import Namespace
from fractions import Fraction

from .. import DataError, Matrix, explain_inverse

ENTRY = r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?|\d*\.\d+)([eE][-+]?\d\d?)?)"


def invert(options: Namespace) -> None:
    """Invert a matrix step by step, in fractions."""
    A = typed_matrix(options.matrix)
    print(explain_inverse(A))
    A.inverse()  # this raises the error for a singular matrix


def typed_matrix(text: str) -> Matrix:
    """Rows end at a semicolon, a new line or a bracket. Spaces or commas separate their entries.

    >>> typed_matrix("1/2 0.25; -3 1e2") == typed_matrix("[[0.5, 1/4], [-3, 100]]")
    True
    """
    rows = (re.findall(r"[^\s,]+", row) for row in re.split(r"[][;\n]", text.replace("−", "-")))
    return Matrix([list(map(_fraction, row)) for row in rows if row])


def _fraction(word: str) -> Fraction:
    if len(word) > 40 or not re.fullmatch(ENTRY, word):
        advice = 'write numbers of up to 40 characters, such as "2 -0.5; 1/3 1e6"'
        raise DataError(f"{word!r} cannot be an entry.", [advice])
    return Fraction(word)
