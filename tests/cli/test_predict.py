"""A saved model adds a column to a file, and needs that file only to name its columns."""

import csv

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
        ("x;kind\n1;a\n", "x;kind;predicted_y\n1;a;2,0\n"),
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
    assert "data.csv, line 3, the result: a prediction is beyond the range of floats" in error


def test_a_predicted_class_stays_text(cli):
    cli.output("fit data.csv --target y --ridge 1 --save model.json", "x,y\n1,=a\n2,=a\n8,b\n9,b\n")
    assert cli.output(PREDICT, "x\n0\n10\n") == "x,predicted_y\n0,'=a\n10,b\n"


def test_a_model_saved_from_python_predicts_too(cli):
    save(normal_equation([1, 2, 3], [2, 4, 6]), "model.json")
    assert cli.output(PREDICT, "x\n10\n") == "x,predicted_y\n10,20.0\n"


GERMAN = "x;y\n1.200;2.400,5\n950;1.900,5\n"  # y = 0.5 + 2x
US_DATES = "x,y\n01/13/2024,12\n01/01/2024,0\n"
PERCENT = "x,y\n10%,20\n30%,60\n"


@pytest.mark.parametrize(
    ("first", "second", "flags", "prediction", "note"),
    [
        (GERMAN, "x\n1.200\n", "", "2400,5", "Read 1.200 in 'x' as 1200."),
        (GERMAN, "x\tz\n1.200\t1\n", "", "2400,5", "as 1200."),
        (GERMAN, "x,z\n1.200,1\n", "--decimal ,", "2400,5", ""),
        (GERMAN, "x,z\n1.25,1\n", "", "3.0", "Read 1.25 in 'x' as 1.25."),
        ("x,y\n1.125,2.250\n2,4\n", "x\n1.250\n", "", "2.5", "as 1.25."),
        ("x,y\n1,2\n2,4\n", "x\n1.125\n", "", "2.25", "as 1.125."),
        ("x,y\n1,2\n2,4\n", "x;z\n0,5;a\n", "", "1,0", "Read 0,5 in 'x' as 0.5."),
        ("x,y\n1,2\n2,4\n", "1.125\n", "", "2.25", "Took the only column to be 'x'."),
        (GERMAN, "1.200\n", "", "2400,5", "as 1200."),
        (US_DATES, "x\n01/02/2024\n", "", "1.0", ""),
        (US_DATES, "x\n2024-01-02\n", "", "1.0", ""),
        (US_DATES, "x\n14.01.2024\n", "", "13.0", "as %d.%m.%Y"),
        (US_DATES, "x\n01/02/2024\n", "--dates %d/%m/%Y", "31.0", ""),
        (PERCENT, "x\n5%\n", "", "10.0", ""),
        (PERCENT, "x\n5\n", "", "10.0", "Took 'x' to be in %."),
        (PERCENT, "x\nNA\n5%\n", "--drop-missing", "10.0", "Dropped 1 of 2 rows"),
        (PERCENT, "x\n5%\nTotal\n", "--totals drop", "10.0", "Dropped the totals on line 3."),
    ],
)
def test_a_second_file_is_read_as_the_first_was_or_a_note_says_how(
    cli, first, second, flags, prediction, note
):
    cli.output("fit data.csv --target y --save model.json", first)
    out, err = cli.run(f"{PREDICT} {flags}", second, status=0)
    _, row = csv.reader(out.splitlines(), delimiter=out[out.index("predicted") - 1])
    assert row[-1] == prediction
    assert note in err and bool(note) == bool(err)


@pytest.mark.parametrize(
    ("first", "words", "second", "message"),
    [
        (GERMAN, "y~x", "x,z\n1.200,1\n", "--decimal"),
        ("x,y\n0.5,1\n2,4\n", "y~x", "x;z\n1,200;1\n", "--decimal"),
        ("x,y\n0.5,1\n2,4\n", "y~x", "x;z\n1.200;1\n", "--decimal"),
        ("x;y\n1;2\n2;4\n", "y~x", "x\n1.200\n", "--decimal"),
        ("x,y\n1,2\n2,4\n", "y~x", "1,2\n3,5\n", "add a first line of names"),
        ("x,y\n1,2\n2,4\n", "y~x --missing -999", "x\n-999.0\n", "is a missing value"),
        ("x,y\n1 kg,2\n2 kg,4\n", "y~x", "x\n5 g\n", "another unit than the model's: kg"),
        ("x,y\n$1,2\n$2,4\n", "y~x", "x\n€5\n", "another unit than the model's: $"),
        ("x,y\n0.1,2\n0.2,4\n", "y~x", "x\n15%\n", "another unit than the model's: none"),
        ("x,y\n2024-01-01,2\n2024-01-02,4\n", "y~x", "x\n1/2/2024\n", "--dates"),
        (US_DATES, "y~x", "x\n5\n", "'5' is not a date"),
        ("x,y\n1,2\n2,4\n", "y~log(x)", "x\n" + "1\n" * 1500 + "-1\n", "line 1502, log(x)"),
    ],
    ids=lambda text: text[:30],
)
def test_a_second_file_that_might_be_misread_prints_no_rows(cli, first, words, second, message):
    cli.output(f"fit data.csv {words} --save model.json", first)
    assert message in cli.error(PREDICT, second)


def test_predict_takes_the_file_that_fit_took(cli):
    text = "1 a 2\n2 a 4\n? c 5\n3 b 7\n"
    cli.output("fit data.csv --target 3 --drop-missing --save model.json", text)
    out, err = cli.run(f"{PREDICT} --drop-missing", None, status=0)
    assert [row.split("\t")[-1] for row in out.splitlines()[1:]] == ["2.0", "4.0", "7.0"]
    assert "no header" in err and "Dropped 1 of 4 rows" in err


@pytest.mark.parametrize(
    ("first", "second", "output"),
    [
        (US_DATES, "x\nJanuary 5, 2024\n", 'x,predicted_y\n"January 5, 2024",4.0\n'),
        (GERMAN, "x\n1.200\n", "x;predicted_y\n1.200;2400,5\n"),
        (GERMAN, "x\n2.5\n", "x,predicted_y\n2.5,5.5\n"),
    ],
)
def test_a_single_column_gets_the_separator_that_suits_its_decimal_mark(cli, first, second, output):
    cli.output("fit data.csv --target y --save model.json", first)
    assert cli.run(PREDICT, second, status=0).out == output


def test_rows_with_a_level_that_the_fit_dropped_can_be_dropped_again(cli):
    text = "k,y\na,1\nb,3\nc,NA\na,1\nd,\n"
    cli.output("fit data.csv --target y --drop-missing --save model.json", text)
    assert "for --missing, with --drop-missing" in cli.error(f"{PREDICT} --drop-missing")
    out, err = cli.run(f"{PREDICT} --missing c d --drop-missing", None, status=0)
    assert out == "k,y,predicted_y\na,1,1.0\nb,3,3.0\na,1,1.0\n"
    assert "Dropped 2 of 5 rows" in err


def test_swapped_arguments_are_an_error(fitted):
    assert "data.csv is not a tinyreg model" in fitted.error("predict data.csv model.json")
