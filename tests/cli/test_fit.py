"""From a file to an answer, or to a sentence that says what to do."""

import re
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import ROOT

FIT = "fit data.csv --target y"
Q = '"' if sys.platform == "win32" else "'"  # the quote that this system's shell needs
IRIS_ROWS = (ROOT / "data/iris.csv").read_text().splitlines()[1:]
SEPAL_LENGTH = [1.845060803217, 0.654864242785, 0.711062914553, -0.562567860552]


def theta(result):
    return [result["intercept"], *result["coefficients"].values()]


@pytest.mark.parametrize(
    ("flags", "within"),
    [
        ("--drop species", 1e-12),
        ("--features petal_width,SEPAL_WIDTH petal_length", 1e-12),
        ("--drop species --method descent", 1e-6),
    ],
)
def test_sepal_length_from_the_other_measurements(cli, flags, within):
    result = cli.json(f"fit IRIS --target sepal_length {flags}")
    assert list(result["coefficients"]) == ["sepal_width", "petal_length", "petal_width"]
    assert theta(result) == pytest.approx(SEPAL_LENGTH, abs=within)


def test_a_text_target_is_classified(cli):
    output = cli.output("fit IRIS --target species --plot classes.svg")
    assert "(146 of 150)" in output
    assert re.search(r"^setosa +50 +0 +0$", output, re.MULTILINE)
    assert "confusion matrix" in Path("classes.svg").read_text()


def test_numbers_can_be_classes_too(cli):
    result = cli.json(f"{FIT} --method softmax", "x,y\n1,7\n2,7\n8,3\n9,3\n")
    assert (result["classes"], result["accuracy"]) == ([3, 7], 1)


@pytest.mark.parametrize(("name", "first"), [("0", 1), ("Id", 1), ("", 0), ("index", 0)])
def test_a_column_of_row_numbers_is_left_out_and_the_output_says_so(cli, name, first):
    rows = [f"{number},{row}" for number, row in enumerate(IRIS_ROWS, first)]
    result = cli.json(f"{FIT} --drop s", "\n".join([f"{name},Y,X1,X2,X3,s", *rows]))
    assert theta(result) == pytest.approx(SEPAL_LENGTH, abs=1e-12)
    assert "only identifies the rows" in cli.output(FIT)


@pytest.mark.parametrize(
    ("text", "flags", "equation"),
    [
        ("x,y\n1,2\n2,4\n3,6\n", "", "y = 2*x"),
        ("index,y\n100,1\n110,2\n130,4\n", "--features index", "y = -9 + 0.1*index"),
        ("id,y\n1,2\n2,4\n3,6\n", "--features id", "y = 2*id"),
        ("id,x,y\n1,5,5\n2,3,3\n7,4,4\n", "", "y = 1*x"),
        ("id,x,y\n1.0,5,5\n2.0,3,3\n7.0,4,4\n", "", "y = 1*x"),
        ("0,1,y\n1,0,1\n2,1,4\n3,0,3\n", "", "y = 1*0 + 2*1"),
        ("x,y\n1,1\n2,7\n", "--no-intercept", "y = 3*x"),
        ("x,y\n0.5,1.25\n1,2\n2,5\n3,10\n", "--degree 2", "y = 1 + 1*x^2"),
        ("x,b,y\n0,0,0\n1,1,6\n2,0,4\n3,1,14\n", "--degree 2", "y = 1*x^2 + 5*b"),
        ("x,y\n-1,0\n1,4\n", "--ridge 2", "y = 2 + 1*x"),
        ("x,w,y\n0,3,0\n0,1,4\n1,1,3\n", "--weights W", "y = 1 + 2*x"),
        ("x,w,y\n0,3,0\n0,1,4\n1,1,3\n", "--weights w --method descent", "y = 1 + 2*x"),
        ("x,y\n1,2\n2,4\n3,6\n", "--no-intercept --learning-rate 0.05 --steps 1", "y = 0.933333*x"),
        ("k,y\nb,5\na,1\nb,7\n", "", "y = 1 + 5*k=b"),
        ("k,y\nb,5\na,1\nb,7\n", "--no-intercept", "y = 1*k=a + 6*k=b"),
        ("k,y\nb,5\na,\nc,7\nc,9\n", "--drop-missing", "y = 5 + 3*k=c"),
        ("x,y,,\n1,2,,\n2,4,,check\n", "--features x", "y = 2*x"),
        ("k,x,y\na,1,2\na,2,4\n", "", "y = 2*x"),
    ],
)
def test_the_first_line_is_the_equation(cli, text, flags, equation):
    assert cli.output(f"{FIT} {flags}", text).splitlines()[0] == equation


def test_a_ridge_fit_reports_r2_but_no_errors(cli):
    result = cli.json(f"{FIT} --ridge 2", "x,y\n-1,0\n1,4\n")
    assert result["r2"] == 1 - 2 / 8
    assert "standard_errors" not in result


def test_what_is_undefined_is_null_in_json(cli):
    assert cli.json(FIT, "x,y\n1,2\n2,5\n")["p_values"] == [None, None]


def test_dropped_rows_are_counted(cli):
    text = "x,y,note\n1,2,\nn/a,3,\n2,4,\n5,#DIV/0!,\n"
    assert "Dropped 2 of 4 rows" in cli.output(f"{FIT} --drop note --drop-missing", text)


SMALL = "x,y\n1,2\n2,4\n4,7\n"
TOTAL = "a,b,c,y\n" + "".join(f"{i / 7},{i * i / 3},{i / 7 + i * i / 3},{i}\n" for i in range(9))


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("x,y\n1,2\nn/a,4\n", "", "data.csv, line 3, column 'x': 'n/a' .* Pass --drop-missing"),
        ("x,y\n1,2\n2,4\n3,six\n", "--drop-missing", "line 4, column 'y': 'six' is not a number"),
        ("size,y\n1,2\n", "--drop sise", "no column 'sise'. Did you mean 'size'"),
        (
            "k,y\n" + "".join(f"k{i % 101},1\n" for i in range(300)),
            "",
            "column 'k': 'k\\d+' is one of over 100 levels.* --categories k",
        ),
        ("who,y\na,1\nb,2\nc,3\n", "", "Left out 'who'.* --features"),
        ("at,y\n9:30,1\n9:45,2\n", "", "line 2, column 'at': '9:30' is not a date.* --dates"),
        ("day,y\n1/25/65,1\n1/26/99,2\n", "", "'1/25/65' may be in 2065 or in 1965"),
        ("day,y\n25/1/2024,1\n1/26/2024,2\n", "", "line [23], column 'day': .* is not a date"),
        (",x,y\n0,1,2\n0,2,5\n1,4,6\n", "", f"'column 1' has no name.* --drop {Q}column 1{Q}"),
        ("k,y\nLeeds,1\nleeds.,2\n", "", "line 3, column 'k': 'leeds.' differs from 'Leeds'"),
        ("x,w,y\n1,1,2\n2,-1,4\n", "--weights w", "line 3, column 'w': -1 is negative"),
        ("x,w,y\n1,a,2\n2,b,4\n", "--weights w", "line 2, column 'w': 'a' is not a number"),
        (TOTAL, "", "'c' is a combination of 'a' and 'b'.* pass --ridge, or use --method descent"),
        (TOTAL, "--degree 2", "'b' is a combination of 'a\\^2'"),
        (SMALL, "--learning-rate 1", "largest stable rate .* leave out --learning-rate"),
        (SMALL, "--learning-rate nan", "--learning-rate=nan cannot be used"),
        (SMALL, "--steps -1", "--steps=-1 cannot be used"),
        (SMALL, "--ridge -1", "--ridge=-1.0 cannot be used"),
        (SMALL, "--degree 0", "--degree=0 cannot be used"),
        (SMALL, "--method normal --steps 5", "Use --method descent"),
        (SMALL, "--drop x", "no column left"),
        ("id,y\n1,2\n2,5\n", "", "no column left.* Left out 'id'.* --features"),
        (
            "k,y\nEU,1\nNA,2\n",
            "",
            f"'NA' is a missing value.* --missing {Q}{Q} if it is a category",
        ),
        (SMALL, "--save .", "a folder that exists"),
        (SMALL, "--features x y", "'y' is the target"),
        ("x,y\n1,a\n2,b\n", "--method normal", "holds categories. Leave out --method"),
        ("x,y\n1,a\n2,b\n", "--no-intercept", "always has an intercept"),
        ("x,y\n1,é\n", "--encoding ascii", "not ascii text.* pass --encoding"),
        (SMALL, "--save ./data.csv", "--save ./data.csv would overwrite the input"),
        (SMALL, "--plot data.csv", "--plot data.csv would overwrite the input"),
        (SMALL, "--save a --plot a", "name the same file"),
        (SMALL, "--save nowhere/model.json", "a folder that exists"),
        (SMALL, "--plot fit.png", "Use a name with .svg"),
    ],
)
def test_an_error_is_a_sentence_in_flags(cli, text, flags, message):
    error = cli.error(f"{FIT} {flags}", text)
    assert re.search(message, error, re.DOTALL)
    assert not re.search(r"=\.\.\.|gradient_descent|normal_equation|drop_missing", error)
    assert Path("data.csv").read_text(encoding="utf-8") == text


def test_a_missing_file_is_named(cli):
    assert "absent.csv: No such file" in cli.error("fit absent.csv --target y")


@pytest.mark.parametrize("method", ["--ridge 1e-9", "--method descent"])
@pytest.mark.parametrize(
    ("text", "r2", "centred"),
    [
        # The residuals are 0, −1 and 1. Σ(y − ȳ)² is 56/3.
        ("k,y\na,1\nb,5\nb,7\n", 25 / 28, True),
        ("a,b,twice_b,y\n1,0,0,1\n0,1,2,5\n0,1,2,7\n", 25 / 28, True),
        # The residuals are 1, −1, 1 and 0. Σy² is 75.
        ("b,y\n0,1\n1,5\n1,7\n0,0\n", 24 / 25, False),
        ("b,twice_b,y\n0,0,1\n1,2,5\n1,2,7\n0,0,0\n", 24 / 25, False),
    ],
)
def test_without_an_intercept_r2_is_centred_if_the_columns_make_one(cli, method, text, r2, centred):
    command = f"{FIT} --no-intercept {method}"
    assert cli.json(command, text)["r2"] == pytest.approx(r2, rel=1e-9)
    assert ("uncentred" not in cli.output(command)) == centred


def test_whole_numbers_that_never_repeat_are_not_taken_for_classes(cli):
    assert "quantity" not in cli.output(f"{FIT} --drop-missing", "x,y\n1,2\n2,5\n3,9\n4,\n")
