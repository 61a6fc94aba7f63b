"""Level 6, softmax: classification.

Read tinyreg/textbook/classification.py and tinyreg/models/softmax.py beside it.
Edit this file, then grade it:

    python -m examples.exercises.grade softmax
"""

import pytest
from hypothesis import given

from tinyreg import softmax_regression
from tinyreg.testing import Sample, labelled_rows


@given(labelled_rows())
def test_the_probabilities_of_a_row_sum_to_one(sample: Sample) -> None:
    X, labels = sample
    for row in softmax_regression(X, labels, steps=3).probabilities(X):
        assert sum(row) == pytest.approx(1)


# A classifier that is always wrong obeys that law too. No formula gives the best fit here, so
# there is no other fit to compare with. Most laws hold after any number of steps, and
# learning_rate=0.5 with steps=3 keeps them quick.
#
# 1. Does the law above hold for rows far from those that were fitted? And after 0 steps?
# 2. Metamorphic: rename the labels, or change the units of X. What should change?
# 3. With penalty=0 and a few steps, how does classifier.losses[-1] follow from the probabilities?
# 4. Write every row twice. Which penalty gives the same classifier as before?
# 5. Postcondition: after a whole fit, without steps=..., the gradient is nearly zero. What does
#    that say about the sum of one class's probabilities over all the rows?
# 6. Model-based: classifier.theta holds each class's intercept and coefficients. Work out the
#    probabilities yourself, for rows 100 times as large as those that were fitted. Tiny ones must
#    be right too, so compare with pytest.approx(..., rel=1e-6, abs=1e-100).
