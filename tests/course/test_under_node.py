"""Every lesson and every solution, on the site's own Pyodide and packages."""

import json
import re
from pathlib import Path

import pytest

from examples.exercises.bugs import LEVELS
from tests.lessons import LESSONS, code
from tests.runtimes.programs import require, run

from .expected import SOLUTIONS, plots_in, printed_by

RUN_NOTEBOOKS = """
import builtins, contextlib, io, json, pathlib

for notebook in pathlib.Path().glob("*.ipynb"):
    names, plots = {"__name__": "__main__"}, []
    builtins.display = plots.append
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]), names)
    print(json.dumps([notebook.stem, [printed.getvalue(), [p._repr_svg_() for p in plots]]]))
"""


def on_pyodide(site, folder, python):
    require("node")
    return run("node", Path(__file__).with_name("pyodide.mjs"), site, folder, python, cwd=site)


def without_seconds(printed, lesson):
    """A lesson that times itself has two columns of seconds, before its last column."""
    return re.sub(r"( +\d+\.\d\d){2}(?= +\de)", "", printed) if "time." in code(lesson) else printed


@pytest.fixture(scope="module")
def outputs(site):
    lines = on_pyodide(site, site / "jupyter/files/lessons", RUN_NOTEBOOKS).splitlines()
    return dict(map(json.loads, lines))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_draws_its_plots_and_prints_what_it_does_on_cpython(outputs, lesson):
    printed, plots = outputs[lesson]
    assert [plot.startswith("<svg") for plot in plots] == [True] * plots_in(lesson)
    assert without_seconds(printed, lesson) == without_seconds(printed_by(lesson), lesson)


@pytest.mark.parametrize("level", LEVELS)
def test_a_solution_catches_every_bug_of_its_level(site, level):
    python = f"from examples.exercises.notebook import grade; grade('{level}.py')"
    printed = on_pyodide(site, SOLUTIONS, python)
    assert f"Score: {len(LEVELS[level])} of {len(LEVELS[level])} bugs" in printed
