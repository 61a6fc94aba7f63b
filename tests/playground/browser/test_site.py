"""An exported site starts on a plain web server, follows a new export, and survives trouble."""

import pytest

from examples.playground.export import PYODIDE_FILES, export

from ..learners import rewrite, write
from .driving import until
from .hosting import nginx

LOADED = [name.replace(".mjs", ".mjs.js") for name in PYODIDE_FILES]
FEWEST_TYPES = "types { text/html html; text/css css; text/javascript js; image/svg+xml svg; }"


@pytest.fixture
def export_mine(site, mine, tmp_path):
    """Exports the learner's textbook as it is then, and returns the folder."""
    return lambda: export(tmp_path / "site", site / "pyodide", mine) or tmp_path / "site"


def test_it_needs_no_type_for_mjs_or_wasm(visit, site):
    with nginx(site, FEWEST_TYPES) as address:
        assert visit(address).open("invert").text("words") == "Start with [A | I]."


def test_after_another_export_a_reload_runs_the_new_textbook(visit, mine, export_mine):
    with nginx(export_mine()) as address:
        page = visit(address)
        assert page.open("fit").text("equation") == "y ≈ 2.748 + 0.5725x"
        write(mine, "least_squares.py", "normal_equation", "return [1, 2]")
        export_mine()
        page.driver.refresh()
        assert page.open("fit").text("equation") == "y = 1 + 2x"


def test_the_verdict_takes_the_place_of_a_crash(visit, mine, export_mine):
    write(mine, "matrix.py", "T", "return list(zip(*self.rows))")
    with nginx(export_mine()) as address:
        page = visit(address)
        assert "mistake shown above" in page.open("fit").text("message")
        assert "Matrix.T, matrix.py" in page.text("#verdict")
        assert page.text(".fault") == "return list(zip(*self.rows))"


def test_it_outlives_an_endless_loop(visit, mine, export_mine):
    rewrite(mine, "least_squares.py", "normal_equation", "while True: pass")
    with nginx(export_mine()) as address:
        page = visit(address)
        assert page.open("invert").text("words") == "Start with [A | I]."
        assert "mistake shown above" in page.open("fit").text("message")
        assert "normal_equation, least_squares.py" in page.text("#verdict")
        assert "arrived" in page.open("descend").text("verdict")


@pytest.mark.parametrize("lost", [*LOADED, "worker.js", "runtime.js", "playground.zip"])
def test_a_site_that_has_lost_a_file_names_it(visit, site, lost):
    # The text replaces nginx's HTML page, whose type Firefox would log as an error in our script.
    with nginx(site, directives=f'location ~ /{lost}$ {{ return 404 "lost"; }}') as address:
        page = visit(address)
        until(lambda: "Python could not start" in page.text("#status"))
        assert lost in page.text("#status") and "whole site" in page.text("#status")


@pytest.mark.parametrize("damaged", ["pyodide.asm.wasm", "playground.zip"])
def test_a_site_with_a_damaged_file_does_not_wait_for_ever(visit, site, damaged):
    """Some servers answer with a page of their own, in place of a file that they lack."""
    with nginx(site, directives=f'location ~ /{damaged}$ {{ return 200 "<p>"; }}') as address:
        page = visit(address)
        until(lambda: "Python could not start" in page.text("#status"))
