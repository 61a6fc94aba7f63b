"""Overfit's errors are right, and its preset shows what the view is for."""

import pytest

import tinyreg

from .asking import PRESETS, ask

NOISY = PRESETS["Noisy"]["points"]


def test_both_errors_agree_with_a_hand_calculation():
    """The lines through two of the three points miss the third by 3, 1.5 and 3."""
    found = ask("overfit")
    assert [found["error"], found["validated"]] == pytest.approx([0.5, 20.25 / 3])
    assert [*found["curve"][0], *found["curve"][-1]] == pytest.approx([0, 1, 4, 3])
    assert found["bestDegree"] == 0  # the means of two miss by 1.5, 1.5 and 0


def test_a_ridge_of_2_halves_the_slope():
    """x is scaled to −1, 0, 1, so the slope is 1 / (2 + ridge)."""
    curve = ask("overfit", ridge=2)["curve"]
    assert [*curve[0], *curve[-1]] == pytest.approx([0, 1.5, 4, 2.5])


@pytest.mark.parametrize("ridge", [0, 0.01])
@pytest.mark.parametrize("degree", [2, 8])
def test_the_presets_errors_are_the_librarys(degree, ridge):
    x, y = zip(*NOISY)
    rows = [[((x_i - 3.5) / 3) ** k for k in range(1, degree + 1)] for x_i in x]

    def predictions(without):
        kept = [i for i in range(len(y)) if i != without]
        model = tinyreg.normal_equation([rows[i] for i in kept], [y[i] for i in kept], ridge=ridge)
        return model.predict(rows)

    unseen = [predictions(without=i)[i] for i in range(len(y))]
    found = ask("overfit", points=NOISY, degree=degree, ridge=ridge)
    assert found["error"] == pytest.approx(tinyreg.mean_squared_error(y, predictions(None)))
    assert found["validated"] == pytest.approx(tinyreg.mean_squared_error(y, unseen))


def test_the_preset_overfits_plainly_and_a_ridge_cures_it():
    right, wild, tamed = (
        ask("overfit", points=NOISY, degree=degree, ridge=ridge)
        for degree, ridge in [(2, 0), (8, 0), (8, 0.1)]
    )
    assert wild["error"] < right["error"] / 2 and wild["validated"] > 100 * right["validated"]
    assert wild["bestDegree"] == 2 and tamed["validated"] < 1.2 * right["validated"]


def test_each_faint_curve_fits_a_resample_and_those_with_one_x_are_left_out():
    """A resample holds all three points, or two, or one, through which no line is best."""
    found = ask("overfit")
    lines = {(curve[0][1], curve[-1][1]) for curve in found["resampled"]}
    assert lines == {(1, 3), (-1, 7), (0.5, 2.5), (5, 1)}
    assert len(found["resampled"]) < found["resamples"]


def test_many_points_are_left_out_in_five_groups():
    assert ask("overfit", points=PRESETS["Iris"]["points"])["folds"] == 5


def test_a_curve_through_every_point_is_drawn_but_cannot_be_validated():
    found = ask("overfit", degree=2)
    assert found["error"] == pytest.approx(0) and found["validated"] is None
    assert "cannot settle degree 2" in found["note"]
    assert ask("overfit", degree=2, ridge=0.1)["validated"] > 0


def test_too_few_points_are_explained_and_the_ridge_that_is_offered_works():
    assert "A ridge" in ask("overfit", degree=5)["problem"]["text"]
    assert "problem" not in ask("overfit", degree=5, ridge=0.0001)


@pytest.mark.parametrize(
    ("points", "degree"),
    [(NOISY, 8), (PRESETS["y = 2x"]["points"], 2), ([[1, 2], [1, 3], [2, 2]], 0), ([[1, 2]], 0)],
)
def test_the_view_opens_at_the_highest_degree_that_can_be_cross_validated(points, degree):
    found = ask("overfit", points=points, degree="highest")
    assert found == {"degree": degree, **ask("overfit", points=points, degree=degree)}
    assert "problem" not in found


def test_it_opens_lower_where_floats_cannot_fit_that_degree():
    points = [[0, 1], *([9 + i / 100, i % 3] for i in range(9))]
    assert "floats cannot" in ask("overfit", points=points, degree=8)["problem"]["text"]
    assert "problem" not in ask("overfit", points=points, degree="highest")
