"""Every count and every place in an error or a note is right, however far into the data."""

import io
import math

import pytest

from tests.messages import integers_in, notes_with, refusal
from tinyreg import Matrix, explain_inverse, fit, gradient_descent, normal_equation, one_hot
from tinyreg.io import scan_csv

N = 1007  # Rows are read in blocks of 1,000.
ONES = [1] * N
FAULTS_IN_THE_NEXT_ROW = {
    "X": lambda: normal_equation([*ONES, None], [*ONES, 1]),
    "y": lambda: normal_equation([*ONES, 1], [*ONES, "a"]),
    "y as a column": lambda: normal_equation([*ONES, 1], [[1]] * N + [[1, 2]]),
    "a weight": lambda: normal_equation([*ONES, 1], [*ONES, 1], weights=[*ONES, -0.5]),
    "a ragged row": lambda: normal_equation([[1, 2]] * N + [[1]], [*ONES, 1]),
    "another key": lambda: normal_equation([{"a": 1}] * N + [{"b": 1}], [*ONES, 1]),
    "a logarithm": lambda: fit("y ~ log(x)", {"x": [*ONES, 0], "y": [*ONES, 1]}),
    "a missing value": lambda: fit("y ~ 1", {"y": [*ONES, None]}),
    "a label": lambda: one_hot([*ONES, None]),
    "a level": lambda: one_hot([*ONES, 2], levels=[1]),
    "after a dropped row": lambda: fit(
        "log(y) ~ 1", {"y": [*ONES[1:], None, 0]}, drop_missing=True
    ),
}


@pytest.mark.parametrize("what", FAULTS_IN_THE_NEXT_ROW)
def test_a_row_is_named_as_people_count_and_as_python_does(what):
    assert {N + 1, N} <= integers_in(refusal(FAULTS_IN_THE_NEXT_ROW[what]))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (ONES, [*ONES, 1, 1]),
        ([*ONES, 1, 1], ONES),
        ({"a": ONES, "b": [*ONES, 1, 1]}, ONES),
        ({"a": [*ONES, 1, 1], "b": ONES}, ONES),
    ],
)
def test_unequal_lengths_are_refused_with_the_shorter(X, y):
    assert N in integers_in(refusal(normal_equation, X, y))


def test_a_file_keeps_the_index_and_the_line_of_each_row_past_its_first_block():
    rows = ["1,2", "2,", *["3,5"] * N, "0,1"]
    scan = scan_csv(io.BytesIO("\n".join(["x,y", *rows]).encode()))
    model = fit("y ~ x", scan, drop_missing=True)
    assert model.influence(scan)["row"] == [0, *range(2, N + 3)]
    assert N + 4 in integers_in(refusal(fit, "y ~ log(x)", scan, drop_missing=True))


def test_a_matrix_counts_its_columns_from_one():
    assert "column 3" in refusal(Matrix, [[1, 2, None]])
    singular = Matrix([[1, 0, 1], [0, 1, 1], [0, 0, 0]])
    assert "column 3" in refusal(singular.exact().inverse)
    assert "column 3" in explain_inverse(singular).lower().splitlines()[-1]


@pytest.mark.parametrize(
    ("count", "shown", "more"), [(12, 12, set()), (13, 12, {1}), (40, 12, {28})]
)
def test_a_long_list_of_names_shows_its_first_and_counts_the_others(count, shown, more):
    message = refusal(fit, "y ~ 1", {f"name{j}": [1] for j in range(count)})
    assert [j for j in range(count) if f"'name{j}'" in message] == list(range(shown))
    assert integers_in(message) == more


def gaps(count, rows=20):
    return [None] * count + [k * k for k in range(count, rows)]


def test_one_error_counts_the_columns_in_the_way_and_the_gaps_in_each():
    message = refusal(
        fit, "y ~ a + b + c", {"a": gaps(7), "b": gaps(5), "c": gaps(9), "y": gaps(0)}
    )
    title, *lines = message.splitlines()
    assert integers_in(title) == {3}
    assert [integers_in(line) - {0, 1, 20} for line in lines] == [{7}, {5}, {9}]


@pytest.mark.parametrize(("missing", "column_first"), [(10, False), (11, True)])
def test_a_column_that_is_mostly_missing_is_first_of_all_to_be_left_out(missing, column_first):
    message = refusal(fit, "y ~ .", {"a": gaps(missing), "y": gaps(0)})
    assert (message.index("- a") < message.index("drop_missing")) == column_first


@pytest.mark.parametrize(
    ("a", "b", "counts"), [(10, 4, {10, 20}), (12, 4, {12, 20, 4}), (13, 4, {13, 20})]
)
def test_losing_most_rows_blames_each_column_with_a_third_of_the_most_gaps(a, b, counts):
    model = fit("y ~ a", {"a": gaps(a), "y": gaps(b)}, drop_missing=True)
    note = notes_with(model, "missing")
    assert integers_in(note) == counts
    assert ("'a'" in note, "'y'" in note) == (a > 10, 4 in counts)
    assert (model.training.rows, model.training.dropped_rows) == (20 - a, a)


def test_dropped_rows_are_those_with_gaps_and_the_totals():
    text = b"k,x,y\na,1,2\nb,2,\nc,3,\nd,4,\ne,5,7\nSubtotal,1,1\nSubtotal,2,2\n"
    model = fit("y ~ x", scan_csv(io.BytesIO(text), totals="drop"), drop_missing=True)
    assert (model.training.rows, model.training.dropped_rows) == (2, 5)


def test_descent_notes_its_steps_and_its_last_loss():
    # The loss is (θ − 8)², and each step halves the distance: 8, 4, 2, 1, 0.5, 0.25.
    model = fit("y ~ 0 + x", {"x": [1], "y": [8]}, learning_rate=0.25, steps=5)
    assert integers_in(notes_with(model, "0.0625")) == {5}


def test_a_start_of_the_wrong_length_is_refused_with_both_lengths():
    assert {5, 3} <= integers_in(refusal(gradient_descent, [[1, 2]], [1], start=[0] * 5))


@pytest.mark.parametrize("copies", [2, 4, 5, 21])
def test_dependent_columns_are_counted_and_the_first_four_are_explained(copies):
    X = {f"x{j}": [(j + 1) * k for k in range(30)] for j in range(copies + 1)}
    first, *others, last = refusal(normal_equation, X, range(30)).splitlines()
    assert copies in integers_in(first) & integers_in(last)
    assert len(others) == min(copies, 4)
    assert all(f"'x{j}'" in line and "'x0'" in line for j, line in enumerate(others, 1))


@pytest.mark.parametrize("copies", [1, 5, 7])
def test_each_dependent_category_is_named_once_however_many_levels_it_has(copies):
    data = {"y": range(30), **{f"g{j}": [*"abc"] * 10 for j in range(copies + 1)}}
    message = refusal(fit, "y ~ .", data)
    assert [message.count(f"'g{j}'") for j in range(1, copies + 1)] == [1] * copies
    assert message.count("'g0'") == min(copies, 5)


def test_an_interaction_names_the_combinations_that_have_no_rows():
    data = {"g": [*"aabbaab"], "h": [*"pqppqpp"], "x": range(7), "y": [1, 4, 2, 8, 5, 7, 3]}
    message = refusal(fit, "y ~ x + g*h", data)
    assert "g=b" in message and "h=q" in message
    assert "g=a" not in message and "h=p" not in message


def test_an_error_far_into_a_long_formula_shows_only_what_is_near_it():
    terms = " + ".join(["x"] * 30)
    *_, shown, mark = refusal(fit, f"y ~ {terms} ? {terms}", {"x": [1], "y": [1]}).splitlines()
    assert shown[mark.index("^")] == "?"
    assert 30 < shown.index("?") < 50 and 30 < len(shown) - shown.index("?") < 50


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("y ~ C(log", "(x))"),
        ("y ~ (x + z)", "^0"),
        ("y ~ (x + z)", "^1.5"),
        ("y ~ (x + x)", "^2"),
        ("y ~ (x*z)", "^2"),
        ("y ~ x^", "1" * 101),
        ("y ~ ", "2(x)"),
        ("y ~ x + ", "post-pre"),
    ],
)
def test_the_mark_stands_at_the_fault_or_on_the_name_before_it(before, after):
    data = {"x": [1], "z": [1], "y": [1], "post-pre": [1]}
    *_, shown, mark = refusal(fit, before + after, data).splitlines()
    assert mark.index("^") - shown.index("y") == len(before.removesuffix("log"))


def test_a_value_without_a_result_is_shown():
    message = refusal(fit, "y ~ a:b", {"a": [1, 1e200], "b": [1, 3e200], "y": [1, math.e]})
    assert "1e+200" in message and "3e+200" in message
