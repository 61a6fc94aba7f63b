"""Each rule for what the dot leaves out, and for what a fit notes, holds up to its threshold."""

import pytest

from tests.messages import notes_with, refusal
from tinyreg import fit


def is_left_out(name, values, **others):
    data = {
        name: values,
        **others,
        "x": [k / 2 for k in range(len(values))],
        "y": [0.5] * len(values),
    }
    model = fit("y ~ .", data, steps=0)
    is_used = any(feature.split("=")[0] == name for feature in model.names)
    assert is_used or notes_with(model, repr(name))
    return not is_used


def distinct(count, rows=20):
    return [*range(count), *[0] * (rows - count)]


@pytest.mark.parametrize(
    ("name", "identifier", "feature"),
    [
        ("name", [f"n{k}" for k in distinct(18)], [f"n{k}" for k in distinct(17)]),
        ("name", [*"abc"], [*"ab"]),
        ("row_id", distinct(18), distinct(17)),
        ("id", [1.0, 2.0, 5.0], [1.0, 2.0, 5.5]),
        ("index", distinct(20), distinct(19)),
        ("0", distinct(20), distinct(19)),
        ("No", [7, 8, 9, 10], [7, 8, 9, 11]),
        ("S.No.", [2, 3, 4], [4, 3, 2]),
        ("id", [1, 2, 3], ["2024-01-01", "2024-01-02", "2024-01-03"]),
    ],
)
def test_an_identifier_is_left_out_and_a_column_just_short_of_one_is_kept(
    name, identifier, feature
):
    assert is_left_out(name, identifier)
    assert not is_left_out(name, feature)


@pytest.mark.parametrize(("name", "other"), [("No", "Yes"), ("0", "1")])
def test_a_name_that_belongs_with_another_is_no_identifier(name, other):
    assert not is_left_out(name, [1, 2, 3], **{other: [5, 5, 7]})


def test_a_column_without_a_name_numbers_the_rows_only_if_others_have_names():
    assert is_left_out("column 1", [1, 2, 4])
    unnamed = {"column 1": [1, 2, 4], "column 2": [3, 5, 6]}
    assert fit("`column 2` ~ .", unnamed).names == ("column 1",)


def test_an_identifier_that_is_named_is_used_and_not_noted():
    model = fit("y ~ . + id", {"id": [1, 2, 3], "x": [1, 0, 0], "y": [0.5, 1, 2]})
    assert (model.names, model.notes) == (("x", "id"), ())


@pytest.mark.parametrize(
    "data", [{"id": [1, 2, 3], "y": [0.5, 1, 2]}, {"g": [*"aaa"], "y": [0.5, 1, 2]}]
)
def test_a_dot_that_leaves_no_column_is_refused_and_names_what_it_left_out(data):
    message = refusal(fit, "y ~ .", data)
    assert repr(min(data)) in message and "y ~ 1" in message


def test_a_category_of_one_level_is_left_out_and_those_of_two_stay():
    model = fit("y ~ g + h", {"g": [*"aaa"], "h": [*"ppq"], "y": [0.5, 1, 2]})
    assert (model.formula, model.names) == ("y ~ h", ("h=q",))
    assert notes_with(model, "'g'")


@pytest.mark.parametrize(
    ("values", "form"), [([20240131, 20240201] * 4, "%Y%m%d"), ([202401, 202412] * 4, "'%Y%m'")]
)
def test_numbers_are_taken_for_dates_only_if_all_of_them_look_so(values, form):
    assert form in refusal(fit, "y ~ x", {"x": values, "y": range(8)})
    assert fit("y ~ I(x)", {"x": values, "y": range(8)}).names == ("I(x)",)
    assert fit("y ~ x", {"x": [*values, 7], "y": range(9)}).names == ("x",)


def test_a_target_of_dates_is_refused():
    assert "'day'" in refusal(fit, "day ~ x", {"day": ["2024-01-01", "2024-01-05"], "x": [1, 2]})


@pytest.mark.parametrize(
    ("values", "names"), [([0, 5, 0, 5], ("x",)), ([0, 5, 7, 5], ("x", "x^2"))]
)
def test_a_column_gets_powers_if_it_has_more_than_two_values(values, names):
    model = fit("y ~ x", {"x": values, "y": [0.5, 1, 2, 4]}, degree=2)
    assert model.names == names
    assert bool(notes_with(model, "'x'")) == (names == ("x",))


def test_only_a_column_that_is_a_term_by_itself_gets_powers():
    data = {"a": [1, 2, 4], "b": [3, 1, 2], "c": [7, 8, 1], "y": [0.5, 1, 2]}
    model = fit("y ~ a + a:b + c:b + log(b)", data, degree=3, steps=0)
    assert model.names == ("a", "a^2", "a^3", "a:b", "c:b", "log(b)")


@pytest.mark.parametrize(
    ("y", "may_be_classes"),
    [
        ([3, 3, 3], False),
        ([3, 4, 3], True),
        ([3, 4, 5], False),
        ([3, 4.5, 3], False),
        ([*range(10), 0], True),
        ([*range(11), 0], False),
    ],
)
def test_from_two_to_ten_whole_numbers_that_repeat_are_noted_as_possible_classes(y, may_be_classes):
    assert bool(notes_with(fit("y ~ 1", {"y": y}), "softmax")) == may_be_classes
    assert not notes_with(fit("y ~ 1", {"y": y}, method="normal"), "softmax")


def test_a_baseline_is_noted_only_if_it_has_no_coefficient():
    data = {"g": [*"bca"], "y": [0.5, 1, 2]}
    assert "'a'" in notes_with(fit("y ~ g", data), "'g'")
    assert "'c'" in notes_with(fit("y ~ C(g, 'c')", data), "'g'")
    assert fit("y ~ 0 + g", data).notes == ()


def test_every_month_has_its_name_and_its_quarter():
    data = {"day": [f"2023-{month:02}-15" for month in range(1, 13)], "y": range(1, 13)}
    months = fit("y ~ 0 + month(day)", data)
    assert [name[-3:] for name in months.names[::4]] == ["Jan", "May", "Sep"]
    assert months.coefficients == tuple(range(1, 13))
    assert fit("y ~ 0 + quarter(day)", data).coefficients == (2, 5, 8, 11)
