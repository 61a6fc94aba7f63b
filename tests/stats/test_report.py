"""A summary prints as a textbook's table, and gives the reason for whatever is undefined."""

from xml.etree import ElementTree

import pytest

from tinyreg import normal_equation

# By hand: θ = (2, 2), σ² = 2, and with two degrees of freedom p = 1 − t/√(2 + t²).
TABLE = """\
             estimate  std error      t      p  95% from       to
(intercept)         2          1      2  0.184  -2.30265  6.30265
a<b                 2   0.707107  2.828  0.106  -1.04243  5.04243

Rows: 4
Residual standard deviation: 1.41421 on 2 degrees of freedom
R-squared: 0.8, adjusted: 0.7
F: 8 on 1 and 2 degrees of freedom, p: 0.106"""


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
