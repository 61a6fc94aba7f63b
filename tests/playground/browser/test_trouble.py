"""A slow or stopped server, or a learner's broken textbook, never blanks the page."""

import pytest

from ..asking import REQUESTS, playground
from ..learners import rewrite
from .driving import until

# Holds back the next answer to a view, until release() is called.
HOLD = """
    const real = fetch;
    const held = new Promise((resolve) => (window.release = resolve));
    window.fetch = (address, options) => {
        if (JSON.parse(options.body).ask === "source") return real(address, options);
        window.fetch = real;
        return held.then(() => real(address, options));
    };
"""
# The text of each element that has a digit of its own, and is in sight at full strength.
BRIGHT_NUMBERS = """{
    const hasDigit = [...it.childNodes].some((node) => node.data?.match(/\\d/));
    let opacity = it.getClientRects().length ? 1 : 0;
    for (let at = it; at; at = at.parentElement) opacity *= getComputedStyle(at).opacity;
    return hasDigit && opacity > 0.5 ? it.textContent : null;
}"""
# What the user gave, and words that no answer changes.
NOT_ANSWERS = "button, textarea, label > output:not([data-part=stepShown]), .card > .hint, text"


def test_a_late_answer_never_replaces_a_newer_one(page):
    fit = page.open("fit")
    fit.settle()
    page.run(HOLD)
    for name in ("Iris", "A curve", "y = 2x"):
        fit.button(name).click()
    page.run("release()")
    assert fit.text("equation") == "y = 2x"


@pytest.mark.parametrize("name", REQUESTS)
def test_every_stale_number_is_dim_until_the_answer_comes(page, name):
    def bright():
        return list(filter(None, page.all(f"{view.selector} :not({NOT_ANSWERS})", BRIGHT_NUMBERS)))

    view = page.open(name)
    view.settle()
    before = bright()
    page.run(HOLD + "dispatchEvent(new Event('hashchange'))")  # which asks again
    until(lambda: bright() == [])
    page.run("release()")
    view.settle()
    assert bright() == before != []


def test_a_stopped_server_is_explained_and_a_restarted_one_is_found(visit):
    with playground() as (_, address):
        page = visit(address)
        fit = page.open("fit")
        fit.settle()
    fit.wait_for("message", "The server has stopped")
    assert fit.count(".point") == 13
    for name in REQUESTS:
        view = page.open(name)
        assert "The server has stopped" in view.text("message")
    with playground("--port", address.rpartition(":")[2]):
        view.wait_for("loss", "step 0")
        assert view.text("message") == ""


def test_the_page_follows_a_learners_edits(visit, mine):
    def edit(statement):
        return rewrite(mine, "least_squares.py", "normal_equation", statement)

    line = edit("raise NotImplementedError  # <b>soon</b>")
    with playground("--textbook", mine) as (_, address):
        page = visit(address)
        fit = page.open("fit")
        fit.press("An outlier")
        assert f"line {line}: normal_equation is not written yet" in fit.text("message")
        assert page.text(".fault") == "raise NotImplementedError # <b>soon</b>"
        assert fit.numbers("gram") == [9, 45, 45, 285]

        edit("while True: pass")
        until(lambda: page.all("[aria-busy=true]", "1") or "endless" in page.text("section"))
        assert page.open("invert").text("words") == "Start with [A | I]."
        assert "endless loop" in page.open("fit").text("message")

        edit("return [1, 2]")
        fit.wait_for("equation", "y = 1 + 2x")
        until(lambda: "return [1, 2]" in page.text("#source"))
