"""Move the points, and watch the textbook work: one page, with nothing installed."""

from __future__ import annotations

import argparse
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from .checks import Problem
from .export import export
from .pool import Pool
from .server import Server
from .textbooks import OURS


def main(arguments: list[str] | None = None) -> None:
    """Serve the page, or export it."""
    options = _options(arguments)
    try:
        if options.export:
            export(
                options.export, options.pyodide or Path("node_modules/pyodide"), options.textbook
            )
            print(f"Wrote {options.export}. Put it on any web server. To try it, run this in it:")
            print("python3 -m http.server --bind 127.0.0.1")
        else:
            serve(options.port, options.textbook, open_browser=not options.no_browser)
    except (Problem, OSError) as error:
        sys.exit(f"error: {error}")


def serve(port: int, textbook: Path, open_browser: bool) -> None:
    """Serve until Ctrl-C."""
    try:
        server = Server(port, Pool(textbook))
    except OSError as error:
        raise Problem(f"cannot use port {port}: {error.strerror}. Try --port 0.") from None
    with server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}"
        print(f"The playground is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:  # in a thread, since some browsers return only when they are closed
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _options(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m examples.playground", description=__doc__)
    add = parser.add_argument
    add("--port", type=int, default=0, help="the port on 127.0.0.1 (default: 0, any free one)")
    add("--no-browser", action="store_true", help="only print the address")
    add("--textbook", type=Path, default=OURS, metavar="FOLDER", help="run your own textbook")
    add("--export", type=Path, metavar="FOLDER", help="write the page as a static site")
    add("--pyodide", type=Path, metavar="FOLDER", help="for --export: npm's node_modules/pyodide")
    options = parser.parse_args(arguments)
    if options.port not in range(65536):
        parser.error("--port takes a number from 0 to 65535.")
    if not any((options.textbook / path.name).is_file() for path in OURS.glob("*.py")):
        parser.error(f"{options.textbook} is not a textbook. Name a copy of tinyreg/textbook.")
    if options.pyodide and not options.export:
        parser.error("--pyodide goes with --export.")
    return options


if __name__ == "__main__":
    main()
