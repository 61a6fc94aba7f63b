"""Each browser, and the page for it to drive: served, and exported by the manual's own recipe."""

import sys
from pathlib import Path

import pytest

from tests.runtimes.conftest import checkout  # noqa: F401 (a fixture)
from tests.runtimes.programs import require
from tests.runtimes.recipes import follow

from ..asking import playground
from .browsers import start
from .driving import Page
from .hosting import nginx

ELSEWHERE = """return performance.getEntriesByType("resource")
    .map(({ name }) => name).filter((name) => !name.startsWith(location.origin))"""


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    with start(request.param) as driver:
        yield driver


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
    with nginx(site) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens the page, with nothing kept. No script may fail, or ask another address."""

    def visit(address, size=(1280, 900)):
        page.resize(size)
        browser.get(f"{address.rstrip('/')}/icon.svg")
        page.run("localStorage.clear()")
        browser.get(address)
        return page

    page, errors = Page(browser), []
    listener = browser.script.add_javascript_error_handler(errors.append)
    yield visit
    browser.script.remove_javascript_error_handler(listener)
    elsewhere = page.run(ELSEWHERE)
    browser.get("about:blank")
    assert errors == elsewhere == []


@pytest.fixture
def page(visit, served):
    return visit(served)


@pytest.fixture(params=["served", "exported"])
def either_page(request, visit):
    return visit(request.getfixturevalue(request.param))
