"""The site, written once by its command, and a student who visits it in each browser."""

import os
import sys
from pathlib import Path

import pytest

from tests.playground.browser import driving
from tests.playground.browser.conftest import browser  # noqa: F401 (a fixture)
from tests.runtimes.programs import ROOT, give_up, run

from .hosting import hosted
from .student import Student


@pytest.fixture(scope="session")
def pyodide():
    if "PYODIDE" not in os.environ:
        give_up("set PYODIDE to npm's node_modules/pyodide, or run .ci/course")
    return Path(os.environ["PYODIDE"]).resolve()


@pytest.fixture(scope="session")
def site(pyodide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "course"
    run(sys.executable, "-m", "examples.course", folder, "--pyodide", pyodide, cwd=ROOT)
    return folder


@pytest.fixture
def host(site):
    """Each test has a port of its own, for which the browser has stored nothing."""
    with hosted(site) as host:
        yield host


@pytest.fixture
def student(browser, monkeypatch):  # noqa: F811
    monkeypatch.setattr(driving, "PATIENCE", 600)  # a busy machine is slow to stop an endless loop
    yield Student(browser)
    browser.get("about:blank")
