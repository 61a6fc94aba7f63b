"""The command serves the page and its answers, and refuses everything else."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from examples.playground.__main__ import main
from examples.playground.pool import Pool
from examples.playground.server import MAX_BYTES, Server
from examples.playground.textbooks import OURS

from .asking import REQUESTS, ask, playground, request

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def send():
    with playground() as (_, address):

        def send(method, path, body=None, headers=JSON):
            with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                return response.status, response.headers.get_content_type(), response.read()

        yield send


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/?from=a-link", "text/html"), ("/views/fit.js", "text/javascript")],
)
def test_the_pages_files_are_served(send, path, kind):
    assert send("GET", path)[:2] == (200, kind)


@pytest.mark.parametrize("view", REQUESTS)
def test_the_server_gives_the_functions_answer(send, view):
    _, _, body = send("POST", "/answer", json.dumps(request(view)))
    assert body.decode().strip() == json.dumps(ask(view))


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e/server.py", "/server.py", "/views/"])
def test_no_other_file_is_served(send, path):
    assert send("GET", path)[0] == 404


@pytest.mark.parametrize(
    ("method", "path", "body"), [("GET", "/", None), ("POST", "/answer", "{}")]
)
@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("example.com", 403),
        ("localhost.example.com", 403),
        ("127.0.0.1.example.com:80", 403),
        ("", 403),
    ],
)
def test_only_our_own_names_are_answered(send, method, path, body, host, status):
    assert send(method, path, body, {**JSON, "Host": host})[0] == status


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (None, {"Content-Length": str(MAX_BYTES + 1)}, 413),
        (None, {"Content-Length": "-1"}, 411),
        ("{}", {"Content-Type": "text/plain"}, 415),
        ("{", {}, 400),
        ("[]", {}, 400),
        (b"\xff", {}, 400),
        pytest.param("[" * 50_000, {}, 400, id="deep"),
    ],
)
def test_a_bad_request_is_refused(send, body, headers, status):
    assert send("POST", "/answer", body, {**JSON, **headers})[0] == status


def test_it_listens_on_the_loopback_only_and_says_when_the_port_is_taken():
    with Server(0, Pool(OURS)) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        with pytest.raises(SystemExit, match="Try --port 0"):
            main(["--no-browser", "--port", str(server.server_port)])


def test_on_windows_it_does_not_ask_to_share_a_port(monkeypatch):
    """There, SO_REUSEADDR lets a server bind to a port on which another is listening."""
    monkeypatch.setattr("sys.platform", "win32")
    with Server(0, Pool(OURS)) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--port", "70000"], "0 to 65535"),
        (["--textbook", "nowhere"], "not a textbook"),
        (["--pyodide", "somewhere"], "goes with --export"),
    ],
)
def test_a_bad_option_is_explained(arguments, words, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert words in capsys.readouterr().err
