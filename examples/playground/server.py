"""The local server: GET gives the page and the verdict, and POST /answer answers a request.

It answers only to this machine's own names, so another site cannot reach it by DNS rebinding:

>>> [bool(OWN_HOST.fullmatch(host)) for host in ("localhost:8000", "localhost.example.com")]
[True, False]
"""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .pool import Pool
from .verdict import verdict_json

PAGE = Path(__file__).parent / "page"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
MAX_BYTES = 64_000  # the most points that Fit takes need a fifth of this


class Server(ThreadingHTTPServer):
    """Listens on 127.0.0.1 only, and has the pool answer."""

    request_queue_size = 64  # a browser asks for all the page's modules at once

    def __init__(self, port: int, pool: Pool) -> None:
        self.pool = pool
        paths = [path for path in PAGE.rglob("*") if path.suffix in TYPES]
        self.files = {f"/{path.relative_to(PAGE).as_posix()}": path for path in paths}
        self.files["/"] = PAGE / "index.html"
        # On Unix this lets a server restart at once. On Windows it would share a taken port.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__(("127.0.0.1", port), Handler)

    def server_close(self) -> None:
        super().server_close()
        self.pool.close()


class Handler(BaseHTTPRequestHandler):
    """One connection."""

    server: Server
    protocol_version = "HTTP/1.1"  # keep the connection open while a point is dragged
    disable_nagle_algorithm = True  # or else each small answer waits 40 ms for an acknowledgement
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed while we answered
            super().handle()

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        if not OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, "Use 127.0.0.1 or localhost")
            return False
        return True

    def do_GET(self) -> None:
        path = self.server.files.get(self.path.partition("?")[0])
        if self.path == "/verdict.json":
            self._send(verdict_json(self.server.pool.folder).encode(), "application/json")
        elif path is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._send(path.read_bytes(), TYPES[path.suffix])

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/answer":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif self.headers.get_content_type() != "application/json":
            # A browser lets no other site send this type without our leave.
            self.send_error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json")
        elif not re.fullmatch(r"[0-9]{1,18}", length):
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif int(length) > MAX_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send up to {MAX_BYTES} bytes")
        else:
            self._answer(self.rfile.read(int(length)))

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing: a drag makes dozens of requests a second."""

    def _answer(self, body: bytes) -> None:
        request = None
        with suppress(ValueError, RecursionError):
            request = json.loads(body)
        if isinstance(request, dict):
            self._send(self.server.pool.answer(request), "application/json")
        else:
            self.send_error(HTTPStatus.BAD_REQUEST, "Send a JSON object")

    def _send(self, body: bytes, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)
