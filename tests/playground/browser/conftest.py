"""Chromium, and the page for it to drive: served, and exported by the manual's own recipe."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.runtimes.conftest import checkout  # noqa: F401 (a fixture)
from tests.runtimes.programs import give_up, require
from tests.runtimes.recipes import follow

from ..asking import playground
from .driving import hosting

try:
    from playwright.sync_api import sync_playwright
except ImportError:
    sync_playwright = None


@pytest.fixture(scope="session")
def chromium():
    if sync_playwright is None:
        give_up('Playwright is missing: pip install -e ".[browser]"')
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def site(checkout):  # noqa: F811
    require("npm")
    follow("In a browser", checkout, Path(sys.executable).parent)
    return checkout.parent / "site"


@pytest.fixture(scope="session")
def served():
    with playground() as (_, address):
        yield address


@pytest.fixture(scope="session")
def exported(site):
    with hosting(site) as address:
        yield address


@pytest.fixture
def visit(chromium):
    """Opens a page. No script on it may fail, and it may ask no other address for anything."""
    faults = []

    def visit(address, **device):
        context = stack.enter_context(chromium.new_context(**device))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.set_default_timeout(90_000)
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []


@pytest.fixture(params=["served", "exported"])
def page(request, visit):
    return visit(request.getfixturevalue(request.param))
