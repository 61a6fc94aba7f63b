"""A saved model comes back whole, and anything else in its place is a clear error."""

import dataclasses
import json
import os
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import (
    DataError,
    fit,
    gradient_descent,
    normal_equation,
    polynomial_features,
    softmax_regression,
)
from tinyreg.inputs.tables import Header
from tinyreg.io import load, save
from tinyreg.testing import independent_rows, labelled_rows, nonzero_powers_of_two

VERSION_1 = Path(__file__).parent / "version_1"
LINE = normal_equation([1, 2, 4], [2.5, 4, 9])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("saving") / "model.json"


def reloaded(model, path):
    save(model, path)
    return load(path)


@given(
    independent_rows(),
    nonzero_powers_of_two(),
    st.sampled_from([normal_equation, gradient_descent]),
    st.booleans(),
    st.sampled_from([0, 0.1]),
)
def test_a_loaded_model_predicts_the_same_bits(path, sample, unit, method, intercept, ridge):
    X, y = sample
    model = method(X, [unit * value / 3 for value in y], intercept=intercept, ridge=ridge)
    assert reloaded(model, path) == model
    assert load(path).predict(X) == model.predict(X)


@given(labelled_rows(), st.permutations(["ü\ud800", 7, -0.5, True, ("a", (1,))]))
def test_a_loaded_classifier_predicts_the_same_labels(path, sample, names):
    classifier = softmax_regression(sample.X, [names[label] for label in sample.y], steps=5)
    assert repr(reloaded(classifier, path).classes) == repr(classifier.classes)
    assert load(path).probabilities(sample.X) == classifier.probabilities(sample.X)


def test_a_polynomial_in_timestamps_keeps_its_unrounded_theta_and_its_summary(path):
    X = polynomial_features({"t": [1811000000.5 + 60 * i for i in range(7)]}, 3)
    model = normal_equation(X, [3, 1, 4, 1, 5, 9, 2])
    assert reloaded(model, path).predict(X) == model.predict(X)
    assert str(load(path).summary()) == str(model.summary())


def test_sums_of_thousands_of_digits_are_saved(path):
    model = normal_equation([1 + Fraction(1, 3**5000), 2, 4], [1, 2, 3])
    assert reloaded(model, path) == model


def test_version_1_files_open_whole():
    # Both were fitted to tests/io/version_1/rows.csv, in which y = 1 + x² + 10·(kind is b).
    rows = {"x": [5, 0.5], "kind": ["a", "b"], "y": [26, 11.25]}
    line = load(VERSION_1 / "linear.json")
    assert str(line) == "y = 1 + 1*x^2 + 10*kind=b"
    assert line.predict(rows) == [26, 11.25]
    assert (line.summary().r2, line.summary().df_residual) == (1, 2)
    classifier = load(VERSION_1 / "softmax.json")
    assert (classifier.target, classifier.classes) == ("kind", ("a", "b"))
    assert classifier.predict({"y": [1, 20]}) == ["a", "b"]


def test_the_file_is_json_that_people_can_read_and_reformat(path):
    save(LINE, path)
    document = json.loads(path.read_text(encoding="utf-8"))
    assert (document["intercept"], document["coefficients"]) == (0, [31 / 14])
    path.write_text(json.dumps(document, indent=4, sort_keys=True), encoding="utf-8-sig")
    assert load(path) == LINE


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-20], "is damaged"),
        (lambda text: text.replace('"count": 3', '"count": 4'), "is damaged"),
        (lambda text: text.replace('"checksum"', '"sum"'), "is damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "version 3.* Upgrade"),
        (lambda text: '{"coef": [1]}', "is not a tinyreg model"),
        (lambda text: "x,y\n1,2\n", "is not a tinyreg model"),
        (lambda text: "[" * 100_000, "is not a tinyreg model"),
        (lambda text: "", "is not a tinyreg model"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused(path, spoil, message):
    save(LINE, path)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(DataError, match=f"model.json.*{message}"):
        load(path)


@pytest.mark.parametrize(
    "fields",
    [
        {"header": Header(("a", "b", "c"), named=True)},
        {"design": fit("y ~ x + x^2", {"x": [1, 2, 4], "y": [1, 2, 3]}).design},
        {"losses": ("a",)},
        {"moments": dataclasses.replace(LINE.moments, count=10**300)},
    ],
)
def test_parts_that_do_not_fit_together_are_refused_despite_their_checksum(path, fields):
    with pytest.raises(DataError, match="is damaged"):
        reloaded(dataclasses.replace(LINE, **fields), path)


@given(st.data())
def test_a_changed_byte_never_changes_the_model(path, data):
    save(LINE, path)
    saved = bytearray(path.read_bytes())
    saved[data.draw(st.integers(0, len(saved) - 1))] = data.draw(st.integers(0, 255))
    path.write_bytes(saved)
    try:
        assert load(path) == LINE
    except DataError as error:
        assert "model.json" in str(error)


def test_what_json_cannot_hold_is_refused(path):
    with pytest.raises(DataError, match="type bytes cannot be saved"):
        save(softmax_regression([1, 2], [b"a", b"b"]), path)
    with pytest.raises(DataError, match="takes a fitted model, then a path"):
        save(path, LINE)


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "model.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="model.json"):
        save(LINE, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
