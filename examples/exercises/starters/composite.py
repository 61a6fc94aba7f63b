"""Level 7, composite: strategies of your own, for data that the ready ones never draw.

Read tinyreg/testing.py beside it. Edit this file, then grade it:

    python -m examples.exercises.grade composite
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import normal_equation
from tinyreg.testing import Sample, vectors


# A composite strategy is a function that draws values one by one, so each can depend on the last.
@st.composite
def many_rows(draw: st.DrawFn) -> Sample:
    n = draw(st.integers(2, 40))
    X = [[x] for x in range(n)]
    y = draw(vectors(n))
    return Sample(X, y)


@given(many_rows())
def test_the_residuals_sum_to_zero(sample: Sample) -> None:
    X, y = sample
    assert sum(normal_equation(X, y).predict(X)) == pytest.approx(sum(y), abs=1e-9)


# The laws of the regression level are strong, yet they catch none of these bugs: independent_rows()
# draws only a few rows of small integers, with one best fit. Write a strategy for each kind of
# data below, and then its law. Build the data that you want. Do not filter for it.
#
# 1. Dependent columns. Draw independent_rows() and a factor for each column, and add a column
#    that is their combination. What should normal_equation do? See tinyreg.SingularMatrixError.
# 2. Wide data. Draw the number of rows, and then a greater number of columns. With ridge=1 one
#    fit is still best: each column, dotted with y minus the predictions, equals its coefficient.
# 3. Timestamps. Draw a start between 10**8 and 10**9, and add distinct small integers to it:
#    st.lists takes unique=True. Plant a line on those values of x, and ask for it back.
