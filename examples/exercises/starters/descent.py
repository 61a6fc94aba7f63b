"""Level 5, descent: walking downhill.

Read tinyreg/textbook/descent.py and tinyreg/loop.py beside it. Edit this file, then grade it:

    python -m examples.exercises.grade descent
"""

from hypothesis import given

from tinyreg import gradient_descent
from tinyreg.testing import Sample, independent_rows

RATE = 1e-4  # stable on all that independent_rows() can draw


@given(independent_rows())
def test_a_small_step_does_not_raise_the_loss(sample: Sample) -> None:
    X, y = sample
    losses = gradient_descent(X, y, learning_rate=RATE, steps=1).losses
    assert losses[-1] <= losses[0] + 1e-9


# Many wrong algorithms go downhill too, and some even reach the right answer. So test the steps
# as well as the destination. Descent rounds, so compare with pytest.approx(..., abs=1e-9).
#
# 1. Model-based: work out one step yourself. Descent starts from zeros, model.theta lists the
#    intercept first, and the gradient is in tinyreg/textbook/least_squares.py.
# 2. Inductive: how do k + 1 steps follow from k steps? Pass start=model.theta to go on.
# 3. Validity: how many losses should there be?
# 4. With neither learning_rate nor steps, where should descent end? Another function knows.
# 5. What should happen at a rate that is far too large? Take care: if descent starts at the
#    bottom, no rate can move it.
# 6. Zeros are where shortcuts go wrong. Try 1 again with a y that holds a 0, and sums to 0.
