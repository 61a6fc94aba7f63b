"""What the fit command prints: the same results, as text for people or as JSON for programs."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import Any, Optional

from .. import LinearModel
from ..errors import printable

STATISTICS = (
    *("names", "standard_errors", "t_values", "z_values", "p_values", "odds_ratios", "r2"),
    *("adjusted_r2", "residual_std", "df_residual", "f_statistic", "f_p_value", "robust"),
    *("log_likelihood", "aic", "bic"),
)

HeldOut = Optional[tuple[int, float]]  # the folds of a cross-validation, and its error


def as_text(model: Any, summary: Any, held_out: HeldOut) -> str:
    """The model, its summary or else its estimates, how well it does, and its notes."""
    return "\n\n".join(_paragraphs(model, summary, held_out))


def _paragraphs(model: Any, summary: Any, held_out: HeldOut) -> Iterator[str]:
    training, notes = model.training, "\n".join(map(printable, model.notes))
    if training.method == "softmax":
        yield str(model)
    else:
        yield model.equation(short=True)
        yield str(summary or model.table()).removesuffix(notes).rstrip()  # the notes come last
    if matrix := training.confusion_matrix:
        right = sum(matrix[label][label] for label in matrix)
        rows = sum(sum(row.values()) for row in matrix.values())
        yield f"Accuracy on these rows: {training.score:.4g} ({right:.12g} of {rows:.12g})"
        yield str(matrix)
    elif not summary:
        r2 = (
            "undefined, because y is constant"
            if math.isnan(training.score)
            else f"{training.score:.6g}"
        )
        advice = "Standard errors and p-values come with no --ridge, and no descent."
        yield f"R-squared{'' if training.centred else ', uncentred'}: {r2}\n{advice}"
    if held_out:
        kind = "share that is wrong" if matrix else "mean squared error"
        yield f"Cross-validated {kind}, over {held_out[0]} folds: {held_out[1]:.6g}"
    yield notes


def as_json(model: Any, summary: Any, held_out: HeldOut) -> str:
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
    if held_out:
        fields.update(folds=held_out[0], cross_validated_error=held_out[1])
    text = json.dumps({**fields, "notes": model.notes})
    return json.dumps(json.loads(text, parse_constant=lambda _: None), indent=2)


def _estimates(model: Any) -> dict[str, Any]:
    """For softmax, each number is an object from class to number."""
    if model.training.method == "softmax":
        intercept, *slopes = (dict(zip(model.classes, map(float, t))) for t in zip(*model.theta))
    else:
        intercept, slopes = model.intercept, model.coefficients
    return {"intercept": intercept, "coefficients": dict(zip(model.names, slopes))}
