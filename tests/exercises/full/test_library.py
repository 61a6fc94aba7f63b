"""The library's own tests would score full marks: every planted bug makes one of them fail."""

import subprocess
import sys

import pytest

from examples.exercises.bugs import BUGS
from examples.exercises.plant import ROOT

FILES = [
    file
    for file in sorted([*ROOT.glob("tests/test_*.py"), *ROOT.glob("tests/stats/test_*.py")])
    if file.stem not in ("test_docs", "test_lessons")  # these test the prose, not the library
]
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
    plant(BUGS[sys.argv[1]])
options = ["-x", "--tb=no", "-rfE", "-p", "no:cacheprovider"]
sys.exit(pytest.main([*options, *sys.argv[2:]], plugins=[NoShrinking()]))
"""


def run_tests(files, bug_name=""):
    command = [sys.executable, "-c", SCRIPT, bug_name, *files]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def passing_files():
    """A failure proves something only if the tests pass without the bug."""
    done = run_tests(FILES)
    assert done.returncode == 0, done.stdout + done.stderr
    return FILES


@pytest.mark.parametrize("bug", BUGS.values(), ids=list(BUGS))
def test_the_librarys_tests_catch_a_bug(passing_files, bug):
    # Run the likeliest file first. The classifier is tested with softmax.
    likeliest = "test_" + bug.module.split(".")[-1].replace("classifier", "softmax")
    done = run_tests(sorted(passing_files, key=lambda file: file.stem != likeliest), bug.name)
    assert done.returncode == 1 and "FAILED" in done.stdout, done.stdout + done.stderr
