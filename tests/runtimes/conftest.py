"""What the runtimes are given: a copy of the checkout, and the things that are built from it."""

import shutil

import pytest

from .programs import ROOT, new_venv, require, smoke_isolated
from .recipes import follow


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy to build in, which keeps the real one clean."""
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("copy") / "checkout", ignore=litter)


@pytest.fixture(scope="session")
def bits(checkout):
    """The bits that the Python running these tests gets. Every other must get the same."""
    return smoke_isolated(checkout)["bits"]


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """The programs of a venv in which tinyreg is never installed."""
    return new_venv(tmp_path_factory.mktemp("clean"))


@pytest.fixture(scope="session")
def wheel(checkout, clean):
    follow("A wheel on the path", checkout, clean)
    [path] = checkout.glob("dist/*.whl")
    return path


@pytest.fixture(scope="session")
def site(checkout, clean):
    """The folder of the browser recipe: the playground, with Pyodide and a zip of tinyreg."""
    require("npm")
    follow("In a browser", checkout, clean)
    return checkout.parent / "site"
