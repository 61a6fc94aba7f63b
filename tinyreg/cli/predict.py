"""The predict command: a file's rows again, each with a saved model's prediction."""

import io
import shutil
import sys
import tempfile
from argparse import Namespace
from functools import partial
from typing import Any

from .. import DataError, LinearModel
from ..errors import printable
from ..io import load
from ..io.csv.writing import write_rows
from .terminal import opened, tell

IN_MEMORY = 2**21  # bytes of output. More than this waits in a temporary file.


def predict(options: Namespace) -> None:
    """Print a CSV file's rows, each followed by a saved model's prediction."""
    model = load(options.model)
    results = partial(_results, model, _summary(model, options), options)
    # Nothing is printed until every row is predicted, so that an error does not leave half a table.
    with tempfile.SpooledTemporaryFile(IN_MEMORY, "w+", encoding="utf-8", newline="") as output:
        with opened(options) as (scan, _):
            weights = {"weights": options.weights, "find_weights": options.intervals}
            notes = write_rows(scan, model, results, output, options.drop_missing, **weights)
        for note in notes:
            tell(note)
        output.seek(0)
        if sys.stdout.isatty():
            for line in output:
                print("\t".join(map(printable, line.removesuffix("\n").split("\t"))))
            return
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a file must not depend on the locale
        shutil.copyfileobj(output, sys.stdout)


def _summary(model: Any, options: Namespace) -> Any:
    """The summary that --intervals needs, or None. Flags that do not suit the model are refused."""
    if options.probabilities and isinstance(model, LinearModel):
        raise DataError("--probabilities is for classes. For a linear model, use --intervals.")
    if options.intervals and not isinstance(model, LinearModel):
        raise DataError("--intervals is for a linear model. For classes, use --probabilities.")
    if options.weights and not options.intervals:
        raise DataError("--weights changes only the intervals. Add --intervals, or leave it out.")
    summary = model.summary() if options.intervals else None
    if summary and not summary.df_residual:
        raise DataError("the fit has no degrees of freedom, so no intervals. Fit more rows.")
    return summary


def _results(model: Any, summary: Any, options: Namespace, rows: Any) -> dict[str, Any]:
    """The new columns for some rows."""
    columns = {f"predicted_{model.target}": model.predict(rows)}
    if summary:
        intervals = summary.prediction_intervals(rows, weights=options.weights)
        columns["lower_95"], columns["upper_95"] = zip(*intervals)
    if options.probabilities:
        names = [f"probability_{each}" for each in model.classes]
        columns.update(zip(names, zip(*model.probabilities(rows))))
    return columns
