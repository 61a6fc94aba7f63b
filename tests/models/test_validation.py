"""The laws of cross-validation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import frames
from tests.tolerances import digits
from tinyreg import DataError, SingularMatrixError, cross_validate, fit
from tinyreg.inputs.splits import shuffled


def by_hand(formula, data, folds, seed, **options):
    """Each held-out row's y, its prediction and its b."""
    order = shuffled(len(data["y"]), seed)
    for k in range(folds):
        held = order[k::folds]
        rest = {
            name: [v for i, v in enumerate(column) if i not in held]
            for name, column in data.items()
        }
        model = fit(formula, rest, **options)
        predicted = model.predict(data)
        yield from ((data[model.target][i], predicted[i], data["b"][i]) for i in held)


@given(frames())
def test_leaving_out_one_row_at_a_time_equals_the_leverage_formula(data):
    rows = fit("y ~ a + g", data).influence(data)
    errors = [(r / (1 - h)) ** 2 for r, h in zip(rows["residual"], rows["leverage"])]
    assert cross_validate("y ~ a + g", data, folds=len(errors)) == digits(
        13, sum(errors) / len(errors)
    )


@given(frames(), st.integers(2, 5), st.integers(0, 9), st.sampled_from([None, 3]))
def test_subtracting_a_folds_sums_equals_fitting_the_other_rows(data, folds, seed, ridge):
    options = {"weights": "b", "ridge": ridge}
    rows = list(by_hand("y ~ a", data, folds, seed, **options))
    error = sum(c * (y - guess) ** 2 for y, guess, c in rows) / sum(data["b"])
    assert cross_validate("y ~ a", data, folds=folds, seed=seed, **options) == digits(13, error)
    descended = cross_validate("y ~ a", data, folds=folds, seed=seed, method="descent", **options)
    assert descended == digits(7, error)


@given(frames())
def test_for_classes_it_is_the_share_of_held_out_rows_that_are_wrong(data):
    wrong = [label != guess for label, guess, _ in by_hand("h ~ a", data, 3, 0, ridge=1)]
    assert cross_validate("h ~ a", data, folds=3, ridge=1) == sum(wrong) / len(wrong)


@pytest.mark.parametrize("folds", [1, 4, 2.5])
def test_there_are_from_two_folds_to_one_for_each_row(folds):
    with pytest.raises(DataError, match="folds=.* from 2 to 3"):
        cross_validate("y ~ x", {"x": [1, 2, 3], "y": [1, 2, 4]}, folds=folds)


def test_a_level_that_only_one_fold_has_is_named_with_that_fold():
    with pytest.raises(SingularMatrixError, match=r"without the rows of fold \d, column 'g=b'"):
        cross_validate("y ~ g", {"g": [*"aaab"], "y": [1, 2, 4, 8]}, folds=4)
