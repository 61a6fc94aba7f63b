"""Level 4, regression: the laws of least squares. Read tinyreg/models/normal.py beside it.

Edit this file, then grade it:

    python -m examples.exercises.grade regression
"""

from hypothesis import given

from tinyreg import normal_equation
from tinyreg.testing import Sample, independent_rows


@given(independent_rows())
def test_theta_is_an_intercept_and_a_coefficient_for_each_feature(sample: Sample) -> None:
    X, y = sample
    assert len(normal_equation(X, y).theta) == 1 + len(X[0])


# That is a validity property: it checks the form of the answer, and none of its numbers.
# You do not need to know the best fit to test it. The sums are exact, so where two fits should
# have the same coefficients they do, with ==. For sums of your own, use pytest.approx.
#
# 1. Plant the answer: planted_lines() draws X and y with the line that made them.
# 2. Metamorphic: reorder the rows, or add a constant to y. What changes, and what does not?
# 3. What does weights=[2, 1, 1, ...] mean, said without weights? And a weight of 0?
# 4. Postcondition: at the least loss, the residuals are orthogonal to every column of X.
#    What takes the place of that law with ridge=...?
# 5. What is tinyreg.mean_squared_error when all the residuals are the same?
