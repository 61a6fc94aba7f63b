"""A saved model comes back whole, and anything else in its place is a clear error."""

import dataclasses
import json
import os
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits
from tinyreg import (
    DataError,
    LinearModel,
    TinyregError,
    compare,
    fit,
    gradient_descent,
    logistic_regression,
    normal_equation,
    polynomial_features,
    softmax_regression,
)
from tinyreg.inputs.blocks import Header
from tinyreg.io import load, read_csv, save
from tinyreg.io.saving import _checksum
from tinyreg.testing import independent_rows, labelled_rows, nonzero_powers_of_two

HERE = Path(__file__).parent
VERSION_1 = HERE / "version_1"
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
        (lambda text: text.replace('"version": 3', '"version": 4'), "version 4.* Upgrade"),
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
    with pytest.raises(DataError, match="takes a fitted model .*, then a path"):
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


DAYS = {
    "day": [f"2024-01-{day:02}" for day in (3, 9, 4, 20, 11, 17, 28, 5)],
    "odd `x`": [1.5, 2, 7, 3, 4, 9, 1, 6],
    "g": [4, 6, 4, 6, 4, 6, 6, 4],
    "y": [3, 1, 4, 1, 5, 9, 2, 6],
    "won": [*"nynnyyny"],
}


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("log(y) ~ day + I(1 / `odd ``x```) + C(g, 6):y^2", {"weights": "g"}),
        ("y ~ C(g) - 1", {"method": "descent"}),
        ("y ~ day + weekday(day)", {"ridge": 1}),
        ("won ~ day + C(g)", {}),
        ("won ~ day", {"ridge": 2}),
        ("won ~ day", {"method": "softmax"}),
    ],
)
def test_a_formulas_model_comes_back_whole_and_predicts_from_raw_columns(path, formula, options):
    model = fit(formula, DAYS, **options)
    loaded = reloaded(model, path)
    assert (loaded, str(loaded), loaded.predict(DAYS)) == (model, str(model), model.predict(DAYS))
    assert json.loads(path.read_text(encoding="utf-8"))["design"]["formula"] == model.formula
    if options.keys() <= {"weights"}:
        assert loaded.summary() == model.summary()
        assert "\n".join([str(loaded.summary()), *model.notes]) == str(model.summary())


@pytest.mark.parametrize("terms", ["I(open('litter', 'w'))", "x + z", "(" * 5000, "."])
def test_a_saved_formula_is_only_ever_parsed(path, terms, monkeypatch):
    monkeypatch.chdir(path.parent)
    save(fit("y ~ x", {"x": [1, 2], "y": [3, 5]}), path)
    document = json.loads(path.read_text(encoding="utf-8"))
    del document["checksum"]
    document["design"]["formula"] = f"y ~ {terms}"
    path.write_text(json.dumps({**document, "checksum": _checksum(document)}))
    with pytest.raises(DataError, match="is damaged"):
        load(path)
    assert not Path("litter").exists()


@pytest.mark.parametrize("file", sorted(VERSION_1.glob("*.json")), ids=lambda file: file.stem)
def test_a_version_1_file_keeps_its_names_and_its_theta_and_can_be_saved_again(file, path):
    old, model = json.loads(file.read_text(encoding="utf-8")), load(file)
    assert reloaded(model, path) == model
    new = json.loads(path.read_text(encoding="utf-8"))
    kept = old.keys() - {"version", "sources", "moments", "checksum"}
    assert {key: new[key] for key in kept} == {key: old[key] for key in kept}


def test_version_1_files_predict_and_summarise_as_a_new_fit_does():
    rows = read_csv(VERSION_1 / "rows.csv")
    weighted = load(VERSION_1 / "weighted.json")
    again = fit("y ~ kind - 1", rows, weights="x")
    assert weighted.predict(rows) == again.predict(rows)
    assert str(weighted.summary()) == str(again.summary()).partition("\nAIC")[0]  # it is unknown
    X = polynomial_features([1.8e9 + 0.5 * i for i in range(6)], 3)
    assert str(load(VERSION_1 / "timestamps.json").summary()) == str(
        normal_equation(X, rows["y"]).summary()
    )


def test_a_version_1_equation_in_timestamps_keeps_the_digits_that_it_needs():
    X = polynomial_features([1.8e9 + 0.5 * i for i in range(6)], 3)
    again = normal_equation(X, read_csv(VERSION_1 / "rows.csv")["y"])
    assert str(load(VERSION_1 / "timestamps.json")) == str(again)


def test_version_2_files_open_whole():
    rows = read_csv(VERSION_1 / "rows.csv")
    assert load(VERSION_1.with_name("version_2") / "linear.json").predict(rows) == rows["y"]
    logistic = load(VERSION_1.with_name("version_2") / "logistic.json")
    assert str(fit("kind ~ x", rows).summary()).startswith(str(logistic.summary()))


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "model.json"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        save(LINE, path)
    assert path.read_text() == "old"


# What the releases that saved these models predicted for the first three rows of codes.csv.
PREDICTED = json.loads((HERE / "predicted.json").read_text(encoding="utf-8"))
CODES = {"x": [0.5, 1.5, 2.5], "size": ["k10", "k5", "big"], "grade": ["5", "10", "5"]}


@pytest.mark.parametrize("name", PREDICTED)
def test_an_old_model_predicts_the_same_bits_with_its_classes_in_their_saved_order(name, path):
    old = load(HERE / f"{name}.json")
    for model in old, reloaded(old, path):
        if isinstance(model, LinearModel):
            assert model.predict(CODES) == PREDICTED[name]
        else:
            assert list(map(str, model.classes)) == list(PREDICTED[name][0])
            assert model.probabilities(CODES) == [list(row.values()) for row in PREDICTED[name]]


def test_a_version_2_logistic_model_says_what_it_lacks():
    model = load(HERE / "version_2" / "logistic.json")
    for ask in lambda: model.summary().covariance, lambda: model.summary().vif:
        with pytest.raises(TinyregError, match="Fit it again"):
            ask()


def test_version_3_files_open_whole():
    rows = read_csv(VERSION_1 / "rows.csv")
    assert load(HERE / "version_3" / "linear.json").predict(rows) == rows["y"]
    summary = load(HERE / "version_3" / "logistic.json").summary()
    assert (summary.rows, summary.vif) == (80, {"x": 1})
    assert summary.covariance[0, 1] == digits(9, -(1 / 30 + 1 / 10))


def test_logistic_models_with_counts_keep_their_statistics_and_can_still_be_compared(path):
    X, y, counts = {"a": DAYS["y"], "b": DAYS["g"]}, DAYS["won"], [1, 2, 7, 3, 4, 9, 1, 6]
    models = [logistic_regression(each, y, weights=counts) for each in (X["a"], X)]
    loaded = [reloaded(model, path) for model in models]
    assert (loaded, compare(*loaded)) == (models, compare(*models))
    for name in "rows", "covariance", "vif", "bic":
        assert getattr(loaded[1].summary(), name) == getattr(models[1].summary(), name)


@pytest.mark.parametrize("drop_missing", [False, True])
def test_a_model_remembers_whether_it_drops_incomplete_rows(path, drop_missing):
    model = fit("y ~ g", DAYS, drop_missing=drop_missing)
    assert reloaded(model, path).design.drop_missing is drop_missing
