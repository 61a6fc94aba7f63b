"""A notebook gets what the commands print, with processes and without."""

import base64
import builtins
import csv
import os
import random
import re
import shutil
import sys
import textwrap
import time
import zipfile

import pytest
from hypothesis import settings

import tinyreg
from examples.exercises import build, marking, progress, runner
from examples.exercises.bugs import BUGS
from examples.exercises.grade import STARTERS
from examples.exercises.jobs import Job
from examples.exercises.notebook import check, grade, hand_in
from examples.exercises.plant import AT_THE_END, AT_THE_START
from examples.exercises.progress import fates, first_failure, progress_of
from examples.exercises.stages import STAGES
from tests.exercises.conftest import blanked, edit

SOLUTIONS = STARTERS.with_name("solutions")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def without_processes(monkeypatch):
    """After a call of this, no process can be started."""
    if sys.version_info < (3, 12):
        pytest.skip("sys.monitoring needs Python 3.12")

    def from_now_on():
        monkeypatch.setattr(runner, "HAS_PROCESSES", False)
        monkeypatch.setattr(runner, "subprocess", None)

    return from_now_on


def test_check_prints_what_the_command_prints(builder, textbook_copy, capfd):
    textbook_copy(edit("dot", AT_THE_END, "result += 1"))
    check("mine")
    assert capfd.readouterr() == (builder("check", "mine")[1], "")


def test_advice_is_spelt_as_a_call(capfd):
    grade("warmup", hint=3)
    assert capfd.readouterr().out.endswith('    grade("warmup", hint=3, step=2)\n')
    grade("warmup", hint=3, step=2)
    assert "\n2. " in capfd.readouterr().out


@pytest.mark.parametrize("lost", ["ridge.py", "vectors.py", "__init__.py"])
def test_the_advice_for_a_lost_file_is_a_call_that_adds_it(textbook_copy, capfd, monkeypatch, lost):
    monkeypatch.setattr(build, "best_task", lambda: "examples")
    name = "Ada's " + "long " * 20 + "folder"
    folder = textbook_copy(to=name)
    (folder / lost).unlink()
    check(name)
    exec(textwrap.dedent("\n".join(capfd.readouterr().out.splitlines()[-2:])), {})
    out = capfd.readouterr().out
    assert (folder / lost).is_file() and f"Added {lost}" in out and "python -m" not in out


def test_a_level_means_the_file_in_the_current_folder(learner_file, capfd):
    learner_file("def test_it(x", name="warmup.py")
    grade("warmup")
    assert "warmup.py has a syntax error" in capfd.readouterr().out


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: check("nowhere"), "nowhere is not a folder"),
        (lambda: hand_in("nowhere"), "There is no folder"),
        (lambda: grade("matrices"), "The levels are warmup"),
        (lambda: grade("warmup", hint=8), "from 1 to 7"),
        (lambda: grade("warmup", step=2), "from 1 to 7"),
        (lambda: grade("warmup", hint=1, step=0), "1, 2 or 3"),
    ],
)
def test_a_wrong_argument_gets_a_sentence(call, sentence, capfd):
    assert call() is None and sentence in capfd.readouterr().out


def test_the_zip_unpacks_to_the_same_mark(builder, textbook_copy, tmp_path, capfd):
    folder = textbook_copy(*blanked(STAGES[2:]))
    (folder / "__pycache__").mkdir()
    (folder / "__pycache__" / "old.pyc").touch()
    link = hand_in("mine")._repr_html_()
    assert "13 files" in capfd.readouterr().out
    assert (
        base64.b64decode(re.search('base64,(.*)"', link)[1]) == (tmp_path / "mine.zip").read_bytes()
    )
    shutil.unpack_archive("mine.zip", "Ada")
    there, here = csv.DictReader(builder("check", "Ada", "mine")[1].splitlines())
    assert there["passed"] == "2" and there == here | {"submission": "Ada"}


def test_a_zip_of_the_current_folder_does_not_hold_the_earlier_zip(tmp_path):
    (tmp_path / "warmup.py").touch()
    hand_in(".")
    with zipfile.ZipFile(hand_in(".").file) as archive:
        assert archive.namelist() == [f"{tmp_path.name}/warmup.py"]


def test_the_verdicts_are_the_same_without_processes(textbook_copy, without_processes):
    folder = textbook_copy(
        edit("Matrix.T", AT_THE_START, "import pytest"),
        edit("loss", AT_THE_START, "return loss(r)"),
        edit("gradient", AT_THE_START, "return input(print('noise'))"),
        edit("softmax", AT_THE_START, "raise SystemExit"),
        edit("powers", AT_THE_START, "while True: dot(x, x)"),
        *BUGS["ridge-shrinks-the-intercept"].edits,
        *blanked(STAGES[-3:]),
    )
    expected = progress_of(folder, "examples", to_the_end=True)
    assert list(fates(expected).values()).count("failed") == 6
    without_processes()
    found = progress_of(folder, "examples", to_the_end=True)
    assert [v._replace(error="") for v in found.values()] == [
        v._replace(error="") for v in expected.values()
    ]


@pytest.mark.parametrize("files", [STARTERS, SOLUTIONS], ids=["starter", "solution"])
def test_the_scoreboard_is_the_same_without_processes(files, grader, without_processes):
    expected = grader(files / "warmup.py", "--json")[:2]
    without_processes()
    assert grader(files / "warmup.py", "--json")[:2] == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("while True: pass", "endless loop"),
        ("while True:\n try: subtract(a, b)\n except: pass", "endless loop"),
        ("a = [0]\nfor x in a: a.append(sum(range(999)))", "endless loop"),
        ("return dot(a, b)", "calls itself"),
    ],
)
def test_code_without_end_gets_a_message_and_the_next_check_works(
    textbook_copy, without_processes, capfd, monkeypatch, code, message
):
    without_processes()
    monkeypatch.setattr(progress, "time_limit", lambda: 3)
    textbook_copy(edit("dot", AT_THE_START, code), *blanked(STAGES[1:]))
    check("mine")
    out = capfd.readouterr().out
    assert message in out and "your code: vectors.py, line" in out
    textbook_copy(*blanked(STAGES[1:]))
    check("mine")
    assert " 1  dot                  passed" in capfd.readouterr().out


def test_the_properties_after_one_without_end_still_run(learner_file, without_processes):
    without_processes()
    file = learner_file("""
        @given(st.integers())
        def test_loop(x):
            while True: double(1)
        @given(st.integers())
        def test_recursion(x): (f := lambda: f())()
        def test_true(): assert double(1) == 2
    """)
    statuses = [result.status for result in runner.run(Job(str(file), 2))]
    assert statuses == ["timed out", "crashed", "passed"]


def test_an_edit_is_seen_at_once(learner_file, without_processes):
    without_processes()
    for answer, status in [(2, "passed"), (3, "caught")]:
        file = learner_file(f"def test_it(): assert double(1) == {answer}")
        os.utime(file, (1e9, 1e9))
        assert [result.status for result in runner.run(Job(str(file), 30))] == [status]


def test_a_save_during_grading_changes_nothing(learner_file, without_processes, tmp_path):
    without_processes()
    (tmp_path / "factor.txt").write_text("2")
    file = learner_file("""
        from pathlib import Path
        Path("my_warmup.py").write_text("def test_half_typed(")
        factor = int(Path(__file__).with_name("factor.txt").read_text())
        @given(st.integers(-9, 9))
        def test_it(x): assert double(x) == factor * x
    """)
    marks = marking.mark("warmup", file)
    assert not marks.problems and marks.fates()["never-negative"].name == "test_it"


def test_the_notebook_is_left_as_it_was(textbook_copy, without_processes, tmp_path):
    def state():
        modules = {
            name: m for name, m in sys.modules.items() if name.startswith(("tinyreg", "text"))
        }
        hooks = [builtins.__import__, time.perf_counter, sys.stdout, *sys.meta_path, *sys.path]
        files = sorted(tmp_path.rglob("*"))
        return modules, hooks, files, dict(os.environ), random.getstate(), settings.default

    without_processes()
    folder = textbook_copy(edit("Matrix.T", AT_THE_START, "return"))
    shutil.copy(STARTERS / "warmup.py", tmp_path)
    before = state()
    assert marking.mark("warmup", tmp_path / "warmup.py").fates()["never-negative"]
    assert fates(progress_of(folder, "laws"))["transpose"] == "failed"
    assert first_failure(folder).function == "Matrix.T"
    assert state() == before
    assert tinyreg.normal_equation([1, 2, 3], [2, 4, 6]).predict([-1, 1000]) == [-2, 2000]


def test_long_work_shows_its_progress(learner_file, without_processes, capfd):
    without_processes()
    file = learner_file("import time\ndef test_it(): time.sleep(1.1)")
    runner.run(Job(str(file), 30))
    assert re.fullmatch(r"\.+\n", capfd.readouterr().err)
