"""The library's own tests would score full marks: a planted bug makes one of them fail."""

import subprocess
import sys

import pytest

from examples.exercises.bugs import LEVELS
from examples.exercises.source import ROOT

# The tests of each level's subject, the likeliest to fail first. The stateful level's bugs give
# Moments a memory that it does not have, so only that level's solution hunts them. The inference
# level's are all in the textbook, and test_stages.py holds its laws to them.
FILES = {
    "warmup": ["models/test_linear.py"],
    "matrix": ["test_matrix.py", "test_matrix_in_fractions.py"],
    "inverse": ["test_matrix_in_fractions.py", "test_matrix.py", "numerics/test_equilibration.py"],
    "regression": ["models/test_normal.py", "stats/test_metrics.py"],
    "descent": ["test_loop.py", "test_loss.py", "textbook/test_09_descent.py"],
    "softmax": ["textbook/test_11_softmax_regression.py", "models/test_softmax.py"],
    "composite": ["models/test_normal.py", "numerics/test_dependence.py"],
}
SCRIPT = """
import sys
import pytest
from examples.exercises.bugs import BUGS
from examples.exercises.plant import plant

class NoShrinking:
    def pytest_collection(self):
        from hypothesis import Phase, settings
        settings.register_profile("hasty", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("hasty")

if sys.argv[1]:
    plant(BUGS[sys.argv[1]].edits)
options = ["-x", "--tb=no", "-rfE", "-p", "no:cacheprovider"]
sys.exit(pytest.main([*options, *sys.argv[2:]], plugins=[NoShrinking()]))
"""


def run_tests(level, bug_name=""):
    files = [f"tests/{file}" for file in FILES[level]]
    command = [sys.executable, "-c", SCRIPT, bug_name, *files]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("level", FILES)
def test_the_librarys_tests_pass_without_a_bug(level):
    """Otherwise a failure below would prove nothing."""
    done = run_tests(level)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("level", "name"), [(level, bug.name) for level in FILES for bug in LEVELS[level]]
)
def test_the_librarys_tests_catch_a_bug(level, name):
    done = run_tests(level, name)
    assert done.returncode == 1 and "FAILED" in done.stdout, done.stdout + done.stderr
