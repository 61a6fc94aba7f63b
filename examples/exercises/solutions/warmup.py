"""Level 1, warmup. The law never changes: all the strength is in the strategies."""

from hypothesis import given
from hypothesis import strategies as st

from tinyreg import normal_equation

LINE = normal_equation([1, 2, 3], [2, 4, 6])


# Without bounds this is false: past 2**53, not every integer is a float.
@given(st.integers(-(10**6), 10**6))
def test_the_line_doubles_an_integer(x: int) -> None:
    assert LINE.predict([x]) == [2 * x]


@given(st.floats(-100, 100))
def test_the_line_doubles_a_float(x: float) -> None:
    assert LINE.predict([x]) == [2 * x]


# A narrow range makes repeated values likely.
@given(st.lists(st.integers(-9, 9), min_size=1))
def test_the_line_doubles_each_value_in_its_place(xs: list[int]) -> None:
    assert LINE.predict(xs) == [2 * x for x in xs]


# The two below aim at inputs that the strategies above draw too seldom.
@given(st.floats(-1e-15, 1e-15))
def test_the_line_doubles_a_tiny_float(x: float) -> None:
    assert LINE.predict([x]) == [2 * x]


@given(st.lists(st.integers(-9, 9), min_size=60))
def test_a_long_list_gets_a_prediction_for_each_value(xs: list[int]) -> None:
    assert len(LINE.predict(xs)) == len(xs)
