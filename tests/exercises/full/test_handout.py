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


def plain_pytest(folder):
    """tinyreg may be installed here, so one that refuses to be imported is put before it."""
    (folder.parent / "tinyreg.py").write_text("raise ImportError('a handout has no tinyreg')")
    environment = {**os.environ, "PYTHONPATH": str(folder.parent), "PYTHONSAFEPATH": "1"}
    command = [sys.executable, "-m", "pytest"]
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
