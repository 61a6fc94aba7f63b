"""The command line: fit a CSV file, predict with a saved model, or invert a matrix.

It decides nothing about data or methods. It turns flags into calls that a Python user can make, and
prints. Errors about data, files and memory are caught here, and printed on standard error.
"""

from __future__ import annotations

import errno
import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from .. import __version__
from ..errors import TinyregError, printable
from . import fit, invert, predict
from .terminal import tell


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # an ASCII terminal cannot show every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parse(arguments)
        options.run(options)
        sys.stdout.flush()
    except TinyregError as error:
        return _fail(error.in_flags())
    except OSError as error:
        if _is_closed_pipe(error):
            # The output's reader has closed it. This stops Python's last flush from failing.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        return _fail(f"cannot use {error.filename or 'the output'}: {error.strerror}. Check it.")
    except MemoryError:
        return _fail("there is not enough memory. Give fewer columns, or a file and not a pipe.")
    except KeyboardInterrupt:
        return 130
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """True if the output was a pipe that is now closed. Windows reports an invalid argument."""
    return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None


def _fail(message: str) -> int:
    tell(message)
    return 2


# The commands, and their flags


def _parse(arguments: Sequence[str] | None) -> Namespace:
    """The options. `options.run` is the function of the command that was chosen."""
    parser = _parser()
    options, left = parser.parse_known_args(arguments)
    # Before Python 3.12, argparse overlooks an optional argument that comes after a flag.
    if left and "~" in left[0] and getattr(options, "formula", "") is None:
        options.formula = left.pop(0)
    if left:
        words = [str(getattr(options, "formula", "")), *left]
        unquoted = any("~" in word for word in words) and not left[0].startswith("--")
        hint = " A formula needs quotes around it." if unquoted else ""
        parser.error(printable(f"unrecognized arguments: {' '.join(left)}.{hint}"))
    return options


def _parser() -> ArgumentParser:
    top = ArgumentParser(prog="tinyreg", description="Linear regression in plain Python.")
    top.epilog = 'Try: python -m tinyreg invert "2 1; 5 3"'
    top.add_argument("--version", action="version", version=f"tinyreg {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    flags = {fit.fit: _fit_flags, predict.predict: _predict_flags, invert.invert: _invert_flags}
    for run, add_flags in flags.items():
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        add_flags(command)
    return top


def _invert_flags(command: ArgumentParser) -> None:
    hint = 'rows of numbers: "2 1; 5 3". Text that starts with - needs a space somewhere in it'
    command.add_argument("matrix", metavar="MATRIX", help=hint)


def _predict_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("model", metavar="MODEL", help="a file written by fit --save")
    add("--intervals", action="store_true", help="add the 95%% interval for each new value")
    add("--weights", metavar="COLUMN", help="for --intervals: the column of the new rows' weights")
    add("--probabilities", action="store_true", help="add the probability of each class")
    _file_flags(command)


def _file_flags(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="a CSV file, or - for standard input")
    add = command.add_argument_group("reading the file").add_argument
    add("--drop-missing", action="store_true", help="drop the rows that have missing values")
    add("--missing", metavar="TEXT", nargs="+", action="extend", help="what counts as missing")
    add("--categories", metavar="COLUMN", nargs="+", action="extend", help="these hold categories")
    add("--separator", metavar="MARK", help="one of , ; | tab space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--header", metavar="LINE", type=int, help="the line that holds the names; 0 for none")
    add("--dates", metavar="FORMAT", help="the format of the dates, such as %%d/%%m/%%Y")
    add("--totals", choices=["keep", "drop"], help="what to do with a row that looks like a total")
    add("--encoding", default="utf-8-sig", help="such as cp1252 (default: UTF-8)")


def _fit_flags(command: ArgumentParser) -> None:
    _file_flags(command)
    add = command.add_argument
    add("formula", metavar="FORMULA", nargs="?", help='such as "log(y) ~ a + b^2 + C(kind)"')
    add("--target", metavar="COLUMN", help="the column to predict, if there is no formula")
    add("--features", metavar="COLUMN", nargs="+", action="extend", help="use only these columns")
    add("--drop", metavar="COLUMN", nargs="+", action="extend", help="use all columns but these")
    methods = "normal (the default for numbers), descent, logistic (for two classes) or softmax"
    add("--method", metavar="NAME", help=methods)
    add("--no-intercept", action="store_true", help="fit through the origin")
    add("--degree", metavar="N", type=int, default=1, help="add powers of columns, up to N")
    add("--ridge", metavar="PENALTY", type=float, help="shrink the coefficients towards 0")
    add("--weights", metavar="COLUMN", help="the column that holds each row's weight")
    add("--learning-rate", metavar="RATE", type=float, help="descend at this rate")
    add("--steps", metavar="N", type=int, help="descend for exactly N steps")

    # What to do with the fit
    add("--robust", action="store_true", help="give standard errors that allow unequal variances")
    add("--folds", metavar="K", type=int, help="cross-validate over K folds of the rows")
    add("--save", metavar="MODEL", help="write the model to this JSON file")
    add("--plot", metavar="SVG", help="write a picture of the fit to this file")
    add("--residuals", metavar="SVG", help="write the residual plot to this file")
    add("--json", action="store_true", help="print the results as JSON")
