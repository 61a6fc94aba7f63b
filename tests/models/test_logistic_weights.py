"""Whole weights are counts. Other weights give the same coefficients, but no standard errors."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits, near
from tinyreg import TinyregError, compare, cross_validate, fit, logistic_regression
from tinyreg.cli import main
from tinyreg.io import load, save
from tinyreg.testing import vectors

ROWS = {"x": [1, 1, 2, 2, 3, 3], "k": [*"nynyny"]}
SURVEY = {**ROWS, "w": [1200.5, 800.2, 1000.1, 1000.7, 800.3, 1200.9]}


def test_survey_weights_give_no_summary_and_no_test_even_after_saving(tmp_path):
    model, flat = (fit(formula, SURVEY, weights="w") for formula in ("k ~ x", "k ~ 1"))
    assert any("not counts" in note for note in model.notes)
    save(model, tmp_path / "model.json")
    for ask in model.summary, load(tmp_path / "model.json").summary, lambda: compare(flat, model):
        with pytest.raises(TinyregError, match="need other standard errors") as caught:
            ask()
        assert "round" not in str(caught.value)


def test_the_command_line_prints_their_estimates_alone(tmp_path, capsys):
    lines = ["x,k,w", *(f"{x},{k},{w}" for x, k, w in zip(*SURVEY.values()))]
    (tmp_path / "survey.csv").write_text("\n".join(lines), encoding="utf-8")
    assert main(["fit", str(tmp_path / "survey.csv"), "k ~ x", "--weights", "w"]) == 0
    output = capsys.readouterr().out
    assert "estimate" in output and "std error" not in output and "not counts" in output


def test_a_fold_holds_out_whole_rows():
    # Without any one row, the row beside it pulls the fit towards the other class.
    assert cross_validate("k ~ x", SURVEY, weights="w", folds=6, ridge=1) == digits(15, 1)


def test_whole_weights_get_a_note_and_the_summary_counts_rows_and_cases():
    model = fit("k ~ x", {**ROWS, "w": [3, 1, 2, 2, 1, 3]}, weights="w")
    assert "Took the weights as counts of 12 cases in all." in model.notes
    assert model.summary().rows == 12 and "Rows: 6, cases: 12\n" in str(model.summary())
    assert "Rows: 6\n" in str(fit("k ~ x", ROWS).summary())


@pytest.mark.parametrize(
    ("weight", "counts"), [(3 + 1e-10, True), (3 + 1e-8, False), (1e-12, False)]
)
def test_a_count_may_be_off_by_rounding_alone(weight, counts):
    model = fit("k ~ x", {**ROWS, "w": [weight, 1, 2, 2, 1, 3]}, weights="w")
    assert any("as counts" in note for note in model.notes) == counts


SCALES = st.sampled_from([2**-50, 0.1, 3, 1001])
fractional = st.integers(0, 9).map(lambda whole: whole + 0.37)


@given(vectors(6, st.integers(1, 9)), SCALES)
def test_scaling_the_weights_changes_no_coefficient(weights, factor):
    before = logistic_regression(*ROWS.values(), weights=weights)
    after = logistic_regression(*ROWS.values(), weights=[factor * w for w in weights])
    assert list(after.theta[1]) == near(before.theta[1], 1e-13)


@given(vectors(18, fractional), SCALES, st.integers(0, 9))
def test_scaling_fractional_weights_changes_no_cross_validated_error(weights, factor, seed):
    rows = {name: column * 3 for name, column in ROWS.items()}
    weights = [w + (i / 100) ** 0.5 for i, w in enumerate(weights)]  # no two classes tie
    before, after = (
        cross_validate("k ~ x", {**rows, "w": each}, weights="w", folds=9, seed=seed)
        for each in (weights, [factor * w for w in weights])
    )
    assert after == digits(14, before)
