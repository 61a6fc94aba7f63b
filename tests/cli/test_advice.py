"""Following the advice in an error gives the right answer. Answers are by hand, or statsmodels'."""

import re
import shlex
import sys
from ast import literal_eval

import pytest

from tests.cli.conftest import written
from tests.tolerances import digits
from tinyreg import DataError, SingularMatrixError, fit, normal_equation
from tinyreg.errors import passing
from tinyreg.io import load, read_csv, scan_csv

CODES = "x,y / -2,1 / 0,3 / 3,6 / -999,4 / 5,8 / -999,2"
SEXES = (
    "g,x,y / M,1,1.5 / M,2,2.5 / NA,3,9 / F,4,5 / F,-999,6 / F,6,7.5 / M,-999,3 / M,5,5 / NA,2,8"
)
UNKNOWN = "x,k / 1,no / 2,yes / 3,no / unk,yes / 4,no / 5,yes / 6,no / 7,yes / 8,yes"
YEARS = "Date;n / 31.12.2015;10 / 31.12.2016;12 / 31.12.2017;13 / 31.12.2018;16 / As of 2020"
SPELLINGS = "a,b,y / -200,1,-198 / -200,-200.0,-600 / 1,-200.0,-399 / 1,1,3"
KIDS = "kids,y / 0,1.5 / 1,2 / 2,3 / 3+,6 / 0,2 / 3+,7"

DROP, KEEP = "drop.missing", "if it is a"  # these words end two kinds of advice


def theta(model):
    return [model.intercept, *model.coefficients]


CASES = [
    (CODES, "y ~ x", None, DROP, [3, 1]),
    (CODES, "y ~ x", None, KEEP, [4.50495, 0.00152095]),
    (CODES, "y ~ x", "NA", DROP, [3, 1]),
    (SEXES, "y ~ .", "-999", DROP, [1.5625, -1.0625, 0.9375]),
    ("x,y / 1 kg,1 / 2 kg,3 / -999 kg,4 / 4 kg,7", "y ~ x", "-999", DROP, [-1, 2]),
    (UNKNOWN, "k ~ x", None, DROP, [-1.94941, 0.433201]),
    (YEARS, "n ~ Date", None, DROP, [9.89852, 0.00520105]),
    (SPELLINGS, "y ~ a + b - 1", None, KEEP, [0, 1, 2]),
    ("g,y / NA,1 / EU,3 / NA,2", "y ~ g", "-999", KEEP, [3, -1.5]),
    ("g,y / NA,1 / EU,3 / NA,2", "y ~ g", None, KEEP, [3, -1.5]),
    ("x,y / 1,2 / $`not known`,9 / 2,4 / 3,6", "y ~ x - 1", None, DROP, [0, 2]),
]


@pytest.mark.parametrize(("rows", "formula", "listed", "advice", "expected"), CASES)
def test_the_flags_that_are_advised_for_missing_values(
    cli, rows, formula, listed, advice, expected
):
    written(rows)
    command = ["fit", "data.csv", formula]
    error = cli.error(command + [f"--missing={listed}"] * bool(listed))
    flags = re.search(rf"[Pp]ass (--missing[^,]*?) (--)?{advice}", error)[1]
    command += [*shlex.split(flags), "--drop-missing", "--save", "model.json"]
    cli.output(command)
    assert theta(load("model.json")) == digits(5, expected)


@pytest.mark.parametrize("read", [read_csv, scan_csv])
@pytest.mark.parametrize(("rows", "formula", "listed", "advice", "expected"), CASES)
def test_the_list_that_is_advised_in_python(cli, read, rows, formula, listed, advice, expected):
    written(rows)
    with pytest.raises(DataError) as caught:
        fit(formula, read("data.csv", missing=listed))
    missing = re.search(rf"missing=(\[[^]]*\])( when reading and)? {advice}", str(caught.value))[1]
    model = fit(formula, read("data.csv", missing=literal_eval(missing)), drop_missing=True)
    assert theta(model) == digits(5, expected)


def test_a_code_is_refused_as_it_is_read_and_so_reaches_no_function(cli):
    written(CODES)
    with pytest.raises(DataError, match=r"missing=\['-999'\]"):
        read_csv("data.csv")
    table = read_csv("data.csv", missing=["-999"], drop_missing=True)
    assert str(normal_equation(table["x"], table["y"])) == "y = 3 + 1*x"


def test_a_few_values_are_first_of_all_to_be_categories(cli):
    written(KIDS)
    flags = re.search(r"read\. Pass (--categories kids),", cli.error("fit data.csv y~kids"))[1]
    result = cli.json(f"fit data.csv y~kids {flags}")
    assert (result["intercept"], result["coefficients"]["kids=3+"]) == (1.75, 4.75)


def test_a_few_texts_that_look_like_numbers_are_first_of_all_to_be_categories():
    data = {"wheel drive": ["2WD", "4WD", "2WD"], "y": [1, 6, 3]}
    with pytest.raises(DataError) as caught:
        fit("y ~ .", data)
    term = re.search(r"'2WD'\. Write (C\(.*\)) if", str(caught.value))[1]
    assert theta(fit(f"y ~ {term}", data)) == [2, 4]
    with pytest.raises(DataError, match=r"'1.5'\. Convert them"):
        fit("y ~ x", {"x": ["1.5", "2", "4"], "y": [1, 6, 3]})


def test_two_digit_years_that_are_written_in_full_give_a_rising_line(fitted):
    model = fitted("d,y / 15/06/1929,1 / 15/06/1939,2 / 15/06/1979,6 / 15/06/1989,7", "y ~ d")
    assert model.coefficients[0] == digits(3, 1 / 3652.5)


HOMES = {"area": [1, 2, 4], "wage": [200, 300, 400], "price": [2000, 1000, 7000]}


def test_weights_that_need_arithmetic_need_a_column():
    with pytest.raises(DataError, match="no column '1/area'. To use .* add a column[^?]*$"):
        fit("price ~ 1", HOMES, weights="1/area")
    data = {**HOMES, "w": [1 / area for area in HOMES["area"]]}
    assert fit("price ~ 1", data, weights="w").intercept == digits(15, 4250 / 1.75)


PARABOLA = [17000 / 3, -5000, 4000 / 3]  # through the three homes
SQUARE = {"a": [0, 1, 0, 1, 2], "b": [0, 0, 1, 1, 1], "y": [1, 3, 4, 10, 16]}
HIGH = {**HOMES, "high": [wage > 250 for wage in HOMES["wage"]]}


@pytest.mark.parametrize(
    ("wrong", "advice", "right", "options", "data", "expected"),
    [
        ("price ~ I(wage > 250)", "Add a column", "price ~ high", {}, HIGH, [2000, 2000]),
        ("price/1000 ~ area", r"I\(a / b\)", "I(price/1000) ~ 1", {}, HOMES, [10 / 3]),
        ("price ~ poly(area, 2)", r"x \+ x\^2", "price ~ area + area^2", {}, HOMES, PARABOLA),
        ("price ~ poly(area, 2)", "degree=", "price ~ area", {"degree": 2}, HOMES, PARABOLA),
        ("y ~ .^2", r"write \.\*\.", "y ~ .*.", {}, SQUARE, [1, 2, 3, 4]),
        ("y ~ (.)^2", r"write \.\*\.", "y ~ .*.", {}, SQUARE, [1, 2, 3, 4]),
    ],
)
def test_a_formula_from_r_is_told_its_spelling_here(wrong, advice, right, options, data, expected):
    with pytest.raises(DataError, match=advice):
        fit(wrong, data)
    assert theta(fit(right, data, **options)) == digits(14, expected)


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("linux", "not known", "'not known'"),
        ("linux", "$`a`", "'$`a`'"),
        ("win32", "not known", '"not known"'),
        ("win32", "$`a`", '"$`a`"'),
        ("win32", "a&b", '"a&b"'),
        ("win32", '5" wide\\', '"5"" wide\\\\"'),
        ("win32", "", '""'),
        ("win32", "NA", "NA"),
    ],
)
def test_advice_is_quoted_for_the_shell_of_the_system(monkeypatch, platform, word, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert passing(missing=[word]).flags == f"pass --missing {typed}"


def test_a_constant_column_in_a_formula_is_told_how_a_formula_drops_the_intercept():
    data = {"x": [1, 2, 3], "c": [2, 2, 2], "y": [7, 9, 11]}
    with pytest.raises(SingularMatrixError, match="in a formula, write - 1"):
        fit("y ~ x + c", data)
    assert theta(fit("y ~ x + c - 1", data)) == [0, 2, 2.5]


def test_dates_as_digits_in_a_list_are_to_be_converted():
    with pytest.raises(DataError, match="Convert them to dates"):
        fit("y ~ d", {"d": [20231231, 20240101], "y": [1, 3]})
    assert theta(fit("y ~ d", {"d": ["2023-12-31", "2024-01-01"], "y": [1, 3]})) == [1, 2]


def numbers_and_a_word(distinct, rows):
    """A file whose x has this many distinct values, of which one is the word unk."""
    cells = ["unk", *(i % (distinct - 1) for i in range(rows - 1))]
    return "x,y\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("distinct", "rows", "order"),
    [
        (10, 11, ["--categories", "--missing"]),
        (11, 12, ["--missing", "--categories"]),
        (10, 10, ["--missing"]),
    ],
)
def test_categories_are_advised_if_values_repeat_and_first_if_they_are_few(
    cli, distinct, rows, order
):
    error = cli.error("fit data.csv y~x", numbers_and_a_word(distinct, rows))
    assert re.findall("--categories|--missing", error) == order


def test_categories_do_not_come_first_for_a_code_and_never_for_labels_or_new_rows(cli):
    error = cli.error("fit data.csv y~x", "x,y\n1,2\n1,3\n-999,4\n")
    assert error.index("--missing") < error.index("--categories")
    assert "--categories" not in cli.error("fit data.csv y~x --missing z", "x,y\nNA,2\nb,3\nb,4\n")
    cli.output("fit data.csv y~x --save model.json", "x,y\n1,2\n2,4\n")
    assert "--categories" not in cli.error("predict model.json data.csv", numbers_and_a_word(3, 9))
