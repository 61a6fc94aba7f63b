"""Find other programs and run them, with nothing of this Python's settings leaking in."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SMOKE = HERE / "smoke.py"
OLDEST = os.environ.get("OLDEST_PYTHON", "python3.9")
NEWEST = os.environ.get("NEWEST_PYTHON", "python3.15")


def give_up(reason):
    """Skip the test, since something is missing. In CI nothing may be, so there it fails."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def require(*command):
    """Give up unless this command answers --version."""
    try:
        subprocess.run([*command, "--version"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        give_up(f"{' '.join(command)} is missing: {error}")


def run(*command, cwd, **variables):
    """What the command prints. It must succeed."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**inherited, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def smoke_isolated(place, python=sys.executable):
    """The report of smoke.py, on a Python that sees only its standard library and this place."""
    code = (
        f"import runpy, sys; sys.path.insert(0, {str(place)!r}); "
        f"runpy.run_path({str(SMOKE)!r}, run_name='__main__')"
    )
    report = json.loads(run(python, "-I", "-S", "-B", "-c", code, cwd=place.parent))
    assert Path(report["tinyreg"]) == place / "tinyreg" / "__init__.py"
    return report


def new_venv(folder):
    """Make a venv that holds only pip, and return the folder of its programs."""
    run(sys.executable, "-m", "venv", folder, cwd=folder.parent)
    return folder / "bin"
