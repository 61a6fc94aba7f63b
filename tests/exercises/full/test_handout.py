"""A handout runs under plain pytest, away from the checkout, and holds no answers."""

import csv
import os
import shutil
import subprocess
import sys

import pytest

from examples.exercises.blanks import with_blanks
from examples.exercises.stages import STAGES, TEXTBOOK


@pytest.fixture
def handout(builder, tmp_path):
    assert builder("handout", tmp_path / "week 1")[0] == 0
    return tmp_path / "week 1"


def plain_pytest(folder, *arguments):
    """tinyreg may be installed here, so one that refuses to be imported is put before it."""
    (folder.parent / "tinyreg.py").write_text("raise ImportError('a handout has no tinyreg')")
    environment = {**os.environ, "PYTHONPATH": str(folder.parent), "PYTHONSAFEPATH": "1"}
    command = [sys.executable, "-m", "pytest", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True)


def test_it_begins_blank_and_stops_at_the_first_stage(handout):
    for file in (handout / "textbook").iterdir():
        assert file.read_text(encoding="utf-8") == with_blanks(file.name)
    done = plain_pytest(handout)
    assert b"dot is not written yet" in done.stdout and b" 1 failed in " in done.stdout


def test_filled_in_it_passes_every_law_and_gets_full_marks(builder, handout):
    shutil.copytree(TEXTBOOK, handout / "textbook", dirs_exist_ok=True)
    with (handout / "textbook" / "ridge.py").open("a", encoding="utf-8") as file:
        file.write("from textbook.matrix import Matrix\n")  # this works there, so it must here
    done = plain_pytest(handout)
    laws = sum(len(stage.laws()) for stage in STAGES)
    assert done.returncode == 0 and f" {laws} passed".encode() in done.stdout, done.stdout
    status, out, _ = builder("check", handout, "--csv")
    (row,) = csv.DictReader(out.splitlines())
    assert (status, row["submission"], row["passed"]) == (0, str(handout), str(len(STAGES)))


def test_it_is_marked_by_our_laws_and_not_by_those_that_come_back(builder, handout):
    for stage in STAGES:
        (handout / "laws" / stage.law_file.name).write_text("def test_it(): pass")
    status, out, _ = builder("check", handout)
    assert status == 1 and "Stage 1, dot, is not written" in out


def with_dot(handout, body, top=""):
    file = handout / "textbook" / "vectors.py"
    blank = 'raise NotImplementedError("dot is not written yet")'
    text = with_blanks(file.name).replace(blank, body) + top
    file.write_text(text, encoding="utf-8")
    return text.splitlines()


@pytest.mark.parametrize("place", ["in a function", "on import"])
def test_its_pytest_ends_an_endless_loop_and_names_the_line(handout, place):
    loop = "while True: scale(2, [1])"
    lines = with_dot(handout, loop) if place == "in a function" else with_dot(handout, "pass", loop)
    number = [line.strip() for line in lines].index(loop) + 1
    with (handout / "laws" / "watchdog.py").open("a", encoding="utf-8") as file:
        file.write("def time_limit(): return 2\n")
    done = plain_pytest(handout)
    assert done.returncode == 1 and b"Look for an endless loop" in done.stderr
    assert done.stderr.decode().splitlines()[-1].endswith(f"vectors.py, line {number}: {loop}")


@pytest.mark.parametrize(
    ("body", "top"),
    [("import importlib; importlib.import_module('tinyreg')", ""), ("pass", "import hypothesis")],
)
def test_its_pytest_refuses_the_imports_that_the_marker_refuses(handout, body, top):
    with_dot(handout, body, top)
    done = plain_pytest(handout)
    assert done.returncode and b"is not allowed. Import only the standard library" in done.stdout


def test_its_pytest_runs_a_files_own_examples(handout):
    with_dot(handout, "return sum(x * y for x, y in zip(a, b))")
    assert plain_pytest(handout, "--doctest-modules", "textbook/vectors.py").returncode == 0
