"""The fit command: from a file's columns to a model, its report and its pictures."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from ..errors import SeparationError, SingularMatrixError
from ..inputs.samples import Samples, as_one
from ..io.plots.fits import plot_fit, plot_residuals
from ..io.saving import save
from ..models.classifier import Classifier
from ..models.formula import fit_design
from ..models.linear import LinearModel, fitted_r2
from ..models.methods import Fitted, Method
from ..models.validation import held_out_error
from ..stats.diagnostics import robust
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
    for plot, path in (plot_fit, options.plot), (plot_residuals, options.residuals):
        if path:
            blocks = [samples := as_one(blocks)]
            plot(replace(model, design=None), zip(*samples.columns), samples.y).save(path)
    if model.moments and not model.ridge:
        summary = robust(model.summary(), blocks) if options.robust else model.summary()
        return summary_report(model, summary)
    return line_report(model, *fitted_r2(model, None if model.moments else as_one(blocks)))


def _classes(model: Classifier, method: Method, samples: Samples, options: Namespace) -> Report:
    if options.plot:
        plot_fit(replace(model, design=None), zip(*samples.columns), samples.y).save(options.plot)
    return classes_report(model, method, samples)
