"""Descend runs on the page's points, and says truly whether it has reached the best line."""

import math

import pytest

import tinyreg

from .asking import POINTS, PRESETS, ask

X, Y = zip(*POINTS)


def arrived(found):
    return found["frames"][-1]["distance"] == 0


def test_descent_takes_the_librarys_steps():
    frames = ask("descend", start=[-1, 3])["frames"]
    steps = len(frames) - 1
    model = tinyreg.gradient_descent(X, Y, learning_rate=0.1, steps=steps, start=[-1, 3])
    assert frames[-1]["theta"] == pytest.approx(model.theta)
    assert [frame["loss"] for frame in frames] == pytest.approx(model.losses)


@pytest.mark.parametrize(
    ("standardised", "theta"), [(False, [1, 0.5]), (True, [2, 0.5 * math.sqrt(2 / 3)])]
)
def test_it_stops_at_the_first_step_that_is_near_the_best_line_in_the_users_x(standardised, theta):
    found = ask("descend", standardised=standardised)
    assert found["best"]["theta"] == pytest.approx(theta)
    assert [*found["best"]["line"], found["best"]["loss"]] == pytest.approx([1, 0.5, 0.5])
    *earlier, last = (frame["line"] for frame in found["frames"])
    assert last == [1, 0.5] and last not in earlier


@pytest.mark.parametrize("standardised", [False, True])
@pytest.mark.parametrize(
    "points",
    [PRESETS["Iris"]["points"], [[2, 2], [3, 4], [4, 5], [5, 8]], [[0, 0], [8, 0.5]]],
    ids=["iris", "slow", "a slope of 0.0625, which is halfway between two roundings"],
)
@pytest.mark.parametrize("start", [[0, 0], [0, 3]])
def test_descent_is_off_exactly_while_the_digits_differ(points, start, standardised):
    found = ask("descend", points=points, rate=0.025, start=start, standardised=standardised)
    goal, *lines = (
        [float(f"{value:.3f}") for value in each["line"]]
        for each in [found["best"], *found["frames"]]
    )
    assert [line == goal for line in lines] == [f["distance"] == 0 for f in found["frames"]]
    assert arrived(found) or "needs about" in found["note"]


def test_the_start_is_the_same_line_whether_or_not_x_is_standardised():
    plain, standardised = (
        ask("descend", start=[5, -2], standardised=choice)["frames"][0] for choice in (False, True)
    )
    assert plain["line"] == standardised["line"] == [5, -2]
    assert standardised["theta"] == pytest.approx([5 - 2 * 2, -2 * math.sqrt(2 / 3)])


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_arrives_at_the_pages_first_rate(name):
    assert arrived(ask("descend", points=PRESETS[name]["points"], rate=0.025))


def test_standardising_saves_steps_and_a_rate_of_a_half_then_takes_one():
    def steps(**options):
        return len(ask("descend", points=PRESETS["Noisy"]["points"], **options)["frames"]) - 1

    assert steps(rate=0.025) > 4 * steps(rate=0.025, standardised=True)
    assert steps(rate=0.5, standardised=True) == 1


def test_a_slow_descent_says_how_far_off_it_still_is():
    found = ask("descend", rate=0.0001)
    last = found["frames"][-1]
    assert not arrived(found) and len(found["frames"]) == 2001
    assert last["distance"] == pytest.approx(math.dist(last["theta"], [1, 0.5]), abs=0.001)


@pytest.mark.parametrize(
    ("points", "rate", "standardised"),
    [
        ([[3, 2], [4, 4], [5, 5], [6, 8]], 0.025, False),
        ([[3, 2], [4, 4], [5, 5], [6, 8]], 0.0445, False),  # just stable, so θ zigzags
        (POINTS, 0.999, True),
    ],
)
def test_a_slow_descent_says_how_many_steps_it_needs(points, rate, standardised, monkeypatch):
    note = ask("descend", points=points, rate=rate, standardised=standardised)["note"]
    monkeypatch.setattr("examples.playground.views.descend.MAX_STEPS", 10_000)
    found = ask("descend", points=points, rate=rate, standardised=standardised)
    assert arrived(found) and f"about {len(found['frames']) - 1:,} steps" in note
    assert ("Standardise" in note) != standardised


def test_a_start_on_a_perfect_line_has_arrived():
    found = ask("descend", points=[[1, 2], [2, 4]], start=[0, 2])
    assert arrived(found) and [frame["loss"] for frame in found["frames"]] == [0]


@pytest.mark.parametrize("standardised", [False, True])
@pytest.mark.parametrize(
    ("points", "words"),
    [([], "no points"), ([[1, 2]], "one point"), ([[0.1, 2], [0.1, 3], [0.1, 5]], "same x")],
)
def test_points_with_no_single_best_line_are_explained(points, words, standardised):
    found = ask("descend", points=points, standardised=standardised)
    assert list(found) == ["problem"] and words in found["problem"]["text"]


@pytest.mark.parametrize("standardised", [False, True])
def test_descent_diverges_past_the_marked_rate_and_not_before(standardised):
    limit = ask("descend", standardised=standardised)["stableRate"]
    below, above = (
        ask("descend", rate=share * limit, standardised=standardised) for share in (0.99, 1.01)
    )
    assert arrived(below) and "note" not in below
    assert above["frames"][-1]["loss"] > above["frames"][0]["loss"]
    assert "diverges" in above["note"] and "1.02 times" in above["note"]


def test_a_rate_that_is_just_past_the_limit_looks_so():
    """For x = 1, 2, 3, 4, the larger eigenvalue of XᵀX/n is (17 + √269)/4, which is 1/0.119759."""
    found = ask("descend", points=PRESETS["y = 2x"]["points"], rate=0.12)
    assert "0.12 is past the largest stable rate, about 0.1198." in found["note"]
    assert "about 1.004 times" in found["note"] and found["limitDigits"] == 4


def test_a_wild_rate_stops_before_it_overflows():
    found = ask("descend", rate=1000)
    assert "problem" not in found and len(found["frames"]) < 5


def test_the_loss_is_level_along_each_contour():
    for ring in ask("descend")["contours"]:
        losses = [tinyreg.mean_squared_error(Y, [a + b * x for x in X]) for a, b in ring]
        assert min(losses) == pytest.approx(max(losses))


def test_the_contours_hold_the_start_and_stay_put_for_one_that_is_inside_them():
    axes = ask("descend")["thetaAxes"]
    assert ask("descend", start=[axes[0]["low"] + 0.01, 0])["thetaAxes"] == axes
    assert ask("descend", start=[50, 0])["thetaAxes"][0]["high"] == pytest.approx(50)
