"""Only a property earns a catch. Every test in TESTS notices the same bug, in a way of its own."""

import pytest

from examples.exercises import marking
from examples.exercises.bugs import BUGS, LEVELS
from examples.exercises.rewrites import REWRITES
from tests.exercises.conftest import PREAMBLE

TESTS = """
from hypothesis import example
X = st.integers(-9, 9)
def check(x): assert double(x) == 2 * x
def root(x): return (-double(-abs(x) - 1)) ** 0.5 > 0  # the bug makes it complex: a crash

@given(X)
def test_caught_plainly(x): assert double(x) == 2 * x
@given(X)
def test_caught_by_a_helper(x): check(x)
@given(st.data())
def test_caught_with_data(data):
    x = data.draw(X)
    got = double(x)
    assert got == 2 * x
@given(st.lists(X))
def test_caught_through_a_list(xs):
    wrong = []
    for x in xs:
        if double(x) != 2 * x: wrong.append(1)
    assert not wrong
@given(X)
def test_caught_by_pytest_fail(x):
    if double(x) != 2 * x:
        pytest.fail("wrong")
@given(st.integers(0, 9))
@example(-1)
def test_caught_on_a_pinned_input(x): assert double(x) == 2 * x
@given(st.sampled_from(range(-9, 9)))
def test_caught_in_a_range(x): assert double(x) == 2 * x
@given(st.sampled_from([1, -1]), st.integers(0, 9))
def test_caught_with_a_listed_sign(sign, x): assert double(sign * x) == 2 * sign * x
@given(...)
def test_caught_by_annotation(x: int): assert x % 9 == 0 or double(-(x % 9)) < 0
@given(X)
def test_caught_though_pasted_as_the_teaching_page_warns(n): assert (n, double(-1)) == (n, -2)
@given(X)
def test_crashed_before_its_assertion(x):
    positive = root(x)
    assert positive

def test_by_example_plainly(): assert double(-1) == -2
def test_by_example_in_a_crash(): assert root(1)
@pytest.mark.parametrize("x", [-1])
def test_by_example_with_parameters(x): assert double(x) == 2 * x
@given(X)
def test_by_example_ignoring_its_input(x): assert double(-1) == -2
@given(X)
def test_by_example_beside_a_token_law(x):
    model = normal_equation([1, 2, 3], [2, 4, 6])
    assert len(model.predict([x])) == 1
    assert model.predict([-1]) == [-2]
@given(st.just(-1))
def test_by_example_with_just(x): assert double(x) == 2 * x
@given(st.sampled_from([(1, 2), (2, 4), (3, 6), (4, 8), (5, 10), (-1, -2)]))
def test_by_example_from_a_table(case): assert double(case[0]) == case[1]

@given(X)
def test_unchecked_with_no_assertion(x): root(x)
@given(X)
def test_unchecked_with_a_token_assertion(x):
    root(x)
    assert True
"""


@pytest.fixture(scope="module")
def statuses(tmp_path_factory):
    file = tmp_path_factory.mktemp("learner") / "warmup.py"
    file.write_text(PREAMBLE + TESTS, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(LEVELS, "warmup", (BUGS["never-negative"],))
        patch.setitem(REWRITES, "warmup", ())
        marks = marking.mark("warmup", file, thorough=True)
    assert not marks.problems
    return {result.name: result.status for result in marks.results["never-negative"]}


@pytest.mark.parametrize("status", ["caught", "crashed", "by example", "unchecked"])
def test_each_test_counts_as_its_name_says(statuses, status):
    prefix = "test_" + status.replace(" ", "_")
    named = {name: found for name, found in statuses.items() if name.startswith(prefix)}
    assert len(named) == TESTS.count(f"def {prefix}")
    assert named == dict.fromkeys(named, status)
