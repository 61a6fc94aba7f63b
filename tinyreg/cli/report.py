"""What the fit command prints: the same results, as text for people or as JSON for programs."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import name_of
from ..inputs.samples import Samples
from ..models.classifier import Classifier
from ..models.linear import LinearModel
from ..models.logistic import LogisticModel
from ..models.methods import Fitted, Method
from ..stats.metrics import confusion_matrix
from ..stats.report import aligned, column
from ..stats.summary import Summary
from ..textbook.vectors import Vector, subtract
from .source import Source

LINE_STATISTICS = (
    *("standard_errors", "t_values", "p_values", "r2", "adjusted_r2"),
    *("residual_std", "df_residual", "f_statistic", "f_p_value", "aic", "robust"),
)
LOGISTIC_STATISTICS = (
    *("standard_errors", "z_values", "p_values"),
    *("odds_ratios", "log_likelihood", "aic"),
)


@dataclass(frozen=True)
class Report:
    """Paragraphs of text, and fields for JSON."""

    text: str
    fields: dict[str, Any]

    def __add__(self, other: Report) -> Report:
        text = "\n\n".join(filter(None, [self.text, other.text]))
        return Report(text, {**self.fields, **other.fields})

    def as_json(self) -> str:
        """Strict JSON, which has null where Python has NaN or infinity."""
        finite = json.loads(json.dumps(self.fields), parse_constant=lambda _: None)
        return json.dumps(finite, indent=2)


def about(model: Fitted, method: Method, source: Source, results: Report) -> Report:
    """The results, with what was fitted before them and the notes after them."""
    notes = [*source.notes, *source.reader.losses(), *_baselines(source.design)]
    fields = {}
    if method.name == "softmax":
        notes.append(f"Softmax's penalty is {method.penalty:g}. --ridge sets it.")
    if method.name in ("descent", "softmax"):
        steps, loss = len(model.losses) - 1, model.losses[-1]
        fields = {"steps": steps, "loss": loss}
        notes.append(f"Descent took {steps:,} steps, to a loss of {loss:.6g}.")
    kept = source.reader.count
    dropped = source.table.count + len(source.table.totals) - kept
    heading = {"target": model.target, "method": method.name, "rows": kept, "dropped_rows": dropped}
    return Report("", heading) + results + Report("\n".join(notes), {**fields, "notes": notes})


def _baselines(design: Design) -> Iterator[str]:
    """Notes on the level and the day from which coefficients are measured."""
    with_a_feature = {part for feature in design.coded for part in feature.parts}
    for factor, (baseline, *_) in design.categories.items():
        if (factor, baseline) not in with_a_feature:
            yield f"The levels of {name_of(factor)!r} are measured from {baseline!r}."
    for name, origin in design.origins:
        yield f"{name!r} counts the days since {str(origin).removesuffix(' 00:00:00')}."


def summary_report(model: LinearModel, summary: Summary) -> Report:
    """A line with its summary."""
    return _equation(model) + Report(str(summary), _picked(summary, LINE_STATISTICS))


def line_report(model: LinearModel, r2: float, centred: bool) -> Report:
    """A line that has no summary, with its R²."""
    kind = "R-squared" if centred else "R-squared, uncentred"
    value = "undefined, because y is constant" if math.isnan(r2) else f"{r2:.6g}"
    table = _estimates(model, model.theta, f"{kind}: {value}")
    return _equation(model) + Report(table, {"r2": r2})


def classes_report(model: Classifier, method: Method, samples: Samples) -> Report:
    """A classifier, and how it does on the rows that it was fitted to."""
    lines = _logistic(model, method) if isinstance(model, LogisticModel) else _softmax(model)
    counts = confusion_matrix(samples.y, model.classes_for(samples))
    right = sum(counts[label][label] for label in counts)
    rows = len(samples.y)
    table = [["actual \\ predicted", *map(str, counts)]]
    table += [[str(label), *map(str, row.values())] for label, row in counts.items()]
    text = f"Accuracy on these rows: {right / rows:.4g} ({right} of {rows})\n\n{aligned(table)}"
    fields = {"classes": model.classes, "accuracy": right / rows, "confusion_matrix": counts}
    return lines + Report(text, fields)


def validation_report(method: Method, folds: int, error: float) -> Report:
    """The error on held-out rows."""
    kind = "share that is wrong" if method.classifies else "mean squared error"
    text = f"Cross-validated {kind}, over {folds} folds: {error:.6g}"
    return Report(text, {"folds": folds, "cross_validated_error": error})


def _equation(model: LinearModel | LogisticModel) -> Report:
    coefficients = dict(zip(model.names, model.coefficients))
    fields = {"formula": model.formula, "intercept": model.intercept, "coefficients": coefficients}
    return Report(str(model), fields)


def _estimates(model: Fitted, theta: Vector, remark: str) -> str:
    advice = "Standard errors and p-values come with no --ridge, and no descent."
    return f"{model.table()}\n\n{remark}\n{advice}"


def _logistic(model: LogisticModel, method: Method) -> Report:
    if model.statistics is None:
        table = _estimates(model, model.theta[1], f"The penalty is {method.penalty:g}.")
        return _equation(model) + Report(table, {})
    summary = model.summary()
    return _equation(model) + Report(str(summary), _picked(summary, LOGISTIC_STATISTICS))


def _softmax(model: Classifier) -> Report:
    intercept, *slopes = (dict(zip(model.classes, map(float, t))) for t in zip(*model.theta))
    names = ["(intercept)", *model.names]
    if len(model.classes) == 2:  # only the difference of two scores matters
        title = f"The log-odds of {model.target} = {model.classes[1]}, against {model.classes[0]}"
        columns = [["", *names], column("log-odds", subtract(model.theta[1], model.theta[0]))]
    else:
        title = f"{model.target} = the class with the highest score"
        columns = [["score", *names], *map(column, map(str, model.classes), model.theta)]
    fields = {"intercept": intercept, "coefficients": dict(zip(model.names, slopes))}
    return Report(f"{title}\n\n{aligned(list(zip(*columns)))}", fields)


def _picked(summary: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(summary, name) for name in names}
