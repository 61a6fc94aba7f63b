"""Write the lessons, the exercises and the playground as one static site."""

from __future__ import annotations

import argparse
import json
import sys
from importlib.metadata import distributions
from pathlib import Path

from ..playground.checks import Problem
from ..playground.export import PYODIDE_VERSION
from .export import export

TOOLS = {  # the extra called course, with a version where no other will do
    "jupyter-server": "",
    "jupyterlite-core": "0.8.8",
    "jupyterlite-pyodide-kernel": "0.8.8",
    "jupytext": "",
    "pip": "",
}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python3 -m examples.course", description=__doc__)
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="new, empty or an earlier export")
    add("--pyodide", type=Path, default="node_modules/pyodide", help="default: %(default)s")
    options = parser.parse_args(arguments)
    try:
        require_pyodide(options.pyodide)
        require_tools()
        export(options.folder, options.pyodide)
    except (Problem, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"Wrote {options.folder}. Put it on a web server with HTTPS. To try it, run this in it:")
    print("python3 -m http.server --bind 127.0.0.1")


def require_pyodide(folder: Path) -> None:
    """The kernel and its packages work with one version only."""
    package = folder / "package.json"
    found = json.loads(package.read_bytes()) if package.is_file() else {}
    if (found.get("name"), found.get("version")) != ("pyodide", PYODIDE_VERSION):
        raise Problem(
            f"{folder} is not Pyodide {PYODIDE_VERSION}. Run `npm install --prefix ../npm "
            f"pyodide@{PYODIDE_VERSION}`, and pass `--pyodide ../npm/node_modules/pyodide`."
        )


def require_tools() -> None:
    for name, version in TOOLS.items():
        if not any(tool.version.startswith(version) for tool in distributions(name=name)):
            raise Problem(
                f"this Python lacks {f'{name} {version}'.strip()}. "
                'With Python 3.11 or later, run `python3 -m pip install -e ".[course]"`.'
            )


if __name__ == "__main__":
    main()
