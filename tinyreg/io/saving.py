"""Saving a model as JSON that people can read, and that gives back the same bits.

documents.py turns a model into fields. Here they get a heading and a checksum, and go to a file.

>>> _checksum({"a": 1}) == _checksum({"a": 2})
False
"""

from __future__ import annotations

import json
import zlib
from contextlib import suppress
from pathlib import Path

from ..errors import DataError
from ..models.classifier import Classifier
from ..models.linear import LinearModel
from ..models.methods import Fitted
from .documents import Document, document_of, model_of
from .files import FilePath, path_text, write_atomically
from .migration import from_version_1

FORMAT, VERSION = "tinyreg model", 2
MALFORMED = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError


def save(model: Fitted, path: FilePath) -> None:
    """Write a model or a classifier to a file."""
    if not isinstance(model, (LinearModel, Classifier)):
        raise DataError("save takes a fitted model, then a path. Of an estimator, save `model_`.")
    document = _with_heading(model)
    document["checksum"] = _checksum(document)
    lines = [f'  "{key}": {json.dumps(document[key], ensure_ascii=False)}' for key in document]
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def load(path: FilePath) -> Fitted:
    """The model or classifier that was saved in a file."""
    name, data = path_text(path), Path(path_text(path)).read_bytes()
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
    with suppress(*MALFORMED):
        return _checked_model(document)
    raise damaged


def _checked_model(document: Document) -> Fitted:
    """The document's model, which must describe itself in the very same way."""
    if document.pop("checksum") != _checksum(document):
        raise ValueError
    if document["version"] == 1:
        document = {**from_version_1(document), "version": 2}
    model = model_of(document)
    if _with_heading(model) != document:
        raise ValueError
    return model


def _with_heading(model: Fitted) -> Document:
    return {"format": FORMAT, "version": VERSION, **document_of(model)}


def _checksum(document: Document) -> str:
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return f"{zlib.crc32(text.encode()):08x}"
