"""A summary prints as a textbook's table, and gives the reason for whatever is undefined."""

import dataclasses
from xml.etree import ElementTree

import pytest

from tinyreg import confusion_matrix, logistic_regression, normal_equation, softmax_regression
from tinyreg.models.base import Training
from tinyreg.stats.metrics import count_confusions
from tinyreg.stats.report import ColumnDict

# By hand: θ = (2, 2), σ² = 2, and with two degrees of freedom p = 1 − t/√(2 + t²).
# −2·log-likelihood is 4·log 2π + 4, to which the AIC adds 3·2 and the BIC 3·log 4.
TABLE = """\
             estimate  std error      t      p  95% from       to
(intercept)         2          1      2  0.184  -2.30265  6.30265
a<b                 2   0.707107  2.828  0.106  -1.04243  5.04243

Rows: 4
Residual standard deviation: 1.41421 on 2 degrees of freedom
R-squared: 0.8, adjusted: 0.7
F: 8 on 1 and 2 degrees of freedom, p: 0.106
AIC: 17.3515, BIC: 15.5104"""


@pytest.fixture
def summary():
    return normal_equation({"a<b": [0, 0, 2, 2]}, [1, 3, 5, 7]).summary()


def test_the_table_by_hand(summary):
    assert str(summary) == repr(summary) == TABLE


def test_a_notebook_shows_the_same_words_and_takes_no_name_for_markup(summary):
    page = ElementTree.fromstring(f"<div>{summary._repr_html_()}</div>".replace("<br>", " "))
    assert " ".join(page.itertext()).split() == TABLE.split()
    assert [len(row) for row in page.iter("tr")] == [7, 7, 7]


@pytest.mark.parametrize(
    ("y", "intercept", "words"),
    [
        ([1, 3, 4], False, "R-squared is uncentred"),
        ([0.7, 0.7, 0.7], True, "undefined (nan), because y is constant"),
        ([1, 3], True, "no degrees of freedom are left"),
        ([2, 4, 6], True, "The fit is perfect"),
        ([2, 4, 6], True, "p: <1e-300"),
    ],
)
def test_whatever_is_unusual_is_printed_with_its_reason(y, intercept, words):
    text = str(normal_equation([1, 2, 3][: len(y)], y, intercept=intercept).summary())
    assert words in text
    assert ("(intercept)" in text) == intercept


x, odds = [0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]


@pytest.mark.parametrize("method", [normal_equation, logistic_regression])
def test_a_summary_ends_with_the_notes_and_a_table_has_none(method):
    training = Training("", rows=6, dropped_rows=0, notes=("First.", "a<b."), score=0)
    model = dataclasses.replace(method(x, odds), training=training)
    assert str(model.summary()).endswith("\nFirst.\na<b.")
    assert model.summary()._repr_html_().endswith("<br>First.<br>a&lt;b.</p>")
    assert model.summary() == method(x, odds).summary()
    assert "First" not in str(model.table())


def test_a_model_without_a_summary_still_has_a_table():
    # By hand: Σxy / (Σx² + 5) = 10 / 10.
    model = normal_equation([1, 2], [2, 4], intercept=False, ridge=5)
    assert str(model.table()) == "   estimate\nx         1"


def test_a_softmax_model_prints_a_line_for_each_class_or_the_log_odds_of_two():
    two = softmax_regression(x, odds, penalty=0)
    two = dataclasses.replace(two, theta=((1, 2), (4, 0)))
    assert str(two).splitlines() == [
        "The log-odds of y = 1, against 0",
        "",
        "             log-odds",
        "(intercept)         3",
        "x                  -2",
    ]
    three = dataclasses.replace(two, classes=(*"cab",), theta=((1, 2), (3, 4), (5, 6)))
    assert str(three).splitlines() == [
        "y = the class with the highest score",
        "",
        "score        c  a  b",
        "(intercept)  1  3  5",
        "x            2  4  6",
    ]


def test_a_confusion_matrix_keeps_the_order_of_its_classes_and_adds_up_counts():
    counts = count_confusions([*"aab"], [*"abb"], classes="ba", weights=[2.0, 1234567, 0.5])
    assert counts == {"a": {"a": 2, "b": 1234567}, "b": {"a": 0, "b": 0.5}}
    assert [line.split()[-3:] for line in str(counts).splitlines()] == [
        ["predicted", "b", "a"],
        ["b", "0.5", "0"],
        ["a", "1234567", "2"],
    ]


def test_many_long_columns_show_in_a_screenful():
    columns = ColumnDict({f"c{j}": [None, *["z" * 500] * 998, j + 0.5] for j in range(50)})
    lines = [line.split() for line in repr(columns).splitlines()]
    assert lines[0] == ["c0", "c1", "c2", "...", "c47", "c48", "c49"]
    assert lines[1] == ["0", *["None"] * 3, "...", *["None"] * 3]
    assert lines[2][1] == "z" * 17 + "..."
    assert lines[11] == ["999", "0.5", "1.5", "2.5", "...", "47.5", "48.5", "49.5"]
    assert lines[12:] == [[], ["Rows:", "1000,", "columns:", "50"]]
    assert columns._repr_html_().count("<tr>") == 12


@pytest.mark.parametrize("columns", [{}, {"a": []}, {"a": [1], "b": [1, 2]}])
def test_columns_of_any_lengths_can_be_shown(columns):
    assert f"columns: {len(columns)}" in repr(ColumnDict(columns))


def test_a_control_character_is_shown_as_an_escape_in_all_that_is_printed():
    X, labels = {"\x1b": x}, [f"\x1b{k}" for k in odds]
    line, logistic = normal_equation(X, odds), logistic_regression(X, labels)
    models = [line, logistic, softmax_regression(X, labels)]
    grids = [line.summary(), logistic.summary(), confusion_matrix(labels, labels), ColumnDict(X)]
    grids += [model.table() for model in models]
    texts = [show(each) for each in [*models, *grids] for show in (str, repr)]
    for text in [*texts, *(grid._repr_html_() for grid in grids)]:
        assert "\x1b" not in text and "\\x1b" in text
