"""The fit command: from a file's columns to a model, its report and its pictures."""

from __future__ import annotations

from argparse import Namespace
from collections import deque
from collections.abc import Iterable

from ..errors import SeparationError, SingularMatrixError
from ..inputs.samples import Samples, as_one
from ..io.plots.classes import draw_classes
from ..io.plots.fits import Points, draw_fit, draw_residuals
from ..io.saving import save
from ..models.classifier import Classifier
from ..models.descent import MAX_NEWTON
from ..models.formula import fit_design
from ..models.linear import LinearModel
from ..models.methods import Fitted, Method
from ..models.validation import held_out_error
from ..numerics.least_norm import spans_constant
from ..numerics.moments import moments_of
from ..stats.diagnostics import robust
from ..stats.metrics import r_squared
from .methods import method_for, refuse_wide
from .outputs import check_outputs
from .report import Report, about, classes_report, line_report, summary_report, validation_report
from .shorthand import check_shorthand
from .source import Source
from .terminal import opened


def fit(options: Namespace) -> None:
    """Fit one column of a CSV file from the others."""
    check_shorthand(options)
    check_outputs(options)
    with opened(options) as (table, progress):
        refuse_wide(table, options)
        table.survey()
        source = Source(table, options)
        method = method_for(source, options, progress)
        kept = as_one(source.samples(method.check_y)) if _keeps_rows(source, method) else None

        def blocks() -> Iterable[Samples]:
            return [kept] if kept else source.samples(method.check_y)

        model, method = _fitted(source, method, blocks(), chosen=options.method is not None)
        if isinstance(model, LinearModel):
            report = _line(model, blocks(), options)
        else:
            report = _classes(model, method, as_one(blocks()), options)
        if kept and options.folds is not None:
            error = held_out_error(method, kept, options.folds, seed=0)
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


def _fitted(
    source: Source, method: Method, blocks: Iterable[Samples], chosen: bool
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


def _line(model: LinearModel, blocks: Iterable[Samples], options: Namespace) -> Report:
    """The report and the pictures, with one more pass through the rows at the most."""
    points = Points(model)
    draws = options.plot or options.residuals
    rows = map(points.add, blocks) if draws else blocks
    if model.moments and not model.ridge:
        summary = robust(model.summary(), rows) if options.robust else model.summary()
        report = summary_report(model, summary)
    else:
        report = line_report(model, *_r_squared(model, rows))
    if draws:
        deque(rows, maxlen=0)  # go through whatever rows the report has not needed
    if options.plot:
        draw_fit(points).save(options.plot)
    if options.residuals:
        draw_residuals(points).save(options.residuals)
    return report


def _r_squared(model: LinearModel, blocks: Iterable[Samples]) -> tuple[float, bool]:
    """R², and whether it is centred. As in a summary, it is if the model can fit a constant."""
    moments = model.moments
    if moments is None:  # descent keeps no sums, and those of many columns are slow to make
        if model.has_intercept or len(model.names) > MAX_NEWTON:
            return model.r2_on(blocks, centred=model.has_intercept), model.has_intercept
        moments = moments_of(blocks)
    centred = model.has_intercept or spans_constant(moments)
    return r_squared(moments.residual_squares(model.theta), moments.total_squares(centred)), centred


def _classes(model: Classifier, method: Method, samples: Samples, options: Namespace) -> Report:
    if options.plot:
        draw_classes(model, samples).save(options.plot)
    return classes_report(model, method, samples)
