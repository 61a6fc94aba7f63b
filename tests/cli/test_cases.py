"""Small inputs that are easy to get wrong, each by all three ways in. The answers are by hand."""

import io
import math
import re
from datetime import date, timedelta

import pytest

from tests.cli.conftest import ROOT, written
from tests.tolerances import digits
from tinyreg import DataError, TinyregError, fit
from tinyreg.cli import main
from tinyreg.io import read_csv, save, scan_csv

K = "x,k / 0,5 / 0,5 / 0,10 / 1,5 / 1,10 / 1,10"
ALIVE = "x,y / 1,alive / 2,alive / 3,dead / 4,alive / 5,dead / 6,dead"
CODED = "x,y / 1,2.1 / 2,3.9 / -200,6 / 4,8.1 / 5,9.9 / -200,12 / 7,14"
DIGITS = "d,y / 20231230,1 / 20231231,2 / 20240101,3 / 20240102,4"
DRIVES = "rear,10 / rear,12 / front,7 / 4wd,15 / front,8 / 4wd,16"
XZ = "x,z,y / 1,4,2 / 2,1,5 / 3,7,6 / 5,2,9"
LONE_CODES = "-999", "-999.9", "-999.99", "-9999", "-99999", "-999.00", "-9.99e+02"
LONE_CODES += "-9.99e2", '"-9,999"', "-$999"
REPEATED_CODES = "-99", "-99.9", "-99.99", "-200"
SEASONS = "d,y / 5.1.2023,1 / 15.1.2024,3 / 20.11.2023,9 / 3.4.2023,5"


@pytest.mark.parametrize(
    ("rows", "formula", "options", "equation"),
    [
        (ALIVE, 'C(y, "dead") ~ x', {}, "log-odds(y = alive) = 4.2491 - 1.21403*x"),
        (K, "C(k) ~ x", {}, "log-odds(k = 10) = -0.693147 + 1.38629*x"),
        (K, "C(k) ~ x", {"ridge": 1}, "log-odds(k = 10) = -0.403226 + 0.806451*x"),
        ("x,z,y / 1,,2 / 2,5,4 / 3,,7 / 4,1,8", "y ~ x", {}, "y = 2.1*x"),
        ("q,y / 1Q,1 / 2Q,9 / 3Q,4 / 1Q,3 / 2Q,11 / 3Q,6", "y ~ .", {}, "y = 2 + 8*q=2Q + 3*q=3Q"),
        ("v,y / 5V,1 / 7V,5", "y ~ .", {}, "y = -9 + 2*v"),
        ("g,y / 1. White,1 / 3. Asian,5 / 1. White,3", "y ~ .", {}, "y = 2 + 3*g=3. Asian"),
        (DIGITS, "y ~ .", {"dates": "%Y%m%d"}, "y = 1 + 1*d"),
        ("d,y / 20230101,1 / 20230102,2", "y ~ I(d)", {}, "y = -2.02301e+07 + 1*I(d)"),
        ("x,y / -99,0 / -99,0 / -50,49", "y ~ .", {}, "y = 99 + 1*x"),
        ("x,y / -99,0 / 1,100", "y ~ .", {}, "y = 99 + 1*x"),
        ("x,y / -999,0 / -500,499", "y ~ .", {}, "y = 999 + 1*x"),
        ("x,y / (200),0 / (200),0 / 1,201", "y ~ .", {}, "y = 200 + 1*x"),
        ("p,y / 70 bhp,5 / 0,1 / 90 bhp,7 / 100 bhp,7", "y ~ p", {}, "y = 0.95082 + 0.0622951*p"),
        ("p,y / 0.0,1 / 2 kg,5 / 3 kg,7", "y ~ p", {}, "y = 1 + 2*p"),
        (DRIVES, "`2` ~ .", {}, "column 2 = 15.5 - 8*column 1=front - 4.5*column 1=rear"),
        ("d,y / 31/12/99,0 / 20/01/00,40", "y ~ d", {}, "y = 2*d"),
        ("d,y / 20/01/39,0 / 21/01/39,2", "y ~ d", {}, "y = 2*d"),
        ("x,y / -99,0 / -99,0 / 1,100", "y ~ .", {"missing": ""}, "y = 99 + 1*x"),
        ("No,x,y / 1,5,10 / 2,3,6 / 3,4,8", "y ~ .", {}, "y = 2*x"),
        ("Yes,No,y / 5,1,4 / 3,2,1 / 9,3,6", "y ~ .", {}, "y = 1*Yes - 1*No"),
        ("id,x,y" + "".join(f" / {i or 1},{i},{i}" for i in range(10)), "y ~ .", {}, "y = 1*x"),
        ("id,x,y / 1,1,2 / 2,4,8 / 3,3,6", "y ~ . - id", {}, "y = 2*x"),
        ("x,y / 1,2 / 2,4 / 3,9", "y ~ 1", {}, "y = 5"),
        ("y / no / yes / yes", "y ~ 1", {}, "log-odds(y = yes) = 0.693147"),
        (
            "a,b,y / 0,0,1 / 1,0,3 / 0,1,4 / 1,1,10 / 2,1,16",
            "y ~ (a + b)^2",
            {},
            "y = 1 + 2*a + 3*b + 4*a:b",
        ),
        (
            "x,y,count / 0,no,30 / 0,yes,10 / 1,no,15 / 1,yes,25",
            "y ~ x",
            {"weights": "count"},
            "log-odds(y = yes) = -1.09861 + 1.60944*x",
        ),
        (SEASONS, "y ~ month(d)", {}, "y = 2 + 3*month(d)=Apr + 7*month(d)=Nov"),
        (SEASONS, "y ~ quarter(d)", {}, "y = 2 + 3*quarter(d)=Q2 + 7*quarter(d)=Q4"),
        (SEASONS, "y ~ weekday(d)", {}, "y = 5.66667 - 4.66667*weekday(d)=Thu"),
        (
            "d,y / 2024-01-31 23:30-05,1 / 2024-02-02,3",
            "y ~ month(d)",
            {},
            "y = 1 + 2*month(d)=Feb",
        ),
        ("d,y / 2024-01-31 10:00:00+00,0 / 2024-01-31 23:00:00+0100,1", "y ~ d", {}, "y = 2*d"),
        ("d,y / 2024-01-31 10:00:00.12,0 / 2024-01-31 22:00:00.120,1", "y ~ d", {}, "y = 2*d"),
        ("x,y / 0,1 / 1,2 / 2,5 / 3,10", "y ~ x", {"degree": 2}, "y = 1 + 1*x^2"),
        (
            "x,y / 1,2 / 2,4 / 3,6",
            "y ~ x - 1",
            {"learning_rate": 0.05, "steps": 1},
            "y = 0.933333*x",
        ),
    ],
)
def test_the_right_answer(fitted, rows, formula, options, equation):
    assert str(fitted(rows, formula, **options)) == equation


@pytest.mark.parametrize(
    ("rows", "formula", "words"),
    [
        (ALIVE, 'C(y, "gone") ~ x', "has no level 'gone'"),
        (DRIVES.replace("rear,10", "drive,2020"), "`2` ~ .", "line 1 .* may be the names"),
        ("t,y / 1,2 / 2,3 / 3,7", "y ~ t + T", "no column 'T'"),
        ("t,y / 1,2 / 2,3 / 3,7", "y ~ t + log(Y)", "no column 'Y'"),
        ("p,y / 70 bhp,5 / 0,1 / 5,2 / 90 bhp,7", "y ~ p", "line 4, column 'p': '5' is in another"),
        ("d,y / 15/06/29,1 / 15/06/39,2 / 15/06/79,6 / 15/06/89,7", "y ~ d", "years in full"),
        *((f"x,y / -2,1 / 0,3 / {code},4", "y ~ x", "line 4.* code") for code in LONE_CODES),
        *((f"x,y / -9,1 / {c},3 / {c},4", "y ~ x", "line 3.* code") for c in REPEATED_CODES),
        ("pre,post,post-pre,y / 1,3,2,5 / 2,7,5,11 / 4,5,1,2", "y ~ post-pre", "`post-pre`"),
        ("pre,post,post-pre,y / 1,3,2,5 / 2,7,5,11 / 4,5,1,2", "y ~ . - post-pre", "`post-pre`"),
        (XZ, "y ~ x:x", r"write \^2"),
        (XZ, "y ~ x - (z - 1)", "outside all brackets"),
        (XZ, "y ~ . - log(x)", "removes nothing"),
        (XZ, "y ~ (x - z)^2", r"I\("),
        (ALIVE, "C(y) ~ y + x", "'y' is the target"),
        (DIGITS, "y ~ .", "look like dates.*(--dates |dates=')%Y%m%d"),
        ("m,y / 202311,1 / 202312,2 / 202401,3", "y ~ m", "(--dates |dates=')%Y%m"),
        (CODED, "y ~ .", r"line 4, column 'x': '-200'.* (--missing=|missing=\[')-200"),
        ("x,y / 1,2 / 2,4 /  / Second / x,y / 12,90", "y ~ .", "line 6: the names come again"),
        ("x,y / 1,2 / 2,4 / 3,7 / u,v / 12,90", "y ~ .", "save each table by itself"),
        ("k,y / Leeds,1 / leeds,2 / York,3 / York,4", "y ~ k", "'leeds' differs from 'Leeds'"),
        ("g,h,y / a,p,1 / a,q,5 / a,q,7 / b,p,10 / b,p,12", "y ~ g*h", "no rows for g=b with h=q"),
        ("g,h,y / a,p,1 / a,p,2 / b,q,5 / b,q,7 / b,p,9", "y ~ g*h", "no rows for g=a with h=q"),
        (
            "g,h,y / a,p,1 / b,q,5 / c,r,7 / a,p,2 / b,q,3 / c,r,4",
            "y ~ g + h",
            "'h' is a .* of 'g'",
        ),
        ('x,z,y / 1.250,"0,5",1 / 2.500,"1,5",2', "y ~ x + z", "(--decimal|decimal=)"),
        ("d,y / 1.2.2024,1 / 3.4.2024,2".replace(".", "-"), "y ~ .", "fit several formats"),
        (",x,y / 0,1,2 / 0,2,5 / 1,4,6", "y ~ .", "'column 1' has no name"),
    ],
)
def test_a_refusal_that_names_the_cause(fitted, rows, formula, words):
    with pytest.raises(TinyregError, match=f"(?s){words}"):
        fitted(rows, formula)


def test_advice_on_one_code_for_a_missing_value_covers_every_column(cli):
    written("a,b,y / 1,-999,1 / 2,-999,1 / -99,1,1 / -99,2,1 / 1,1,3 / 2,1,5 / 1,2,3")
    advice = re.search(r"Pass (--missing.*? --drop-missing)", cli.error("fit data.csv y~."))[1]
    assert cli.output(f"fit data.csv y~. {advice}").startswith("y = 1 + 2*a\n")


def test_a_code_in_a_column_that_is_not_read_does_no_harm():
    rows = b"x,z,y\n1,-999,2\n2,-999,4\n"
    assert str(fit("y ~ x", scan_csv(io.BytesIO(rows)))) == "y = 2*x"


@pytest.mark.parametrize("flags", ["", "--missing=", "--missing=unknown"])
def test_new_rows_are_checked_for_codes_unless_the_model_has_a_list(cli, flags):
    cli.output(f"fit data.csv y~x --save model.json {flags}", "x,y\n1,2\n2,4\n")
    if not flags:
        assert "--missing=-99 " in cli.error("predict model.json data.csv", "x\n-99\n-99\n")
    else:
        assert cli.output("predict model.json data.csv", "x\n-99\n-99\n").endswith("-99,-198.0\n")


def test_the_list_of_a_saved_model_is_complete(cli):
    # Release 0.3.0 saved this model of y ~ g with --missing=-999, and so NA is one of its levels.
    model = ROOT / "tests/io/version_3/listed.json"
    assert cli.output(["predict", str(model), "data.csv"], "g\nNA\n").endswith("NA,8.5\n")


@pytest.mark.parametrize("dates", [{}, {"dates": "%d/%m/%y"}])
def test_two_centuries_are_refused_however_late_the_second_begins(fitted, dates):
    days = [date(2035, 1, 13) + timedelta(days=i) for i in range(1500)] + [date(1975, 1, 1)]
    with pytest.raises(TinyregError, match="read as 1975 to 2039.* in full"):
        fitted("d,y" + "".join(f" / {day:%d/%m/%y},1" for day in days), "y ~ d", **dates)


@pytest.mark.parametrize(("formula", "has"), [("y ~ t + T", "t"), ("T ~ t", "T")])
def test_two_names_never_find_one_column_of_a_new_file(fitted, cli, formula, has):
    model = fitted("t,T,y / 1,20,2 / 2,25,3 / 3,21,7 / 4,29,8 / 5,20,11", formula)
    save(model, "model.json")
    lacks = f"no column {has.swapcase()!r}"
    assert lacks in cli.error("predict model.json data.csv", f"{has},z\n1,2\n")
    for read in read_csv, scan_csv:
        with pytest.raises(DataError, match=lacks):
            model.predict(read("data.csv"))


def test_two_names_in_a_list_of_columns_never_find_one_column(cli):
    for names in "t T", "t,T":
        assert "no column 'T'" in cli.error(
            f"fit data.csv --target y --features {names}", "t,y\n1,2"
        )
    with pytest.raises(DataError, match="no column 'T'"):
        read_csv("data.csv", columns=["t", "T"])


def test_a_late_year_of_two_digits_is_refused_in_new_rows_too(cli):
    cli.output("fit data.csv y~d --save model.json", "d,y\n15/06/98,0\n16/06/98,1\n")
    assert "2055 or in 1955" in cli.error("predict model.json data.csv", "d\n15/06/55\n")
    days = (date(2055, 6, 15) - date(1998, 6, 15)).days
    assert cli.output("predict model.json data.csv --dates %d/%m/%y").endswith(f",{days}.0\n")


@pytest.mark.parametrize(
    ("first", "ahead", "refused"), [(1999, 1, True), (1999, 0, False), (2000, 1, False)]
)
def test_two_centuries_are_refused_only_with_a_year_to_come(cli, first, ahead, refused):
    last = date.today().year + ahead
    rows = f"d,y\n15/06/{first % 100:02},1\n15/06/{last % 100},2\n"
    cli.run("fit data.csv y~d --dates %d/%m/%y", rows, status=2 if refused else 0)


def test_a_wide_file_is_refused_from_its_first_rows(cli):
    names = ",".join(f"c{j}" for j in range(2002))
    rows = [",".join(str(i + j) for j in range(2002)) for i in range(40)]
    never_read = '"an open quote'
    text = "\n".join([names, *rows, never_read])
    assert "there are 2,001 columns" in cli.error("fit data.csv --target c0", text)


@pytest.mark.parametrize(("formula", "columns"), [("z ~ x", "raw"), ("C(k) ~ x", "standardised")])
def test_a_note_says_on_which_columns_a_ridge_acts(formula, columns):
    model = fit(formula, {"x": [1, 2, 3], "z": [1.5, 2, 4], "k": [0, 1, 0]}, ridge=100)
    assert f"The ridge's penalty is 100. It acts on the {columns} columns." in model.notes


def test_a_terminal_is_never_told_to_reverse_its_text(cli):
    output = cli.output("fit data.csv y~.", "a\u202eb,y\n1,2\n2,5\n3,7\n")
    assert "\u202e" not in output and r"a\u202eb" in output


def test_a_fit_never_merges_two_spellings(cli):
    written("v,y / 3.1,1 / 3.10,5 / 3.1,3")
    for data in [scan_csv("data.csv"), read_csv("data.csv", categories="v")]:
        model = fit("y ~ C(v)", data)
        assert str(model) == "y = 2 + 3*v=3.10"
    with pytest.raises(DataError, match=r"categories=\['v'\] to read_csv"):
        fit("y ~ C(v)", read_csv("data.csv"))
    with pytest.raises(DataError, match="3.1 is not among the levels"):
        model.predict({"v": [3.1]})


def test_a_prediction_finds_the_only_level_of_the_same_value(fitted, cli):
    zones = fitted("zone,y / 1,3 / 1,4 / 2,7 / 2,9", "y ~ C(zone)")
    assert zones.predict({"zone": ["2.0", "02", 2]}) == [8, 8, 8]
    written("zone / 2.0 / 02")
    assert zones.predict(scan_csv("data.csv")) == zones.predict(read_csv("data.csv")) == [8, 8]
    flags = fitted("on,y / False,1 / True,5", "y ~ on")
    assert flags.predict({"on": ["TRUE", True, "false"]}) == [5, 5, 1]


def test_the_interval_for_a_new_y_takes_its_weight(fitted, cli):
    rows = "x,w,y / 1,100,2.1 / 2,100,3.9 / 3,400,6.2 / 4,400,7.8 / 5,100,10.3 / 6,100,11.7"
    model = fitted(rows, "y ~ x", weights="w")
    assert model.score(scan_csv("data.csv")) == digits(14, model.summary().r2)
    cli.run("fit data.csv y~x --weights w --save model.json", None, status=0)
    right = digits(6, [6.46581, 7.53419])
    assert list(*model.summary().prediction_intervals({"x": [3.5], "w": [400]})) == right
    for text, flags in [("x,w\n3.5,400\n", ""), ("x,n\n3.5,400\n", "--weights n")]:
        output = cli.output(f"predict model.json data.csv --intervals {flags}", text)
        assert list(map(float, output.split(",")[-2:])) == right
    assert "--weights" in cli.error("predict model.json data.csv --intervals")
    assert "above 0" in cli.error("predict model.json data.csv --intervals", "x,w\n1,0\n")


def test_too_many_levels_are_first_of_all_to_be_left_out(cli):
    text = "name,x,y\n" + "".join(f"n{i // 2},{i if i else '?'},{i % 7}\n" for i in range(300))
    error = cli.error("fit data.csv --target y", text)
    assert "too many. Pass --drop name" in error and "'?' is a missing value" in error
    assert len(cli.json("fit data.csv y~name")["coefficients"]) == 149


@pytest.mark.parametrize(
    ("words", "hint"), [("y~x --seed 1", False), ("--target y x z", False), ("y ~ x", True)]
)
def test_quotes_are_advised_only_for_a_formula_that_lacks_them(cli, words, hint):
    with pytest.raises(SystemExit):
        main(["fit", "data.csv", *words.split()])
    assert ("needs quotes" in cli.capsys.readouterr().err) == hint


def test_a_terminal_is_never_sent_an_escape_character(cli):
    text = "x\x1b[31m,k,y\n1,a\x1b,2\n2,b\x1b,4\n4,a\x1b,7\n5,b\x1b,8\n"
    for words in ["y~.", "k~y --ridge 1", "k~. --method softmax"]:
        output = cli.output(f"fit data.csv {words}", text)
        assert "\x1b" not in output and r"\x1b" in output
    assert "\x1b" not in cli.error("fit data.csv y~log(k)\x1b")


def test_a_long_equation_is_cut_short_above_its_table(cli):
    text = "k,y\n" + "".join(f"k{i % 90},{math.sin(i)}\n" for i in range(180))
    output = cli.output("fit data.csv y~k", text)
    assert len(output.splitlines()[0]) < 400 and "\nk=k89 " in output
