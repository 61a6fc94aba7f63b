"""The fit command: from a file's columns to a model, its report and its pictures."""

from __future__ import annotations

from argparse import Namespace
from collections import deque
from collections.abc import Iterable

from ..errors import DataError, SeparationError, ShapeError, SingularMatrixError
from ..inputs.formulas.expressions import name_of
from ..inputs.samples import Block, as_one
from ..io.csv.table import Table
from ..io.plots.classes import draw_classes
from ..io.plots.fits import Points, draw_fit, draw_residuals
from ..io.saving import save
from ..models.classifier import Classifier
from ..models.formula import Fitted, Method, fit_design, require_fittable
from ..models.linear import LinearModel
from ..models.validation import held_out_error
from ..numerics.moments import MAX_COLUMNS, require_narrow
from ..stats.diagnostics import robust
from ..stats.metrics import r_squared
from .outputs import check_outputs
from .report import Report, about, classes_report, line_report, validation_report
from .shorthand import fewest_features
from .source import Source
from .terminal import Progress, opened


def fit(options: Namespace) -> None:
    """Fit one column of a CSV file from the others."""
    _check_choice_of_columns(options)
    check_outputs(options)
    with opened(options) as (table, progress):
        _refuse_wide(table, options)
        table.survey()
        source = Source(table, options)
        method = _method(source, options, progress)
        kept = as_one(source.samples(method.check_y)) if _keeps_rows(source, method) else None

        def blocks() -> Iterable[Block]:
            return [kept] if kept else source.samples(method.check_y)

        model, method = _fitted(source, method, blocks(), chosen=options.method is not None)
        if isinstance(model, LinearModel):
            report = _line(model, blocks(), options)
        else:
            report = _classes(model, method, as_one(blocks()), options)
        if kept and options.folds is not None:
            error = held_out_error(source.design, method, kept, options.folds, seed=0)
            report += validation_report(method, options.folds, error)
        report = about(model, method, source, report)
        if options.save:
            save(model, options.save)
    print(report.as_json() if options.json else report.text)


def _keeps_rows(source: Source, method: Method) -> bool:
    """The normal equation needs only a block at a time, but we read no file a fourth time."""
    options = source.options
    once_more = options.robust or options.plot or options.residuals
    fourth_pass = once_more and source.has_read_again
    return bool(method.name != "normal" or options.folds is not None or fourth_pass)


def _check_choice_of_columns(options: Namespace) -> None:
    shorthand = (
        options.target is not None or options.features or options.drop or options.degree != 1
    )
    if options.formula is None and options.target is None:
        raise DataError('say what to predict. Give a formula such as "y ~ a + b", or --target y.')
    if options.formula is not None and shorthand:
        raise DataError(
            "--target, --features, --drop and --degree are shorthand for a formula. "
            "Give those or a formula, and not both."
        )


def _refuse_wide(table: Table, options: Namespace) -> None:
    """Refuse too many columns from the first row alone, since a wide file is slow to survey."""
    if len(table.names) > MAX_COLUMNS and options.method in (None, "normal", "logistic"):
        count, of_numbers = fewest_features(options, table)
        by_default = of_numbers and options.learning_rate is None and options.steps is None
        if options.method or by_default:
            _require_narrow(count, options.method or "normal")


def _require_narrow(count: int, method: str) -> None:
    if method == "logistic" and count > MAX_COLUMNS:
        problem = f"there are {count:,} columns, and logistic regression takes {MAX_COLUMNS:,}."
        raise ShapeError(problem, ["use --method softmax"])
    if method == "normal":
        require_narrow(count)


def _method(source: Source, options: Namespace, progress: Progress) -> Method:
    """The method that was asked for, or else the one that the target and the flags call for."""
    descends = options.learning_rate is not None or options.steps is not None
    name = options.method or _usual_method(source, descends, options.ridge is not None)
    on_step = progress.on_step if progress.visible else None
    method = Method(name, options.ridge, options.learning_rate, options.steps, on_step)
    target = name_of(source.design.formula.target)
    if descends and name in ("normal", "logistic"):
        other = "softmax" if method.classifies else "descent"
        raise DataError(f"--learning-rate and --steps are for descent. Use --method {other}.")
    if source.classes and not method.classifies:
        raise DataError(f"the target {target!r} holds categories. Leave out --method.")
    if options.robust and (name != "normal" or method.penalty):
        raise DataError("--robust is for --method normal with no --ridge. Leave it out.")
    if options.residuals and method.classifies:
        raise DataError("--residuals is for a line. For classes, use --plot.")
    _require_narrow(len(source.design.names), name)
    require_fittable(source.design, method)
    if source.might_be_classes and not (source.classes or options.method):
        source.notes.append(
            f"Fitted {target!r} as a quantity. If its few values are classes, "
            "pass --method logistic (for two) or --method softmax."
        )
    return method


def _usual_method(source: Source, descends: bool, penalised: bool) -> str:
    if not source.classes:
        return "descent" if descends else "normal"
    wide = len(source.design.names) > MAX_COLUMNS
    two = len(source.classes) == 2
    return "logistic" if two and not (descends or penalised or wide) else "softmax"


def _fitted(
    source: Source, method: Method, blocks: Iterable[Block], chosen: bool
) -> tuple[Fitted, Method]:
    """The model and its method. Softmax stands in for logistic regression, unless `chosen`."""
    try:
        return fit_design(source.design, method, blocks), method
    except SingularMatrixError as error:  # too few rows may be left
        raise SingularMatrixError(source.with_losses(error.problem), error.remedies) from None
    except SeparationError as error:
        if chosen or method.name != "logistic":
            raise
        source.notes.append(f"For logistic regression {error.problem} This is softmax instead.")
    method = method._replace(name="softmax")
    return fit_design(source.design, method, blocks), method


def _line(model: LinearModel, blocks: Iterable[Block], options: Namespace) -> Report:
    """The report and the pictures, with one more pass through the rows at the most."""
    points = Points(model)
    draws = options.plot or options.residuals
    rows = map(points.add, blocks) if draws else blocks
    if not model.moments:
        report = line_report(model, model.r2_on(rows, centred=model.has_intercept))
    elif model.ridge:
        total = model.moments.total_squares(centred=model.has_intercept)
        report = line_report(model, r_squared(model.moments.residual_squares(model.theta), total))
    else:
        summary = robust(model.summary(), rows) if options.robust else model.summary()
        report = line_report(model, summary)
    if draws:
        deque(rows, maxlen=0)  # go through whatever rows the report has not needed
    if options.plot:
        draw_fit(points).save(options.plot)
    if options.residuals:
        draw_residuals(points).save(options.residuals)
    return report


def _classes(model: Classifier, method: Method, samples: Block, options: Namespace) -> Report:
    if options.plot:
        draw_classes(model, samples).save(options.plot)
    return classes_report(model, method, samples)
