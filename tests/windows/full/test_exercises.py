"""The commands of the exercises' manual, for a learner and for a marker."""

import codecs
import csv
import shutil

import pytest

from examples.exercises.stages import STAGES, TEXTBOOK

BUILD = "python -m examples.exercises.build"
GRADE = "python -m examples.exercises.grade"
BLANK_DOT = 'raise NotImplementedError("dot is not written yet")'


def write_dot(textbook, body):
    file = textbook / "vectors.py"
    file.write_text(file.read_text(encoding="utf-8").replace(BLANK_DOT, body), encoding="utf-8")


def marks_in(file):
    """The rows of a file of marks. Excel needs its byte-order mark."""
    content = file.read_bytes()
    assert content.startswith(codecs.BOM_UTF8) and b"\r\r" not in content
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("folder", [r"work\mine", r'"my work\R&D"'])
def test_start_prints_a_command_that_checks_the_work(cmd, checkout, folder):
    printed = cmd(f"{BUILD} start {folder}").splitlines()[-1]
    shutil.copy(TEXTBOOK / "vectors.py", checkout / folder.strip('"'))
    output = cmd(printed, status=1)
    assert " 1  dot                  passed\n" in output
    assert "Stage 2, transpose, is not written" in output


def test_a_class_is_marked_into_a_file(cmd, checkout):
    shutil.copytree(TEXTBOOK, checkout / "submissions" / "Łukasz")
    cmd(rf'{BUILD} start "submissions\Ann Lee"')
    write_dot(checkout / "submissions" / "Ann Lee", "return 0")
    output = cmd(f"{BUILD} check submissions/* > build.csv", status=1)
    rows = marks_in(checkout / "build.csv")
    assert [(row["submission"], int(row["passed"]), row["dot"]) for row in rows] == [
        (r"submissions\Ann Lee", 0, "failed"),
        (r"submissions\Łukasz", len(STAGES), "passed"),
    ]
    assert "Ann Lee: Stage 1, dot, breaks a law" in output


def test_a_handout_begins_blank_and_passes_when_it_is_filled_in(cmd, checkout):
    cmd(f'{BUILD} handout "week 1"')
    run_the_laws = 'cd "week 1" && python -m pytest'
    assert "dot is not written yet" in cmd(run_the_laws, status=1)
    shutil.copytree(TEXTBOOK, checkout / "week 1" / "textbook", dirs_exist_ok=True)
    laws = sum(len(stage.laws()) for stage in STAGES)
    assert f" {laws} passed" in cmd(run_the_laws)


def test_a_handout_ends_an_endless_loop_and_names_the_line(cmd, checkout):
    cmd(f'{BUILD} handout "week 2"')
    write_dot(checkout / "week 2" / "textbook", "while True: pass")
    assert "while True: pass" in cmd('cd "week 2" && python -m pytest', status=1)


def test_the_starter_catches_the_first_bug_and_misses_the_second(cmd):
    output = cmd(f"{GRADE} warmup")
    assert "caught     bug 1: never-negative\n" in output
    assert "survived   bug 2\n" in output


def test_a_level_is_marked_into_a_file(cmd, checkout):
    folder = checkout / "levels" / "Łukasz"
    folder.mkdir(parents=True)
    shutil.copy(checkout / "examples/exercises/solutions/warmup.py", folder)
    cmd(f"{GRADE} levels/*/warmup.py > warmup.csv")
    (row,) = marks_in(checkout / "warmup.csv")
    assert (row["submission"], row["score"]) == (r"levels\Łukasz\warmup.py", "7")
