"""Every view shows the library's numbers, whether the page is served or exported."""

import re
import statistics
from itertools import chain

import pytest

import tinyreg
from examples.playground.answers import answer
from examples.playground.data import iris
from examples.playground.views.descend import X_VALUES, Y_VALUES

from .driving import View

SETUP = answer({"ask": "setup"})
PRESETS = {preset["name"]: preset for preset in SETUP["fit"]["presets"]}
LINE_AXES = PRESETS["y = 2x"]["axes"]


def as_shown(values):
    """The page rounds to four significant digits."""
    return pytest.approx(list(values), rel=5e-4, abs=1e-9)


def library_fit(points, degree=1):
    x, y = zip(*points)
    model = tinyreg.normal_equation(tinyreg.polynomial_features(x, degree), y)
    return as_shown([model.intercept, *model.coefficients])


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text.replace("- ", "-"))]


def selected(fit):
    return numbers_in(fit.text("selection"))[1:]


def standardised(values):
    mean, spread = statistics.mean(values), statistics.pstdev(values)
    return [(value - mean) / spread for value in values]


def test_fit_follows_the_presets_and_the_mouse(page):
    fit = View(page, "fit")
    assert "(X.T @ X).inverse() @ (X.T @ y)" in page.inner_text("#source")
    for name, preset in PRESETS.items():
        fit.press(name)
        assert fit.numbers(".theta") == library_fit(preset["points"], preset["degree"])

    fit.press("y = 2x")
    assert fit.text("equation") == "y = 2x"
    assert fit.numbers(".gram") == [4, 10, 10, 30]
    assert fit.numbers(".inverse") == as_shown([1.5, -0.5, -0.5, 0.2])

    page.mouse.move(*fit.pixel("chart", LINE_AXES, (4, 8)))
    page.mouse.down()
    page.mouse.move(*fit.pixel("chart", LINE_AXES, (4.5, 2)), steps=20)
    page.mouse.up()
    points = [(1, 2), (2, 4), (3, 6), selected(fit)]
    assert points[-1] == pytest.approx([4.5, 2], abs=0.05)
    assert fit.numbers(".theta") == library_fit(points)

    page.mouse.click(*fit.pixel("chart", LINE_AXES, (0.5, 9)))
    points.append(selected(fit))
    fit.part("degree").fill("2")
    assert fit.numbers(".theta") == library_fit(points, degree=2)
    assert fit.count(".residual-square") == 5

    page.mouse.dblclick(*fit.pixel("chart", LINE_AXES, (1, 2)))
    assert fit.numbers(".theta") == library_fit(points[1:], degree=2)


def test_fit_works_by_keyboard_and_explains_too_few_points(page):
    fit = View(page, "fit")
    fit.press("Clear")
    assert "no points" in fit.text("message")
    chart = fit.part("chart")
    chart.press("Enter")
    assert "one point" in fit.text("message")
    first = selected(fit)
    for key in ("Enter", "Shift+ArrowUp"):
        chart.press(key)
    assert "same x" in fit.text("message")
    chart.press("Shift+ArrowRight")
    assert fit.text("message") == ""
    assert fit.numbers(".theta") == library_fit([first, selected(fit)])
    fit.part("degree").press("End")
    assert "lower the degree to 1" in fit.text("message")
    chart.press("Space")
    assert selected(fit) == first
    chart.press("Delete")
    assert fit.count(".point") == 1


def test_descend(page):
    def expected(x, steps, start):
        rate = float(view.text("rateShown"))
        model = tinyreg.gradient_descent(x, Y_VALUES, learning_rate=rate, steps=steps, start=start)
        return as_shown([*model.theta, steps, model.losses[-1]])

    def shown():
        return numbers_in(f"{view.text('equation')} {view.text('loss')}")

    view = View(page, "descend")
    view.press("Step", times=3)
    assert shown() == expected(X_VALUES, 3, start=[-1, 3.5])

    page.mouse.click(*view.pixel("valley", SETUP["descend"]["plain"]["thetaAxes"], (5, -2)))
    start = shown()[:2]
    assert start == pytest.approx([5, -2], abs=0.05)
    view.press("Play")
    view.wait_for("loss", "step 150")
    assert shown() == expected(X_VALUES, 150, start)

    view.press("Reset")
    view.part("rate").fill("-0.5")
    assert "diverges" in view.text("message")
    view.part("standardised").check()
    assert (view.text("message"), view.text("limit")) == ("", "stable below 1")
    view.press("Step", times=2)
    assert shown() == expected(standardised(X_VALUES), 2, start)

    view.press("Play")
    view.press("Pause")
    paused = shown()
    page.wait_for_timeout(500)
    assert shown() == paused


def test_invert(page):
    view = View(page, "invert")
    view.part("matrix").fill("0 2\n3 1/2")
    view.settle()
    view.press("Next", times=2)
    assert view.text("words") == "Divide row 1 by 3."
    assert (view.count("td.pivot"), view.count("td.changed")) == (1, 4)
    view.press("Back")
    assert view.numbers(".board") == [3, 0.5, 0, 1, 0, 2, 1, 0]
    view.part("step").press("End")
    entries = view.numbers(".board")
    inverse = tinyreg.Matrix([[0, 2], [3, 0.5]]).exact().inverse()
    assert tinyreg.Matrix([entries[2:4], entries[6:]]) == inverse

    view.press("Singular")
    view.part("step").press("End")
    assert "column 3" in view.text("words") and view.count(".zero") == 1

    view.part("matrix").fill("<b>1</b>")
    assert "'<b>1</b>' cannot be an entry" in view.text("message")
    assert view.count(".message b") == 0


def test_classify(page):
    view = View(page, "classify")
    assert view.text("loss") == "step 0 · 0 of 150 right · loss 1.099"
    view.part("across").select_option("sepal_length")
    view.press("Play")
    view.wait_for("loss", "step 200")

    X = list(zip(*(standardised(iris()[name]) for name in ("sepal_length", "petal_width"))))
    species = iris()["species"]
    model = tinyreg.softmax_regression(X, species, learning_rate=1, steps=200, penalty=0)
    right = round(150 * tinyreg.accuracy(species, model.predict(X)))
    assert view.numbers(".weights") == as_shown(chain(*model.theta))
    assert numbers_in(view.text("loss")) == as_shown([200, right, 150, model.losses[-1]])
    assert view.count(".flower.wrong") == 150 - right


def test_on_a_dark_phone_every_view_fits_and_a_finger_moves_points(visit, served):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(served, color_scheme="dark", **phone)
    for name in ("descend", "invert", "classify", "fit"):
        view = View(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"

    view.press("y = 2x")
    screen = page.context.new_cdp_session(page)
    for kind, y in [("touchStart", 8), ("touchMove", 9), ("touchMove", 10), ("touchMove", 3)]:
        finger = dict(zip("xy", view.pixel("chart", LINE_AXES, (4, y))))
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    view.wait_for("selection", re.compile(r"Point 4 is at .*, (3|2\.9)"))
    assert page.evaluate("scrollY") == 0

    page.touchscreen.tap(*view.pixel("chart", LINE_AXES, (1, 9)))
    view.wait_for("selection", "Point 5")
    view.press("Remove point")
    assert view.count(".point") == 4
