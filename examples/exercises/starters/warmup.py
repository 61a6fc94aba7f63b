"""Level 1, warmup: @given, strategies and shrinking, on the line y = 2x.

An ordinary test checks one example. A property says what holds for every example, and
Hypothesis hunts for one where it does not. Edit this file, then grade it:

    python -m examples.exercises.grade warmup
"""

from hypothesis import given
from hypothesis import strategies as st

from tinyreg import normal_equation


# st.integers(-1, 9) is a strategy: a recipe for values. @given calls the test with many of them.
@given(st.integers(-1, 9))
def test_the_line_doubles_a_small_integer(x: int) -> None:
    model = normal_equation([1, 2, 3], [2, 4, 6])
    assert model.predict([x]) == [2 * x]


# The law above is the whole truth about this line, but it is asked about only eleven values.
# Copy it under new names that begin with test_, and ask about more.
#
# 1. Let x be large, up to a million. Hypothesis shrinks a failure to the simplest x that still
#    fails, so the scoreboard will show you exactly where a bug begins.
# 2. Let x fall between the integers, with st.floats(-100, 100).
# 3. Predict for a whole list at once, with st.lists(st.integers(-9, 9), min_size=1).
# 4. Some bugs show only on inputs that nobody would type. Aim a strategy at them: floats within
#    1e-15 of zero, or lists with min_size=60.
# 5. Try st.integers(2**53, 2**60). The grader will say that the property is wrong, because it
#    fails on the correct library. Why? Predictions are floats.
