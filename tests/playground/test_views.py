"""Each view's numbers are right, and what it cannot answer it explains."""

import doctest
import math
import pkgutil
from fractions import Fraction
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

import examples.playground
import tinyreg
from examples.playground.answers import answer

from .asking import PRESETS, REQUESTS, SETUP, ask

MODULES = pkgutil.walk_packages(examples.playground.__path__, "examples.playground.")


@pytest.mark.parametrize("name", [module.name for module in MODULES])
def test_the_doctests_hold(name):
    assert doctest.testmod(import_module(name)).failed == 0


def test_fit_agrees_with_a_hand_calculation():
    found = ask("fit")
    assert found["XtX"] == [[3, 6], [6, 14]]
    assert sum(found["inverse"], []) == pytest.approx([7 / 3, -1, -1, 1 / 2])
    assert found["theta"] == pytest.approx([1, 0.5])
    assert [r for _, _, r in found["residuals"]] == pytest.approx([0.5, -1, 0.5])
    assert found["loss"] == pytest.approx(0.5)
    assert [*found["curve"][0], *found["curve"][-1]] == pytest.approx([0, 1, 4, 3])
    assert found["exactCurve"] is None


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_presets_points_lie_on_its_grid(preset):
    for values, axis in zip(zip(*preset["points"]), preset["axes"]):
        assert axis["low"] < min(values) and max(values) < axis["high"]
        assert {Fraction(str(value)) % Fraction(str(axis["step"])) for value in values} == {0}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_each_preset_gets_the_librarys_fit(preset):
    x, y = zip(*preset["points"])
    model = tinyreg.normal_equation(tinyreg.polynomial_features(x, preset["degree"]), y)
    found = ask("fit", points=preset["points"], degree=preset["degree"])
    assert found["theta"] == pytest.approx([model.intercept, *model.coefficients], abs=1e-10)


@pytest.mark.parametrize(
    ("points", "degree", "words"),
    [
        ([], 1, "no points"),
        ([[1, 2]], 1, "Degree 1 needs 2 different values of x, and there is only 1"),
        ([[1, 2], [1, 3]], 3, "Degree 3 needs 4 different values of x"),
        ([[1, 2], [1, 3]], 3, "Add 3 more, or lower the degree to 0"),
        ([[1, 2], [2, 3], [4, 1]], 5, "lower the degree to 2"),
        ([[9 + i / 10, i % 3] for i in range(10)], 8, "floats cannot invert"),
        ([[1, 2]] * 301, 1, "at most 300"),
    ],
)
def test_a_fit_that_cannot_be_had_is_explained(points, degree, words):
    found = ask("fit", points=points, degree=degree)
    assert words in found["problem"]["text"]
    assert "theta" not in found


def test_inversion_marks_each_pivot_and_changed_row():
    frames = ask("invert")["frames"]
    marks = [(frame["pivot"], frame["changed"]) for frame in frames[1:-1]]
    assert marks == [([0, 0], [0, 1]), ([0, 0], [0]), ([0, 0], [1]), ([1, 1], [1]), ([1, 1], [0])]
    assert frames[-1]["rows"] == [["1", "0", "-2", "1"], ["0", "1", "3/2", "-1/2"]]


@given(st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=3, max_size=3))
def test_elimination_ends_at_the_inverse_or_at_a_column_of_zeros(rows):
    last = ask("invert", matrix=str(rows))["frames"][-1]
    A = tinyreg.Matrix(rows).exact()
    if A.determinant():
        assert tinyreg.Matrix(map(Fraction, row[3:]) for row in last["rows"]) == A.inverse()
    else:
        assert "singular" in last["words"]
        assert {last["rows"][i][j] for i, j in last["marked"]} == {"0"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "Type a square matrix"),
        ("[]", "same number of entries"),
        ("1 2; 3", "same number of entries"),
        ("1 2", "1×2"),
        ("1 two; 3 4", "'two' cannot be an entry"),
        ("1/0", "cannot be an entry"),
        ("nan", "cannot be an entry"),
        ("1e999999999", "cannot be an entry"),
        ("1 1 1 1 1 1 1;" * 7, "room for 6 rows"),
    ],
)
def test_nonsense_in_the_matrix_is_explained(text, words):
    assert words in ask("invert", matrix=text)["problem"]["text"]


def test_before_training_no_species_has_a_region():
    found = ask("classify", steps=0)
    assert found["loss"] == pytest.approx(math.log(3))
    assert not any(found["right"]) and not any(map(any, found["regions"]))


def is_inside(point, polygon):
    """For a convex polygon that runs anticlockwise."""
    x, y = point
    edges = zip(polygon, polygon[1:] + polygon[:1])
    return all((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in edges)


def test_a_flower_is_right_if_and_only_if_it_lies_in_its_own_region():
    found = ask("classify", across="sepal_length", up="sepal_width", steps=40)
    x, y = (
        SETUP["classify"]["columns"][name]["values"] for name in ("sepal_length", "sepal_width")
    )
    regions = [found["regions"][label][0] for label in SETUP["classify"]["labels"]]
    assert found["right"] == list(map(is_inside, zip(x, y), regions))
    assert 100 < sum(found["right"]) < 150


@pytest.mark.parametrize("bad", [None, "1 + x", math.nan, 1e308, [[None]], {}])
@pytest.mark.parametrize(("view", "field"), [(v, f) for v in REQUESTS for f in REQUESTS[v]])
def test_a_bad_field_is_refused_in_words(view, field, bad):
    found = ask(view, **{field: bad})
    assert list(found) == ["problem"] and "raised" not in found["problem"]["text"]


def test_an_unknown_question_is_refused():
    assert "must be one of" in answer({"ask": "eval"})["problem"]["text"]
