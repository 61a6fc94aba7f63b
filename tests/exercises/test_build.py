"""What the build track tells a learner. Each subprocess is costly, so full/ has the rarer cases."""

import ast
import csv
import doctest
import importlib
import json
import subprocess
import sys
from unittest import mock

import pytest

from examples.exercises import build
from examples.exercises.blanks import with_blanks
from examples.exercises.bugs import BUGS
from examples.exercises.calls import value_of
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import fates, progress_of
from examples.exercises.source import ROOT, code_of, find_function
from examples.exercises.stages import STAGES, TEXTBOOK
from tinyreg import textbook

NAMES = [stage.name for stage in STAGES]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def part_one(textbook_copy):
    """A finished folder from before there was a second part."""
    folder = textbook_copy()
    for file in {stage.file for stage in STAGES[11:]}:
        (folder / file).unlink()
    (folder / "__init__.py").write_text(
        "from .classification import softmax_regression\n"
        "from .descent import gradient_descent\n"
        "from .least_squares import gradient, loss, normal_equation, residuals\n"
        "from .matrix import Matrix\n"
        "__all__ = [name for name in dir() if name[0] != '_']\n"
    )
    return folder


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


def test_the_manual_lists_each_stage_and_its_functions():
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    for stage in STAGES:
        assert f"| {stage.number} | `{stage.name}` | `{'`, `'.join(stage.functions)}` |" in readme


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


def test_the_page_gives_every_stage_a_task_and_examples_that_work():
    for stage in STAGES:
        names = vars(importlib.import_module(f"tinyreg.textbook.{stage.file[:-3]}"))
        values = [value_of(code, {**vars(textbook), **names}) for code in stage.examples()]
        assert stage.task().endswith(".") and values
        assert [v for v in values if isinstance(v, Exception) and type(v) is not ValueError] == []


def test_start_adds_what_an_earlier_copy_lacks_and_keeps_the_rest(builder, part_one):
    with (part_one / "__init__.py").open("a") as file:
        file.write("sigmoid = 'my own'  # and no newline")
    before = contents(part_one)
    status, out, _ = builder("start", part_one)
    after = contents(part_one)
    assert status == 0 and "Added features.py" in out
    assert set(after) == {file.name for file in TEXTBOOK.glob("*.py")}
    assert after["ridge.py"].decode().replace("\r", "") == with_blanks("ridge.py")
    assert after["__init__.py"].startswith(before.pop("__init__.py"))
    assert before.items() <= after.items()
    assert "Added nothing" in builder("start", part_one)[1] and contents(part_one) == after

    program = f"from mine import *; from mine import sigmoid; {textbook.__all__}; print(sigmoid)"
    command = [sys.executable, "-S", "-c", program.replace("'", "")]
    assert subprocess.check_output(command, cwd=part_one.parent, text=True) == "my own\n"


def test_an_earlier_copy_keeps_its_marks_and_is_told_to_start_again(part_one):
    progress = progress_of(part_one, "examples", to_the_end=True)
    assert list(fates(progress).values()) == ["passed"] * 11 + ["not written"] * 10
    assert "Run start" in build.problems(part_one, progress)[0]


@pytest.mark.parametrize("command", ["start", "handout"])
def test_other_work_is_left_alone(builder, tmp_path, command):
    (tmp_path / "notes.txt").write_text("mine")
    for place in (tmp_path, tmp_path / "notes.txt"):
        status, _, err = builder(command, place)
        assert (status, contents(tmp_path)) == (1, {"notes.txt": b"mine"})
        assert "holds work" in err


def test_the_textbook_passes_and_earns_every_milestone(builder, textbook_copy):
    folder = textbook_copy()
    status, out, _ = builder("check", folder)
    assert (status, out.count(" passed\n")) == (0, len(STAGES))
    assert "y = 2x" in out
    line = "sepal_length = 1.845 + 0.655*sepal_width + 0.711*petal_length - 0.563*petal_width"
    assert out.count(line) == 2
    assert "centred" in out and "chooses degree 2" in out
    assert "145 of the 150" in out
    assert "versicolor" in (folder / "species.svg").read_text()


def test_a_failure_shows_the_law_the_call_the_line_and_a_hint(builder, textbook_copy):
    folder = textbook_copy(Edit("textbook.matrix:Matrix.T", "zip(*self.rows)", "self.rows"))
    status, out, _ = builder("check", folder)
    readme = (ROOT / "examples/exercises/README.md").read_text(encoding="utf-8")
    shown = readme.split("```text\n")[1].split("```")[0]
    assert doctest.OutputChecker().check_output(shown, out.split("\n\n")[-1], doctest.ELLIPSIS)
    assert (status, out.count("waiting"), out.count("Milestone")) == (1, len(STAGES) - 2, 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("def scale((", "vectors.py has a syntax error on line"),
        ("from tinyreg.textbook import vectors", "must run alone"),
        ("import math, tinyreg", "must run alone"),
    ],
)
def test_a_folder_that_cannot_be_judged_says_why(builder, textbook_copy, line, message):
    status, out, err = builder("check", textbook_copy(vectors=line), "--json")
    assert (status, json.loads(out)["dot"]) == (1, "failed")
    assert message in err


@pytest.mark.parametrize("package", ["hypothesis", "pytest"])
def test_without_a_package_the_examples_run(builder, textbook_copy, package):
    folder = textbook_copy(Edit("textbook.least_squares:gradient", "2 * total", "total"))
    with mock.patch.dict("sys.modules", {package: None}):
        status, out, err = builder("check", folder)
    assert (status, out.count(" passed\n")) == (1, NAMES.index("gradient"))
    assert "got:       [-2.5]\n    expected:  [-5.0]" in out
    assert f"-m pip install {package}\n" in err


@pytest.mark.parametrize(
    ("edit", "hint"),
    [
        (Edit("textbook.vectors:dot", AT_THE_END, "result = None"), "Is a return missing?"),
        (Edit("textbook.features:powers", "x_i**k", "x_i ^ k"), "a power is x**2"),
        (Edit("textbook.least_squares:loss", AT_THE_END, "result //= 1"), "To divide, use /"),
        (Edit("textbook.least_squares:normal_equation", AT_THE_START, "X.T * X"), "is @, and not"),
        (Edit("textbook.least_squares:normal_equation", AT_THE_START, "X * y"), "is @, and not"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "2 * X"), "row by row"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "X.rows[0][0] = 1"), "list(...)"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "y - y"), "use subtract"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "X[0]"), "A.rows"),
        (Edit("textbook.least_squares:residuals", AT_THE_START, "scale"), "from .vectors import"),
        (
            Edit("textbook.gauss_jordan:clear", AT_THE_START, "return"),
            "calls both",
        ),  # None is right
    ],
)
def test_a_slip_of_python_gets_its_own_hint(textbook_copy, edit, hint):
    folder = textbook_copy(edit)
    (problem,) = build.problems(folder, progress_of(folder, "examples"))
    assert hint in problem.split("Hint:")[1]


def test_a_missing_return_hears_nothing_of_fractions(builder, textbook_copy):
    folder = textbook_copy(Edit("textbook.vectors:dot", AT_THE_END, "result = None"))
    out = builder("check", folder)[1]
    assert "your call: dot([0], [0])\n    got:       None\n    expected:  0\n" in out
    assert out.count("Hint") == 1 and "Fraction" not in out


def test_several_folders_get_a_csv_row_each(builder, textbook_copy, tmp_path):
    folder = textbook_copy(*BUGS["no-shape-check"].edits)
    with mock.patch.dict("sys.modules", {"hypothesis": None}):
        status, out, err = builder("check", tmp_path / "missing", folder)
    missing, mine = csv.DictReader(out.splitlines())
    assert (status, missing["passed"], mine["passed"], mine["dot"]) == (1, "0", "20", "failed")
    assert (mine["submission"], mine["checked by"]) == (str(folder), "examples")
    assert f"{folder}: Stage 1, dot," in err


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
