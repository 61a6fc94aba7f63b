"""Jupytext opens each lesson as a notebook, which runs in Jupyter with its plots inline."""

import pytest

from tests.lessons import FOLDER, LESSONS, cells, code

REASON = 'needs pip install -e ".[notebook]"'
jupytext = pytest.importorskip("jupytext", reason=REASON)
nbclient = pytest.importorskip("nbclient", reason=REASON)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_as_a_notebook_and_shows_each_plot_once(lesson):
    notebook = jupytext.read(FOLDER / f"{lesson}.py")
    kinds = ["markdown" if kind else "code" for kind, _ in cells(lesson)]
    assert [cell.cell_type for cell in notebook.cells] == kinds

    nbclient.execute(notebook, cwd=str(FOLDER), kernel_name="python3", timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    plots = [output for output in outputs if "image/svg+xml" in output.get("data", {})]
    assert len(plots) == code(lesson).count("show(")
    assert {output.get("name") for output in outputs if output not in plots} == {"stdout"}
