"""A slow or stopped server, or a learner's broken textbook, never blanks the page."""

import shutil

from examples.playground.export import export

from ..asking import playground
from ..learners import rewrite
from .driving import View, hosting


def test_a_late_answer_never_replaces_a_newer_one(visit, served):
    def hold_the_first_fit(route):
        if route.request.post_data_json["ask"] == "fit" and not held:
            held.append(route)
        else:
            route.continue_()

    held, page = [], visit(served)
    fit = View(page, "fit")
    page.route("**/answer", hold_the_first_fit)
    for name in ("Iris", "A curve", "y = 2x"):
        page.get_by_role("button", name=name).click()
    page.wait_for_timeout(300)  # time for any later request to overtake it
    with page.expect_response(lambda response: response.request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert fit.text("equation") == "y = 2x"


def test_a_stopped_server_is_explained_and_a_restarted_one_is_found(visit):
    with playground() as (_, address):
        page = visit(address)
        fit = View(page, "fit")
    fit.wait_for("message", "The server has stopped")
    assert fit.count(".point") == 9
    for name in ("descend", "invert", "classify"):
        view = View(page, name)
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
        fit = View(page, "fit")
        assert f"line {line}: normal_equation is not written yet" in fit.text("message")
        assert page.inner_text(".fault").strip() == "raise NotImplementedError  # <b>soon</b>"
        assert fit.numbers(".gram") == [9, 45, 45, 285]

        edit("while True: pass")
        page.wait_for_selector("[data-view=fit][aria-busy=true]")
        assert View(page, "invert").text("words") == "Start with [A | I]."
        assert "endless loop" in View(page, "fit").text("message")

        edit("return [1, 2]")
        fit.wait_for("equation", "y = 1 + 2x")
        assert "return [1, 2]" in page.inner_text("#source")


def test_an_export_outlives_an_endless_loop(visit, site, mine, tmp_path):
    rewrite(mine, "least_squares.py", "normal_equation", "while True: pass")
    export(tmp_path / "site", site / "pyodide", mine)
    with hosting(tmp_path / "site") as address:
        page = visit(address)
        page.wait_for_selector("[data-view=fit][aria-busy=true]")
        assert View(page, "invert").text("words") == "Start with [A | I]."
        assert "endless loop" in View(page, "fit").text("message")
        assert View(page, "descend").text("loss").startswith("step 0")


def test_an_export_that_has_lost_pyodide_says_so(visit, site, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide"))
    with hosting(tmp_path / "site") as address:
        status = visit(address).locator("#status")
        status.filter(has_text="Python could not start").wait_for()
        assert "whole site" in status.inner_text()
