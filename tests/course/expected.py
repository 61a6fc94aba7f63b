"""What CPython prints, to compare with the site."""

import os
import re
import subprocess
import sys
from functools import cache

from tests.lessons import code
from tests.runtimes.programs import ROOT, run

SOLUTIONS = ROOT / "examples" / "exercises" / "solutions"


@cache
def printed_by(lesson):
    """A lesson's output as a script, without the lines that stand for its plots."""
    printed = run(sys.executable, "-m", f"examples.{lesson}", cwd=ROOT)
    return re.sub(r"^\(Name a folder .*\n", "", printed, flags=re.MULTILINE)


def plots_in(lesson):
    return len(re.findall(r"\bshow\(", code(lesson)))


def checked(folder, cwd):
    """What the command line prints for a learner's folder, whether or not it passes."""
    command = [sys.executable, "-m", "examples.exercises.build", "check", folder]
    variables = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True).stdout
