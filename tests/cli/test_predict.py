"""A saved model adds a column to a file, and needs that file only to name its columns."""

import pytest

from tinyreg import normal_equation
from tinyreg.io import save

PREDICT = "predict model.json data.csv"
ROWS = "x,kind,y\n0,a,1\n1,a,2\n2,a,5\n1,b,12\n3,b,20\n"  # y = 1 + x² + 10·(kind is b)


@pytest.fixture
def fitted(cli):
    cli.output("fit data.csv --target y --degree 2 --save model.json", ROWS)
    return cli


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("Kind,note,x\nb,,5\na,hi,0.5\n", "Kind,note,x,predicted_y\nb,,5,36.0\na,hi,0.5,1.25\n"),
        ("x;kind\n0,5;a\n", "x;kind;predicted_y\n0,5;a;1,25\n"),
        ("x,kind,predicted_y\n1,a,7\n", "x,kind,predicted_y,predicted_y_\n1,a,7,2.0\n"),
        (
            "x,kind,=A1\n-1,a,=1+1\n+1,a,@x\n",
            "x,kind,'=A1,predicted_y\n-1,a,'=1+1,2.0\n+1,a,'@x,2.0\n",
        ),
        ('x,kind,note\n1,a,"b\r=1"\n', 'x,kind,note,predicted_y\n1,a,"b\n=1",2.0\n'),
    ],
)
def test_the_rows_come_back_with_a_prediction(fitted, text, output):
    assert fitted.output(PREDICT, text) == output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,kinds\n1,a\n", "no column 'kind'. Did you mean 'kinds'?"),
        ("x,kind\n" + "1,a\n" * 1500 + "1,c\n", "line 1502, column 'kind': 'c' is not among"),
        ("x,kind\n1,a\n,b\n", "line 3, column 'x': the empty cell is a missing value"),
        ("x,kind\none,a\n", "line 2, column 'x': 'one' is not a number"),
    ],
)
def test_a_file_that_does_not_suit_the_model_prints_no_rows(fitted, text, message):
    assert message in fitted.error(PREDICT, text)


def test_a_prediction_that_overflows_names_its_line(fitted):
    _, error = fitted.run(PREDICT, "x,kind\n1,a\n1e200,a\n", status=2)
    assert "data.csv, line 3, predicted_y: a prediction is beyond the range of floats" in error


def test_a_predicted_class_stays_text(cli):
    cli.output("fit data.csv --target y --save model.json", "x,y\n1,=a\n2,=a\n8,b\n9,b\n")
    assert cli.output(PREDICT, "x\n0\n10\n") == "x,predicted_y\n0,'=a\n10,b\n"


def test_a_model_saved_from_python_predicts_too(cli):
    save(normal_equation([1, 2, 3], [2, 4, 6]), "model.json")
    assert cli.output(PREDICT, "x\n10\n") == "x,predicted_y\n10,20.0\n"


def test_swapped_arguments_are_an_error(fitted):
    assert "data.csv is not a tinyreg model" in fitted.error("predict data.csv model.json")
