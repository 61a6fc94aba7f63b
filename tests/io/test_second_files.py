"""New rows are read as the fitted file was, from a scan and from a Table alike."""

import io
import json
import pickle

import pytest

from tests.messages import notes_with, refusal
from tinyreg import fit
from tinyreg.io import save, scan_csv


@pytest.fixture(params=["scan", "table", "pickled table"])
def data(request, read):
    """The data of a file that holds this text."""
    return {
        "scan": lambda text: scan_csv(io.BytesIO(text.encode())),
        "table": read,
        "pickled table": lambda text: pickle.loads(pickle.dumps(read(text))),
    }[request.param]


def test_only_a_file_of_one_column_and_no_names_stands_for_a_models_only_column(data):
    one = fit("y ~ a", data("a,y\n1,3\n2,5\n"))
    two = fit("y ~ a + b", data("a,b,y\n1,0,3\n2,0,5\n2,1,9\n"))
    assert one.predict(data("4\n7\n")) == [9, 15]
    assert "'a'" in refusal(one.predict, data("c\n4\n7\n"))
    assert "'a'" in refusal(one.predict, data("4,5\n7,9\n"))
    assert "'a'" in refusal(two.predict, data("4,5\n7,9\n"))
    assert "'a'" in refusal(two.predict, data("4\n7\n"))


@pytest.mark.parametrize(
    ("fitted", "suited", "unsuited"),
    [
        ("{} kg", ["{}", "{}kg"], ["{} g", "${}"]),
        ("${}", ["{}", "{} $"], ["£{}", "{} kg"]),
        ("{}", ["{}", "${}"], ["{} kg"]),
    ],
)
def test_new_numbers_are_bare_or_in_the_unit_of_the_fit(data, fitted, suited, unsuited):
    model = fit("y ~ x", data(f"x,y\n{fitted.format(1)},3\n{fitted.format(2)},5\n"))
    for form in suited:
        assert model.predict(data(f"x,k\n{form.format(4)},a\n")) == [9]
    for form in unsuited:
        assert "unit" in refusal(model.predict, data(f"x,k\n{form.format(4)},a\n"))


@pytest.mark.parametrize(
    ("fitted", "x"), [("x,y\n1,1\n2,2\n", 1.25), ("x;y\n0,5;0,5\n2;2\n", 1250)]
)
def test_the_decimal_mark_of_the_fit_settles_a_doubtful_number_in_a_scan(data, fitted, x):
    assert fit("y ~ x", data(fitted)).predict(scan_csv(io.BytesIO(b"x\n1.250\n"))) == [x]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("x,y\n1,2\n", "."),
        ("x;y\n1;2\n", ""),
        ("x\ty\n1\t2\n", ""),
        ("y\n2\n", ""),
        ("y\n2,5\n", ","),
        ('x,y\n1,"2,5"\n', ","),
    ],
)
def test_a_model_saves_the_mark_that_a_number_or_else_a_comma_shows(read, tmp_path, text, mark):
    save(fit("y ~ 1", read(text)), path := tmp_path / "model.json")
    assert json.loads(path.read_text("utf-8"))["design"]["decimal"] == mark


def test_levels_that_reading_as_numbers_would_merge_are_kept_or_refused(data):
    assert fit("y ~ C(g)", data("g,y\n3.1,1\n3.2,2\n")).names == ("g=3.2",)
    merged = data("g,y\n3.1,1\n3.10,2\n3.2,4\n")
    if isinstance(merged, dict):
        assert "categories=" in refusal(fit, "y ~ C(g)", merged)
    else:
        assert len(fit("y ~ C(g)", merged).names) == 2


def test_a_fit_keeps_the_notes_on_the_columns_that_it_uses(data):
    model = fit("y ~ a", data("a,b,y\n1 kg,1 cm,3\n2 kg,5 cm,5\n"))
    assert notes_with(model, "kg") and not notes_with(model, "cm")
