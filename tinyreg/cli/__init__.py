"""The command line: fit a CSV file, predict with a saved model, or invert a matrix.

It decides nothing about data or methods. It turns flags into calls that a Python user can make, and
prints. Whatever goes wrong ends here, as a sentence on standard error.
"""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Sequence

from ..errors import TinyregError
from .arguments import parse
from .terminal import tell


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # an ASCII terminal cannot show every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = parse(arguments)
        options.run(options)
        sys.stdout.flush()
    except TinyregError as error:
        return _fail(error.in_flags())
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader has seen enough. Python would flush again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        return _fail(f"cannot use {error.filename or 'the output'}: {error.strerror}. Check it.")
    except MemoryError:
        return _fail("there is not enough memory. Give fewer columns, or a file and not a pipe.")
    except KeyboardInterrupt:
        return 130
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None


def _fail(message: str) -> int:
    tell(message)
    return 2
