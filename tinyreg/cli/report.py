"""What does the fit command print? The same results, as text for people or as JSON for programs."""

from __future__ import annotations

import json
import math
from functools import reduce
from typing import Any

from ..classifier import Classifier
from ..exact import within_floats
from ..io.saving import Model
from ..model import LinearModel
from ..moments import Moments
from ..stats.metrics import accuracy, confusion_matrix
from ..stats.report import aligned, estimate_columns
from .selection import Selection

Report = tuple[str, dict[str, Any]]
STATISTICS = (
    *("standard_errors", "t_values", "p_values", "r2", "adjusted_r2"),
    *("residual_std", "df_residual", "f_statistic", "f_p_value"),
)


def report(model: Model, data: Selection, method: str) -> Report:
    """The text, and the fields for JSON."""
    text, fields = _line(model, data) if isinstance(model, LinearModel) else _classes(model, data)
    notes, dropped = list(data.notes), data.table.count - data.count
    if data.drop_missing:
        notes.append(f"Dropped {dropped} of {data.table.count} rows for missing values.")
    notes += [
        f"The levels of {source.name!r} are measured from {source.levels[0]!r}."
        for source in data.sources
        if source.levels and source.baseline
    ]
    if model.losses:
        fields.update(steps=len(model.losses) - 1, loss=model.losses[-1])
        notes.append(f"Descent took {fields['steps']:,} steps, to a loss of {fields['loss']:.6g}.")
    about = {"target": model.target, "method": method, "rows": data.count, "dropped_rows": dropped}
    return "\n".join([text, "", *notes]).rstrip(), {**about, **fields, "notes": notes}


def as_json(fields: dict[str, Any]) -> str:
    """Strict JSON, which has null where Python has NaN or infinity."""
    finite = json.loads(json.dumps(fields), parse_constant=lambda _: None)
    return json.dumps(finite, indent=2)


def _line(model: LinearModel, data: Selection) -> Report:
    coefficients = dict(zip(model.names, model.coefficients))
    fields: dict[str, Any] = {"intercept": model.intercept, "coefficients": coefficients}
    if model.moments and not model.ridge:
        summary = model.summary()
        return f"{model}\n\n{summary}", {**fields, **{s: getattr(summary, s) for s in STATISTICS}}
    r2 = _r2(model, data)
    kind = "R-squared" if model.has_intercept else "R-squared, uncentred"
    lines = [
        f"{model}\n\n{aligned(list(zip(*estimate_columns(model))))}\n",
        f"Rows: {data.count}",
        f"{kind}: undefined, because y is constant" if math.isnan(r2) else f"{kind}: {r2:.6g}",
        "Standard errors and p-values come with --method normal and no --ridge.",
    ]
    return "\n".join(lines), {**fields, "r2": r2}


@within_floats("R-squared")
def _r2(model: LinearModel, data: Selection) -> float:
    """R² for a fit that has no summary, in constant memory, from the sums of 1, ŷ and y."""
    parts = (Moments.of(model.predict(X), y, weights) for X, y, weights in data.chunks())
    moments = reduce(Moments.__add__, parts)
    _, (_, pp, py), (_, _, yy) = moments.sums
    missed, total = yy - 2 * py + pp, moments.total_squares(centred=model.has_intercept)
    return float(1 - missed / total) if total else math.nan


def _classes(model: Classifier, data: Selection) -> Report:
    pairs = (pair for X, y, _ in data.chunks() for pair in zip(y, model.predict(X)))
    labels, predicted = zip(*pairs)
    counts, share = confusion_matrix(labels, predicted), accuracy(labels, predicted)
    intercept, *slopes = (dict(zip(model.classes, map(float, t))) for t in zip(*model.theta))
    coefficients = dict(zip(model.names, slopes))
    scores = [
        [name, *(f"{value:.6g}" for value in values.values())]
        for name, values in [("(intercept)", intercept), *coefficients.items()]
    ]
    confusion = [[str(label), *map(str, row.values())] for label, row in counts.items()]
    classes = list(map(str, model.classes))
    parts = [
        f"{model.target} = the class with the highest score",
        aligned([["score", *classes], *scores]),
        f"Accuracy on these rows: {share:.4g} ({round(share * len(labels))} of {len(labels)})",
        aligned([["actual \\ predicted", *classes], *confusion]),
    ]
    fields = {"intercept": intercept, "coefficients": coefficients, "classes": model.classes}
    return "\n\n".join(parts), {**fields, "accuracy": share, "confusion_matrix": counts}
