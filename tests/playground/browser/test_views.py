"""Every view shows the right numbers, whether the page is served or exported."""

from itertools import chain

import pytest

import tinyreg
from examples.playground.data import iris
from tinyreg.textbook import standardise

from ..asking import PRESETS, ask
from .driving import numbers_in
from .expected import as_shown, library_fit

NOISY = PRESETS["Noisy"]["points"]


def test_fit(either_page):
    fit = either_page.open("fit")
    assert "(X.T @ X).inverse() @ (X.T @ y)" in either_page.text("#source")
    for name, preset in PRESETS.items():
        fit.press(name)
        assert fit.numbers("theta") == library_fit(preset["points"], preset["degree"])
        assert fit.count(".residual-square") == len(preset["points"])
    fit.press("y = 2x")
    assert fit.text("equation") == "y = 2x"
    assert fit.numbers("gram") == [4, 10, 10, 30]
    assert fit.cells("inverse") == ["1.5", "-0.5", "-0.5", "0.2"]


def test_descend(either_page):
    def theta_after(steps, start):
        x, y = zip(*NOISY)
        model = tinyreg.gradient_descent(x, y, learning_rate=0.025, steps=steps, start=start)
        return pytest.approx(list(model.theta), abs=5e-4)

    def shown(method, part):
        return numbers_in(view.text(method, part))

    view = either_page.open("descend")
    found = ask("descend", points=NOISY, rate=0.025)
    arrived = f"Descent arrived after {len(found['frames']) - 1:,} steps: the equations agree."
    assert view.text("verdict") == arrived
    assert shown("descent", "line") == shown("best", "line") == [2.748, 0.572]

    view.press("Step", times=4)
    assert view.text("verdict").startswith("After 3 steps, the intercept and slope are still")
    assert numbers_in(view.text("verdict")) == [3, 2.5]
    assert shown("descent", "line") == theta_after(3, start=[0, 0])
    view.press("Play")
    view.wait_for("verdict", arrived)

    either_page.click(view.pixel(found["thetaAxes"], (5, -2), "valley"))
    view.press("Reset")
    assert shown("descent", "line") == [5, -2]
    view.press("Step", times=2)
    assert shown("descent", "line") == theta_after(2, start=[5, -2])

    view.fill("rate", -0.3)
    assert "diverges" in view.text("message")
    either_page.one(view.part("standardised")).click()
    assert (view.text("message"), view.text("limit")) == ("", "stable limit = 1")
    assert view.text("verdict") == "Descent arrived after 1 step: the equations agree."
    assert shown("descent", "line") == [2.748, 0.572] != shown("descent", "theta")
    view.press("Reset")
    assert shown("descent", "line") == [5, -2]  # the start has stayed the same line

    view.type("valley", "Right")  # and so does one that is chosen for standardised x
    chosen = shown("descent", "line")
    either_page.one(view.part("standardised")).click()
    assert shown("descent", "line") == chosen != [5, -2]


def test_descends_words_agree_with_its_digits(page):
    view = page.open("descend")
    for name in PRESETS:
        view.press(name)
        assert "arrived" in view.text("verdict")
        assert view.text("descent", "line") == view.text("best", "line")
    view.press("y = 2x")
    view.fill("rate", -0.92)
    assert (view.text("rateShown"), view.text("limit")) == ("0.12", "stable limit ≈ 0.1198")
    view.fill("rate", -2.5)
    assert "still" in view.text("verdict") and "needs about" in view.text("message")
    assert view.text("descent", "line") != view.text("best", "line") == "y ≈ 0.000 + 2.000x"
    assert "straight line" in page.text(f"{view.selector} .prompt")


def test_overfit_opens_at_a_degree_that_the_points_allow(page):
    page.open("fit").press("y = 2x")
    view = page.open("overfit")
    assert (view.text("degreeShown"), view.text("message")) == ("2", "")
    view.fill("degree", 5)
    assert "Degree 5 needs 6" in view.text("message")
    for name, degree in [("Noisy", "8"), ("An outlier", "7"), ("y = 2x", "2")]:
        view.press(name)
        assert (view.text("degreeShown"), view.text("message")) == (degree, "")


def test_overfit(either_page):
    def errors():
        return numbers_in(f"{view.text('error')} {view.text('validated')}")

    def expected(degree, ridge):
        found = ask("overfit", points=NOISY, degree=degree, ridge=ridge)
        return pytest.approx([found["error"], found["validated"]], rel=5e-3)

    view = either_page.open("overfit")
    assert "def cross_validate" in either_page.text("#source")
    assert errors() == expected(8, 0) and "least at degree 2" in view.text("method")
    view.fill("ridge", 7)
    assert view.text("ridgeShown") == "0.1" and errors() == expected(8, 0.1)
    view.fill("degree", 2)
    assert errors() == expected(2, 0.1)
    assert (view.count(".resampled"), view.count(".unseen.marker")) == (30, 9)


def test_invert(either_page):
    view = either_page.open("invert")
    view.fill("matrix", "0 2\n3 1/2")
    view.settle()
    view.press("Next", times=2)
    assert view.text("words") == "Divide row 1 by 3."
    assert (view.count("td.pivot"), view.count("td.changed")) == (1, 4)
    view.press("Back")
    assert view.numbers("rows") == [3, 0.5, 0, 1, 0, 2, 1, 0]
    view.type("step", "End")
    assert view.cells("rows") == ["1", "0", "-1/12", "1/3", "0", "1", "1/2", "0"]

    view.press("Singular")
    view.type("step", "End")
    assert "column 3" in view.text("words") and view.count(".marked") == 1

    view.fill("matrix", "<b>1</b>")
    assert "'<b>1</b>' cannot be an entry" in view.text("message")
    assert view.count(".message b") == 0


def test_classify(either_page):
    view = either_page.open("classify")
    assert view.text("loss") == "step 0 · 0 of 150 right · loss ≈ 1.099"
    view.fill("across", "sepal_length")
    view.press("Play")
    view.wait_for("loss", "step 200")

    X = list(zip(*(standardise(iris()[name]) for name in ("sepal_length", "petal_width"))))
    species = iris()["species"]
    model = tinyreg.softmax_regression(X, species, learning_rate=1, steps=200, penalty=0)
    right = round(150 * tinyreg.accuracy(species, model.predict(X)))
    assert view.numbers("weights") == as_shown(chain(*model.theta))
    assert numbers_in(view.text("loss")) == as_shown([200, right, 150, model.losses[-1]])
    assert view.count(".flower.wrong") == 150 - right


def test_pause_stops_the_play(page):
    view = page.open("descend")
    view.settle()
    paused = page.run(
        "const [button, verdict] = arguments; button.click(); button.click();"
        "return verdict.textContent",
        view.button("Play"),
        page.one(view.part("verdict")),
    )
    page.driver.execute_async_script("setTimeout(arguments[0], 800)")  # after the player's timer
    assert view.text("verdict") == paused and paused.startswith("At the start")
