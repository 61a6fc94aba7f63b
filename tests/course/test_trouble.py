"""Where the site cannot do its work, it says so."""

import shutil

import pytest

from examples.course.export import ARCHIVE
from tests.playground.browser.browsers import PLAIN_HOST
from tests.playground.browser.driving import until

from .expected import printed_by
from .hosting import REPORT, hosted

ALERTS = "[role=alert]:not([hidden])"


def test_the_start_page_says_where_work_is_kept_and_warns_of_nothing(student, host):
    student.driver.get(host.address)
    for words in ("kept only in this browser", "To download it", "To bring it back"):
        assert words in student.text("body")
    assert student.all(ALERTS) == []


def test_plain_http_says_so_at_once_and_offers_what_still_works(student, host):
    address = host.address.replace("127.0.0.1", PLAIN_HOST)
    student.driver.get(address)
    assert "cannot see your files" in student.text(ALERTS)
    offered = student.all("li:not([hidden]) > a", "it.textContent")
    assert offered == ["Start with lesson 0", "The playground"]

    student.follow(address, "playground")
    assert student.open("invert").text("words") == "Start with [A | I]."

    student.begin(
        address, "lesson 0"
    )  # a notebook says so too, since a link may lead straight to it
    warning, printed = student.run_all().split("\n", 1)
    assert "cannot see your files" in warning
    assert printed == printed_by("00_the_whole_idea")


def test_opened_as_a_file_it_asks_for_a_server(student, site):
    student.driver.get((site / "index.html").as_uri())
    assert "web server" in student.text(ALERTS)


def test_a_site_that_has_lost_its_packages_says_so(student, site, tmp_path):
    shutil.copytree(site, tmp_path / "course", ignore=shutil.ignore_patterns(ARCHIVE))
    with hosted(tmp_path / "course") as host:
        student.follow(host.address, "lesson 0")
        student.click_on(".jp-KernelStatus-error")
        student.find(".jp-LogConsolePanel", "Check that the whole site was copied")


def test_a_request_that_tried_to_leave_would_fail_these_tests(student, site, host):
    """The other address is a second server of ours, which must hear nothing."""
    with pytest.raises(AssertionError, match="tried to leave"), hosted(site) as watched:
        student.begin(watched.address, "your own data")
        student.run_cell(f"import js; await js.fetch('{host.address}')")
        until(lambda: REPORT in watched.missing())
    assert host.requests() == []
