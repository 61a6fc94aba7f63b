"""A model as a document of JSON's values, and back. docs/model-format.md describes every field.

Numbers that a float cannot hold are written as text, in hexadecimal: Python refuses to write
very long integers in base ten.

>>> _written(Fraction(-1, 255)), _read("-1/ff")
('-1/ff', Fraction(-1, 255))
"""

from __future__ import annotations

import math
from datetime import datetime
from fractions import Fraction
from typing import Any

from ..errors import DataError
from ..inputs.blocks import Header
from ..inputs.formulas.design import Design
from ..inputs.formulas.parsing import parse
from ..inputs.reading import Conventions
from ..models.classifier import Classifier
from ..models.linear import LinearModel
from ..models.logistic import LogisticModel, LogisticSummary
from ..models.methods import Fitted
from ..numerics.moments import Moments, mirrored
from ..numerics.rounding import Rounding
from ..stats.estimates import ByName, parameter_names
from ..textbook.vectors import Number, Vector

Document = dict[str, Any]


def document_of(model: Fitted) -> Document:
    """Everything that the model holds."""
    return {
        "target": model.target,
        "names": list(model.names),
        "named": model.header.named,
        "design": model.design and _design_fields(model.design),
        **(_linear_fields(model) if isinstance(model, LinearModel) else _class_fields(model)),
        "losses": list(model.losses),
    }


def _design_fields(design: Design) -> Document:
    return {
        "formula": str(design.formula),
        "levels": {name: _lists(levels) for name, levels in design.levels},
        "origins": {name: origin.isoformat() for name, origin in design.origins},
        "weights": design.weights,
        "drop_missing": design.drop_missing,
        "decimal": design.conventions.decimal,
        "missing": _lists(design.conventions.missing),
        "dates": dict(design.conventions.dates),
        "units": dict(design.conventions.units),
    }


def _linear_fields(model: LinearModel) -> Document:
    return {
        "kind": "linear",
        "intercept": model.intercept,
        "coefficients": list(model.coefficients),
        "theta": list(map(_written, model.theta)),
        "ridge": _written(model.ridge),
        "scales": list(model.scales),
        "moments": model.moments and _moment_fields(model.moments),
    }


def _moment_fields(moments: Moments) -> Document:
    return {
        "count": moments.count,
        "denominator": f"{moments.denominator:x}",
        "sums": [[f"{s:x}" for s in row[: i + 1]] for i, row in enumerate(moments.sums)],
        "rounding": list(map(list, moments.rounding)),
        "log_weights": None if math.isnan(moments.log_weights) else _written(moments.log_weights),
    }


def _class_fields(model: Classifier) -> Document:
    theta = [list(map(_written, row)) for row in model.theta]
    fields: Document = {"kind": "softmax", "classes": _lists(model.classes), "theta": theta}
    if not isinstance(model, LogisticModel):
        return fields
    summary = model.statistics and {
        "standard_errors": list(model.statistics.standard_errors),
        "correlations": list(map(list, model.statistics.correlations)),
        "log_likelihood": model.statistics.log_likelihood,
        "rows": model.statistics.rows,
    }
    fields.update(kind="logistic", scales=list(model.scales), summary=summary)
    return {**fields, "moments": model.moments and _moment_fields(model.moments)}


def model_of(document: Document) -> Fitted:
    """The model that a document describes. Fields that contradict each other raise an error."""
    header = Header(tuple(map(str, document["names"])), bool(document["named"]))
    design = None if document["design"] is None else _design(document["design"])
    size = len(header.names) + 1
    scales = _floats(document.get("scales", ()))
    _require(len(scales) in (0, size))
    _require(design is None or design.names == header.names)
    common: Document = {"header": header, "design": design, "target": str(document["target"])}
    common["losses"] = _floats(document["losses"])
    moments = _moments(document["moments"], header) if document.get("moments") else None
    if document["kind"] == "linear":
        theta, ridge = tuple(map(_read, document["theta"])), _read(document["ridge"])
        _require(len(theta) in (size - 1, size))
        return LinearModel(theta, moments=moments, ridge=ridge, scales=scales, **common)
    classes = _tuples(document["classes"])
    Theta = tuple(tuple(map(_read, row)) for row in document["theta"])
    _require(len(Theta) == len(set(classes)) > 1 and set(map(len, Theta)) == {size})
    if document["kind"] == "softmax":
        return Classifier(classes, Theta, **common)
    _require(len(classes) == 2 and not any(Theta[0]))
    summary = document["summary"] and _logistic_summary(document["summary"], header, Theta[1])
    common.update(statistics=summary or None, scales=scales, moments=moments)
    return LogisticModel(classes, Theta, **common)


def _design(fields: Document) -> Design:
    formula = parse(fields["formula"], find=str, others=lambda used: [], longest=math.inf)
    levels = tuple(sorted((name, _tuples(each)) for name, each in fields["levels"].items()))
    origins = tuple((name, datetime.fromisoformat(day)) for name, day in _pairs(fields["origins"]))
    _require(all(each for _, each in levels) and not any(day.tzinfo for _, day in origins))
    _require(fields["decimal"] in ("", ".", ","))
    missing = None if fields["missing"] is None else tuple(map(str, fields["missing"]))
    dates, units = _pairs(fields["dates"]), _pairs(fields["units"])
    conventions = Conventions(fields["decimal"], missing, dates, units)
    weights = None if fields["weights"] is None else str(fields["weights"])
    drop_missing = bool(fields["drop_missing"])
    return Design(formula, levels, origins, weights, conventions, drop_missing=drop_missing)


def _moments(fields: Document, header: Header) -> Moments:
    sums = mirrored([[int(total, 16) for total in row] for row in fields["sums"]])
    rounding = tuple(Rounding(float(s), int(j), int(k)) for s, j, k in fields["rounding"])
    log_weights = math.nan if fields["log_weights"] is None else _read(fields["log_weights"])
    denominator, count = int(fields["denominator"], 16), int(fields["count"])
    _require(set(map(len, sums)) == {len(sums)} == {len(header.names) + 2} == {len(rounding) + 2})
    _require(0 < count < 2**53 and min(denominator, sums[0][0]) > 0)
    return Moments(tuple(map(tuple, sums)), denominator, count, header, rounding, log_weights)


def _logistic_summary(fields: Document, header: Header, theta: Vector) -> LogisticSummary:
    names, rows = parameter_names(header.names, intercept=True), fields["rows"]
    errors = ByName.of(names, _floats(fields["standard_errors"]))
    correlations = tuple(map(_floats, fields["correlations"]))
    _require(len(errors) == len(theta) and min(*errors, rows) > 0)
    _require(list(map(len, correlations)) in ([], list(range(1, len(theta) + 1))))
    likelihood = float(fields["log_likelihood"])
    return LogisticSummary(names, _floats(theta), errors, likelihood, rows, correlations)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _floats(values: Any) -> tuple[float, ...]:
    return tuple(map(float, values))


def _pairs(fields: Document) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((name, str(value)) for name, value in fields.items()))


def _written(number: Number) -> float | str:
    return number if isinstance(number, float) else "{:x}/{:x}".format(*number.as_integer_ratio())


def _read(written: float | str) -> Number:
    if isinstance(written, str):
        return Fraction(*(int(part, 16) for part in written.split("/")))
    return float(written)


def _lists(label: Any) -> object:
    """A label, or a tuple of labels, in the types that JSON has."""
    if type(label) is tuple:
        return list(map(_lists, label))
    if label is None or type(label) in (str, bool):
        return label
    if isinstance(label, (int, float)) and abs(label) < 1e308:
        return label
    raise DataError(f"a label of type {type(label).__name__} cannot be saved. Use text or numbers.")


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
