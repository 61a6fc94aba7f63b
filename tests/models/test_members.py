"""dir() of a model or a summary shows what the reference shows, no more and no less."""

import re

import pytest

from tests.tables import ROOT
from tinyreg import logistic_regression, normal_equation, softmax_regression

REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
x, y = [0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]
LINE, LOGISTIC = normal_equation(x, y), logistic_regression(x, y)


def members_under(heading):
    """The names in the first column of a section's table."""
    section = REFERENCE.split(f"### {heading}\n")[1].split("\n#")[0]
    first_cells = re.findall(r"^\| (.*?) \|", section, re.MULTILINE)
    return set(re.findall(r"`(\w+)", " ".join(first_cells)))


@pytest.mark.parametrize(
    ("result", "headings"),
    [
        (LINE, ["`LinearModel`"]),
        (softmax_regression(x, y), ["`Classifier`"]),
        (LOGISTIC, ["`Classifier`", "`LogisticModel`"]),
        (LINE.summary(), ["Every summary", "A line's summary"]),
        (LOGISTIC.summary(), ["Every summary", "A logistic model's summary"]),
    ],
)
def test_dir_shows_what_the_reference_shows(result, headings):
    shown = {name for name in dir(result) if not name.startswith("_")}
    assert shown == set().union(*map(members_under, headings))
