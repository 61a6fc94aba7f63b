"""The fit command: from flags to a formula, and from its model to a report, a file and pictures.

For a file with the columns a, b and y, `--target y --drop b` means y ~ . - b.
"""

from __future__ import annotations

import os
from argparse import Namespace
from contextlib import suppress
from typing import Any

from .. import DataError, LinearModel, TinyregError, cross_validate
from .. import fit as fit_formula
from ..io import plot_fit, plot_residuals, save
from .report import as_json, as_text
from .terminal import opened

FITTING = "method", "weights", "ridge", "drop_missing", "degree", "learning_rate", "steps"
NOT_SVG = (".png", ".jpg", ".jpeg", ".pdf")


def fit(options: Namespace) -> None:
    """Fit one column of a CSV file from the others."""
    _check_outputs(options)
    fitting = {name: getattr(options, name) for name in FITTING}
    held_out = failure = None
    with opened(options) as (scan, progress):
        formula = _formula(options, scan)
        on_step = progress.on_step if progress.visible else None
        model = fit_formula(formula, scan, on_step=on_step, **fitting)
        summary = _summary(model, scan, options)
        pictures = [(options.residuals, plot_residuals), (options.plot, plot_fit)]
        for path, plot in [(path, draw(model, scan)) for path, draw in pictures if path]:
            plot.save(path)
        if options.folds is not None:
            try:
                held_out = (
                    options.folds,
                    cross_validate(formula, scan, folds=options.folds, **fitting),
                )
            except TinyregError as error:  # the fit is good, and is not lost for that
                failure = error
    if options.save:
        save(model, options.save)
    print((as_json if options.json else as_text)(model, summary, held_out))
    if failure:
        raise failure


def _formula(options: Namespace, scan: Any) -> str:
    """The formula that was typed, or the one for which --target and its fellows are shorthand."""
    if options.formula is None and options.target is None:
        raise DataError('say what to predict. Give a formula such as "y ~ a + b", or --target y.')
    if options.formula is not None and (
        options.target is not None or options.features or options.drop
    ):
        raise DataError(
            "--target, --features and --drop are shorthand for a formula. "
            "Give those or a formula, and not both."
        )
    formula: str = options.formula
    if formula is None:
        dropped = scan.names(*options.drop) if options.drop else []
        terms = " - ".join([".", *map(_quoted, dropped)])
        if options.features:
            kept = [name for name in scan.names(*options.features) if name not in dropped]
            terms = " + ".join(map(_quoted, kept))
        formula = f"{_quoted(options.target)} ~ {terms}"
    return f"{formula} - 1" if options.no_intercept else formula


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _summary(model: Any, scan: Any, options: Namespace) -> Any:
    """The model's summary, if it has one."""
    has_summary = model.training.method in ("normal", "logistic") and not options.ridge
    if options.robust and not (has_summary and isinstance(model, LinearModel)):
        raise DataError("--robust is for --method normal with no --ridge. Leave it out.")
    if options.residuals and not isinstance(model, LinearModel):
        raise DataError("--residuals is for a line. For classes, use --plot.")
    if options.robust:
        return model.robust_summary(scan)
    return model.summary() if has_summary else None


def _check_outputs(options: Namespace) -> None:
    """Refuse a path that cannot be written, or whose file is still needed, before any work."""
    outputs = {"--save": options.save, "--plot": options.plot, "--residuals": options.residuals}
    taken: dict[str, str] = {}
    for flag, path in outputs.items():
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
        if flag != "--save" and path.lower().endswith(NOT_SVG):
            raise DataError(f"{flag} draws SVG, and {path} would not open. End it in .svg.")
        if (other := taken.setdefault(os.path.realpath(path), flag)) != flag:
            raise DataError(f"{other} and {flag} name the same file. Give each its own.")
