"""The command line: fit a CSV file, predict with a saved model, or invert a matrix.

Whatever goes wrong ends here, as a sentence on standard error.
"""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Sequence

from ..errors import TinyregError
from .arguments import parser

# The library's advice names Python's arguments. Here it must name flags.
IN_FLAGS = {
    r"(?<=[Uu]se )gradient_descent": "--method descent",
    r"(?<=[Uu]se )normal_equation": "--method normal",
    r"drop_missing=True": "--drop-missing",
    r"leave that column out": "--drop that column",
    r"pass intercept=False": "pass --no-intercept",
    r"\blearning_rate=\.\.\.|^learning_rate": "--learning-rate",
    r"\b(ridge|penalty)=\.\.\.|^(ridge|penalty)(?==)": "--ridge",
    r"\b(steps|encoding)=\.\.\.": r"--\1",
    r"^(steps|degree)(?==)": r"--\1",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # an ASCII terminal cannot show every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = parser().parse_args(arguments)
        options.run(options)
        sys.stdout.flush()
    except TinyregError as error:
        return _fail(in_flags(str(error)))
    except BrokenPipeError:  # the reader has seen enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"cannot use {error.filename or 'the output'}: {error.strerror}. Check it.")
    except MemoryError:
        return _fail("there is not enough memory. Give fewer columns, or a file and not a pipe.")
    except KeyboardInterrupt:
        return 130
    return 0


def in_flags(message: str) -> str:
    """A message of the library's, in the command line's terms.

    >>> in_flags("Drop it, pass ridge=..., or use gradient_descent.")
    'Drop it, pass --ridge, or use --method descent.'
    """
    for python, flag in IN_FLAGS.items():
        message = re.sub(python, flag, message)
    return re.sub(r"(--[a-z]+)$", r"\1.", message)


def _fail(message: str) -> int:
    print(f"tinyreg: {message}", file=sys.stderr)
    return 2
