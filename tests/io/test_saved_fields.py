"""A saved model with a field that cannot be right is refused, even if its checksum is right."""

import json
import zlib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.messages import refusal
from tinyreg import fit, normal_equation, softmax_regression
from tinyreg.io import load, save

DATA = {"x": [0, 0, 0, 1, 1, 1], "y": [1, 2, 4, 2, 5, 5], "k": [*"nnynyy"]}
DATA["day"] = [f"2024-01-0{day}" for day in (1, 2, 4, 3, 5, 9)]
MODELS = {
    "line": lambda: normal_equation([1, 2, 4], [2, 4, 9]),
    "dates": lambda: fit("y ~ day", DATA),
    "logistic": lambda: fit("k ~ x", DATA),
    "softmax": lambda: softmax_regression([1, 2], ["a", "b"], steps=0),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fields") / "model.json"


@pytest.fixture(scope="module")
def texts(path):
    """The saved text of each model."""
    return {name: save(make(), path) or path.read_text("utf-8") for name, make in MODELS.items()}


def write_with(changes, text, path):
    """Write the model with these fields, and the checksum that docs/model-format.md describes."""
    fields = json.loads(text)
    del fields["checksum"]
    for name, value in changes.items():
        *parents, key = name.split(".")
        reduce(getitem, parents, fields)[key] = value
    compact = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    path.write_text(json.dumps({**fields, "checksum": f"{zlib.crc32(compact.encode()):08x}"}))


SUMS = [["3"], ["7", "15"], ["f", "2e", "65"]]  # the line's, in hexadecimal

# A field, a value that can be right, and values that cannot.
FIELDS = [
    ("line", "moments.count", 1, [0, -1]),
    ("line", "moments.count", 2**53 - 1, [2**53, 2**54]),
    ("line", "moments.denominator", "1", ["0", "-1"]),
    ("line", "moments.sums", [["1"], *SUMS[1:]], [[["0"], *SUMS[1:]], [["-1"], *SUMS[1:]]]),
    ("line", "moments.sums", SUMS, [SUMS[:2], [*SUMS, ["1"] * 4], [*SUMS[:2], ["f"]]]),
    ("line", "moments.rounding", [[0.0, 0, 1]], [[], [[0.0, 0, 1]] * 2]),
    ("line", "scales", [0.0, 0.0], [[0.0], [0.0] * 3]),
    ("line", "intercept", -0.5, [0.5]),
    ("line", "version", 3, [0, "3"]),
    (
        "dates",
        "design.origins",
        {"day": "2024-01-01T00:00:00"},
        [{"day": "2024-01-01T00:00:00+01:00"}],
    ),
    ("dates", "design.levels", {"other": ["a"]}, [{"other": []}]),
    ("dates", "design.decimal", ",", [";"]),
    ("softmax", "classes", ["p", "q"], [["p", "p"], ["p"], ["p", "q", "r"]]),
    ("softmax", "theta", [[0.0, 1.0]] * 2, [[[0.0]] * 2, [[0.0, 1.0], [0.0]], [[0.0] * 3] * 2]),
    ("logistic", "theta", [["0/1"] * 2, [1.0, 2.0]], [[[1.0, 2.0], [1.0, 2.0]]]),
    ("logistic", "summary.rows", 1, [0, -1]),
    ("logistic", "summary.standard_errors", [0.5, 0.5], [[0.5, 0.0], [0.5], [0.5] * 3]),
    ("logistic", "summary.correlations", [], [[[1.0]], [[1.0], [1.0]]]),
]


@pytest.mark.parametrize(("model", "field", "right", "wrong"), FIELDS, ids=[f[1] for f in FIELDS])
def test_a_field_is_loaded_only_if_it_can_be_right(texts, path, model, field, right, wrong):
    write_with({field: right}, texts[model], path)
    assert load(path).target in ("y", "k")
    for value in wrong:
        write_with({field: value}, texts[model], path)
        assert path.name in refusal(load, path)


@pytest.mark.parametrize(
    ("model", "changes"),
    [
        ("softmax", {"classes": ["p"], "theta": [[0.0, 1.0]]}),
        ("logistic", {"classes": [*"nyz"], "theta": [["0/1"] * 2, [1.0, 2.0], [1.0, 2.0]]}),
        ("line", {"theta": [1.0, 2.0, 3.0], "intercept": 1.0, "coefficients": [2.0, 3.0]}),
    ],
)
def test_fields_that_agree_are_refused_if_no_fit_could_give_them(texts, path, model, changes):
    write_with(changes, texts[model], path)
    assert path.name in refusal(load, path)


def test_a_version_1_target_may_have_the_name_of_a_feature(path):
    text = (Path(__file__).parent / "version_1/linear.json").read_text("utf-8")
    write_with({"target": "x"}, text, path)
    assert load(path).predict({"x": [5], "kind": ["a"]}) == [26]


def test_names_are_saved_as_people_write_them(path):
    save(normal_equation({"größe": [1, 2]}, [3, 5]), path)
    assert "größe" in path.read_text("utf-8")
