"""Which commands and flags are there?"""

from __future__ import annotations

from argparse import ArgumentParser

from .fit import fit
from .invert import invert
from .predict import predict


def parser() -> ArgumentParser:
    """The parser. Each command leaves its function in `run`."""
    top = ArgumentParser(
        prog="tinyreg",
        description="Linear regression in plain Python.",
        epilog="Try: python -m tinyreg fit data/iris.csv --target petal_width",
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    fitting, predicting, inverting = (
        commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        for run in (fit, predict, invert)
    )
    fitting.set_defaults(run=fit)
    predicting.set_defaults(run=predict)
    inverting.set_defaults(run=invert)
    predicting.add_argument("model", metavar="MODEL", help="a file written by fit --save")
    inverting.add_argument(
        "matrix",
        metavar="MATRIX",
        help='rows of numbers: "2 1; 5 3". If the first is negative, use spaces',
    )
    _add_file(predicting)
    _add_file(fitting)
    _add_fit_flags(fitting)
    return top


def _add_file(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="a CSV file, or - for standard input")
    command.add_argument("--encoding", default="utf-8-sig", help="such as cp1252 (default: UTF-8)")


def _add_fit_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--target", metavar="COLUMN", required=True, help="the column to predict")
    add("--features", metavar="COLUMN", nargs="+", action="extend", help="use only these columns")
    add("--drop", metavar="COLUMN", nargs="+", action="extend", help="use all columns but these")
    add("--drop-missing", action="store_true", help="drop the rows that have missing values")
    add(
        "--method",
        choices=["normal", "descent", "softmax"],
        help="default: the normal equation for a target of numbers, softmax for one of text",
    )
    add("--no-intercept", action="store_true", help="fit through the origin")
    add("--degree", metavar="N", type=int, default=1, help="add each number's powers up to N")
    add("--ridge", metavar="PENALTY", type=float, help="shrink the coefficients towards 0")
    add("--weights", metavar="COLUMN", help="the column that holds each row's weight")
    add("--learning-rate", metavar="RATE", type=float, help="descend at this rate")
    add("--steps", metavar="N", type=int, help="descend for exactly N steps")
    add("--save", metavar="MODEL", help="write the model to this JSON file")
    add("--plot", metavar="SVG", help="write a picture of the fit to this file")
    add("--json", action="store_true", help="print the results as JSON")
