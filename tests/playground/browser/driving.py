"""Working the page as a person does, and reading the numbers off it."""

import re
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def hosting(site):
    """The address of a plain web server's copy of the site, which is not at the server's root."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


class View:
    """One view, opened by its tab. Whatever reads from it first waits for the latest answer."""

    def __init__(self, page, name):
        self.page, self.selector = page, f"[data-view={name}]"
        self.section = page.locator(self.selector)
        page.click(f"nav a[href='#{name}']")
        self.settle()

    def settle(self):
        self.page.wait_for_selector(f"{self.selector}[aria-busy=false]")
        assert not re.search("NaN|undefined|Infinity", self.section.inner_html())

    def part(self, name):
        return self.section.locator(f"[data-part={name}]")

    def press(self, name, times=1):
        for _ in range(times):
            self.section.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def text(self, name):
        self.settle()
        return self.part(name).text_content().replace("−", "-")

    def wait_for(self, name, words):
        self.part(name).filter(has_text=words).wait_for()

    def numbers(self, selector):
        """The entries of a matrix, row after row."""
        self.settle()
        cells = self.section.locator(f"{selector} td").all_text_contents()
        return [Fraction(cell.replace("−", "-")) for cell in cells]

    def count(self, selector):
        self.settle()
        return self.section.locator(selector).count()

    def pixel(self, chart, axes, point):
        """Where on the screen a chart puts a point."""
        self.settle()
        measure = "chart => chart.querySelector('.frame').getBoundingClientRect().toJSON()"
        box = self.part(chart).evaluate(measure)
        across, up = (
            (v - axis["low"]) / (axis["high"] - axis["low"]) for v, axis in zip(point, axes)
        )
        return box["left"] + across * box["width"], box["bottom"] - up * box["height"]
