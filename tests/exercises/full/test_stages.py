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
from examples.exercises.bugs_inference import FINER_SLICES, OTHER_DRAWS
from examples.exercises.jobs import Job
from examples.exercises.plant import AT_THE_END, AT_THE_START, Edit
from examples.exercises.progress import fates, progress_of
from examples.exercises.rewrites import BACKWARDS, LAST_OF_EQUALS, LOG_SUM_EXP, RECIPROCAL
from examples.exercises.runner import run
from examples.exercises.source import ROOT, find_function
from examples.exercises.stages import NAMED, STAGES, TEXTBOOK

INDEXED = Path(__file__).parents[1] / "indexed_textbook.py"
TEXTBOOK_BUGS = [bug for bug in BUGS.values() if any(e.path.parent == TEXTBOOK for e in bug.edits)]
STAGE_OF = {function: stage.name for stage in STAGES for function in stage.functions}
each_task = pytest.mark.parametrize("task", ["laws", "examples"])


def stopped_at(folder, task):
    found = fates(progress_of(folder, task))
    return {name: fate for name, fate in found.items() if fate not in ("passed", "waiting")}


@each_task
@pytest.mark.parametrize("bug", TEXTBOOK_BUGS, ids=lambda bug: bug.name)
def test_every_textbook_bug_fails_the_stage_that_it_is_in(textbook_copy, bug, task):
    function = next(edit.function for edit in bug.edits if edit.path.parent == TEXTBOOK)
    stage = STAGE_OF.get(function, "loss")  # subtract is given, and is first used there
    (result,) = run(Job(str(textbook_copy(*bug.edits)), 30, task, [stage]))
    assert result.status in ("caught", "crashed")


def test_examples_see_a_gradient_that_is_wrong_from_its_third_entry_on(textbook_copy):
    edit = Edit("textbook.least_squares:gradient", AT_THE_END, "result[2:] = [0] * len(result[2:])")
    assert stopped_at(textbook_copy(edit), "examples") == {"gradient": "failed"}


@each_task
def test_the_rewritten_textbook_passes(textbook_copy, task):
    rewrites = (BACKWARDS, RECIPROCAL, LAST_OF_EQUALS, LOG_SUM_EXP, FINER_SLICES, OTHER_DRAWS)
    assert stopped_at(textbook_copy(*(e for each in rewrites for e in each.edits)), task) == {}


def test_a_part_one_in_indexed_loops_passes_and_earns_its_milestones(builder, tmp_path):
    shutil.copy(INDEXED, tmp_path / "__init__.py")
    out = builder("check", tmp_path)[1]
    assert [out.count(text) for text in (" passed\n", "Milestone", "did not run")] == [11, 4, 0]


def test_a_textbook_without_helpers_hears_of_its_own_fault(builder, tmp_path):
    (tmp_path / "__init__.py").write_text(INDEXED.read_text().replace("i != j", "i > j"))
    assert "a matrix times its inverse is the identity" in builder("check", tmp_path)[1]


@each_task
def test_helpers_may_work_in_another_way(textbook_copy, task):
    folder = textbook_copy(
        Edit(
            "textbook.gauss_jordan:eliminate", "choose(column, top)", "top + choose(column[top:])"
        ),
        Edit("textbook.classification:probabilities", "softmax(row)", "softmax(*row)"),
        gauss_jordan="def largest(rest): return rest.index(max(rest, key=abs))\n"
        "eliminate.__defaults__ = (largest,)",
        classification="usual = softmax\ndef softmax(*scores): return usual(scores)",
    )
    assert stopped_at(folder, task) == {}


def test_each_stage_passes_once_its_own_blanks_are_filled(tmp_path):
    write_blanks(tmp_path)
    for stage in STAGES:
        blanks = [later.name for later in STAGES[stage.number - 1 :]]
        assert stopped_at(tmp_path, "examples") == dict.fromkeys(blanks, "not written")
        real, mine = (
            ast.parse((place / stage.file).read_bytes()) for place in (TEXTBOOK, tmp_path)
        )
        for name in stage.functions:
            find_function(mine, name).body = find_function(real, name).body
        (tmp_path / stage.file).write_text(ast.unparse(mine), encoding="utf-8")
    assert stopped_at(tmp_path, "laws") == {}


@pytest.mark.parametrize(
    ("new", "messages"),
    [
        ("while True: pass", ["did not finish", "endless loop"]),
        ("return self.columns", [": return self.columns", "AttributeError"]),
        ("raise SystemExit", [": raise SystemExit"]),
        ("assert not self.rows", [": assert not self.rows", "AssertionError"]),
        ("return print(self.rows)", ["got:       None"]),
    ],
)
def test_code_that_gives_no_answer_is_shown_its_line(builder, textbook_copy, new, messages):
    folder = textbook_copy(Edit("textbook.matrix:Matrix.T", AT_THE_START, new))
    status, out, _ = builder("check", folder)
    assert status == 1 and "your code: matrix.py, line" in out
    assert [message for message in messages if message not in out] == []


@pytest.mark.parametrize("file", ["vectors", "__init__"])
@pytest.mark.parametrize("line", ["import maths", "raise SystemExit"])
def test_a_fault_on_import_is_shown_its_line(builder, textbook_copy, file, line):
    status, out, _ = builder("check", textbook_copy(**{file: line}))
    assert status == 1 and "cannot be imported" in out and f": {line}\n" in out


def test_an_endless_loop_on_import_is_shown_its_line(builder, textbook_copy):
    status, out, _ = builder("check", textbook_copy(vectors="while True: pass"))
    assert status == 1 and "cannot be imported" in out and ": while True: pass\n" in out


def test_a_python_with_nothing_installed_runs_the_examples(textbook_copy, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = tmp_path / "bare" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    command = [python, "-m", "examples.exercises.build", "check", textbook_copy(), "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert json.loads(done.stdout) == dict.fromkeys(NAMED, "passed")
    assert "pip install hypothesis pytest" in done.stderr
