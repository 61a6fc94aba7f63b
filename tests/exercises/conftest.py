import ast
import textwrap

import pytest

from examples.exercises import build, grade
from examples.exercises.plant import AT_THE_START, Edit, edited
from examples.exercises.stages import STAGES, TEXTBOOK

STAGE_OF = {function: stage for stage in STAGES for function in stage.functions}
PREAMBLE = """\
import pytest
from hypothesis import assume, given, note, settings, strategies as st
from tinyreg import normal_equation
def double(x): return normal_equation([1, 2, 3], [2, 4, 6]).predict([x])[0]
"""


@pytest.fixture
def learner_file(tmp_path):
    """Writes a file for the warmup level. The given text begins on line 6."""

    def write(text, preamble=PREAMBLE, name="my_warmup.py"):
        file = tmp_path / name
        file.write_text(preamble + textwrap.dedent(text), encoding="utf-8")
        return file

    return write


def command(main, capfd):
    """Runs a command, and gives its exit status, standard output and standard error."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capfd.readouterr()
        return status, out.removeprefix("\ufeff"), err  # a CSV has that mark on Windows

    return run


@pytest.fixture
def grader(capfd):
    return command(grade.main, capfd)


@pytest.fixture
def builder(capfd):
    return command(build.main, capfd)


def blanked(stages):
    """Edits after which these stages are not written."""
    blank = "raise NotImplementedError"
    return [edit(name, AT_THE_START, blank) for stage in stages for name in stage.functions]


def edit(function, old, new):
    """An edit to one of the stages' functions."""
    return Edit(f"textbook.{STAGE_OF[function].file[:-3]}:{function}", old, new)


@pytest.fixture
def textbook_copy(tmp_path):
    """Copies the textbook, with edits, and with lines added to the ends of the files named."""

    def copy(*edits, to="mine", **endings):
        folder = tmp_path / to
        folder.mkdir(parents=True, exist_ok=True)
        for file in TEXTBOOK.glob("*.py"):
            text = ast.unparse(edited(file, edits)) + "\n" + endings.get(file.stem, "")
            (folder / file.name).write_text(text, encoding="utf-8")
        return folder

    return copy
