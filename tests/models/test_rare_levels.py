"""In cross-validation, a level that the other folds lack gets the mean of their levels' effects."""

import re
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits
from tinyreg import DataError, SingularMatrixError, cross_validate, fit

ONE_C = {"g": [*"aaabbbc"], "y": [100, 101, 102, 200, 201, 202, 101]}


@pytest.mark.parametrize("method", ["normal", "descent"])
@pytest.mark.parametrize("terms", ["g", 'C(g, "b")', 'C(g, "c")', "0 + g"])
def test_an_unseen_level_lies_at_the_mean_of_the_seen_levels(terms, method):
    # Four rows are 1.5 from the others of their level, and c is 50 from the mean of 101 and 201.
    error = cross_validate(f"y ~ {terms}", ONE_C, folds=7, method=method)
    assert error == digits(15 if method == "normal" else 8, (4 * 1.5**2 + 50**2) / 7)


@pytest.mark.parametrize("ridge", [None, 2])
def test_its_prediction_is_the_mean_of_those_for_the_seen_levels(ridge):
    data = {"x": [*range(1, 9)], "g": [*"aaabbbca"], "y": [2, 4, 5, 9, 10, 13, 20, 15]}
    errors = []
    for i, (x, g, y) in enumerate(zip(*data.values())):
        others = {name: column[:i] + column[i + 1 :] for name, column in data.items()}
        levels = [g] if g in others["g"] else ["a", "b"]
        model = fit("y ~ x + g", others, ridge=ridge)
        errors.append((y - mean(model.predict({"x": [x] * len(levels), "g": levels}))) ** 2)
    assert cross_validate("y ~ x + g", data, folds=8, ridge=ridge) == digits(13, mean(errors))


def test_a_classifier_does_not_take_an_unseen_level_for_the_baseline():
    # Two of the three seen levels are all yes, and only the baseline is all no.
    data = {"g": [*"aaaabbbbccccd"], "k": [*"nnnnyyyyyyyyy"]}
    assert cross_validate("k ~ g", data, folds=13, ridge=0.1) == 0


@st.composite
def tables_with_rare_levels(draw):
    """Every level has a row, and some have hardly any more."""
    random, more = Random(draw(st.integers(0, 10**6))), draw(st.integers(5, 16))
    g = [*"abcd", *random.choices("abcd", weights=[8, 8, 1, 1], k=more)]
    h = [*random.choices("pqr", weights=[8, 8, 1], k=more + 1), *"pqr"]
    x, y = ([random.randint(0, top) for _ in g] for top in (3, 99))
    return {"g": g, "h": h, "x": x, "y": y}


def error_or_refusal(formula, data, folds):
    try:
        return cross_validate(formula, data, folds=folds)
    except (DataError, SingularMatrixError):
        return -1


TERMS = ["{g}", "x + {g}", "{g} + h", "x * {g}", "{g} * h", "0 + h + {g}", "x:{g}"]


@given(tables_with_rare_levels(), st.sampled_from(TERMS), st.integers(2, 9))
def test_no_baseline_changes_the_error(data, terms, folds):
    formulas = ["y ~ " + terms.format(g=f'C(g, "{baseline}")') for baseline in "abcd"]
    first, *others = (error_or_refusal(formula, data, folds) for formula in formulas)
    assert others == digits(12, [first] * 3)


@given(tables_with_rare_levels(), st.sampled_from(TERMS[:5]), st.sampled_from([7, -1000, 10**9]))
def test_with_an_intercept_no_constant_added_to_y_changes_the_error(data, terms, constant):
    formula, shifted = "y ~ " + terms.format(g="g"), [y + constant for y in data["y"]]
    before = error_or_refusal(formula, data, folds=9)
    assert error_or_refusal(formula, {**data, "y": shifted}, folds=9) == digits(12, before)


@pytest.mark.parametrize("method", ["normal", "descent"])
@pytest.mark.parametrize("baseline", "abc")
def test_a_slope_that_the_other_folds_cannot_fit_names_a_formula_that_works(baseline, method):
    data = {"x": [1, 2, 3, 1, 2, 3, 1, 2], "g": [*"aaabbbcc"], "y": [3, 5, 7, 4, 6, 8, 9, 11]}
    with pytest.raises(DataError, match="level is g=c, with 2 row") as caught:
        cross_validate(f'y ~ x * C(g, "{baseline}")', data, folds=8, method=method)
    formula = re.search(r"Cross-validate (.*\)),", str(caught.value))[1]
    assert cross_validate(formula, data, folds=8) < 1e-50  # the three lines are parallel


def test_a_rare_number_beside_a_category_gets_a_coefficient_of_zero():
    data = {"g": [*"aabbb"], "rare": [0, 0, 0, 0, 1], "y": [1, 1, 5, 5, 10]}
    assert cross_validate("y ~ g + rare", data, folds=5) == digits(15, 5**2 / 5)
