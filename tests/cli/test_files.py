"""Files as people have them give the right fit, or an error whose advice works."""

import json
import re
import shlex
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.cli.conftest import ROOT
from tests.cli.test_fit import FIT, SEPAL_LENGTH, theta
from tinyreg import fit
from tinyreg.cli import main
from tinyreg.io import load, read_csv
from tinyreg.io.csv.records import TextFile

CASES = json.loads(Path(__file__).with_name("file_cases.json").read_text(encoding="utf-8"))
AS_SAVED = ROOT.parent / "shared/data/as-saved"


def result(cli, words, text=None):
    return json.loads(cli.output(["fit", "data.csv", *words, "--json"], text))


# For the ambiguous cases that are refused: the flags that mend them, or None if none does.
MENDED = {
    "row-commented-out": None,
    "dilution-series": "--totals keep",
    "point-between-semicolons": "--decimal .",
    "pandas-numbered-header": "--header 1 --target 1",
    "a-true-max-row": "--totals drop",
    **{case["id"]: "--totals drop" for case in CASES if re.match("totals-(?!drop)", case["id"])},
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_small_file_of_each_kind(cli, case):
    words, expected = case["args"], case["expect"]
    if "error" in expected or case["id"] in MENDED:
        error = cli.error(["fit", "data.csv", *words], case["text"])
        assert (expected.get("error") or expected["or an error that says"]) in error
        if not MENDED.get(case["id"]):
            return
        words = [*words, *MENDED[case["id"]].split()]
    found = result(cli, words, case["text"])
    if "classes" in expected:
        assert found["classes"] == expected["classes"]
    else:
        right = [expected["intercept"], *expected["coefficients"]]
        assert theta(found) == pytest.approx(right, rel=1e-13)


@pytest.mark.skipif(not AS_SAVED.is_dir(), reason="the downloaded files are not in ../shared")
@pytest.mark.parametrize(
    ("name", "flags", "right"),
    [
        ("ex1data1.txt", "--target 2", [-3.89578088, 1.19303364]),
        ("ex1data2.txt", "--target 3", [89597.9095, 139.210674, -8738.01911]),
        ("ex2data1.txt", "--target 3 --method logistic", [-25.1613336, 0.206231713, 0.2014716]),
        ("Auto.data", "mpg~horsepower --drop-missing", [39.935861, -0.157844733]),
        ("auto-mpg.data", "--target 1 --features 5", [46.3173644, -0.00767661006]),
        (
            "airquality.csv",
            "--target Ozone --drop-missing",
            [-64.1163211, 0.0502743188, -3.31844386, 1.89578642, -3.03995664, 0.273877521],
        ),
        ("mtcars.csv", "--target mpg", [12.3033742]),
        ("GDPC1.csv", "--target GDPC1", [14346.8796, 0.951389968]),
        ("penguins.csv", "body_mass_g~flipper_length_mm*species --drop-missing", [-2535.8368]),
        ("Advertising.csv", "Sales~TV*Radio", [6.7502202, 0.0191010738, 0.0288603399]),
        ("iris-numbered.csv", "--target Y", SEPAL_LENGTH),
        ("iris-with-id.csv", "--target SepalLengthCm --drop Species", SEPAL_LENGTH),
    ],
)
def test_a_downloaded_file_agrees_with_statsmodels(cli, name, flags, right):
    found = result(cli, flags.split(), (AS_SAVED / name).read_text(encoding="utf-8"))
    assert theta(found)[: len(right)] == pytest.approx(right, rel=1e-8)


def passengers():
    """Like the Titanic's: a key, names, gaps, tickets that are mostly numbers, and rare cabins."""
    yield "PassengerId,Name,Sex,Age,Ticket,Cabin,Port,y"
    for i in range(1, 601):
        age = "" if i % 5 == 0 else i * 7 % 61
        ticket = f"PC {i}" if i % 4 == 0 else 1000 + i // 2
        cabin = f"C{i // 8}" if i % 4 == 1 else ""
        port = "" if i == 77 else "SQC"[i % 3]
        yield f'{i},"Doe, No. {i}",{"mf"[i % 7 < 3]},{age},{ticket},{cabin},{port},{i * i % 17}'


def test_one_run_names_every_column_in_the_way_and_its_flags_mend_them(cli):
    error = cli.error(FIT, "\n".join(passengers()))
    assert sorted(re.findall(r"column '(\w+)'", error)) == ["Age", "Cabin", "Port", "Ticket"]
    assert re.search("'Cabin'.*rows\\). Pass --drop Cabin", error)
    assert re.search("'Ticket'.* pass --drop Ticket", error)
    assert cli.json(f"{FIT} --drop Cabin --drop Ticket --drop-missing")["rows"] == 479
    error = cli.error("fit data.csv y~.")
    assert "formula with - Cabin" in error
    assert cli.json("fit data.csv y~.-Cabin-Ticket --drop-missing")["rows"] == 479


def test_losing_most_rows_names_the_column_that_is_responsible(cli):
    notes = cli.json(f"{FIT} --drop Ticket --drop-missing", "\n".join(passengers()))["notes"]
    assert any(note.endswith("The most are missing in 'Cabin' (450).") for note in notes)
    error = cli.error(f"{FIT} --drop-missing", "a,b,y\n1,2,3\n2,,5\n3,,6\n")
    assert "The most are missing in 'b' (2)" in error


def test_a_row_with_numbers_is_not_offered_as_the_header(cli):
    assert "--header" not in cli.error(FIT, "x,y\nA/5,1\n7,2\n8,4\n9,3\n")
    assert "--header 2" in cli.error(FIT, "x,y\ncm,kg\n7,2\n8,4\n9,3\n")


def test_advice_on_dates_says_what_it_would_do(cli):
    assert "--dates %d/%m/%y if it is 2063" in cli.error(FIT, "x,y\n25/11/63,1\n26/11/63,2\n")
    assert "'9:47' is not a date in a usual form" in cli.error(FIT, "x,y\n9:47,1\n9:50,2\n")


def rows_with(*cells):
    return "k,x,y\n" + "".join(f"{c},{i * i % 7},{i % 5}\n" for i, c in enumerate(cells * 4))


@pytest.mark.parametrize("formula", ["--target y", "y~.", "y~k+x"])
@pytest.mark.parametrize(
    "text",
    [
        rows_with("1", "2", "3+"),
        rows_with("1", "2", "--x", "NA", "-"),
        rows_with("EU", "NA", "AS"),
        rows_with("AA", "Aa", "aa"),
        rows_with("5 kg", "700 g"),
        rows_with("1/2/2024", "3/4/2024"),
        rows_with("2024-01-02", "2024-01-05", "2024-01-09", "unknown"),
        rows_with('"1,200"', "5"),
        rows_with("1", "2") + "3,4,\n",
        rows_with("a", "b") + "Total,9,9\n",
        rows_with("1", "2").replace("\n", "\ncm,s,kg\n", 1),
    ],
)
def test_every_flag_that_an_error_advises_mends_what_it_is_advised_for(cli, text, formula):
    first = cli.error(f"fit data.csv {formula}", text).split("\n- ")[:2][-1].strip()
    advised = re.findall(r"[Pp]ass (--.+?)(?=(?<! ), | if | \(or |\.$)", first)
    advised = [flags for flags in advised if "--target" in formula or "--drop " not in flags]
    assert advised
    for flags in advised:
        status = main(["fit", "data.csv", *formula.split(), *shlex.split(flags)])
        error = cli.capsys.readouterr().err
        # Another obstacle may be left, but never this one, and the flags are not refused.
        assert status == 0 or re.search(r"line \d", error)
        assert first.split(". ")[0].removeprefix("tinyreg: ") not in error


@pytest.mark.parametrize(
    ("text", "flags", "note"),
    [
        (
            "1;2\n2;5\n",
            "--target 2",
            "2 rows of 2 columns, separated by semicolons, with no header",
        ),
        ("Run 1\nx y\n1 2\n2 5\n3 6\n", "", "separated by spaces, with the names on line 2"),
        ("x,y\n1%,2\n2%,5\n", "", "Took 'x' to be in %."),
        ("x,y\nR$ 1,2\nR$ 2,5\n", "", "Took 'x' to be in R$."),
        ("x,y\n2002 Jan,2\n2002 Feb,5\n", "", "Read the dates in 'x' as %Y %b."),
        ("x,y\n02134,2\n10001,5\n", "", "codes such as 02134 in 'x' as quantities"),
        ("x,y\n1.125,2\n200,5\n", "", "Read 1.125 in 'x' as 1.125."),
        ("x;y\n1.125;2,5\n200;5\n", "", "Read 1.125 in 'x' as 1125."),
        ("x,y\n25/1/24,2\n26/1/24,5\n", "", "Read the dates in 'x' as %d/%m/%y."),
        ("x,y\n1,2\n# c\n2,5\n", "", "Skipped 1 comment"),
        ("x,y\n1,2\n2,5\n\nTotal,7\n", "--totals drop", "Dropped the totals on line 5."),
    ],
)
def test_what_was_assumed_is_in_the_text_and_in_the_notes(cli, text, flags, note):
    assert note in cli.output(f"{FIT} {flags}", text)
    assert note in " ".join(cli.json(f"{FIT} {flags}")["notes"])


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y-%m-%dT09:30:00Z", "%Y/%m/%d", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%Y", "%B %d, %Y"]
    + ["%d/%m/%Y 09:30", "%m/%d/%Y 9:30:00 PM", "%A, %B %d, %Y", "%b-%d-%Y"],
)
def test_dates_in_a_usual_form_are_days_since_the_earliest(cli, form):
    days = [40, 0, 11, 25]
    rows = [f"{date(2024, 5, 1) + timedelta(n):{form}};{3 + 2 * n}" for n in days]
    assert theta(cli.json(FIT, "\n".join(["day;y", *rows]))) == [3, 2]


def test_a_late_row_can_settle_the_form_of_the_dates(cli):
    text = "day,y\n" + "1/2/2024,0\n2/2/2024,1\n" * 1500 + "13/2/2024,12\n" + "1/2/2024,0\n" * 20
    assert theta(cli.json(FIT, text)) == [0, 1]


GAPS = "day,k,y\n2024-01-01,a,\n2024-01-03,10,1\n2024-01-04,2,4\n2024-01-07,10,5\n2024-01-08,2,9\n"


@pytest.mark.parametrize("words", ["y~day+C(k)", "--target y --categories k"])
def test_levels_and_origins_come_from_the_rows_that_are_kept_as_in_python(cli, words):
    cli.output(f"fit data.csv {words} --drop-missing --save model.json", GAPS)
    saved = load("model.json")
    model = fit("y ~ day + C(k)", read_csv("data.csv", categories="k", drop_missing=True))
    assert (saved.names, saved.theta) == (("day", "k=10"), model.theta)
    assert saved.design.origins == model.design.origins


def test_a_target_can_be_declared_categories(cli):
    text = "x,y\n1,01\n2,1\n3,01\n4,1\n5,1\n"
    found = cli.json(f"{FIT} --categories y", text)
    assert (found["method"], found["classes"]) == ("logistic", ["01", "1"])


def test_two_classes_in_the_kept_rows_are_fitted_by_logistic_regression(cli):
    text = "x,y\n1,a\n2,b\n3,a\n4,b\n,c\n"
    assert cli.json(f"{FIT} --drop-missing", text)["method"] == "logistic"


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["", "--ridge 1", "--method descent", "--categories y"])
def test_a_plain_fit_or_prediction_reads_a_file_twice(cli, monkeypatch, flags):
    read, piece = [], TextFile._piece
    monkeypatch.setattr(TextFile, "_piece", lambda *given: read.append(piece(*given)) or read[-1])
    text = "id,k,y\n" + "".join(f"{i},{'abc'[i % 3] * 99},{i % 2}\n" for i in range(9000))
    for command in [f"{FIT} --save model.json {flags}", "predict model.json data.csv"]:
        read.clear()
        cli.output(command, text)
        assert round(sum(len(part) for part, _ in read) / len(text)) == 2


WIDE = "y," + ",".join(f"x{j}" for j in range(2001)) + "\n"
WIDE += "".join(f"{i % 2}{f',{i}.5' * 2001}\n" for i in range(3))


@pytest.mark.parametrize(
    ("words", "advice"),
    [("--target y", "descent"), ("y~.", "descent"), ("y~. --method logistic", "softmax")],
)
def test_too_many_columns_are_refused(cli, words, advice):
    assert re.search(f"2,001 columns.* --method {advice}", cli.error(f"fit data.csv {words}", WIDE))


@pytest.mark.slow
def test_a_wide_file_can_be_fitted_in_part_or_by_another_method(cli):
    assert cli.json(f"{FIT} --features x7", WIDE)["rows"] == 3
    assert cli.json(f"{FIT} --method softmax")["classes"] == [0, 1]
