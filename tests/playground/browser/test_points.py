"""One set of points: worked by mouse, finger and keys, shared by three views, and kept."""

from functools import partial

import pytest

from ..asking import PRESETS
from .driving import numbers_in, until
from .expected import library_fit

AXES = PRESETS["y = 2x"]["axes"]


@pytest.fixture
def fit(page):
    view = page.open("fit")
    view.press("y = 2x")
    return view


def test_the_mouse_moves_adds_and_removes_points(page, fit):
    page.drag(*(fit.pixel(AXES, point) for point in [(4, 8), (4, 5), (4.5, 2)]))
    page.click(fit.pixel(AXES, (0.5, 9)))
    points = [(1, 2), (2, 4), (3, 6), (4.5, 2), (0.5, 9)]
    fit.fill("degree", 2)
    assert fit.numbers("theta") == library_fit(points, degree=2)

    # A busy machine can stretch a double click into two single ones, which only select.
    first = fit.pixel(AXES, (1, 2))
    until(lambda: page.click(first, times=2) or fit.count(".point") != 5)
    assert fit.numbers("theta") == library_fit(points[1:], degree=2)


def test_a_click_that_slips_only_selects_and_a_drag_keeps_its_offset(page, fit):
    x, y = fit.pixel(AXES, (2, 4))
    page.drag((x, y + 9), (x + 1, y + 10))
    assert fit.selected() == [2, 4] and fit.text("equation") == "y = 2x"
    _, higher = fit.pixel(AXES, (2, 7))
    page.drag((x, y + 9), (x, higher + 9))
    assert fit.selected() == [2, 7]


def test_points_snap_to_a_grid_so_two_that_look_level_are(page, fit):
    fit.press("Clear")
    for nudge, y in [(1, 2), (2, 8)]:
        across, up = fit.pixel(AXES, (2, y))
        page.click((across + nudge, up))
        assert fit.selected() == [2, y]
    assert "there is only 1" in fit.text("message")
    fit.fill("degree", 3)
    assert "Degree 3 needs 4" in fit.text("message")
    assert "same x" in page.open("descend").text("message")


def test_the_keys_do_all_that_the_mouse_does(fit):
    fit.press("Clear")
    assert "no points" in fit.text("message")
    fit.type("chart", "Enter", "Shift+Up", "Right", "Enter")
    assert fit.text("selection") == "Point 2 is at (2.5, 5)"
    assert fit.text("equation") == "y = 2x"
    fit.type("chart", "Space")
    assert fit.selected() == [2.75, 5.5]
    fit.type("chart", "Delete")
    assert fit.count(".point") == 1


def test_a_place_that_is_taken_selects_its_point(page, fit):
    x, y = fit.pixel(AXES, (2, 4))
    page.click((x + 14, y))
    assert fit.selected() == [2, 4] and fit.count(".point") == 4
    x, y = fit.pixel(AXES, (1, 8))
    page.click((x + 14, y), times=2)
    assert fit.selected() == [1, 8] and fit.count(".point") == 5
    fit.type("chart", "Enter", "Enter")
    assert fit.selected() == [2.5, 5] and fit.count(".point") == 6


def test_points_in_one_place_show_and_are_counted(page, fit):
    assert fit.count(".repeated") == fit.count("[data-part=repeats]:not([hidden])") == 0
    page.drag(fit.pixel(AXES, (1, 2)), fit.pixel(AXES, (2, 4)))
    assert fit.text("selection") == "Point 1 is at (2, 4), 2 times"
    assert fit.count("[data-part=repeats]:not([hidden])") == 1
    fit.press("Iris")
    flowers = PRESETS["Iris"]["points"]
    assert fit.count(".repeated") == sum(flowers.count(flower) > 1 for flower in flowers) > 0


def test_undo_takes_back_a_preset_and_every_other_change(page, fit):
    def drag():
        page.drag(*(fit.pixel(AXES, (4, y)) for y in (8, 7, 6, 5)))

    page.click(fit.pixel(AXES, (0, 5)))
    buttons = [partial(fit.press, name) for name in ("Remove point", "A curve", "Clear")]
    for change in [*buttons, drag]:
        change()
        assert fit.text("equation") != "y = 3 + 1x"
        fit.press("Undo")
        assert fit.text("equation") == "y = 3 + 1x"
    fit.press("Undo", times=3)  # the point, the fixture's preset, and then nothing
    assert fit.count(".point") == 13 and fit.button("Undo").get_attribute("aria-disabled") == "true"


def test_two_tabs_follow_each_other(page, fit, served):
    older = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        page.driver.get(served)
        page.open("fit").type("chart", "Enter", "Up")
        page.one("#theme").click()
    finally:
        page.driver.close()
        page.driver.switch_to.window(older)
    until(lambda: fit.numbers("theta") == library_fit([*PRESETS["y = 2x"]["points"], (2.5, 5.1)]))
    until(lambda: not page.all(".dark"))
    page.click(fit.pixel(AXES, (0, 5)))
    page.driver.refresh()
    assert page.open("fit").count(".point") == 6


def test_a_finger_moves_and_adds_points_and_the_page_stays_still(page, fit):
    page.resize((360, 740))
    page.drag(*(fit.pixel(AXES, (4, y)) for y in (8, 9, 10, 9)), by="touch")
    until(lambda: fit.selected() == [4, 9])
    assert page.run("return scrollY") == 0
    page.click(fit.pixel(AXES, (1, 9)), by="touch")
    fit.wait_for("selection", "Point 5")
    fit.press("Remove point")
    assert fit.count(".point") == 4


def test_a_point_that_is_added_in_one_view_is_in_them_all(page, fit):
    descend = page.open("descend")
    page.click(descend.pixel(AXES, (0, 5)))
    assert descend.selected() == [0, 5]
    assert "arrived" in descend.text("verdict")
    assert numbers_in(descend.text("best")) == [3, 1, 2]  # the line and the loss
    assert page.open("fit").text("equation") == "y = 3 + 1x"
    overfit = page.open("overfit")
    overfit.fill("degree", 1)
    assert overfit.text("error") == "error on the points = 2"


def test_the_points_and_the_theme_outlive_a_reload(page, fit):
    def theme():
        return page.one("body", "getComputedStyle(it).colorScheme")

    assert theme() == "dark"  # as the system has it
    page.one("#theme").click()
    page.click(fit.pixel(AXES, (0, 5)))
    fit.fill("degree", 2)
    before = fit.text("equation")
    page.driver.refresh()
    assert page.open("fit").text("equation") == before and fit.count(".point") == 5
    assert theme() == "light"


@pytest.mark.parametrize("kept", ["{", "7", '{"preset": "Iris", "points": [[1]], "degree": 1}'])
def test_nonsense_in_the_browsers_storage_is_passed_over(page, fit, kept):
    page.run("localStorage['tinyreg-playground-points'] = arguments[0]", kept)
    page.driver.refresh()
    assert page.open("fit").text("equation").startswith("y ≈ ")
