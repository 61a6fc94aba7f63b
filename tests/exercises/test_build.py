"""What the build track tells a learner. Each subprocess is costly, so full/ has the rarer cases."""

import ast
import csv
import doctest
import json
from unittest import mock

import pytest

from examples.exercises import build
from examples.exercises.blanks import with_blanks
from examples.exercises.source import ROOT, code_of, find_function
from examples.exercises.stages import STAGES, TEXTBOOK

NAMES = [stage.name for stage in STAGES]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("stage", STAGES, ids=NAMES)
def test_a_blank_keeps_its_docstring_and_loses_its_code(stage):
    real, blank = (
        ast.parse((TEXTBOOK / stage.file).read_bytes()),
        ast.parse(with_blanks(stage.file)),
    )
    for name in stage.functions:
        function = find_function(blank, name)
        assert ast.get_docstring(function) == ast.get_docstring(find_function(real, name))
        (statement,) = code_of(function)
        assert ast.unparse(statement).startswith("raise NotImplementedError")


def test_every_law_has_a_hint_and_a_name_of_its_own():
    laws = [law for stage in STAGES for law in stage.laws().items()]
    assert all(hint for _, hint in laws)
    assert len(dict(laws)) == len(laws)
    assert {stage.law_file for stage in STAGES} == set(STAGES[0].law_file.parent.glob("test_??_*"))


def test_the_blanks_stop_at_the_first_stage(builder, tmp_path):
    assert builder("start", tmp_path / "new" / "mine")[0] == 0
    status, out, err = builder("check", tmp_path / "new" / "mine", "--json")
    assert (status, json.loads(out)) == (
        1,
        {**dict.fromkeys(NAMES, "waiting"), "dot": "not written"},
    )
    assert "Write dot, in" in err


def test_start_leaves_work_alone(builder, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for place in (tmp_path, tmp_path / "notes.txt"):
        status, _, err = builder("start", place)
        assert (status, contents(tmp_path)) == (1, {"notes.txt": b"mine"})
        assert "holds work" in err


def test_the_textbook_passes_and_earns_every_milestone(builder, textbook_copy):
    folder = textbook_copy()
    status, out, _ = builder("check", folder)
    assert (status, out.count(" passed\n")) == (0, len(STAGES))
    assert "y = 2x" in out
    line = "sepal_length = 1.845 + 0.655*sepal_width + 0.711*petal_length - 0.563*petal_width"
    assert out.count(line) == 2
    assert "145 of the 150" in out
    assert "versicolor" in (folder / "species.svg").read_text()


def test_a_failure_shows_the_law_the_counterexample_the_line_and_a_hint(builder, textbook_copy):
    status, out, _ = builder("check", textbook_copy("matrix.py", "zip(*self.rows)", "self.rows"))
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    shown = readme.split("```text\n")[1].split("```")[0]
    assert doctest.OutputChecker().check_output(shown, out.split("\n\n")[-1], doctest.ELLIPSIS)
    assert (status, out.count("waiting"), out.count("Milestone")) == (1, len(STAGES) - 2, 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def scale(", "def scale((", "vectors.py has a syntax error on line"),
        ("import math", "from tinyreg.textbook import vectors", "must run alone"),
    ],
)
def test_a_folder_that_cannot_be_judged_says_why(builder, textbook_copy, old, new, message):
    status, out, err = builder("check", textbook_copy("vectors.py", old, new), "--json")
    assert (status, json.loads(out)["dot"]) == (1, "failed")
    assert message in err


@pytest.mark.parametrize("package", ["hypothesis", "pytest"])
def test_without_a_package_the_doctests_run(builder, textbook_copy, package):
    folder = textbook_copy("least_squares.py", "2 * total", "total")
    with mock.patch.dict("sys.modules", {package: None}):
        status, out, err = builder("check", folder)
    assert (status, out.count(" passed\n")) == (1, NAMES.index("gradient"))
    assert "expected:  [-5.0]\n    got:       [-2.5]" in out
    assert f"-m pip install {package}\n" in err


def test_several_folders_get_a_csv_row_each(builder, textbook_copy, tmp_path):
    folder = textbook_copy("matrix.py", "zip(*self.rows)", "self.rows")
    status, out, _ = builder("check", tmp_path / "missing", folder)
    missing, mine = csv.DictReader(out.splitlines())
    assert (status, missing["passed"], mine["passed"], mine["transpose"]) == (1, "0", "1", "failed")
    assert (mine["submission"], mine["checked by"]) == (str(folder), "laws")


def test_watching_checks_once_for_each_save(builder, textbook_copy, monkeypatch):
    folder = textbook_copy()
    events = iter(["notes.txt", "extra.py", "species.svg"])

    def wait(seconds):
        name = next(events, None)
        if not name:
            raise KeyboardInterrupt
        (folder / name).write_text("")

    monkeypatch.setattr(build.time, "sleep", wait)
    with mock.patch.object(build, "check") as check:
        assert builder("check", folder, "--watch")[0] == 130
    assert check.call_count == 2


def test_pyodide_can_start_and_is_told_that_it_cannot_check(builder, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "emscripten")
    assert builder("start", tmp_path)[0] == 0
    status, out, err = builder("check", tmp_path)
    assert (status, out) == (1, "")
    assert "Pyodide" in err
