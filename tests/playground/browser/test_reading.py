"""Whatever the page says can be read whole, at any width, and what is rounded looks so."""

import pytest

from ..asking import PRESETS, REQUESTS, ask
from .driving import numbers_in

SIZES = [(360, 740), (1024, 768), (1920, 1080)]
AWKWARD = "3 7 2; 5 1 8; 4 9 6"
HILBERT = "; ".join(" ".join(f"1/{i + j + 1}" for j in range(6)) for i in range(6))
# Does this element stick out of the view, or of a box that would clip it, with no word of that?
IS_CUT_OFF = """{
    const { left, right } = it.getBoundingClientRect();
    const box = (it.closest(".window, .card") ?? it.closest("section")).getBoundingClientRect();
    const isSaid = it.closest(".scrolls")?.querySelector(".advice:not([hidden])");
    return right > left && (left < box.left - 1 || right > box.right + 1) && !isSaid;
}"""


def assert_nothing_is_cut_off(view):
    view.settle()
    view.page.painted()
    assert not any(
        view.page.all(f"{view.selector} :is(td, span, button, output, textarea)", IS_CUT_OFF)
    )
    assert view.page.one("html", "it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_answer_is_cut_off(visit, served, size):
    page = visit(served, size)
    for name in REQUESTS:
        assert_nothing_is_cut_off(page.open(name))

    fit = page.open("fit")
    for degree in (5, 8):
        fit.fill("degree", degree)
        assert_nothing_is_cut_off(fit)
        assert fit.count(".term") == degree + 1

    invert = page.open("invert")
    for matrix, scrolls in [(AWKWARD, 0), (HILBERT, 1)]:
        invert.fill("matrix", matrix)
        invert.settle()
        invert.type("step", "End")
        assert_nothing_is_cut_off(invert)
        if size[0] == 360 or not scrolls:
            assert invert.count(".advice:not([hidden])") == invert.count(".more-right") == scrolls


def test_on_a_phone_the_message_stands_below_the_chart(visit, served):
    page = visit(served, SIZES[0])
    view = page.open("descend")
    view.fill("rate", -1)
    assert "diverges" in view.text("message")
    chart, message = (page.box(view.part(name)) for name in ("valley", "message"))
    assert chart["bottom"] < message["top"] and message["bottom"] - chart["top"] < 740


@pytest.mark.parametrize("matrix", [AWKWARD, HILBERT], ids=["awkward", "hilbert"])
def test_on_a_phone_no_step_of_elimination_moves_the_controls(visit, served, matrix):
    page = visit(served, SIZES[0])
    view = page.open("invert")
    view.fill("matrix", matrix)
    view.settle()
    places = set()
    for step in range(int(page.one(view.part("step"), "it.max")) + 1):
        view.fill("step", step)
        page.painted()
        places.add(str([page.box(view.part(name)) for name in ("back", "next", "step")]))
        assert matrix == HILBERT or view.count(".advice:not([hidden])") == 0
    assert step > 8 and len(places) == 1


def test_the_hints_for_the_keys_move_no_control(visit, served):
    page = visit(served, SIZES[0])
    view = page.open("descend")
    view.settle()
    top = "it.getBoundingClientRect().top + scrollY"
    before = page.one(view.part("player"), top)
    for chart in ("chart", "valley"):
        view.type(chart, "Up")
        assert page.one(view.part("player"), top) == before


@pytest.mark.parametrize("name", PRESETS)
def test_the_printed_equation_gives_the_curve(page, name):
    fit = page.open("fit")
    fit.press(name)
    across = PRESETS[name]["axes"][0]
    for degree in (1, 3) if name == "y = 2x" else (1, 5, 8):
        fit.fill("degree", degree)
        theta = fit.numbers("theta")
        assert numbers_in(fit.text("equation")) == [float(value) for value in theta if value]
        span = [across["low"], across["high"]]
        for x, y in ask("fit", points=PRESETS[name]["points"], degree=degree, span=span)["curve"]:
            assert sum(c * x**k for k, c in enumerate(theta)) == pytest.approx(y, abs=0.005)


def test_whole_numbers_are_in_full_and_rounded_ones_look_so(page):
    fit = page.open("fit")
    fit.press("An outlier")
    fit.fill("degree", 8)
    sums = [str(sum(x ** (i + j) for x in range(1, 10))) for i in range(9) for j in range(9)]
    assert fit.cells("gram") == sums and "2025" in sums
    assert fit.text("gram").startswith("XᵀX =") and fit.text("inverse").startswith("(XᵀX)⁻¹ ≈")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2025, "v = 2025"),
        (0.1 + 0.2, "v = 0.3"),
        (3e-17, "v = 0"),
        (2.00004, "v ≈ 2.000"),
        (-20254.37, "v ≈ −20254.4"),
        (999.96001, "v ≈ 1000.0"),
        (1234567.8, "v ≈ 1.235e6"),
        (1e20, "v ≈ 1.000e20"),
        (0.00012345678, "v ≈ 1.235e−4"),
    ],
)
def test_how_a_number_is_written(page, value, text):
    script = "import('/notation.js').then(({ named }) => arguments[1](named('v', arguments[0])))"
    assert page.driver.execute_async_script(script, value).replace("\u00a0", " ") == text
