import textwrap

import pytest

from examples.exercises import grade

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


@pytest.fixture
def grader(capfd):
    """Runs the command, and gives its exit status, standard output and standard error."""

    def command(*arguments):
        try:
            status = grade.main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capfd.readouterr())

    return command
