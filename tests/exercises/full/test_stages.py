"""The stages pass any correct textbook, and no wrong one."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from examples.exercises.blanks import write_blanks
from examples.exercises.bugs import BUGS
from examples.exercises.plant import edited
from examples.exercises.progress import progress_of
from examples.exercises.rewrites import BACKWARDS, LAST_OF_EQUALS, LOG_SUM_EXP, RECIPROCAL
from examples.exercises.source import ROOT, find_function
from examples.exercises.stages import STAGES, TEXTBOOK

INDEXED = Path(__file__).parents[1] / "indexed_textbook.py"
TEXTBOOK_BUGS = [bug for bug in BUGS.values() if any(e.path.parent == TEXTBOOK for e in bug.edits)]


def with_edits(folder, edits):
    for file in TEXTBOOK.glob("*.py"):
        (folder / file.name).write_text(ast.unparse(edited(file, edits)), encoding="utf-8")
    return folder


@pytest.mark.parametrize("bug", TEXTBOOK_BUGS, ids=lambda bug: bug.name)
def test_every_textbook_bug_fails_a_stage(tmp_path, bug):
    progress = progress_of(with_edits(tmp_path, bug.edits), by_laws=True)
    assert progress.failure.status in ("caught", "crashed")
    assert progress.failure.name in STAGES[progress.passed].laws()


@pytest.mark.parametrize(
    ("bug", "stage"),
    [("last-term-dropped", "dot"), ("no-row-swaps", "gauss-jordan"), ("scores-negated", "softmax")],
)
def test_a_wrong_helper_fails_its_own_stage(tmp_path, bug, stage):
    assert progress_of(with_edits(tmp_path, BUGS[bug].edits), True).fates()[stage] == "failed"


def test_the_rewritten_textbook_passes(tmp_path):
    rewrites = (BACKWARDS, RECIPROCAL, LAST_OF_EQUALS, LOG_SUM_EXP)
    folder = with_edits(tmp_path, [edit for rewrite in rewrites for edit in rewrite.edits])
    assert progress_of(folder, by_laws=True) == (len(STAGES), None)


def test_a_textbook_in_indexed_loops_passes_and_earns_the_milestones(builder, tmp_path):
    shutil.copy(INDEXED, tmp_path / "__init__.py")
    status, out, _ = builder("check", tmp_path)
    assert (status, out.count("Milestone"), out.count("did not run")) == (0, 4, 0), out


def test_a_textbook_without_helpers_hears_of_its_own_fault(tmp_path):
    (tmp_path / "__init__.py").write_text(INDEXED.read_text().replace("i != j", "i > j"))
    assert progress_of(tmp_path, by_laws=True).fates()["inverse"] == "failed"


def test_helpers_may_work_in_another_way(textbook_copy):
    folder = textbook_copy("gauss_jordan.py", "choose(column, top)", "top + choose(column[top:])")
    with (folder / "gauss_jordan.py").open("a", encoding="utf-8") as file:
        file.write("def largest(rest): return rest.index(max(rest, key=abs))\n")
        file.write("eliminate.__defaults__ = (largest,)\n")
    assert progress_of(folder, by_laws=True) == (len(STAGES), None)


@pytest.mark.parametrize("by_laws", [True, False], ids=["laws", "doctests"])
def test_each_stage_passes_once_its_own_blanks_are_filled(tmp_path, by_laws):
    write_blanks(tmp_path)
    for stage in STAGES:
        assert progress_of(tmp_path, by_laws).fates()[stage.name] == "not written"
        real, mine = (
            ast.parse((place / stage.file).read_bytes()) for place in (TEXTBOOK, tmp_path)
        )
        for name in stage.functions:
            find_function(mine, name).body = find_function(real, name).body
        (tmp_path / stage.file).write_text(ast.unparse(mine), encoding="utf-8")
    assert progress_of(tmp_path, by_laws) == (len(STAGES), None)


@pytest.mark.parametrize(
    ("new", "messages"),
    [
        ("while True: pass", ["did not finish", ": while True: pass", "endless loop"]),
        ("return self.columns", [": return self.columns", "AttributeError"]),
        ("raise SystemExit", [": raise SystemExit"]),
        ("assert not self.rows", [": assert not self.rows", "AssertionError"]),
        ("print(self.rows)", ["returned None"]),
    ],
)
def test_code_that_gives_no_answer_is_shown_its_line(builder, textbook_copy, new, messages):
    folder = textbook_copy("matrix.py", "return Matrix(zip(*self.rows))", new)
    status, out, _ = builder("check", folder)
    assert status == 1 and "your code: matrix.py, line" in out
    assert [message for message in messages if message not in out] == []


@pytest.mark.parametrize("new", ["import maths", "while True: pass"])
def test_a_fault_on_import_is_shown_its_line(builder, textbook_copy, new):
    status, out, _ = builder("check", textbook_copy("vectors.py", "import math", new))
    assert status == 1 and "cannot be imported" in out and f": {new}\n" in out


def test_a_python_with_nothing_installed_runs_the_doctests(textbook_copy, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = tmp_path / "bare" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    command = [python, "-m", "examples.exercises.build", "check", textbook_copy(), "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert set(json.loads(done.stdout).values()) == {"passed"}
    assert "pip install hypothesis pytest" in done.stderr
