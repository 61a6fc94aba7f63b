"""A slow or stopped server, or a learner's broken textbook, never blanks the page."""

import pytest

from examples.exercises.progress import first_failure

from ..asking import REQUESTS, playground
from ..learners import rewrite
from .driving import until

# Holds back the next answer to a view, until release() is called.
HOLD = """
    const real = fetch;
    const held = new Promise((resolve) => (window.release = resolve));
    window.fetch = (address, options) => {
        const isForAView = options.body && JSON.parse(options.body).ask !== "source";
        if (!isForAView) return real(address, options);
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
        until(lambda: page.all("[aria-busy=true]", "1") or "stopped" in page.text("section"))
        assert page.open("invert").text("words") == "Start with [A | I]."
        assert "mistake shown above" in page.open("fit").text("message")
        assert "did not finish" in page.text("#verdict")
        assert page.text(".fault") == "while True: pass"

        edit("return [1, 2]")
        fit.wait_for("equation", "y = 1 + 2x")
        until(lambda: "return [1, 2]" in page.text("#source"))


def test_each_save_gets_the_build_tracks_verdict(visit, mine):
    def facts():
        return dict(page.all("#verdict dt", "[it.textContent, it.nextSibling.textContent]"))

    rewrite(mine, "ridge.py", "ridge_regression", "penalty = -penalty")
    with playground("--textbook", mine) as (_, address):
        page = visit(address, size=(360, 740))
        fit = page.open("fit")
        verdict = first_failure(mine)
        assert until(facts) == {
            "where": f"ridge_regression, ridge.py, line {verdict.line}",
            **{name: getattr(verdict, name) for name in ("call", "got", "expected")},
        }
        assert page.all("#verdict p", "it.textContent")[0].startswith("Hint: ")
        assert page.one(".fault", "it.dataset.number") == str(verdict.line)
        assert fit.text("message") == "" and page.one("html", "it.scrollWidth <= it.clientWidth")

        rewrite(mine, "least_squares.py", "loss", "return '<b>1</b>'")
        fit.wait_for("message", "mistake shown above")
        until(lambda: facts().get("got") == "'<b>1</b>'")

        # No example has 13 rows, so this crash has no verdict to take its place.
        rewrite(mine, "ridge.py", "ridge_regression", "pass")
        rewrite(mine, "least_squares.py", "loss", "1 / (len(r) - 13)")
        fit.wait_for("message", "loss raised ZeroDivisionError")
        until(lambda: page.text("#verdict") == "")
        assert "may be in another function" in fit.text("message")
        assert page.text(".fault") == "1 / (len(r) - 13)"
