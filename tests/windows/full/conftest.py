import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tables import ROOT


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy to work in, which keeps the real one clean. Its path has a space."""
    if sys.platform != "win32":
        pytest.skip("these tests need Windows; .ci/windows runs them under wine")
    copy = tmp_path_factory.mktemp("copy") / "my course"
    for folder in ("data", "examples", "tests", "tinyreg"):
        shutil.copytree(ROOT / folder, copy / folder)
    return copy


@pytest.fixture
def cmd(checkout):
    """Gives a line to cmd.exe, with this venv active. Checks its status, and returns its output."""
    path = f"{Path(sys.executable).parent};{os.environ['PATH']}"

    def run(line, status=0):
        done = subprocess.run(
            line,
            shell=True,
            cwd=checkout,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=600,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run
