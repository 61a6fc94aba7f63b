"""The fit command: from a file's columns to a model, by one of three methods."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from ..checks import checked_option
from ..descent import gradient_descent
from ..errors import DataError
from ..io.plots import draw_fit, plot_losses, points_of
from ..io.saving import Model, save
from ..model import LinearModel
from ..moments import Moments
from ..normal import solve_moments
from ..softmax import softmax_regression
from ..vectors import Vector
from .report import as_json, report
from .selection import Columns, Selection, require_categories
from .terminal import Progress, opened


def fit(options: Namespace) -> None:
    """Fit one column of a CSV file from the others."""
    _check_outputs(options)
    with opened(options) as (table, progress):
        data = Selection(table, options)
        method = _method(data, options)
        model = METHODS[method](data, options, progress)
        model = model.replace(target=data.target, sources=data.sources)
        text, fields = report(model, data, method)
        if options.save:
            save(model, options.save)
        if options.plot and isinstance(model, LinearModel):
            points = points_of(model, ((X, y) for X, y, _ in data.chunks()))
            draw_fit(model, points).save(options.plot)
        elif options.plot:
            plot_losses(model).save(options.plot)
    print(as_json(fields) if options.json else text)


def _check_outputs(options: Namespace) -> None:
    """Before the work, so that none of it is in vain."""
    for flag, path in [("--save", options.save), ("--plot", options.plot)]:
        if path is None:
            continue
        with suppress(OSError):  # if either does not exist, they are not the same
            if os.path.samestat(os.stat(path), os.stat(0 if options.file == "-" else options.file)):
                raise DataError(f"{flag} {path} would overwrite the input. Choose another name.")
        in_a_folder = os.path.isdir(os.path.dirname(path) or ".")
        if path in ("", "-") or os.path.isdir(path) or not in_a_folder:
            raise DataError(
                f"{flag} {path} cannot be written. Name a file in a folder that exists."
            )
    outputs = [os.path.realpath(path) for path in (options.save, options.plot) if path]
    if len(set(outputs)) < len(outputs):
        raise DataError("--save and --plot name the same file. Give each its own.")
    if options.plot and options.plot.lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
        raise DataError(f"--plot draws SVG, and {options.plot} would not open. End it in .svg.")


def _method(data: Selection, options: Namespace) -> str:
    """The method that was asked for, or else the one that the target and the flags call for."""
    target = data.table.columns[data.target]
    descends = options.learning_rate is not None or options.steps is not None
    usual = "softmax" if not target.holds_numbers() else "descent" if descends else "normal"
    method: str = options.method or usual
    if method == "normal" and descends:
        raise DataError("--learning-rate and --steps are for descent. Use --method descent.")
    if method == "softmax" and (options.weights or options.no_intercept):
        raise DataError("softmax takes neither --weights nor --no-intercept. Leave them out.")
    if method == "softmax":
        require_categories(target, data.table, "Choose another --target.")
    elif not target.holds_numbers():
        raise DataError(f"the target {data.target!r} holds text. Use --method softmax.")
    if options.ridge is not None:
        checked_option(options.ridge, "ridge")
    return method


def _normal(data: Selection, options: Namespace, progress: Progress) -> Model:
    """One chunk at a time, so that the file may be larger than the memory."""
    parts = (Moments.of(data.features(X), y, weights) for X, y, weights in data.chunks())
    moments = reduce(Moments.__add__, parts)
    progress.show(f"solving for {len(moments.header.names):,} columns")
    return solve_moments(moments, intercept=not options.no_intercept, ridge=options.ridge or 0)


def _descent(data: Selection, options: Namespace, progress: Progress) -> Model:
    X, y, weights = _whole(data)
    settings = {"intercept": not options.no_intercept, **_steps(options, progress)}
    return gradient_descent(X, y, weights=weights or None, ridge=options.ridge or 0, **settings)


def _softmax(data: Selection, options: Namespace, progress: Progress) -> Model:
    X, labels, _ = _whole(data)
    penalty = 1.0 if options.ridge is None else options.ridge
    return softmax_regression(X, labels, penalty=penalty, **_steps(options, progress))


def _steps(options: Namespace, progress: Progress) -> dict[str, Any]:
    on_step = progress.on_step if progress.visible else None
    return {"learning_rate": options.learning_rate, "steps": options.steps, "on_step": on_step}


def _whole(data: Selection) -> tuple[Columns, Vector, Vector]:
    Xs, ys, weights = zip(*data.chunks())
    columns = {name: _joined(X[name] for X in Xs) for name in data.names}
    return data.features(columns), _joined(ys), _joined(filter(None, weights))


def _joined(parts: Iterable[Vector]) -> Vector:
    return [value for part in parts for value in part]


METHODS = {"normal": _normal, "descent": _descent, "softmax": _softmax}
