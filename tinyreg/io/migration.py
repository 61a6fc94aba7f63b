"""From format version 1 to version 2. A version 1 file lists its sources, and has no formula.

>>> source = {"name": "x", "degree": 2, "levels": [], "baseline": True}
>>> _design([source], "y", intercept=True)["formula"]
'y ~ x + x^2'
"""

from __future__ import annotations

from ..inputs.features import MAX_DEGREE
from ..inputs.formulas.expressions import Formula, Term
from .documents import Document


def from_version_1(old: Document) -> Document:
    """The same model in version 2."""
    new = {key: value for key, value in old.items() if key != "sources"}
    intercept = old["kind"] == "softmax" or len(old["theta"]) > len(old["names"])
    new["design"] = _design(old["sources"], old["target"], intercept) if old["sources"] else None
    if old["kind"] == "linear":
        new["reach"] = []
        new["moments"] = old["moments"] and _moments(old["moments"])
    return new


def _design(sources: list[Document], target: str, intercept: bool) -> Document:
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


def _moments(old: Document) -> Document:
    """Version 1 did not record which columns are powers, nor the logarithms of the weights.

    The fit has been accepted already, so its columns are taken as exact.
    """
    unweighted = int(old["sums"][0][0], 16) == old["count"] * int(old["denominator"], 16)
    return {
        **{key: old[key] for key in ("count", "denominator", "sums")},
        "rounding": [[0.0, j, 1] for j in range(len(old["rounded"]))],
        "log_weights": "0/1" if unweighted else None,
    }
