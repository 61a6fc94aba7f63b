"""What the build track tells a learner. Each subprocess is costly, so full/ has the rarer cases."""

import ast
import csv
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


def test_the_blanks_are_all_listed_and_the_first_is_explained(builder, tmp_path):
    assert builder("start", tmp_path / "new" / "mine")[0] == 0
    with mock.patch.dict("sys.modules", {"hypothesis": None}):
        status, out, err = builder("check", tmp_path / "new" / "mine", "--json")
    assert (status, json.loads(out)) == (1, dict.fromkeys(NAMES, "not written"))
    assert "Write dot, in" in err and "transpose" not in err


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
    assert "Run start" in progress["features"].hint


@pytest.mark.parametrize("command", ["start", "handout"])
def test_other_work_is_left_alone(builder, tmp_path, command):
    (tmp_path / "notes.txt").write_text("mine")
    for place in (tmp_path, tmp_path / "notes.txt"):
        status, _, err = builder(command, place)
        assert (status, contents(tmp_path)) == (1, {"notes.txt": b"mine"})
        assert "holds work" in err


def test_a_package_that_shares_some_names_with_the_textbook_is_left_alone(builder, tmp_path):
    for name in ("__init__.py", "matrix.py", "descent.py"):  # as the levels do
        (tmp_path / name).touch()
    assert builder("start", tmp_path)[0] == 1 and len(contents(tmp_path)) == 3


def test_several_folders_get_a_csv_row_each(builder, textbook_copy, tmp_path):
    folder = textbook_copy(*BUGS["no-shape-check"].edits)
    with mock.patch.dict("sys.modules", {"hypothesis": None}):
        status, out, err = builder("check", tmp_path / "missing", folder)
    missing, mine = csv.DictReader(out.splitlines())
    assert (status, missing["passed"], mine["passed"], mine["dot"]) == (1, "0", "20", "failed")
    assert (mine["submission"], mine["checked by"]) == (str(folder), "examples")
    assert f"{folder}: Stage 1, dot," in err
    assert "is not a folder" in missing["problem"] and mine["problem"] == ""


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
