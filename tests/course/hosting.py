"""nginx, with a record of every request that the site makes, to it or to anywhere else."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.playground.browser.hosting import nginx

# Under this policy a browser stops each request for another address, from a page or from any
# worker, and reports it to the server. So the log holds those requests too.
REPORT = "/a-request-tried-to-leave"
POLICY = f"default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; report-uri {REPORT}"
# A browser asks for an icon by itself, and JupyterLite for a heartbeat after a forced reload.
HARMLESS = {"/favicon.ico", "/api/service-worker-heartbeat"}


class Host:
    def __init__(self, address, log):
        self.address, self.log = address, log

    def requests(self):
        """The path, the status and the bytes of each answer so far, from the combined format."""
        lines = [line.split() for line in self.log.read_text().splitlines()]
        return [(words[6], int(words[8]), int(words[9])) for words in lines]

    def missing(self):
        """The paths that the site does not have."""
        paths = {path for path, status, _ in self.requests() if status >= 400}
        return paths - HARMLESS


@contextmanager
def hosted(site, types=None, directives=""):
    """Serves the site from a subfolder. No request may try to leave."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "access.log")
        directives += f'access_log "{log}"; add_header Content-Security-Policy "{POLICY}" always;'
        with nginx(site, types, directives) as address:
            host = Host(address, log)
            yield host
        assert REPORT not in host.missing(), "a request tried to leave"
