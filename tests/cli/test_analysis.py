"""Formulas, logistic regression, validation and diagnostics on the command line."""

import csv
import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.tables import ROOT
from tests.tolerances import digits
from tinyreg import cross_validate, fit
from tinyreg.io import load, read_csv

IRIS = read_csv(ROOT / "data/iris.csv")
# The odds of yes are 1 to 2 at x = 0, and 2 to 1 at x = 1.
ODDS = "x,y\n0,no\n0,no\n0,yes\n1,no\n1,yes\n1,yes\n"
SEPARABLE = "x,y\n1,no\n2,no\n8,yes\n9,yes\n"
FIT = "fit data.csv --target y"


def test_a_formula_gives_pythons_fit_errors_and_validation(cli):
    formula = "log(petal_width) ~ sepal_length^2 + species * sepal_width"
    flags = ["--json", "--robust", "--folds", "5", "--save", "model.json"]
    result, model = json.loads(cli.output(["fit", "IRIS", *flags, formula])), fit(formula, IRIS)
    assert result["coefficients"] == dict(zip(model.names, model.coefficients))
    assert tuple(result["standard_errors"]) == model.robust_summary(IRIS).standard_errors
    assert result["aic"] == model.summary().aic
    assert result["cross_validated_error"] == cross_validate(formula, IRIS, folds=5)
    assert load("model.json").predict(IRIS) == model.predict(IRIS)


def test_the_flags_are_shorthand_for_a_formula_in_the_files_order(cli):
    result = cli.json("fit IRIS --target petal_width --features species sepal_width --degree 2")
    assert result["formula"] == "petal_width ~ sepal_width + sepal_width^2 + species"
    assert json.loads(cli.output(["fit", "IRIS", result["formula"], "--json"])) == result


def test_two_classes_get_logistic_regression_with_the_whole_log_odds(cli):
    result = cli.json(FIT, ODDS)
    assert (result["method"], result["odds_ratios"]) == ("logistic", digits(13, [0.5, 4]))
    coded = cli.json(f"{FIT} --method logistic", ODDS.replace("no", "0").replace("yes", "1"))
    assert coded["coefficients"] == digits(13, {"x": math.log(4)})


@pytest.mark.parametrize("flags", ["--method softmax", "--steps 200", "--learning-rate 1"])
def test_softmax_states_its_penalty_and_prints_one_column_of_log_odds_for_two_classes(cli, flags):
    output = cli.output(f"{FIT} --ridge 0 {flags}", ODDS)
    assert "penalty is 0" in output and "log-odds" in output
    (row,) = [line.split() for line in output.splitlines() if line.startswith("x ")]
    assert [float(word) for word in row[1:]] == digits(4, [math.log(4)])
    assert cli.json(f"{FIT} {flags}")["coefficients"]["x"].keys() == {"no", "yes"}


def test_separable_classes_are_an_error_that_offers_a_ridge(cli):
    assert re.search("separable by 'x'.* pass --ridge", cli.error(FIT, SEPARABLE))
    assert cli.json(f"{FIT} --ridge 1")["method"] == "logistic"


def test_a_cross_validation_that_fails_does_not_lose_the_fit(cli):
    out, err = cli.run(f"{FIT} --folds 6 --save model.json", ODDS, status=2)
    assert out.startswith("log-odds(y = yes)") and load("model.json").classes == ("no", "yes")
    assert "fold" in err and "--ridge" in err
    assert "cross_validated_error" in cli.json(f"{FIT} --folds 6 --ridge 1")


def test_a_few_whole_numbers_are_a_quantity_with_a_line_on_the_other_methods(cli):
    result = cli.json(FIT, "x,y\n1,0\n2,1\n3,0\n4,1\n")
    assert result["method"] == "normal" and "the method logistic" in " ".join(result["notes"])


def test_predict_adds_intervals_or_probabilities(cli):
    cli.output(f"{FIT} --save line.json", "x,y\n0,1\n0,3\n2,5\n2,7\n")
    head, row = csv.reader(
        cli.output("predict line.json data.csv --intervals", "x\n1\n").splitlines()
    )
    reach = 0.95 * math.sqrt(2 / (1 - 0.95**2)) * math.sqrt(2 * 5 / 4)
    assert head == ["x", "predicted_y", "lower_95", "upper_95"]
    assert list(map(float, row)) == digits(12, [1, 4, 4 - reach, 4 + reach])
    assert "use --intervals" in cli.error("predict line.json data.csv --probabilities")

    cli.output(f"{FIT} --save odds.json", ODDS)
    head, row = csv.reader(
        cli.output("predict odds.json data.csv --probabilities", "x\n1\n").splitlines()
    )
    assert head == ["x", "predicted_y", "probability_no", "probability_yes"]
    assert (row[1], list(map(float, row[2:]))) == ("yes", digits(13, [1 / 3, 2 / 3]))
    assert "use --probabilities" in cli.error("predict odds.json data.csv --intervals")


@pytest.mark.parametrize(
    ("formula", "flag", "title"),
    [
        ("species ~ petal_width", "--plot", "The probability of each species"),
        ("species ~ petal_width + sepal_width", "--plot", "The predicted species"),
        ("species ~ .", "--plot", "The confusion matrix"),
        ("petal_width ~ .", "--plot", "Predicted against actual"),
        ("petal_width ~ .", "--residuals", "Residuals"),
    ],
)
def test_the_picture_suits_the_model(cli, formula, flag, title):
    cli.output(["fit", "IRIS", formula, flag, "picture.svg"])
    assert ElementTree.parse("picture.svg").findtext("{*}title") == title


@pytest.mark.parametrize("terms", ["a", "a + b", "a + b + a:b"])
def test_a_classs_name_stays_text_in_every_picture(cli, terms):
    rows = [f"{i},{i * i % 7},{['<b>&', 'c', 'd'][i % 3]}\n" for i in range(12)]
    cli.output(["fit", "data.csv", f"y ~ {terms}", "--plot", "p.svg"], "a,b,y\n" + "".join(rows))
    assert "<b>&" in ElementTree.parse("p.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Give a formula"),
        (["y ~ x", "--target", "y"], "not both"),
        (["y ~ log(x)"], "line 3, log(x): this has no finite value for -2"),
        (["y ~ x /"], "\n    y ~ x /\n          ^"),
        (["y ~ x", "--robust", "--ridge", "1"], "--robust is for"),
        (["y ~ x", "--method", "logistic"], "Use --method softmax"),
        (["C(y) ~ x", "--residuals", "r.svg"], "--residuals is for a line"),
    ],
)
def test_a_mistake_is_a_sentence_and_writes_nothing(cli, words, message):
    assert message in cli.error(["fit", "data.csv", *words, "--save", "m"], "x,y\n1,2\n-2,4\n4,7\n")
    assert [path.name for path in Path().iterdir()] == ["data.csv"]
