"""Level 8, inference: the textbook's second part. Here finding the laws is the exercise.

The bugs are in these files of tinyreg/textbook: features.py, stochastic.py, ridge.py,
validation.py, inference.py and logistic.py. Edit this file, then grade it:

    python -m examples.exercises.grade inference

There are no prompts. If you are stuck on a bug, the scoreboard says how to ask for a hint.
"""

from hypothesis import given
from hypothesis import strategies as st

from tinyreg import textbook
from tinyreg.testing import independent_rows

Problem = tuple[textbook.Matrix, list[int]]


@st.composite
def problems(draw: st.DrawFn) -> Problem:
    """The textbook's X, with its column of ones, and y. One line fits best."""
    rows, y = draw(independent_rows())
    return textbook.Matrix([[1, *row] for row in rows]), y


@given(problems())
def test_there_is_a_standard_error_for_each_column(problem: Problem) -> None:
    X, y = problem
    assert len(textbook.standard_errors(X, y)) == X.shape[1]


@given(st.integers(-5, 5), st.integers(1, 30))
def test_a_p_value_is_a_probability(t: int, df: int) -> None:
    assert 0 <= textbook.p_value(t, df) <= 1
