"""The page in docs/anywhere.md shows its fit in Chromium."""

import os
import signal
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

from .programs import require
from .recipes import block

# Added to the page: post back the first thing that it shows, or the first error.
REPORTER = """
<script>
  const post = (body) => fetch("/", { method: "POST", body });
  const shown = document.querySelector("output");
  new MutationObserver(() => post(shown.textContent)).observe(shown, { childList: true });
  addEventListener("error", (event) => post(event.message ?? "a script did not load"), true);
</script>
"""


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.posts = Queue()
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def chromium(url, profile):
    options = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # the page needs no other host
        f"--user-data-dir={profile}",
    ]
    if os.geteuid() == 0:
        options.append("--no-sandbox")  # as root it will not start otherwise
    with subprocess.Popen(["chromium", *options, url], start_new_session=True) as browser:
        try:
            yield
        finally:
            os.killpg(browser.pid, signal.SIGTERM)


def test_the_page_shows_its_fit(site, tmp_path):
    require("chromium")
    (site / "index.html").write_text(block("In a browser", "html") + REPORTER, encoding="utf-8")
    with serving(site) as server, chromium(f"http://127.0.0.1:{server.server_port}", tmp_path):
        assert server.posts.get(timeout=300) == "y = 1 + 2*x"
