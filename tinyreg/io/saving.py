"""How is a model kept? As JSON that people can read, and that gives back the same bits.

Numbers that a float cannot hold are written as text, in hexadecimal: Python refuses to write
very long integers in base ten. docs/model-format.md describes every field.

>>> _written(Fraction(-1, 255)), _read("-1/ff")
('-1/ff', Fraction(-1, 255))
"""

from __future__ import annotations

import json
import zlib
from fractions import Fraction
from pathlib import Path
from typing import Any, Union

from ..classifier import Classifier
from ..errors import DataError
from ..features import Source, feature_names
from ..matrix import Matrix
from ..model import LinearModel
from ..moments import Moments, mirrored
from ..samples import Header
from ..vectors import Number
from .files import FilePath, name_of, write_atomically

FORMAT, VERSION = "tinyreg model", 1

Model = Union[LinearModel, Classifier]
Document = dict[str, Any]


def save(model: Model, path: FilePath) -> None:
    """Write a model or a classifier to a file."""
    if not isinstance(model, (LinearModel, Classifier)):
        raise DataError("save takes a fitted model, then a path. Of an estimator, save `model_`.")
    document = _document(model)
    document["checksum"] = _checksum(document)
    lines = [f'  "{key}": {json.dumps(document[key], ensure_ascii=False)}' for key in document]
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def load(path: FilePath) -> Model:
    """The model or classifier that was saved in a file."""
    name, data = name_of(path), Path(name_of(path)).read_bytes()
    damaged = DataError(f"{name} is damaged, or was edited. Use a copy, or fit and save again.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if FORMAT.encode() in data[:100]:
            raise damaged from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise DataError(f"{name} is not a tinyreg model. Give a file that tinyreg has saved.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise DataError(
            f"{name} has format version {version}, which is newer than this tinyreg reads "
            f"({VERSION}). Upgrade tinyreg."
        )
    try:
        if document.pop("checksum") == _checksum(document):
            model = _model(document)
            if _document(model) == document:
                return model
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        pass
    raise damaged


def _checksum(document: Document) -> str:
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return f"{zlib.crc32(text.encode()):08x}"


def _document(model: Model) -> Document:
    return {
        "format": FORMAT,
        "version": VERSION,
        "target": model.target,
        "names": list(model.names),
        "named": model.header.named,
        "sources": [
            {**source._asdict(), "levels": list(map(_label, source.levels))}
            for source in model.sources
        ],
        **(_line_fields(model) if isinstance(model, LinearModel) else _class_fields(model)),
        "losses": list(model.losses),
    }


def _line_fields(model: LinearModel) -> Document:
    moments = model.moments
    return {
        "kind": "linear",
        "intercept": model.intercept,
        "coefficients": list(model.coefficients),
        "theta": list(map(_written, model.theta)),
        "ridge": _written(model.ridge),
        "moments": moments
        and {
            "count": moments.count,
            "rounded": list(moments.rounded),
            "denominator": f"{moments.denominator:x}",
            "sums": [[f"{s:x}" for s in row[: i + 1]] for i, row in enumerate(moments.sums)],
        },
    }


def _class_fields(model: Classifier) -> Document:
    return {
        "kind": "softmax",
        "classes": list(map(_label, model.classes)),
        "theta": [list(map(_written, line)) for line in model.theta],
    }


def _model(document: Document) -> Model:
    """The model that a document describes. `load` checks it by describing it again."""
    header = Header(tuple(map(str, document["names"])), bool(document["named"]))
    sources = tuple(Source(**{**s, "levels": _tuples(s["levels"])}) for s in document["sources"])
    size = len(header.names) + 1
    _require(all(0 < source.degree < size for source in sources))
    _require(size > 1 and (not sources or feature_names(sources) == header.names))
    losses = tuple(map(float, document["losses"]))
    common = {"target": str(document["target"]), "sources": sources}
    if document["kind"] == "softmax":
        classes, theta = _tuples(document["classes"]), document["theta"]
        lines = tuple(tuple(map(_read, line)) for line in theta)
        _require(len(lines) == len(classes) > 1 and set(map(len, lines)) == {size})
        return Classifier(classes=classes, theta=lines, header=header, losses=losses, **common)
    moments = None if document["moments"] is None else _moments(document["moments"], header)
    theta, ridge = list(map(_read, document["theta"])), _read(document["ridge"])
    _require(len(theta) in (size - 1, size))
    return LinearModel(theta, header, losses, moments, ridge).replace(**common)


def _moments(fields: Document, header: Header) -> Moments:
    moments = Moments(
        sums=Matrix(mirrored([[int(total, 16) for total in row] for row in fields["sums"]])),
        denominator=int(fields["denominator"], 16),
        count=int(fields["count"]),
        header=header,
        rounded=tuple(map(bool, fields["rounded"])),
    )
    _require(len(header.names) == len(moments.rounded) == len(moments.sums.rows) - 2)
    _require(0 < moments.count < 2**53 and min(moments.denominator, moments.sums[0, 0]) > 0)
    return moments


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _written(number: Number) -> float | str:
    return number if isinstance(number, float) else "{:x}/{:x}".format(*number.as_integer_ratio())


def _read(written: float | str) -> Number:
    if isinstance(written, str):
        return Fraction(*(int(part, 16) for part in written.split("/")))
    return float(written)


def _label(label: Any) -> object:
    """A label as JSON has it."""
    if type(label) is tuple:
        return list(map(_label, label))
    if type(label) in (str, bool) or (type(label) in (int, float) and abs(label) < 1e308):
        return label
    raise DataError(f"a label of type {type(label).__name__} cannot be saved. Use text or numbers.")


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
