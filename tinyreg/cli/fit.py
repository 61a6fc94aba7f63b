"""The fit command: from flags to a formula, and from its model to a report, a file and pictures.

For a file with the columns a, b and y, `--target y --drop b` means y ~ . - b.
"""

import json
import math
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from .. import DataError, LinearModel, TinyregError, cross_validate
from .. import fit as fit_formula
from ..errors import printable
from ..inputs.names import in_formula
from ..io import plot_fit, plot_residuals, save
from .terminal import opened

FITTING = "method", "weights", "ridge", "drop_missing", "degree", "learning_rate", "steps"
NOT_SVG = (".png", ".jpg", ".jpeg", ".pdf")
STATISTICS = (
    *("names", "standard_errors", "t_values", "z_values", "p_values", "odds_ratios", "r2"),
    *("adjusted_r2", "residual_std", "df_residual", "f_statistic", "f_p_value", "robust"),
    *("log_likelihood", "aic", "bic"),
)


def fit(options: Namespace) -> None:
    """Fit one column of a CSV file from the others."""
    _check_outputs(options)
    fitting = {name: getattr(options, name) for name in FITTING}
    held_out: dict[str, float] = {}
    failure = None
    with opened(options) as (scan, progress):
        formula = _formula(options, scan)
        on_step = progress.on_step if progress.visible else None
        model = fit_formula(formula, scan, on_step=on_step, **fitting)
        summary = _summary(model, scan, options)
        _save_pictures(model, scan, options)
        if options.folds is not None:
            try:
                mean_error = cross_validate(formula, scan, folds=options.folds, **fitting)
                held_out = {"folds": options.folds, "cross_validated_error": mean_error}
            except TinyregError as error:  # the fit is still printed and saved
                failure = error
    if options.save:
        save(model, options.save)
    if options.json:
        print(_as_json(model, summary, held_out))
    else:
        print(*_paragraphs(model, summary, held_out), sep="\n\n")
    if failure:
        raise failure


def _formula(options: Namespace, scan: Any) -> str:
    """The formula that was typed, or the one that --target, --features and --drop stand for."""
    if options.formula is None and options.target is None:
        raise DataError('say what to predict. Give a formula such as "y ~ a + b", or --target y.')
    has_shorthand = options.target is not None or options.features or options.drop
    if options.formula is not None and has_shorthand:
        problem = "--target, --features and --drop are shorthand for a formula."
        raise DataError(problem, ["give those or a formula, and not both"])
    formula: str = options.formula
    if formula is None:
        dropped = scan.names(*options.drop) if options.drop else []
        terms = " - ".join([".", *map(in_formula, dropped)])
        if options.features:
            kept = [name for name in scan.names(*options.features) if name not in dropped]
            terms = " + ".join(map(in_formula, kept))
        formula = f"{in_formula(options.target)} ~ {terms}"
    return f"{formula} - 1" if options.no_intercept else formula


def _summary(model: Any, scan: Any, options: Namespace) -> Any:
    """The model's summary, if it has one."""
    is_least_squares = model.training.method == "normal" and not options.ridge
    if options.robust and not is_least_squares:
        raise DataError("--robust is for --method normal with no --ridge. Leave it out.")
    if options.residuals and not isinstance(model, LinearModel):
        raise DataError("--residuals is for a linear model. For classes, use --plot.")
    if options.robust:
        return model.robust_summary(scan)
    has_summary = is_least_squares or getattr(model, "statistics", None)
    return model.summary() if has_summary else None


def _save_pictures(model: Any, scan: Any, options: Namespace) -> None:
    """Draw all the pictures before saving any, so that an error leaves no file."""
    wanted = {options.residuals: plot_residuals, options.plot: plot_fit}
    plots = {path: draw(model, scan) for path, draw in wanted.items() if path}
    for path, plot in plots.items():
        plot.save(path)


def _check_outputs(options: Namespace) -> None:
    """Before any work, refuse a path that cannot be written or that would overwrite the input."""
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
            problem = f"{flag} {path} cannot be written."
            raise DataError(problem, ["name a file in a folder that exists"])
        if flag != "--save" and path.lower().endswith(NOT_SVG):
            raise DataError(f"{flag} draws SVG, and {path} would not open. Use a name with .svg.")
        if (other := taken.setdefault(os.path.realpath(path), flag)) != flag:
            raise DataError(f"{other} and {flag} name the same file. Give each its own.")


# The same results, as text for people or as JSON for programs


def _paragraphs(model: Any, summary: Any, held_out: dict[str, float]) -> Iterator[str]:
    """The model, its summary or else its estimates, how well it fits, and its notes."""
    training = model.training
    if training.method == "softmax":
        yield str(model)
    else:
        yield model.equation(short=True)
        yield str(replace(summary, notes=()) if summary else model.table())  # the notes come last
    if matrix := training.confusion_matrix:
        rows = sum(sum(row.values()) for row in matrix.values())
        right = training.score * rows
        yield f"Accuracy on these rows: {training.score:.4g} ({right:.12g} of {rows:.12g})"
        yield str(matrix)
    elif not summary:
        is_undefined = math.isnan(training.score)
        r2 = "undefined, because y is constant" if is_undefined else f"{training.score:.6g}"
        advice = "Standard errors and p-values need a fit with no --ridge and no descent."
        yield f"R-squared{'' if training.centred else ', uncentred'}: {r2}\n{advice}"
    if held_out:
        measure = "share that is wrong" if matrix else "mean squared error"
        folds, mean_error = held_out.values()
        yield f"Cross-validated {measure}, over {folds} folds: {mean_error:.6g}"
    yield "\n".join(map(printable, model.notes))


def _as_json(model: Any, summary: Any, held_out: dict[str, float]) -> str:
    """Strict JSON, which has null where Python has NaN or infinity."""
    training = model.training
    fields = {"target": model.target, "method": training.method, "rows": training.rows}
    fields.update(dropped_rows=training.dropped_rows, formula=model.formula, **_estimates(model))
    if isinstance(model, LinearModel):
        fields.update(r2=training.score)
    else:
        fields.update(classes=model.classes, accuracy=training.score)
        fields.update(confusion_matrix=training.confusion_matrix)
    fields.update((name, getattr(summary, name)) for name in STATISTICS if hasattr(summary, name))
    if training.method in ("descent", "softmax"):
        fields.update(steps=len(model.losses) - 1, loss=model.losses[-1])
    text = json.dumps({**fields, **held_out, "notes": model.notes})
    return json.dumps(json.loads(text, parse_constant=lambda _: None), indent=2)


def _estimates(model: Any) -> dict[str, Any]:
    """The intercept and coefficients. For softmax, each is a dict from class to number."""
    if model.training.method == "softmax":
        intercept, *slopes = (dict(zip(model.classes, map(float, t))) for t in zip(*model.theta))
    else:
        intercept, slopes = model.intercept, model.coefficients
    return {"intercept": intercept, "coefficients": dict(zip(model.names, slopes))}
