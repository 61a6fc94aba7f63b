"""Saving a model as JSON that people can read, and that gives back the same bits.

documents.py turns a model into fields. Here they get a heading and a checksum, and go to a file.
A file of an older version is brought up to date, one version at a time.

>>> _checksum({"a": 1}) == _checksum({"a": 2})
False
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path

from ..errors import DataError
from ..inputs.features import MAX_DEGREE
from ..inputs.formulas.expressions import Formula, Term
from ..models.classifier import Classifier
from ..models.linear import LinearModel
from ..models.methods import Fitted
from .documents import Document, document_of, model_of
from .files import FilePath, path_text, write_atomically

FORMAT, VERSION = "tinyreg model", 3
MALFORMED = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError


def save(model: Fitted, path: FilePath) -> None:
    """Write a model or a classifier to a file."""
    if not isinstance(model, (LinearModel, Classifier)):
        raise DataError("save takes a fitted model (for an estimator, `model_`), then a path.")
    document = _with_heading(model)
    document["checksum"] = _checksum(document)
    lines = [f'  "{key}": {json.dumps(document[key], ensure_ascii=False)}' for key in document]
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def load(path: FilePath) -> Fitted:
    """The model or classifier that was saved in a file."""
    name = path_text(path)
    data = Path(name).read_bytes()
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
        problem = f"{name} has format version {version}, which is newer than this tinyreg reads"
        raise DataError(f"{problem} ({VERSION}).", ["upgrade tinyreg"])
    with suppress(*MALFORMED):
        return _checked_model(document)
    raise damaged


def _checked_model(document: Document) -> Fitted:
    """The document's model. Saving that model must give the same document again."""
    if document.pop("checksum") != _checksum(document):
        raise ValueError
    if document["version"] == 1:
        document = _from_version_1(document)
    if document["version"] == 2:
        document = _from_version_2(document)
    model = model_of(document)
    if _with_heading(model) != document:
        raise ValueError
    return model


def _with_heading(model: Fitted) -> Document:
    return {"format": FORMAT, "version": VERSION, **document_of(model)}


def _checksum(document: Document) -> str:
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return f"{zlib.crc32(text.encode()):08x}"


def _from_version_2(old: Document) -> Document:
    """The same model in version 3."""
    new = {"scales" if key == "reach" else key: value for key, value in old.items()}
    new["design"] = old["design"] and {**old["design"], "drop_missing": False}
    if old["kind"] == "logistic":
        new["summary"] = old["summary"] and {**old["summary"], "correlations": []}
        new["moments"] = None
    return {**new, "version": 3}


def _from_version_1(old: Document) -> Document:
    """The same model in version 2."""
    new = {key: value for key, value in old.items() if key != "sources"}
    new["design"] = _design_of_version_1(old) if old["sources"] else None
    if old["kind"] == "linear":
        new["reach"] = []
        new["moments"] = old["moments"] and _moments_of_version_1(old["moments"])
    return {**new, "version": 2}


def _design_of_version_1(old: Document) -> Document:
    """Version 1 has a list of columns, called sources, in place of a formula."""
    sources, target = old["sources"], old["target"]
    intercept = old["kind"] == "softmax" or len(old["theta"]) > len(old["names"])
    terms: list[Term] = []
    for source in sources:
        name, degree = source["name"], min(source["degree"], MAX_DEGREE)
        terms += [(name,), *((("^", name, k),) for k in range(2, degree + 1))]
    # The target may have been renamed since the fit, even to a feature's name.
    while (target,) in terms:
        target += "_"
    return {
        "formula": str(Formula(target, tuple(terms), intercept)),
        "levels": {source["name"]: source["levels"] for source in sources if source["levels"]},
        "origins": {},
        "weights": None,
        "decimal": "",
        "missing": None,
        "dates": {},
        "units": {},
    }


def _moments_of_version_1(old: Document) -> Document:
    """Version 1 did not record which columns are powers, nor the logarithms of the weights.

    The fit has been accepted already, so its columns are taken as exact.
    """
    unweighted = int(old["sums"][0][0], 16) == old["count"] * int(old["denominator"], 16)
    return {
        **{key: old[key] for key in ("count", "denominator", "sums")},
        "rounding": [[0.0, j, 1] for j in range(len(old["rounded"]))],
        "log_weights": "0/1" if unweighted else None,
    }
