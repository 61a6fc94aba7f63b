import shutil
import textwrap

import pytest

from examples.exercises import build, grade
from examples.exercises.stages import TEXTBOOK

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
        return (status, *capfd.readouterr())

    return run


@pytest.fixture
def grader(capfd):
    return command(grade.main, capfd)


@pytest.fixture
def builder(capfd):
    return command(build.main, capfd)


@pytest.fixture
def textbook_copy(tmp_path):
    """Copies the textbook, with new text in place of old in one of its files."""

    def copy(file="vectors.py", old="", new="", name="mine"):
        folder = shutil.copytree(TEXTBOOK, tmp_path / name, ignore=lambda *_: ["__pycache__"])
        text = (folder / file).read_text(encoding="utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), encoding="utf-8")
        return folder

    return copy
