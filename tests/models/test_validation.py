"""The laws of cross-validation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import frames
from tests.tolerances import digits
from tinyreg import DataError, SeparationError, SingularMatrixError, cross_validate, fit
from tinyreg.inputs.splits import shuffled
from tinyreg.testing import vectors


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


RARE = {"x": [*range(1, 9)], "g": [*"aaabbbca"], "y": [2, 4, 5, 9, 10, 13, 20, 15]}


def test_a_fold_that_lacks_the_baseline_takes_it_to_lie_between_the_other_levels():
    # Without a, the means 2 and 6 are 4 − 2 and 4 + 2. Each other row is 2 from its level's other.
    data = {"g": [*"abbcc"], "y": [9, 1, 3, 5, 7]}
    assert cross_validate("y ~ g", data, folds=5) == digits(15, (5**2 + 4 * 2**2) / 5)


@pytest.mark.parametrize("target", ["y", "C(k)"])
def test_columns_that_are_dependent_in_all_the_rows_are_an_error(target):
    data = {**RARE, "twice": [2 * x for x in RARE["x"]], "k": [0, 1] * 4}
    with pytest.raises(SingularMatrixError, match="^column 'twice' is a combination of 'x'"):
        cross_validate(f"{target} ~ x + twice", data, folds=4)


@pytest.mark.parametrize("method", ["logistic", "softmax"])
def test_a_fold_with_separable_classes_offers_a_ridge_that_works(method):
    data = {"x": [1, 2, 3, 4, 5, 6], "k": [*"nnynyy"]}
    with pytest.raises(SeparationError, match=r"^without the rows of fold \d, .*ridge=\.\.\."):
        cross_validate("k ~ x", data, folds=6, method=method, ridge=0)
    assert cross_validate("k ~ x", data, folds=6, method=method, ridge=0.1) == 2 / 6


def test_a_fold_of_classes_that_lacks_a_column_names_it_and_offers_a_ridge():
    data = {"d": [-1, 1, 0, 0, 0, 0, 0, 0], "k": [*"nnnnyyny"]}
    seed = next(s for s in range(99) if {0, 1} <= set(shuffled(8, s)[::2]))
    with pytest.raises(SingularMatrixError, match="fold 1, .* zeros.*\nPass ridge=...$") as caught:
        cross_validate("k ~ d", data, folds=2, seed=seed)
    assert caught.value.dependent == {"d": ()}
    assert 0 < cross_validate("k ~ d", data, folds=2, seed=seed, ridge=1) < 1


def test_a_class_of_one_row_is_missed_and_is_no_error():
    assert cross_validate("k ~ x", {"x": [1, 2, 3, 4], "k": [*"nynn"]}, folds=4, ridge=9) == 1 / 4


@given(vectors(4, st.integers(1, 9)), st.integers(2, 4), st.integers(0, 9))
def test_counts_are_dealt_into_folds_as_if_their_rows_were_written_out(counts, folds, seed):
    table = {"x": [0, 0, 1, 1], "k": [*"nyny"]}
    written = {
        name: [value for value, c in zip(column, counts) for _ in range(c)]
        for name, column in table.items()
    }
    options = {"folds": folds, "seed": seed, "ridge": 1}
    counted = cross_validate("k ~ x", {**table, "n": counts}, weights="n", **options)
    assert counted == digits(14, cross_validate("k ~ x", written, **options))


def test_weights_weigh_the_share_that_is_wrong():
    # The noes outweigh the yeses whichever row is left out.
    data = {"k": [*"nnnyy"], "w": [1, 1, 1, 0.25, 0.5]}
    assert cross_validate("k ~ 1", data, weights="w", folds=5) == 0.75 / 3.75


def test_counts_too_large_to_deal_out_are_refused():
    with pytest.raises(DataError, match="at most 5,000,000 cases"):
        cross_validate("k ~ 1", {"k": [*"ny"], "w": [10**12, 5]}, weights="w")


@pytest.mark.slow
@given(vectors(4, st.integers(2, 4)))
def test_starting_from_the_whole_fit_changes_no_class_even_in_a_tie(counts):
    rows = [row for row, c in zip(["0n", "0y", "1n", "1y"], counts) for _ in range(c)]
    data = {"a": [int(x) for x, _ in rows], "y": [y for _, y in rows], "b": [1] * len(rows)}
    wrong = [label != guess for label, guess, _ in by_hand("y ~ a", data, len(rows), 0)]
    assert cross_validate("y ~ a", data, folds=len(rows)) == sum(wrong) / len(rows)
